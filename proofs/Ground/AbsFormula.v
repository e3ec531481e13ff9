(** The formula |y| = (2/pi) * integral of (1 - cos ty)/t^2 over t > 0, and its mean. It takes
    the place of Fourier inversion in L4. *)

From Coq Require Import Reals Lra Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Line Gaussian Expectation Tame Mean Ramp Exchange.
Local Open Scope R_scope.

Definition versine_kernel (y t : R) : R := (1 - cos (t * y)) / t ^ 2.

Lemma versine_bounds u : 0 <= 1 - cos u <= u ^ 2 / 2.
Proof.
  replace u with (2 * (u / 2)) at 1 2 by field. rewrite cos_2a_sin.
  generalize (lipschitz_sin (u / 2) 0). rewrite sin_0. split_Rabs; nra.
Qed.

Lemma versine_kernel_bounds y t : 0 < t ->
  0 <= versine_kernel y t /\ versine_kernel y t <= y ^ 2 / 2 /\ versine_kernel y t <= 2 / t ^ 2.
Proof.
  intro Ht. pose proof (versine_bounds (t * y)). assert (0 < t ^ 2) by nra. repeat split.
  - now apply Rdiv_le_0_compat.
  - apply Rle_div_l; lra.
  - apply Rmult_le_compat_r; [now left; apply Rinv_0_lt_compat |].
    generalize (COS_bound (t * y)). lra.
Qed.

Lemma versine_kernel_lipschitz y a b : 0 < a ->
  lipschitz_on a b ((Rabs y + 4 / a) / a ^ 2) (versine_kernel y).
Proof.
  intro Ha. apply (lipschitz_on_of_derive _ _ _ _
    (fun t => (y * sin (t * y) + (2 * cos (t * y) - 2) / t) / t ^ 2)).
  intros t Ht. split; [unfold versine_kernel; auto_derive; [nra | field; lra] |].
  assert (Inv : forall u v, 0 < u <= v -> Rabs (/ v) <= / u).
  { intros. rewrite Rabs_pos_eq; [apply Rinv_le_contravar | left; apply Rinv_0_lt_compat]; lra. }
  apply Rabs_mult_le; [apply Rabs_plus_le | apply Inv; nra].
  - rewrite <- (Rmult_1_r (Rabs y)). apply Rabs_mult_le; [lra | apply Rabs_sin_le].
  - apply Rabs_mult_le; [apply Rabs_le; generalize (COS_bound (t * y)) | apply Inv]; lra.
Qed.

Lemma versine_kernel_integrable y a b : 0 < a <= b -> ex_RInt (versine_kernel y) a b.
Proof. intros [Ha Hb]. eapply lipschitz_on_integrable, versine_kernel_lipschitz; easy. Qed.

(** * The formula, up to a constant *)

Local Notation piece a b := (RInt (versine_kernel 1) a b).

Local Lemma piece_bounds a b : 0 < a <= b ->
  0 <= piece a b /\ piece a b <= b / 2 /\ piece a b <= 2 / a.
Proof.
  intro H. pose proof (versine_kernel_integrable 1 a b H) as I.
  assert (Below : forall (g : R -> R) (v : R), is_RInt g a b v ->
            (forall t, 0 < t -> versine_kernel 1 t <= g t) -> piece a b <= v).
  { intros g v G Hg. apply (is_RInt_le (versine_kernel 1) g a b); try easy.
    - now apply (RInt_correct (V := R_CompleteNormedModule)).
    - intros. apply Hg. lra. }
  repeat split.
  - apply RInt_ge_0; try easy. intros. apply versine_kernel_bounds. lra.
  - apply Rle_trans with ((b - a) * (1 ^ 2 / 2)); [| lra].
    apply (Below (fun _ => 1 ^ 2 / 2)); [apply (is_RInt_const (V := R_NormedModule)) |].
    apply versine_kernel_bounds.
  - assert (0 < / b) by (apply Rinv_0_lt_compat; lra).
    apply Rle_trans with (-2 / b - -2 / a); [| lra].
    apply (Below (fun t => 2 / t ^ 2)); [| apply versine_kernel_bounds].
    apply (is_RInt_derive (fun t => -2 / t)); rewrite Rmin_left by easy; intros t Ht;
      [auto_derive; [| field]; lra | by_smoothness].
Qed.

