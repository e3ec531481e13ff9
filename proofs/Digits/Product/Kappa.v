(** L42.1. The constant kappa of any factor: the maximum of |m| exists, and bisection encloses it,
    with Taylor's theorem in windows around the highest peaks.
    A list of (frequency, coefficient) stands for a sum of cosines, which |m|^2 is. *)

From Coq Require Import Reals QArith Qabs Qround Qreals Lra Lia Psatz List Bool.
From Coquelicot Require Import Hierarchy Derive AutoDerive.
From Certsep Require Import Statements Ground.Basics Ground.Vectors Ground.Taylor Digits.Rationals Digits.Ranges Digits.Norms.
Import ListNotations.
Local Open Scope R_scope.

Definition modulus (f : list (Q * Q)) (u : R) : R :=
  sqrt (sum_of (fun p => Q2R (snd p) * cos (u * Q2R (fst p))) f ^ 2
        + sum_of (fun p => Q2R (snd p) * sin (u * Q2R (fst p))) f ^ 2).

Definition total (g : Q * Q -> Q) (l : list (Q * Q)) : Q := fold_right (fun t s => Qred (g t + s)) 0%Q l.

Lemma Q2R_total g l : Q2R (total g l) = sum_of (fun t => Q2R (g t)) l.
Proof.
  induction l as [| t l IH]; [apply RMicromega.Q2R_0 |].
  change (total g (t :: l)) with (Qred (g t + total g l)). now rewrite Q2R_red, Q2R_plus, IH.
Qed.

Lemma Q2R_whole n : Q2R (inject_Z n) = IZR n.
Proof. unfold Q2R. simpl. lra. Qed.

Lemma cos_half_turns n x : cos (x + IZR n * PI) = if Z.even n then cos x else - cos x.
Proof.
  induction n as [| n IH | n IH] using Z.peano_ind.
  - simpl. f_equal. ring.
  - rewrite succ_IZR, Z.even_succ, <- Z.negb_even.
    replace (x + _) with (x + IZR n * PI + PI) by ring. rewrite neg_cos, IH. destruct Z.even; simpl; ring.
  - rewrite Z.even_pred, <- Z.negb_even, <- Z.sub_1_r, minus_IZR.
    replace (x + _) with (x + (IZR n - 1) * PI + PI) in IH by ring.
    rewrite neg_cos in IH. destruct Z.even; simpl; lra.
Qed.

Lemma versine_le x : 0 <= 2 - 2 * cos x <= x ^ 2.
Proof.
  assert (Above : forall y, 0 < y -> 2 - 2 * cos y <= y ^ 2).
  { intros y Hy. destruct (Rle_dec 2 y); [generalize (COS_bound y); nra |].
    replace y with (2 * (y / 2)) at 1 by field. rewrite cos_2a_sin. pose proof PI2_1.
    assert (sin (y / 2) < y / 2) by (apply sin_lt_x; lra).
    assert (0 < sin (y / 2)) by (apply sin_gt_0; lra). nra. }
  split; [generalize (COS_bound x); lra |]. destruct (Rtotal_order x 0) as [? | [-> | ?]]; auto.
  - rewrite <- cos_neg. replace (x ^ 2) with ((- x) ^ 2) by ring. apply Above. lra.
  - rewrite cos_0. lra.
Qed.

(** * Sums of cosines *)

Definition cosines (l : list (Q * Q)) (u : R) : R := sum_of (fun t => Q2R (snd t) * cos (u * Q2R (fst t))) l.
Definition bend : list (Q * Q) -> Q := total (fun t => Qabs (snd t) * (fst t * fst t))%Q.
Definition steps (h : Q) (t : Q * Q) : Z := Qfloor (fst t / h).
Definition on_lattice (h : Q) (l : list (Q * Q)) : bool :=
  negb (Qle_bool h 0) && forallb (fun t => Qeq_bool (fst t) (inject_Z (steps h t) * h)) l.
Definition reaches_one (h : Q) (l : list (Q * Q)) : bool :=
  Qeq_bool (total (fun t => Qabs (snd t)) l) 1
  && Qeq_bool (total (fun t => if Z.even (steps h t) then snd t else - snd t)%Q l) 1.

