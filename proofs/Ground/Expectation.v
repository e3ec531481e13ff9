(** The mean E f of a function of one standard normal variable: linearity, order, Stein's
    identity, the first two moments and the characteristic function. *)

From Coq Require Import Reals Lra Psatz FunctionalExtensionality.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Ground.Basics Ground.Line Ground.Gaussian.
Local Open Scope R_scope.

Definition E (f : R -> R) : R := RInt_gen (fun x => f x * phi x) far_left far_right.

Lemma E_unique f v : line_integral (fun x => f x * phi x) v -> E f = v.
Proof. apply line_integral_value. Qed.

Lemma E_ext f g : (forall x, f x = g x) -> E f = E g.
Proof. intro H. f_equal. now apply functional_extensionality. Qed.

(** * Moderate functions: continuous, and of at most exponential growth *)

Definition moderate (f : R -> R) : Prop :=
  (forall x, continuous f x) /\ exists L k, forall x, Rabs (f x) <= L * exp (k * Rabs x).

Lemma moderate_ext f g : moderate f -> (forall x, f x = g x) -> moderate g.
Proof. intros F H. now rewrite <- (functional_extensionality f g H). Qed.

Lemma moderate_of_local_lipschitz f L k : 0 <= L -> 0 <= k ->
  (forall x y, Rabs (f x - f y) <= L * exp (k * (Rabs x + Rabs y)) * Rabs (x - y)) -> moderate f.
Proof.
  intros HL Hk H. split.
  - intro x. apply (continuous_of_local_lipschitz f x (L * exp (k * (1 + 2 * Rabs x)))).
    intros y Hy. eapply Rle_trans; [apply H |].
    apply Rmult_le_compat_r, Rmult_le_compat_l, exp_le, Rmult_le_compat_l;
      [apply Rabs_pos | easy | easy | split_Rabs; lra].
  - exists (Rabs (f 0) + L), (k + 1). intro x. specialize (H x 0).
    rewrite Rabs_R0, Rplus_0_r, Rminus_0_r in H. pose proof (Rabs_pos x).
    assert (One : 1 <= exp ((k + 1) * Rabs x)) by (apply one_le_exp; nra).
    assert (exp (k * Rabs x) * Rabs x <= exp ((k + 1) * Rabs x)).
    { rewrite Rmult_plus_distr_r, Rmult_1_l, exp_plus.
      generalize (exp_pos (k * Rabs x)) (exp_ineq1_le (Rabs x)). nra. }
    generalize (Rabs_triang_inv (f x) (f 0)) (Rabs_pos (f 0)). nra.
Qed.

Lemma moderate_lipschitz L f : lipschitz L f -> moderate f.
Proof.
  intro H. apply (moderate_of_local_lipschitz f L 0 (lipschitz_nonneg L f H) (Rle_refl 0)).
  intros. rewrite Rmult_0_l, exp_0, Rmult_1_r. apply H.
Qed.

Lemma moderate_const c : moderate (fun _ => c).
Proof. apply (moderate_lipschitz 0). intros x y. split_Rabs; lra. Qed.

Lemma moderate_id : moderate (fun x => x).
Proof. apply (moderate_lipschitz 1). intros x y. lra. Qed.

Lemma moderate_exp_abs k : moderate (fun x => exp (k * Rabs x)).
Proof.
  split.
  - intro x. apply (continuous_comp Rabs (fun y => exp (k * y))); [| by_smoothness].
    apply continuous_Rabs.
  - exists 1, k. intro x. rewrite Rabs_pos_eq; [lra | left; apply exp_pos].
Qed.

