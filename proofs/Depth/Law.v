(** A linear form of independent normal coordinates is normal, as far as ReLU and its square
    can tell. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Gaussian Expectation Tame Mean Ramp AbsFormula.
Import ListNotations.
Local Open Scope R_scope.

Lemma mean_relu d Y :
  tame Y -> mean d (fun z => relu (Y z)) = (mean d Y + mean d (fun z => Rabs (Y z))) / 2.
Proof.
  intro HY. rewrite (mean_ext d _ (fun z => / 2 * Y z + / 2 * Rabs (Y z))), mean_lin;
    [lra | tame .. |]. intros. rewrite relu_abs. lra.
Qed.

Lemma mean_affine d u m : mean d (fun z => m + dot u z) = m.
Proof. rewrite mean_plus, mean_const, mean_dot by tame. ring. Qed.

Lemma mean_dot_square u : mean (length u) (fun z => dot u z ^ 2) = dot u u.
Proof. rewrite <- (mean_dot_dot (length u) u u) by easy. apply mean_ext. intros. ring. Qed.

Theorem mean_relu_dot u m :
  mean (length u) (fun z => relu (m + dot u z)) = E (fun x => relu (m + magnitude u * x)).
Proof.
  transitivity (mean 1 (fun z => relu (m + dot [magnitude u] z)));
    [| apply E_ext; intro; cbn; f_equal; ring].
  rewrite !mean_relu, !mean_affine by tame. do 2 f_equal. apply mean_abs_of_cos; tame. intro t.
  assert (Cos : forall d v, length v = d ->
    mean d (fun z => cos (t * (m + dot v z))) = cos (t * m) * exp (- (t ^ 2 * dot v v) / 2)).
  { intros d v Hv. rewrite <- (mean_cos_dot d) by easy. apply mean_ext. intros. f_equal. ring. }
  rewrite !Cos, dot_cons, dot_nil_l, <- (magnitude_sqr u) by easy. do 2 f_equal. field.
Qed.

Lemma mean_reflect d f : tame f -> mean d (fun z => f (map Ropp z)) = mean d f.
Proof.
  revert f. induction d; intros f F; [easy |].
  rewrite !mean_S, <- (E_reflect _ (moderate_mean d f F)). apply E_ext. intro a.
  apply (IHd (fun x => f (- a :: x))). tame.
Qed.

Lemma dot_opp_r u z : dot u (map Ropp z) = - dot u z.
Proof.
  revert z. induction u; intros [| t z]; try (cbn; ring). cbn [map]. rewrite !dot_cons, IHu. ring.
Qed.

Section UnitVector.
  Variable u : vector.
  Hypothesis unit : magnitude u = 1.
  Let d := length u.

  Lemma mean_relu_unit m : mean d (fun z => relu (m + dot u z)) = ramp m.
  Proof. unfold d. rewrite mean_relu_dot, unit, <- E_relu. apply E_ext. intro. f_equal. ring. Qed.

  Lemma mean_square_unit : mean d (fun z => dot u z ^ 2) = 1.
  Proof. unfold d. rewrite mean_dot_square, <- magnitude_sqr, unit. ring. Qed.

  Let second (m : R) : R := mean d (fun z => relu (m + dot u z) ^ 2).

  Local Lemma second_derive (m : R) : is_derive second m (2 * ramp m).
  Proof.
    apply is_derive_Reals. intros eps Heps. exists (mkposreal eps Heps). simpl. intros h Hh Small.
    assert (Taylor : Rabs (second (m + h) - second m - 2 * h * ramp m) <= h ^ 2).
    { rewrite <- mean_relu_unit, <- (mean_const d (h ^ 2)). unfold second.
      rewrite <- mean_scal, <- !mean_minus by tame. apply mean_abs_le; tame. intros z _.
      unfold relu, Rmax. do 2 destruct Rle_dec; apply Rabs_le; nra. }
    replace (_ - 2 * ramp m) with ((second (m + h) - second m - 2 * h * ramp m) / h) by now field.
    pose proof (Rabs_pos_lt h Hh). rewrite Rabs_div by easy. apply Rlt_div_l; [easy |].
    rewrite <- pow2_abs in Taylor. nra.
  Qed.

  Local Lemma second_0 : second 0 = 1 / 2.
  Proof.
    assert (Mirror : mean d (fun z => relu (0 - dot u z) ^ 2) = second 0).
    { unfold second. rewrite <- (mean_reflect d (fun z => relu (0 + dot u z) ^ 2)) by tame.
      apply mean_ext. intros. now rewrite dot_opp_r. }
    enough (second 0 + mean d (fun z => relu (0 - dot u z) ^ 2) = 1) by lra.
    unfold second. rewrite <- mean_square_unit, <- mean_plus by tame.
    apply mean_ext. intros. rewrite !relu_abs. split_Rabs; nra.
  Qed.

  Theorem mean_relu_square_unit m : mean d (fun z => relu (m + dot u z) ^ 2) = m * ramp m + Phi m.
  Proof.
    enough (H : second m - (m * ramp m + Phi m) = second 0 - (0 * ramp 0 + Phi 0))
      by (rewrite second_0, Phi_0 in H; unfold second in H; lra).
    apply (constant_of_derive (fun m => second m - (m * ramp m + Phi m))). intro x.
    replace 0 with (2 * ramp x - 2 * ramp x) by ring.
    apply (is_derive_minus (V := R_NormedModule)); [apply second_derive |].
    auto_derive; [easy | unfold ramp; ring].
  Qed.
End UnitVector.

(** * Stein's identity for one neuron *)

Lemma mean_relu_square u m : 0 < magnitude u -> let z := m / magnitude u in
  mean (length u) (fun x => relu (m + dot u x) ^ 2) = magnitude u ^ 2 * (z * ramp z + Phi z).
Proof.
  intros Pos z. rewrite <- (mean_relu_square_unit (map (Rmult (/ magnitude u)) u)).
  - rewrite map_length, <- mean_scal by tame. apply mean_ext. intros x _.
    rewrite <- Rpow_mult_distr, <- relu_scal, dot_scal_l by lra. do 2 f_equal. unfold z. field. lra.
  - rewrite magnitude_scal, Rabs_pos_eq by now left; apply Rinv_0_lt_compat. field. lra.
Qed.

(** The directions u + e v and u - e v have one length, so the term of first order in e is 0. *)
Lemma mean_orthogonal u v m : magnitude u = 1 -> length v = length u -> dot u v = 0 ->
  mean (length u) (fun z => dot v z * relu (m + dot u z)) = 0.
Proof.
  intros Unit Hv Orthogonal. set (d := length u). set (K := mean d _).
  set (F := fun e => mean d (fun z => relu (m + dot u z + e * dot v z) ^ 2)).
  pose proof (dot_self_nonneg v) as Hq.
  assert (Even : forall e, F e = F (- e)).
  { assert (Value : forall e, let w := sqrt (1 + e ^ 2 * dot v v) in
                      F e = w ^ 2 * (m / w * ramp (m / w) + Phi (m / w))).
    { intros e w. assert (Size : magnitude (shift e u v) = w).
      { unfold magnitude, w. f_equal. rewrite dot_shift, !(dot_comm (shift e u v)), !dot_shift by easy.
        rewrite (dot_comm v u), Orthogonal, <- (magnitude_sqr u), Unit. ring. }
      rewrite <- Size, <- mean_relu_square, shift_length by (easy || rewrite Size; apply sqrt_lt_R0; nra).
      apply mean_ext. intros z _. now rewrite (dot_comm (shift e u v)), dot_shift, !(dot_comm z), Rplus_assoc. }
    intro e. rewrite !Value. now replace ((- e) ^ 2) with (e ^ 2) by ring. }
  assert (Taylor : forall e, Rabs (F e - F 0 - 2 * e * K) <= e ^ 2 * dot v v).
  { intro e. rewrite <- mean_dot_square, Hv. unfold F, K.
    rewrite <- !mean_scal, <- !mean_minus by tame. apply mean_abs_le; tame. intros z _.
    rewrite Rmult_0_l, Rplus_0_r. generalize (m + dot u z) (dot v z). intros a b.
    unfold relu, Rmax. do 2 destruct Rle_dec; apply Rabs_le; nra. }
  set (e := K / (dot v v + 1)). assert (HK : K = e * (dot v v + 1)) by (unfold e; field; lra).
  generalize (Taylor e) (Taylor (- e)). rewrite <- Even, !Rabs_le_between, HK. intros.
  assert (e ^ 2 <= 0) by (generalize (Rmult_le_pos _ _ (pow2_ge_0 e) Hq); lra).
  replace e with 0 by nra. ring.
Qed.

Theorem mean_dot_relu u v m : magnitude u = 1 -> length v = length u ->
  mean (length u) (fun z => dot v z * relu (m + dot u z)) = dot v u * Phi m.
Proof.
  intros Unit Hv. set (p := dot v u).
  rewrite (mean_ext _ _ (fun z => dot (shift (- p) v u) z * relu (m + dot u z)
                                  + (p * relu (m + dot u z) ^ 2 + - p * m * relu (m + dot u z)))).
  - rewrite mean_plus, mean_lin by tame.
    rewrite mean_orthogonal, mean_relu_square_unit, mean_relu_unit; try easy; [ring | |].
    + now rewrite shift_length.
    + rewrite dot_shift, <- magnitude_sqr, Unit, dot_comm by easy. fold p. ring.
  - intros z _. rewrite (dot_comm (shift _ _ _)), dot_shift, !(dot_comm z) by easy.
    unfold relu, Rmax. destruct Rle_dec; ring.
Qed.
