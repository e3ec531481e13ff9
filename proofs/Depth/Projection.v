(** L30.1. Bounds on the mean of the positive part of a two-layer network, near one centre.

    Each neuron is its projection on the affine functions of the noise, plus a residual of mean 0.
    The projections add up to a normal variable with mean m and deviation s, and the residuals
    to a variable whose deviation is at most r. The bounds depend only on m, s and r. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Gaussian Expectation Tame Mean Ramp Parity.
From Certsep.Depth Require Import Law.
Import ListNotations.
Local Open Scope R_scope.

(** * Variables of bounded deviation that are orthogonal to every affine function *)

Record fluctuation (d : nat) (U : vector -> R) (r : R) : Prop := {
  fluctuation_tame : tame U;
  fluctuation_mean : mean d U = 0;
  fluctuation_orthogonal : forall v, length v = d -> mean d (fun z => dot v z * U z) = 0;
  fluctuation_nonneg : 0 <= r;
  fluctuation_square : mean d (fun z => U z ^ 2) <= r ^ 2 }.

Lemma fluctuation_plus d U V r q :
  fluctuation d U r -> fluctuation d V q -> fluctuation d (fun z => U z + V z) (r + q).
Proof.
  intros [TU MU OU Hr SU] [TV MV OV Hq SV].
  split; [tame | rewrite mean_plus by easy; lra | | lra |].
  - intros v Hv. rewrite (mean_ext d _ (fun z => dot v z * U z + dot v z * V z)) by (intros; ring).
    rewrite mean_plus, OU, OV by tame. ring.
  - rewrite (mean_ext d _ (fun z => U z ^ 2 + V z ^ 2 + 2 * (U z * V z))) by (intros; ring).
    rewrite !mean_plus, mean_scal by tame. generalize (mean_product_le d U V r q TU TV). lra.
Qed.

Lemma fluctuation_scal d c U r :
  fluctuation d U r -> fluctuation d (fun z => c * U z) (Rabs c * r).
Proof.
  intros [TU MU OU Hr SU]. pose proof (Rabs_pos c).
  split; [tame | rewrite mean_scal, MU by easy; ring | | nra |].
  - intros v Hv. rewrite (mean_ext d _ (fun z => c * (dot v z * U z))) by (intros; ring).
    rewrite mean_scal, OU by tame. ring.
  - rewrite (mean_ext d _ (fun z => c ^ 2 * U z ^ 2)) by (intros; ring).
    rewrite mean_scal, Rpow_mult_distr, pow2_abs by tame. generalize (pow2_ge_0 c). nra.
Qed.

Lemma fluctuation_sum {A} d (U : A -> vector -> R) r l :
  (forall j, In j l -> fluctuation d (U j) (r j)) ->
  fluctuation d (fun z => sum_of (fun j => U j z) l) (sum_of r l).
Proof.
  induction l; simpl; intro H; [| apply fluctuation_plus; auto].
  split; [tame | rewrite ?mean_const; try lra ..].
  intros. now rewrite (mean_ext d _ _ (fun z _ => Rmult_0_r _)), mean_const.
Qed.

Lemma mean_abs_le_sqrt d Y B :
  tame Y -> mean d (fun z => Y z ^ 2) <= B -> mean d (fun z => Rabs (Y z)) <= sqrt B.
Proof.
  intros TY Square. eapply Rle_trans; [apply Rle_abs |]. rewrite <- sqrt_Rsqr_abs, Rsqr_pow2.
  apply sqrt_le_1_alt. eapply Rle_trans; [apply mean_square_ge; tame |].
  now rewrite (mean_ext d _ (fun z => Y z ^ 2)) by (intros; apply pow2_abs).
Qed.

(** Adding U moves the mean of a positive part by at most half its deviation. *)
Lemma fluctuation_relu d U r Y : fluctuation d U r -> tame Y ->
  Rabs (mean d (fun z => relu (Y z + U z)) - mean d (fun z => relu (Y z))) <= r / 2.
Proof.
  intros [TU MU _ Hr Size%(mean_abs_le_sqrt d U _ TU)] TY. rewrite sqrt_pow2 in Size by easy.
  assert (Move : Rabs (mean d (fun z => Rabs (Y z + U z)) - mean d (fun z => Rabs (Y z)))
                 <= mean d (fun z => Rabs (U z))).
  { rewrite <- mean_minus by tame. apply mean_abs_le; tame. intros. split_Rabs; lra. }
  rewrite !mean_relu, mean_plus, MU by tame. split_Rabs; lra.
Qed.

(** * The bounds *)

(** L30's s R(m/s), which is the positive part of m when s is 0. *)
Definition normal_relu (m s : R) : R := E (fun x => relu (m + s * x)).

Lemma normal_relu_eq m s : 0 < s -> normal_relu m s = relu m + s * ramp (- (Rabs m / s)).
Proof.
  intro Hs. unfold normal_relu. rewrite E_relu_affine by easy. destruct (Rle_dec 0 m).
  - rewrite relu_pos_eq, Rabs_pos_eq, ramp_reflect by easy. field. lra.
  - rewrite relu_neg_eq, Rabs_left, Ropp_div, Ropp_involutive by lra. ring.
Qed.

Lemma normal_relu_near m s : Rabs (normal_relu m s - relu m) <= Rabs s.
Proof.
  replace (Rabs s) with (Rabs s / 2 + Rabs s / 2) by lra. unfold normal_relu.
  rewrite <- (E_quadratic _ 0), <- (E_const (relu m)), <- E_minus by moderate.
  apply E_abs_le; moderate. intro x. eapply Rle_trans; [apply lipschitz_relu |].
  generalize (pow2_ge_0 (x - 1)) (pow2_ge_0 (x + 1)). split_Rabs; nra.
Qed.

Definition projection_bound (lower : bool) (m s r : R) : R :=
  if lower then Rmax (relu m) (normal_relu m s - r / 2)
  else Rmin (normal_relu m s + r / 2) ((m + sqrt (m ^ 2 + s ^ 2 + r ^ 2)) / 2).

Theorem perturbed_normal v U m r : fluctuation (length v) U r ->
  projection_bound true m (magnitude v) r <= mean (length v) (fun z => relu (m + dot v z + U z))
  <= projection_bound false m (magnitude v) r.
Proof.
  intro F. pose proof (fluctuation_relu _ U r (fun z => m + dot v z) F ltac:(tame)) as Near.
  cbv beta in Near. rewrite mean_relu_dot in Near. fold (normal_relu m (magnitude v)) in Near.
  destruct F as [TU MU OU _ SU].
  assert (Mean : mean (length v) (fun z => m + dot v z + U z) = m).
  { rewrite mean_plus, mean_affine, MU by tame. ring. }
  rewrite mean_relu, Mean in * by tame. set (size := mean _ (fun z => Rabs _)) in *.
  assert (Jensen : Rabs m <= size).
  { rewrite <- Mean at 1. apply mean_abs_le; tame. intros. apply Rle_refl. }
  assert (Moments : size <= sqrt (m ^ 2 + magnitude v ^ 2 + r ^ 2)).
  { apply mean_abs_le_sqrt; [tame |].
    rewrite (mean_ext _ _ (fun z => (2 * m * (m + dot v z + U z) + 2 * (dot v z * U z))
                                    + dot v z ^ 2 + U z ^ 2 + - m ^ 2)) by (intros; ring).
    rewrite 3!mean_plus, mean_lin, Mean, OU, mean_dot_square, mean_const, magnitude_sqr by tame.
    lra. }
  split; [apply Rmax_lub; rewrite ?relu_abs | apply Rmin_glb]; split_Rabs; lra.
Qed.

(** * One neuron's residual *)

Definition residual (z x : R) : R := relu (z + x) - ramp z - Phi z * x.

Definition roughness (z : R) : R := sqrt (z * ramp z + Phi z - ramp z ^ 2 - Phi z ^ 2).

Lemma roughness_even z : roughness (- z) = roughness z.
Proof. unfold roughness. rewrite (ramp_reflect z), Phi_opp. f_equal. ring. Qed.

Lemma fluctuation_residual u z :
  magnitude u = 1 -> fluctuation (length u) (fun x => residual z (dot u x)) (roughness z).
Proof.
  intro Unit. assert (T : tame (fun x => residual z (dot u x))) by (unfold residual; tame).
  split; [easy | | | apply sqrt_pos |].
  - unfold residual.
    rewrite !mean_minus, mean_relu_unit, mean_const, mean_scal, mean_dot by tame. ring.
  - intros v Hv. rewrite (mean_ext _ _ (fun x =>
      dot v x * relu (z + dot u x) - (ramp z * dot v x + Phi z * (dot v x * dot u x))))
      by (intros; unfold residual; ring).
    rewrite mean_minus, mean_lin, mean_dot_relu, mean_dot, mean_dot_dot by tame. ring.
  - assert (Value : mean (length u) (fun x => residual z (dot u x) ^ 2)
                    = z * ramp z + Phi z - ramp z ^ 2 - Phi z ^ 2).
    { rewrite (mean_ext _ _ (fun x =>
        (1 - 2 * Phi z) * relu (z + dot u x) ^ 2
        + (2 * z * Phi z - 2 * ramp z) * relu (z + dot u x)
        + (2 * ramp z * Phi z * dot u x + Phi z ^ 2 * dot u x ^ 2) + ramp z ^ 2))
        by (intros; unfold residual, relu, Rmax; destruct Rle_dec; ring).
      rewrite 2!mean_plus, !mean_lin, mean_const by tame.
      rewrite mean_relu_square_unit, mean_relu_unit, mean_dot, mean_square_unit by easy. ring. }
    unfold roughness. rewrite <- Value, pow2_sqrt; [lra |].
    apply mean_nonneg; [tame | intros; apply pow2_ge_0].
Qed.

(** * A two-layer network near the centre c *)

Section Network.
  Variables (units : list neuron) (offset sigma : R) (c v : vector).

  (** How many deviations of the noise the centre lies above the kink of neuron j. *)
  Definition height (j : neuron) : R := (dot (theta j) c - bias j) / (sigma * magnitude (theta j)).

  Hypothesis sigma_pos : 0 < sigma.
  Hypothesis proper :
    forall j, In j units -> length (theta j) = length c /\ 0 < magnitude (theta j).
  Hypothesis v_length : length v = length c.
  Hypothesis v_slope : forall x, length x = length c ->
    dot v x = sum_of (fun j => weight j * Phi (height j) * dot (theta j) x) units.

  Let m :=
    sigma * sum_of (fun j => weight j * magnitude (theta j) * ramp (height j)) units + offset.
  Let s := sigma * magnitude v.
  Let r :=
    sigma * sum_of (fun j => Rabs (weight j) * magnitude (theta j) * roughness (height j)) units.

  Theorem smoothed_network :
    projection_bound true m s r
    <= smoothed (length c) sigma (fun x => relu (run2 (Build_two_layer units offset) x)) c
    <= projection_bound false m s r.
  Proof.
    set (direction := fun j => map (Rmult (/ magnitude (theta j))) (theta j)).
    set (U := fun x => sum_of (fun j =>
      sigma * weight j * magnitude (theta j) * residual (height j) (dot (direction j) x)) units).
    assert (F : fluctuation (length c) U r).
    { unfold r. rewrite <- sum_of_scal. apply fluctuation_sum. intros j [<- Pos]%proper.
      replace (sigma * (_ * _)) with
        (Rabs (sigma * weight j * magnitude (theta j)) * roughness (height j))
        by (rewrite !Rabs_mult, (Rabs_pos_eq sigma), (Rabs_pos_eq (magnitude _)); lra).
      replace (length (theta j)) with (length (direction j)) by apply map_length.
      apply fluctuation_scal, fluctuation_residual. unfold direction.
      rewrite magnitude_scal, Rabs_pos_eq by now left; apply Rinv_0_lt_compat. field. lra. }
    unfold smoothed.
    rewrite (mean_ext _ _ (fun x => relu (m + dot (map (Rmult sigma) v) x + U x))).
    - replace s with (magnitude (map (Rmult sigma) v))
        by (rewrite magnitude_scal, Rabs_pos_eq; [easy | lra]).
      rewrite <- v_length, <- (map_length (Rmult sigma)) in F |- *. now apply perturbed_normal.
    - intros x Hx. f_equal. unfold run2, m, U. cbn [neurons offset2].
      rewrite !(Rplus_comm _ offset), !Rplus_assoc. f_equal.
      rewrite dot_scal_l, v_slope, <- !sum_of_scal, <- !sum_of_plus by easy.
      apply sum_of_ext. intros j [_ Pos]%proper. rewrite dot_shift by easy.
      replace (_ - bias j) with (sigma * magnitude (theta j) * (height j + dot (direction j) x)).
      + rewrite relu_scal by nra. unfold residual, direction. rewrite dot_scal_l. field. lra.
      + unfold height, direction. rewrite dot_scal_l. field. lra.
  Qed.
End Network.
