(** Ranges for the widths, for kappa and its maximiser, and for a given parameter. *)

From Coq Require Import Reals QArith Qreals Lra Psatz Bool.
From Certsep Require Import Statements Meaning Constants.Kappa Constants.Widths Digits.Ranges.
Local Open Scope R_scope.

(** * Where kappa is attained *)

Lemma swing_at_peak x : is_peak x <-> 3 * sin x ^ 2 = 1.
Proof.
  pose proof (kappa_defect x) as Defect. pose proof kappa_pos. pose proof (SIN_bound x).
  rewrite <- (pow2_abs (_ * _)) in Defect. fold (swing x) in Defect.
  assert (0 <= swing x <= kappa) by (split; [apply Rabs_pos | apply cos_sin_le_kappa]). split.
  - intro Peak. destruct kappa_attained as [y Hy]. specialize (Peak y).
    unfold swing at 1 in Peak. rewrite Hy, Rabs_pos_eq in Peak by lra.
    replace (swing x) with kappa in Defect by lra.
    assert (1 <= 4 - 3 * sin x ^ 2) by nra. generalize dependent (sin x ^ 2). intros q ? ?.
    assert ((3 * q - 1) ^ 2 = 0) by (generalize (pow2_ge_0 (3 * q - 1)); nra). nra.
  - intros Third y. rewrite Third in Defect. replace (swing x) with kappa by nra. apply cos_sin_le_kappa.
Qed.

Lemma kappa_is_kappa : is_kappa kappa.
Proof.
  destruct kappa_attained as [x Hx]. exists x. pose proof kappa_pos.
  assert (Top : swing x = kappa) by (unfold swing; rewrite Hx; apply Rabs_pos_eq; lra).
  split; [intro; rewrite Top; apply cos_sin_le_kappa | easy].
Qed.

Lemma maximiser_attains k x : is_kappa k -> is_maximiser x -> (forall y, swing y <= k) /\ swing x = k.
Proof. intros (y & Peak & <-) (_ & Peak' & _). split; [easy | now apply Rle_antisym]. Qed.

Lemma atan_is_maximiser : is_maximiser (atan (1 / sqrt 2)).
Proof.
  set (r := 1 / sqrt 2). assert (Root : 0 < sqrt 2) by (apply sqrt_lt_R0; lra).
  assert (Hr : 0 < r) by (apply Rdiv_lt_0_compat; lra).
  assert (Square : r ^ 2 = 1 / 2) by (unfold r, Rdiv; rewrite Rpow_mult_distr, pow_inv, pow2_sqrt; lra).
  assert (Above : 0 < atan r) by (rewrite <- atan_0; now apply atan_increasing).
  assert (Third : 3 * sin (atan r) ^ 2 = 1).
  { rewrite sin_atan, Rsqr_pow2. unfold Rdiv. rewrite Rpow_mult_distr, pow_inv, pow2_sqrt, Square; lra. }
  repeat split; [easy | now apply swing_at_peak |]. intros y Hy Peak%swing_at_peak.
  apply Rnot_lt_le. intro Less. pose proof (atan_bound r).
  assert (0 < sin y) by (apply sin_gt_0; lra).
  assert (sin y < sin (atan r)) by (apply sin_increasing_1; lra). nra.
Qed.

Section Precision.
  Context {p : Precision}.

  Definition kappa' : range := (#4 / sqrt' #27)%range.
  Theorem kappa_found : found is_kappa kappa'.
  Proof. apply (found_intro _ _ _ kappa_is_kappa). unfold kappa', kappa. enclose. Qed.

  Definition maximiser' : range := atan' (#1 / sqrt' #2)%range.
  Theorem maximiser_found : found is_maximiser maximiser'.
  Proof. apply (found_intro _ _ _ atan_is_maximiser). unfold maximiser'. enclose. Qed.

  (** * Parameters *)

  Definition given' : Q -> range := ratio.
  Theorem given_found q : found (fun v => v = Q2R q) (given' q).
  Proof. apply (found_intro _ _ (Q2R q)); [easy | apply encloses_ratio]. Qed.

  Definition frequency' (d : nat) : range := sqrt' (count d).
  Theorem frequency_found d : found (fun v => v = sqrt (INR d)) (frequency' d).
  Proof. apply (found_intro _ _ (sqrt (INR d))); [easy | unfold frequency'; enclose]. Qed.

  (** * The widths, from an untrusted bracket *)

  Definition root' (X0 B : range) (lo hi : Q) : range :=
   (let excess' S := square' X0 / (#2 * square' S) - ln' (B * S) in
    if is_positive B && is_positive (ratio hi) && is_positive (excess' (ratio lo)) && is_positive (- excess' (ratio hi))
    then I.join (ratio lo) (ratio hi) else I.nai)%range.

  Lemma root_correct X0 B x0 b lo hi (width : R -> Prop) : encloses X0 x0 -> encloses B b ->
    (forall s, 0 < s -> excess x0 b s = 0 -> width s) -> found width (root' X0 B lo hi).
  Proof.
    intros HX HB Width. apply found_if. rewrite !andb_true_iff. intros (((Hb & Hhi) & Lo) & Hi).
    apply (is_positive_sound _ b) in Hb; [| easy]. apply (is_positive_sound _ (Q2R hi)) in Hhi; [| enclose].
    apply (is_positive_sound _ (excess x0 b (Q2R lo))) in Lo; [| unfold excess; enclose].
    apply (is_positive_sound _ (- excess x0 b (Q2R hi))) in Hi; [| unfold excess; enclose].
    destruct (excess_has_root x0 b Hb) as (s & Hs & Root). apply (found_intro _ _ s); [auto |].
    apply (encloses_join _ _ (Q2R lo) (Q2R hi)); [enclose .. |]. split; apply (excess_order x0 b b); lra.
  Qed.

  Definition parity_sigma' (x0 epsilon : Q) (d : nat) (lo hi : Q) : range :=
    root' (ratio x0) (count d / (sqrt' (#2 * PI') * ratio x0 * ratio epsilon))%range lo hi.
  Theorem parity_sigma_found x0 epsilon d lo hi :
    found (parity_width_at (Q2R x0) (Q2R epsilon) d) (parity_sigma' x0 epsilon d lo hi).
  Proof.
    apply (root_correct _ _ (Q2R x0) (INR d / (sqrt (2 * PI) * Q2R x0 * Q2R epsilon))); [enclose .. |].
    intros s Hs Root%Rminus_diag_uniq. split; [easy |]. rewrite Root. f_equal. unfold Rdiv. ring.
  Qed.

  Definition sine_sigma' (d : nat) (lo hi : Q) : range :=
    root' (#1)%range (sqrt' #2 * square' (count d) / sqrt' PI')%range lo hi.
  Theorem sine_sigma_found d lo hi : found (sine_width d) (sine_sigma' d lo hi).
  Proof.
    apply (root_correct _ _ 1 (sine_coefficient d)); [unfold sine_coefficient; enclose .. |].
    intros. now apply sine_width_iff.
  Qed.
End Precision.

(** The claim of a file about kappa. *)
Ltac by_lemma :=
  lazymatch goal with K : is_kappa _, X : is_maximiser _ |- _ => exact (maximiser_attains _ _ K X) end.
