(** L5 and L21: the closed-form bound on D2 for the parity pair, and its rate, at any width. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Ground.Basics Ground.Neurons Ground.Product.
From Certsep.Diagonal Require Import Tools Area Lobes ClosedForm Fourier Sharing.
Local Open Scope R_scope.

Lemma U_of_periods n w B : (2 <= n)%nat ->
  (forall N, (1 <= N)%nat -> periods n N (w ^ 2 / 2) <= PI / 2 * B) -> U_at_most four n w B.
Proof.
  intros Hn bound. apply (U_of_one_scale _ _ _ _ 1); [apply four_is_factor | lia | lra |].
  intros eps T range. destruct (nfloor_ex T) as [N HN]; [lra |].
  set (g := fun u => kernel n u * exp (- (w ^ 2 / 2) * u ^ 2)).
  assert (cont : forall u, continuous g u) by (unfold g; by_structure).
  apply (area_weaken _ _ _ _ _ _ (area_of_integral _ _ _ _ (is_RInt_cont g eps T cont))).
  - intros t Ht. unfold lobes, g. rewrite Rmult_1_r, modulus_four, kernel_quotient by (easy || lra).
    replace (- (w * t) ^ 2 / 2) with (- (w ^ 2 / 2) * t ^ 2) by field. lra.
  - rewrite Rmult_1_r. eapply Rle_trans; [| apply (bound (S N)); lia].
    apply integral_widen; [easy | apply damped_kernel_nonneg | lra |].
    rewrite S_INR. generalize PI2_1 (pos_INR N). nra.
Qed.

(** L5. For a numeral d, [evaluate_P] turns P d into an expression. *)
Theorem D2_closed_form d s : (2 <= d)%nat -> 0 < s ->
  D2_at_most d (parity d s) (P d / sqrt (INR d)).
Proof.
  intros Hd Hs. apply D2_at_most_four, D2_at_most_of_U, U_of_periods; try easy.
  - apply four_is_factor.
  - now apply Rlt_le, P_pos.
  - intros N HN. eapply Rle_trans; [apply (periods_decrease d N 0) | now apply periods_at_most_P].
    generalize (pow2_ge_0 (s * sqrt (INR d))). lra.
Qed.

(** L21 *)
Theorem D2_rate d s : (2 <= d)%nat -> 0 < s ->
  D2_at_most d (parity d s) (1.79 * kappa ^ d / INR d).
Proof. intros Hd Hs. exact (D2_at_most_le _ _ _ _ (D2_closed_form d s Hd Hs) (P_rate d Hd)). Qed.
