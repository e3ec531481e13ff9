(** The standard normal density phi and distribution Phi, and the Gaussian integral. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Ground.Basics Ground.Line.
Local Open Scope R_scope.

Definition phi (x : R) : R := exp (- x ^ 2 / 2) / sqrt (2 * PI).
Definition Phi (x : R) : R := 1 / 2 + RInt phi 0 x.

Lemma sqrt_2PI_pos : 0 < sqrt (2 * PI).
Proof. apply sqrt_lt_R0. generalize PI_RGT_0. lra. Qed.

Lemma sqrt_2PI_sqr : sqrt (2 * PI) * sqrt (2 * PI) = 2 * PI.
Proof. apply sqrt_sqrt. generalize PI_RGT_0. lra. Qed.

Lemma phi_pos x : 0 < phi x.
Proof. apply Rdiv_lt_0_compat; [apply exp_pos | apply sqrt_2PI_pos]. Qed.

Lemma phi_even x : phi (- x) = phi x.
Proof. unfold phi. do 2 f_equal. field. Qed.

Lemma phi_0 : phi 0 = / sqrt (2 * PI).
Proof. unfold phi. replace (- 0 ^ 2 / 2) with 0 by field. rewrite exp_0. lra. Qed.

Lemma phi_le_exp x : phi x <= exp (- x ^ 2 / 2).
Proof.
  assert (1 <= sqrt (2 * PI)) by (generalize sqrt_2PI_pos sqrt_2PI_sqr PI2_1; nra).
  apply Rle_div_l; [lra |]. generalize (exp_pos (- x ^ 2 / 2)). nra.
Qed.

Lemma phi_derive (x : R) : is_derive phi x (- x * phi x).
Proof.
  pose proof sqrt_2PI_pos. unfold phi. auto_derive; [easy |]. simpl. unfold Rdiv. field. lra.
Qed.

Lemma phi_continuous (x : R) : continuous phi x.
Proof. unfold phi. by_smoothness. Qed.

Lemma Phi_derive (x : R) : is_derive Phi x (phi x).
Proof.
  rewrite <- (Rplus_0_l (phi x)). apply (is_derive_plus (V := R_NormedModule)).
  - apply (is_derive_const (V := R_NormedModule)).
  - apply is_derive_primitive, phi_continuous.
Qed.

(** [auto_derive] knows both functions. *)
#[global] Instance phi_differentiable : UnaryDiff phi :=
  {| UnaryDiff_f' := fun x => - x * phi x; UnaryDiff_H := phi_derive |}.
#[global] Instance Phi_differentiable : UnaryDiff Phi :=
  {| UnaryDiff_f' := phi; UnaryDiff_H := Phi_derive |}.

Lemma Phi_0 : Phi 0 = 1 / 2.
Proof. unfold Phi. rewrite RInt_point. as_reals. ring. Qed.

Lemma Phi_opp x : Phi (- x) = 1 - Phi x.
Proof.
  enough (H : Phi (- x) + Phi x = Phi (- 0) + Phi 0) by (rewrite Ropp_0, Phi_0 in H; lra).
  apply (constant_of_derive (fun x => Phi (- x) + Phi x)). intro y.
  auto_derive; [easy |]. rewrite phi_even. ring.
Qed.

Lemma Phi_increasing x y : x <= y -> Phi x <= Phi y.
Proof.
  intro H. apply (increasing_of_derive Phi phi x y H); intros;
    [apply Phi_derive | left; apply phi_pos].
Qed.

(** * The Gaussian integral

    (Phi x - 1/2)^2 and the integral of [wedge x] over [0, 1] have opposite derivatives. *)

Local Definition wedge (x t : R) : R := 2 * phi x * phi (x * t) / (1 + t ^ 2).

Local Lemma wedge_integrable x : ex_RInt (wedge x) 0 1.
Proof. apply ex_RInt_cont. intro. unfold wedge. by_smoothness. Qed.

Local Lemma wedge_derive (x t : R) :
  Derive (fun u => wedge u t) x = -2 * phi x * (x * phi (x * t)).
Proof. apply is_derive_unique. unfold wedge. auto_derive; [easy |]. field. nra. Qed.

Local Lemma wedge_integral_derive (x : R) :
  is_derive (fun x => RInt (wedge x) 0 1) x (-2 * phi x * (Phi x - 1 / 2)).
Proof.
  evar_last; [apply (is_derive_RInt_param wedge) |].
  - apply filter_forall. intros. unfold wedge. now auto_derive.
  - intros t _. eapply continuity_2d_pt_ext; [intros; symmetry; apply wedge_derive |].
    repeat first
      [ apply continuity_2d_pt_id1 | apply continuity_2d_pt_id2 | apply continuity_2d_pt_const
      | apply (continuity_1d_2d_pt_comp phi); [apply continuity_pt_filterlim, phi_continuous |]
      | apply continuity_2d_pt_mult ].
  - apply filter_forall. intro. apply wedge_integrable.
  - apply is_RInt_unique. eapply is_RInt_ext; [intros; symmetry; apply wedge_derive |].
    apply (is_RInt_scal (V := R_NormedModule)).
    replace (Phi x - 1 / 2) with (Phi (x * 1) - Phi (x * 0))
      by now rewrite Rmult_1_r, Rmult_0_r, Phi_0.
    apply (is_RInt_derive (fun t => Phi (x * t))); intros;
      [auto_derive; [easy | ring] | by_smoothness].
Qed.

Local Lemma wedge_identity x : (Phi x - 1 / 2) ^ 2 + RInt (wedge x) 0 1 = 1 / 4.
Proof.
  rewrite (constant_of_derive (fun x => (Phi x - 1 / 2) ^ 2 + RInt (wedge x) 0 1) x 0).
  - rewrite Phi_0, (is_RInt_unique (wedge 0) 0 1 (atan 1 / PI - atan 0 / PI)).
    + rewrite atan_1, atan_0. field. apply PI_neq0.
    + apply (is_RInt_derive (fun t => atan t / PI)); intros t _; unfold wedge; [| by_smoothness].
      auto_derive; [easy |]. rewrite Rmult_0_l, phi_0.
      replace (/ PI) with (2 / (sqrt (2 * PI) * sqrt (2 * PI)))
        by (rewrite sqrt_2PI_sqr; field; apply PI_neq0).
      field. generalize sqrt_2PI_pos. nra.
  - intro y. replace 0 with (2 * phi y * (Phi y - 1 / 2) + -2 * phi y * (Phi y - 1 / 2)) at 1
      by ring.
    apply (is_derive_plus (V := R_NormedModule)); [| apply wedge_integral_derive].
    auto_derive; [easy | ring].
Qed.

Local Lemma Phi_tail x : 0 <= x -> Rabs (Phi x - 1) <= 4 * phi x.
Proof.
  intro Hx. pose proof (phi_pos x).
  assert (Small : Rabs (RInt (wedge x) 0 1) <= (1 - 0) * (2 * phi x)).
  { apply abs_RInt_le_const; [lra | apply wedge_integrable |]. intros t _.
    assert (0 < phi (x * t) <= 1).
    { split; [apply phi_pos |]. eapply Rle_trans; [apply phi_le_exp |].
      rewrite <- exp_0. apply exp_le. nra. }
    unfold wedge. rewrite Rabs_pos_eq by (apply Rdiv_le_0_compat; nra). apply Rle_div_l; nra. }
  generalize (wedge_identity x) (Phi_increasing 0 x Hx). rewrite Phi_0. split_Rabs; nra.
Qed.

(** phi falls faster than any exponential rises. *)
Lemma phi_decay k x : exp (k * Rabs x) * phi x * Rabs x <= exp ((k + 1) ^ 2 / 2).
Proof.
  apply Rle_trans with (exp (k * Rabs x) * exp (- x ^ 2 / 2) * exp (Rabs x)).
  - generalize (exp_pos (k * Rabs x)) (phi_pos x) (phi_le_exp x) (exp_ineq1_le (Rabs x)). intros.
    apply Rmult_le_compat; [nra | apply Rabs_pos | nra | lra].
  - rewrite <- !exp_plus, <- (pow2_abs x). apply exp_le.
    generalize (pow2_ge_0 (k + 1 - Rabs x)). lra.
Qed.

Lemma Phi_lim_right : is_lim Phi p_infty 1.
Proof.
  apply (is_lim_of_rate Phi 1 (4 * exp ((0 + 1) ^ 2 / 2))). intros x Hx.
  generalize (phi_decay 0 x) (Phi_tail x ltac:(lra)).
  rewrite Rmult_0_l, exp_0, (Rabs_pos_eq x) by lra. nra.
Qed.

Lemma Phi_lim_left : is_lim Phi m_infty 0.
Proof.
  apply is_lim_reflect, (is_lim_ext (fun x => 1 - Phi x)); [intro; now rewrite Phi_opp |].
  replace 0 with (1 - 1) by ring. apply is_lim_minus'; [apply is_lim_const | apply Phi_lim_right].
Qed.

Theorem phi_integral : line_integral phi 1.
Proof.
  rewrite <- (Rminus_0_r 1).
  apply (line_integral_derive Phi phi 0 1 Phi_derive phi_continuous Phi_lim_left Phi_lim_right).
Qed.

Lemma Phi_bounds x : 0 <= Phi x <= 1.
Proof.
  assert (H : forall y, Phi y <= 1).
  { intro y. apply (is_lim_le_loc (fun _ => Phi y) Phi p_infty (Phi y) 1);
      [| apply is_lim_const | apply Phi_lim_right].
    exists y. intros. apply Phi_increasing. lra. }
  generalize (H x) (H (- x)). rewrite Phi_opp. lra.
Qed.
