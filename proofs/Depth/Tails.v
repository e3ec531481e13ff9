(** The rates of a product pair from any n on: L21, L42.2, and what L22 and L43 share. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Constants.Kappa Constants.Widths Depth.Binomial.
From Certsep.Ground Require Import Basics Vectors Gaussian Ramp Neurons Product.
From Certsep.Diagonal Require Import Area ClosedForm Fourier Sharing Rate Best.
Import ListNotations.
Local Open Scope R_scope.

(** * Two layers *)

Definition P_share (n : nat) : R := P n * sqrt (INR n) / kappa ^ n.

Local Lemma P_share_falls n : (2 <= n)%nat -> P_share (S (S n)) <= P_share n.
Proof.
  intro Hn. pose proof (P_ratio_bound _ (le_INR 2 n Hn)) as Step. pose proof (pos_INR n). pose proof kappa_pos.
  assert (P_ratio (INR n) * sqrt (INR n + 1 + 1) <= kappa ^ 2 * sqrt (INR n)).
  { apply Rsqr_incr_0_var; [| generalize (sqrt_pos (INR n)); nra]. rewrite !Rsqr_pow2, !Rpow_mult_distr, !pow2_sqrt, kappa_squared; lra. }
  pose proof (pow_lt _ n kappa_pos). assert (0 < P n / kappa ^ S (S n)) by (apply Rdiv_lt_0_compat; [now apply P_pos | now apply pow_lt]).
  unfold P_share at 1. rewrite P_recurrence, !S_INR by easy.
  replace (P_share n) with (P n / kappa ^ S (S n) * (kappa ^ 2 * sqrt (INR n))) by (unfold P_share; simpl; field; lra). unfold Rdiv in *. nra.
Qed.

(** L21 *)
Theorem D2_from n d s : (2 <= n <= d)%nat -> 0 < s ->
  D2_at_most d (parity d s) (Rmax (P_share n) (P_share (S n)) * (kappa ^ d / INR d)).
Proof.
  intros [Hn Hd] Hs. apply (D2_at_most_le _ _ _ _ (D2_closed_form d s ltac:(lia) Hs)). set (r := Rmax _ _).
  assert (Le : P_share d <= r /\ P_share (S d) <= r).
  { induction Hd as [| d Hd IH]; [split; [apply Rmax_l | apply Rmax_r] | generalize (P_share_falls d ltac:(lia)); lra]. }
  pose proof (root_pos d ltac:(lia)). pose proof (pow_lt _ d kappa_pos). pose proof (lt_0_INR d ltac:(lia)).
  eapply Rle_trans; [| apply Rmult_le_compat_r, (proj1 Le); apply Rdiv_le_0_compat; lra].
  unfold P_share. rewrite <- (pow2_sqrt (INR d)) at 3 by lra. right. field. lra.
Qed.

(** The U of L42.2 *)
Definition spread (f : factor) : R := - sum_of (fun p => snd p * sum_of (fun q => snd q * Rabs (fst p - fst q)) f) f.

Local Lemma spread_integral f : sum_of snd f = 0 -> half_line (fun t => modulus f t ^ 2 / t ^ 2) (PI / 2 * spread f).
Proof.
  intro Hf. pose proof (half_line_weighted f 2 _ _ (fun c => mean_size_integral 0 [] 0 (dot [1; - (1)] c) eq_refl)) as Sum.
  apply (half_line_congr _ _ _ _ (half_line_linear (-1) 0 _ _ _ _ Sum Sum)).
  - intros t _. rewrite (weighted_lin f 2 (/ t ^ 2) (- / t ^ 2) (fun _ => 1) (fun c => cos (0 + t * dot [1; - (1)] c))).
    + rewrite balanced_const, (weighted_cos f t [1; - (1)]), modulus_sqr by (easy || lia). unfold turned, transforms. cbn [fold_right].
      rewrite <- Ropp_mult_distr_r, Rmult_1_r, transform_opp, cos_0, sin_0. destruct transform. simpl. unfold Rdiv. ring.
    + intros c _. rewrite dot_nil_l, Rplus_0_l. replace (- _ / 2) with 0 by field. rewrite exp_0. unfold Rdiv. ring.
  - rewrite Rmult_0_l, Rplus_0_r, (weighted_scal f 2). replace (weighted f 2 _) with (- spread f); [ring |]. unfold spread. rewrite Ropp_involutive.
    apply sum_of_ext. intros p _. f_equal. apply sum_of_ext. intros q _. cbn. do 2 f_equal. ring.
Qed.

(** L42.2 *)
Theorem D2_by_spread f k d s : sum_of snd f = 0 -> (forall u, modulus f u <= k) -> (2 <= d)%nat -> 0 < s ->
  D2_at_most d (product f s) (k ^ (d - 2) * spread f / sqrt (INR d)).
Proof.
  intros Hf Top Hd Hs. pose proof (spread_integral f Hf) as Whole.
  assert (Pos : forall t, 0 < t -> 0 <= modulus f t ^ 2 / t ^ 2) by (intros; apply Rdiv_le_0_compat; nra).
  assert (Hk : 0 <= k ^ (d - 2)) by apply pow_le, (Rle_trans _ _ _ (modulus_nonneg f 0)), Top.
  assert (0 <= PI / 2 * spread f) by (apply (half_line_at_least _ _ 1 1 0 Whole Pos); [lra | apply (is_RInt_point (V := R_NormedModule))]).
  apply D2_at_most_of_U; try easy; [apply Rmult_le_pos; [easy | generalize PI_RGT_0; nra] |].
  apply (U_of_one_scale _ _ _ _ 1); [easy | lia | lra |]. intros eps T Range. pose proof (half_line_area _ _ eps T Whole Pos Range) as Area.
  apply (area_weaken _ _ _ _ _ _ (area_linear _ 0 _ _ _ _ _ _ Hk (Rle_refl 0) Area Area)); [| lra]. intros t Ht. specialize (Pos t ltac:(lra)).
  unfold lobes. rewrite Rmult_1_r. replace (modulus f t ^ d) with (modulus f t ^ (d - 2) * modulus f t ^ 2) by (rewrite <- pow_add; f_equal; lia).
  set (damping := exp _). assert (damping <= 1) by (rewrite <- exp_0; apply exp_le; generalize (pow2_ge_0 (s * sqrt (INR d) * t)); lra).
  assert (modulus f t ^ (d - 2) * damping <= k ^ (d - 2)); [| unfold Rdiv in *; nra].
  generalize (pow_incr _ _ (d - 2) (conj (modulus_nonneg f t) (Top t))) (pow_le _ (d - 2) (modulus_nonneg f t)). nra.
Qed.

(** * Three layers *)

Local Lemma central_by_wallis k : 2 / PI <= central k ^ 2 * (2 * INR k + 1).
Proof.
  assert (Both : wallis (2 * k) 0 = PI * central k /\ wallis (S (2 * k)) 0 * (2 * INR k + 1) * central k = 2).
  { induction k as [| k [Even Odd]].
    - rewrite central_0. unfold wallis. simpl. split; [rewrite RInt_const; as_reals; ring |].
      rewrite (is_RInt_unique _ 0 PI (- 2 * cos (PI / 2) - - 2 * cos (0 / 2))); [replace (0 / 2) with 0 by field; rewrite cos_PI2, cos_0; ring |].
      apply (is_RInt_derive (fun u => - 2 * cos (u / 2))); intros; [auto_derive; [easy | unfold Rdiv; field] | by_smoothness].
    - replace (2 * S k)%nat with (2 + 2 * k)%nat by lia. change (S (2 + ?n)) with (2 + S n)%nat.
      rewrite !wallis_more_sines, central_S, Even, !S_INR, mult_INR. simpl (INR 2). simpl (INR 0). pose proof (pos_INR k).
      split; [| etransitivity; [| exact Odd]]; field; lra. }
  destruct Both as [Even Odd]. pose proof PI_RGT_0. assert (Order : wallis (S (2 * k)) 0 <= wallis (2 * k) 0).
  { apply (is_RInt_le _ _ 0 PI _ _ ltac:(lra) (wallis_integral _ _) (wallis_integral _ _)). intros u Hu. cbn [pow].
    generalize (SIN_bound (u / 2)) (pow_le _ (2 * k) (sin_ge_0 (u / 2) ltac:(lra) ltac:(lra))). nra. }
  apply Rle_div_l; [easy |]. rewrite Even in Order. assert (0 < (2 * INR k + 1) * central k) by (generalize (central_pos k) (pos_INR k); nra). nra.
Qed.

(** L12's bound as a rate, if the noise costs at most e / sqrt d *)
Theorem clipping_rate d a cost e norm S D : (1 <= d)%nat -> 0 < a -> 0 < D -> 0 < norm <= INR d * S ->
  2 * (INR d * sqrt (INR d) * cost) <= e -> (a * central ((d - 1) / 2) - 2 * INR d * cost) / norm <= D ->
  (a * sqrt (2 / PI) - e) / S * (1 / (INR d * sqrt (INR d))) <= D.
Proof.
  intros Hd Ha HD Norm Noise Bound. apply Rle_div_l in Bound; [| easy]. set (k := ((d - 1) / 2)%nat) in Bound.
  pose proof (lt_0_INR d Hd). pose proof (root_pos d Hd). assert (0 < S) by nra.
  assert (Main : sqrt (2 / PI) <= central k * sqrt (INR d)).
  { assert (Hk : (2 * k + 1 <= d)%nat) by (generalize (Nat.mul_div_le (d - 1) 2); fold k; lia).
    apply le_INR in Hk. rewrite plus_INR, mult_INR in Hk. simpl (INR 2) in Hk. simpl (INR 1) in Hk. pose proof (central_pos k).
    rewrite <- (sqrt_pow2 (central k)), <- sqrt_mult by nra. apply sqrt_le_1_alt. generalize (central_by_wallis k). nra. }
  replace (_ / S * _) with ((a * sqrt (2 / PI) - e) / (INR d * S * sqrt (INR d))) by (field; lra). apply Rle_div_l; [nra |].
  assert (a * central k - 2 * INR d * cost <= D * (INR d * S)) by nra. nra.
Qed.

Definition noise (n : nat) (s r : R) : R := INR n * sqrt (INR n) * s ^ 3 * phi (r / s).

Local Lemma noise_by_width d s r : (1 <= d)%nat -> parity_width d s ->
  noise d s r ^ 2 = sqrt (2 * PI) / 64 ^ 3 * (s ^ 3 * exp (- (r ^ 2 - 3 / 128) * / s ^ 2)).
Proof.
  intros Hd%lt_0_INR [Hs Width%(f_equal exp)]. pose proof sqrt_2PI_pos. rewrite exp_ln in Width by (apply Rdiv_lt_0_compat; nra).
  set (u := (1 / 8) ^ 2 / _) in Width. replace (- _ * / s ^ 2) with (u + u + u + - (r / s) ^ 2 / 2 + - (r / s) ^ 2 / 2) by (unfold u; field; lra).
  rewrite !exp_plus, Width. unfold noise, phi. rewrite !Rpow_mult_distr, pow2_sqrt by lra. field. lra.
Qed.

(** At the paper's width, the cost of a slope that is t from a centre falls faster than d^(-3/2). *)
Theorem noise_from n d sn s r t : (1 <= n <= d)%nat -> parity_width n sn -> parity_width d s -> 0.1531 <= r <= t ->
  INR d * sqrt (INR d) * (s * ramp (- (t / s))) <= noise n sn r / t ^ 2.
Proof.
  intros Hd Start Width Hr. pose proof (parity_width_antitone n d sn s Hd Start Width) as Order. pose proof (proj1 Width) as Hs.
  assert (Size : forall m, 0 <= INR m * sqrt (INR m)) by (intro; apply Rmult_le_pos; [apply pos_INR | apply sqrt_pos]).
  pose proof (Rinv_0_lt_compat s Hs). apply Rle_trans with (noise d s r / t ^ 2).
  - replace (noise d s r / _) with (INR d * sqrt (INR d) * (s * (phi (r / s) / (t / s) ^ 2))) by (unfold noise; field; lra).
    assert (0 < r / s <= t / s) by (unfold Rdiv; nra). apply Rmult_le_compat_l, Rmult_le_compat_l; [easy | lra |].
    eapply Rle_trans; [apply ramp_tail_le; lra |].
    repeat (apply Rmult_le_compat_r; [left; apply Rinv_0_lt_compat |]); [nra | apply sqrt_2PI_pos | apply exp_le; nra].
  - apply Rmult_le_compat_r; [left; apply Rinv_0_lt_compat; nra |]. apply Rsqr_incr_0_var.
    2: { apply Rmult_le_pos; [apply Rmult_le_pos, pow_le; [easy | lra] | left; apply phi_pos]. }
    rewrite !Rsqr_pow2, !noise_by_width by (easy || lia). apply Rmult_le_compat_l; [generalize sqrt_2PI_pos; lra |].
    apply Rmult_le_compat; [apply pow_le; lra | left; apply exp_pos | apply pow_incr; lra | apply exp_le].
    assert (/ sn ^ 2 <= / s ^ 2) by (apply Rinv_le_contravar; nra). assert (0 <= r ^ 2 - 3 / 128) by nra. nra.
Qed.