Local Lemma piece_compare a b u v : 0 < a <= b -> 0 < u <= v ->
  piece u v <= piece a b + a / 2 + 2 / b.
Proof.
  intros Hab Huv. set (lo := Rmin a u). set (hi := Rmax b v).
  assert (Hlo : 0 < lo <= a /\ lo <= u) by (unfold lo, Rmin; destruct Rle_dec; lra).
  assert (Hhi : b <= hi /\ v <= hi) by (split; [apply Rmax_l | apply Rmax_r]).
  assert (Split : forall x y, lo <= x <= y -> y <= hi ->
            piece lo x + piece x y + piece y hi = piece lo hi).
  { intros x y Hx Hy. rewrite <- (RInt_Chasles _ lo y hi), <- (RInt_Chasles _ lo x y);
      [easy | apply versine_kernel_integrable; lra ..]. }
  generalize (Split a b) (Split u v) (piece_bounds lo a) (piece_bounds b hi)
    (piece_bounds lo u) (piece_bounds v hi). lra.
Qed.

Local Definition abs_constant (c : R) : Prop := forall y a b, 0 < a < b ->
  Rabs (c * Rabs y - RInt (versine_kernel y) a b) <= a / 2 * y ^ 2 + 2 / b.

Local Lemma versine_kernel_rescale y a b : 0 < a <= b -> y <> 0 ->
  RInt (versine_kernel y) a b = Rabs y * piece (Rabs y * a) (Rabs y * b).
Proof.
  intros H Hy. pose proof (Rabs_pos_lt y Hy). apply is_RInt_unique.
  rewrite <- (Rplus_0_r (Rabs y * a)), <- (Rplus_0_r (Rabs y * b)).
  eapply is_RInt_ext; [| apply (is_RInt_scal (V := R_NormedModule)), is_RInt_comp_lin,
    (RInt_correct (V := R_CompleteNormedModule)), versine_kernel_integrable; nra].
  rewrite Rmin_left by easy. intros t Ht. unfold versine_kernel. as_reals.
  replace (cos ((Rabs y * t + 0) * 1)) with (cos (t * y)); [field; nra |].
  unfold Rabs. destruct Rcase_abs; [rewrite <- cos_neg |]; f_equal; ring.
Qed.

Local Lemma abs_constant_exists : exists c, abs_constant c.
Proof.
  destruct (completeness (fun v => exists a b, 0 < a <= b /\ v = piece a b))
    as (c & Upper & Least).
  { exists (piece 1 1 + 1 / 2 + 2 / 1). intros v (a & b & H & ->). apply piece_compare; lra. }
  { exists (piece 1 1), 1, 1. split; [lra | easy]. }
  exists c. intros y a b H. assert (0 < 2 / b) by (apply Rdiv_lt_0_compat; lra).
  destruct (Req_dec y 0) as [-> | Hy].
  - rewrite (RInt_ext _ (fun _ => 0)), RInt_const.
    + as_reals. rewrite Rabs_R0. split_Rabs; lra.
    + intros. unfold versine_kernel. rewrite Rmult_0_r, cos_0. as_reals. lra.
  - rewrite versine_kernel_rescale, <- (pow2_abs y) by (easy || lra).
    pose proof (Rabs_pos_lt y Hy) as Hr. set (r := Rabs y) in *.
    assert (Hab : 0 < r * a <= r * b) by nra.
    assert (piece (r * a) (r * b) <= c) by (apply Upper; eauto).
    assert (c <= piece (r * a) (r * b) + r * a / 2 + 2 / (r * b))
      by (apply Least; intros v (u & w & Huw & ->); now apply piece_compare).
    replace (2 / b) with (r * (2 / (r * b))) by (field; lra). rewrite Rabs_pos_eq; nra.
Qed.

Local Lemma mean_abs_constant c d Y a b : abs_constant c -> tame Y -> 0 < a < b ->
  let f := fun t => (1 - mean d (fun z => cos (t * Y z))) / t ^ 2 in
  ex_RInt f a b /\
  Rabs (c * mean d (fun z => Rabs (Y z)) - RInt f a b)
  <= a / 2 * mean d (fun z => Y z ^ 2) + 2 / b.
