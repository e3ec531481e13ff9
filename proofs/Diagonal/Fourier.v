(** L4.3 for ReLU: the gap of one neuron on the parity pair, as an integral over the half line. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Expectation Tame Mean Neurons Parity AbsFormula.
From Certsep.Diagonal Require Import Tools Area Lobes LogConcave Holder.
Import ListNotations.
Local Open Scope R_scope.

(** The characteristic function of the centres *)
Lemma signed_average_cos t th : forall a,
  signed_average (length th) (fun c => cos (a + t * dot th c))
  = cos (a + INR (length th) * PI / 2) * product_of (fun x => m (t * x)) th.
Proof.
  induction th as [| x th IH]; intro a.
  - rewrite signed_average_0, dot_nil_l. simpl. rewrite Rmult_1_r. f_equal. field.
  - cbn [length]. set (phase := a + INR (length th) * PI / 2). set (h := t * x / 2).
    assert (slice : forall y,
      signed_average (length th) (fun c => cos (a + t * dot (x :: th) (y :: c)))
      = cos (phase + 2 * y * h) * product_of (fun x => m (t * x)) th).
    { intro y. replace (phase + _) with (a + t * x * y + INR (length th) * PI / 2)
        by (unfold phase, h; field).
      rewrite <- IH. apply signed_average_ext. intros c _. rewrite dot_cons. f_equal. ring. }
    rewrite signed_average_S, !slice, S_INR.
    change (product_of ?f (x :: th)) with (f x * product_of f th). cbv beta.
    replace (a + _) with (phase + PI / 2) by (unfold phase; field).
    replace (2 * (3 / 2) * h) with (t * x + h) by (unfold h; field).
    replace (2 * (1 / 2) * h) with (t * x - h) by (unfold h; field).
    replace (2 * (-1 / 2) * h) with (- (t * x - h)) by (unfold h; field).
    replace (2 * (-3 / 2) * h) with (- (t * x + h)) by (unfold h; field).
    rewrite !(cos_plus phase), !cos_neg, !sin_neg, sin_plus, sin_minus, cos_PI2, sin_PI2.
    change (m (t * x)) with (sin (t * x) * cos h). field.
Qed.

Lemma half_line_signed_average d : forall (f : vector -> R -> R) v,
  (forall c, length c = d -> half_line (f c) (v c)) ->
  half_line (fun t => signed_average d (fun c => f c t)) (signed_average d v).
Proof.
  induction d as [| d IH]; intros f v each.
  - apply (half_line_congr _ _ _ _ (each [] eq_refl)); intros; now rewrite signed_average_0.
  - assert (slice := fun y => IH (fun c => f (y :: c)) (fun c => v (y :: c))
                               (fun c Hc => each (y :: c) (f_equal S Hc))).
    eapply half_line_congr.
    + exact (half_line_linear (1 / 4) (-1 / 4) _ _ _ _
               (half_line_linear 1 1 _ _ _ _ (slice (3 / 2)) (slice (1 / 2)))
               (half_line_linear 1 1 _ _ _ _ (slice (-1 / 2)) (slice (-3 / 2)))).
    + intros t _. rewrite signed_average_S. unfold vector. field.
    + rewrite signed_average_S. unfold vector. field.
Qed.

Lemma mean_size_integral d th s a : length th = d ->
  half_line (fun t => (1 - cos (t * a) * exp (- ((t * s) ^ 2 * dot th th) / 2)) / t ^ 2)
    (PI / 2 * mean d (fun z => Rabs (a + s * dot th z))).
Proof.
  intro length_th. set (Y := fun z => a + s * dot th z). assert (HY : tame Y) by (unfold Y; tame).
  eapply half_line_congr; [| | reflexivity].
  - eapply half_line_of_cuts; [| exact (fun eps T => mean_abs_formula d Y eps T HY)].
    apply mean_nonneg; [tame | intros; apply pow2_ge_0].
  - intros t _. cbv beta. rewrite <- (mean_cos_dot d) by assumption. do 2 f_equal.
    apply mean_ext. intros z _. unfold Y. f_equal. ring.
Qed.

(** The linear part of a neuron has no gap. *)
Lemma neuron_gap_by_sizes d s th b : (2 <= d)%nat ->
  parity_gap d s (one_neuron th b)
  = signed_average d (fun c => mean d (fun z => Rabs (dot th c - b + s * dot th z))).
Proof.
  intro Hd. unfold parity_gap. rewrite <- signed_average_scal.
  rewrite (signed_average_ext d _
    (fun c => dot th c - b + mean d (fun z => Rabs (dot th c - b + s * dot th z)))).
  - rewrite signed_average_plus, signed_average_minus, signed_average_dot by lia.
    rewrite signed_average_const by lia. ring.
  - intros c Hc%centres_length. unfold smoothed. rewrite <- mean_scal by tame.
    rewrite (mean_ext d _
      (fun z => dot th c - b + s * dot th z + Rabs (dot th c - b + s * dot th z))).
    + rewrite !mean_plus, mean_const, mean_scal, mean_dot by tame. ring.
    + intros z Hz. unfold one_neuron. rewrite relu_abs, dot_shift by congruence.
      replace (dot th c + s * dot th z - b) with (dot th c - b + s * dot th z) by ring. field.
Qed.

Definition wave (s : R) (th : vector) (b t : R) : R :=
  cos (- (t * b) + INR (length th) * PI / 2) * product_of (fun x => m (t * x)) th
  * (exp (- (s ^ 2 / 2) * t ^ 2) / t ^ 2).

(** L4.3 *)
Theorem neuron_gap_integral s th b : (2 <= length th)%nat -> dot th th = 1 ->
  half_line (wave s th b) (- (PI / 2) * parity_gap (length th) s (one_neuron th b)).
Proof.
  intros Hd unit. set (d := length th) in *.
  assert (average := half_line_signed_average d _ _
                       (fun c _ => mean_size_integral d th s (dot th c - b) eq_refl)).
  apply (half_line_congr _ _ _ _ (half_line_linear (-1) 0 _ _ _ _ average average)).
  - intros t Ht. unfold wave. rewrite <- signed_average_cos. fold d.
    set (damping := exp (- (s ^ 2 / 2) * t ^ 2) / t ^ 2).
    rewrite (signed_average_ext d _ (fun c => / t ^ 2 - damping * cos (- (t * b) + t * dot th c))).
    + rewrite signed_average_minus, signed_average_const, signed_average_scal by lia. ring.
    + intros c _. rewrite unit. unfold damping.
      replace (t * (dot th c - b)) with (- (t * b) + t * dot th c) by ring.
      replace (- ((t * s) ^ 2 * 1) / 2) with (- (s ^ 2 / 2) * t ^ 2) by field. field. lra.
  - rewrite signed_average_scal, neuron_gap_by_sizes by assumption. ring.
Qed.

Lemma wave_size s th b t : (1 <= length th)%nat -> 0 < t ->
  Rabs (wave s th b t)
  = Rabs (cos (- (t * b) + INR (length th) * PI / 2))
    * (exp (- (s ^ 2 / 2) * t ^ 2) / t ^ 2 * height th t ^ length th).
Proof.
  intros Hd Ht. unfold wave. rewrite height_power, 2 Rabs_mult by assumption.
  rewrite (Rabs_pos_eq (_ / t ^ 2)); [ring |].
  apply Rdiv_le_0_compat; [apply Rlt_le, exp_pos | nra].
Qed.

Lemma enough_periods T : exists N, (1 <= N)%nat /\ T <= 2 * PI * INR N.
Proof.
  destruct (nfloor_ex (Rabs T) (Rabs_pos T)) as [N HN].
  exists (S N). split; [lia |]. rewrite S_INR. generalize PI2_1 (Rle_abs T) (pos_INR N). nra.
Qed.

(** A bound on the area under every wave bounds D2. *)
Theorem D2_at_most_of_waves d s c : (2 <= d)%nat -> 0 < s -> 0 <= c ->
  (forall th b eps T, length th = d -> dot th th = 1 -> 0 < eps <= T ->
     area_at_most (fun t => Rabs (wave s th b t)) eps T (PI / 2 * c)) ->
  D2_at_most d (parity d s) c.
Proof.
  intros Hd Hs Hc area. apply D2_at_most_of_neurons; [assumption | |].
  - rewrite <- (parity_gap_const d s 1) by lia. apply parity_gap_correct; [assumption | tame].
  - intros th b <- magnitude_1.
    assert (unit : dot th th = 1) by (rewrite <- magnitude_sqr, magnitude_1; ring).
    eexists. split; [apply parity_gap_correct; [assumption | tame] |].
    assert (bound := half_line_at_most _ _ _ (neuron_gap_integral s th b Hd unit)
                       (fun eps T => area th b eps T eq_refl unit)).
    assert (pi_pos := PI_RGT_0).
    rewrite Rabs_mult, Rabs_Ropp, (Rabs_pos_eq (PI / 2)) in bound by lra. nra.
Qed.

(** The upper bound of L7, in every dimension: D2 is at most J(1/d). *)
Theorem D2_at_most_of_J d s c : (2 <= d)%nat -> 0 < s -> 0 <= c ->
  (forall N, (1 <= N)%nat -> J d N (s ^ 2 / 2) (/ INR d) <= PI / 2 * c) ->
  D2_at_most d (parity d s) c.
Proof.
  intros Hd Hs Hc bound. apply D2_at_most_of_waves; try assumption.
  intros th b eps T <- unit range. destruct (enough_periods T) as (N & HN & HT).
  eapply area_weaken; [| | exact (bound N HN)].
  - apply damped_area; try assumption; [nra | lia].
  - intros t Ht. cbv beta. rewrite wave_size by (lia || lra).
    rewrite <- Rmult_1_l. apply Rmult_le_compat_r; [| apply Rabs_cos_le].
    apply Rmult_le_pos; [| apply pow_le, height_nonneg].
    apply Rdiv_le_0_compat; [apply Rlt_le, exp_pos | nra].
Qed.
