(** The smoothed ReLU R(z) = E (z + Z)_+, here called [ramp], and its tails (L3.1). *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Line Gaussian Expectation.
Local Open Scope R_scope.

Definition ramp (z : R) : R := z * Phi z + phi z.

Lemma ramp_derive (z : R) : is_derive ramp z (Phi z).
Proof. unfold ramp. auto_derive; [easy | ring]. Qed.

#[global] Instance ramp_differentiable : UnaryDiff ramp :=
  {| UnaryDiff_f' := Phi; UnaryDiff_H := ramp_derive |}.

Lemma ramp_reflect z : ramp z = z + ramp (- z).
Proof. unfold ramp. rewrite Phi_opp, phi_even. ring. Qed.

Lemma ramp_increasing x y : x <= y -> ramp x <= ramp y.
Proof.
  intro H. apply (increasing_of_derive ramp Phi x y H); intros;
    [apply ramp_derive | apply Phi_bounds].
Qed.

Lemma lipschitz_ramp : lipschitz 1 ramp.
Proof.
  apply (lipschitz_of_derive ramp Phi 1 ramp_derive). intro x.
  generalize (Phi_bounds x). split_Rabs; lra.
Qed.

#[global] Hint Resolve lipschitz_ramp : lipschitz.

(** * Means of the positive part *)

(** The mean of a function that vanishes below -z, and is a quadratic above it. *)
Lemma E_cut_quadratic f z a b c : (forall x, x < - z -> f x = 0) ->
  (forall x, - z < x -> f x = a + b * x + c * x ^ 2) ->
  E f = (a + c) * Phi z + (b - c * z) * phi z.
Proof.
  intros Below Above. set (G := fun x => (a + c) * Phi x - (b + c * x) * phi x).
  replace (_ + _ * phi z) with ((a + c) * 1 - 0 - G (- z))
    by (unfold G; rewrite Phi_opp, phi_even; ring).
  apply E_unique, (line_integral_derive_from G (fun x => (a + b * x + c * x ^ 2) * phi x)).
  - intros. rewrite Below by easy. ring.
  - intros. now rewrite Above.
  - intro. unfold G. auto_derive; [easy | ring].
  - intro. by_smoothness.
  - apply is_lim_minus'; [apply (is_lim_scal_l Phi _ _ 1), Phi_lim_right |].
    apply (moderate_phi_lim (fun x => b + c * x)). moderate.
Qed.

Theorem E_relu z : E (fun x => relu (z + x)) = ramp z.
Proof.
  rewrite (E_cut_quadratic _ z z 1 0); intros; rewrite ?relu_neg_eq, ?relu_pos_eq by lra;
    unfold ramp; ring.
Qed.

Lemma E_relu_times_id z : E (fun x => relu (z + x) * x) = Phi z.
Proof.
  rewrite (E_cut_quadratic _ z 0 z 1); intros; rewrite ?relu_neg_eq, ?relu_pos_eq by lra; ring.
Qed.

Lemma E_relu_square z : E (fun x => relu (z + x) ^ 2) = z * ramp z + Phi z.
Proof.
  rewrite (E_cut_quadratic _ z (z ^ 2) (2 * z) 1); intros;
    rewrite ?relu_neg_eq, ?relu_pos_eq by lra; unfold ramp; ring.
Qed.

Theorem E_relu_affine m s : 0 < s -> E (fun x => relu (m + s * x)) = s * ramp (m / s).
Proof.
  intro Hs. rewrite <- E_relu, <- E_scal by moderate. apply E_ext. intro x.
  rewrite <- relu_scal by lra. f_equal. field. lra.
Qed.

Lemma E_abs : E Rabs = 2 * phi 0.
Proof.
  rewrite (E_ext _ (fun x => 2 * relu (0 + x) + -1 * x))
    by (intro; rewrite Rplus_0_l, relu_abs; field).
  rewrite (E_lin 2 (-1) _ (fun x => x)), E_relu, E_id by moderate. unfold ramp. ring.
Qed.

(** * L3.1 *)

Lemma ramp_nonneg z : 0 <= ramp z.
Proof. rewrite <- E_relu, <- (E_const 0) at 1. apply E_le; moderate. intro. apply relu_nonneg. Qed.

Lemma ramp_le_phi z : 0 <= z -> ramp (- z) <= phi z.
Proof. intro. unfold ramp. rewrite phi_even. generalize (Phi_bounds (- z)). nra. Qed.

Lemma Phi_tail_le z : 0 < z -> Phi (- z) <= phi z / z.
Proof.
  intro. apply Rle_div_r; [easy |]. generalize (ramp_nonneg (- z)). unfold ramp.
  rewrite phi_even. lra.
Qed.

Theorem ramp_tail_le z : 0 < z -> ramp (- z) <= phi z / z ^ 2.
Proof.
  intro Hz. set (excess := fun x => ramp (- x) - phi x / x ^ 2).
  enough (excess z <= 0) by (unfold excess in *; lra).
  apply (is_lim_le_loc (fun _ => excess z) (fun x => 1 * phi x) p_infty (excess z) 0);
    [| apply is_lim_const | apply (moderate_phi_lim (fun _ => 1)); moderate].
  exists z. intros w Hw. apply Rle_trans with (excess w).
  - apply (increasing_of_derive excess (fun x => phi x / x - Phi (- x) + 2 * phi x / x ^ 3));
      [lra | |]; intros x Hx.
    + unfold excess. auto_derive; [nra | field; lra].
    + assert (0 < 2 * phi x / x ^ 3)
        by (apply Rdiv_lt_0_compat; [generalize (phi_pos x) | apply pow_lt]; lra).
      generalize (Phi_tail_le x ltac:(lra)). lra.
  - assert (0 < phi w / w ^ 2) by (apply Rdiv_lt_0_compat; [apply phi_pos | nra]).
    generalize (ramp_le_phi w ltac:(lra)). unfold excess. lra.
Qed.
