(** The plain average over the centres, beside the signed one. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Parity.
Import ListNotations.
Local Open Scope R_scope.

Definition levels : list R := [-3/2; -1/2; 1/2; 3/2].

Fixpoint average (d : nat) (F : vector -> R) : R :=
  match d with
  | O => F []
  | S k => sum_of (fun a => average k (fun c => F (a :: c))) levels / 4
  end.

Definition centre (d : nat) (c : vector) : Prop := length c = d /\ Forall (fun a => In a levels) c.

Lemma centre_nil : centre 0 [].
Proof. now split. Qed.

Lemma centre_cons d a c : In a levels -> centre d c -> centre (S d) (a :: c).
Proof. intros Ha [<- Hc]. split; auto. Qed.

Lemma average_le d F G : (forall c, centre d c -> F c <= G c) -> average d F <= average d G.
Proof.
  revert F G. induction d; intros F G H; [apply H, centre_nil |].
  apply Rmult_le_compat_r; [lra |]. apply sum_of_le. intros a Ha. apply IHd.
  auto using centre_cons.
Qed.

Lemma average_ext d F G : (forall c, centre d c -> F c = G c) -> average d F = average d G.
Proof. intro H. apply Rle_antisym; apply average_le; intros; rewrite H by easy; lra. Qed.

Lemma average_const d a : average d (fun _ => a) = a.
Proof. induction d; simpl; lra. Qed.

Lemma average_plus d F G : average d (fun c => F c + G c) = average d F + average d G.
Proof. revert F G. induction d; intros; simpl; [| rewrite !IHd]; lra. Qed.

Lemma average_scal d a F : average d (fun c => a * F c) = a * average d F.
Proof. revert F. induction d; intros; simpl; [| rewrite !IHd]; lra. Qed.

Lemma average_sum d g : average d (sum_of g) = INR d * (sum_of g levels / 4).
Proof.
  induction d; [simpl; lra |]. rewrite S_INR. cbn [average].
  rewrite (sum_of_ext _ (fun a => g a + average d (sum_of g))).
  - rewrite IHd. simpl. lra.
  - intros a _. rewrite <- (average_const d (g a)) at 1. apply average_plus.
Qed.

Lemma signed_average_abs_le d F G :
  (forall c, centre d c -> Rabs (F c) <= G c) -> Rabs (signed_average d F) <= average d G.
Proof.
  revert F G. induction d; intros F G H; [rewrite signed_average_0; apply H, centre_nil |].
  assert (Level : forall a, In a levels ->
            Rabs (signed_average d (fun c => F (a :: c))) <= average d (fun c => G (a :: c)))
    by auto using centre_cons.
  apply (sum_of_le _ _ levels) in Level. revert Level. rewrite signed_average_S. simpl.
  split_Rabs; lra.
Qed.
