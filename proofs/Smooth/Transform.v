(** The logistic density has the transform pi w / sinh (pi w).
    Raising the density to the next power multiplies its normalised transform by 1 + w^2/n^2. Raising
    1 + cos x to the next power divides its normalised integral against cosh (w x) by the same. So the
    product of the two does not depend on n, and each tends to 1. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Smooth.Logistic Diagonal.Tools Digits.Triangle.
From Certsep.Ground Require Import Basics Line Expectation AbsFormula.
Local Open Scope R_scope.

Lemma exp_inverse x : exp x * exp (- x) = 1.
Proof. now rewrite <- exp_plus, Rplus_opp_r, exp_0. Qed.

Lemma cosh_near_1 y : 0 <= y -> y ^ 2 / 8 <= cosh y - 1 <= exp y * y ^ 2.
Proof.
  intro Hy. unfold cosh. split.
  - replace y with (y / 2 + y / 2) at 2 3 by lra. rewrite Ropp_plus_distr, !exp_plus.
    generalize (exp_inverse (y / 2)) (exp_ineq1_le (y / 2)) (exp_pos (- (y / 2))). intros.
    assert (y / 2 <= exp (y / 2) - exp (- (y / 2))) by nra. nra.
  - generalize (exp_inverse y) (exp_ineq1_le (- y)) (one_le_exp y Hy) (exp_pos (- y)). intros.
    assert (0 <= 1 - exp (- y) <= y) by nra. assert (0 <= (1 - exp (- y)) ^ 2 <= y ^ 2) by nra.
    replace (_ - 1) with (exp y * (1 - exp (- y)) ^ 2 / 2) by (rewrite exp_Ropp; field; lra). nra.
Qed.

(** * Powers of the density *)

Local Definition peaked (n : nat) (w : R) : R := EL (fun t => logistic t ^ n * cos (w * t)).

Local Lemma peaked_step n w : let m := INR n + 1 in peaked (S n) w = (m ^ 2 + w ^ 2) / (4 * m ^ 2 + 2 * m) * peaked n w.
Proof.
  intro m. pose proof (pos_INR n).
  apply (EL_by_parts (fun t => logistic t ^ n * (m * (1 - 2 * sigmoid t) * cos (w * t) + w * sin (w * t)) * - / (4 * m ^ 2 + 2 * m)));
    slow.
  intro t. auto_derive; [easy |]. unfold m. destruct n; cbn [pow pred]; [simpl INR | generalize (logistic t ^ n); intro];
    unfold logistic; field; nra.
Qed.

Local Lemma peaked_pos n : 0 < peaked n 0.
Proof.
  induction n.
  - unfold peaked. rewrite (EL_ext (fun _ => 1)), EL_one; [lra | slow | intro; rewrite Rmult_0_l, cos_0; ring].
  - rewrite peaked_step. pose proof (pos_INR n). apply Rmult_lt_0_compat; [apply Rdiv_lt_0_compat; nra | easy].
Qed.

Local Lemma logistic_spread t : t ^ 2 * logistic t <= 4 * (1 - 4 * logistic t).
Proof.
  rewrite <- pow2_abs, <- logistic_abs. generalize (cosh_near_1 _ (Rabs_pos t)) (logistic_pos (Rabs t)). generalize (Rabs t). intro y.
  enough (logistic y * (2 * cosh y + 2) = 1) by nra.
  unfold logistic, sigmoid, cosh. rewrite exp_Ropp. pose proof (exp_pos y). field. lra.
Qed.

Local Lemma peaked_near n w : Rabs (peaked (S n) w / peaked (S n) 0 - 1) <= 4 * w ^ 2 / (INR n + 1).
Proof.
  pose proof (peaked_pos (S n)) as Pos. pose proof (pos_INR n).
  replace (_ - 1) with ((1 * peaked (S n) w + -1 * peaked (S n) 0) / peaked (S n) 0) by (field; lra).
  rewrite Rabs_div, (Rabs_pos_eq (peaked _ 0)) by lra. apply Rle_div_l; [easy |].
  apply Rle_trans with (2 * w ^ 2 * peaked n 0 + -8 * w ^ 2 * peaked (S n) 0); [| right; rewrite peaked_step; field; nra].
  unfold peaked. do 2 (erewrite <- EL_lin; [| | | reflexivity]; slow). apply EL_abs_le; slow. intro t.
  rewrite Rmult_0_l, cos_0. cbn [pow]. generalize (pow_lt _ n (logistic_pos t)). generalize (logistic t ^ n). intros P HP.
  generalize (versine_bounds (w * t)) (logistic_spread t) (logistic_pos t). intros.
  assert (0 <= logistic t * (1 - cos (w * t)) <= 2 * w ^ 2 * (1 - 4 * logistic t)) by (generalize (pow2_ge_0 w); split; nra).
  apply Rabs_le. split; nra.
Qed.

(** * Powers of 1 + cos x *)

Local Definition arched (n : nat) (w : R) : R := RInt (fun x => (1 + cos x) ^ n * cosh (w * x)) 0 PI.

Local Lemma arched_correct n w : is_RInt (fun x => (1 + cos x) ^ n * cosh (w * x)) 0 PI (arched n w).
Proof. apply is_RInt_cont. intro. by_smoothness. Qed.

Local Lemma by_primitive (F f : R -> R) v : is_RInt f 0 PI v -> (forall x, is_derive F x (f x)) -> (forall x, continuous f x) -> v = F PI - F 0.
Proof. intros Is D C. rewrite <- (is_RInt_unique _ _ _ _ Is). now apply is_RInt_unique, (is_RInt_derive F f). Qed.

Local Lemma arched_step n w : let m := INR n + 1 in arched (S n) w = m * (2 * m - 1) / (m ^ 2 + w ^ 2) * arched n w.
Proof.
  intro m. pose proof (pos_INR n).
  enough (Zero : (m ^ 2 + w ^ 2) * arched (S n) w + - (m * (2 * m - 1)) * arched n w = 0) by (field_simplify_eq; [lra | unfold m; nra]).
  rewrite (by_primitive (fun x => (1 + cos x) ^ n * (m * sin x * cosh (w * x) + w * (1 + cos x) * sinh (w * x))) _ _
    (integral_linear _ _ _ _ _ _ _ _ (arched_correct (S n) w) (arched_correct n w))).
  - rewrite sin_PI, cos_PI, sin_0, !Rmult_0_r, sinh_0. ring.
  - intro x. auto_derive; [easy |]. assert (One : sin x * sin x = 1 - cos x * cos x) by (generalize (sin2_cos2 x); unfold Rsqr; lra).
    unfold m. destruct n; cbn [pow pred]; [simpl INR; ring | generalize ((1 + cos x) ^ n) (INR (S n)); intros; ring [One]].
  - intro. by_smoothness.
Qed.

Local Lemma arched_flat : arched 0 0 = PI.
Proof.
  rewrite (by_primitive (fun x => x) _ _ (arched_correct 0 0)); [ring | | intro; by_smoothness].
  intro. auto_derive; [easy | rewrite Rmult_0_l, cosh_0; ring].
Qed.

Local Lemma arched_pos n : 0 < arched n 0.
Proof.
  induction n; [rewrite arched_flat; apply PI_RGT_0 |].
  rewrite arched_step. pose proof (pos_INR n). apply Rmult_lt_0_compat; [apply Rdiv_lt_0_compat; nra | easy].
Qed.

Local Lemma arched_near n w : 0 <= w -> Rabs (arched n w / arched n 0 - 1) <= 18 * exp (w * PI) * w ^ 2 / (INR n + 1).
Proof.
  intro Hw. pose proof (arched_pos n) as Pos. pose proof (pos_INR n). pose proof PI_RGT_0. set (C := 18 * _ * _).
  replace (_ - 1) with ((1 * arched n w + -1 * arched n 0) / arched n 0) by (field; lra).
  rewrite Rabs_div, (Rabs_pos_eq (arched _ 0)) by lra. apply Rle_div_l; [easy |].
  apply Rle_trans with (2 * C * arched n 0 + - C * arched (S n) 0); [| right; rewrite arched_step; field; nra].
  eapply (norm_RInt_le (V := R_NormedModule)); [left; apply PI_RGT_0 | | apply integral_linear; apply arched_correct ..].
  intros x Hx. change (norm ?y) with (Rabs y). cbv beta. rewrite Rmult_0_l, cosh_0.
  assert (0 <= cosh (w * x) - 1 <= C * (1 - cos x)).
  { replace x with (2 * (x / 2)) at 3 by lra. rewrite cos_2a_sin. pose proof PI_4.
    generalize (cosh_near_1 (w * x) ltac:(nra)) (sin_third (x / 2) ltac:(lra)) (exp_le (w * x) (w * PI) ltac:(nra)) (exp_pos (w * x)).
    intros Near Sine. pose proof (pow2_ge_0 (w * x)). split; [lra |]. assert (x ^ 2 <= 36 * sin (x / 2) ^ 2) by nra.
    assert ((w * x) ^ 2 <= 36 * w ^ 2 * sin (x / 2) ^ 2) by (generalize (pow2_ge_0 w); nra). unfold C. nra. }
  cbn [pow]. pose proof (pow_le (1 + cos x) n ltac:(generalize (COS_bound x); lra)). apply Rabs_le. split; nra.
Qed.

(** * The transform *)

Definition logistic_transform (w : R) : R := PI * w / sinh (PI * w).

Lemma sinh_pos x : 0 < x -> 0 < sinh x.
Proof. rewrite <- sinh_0 at 2. apply sinh_lt. Qed.

Local Lemma cosine_mean w : 0 < w -> peaked 0 w = logistic_transform w.
Proof.
  intro Hw. pose proof PI_RGT_0. set (Z n := peaked n w / peaked n 0 * (arched n w / arched n 0)).
  assert (Same : forall n, Z n = Z O).
  { induction n as [| n <-]; [easy |]. unfold Z. rewrite !peaked_step, !arched_step.
    generalize (pos_INR n) (peaked_pos n) (arched_pos n). intros. field. repeat split; nra. }
  assert (One : Z O = 1).
  { set (A := 4 * w ^ 2). set (B := 18 * exp (w * PI) * w ^ 2). assert (0 <= A /\ 0 <= B) as [] by (generalize (exp_pos (w * PI)); unfold A, B; nra).
    apply Rminus_diag_uniq, Rabs_eq_0, Rle_antisym; [| apply Rabs_pos]. apply le_epsilon. intros eps Heps.
    destruct (nfloor_ex ((A * B + A + B) / eps)) as [n [_ Large]]; [apply Rdiv_le_0_compat; nra |].
    apply Rlt_div_l in Large; [| exact Heps]. pose proof (pos_INR n).
    pose proof (peaked_near n w) as P. pose proof (arched_near (S n) w ltac:(lra)) as Q. rewrite S_INR in Q. fold A in P. fold B in Q.
    apply Rle_div_r in P, Q; try lra. rewrite <- (Same (S n)). unfold Z. set (x := _ / peaked _ 0) in *. set (y := _ / arched _ 0) in *.
    replace (x * y - 1) with ((x - 1) * (y - 1) + (x - 1) + (y - 1)) by ring.
    eapply Rle_trans; [do 2 (apply Rabs_plus_le; [| apply Rle_refl]); right; apply Rabs_mult |].
    generalize (Rabs_pos (x - 1)) (Rabs_pos (y - 1)). revert P Q. generalize (Rabs (x - 1)) (Rabs (y - 1)). clearbody A B. clear Z Same x y.
    intros x y **. assert (y <= B) by nra. assert (x * (INR n + 1) * y <= A * B) by nra. nra. }
  assert (Flat : peaked 0 0 = 1).
  { unfold peaked. rewrite (EL_ext (fun _ => 1)), EL_one; [lra | slow | intro; rewrite Rmult_0_l, cos_0; ring]. }
  unfold Z in One. rewrite Flat, arched_flat, (by_primitive (fun x => sinh (w * x) / w) _ _ (arched_correct 0 w)) in One;
    [| intro; auto_derive; [easy | field; lra] | intro; by_smoothness].
  rewrite Rmult_0_r, sinh_0, (Rmult_comm w) in One. pose proof (sinh_pos (PI * w) ltac:(nra)).
  rewrite <- (Rmult_1_r (logistic_transform w)), <- One. unfold logistic_transform. field. lra.
Qed.

Theorem EL_cos a w : 0 < w -> EL (fun t => cos (a - w * t)) = cos a * logistic_transform w.
Proof.
  intros <-%cosine_mean. transitivity (1 / 2 * EL (fun t => cos (a - w * t)) + 1 / 2 * EL (fun t => cos (a + w * t))).
  - rewrite (EL_reflect (fun t => cos (a - w * t)) (fun t => cos (a + w * t))); [lra | slow | intro; f_equal; ring].
  - erewrite <- EL_lin; [| | | reflexivity]; slow. rewrite <- (Rplus_0_r (cos a * _)), <- (Rmult_0_l (peaked 0 w)).
    apply EL_lin; slow. intro. rewrite cos_plus, cos_minus. field.
Qed.

(** Its derivative in w *)
Theorem EL_id_sin a w : 0 < w ->
  EL (fun t => t * sin (a - w * t)) = cos a * (logistic_transform w - logistic_transform w ^ 2 * cosh (PI * w)) / w.
Proof.
  intro Hw. set (C := fun w => EL (fun t => cos (a - w * t))). set (D := EL _). pose proof PI_RGT_0.
  pose proof (sinh_pos (PI * w) ltac:(nra)). transitivity (Derive C w); [symmetry |]; apply is_derive_unique.
  - set (V := EL (fun t => t ^ 2)). pose proof (Rabs_pos V).
    apply is_derive_Reals. intros eps Heps. exists (mkposreal _ (Rdiv_lt_0_compat eps (Rabs V + 1) Heps ltac:(lra))). cbn [pos].
    intros h Hh Small. apply Rlt_div_r in Small; [| lra].
    assert (Taylor : Rabs (1 * (1 * C (w + h) + -1 * C w) + - h * D) <= h ^ 2 * V + 0 * V).
    { unfold C, D, V. do 3 (erewrite <- EL_lin; [| | | reflexivity]; slow). apply EL_abs_le; slow. intro t.
      generalize (cos_taylor (a - w * t) (- (h * t))). replace (a - w * t + _) with (a - (w + h) * t) by ring. split_Rabs; lra. }
    replace (_ - D) with ((1 * (1 * C (w + h) + -1 * C w) + - h * D) / h) by now field.
    pose proof (Rabs_pos_lt h Hh). rewrite Rabs_div by easy. apply Rlt_div_l; [easy |].
    rewrite <- pow2_abs in Taylor. pose proof (Rle_abs V). assert (Rabs h * V < eps) by nra. nra.
  - apply (is_derive_ext_loc (fun w => cos a * logistic_transform w)).
    + apply (filter_imp (fun w => 0 < w)); [intros; symmetry; now apply EL_cos | now apply open_gt].
    + unfold logistic_transform. auto_derive; [| field]; lra.
Qed.
