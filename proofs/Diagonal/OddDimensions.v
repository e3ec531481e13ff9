(** L29. A bound on D2 for the parity pair in odd dimensions, which keeps the factor sin tb of L4.3.
    The Cauchy-Schwarz inequality splits the wave into two integrals with even exponents: one with
    sin^2 tb, which is piecewise linear in b, and one with the Gaussian. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Neurons Product AbsFormula.
From Certsep.Diagonal Require Import Tools Area Lobes ClosedForm Holder Fourier Sharing Rate Best.
Local Open Scope R_scope.

(** * The integral with sin^2 tb *)

(** The convolution whose Fourier multiplier is m^2 *)
Definition convolve (p : R -> R) (y : R) : R :=
  1 / 4 * p y + 1 / 16 * (p (y + 1) + p (y - 1)) - 1 / 8 * (p (y + 2) + p (y - 2))
  - 1 / 16 * (p (y + 3) + p (y - 3)).

(** The p of L8 at n = 2k, up to its sign *)
Definition profile (k : nat) : R -> R := Nat.iter k convolve Rabs.

Lemma convolve_cos u y : convolve (fun y => cos (u * y)) y = m u ^ 2 * cos (u * y).
Proof.
  assert (pair : forall j, cos (u * (y + j)) + cos (u * (y - j)) = 2 * cos (u * y) * cos (j * u)).
  { intro j. rewrite Rmult_plus_distr_l, Rmult_minus_distr_l, cos_plus, cos_minus, (Rmult_comm j).
    ring. }
  assert (half : cos u = 2 * cos (u / 2) * cos (u / 2) - 1)
    by (rewrite <- cos_2a_cos; f_equal; lra).
  assert (triple : cos (3 * u) = 2 * cos u * cos (2 * u) - cos u).
  { replace (3 * u) with (2 * u + u) by ring. replace (cos u) with (cos (2 * u - u)) at 2
      by (f_equal; ring).
    rewrite cos_plus, cos_minus. ring. }
  unfold convolve, m. rewrite !pair, triple, (Rmult_1_l u), cos_2a_sin, half. field.
Qed.

Lemma half_line_convolve (f : R -> R -> R) v y : (forall y, half_line (f y) (v y)) ->
  half_line (fun t => convolve (fun y => f y t) y) (convolve v y).
Proof.
  intro each. assert (pair := fun j => half_line_linear 1 1 _ _ _ _ (each (y + j)) (each (y - j))).
  assert (near := half_line_linear (1 / 4) (1 / 16) _ _ _ _ (each y) (pair 1)).
  assert (far := half_line_linear (1 / 8) (1 / 16) _ _ _ _ (pair 2) (pair 3)).
  apply (half_line_congr _ _ _ _ (half_line_linear 1 (-1) _ _ _ _ near far));
    intros; unfold convolve; ring.
Qed.

Lemma profile_integral x k : forall y,
  half_line (fun t => (0 ^ k - m (t * x) ^ (2 * k) * cos (t * x * y)) / t ^ 2)
    (PI / 2 * Rabs x * profile k y).
Proof.
  induction k as [| k IH]; intro y.
  - apply (half_line_congr (versine_kernel (x * y)) _ (PI / 2 * Rabs (x * y))).
    + apply (half_line_of_cuts _ _ ((x * y) ^ 2)); [apply pow2_ge_0 |].
      intros a b range. split; [apply versine_kernel_integrable; lra | now apply abs_formula].
    + intros t _. unfold versine_kernel. rewrite Rmult_assoc. simpl. lra.
    + rewrite Rabs_mult. simpl. ring.
  - apply (half_line_congr _ _ _ _ (half_line_convolve _ _ y IH)).
    + intros t Ht. replace (2 * S k)%nat with (2 * k + 2)%nat by lia.
      rewrite pow_add, (Rmult_assoc (m _ ^ _)), <- convolve_cos, (pow_i (S k)) by lia.
      unfold convolve. field. lra.
    + change (profile (S k)) with (convolve (profile k)). unfold convolve. ring.
Qed.

Section Sines.

Variables (k : nat) (C : R).
Hypotheses (k_large : (1 <= k)%nat) (C_pos : 0 < C).
Hypothesis profile_range : forall y, profile k y - profile k 0 <= 2 * C.

Lemma sine_factor b x eps T : 0 < eps <= T ->
  area_at_most (fun t => sin (t * b) ^ 2 * lobes four (2 * k) 0 x t) eps T (PI / 2 * Rabs x * C).
Proof.
  intro range. destruct (Req_dec x 0) as [-> | nonzero].
  { apply area_of_nonpos; [| rewrite Rabs_R0; lra]. intro t. unfold lobes.
    rewrite (Rmult_0_r t), modulus_four, m_0, Rabs_R0, (pow_i (2 * k)) by lia. lra. }
  eapply area_weaken; [| intros; apply Rle_refl |].
  - apply (half_line_area _ (PI / 4 * Rabs x * (profile k (2 * b / x) - profile k 0))); [| | easy].
    + apply (half_line_congr _ _ _ _ (half_line_linear (1 / 2) (-1 / 2) _ _ _ _
               (profile_integral x k (2 * b / x)) (profile_integral x k 0))); [| field].
      intros t Ht. replace (t * x * (2 * b / x)) with (2 * (t * b)) by now field.
      unfold lobes. replace (- (0 * (t * x)) ^ 2 / 2) with 0 by field.
      rewrite modulus_four, exp_0, Rmult_0_r, cos_0, cos_2a_sin, !pow_mult, pow2_abs. field. lra.
    + intros t Ht. apply Rmult_le_pos; [apply pow2_ge_0 | now apply lobes_nonneg].
  - assert (0 <= PI / 4 * Rabs x) by (generalize PI_RGT_0 (Rabs_pos x); nra).
    generalize (profile_range (2 * b / x)). nra.
Qed.

Lemma odd_phase u : Rabs (cos (- u + INR (2 * k + 1) * PI / 2)) = Rabs (sin u).
Proof.
  clear. induction k as [| j <-].
  - f_equal. rewrite <- cos_shift. f_equal. simpl. field.
  - rewrite <- Rabs_Ropp, <- neg_cos, <- (cos_period (- u + INR (2 * j + 1) * PI / 2) 1).
    do 2 f_equal. rewrite !plus_INR, !mult_INR, (S_INR j). simpl. field.
Qed.

Lemma D2_odd_of_U d s w B : d = (2 * k + 1)%nat -> 0 < s -> 0 < B ->
  U_at_most four (2 * k + 2) w B -> w ^ 2 <= 2 * INR d * s ^ 2 ->
  D2_at_most d (parity d s) (sqrt (C * B / INR d)).
Proof.
  intros odd Hs HB U width. rewrite sqrt_div_alt by (apply lt_0_INR; lia).
  apply D2_at_most_four, (D2_by_sharing _ _ _ _ (fun b t => Rabs (sin (t * b))));
    auto using sqrt_pos, Rabs_pos; [apply four_is_factor | lia | |].
  - intros th b t size. rewrite turned_four, size, odd, Rabs_mult, odd_phase. right. f_equal.
    clear. induction th; simpl; [apply Rabs_R1 | now rewrite Rabs_mult, IHth, modulus_four].
  - intros b x eps T range.
    apply (area_geometric _ _ _ _ _ _ _ _ C_pos HB (sine_factor b x eps T range) (U x eps T range)).
    intros t Ht. repeat split; [apply Rmult_le_pos; [apply pow2_ge_0 |] | |]; try (apply lobes_nonneg; lra).
    rewrite Rpow_mult_distr, pow2_abs, Rmult_assoc. apply Rmult_le_compat_l; [apply pow2_ge_0 |].
    rewrite odd at 1. apply lobes_between; [| lra]. rewrite Rpow_mult_distr, pow2_sqrt by apply pos_INR. lra.
Qed.

(** L29, from a bound on D2 in the next dimension at a larger width *)
Theorem D2_odd d s s2 B : d = (2 * k + 1)%nat -> 0 < s -> 0 < s2 -> 0 < B ->
  D2_at_most (2 * k + 2) (parity (2 * k + 2) s2) B -> INR (2 * k + 2) * s2 ^ 2 <= 2 * INR d * s ^ 2 ->
  D2_at_most d (parity d s) (sqrt (C * (sqrt (INR (2 * k + 2)) * B) / INR d)).
Proof.
  intros odd Hs Hs2 HB above width. apply (D2_odd_of_U d s (s2 * sqrt (INR (2 * k + 2)))); try easy.
  - apply Rmult_lt_0_compat; [apply root_pos; lia | easy].
  - apply U_of_D2; [apply four_is_factor | lia | exists (k + 1)%nat; lia | easy | now apply D2_at_most_four].
  - rewrite Rpow_mult_distr, pow2_sqrt by apply pos_INR. lra.
Qed.

End Sines.
