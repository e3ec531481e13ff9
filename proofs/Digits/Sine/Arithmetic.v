(** Loops and complex ranges. *)

From Coq Require Import Reals ZArith Lra Lia.
From Bignums Require Import BigZ.
From Coquelicot Require Import Complex.
From Certsep Require Import Digits.Ranges.
From Certsep Require Export Digits.Far.
Local Open Scope R_scope.

Definition complex_range : Type := range * range.
Definition holds (X : complex_range) (x : C) : Prop := encloses (fst X) (fst x) /\ encloses (snd X) (snd x).

Section Precision.
  Context {p : Precision}.

  (** The step is told its own number. *)
  Definition loop {A} (n : nat) (step : range -> A -> A) (start : A) : A :=
    snd (Nat.iter n (fun '(j, state) => (Z.succ j, step (#j)%range state)) (0%Z, start)).

  Lemma loop_correct {A} (Invariant : nat -> A -> Prop) n step start : Invariant O start ->
    (forall j J state, (j < n)%nat -> encloses J (INR j) -> Invariant j state -> Invariant (S j) (step J state)) ->
    Invariant n (loop n step start).
  Proof.
    intros Start Step. unfold loop. set (run := Nat.iter n _ _).
    enough (fst run = Z.of_nat n /\ Invariant n (snd run)) by easy. subst run. induction n as [| n IH]; [easy |].
    cbn [Nat.iter nat_rect]. unfold Nat.iter in IH. destruct nat_rect as [j state]. cbn [fst snd] in *.
    destruct IH as [-> Before]; [auto |]. split; [lia | apply Step; [lia | apply encloses_count | easy]].
  Qed.

  (** * Complex numbers *)

  Definition plus' (X Y : complex_range) : complex_range := (fst X + fst Y, snd X + snd Y)%range.
  Definition minus' (X Y : complex_range) : complex_range := (fst X - fst Y, snd X - snd Y)%range.
  Definition times' (X Y : complex_range) : complex_range :=
    (fst X * fst Y - snd X * snd Y, fst X * snd Y + snd X * fst Y)%range.
  Definition scale' (U : range) (X : complex_range) : complex_range := (U * fst X, U * snd X)%range.
  Definition real' (U : range) : complex_range := (U, #0)%range.
  Definition inverse' (X : complex_range) : complex_range :=
    let Size := (square' (fst X) + square' (snd X))%range in (fst X / Size, - snd X / Size)%range.
  Definition modulus' (X : complex_range) : range := sqrt' (square' (fst X) + square' (snd X))%range.

  Lemma holds_plus X Y x y : holds X x -> holds Y y -> holds (plus' X Y) (x + y)%C.
  Proof. intros [] []. split; cbn [fst snd plus' Cplus]; enclose. Qed.

  Lemma holds_minus X Y x y : holds X x -> holds Y y -> holds (minus' X Y) (x - y)%C.
  Proof. intros [] []. split; now apply J.sub_correct. Qed.

  Lemma holds_times X Y x y : holds X x -> holds Y y -> holds (times' X Y) (x * y)%C.
  Proof. intros [] []. split; cbn [fst snd times' Cmult]; enclose. Qed.

  Lemma holds_scale U X u x : encloses U u -> holds X x -> holds (scale' U X) (RtoC u * x)%C.
  Proof.
    intros ? []. replace (RtoC u * x)%C with (u * fst x, u * snd x) by (apply injective_projections; simpl; ring).
    split; cbn [fst snd scale']; enclose.
  Qed.

  Lemma holds_real U u : encloses U u -> holds (real' U) (RtoC u).
  Proof. split; cbn [fst snd real' RtoC]; enclose. Qed.

  Lemma holds_inverse X x : holds X x -> holds (inverse' X) (/ x)%C.
  Proof. intros []. split; cbn [fst snd inverse' Cinv]; enclose. Qed.

  Lemma encloses_modulus X x : holds X x -> encloses (modulus' X) (Cmod x).
  Proof. intros []. unfold modulus', Cmod. enclose. Qed.
End Precision.

#[global] Hint Resolve encloses_far_plus encloses_far_minus holds_plus holds_minus holds_times holds_scale holds_real
  holds_inverse encloses_modulus : ranges.

Ltac enclose_each := repeat match goal with |- _ /\ _ => split end; enclose.
