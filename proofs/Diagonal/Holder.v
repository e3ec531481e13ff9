(** Hölder's inequality and Jensen's in L5 and L7, as the inequality of the means at each t. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Ground.Basics Ground.Vectors.
From Certsep Require Import Diagonal.Tools Diagonal.Area Diagonal.Lobes Diagonal.LogConcave.
Import ListNotations.
Local Open Scope R_scope.

(** * The inequality of the means *)

Definition product_of (f : R -> R) (l : vector) : R := fold_right (fun x p => f x * p) 1 l.

Lemma product_below_exponential (f : R -> R) G l : 0 < G -> (forall x, 0 <= f x) ->
  0 <= product_of f l <= G ^ length l * exp (sum_of f l / G - INR (length l)).
Proof.
  intros HG nonneg. induction l as [| x l IH].
  - simpl. replace (0 / G - 0) with 0 by (field; lra). rewrite exp_0. lra.
  - change (product_of f (x :: l)) with (f x * product_of f l).
    cbn [length pow]. rewrite sum_of_cons, S_INR.
    replace ((f x + sum_of f l) / G - _) with (f x / G - 1 + (sum_of f l / G - INR (length l)))
      by (field; lra).
    assert (f x <= exp (f x / G - 1) * G).
    { apply Rle_div_l; [assumption |]. generalize (exp_ineq1_le (f x / G - 1)). lra. }
    rewrite exp_plus. generalize (nonneg x). nra.
Qed.

Lemma means_inequality (f : R -> R) G l : 0 <= G -> (forall x, 0 <= f x) ->
  G ^ length l <= product_of f l -> INR (length l) * G <= sum_of f l.
Proof.
  intros [HG | <-] nonneg geometric.
  - destruct (product_below_exponential f G l HG nonneg) as [_ bound].
    apply Rle_div_r; [assumption |]. apply Rnot_lt_le. intro smaller.
    assert (decay := exp_increasing (sum_of f l / G - INR (length l)) 0 ltac:(lra)).
    rewrite exp_0 in decay. generalize (pow_lt G (length l) HG). nra.
  - rewrite Rmult_0_r. clear geometric.
    induction l as [| x l IH]; simpl; [| generalize (nonneg x)]; lra.
Qed.

(** The geometric mean of the |m(t theta_i)| *)
Definition height (th : vector) (t : R) : R :=
  let p := Rabs (product_of (fun x => m (t * x)) th) in
  if Rlt_dec 0 p then Rpower p (/ INR (length th)) else 0.

Lemma height_nonneg th t : 0 <= height th t.
Proof. unfold height. destruct Rlt_dec; [apply Rlt_le, exp_pos | lra]. Qed.

Lemma height_power th t : (1 <= length th)%nat ->
  height th t ^ length th = Rabs (product_of (fun x => m (t * x)) th).
Proof.
  intro nonempty. unfold height. destruct Rlt_dec as [positive | zero].
  - rewrite <- Rpower_pow, Rpower_mult, Rinv_l by (apply exp_pos || (apply not_0_INR; lia)).
    now apply Rpower_1.
  - rewrite pow_i by assumption. generalize (Rabs_pos (product_of (fun x => m (t * x)) th)). lra.
Qed.

(** * Hölder's inequality, for factors whose logarithms lie below a line in theta_i^2 *)

Section Holder.

Variables (n : nat) (F : R -> R) (a b B slope y0 : R).

Let scale (x : R) : R := exp (- slope * (x ^ 2 - y0)).
Let term (t x : R) : R := scale x * Rabs (m (t * x)) ^ n.

Lemma product_of_terms t th :
  product_of (term t) th
  = exp (- slope * (dot th th - INR (length th) * y0))
    * Rabs (product_of (fun x => m (t * x)) th) ^ n.
Proof.
  induction th as [| x th IH].
  - unfold dot. simpl. rewrite Rabs_R1, pow1, Rmult_0_l, Rminus_0_r, Rmult_0_r, exp_0. ring.
  - change (product_of ?f (x :: th)) with (f x * product_of f th). cbv beta.
    cbn [length]. rewrite dot_cons, S_INR.
    replace (- slope * _)
      with (- slope * (x ^ 2 - y0) + - slope * (dot th th - INR (length th) * y0)) by ring.
    rewrite IH, exp_plus, Rabs_mult, Rpow_mult_distr. unfold term, scale. ring.
Qed.

Definition factor_bounded (x : R) : Prop :=
  area_at_most (fun t => F t * Rabs (m (t * x)) ^ n) a b (B * exp (slope * (x ^ 2 - y0))).

Lemma area_of_terms th : List.Forall factor_bounded th ->
  area_at_most (fun t => F t * sum_of (term t) th) a b (INR (length th) * B).
Proof.
  induction 1 as [| x th first _ rest]; [apply area_of_nonpos; simpl; intros; lra |].
  eapply area_weaken.
  - exact (area_linear (scale x) 1 _ _ _ _ _ _ (Rlt_le _ _ (exp_pos _)) Rle_0_1 first rest).
  - intros t _. rewrite sum_of_cons. unfold term. lra.
  - cbn [length]. unfold scale. rewrite S_INR, <- Ropp_mult_distr_l, exp_Ropp.
    right. field. apply Rgt_not_eq, exp_pos.
Qed.

Theorem holder th :
  (1 <= length th)%nat -> dot th th = INR (length th) * y0 -> (forall t, a < t < b -> 0 <= F t) ->
  List.Forall factor_bounded th -> area_at_most (fun t => F t * height th t ^ n) a b B.
Proof.
  intros nonempty norm nonneg factors%area_of_terms.
  assert (d_pos : 0 < INR (length th)) by now apply lt_0_INR.
  assert (inverse := Rlt_le _ _ (Rinv_0_lt_compat _ d_pos)).
  assert (average := area_linear _ 0 _ _ _ _ _ _ inverse (Rle_refl 0) factors factors).
  apply (area_weaken _ _ _ _ _ _ average); [| right; field; lra].
  intros t Ht. assert (means : INR (length th) * height th t ^ n <= sum_of (term t) th).
  { apply means_inequality.
    - apply pow_le, height_nonneg.
    - intro x. apply Rmult_le_pos; [apply Rlt_le, exp_pos | apply pow_le, Rabs_pos].
    - rewrite product_of_terms, norm, Rminus_eq_0, Rmult_0_r, exp_0, Rmult_1_l.
      rewrite <- height_power, <- !pow_mult, Nat.mul_comm by assumption. lra. }
  rewrite Rmult_comm in means. apply Rle_div_r in means; [| assumption].
  generalize (nonneg t Ht). nra.
Qed.

End Holder.

(** * One factor, with the Gaussian exp(-a t^2) *)

Lemma abs_m_scaled t x : Rabs (m (t * Rabs x)) = Rabs (m (t * x)).
Proof.
  unfold Rabs at 2. destruct Rcase_abs; [| reflexivity].
  now rewrite <- Ropp_mult_distr_r, abs_m_even.
Qed.

(** The substitution w = t x *)
Lemma factor_integral n a x eps T : (2 <= n)%nat -> 0 < x -> 0 < eps <= T ->
  is_RInt (fun t => exp (- a * t ^ 2) / t ^ 2 * Rabs (m (t * x)) ^ n) eps T
    (x * RInt (fun w => kernel n w * exp (- (a / x ^ 2) * w ^ 2)) (x * eps) (x * T)).
Proof.
  intros Hn Hx range. set (f := fun w => kernel n w * exp (- (a / x ^ 2) * w ^ 2)).
  assert (cont : forall w, continuous f w) by (unfold f; by_structure).
  assert (substituted := is_RInt_comp_lin f x 0 eps T _ (is_RInt_cont f _ _ cont)).
  apply (integral_congr _ _ _ _ _ _ (is_RInt_scal _ _ _ x _ substituted)); [lra | |].
  - intros t Ht. as_reals. cbv beta. replace (x * t + 0) with (t * x) by ring. unfold f.
    replace (- (a / x ^ 2) * (t * x) ^ 2) with (- a * t ^ 2) by (field; lra).
    rewrite kernel_quotient by (assumption || nra). field. lra.
  - now rewrite !Rplus_0_r.
Qed.

Lemma coordinate_bound th x : In x th -> x ^ 2 <= dot th th.
Proof.
  induction th as [| y th IH]; [easy |]. rewrite dot_cons.
  intros [-> | later%IH]; [generalize (dot_self_nonneg th) |]; nra.
Qed.

(** L7's bound J(1/d), for any exponent n *)
Theorem damped_area n N a th eps T :
  (2 <= n)%nat -> 0 <= a -> (1 <= length th)%nat -> dot th th = 1 ->
  0 < eps <= T -> T <= 2 * PI * INR N ->
  area_at_most (fun t => exp (- a * t ^ 2) / t ^ 2 * height th t ^ n) eps T
    (J n N a (/ INR (length th))).
Proof.
  intros Hn Ha nonempty unit range HT.
  assert (HN : (1 <= N)%nat) by (destruct N; [simpl in HT; lra | lia]).
  assert (d_pos : 0 < INR (length th)) by now apply lt_0_INR.
  set (y0 := / INR (length th)). assert (y0_pos : 0 < y0) by now apply Rinv_0_lt_compat.
  destruct (J_below_exponential n N Hn HN a y0 Ha y0_pos) as [slope tangent].
  apply (holder n _ _ _ _ slope y0); [assumption | rewrite unit; unfold y0; field; lra | |].
  { intros t Ht. apply Rdiv_le_0_compat; [apply Rlt_le, exp_pos | nra]. }
  apply Forall_forall. intros x small%coordinate_bound. destruct (Req_dec x 0) as [-> | nonzero].
  - apply area_of_nonpos.
    + intro t. rewrite Rmult_0_r, m_0, Rabs_R0, pow_i by lia. lra.
    + apply Rlt_le. repeat apply Rmult_lt_0_compat; auto using sqrt_lt_R0, periods_pos, exp_pos.
  - assert (size : 0 < Rabs x <= 1) by (split_Rabs; nra).
    eapply area_weaken; [apply area_of_integral, (factor_integral n a (Rabs x)); easy | |].
    + intros t _. cbv beta. rewrite abs_m_scaled. lra.
    + eapply Rle_trans; [| apply tangent; nra].
      unfold J. rewrite pow2_abs, <- (Rsqr_pow2 x), sqrt_Rsqr_abs.
      apply Rmult_le_compat_l; [lra |].
      apply integral_widen; [by_structure | apply damped_kernel_nonneg | nra | nra].
Qed.
