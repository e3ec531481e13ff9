(** The gap of a two-layer network, and of one neuron, on the parity pair. Neurons are reflected
    and merged first (L34), so a gap that vanishes by symmetry comes out as exactly 0. *)

From Coq Require Import Reals QArith Qabs Qreals Lra Lia Psatz ZArith List Bool Permutation.
From Coquelicot Require Import Rcomplements.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Tame Neurons Parity.
From Certsep.Digits Require Import Rationals Ranges Norms Principal Parity.Average Parity.Rule Parity.Centres.
Import ListNotations.
Local Open Scope R_scope.

(** * Rational numbers *)

Definition signs_of (t : list Q) : Q := fold_right (fun a s => sign_of a * s)%Q 1%Q t.
Lemma signs_of_correct t : Q2R (signs_of t) = signs (map Q2R t).
Proof.
  induction t as [| a t IH]; [apply RMicromega.Q2R_1 |]. cbn [signs_of signs map fold_right]. rewrite Q2R_mult. f_equal; [| exact IH].
  destruct (sign_cases a) as [[S ->] | [[S ->] | [S ->]]];
    [rewrite sign_eq_m1 by easy | rewrite S, sign_0 | rewrite sign_eq_1 by easy]; unfold Q2R; simpl; lra.
Qed.

Definition slope_of (t : list Q) : Q := match t with [a] => a | _ => 0%Q end.
Lemma slope_of_correct t : Q2R (slope_of t) = slope (map Q2R t).
Proof. destruct t as [| a [|]]; easy || apply RMicromega.Q2R_0. Qed.

Fixpoint insert (a : Q) (l : list Q) : list Q :=
  match l with b :: r => if Qle_bool b a then a :: l else b :: insert a r | [] => [a] end.
Definition sort : list Q -> list Q := fold_right insert [].
Lemma sort_permutes t : Permutation (sort t) t.
Proof.
  induction t as [| a t IH]; [easy |]. cbn [sort fold_right]. fold (sort t). rewrite <- IH at 2.
  generalize (sort t). induction l as [| b l IHl]; [easy |]. simpl. destruct Qle_bool; [easy |]. rewrite IHl. apply perm_swap.
Qed.

