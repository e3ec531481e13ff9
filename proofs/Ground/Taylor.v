(** Taylor's theorem in Horner's form, where g k is the k-th derivative of g 0. *)

From Coq Require Import Reals Lra.
From Coquelicot Require Import Hierarchy Derive AutoDerive.
Local Open Scope R_scope.

(** The coefficients from the degree k on: n at the point a, and the last at the point b. *)
Fixpoint horner (g : nat -> R -> R) (a b x : R) (k n : nat) : R :=
  match n with
  | O => g k b / INR (fact k)
  | S n => g k a / INR (fact k) + x * horner g a b x (S k) n
  end.

Lemma taylor (g : nat -> R -> R) a x n : (forall k (y : R), is_derive (g k) y (g (S k) y)) ->
  exists u, 0 <= u <= 1 /\ g O (a + x) = horner g a (a + u * x) x 0 (S n).
Proof.
  intro Chain. set (h := fun k (u : R) => x ^ k * g k (a + u * x)).
  assert (Step : forall k (u : R), is_derive (h k) u (h (S k) u)).
  { intros k u. unfold h. generalize (Chain k (a + u * x)).
    generalize (g k) (g (S k) (a + u * x)). intros f y Is. auto_derive; [eexists; exact Is |].
    rewrite (is_derive_unique (fun x : R => f x) _ _ Is). simpl. ring. }
  assert (All : forall k u, Derive_n (h O) k u = h k u).
  { induction k as [| k IH]; intro u; [easy |]. cbn [Derive_n]. rewrite (Derive_ext _ _ _ IH). apply is_derive_unique, Step. }
  destruct (Taylor_Lagrange (h O) n 0 1 Rlt_0_1) as (u & Hu & Is).
  { intros t _ [| k] _; [easy |]. apply (ex_derive_ext (h k)); [intro; symmetry; apply All | eexists; apply Step]. }
  exists u. split; [lra |]. transitivity (h O 1); [unfold h; now rewrite !Rmult_1_l |]. rewrite Is, All.
  assert (Unrolled : forall m i, horner g a (a + u * x) x 0 (S m + i)
    = sum_f_R0 (fun k => (1 - 0) ^ k / INR (fact k) * Derive_n (h O) k 0) m + x ^ S m * horner g a (a + u * x) x (S m) i).
  { induction m as [| m IH]; intro i; [| rewrite Nat.add_succ_comm, IH]; cbn [sum_f_R0]; rewrite All, ?Rminus_0_r, ?pow1;
      [cbn [Nat.add horner] | cbn [horner]]; unfold h; rewrite Rmult_0_l, Rplus_0_r; cbn [pow]; unfold Rdiv; ring. }
  rewrite <- (Nat.add_0_r (S n)) at 4. rewrite Unrolled. f_equal. rewrite Rminus_0_r, pow1. unfold h, Rdiv. cbn [horner]. unfold Rdiv. ring.
Qed.