Lemma bend_nonneg l : 0 <= Q2R (bend l).
Proof.
  unfold bend. rewrite Q2R_total. apply sum_of_nonneg. intros t _. rewrite !Q2R_mult, Q2R_abs.
  apply Rmult_le_pos; [apply Rabs_pos | nra].
Qed.

Lemma second_difference l u t : 2 * cosines l u - cosines l (u + t) - cosines l (u - t) <= t ^ 2 * Q2R (bend l).
Proof.
  unfold cosines, bend. rewrite Q2R_total, <- !sum_of_scal, <- !sum_of_minus. apply sum_of_le. intros [c w] _.
  cbn [fst snd]. rewrite !Q2R_mult, Q2R_abs, Rmult_plus_distr_r, Rmult_minus_distr_r, cos_plus, cos_minus.
  pose proof (versine_le (t * Q2R c)). pose proof (COS_bound (u * Q2R c)). pose proof (Rabs_pos (Q2R w)).
  assert (Q2R w * cos (u * Q2R c) <= Rabs (Q2R w)) by (unfold Rabs; destruct Rcase_abs; nra).
  apply Rle_trans with (Rabs (Q2R w) * (2 - 2 * cos (t * Q2R c))); nra.
Qed.

Lemma near_peak l u x r : (forall v, cosines l v <= cosines l u) -> - r <= u - x <= r ->
  cosines l u <= cosines l x + Q2R (bend l) * r ^ 2.
Proof.
  intros Peak Near. pose proof (second_difference l u (u - x)) as Second.
  replace (u - (u - x)) with x in Second by ring. specialize (Peak (u + (u - x))). pose proof (bend_nonneg l).
  assert ((u - x) ^ 2 <= r ^ 2) by nra. nra.
Qed.

Lemma cosines_continuous l : continuity (cosines l).
Proof.
  induction l as [| t l IH]; [now apply continuity_const |].
  apply (continuity_plus (fun u => Q2R (snd t) * cos (u * Q2R (fst t))) (cosines l)); [| easy].
  generalize (Q2R (snd t)) (Q2R (fst t)). intros w c. reg.
Qed.

Lemma on_lattice_sound h l : on_lattice h l = true ->
  0 < Q2R h /\ forall t, In t l -> Q2R (fst t) = IZR (steps h t) * Q2R h.
Proof.
  unfold on_lattice. rewrite andb_true_iff, negb_true_iff, forallb_forall. intros [Hh Whole]. split.
  - rewrite <- RMicromega.Q2R_0. apply Qlt_Rlt, Qnot_le_lt. rewrite <- Qle_bool_iff. congruence.
  - intros t Ht%Whole%Qeq_bool_eq%Qeq_eqR. now rewrite Q2R_mult, Q2R_whole in Ht.
Qed.

Lemma peak_exists h l : on_lattice h l = true ->
  exists u, 0 <= u <= PI / Q2R h /\ forall v, cosines l v <= cosines l u.
Proof.
  intros [Hh Whole]%on_lattice_sound. set (T := PI / Q2R h).
  assert (HT : 0 < T) by (apply Rdiv_lt_0_compat; [apply PI_RGT_0 | easy]).
  destruct (continuity_ab_maj (cosines l) 0 T) as (u & Peak & Hu); [lra | intros; apply cosines_continuous |].
  exists u. split; [easy |]. intro v. destruct (archimed ((v - T) / (2 * T))) as [Up Down].
  set (n := up _) in *. set (y := v - 2 * T * IZR n).
  assert (Hy : - T <= y <= T).
  { assert (Hv : v = (v - T) / (2 * T) * (2 * T) + T) by (field; lra). unfold y.
    revert Up Down Hv. generalize ((v - T) / (2 * T)). intros. nra. }
  replace (cosines l v) with (cosines l (Rabs y)); [apply Peak; unfold Rabs; destruct Rcase_abs; lra |].
  apply sum_of_ext. intros t Ht%Whole. f_equal.
  replace (v * _) with (y * Q2R (fst t) + IZR (2 * (n * steps h t)) * PI)
    by (rewrite Ht, !mult_IZR; unfold y, T; field; lra).
  rewrite cos_half_turns, Z.even_mul. cbn [Z.even orb]. unfold Rabs. destruct Rcase_abs; [| easy].
  now rewrite <- Ropp_mult_distr_l, cos_neg.
