(** Small facts about functions of one variable: continuity, monotonicity and sin u / u. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Ground.Basics.
Local Open Scope R_scope.

(** * Continuity *)

Definition sinc (u : R) : R := if Req_EM_T u 0 then 1 else sin u / u.

Lemma sinc_0 : sinc 0 = 1.
Proof. unfold sinc. now destruct Req_EM_T. Qed.

Lemma sinc_quotient u : u <> 0 -> sinc u = sin u / u.
Proof. unfold sinc. now destruct Req_EM_T. Qed.

Lemma sinc_continuous (u : R) : continuous sinc u.
Proof.
  destruct (Req_dec u 0) as [-> | nonzero].
  - apply continuity_pt_filterlim, continuity_pt_filterlim'. rewrite sinc_0.
    apply (is_lim_ext_loc (fun x => sin x / x) sinc 0 1); [| exact is_lim_sinc_0].
    exists (mkposreal 1 Rlt_0_1). intros x _ Hx. symmetry. now apply sinc_quotient.
  - apply (continuous_ext_loc _ (fun x => sin x / x)).
    + apply (filter_imp (fun x => x <> 0)); [| now apply open_neq].
      intros x Hx. symmetry. now apply sinc_quotient.
    + apply (ex_derive_continuous (fun x => sin x / x)). now auto_derive.
Qed.

Lemma power_continuous n (x : R) : continuous (fun y => y ^ n) x.
Proof. apply (ex_derive_continuous (fun y => y ^ n)). now auto_derive. Qed.

Create HintDb continuity.
#[export] Hint Resolve sinc_continuous continuous_sin continuous_cos continuous_exp continuous_Rabs
  : continuity.

(** Continuity of an expression, by its structure. Denominators must be constant. *)
Ltac by_structure :=
  cbv beta;
  lazymatch goal with
  | |- forall _, _ => intro; by_structure
  | |- continuous (fun _ => ?c) _ => apply continuous_const
  | |- continuous (fun x => x) _ => apply continuous_id
  | |- continuous (fun x => @?f x + @?g x) _ => apply (continuous_plus f g); by_structure
  | |- continuous (fun x => @?f x - @?g x) _ => apply (continuous_minus f g); by_structure
  | |- continuous (fun x => @?f x * @?g x) _ => apply (continuous_mult f g); by_structure
  | |- continuous (fun x => @?f x / ?c) _ => apply (continuous_mult f (fun _ => / c)); by_structure
  | |- continuous (fun x => - @?f x) _ => apply (continuous_opp f); by_structure
  | |- continuous (fun x => @?f x ^ ?n) _ =>
      apply (continuous_comp f (fun y => y ^ n)); [by_structure | apply power_continuous]
  | |- continuous (fun x => ?g (@?f x)) _ =>
      apply (continuous_comp f g); [by_structure | solve [auto with continuity]]
  | |- _ => solve [auto with continuity]
  end.

(** * Integrals of real functions *)

Lemma integral_congr (f g : R -> R) a b (v w : R) :
  is_RInt f a b v -> a <= b -> (forall x, a < x < b -> f x = g x) -> v = w -> is_RInt g a b w.
Proof.
  intros Hf Hab equal <-. apply (is_RInt_ext f); [| exact Hf].
  now rewrite Rmin_left, Rmax_right.
Qed.

Lemma integral_linear p q (f g : R -> R) a b (v w : R) :
  is_RInt f a b v -> is_RInt g a b w -> is_RInt (fun x => p * f x + q * g x) a b (p * v + q * w).
Proof.
  intros Hf Hg.
  exact (is_RInt_plus _ _ _ _ _ _ (is_RInt_scal f a b p v Hf) (is_RInt_scal g a b q w Hg)).
Qed.

Lemma integral_split (f : R -> R) a b c :
  (forall x, continuous f x) -> RInt f a c = RInt f a b + RInt f b c :> R.
Proof. intro H. symmetry. apply (RInt_Chasles f); eexists; now apply is_RInt_cont. Qed.

Lemma integral_widen (f : R -> R) a b a' b' :
  (forall x, continuous f x) -> (forall x, 0 <= f x) -> a' <= a -> b <= b' ->
  RInt f a b <= RInt f a' b'.
Proof.
  intros cont nonneg Ha Hb.
  assert (piece : forall p q, p <= q -> 0 <= RInt f p q).
  { intros p q Hpq. apply RInt_ge_0; auto. eexists. now apply is_RInt_cont. }
  rewrite (integral_split f a' a b'), (integral_split f a b b') by assumption.
  generalize (piece a' a Ha) (piece b b' Hb). lra.
Qed.

(** * Monotonicity and concavity *)

Lemma nonincreasing (f df : R -> R) a b :
  a <= b -> (forall x, a <= x <= b -> continuous f x) ->
  (forall x, a < x < b -> is_derive f x (df x) /\ df x <= 0) -> f b <= f a.
Proof.
  intros Hab cont slope.
  destruct (MVT_gen f a b (fun x => Rmin (df x) 0)) as [c [_ mean_value]];
    rewrite ?(Rmin_left a b), ?(Rmax_right a b) by assumption.
  - intros x Hx. rewrite Rmin_left; now apply slope.
  - intros x Hx. now apply continuity_pt_filterlim, cont.
  - generalize (Rmin_r (df c) 0). nra.
Qed.

Lemma nonincreasing_smooth (f df : R -> R) a b :
  a <= b -> (forall x, a <= x <= b -> is_derive f x (df x) /\ df x <= 0) -> f b <= f a.
Proof.
  intros Hab slope. apply (nonincreasing f df); [assumption | | intros; apply slope; lra].
  intros x Hx. apply (ex_derive_continuous f). eexists. now apply slope.
Qed.

Lemma below_tangent (f df ddf : R -> R) :
  (forall y, 0 < y -> is_derive f y (df y)) ->
  (forall y, 0 < y -> is_derive df y (ddf y) /\ ddf y <= 0) ->
  forall y0 y, 0 < y0 -> 0 < y -> f y <= f y0 + df y0 * (y - y0).
Proof.
  intros first second y0 y Hy0 Hy.
  assert (slopes : forall p q, 0 < p <= q -> df q <= df p).
  { intros p q H. apply (nonincreasing_smooth df ddf); [lra | intros; apply second; lra]. }
  assert (positive : 0 < Rmin y0 y) by now apply Rmin_pos.
  destruct (MVT_gen f y0 y df) as [c [between mean_value]].
  - intros x Hx. apply first. lra.
  - intros x Hx. apply continuity_pt_filterlim, (ex_derive_continuous f).
    eexists. apply first. lra.
  - destruct (Rle_dec y0 y).
    + rewrite Rmin_left, Rmax_right in between by lra. generalize (slopes y0 c ltac:(lra)). nra.
    + rewrite Rmin_right, Rmax_left in between by lra. generalize (slopes c y0 ltac:(lra)). nra.
Qed.
