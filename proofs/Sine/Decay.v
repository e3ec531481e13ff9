(** L49: D_H falls faster than any exponential. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
From Certsep Require Import Statements Ground.Basics.
From Certsep.Sine Require Import Angle Distances Calculus Sphere Laplace Kernel.
Local Open Scope R_scope.

Lemma wallis_ge K n : 0 < K -> 1 <= moment K n 0 ^ 2 * (INR n + 1 / 2).
Proof.
  intro HK. pose (P := fun n => 1 <= moment K n 0 ^ 2 * (INR n + 1 / 2)). enough (P n /\ P (S n)) by easy.
  induction n as [| n [IH ?]]; unfold P in *; [rewrite moment_circle, moment_globe; simpl; split; interval |]. split; [easy |].
  rewrite (moment_wallis K HK n : moment K (S (S n)) 0 = _), !S_INR. pose proof (pos_INR n).
  replace (_ * (_ + 1 + 1 + _)) with (moment K n 0 ^ 2 * (INR n + 1 / 2) + (moment K n 0 / (INR n + 2)) ^ 2 / 2) by (field; lra).
  generalize (pow2_ge_0 (moment K n 0 / (INR n + 2))). lra.
Qed.

Local Lemma hump y : y * exp (- y) <= exp (-1).
Proof.
  replace (-1) with (y - 1 + - y) by ring. rewrite exp_plus. generalize (exp_ineq1_le (y - 1)) (exp_pos (- y)). nra.
Qed.

Theorem DH_decay n s c : 0 < s -> 0 <= c -> 1.17 ^ 2 * sqrt (INR (2 + n)) * sqrt (s ^ 2 / (2 * exp 1)) ^ n <= c ^ 2 ->
  DH_at_most (2 + n) (sine (2 + n) s) c.
Proof.
  intros Hs Hc Large. apply DH_at_most_of_ceiling; [easy .. |]. replace (2 + n - 2)%nat with n by lia.
  pose proof (pos_INR n). assert (Hd : INR (2 + n) = INR n + 2) by (rewrite plus_INR; simpl; ring).
  pose proof (pow2_sqrt (INR (2 + n)) ltac:(lra)) as Square. pose proof (sqrt_lt_R0 (INR (2 + n)) ltac:(lra)) as Root.
  set (r := sqrt (INR (2 + n))) in *. set (K := r / s). assert (HK : 0 < K) by now apply Rdiv_lt_0_compat.
  set (u := / s ^ 2). assert (Hu : 0 < u) by (apply Rinv_0_lt_compat; nra).
  assert (KK : K ^ 2 = (INR n + 2) * u) by (rewrite <- Hd, <- Square; unfold K, u; field; lra).
  replace (s ^ 2 / _) with (exp (-1) / (2 * u)) in Large
    by (unfold u; change (-1) with (- (1)); rewrite exp_Ropp; field; generalize (exp_pos 1); lra).
  set (w := sqrt (exp (-1) / (2 * u))) in *. assert (0 <= w ^ n) by apply pow_le, sqrt_pos.
  set (f := fun k => u * exp (- K ^ 2) * (k ^ 2) ^ 1 + exp (- (1 * K ^ 2)) / 2 * exp (1 * k ^ 2)).
  apply angle_mean_at_most_iff; [apply ceiling_continuous |].
  rewrite (is_RInt_unique _ 0 PI (2 * cap K n f)), (is_RInt_unique _ 0 PI (2 * moment K n 0)).
  2: { refine (is_RInt_ext _ _ _ _ _ _ (two_caps K n (fun k => (k ^ 2) ^ 0) _ _)); [intros; simpl; ring | smooth | easy]. }
  2: { refine (is_RInt_ext _ _ _ _ _ _ (two_caps K n f _ _)); unfold f; [| smooth | intro k; now replace ((- k) ^ 2) with (k ^ 2) by ring].
       intros t _. f_equal. unfold ceiling, u. replace (- K ^ 2) with (- K ^ 2 / 2 + - K ^ 2 / 2) at 1 by field.
       replace (- (K * sin t) ^ 2) with (- (1 * K ^ 2) + 1 * (K * cos t) ^ 2) by (generalize (sin2_cos2 t); unfold Rsqr; nra).
       rewrite !exp_plus. field. lra. }
  rewrite (cap_lin K n _ _ (fun k => (k ^ 2) ^ 1) (fun k => exp (1 * k ^ 2)) f ltac:(smooth) ltac:(smooth) (fun k => eq_refl)).
  fold (moment K n 1). rewrite moment_S by easy. change (INR 0) with 0. pose proof (moment_pos K HK n) as Pos.
  assert (Linear : u * exp (- K ^ 2) * K ^ 2 / (INR n + 2) <= exp (-1) ^ 2 * w ^ n).
  { replace (_ / _) with ((u * exp (- u)) ^ 2 * exp (- u) ^ n).
    - pose proof (exp_pos (- u)). apply Rmult_le_compat; [nra | apply pow_le; lra | apply pow_incr; generalize (hump u); nra |].
      apply pow_incr. split; [lra |]. rewrite <- (sqrt_pow2 (exp (- u))) by lra. apply sqrt_le_1_alt, (Rle_div_r _ _ (2 * u)); [lra |].
      generalize (hump (2 * u)). replace (- (2 * u)) with (- u + - u) by ring. rewrite exp_plus. lra.
    - rewrite KK, exp_power. replace (- (_ * u)) with (- u + - u + INR n * - u) by ring. rewrite !exp_plus. field. lra. }
  assert (Peak : laplace (1 * K ^ 2) n <= (PI / 2 - 0) * w ^ n).
  { apply (is_RInt_le (fun t => exp (- (1 * K ^ 2) * sin t ^ 2) * sin t ^ n) (fun _ => w ^ n) 0 (PI / 2));
      [generalize PI_RGT_0; lra | apply is_RInt_cont; smooth | apply (is_RInt_const (V := R_NormedModule)) |].
    intros t Ht. eapply Rle_trans; [apply below_peak; [nra | apply quarter_turn; lra] |].
    apply pow_incr. split; [apply sqrt_pos | apply sqrt_le_1_alt]. rewrite KK.
    replace (_ * exp (-1)) with (exp (-1) / (2 * u) * (INR n / (INR n + 2))) by (field; lra).
    assert (0 < exp (-1) / (2 * u)) by (apply Rdiv_lt_0_compat; [apply exp_pos | lra]).
    assert (INR n / (INR n + 2) <= 1) by (apply Rle_div_l; lra). nra. }
  rewrite <- cap_laplace in Peak. pose proof (wallis_ge K n HK) as Wallis. set (W := moment K n 0) in *.
  assert (1 <= W * r) by (assert (1 <= (W * r) ^ 2) by (rewrite Rpow_mult_distr, Square; nra); assert (0 < W * r); nra).
  assert (1 <= r) by nra. assert (exp (-1) ^ 2 <= 1 / 4) by interval. pose proof PI_4.
  assert (First : u * exp (- K ^ 2) * K ^ 2 / (INR n + 2) * W <= r / 4 * w ^ n * W) by (apply Rmult_le_compat_r; nra).
  assert (Second : PI * w ^ n <= 4 * (W * r) * w ^ n) by nra.
  apply (Rmult_le_compat_r W) in Large; [| lra]. assert (0 <= W * r * w ^ n) by nra.
  replace (2 * 0 + INR n + 2) with (INR n + 2) by ring. lra.
Qed.
