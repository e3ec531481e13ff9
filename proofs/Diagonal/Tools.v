(** Small facts about functions of one variable: continuity, sin u / u and proper integrals. *)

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