Lemma moderate_plus f g : moderate f -> moderate g -> moderate (fun x => f x + g x).
Proof.
  intros (Cf & L & k & F) (Cg & M & j & G). split; [intro; now apply (continuous_plus f g) |].
  exists (Rabs L + Rabs M), (Rmax k j). intro x. rewrite Rmult_plus_distr_r.
  assert (Widen : forall A i, i <= Rmax k j ->
            A * exp (i * Rabs x) <= Rabs A * exp (Rmax k j * Rabs x)).
  { intros A i Hi. generalize (exp_le _ _ (Rmult_le_compat_r _ _ _ (Rabs_pos x) Hi)).
    generalize (exp_pos (i * Rabs x)) (Rle_abs A) (Rabs_pos A). nra. }
  apply Rabs_plus_le; (eapply Rle_trans; [auto | apply Widen]); [apply Rmax_l | apply Rmax_r].
Qed.

Lemma moderate_mult f g : moderate f -> moderate g -> moderate (fun x => f x * g x).
Proof.
  intros (Cf & L & k & F) (Cg & M & j & G). split; [intro; now apply (continuous_mult f g) |].
  exists (L * M), (k + j). intro x. rewrite Rmult_plus_distr_r, exp_plus.
  generalize (Rabs_mult_le _ _ _ _ (F x) (G x)). lra.
Qed.

Lemma moderate_comp L g f : lipschitz L g -> moderate f -> moderate (fun x => g (f x)).
Proof.
  intros G (Cf & M & k & F). pose proof (lipschitz_nonneg L g G). split.
  - intro. apply (continuous_comp f g); [easy | now apply (lipschitz_continuous L)].
  - exists (Rabs (g 0) + L * Rabs M), (Rabs k). intro x. pose proof (Rabs_pos x).
    assert (1 <= exp (Rabs k * Rabs x)) by (apply one_le_exp; generalize (Rabs_pos k); nra).
    assert (exp (k * Rabs x) <= exp (Rabs k * Rabs x))
      by (apply exp_le; generalize (Rle_abs k); nra).
    assert (Rabs (f x) <= Rabs M * exp (Rabs k * Rabs x))
      by (generalize (F x) (Rle_abs M) (Rabs_pos M) (exp_pos (k * Rabs x)); nra).
    generalize (G (f x) 0) (Rabs_triang_inv (g (f x)) (g 0)) (Rabs_pos (g 0)).
    rewrite Rminus_0_r. nra.
Qed.

Lemma moderate_opp f : moderate f -> moderate (fun x => - f x).
Proof. apply (moderate_comp 1 Ropp). intros x y. split_Rabs; lra. Qed.

Lemma moderate_pow f n : moderate f -> moderate (fun x => f x ^ n).
Proof. intro F. induction n; simpl; [apply moderate_const | now apply moderate_mult]. Qed.

(** Known Lipschitz functions, for the tactics [moderate] and [tame]. *)
Create HintDb lipschitz.
#[global] Hint Resolve lipschitz_sin lipschitz_cos lipschitz_abs lipschitz_relu : lipschitz.

(** Proves that an expression is moderate, leaving the parts that it does not know. *)
Ltac moderate :=
  cbv beta; try solve [auto];
  lazymatch goal with
  | |- moderate (fun _ => ?c) => apply moderate_const
  | |- moderate (fun x => x) => apply moderate_id
  | |- moderate (fun x => exp (?k * Rabs x)) => apply moderate_exp_abs
  | |- moderate (fun x => @?f x + @?g x) => apply (moderate_plus f g); moderate
  | |- moderate (fun x => @?f x - @?g x) => apply (moderate_plus f (fun x => - g x)); moderate
  | |- moderate (fun x => @?f x * @?g x) => apply (moderate_mult f g); moderate
  | |- moderate (fun x => @?f x / ?c) => apply (moderate_mult f (fun _ => / c)); moderate
  | |- moderate (fun x => - @?f x) => apply (moderate_opp f); moderate
  | |- moderate (fun x => @?f x ^ ?n) => apply (moderate_pow f n); moderate
  | |- moderate (fun x => ?g (@?f x)) =>
      try (eapply (moderate_comp _ g f); [solve [eauto with lipschitz] | moderate])
  | |- moderate (Rmult ?c) => apply (moderate_mult (fun _ => c) (fun x => x)); moderate
  | |- moderate (Rplus ?c) => apply (moderate_plus (fun _ => c) (fun x => x)); moderate
  | |- moderate ?g => try solve [eapply moderate_lipschitz; eauto with lipschitz]
  | |- _ => idtac
  end.

