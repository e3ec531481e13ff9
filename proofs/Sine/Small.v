(** Both distances of the sine pair for 2 <= d < 12, by numerical integration. *)

From Coq Require Import Reals Lra Lia.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
From Certsep Require Import Statements Constants.Widths Ground.Gaussian.
From Certsep.Sine Require Import Angle Profile Trough Distances.
Local Open Scope R_scope.

(** D_H <= h < c <= D2, where h and c are within the paper's rates, and h is within L25's. *)
Definition separated (d : nat) (s h c : R) : Prop :=
  DH_at_most d (sine d s) h /\ D2_at_least d (sine d s) c /\ h < c
  /\ h <= INR d * exp (- (sqrt (INR d) - 1) ^ 2 / 16) /\ 1 / (2 * INR d * ln (INR d)) <= c
  /\ h <= 6 / 5 / exp (INR d / 4 * ln 2).

(** The width starts with the six decimals of lo, and the neuron has the bias - z / s. *)
Lemma separated_of_checks d s lo z h c : (1 <= d)%nat -> sine_width d s ->
  0 < lo /\ 0 <= z <= 5 /\ 0 <= h < c ->
  0 <= sine_excess d lo -> sine_excess d (lo + 1e-6) <= 0 ->
  h <= INR d * exp (- (sqrt (INR d) - 1) ^ 2 / 16) -> 1 / (2 * INR d * ln (INR d)) <= c ->
  h <= 6 / 5 / exp (INR d / 4 * ln 2) ->
  (forall K, lo <= s <= lo + 1e-6 -> sqrt (INR d) / (lo + 1e-6) <= K <= sqrt (INR d) / lo ->
     angle_mean_at_most (d - 2) (ceiling s K) (h ^ 2)
     /\ RInt (wave K z) z 5 + phi 5
        + c * s / 2 * sqrt (1 + (z / s) ^ 2) - K * exp (- K ^ 2 / 2) <= 0) ->
  exists h c, separated d s h c.
Proof.
  intros Hd Hwidth Hsigns Hlo Hhi Hh Hc Hrate Hintegrals.
  assert (Hs : lo <= s <= lo + 1e-6) by (apply (sine_width_bracket d); auto; lra).
  destruct (Hintegrals (sqrt (INR d) / s) Hs) as [Hangle Htrough].
  { split; (apply Rmult_le_compat_l; [apply sqrt_pos | apply Rinv_le_contravar; lra]). }
  exists h, c. split; [| split; [| lra]].
  - apply DH_at_most_of_ceiling; [lra | lra | exact Hangle].
  - apply (D2_at_least_of_profile d s z); [easy | lra |].
    generalize (profile_le_truncated (sqrt (INR d) / s) z 5). lra.
Qed.

Local Ltac check lo z h c :=
  apply (separated_of_checks _ _ lo z h c); [lia | assumption | lra | unfold_excess ..];
  [ interval .. |];
  intros K Hs HK; unfold angle_mean_at_most, ceiling, wave, phi; cbn [Nat.sub];
  split; integral.

Theorem small_separated d s : (2 <= d < 12)%nat -> sine_width d s -> exists h c, separated d s h c.
Proof.
  intros Hd Hwidth.
  assert (d = 2 \/ d = 3 \/ d = 4 \/ d = 5 \/ d = 6
          \/ d = 7 \/ d = 8 \/ d = 9 \/ d = 10 \/ d = 11)%nat as Hcases by lia.
  repeat destruct Hcases as [Hcases | Hcases]; subst d.
  (*      width     z     D_H <=  D2 >= *)
  - check 0.754367  0.75  0.51    0.6.
  - check 0.588870  0.48  0.181   0.204.
  - check 0.515214  0.36  0.072   0.097.
  - check 0.472173  0.30  0.029   0.067.
  - check 0.443308  0.26  0.011   0.053.
  - check 0.422279  0.23  0.005   0.043.
  - check 0.406093  0.20  0.002   0.036.
  - check 0.393136  0.19  0.001   0.031.
  - check 0.382457  0.17  0.001   0.027.
  - check 0.373454  0.16  0.001   0.024.
Qed.
