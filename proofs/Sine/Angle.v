(** The mean over the sphere of a bound on the squared gap of a neuron. For d >= 12 it is at most
    (2/3)^(2d), which takes the place of L25. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
From Certsep Require Import Statements Ground.Basics.
Local Open Scope R_scope.

(** Distances.v shows that this bounds the mean of g^2 over the bias, for a neuron at the angle a
    from the first axis. Here s is the width and K = sqrt d / s. *)
Definition ceiling (s K a : R) : R :=
  (K / s * exp (- K ^ 2 / 2) * cos a) ^ 2 + exp (- (K * sin a) ^ 2) / 2.

(** The mean of f under the weight sin^n is at most m. *)
Definition angle_mean_at_most (n : nat) (f : R -> R) (m : R) : Prop :=
  RInt (fun a => (f a - m) * sin a ^ n) 0 PI <= 0.

Lemma sin_power_continuous n (a : R) : continuous (fun a => sin a ^ n) a.
Proof. by_smoothness. Qed.

Lemma ceiling_continuous s K (a : R) : continuous (ceiling s K) a.
Proof. unfold ceiling. by_smoothness. Qed.

Lemma sin_power_nonneg n a : 0 <= a <= PI -> 0 <= sin a ^ n.
Proof. intros []. now apply pow_le, sin_ge_0. Qed.

Lemma sin_power_integral_ge n : / INR (S n) <= RInt (fun a => sin a ^ n) 0 PI.
Proof.
  pose proof PI_RGT_0 as Hpi. assert (Hn : 0 < INR (S n)) by (apply lt_0_INR; lia).
  set (f := fun a => sin a ^ n).
  assert (Hf : forall u v, ex_RInt f u v) by (intros; apply ex_RInt_cont, sin_power_continuous).
  rewrite <- (RInt_Chasles f 0 (PI / 2) PI) by apply Hf. as_reals.
  assert (Hright : 0 <= RInt f (PI / 2) PI).
  { apply RInt_ge_0; [lra | apply Hf |]. intros. apply sin_power_nonneg. lra. }
  set (F := fun a => sin a ^ S n / INR (S n)).
  assert (Hleft : F (PI / 2) - F 0 <= RInt f 0 (PI / 2)).
  { apply (is_RInt_le (fun a => f a * cos a) f 0 (PI / 2)); [lra | | |].
    - apply (is_RInt_derive F); intros a _; unfold F, f; [| by_smoothness].
      auto_derive; [easy |]. change (match n with O => 1 | _ => _ end) with (INR (S n)).
      field. lra.
    - apply is_RInt_cont, sin_power_continuous.
    - intros a Ha. generalize (sin_power_nonneg n a ltac:(lra)) (COS_bound a). unfold f. nra. }
  unfold F in Hleft. rewrite sin_PI2, sin_0, pow1, pow_i in Hleft by lia. lra.
Qed.

Lemma sin_power_integral_pos n : 0 < RInt (fun a => sin a ^ n) 0 PI.
Proof.
  eapply Rlt_le_trans; [| apply sin_power_integral_ge]. apply Rinv_0_lt_compat, lt_0_INR. lia.
Qed.

Lemma angle_mean_at_most_iff n f m : (forall a, continuous f a) ->
  angle_mean_at_most n f m <->
  RInt (fun a => f a * sin a ^ n) 0 PI <= m * RInt (fun a => sin a ^ n) 0 PI.
Proof.
  intro Hf. unfold angle_mean_at_most.
  rewrite (is_RInt_unique _ 0 PI
    (RInt (fun a => f a * sin a ^ n) 0 PI - m * RInt (fun a => sin a ^ n) 0 PI)); [lra |].
  apply (is_RInt_ext (fun a => f a * sin a ^ n - m * sin a ^ n)); [intros; as_reals; ring |].
  apply (is_RInt_minus (V := R_NormedModule)); [| apply (is_RInt_scal (V := R_NormedModule))];
    apply is_RInt_cont; intro a; [apply (continuous_mult f) |]; auto using sin_power_continuous.
Qed.

Lemma angle_mean_of_peak n f peak m : (forall a, continuous f a) -> 0 <= m ->
  (forall a, 0 <= a <= PI -> f a * sin a ^ n <= peak) -> PI * peak * INR (S n) <= m ->
  angle_mean_at_most n f m.
Proof.
  intros Hf Hm Hpeak Hsmall. apply angle_mean_at_most_iff; [exact Hf |].
  pose proof PI_RGT_0. apply Rle_div_r in Hsmall; [| apply lt_0_INR; lia].
  apply Rle_trans with ((PI - 0) * peak).
  - apply (is_RInt_le (fun a => f a * sin a ^ n) (fun _ => peak) 0 PI); [lra | | |].
    + apply is_RInt_cont. intro a. apply (continuous_mult f); auto using sin_power_continuous.
    + apply (is_RInt_const (V := R_NormedModule)).
    + intros. apply Hpeak. lra.
  - generalize (sin_power_integral_ge n). unfold Rdiv in Hsmall. nra.
Qed.

(** * Large d *)

Lemma ceiling_le s K a : 0 < s -> ceiling s K a <= (/ s ^ 2 + 1) / 2 * exp (- (K * sin a) ^ 2).
Proof.
  intro Hs. set (u := (K * cos a) ^ 2). set (e := exp (- (K * sin a) ^ 2)).
  assert (Hsplit : exp (- K ^ 2 / 2) ^ 2 = exp (- u) * e).
  { unfold u, e. rewrite <- Rsqr_pow2. unfold Rsqr. rewrite <- !exp_plus. f_equal.
    generalize (sin2_cos2 a). unfold Rsqr. nra. }
  assert (Hu : u * exp (- u) <= 1 / 2).
  { assert (Hone : exp (u - 1) * exp (- u) = exp (-1)) by (rewrite <- exp_plus; f_equal; ring).
    assert (exp (-1) <= 1 / 2) by interval.
    generalize (exp_ineq1_le (u - 1)) (exp_pos (- u)). nra. }
  replace (ceiling s K a) with (u * exp (- K ^ 2 / 2) ^ 2 * / s ^ 2 + e / 2)
    by (unfold ceiling, u, e; field; lra).
  assert (0 < e * / s ^ 2) by (apply Rdiv_lt_0_compat; [apply exp_pos | nra]).
  rewrite Hsplit. nra.
Qed.

Lemma exp_power x n : exp x ^ n = exp (INR n * x).
Proof. rewrite <- Rpower_pow by apply exp_pos. unfold Rpower. now rewrite ln_exp. Qed.

(** The weight is small where the exponential is not. *)
Lemma weighted_peak n K t :
  7 * INR n <= K ^ 2 -> 0 <= t <= 1 -> exp (- (K * t) ^ 2) * t ^ n <= (1 / 6) ^ n.
Proof.
  intros HK Ht. apply Rle_trans with ((exp (-7 * t ^ 2) * t) ^ n).
  - rewrite (Rpow_mult_distr _ t n), exp_power.
    apply Rmult_le_compat_r; [now apply pow_le | apply exp_le; nra].
  - apply pow_incr. split; [generalize (exp_pos (-7 * t ^ 2)); nra |].
    interval with (i_bisect t, i_autodiff t).
Qed.

Lemma cubic_le_geometric n : (10 <= n)%nat ->
  2 * (INR n + 2) ^ 3 * (1 / 6) ^ n <= (4 / 9) ^ (n + 2).
Proof.
  induction 1 as [| n Hn IH]; [simpl; lra |].
  apply le_INR in Hn. simpl in Hn. rewrite S_INR.
  change (2 * (INR n + 1 + 2) ^ 3 * (1 / 6 * (1 / 6) ^ n) <= 4 / 9 * (4 / 9) ^ (n + 2)).
  assert (0 < (1 / 6) ^ n) by (apply pow_lt; lra).
  assert ((INR n + 1 + 2) ^ 3 <= 8 / 3 * (INR n + 2) ^ 3) by nra.
  nra.
Qed.

Theorem ceiling_mean_large d s : (12 <= d)%nat -> 0 < s -> 7 <= / s ^ 2 <= INR d ^ 2 ->
  angle_mean_at_most (d - 2) (ceiling s (sqrt (INR d) / s)) (((2 / 3) ^ d) ^ 2).
Proof.
  intros Hd Hs Hwidth. set (n := (d - 2)%nat). set (K := sqrt (INR d) / s).
  assert (Hn : INR d = INR n + 2) by (unfold n; rewrite minus_INR by lia; simpl; ring).
  pose proof (pos_INR n) as Hn0.
  assert (HK : K ^ 2 = INR d * / s ^ 2).
  { rewrite <- (pow2_sqrt (INR d)) at 1 by lra. unfold K. field. lra. }
  assert (Hsixth : 0 < (1 / 6) ^ n) by (apply pow_lt; lra).
  apply (angle_mean_of_peak n _ ((INR d ^ 2 + 1) / 2 * (1 / 6) ^ n)).
  - apply ceiling_continuous.
  - apply pow2_ge_0.
  - intros a Ha. eapply Rle_trans.
    { apply Rmult_le_compat_r; [now apply sin_power_nonneg | now apply ceiling_le]. }
    rewrite Rmult_assoc. apply Rmult_le_compat; [lra | | lra |].
    + apply Rmult_le_pos; [left; apply exp_pos | now apply sin_power_nonneg].
    + apply weighted_peak; [nra |]. split; [now apply sin_ge_0 | apply SIN_bound].
  - replace (((2 / 3) ^ d) ^ 2) with ((4 / 9) ^ (n + 2)).
    + eapply Rle_trans; [| apply cubic_le_geometric; lia]. rewrite S_INR, Hn.
      assert (PI * (((INR n + 2) ^ 2 + 1) / 2 * (INR n + 1)) <= 2 * (INR n + 2) ^ 3); [| nra].
      apply Rle_trans with (4 * (((INR n + 2) ^ 2 + 1) / 2 * (INR n + 1))); [| nra].
      apply Rmult_le_compat_r; [nra | apply PI_4].
    + rewrite <- pow_mult, Nat.mul_comm, pow_mult. f_equal; [field | lia].
Qed.
