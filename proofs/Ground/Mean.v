(** The mean of a tame function of d independent standard normal coordinates. *)

From Coq Require Import Reals Lra Psatz List.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Expectation Tame.
Import ListNotations.
Local Open Scope R_scope.

Fixpoint mean (d : nat) (f : vector -> R) : R :=
  match d with O => f [] | S k => E (fun a => mean k (fun x => f (a :: x))) end.

Lemma mean_S d f : mean (S d) f = E (fun a => mean d (fun x => f (a :: x))).
Proof. reflexivity. Qed.

Lemma mean_ext d f g : (forall x, length x = d -> f x = g x) -> mean d f = mean d g.
Proof.
  revert f g. induction d; intros f g H; simpl; [now apply H |].
  apply E_ext. intro a. apply IHd. intros. apply H. simpl. auto.
Qed.

Lemma mean_const d c : mean d (fun _ => c) = c.
Proof. induction d; simpl; [easy | now rewrite E_const]. Qed.

(** * The inner means are moderate

    This and a bound on differences of means are proved together, by induction on d. *)

Local Definition stable (d : nat) : Prop := forall k, exists C, 0 <= C /\
  forall L f g, tame f -> tame g -> (forall x, Rabs (f x - g x) <= L * envelope k x) ->
  Rabs (mean d f - mean d g) <= L * C.

Local Lemma moderate_of_stable d f :
  stable d -> tame f -> moderate (fun a => mean d (fun x => f (a :: x))).
Proof.
  intros Stable F. pose proof F as (L & k & HL & Hk & [_ Slope]).
  destruct (Stable k) as (C & HC & Close).
  apply (moderate_of_local_lipschitz _ (L * C) k); [nra | easy |]. intros a b.
  eapply Rle_trans; [apply (Close (L * exp (k * (Rabs a + Rabs b)) * Rabs (a - b))); tame | lra].
  intro x. eapply Rle_trans; [apply (Slope []) |]. simpl.
  rewrite !envelope_cons, Rmult_plus_distr_l, exp_plus. lra.
Qed.

Local Lemma all_stable d : stable d.
Proof.
  induction d as [| d IH]; intro k.
  - exists (envelope k []). split; [left; apply envelope_pos | intros L f g _ _ H; apply H].
  - destruct (IH k) as (C & HC & Close). exists (C * E (fun a => exp (k * Rabs a))). split.
    + apply Rmult_le_pos; [easy |]. rewrite <- (E_const 0) at 1. apply E_le; moderate.
      intro. left. apply exp_pos.
    + intros L f g F G H.
      pose proof (moderate_of_stable d f IH F). pose proof (moderate_of_stable d g IH G).
      rewrite !mean_S, <- E_minus, <- Rmult_assoc, <- E_scal by moderate.
      apply E_abs_le; moderate. intro a.
      eapply Rle_trans; [apply (Close (L * exp (k * Rabs a))); tame | lra].
      intro x. rewrite Rmult_assoc, <- envelope_cons. apply H.
Qed.

Theorem moderate_mean d f : tame f -> moderate (fun a => mean d (fun x => f (a :: x))).
Proof. apply moderate_of_stable, all_stable. Qed.

(** * Linearity and order *)

Lemma mean_lin d a b f g :
  tame f -> tame g -> mean d (fun x => a * f x + b * g x) = a * mean d f + b * mean d g.
Proof.
  revert f g. induction d; intros f g F G; [easy |].
  rewrite !mean_S, <- E_lin by now apply moderate_mean.
  apply E_ext. intro. apply IHd; tame.
Qed.

Lemma mean_plus d f g : tame f -> tame g -> mean d (fun x => f x + g x) = mean d f + mean d g.
Proof.
  intros. rewrite (mean_ext d _ (fun x => 1 * f x + 1 * g x)), mean_lin; auto; intros; ring.
Qed.

