(** Both distances of the sine pair, bounded in one variable: D2 from below by a value of the
    profile, and D_H from above by a mean over the angle. The second takes the place of L18. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Line Gaussian Expectation Neurons.
From Certsep.Sine Require Import Angle Profile Gap.
Local Open Scope R_scope.

(** * The neuron along the first axis, with the bias - z / s *)

Lemma dot_zeros n : dot (repeat 0 n) (repeat 0 n) = 0.
Proof. induction n as [| n IH]; [easy |]. cbn [repeat]. rewrite dot_cons, IH. ring. Qed.

Theorem D2_at_least_of_profile d s z c : (1 <= d)%nat -> 0 < s ->
  let K := sqrt (INR d) / s in
  profile K z <= K * exp (- K ^ 2 / 2) - c * s / 2 * sqrt (1 + (z / s) ^ 2) ->
  D2_at_least d (sine d s) c.
Proof.
  intros Hd Hs K Hprofile. set (axis := 1 :: repeat 0 (d - 1)).
  assert (Hunit : dot axis axis = 1) by (unfold axis; rewrite dot_cons, dot_zeros; ring).
  assert (Hnorm : magnitude (- z / s :: axis) = sqrt (1 + (z / s) ^ 2)).
  { unfold magnitude. rewrite dot_cons, Hunit. f_equal. field. lra. }
  assert (Hpos : 0 < sqrt (1 + (z / s) ^ 2)) by (apply sqrt_lt_R0; nra).
  eapply D2_at_least_le; [apply (D2_at_least_of_neuron d _ axis (- z / s)) |].
  - now rewrite Hnorm.
  - apply (sine_neuron_gap (sqrt (INR d))); [easy | simpl; rewrite repeat_length; lia |].
    unfold magnitude. rewrite Hunit. apply sqrt_1.
  - rewrite Hnorm. apply Rle_div_r; [easy |]. eapply Rle_trans; [| apply Rle_abs].
    unfold neuron_gap. cbn [axis hd]. fold K.
    replace (- K ^ 2 * (1 - 1 ^ 2) / 2) with 0 by field.
    replace (s * (- z / s)) with (- z) by (field; lra). rewrite exp_0, !Rmult_1_r.
    replace (2 / s * profile K (- z)) with (2 * profile K (- z) / s) by (field; lra).
    apply (Rle_div_r _ _ s Hs). generalize (profile_even_part K z). lra.
Qed.

(** * The mean square over the bias *)

Section MeanSquare.
  Variables s K : R.
  Hypothesis s_pos : 0 < s.

  Definition mean_square (a : R) : R :=
    4 / s ^ 2 * exp (- (K * sin a) ^ 2) * profile_energy s (K * cos a).

  Lemma mean_square_correct a : line_integral
    (fun b => neuron_gap s K (cos a) b ^ 2 * exp (- b ^ 2 / 2) / sqrt (2 * PI)) (mean_square a).
  Proof.
    eapply line_integral_ext; [| | reflexivity].
    - apply line_integral_scal, (E_correct (fun b => profile (K * cos a) (s * b) ^ 2)).
      moderate.
    - intro b. unfold neuron_gap, phi. set (u := - K ^ 2 * (1 - cos a ^ 2) / 2).
      replace (- (K * sin a) ^ 2) with (u + u).
      + rewrite exp_plus. field. generalize sqrt_2PI_pos. lra.
      + unfold u. generalize (sin2_cos2 a). unfold Rsqr. nra.
  Qed.

  Lemma mean_square_continuous (a : R) : continuous mean_square a.
  Proof.
    apply (continuous_mult (fun a => 4 / s ^ 2 * exp (- (K * sin a) ^ 2))); [by_smoothness |].
    apply (continuous_comp (fun a => K * cos a)); [by_smoothness |].
    apply profile_energy_continuous.
  Qed.

  Lemma mean_square_le a : mean_square a <= ceiling s K a.
  Proof.
    eapply Rle_trans; [apply Rmult_le_compat_l; [| apply profile_energy_le] |].
    - apply Rmult_le_pos; [apply Rdiv_le_0_compat; nra | left; apply exp_pos].
    - unfold ceiling. set (u := - (K * sin a) ^ 2 / 2).
      replace (- K ^ 2 / 2) with (u + - (K * cos a) ^ 2 / 2)
        by (unfold u; generalize (sin2_cos2 a); unfold Rsqr; nra).
      replace (- (K * sin a) ^ 2) with (u + u) by (unfold u; field).
      rewrite !exp_plus. right. field. lra.
  Qed.
End MeanSquare.

Theorem DH_at_most_of_ceiling d s c : 0 < s -> 0 <= c ->
  angle_mean_at_most (d - 2) (ceiling s (sqrt (INR d) / s)) (c ^ 2) -> DH_at_most d (sine d s) c.
Proof.
  intros Hs Hc Hmean. set (K := sqrt (INR d) / s) in *.
  apply angle_mean_at_most_iff in Hmean; [| apply ceiling_continuous].
  assert (Hweighted : forall f : R -> R, (forall a, continuous f a) ->
    is_RInt (fun a => f a * sin a ^ (d - 2)) 0 PI (RInt (fun a => f a * sin a ^ (d - 2)) 0 PI)).
  { intros f Hf. apply is_RInt_cont. intro.
    apply (continuous_mult f); auto using sin_power_continuous. }
  exists (neuron_gap s K), (mean_square s K). eexists. repeat split.
  - intros t b. now apply (sine_neuron_gap (sqrt (INR d))).
  - now apply mean_square_correct.
  - apply Hweighted, mean_square_continuous.
  - rewrite <- (sqrt_pow2 c Hc). apply sqrt_le_1_alt, Rle_div_l; [apply sin_power_integral_pos |].
    eapply Rle_trans; [| exact Hmean].
    eapply is_RInt_le; [left; apply PI_RGT_0 | apply Hweighted .. |].
    + apply mean_square_continuous.
    + apply ceiling_continuous.
    + intros a Ha. apply Rmult_le_compat_r; [apply sin_power_nonneg; lra |].
      now apply mean_square_le.
Qed.

Lemma DH_at_most_le d rho c c' : DH_at_most d rho c -> c <= c' -> DH_at_most d rho c'.
Proof.
  intros (g & m & total & Hgap & Hbias & Hangle & Hc) Hle. exists g, m, total.
  repeat split; auto. lra.
Qed.
