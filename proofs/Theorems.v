(** The results. Statements.v says what each one means. *)

From Certsep Require Import Statements.
From Certsep Require Constants.Kappa Constants.Widths.
From Certsep Require Diagonal.Best.
From Certsep Require Depth.Ceiling Depth.Plane Depth.Consequences Depth.Separation.
From Certsep Require Sine.Separation.

Theorem kappa_maximum_holds : kappa_maximum.
Proof. exact Kappa.kappa_is_maximum. Qed.

Theorem widths_exist_holds : widths_exist.
Proof. exact Widths.widths_exist_uniquely. Qed.

Theorem depth_rates_holds : depth_rates.
Proof. exact Depth.Consequences.all_rates. Qed.

Theorem theorem4_holds : theorem4.
Proof. exact Depth.Consequences.paper_theorem4. Qed.

Theorem depth_separation_holds : depth_separation 3.
Proof. exact Depth.Separation.separation_from_3. Qed.

Theorem depth_ceiling_holds : depth_ceiling.
Proof. exact Depth.Ceiling.lower_ceiling. Qed.

Theorem tie_in_the_plane_holds : tie_in_the_plane.
Proof. exact Depth.Plane.plane_is_tied. Qed.

Theorem diagonal_is_best_holds : diagonal_is_best.
Proof. exact Best.diagonal_neuron_is_best. Qed.

Theorem alternating_is_best_holds : alternating_is_best.
Proof. exact Best.alternating_neuron_is_best. Qed.

Theorem proposition5_holds : proposition5.
Proof. exact Sine.Separation.sine_D2_rate. Qed.

Theorem theorem2_mmd_holds : theorem2_mmd.
Proof. exact Sine.Separation.sine_DH_rate. Qed.

Theorem features_separation_holds : features_separation 2.
Proof. exact Sine.Separation.sine_separation. Qed.