(** * Existence, linearity and order *)

Theorem E_correct f : moderate f -> line_integral (fun x => f x * phi x) (E f).
Proof.
  intros (C & L & k & F). set (M := L * exp (k ^ 2 / 2)).
  assert (HL : 0 <= L) by (generalize (F 0) (Rabs_pos (f 0)) (exp_pos (k * Rabs 0)); nra).
  assert (Tilt : forall j x, exp (j * x) * phi x = exp (j ^ 2 / 2) * phi (x - j)).
  { intros. unfold phi, Rdiv. rewrite <- !Rmult_assoc, <- !exp_plus. do 2 f_equal. field. }
  assert (Moved : forall j, line_integral (fun x => phi (x - j)) 1).
  { intro j. apply (line_integral_ext _ _ _ _ (line_integral_affine _ _ 1 j Rlt_0_1 phi_integral));
      [intro; now rewrite Rdiv_1, Rinv_1, Rmult_1_l | easy]. }
  destruct (line_integral_compare (fun x => f x * phi x)
    (fun x => M * phi (x - k) + M * phi (x - - k)) (M * 1 + M * 1)) as [v V].
  - intro. apply (continuous_mult f phi); [easy | apply phi_continuous].
  - intro. by_smoothness.
  - intro x. pose proof (phi_pos x). rewrite Rabs_mult, (Rabs_pos_eq (phi x)) by lra.
    assert (exp (k * Rabs x) <= exp (k * x) + exp (- k * x)).
    { generalize (exp_pos (k * x)) (exp_pos (- k * x)).
      unfold Rabs. destruct Rcase_abs; [replace (k * - x) with (- k * x) by ring |]; lra. }
    unfold M. rewrite !Rmult_assoc, <- Tilt. replace (k ^ 2) with ((- k) ^ 2) by ring.
    rewrite <- Tilt. assert (Rabs (f x) <= L * (exp (k * x) + exp (- k * x)))
      by (generalize (F x); nra). nra.
  - now apply line_integral_lin.
  - now rewrite (E_unique f v V).
Qed.

Lemma E_const c : E (fun _ => c) = c.
Proof. apply E_unique. rewrite <- (Rmult_1_r c) at 1. apply line_integral_scal, phi_integral. Qed.

Lemma E_lin a b f g :
  moderate f -> moderate g -> E (fun x => a * f x + b * g x) = a * E f + b * E g.
Proof.
  intros F G. apply E_unique.
  apply (line_integral_ext _ _ _ _
           (line_integral_lin a b _ _ _ _ (E_correct f F) (E_correct g G)));
    intros; ring.
Qed.

Lemma E_plus f g : moderate f -> moderate g -> E (fun x => f x + g x) = E f + E g.
Proof.
  intros. rewrite (E_ext _ (fun x => 1 * f x + 1 * g x)), E_lin; auto; intros; ring.
Qed.

Lemma E_minus f g : moderate f -> moderate g -> E (fun x => f x - g x) = E f - E g.
Proof.
  intros. rewrite (E_ext _ (fun x => 1 * f x + -1 * g x)), E_lin; auto; intros; ring.
Qed.

Lemma E_scal c f : moderate f -> E (fun x => c * f x) = c * E f.
Proof.
  intros. rewrite (E_ext _ (fun x => c * f x + 0 * f x)), E_lin; auto; intros; ring.
Qed.

Lemma E_le f g : moderate f -> moderate g -> (forall x, f x <= g x) -> E f <= E g.
Proof.
  intros F G H. apply (line_integral_le _ _ _ _ (E_correct f F) (E_correct g G)).
  intro x. generalize (H x) (phi_pos x). nra.