Qed.

Lemma peak_is_one h l u : on_lattice h l = true -> reaches_one h l = true ->
  (forall v, cosines l v <= cosines l u) -> cosines l u = 1.
Proof.
  intros [Hh Whole]%on_lattice_sound [Sizes%Qeq_bool_eq%Qeq_eqR Signed%Qeq_bool_eq%Qeq_eqR]%andb_true_iff Peak.
  rewrite Q2R_total, RMicromega.Q2R_1 in Sizes, Signed. apply Rle_antisym.
  - rewrite <- Sizes. apply sum_of_le. intros t _. rewrite Q2R_abs.
    pose proof (COS_bound (u * Q2R (fst t))). unfold Rabs. destruct Rcase_abs; nra.
  - eapply Rle_trans; [| apply (Peak (PI / Q2R h))]. rewrite <- Signed. apply sum_of_le. intros t ->%Whole.
    replace (PI / _ * _) with (0 + IZR (steps h t) * PI) by (field; lra).
    rewrite cos_half_turns, cos_0. destruct Z.even; rewrite ?Q2R_opp; lra.
Qed.

(** * Near a peak whose first derivative that is not 0 has the even order n *)

Definition phased (g : R -> R) (j : nat) (u : R) (t : Q * Q) : R := Q2R (snd t) * Q2R (fst t) ^ j * g (u * Q2R (fst t) + INR j * (PI / 2)).
Definition derivative (l : list (Q * Q)) (j : nat) (u : R) : R := sum_of (phased cos j u) l.
Definition steepness (l : list (Q * Q)) (j : nat) : R := sum_of (fun t => Rabs (Q2R (snd t) * Q2R (fst t) ^ j)) l.

Lemma phased_next j u t : phased cos (S j) u t = - Q2R (fst t) * phased sin j u t /\ phased sin (S j) u t = Q2R (fst t) * phased cos j u t.
Proof.
  unfold phased. rewrite S_INR, Rmult_plus_distr_r, Rmult_1_l, <- Rplus_assoc, (cos_plus _ (PI / 2)), (sin_plus _ (PI / 2)), cos_PI2, sin_PI2.
  cbn [pow]. split; ring.
Qed.

Lemma derivative_0 l u : derivative l 0 u = cosines l u.
Proof. apply sum_of_ext. intros. unfold phased. simpl. now rewrite Rmult_0_l, Rplus_0_r, Rmult_1_r. Qed.

Lemma derivative_derive l j (u : R) : is_derive (derivative l j) u (derivative l (S j) u).
Proof.
  induction l as [| t l IH]; [apply (is_derive_const (V := R_NormedModule) 0) |].
  apply (is_derive_plus (V := R_NormedModule) (fun u => phased cos j u t)); [| exact IH].
  rewrite (proj1 (phased_next j u t)). unfold phased. auto_derive; [easy | ring].
Qed.

(** The sizes of the derivatives from the order k on, times the powers of r *)
Fixpoint lower_terms (l : list (Q * Q)) (x r : R) (k n : nat) : R :=
  match n with O => 0 | S n => Rabs (derivative l k x) + r * lower_terms l x r (S k) n end.

Lemma in_window l x r n t : Rabs t <= r -> Nat.even (S n) = true -> derivative l (S n) x + r * steepness l (S (S n)) <= 0 ->
  cosines l (x + t) <= lower_terms l x r 0 (S n).
