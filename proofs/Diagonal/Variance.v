(** The inequality behind L6. Give w the law proportional to |m(w)|^n exp(-V) / w^2 on the first N
    periods, where V = c w^2. Then Q = (V - mu)^2 - 2V - 1/2 has a mean of at most 0, for some mu.

    Here mu is the value of V at the mode of log w on the first lobe, and not its mean there.
    That turns the covariance in the prose into a pointwise comparison of signs. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
From Certsep Require Import Ground.Basics Diagonal.Tools Diagonal.Lobes.
Local Open Scope R_scope.

Definition Q (mu V : R) : R := (V - mu) ^ 2 - 2 * V - 1 / 2.

(** * The images of a point u of the first lobe, where V has the value v *)

Lemma exp_quartic x : 0 <= x -> 1 + x + x ^ 2 / 2 + x ^ 3 / 6 + x ^ 4 / 24 <= exp x.
Proof.
  intro Hx. eapply Rle_trans; [| exact (exp_ge_taylor x 4 Hx)].
  cbn [sum_f_R0]. rewrite !INR_IZR_INZ. simpl. lra.
Qed.

Lemma damp q bound v V : q <= exp (V - v) * bound -> q * exp (- V) <= bound * exp (- v).
Proof.
  intro H. replace (- v) with (V - v + - V) by ring. rewrite exp_plus.
  generalize (exp_pos (- V)). nra.
Qed.

(** The image 2 pi - u *)
Lemma mirror_image mu v V :
  0 <= mu -> 0 <= v <= V -> Q mu V * exp (- V) <= ((v - mu) ^ 2 + 0.3) * exp (- v).
Proof.
  intros Hmu Hv. apply damp. set (x := v - mu). set (delta := V - v).
  assert (Hdelta : 0 <= delta) by (unfold delta; lra).
  replace (Q mu V) with (x ^ 2 + (2 * x * delta - 2 * v) + delta ^ 2 - 2 * delta - 1 / 2)
    by (unfold Q, x, delta; ring).
  assert (x_le_v : x <= v) by (unfold x; lra). clearbody x delta.
  assert (taylor := exp_quartic delta Hdelta).
  assert (cubic := pow_le delta 3 Hdelta). assert (quartic := pow_le delta 4 Hdelta).
  assert (x_squared := pow2_ge_0 x). assert (delta_squared := pow2_ge_0 delta).
  destruct (Rle_dec delta 1) as [small | large].
  - assert (x * delta <= v) by nra. assert (1 <= exp delta) by lra. nra.
  - assert (cross : 2 * x * delta - 2 * v <= (exp delta - 1) * x ^ 2 + 1).
    { assert ((delta - 1) ^ 2 <= exp delta - 1) by (generalize (pow2_ge_0 (delta - 3)); nra).
      generalize (pow2_ge_0 ((delta - 1) * x - 1)). nra. }
    assert (delta ^ 2 - 2 * delta + 1 / 2 <= 0.3 * exp delta); [| lra].
    generalize (pow2_ge_0 (delta ^ 2 - 16)) (pow2_ge_0 (delta - 4)). nra.
Qed.

(** The images beyond 2 pi *)
Lemma far_image mu v V : 0 <= mu <= V -> 0 <= 9 * v <= V -> Q mu V * exp (- V) <= 0.4 * exp (- v).
Proof.
  intros Hmu Hv. apply damp. set (delta := V - v).
  assert (Hdelta : 0 <= delta) by (unfold delta; lra).
  assert (HV : V <= 9 / 8 * delta) by (unfold delta; lra). clearbody delta.
  apply Rle_trans with (V ^ 2 - 2 * V - 1 / 2); [unfold Q; nra |].
  destruct (Rle_dec V 2); [generalize (exp_pos delta); nra |].
  apply Rle_trans with ((9 / 8 * delta) ^ 2 - 2 * (9 / 8 * delta) - 1 / 2); [nra |].
  generalize (exp_quartic delta Hdelta) (pow2_ge_0 (delta ^ 2 - 16)) (pow2_ge_0 (delta - 4)). nra.
Qed.

Lemma divide_by_squares a b u w : a <= b -> 0 <= b -> 0 < u <= w -> a / w ^ 2 <= b / u ^ 2.
Proof.
  intros Hab Hb Hu. assert (0 < / w ^ 2) by (apply Rinv_0_lt_compat; nra).
  assert (/ w ^ 2 <= / u ^ 2) by (apply Rinv_le_contravar; nra). unfold Rdiv. nra.
Qed.

Section Law.

Variables (n : nat) (c : R).
Hypothesis n_large : (2 <= n)%nat.
Hypothesis c_nonneg : 0 <= c.

Definition weighted_Q (mu w : R) : R := Q mu (c * w ^ 2) * exp (- (c * w ^ 2)).

(** What a point and all its images contribute, at most *)
Definition excess (mu u : R) : R := 2 * (c * u ^ 2 - mu) ^ 2 - 2 * (c * u ^ 2).

Lemma V_increases u w : 0 <= u <= w -> 0 <= c * u ^ 2 <= c * w ^ 2.
Proof. intro H. assert (0 <= u ^ 2 <= w ^ 2) by nra. nra. Qed.

Lemma far_image_weight mu u k w :
  0 <= mu <= c * PI ^ 2 -> 0 < u < PI -> 1 <= k -> 2 * PI * k + u <= w ->
  weighted_Q mu w / w ^ 2 <= exp (- (c * u ^ 2)) / u ^ 2 * (0.1 / k - 0.1 / (k + 1)).
Proof.
  intros Hmu Hu Hk Hw. assert (damping := exp_pos (- (c * u ^ 2))).
  apply Rle_trans with (0.4 * exp (- (c * u ^ 2)) / ((2 * k + 1) * u) ^ 2).
  - apply divide_by_squares; [| lra | nra]. apply far_image.
    + generalize (V_increases PI w ltac:(nra)). lra.
    + generalize (V_increases (3 * u) w ltac:(nra)). lra.
  - replace (_ / (_ * u) ^ 2) with (exp (- (c * u ^ 2)) / u ^ 2 * (0.4 * / (2 * k + 1) ^ 2))
      by (field; lra).
    apply Rmult_le_compat_l; [apply Rdiv_le_0_compat; nra |].
    replace (0.1 / k - 0.1 / (k + 1)) with (0.1 * 4 * / (4 * k * (k + 1))) by (field; lra).
    assert (/ (2 * k + 1) ^ 2 <= / (4 * k * (k + 1))) by (apply Rinv_le_contravar; nra). lra.
Qed.

Lemma all_images mu u N : 0 <= mu <= c * PI ^ 2 -> 0 < u < PI ->
  images (fun w => weighted_Q mu w / w ^ 2) (S N) u
  <= exp (- (c * u ^ 2)) / u ^ 2 * (excess mu u - 0.2 / INR (S N)).
Proof.
  intros Hmu Hu. induction N as [| k IH].
  - cbn [images INR]. rewrite Rmult_0_r, Rmult_1_r, !Rplus_0_l.
    assert (mirror : weighted_Q mu (2 * PI - u) / (2 * PI - u) ^ 2
                     <= ((c * u ^ 2 - mu) ^ 2 + 0.3) * exp (- (c * u ^ 2)) / u ^ 2).
    { apply divide_by_squares; [apply mirror_image; [| apply V_increases]; lra | | lra].
      generalize (pow2_ge_0 (c * u ^ 2 - mu)) (exp_pos (- (c * u ^ 2))). nra. }
    unfold weighted_Q at 1. unfold Q, excess. lra.
  - set (j := S k) in *. assert (Hj : 1 <= INR j) by (apply (le_INR 1); lia). clearbody j.
    cbn [images]. rewrite S_INR.
    generalize (far_image_weight mu u (INR j) (2 * PI * INR j + u) Hmu Hu Hj ltac:(lra))
      (far_image_weight mu u (INR j) (2 * PI * (INR j + 1) - u) Hmu Hu Hj ltac:(lra)). lra.
Qed.

(** * The first lobe *)

(** u m'(u) / m(u) *)
Definition elasticity (u : R) : R := u * cos u / sin u - u * sin (u / 2) / (2 * cos (u / 2)).

Lemma elasticity_decreases u w : 0 < u -> u <= w -> w < PI -> elasticity w <= elasticity u.
Proof.
  intros Hu Huw Hw.
  apply (nonincreasing_smooth elasticity (fun x =>
    (sin x * cos x - x * ((sin x)² + (cos x)²)) / sin x ^ 2
    - (2 * sin (x / 2) * cos (x / 2) + x * ((sin (x / 2))² + (cos (x / 2))²))
      / (4 * cos (x / 2) ^ 2))); [assumption |].
  intros x Hx. destruct (first_lobe x ltac:(lra)) as (sin_pos & half_sin & half_cos & _). split.
  - unfold elasticity. auto_derive; fold (x / 2); [repeat split; lra |]. unfold Rsqr. field. lra.
  - rewrite !sin2_cos2. apply Rle_minus, Rle_trans with 0.
    + apply Rle_div_l; [nra |]. generalize (sin_lt_x x ltac:(lra)) (COS_bound x). nra.
    + apply Rdiv_le_0_compat; nra.
Qed.

Lemma mode_exists : exists u0, 0 < u0 < PI /\ INR n * elasticity u0 = 1 + 2 * (c * u0 ^ 2).
Proof.
  assert (pi_pos := PI_RGT_0). assert (Hn : 2 <= INR n) by exact (le_INR 2 n n_large).
  set (balance := fun u => (1 + 2 * (c * u ^ 2)) * sinc u * cos (u / 2)
                           - INR n * (cos u * cos (u / 2) - sin u * sin (u / 2) / 2)).
  assert (at_0 : balance 0 < 0).
  { unfold balance. replace (0 / 2) with 0 by field. rewrite sinc_0, cos_0, sin_0. lra. }
  assert (at_half : 0 < balance (PI / 2)).
  { destruct (first_lobe (PI / 2) ltac:(lra)) as (_ & half_sin & half_cos & _).
    assert (0 < sinc (PI / 2)) by (rewrite sinc_quotient, sin_PI2 by lra; interval).
    assert (0 < sinc (PI / 2) * cos (PI / 2 / 2)) by nra.
    unfold balance. rewrite cos_PI2, sin_PI2.
    generalize (V_increases (PI / 2) PI ltac:(lra)). nra. }
  destruct (IVT balance 0 (PI / 2)) as (u0 & range & root); try lra.
  { intro u. apply continuity_pt_filterlim. change (continuous balance u).
    unfold balance. by_structure. }
  assert (nonzero : u0 <> 0) by (intros ->; lra).
  exists u0. split; [lra |].
  destruct (first_lobe u0 ltac:(lra)) as (sin_pos & _ & half_cos & _).
  apply Rminus_diag_uniq.
  transitivity (- u0 / (sin u0 * cos (u0 / 2)) * balance u0); [| rewrite root; ring].
  unfold balance, elasticity. rewrite sinc_quotient by assumption. field. lra.
Qed.

Let density (u : R) : R := kernel n u * exp (- c * u ^ 2).

Lemma boundary_term_derivative mu (u : R) : 0 < u < PI ->
  is_derive (fun x => x * density x * (c * x ^ 2 - mu)) u
    (density u * ((c * u ^ 2 - mu) * (INR n * elasticity u - 1 - 2 * mu) - excess mu u)).
Proof.
  intro Hu.
  assert (smooth : forall x, 0 < x < PI -> density x = m x ^ n / x ^ 2 * exp (- c * x ^ 2)).
  { intros x Hx. unfold density. rewrite kernel_quotient by (assumption || lra).
    now rewrite Rabs_pos_eq by (apply Rlt_le, first_lobe, Hx). }
  apply (is_derive_ext_loc
    (fun x => x * (m x ^ n / x ^ 2 * exp (- c * x ^ 2)) * (c * x ^ 2 - mu))).
  - apply (locally_interval _ u 0 PI); try apply Hu. intros x H0 Hpi. now rewrite smooth.
  - destruct (first_lobe u Hu) as (sin_pos & _ & half_cos & _).
    rewrite smooth by assumption. unfold m, elasticity, excess. auto_derive; [nra |].
    fold (u / 2). generalize (INR n). intro r.
    destruct n as [| k]; [lia |]. simpl. field. lra.
Qed.

(** Integration by parts, with an integrand that changes sign where V - mu does *)
Lemma first_lobe_excess :
  exists mu, 0 <= mu <= c * PI ^ 2 /\ RInt (fun u => density u * excess mu u) 0 PI <= 0.
Proof.
  destruct mode_exists as (u0 & Hu0 & mode). set (mu := c * u0 ^ 2) in *.
  exists mu. split; [apply V_increases; lra |].
  set (f := fun u => density u * excess mu u).
  assert (cont : forall u, continuous f u) by (unfold f, density, excess; by_structure).
  assert (primitive := fun u => is_derive_primitive f 0 u cont).
  assert (integral_continuous : forall u, continuous (RInt f 0) u).
  { intro u. apply (ex_derive_continuous (RInt f 0)). eexists. apply primitive. }
  set (total := fun u => RInt f 0 u + u * density u * (c * u ^ 2 - mu)).
  enough (ends : total PI <= total 0).
  { unfold total, density, kernel in ends. rewrite cos_PI2, (RInt_point 0 f) in ends.
    change zero with 0 in ends. lra. }
  apply (nonincreasing total (fun u =>
    density u * ((c * u ^ 2 - mu) * (INR n * elasticity u - 1 - 2 * mu)))); [lra | |].
  - unfold total, density. by_structure.
  - intros u Hu. split.
    + evar_last.
      * exact (is_derive_plus _ _ _ _ _ (primitive u) (boundary_term_derivative mu u Hu)).
      * unfold plus, f. simpl. ring.
    + assert (0 <= density u) by apply damped_kernel_nonneg.
      enough ((c * u ^ 2 - mu) * (INR n * elasticity u - 1 - 2 * mu) <= 0) by nra.
      assert (Hn := pos_INR n). destruct (Rle_dec u u0).
      * assert (elasticity u0 <= elasticity u) by (apply elasticity_decreases; lra).
        assert (c * u ^ 2 <= mu) by (apply V_increases; lra).
        assert (0 <= INR n * elasticity u - 1 - 2 * mu) by nra. nra.
      * assert (elasticity u <= elasticity u0) by (apply elasticity_decreases; lra).
        assert (mu <= c * u ^ 2) by (apply V_increases; lra).
        assert (INR n * elasticity u - 1 - 2 * mu <= 0) by nra. nra.
Qed.

Theorem Q_has_negative_mean N : (1 <= N)%nat ->
  exists mu, RInt (fun w => kernel n w * weighted_Q mu w) 0 (2 * PI * INR N) <= 0.
Proof.
  intro HN. destruct first_lobe_excess as (mu & Hmu & negative). exists mu.
  eapply Rle_trans; [| exact negative].
  apply (fold_kernel n _ (fun u => density u * excess mu u)); [assumption | | |].
  - unfold weighted_Q, Q. by_structure.
  - apply is_RInt_cont. unfold density, excess. by_structure.
  - intros u Hu. destruct (first_lobe u Hu) as (_ & _ & _ & m_pos). destruct N as [| k]; [lia |].
    eapply Rle_trans; [apply Rmult_le_compat_l; [apply pow_le; lra | now apply all_images] |].
    assert (0 < 0.2 / INR (S k)) by (apply Rdiv_lt_0_compat; [lra | apply lt_0_INR; lia]).
    assert (nonneg : 0 <= density u) by apply damped_kernel_nonneg.
    apply Rle_trans with (density u * (excess mu u - 0.2 / INR (S k))); [right | nra].
    unfold density.
    rewrite kernel_quotient, Rabs_pos_eq, <- Ropp_mult_distr_l by (assumption || lra).
    unfold Rdiv. ring.
Qed.

End Law.