Proof.
  intros C HY H f. set (F := fun t z => versine_kernel (Y z) t).
  set (K := fun z => (Rabs (Y z) + 4 / a) / a ^ 2).
  assert (HF : forall t, tame (F t)) by (intro; unfold F, versine_kernel; tame).
  assert (HK : tame K) by (unfold K; tame).
  assert (Lip : forall z, length z = d -> lipschitz_on a b (K z) (fun t => F t z))
    by (intros; now apply versine_kernel_lipschitz).
  assert (Same : forall t, mean d (F t) = f t).
  { intro t. unfold F, f, versine_kernel, Rdiv.
    rewrite (mean_ext d _ _ (fun z _ => Rmult_comm _ _)), mean_scal, mean_minus, mean_const
      by tame.
    apply Rmult_comm. }
  split.
  - apply (ex_RInt_ext (fun t => mean d (F t))); [auto |].
    apply (lipschitz_on_integrable a b (mean d K)); [lra | now apply mean_lipschitz_on].
  - rewrite <- (RInt_ext (fun t => mean d (F t))) by auto.
    rewrite <- (mean_const d (2 / b)), <- !mean_scal, <- mean_plus by tame.
    apply (mean_RInt_close d F K); try easy; tame. intros. now apply C.
Qed.

(** * The constant is pi/2, as the case of one normal variable shows *)

Local Lemma normal_piece a b : 0 < a < b ->
  Rabs (RInt (fun t => (1 - exp (- t ^ 2 / 2)) / t ^ 2) a b - sqrt (2 * PI) / 2) <= 2 * a + 2 / b.
Proof.
  intro H. pose proof sqrt_2PI_pos as Hr. set (r := sqrt (2 * PI)) in *.
  assert (Hexp : forall t, exp (- t ^ 2 / 2) = r * phi t)
    by (intro; unfold phi; fold r; field; lra).
  assert (Bell : forall t, 0 < r * phi t <= 1 /\ 1 - r * phi t <= t ^ 2 / 2).
  { intro t. rewrite <- Hexp. generalize (exp_pos (- t ^ 2 / 2)) (exp_ineq1_le (- t ^ 2 / 2))
      (exp_le (- t ^ 2 / 2) 0 ltac:(nra)). rewrite exp_0. lra. }
  set (G := fun t => r * Phi t - (1 - r * phi t) / t).
  rewrite (is_RInt_unique _ a b (G b - G a)).
  - assert (Quotient : forall t, 0 < t ->
      0 <= (1 - r * phi t) / t /\ (1 - r * phi t) / t <= t / 2 /\ (1 - r * phi t) / t <= / t).
    { intros t Ht. specialize (Bell t). repeat split;
        [apply Rdiv_le_0_compat | apply Rle_div_l | apply Rle_div_l; [| rewrite Rinv_l]]; lra. }
    assert (Near : Rabs (r * Phi a - r * Phi 0) <= 1 * Rabs (a - 0)).
    { apply (lipschitz_of_derive (fun t => r * Phi t) (fun t => r * phi t)); intro t;
        [auto_derive; [easy | ring] | apply Rabs_le; specialize (Bell t); lra]. }
    assert (Far : 0 <= r * (1 - Phi b) <= / b).
    { rewrite <- Phi_opp. split; [generalize (Phi_bounds (- b)); nra |].
      apply Rle_trans with (r * (phi b / b)); [apply Rmult_le_compat_l, Phi_tail_le; lra |].
      generalize (Bell b) (Rinv_0_lt_compat b ltac:(lra)). unfold Rdiv. nra. }
    rewrite Phi_0 in Near. generalize (Quotient a ltac:(lra)) (Quotient b ltac:(lra)).
    unfold G. split_Rabs; lra.
  - apply (is_RInt_derive G); rewrite Rmin_left by lra; intros t Ht; [| by_smoothness].
    unfold G. rewrite Hexp. auto_derive; [| field]; lra.
Qed.

