(** L6, for the integral over any whole number of periods: J lies below an exponential that
    touches it at a given point. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Ground.Basics Diagonal.Tools Diagonal.Lobes Diagonal.Variance.
Local Open Scope R_scope.

Section LogConcave.

Variables (n N : nat).
Hypothesis n_large : (2 <= n)%nat.
Hypothesis N_large : (1 <= N)%nat.

Let integrand (k : nat) (c w : R) : R := kernel n w * (w ^ 2) ^ k * exp (- c * w ^ 2).
Definition moment (k : nat) (c : R) : R := RInt (integrand k c) 0 (2 * PI * INR N).

Lemma moment_integral k c : is_RInt (integrand k c) 0 (2 * PI * INR N) (moment k c).
Proof. apply is_RInt_cont. unfold integrand. by_structure. Qed.

Lemma moment_0 c : moment 0 c = periods n N c.
Proof. apply RInt_ext. intros w _. unfold integrand. simpl. ring. Qed.

Lemma moment_0_pos c : 0 < moment 0 c.
Proof. rewrite moment_0. now apply periods_pos. Qed.

Lemma moment_derivative k (c : R) : is_derive (moment k) c (- moment (S k) c).
Proof.
  assert (partial : forall x w : R,
    is_derive (fun x => integrand k x w) x (- integrand (S k) x w)).
  { intros x w. unfold integrand. auto_derive; [easy | simpl; ring]. }
  assert (value := fun x w => eq_sym (is_derive_unique _ _ _ (partial x w))).
  evar_last; [apply (is_derive_RInt_param (integrand k)) |].
  - apply filter_forall. intros x w _. eexists. apply partial.
  - intros w _. apply (continuity_2d_pt_ext _ _ _ _ value).
    apply continuity_2d_pt_opp, continuity_2d_pt_mult.
    + apply (continuity_1d_2d_pt_comp (fun w => kernel n w * (w ^ 2) ^ S k) (fun _ w => w));
        [| apply continuity_2d_pt_id2].
      apply continuity_pt_filterlim. change (continuous (fun w => kernel n w * (w ^ 2) ^ S k) w).
      by_structure.
    + apply (continuity_1d_2d_pt_comp exp); [apply continuity_pt_filterlim, continuous_exp |].
      apply continuity_2d_pt_mult; [apply continuity_2d_pt_opp, continuity_2d_pt_id1 |].
      apply (continuity_1d_2d_pt_comp (fun w => w ^ 2) (fun _ w => w));
        [apply continuity_pt_filterlim, power_continuous | apply continuity_2d_pt_id2].
  - apply filter_forall. intro x. eexists. apply moment_integral.
  - apply is_RInt_unique, (is_RInt_ext (fun w => - integrand (S k) c w)); [intros; apply value |].
    exact (is_RInt_opp _ _ _ _ (moment_integral (S k) c)).
Qed.

(** Var V - 2 E V - 1/2, where V = c w^2 *)
Definition curvature (c : R) : R :=
  c ^ 2 * moment 2 c / moment 0 c - (c * moment 1 c / moment 0 c) ^ 2
  - 2 * c * moment 1 c / moment 0 c - 1 / 2.

Lemma curvature_nonpos c : 0 <= c -> curvature c <= 0.
Proof.
  intro Hc. destruct (Q_has_negative_mean n c n_large Hc N N_large) as [mu negative].
  assert (mass := moment_0_pos c).
  rewrite (is_RInt_unique _ _ _
    (moment 0 c * (curvature c + (c * moment 1 c / moment 0 c - mu) ^ 2)))
    in negative; [generalize (pow2_ge_0 (c * moment 1 c / moment 0 c - mu)); nra |].
  eapply integral_congr; [| generalize (pos_INR N) PI_RGT_0; nra | |].
  - exact (integral_linear (c ^ 2) 1 _ _ _ _ _ _ (moment_integral 2 c)
             (integral_linear (- 2 * c * (mu + 1)) (mu ^ 2 - 1 / 2) _ _ _ _ _ _
                (moment_integral 1 c) (moment_integral 0 c))).
  - intros w _. unfold integrand, weighted_Q, Q. rewrite <- (Ropp_mult_distr_l c). ring.
  - unfold curvature. field. lra.
Qed.

(** The J of L6, without the factor 2 / pi, where a = sigma^2 / 2 *)
Definition J (a y : R) : R := sqrt y * periods n N (a / y).

Theorem J_below_exponential a y0 : 0 <= a -> 0 < y0 ->
  exists slope, forall y, 0 < y -> J a y <= J a y0 * exp (slope * (y - y0)).
Proof.
  intros Ha Hy0.
  set (log_J := fun y => ln (sqrt y) + ln (moment 0 (a / y))).
  set (slope := fun y => / (2 * y) + a / y ^ 2 * moment 1 (a / y) / moment 0 (a / y)).
  assert (exp_log : forall y, 0 < y -> J a y = exp (log_J y)).
  { intros y Hy. unfold log_J, J.
    rewrite exp_plus, !exp_ln, moment_0; auto using moment_0_pos, sqrt_lt_R0. }
  assert (differentiable : forall k c, ex_derive (moment k) c)
    by (eexists; apply moment_derivative).
  assert (value : forall k c, Derive (fun x => moment k x) c = - moment (S k) c)
    by (intros; apply is_derive_unique, moment_derivative).
  exists (slope y0). intros y Hy. rewrite !exp_log, <- exp_plus by assumption.
  apply exp_le, (below_tangent log_J slope (fun y => curvature (a / y) / y ^ 2)); try assumption;
    clear y Hy; intros y Hy; assert (mass := moment_0_pos (a / y)).
  - assert (root := sqrt_lt_R0 y Hy). unfold log_J. auto_derive; [repeat split; auto; lra |].
    rewrite value. unfold slope. fold (a / y).
    replace (/ (2 * y)) with (/ (2 * (sqrt y * sqrt y))) by (now rewrite sqrt_sqrt by lra).
    field. lra.
  - split.
    + unfold slope. auto_derive; fold (a / y); [repeat split; auto; nra |].
      rewrite !value. unfold curvature. field. lra.
    + apply Rle_div_l; [nra |]. rewrite Rmult_0_l. now apply curvature_nonpos, Rdiv_le_0_compat.
Qed.

End LogConcave.
