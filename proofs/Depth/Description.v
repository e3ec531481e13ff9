(** L46.1 to L46.3. A function of the noise is an affine one plus a rest, and so is its activation. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Rcomplements Hierarchy Derive.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Gaussian Expectation Tame Mean Ramp.
From Certsep.Depth Require Import Law Projection Layers.
Import ListNotations.
Local Open Scope R_scope.

(** * Rests. Up to the second layer's inputs they are also [orthogonal] to every affine function. *)

Record is_rest (d : nat) (orthogonal : bool) (U : vector -> R) (drift r : R) : Prop := {
  rest_tame : tame U;
  rest_mean : Rabs (mean d U) <= drift;
  rest_nonneg : 0 <= r;
  rest_square : mean d (fun z => U z ^ 2) <= r ^ 2;
  rest_orthogonal : orthogonal = true -> fluctuation d U r }.

Lemma rest_of_fluctuation d o U r : fluctuation d U r -> is_rest d o U 0 r.
Proof. intro F. split; try apply F; [rewrite (fluctuation_mean _ _ _ F), Rabs_R0; lra | easy]. Qed.

Lemma no_fluctuation d : fluctuation d (fun _ => 0) 0.
Proof. exact (fluctuation_sum d (fun (_ : unit) _ => 0) (fun _ => 0) [] ltac:(easy)). Qed.

Lemma rest_sum d o w U V a b r q : is_rest d o U a r -> is_rest d o V b q ->
  is_rest d o (fun z => w * U z + V z) (Rabs w * a + b) (Rabs w * r + q).
Proof.
  intros [TU MU Hr SU FU] [TV MV Hq SV FV]. assert (Hw : 0 <= Rabs w * r) by (apply Rmult_le_pos; [apply Rabs_pos | easy]).
  assert (Scaled : mean d (fun z => (w * U z) ^ 2) <= (Rabs w * r) ^ 2).
  { rewrite (mean_ext d _ (fun z => w ^ 2 * U z ^ 2)), mean_scal, Rpow_mult_distr, pow2_abs by (tame || intros; ring).
    apply Rmult_le_compat_l; [apply pow2_ge_0 | easy]. }
  split; [tame | | lra | | intro; apply fluctuation_plus; [apply fluctuation_scal |]; auto].
  - rewrite mean_plus, mean_scal by tame. apply Rabs_plus_le; [apply Rabs_mult_le; [apply Rle_refl |] |]; easy.
  - rewrite (mean_ext d _ (fun z => (w * U z) ^ 2 + V z ^ 2 + 2 * (w * U z * V z))) by (intros; ring).
    rewrite !mean_plus, mean_scal by tame. generalize (mean_product_le d (fun z => w * U z) V _ q ltac:(tame) TV Hw Hq Scaled SV). lra.
Qed.

(** * The positive part of an affine function *)

(** t is |m|/s. Any will do if s is 0. *)
Definition is_distance (t m s : R) : Prop := 0 <= t /\ (s = 0 \/ t * s = Rabs m).

Lemma relu_of_affine v m t : is_distance t m (magnitude v) ->
  exists U, fluctuation (length v) U (magnitude v * roughness (- t)) /\ forall z,
    relu (m + dot v z) = relu m + magnitude v * ramp (- t) + (if Rlt_dec 0 m then 1 - Phi (- t) else Phi (- t)) * dot v z + U z.
Proof.
  intros [Ht Is]. destruct (magnitude_nonneg v) as [Hs | Zero].
  - destruct Is as [| Is]; [lra |]. set (s := magnitude v) in *. set (u := map (Rmult (/ s)) v). set (y := m / s).
    assert (Unit : magnitude u = 1) by (unfold u; rewrite magnitude_scal, Rabs_pos_eq by (now left; apply Rinv_0_lt_compat); fold s; field; lra).
    assert (Hy : y = if Rlt_dec 0 m then t else - t) by (refine (Rmult_eq_reg_r s _ _ _ (Rgt_not_eq _ _ Hs)); replace (y * s) with m by (unfold y; field; lra); destruct Rlt_dec; split_Rabs; lra).
    exists (fun z => s * residual y (dot u z)). split.
    + generalize (fluctuation_scal _ s _ _ (fluctuation_residual u y Unit)). unfold u at 1. rewrite map_length, Rabs_pos_eq by lra.
      replace (roughness (- t)) with (roughness y); [easy |]. rewrite Hy. destruct Rlt_dec; now rewrite ?roughness_even.
    + intro z. replace (m + dot v z) with (s * (y + dot u z)) by (unfold u, y; rewrite dot_scal_l; field; lra).
      replace (dot v z) with (s * dot u z) by (unfold u; rewrite dot_scal_l; field; lra). rewrite relu_scal by lra. unfold residual.
      generalize (relu (y + dot u z)). intro. rewrite Hy. destruct Rlt_dec.
      * rewrite (ramp_reflect t), Phi_opp, relu_pos_eq by lra. split_Rabs; lra.
      * rewrite relu_neg_eq by lra. ring.
  - exists (fun _ => 0). rewrite <- Zero, !Rmult_0_l. split; [apply no_fluctuation |]. intro z.
    rewrite dot_zero_l by (rewrite <- magnitude_sqr, <- Zero; ring). rewrite Rplus_0_r. ring.
Qed.

Lemma mean_relu_affine v m t : is_distance t m (magnitude v) ->
  mean (length v) (fun z => relu (m + dot v z)) = relu m + magnitude v * ramp (- t).
Proof.
  intros (U & [TU MU _ _ _] & Is)%relu_of_affine. rewrite (mean_ext _ _ _ (fun z _ => Is z)).
  rewrite 2!mean_plus, mean_const, mean_scal, mean_dot, MU by tame. ring.
Qed.

(** * The two forms of delta. In the second, a ramp stands for the event that A is below M/2. *)

Definition moved (v : vector) (m : R) (U : vector -> R) : R :=
  mean (length v) (fun z => relu (m + dot v z + U z)) - mean (length v) (fun z => relu (m + dot v z)).

Lemma moved_anywhere o v m U drift r : is_rest (length v) o U drift r -> Rabs (moved v m U) <= (drift + r) * (1 / 2).
Proof.
  intros [TU MU Hr Size%(mean_abs_le_sqrt _ U _ TU) _]. rewrite sqrt_pow2 in Size by easy.
  assert (Move : Rabs (mean (length v) (fun z => Rabs (m + dot v z + U z)) - mean (length v) (fun z => Rabs (m + dot v z)))
                 <= mean (length v) (fun z => Rabs (U z))).
  { rewrite <- mean_minus by tame. apply mean_abs_le; tame. intros. split_Rabs; lra. }
  unfold moved. rewrite !mean_relu, mean_plus by tame. split_Rabs; lra.
Qed.

Lemma ramp_rise a b : a <= b -> ramp b - ramp a <= (b - a) * Phi b.
Proof.
  intro Hab. enough (a * Phi b - ramp a <= b * Phi b - ramp b) by lra.
  apply (increasing_of_derive (fun x => x * Phi b - ramp x) (fun x => Phi b - Phi x)); [easy | |]; intros x Hx.
  - generalize (Phi b). intro. AutoDerive.auto_derive; [easy | ring].
  - generalize (Phi_increasing x b). lra.
Qed.

Lemma crossing m A U : 0 < m -> let g := 2 / m * (relu (m / 2 - A) - relu (- A)) in
  0 <= g <= 1 /\ Rabs (relu (A + U) - relu A - U) <= / (2 * m) * U ^ 2 + Rabs U * g.
Proof.
  intros Hm g. assert (Is : g * m = 2 * (relu (m / 2 - A) - relu (- A))) by (unfold g; field; lra). clearbody g.
  assert (Unit : 0 <= g <= 1) by (revert Is; unfold relu, Rmax; repeat destruct Rle_dec; nra). split; [easy |].
  assert (Size : Rabs (relu (A + U) - relu A - U) <= relu (Rabs U - relu A))
    by (clear; unfold relu, Rmax; repeat destruct Rle_dec; split_Rabs; lra).
  apply (Rle_trans _ _ _ Size), (Rmult_le_reg_r (2 * m)); [lra |]. rewrite <- (pow2_abs U).
  generalize (Rabs_pos U). generalize (Rabs U). clear Size. intros u Hu.
  replace ((_ + u * g) * _) with (u ^ 2 + 2 * u * (g * m)) by (field; lra). rewrite Is.
  generalize (pow2_ge_0 (u - m)) (pow2_ge_0 (u - 2 * A)). clear - Hm Hu. unfold relu, Rmax. repeat destruct Rle_dec; nra.
Qed.

Lemma far_above o v U drift m r s : is_rest (length v) o U drift r -> 0 < m -> magnitude v <= s -> 0 < s ->
  Rabs (moved v m U - mean (length v) U) <= r ^ 2 / (2 * m) + r * sqrt (Phi (- (m / 2 / s))).
Proof.
  intros [TU _ Hr SU _] Hm Less Hs. unfold moved. set (d := length v) in *.
  set (g := fun z => 2 / m * (relu (m / 2 - (m + dot v z)) - relu (- (m + dot v z)))).
  assert (Tg : tame g) by (unfold g; tame).
  assert (Mass : mean d g <= Phi (- (m / 2 / s))).
  { assert (Each : forall a, mean d (fun z => relu (a - dot v z)) = E (fun x => relu (a + magnitude v * x))).
    { intro a. replace (magnitude v) with (magnitude (map (Rmult (-1)) v)) by (rewrite magnitude_scal; split_Rabs; lra).
      rewrite <- mean_relu_dot, map_length. apply mean_ext. intros. rewrite dot_scal_l. f_equal. ring. }
    rewrite (mean_ext d g (fun z => 2 / m * (relu (- (m / 2) - dot v z) - relu (- m - dot v z))))
      by (intros; unfold g; do 3 f_equal; lra).
    rewrite mean_scal, mean_minus, !Each by tame. destruct (magnitude_nonneg v) as [Hv | <-].
    - rewrite !E_relu_affine by easy. set (t := magnitude v) in *. pose proof (Rinv_0_lt_compat _ Hv).
      apply Rle_trans with (Phi (- (m / 2) / t)); [| apply Phi_increasing; generalize (Rinv_le_contravar _ _ Hv Less); unfold Rdiv; nra].
      apply Rle_trans with (2 / m * t * ((- (m / 2) / t - - m / t) * Phi (- (m / 2) / t))); [| right; field; lra].
      rewrite <- Rmult_minus_distr_l, <- Rmult_assoc. apply Rmult_le_compat_l; [| apply ramp_rise; unfold Rdiv; nra].
      apply Rmult_le_pos; [apply Rdiv_le_0_compat |]; lra.
    - rewrite (E_ext (fun x => relu (- m + _)) (fun _ => 0)), (E_ext (fun x => relu _) (fun _ => 0)) by (intro; apply relu_neg_eq; lra).
      generalize (Phi_bounds (- (m / 2 / s))). lra. }
  rewrite <- !mean_minus by tame.
  apply Rle_trans with (mean d (fun z => / (2 * m) * U z ^ 2 + Rabs (U z) * g z)).
  - apply mean_abs_le; [tame .. |]. intros. now apply crossing.
  - rewrite mean_plus, mean_scal by tame. apply Rplus_le_compat; [generalize (Rinv_0_lt_compat (2 * m) ltac:(lra)); unfold Rdiv; nra |].
    apply mean_product_le; [tame | easy | easy | apply sqrt_pos | |].
    + now rewrite (mean_ext d _ (fun z => U z ^ 2)) by (intros; apply pow2_abs).
    + rewrite pow2_sqrt by apply Phi_bounds. refine (Rle_trans _ _ _ _ Mass). apply mean_le; [tame .. |].
      intros z _. destruct (crossing m (m + dot v z) 0 Hm) as [Unit _]. fold (g z) in Unit. nra.
Qed.

Lemma moved_far o v m U drift r t : is_rest (length v) o U drift r -> 0 < Rabs m -> is_distance t (m * (1 / 2)) (magnitude v) ->
  Rabs (moved v m U) <= (if Rlt_dec 0 m then drift else 0) + r * (sqrt (Phi (- t)) + r * (1 / 2) / Rabs m).
Proof.
  intros Rest Hm [Ht Is]. pose proof Rest as [TU MU Hr _ _].
  assert (exists s, magnitude v <= s /\ 0 < s /\ t <= Rabs m / 2 / s) as (s & Less & Hs & Beyond).
  { destruct (magnitude_nonneg v) as [Pos | <-].
    - exists (magnitude v). repeat split; try lra. apply -> Rle_div_r; [| easy]. split_Rabs; lra.
    - exists (Rabs m / 2 / (t + 1)). assert (0 < Rabs m / 2 / (t + 1)) by (apply Rdiv_lt_0_compat; lra).
      repeat split; try lra. apply Rle_trans with (t + 1); [lra | right; field; lra]. }
  assert (Weaker : r ^ 2 / (2 * Rabs m) + r * sqrt (Phi (- (Rabs m / 2 / s))) <= r * (sqrt (Phi (- t)) + r * (1 / 2) / Rabs m)).
  { generalize (Rmult_le_compat_l r _ _ Hr (sqrt_le_1_alt _ _ (Phi_increasing _ _ (Ropp_le_contravar _ _ Beyond)))).
    replace (r ^ 2 / _) with (r * (r * (1 / 2) / Rabs m)) by (field; lra). lra. }
  eapply Rle_trans; [| apply Rplus_le_compat_l, Weaker]. clear Weaker Beyond Is. destruct Rlt_dec as [Pos | Neg].
  - rewrite (Rabs_pos_eq m) by lra. generalize (far_above _ _ _ _ m r s Rest Pos Less Hs). split_Rabs; lra.
  - rewrite (Rabs_left1 m), Rplus_0_l in * by lra. pose proof (rest_sum _ _ (-1) _ _ _ _ _ _ Rest (rest_of_fluctuation _ o _ _ (no_fluctuation _))) as Other.
    replace (Rabs (-1) * r + 0) with r in Other by (split_Rabs; lra). rewrite <- (map_length (Rmult (-1))) in Other.
    refine (Rle_trans _ _ _ _ (far_above _ _ _ _ (- m) r s Other Hm _ Hs)); [| rewrite magnitude_scal; split_Rabs; lra].
    right. f_equal. unfold moved. rewrite map_length, <- !mean_minus by tame.
    apply mean_ext. intros z _. rewrite dot_scal_l, !relu_abs. split_Rabs; lra.
Qed.

(** * The activation *)

(** L46.2: what the rest U of an input adds to its activation. *)
Lemma rest_activated o c v m U drift r delta : -1 <= c <= 0 -> is_rest (length v) o U drift r -> Rabs (moved v m U) <= delta ->
  is_rest (length v) false (fun z => leaky c (m + dot v z + U z) - leaky c (m + dot v z)) ((1 + c) * delta + - c * drift) r.
Proof.
  intros Leak [TU MU Hr SU _] Moved. split; [tame | | easy | | easy].
  - rewrite (mean_ext _ _ (fun z => (1 + c) * (relu (m + dot v z + U z) - relu (m + dot v z)) + - c * U z))
      by (intros; rewrite !leaky_as_relu; ring).
    rewrite mean_lin, mean_minus by tame. apply Rabs_plus_le; (apply Rabs_mult_le; [clear - Leak; split_Rabs; lra | easy]).
  - refine (Rle_trans _ _ _ _ SU). apply mean_le; [tame .. |]. intros z _. rewrite <- (pow2_abs (U z)). apply pow_maj_Rabs.
    generalize (m + dot v z) (U z). clear - Leak. intros a u. unfold leaky, relu, Rmax. repeat destruct Rle_dec; split_Rabs; nra.
Qed.
