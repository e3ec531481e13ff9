(** L14.1, for ReLU. The gap of a unit neuron on the sine pair depends only on its first
    coordinate and its bias, through the profile. *)

From Coq Require Import Reals Lra Psatz List.
From Certsep Require Import Statements Meaning Sine.Profile Sine.Weighted.
From Certsep.Ground Require Import Basics Vectors Gaussian Expectation Tame Mean Integral Neurons.
Import ListNotations.
Local Open Scope R_scope.

(** * The sine pair as a weighted mean *)

Lemma centred_density s x : 0 < s ->
  normal_density (/ s) (repeat 0 (length x)) x
  = (s / sqrt (2 * PI)) ^ length x * exp (- s ^ 2 * dot x x / 2).
Proof.
  intro Hs. pose proof sqrt_2PI_pos. induction x as [| a x IH].
  - cbn. replace (_ * 0 / 2) with 0 by field. rewrite exp_0. ring.
  - cbn [length repeat normal_density]. rewrite IH, dot_cons.
    replace (- s ^ 2 * (a * a + dot x x) / 2)
      with (- ((a - 0) / / s) ^ 2 / 2 + - s ^ 2 * dot x x / 2) by (field; lra).
    rewrite exp_plus. unfold phi. simpl. field. lra.
Qed.

Lemma shift_origin r z : shift r (repeat 0 (length z)) z = map (Rmult r) z.
Proof. induction z as [| a z IH]; simpl; [easy | now rewrite IH, Rplus_0_l]. Qed.

Lemma sine_gap ell d s f : 0 < s -> tame f ->
  gap d (sine_at ell d s) f
      (mean d (fun z => 2 * sin (ell / s * hd 0 z) * f (map (Rmult (/ s)) z))).
Proof.
  intros Hs Hf.
  assert (Htame : tame (fun x => 2 * sin (ell * hd 0 x) * f x)) by tame.
  pose proof (integral_normal (/ s) (repeat 0 d) _ (Rinv_0_lt_compat s Hs) Htame) as Hintegral.
  rewrite repeat_length in Hintegral. apply (integral_ext _ _ _ _ _ Hintegral).
  - intros x <-. rewrite centred_density by easy. unfold sine_at. ring.
  - apply mean_ext. intros z <-. rewrite shift_origin. do 3 f_equal.
    destruct z; cbn [map hd]; unfold Rdiv; ring.
Qed.

(** * Projection on the neuron's direction

    With the weight [carrier K], each mean below depends on K and the direction c :: r only
    through K c. So the direction may be replaced by the one-dimensional vector [1]. *)

Definition carrier (K : R) (z : vector) : R := exp (K ^ 2 / 2) * sin (K * hd 0 z).

Local Lemma tame_carrier K : tame (carrier K).
Proof. unfold carrier. tame. Qed.

#[local] Hint Resolve tame_carrier : tame.

Definition wave_transform (k b t : R) : R :=
  sin (t * b) / 2 * (exp (- k * t - t ^ 2 / 2) - exp (- k * - t - (- t) ^ 2 / 2)).

Lemma transform_of_waves d e X Z k b t : tame X -> tame Z ->
  (forall a t, e * mean d (fun z => sin (a + X z + t * Z z)) = sin a * exp (- k * t - t ^ 2 / 2)) ->
  transform d (fun z => e * sin (X z)) (fun z => Z z - b) t = wave_transform k b t.
Proof.
  intros HX HZ Waves. set (wave := fun a t z => sin (a + X z + t * Z z)).
  unfold transform, wave_transform. rewrite (mean_ext _ _ (fun z =>
    e * (wave 0 0 z + (-1 / 2 * wave (- (t * b)) t z + -1 / 2 * wave (t * b) (- t) z)))).
  - unfold wave. rewrite mean_scal, mean_plus, mean_lin by tame.
    generalize (Waves 0 0) (Waves (- (t * b)) t) (Waves (t * b) (- t)). rewrite sin_0, sin_neg. lra.
  - intros z _. unfold wave. replace (0 + X z + _) with (X z) by ring.
    replace (- (t * b) + X z + _) with (X z + t * (Z z - b)) by ring.
    replace (t * b + X z + _) with (X z - t * (Z z - b)) by ring.
    rewrite sin_plus, sin_minus. field.
Qed.