Fixpoint is_multiple (r : Q) (l l' : list Q) : bool :=
  match l, l' with
  | a :: l, a' :: l' => Qeq_bool a (r * a') && is_multiple r l l'
  | [], [] => true
  | _, _ => false
  end.
Lemma is_multiple_sound r l : forall l', is_multiple r l l' = true -> map Q2R l = map (Rmult (Q2R r)) (map Q2R l').
Proof.
  induction l as [| a l IH]; intros [| a' l']; try easy. intros [Is%Qeq_bool_eq%Qeq_eqR Rest%IH]%andb_true_iff.
  cbn [map]. now rewrite Is, Rest, Q2R_mult.
Qed.

(** * Reflecting and merging *)

(** Untrusted, for each neuron: a label, which neurons that merge share; the precision; and either
    a positive step with its nodes, or a step of 0 with the terms and the rest of [by_centres]. *)
Definition method : Type := Z * Z * Q * nat * (Z * Z * Z).
Record term := { how : method; share : Q; sizes : list Q; shift_by : Q }.
Definition label (e : term) : Z := fst (fst (fst (fst (how e)))).

(** The gap at the bias b is the first times the slope, and the second times the gap at |b|. *)
Definition reflection (d : nat) (b : Q) : Q * Q :=
  match Z.sgn (Qnum b), Nat.even d with
  | Zneg _, true => (2, 1)
  | Zneg _, false => (2, -1)
  | Z0, false => (1, 0)
  | _, _ => (0, 1)
  end%Q.

Fixpoint absorb (e : term) (l : list term) : list term :=
  match l with
  | [] => [e]
  | f :: l =>
      let ratio := if (label e =? label f)%Z then
        let t := sort (sizes e) in let t' := sort (sizes f) in let r := (hd 0 t / hd 0 t')%Q in
        if Qle_bool 0 r && is_multiple r (shift_by e :: t) (shift_by f :: t') then Some r else None else None in
      match ratio with
      | Some r => Build_term (how f) (Qred (share f + r * share e)) (sizes f) (shift_by f) :: l
      | None => f :: absorb e l
      end
  end.

(** The linear part of the gap, and the neurons that are left. *)
Fixpoint reduce (d : nat) (c : Q) (rows : list (Q * list Q * Q)) (plan : list method) : Q * list term :=
  match rows with
  | [] => (0%Q, [])
  | (w, t, b) :: rows =>
      let rest := reduce d c rows (tl plan) in let parts := reflection d b in
      (Qred (w * slope_of t * ((1 + c) * fst parts - 2 * c) + fst rest),
       absorb (Build_term (hd (0, 0, 0%Q, O, (0, 0, 0)) plan)%Z (w * (1 + c) * snd parts * signs_of t) (map Qabs t) (Qabs b)) (snd rest))%Q
  end.

Section Sound.
  (** Every bias is multiplied by k, since one neuron's direction is scaled to length 1. *)
  Variables (s k : R).
  Hypothesis Hs : 0 < s.
  Definition worth (e : term) : R := Q2R (share e) * neuron s (map Q2R (sizes e)) (Q2R (shift_by e) * k).

  Lemma reflection_correct t b : t <> [] -> let parts := reflection (length t) b in
    neuron s t (Q2R b * k) = Q2R (fst parts) * slope t + Q2R (snd parts) * neuron s t (Rabs (Q2R b) * k).
  Proof.
    intro Some. pose proof (neuron_reflected s Hs t (Q2R b * k) Some) as Mirror. unfold reflection.
    replace ((-1) ^ length t) with (if Nat.even (length t) then 1 else -1) in Mirror
      by (clear; induction (length t); [easy | rewrite Nat.even_succ, <- Nat.negb_even; simpl; destruct Nat.even; simpl; lra]).
    rewrite Ropp_mult_distr_l in Mirror.
    destruct (sign_cases b) as [[S [= ->]] | [[S [= ->]] | [S [= ->]]]];
      [rewrite Rabs_left by easy | rewrite S, ?Ropp_0, ?Rabs_R0 in * | rewrite Rabs_pos_eq by lra];
      destruct Nat.even; cbn [fst snd]; revert Mirror; generalize (Q2R b); unfold Q2R; simpl; intros; lra.
  Qed.

  Lemma absorb_correct e l : sum_of worth (absorb e l) = worth e + sum_of worth l.
  Proof.
    induction l as [| f l IH]; [easy |]. cbn [absorb].
    destruct Z.eqb; [destruct (_ && _) eqn:Ok |]; try (rewrite !sum_of_cons, IH; ring).
    apply andb_true_iff in Ok as [Hr%Qle_bool_iff%Qle_Rle [= Bias Same]%is_multiple_sound].
    rewrite RMicromega.Q2R_0 in Hr. rewrite !sum_of_cons. unfold worth at 1 3 4. cbn [share sizes shift_by].
    rewrite <- (neuron_permuted s Hs _ _ _ (Permutation_map Q2R (sort_permutes (sizes e)))), Same, Bias, Rmult_assoc, neuron_scaled,
      (neuron_permuted s Hs _ _ _ (Permutation_map Q2R (sort_permutes (sizes f)))), Q2R_red, Q2R_plus, Q2R_mult by easy. ring.
  Qed.

  Lemma reduce_correct d c w0 rows : (1 <= d)%nat -> Forall (fun row => length (snd (fst row)) = d) rows -> forall plan,
    gap d (parity d s) (fun x => sum_of (fun '(w, t, b) => Q2R w * leaky (Q2R c) (dot (map Q2R t) x - Q2R b * k)) rows + w0)
        (Q2R (fst (reduce d c rows plan)) + sum_of worth (snd (reduce d c rows plan))).
  Proof.
    intro Hd. induction 1 as [| [[w t] b] rows Length _ IH]; intro plan.
    - apply (gap_ext _ _ _ _ _ _ (parity_gap_correct d s _ Hs (tame_const w0))); [intros; simpl; ring |].
      rewrite parity_gap_const by easy. unfold Q2R. simpl. ring.
    - cbn [fst snd] in Length. rewrite <- (map_length Q2R) in Length.
      assert (Some : map Q2R t <> []) by (intros E; rewrite E in Length; simpl in Length; lia).
      pose proof (leaky_gap s Hs (Q2R c) _ (Q2R b * k) Some) as One. rewrite (reflection_correct _ b Some), Length in One.
      apply (gap_ext _ _ _ _ _ _ (gap_plus _ _ _ _ _ _ (gap_scal _ _ (Q2R w) _ _ One) (IH (tl plan))));
        [intros; rewrite sum_of_cons; ring |].
      cbn [reduce fst snd]. rewrite absorb_correct. unfold worth at 2. cbn [share sizes shift_by].
      rewrite (neuron_sizes s Hs (map Q2R t)), !map_map, (map_ext _ _ Q2R_abs), Q2R_abs, Q2R_red.
      repeat (rewrite Q2R_plus || rewrite Q2R_mult || rewrite Q2R_minus).
      rewrite signs_of_correct, slope_of_correct, RMicromega.Q2R_1. replace (Q2R 2) with 2 by (unfold Q2R; simpl; lra). ring.
  Qed.
End Sound.

Definition neuron' (Sigma : range) (t : list Q) (B : range) (how : method) : range :=
  let '(_, places, step, number, (window, rest, cut)) := how in let p := bits (Z.to_pos (places + 24)) in
  if Qeq_bool step 0 then @by_centres p Sigma t B window rest number (Z.to_pos cut)
  else @by_rule p Sigma t B (Z.to_pos places) step number.

Lemma encloses_neuron Sigma s t B b how : 0 < s -> encloses Sigma s -> encloses B b ->
  encloses (neuron' Sigma t B how) (neuron s (map Q2R t) b).
Proof.
  intros. destruct how as [[[[? ?] step] ?] [[? ?] ?]]. unfold neuron'.
  destruct Qeq_bool; [now apply by_centres_correct |]. unfold neuron. rewrite map_length. now apply by_rule_correct.
Qed.

Lemma value_of_gap c t b d rho v : 0 < magnitude t ->
  gap d rho (fun x => leaky c (dot t x - b * magnitude t)) v -> is_value 1 c t b d rho (v / magnitude t).
Proof.
  intros Positive Gap. apply (gap_ext _ _ _ _ _ _ (gap_scal _ _ (/ magnitude t) _ _ Gap)); [| apply Rmult_comm].
  intros x _. unfold offset_along, leaky. set (k := magnitude t) in *.
  replace (dot t x - _) with (k * (dot t x / k - b)) by (field; lra). rewrite Ropp_mult_distr_r, !relu_scal by lra. field. lra.
Qed.

Section Precision.
  Context {p : Precision}.

  Definition rows' (Sigma K : range) (d : nat) (c : Q) rows (plan : list method) : range :=
    let reduced := reduce d c rows plan in
    let worth' e := if Qeq_bool (share e) 0 then (#0)%range
                    else (ratio (share e) * neuron' Sigma (sizes e) (ratio (shift_by e) * K) (how e))%range in
    if (1 <=? d)%nat && forallb (fun row => length (snd (fst row)) =? d)%nat rows
    then (ratio (fst reduced) + sum' worth' (snd reduced))%range else I.nai.

  Lemma rows_found Sigma s K k d c rows w0 plan : 0 < s -> encloses Sigma s -> encloses K k ->
    found (gap d (parity d s) (fun x => sum_of (fun '(w, t, b) => Q2R w * leaky (Q2R c) (dot (map Q2R t) x - Q2R b * k)) rows + w0))
          (rows' Sigma K d c rows plan).
  Proof.
    intros Hs HS HK. apply found_if. rewrite andb_true_iff, Nat.leb_le, forallb_forall. intros [Hd Rows].
    eapply found_intro; [apply (reduce_correct s k Hs d c w0 rows Hd), Forall_forall; intros; now apply Nat.eqb_eq, Rows |].
    apply J.add_correct; [apply encloses_ratio | apply encloses_sum]. intro e. unfold worth. destruct Qeq_bool eqn:Zero.
    - rewrite (Qeq_eqR _ _ (Qeq_bool_eq _ _ Zero)), RMicromega.Q2R_0, Rmult_0_l. enclose.
    - apply J.mul_correct; [apply encloses_ratio | apply encloses_neuron; try easy; enclose].
  Qed.

  Definition network' (Sigma : range) := rows' Sigma (#1)%range.
  Theorem network_found Sigma s d c rows w0 plan : 0 < s -> encloses Sigma s ->
    found (gap d (parity d s) (leaky2 (Q2R c) (network2 rows w0))) (network' Sigma d c rows plan).
  Proof.
    intros Hs HS Bounded. destruct (rows_found Sigma s _ 1 d c rows (Q2R w0) plan Hs HS (I.fromZ_correct _ 1) Bounded) as (v & Gap & In).
    exists v. split; [| easy]. apply (gap_ext _ _ _ _ _ _ Gap); [| easy]. intros x _. unfold leaky2. cbn [network2 neurons offset2].
    rewrite sum_of_map. f_equal. apply sum_of_ext. intros [[w t] b] _. now rewrite Rmult_1_r.
  Qed.

  Definition value' (Sigma : range) (d : nat) (c : Q) (t : list Q) (b : Q) (how : method) : range :=
    let K := magnitude' t in let Gap := rows' Sigma K d c [(1%Q, t, b)] [how] in
    if is_positive K && I.bounded Gap then (Gap / K)%range else I.nai.
  Theorem value_found Sigma s d c t b how : 0 < s -> encloses Sigma s ->
    found (is_value 1 (Q2R c) (map Q2R t) (Q2R b) d (parity d s)) (value' Sigma d c t b how).
  Proof.
    intros Hs HS. pose proof (encloses_magnitude t) as HK. apply found_if. intros [Hk Bounded]%andb_true_iff.
    apply (is_positive_sound _ _ Hk) in HK as Positive. set (k := magnitude _) in *.
    destruct (rows_found Sigma s _ k d c _ 0 _ Hs HS HK Bounded) as (v & Gap & In).
    apply (found_intro _ _ (v / k)); [apply value_of_gap; [easy |] | enclose]. apply (gap_ext _ _ _ _ _ _ Gap); [| easy].
    intros x _. fold k. cbn [sum_of fold_right]. rewrite RMicromega.Q2R_1. ring.
  Qed.

  Definition principal_value' Sigma d t b how : range := principal' (value' Sigma d 1 t b how).
  Theorem principal_value_found Sigma s d t b how : 0 < s -> encloses Sigma s ->
    found (is_principal_value 1 (map Q2R t) (Q2R b) d (parity d s)) (principal_value' Sigma d t b how).
  Proof. intros. apply principal_found; [now apply parity_principal | now apply value_found]. Qed.
End Precision.
