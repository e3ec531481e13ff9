(** Proposition 5, the bound of Theorem 2 on the MMD, and D_H < D2, for every d >= 2. *)

From Coq Require Import Reals Lra Lia.
From Interval Require Import Tactic.
From Certsep Require Import Statements Ground.Neurons.
From Certsep.Sine Require Import Angle Distances Small Large.
Local Open Scope R_scope.

Lemma geometric_le_L25 d : (2 / 3) ^ d <= 6 / 5 / exp (INR d / 4 * ln 2).
Proof.
  replace (INR d / 4 * ln 2) with (- (INR d * (- ln 2 / 4))) by field. unfold Rdiv at 2. rewrite exp_Ropp, Rinv_inv, <- exp_power.
  generalize (pow_incr (2 / 3) (exp (- ln 2 / 4)) d ltac:(split; interval)) (pow_le (2 / 3) d). lra.
Qed.

Lemma always_separated d s : (2 <= d)%nat -> sine_width d s -> exists h c, separated d s h c.
Proof.
  intros Hd Hwidth. destruct (Nat.lt_ge_cases d 12) as [Hsmall | Hlarge].
  - now apply small_separated.
  - exists ((2 / 3) ^ d), (1 / (2 * INR d * ln (INR d))).
    unfold separated.
    auto 7 using geometric_le_L25, DH_large, D2_large, geometric_lt_D2_rate, geometric_le_mmd_rate, Rle_refl.
Qed.

Theorem sine_D2_rate : proposition5.
Proof.
  intros d s Hd Hwidth.
  destruct (always_separated d s Hd Hwidth) as (h & c & _ & HD2 & _ & _ & Hc & _).
  exact (D2_at_least_le _ _ _ _ HD2 Hc).
Qed.

Theorem sine_DH_rate : theorem2_mmd.
Proof.
  intros d s Hd Hwidth.
  destruct (always_separated d s Hd Hwidth) as (h & c & HDH & _ & _ & Hh & _).
  exact (DH_at_most_le _ _ _ _ HDH Hh).
Qed.

Theorem sine_separation : features_separation 2.
Proof.
  intros d s Hd Hwidth.
  destruct (always_separated d s Hd Hwidth) as (h & c & HDH & HD2 & Hlt & _).
  now exists h, c.
Qed.