Section Direction.
  Variables (K c b : R) (r : vector).
  Hypothesis unit_direction : dot (c :: r) (c :: r) = 1.
  Let d := S (length r).
  Let Y (z : vector) : R := dot (c :: r) z - b.

  Lemma carrier_linear : mean d (fun z => carrier K z * Y z) = K * c.
  Proof.
    unfold d, Y. set (e := exp (K ^ 2 / 2)).
    rewrite mean_S, (E_ext _ (fun a => e * c * (a * sin (K * a)) + - (e * b) * sin (K * a))).
    - rewrite E_lin, E_id_sin, E_sin by moderate.
      replace (- K ^ 2 / 2) with (- (K ^ 2 / 2)) by field.
      rewrite exp_Ropp. fold e. field. apply Rgt_not_eq, exp_pos.
    - intro a.
      rewrite (mean_ext _ _ (fun z => e * sin (K * a) * (c * a - b) + e * sin (K * a) * dot r z)).
      + rewrite mean_plus, mean_const, mean_scal, mean_dot by tame. ring.
      + intros. unfold carrier. rewrite dot_cons. cbn [hd]. fold e. ring.
  Qed.

  Lemma mean_plane_wave a t :
    exp (K ^ 2 / 2) * mean d (fun z => sin (a + K * hd 0 z + t * dot (c :: r) z))
    = sin a * exp (- (K * c) * t - t ^ 2 / 2).
  Proof.
    set (u := K + t * c :: map (Rmult t) r).
    rewrite (mean_ext _ _ (fun z => sin (a + 1 * dot u z))), mean_sin_dot.
    - rewrite Rmult_comm, Rmult_assoc, <- exp_plus. do 2 f_equal.
      unfold u. rewrite dot_cons, dot_scal_l, dot_comm, dot_scal_l.
      rewrite dot_cons in unit_direction. replace (dot r r) with (1 - c * c) by lra. field.
    - unfold u. simpl. now rewrite map_length.
    - intros [| x z] Hz; [discriminate |]. unfold u. rewrite !dot_cons, dot_scal_l. f_equal.
      cbn [hd]. ring.
  Qed.

  Lemma carrier_transform t : transform d (carrier K) Y t = wave_transform (K * c) b t.
  Proof. apply (transform_of_waves d _ (fun z => K * hd 0 z)); [tame .. | apply mean_plane_wave]. Qed.
End Direction.

Lemma carrier_relu K c b r : dot (c :: r) (c :: r) = 1 ->
  mean (S (length r)) (fun z => carrier K z * relu (dot (c :: r) z - b))
  = exp ((K * c) ^ 2 / 2) * profile (K * c) b.
Proof.
  intro Hunit. assert (Hone : dot [1] [1] = 1) by (cbn; ring).
  transitivity (mean 1 (fun z => carrier (K * c) z * relu (dot [1] z - b))).
  - assert (Hsplit : forall d k u, mean d (fun z => carrier k z * relu (dot u z - b))
      = 1 / 2 * mean d (fun z => carrier k z * (dot u z - b))
        + 1 / 2 * mean d (fun z => carrier k z * Rabs (dot u z - b))).
    { intros. rewrite <- mean_lin by tame. apply mean_ext. intros. rewrite relu_abs. field. }
    change 1%nat with (S (length (@nil R))).
    rewrite !Hsplit, !carrier_linear, Rmult_1_r. do 2 f_equal.
    apply weighted_abs_of_transform; tame. intro t.
    now rewrite !carrier_transform, Rmult_1_r.
  - unfold profile. rewrite <- E_scal by moderate. apply E_ext. intro x.
    unfold carrier. cbn [mean hd]. replace (dot [1] [x]) with x by (cbn; ring). ring.
Qed.

(** * L14.1 *)

(** The gap at the width s and K = ell / s, for the first coordinate c and the bias b. *)
Definition neuron_gap (s K c b : R) : R :=
  2 / s * exp (- K ^ 2 * (1 - c ^ 2) / 2) * profile (K * c) (s * b).

Theorem sine_neuron_gap ell d s t b : 0 < s -> length t = d -> magnitude t = 1 ->
  gap d (sine_at ell d s) (one_neuron t b) (neuron_gap s (ell / s) (hd 0 t) b).
Proof.
  intros Hs Hlength Hunit. apply (gap_ext _ _ _ _ _ _ (sine_gap ell d s _ Hs (tame_one_neuron t b)));
    [easy |].
  assert (Hdot : dot t t = 1) by (rewrite <- magnitude_sqr, Hunit; ring).
  generalize (ell / s). intro K. subst d.
  destruct t as [| c r]; [rewrite dot_nil_l in Hdot; lra |]. cbn [hd length].
  rewrite (mean_ext _ _ (fun z =>
    2 / s * exp (- (K ^ 2 / 2)) * (carrier K z * relu (dot (c :: r) z - s * b)))).
  - rewrite mean_scal, carrier_relu by tame. unfold neuron_gap.
    replace (- K ^ 2 * (1 - c ^ 2) / 2) with (- (K ^ 2 / 2) + (K * c) ^ 2 / 2) by field.
    rewrite exp_plus. ring.
  - intros z _. unfold one_neuron, carrier. rewrite dot_comm, dot_scal_l, dot_comm, exp_Ropp.
    replace (/ s * _ - b) with (/ s * (dot (c :: r) z - s * b)) by (field; lra).
    rewrite relu_scal by now left; apply Rinv_0_lt_compat.
    field. generalize (exp_pos (K ^ 2 / 2)). lra.
Qed.