Local Lemma abs_constant_value : abs_constant (PI / 2).
Proof.
  destruct abs_constant_exists as [c C]. replace (PI / 2) with c; [easy |].
  pose proof sqrt_2PI_pos.
  assert (Zero : Rabs (c * (2 * phi 0) - sqrt (2 * PI) / 2) <= 0).
  { apply (le_of_halving _ _ 5). intro n. pose proof (pow_R1_Rle 2 n ltac:(lra)) as Hn.
    set (N := 2 ^ n) in *.
    assert (Hab : 0 < / N < 2 * N).
    { split; [apply Rinv_0_lt_compat; lra |]. generalize (Rinv_le_contravar 1 N Rlt_0_1 Hn). lra. }
    destruct (mean_abs_constant c 1 (fun z => hd 0 z) _ _ C tame_hd Hab) as [_ Bound].
    cbn [mean hd] in Bound. change (E (fun a => Rabs a)) with (E Rabs) in Bound.
    rewrite E_square, E_abs, (RInt_ext _ (fun t => (1 - exp (- t ^ 2 / 2)) / t ^ 2)) in Bound
      by (intros; now rewrite E_cos).
    revert Bound. generalize (normal_piece _ _ Hab).
    replace (2 / (2 * N)) with (/ N) by (field; lra). split_Rabs; lra. }
  assert (Equal : c * (2 * phi 0) = sqrt (2 * PI) / 2) by (split_Rabs; lra).
  replace c with (c * (2 * phi 0) * sqrt (2 * PI) / 2) by (rewrite phi_0; field; lra).
  rewrite Equal. generalize sqrt_2PI_sqr. lra.
Qed.

(** * The formula, cut at both ends, and its mean *)

Theorem abs_formula y a b : 0 < a < b ->
  Rabs (PI / 2 * Rabs y - RInt (fun t => (1 - cos (t * y)) / t ^ 2) a b) <= a / 2 * y ^ 2 + 2 / b.
Proof. apply abs_constant_value. Qed.

Theorem mean_abs_formula d Y a b : tame Y -> 0 < a < b ->
  let f := fun t => (1 - mean d (fun z => cos (t * Y z))) / t ^ 2 in
  ex_RInt f a b /\
  Rabs (PI / 2 * mean d (fun z => Rabs (Y z)) - RInt f a b)
  <= a / 2 * mean d (fun z => Y z ^ 2) + 2 / b.
Proof. apply mean_abs_constant, abs_constant_value. Qed.

Theorem mean_abs_integral d Y : tame Y ->
  is_RInt_gen (fun t => (1 - mean d (fun z => cos (t * Y z))) / t ^ 2) (at_right 0) far_right
    (PI / 2 * mean d (fun z => Rabs (Y z))).
Proof.
  intro HY. apply filterlimi_locally. intros [eps Heps]. set (V := mean d (fun z => Y z ^ 2)).
  assert (HV : 0 <= V) by (apply mean_nonneg; [tame | intros; apply pow2_ge_0]).
  set (small := eps / (V + 1)). assert (Hs : 0 < small) by (apply Rdiv_lt_0_compat; lra).
  exists (fun a => 0 < a < small) (fun b => Rmax small (4 / eps) < b);
    [| now exists (Rmax small (4 / eps)) |].
  - exists (mkposreal small Hs). intros a Ha Pos. change (Rabs (a - 0) < small) in Ha.
    split_Rabs; lra.
  - intros a b [Ha Small] [Hb Large]%Rmax_Rlt.
    destruct (mean_abs_formula d Y a b HY) as [I Bound]; [lra |]. fold V in Bound.
    eexists. split; [apply (RInt_correct (V := R_CompleteNormedModule)), I |].
    apply Rlt_div_r in Small; [| lra]. apply Rlt_div_l in Large; [| lra].
    assert (2 / b < eps / 2) by (apply Rlt_div_l; lra).
    apply (norm_compat1 (V := R_NormedModule)). change norm with Rabs. as_reals.
    rewrite Rabs_minus_sym. eapply Rle_lt_trans; [apply Bound | simpl; lra].
Qed.

(** The characteristic function of a tame variable determines its mean size. *)
Corollary mean_abs_of_cos d Y d' Y' : tame Y -> tame Y' ->
  (forall t, mean d (fun z => cos (t * Y z)) = mean d' (fun z => cos (t * Y' z))) ->
  mean d (fun z => Rabs (Y z)) = mean d' (fun z => Rabs (Y' z)).
Proof.
  intros HY HY' Same. apply (Rmult_eq_reg_l (PI / 2)); [| generalize PI_RGT_0; lra].
  pose proof (fun f => is_RInt_gen_unique (V := R_CompleteNormedModule)
                         (Fa := at_right 0) (Fb := far_right) f) as Value.
  rewrite <- (Value _ _ (mean_abs_integral d Y HY)), <- (Value _ _ (mean_abs_integral d' Y' HY')).
  f_equal. apply FunctionalExtensionality.functional_extensionality. intro t. now rewrite Same.
Qed.
