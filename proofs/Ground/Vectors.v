(** Finite sums, and the inner product of vectors. *)

From Coq Require Import Reals Lra Psatz List.
From Certsep Require Import Statements.
Import ListNotations.
Local Open Scope R_scope.

(** * Sums *)

Section Sums.
  Context {A : Type}.
  Implicit Types (f g : A -> R) (l : list A).

  Lemma sum_of_cons f a l : sum_of f (a :: l) = f a + sum_of f l.
  Proof. reflexivity. Qed.

  Lemma sum_of_app f l l' : sum_of f (l ++ l') = sum_of f l + sum_of f l'.
  Proof. induction l; simpl; lra. Qed.

  Lemma sum_of_le f g l : (forall a, In a l -> f a <= g a) -> sum_of f l <= sum_of g l.
  Proof. induction l; simpl; intro H; [lra | apply Rplus_le_compat; auto]. Qed.

  Lemma sum_of_ext f g l : (forall a, In a l -> f a = g a) -> sum_of f l = sum_of g l.
  Proof. induction l; simpl; intro H; [easy | f_equal; auto]. Qed.

  Lemma sum_of_const c l : sum_of (fun _ => c) l = INR (length l) * c.
  Proof. induction l; [simpl; ring |]. cbn [length]. rewrite S_INR, sum_of_cons. lra. Qed.

  Lemma sum_of_plus f g l : sum_of (fun a => f a + g a) l = sum_of f l + sum_of g l.
  Proof. induction l; simpl; lra. Qed.

  Lemma sum_of_minus f g l : sum_of (fun a => f a - g a) l = sum_of f l - sum_of g l.
  Proof. induction l; simpl; lra. Qed.

  Lemma sum_of_scal c f l : sum_of (fun a => c * f a) l = c * sum_of f l.
  Proof. induction l; simpl; lra. Qed.

  Lemma sum_of_scal_r c f l : sum_of (fun a => f a * c) l = sum_of f l * c.
  Proof. induction l; simpl; lra. Qed.

  Lemma sum_of_nonneg f l : (forall a, In a l -> 0 <= f a) -> 0 <= sum_of f l.
  Proof. intro H. apply sum_of_le in H. rewrite sum_of_const in H. lra. Qed.

  Lemma sum_of_abs_le f g l :
    (forall a, In a l -> Rabs (f a) <= g a) -> Rabs (sum_of f l) <= sum_of g l.
  Proof.
    induction l; simpl; intro H; [rewrite Rabs_R0; lra |].
    eapply Rle_trans; [apply Rabs_triang | apply Rplus_le_compat; auto].
  Qed.
End Sums.

Lemma sum_of_map {A B} (f : B -> R) (h : A -> B) l :
  sum_of f (map h l) = sum_of (fun a => f (h a)) l.
Proof. induction l; simpl; congruence. Qed.

Lemma sum_of_flat_map {A B} (f : B -> R) (h : A -> list B) l :
  sum_of f (flat_map h l) = sum_of (fun a => sum_of f (h a)) l.
Proof. induction l; simpl; [| rewrite sum_of_app]; congruence. Qed.

Lemma sum_of_swap {A B} (f : A -> B -> R) l l' :
  sum_of (fun a => sum_of (f a) l') l = sum_of (fun b => sum_of (fun a => f a b) l) l'.
Proof. induction l; simpl; [rewrite sum_of_const; ring | now rewrite sum_of_plus, IHl]. Qed.

(** * The inner product *)

Lemma dot_cons a u b v : dot (a :: u) (b :: v) = a * b + dot u v.
Proof. reflexivity. Qed.

Lemma dot_nil_l v : dot [] v = 0.
Proof. reflexivity. Qed.

Lemma dot_nil_r u : dot u [] = 0.
Proof. now destruct u. Qed.

Lemma dot_comm u v : dot u v = dot v u.
Proof.
  revert v. induction u; intros [| b v]; try easy. rewrite !dot_cons, IHu. ring.
Qed.

Lemma dot_self_nonneg u : 0 <= dot u u.
Proof. induction u; [apply Rle_refl | rewrite dot_cons; nra]. Qed.

Lemma dot_scal_l c u v : dot (map (Rmult c) u) v = c * dot u v.
Proof.
  revert v. induction u; intros [| b v]; try (cbn; ring).
  cbn [map]. rewrite !dot_cons, IHu. ring.
Qed.

Lemma magnitude_nonneg u : 0 <= magnitude u.
Proof. apply sqrt_pos. Qed.

Lemma magnitude_sqr u : magnitude u ^ 2 = dot u u.
Proof. apply pow2_sqrt, dot_self_nonneg. Qed.

Lemma magnitude_scal c u : magnitude (map (Rmult c) u) = Rabs c * magnitude u.
Proof.
  unfold magnitude. rewrite dot_scal_l, dot_comm, dot_scal_l, <- Rmult_assoc, sqrt_mult_alt by nra.
  f_equal. apply sqrt_Rsqr_abs.
Qed.

Lemma dot_zero_l u v : dot u u = 0 -> dot u v = 0.
Proof.
  revert v. induction u; intros [| b v]; try easy. rewrite !dot_cons. intro H.
  pose proof (dot_self_nonneg u). rewrite IHu by nra. replace a with 0 by nra. ring.
Qed.

(** * The first d coordinates, padded with zeros *)

Fixpoint resize (d : nat) (u : vector) : vector :=
  match d with O => [] | S k => hd 0 u :: resize k (tl u) end.

Lemma resize_length d u : length (resize d u) = d.
Proof. revert u. induction d; simpl; auto. Qed.

Lemma dot_resize u x : dot (resize (length x) u) x = dot u x.
Proof.
  revert u. induction x as [| b x IH]; intro u; [now rewrite !dot_nil_r |].
  cbn [length resize]. rewrite dot_cons, IH. destruct u; [cbn; ring | easy].
Qed.

Lemma magnitude_resize d u : magnitude (resize d u) <= magnitude u.
Proof.
  apply sqrt_le_1_alt. revert u. induction d; intro u; [apply dot_self_nonneg |].
  cbn [resize]. rewrite dot_cons. specialize (IHd (tl u)).
  destruct u; cbn [hd tl] in *; [| rewrite dot_cons]; lra.
Qed.

(** * The point c + s z *)

Fixpoint shift (s : R) (c z : vector) : vector :=
  match c, z with a :: c, t :: z => a + s * t :: shift s c z | _, _ => [] end.

Lemma shift_length s c z : length z = length c -> length (shift s c z) = length c.
Proof. revert z. induction c; intros [| t z]; simpl; auto. Qed.

Lemma dot_shift s u c z : length z = length c -> dot u (shift s c z) = dot u c + s * dot u z.
Proof.
  revert c z. induction u; intros [| b c] [| t z] H; try discriminate; try (cbn; ring).
  cbn [shift]. rewrite !dot_cons, IHu by now injection H. ring.
Qed.
