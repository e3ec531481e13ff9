(** L1. The constant kappa = 4 / sqrt 27 is the maximum of |cos x sin 2x|. *)

From Coq Require Import Reals Lra Psatz.
From Interval Require Import Tactic.
From Certsep Require Import Statements.
Local Open Scope R_scope.

Lemma kappa_digits : 0.7698003589 < kappa < 0.7698003590.
Proof. unfold kappa. split; interval with (i_prec 50). Qed.

Lemma kappa_pos : 0 < kappa.
Proof. pose proof kappa_digits. lra. Qed.

Lemma kappa_lt_1 : kappa < 1.
Proof. pose proof kappa_digits. lra. Qed.

Lemma kappa_squared : kappa ^ 2 = 16 / 27.
Proof.
  unfold kappa, Rdiv. rewrite Rpow_mult_distr, pow_inv, pow2_sqrt; lra.
Qed.

(** The identity of L1, with q = sin^2 x. *)
Lemma kappa_defect x :
  kappa ^ 2 - (cos x * sin (2 * x)) ^ 2 = 4 / 27 * (3 * sin x ^ 2 - 1) ^ 2 * (4 - 3 * sin x ^ 2).
Proof.
  assert (Hcos : cos x ^ 2 = 1 - sin x ^ 2) by (rewrite <- !Rsqr_pow2; apply cos2).
  rewrite kappa_squared, sin_2a.
  replace ((cos x * (2 * sin x * cos x)) ^ 2) with (4 * sin x ^ 2 * (cos x ^ 2) ^ 2) by ring.
  rewrite Hcos. field.
Qed.

Lemma cos_sin_le_kappa x : Rabs (cos x * sin (2 * x)) <= kappa.
Proof.
  assert (Hsquare : 0 <= kappa ^ 2 - (cos x * sin (2 * x)) ^ 2).
  { rewrite kappa_defect. pose proof (SIN_bound x).
    pose proof (pow2_ge_0 (3 * sin x ^ 2 - 1)). apply Rmult_le_pos; nra. }
  pose proof kappa_pos. apply Rabs_le. split; nra.
Qed.

(** The same bound, for m(u) = sin u cos(u/2). *)
Lemma sin_cos_half_le_kappa u : Rabs (sin u * cos (u / 2)) <= kappa.
Proof.
  rewrite Rmult_comm. replace u with (2 * (u / 2)) at 2 by field. apply cos_sin_le_kappa.
Qed.

Lemma kappa_attained : exists x, cos x * sin (2 * x) = kappa.
Proof.
  set (r := sqrt (1 / 3)). exists (asin r).
  assert (Hr : 0 <= r <= 1) by (unfold r; split; interval).
  assert (Hsin : sin (asin r) = r) by (apply sin_asin; lra).
  assert (Hsign : 0 <= cos (asin r) * sin (2 * asin r)) by (rewrite sin_2a, Hsin; nra).
  pose proof (kappa_defect (asin r)) as Hdefect.
  rewrite Hsin in Hdefect. replace (r ^ 2) with (1 / 3) in Hdefect.
  - pose proof kappa_pos. nra.
  - unfold r. rewrite pow2_sqrt; lra.
Qed.

Theorem kappa_is_maximum : kappa_maximum.
Proof. exact (conj cos_sin_le_kappa (conj kappa_attained kappa_digits)). Qed.