Proof.
  intros Near [half Even]%Nat.even_spec Concave. rewrite <- derivative_0. destruct (taylor _ x t n (derivative_derive l)) as (u & Hu & ->).
  assert (Last : derivative l (S n) (x + u * t) <= 0).
  { destruct (taylor (fun k => derivative l (k + S n)) x (u * t) 0 (fun k => derivative_derive l _)) as (v & _ & Is).
    cbn [horner Nat.add fact Nat.mul INR] in Is. rewrite Is. generalize (x + v * (u * t)). intro y.
    assert (Steep : Rabs (derivative l (S (S n)) y) <= steepness l (S (S n))).
    { apply sum_of_abs_le. intros. rewrite <- (Rmult_1_r (Rabs (_ * _ ^ _))). apply Rabs_mult_le; [apply Rle_refl | apply Rabs_cos_le]. }
    generalize (Rle_trans _ _ _ (Rle_abs _) (Rabs_mult_le (u * t) _ r _ ltac:(clear - Near Hu; split_Rabs; nra) Steep)). lra. }
  revert Last. generalize (x + u * t). intros y Last.
  assert (Split : forall m k, Rabs (horner (derivative l) x y t k m - t ^ m * (derivative l (k + m) y / INR (fact (k + m)))) <= lower_terms l x r k m).
  { induction m as [| m IH]; intro k; cbn [horner lower_terms pow]; [rewrite Nat.add_0_r, Rmult_1_l, Rminus_diag_eq, Rabs_R0 by easy; lra |].
    rewrite <- Nat.add_succ_comm. eapply Rle_trans; [| apply (Rabs_plus_le (derivative l k x / INR (fact k))), (Rabs_mult_le _ _ _ _ Near (IH (S k)))].
    - right. f_equal. ring.
    - rewrite <- (Rmult_1_r (Rabs (derivative l k x))). apply Rabs_mult_le; [apply Rle_refl |]. pose proof (le_INR 1 _ (lt_O_fact k)) as One. simpl in One.
      rewrite Rabs_pos_eq, <- Rinv_1; [apply Rinv_le_contravar | left; apply Rinv_0_lt_compat]; lra. }
  assert (Power : 0 <= t ^ S n) by (rewrite Even, pow_mult; apply pow_le, pow2_ge_0).
  assert (Negative : derivative l (S n) y / INR (fact (S n)) <= 0) by (generalize (Rinv_0_lt_compat _ (INR_fact_lt_0 (S n))); unfold Rdiv; nra).
  generalize (Rle_trans _ _ _ (Rle_abs _) (Split (S n) 0%nat)). cbn [Nat.add]. nra.
Qed.

(** * The square of the modulus, with the centres measured from any origin *)

Definition squared (f : list (Q * Q)) : list (Q * Q) :=
  flat_map (fun a => map (fun b => (fst a - fst b, snd a * snd b)%Q) f) f.

Lemma cosines_squared f u (angle : Q * Q -> R) o : (forall a, angle a = u * (Q2R (fst a) - o)) ->
  cosines (squared f) u
  = sum_of (fun a => Q2R (snd a) * cos (angle a)) f ^ 2 + sum_of (fun a => Q2R (snd a) * sin (angle a)) f ^ 2.
Proof.
  intro Angle. unfold cosines, squared. rewrite sum_of_flat_map, <- !Rsqr_pow2. unfold Rsqr.
  rewrite <- !sum_of_scal_r, <- sum_of_plus. apply sum_of_ext. intros a _.
  rewrite sum_of_map, <- !sum_of_scal, <- sum_of_plus. apply sum_of_ext. intros b _. cbn [fst snd].
  replace (u * _) with (angle a - angle b) by (rewrite !Angle, Q2R_minus; ring).
  rewrite Q2R_mult, cos_minus. ring.
Qed.

Lemma modulus_squared f u : modulus f u = sqrt (cosines (squared f) u).
Proof. rewrite (cosines_squared f u (fun a => u * Q2R (fst a)) 0); [easy | intro; ring]. Qed.

(** * Bisection. A cell holds its middle and the terms of m there, and its halves get theirs by a rotation. *)

Lemma encloses_hull Xs X seed x : In X Xs -> encloses X x -> encloses (fold_right I.join seed Xs) x.
Proof. intros Among HX. induction Xs; [easy |]. apply I.join_correct. destruct Among as [-> | ?]; [left | right]; auto. now apply IHXs. Qed.

(** Untrusted: a point near a peak, a radius, and the order n - 1. *)
Definition window : Type := Q * Q * nat.