Qed.

Lemma E_abs_le f g :
  moderate f -> moderate g -> (forall x, Rabs (f x) <= g x) -> Rabs (E f) <= E g.
Proof.
  intros F G H. apply (line_integral_abs_le _ _ _ _ (E_correct f F) (E_correct g G)).
  intro x. generalize (H x) (phi_pos x). split_Rabs; nra.
Qed.

Lemma E_reflect f : moderate f -> E (fun x => f (- x)) = E f.
Proof.
  intro F. apply E_unique.
  apply (line_integral_ext _ _ _ _ (line_integral_reflect _ _ (E_correct f F))); [| easy].
  intro. now rewrite phi_even.
Qed.

(** * Stein's identity and the moments *)

Lemma moderate_phi_lim f : moderate f ->
  is_lim (fun x => f x * phi x) m_infty 0 /\ is_lim (fun x => f x * phi x) p_infty 0.
Proof.
  intros (_ & L & k & F).
  assert (HL : 0 <= L) by (generalize (F 0) (Rabs_pos (f 0)) (exp_pos (k * Rabs 0)); nra).
  assert (Rate : forall x, Rabs x * Rabs (f x * phi x - 0) <= L * exp ((k + 1) ^ 2 / 2)).
  { intro x. pose proof (phi_pos x). rewrite Rminus_0_r, Rabs_mult, (Rabs_pos_eq (phi x)) by lra.
    assert (0 <= phi x * Rabs x) by (generalize (Rabs_pos x); nra).
    generalize (phi_decay k x) (F x). nra. }
  split; [apply is_lim_reflect |]; eapply is_lim_of_rate; intros x Hx.
  - rewrite <- (Rabs_pos_eq x), <- (Rabs_Ropp x) at 1 by lra. apply Rate.
  - rewrite <- (Rabs_pos_eq x) at 1 by lra. apply Rate.
Qed.

Theorem E_stein (f df : R -> R) : (forall x, is_derive f x (df x)) -> moderate f -> moderate df ->
  E (fun x => x * f x) = E df.
Proof.
  intros D F DF. apply Rminus_diag_uniq_sym. rewrite <- E_minus by moderate.
  apply E_unique. rewrite <- (Rminus_0_r 0).
  apply (line_integral_derive (fun x => f x * phi x)); try now apply moderate_phi_lim.
  - intro x. evar_last; [apply (Derive.is_derive_mult f phi); [apply D | apply phi_derive] |].
    as_reals. ring.
  - intro x. apply (continuous_mult (fun x => df x - x * f x) phi); [| apply phi_continuous].
    now assert (moderate (fun x => df x - x * f x)) as [] by moderate.
Qed.

Lemma E_id : E (fun x => x) = 0.
Proof.
  rewrite (E_ext _ (fun x => x * 1)), (E_stein _ (fun _ => 0)); moderate;
    [apply E_const | intro; now auto_derive | intro; ring].
Qed.

Lemma E_square : E (fun x => x ^ 2) = 1.
Proof.
  rewrite (E_ext _ (fun x => x * x)), (E_stein (fun x => x) (fun _ => 1)); moderate;
    [apply E_const | intro; now auto_derive | intro; ring].
Qed.

Lemma E_quadratic a b c : E (fun x => a + b * x + c * x ^ 2) = a + c.
Proof.
  rewrite (E_plus (fun x => a + b * x)), (E_plus (fun _ => a)) by moderate.
  rewrite (E_scal b (fun x => x) moderate_id : E (Rmult b) = _).
  rewrite E_scal, E_const, E_id, E_square by moderate. ring.
Qed.

(** * The characteristic function *)

Lemma cos_taylor a h : Rabs (cos (a + h) - cos a + h * sin a) <= h ^ 2.
Proof.
  replace (h ^ 2) with (Rabs (a + h - a) * Rabs (a + h - a)) by (split_Rabs; nra).
  replace (_ + h * _) with ((cos (a + h) + (a + h) * sin a) - (cos a + a * sin a)) by ring.
  apply (bounded_variation (fun x => cos x + x * sin a) (fun x => - (sin x - sin a))).
  intros x Hx. split; [auto_derive; [easy | ring] |].
  rewrite Rabs_Ropp. generalize (lipschitz_sin x a). lra.
Qed.

Local Lemma E_cos_derive (t : R) :
  is_derive (fun t => E (fun x => cos (t * x))) t (- t * E (fun x => cos (t * x))).
Proof.
  set (C := fun t => E (fun x => cos (t * x))). change (is_derive C t (- t * C t)).
  assert (Stein : E (fun x => x * sin (t * x)) = t * C t).
  { rewrite (E_stein _ (fun x => t * cos (t * x))), E_scal; moderate.
    intro. auto_derive; [easy | ring]. }
  apply is_derive_Reals. intros eps Heps. exists (mkposreal eps Heps). simpl. intros h Hh Small.
  assert (Taylor : Rabs (C (t + h) - C t + h * (t * C t)) <= h ^ 2).
  { rewrite <- Stein, <- (Rmult_1_r (h ^ 2)), <- E_square. unfold C.
    rewrite <- E_minus, <- !E_scal, <- E_plus by moderate. apply E_abs_le; moderate.
    intro x. rewrite Rmult_plus_distr_r, <- Rmult_assoc, <- Rpow_mult_distr. apply cos_taylor. }
  replace (_ - - t * _) with ((C (t + h) - C t + h * (t * C t)) / h) by now field.
  pose proof (Rabs_pos_lt h Hh). rewrite Rabs_div by easy. apply Rlt_div_l; [easy |].
  rewrite <- pow2_abs in Taylor. nra.
Qed.

Theorem E_cos t : E (fun x => cos (t * x)) = exp (- t ^ 2 / 2).
Proof.
  set (C := fun t => E (fun x => cos (t * x))). change (C t = exp (- t ^ 2 / 2)).
  assert (C0 : C 0 = 1).
  { rewrite <- (E_const 1). apply E_ext. intro. rewrite Rmult_0_l. apply cos_0. }
  assert (H : C t * exp (t ^ 2 / 2) = C 0 * exp (0 ^ 2 / 2)).
  { apply (constant_of_derive (fun t => C t * exp (t ^ 2 / 2))). intro u.
    auto_derive; [eexists; apply E_cos_derive |].
    replace (Derive _ u) with (- u * C u) by (symmetry; apply is_derive_unique, E_cos_derive).
    field. }
  apply (Rmult_eq_reg_r (exp (t ^ 2 / 2))); [| apply Rgt_not_eq, exp_pos].
  rewrite H, C0, <- exp_plus, Rmult_1_l. f_equal. field.
Qed.

Lemma E_sin t : E (fun x => sin (t * x)) = 0.
Proof.
  enough (E (fun x => sin (t * x)) = -1 * E (fun x => sin (t * x))) by lra.
  rewrite <- E_scal, <- E_reflect by moderate. apply E_ext. intro.
  rewrite <- Ropp_mult_distr_r, sin_neg. ring.
Qed.

Theorem E_cos_affine a t : E (fun x => cos (a + t * x)) = cos a * exp (- t ^ 2 / 2).
Proof.
  rewrite (E_ext _ (fun x => cos a * cos (t * x) + - sin a * sin (t * x)))
    by (intro; rewrite cos_plus; ring).
  rewrite E_lin, E_cos, E_sin by moderate. ring.
Qed.

Theorem E_sin_affine a t : E (fun x => sin (a + t * x)) = sin a * exp (- t ^ 2 / 2).
Proof.
  rewrite (E_ext _ (fun x => sin a * cos (t * x) + cos a * sin (t * x)))
    by (intro; apply sin_plus).
  rewrite E_lin, E_cos, E_sin by moderate. ring.
Qed.
