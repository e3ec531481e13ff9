(** Small facts about real numbers, Lipschitz functions and proper integrals. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
Local Open Scope R_scope.

(** Proves [continuous f x] for an explicit differentiable f, leaving the hard side conditions. *)
Ltac by_smoothness :=
  apply (ex_derive_continuous (K := R_AbsRing) (V := R_NormedModule));
  auto_derive; repeat split; try nra.

(** Turns Coquelicot's abstract operations, and its equalities, into those of R. *)
Ltac as_reals :=
  repeat change (scal ?a ?b) with (a * b); repeat change (mult ?a ?b) with (a * b);
  repeat change (minus ?a ?b) with (a - b); repeat change (plus ?a ?b) with (a + b);
  repeat change (opp ?a) with (- a); try change zero with 0; try change one with 1;
  try match goal with |- ?a = ?b => change (@eq R a b) end.

(** * Real numbers *)

Lemma exp_le a b : a <= b -> exp a <= exp b.
Proof. intros [H | ->]; [left; now apply exp_increasing | lra]. Qed.

Lemma one_le_exp a : 0 <= a -> 1 <= exp a.
Proof. intro H. rewrite <- exp_0. now apply exp_le. Qed.

Lemma Rabs_mult_le a b A B : Rabs a <= A -> Rabs b <= B -> Rabs (a * b) <= A * B.
Proof. intros. rewrite Rabs_mult. apply Rmult_le_compat; auto using Rabs_pos. Qed.

Lemma Rabs_plus_le a b A B : Rabs a <= A -> Rabs b <= B -> Rabs (a + b) <= A + B.
Proof. generalize (Rabs_triang a b). lra. Qed.

Lemma Rabs_sin_le x : Rabs (sin x) <= 1.
Proof. apply Rabs_le, SIN_bound. Qed.

Lemma Rabs_cos_le x : Rabs (cos x) <= 1.
Proof. apply Rabs_le, COS_bound. Qed.

Lemma relu_abs y : relu y = (y + Rabs y) / 2.
Proof. unfold relu, Rmax. destruct Rle_dec; split_Rabs; lra. Qed.

Lemma relu_nonneg y : 0 <= relu y.
Proof. apply Rmax_l. Qed.

Lemma relu_pos_eq y : 0 <= y -> relu y = y.
Proof. apply Rmax_right. Qed.

Lemma relu_neg_eq y : y <= 0 -> relu y = 0.
Proof. apply Rmax_left. Qed.

Lemma relu_scal c y : 0 <= c -> relu (c * y) = c * relu y.
Proof. intro H. rewrite !relu_abs, Rabs_mult, (Rabs_pos_eq c H). field. Qed.

(** * Lipschitz functions *)

Definition lipschitz (L : R) (f : R -> R) : Prop :=
  forall x y, Rabs (f x - f y) <= L * Rabs (x - y).

Lemma lipschitz_nonneg L f : lipschitz L f -> 0 <= L.
Proof. intro H. generalize (H 1 0). split_Rabs; nra. Qed.

Lemma lipschitz_of_derive (f df : R -> R) L :
  (forall x, is_derive f x (df x)) -> (forall x, Rabs (df x) <= L) -> lipschitz L f.
Proof. intros D B x y. apply (bounded_variation f df). auto. Qed.

Lemma lipschitz_sin : lipschitz 1 sin.
Proof. apply (lipschitz_of_derive sin cos); [apply is_derive_sin | apply Rabs_cos_le]. Qed.

Lemma lipschitz_cos : lipschitz 1 cos.
Proof.
  apply (lipschitz_of_derive cos (fun x => - sin x)); [apply is_derive_cos |].
  intro. rewrite Rabs_Ropp. apply Rabs_sin_le.
Qed.

Lemma lipschitz_abs : lipschitz 1 Rabs.
Proof. intros x y. split_Rabs; lra. Qed.

Lemma lipschitz_relu : lipschitz 1 relu.
Proof. intros x y. rewrite !relu_abs. split_Rabs; lra. Qed.

Lemma continuous_of_local_lipschitz (f : R -> R) (x : R) L :
  (forall y, Rabs (y - x) < 1 -> Rabs (f y - f x) <= L * Rabs (y - x)) -> continuous f x.
Proof.
  intro H. apply filterlim_locally. intros [eps Heps]. pose proof (Rabs_pos L).
  assert (Hr : 0 < Rmin 1 (eps / (Rabs L + 1))).
  { apply Rmin_pos; [| apply Rdiv_lt_0_compat]; lra. }
  exists (mkposreal _ Hr). intros y Hy. change (Rabs (f y - f x) < eps).
  change (Rabs (y - x) < Rmin 1 (eps / (Rabs L + 1))) in Hy.
  apply Rmin_Rgt_l in Hy as [H1 H2]. apply Rlt_div_r in H2; [| lra].
  generalize (H y H1) (Rabs_pos (y - x)) (Rle_abs L). nra.
Qed.

Lemma lipschitz_continuous L f (x : R) : lipschitz L f -> continuous f x.
Proof. intro H. apply (continuous_of_local_lipschitz f x L). intros. apply H. Qed.

(** * Proper integrals and derivatives *)

Lemma ex_RInt_cont (f : R -> R) a b : (forall x, continuous f x) -> ex_RInt f a b.
Proof. intro. apply (ex_RInt_continuous (V := R_CompleteNormedModule)). auto. Qed.

Lemma is_RInt_cont (f : R -> R) a b : (forall x, continuous f x) -> is_RInt f a b (RInt f a b).
Proof. intro. now apply (RInt_correct (V := R_CompleteNormedModule)), ex_RInt_cont. Qed.

Lemma is_derive_primitive (f : R -> R) a (x : R) :
  (forall x, continuous f x) -> is_derive (RInt f a) x (f x).
Proof.
  intro C. apply is_derive_RInt with a; [| apply C].
  apply filter_forall. intro. now apply is_RInt_cont.
Qed.

Lemma constant_of_derive (f : R -> R) a b : (forall x, is_derive f x 0) -> f a = f b.
Proof.
  intro D. assert (H : lipschitz 0 f).
  { apply (lipschitz_of_derive f (fun _ => 0) 0 D). intro. rewrite Rabs_R0. lra. }
  generalize (H a b). split_Rabs; lra.
Qed.

Lemma increasing_of_derive (f df : R -> R) a b : a <= b ->
  (forall x, a <= x <= b -> is_derive f x (df x)) -> (forall x, a <= x <= b -> 0 <= df x) ->
  f a <= f b.
Proof.
  intros [Hab | ->] D P; [| lra].
  destruct (MVT_cor2 f df a b Hab) as (c & Hc & Hin).
  - intros. now apply is_derive_Reals, D.
  - generalize (P c ltac:(lra)). nra.
Qed.

(** * Limits *)

(** A function that is within C/x of l tends to l. *)
Lemma is_lim_of_rate (f : R -> R) (l : R) C :
  (forall x, 1 < x -> x * Rabs (f x - l) <= C) -> is_lim f p_infty l.
Proof.
  intro H. apply is_lim_spec. intros [eps Heps]. exists (Rmax 1 (C / eps)). intros x Hx.
  apply Rmax_Rlt in Hx as [H1 H2]. apply Rlt_div_l in H2; [| easy].
  generalize (H x H1). simpl. nra.
Qed.

Lemma is_lim_reflect (f : R -> R) (l : R) :
  is_lim (fun x => f (- x)) p_infty l -> is_lim f m_infty l.
Proof.
  intros H P HP. destruct (H P HP) as [M HM]. exists (- M). intros x Hx.
  rewrite <- (Ropp_involutive x). apply HM. lra.
Qed.
