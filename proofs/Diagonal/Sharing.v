(** L6. The Gaussian is shared out among the factors of the wave, and Hölder's inequality gives
    D2 <= U_d / sqrt d, for any factor. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Product.
From Certsep.Diagonal Require Import Area Holder Fourier.
Local Open Scope R_scope.

(** The integrand of U_n at the width w / sqrt n, after the substitution u = t x *)
Definition lobes (f : factor) (n : nat) (w x t : R) : R :=
  modulus f (t * x) ^ n * exp (- (w * (t * x)) ^ 2 / 2) / t ^ 2.

Definition U_at_most (f : factor) (n : nat) (w B : R) : Prop :=
  forall x eps T, 0 < eps <= T -> area_at_most (lobes f n w x) eps T (PI / 2 * Rabs x * B).

Lemma lobes_nonneg f n w x t : 0 < t -> 0 <= lobes f n w x t.
Proof.
  intro. apply Rdiv_le_0_compat; [| nra].
  apply Rmult_le_pos; [apply pow_le, modulus_nonneg | apply Rlt_le, exp_pos].
Qed.

Lemma U_at_most_le f n w B B' : U_at_most f n w B -> B <= B' -> U_at_most f n w B'.
Proof.
  intros U HB x eps T range. apply (area_weaken _ _ _ _ _ _ (U x eps T range)); [intros; lra |].
  apply Rmult_le_compat_l; [generalize PI_RGT_0 (Rabs_pos x); nra | easy].
Qed.

(** One x is as good as all. *)
Lemma U_of_one_scale f n w B y : sum_of snd f = 0 -> (1 <= n)%nat -> 0 < y ->
  (forall eps T, 0 < eps <= T -> area_at_most (lobes f n w y) eps T (PI / 2 * y * B)) ->
  U_at_most f n w B.
Proof.
  intros Zero Hn Hy area x eps T range. destruct (Req_dec x 0) as [-> | nonzero%Rabs_pos_lt].
  { apply area_of_nonpos; [intro t; unfold lobes; rewrite Rmult_0_r, modulus_0, (pow_i n) by easy |
                           rewrite Rabs_R0]; lra. }
  set (r := Rabs x / y). assert (Hr : 0 < r) by now apply Rdiv_lt_0_compat.
  assert (moved := area_substitute _ r eps T _ Hr (area (r * eps) (r * T) ltac:(nra))).
  apply (area_weaken _ _ _ _ _ _ (area_linear r 0 _ _ _ _ _ _ (Rlt_le _ _ Hr) (Rle_refl 0) moved moved));
    [| right; unfold r; field; lra].
  intros t Ht. right. unfold lobes. replace (r * t * y) with (t * Rabs x) by (unfold r; field; lra).
  rewrite !Rpow_mult_distr, pow2_abs.
  replace (modulus f (t * Rabs x)) with (modulus f (t * x)); [field; lra |].
  unfold Rabs. destruct Rcase_abs; [| easy]. now rewrite <- Ropp_mult_distr_r, modulus_opp.
Qed.

(** The general form keeps a bound [phase] on how the bias turns the wave. *)
Theorem D2_by_sharing f d s B (phase : R -> R -> R) :
  sum_of snd f = 0 -> (2 <= d)%nat -> 0 < s -> 0 <= B -> (forall b t, 0 <= phase b t) ->
  (forall th b t, length th = d -> Rabs (turned (- (t * b)) (transforms f t th))
                                   <= phase b t * product_of (fun x => modulus f (t * x)) th) ->
  (forall b x eps T, 0 < eps <= T ->
     area_at_most (fun t => phase b t * lobes f d (s * sqrt (INR d)) x t) eps T (PI / 2 * Rabs x * B)) ->
  D2_at_most d (product f s) (B / sqrt (INR d)).
Proof.
  intros Zero Hd Hs HB nonneg turn area. assert (pi_pos := PI_RGT_0).
  assert (d_pos : 0 < INR d) by (apply lt_0_INR; lia). assert (root := sqrt_lt_R0 _ d_pos).
  apply product_D2_of_neurons; [easy | lia | easy | now apply Rdiv_le_0_compat |].
  intros th b <- unit. apply (Rmult_le_reg_l (PI / 2)); [lra |].
  rewrite <- (Rabs_pos_eq (PI / 2)), <- (Rabs_Ropp (PI / 2)), <- Rabs_mult at 1 by lra.
  apply (half_line_at_most _ _ _ (product_gap_integral f s th b Zero Hd unit)). intros eps T range.
  unfold Rdiv at 2. rewrite <- Rmult_assoc. set (d := length th) in *.
  apply (holder (fun x t => phase b t * lobes f d (s * sqrt (INR d)) x t)); [lia | easy | nra | | |].
  - intros x t Ht. apply Rmult_le_pos; [easy | apply lobes_nonneg; lra].
  - intro x. apply (area_weaken _ _ _ _ _ _ (area b x eps T range)); intros; lra.
  - intros t Ht. split; [apply Rabs_pos |]. set (a := - (s ^ 2 / 2) * t ^ 2).
    rewrite (product_of_ext _ (fun x => (phase b t / t ^ 2) * (modulus f (t * x) * exp (a * x ^ 2 + 0)) ^ d)).
    + rewrite product_of_mult, product_of_const, product_of_pow, product_of_mult, product_of_gaussians.
      fold d. rewrite unit, Rmult_1_r, Rmult_0_r, Rplus_0_r, <- Rpow_mult_distr.
      apply pow_incr. split; [apply Rabs_pos |].
      assert (damping : Rabs (exp a / t ^ 2) <= exp a / t ^ 2).
      { right. apply Rabs_pos_eq, Rdiv_le_0_compat; [apply Rlt_le, exp_pos | nra]. }
      generalize (Rabs_mult_le _ _ _ _ (turn th b t eq_refl) damping). unfold product_wave. fold a. lra.
    + intro x. unfold lobes. rewrite (Rpow_mult_distr (modulus _ _)), <- (Rpower_pow d (exp _)) by apply exp_pos.
      unfold Rpower. rewrite ln_exp, !Rpow_mult_distr, pow2_sqrt by lra.
      replace (INR d * _) with (- (s ^ 2 * INR d * (t ^ 2 * x ^ 2)) / 2) by (unfold a; field). lra.
Qed.

(** L6 *)
Theorem D2_at_most_of_U f d s B : sum_of snd f = 0 -> (2 <= d)%nat -> 0 < s -> 0 <= B ->
  U_at_most f d (s * sqrt (INR d)) B -> D2_at_most d (product f s) (B / sqrt (INR d)).
Proof.
  intros Zero Hd Hs HB U. apply (D2_by_sharing f d s B (fun _ _ => 1)); try easy.
  - intros. lra.
  - intros. rewrite Rmult_1_l. apply turned_size.
  - intros b x eps T range. apply (area_weaken _ _ _ _ _ _ (U x eps T range)); intros; lra.
Qed.

(** The square of one integrand is at most the product of its two neighbours'. *)
Lemma lobes_between f n w w1 w2 x t : w1 ^ 2 + w2 ^ 2 <= 2 * w ^ 2 -> 0 < t ->
  lobes f (n + 1) w x t ^ 2 <= lobes f n w1 x t * lobes f (n + 2) w2 x t.
Proof.
  intros widths Ht. unfold lobes. rewrite !pow_add. set (u := t * x).
  assert (damping : exp (- (w * u) ^ 2 / 2) * exp (- (w * u) ^ 2 / 2)
                    <= exp (- (w1 * u) ^ 2 / 2) * exp (- (w2 * u) ^ 2 / 2)).
  { rewrite <- !exp_plus. apply exp_le. generalize (pow2_ge_0 u). nra. }
  apply (Rmult_le_compat_l _ _ _ (pow2_ge_0 (modulus f u ^ n * modulus f u / t ^ 2))) in damping. lra.
Qed.

Theorem U_between f n w w1 w2 A B : 0 < A -> 0 < B -> w1 ^ 2 + w2 ^ 2 <= 2 * w ^ 2 ->
  U_at_most f n w1 A -> U_at_most f (n + 2) w2 B -> U_at_most f (n + 1) w (sqrt (A * B)).
Proof.
  intros HA HB widths below above x eps T range.
  apply (area_geometric _ _ _ _ _ _ _ _ HA HB (below x eps T range) (above x eps T range)).
  intros t Ht. repeat split; [apply lobes_nonneg .. | apply lobes_between]; lra.
Qed.
