(** Iterated integrals: linearity, uniqueness, and integrals against a normal density as means. *)

From Coq Require Import Reals Lra Psatz List.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Line Gaussian Expectation Tame Mean.
Import ListNotations.
Local Open Scope R_scope.

Lemma integral_ext d f g v w :
  integral d f v -> (forall x, length x = d -> f x = g x) -> v = w -> integral d g w.
Proof.
  intros I H <-. revert f g v I H. induction d; simpl; intros f g v I H; [now rewrite <- H |].
  destruct I as (inner & Inner & Outer). exists inner. split; [| easy].
  intro a. apply (IHd _ _ _ (Inner a)). intros. apply H. simpl. auto.
Qed.

Lemma integral_lin d a b f g v w : integral d f v -> integral d g w ->
  integral d (fun x => a * f x + b * g x) (a * v + b * w).
Proof.
  revert f g v w. induction d; simpl; intros f g v w; [now intros -> -> |].
  intros (i & Fi & F) (j & Gj & G). exists (fun x => a * i x + b * j x).
  split; [intro x; now apply IHd | now apply line_integral_lin].
Qed.

Lemma integral_scal d c f v : integral d f v -> integral d (fun x => c * f x) (c * v).
Proof.
  intro F. apply (integral_ext _ _ _ _ _ (integral_lin d c 0 _ _ _ _ F F)); intros; ring.
Qed.

Lemma integral_plus d f g v w :
  integral d f v -> integral d g w -> integral d (fun x => f x + g x) (v + w).
Proof.
  intros F G. apply (integral_ext _ _ _ _ _ (integral_lin d 1 1 _ _ _ _ F G)); intros; ring.
Qed.

Lemma integral_zero d : integral d (fun _ => 0) 0.
Proof.
  induction d; [easy |]. exists (fun _ => 0). split; [easy |].
  apply (line_integral_ext _ _ _ _ (line_integral_scal 0 _ _ phi_integral)); intros; ring.
Qed.

Lemma integral_sum {A} d (f : A -> vector -> R) v l :
  (forall a, In a l -> integral d (f a) (v a)) ->
  integral d (fun x => sum_of (fun a => f a x) l) (sum_of v l).
Proof. induction l; simpl; intro H; [apply integral_zero | apply integral_plus; auto]. Qed.

Lemma integral_unique d f v w : integral d f v -> integral d f w -> v = w.
Proof.
  revert f v w. induction d; simpl; intros f v w; [congruence |].
  intros (i & Fi & V) (j & Fj & W). apply (line_integral_unique j); [| easy].
  apply (line_integral_ext _ _ _ _ V); [| easy]. intro x. apply (IHd _ _ _ (Fi x) (Fj x)).
Qed.

(** * The normal density with centre c and deviation s *)

Fixpoint normal_density (s : R) (c x : vector) : R :=
  match c, x with a :: c, t :: x => / s * phi ((t - a) / s) * normal_density s c x | _, _ => 1 end.

Theorem integral_normal s c f : 0 < s -> tame f ->
  integral (length c) (fun x => f x * normal_density s c x)
           (mean (length c) (fun z => f (shift s c z))).
Proof.
  intro Hs. revert f. induction c as [| a c IH]; intros f F; [simpl; ring |].
  set (inner := fun t => mean (length c) (fun z => f (t :: shift s c z))).
  exists (fun t => / s * phi ((t - a) / s) * inner t). split.
  - intro t. eapply integral_ext;
      [apply (integral_scal _ (/ s * phi ((t - a) / s))), (IH _ (tame_slice f t F)) | | easy].
    intros. simpl. ring.
  - pose proof (moderate_mean (length c) _ (tame_shift f s (a :: c) F)) as M.
    apply (line_integral_ext _ _ _ _ (line_integral_affine _ _ s a Hs (E_correct _ M))); [| easy].
    intro t. cbn [shift]. replace (a + s * ((t - a) / s)) with t by (field; lra).
    unfold inner. ring.
Qed.

Lemma normal_density_eq s c x : 0 < s -> length x = length c ->
  normal_density s c x = exp (- distance x c ^ 2 / (2 * s ^ 2)) / sqrt (2 * PI * s ^ 2) ^ length c.
Proof.
  intro Hs. unfold distance. pose proof sqrt_2PI_pos.
  rewrite magnitude_sqr, sqrt_mult_alt, sqrt_pow2 by (generalize PI_RGT_0; lra).
  revert x. induction c as [| a c IH]; intros [| t x] Hx; try discriminate.
  - cbn. replace (- 0 / _) with 0 by (field; lra). rewrite exp_0. field.
  - cbn [normal_density combine map fst snd length]. rewrite IH, dot_cons by now injection Hx.
    set (r := dot _ _). replace (- ((t - a) * (t - a) + r) / (2 * s ^ 2))
      with (- ((t - a) / s) ^ 2 / 2 + - r / (2 * s ^ 2)) by (field; lra).
    rewrite exp_plus. unfold phi. simpl. field. repeat split; try lra. apply pow_nonzero. nra.
Qed.
