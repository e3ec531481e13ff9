(** L45 and L55 on the real axis. Each smooth activation is a mixture of ReLUs, by its second derivative.
    That falls exponentially, and so does its transform. Later files use only those facts. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Meaning Smooth.Logistic Smooth.Transform.
From Certsep.Ground Require Import Basics Line Gaussian Expectation Ramp.
Local Open Scope R_scope.

Definition is_odd (a : smooth) : bool := match a with Tanh | Sigmoid => true | _ => false end.
Definition mirror (a : smooth) : R := if is_odd a then -1 else 1.

(** The slope at infinity, and the value at minus infinity *)
Definition incline (a : smooth) : R := if is_odd a then 0 else 1.
Definition bottom (a : smooth) : R := match a with Tanh => -1 | _ => 0 end.

Local Definition plain (a : smooth) (y : R) : R :=
  match a with
  | Gelu => y * Phi y
  | Tanh => 2 * sigmoid (2 * y) - 1
  | Sigmoid => sigmoid y
  | Softplus => ln (1 + exp y)
  | Silu => y * sigmoid y
  end.

Local Definition rise (a : smooth) (y : R) : R :=
  match a with
  | Gelu => Phi y + y * phi y
  | Tanh => 4 * logistic (2 * y)
  | Sigmoid => logistic y
  | Softplus => sigmoid y
  | Silu => sigmoid y + y * logistic y
  end.

Definition bend (a : smooth) (y : R) : R :=
  match a with
  | Gelu => (2 - y ^ 2) * phi y
  | Tanh => 8 * (1 - 2 * sigmoid (2 * y)) * logistic (2 * y)
  | Sigmoid => (1 - 2 * sigmoid y) * logistic y
  | Softplus => 1 * logistic y
  | Silu => (2 + y * (1 - 2 * sigmoid y)) * logistic y
  end.

Local Lemma activation_plain a y : activation a y = plain a y.
Proof.
  pose proof (exp_pos y). destruct a; cbn [activation plain]; try reflexivity; unfold sigmoid; [| lra].
  unfold tanh, sinh, cosh. replace (2 * y) with (y + y) by ring. rewrite !exp_Ropp, exp_plus. field. nra.
Qed.

Local Lemma plain_derive a (y : R) : is_derive (plain a) y (rise a y).
Proof.
  pose proof (exp_pos y). destruct a; unfold plain, rise; (auto_derive; [exact I || lra |]); try ring.
  unfold sigmoid. rewrite exp_Ropp. field. lra.
Qed.

Local Lemma rise_derive a (y : R) : is_derive (rise a) y (bend a y).
Proof. destruct a; unfold rise, bend; (auto_derive; [exact I | ring]). Qed.

Lemma bend_continuous a (y : R) : continuous (bend a) y.
Proof. destruct a; unfold bend; by_smoothness. Qed.

Lemma bend_mirror a y : bend a (- y) = mirror a * bend a y.
Proof. destruct a; cbn [bend mirror is_odd]; rewrite <- ?Ropp_mult_distr_r, ?phi_even, ?sigmoid_opp, ?logistic_even; ring. Qed.

Lemma activation_mirror a : exists c, forall y, mirror a * activation a (- y) = activation a y - incline a * y + c.
Proof.
  exists (match a with Sigmoid => -1 | _ => 0 end). intro y. rewrite !activation_plain.
  destruct a; cbn [plain mirror incline is_odd]; rewrite <- ?Ropp_mult_distr_r, ?Phi_opp, ?sigmoid_opp; try ring.
  replace (1 + exp y) with (exp y * (1 + exp (- y))) by (generalize (exp_inverse y); lra).
  rewrite ln_mult, ln_exp; generalize (exp_pos y) (exp_pos (- y)); lra.
Qed.

(** * The mixture *)

Local Lemma left_tail a t : 1 < t -> Rabs (rise a (- t)) <= 4 * t * exp (- t) /\ Rabs (plain a (- t) - bottom a) <= 4 * t * exp (- t).
Proof.
  intro Ht. pose proof (exp_pos (- t)).
  assert (Logistic : forall y, t <= y -> 0 < sigmoid (- y) <= exp (- t) /\ 0 < logistic (- y) <= exp (- t)).
  { intros y Hy. unfold logistic. generalize (sigmoid_tail y) (sigmoid_bounds (- y)) (exp_le (- y) (- t)). intros. split; split; nra. }
  destruct (Logistic t (Rle_refl t)). destruct a; cbn [rise plain bottom].
  - assert (0 < phi t <= 2 * exp (- t)).
    { split; [apply phi_pos |]. apply (Rle_trans _ _ _ (phi_le_exp t)), Rle_trans with (exp (ln 2 + - t)).
      - apply exp_le. generalize ln_lt_2 (pow2_ge_0 (t - 1)). lra.
      - rewrite exp_plus, exp_ln; lra. }
    pose proof (Phi_tail_le t ltac:(lra)) as Tail. apply Rle_div_r in Tail; [| lra]. pose proof (Phi_bounds (- t)).
    rewrite phi_even. split; apply Rabs_le; split; nra.
  - rewrite <- Ropp_mult_distr_r. destruct (Logistic (2 * t)); [lra |]. split; apply Rabs_le; split; nra.
  - split; apply Rabs_le; split; nra.
  - assert (ln 1 <= ln (1 + exp (- t)) <= ln (exp (exp (- t)))) as Between by (split; apply ln_le; lra || apply exp_ineq1_le).
    rewrite ln_1, ln_exp in Between. split; apply Rabs_le; split; nra.
  - split; apply Rabs_le; split; nra.
Qed.

Theorem mixture a y : line_integral (fun t => bend a t * relu (y - t)) (activation a y - bottom a).
Proof.
  set (G t := - rise a (- t) * (y + t) - plain a (- t)).
  eapply line_integral_ext; [apply line_integral_reflect,
    (line_integral_derive_from G (fun t => bend a (- t) * (y + t)) (fun t => bend a (- t) * relu (y + t)) (- y) (- bottom a)) | |].
  - intros. rewrite relu_neg_eq; lra.
  - intros. rewrite relu_pos_eq; lra.
  - intro t. unfold G. auto_derive; [repeat split; eexists; [apply rise_derive | apply plain_derive] |].
    rewrite (is_derive_unique (fun x : R => rise a x) _ _ (rise_derive a _)), (is_derive_unique (fun x : R => plain a x) _ _ (plain_derive a _)). ring.
  - intro. destruct a; unfold bend; by_smoothness.
  - apply (is_lim_of_rate _ _ (4 * (Rabs y + 2) * 27)). intros t Ht. destruct (left_tail a t Ht) as [Rise Plain].
    replace (G t - _) with (- (rise a (- t) * (y + t) + (plain a (- t) - bottom a))) by (unfold G; ring). rewrite Rabs_Ropp.
    apply Rle_trans with (t * (4 * t * exp (- t) * ((Rabs y + 2) * t - 1) + 4 * t * exp (- t))).
    + apply Rmult_le_compat_l, Rabs_plus_le; [lra | apply Rabs_mult_le; [exact Rise | split_Rabs; nra] | exact Plain].
    + enough (t ^ 3 * exp (- t) <= 27) by (generalize (Rabs_pos y); nra).
      replace (- t) with (- (t / 3) + - (t / 3) + - (t / 3)) by lra. rewrite !exp_plus.
      generalize (pow_incr (t / 3 * exp (- (t / 3))) 1 3 ltac:(generalize (exp_beats_id (t / 3)) (exp_pos (- (t / 3))); nra)). lra.
  - intro. cbv beta. rewrite Ropp_involutive. reflexivity.
  - unfold G. rewrite activation_plain, Ropp_involutive. ring.
Qed.

(** * The second derivative is integrable against exp (rate |t|). For GELU the rate r is free. *)

Definition rate (a : smooth) (r : R) : R := match a with Gelu => r | Tanh => 7 / 4 | _ => 7 / 8 end.
Definition heft (a : smooth) (r : R) : R := match a with Gelu => 128 * exp ((r + 2) ^ 2 / 2) | _ => 1024 end.

Lemma rate_pos a r : 0 < r -> 0 < rate a r.
Proof. destruct a; cbn [rate]; lra. Qed.

Lemma heft_pos a r : 0 < heft a r.
Proof. generalize (exp_pos ((r + 2) ^ 2 / 2)). destruct a; cbn [heft]; lra. Qed.

Local Lemma bend_falls a r t : Rabs (bend a t) <= heft a r / 64 * exp (- (rate a r + 1 / 16) * Rabs t).
Proof.
  pose proof (Rabs_pos t).
  assert (Logistic : forall y, Rabs (logistic y) <= exp (- Rabs y)) by (intro y; generalize (logistic_bounds y) (logistic_pos y); split_Rabs; lra).
  assert (Sign : forall y, Rabs (1 - 2 * sigmoid y) <= 1) by (intro y; generalize (sigmoid_bounds y); split_Rabs; lra).
  assert (Common : forall f, Rabs f <= 2 + 1 * Rabs t -> Rabs (f * logistic t) <= 1024 / 64 * exp (- (7 / 8 + 1 / 16) * Rabs t)).
  { intros f Hf. apply (Rle_trans _ _ _ (Rabs_mult_le _ _ _ _ Hf (Logistic t))).
    replace (- (_ + _) * Rabs t) with (Rabs t / 16 + - Rabs t) by lra. rewrite exp_plus.
    generalize (exp_ineq1_le (Rabs t / 16)) (exp_pos (- Rabs t)). nra. }
  destruct a; cbn [bend rate heft].
  - apply Rle_trans with (2 * (exp (3 / 4 * Rabs t) * exp (3 / 4 * Rabs t)) * exp (- t ^ 2 / 2)).
    + apply Rabs_mult_le; [| generalize (phi_le_exp t) (phi_pos t); split_Rabs; lra]. rewrite <- (pow2_abs t).
      generalize (exp_ineq1_le (3 / 4 * Rabs t)). intro. apply Rabs_le. split; nra.
    + replace (128 * _ / 64) with (2 * exp ((r + 2) ^ 2 / 2)) by field. rewrite !(Rmult_assoc 2), <- !exp_plus.
      apply Rmult_le_compat_l, exp_le; [lra |]. rewrite <- (pow2_abs t). generalize (pow2_ge_0 (Rabs t - r - 2)). lra.
  - eapply Rle_trans; [apply Rabs_mult_le; [apply Rabs_mult_le; [right; apply Rabs_pos_eq; lra | apply Sign] | apply Logistic] |].
    generalize (exp_le (- Rabs (2 * t)) (- (7 / 4 + 1 / 16) * Rabs t) ltac:(split_Rabs; lra)) (exp_pos (- Rabs (2 * t))). lra.
  - apply Common. generalize (Sign t). lra.
  - apply Common. rewrite Rabs_R1. lra.
  - apply Common, Rabs_plus_le; [split_Rabs; lra | rewrite Rmult_comm; apply Rabs_mult_le; [apply Sign | lra]].
Qed.

Local Lemma bend_majorant a r F B t : Rabs F <= B * exp (rate a r * Rabs t) -> Rabs (bend a t * F) <= heft a r / 16 * B * logistic (t / 16).
Proof.
  intro Bound. apply (Rle_trans _ _ _ (Rabs_mult_le _ _ _ _ (bend_falls a r t) Bound)).
  assert (0 <= heft a r * B) by (generalize (heft_pos a r) (Rabs_pos F) (exp_pos (rate a r * Rabs t)); intros; assert (0 <= B) by nra; nra).
  generalize (proj2 (logistic_bounds (t / 16))). replace (- Rabs (t / 16)) with (- (rate a r + 1 / 16) * Rabs t + rate a r * Rabs t) by (split_Rabs; lra).
  rewrite exp_plus. nra.
Qed.

Theorem mixture_le a r F B v : line_integral (fun t => bend a t * F t) v ->
  (forall t, Rabs (F t) <= B * exp (rate a r * Rabs t)) -> Rabs v <= heft a r * B.
Proof.
  intros Is Bound. replace (heft a r * B) with (heft a r / 16 * B * 16) by field.
  apply (line_integral_abs_le _ _ _ _ Is (line_integral_scal _ _ _ (stretched_logistic 16 ltac:(lra)))). intro. apply bend_majorant, Bound.
Qed.

Lemma bend_integrable a : exists v, line_integral (bend a) v.
Proof.
  refine (line_integral_compare _ _ _ (bend_continuous a) _ _ (line_integral_scal (heft a 1 / 16 * 1) _ _ (stretched_logistic 16 _)));
    [intro; by_smoothness | | lra].
  intro t. rewrite <- (Rmult_1_r (bend a t)). apply bend_majorant. rewrite Rabs_R1, Rmult_1_l. apply one_le_exp.
  generalize (rate_pos a 1 Rlt_0_1) (Rabs_pos t). nra.
Qed.

Lemma lipschitz_activation a : lipschitz (heft a 1) (activation a).
Proof.
  intros x y. apply (mixture_le a 1 (fun t => relu (x - t) - relu (y - t))).
  - apply (line_integral_ext _ _ _ _ (line_integral_lin 1 (-1) _ _ _ _ (mixture a x) (mixture a y))); intros; ring.
  - intro t. apply (Rle_trans _ _ _ (lipschitz_relu _ _)). replace (x - t - _) with (x - y) by ring.
    generalize (one_le_exp (rate a 1 * Rabs t) ltac:(generalize (rate_pos a 1 Rlt_0_1) (Rabs_pos t); nra)) (Rabs_pos (x - y)). nra.
Qed.
#[global] Hint Resolve lipschitz_activation : lipschitz.

(** * The transform, as a formula in x = [fall a w] and exp (- x) *)

Definition quarter (a : smooth) : nat := if is_odd a then 1 else 0.
Definition fall (a : smooth) (w : R) : R := match a with Gelu => w ^ 2 / 2 | Tanh => PI / 2 * w | _ => PI * w end.
Definition multiplier (a : smooth) (w : R) : R :=
  let x := fall a w in let e := exp (- x) in let q := 2 * x / (1 - e ^ 2) in
  match a with Gelu => 1 + 2 * x | Tanh => 2 * w * q | Sigmoid => w * q | Softplus => q | Silu => q ^ 2 * (1 + e ^ 2) / 2 end * e.

Local Lemma below_1 x : 0 < x -> 0 < exp (- x) < 1.
Proof. split; [apply exp_pos | rewrite <- exp_0; apply exp_increasing; lra]. Qed.

Local Lemma transform_by_exp w : 0 < w -> logistic_transform w = 2 * (PI * w) / (1 - exp (- (PI * w)) ^ 2) * exp (- (PI * w)).
Proof.
  intro Hw. pose proof (below_1 (PI * w) ltac:(generalize PI_RGT_0; nra)). unfold logistic_transform, sinh.
  rewrite <- (Rinv_inv (exp (PI * w))), <- exp_Ropp. field. nra.
Qed.

Local Lemma sigmoid_transform c w : 0 < w ->
  line_integral (fun t => (1 - 2 * sigmoid t) * cos (c - w * t) * logistic t) (w * (cos (c + PI / 2) * logistic_transform w)).
Proof.
  intro Hw. rewrite <- EL_cos, <- (EL_by_parts (fun t => cos (c - w * t)) (fun t => (1 - 2 * sigmoid t) * cos (c - w * t))); slow;
    [apply EL_correct; slow |].
  intro t. auto_derive; [exact I |]. replace (c + PI / 2 - w * t) with (PI / 2 + (c - w * t)) by ring. unfold Rminus. rewrite sin_cos. ring.
Qed.

Theorem bend_transform a c w : 0 < w ->
  line_integral (fun t => bend a t * cos (c - w * t)) (multiplier a w * cos (c + INR (quarter a) * PI / 2)).
Proof.
  intro Hw. pose proof PI_RGT_0. pose proof (below_1 (PI * w) ltac:(nra)).
  destruct a; cbv [multiplier fall bend quarter is_odd INR]; rewrite ?Rmult_1_l; try replace (c + 0 * PI / 2) with c by field.
  - eapply line_integral_ext; [apply (E_correct (fun t => 2 * cos (c + - w * t) + -1 * (t * (t * cos (c + - w * t))))); moderate | |].
    { intro t. cbv beta. replace (c + - w * t) with (c - w * t) by ring. ring. }
    rewrite E_lin, (E_stein _ (fun t => 1 * cos (c + - w * t) + w * (t * sin (c + - w * t)))), E_lin,
      (E_stein _ (fun t => - w * cos (c + - w * t))), E_scal, E_cos_affine; moderate; try (intro; auto_derive; [exact I | ring]).
    replace (- (- w) ^ 2 / 2) with (- (w ^ 2 / 2)) by field. field.
  - apply (line_integral_ext _ _ _ _ (line_integral_scal 4 _ _ (line_integral_affine _ _ (/ 2) 0 ltac:(lra) (sigmoid_transform c (w / 2) ltac:(lra))))).
    + intro t. replace ((t - 0) / / 2) with (2 * t) by field. replace (w / 2 * (2 * t)) with (w * t) by field. field.
    + rewrite transform_by_exp by lra. replace (PI * (w / 2)) with (PI / 2 * w) by field. unfold Rdiv. lra.
  - apply (line_integral_ext _ _ _ _ (sigmoid_transform c w Hw)); [intro | rewrite transform_by_exp by lra]; ring.
  - eapply line_integral_ext; [apply (EL_correct (fun t => cos (c - w * t))); slow | intro; cbv beta; ring |].
    rewrite EL_cos, transform_by_exp by lra. ring.
  - eapply line_integral_ext; [apply (EL_correct (fun t => (2 + t * (1 - 2 * sigmoid t)) * cos (c - w * t))); slow | intro; cbv beta; ring |].
    rewrite (EL_by_parts (fun t => t * cos (c - w * t)) _ 1 (fun t => 1 * cos (c - w * t) + - w * (t * sin (c - w * t)))); slow;
      [| intro; auto_derive; [exact I | unfold Rminus; ring]].
    erewrite EL_lin; [| | | intro; reflexivity]; slow. rewrite EL_cos, EL_id_sin, transform_by_exp by lra. unfold cosh.
    rewrite <- (Rinv_inv (exp (PI * w))), <- exp_Ropp. field. nra.
Qed.

(** A bound from w on *)
Definition summit (a : smooth) (w : R) : R := (4 + 2 * fall a w) ^ 2 * exp (- fall a w).

Theorem multiplier_le a w0 w : 0 < w0 <= w -> Rabs (multiplier a w) <= summit a w0.
Proof.
  intro Hw. pose proof PI2_1. assert (Falls : 0 < fall a w0 <= fall a w) by (destruct a; cbn [fall]; nra).
  pose proof (below_1 (fall a w) ltac:(lra)) as Small. apply Rle_trans with (summit a w); unfold multiplier, summit.
  - apply Rabs_mult_le; [| split_Rabs; lra]. set (q := 2 * fall a w / _).
    assert (Hq : 0 <= q <= 1 + 2 * fall a w).
    { split; [apply Rdiv_le_0_compat | apply Rle_div_l]; try nra. pose proof (exp_ineq1_le (fall a w)).
      assert ((1 + fall a w) * exp (- fall a w) <= 1) by (generalize (exp_inverse (fall a w)); nra).
      assert (((1 + fall a w) * exp (- fall a w)) ^ 2 <= 1 ^ 2) by (apply pow_incr; nra). nra. }
    clearbody q. assert (0 <= q ^ 2 <= (1 + 2 * fall a w) ^ 2) by nra. assert (0 <= exp (- fall a w) ^ 2 <= 1) by nra.
    assert (is_odd a = true -> w <= fall a w) as Odd by (destruct a; cbn [fall is_odd]; discriminate || nra).
    destruct a; try specialize (Odd eq_refl); set (x := fall _ w) in *; clearbody x; apply Rabs_le; split; nra.
  - revert Falls. generalize (fall a w0) (fall a w). clear. intros x y Hx.
    replace (- x) with ((y - x) / 2 + (y - x) / 2 + - y) by lra. rewrite !exp_plus, <- Rmult_assoc.
    apply Rmult_le_compat_r; [left; apply exp_pos |]. pose proof (exp_ineq1_le ((y - x) / 2)).
    generalize (pow_incr (4 + 2 * y) ((4 + 2 * x) * exp ((y - x) / 2)) 2 ltac:(nra)). lra.
Qed.