Section Bisection.
  Context {p : Precision}.
  Variables (f : list (Q * Q)) (origin : Q).
  Notation terms := (list (range * range)).
  Notation height := (cosines (squared f)).

  Definition holds (size : Q * Q -> R) (x : R) : list (Q * Q) -> terms -> Prop :=
    Forall2 (fun a z => encloses (fst z) (size a * cos (x * Q2R (fst a - origin)))
                        /\ encloses (snd z) (size a * sin (x * Q2R (fst a - origin)))).
  Notation cell x := (holds (fun a => Q2R (snd a)) x f).
  Notation turn x := (holds (fun _ => 1) x f).

  Definition turns (X : range) : terms := map (fun a => let A := (X * ratio (fst a - origin))%range in (cos' A, sin' A)) f.
  Definition back : terms -> terms := map (fun z => (fst z, - snd z)%range).
  Definition rotate (T Z : terms) : terms :=
    map (fun '(t, z) => (fst z * fst t - snd z * snd t, snd z * fst t + fst z * snd t)%range) (combine T Z).
  Definition add_up (part : range * range -> range) : terms -> range := fold_right (fun z S => part z + S)%range (#0)%range.
  Definition height' (Z : terms) : range := (square' (add_up fst Z) + square' (add_up snd Z))%range.

  Lemma turns_hold X x : encloses X x -> turn x (turns X).
  Proof. intro. unfold turns. induction f; constructor; [| easy]. cbn [fst snd]. rewrite !Rmult_1_l. split; enclose. Qed.

  Lemma back_holds x T : turn x T -> turn (- x) (back T).
  Proof.
    induction 1 as [| a z l T [C S]]; constructor; [| easy]. cbn [fst snd].
    rewrite <- Ropp_mult_distr_l, cos_neg, sin_neg, <- Ropp_mult_distr_r. split; enclose.
  Qed.

  Lemma rotate_holds x y T Z : turn y T -> cell x Z -> cell (x + y) (rotate T Z).
  Proof.
    intro HT. revert Z. induction HT as [| a t l T [C S] _ IH]; intros Z HZ; inversion HZ as [| ? z ? Z' [C' S'] Rest]; subst;
      constructor; [| now apply IH].
    cbn [fst snd]. rewrite Rmult_1_l in C, S.
    rewrite Rmult_plus_distr_r, cos_plus, sin_plus, Rmult_minus_distr_l, Rmult_plus_distr_l, <- !Rmult_assoc.
    split; enclose.
  Qed.

  Lemma encloses_height x Z : cell x Z -> encloses (height' Z) (height x).
  Proof.
    intro HZ. rewrite (cosines_squared f x (fun a => x * Q2R (fst a - origin)) (Q2R origin)) by (intro; now rewrite Q2R_minus).
    apply J.add_correct; apply encloses_square;
      (induction HZ as [| a z l Z [C S] _ IH]; [apply I.fromZ_correct | apply J.add_correct; assumption]).
  Qed.

  (** ** Windows. Each term of |m|^2 keeps its frequency, and its two parts at the order reached. *)

  Definition waves (Z : terms) : list (range * (range * range)) :=
    let placed := combine f Z in
    flat_map (fun '(a, y) => map (fun '(b, z) =>
      (ratio (fst a - fst b), (fst y * fst z + snd y * snd z, snd y * fst z - fst y * snd z))%range) placed) placed.

  Definition are_waves (j : nat) (x : R) : list (Q * Q) -> list (range * (range * range)) -> Prop :=
    Forall2 (fun t W => encloses (fst W) (Q2R (fst t)) /\ encloses (fst (snd W)) (phased cos j x t) /\ encloses (snd (snd W)) (phased sin j x t)).

  Lemma waves_correct x Z : cell x Z -> are_waves 0 x (squared f) (waves Z).
  Proof.
    intro HZ. unfold squared, waves. generalize HZ. generalize f at 1 3 5, Z at 1 3.
    induction 1 as [| a y l Y [C S] _ IH]; [constructor |]. apply Forall2_app; [clear IH | exact IH].
    induction HZ as [| b z m Z [C' S'] _ IH]; constructor; [| exact IH]. unfold phased. cbn [fst snd pow INR]. split; [enclose |].
    replace (x * Q2R (fst a - fst b) + _) with (x * Q2R (fst a - origin) - x * Q2R (fst b - origin)) by (rewrite !Q2R_minus; ring).
    rewrite cos_minus, sin_minus, Q2R_mult. revert C S C' S'. generalize (x * Q2R (fst a - origin)) (x * Q2R (fst b - origin)). intros A B C S C' S'.
    set (v := Q2R (snd a)) in *. set (w := Q2R (snd b)) in *. split.
    - replace (_ * (_ + _)) with (v * cos A * (w * cos B) + v * sin A * (w * sin B)) by ring. enclose.
    - replace (_ * (_ - _)) with (v * sin A * (w * cos B) - v * cos A * (w * sin B)) by ring. enclose.
  Qed.

  (** [lower_terms], and the derivative that follows them *)
  Fixpoint expanded (Radius : range) (n : nat) (W : list (range * (range * range))) : range * range :=
    let This := fold_right (fun w S => fst (snd w) + S)%range (#0)%range W in
    match n with
    | O => ((#0)%range, This)
    | S n => let rest := expanded Radius n (map (fun w => (fst w, (- fst w * snd (snd w), fst w * fst (snd w))%range)) W) in
             ((abs' This + Radius * fst rest)%range, snd rest)
    end.

  Lemma expanded_correct l x Radius r n : encloses Radius r -> forall k W, are_waves k x l W ->
    encloses (fst (expanded Radius n W)) (lower_terms l x r k n) /\ encloses (snd (expanded Radius n W)) (derivative l (k + n) x).
  Proof.
    intro HR. assert (This : forall k W, are_waves k x l W -> encloses (fold_right (fun w S => fst (snd w) + S)%range (#0)%range W) (derivative l k x)).
    { induction 1 as [| ? ? ? ? (_ & ? & _)]; [apply I.fromZ_correct | now apply J.add_correct]. }
    induction n as [| n IH]; intros k W HW; pose proof (This _ _ HW); cbn [expanded lower_terms fst snd]; [rewrite Nat.add_0_r; split; enclose |].
    rewrite <- Nat.add_succ_comm. match goal with |- context [expanded _ n ?V] => set (Next := V) end.
    destruct (IH (S k) Next); [| split; enclose]. clear - HW.
    induction HW as [| t w ? ? (? & ? & ?)]; constructor; [| easy]. destruct (phased_next k x t) as [-> ->]. cbn [fst snd]. repeat split; enclose.
  Qed.

  Definition masses : terms := map (fun a => (ratio (snd a), #0)%range) f.

  Lemma masses_hold : cell 0 masses.
  Proof.
    unfold masses. induction f; constructor; [| easy]. cbn [fst snd].
    rewrite Rmult_0_l, cos_0, sin_0, Rmult_1_r, Rmult_0_r. split; enclose.
  Qed.

  (** The height at the window's point, and a range for any peak in the window *)
  Definition survey (w : window) : range * range :=
    let '(x, r, n) := w in let Z := rotate (turns (ratio x)) masses in let Here := height' Z in let E := expanded (ratio r) (S n) (waves Z) in
    let Steep := sum' (fun t => abs' (ratio (snd t) * power (ratio (fst t)) (S (S n))))%range (squared f) in
    (Here, if Nat.even (S n) && is_positive (- (snd E + ratio r * Steep))%range then I.join Here (fst E) else I.nai).

  Definition covers (w : window) (u : R) : Prop := Rabs (u - Q2R (fst (fst w))) <= Q2R (snd (fst w)).

  Lemma survey_correct u w : (forall v, height v <= height u) ->
    (exists y, y <= height u /\ encloses (fst (survey w)) y) /\ (covers w u -> encloses (snd (survey w)) (height u)).
  Proof.
    intro Peak. destruct w as [[x r] n]. pose proof (rotate_holds _ _ _ _ (turns_hold _ _ (encloses_ratio x)) masses_hold) as HZ. rewrite Rplus_0_l in HZ.
    pose proof (encloses_height _ _ HZ) as Here. unfold survey, covers. cbn [fst snd]. split; [eauto | intro Near].
    destruct (expanded_correct _ _ _ _ (S n) (encloses_ratio r) _ _ (waves_correct _ _ HZ)) as [Terms Last]. set (Steep := sum' _ _).
    assert (encloses Steep (steepness (squared f) (S (S n)))) by (apply encloses_sum; intro; enclose).
    destruct andb eqn:Ok; [| apply encloses_nai]. apply andb_prop in Ok as [Even Concave].
    apply (is_positive_sound _ (- (derivative (squared f) (0 + S n) (Q2R x) + Q2R r * steepness (squared f) (S (S n))))) in Concave; [| enclose].
    apply (encloses_join _ _ _ _ _ Here Terms). split; [apply Peak |]. replace u with (Q2R x + (u - Q2R x)) by ring.
    apply in_window; [easy | easy | cbn [Nat.add] in Concave; lra].
  Qed.

  (** ** The rest. A cell is dropped if it is too low, or within a window. *)

  Fixpoint bisect (n : nat) (Bend Floor : range) (windows : list (range * range)) (Radius : range) (cells : list (range * terms)) : list range :=
    let Slack := (Bend * square' Radius)%range in
    match n with
    | O => map (fun C => let H := height' (snd C) in I.join H (H + Slack)%range) cells
    | S n => let Best := I.meet Floor (bracket (map (fun C => height' (snd C)) cells) []) in
             let kept := filter (fun C => negb (is_positive (Best - (height' (snd C) + Slack))
                                                || existsb (fun W => is_positive (snd W - abs' (fst C - fst W) - Radius)) windows))%range cells in
             let Half := (Radius / #2)%range in let T := turns Half in
             bisect n Bend Floor windows Half
               (map (fun C => ((fst C + Half)%range, rotate T (snd C))) kept ++ map (fun C => ((fst C + - Half)%range, rotate (back T) (snd C))) kept)
    end.

  Definition extent (w : window) : range * range := (ratio (fst (fst w)), ratio (snd (fst w))).

  Lemma bisect_correct u Bend Floor windows n : (forall v, height v <= height u) -> encloses Bend (Q2R (bend (squared f))) ->
    encloses Floor (height u) -> (forall w, In w windows -> ~ covers w u) ->
    forall Radius r cells, encloses Radius r -> (forall C, In C cells -> exists x, cell x (snd C)) ->
    (exists C x, In C cells /\ encloses (fst C) x /\ cell x (snd C) /\ - r <= u - x <= r) ->
    exists X, In X (bisect n Bend Floor (map extent windows) Radius cells) /\ encloses X (height u).
  Proof.
    intros Peak HB HF Outside. induction n as [| n IH]; intros Radius r cells HR All (C & x & Among & HX & HZ & Near);
      pose proof (near_peak _ _ _ _ Peak Near) as Bound; pose proof (encloses_height _ _ HZ) as HH; cbn [bisect].
    - eexists. split; [apply in_map, Among |]. cbv beta.
      eapply encloses_join; [exact HH | | split; [apply Peak | exact Bound]]. enclose.
    - set (Best := I.meet _ _). assert (HBest : encloses Best (height u)).
      { apply I.meet_correct; [exact HF |]. apply encloses_bracket; [| constructor]. apply Forall_map, Forall_forall.
        intros Y [y HY%encloses_height]%All. exists (height y). auto. }
      match goal with |- context [filter ?test ?all] => set (kept := filter test all) end.
      assert (Kept : In C kept).
      { apply filter_In. split; [exact Among |]. apply negb_true_iff, not_true_is_false.
        intros [Drop | (? & (w & <- & Out%Outside)%in_map_iff & Drop)%existsb_exists]%orb_prop.
        - apply (is_positive_sound _ (height u - (height x + Q2R (bend (squared f)) * r ^ 2))) in Drop; [lra | enclose].
        - apply (is_positive_sound _ (Q2R (snd (fst w)) - Rabs (x - Q2R (fst (fst w))) - r)) in Drop; [| cbn [extent fst snd]; enclose].
          apply Out. unfold covers. clear - Drop Near. split_Rabs; lra. }
      assert (Half : encloses (Radius / #2)%range (r / 2)) by enclose.
      pose proof (turns_hold _ _ Half) as Forth. pose proof (back_holds _ _ Forth) as Back.
      apply (IH _ (r / 2)); [exact Half | |].
      + intros Y [HY | HY]%in_app_or; apply in_map_iff in HY as (Y' & <- & [[y HY]%All _]%filter_In);
          eexists; (eapply rotate_holds; [| exact HY]); [exact Forth | exact Back].
      + destruct (Rle_dec x u); [eexists _, (x + r / 2) | eexists _, (x + - (r / 2))];
          [split; [apply in_or_app; left; apply in_map, Kept |] | split; [apply in_or_app; right; apply in_map, Kept |]];
          cbn [fst snd]; (split; [enclose | split; [now apply rotate_holds | lra]]).
  Qed.
End Bisection.

Section Kappa.
  Context {p : Precision}.
  Variables (f : list (Q * Q)) (origin : Q).

  (** The centres differ by multiples of h. Half a period is halved n times, at a precision of its own. *)
  Definition kappa' (h : Q) (n : nat) (places : Z) (windows : list window) : range :=
    if on_lattice h (squared f) then
      if reaches_one h (squared f) then (#1)%range
      else let surveys := map (survey f origin) windows in let Floor := bracket (map fst surveys) [] in
           let Xs := map snd surveys ++
             let p := bits (Z.to_pos places) in let Radius := (PI' / ratio h / #2)%range in
             bisect f origin n (ratio (bend (squared f))) Floor (map extent windows) Radius [(Radius, rotate (turns f origin Radius) (masses f))] in
           sqrt' (I.meet Floor (fold_right I.join (hd I.nai Xs) Xs))
    else I.nai.

  Theorem kappa_found h n places windows :
    found (fun k => (forall u, modulus f u <= k) /\ exists u, modulus f u = k) (kappa' h n places windows).
  Proof.
    apply found_if. intro Lattice. destruct (peak_exists _ _ Lattice) as (u & Hu & Peak).
    apply (found_intro _ _ (modulus f u)).
    { split; [| now exists u]. intro v. rewrite !modulus_squared. apply sqrt_le_1_alt, Peak. }
    rewrite modulus_squared. destruct (reaches_one h (squared f)) eqn:One; [rewrite (peak_is_one _ _ _ Lattice One Peak), sqrt_1; enclose |].
    cbv zeta. rewrite !map_map. set (Floor := bracket _ _). assert (HF : encloses Floor (cosines (squared f) u)).
    { apply encloses_bracket; [| constructor]. apply Forall_map, Forall_forall. intros w _. now apply survey_correct. }
    apply J.sqrt_correct, I.meet_correct; [exact HF |]. destruct (Classical_Prop.classic (exists w, In w windows /\ covers w u)) as [(w & Among & Within) | Outside].
    - eapply encloses_hull; [apply in_or_app; left; apply in_map, Among | now apply survey_correct].
    - generalize (bits (Z.to_pos places)). intro q. assert (Radius : encloses (PI' / ratio h / #2)%range (PI / Q2R h / 2)) by enclose.
      pose proof (rotate_holds _ _ _ _ _ _ (turns_hold f origin _ _ Radius) (masses_hold f origin)) as First. rewrite Rplus_0_l in First.
      edestruct (bisect_correct f origin u _ Floor windows n Peak (encloses_ratio _) HF) as (X & Among & HX);
        [eauto | exact Radius | | | eapply encloses_hull; [apply in_or_app; right; exact Among | exact HX]].
      + intros C [<- | []]. eexists. exact First.
      + eexists _, _. split; [left; reflexivity | split; [exact Radius | split; [exact First | lra]]].
  Qed.
End Kappa.

(** The claim of a file about kappa is what defines kappa. *)
Ltac by_lemma := lazymatch goal with Is : (forall u, _ <= _) /\ _ |- _ => exact Is end.