Lemma mean_minus d f g : tame f -> tame g -> mean d (fun x => f x - g x) = mean d f - mean d g.
Proof.
  intros. rewrite (mean_ext d _ (fun x => 1 * f x + -1 * g x)), mean_lin; auto; intros; ring.
Qed.

Lemma mean_scal d c f : tame f -> mean d (fun x => c * f x) = c * mean d f.
Proof.
  intros. rewrite (mean_ext d _ (fun x => c * f x + 0 * f x)), mean_lin; auto; intros; ring.
Qed.

Lemma mean_sum {A} d (f : A -> vector -> R) l : (forall a, tame (f a)) ->
  mean d (fun x => sum_of (fun a => f a x) l) = sum_of (fun a => mean d (f a)) l.
Proof.
  intro F. induction l; simpl; [apply mean_const |]. rewrite mean_plus, IHl; tame.
Qed.

Lemma mean_le d f g :
  tame f -> tame g -> (forall x, length x = d -> f x <= g x) -> mean d f <= mean d g.
Proof.
  revert f g. induction d; intros f g F G H; [now apply H |].
  apply E_le; try now apply moderate_mean. intro. apply IHd; tame.
  intros. apply H. simpl. auto.
Qed.

Lemma mean_nonneg d f : tame f -> (forall x, length x = d -> 0 <= f x) -> 0 <= mean d f.
Proof. intros. rewrite <- (mean_const d 0) at 1. apply mean_le; tame. Qed.

Lemma mean_abs_le d f g : tame f -> tame g ->
  (forall x, length x = d -> Rabs (f x) <= g x) -> Rabs (mean d f) <= mean d g.
Proof.
  revert f g. induction d; intros f g F G H; [now apply H |].
  apply E_abs_le; try now apply moderate_mean. intro. apply IHd; tame.
  intros. apply H. simpl. auto.
Qed.

(** * Independence *)

Lemma mean_hd d g : mean (S d) (fun x => g (hd 0 x)) = E g.
Proof. apply E_ext. intro a. simpl. apply mean_const. Qed.

Lemma mean_tl d f : mean (S d) (fun x => f (tl x)) = mean d f.
Proof. simpl. apply E_const. Qed.

Lemma mean_product d g f :
  moderate g -> tame f -> mean (S d) (fun x => g (hd 0 x) * f (tl x)) = E g * mean d f.
Proof.
  intros G F. rewrite (Rmult_comm (E g)), <- E_scal by easy. apply E_ext. intro a. simpl.
  rewrite mean_scal by easy. apply Rmult_comm.
Qed.

(** * Linear forms *)

Lemma mean_dot d u : mean d (fun z => dot u z) = 0.
Proof.
  revert u. induction d; intro u; [apply dot_nil_r |].
  destruct u as [| t u]; [apply (mean_const _ 0) |].
  rewrite mean_S, (E_ext _ (fun a => 0 + t * a + 0 * a ^ 2)), E_quadratic; [ring |]. intro a.
  change (mean d (fun x => t * a + dot u x) = 0 + t * a + 0 * a ^ 2).
  rewrite mean_plus, mean_const, IHd by tame. ring.
Qed.

Lemma mean_dot_dot d u v : length u = d -> mean d (fun z => dot u z * dot v z) = dot u v.
Proof.
  intros <-. revert v. induction u as [| s u IH]; intro v; [cbn; ring |].
  destruct v as [| t v].
  { rewrite (mean_ext _ _ (fun _ => 0)) by (intros; rewrite dot_nil_l; ring). apply mean_const. }
  cbn [length]. rewrite mean_S, (E_ext _ (fun a => dot u v + 0 * a + s * t * a ^ 2)).
  - rewrite E_quadratic, dot_cons. ring.
  - intro a. rewrite (mean_ext _ _ (fun z =>
      s * t * a ^ 2 + (s * a * dot v z + t * a * dot u z) + dot u z * dot v z))
      by (intros; rewrite !dot_cons; ring).
    rewrite 2!mean_plus, mean_lin, mean_const, !mean_dot, IH by tame. ring.
