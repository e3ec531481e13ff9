(** L22. At the paper's width, D3 is at least 1/(8 d^(3/2)) for every d >= 2. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
From Certsep Require Import Statements Constants.Widths.
From Certsep.Ground Require Import Basics Gaussian Ramp Neurons.
From Certsep.Depth Require Import Binomial Clip.
Local Open Scope R_scope.

Section Width.
  Variables (d : nat) (s : R).
  Hypothesis d_large : (2 <= d)%nat.
  Hypothesis width : parity_width d s.

  Let z := / (8 * s).

  Local Lemma z_large : 1.6 <= z.
  Proof.
    assert (s <= 5 / 64) by (apply (parity_width_le 2 d); try (easy || lia || lra);
                             unfold_excess; interval).
    destruct width as [Hs _]. replace 1.6 with (/ (5 / 8)) by lra. apply Rinv_le_contravar; lra.
  Qed.

  (** L2, solved for d. *)
  Local Lemma dimension_of_z : INR d = z * sqrt (2 * PI) * exp (z ^ 2 / 2) / 8.
  Proof.
    destruct width as [Hs Equation]. pose proof sqrt_2PI_pos. pose proof (lt_0_INR d ltac:(lia)).
    replace (z ^ 2 / 2) with ((1 / 8) ^ 2 / (2 * s ^ 2)) by (unfold z; field; lra).
    rewrite Equation, exp_ln by (apply Rdiv_lt_0_compat; nra). unfold z. field. lra.
  Qed.

  Local Lemma noise_cost_le : 2 * noise_cost (1 / 3) s <= 0.072 * phi (4 * z / 3) / z ^ 3.
  Proof.
    pose proof z_large as Hz. destruct width as [Hs _]. unfold noise_cost.
    replace ((1 / 3 - 1 / 2) / s) with (- (4 * z / 3)) by (unfold z; field; lra).
    replace ((1 / 3 - 3 / 2) / s) with (- (28 * z / 3)) by (unfold z; field; lra).
    apply Rle_trans with
      (s * (phi (4 * z / 3) / (4 * z / 3) ^ 2 + phi (4 * z / 3) / (28 * z / 3) ^ 2)).
    - assert (phi (28 * z / 3) / (28 * z / 3) ^ 2 <= phi (4 * z / 3) / (28 * z / 3) ^ 2).
      { repeat (apply Rmult_le_compat_r; [left; apply Rinv_0_lt_compat |]);
          [nra | apply sqrt_2PI_pos | apply exp_le; nra]. }
      generalize (ramp_tail_le (4 * z / 3) ltac:(lra)) (ramp_tail_le (28 * z / 3) ltac:(lra)). nra.
    - assert (0 < phi (4 * z / 3) / z ^ 3)
        by (apply Rdiv_lt_0_compat; [apply phi_pos | apply pow_lt; lra]).
      replace (s * _) with (225 / 3136 * (phi (4 * z / 3) / z ^ 3)); [lra |].
      unfold z. field. lra.
  Qed.

  Local Lemma noise_small : 2 * INR d * noise_cost (1 / 3) s * sqrt (INR d) <= 0.002.
  Proof.
    pose proof z_large as Hz. pose proof (pos_INR d). pose proof (sqrt_pos (INR d)).
    pose proof sqrt_2PI_pos. set (bound := 0.072 * phi (4 * z / 3) / z ^ 3).
    apply Rle_trans with (INR d * sqrt (INR d) * bound).
    { assert (0 <= INR d * sqrt (INR d)) by nra. generalize noise_cost_le. fold bound. nra. }
    enough ((INR d * sqrt (INR d) * bound) ^ 2 <= 0.002 ^ 2) by nra.
    replace (_ ^ 2) with (INR d ^ 2 * sqrt (INR d) ^ 2 * bound ^ 2) by ring.
    rewrite pow2_sqrt, dimension_of_z by easy.
    replace (_ * bound ^ 2) with
      (0.072 ^ 2 / 512 * sqrt (2 * PI) * (exp (z ^ 2 / 2) ^ 3 * exp (- (4 * z / 3) ^ 2 / 2) ^ 2)
       / z ^ 3) by (unfold bound, phi; field; lra).
    replace (exp _ ^ 3 * _) with (exp (- (5 / 18) * z ^ 2)); [interval |].
    cbn [pow]. rewrite !Rmult_1_r, <- !exp_plus. f_equal. field.
  Qed.

  Theorem D3_rate : D3_at_least d (parity d s) (1 / (8 * INR d * sqrt (INR d))).
  Proof.
    apply (D3_at_least_le _ _ _ _ (D3_by_clipping (1 / 3) s ltac:(lra) (proj1 width) d d_large)).
    set (k := ((d - 1) / 2)%nat).
    assert (Hk : (2 * k + 1 <= d)%nat) by (generalize (Nat.mul_div_le (d - 1) 2); fold k; lia).
    pose proof (lt_0_INR d ltac:(lia)) as Hd. pose proof (sqrt_lt_R0 _ Hd) as Hroot.
    assert (Main : 0.7966 <= central k * sqrt (INR d)).
    { apply le_INR in Hk. rewrite plus_INR, mult_INR in Hk. simpl in Hk.
      assert (0.6347 <= (central k * sqrt (INR d)) ^ 2).
      { rewrite Rpow_mult_distr, pow2_sqrt by lra.
        generalize (central_lower k) (pow2_ge_0 (central k)). nra. }
      generalize (Rmult_lt_0_compat _ _ (central_pos k) Hroot). nra. }
    assert (Norm : 1 <= sqrt (1 + (1 / 3) ^ 2) <= 1.0541) by (split; interval).
    apply -> Rle_div_r; [| nra]. apply (Rmult_le_reg_r _ _ _ Hroot).
    replace (1 / (8 * INR d * _) * _ * _) with (sqrt (1 + (1 / 3) ^ 2) / 4) by (field; lra).
    generalize noise_small. lra.
  Qed.
End Width.
