(** The rates of both distances of the sine pair for d >= 12, in the place of L24 and L25. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
From Certsep Require Import Statements Constants.Widths.
From Certsep.Ground Require Import Basics Gaussian.
From Certsep.Sine Require Import Angle Profile Trough Distances.
Local Open Scope R_scope.

Section Large.
  Variables (d : nat) (s : R).
  Hypothesis d_large : (12 <= d)%nat.
  Hypothesis s_width : sine_width d s.

  Local Lemma d_ge : 12 <= INR d.
  Proof. apply le_INR in d_large. simpl in d_large. lra. Qed.

  Local Lemma ln_d_ge : 2.48 <= ln (INR d).
  Proof. apply Rle_trans with (ln 12); [interval | apply ln_le; [lra | apply d_ge]]. Qed.

  Local Lemma ln_d_le : ln (INR d) <= INR d / 4.
  Proof.
    pose proof d_ge. replace (INR d) with (12 * (INR d / 12)) at 1 by field.
    rewrite ln_mult by lra. assert (ln 12 <= 3) by interval.
    generalize (exp_ineq1_le (ln (INR d / 12))). rewrite exp_ln by lra. lra.
  Qed.

  Local Lemma s_small : 0 < s <= 0.366.
  Proof.
    split; [apply s_width |].
    apply (sine_width_le 12 d); [lia | easy | lra | unfold_excess; interval].
  Qed.

  (** The equation of L2 bounds 1/s on both sides. *)
  Local Lemma inverse_width : 2.73 <= / s <= 1.11 * ln (INR d).
  Proof.
    pose proof s_small as Hs. pose proof d_ge. pose proof ln_d_ge.
    split; [generalize (Rinv_le_contravar s 0.366); lra |]. destruct s_width as [_ Hequation].
    assert (Hfactor : 0 < sqrt 2 / sqrt PI <= 0.798) by (split; interval).
    replace (sqrt 2 * INR d ^ 2 * s / sqrt PI) with (INR d * INR d * (sqrt 2 / sqrt PI * s))
      in Hequation by (unfold Rdiv; ring).
    rewrite ln_mult, (ln_mult (INR d)) in Hequation by nra.
    assert (ln (sqrt 2 / sqrt PI * s) <= -1.23).
    { apply Rle_trans with (ln (0.798 * 0.366)); [apply ln_le; nra | interval]. }
    replace (1 / (2 * s ^ 2)) with ((/ s) ^ 2 / 2) in Hequation by (field; lra).
    assert ((/ s) ^ 2 <= (1.11 * ln (INR d)) ^ 2) by nra. nra.
  Qed.

  Theorem D2_large : D2_at_least d (sine d s) (1 / (2 * INR d * ln (INR d))).
  Proof.
    pose proof s_small as Hs. pose proof d_ge as Hd. pose proof ln_d_ge as Hln.
    pose proof inverse_width as Hinverse. set (L := ln (INR d)) in *.
    set (K := sqrt (INR d) / s). set (z := PI / 2 / K).
    assert (Hroot : 3.46 <= sqrt (INR d)) by interval.
    assert (HK : 9.44 <= K) by (unfold K, Rdiv; nra).
    assert (Hz : 0 <= z <= 0.167) by (unfold z; split; interval).
    assert (Hsquare : K ^ 2 = INR d / s ^ 2).
    { rewrite <- (pow2_sqrt (INR d)) at 1 by lra. unfold K. field. lra. }
    assert (Hnorm : sqrt (1 + (z / s) ^ 2) <= 1.1).
    { replace (z / s) with (PI / 2 / sqrt (INR d)) by (unfold z, K; field; lra). interval. }
    assert (Htrough : profile K z <= - 0.32 * / K ^ 2).
    { eapply Rle_trans; [apply profile_le_expansion; [lra | lra | unfold z; field; lra] |].
      replace (_ + _) with (phi z * (15 / K ^ 2 - 1) * / K ^ 2) by (field; lra).
      apply Rmult_le_compat_r; [| unfold phi; clearbody z K]; interval. }
    set (c := 1 / (2 * INR d * L)).
    assert (Hc : 0 < c) by (apply Rdiv_lt_0_compat; nra).
    assert (Hrate : c * s <= 0.555 * / K ^ 2).
    { replace (/ K ^ 2) with (c * s * (2 * L * s)) by (rewrite Hsquare; unfold c; field; lra).
      assert (1 <= 1.11 * L * s) by (apply Rle_div_l; lra).
      assert (0 < c * s) by nra. nra. }
    apply (D2_at_least_of_profile d s z); [lia | lra |]. fold K.
    assert (0 < c * s) by nra. generalize (exp_pos (- K ^ 2 / 2)). nra.
  Qed.

  Theorem DH_large : DH_at_most d (sine d s) ((2 / 3) ^ d).
  Proof.
    pose proof s_small. pose proof inverse_width. pose proof ln_d_le.
    apply DH_at_most_of_ceiling; [lra | apply pow_le; lra |].
    apply ceiling_mean_large; [easy | lra |]. rewrite <- pow_inv. nra.
  Qed.

  (** * Comparison of the rates *)

  Lemma geometric_le_mmd_rate : (2 / 3) ^ d <= INR d * exp (- (sqrt (INR d) - 1) ^ 2 / 16).
  Proof.
    pose proof d_ge as Hd. assert (1 <= sqrt (INR d)) by interval.
    apply Rle_trans with (exp (- (sqrt (INR d) - 1) ^ 2 / 16));
      [| generalize (exp_pos (- (sqrt (INR d) - 1) ^ 2 / 16)); nra].
    apply Rle_trans with (exp (-1 / 16) ^ d); [apply pow_incr; split; interval |].
    rewrite exp_power. apply exp_le. generalize (pow2_sqrt (INR d)). lra.
  Qed.

  Local Lemma square_times_geometric n : (12 <= n)%nat -> (2 / 3) ^ n * INR n ^ 2 < 2.
  Proof.
    induction 1 as [| n Hn IH]; [simpl; lra |]. apply le_INR in Hn. simpl in Hn.
    rewrite S_INR. change ((2 / 3) ^ S n) with (2 / 3 * (2 / 3) ^ n).
    assert (0 < (2 / 3) ^ n) by (apply pow_lt; lra).
    assert (2 / 3 * (INR n + 1) ^ 2 <= INR n ^ 2) by nra. nra.
  Qed.

  Lemma geometric_lt_D2_rate : (2 / 3) ^ d < 1 / (2 * INR d * ln (INR d)).
  Proof.
    pose proof d_ge. pose proof ln_d_ge. pose proof ln_d_le. apply Rlt_div_r; [nra |].
    assert (0 < (2 / 3) ^ d) by (apply pow_lt; lra).
    assert (2 * INR d * ln (INR d) <= INR d ^ 2 / 2) by nra.
    generalize (square_times_geometric d d_large). nra.
  Qed.
End Large.
