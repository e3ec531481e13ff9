(** L5. Folding loses nothing: P_n is the whole integral of |m(u)|^n / u^2, times 2/pi. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Meaning Ground.Basics.
From Certsep.Diagonal Require Import Tools Lobes ClosedForm.
Local Open Scope R_scope.

Lemma cosecant2_near u : 0 < u < PI -> cosecant2 u <= 1 / u ^ 2 + 1.
Proof.
  intro Hu. pose proof PI_4. destruct (pre_sin_bound (u / 2) 0) as [Cubic _]; try lra.
  unfold sin_approx, sin_term in Cubic. simpl in Cubic.
  set (q := 1 - u ^ 2 / 24). assert (Hq : 1 / 3 <= q <= 1) by (unfold q; nra).
  assert (0 < u * q <= 2 * sin (u / 2)) by (split; [nra | unfold q; lra]).
  apply Rle_trans with (/ (u * q) ^ 2); [apply Rinv_le_contravar; nra |].
  replace (/ _) with (1 / u ^ 2 + (1 + q) / (24 * q ^ 2)) by (unfold q in *; field; lra).
  apply Rplus_le_compat_l, Rle_div_l; nra.
Qed.

Lemma inverse_squares_converge j : forall u, 0 < u < PI ->
  cosecant2 u <= inverse_squares (2 ^ j) u + (/ 2) ^ j.
Proof.
  induction j as [| j IH]; intros u Hu.
  - generalize (cosecant2_near u Hu) (inverse_squares_increase 0 1 u Hu).
    assert (0 < 1 / (2 * PI * 1 - u) ^ 2) by (apply Rdiv_lt_0_compat; nra).
    unfold inverse_squares. cbn [Nat.pow images INR]. rewrite Rmult_0_r, !Rplus_0_l. lra.
  - rewrite Nat.pow_succ_r', cosecant2_duplication, inverse_squares_duplication by easy.
    generalize (IH (u / 2) ltac:(lra)) (IH (PI - u / 2) ltac:(lra)). simpl. lra.
Qed.

Section Total.
  Variable n : nat.
  Hypothesis n_large : (2 <= n)%nat.

  Local Lemma m_power_le k u : Rabs (m u) ^ k <= 1.
  Proof.
    rewrite <- (pow1 k). apply pow_incr. split; [apply Rabs_pos |]. rewrite <- (Rmult_1_l 1).
    apply Rabs_mult_le; [apply Rabs_sin_le | apply Rabs_cos_le].
  Qed.

  Local Lemma kernel_le_1 w : 0 < w -> kernel n w <= 1.
  Proof.
    intro Hw. assert (Rabs (sinc w * cos (w / 2)) <= 1 * 1).
    { apply Rabs_mult_le; [| apply Rabs_cos_le]. rewrite sinc_quotient, Rabs_div by lra.
      apply Rle_div_l; [split_Rabs; lra |]. generalize (abs_sin_le_abs w). lra. }
    rewrite <- (Rmult_1_l 1). apply Rmult_le_compat;
      [apply pow_le, Rabs_pos | apply pow2_ge_0 | apply m_power_le | split_Rabs; nra].
  Qed.

  Local Lemma first_periods j : let area := RInt (kernel n) 0 (2 * PI * INR (2 ^ j)) in
    PI / 2 * P n - PI * (/ 2) ^ j <= area <= PI / 2 * P n.
  Proof.
    pose proof PI_RGT_0. pose proof (folded_kernel n n_large) as Whole.
    pose proof (fold_integral (fun w => kernel n w * 1) (2 ^ j) ltac:(by_structure)) as Part.
    rewrite (RInt_ext _ (kernel n)) in Part by (intros; apply Rmult_1_r).
    intro area. fold area in Part. split.
    - eapply Rle_trans; [| refine (is_RInt_le _ _ _ _ _ _ _
        (integral_linear 1 (-1) _ _ _ _ _ _ Whole (is_RInt_const 0 PI ((/ 2) ^ j))) Part _)];
        [as_reals; lra | lra |].
      intros u Hu. cbv beta. rewrite images_of_kernel by easy. fold (inverse_squares (2 ^ j) u).
      destruct (first_lobe u Hu) as (_ & _ & _ & Pos). generalize (m_power_le n u). rewrite Rabs_pos_eq by lra.
      generalize (inverse_squares_converge j u Hu) (pow_lt _ n Pos) (pow_lt (/ 2) j ltac:(lra)). nra.
    - refine (is_RInt_le _ _ _ _ _ _ _ Part Whole _); [lra |]. intros u Hu.
      rewrite images_of_kernel by easy. apply Rmult_le_compat_l; [apply pow_le, Rlt_le, first_lobe, Hu |].
      generalize (Nat.pow_nonzero 2 j). destruct (2 ^ j)%nat; [lia |]. intros _. now apply inverse_squares_bound.
  Qed.

  Theorem P_integral : half_line_integral (fun u => Rabs (m u) ^ n / u ^ 2) (PI / 2 * P n).
  Proof.
    apply filterlimi_locally. intros [eps Heps]. pose proof PI_RGT_0. pose proof PI_4.
    destruct (pow_lt_1_zero (/ 2) ltac:(split_Rabs; lra) (eps / 8) ltac:(lra)) as [j Small].
    specialize (Small j (le_n j)). apply Rabs_def2 in Small.
    exists (fun a => 0 < a < eps / 2) (fun b => Rmax eps (2 * PI * INR (2 ^ j)) < b);
      [| now exists (Rmax eps (2 * PI * INR (2 ^ j))) |].
    - exists (mkposreal (eps / 2) ltac:(lra)). intros a Ha Pos. change (Rabs (a - 0) < eps / 2) in Ha.
      split_Rabs; lra.
    - intros a b Ha [Hb Large]%Rmax_Rlt. exists (RInt (kernel n) a b). split.
      { apply (integral_congr _ _ _ _ _ _ (is_RInt_cont _ a b (kernel_continuous n))); [lra | | easy].
        intros. apply kernel_quotient; [easy | lra]. }
      destruct (nfloor_ex b ltac:(lra)) as (k & _ & Beyond). pose proof (le_INR _ _ (Nat.pow_gt_lin_r 2 k (le_n 2))) as Power. rewrite S_INR in Power.
      pose proof (fun a b a' b' => integral_widen _ a b a' b' (kernel_continuous n) (kernel_nonneg n)) as Widen.
      assert (Start : RInt (kernel n) 0 a <= (a - 0) * 1).
      { refine (is_RInt_le _ _ _ _ _ _ _ (is_RInt_cont _ _ _ (kernel_continuous n)) (is_RInt_const 0 a 1) _);
          [lra | intros; now apply kernel_le_1]. }
      generalize (first_periods j) (first_periods k) (integral_split _ 0 a b (kernel_continuous n))
        (Widen 0 (2 * PI * INR (2 ^ j)) 0 b ltac:(lra) ltac:(lra))
        (Widen a b 0 (2 * PI * INR (2 ^ k)) ltac:(lra) ltac:(generalize PI2_1; nra)).
      cbv zeta. intros. change (Rabs (RInt (kernel n) a b - PI / 2 * P n) < eps). apply Rabs_def1; nra.
  Qed.
End Total.