Qed.

(** The characteristic function of a linear form. *)
Theorem mean_cos_dot d u a t : length u = d ->
  mean d (fun z => cos (a + t * dot u z)) = cos a * exp (- (t ^ 2 * dot u u) / 2).
Proof.
  intros <-. revert a. induction u as [| s u IH]; intro a.
  - cbn [length mean]. rewrite dot_nil_l, !Rmult_0_r, Rplus_0_r.
    replace (- 0 / 2) with 0 by field. rewrite exp_0. ring.
  - cbn [length].
    rewrite mean_S, (E_ext _ (fun x => exp (- (t ^ 2 * dot u u) / 2) * cos (a + t * s * x))).
    + rewrite E_scal, E_cos_affine, dot_cons by moderate.
      rewrite Rmult_comm, Rmult_assoc, <- exp_plus. do 2 f_equal. field.
    + intro x. rewrite Rmult_comm, <- IH. apply mean_ext. intros. rewrite dot_cons. f_equal. ring.
Qed.

Theorem mean_sin_dot d u a t : length u = d ->
  mean d (fun z => sin (a + t * dot u z)) = sin a * exp (- (t ^ 2 * dot u u) / 2).
Proof.
  intro H.
  replace (t ^ 2) with ((- t) ^ 2) by ring. rewrite <- cos_shift, <- (mean_cos_dot d u _ _ H).
  apply mean_ext. intros. rewrite <- cos_shift. f_equal. ring.
Qed.

(** * The Cauchy-Schwarz inequality *)

Lemma mean_square_ge d f : tame f -> mean d f ^ 2 <= mean d (fun x => f x ^ 2).
Proof.
  intro F. set (m := mean d f).
  assert (H : mean d (fun x => 2 * m * f x - m ^ 2) <= mean d (fun x => f x ^ 2)).
  { apply mean_le; tame. intros x _. generalize (pow2_ge_0 (f x - m)). lra. }
  rewrite mean_minus, mean_scal, mean_const in H by tame. fold m in H. lra.
Qed.

Lemma mean_product_le d f g A B : tame f -> tame g -> 0 <= A -> 0 <= B ->
  mean d (fun x => f x ^ 2) <= A ^ 2 -> mean d (fun x => g x ^ 2) <= B ^ 2 ->
  mean d (fun x => f x * g x) <= A * B.
Proof.
  intros F G HA HB Hf Hg. apply le_epsilon. intros eps Heps.
  set (e := Rmin 1 (eps / (A + B + 1))).
  assert (He : 0 < e <= 1).
  { split; [apply Rmin_pos; [| apply Rdiv_lt_0_compat]; lra | apply Rmin_l]. }
  assert (e * (A + B + 1) <= eps) by (apply Rcomplements.Rle_div_r; [lra | apply Rmin_r]).
  apply Rle_trans with ((A + e) * (B + e)); [| nra].
  assert (Ha : 0 < A + e /\ mean d (fun x => f x ^ 2) <= (A + e) ^ 2) by nra.
  assert (Hb : 0 < B + e /\ mean d (fun x => g x ^ 2) <= (B + e) ^ 2) by nra.
  revert Ha Hb. generalize (A + e) (B + e). clear - F G. intros a b [Ha Hf] [Hb Hg].
  assert (H : mean d (fun x => 2 * a * b * (f x * g x))
              <= mean d (fun x => b ^ 2 * f x ^ 2 + a ^ 2 * g x ^ 2)).
  { apply mean_le; tame. intros x _. generalize (pow2_ge_0 (b * f x - a * g x)). lra. }
  rewrite mean_scal, mean_lin in H by tame.
  apply (Rmult_le_reg_l (2 * a * b)); [nra |]. generalize (pow2_ge_0 a) (pow2_ge_0 b). nra.
Qed.
