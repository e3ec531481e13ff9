(** The logistic density, and means under it: linearity, order and integration by parts. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Line.
Local Open Scope R_scope.

Definition sigmoid (t : R) : R := 1 / (1 + exp (- t)).
Definition logistic (t : R) : R := sigmoid t * (1 - sigmoid t).

Lemma sigmoid_derive (t : R) : is_derive sigmoid t (logistic t).
Proof. pose proof (exp_pos (- t)). unfold logistic, sigmoid. auto_derive; [| field]; lra. Qed.
#[global] Instance sigmoid_differentiable : UnaryDiff sigmoid := {| UnaryDiff_f' := logistic; UnaryDiff_H := sigmoid_derive |}.

Lemma logistic_derive (t : R) : is_derive logistic t ((1 - 2 * sigmoid t) * logistic t).
Proof. unfold logistic at 1. auto_derive; [easy | ring]. Qed.
#[global] Instance logistic_differentiable : UnaryDiff logistic :=
  {| UnaryDiff_f' := fun t => (1 - 2 * sigmoid t) * logistic t; UnaryDiff_H := logistic_derive |}.

Lemma sigmoid_opp t : sigmoid (- t) = 1 - sigmoid t.
Proof. unfold sigmoid. rewrite Ropp_involutive, exp_Ropp. pose proof (exp_pos t). field. lra. Qed.

Lemma logistic_even t : logistic (- t) = logistic t.
Proof. unfold logistic. rewrite sigmoid_opp. ring. Qed.

Lemma logistic_abs t : logistic (Rabs t) = logistic t.
Proof. unfold Rabs. destruct Rcase_abs; [apply logistic_even | easy]. Qed.

Lemma sigmoid_odds t : 1 - sigmoid t = exp (- t) * sigmoid t.
Proof. unfold sigmoid. pose proof (exp_pos (- t)). field. lra. Qed.

Lemma sigmoid_bounds t : 0 < sigmoid t < 1.
Proof. generalize (sigmoid_odds t) (exp_pos (- t)). nra. Qed.

Lemma sigmoid_tail t : sigmoid (- t) <= exp (- t).
Proof. rewrite sigmoid_opp, sigmoid_odds. generalize (sigmoid_bounds t) (exp_pos (- t)). nra. Qed.

Lemma logistic_pos t : 0 < logistic t.
Proof. unfold logistic. generalize (sigmoid_bounds t). nra. Qed.

Lemma logistic_bounds t : logistic t <= exp (- Rabs t) <= 4 * logistic t.
Proof.
  rewrite <- logistic_abs. unfold logistic. pose proof (sigmoid_odds (Rabs t)) as Odds. rewrite Odds.
  generalize (sigmoid_bounds (Rabs t)) (exp_pos (- Rabs t)) (exp_le (- Rabs t) 0 ltac:(split_Rabs; lra)). rewrite exp_0.
  intros. assert (1 / 2 <= sigmoid (Rabs t)) by nra. assert (1 / 4 <= sigmoid (Rabs t) ^ 2 <= 1) by nra. nra.
Qed.

Lemma exp_beats_id t : t * exp (- t) <= 1.
Proof. rewrite exp_Ropp. apply Rle_div_l; [apply exp_pos | generalize (exp_ineq1_le t); lra]. Qed.

Lemma logistic_integral : line_integral logistic 1.
Proof.
  assert (Rate : forall x, 1 < x -> x * Rabs (sigmoid (- x)) <= 1).
  { intros x Hx. generalize (sigmoid_tail x) (sigmoid_bounds (- x)) (exp_beats_id x). split_Rabs; nra. }
  rewrite <- (Rminus_0_r 1). apply (line_integral_derive sigmoid); [apply sigmoid_derive | intro; by_smoothness | apply is_lim_reflect |];
    apply (is_lim_of_rate _ _ 1); intros x Hx%Rate; [now rewrite Rminus_0_r | now rewrite Rabs_minus_sym, <- sigmoid_opp].
Qed.

(** * Slow functions: continuous, and below every exponential *)

Definition slow (f : R -> R) : Prop :=
  (forall x, continuous f x) /\ forall r, 0 < r -> exists L, forall x, Rabs (f x) <= L * exp (r * Rabs x).

Lemma slow_bounded f B : (forall x, continuous f x) -> (forall x, Rabs (f x) <= B) -> slow f.
Proof.
  intros Continuous Bound. split; [easy |]. intros r Hr. exists B. intro x.
  generalize (Bound x) (Rabs_pos (f x)) (one_le_exp (r * Rabs x) ltac:(split_Rabs; nra)). nra.
Qed.

Lemma slow_const c : slow (fun _ => c).
Proof. apply (slow_bounded _ (Rabs c)); intro; [apply continuous_const | lra]. Qed.

Lemma slow_id : slow (fun x => x).
Proof.
  split; [apply continuous_id |]. intros r Hr. exists (/ r). intro x. rewrite Rmult_comm. apply Rle_div_r; [easy |].
  generalize (exp_ineq1_le (r * Rabs x)). lra.
Qed.

Lemma slow_plus f g : slow f -> slow g -> slow (fun x => f x + g x).
Proof.
  intros [Cf F] [Cg G]. split; [intro; now apply (continuous_plus f g) |]. intros r Hr.
  destruct (F r Hr) as [A HA], (G r Hr) as [B HB]. exists (A + B). intro. rewrite Rmult_plus_distr_r. now apply Rabs_plus_le.
Qed.

Lemma slow_mult f g : slow f -> slow g -> slow (fun x => f x * g x).
Proof.
  intros [Cf F] [Cg G]. split; [intro; now apply (continuous_mult f g) |]. intros r Hr.
  destruct (F (r / 2)) as [A HA], (G (r / 2)) as [B HB]; try lra. exists (A * B). intro x.
  apply (Rle_trans _ _ _ (Rabs_mult_le _ _ _ _ (HA x) (HB x))).
  replace (r * Rabs x) with (r / 2 * Rabs x + r / 2 * Rabs x) by lra. rewrite exp_plus. lra.
Qed.

Lemma slow_opp f : slow f -> slow (fun x => - f x).
Proof.
  intros [Cf F]. split; [intro; now apply (continuous_opp f) |]. intros r [A HA]%F. exists A. intro. now rewrite Rabs_Ropp.
Qed.

Lemma slow_pow f n : slow f -> slow (fun x => f x ^ n).
Proof. intro. induction n; [apply (slow_const 1) | now apply slow_mult]. Qed.

Lemma slow_comp g f : g = sin \/ g = cos \/ g = sigmoid -> slow f -> slow (fun x => g (f x)).
Proof.
  intros Which [Cf _]. apply (slow_bounded _ 1); intro x.
  - apply (continuous_comp f g); [easy |]. destruct Which as [-> | [-> | ->]]; by_smoothness.
  - destruct Which as [-> | [-> | ->]]; [apply Rabs_sin_le | apply Rabs_cos_le | generalize (sigmoid_bounds (f x)); split_Rabs; lra].
Qed.

Ltac slow :=
  cbv beta; try assumption;
  lazymatch goal with
  | |- slow (fun _ => ?c) => apply slow_const
  | |- slow (fun x => x) => apply slow_id
  | |- slow (fun x => @?f x + @?g x) => apply (slow_plus f g); slow
  | |- slow (fun x => @?f x - @?g x) => apply (slow_plus f (fun x => - g x)); slow
  | |- slow (fun x => @?f x * @?g x) => apply (slow_mult f g); slow
  | |- slow (fun x => - @?f x) => apply (slow_opp f); slow
  | |- slow (fun x => @?f x ^ ?n) => apply (slow_pow f n); slow
  | |- slow (fun x => logistic x) => unfold logistic; slow
  | |- slow (fun x => ?g (@?f x)) => apply (slow_comp g f); [auto | slow]
  | |- _ => idtac
  end.

Lemma slow_falls f : slow f -> exists L, forall t, Rabs (f t * logistic t) <= L * exp (- Rabs (t / 2)).
Proof.
  intros [_ Growth]. destruct (Growth (1 / 2)) as [L HL]; [lra |]. exists L. intro t.
  replace (- Rabs (t / 2)) with (1 / 2 * Rabs t + - Rabs t) by (split_Rabs; lra). rewrite exp_plus, <- Rmult_assoc.
  apply Rabs_mult_le; [easy |]. generalize (logistic_pos t) (logistic_bounds t). intros. rewrite Rabs_pos_eq; lra.
Qed.

(** * Means *)

Definition EL (f : R -> R) : R := RInt_gen (fun t => f t * logistic t) far_left far_right.

Lemma stretched_logistic s : 0 < s -> line_integral (fun t => logistic (t / s)) s.
Proof.
  intro Hs. apply (line_integral_ext _ _ _ _ (line_integral_scal s _ _ (line_integral_affine _ _ s 0 Hs logistic_integral)));
    [intro; rewrite Rminus_0_r; field |]; lra.
Qed.

Theorem EL_correct f : slow f -> line_integral (fun t => f t * logistic t) (EL f).
Proof.
  intro Slow. destruct (slow_falls f Slow) as [L HL].
  destruct (line_integral_compare (fun t => f t * logistic t) (fun t => 4 * L * logistic (t / 2)) (4 * L * 2)) as [v Is].
  - intro. apply (continuous_mult f logistic); [apply Slow | by_smoothness].
  - intro. by_smoothness.
  - intro t. generalize (HL t) (Rabs_pos (f t * logistic t)) (exp_pos (- Rabs (t / 2))) (logistic_bounds (t / 2)).
    intros. assert (0 <= L) by nra. nra.
  - apply line_integral_scal, stretched_logistic. lra.
  - unfold EL. now rewrite (line_integral_value _ _ Is).
Qed.

Lemma EL_unique f g v : line_integral g v -> (forall t, g t = f t * logistic t) -> EL f = v.
Proof. intros Is Same. exact (line_integral_value _ _ (line_integral_ext _ _ _ _ Is Same eq_refl)). Qed.

Lemma EL_one : EL (fun _ => 1) = 1.
Proof. apply (EL_unique _ _ _ logistic_integral). intro. ring. Qed.

Lemma EL_lin a f b g h : slow f -> slow g -> (forall t, h t = a * f t + b * g t) -> EL h = a * EL f + b * EL g.
Proof.
  intros F%EL_correct G%EL_correct Is. apply (EL_unique _ _ _ (line_integral_lin a b _ _ _ _ F G)). intro. rewrite Is. ring.
Qed.

Lemma EL_ext f g : slow f -> (forall t, f t = g t) -> EL g = EL f.
Proof. intros F%EL_correct Is. apply (EL_unique _ _ _ F). intro. now rewrite Is. Qed.

Lemma EL_abs_le f g : slow f -> slow g -> (forall t, Rabs (f t) <= g t) -> Rabs (EL f) <= EL g.
Proof.
  intros F%EL_correct G%EL_correct Le. apply (line_integral_abs_le _ _ _ _ F G). intro t.
  apply Rabs_mult_le; [easy | generalize (logistic_pos t); split_Rabs; lra].
Qed.

Lemma EL_reflect f g : slow f -> (forall t, f (- t) = g t) -> EL g = EL f.
Proof. intros F%EL_correct%line_integral_reflect Is. apply (EL_unique _ _ _ F). intro. now rewrite Is, logistic_even. Qed.

(** Two slow functions have one mean if they differ, under the density, by a derivative. *)
Theorem EL_by_parts F f c g : slow F -> slow f -> slow g ->
  (forall t : R, is_derive (fun t => F t * logistic t) t ((f t - c * g t) * logistic t)) -> EL f = c * EL g.
Proof.
  intros [L HL]%slow_falls Hf Hg Derive. assert (Slow : slow (fun t => f t - c * g t)) by slow.
  enough (Zero : EL (fun t => f t - c * g t) = 0 - 0) by (rewrite (EL_lin 1 f (- c) g) in Zero by (easy || (intro; ring)); lra).
  assert (Rate : forall x, Rabs x * Rabs (F x * logistic x - 0) <= 2 * L).
  { intro x. rewrite Rminus_0_r. replace (Rabs x) with (2 * Rabs (x / 2)) by (split_Rabs; lra).
    generalize (HL x) (exp_beats_id (Rabs (x / 2))) (Rabs_pos (x / 2)) (Rabs_pos (F x * logistic x)) (exp_pos (- Rabs (x / 2))).
    intros. assert (0 <= L) by nra. nra. }
  refine (EL_unique _ _ _ (line_integral_derive _ _ 0 0 Derive _ _ _) (fun _ => eq_refl)); [| apply is_lim_reflect |].
  - intro. apply (continuous_mult (fun t => f t - c * g t) logistic); [apply Slow | by_smoothness].
  - apply (is_lim_of_rate _ _ (2 * L)). intros x Hx. generalize (Rate (- x)). rewrite (Rabs_left (- x)); lra.
  - apply (is_lim_of_rate _ _ (2 * L)). intros x Hx. generalize (Rate x). rewrite (Rabs_pos_eq x); lra.
Qed.
