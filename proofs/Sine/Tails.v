(** The rates of the sine pair from any n on: L51, and in place of L24 a sharper one. Also 0 < D_H <= D_NTK. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
From Certsep Require Import Statements Meaning Constants.Widths.
From Certsep.Ground Require Import Basics Vectors Line Gaussian Expectation Neurons.
From Certsep.Sine Require Import Angle Profile Trough Distances Calculus Tail Energy Sphere Laplace Networks Tangent Kernel Decay.
Local Open Scope R_scope.

(** * Two layers *)

(** The width times log d increases. *)
Local Lemma width_by_log n d sn s : (1 <= n <= d)%nat -> sine_width n sn -> sine_width d s -> sn * ln (INR n) <= s * ln (INR d).
Proof.
  intros Hd Start Width. pose proof (sine_width_antitone n d sn s Hd Start Width) as Order. set (c := ln (sqrt 2 / sqrt PI)).
  assert (Log : forall d s, (1 <= d)%nat -> sine_width d s -> s * ln (INR d) = / s / 4 - s * (ln s + c) / 2).
  { clear. intros d s Hd%lt_0_INR [Hs Equation]. assert (0 < sqrt 2 / sqrt PI) by interval.
    replace (sqrt 2 * _ * s / _) with (INR d * INR d * (s * (sqrt 2 / sqrt PI))) in Equation by (unfold Rdiv; ring).
    rewrite ln_mult, (ln_mult (INR d)), (ln_mult s) in Equation by nra. fold c in Equation.
    replace (ln (INR d)) with ((1 / (2 * s ^ 2) - ln s - c) / 2) by lra. field. lra. }
  rewrite (Log n sn), (Log d s) by (easy || lia). assert (-1 / 2 <= c) by (unfold c; interval). clearbody c. destruct Width as [Hs _].
  enough (- (/ s / 4 - s * (ln s + c) / 2) <= - (/ sn / 4 - sn * (ln sn + c) / 2)) by lra.
  apply (increasing_of_derive (fun s => - (/ s / 4 - s * (ln s + c) / 2)) (fun s => (/ s) ^ 2 / 4 + (ln s + c + 1) / 2) s sn Order); intros y Hy.
  - auto_derive; [lra | field; lra].
  - generalize (exp_ineq1_le (- ln y)) (pow2_ge_0 (/ y - 1)). rewrite exp_Ropp, exp_ln by lra. lra.
Qed.

Definition trough_rate (n : nat) (s : R) : R := let K := sqrt (INR n) / s in
  2 * (s * ln (INR n)) * (phi (PI / 2 / K) * (1 - 15 / K ^ 2)) / sqrt (1 + (PI / 2 / sqrt (INR n)) ^ 2).

Theorem D2_from n d sn s : (2 <= n <= d)%nat -> sine_width n sn -> sine_width d s -> 4 <= sqrt (INR n) / sn ->
  D2_at_least d (sine d s) (trough_rate n sn * (1 / (INR d * ln (INR d)))).
Proof.
  intros Hd Start Width Large. pose proof (sine_width_antitone n d sn s ltac:(lia) Start Width) as Order. pose proof (proj1 Width) as Hs.
  pose proof (width_by_log n d sn s ltac:(lia) Start Width) as Logs. pose proof (le_INR 2 n (proj1 Hd)) as Two. simpl in Two.
  pose proof (le_INR n d (proj2 Hd)) as Sizes. pose proof (sqrt_le_1_alt _ _ Sizes) as Roots. pose proof (sqrt_lt_R0 (INR n) ltac:(lra)) as Root.
  assert (0 < ln (INR n)) by interval. assert (0 < ln (INR d)) by nra. pose proof PI2_RGT_0 as Quarter.
  assert (Over : forall u a b, 0 < u -> 0 < a <= b -> 0 < u / b <= u / a).
  { intros u a b ? ?. split; [apply Rdiv_lt_0_compat | apply Rmult_le_compat_l, Rinv_le_contravar]; lra. }
  unfold trough_rate. set (K0 := sqrt (INR n) / sn) in *. set (K := sqrt (INR d) / s). set (z := PI / 2 / K).
  assert (HK : K0 <= K) by (generalize (Over _ s sn Root); unfold K0, K, Rdiv; generalize (Rinv_0_lt_compat s Hs); nra).
  pose proof (Over _ K0 K Quarter ltac:(lra)) as Hz. fold z in Hz.
  assert (PI / 2 / K0 <= 1 / 2 /\ 15 / K0 ^ 2 <= 1) as [] by (clearbody K0; clear - Large; split; interval).
  assert (Depth : 0 <= phi (PI / 2 / K0) * (1 - 15 / K0 ^ 2) <= phi z * (1 - 15 / K ^ 2)).
  { generalize (phi_decreasing z (PI / 2 / K0) ltac:(lra)) (phi_pos (PI / 2 / K0)) (Over 15 (K0 ^ 2) (K ^ 2) ltac:(lra) ltac:(nra)). nra. }
  assert (Norm : 0 < sqrt (1 + (z / s) ^ 2) <= sqrt (1 + (PI / 2 / sqrt (INR n)) ^ 2)).
  { replace (z / s) with (PI / 2 / sqrt (INR d)) by (unfold z, K; field; lra). pose proof (Over _ _ _ Quarter (conj Root Roots)).
    split; [apply sqrt_lt_R0 | apply sqrt_le_1_alt]; nra. }
  apply (D2_at_least_of_profile d s z); [lia | easy |]. fold K.
  eapply Rle_trans; [apply profile_le_expansion; [lra | lra | unfold z; field; lra] |].
  set (depth := phi (PI / 2 / K0) * _) in *. set (N := sqrt (1 + (z / s) ^ 2)) in *. set (N0 := sqrt (1 + (PI / 2 / _) ^ 2)) in *.
  assert (Size : INR d = K ^ 2 * s ^ 2) by (rewrite <- (pow2_sqrt (INR d)) by lra; unfold K; field; lra).
  set (L := ln (INR d)) in *. rewrite Size. clearbody K z depth N N0 L.
  replace (_ * s / 2 * N) with (sn * ln (INR n) / (s * L) * (N / N0) * depth * / K ^ 2) by (field; lra).
  replace (_ + 15 * _ / _) with (- (phi z * (1 - 15 / K ^ 2)) * / K ^ 2) by (field; lra).
  assert (sn * ln (INR n) / (s * L) <= 1) by (apply Rle_div_l; nra).
  assert (0 < N / N0 <= 1) by (split; [apply Rdiv_lt_0_compat | apply Rle_div_l]; lra).
  assert (sn * ln (INR n) / (s * L) * (N / N0) <= 1) by nra.
  assert (Le : sn * ln (INR n) / (s * L) * (N / N0) * depth <= phi z * (1 - 15 / K ^ 2)) by nra.
  apply (Rmult_le_compat_r (/ K ^ 2)) in Le; [| left; apply Rinv_0_lt_compat; nra].
  generalize (Rmult_lt_0_compat K _ ltac:(lra) (exp_pos (- K ^ 2 / 2))). lra.
Qed.

(** * The kernels *)

Local Lemma root_mean_nonneg d f D : is_root_mean d f D -> 0 <= D.
Proof. intros (? & ? & _ & _ & ->). apply sqrt_pos. Qed.

Local Lemma root_mean_add d f g D D' (h : R -> R) w m : is_root_mean d f D -> is_root_mean d g D' ->
  (forall a b, g (cos a) b <= f (cos a) b + h a) -> is_RInt (fun a => h a * sin a ^ (d - 2)) 0 PI w ->
  0 <= m -> w <= m * RInt (fun a => sin a ^ (d - 2)) 0 PI -> D' ^ 2 <= D ^ 2 + m.
Proof.
  intros (F & u & BiasF & AngleF & ->) (G & v & BiasG & AngleG & ->) Le Extra Hm Hw. pose proof (sin_power_integral_pos (d - 2)) as Pos.
  assert (v <= u + w).
  { apply (is_RInt_le _ _ 0 PI _ _ (Rlt_le _ _ PI_RGT_0) AngleG (is_RInt_plus _ _ _ _ _ _ AngleF Extra)). intros a Ha. as_reals.
    enough (G a <= F a + h a * 1) by (generalize (sin_power_nonneg (d - 2) a ltac:(lra)); nra).
    apply (line_integral_le _ _ _ _ (BiasG a) (line_integral_plus _ _ _ _ (BiasF a) (line_integral_scal _ _ _ phi_integral))).
    intro b. generalize (Le a b) (phi_pos b). unfold phi, Rdiv. nra. }
  set (W := RInt _ 0 PI) in *. assert (v / W <= u / W + m) by (apply Rle_div_l; [easy | field_simplify; lra]).
  assert (Square : forall y, sqrt y ^ 2 = Rmax 0 y).
  { intro y. unfold Rmax. destruct Rle_dec; [now apply pow2_sqrt | rewrite sqrt_neg_0; lra]. }
  rewrite !Square. unfold Rmax. repeat destruct Rle_dec; lra.
Qed.

Local Lemma root_mean_le d f g D D' : is_root_mean d f D -> is_root_mean d g D' -> (forall a b, g (cos a) b <= f (cos a) b) -> D' <= D.
Proof.
  intros F G Le. enough (D' ^ 2 <= D ^ 2 + 0) by (generalize (root_mean_nonneg _ _ _ F); nra).
  apply (root_mean_add d f g D D' (fun _ => 0) _ 0 F G) with (2 := is_RInt_scal _ _ _ 0 _ (is_RInt_cont _ 0 PI (sin_power_continuous _)));
    [intros; now rewrite Rplus_0_r | apply Rle_refl ..].
Qed.

Lemma DH_le d rho D c : (2 <= d)%nat -> is_DH 0 d rho D -> DH_at_most d rho c -> D <= c.
Proof.
  intros Hd (g & Gaps & Root) (h & mean & total & Gaps' & Bias & Angle & Le). refine (Rle_trans _ _ _ _ Le).
  apply (root_mean_le d (fun c b => h c b ^ 2) _ _ _) with (2 := Root); [now exists mean, total |]. intros a b. right. f_equal.
  set (t := cos a :: sin a :: repeat 0 (d - 2)). assert (Length : length t = d) by (simpl; rewrite repeat_length; lia).
  assert (Unit : magnitude t = 1) by (unfold magnitude, t; rewrite !dot_cons, dot_zeros, <- sqrt_1, <- (sin2_cos2 a); f_equal; unfold Rsqr; ring).
  apply (gap_unique _ _ _ _ _ (Gaps t b Length Unit)), (gap_ext _ _ _ _ _ _ (Gaps' t b Length Unit)); [| easy]. intros. unfold leaky, one_neuron. ring.
Qed.

(** Each of the three squares is that of a mean of size at most 1. *)
Local Lemma tangent_terms_size s x k b : k ^ 2 <= x -> 0 <= exp (- k ^ 2 / 2) ^ 2 * tangent_terms s x k b <= s ^ 2 + 1 + (x - k ^ 2).
Proof.
  intro Hk. destruct (sharp_lines 1 0 k (s * b)) as [Cos _], (sharp_lines 0 1 k (s * b)) as [Sin Moment].
  assert (Small : forall (g : R -> R) u v, line_integral (fun y => g y * phi y) v -> (forall y, Rabs (g y) <= 1 - u + 0 * y + u * y ^ 2) -> v ^ 2 <= 1).
  { intros g u v Mean Size. rewrite <- (pow1 2). apply pow_maj_Rabs. replace 1 with (1 - u + u) by ring. rewrite <- (E_quadratic _ 0).
    apply (line_integral_abs_le _ _ _ _ Mean (E_correct (fun y => 1 - u + 0 * y + u * y ^ 2) ltac:(moderate))).
    intro y. apply Rabs_mult_le; [easy | rewrite Rabs_pos_eq; [lra | left; apply phi_pos]]. }
  apply (Small _ 0) in Cos, Sin; [apply (Small _ (1 / 2)) in Moment | ..].
  2-4: intro y; generalize (SIN_bound (k * y)) (COS_bound (k * y)) (pow2_ge_0 (y - 1)) (pow2_ge_0 (y + 1)); intros;
    unfold heaviside; destruct Rlt_dec; apply Rabs_le; destruct (Rle_dec 0 y); nra.
  revert Cos Sin Moment. set (e := exp (- k ^ 2 / 2)). set (A := e * _). set (B := e * (0 * _ + _)). set (M := k * _ + _). intros.
  replace (e ^ 2 * _) with (s ^ 2 * B ^ 2 + M ^ 2 + (x - k ^ 2) * A ^ 2) by (unfold A, B, M, tangent_terms; ring).
  generalize (pow2_ge_0 A) (pow2_ge_0 B) (pow2_ge_0 M) (pow2_ge_0 s). clearbody A B M. generalize dependent (A ^ 2). generalize dependent (B ^ 2). intros. nra.
Qed.

Section Kernels.
  Variables (n : nat) (s DH DNTK : R).
  Local Notation d := (INR (2 + n)).
  Let K := sqrt d / s.
  Hypotheses (Hs : 0 < s) (Plain : is_root_mean (2 + n) (kernel_square 0 (sqrt d) s 0) DH).
  Hypothesis Tangent : is_root_mean (2 + n) (kernel_square 0 (sqrt d) s 1) DNTK.

  Local Lemma scales : d = INR n + 2 /\ 0 < sqrt d /\ 0 < K /\ K ^ 2 = d / s ^ 2.
  Proof.
    pose proof (lt_0_INR (2 + n) ltac:(lia)) as Pos. pose proof (sqrt_lt_R0 _ Pos).
    repeat split; [rewrite plus_INR; simpl; ring | easy | now apply Rdiv_lt_0_compat |]. rewrite <- (pow2_sqrt d) at 1 by lra. unfold K. field. lra.
  Qed.

  (** The neuron's linear part has a gap of its own. *)
  Local Lemma DH_pos : 0 < DH.
  Proof.
    destruct Plain as (F & u & Bias & Angle & ->), scales as (_ & _ & HK & _). apply sqrt_lt_R0, Rdiv_lt_0_compat, sin_power_integral_pos.
    replace (2 + n - 2)%nat with n in Angle by lia. set (c := 2 / s * exp (- K ^ 2 / 2)).
    assert (0 < c) by (apply Rmult_lt_0_compat, exp_pos; apply Rdiv_lt_0_compat; lra).
    pose proof (two_caps K n (fun k => (k ^ 2) ^ 1) ltac:(smooth) ltac:(intro; cbv beta; ring)) as Moment.
    apply Rlt_le_trans with (c ^ 2 / 4 * (2 * moment K n 1)).
    { assert (0 < moment K n 1); [| apply Rmult_lt_0_compat; nra]. rewrite moment_S by easy. change (INR 0) with 0.
      apply Rdiv_lt_0_compat; [| generalize (pos_INR n); lra]. generalize (moment_pos K HK n) (pow_lt K 2 HK). nra. }
    apply (is_RInt_le _ _ 0 PI _ _ (Rlt_le _ _ PI_RGT_0) (is_RInt_scal _ _ _ (c ^ 2 / 4) _ Moment) Angle). intros a Ha. as_reals.
    rewrite <- Rmult_assoc. apply Rmult_le_compat_r; [apply sin_power_nonneg; lra |]. set (k := K * cos a).
    assert (moderate (fun b => ripple k (s * b))) by (apply moderate_ripple; moderate).
    replace (F a) with (E (fun b => (c * ripple k (s * b) + c * k / 2) ^ 2)).
    - rewrite E_ripple_square. assert (0 <= energy s k); [| nra]. rewrite <- (E_const 0). apply E_le; [moderate .. | intro; apply pow2_ge_0].
    - apply E_unique, (line_integral_ext _ _ _ _ (Bias a)); [| easy]. intro b. unfold kernel_square, unit_gap, phi, c, k, K, Rdiv. ring.
  Qed.

  Local Lemma other_features a b : let y := (K * sin a) ^ 2 in
    0 <= kernel_square 0 (sqrt d) s 1 (cos a) b - kernel_square 0 (sqrt d) s 0 (cos a) b <= 4 / s ^ 2 * exp (- y) * (s ^ 2 + 1 + y).
  Proof.
    intro y. assert (Rest : y = K ^ 2 - (K * cos a) ^ 2) by (unfold y; generalize (sin2_cos2 a); unfold Rsqr; nra).
    pose proof (tangent_terms_size s (K ^ 2) (K * cos a) b ltac:(generalize (pow2_ge_0 (K * sin a)); fold y; lra)) as Size. rewrite <- Rest in Size.
    assert (0 < 4 / s ^ 2 * exp (- y)) by (apply Rmult_lt_0_compat, exp_pos; apply Rdiv_lt_0_compat; nra).
    replace (_ - _) with (4 / s ^ 2 * exp (- y) * (exp (- (K * cos a) ^ 2 / 2) ^ 2 * tangent_terms s (K ^ 2) (K * cos a) b)); [nra |].
    unfold kernel_square. fold K. replace (- K ^ 2 / 2) with (- y / 2 + - (K * cos a) ^ 2 / 2) by lra.
    replace (- y) with (- y / 2 + - y / 2) at 1 by lra. rewrite !exp_plus. field. lra.
  Qed.

  Local Lemma DH_le_DNTK : DH <= DNTK.
  Proof. apply (root_mean_le _ _ _ _ _ Tangent Plain). intros a b. generalize (other_features a b). cbv zeta. lra. Qed.

  Let w := sqrt (s ^ 2 / (2 * exp 1)).

  Local Lemma DNTK_excess : DNTK ^ 2 <= DH ^ 2 + 2 * PI / s ^ 2 * (s ^ 2 + 1 + d / (2 * exp 1)) * (sqrt d * w ^ n).
  Proof.
    destruct scales as (Hd & Root & HK & KK). pose proof (exp_pos 1). pose proof (pos_INR n). pose proof PI_RGT_0.
    assert (Base : 0 < s ^ 2 / (2 * exp 1)) by (apply Rdiv_lt_0_compat; nra). assert (Hu : 0 < 4 / s ^ 2) by (apply Rdiv_lt_0_compat; nra).
    set (h := fun a => let y := (K * sin a) ^ 2 in 4 / s ^ 2 * exp (- y) * (s ^ 2 + 1 + y)).
    set (top := 4 / s ^ 2 * ((s ^ 2 + 1) * w ^ n + K ^ 2 * w ^ (2 + n))).
    assert (Peak : forall m a, (m <= 2 + n)%nat -> 0 <= sin a -> exp (- K ^ 2 * sin a ^ 2) * sin a ^ m <= w ^ m).
    { intros m a Hm%le_INR Sine. eapply Rle_trans; [apply below_peak; [nra | easy] |]. apply pow_incr. split; [apply sqrt_pos | apply sqrt_le_1_alt].
      change (-1) with (- (1)). rewrite KK, exp_Ropp. replace (_ * / exp 1) with (s ^ 2 / (2 * exp 1) * (INR m / d)) by (field; lra).
      assert (INR m / d <= 1) by (apply Rle_div_l; lra). nra. }
    assert (Top : 0 <= top).
    { apply Rmult_le_pos, Rplus_le_le_0_compat; [lra | ..]; (apply Rmult_le_pos; [nra | apply pow_le, sqrt_pos]). }
    replace (_ * (sqrt d * _)) with (PI / 2 * sqrt d * top) by (unfold top; rewrite pow_add, KK; unfold w at 2; rewrite pow2_sqrt by lra; field; lra).
    assert (Extra : is_RInt (fun a => h a * sin a ^ n) 0 PI (RInt (fun a => h a * sin a ^ n) 0 PI)) by (apply is_RInt_cont; unfold h; smooth).
    eapply (root_mean_add _ _ _ _ _ h _ _ Plain Tangent); replace (2 + n - 2)%nat with n by lia;
      [intros a b; generalize (other_features a b); unfold h; cbv zeta; lra | exact Extra | apply Rmult_le_pos; nra |].
    apply Rle_trans with ((PI - 0) * top).
    - apply (is_RInt_le _ (fun _ => top) 0 PI _ _ ltac:(lra) Extra (is_RInt_const (V := R_NormedModule) _ _ _)). intros a Ha.
      pose proof (sin_ge_0 a ltac:(lra) ltac:(lra)) as Sine. unfold h. cbv zeta. replace (- (K * sin a) ^ 2) with (- K ^ 2 * sin a ^ 2) by ring.
      eapply Rle_trans; [| apply Rmult_le_compat_l, Rplus_le_compat; [lra | apply Rmult_le_compat_l, (Peak _ a); nra || lia ..]].
      right. rewrite pow_add. ring.
    - rewrite (is_RInt_unique _ 0 PI (2 * moment K n 0)).
      2: { refine (is_RInt_ext _ _ _ _ _ _ (two_caps K n (fun k => (k ^ 2) ^ 0) _ _)); [intros; simpl; ring | smooth | easy]. }
      pose proof (wallis_ge K n HK). pose proof (moment_pos K HK n). set (W := moment K n 0) in *.
      assert (1 <= (W * sqrt d) ^ 2) by (rewrite Rpow_mult_distr, pow2_sqrt; nra). assert (0 < W * sqrt d) by nra.
      assert (1 <= W * sqrt d) by nra. assert (0 <= PI * top) by nra. nra.
  Qed.
End Kernels.

(** L51 *)
Definition tangent_rate (d : nat) (s D : R) : Prop := (4 <= d)%nat -> s <= 0.7 ->
  D ^ 2 <= 0.84 ^ 2 * (INR d * sqrt (INR d)) * sqrt (s ^ 2 / (2 * exp 1)) ^ (d - 4).

Theorem kernels d s : (2 <= d)%nat -> 0 < s ->
  exists DH DNTK, is_DH 0 d (sine d s) DH /\ is_DNTK d (sine d s) DNTK /\ 0 < DH <= DNTK /\ tangent_rate d s DNTK.
Proof.
  intros Hd Hs. assert (exists n, d = (2 + n)%nat) as [n ->] by (exists (d - 2)%nat; lia). pose proof (sqrt_lt_R0 _ (lt_0_INR (2 + n) ltac:(lia))) as Root.
  assert (Exists : forall t, exists D, is_root_mean (2 + n) (kernel_square 0 (sqrt (INR (2 + n))) s t) D).
  { intro t. destruct (kernel_formula 0 _ s n Hs Root t) as (? & ? & _ & Is). exact (ex_intro _ _ Is). }
  destruct (Exists 0) as [DH Plain], (Exists 1) as [DNTK Tangent]. exists DH, DNTK. pose proof (DH_of_root_mean _ _ _ _ _ Hs Plain) as Is.
  pose proof (DH_pos n s DH Hs Plain) as Pos. split; [exact Is | split; [exact (DNTK_of_root_mean _ _ _ _ Hs Tangent) |]].
  split; [split; [exact Pos | exact (DH_le_DNTK n s _ _ Hs Plain Tangent)] |]. intros Large Small.
  pose proof (DNTK_excess n s DH DNTK Hs Plain Tangent) as Excess. set (w := sqrt (s ^ 2 / _)) in *. pose proof (exp_pos 1).
  assert (Base : 0 < s ^ 2 / (2 * exp 1)) by (apply Rdiv_lt_0_compat; nra). pose proof (pow_lt w n (sqrt_lt_R0 _ Base)) as Power.
  assert (Square : sqrt (1.17 ^ 2 * sqrt (INR (2 + n)) * w ^ n) ^ 2 = 1.17 ^ 2 * sqrt (INR (2 + n)) * w ^ n) by (apply pow2_sqrt; nra).
  pose proof (DH_le _ _ _ _ Hd Is (DH_decay n s _ Hs (sqrt_pos _) (Req_le _ _ (eq_sym Square)))) as Decay.
  assert (DH ^ 2 <= 1.17 ^ 2 * sqrt (INR (2 + n)) * w ^ n) by (rewrite <- Square; apply pow_incr; lra).
  replace (w ^ (2 + n - 4)) with (w ^ n * (2 * exp 1) / s ^ 2).
  2: { replace n with (2 + (2 + n - 4))%nat at 1 by lia. rewrite pow_add. unfold w at 1. rewrite pow2_sqrt by lra. field. lra. }
  apply le_INR in Large. change (INR 4) with (1 + 1 + 1 + 1) in Large. set (x := INR (2 + n)) in *.
  assert (Room : 1.17 ^ 2 * s ^ 2 + 2 * PI * (s ^ 2 + 1) <= (0.84 ^ 2 * 2 * exp 1 - PI / exp 1) * x).
  { assert (0 <= s <= 0.7 /\ 4 <= x) as [] by lra. apply Rle_trans with 10.5; clearbody x; interval. }
  apply (Rmult_le_compat_r (sqrt x * w ^ n / s ^ 2)) in Room; [| left; apply Rdiv_lt_0_compat; nra].
  apply Rminus_le. eapply Rle_trans; [| apply Rle_minus, Room].
  apply Rle_trans with (1.17 ^ 2 * sqrt x * w ^ n + 2 * PI / s ^ 2 * (s ^ 2 + 1 + x / (2 * exp 1)) * (sqrt x * w ^ n)
    - 0.84 ^ 2 * (x * sqrt x) * (w ^ n * (2 * exp 1) / s ^ 2)); [lra | right; field; lra].
Qed.
