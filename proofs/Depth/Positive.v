(** For L23.2: on a product pair, some neuron has a gap. The second derivative of the gap in the bias
    is a mixture of normal densities, whose transform is not 0. *)

From Coq Require Import Reals Lra Psatz List Classical.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Diagonal.Fourier Depth.Law.
From Certsep.Ground Require Import Basics Vectors Line Gaussian Expectation Mean Ramp Parity Product.
Local Open Scope R_scope.

Local Lemma weighted_linear (P : (R -> R) -> R -> Prop) (f : factor) d : P (fun _ => 0) 0 ->
  (forall a g h v w, P g v -> P h w -> P (fun y => a * g y + h y) (a * v + w)) ->
  forall g v, (forall c, P (g c) (v c)) -> P (fun y => weighted f d (fun c => g c y)) (weighted f d v).
Proof.
  intros Zero Step. induction d as [| d IH]; intros g v Each; [apply Each |]. cbn [weighted].
  generalize f at 2 4. intro l. induction l as [| p l Rest]; [exact Zero |].
  exact (Step (snd p) _ _ _ _ (IH (fun c => g (fst p :: c)) (fun c => v (fst p :: c)) (fun c => Each _)) Rest).
Qed.

Section Mixture.
  Variables (f : factor) (d : nat) (at_ : vector -> R).
  Let vanishes (F : R -> R) := forall y, weighted f d (fun c => F (y + at_ c)) = 0.

  Local Lemma derivative_vanishes (F G : R -> R) : (forall y : R, is_derive F y (G y)) -> vanishes F -> vanishes G.
  Proof.
    intros Slope Zero y. rewrite <- (Derive_const 0 y) at 1. symmetry. apply is_derive_unique, (is_derive_ext _ _ _ _ Zero).
    apply (weighted_linear (fun g => is_derive g y) f d) with (g := fun c y => F (y + at_ c)).
    - apply (is_derive_const (V := R_NormedModule)).
    - intros. apply (is_derive_plus (V := R_NormedModule)); [now apply is_derive_scal | easy].
    - intro c. evar_last; [apply (is_derive_comp F (fun y => y + at_ c)); [apply Slope | now auto_derive] | as_reals; ring].
  Qed.

  Local Lemma transform_vanishes a t : vanishes ramp -> weighted f d (fun c => cos (a + t * at_ c)) = 0.
  Proof.
    intros Zero%(derivative_vanishes _ _ ramp_derive)%(derivative_vanishes _ _ Phi_derive).
    assert (Nothing : line_integral (fun _ => 0) 0) by (apply (line_integral_ext _ _ _ _ (line_integral_scal 0 _ _ phi_integral)); intros; ring).
    apply (Rmult_eq_reg_l (exp (- (- t) ^ 2 / 2))); [| apply Rgt_not_eq, exp_pos]. rewrite Rmult_0_r, <- weighted_scal.
    refine (line_integral_unique _ _ _ _ Nothing).
    apply (line_integral_ext (fun y => weighted f d (fun c => cos (a - t * y) * phi (y + at_ c))) _ _ _) with (3 := eq_refl);
      [| intro; rewrite weighted_scal, Zero; ring].
    apply (weighted_linear line_integral f d Nothing) with (g := fun c y => cos (a - t * y) * phi (y + at_ c)).
    - intros. now apply line_integral_plus; [apply line_integral_scal |].
    - intro c. pose proof (E_correct (fun x => cos (a + t * at_ c + - t * x)) ltac:(moderate)) as Mean.
      apply (line_integral_ext _ _ _ _ (line_integral_affine _ _ 1 (- at_ c) Rlt_0_1 Mean)); [| rewrite E_cos_affine; ring].
      intro y. rewrite Rinv_1, Rmult_1_l. f_equal; f_equal; field.
  Qed.
End Mixture.

Theorem some_neuron f s u t : 0 < s -> 0 < modulus f u -> 0 < magnitude t -> List.Forall (fun x => x = 1 \/ x = - (1)) t ->
  exists b, 0 < Rabs (product_gap f (length t) s (one_neuron t b)).
Proof.
  intros Hs Hu Ht Signs. apply NNPP. intro None. set (w := s * magnitude t). assert (Hw : 0 < w) by now apply Rmult_lt_0_compat.
  assert (Zero : forall a, turned a (transforms f u t) = 0).
  { intro a. rewrite <- weighted_cos, <- (transform_vanishes f (length t) (fun c => dot t c / w) a (u * w)).
    { apply weighted_ext. intros. f_equal. field. lra. }
    intro y. apply (Rmult_eq_reg_l (2 * w)); [| lra]. rewrite Rmult_0_r, Rmult_assoc, <- weighted_scal.
    transitivity (product_gap f (length t) s (one_neuron t (- w * y))); [| apply NNPP; intros ?%Rabs_pos_lt; eauto].
    apply Rmult_eq_compat_l, weighted_ext. intros c [Length _]. replace (y + _) with ((dot t c + w * y) / w) by (field; lra).
    rewrite <- E_relu_affine by easy. pose proof (mean_relu_dot (map (Rmult s) t) (dot t c + w * y)) as Law.
    rewrite magnitude_scal, Rabs_pos_eq, map_length in Law by lra. refine (eq_trans (eq_sym Law) _).
    apply mean_ext. intros z Hz. unfold one_neuron. rewrite dot_shift, dot_scal_l by congruence. f_equal. ring. }
  assert (Size : 0 < Cmod (transforms f u t)).
  { clear - Hu Signs. induction Signs as [| x t Sign _ IH]; [change (0 < Cmod 1); rewrite Cmod_1; lra |]. cbn [transforms fold_right]. rewrite Cmod_mult.
    apply Rmult_lt_0_compat; [| exact IH]. fold (modulus f (u * x)).
    destruct Sign as [-> | ->]; now rewrite <- ?Ropp_mult_distr_r, ?modulus_opp, Rmult_1_r. }
  apply Cmod_gt_0 in Size. apply Size. generalize (Zero 0) (Zero (PI / 2)). unfold turned. rewrite cos_0, sin_0, cos_PI2, sin_PI2.
  intros. apply injective_projections; simpl; lra.
Qed.
