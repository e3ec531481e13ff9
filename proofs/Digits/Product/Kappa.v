(** L42.1. The constant kappa of any factor: the maximum of |m| exists, and bisection encloses it.
    A list of (frequency, coefficient) stands for a sum of cosines, which |m|^2 is. *)

From Coq Require Import Reals QArith Qabs Qround Qreals Lra Lia Psatz List Bool.
From Certsep Require Import Statements Ground.Vectors Digits.Rationals Digits.Ranges.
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

(** * Bisection. A cell holds the terms of m at its middle, and its halves get theirs by a rotation. *)

Lemma encloses_hull Xs X seed x : In X Xs -> encloses X x -> encloses (fold_right I.join seed Xs) x.
Proof. intros Among HX. induction Xs; [easy |]. apply I.join_correct. destruct Among as [-> | ?]; [left | right]; auto. now apply IHXs. Qed.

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

  Fixpoint bisect (n : nat) (Bend Radius : range) (cells : list terms) : range :=
    let Slack := (Bend * square' Radius)%range in
    match n with
    | O => let Xs := map (fun Z => let H := height' Z in I.join H (H + Slack)%range) cells in
           fold_right I.join (hd I.nai Xs) Xs
    | S n => let Best := bracket (map height' cells) [] in
             let kept := filter (fun Z => negb (is_positive (Best - (height' Z + Slack))%range)) cells in
             let Half := (Radius / #2)%range in
             let T := turns Half in
             bisect n Bend Half (map (rotate T) kept ++ map (rotate (back T)) kept)
    end.

  Lemma bisect_correct u Bend n : (forall v, height v <= height u) -> encloses Bend (Q2R (bend (squared f))) ->
    forall Radius r cells, encloses Radius r -> (forall Z, In Z cells -> exists x, cell x Z) ->
    (exists Z x, In Z cells /\ cell x Z /\ - r <= u - x <= r) -> encloses (bisect n Bend Radius cells) (height u).
  Proof.
    intros Peak HB. induction n as [| n IH]; intros Radius r cells HR All (Z & x & Among & HZ & Near);
      pose proof (near_peak _ _ _ _ Peak Near) as Bound; pose proof (encloses_height _ _ HZ) as HH; cbn [bisect].
    - eapply encloses_hull; [apply in_map, Among |]. cbv beta.
      eapply encloses_join; [exact HH | | split; [apply Peak | exact Bound]]. enclose.
    - assert (Best : encloses (bracket (map height' cells) []) (height u)).
      { apply encloses_bracket; [| constructor]. apply Forall_map, Forall_forall.
        intros Y [y HY%encloses_height]%All. exists (height y). auto. }
      set (kept := filter _ cells). assert (Kept : In Z kept).
      { apply filter_In. split; [exact Among |]. apply negb_true_iff, not_true_is_false. intro Drop.
        apply (is_positive_sound _ (height u - (height x + Q2R (bend (squared f)) * r ^ 2))) in Drop; [lra | enclose]. }
      assert (Half : encloses (Radius / #2)%range (r / 2)) by enclose.
      pose proof (turns_hold _ _ Half) as Forth. pose proof (back_holds _ _ Forth) as Back.
      apply (IH _ (r / 2)); [exact Half | |].
      + intros Y [HY | HY]%in_app_or; apply in_map_iff in HY as (Y' & <- & [[y HY]%All _]%filter_In);
          eexists; (eapply rotate_holds; [| exact HY]); [exact Forth | exact Back].
      + destruct (Rle_dec x u); eexists _, _;
          [split; [apply in_or_app; left | split; [exact (rotate_holds _ _ _ _ Forth HZ) | lra]]
          | split; [apply in_or_app; right | split; [exact (rotate_holds _ _ _ _ Back HZ) | lra]]]; apply in_map, Kept.
  Qed.

  Definition masses : terms := map (fun a => (ratio (snd a), #0)%range) f.

  Lemma masses_hold : cell 0 masses.
  Proof.
    unfold masses. induction f; constructor; [| easy]. cbn [fst snd].
    rewrite Rmult_0_l, cos_0, sin_0, Rmult_1_r, Rmult_0_r. split; enclose.
  Qed.

  (** The centres differ by multiples of h. Half a period is halved n times. *)
  Definition kappa' (h : Q) (n : nat) : range :=
    if on_lattice h (squared f) then
      if reaches_one h (squared f) then (#1)%range
      else let Radius := (PI' / ratio h / #2)%range in
           sqrt' (bisect n (ratio (bend (squared f))) Radius [rotate (turns Radius) masses])
    else I.nai.

  Theorem kappa_found h n :
    found (fun k => (forall u, modulus f u <= k) /\ exists u, modulus f u = k) (kappa' h n).
  Proof.
    apply found_if. intro Lattice. destruct (peak_exists _ _ Lattice) as (u & Hu & Peak).
    apply (found_intro _ _ (modulus f u)).
    { split; [| now exists u]. intro v. rewrite !modulus_squared. apply sqrt_le_1_alt, Peak. }
    rewrite modulus_squared. destruct (reaches_one h (squared f)) eqn:One.
    - rewrite (peak_is_one _ _ _ Lattice One Peak), sqrt_1. enclose.
    - assert (Radius : encloses (PI' / ratio h / #2)%range (PI / Q2R h / 2)) by enclose.
      pose proof (rotate_holds _ _ _ _ (turns_hold _ _ Radius) masses_hold) as First.
      apply J.sqrt_correct. apply (bisect_correct u _ n Peak (encloses_ratio _) _ _ _ Radius).
      + intros Z [<- | []]. eexists. exact First.
      + eexists _, _. split; [left; reflexivity | split; [exact First | lra]].
  Qed.
End Bisection.

(** The claim of a file about kappa is what defines kappa. *)
Ltac by_lemma := lazymatch goal with Is : (forall u, _ <= _) /\ _ |- _ => exact Is end.
