(** The constant P_n of L5, its recurrence, and its rate of decay, L21. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
From Certsep Require Import Statements Ground.Basics Constants.Kappa Diagonal.Tools Diagonal.Lobes.
Local Open Scope R_scope.

(** * The partial sums of (u + 2 pi k)^-2 are at most 1 / (4 sin^2(u/2)) *)

Definition cosecant2 (u : R) : R := / (4 * sin (u / 2) ^ 2).
Definition inverse_squares : nat -> R -> R := images (fun w => 1 / w ^ 2).

Lemma cosecant2_duplication u :
  0 < u < PI -> cosecant2 u = (cosecant2 (u / 2) + cosecant2 (PI - u / 2)) / 4.
Proof.
  intro Hu. destruct (first_lobe (u / 2) ltac:(lra)) as (_ & sin_pos & cos_pos & _).
  unfold cosecant2. replace ((PI - u / 2) / 2) with (PI / 2 - u / 2 / 2) by field.
  rewrite sin_shift, (sin_by_halves (u / 2)).
  assert (circle := sin2_cos2 (u / 2 / 2)). unfold Rsqr in circle.
  rewrite <- (Rmult_1_l (/ _)) at 1. rewrite <- circle at 1. field. lra.
Qed.

Lemma inverse_squares_duplication N u : 0 < u < PI ->
  inverse_squares (2 * N) u = (inverse_squares N (u / 2) + inverse_squares N (PI - u / 2)) / 4.
Proof.
  intro Hu. unfold inverse_squares. induction N as [| k IH]; [simpl; field |].
  replace (2 * S k)%nat with (S (S (2 * k))) by lia. cbn [images].
  rewrite IH, !S_INR, mult_INR. simpl (INR 2).
  assert (0 <= PI * INR k) by (generalize (pos_INR k); nra).
  field. repeat split; lra.
Qed.

Lemma inverse_squares_increase N M u :
  0 < u < PI -> (N <= M)%nat -> inverse_squares N u <= inverse_squares M u.
Proof.
  intro Hu. unfold inverse_squares. induction 1 as [| k _ IH]; [lra |].
  cbn [images]. rewrite S_INR.
  assert (positive : forall w, 0 < w -> 0 < 1 / w ^ 2) by (intros; apply Rdiv_lt_0_compat; nra).
  assert (0 <= PI * INR k) by (generalize (pos_INR k); nra).
  generalize (positive (2 * PI * INR k + u) ltac:(lra))
    (positive (2 * PI * (INR k + 1) - u) ltac:(lra)). lra.
Qed.

Lemma inverse_square_bound u : 0 < u < PI -> 1 / u ^ 2 <= cosecant2 u.
Proof.
  intro Hu. destruct (first_lobe u Hu) as (_ & sin_pos & _).
  assert (sin (u / 2) < u / 2) by (apply sin_lt_x; lra).
  unfold Rdiv. rewrite Rmult_1_l. apply Rinv_le_contravar; nra.
Qed.

Lemma inverse_squares_bound N : forall u, 0 < u < PI -> inverse_squares (S N) u <= cosecant2 u.
Proof.
  induction N as [| k IH]; intros u Hu; rewrite cosecant2_duplication by assumption.
  - replace (inverse_squares 1 u) with ((1 / (u / 2) ^ 2 + 1 / (PI - u / 2) ^ 2) / 4)
      by (unfold inverse_squares; simpl; field; lra).
    generalize (inverse_square_bound (u / 2) ltac:(lra))
      (inverse_square_bound (PI - u / 2) ltac:(lra)). lra.
  - eapply Rle_trans; [apply (inverse_squares_increase _ (2 * S k)); [assumption | lia] |].
    rewrite inverse_squares_duplication by assumption.
    generalize (IH (u / 2) ltac:(lra)) (IH (PI - u / 2) ltac:(lra)). lra.
Qed.

(** * P_n as a beta integral *)

Definition wallis (a b : nat) : R := RInt (fun u => sin (u / 2) ^ a * cos (u / 2) ^ b) 0 PI.
Definition P (n : nat) : R := 2 / PI * 2 ^ (n - 2) * wallis (n - 2) (2 * n).

Lemma wallis_integral a b : is_RInt (fun u => sin (u / 2) ^ a * cos (u / 2) ^ b) 0 PI (wallis a b).
Proof. apply is_RInt_cont. by_structure. Qed.

Lemma folded_kernel n : (2 <= n)%nat -> is_RInt (fun u => m u ^ n * cosecant2 u) 0 PI (PI / 2 * P n).
Proof.
  intro Hn. assert (scaled := is_RInt_scal _ _ _ (2 ^ (n - 2)) _ (wallis_integral (n - 2) (2 * n))).
  apply (integral_congr _ _ _ _ _ _ scaled);
    [apply Rlt_le, PI_RGT_0 | | unfold P; as_reals; field; apply PI_neq0].
  intros u Hu. destruct (first_lobe u Hu) as (_ & sin_pos & _).
  change (scal ?a ?b) with (a * b). unfold m, cosecant2. rewrite (sin_by_halves u).
  replace (2 * n)%nat with (n + n)%nat by lia. rewrite pow_add, !Rpow_mult_distr.
  destruct n as [| [| k]]; try lia. replace (S (S k) - 2)%nat with k by lia.
  simpl. field. lra.
Qed.

(** L5's folding *)
Lemma periods_at_most_P n N : (2 <= n)%nat -> (1 <= N)%nat -> periods n N 0 <= PI / 2 * P n.
Proof.
  intros Hn HN. unfold periods.
  rewrite (RInt_ext _ (fun w => kernel n w * 1))
    by (intros; now rewrite Ropp_0, Rmult_0_l, exp_0).
  apply (fold_kernel n (fun _ => 1) (fun u => m u ^ n * cosecant2 u));
    [easy | by_structure | now apply folded_kernel |].
  intros u Hu. apply Rmult_le_compat_l; [apply pow_le, Rlt_le, first_lobe, Hu |].
  destruct N; [lia |]. now apply inverse_squares_bound.
Qed.

Lemma P_pos n : (2 <= n)%nat -> 0 < P n.
Proof.
  intro Hn.
  generalize (periods_at_most_P n 1 Hn (le_n 1)) (periods_pos n 1 0 Hn (le_n 1)) PI_RGT_0. nra.
Qed.

(** * The recurrence, by parts *)

Lemma wallis_pythagoras a b : wallis a b = wallis (2 + a) b + wallis a (2 + b).
Proof.
  apply is_RInt_unique. eapply integral_congr; [| apply Rlt_le, PI_RGT_0 | |].
  - exact (integral_linear 1 1 _ _ _ _ _ _
             (wallis_integral (2 + a) b) (wallis_integral a (2 + b))).
  - intros u _. cbv beta. rewrite <- (Rmult_1_l (sin _ ^ a * cos _ ^ b)).
    rewrite <- (sin2_cos2 (u / 2)) at 3. unfold Rsqr. simpl. ring.
  - ring.
Qed.

Lemma wallis_by_parts a b : (INR a + 1) * wallis a (2 + b) = (INR b + 1) * wallis (2 + a) b.
Proof.
  assert (sum := integral_linear (INR a + 1) (- (INR b + 1)) _ _ _ _ _ _
                   (wallis_integral a (2 + b)) (wallis_integral (2 + a) b)).
  apply (is_RInt_unique (V := R_CompleteNormedModule)) in sum.
  set (primitive := fun u => 2 * sin (u / 2) ^ S a * cos (u / 2) ^ S b).
  rewrite (is_RInt_unique _ _ _ (primitive PI - primitive 0)) in sum.
  - unfold primitive in sum. replace (0 / 2) with 0 in sum by field.
    rewrite cos_PI2, sin_0, !pow_i in sum by lia. lra.
  - apply (is_RInt_derive primitive); intros u _; [| by_structure].
    unfold primitive. auto_derive; [easy |].
    change (match a with O => 1 | S _ => INR a + 1 end) with (INR (S a)).
    change (match b with O => 1 | S _ => INR b + 1 end) with (INR (S b)).
    rewrite !S_INR. simpl. unfold Rdiv. field.
Qed.

Lemma wallis_more_sines a b : wallis (2 + a) b = (INR a + 1) / (INR a + INR b + 2) * wallis a b.
Proof.
  generalize (wallis_by_parts a b) (pos_INR a) (pos_INR b). intros parts Ha Hb.
  rewrite (wallis_pythagoras a b). field_simplify_eq; lra.
Qed.

Lemma wallis_more_cosines a b : wallis a (2 + b) = (INR b + 1) / (INR a + INR b + 2) * wallis a b.
Proof.
  generalize (wallis_by_parts a b) (pos_INR a) (pos_INR b). intros parts Ha Hb.
  rewrite (wallis_pythagoras a b). field_simplify_eq; lra.
Qed.

Definition P_ratio (x : R) : R :=
  4 * (x - 1) * (2 * x + 1) * (2 * x + 3) / (3 * x * (3 * x + 2) * (3 * x + 4)).

Lemma P_recurrence n : (2 <= n)%nat -> P (S (S n)) = P_ratio (INR n) * P n.
Proof.
  intro Hn. unfold P, P_ratio.
  replace (S (S n) - 2)%nat with (2 + (n - 2))%nat by lia.
  replace (2 * S (S n))%nat with (2 + (2 + 2 * n))%nat by lia.
  rewrite wallis_more_sines, !wallis_more_cosines, pow_add, !plus_INR, mult_INR, minus_INR by easy.
  apply le_INR in Hn. simpl INR in *. field. generalize PI_RGT_0. repeat split; lra.
Qed.

Lemma P_2 : P 2 = 3 / 4.
Proof.
  unfold P. change (wallis _ _) with (wallis 0 (2 + (2 + 0))). rewrite !wallis_more_cosines.
  unfold wallis. simpl. rewrite RInt_const. change (scal ?a ?b) with (a * b).
  field. apply PI_neq0.
Qed.

Lemma P_3 : P 3 = 8 / (7 * PI).
Proof.
  unfold P, wallis. set (primitive := fun u => - 2 / 7 * cos (u / 2) ^ 7).
  rewrite (is_RInt_unique _ _ _ (primitive PI - primitive 0)).
  - unfold primitive. replace (0 / 2) with 0 by field. rewrite cos_PI2, cos_0.
    simpl. field. apply PI_neq0.
  - apply (is_RInt_derive primitive); intros u _; [| by_structure].
    unfold primitive. auto_derive; [easy |]. simpl. unfold Rdiv. field.
Qed.

(** Rewrites each P n, for a numeral n, as an expression that [interval] or [lra] can bound. *)
Ltac evaluate_P :=
  repeat match goal with
  | |- context [P (S (S (S (S ?k))))] => rewrite (P_recurrence (S (S k))) by lia
  end;
  rewrite ?P_2, ?P_3, ?INR_IZR_INZ; unfold P_ratio;
  cbn [Z.of_nat Pos.of_succ_nat Pos.succ].

(** * L21 *)

Lemma P_ratio_bound x : 2 <= x -> P_ratio x ^ 2 * (x + 2) <= (16 / 27) ^ 2 * x.
Proof.
  intro Hx. unfold P_ratio. set (denominator := 3 * x * (3 * x + 2) * (3 * x + 4)).
  assert (0 < denominator) by (unfold denominator; nra).
  apply Rmult_le_reg_r with (denominator ^ 2); [nra |].
  field_simplify; [| lra]. unfold denominator.
  replace x with (2 + (x - 2)) by ring. assert (Hy : 0 <= x - 2) by lra.
  revert Hy. generalize (x - 2). intros y Hy.
  generalize (pow_le y 2 Hy) (pow_le y 3 Hy) (pow_le y 4 Hy) (pow_le y 5 Hy) (pow_le y 6 Hy). lra.
Qed.

Lemma P_rate_squared n : (2 <= n)%nat -> P n ^ 2 * INR n <= 1.79 ^ 2 * (16 / 27) ^ n.
Proof.
  induction n as [n IH] using lt_wf_ind. intro Hn.
  destruct (Nat.eq_dec n 2) as [-> | not_2]; [evaluate_P; lra |].
  destruct (Nat.eq_dec n 3) as [-> | not_3]; [evaluate_P; interval |].
  destruct n as [| [| k]]; try lia. assert (Hk : (2 <= k)%nat) by lia.
  specialize (IH k ltac:(lia) Hk). rewrite P_recurrence, !S_INR by assumption.
  assert (step := P_ratio_bound (INR k) (le_INR 2 k Hk)).
  apply (Rmult_le_compat_l (P k ^ 2)) in step; [| apply pow2_ge_0].
  cbn [pow] in *. lra.
Qed.

Theorem P_rate n : (2 <= n)%nat -> P n / sqrt (INR n) <= 1.79 * kappa ^ n / INR n.
Proof.
  intro Hn. assert (n_pos : 0 < INR n) by (apply lt_0_INR; lia).
  assert (root_pos := sqrt_lt_R0 _ n_pos). assert (root := sqrt_sqrt (INR n) ltac:(lra)).
  assert (power_pos : 0 < kappa ^ n) by apply pow_lt, kappa_pos.
  assert (square : kappa ^ n * kappa ^ n = (16 / 27) ^ n).
  { rewrite <- Rpow_mult_distr, <- kappa_squared. f_equal. ring. }
  apply (Rle_div_r _ _ (INR n)); [assumption |].
  replace (_ * INR n) with (P n * sqrt (INR n)) by (rewrite <- root at 3; field; lra).
  apply Rsqr_incr_0_var; [| lra]. generalize (P_rate_squared n Hn).
  rewrite <- square. rewrite <- root at 1. unfold Rsqr. lra.
Qed.
