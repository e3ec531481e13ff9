(** L5 and L21: the closed-form bound on D2 for the parity pair, and its rate, at any width. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Ground.Basics Ground.Neurons.
From Certsep.Diagonal Require Import Tools Lobes ClosedForm LogConcave Fourier.
Local Open Scope R_scope.

(** L5. For a numeral d, [evaluate_P] turns P d into an expression. *)
Theorem D2_closed_form d s : (2 <= d)%nat -> 0 < s ->
  D2_at_most d (parity d s) (P d / sqrt (INR d)).
Proof.
  intros Hd Hs. assert (d_pos : 0 < INR d) by (apply lt_0_INR; lia).
  assert (root := Rinv_0_lt_compat _ (sqrt_lt_R0 _ d_pos)).
  apply D2_at_most_of_J; [assumption | assumption | generalize (P_pos d Hd); nra |].
  intros N HN. unfold J. rewrite sqrt_inv.
  assert (periods d N (s ^ 2 / 2 / / INR d) <= PI / 2 * P d); [| nra].
  eapply Rle_trans; [apply (periods_decrease d N 0) | now apply periods_at_most_P].
  apply Rdiv_le_0_compat; [nra | now apply Rinv_0_lt_compat].
Qed.

(** L21 *)
Theorem D2_rate d s : (2 <= d)%nat -> 0 < s ->
  D2_at_most d (parity d s) (1.79 * kappa ^ d / INR d).
Proof. intros Hd Hs. exact (D2_at_most_le _ _ _ _ (D2_closed_form d s Hd Hs) (P_rate d Hd)). Qed.
