(** What the tails and cases of all product pairs share. *)

From Coq Require Import Reals QArith Qreals Lra.
From Certsep Require Import Statements Meaning Ground.Gaussian Depth.Tails Digits.Ranges Digits.Constants.
From Certsep.Digits.Every Require Import Formulas Cases.
Local Open Scope R_scope.

Definition inverse : formula := #1 / Dim.
Definition three_halves : formula := #1 / (Dim * Unary Root Dim).

Section Precision.
  Context {p : Precision}.

  Definition at_width {A} (n : Z) (lo hi : Q) : (range -> A) -> option A :=
    with_width (Z.to_nat n) (parity_sigma' (Qmake 1 8) (Qmake 1 8) (Z.to_nat n) lo hi).

  Lemma at_width_sound {A} n lo hi (rest : range -> A) a : at_width n lo hi rest = Some a ->
    (2 <= Z.to_nat n)%nat /\ exists Sigma s, parity_width (Z.to_nat n) s /\ encloses Sigma s /\ rest Sigma = a.
  Proof.
    intros (Hd & s & Width & Rest)%(with_width_sound _ _ _ _ _ (parity_sigma_found _ _ _ _ _)). eauto.
  Qed.

  Definition noise' (n : nat) (Sigma Room : range) : range :=
    (count n * sqrt' (count n) * power Sigma 3 * (exp' (- square' (Room / Sigma) / #2) / sqrt' (#2 * PI')))%range.

  Lemma encloses_noise n Sigma Room s r : encloses Sigma s -> encloses Room r -> encloses (noise' n Sigma Room) (noise n s r).
  Proof. intros. unfold noise', noise, phi. enclose. Qed.
End Precision.

#[global] Hint Resolve encloses_noise : ranges.
