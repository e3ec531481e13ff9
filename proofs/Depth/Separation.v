(** Three layers beat two on the parity pair for every d >= 3. *)

From Coq Require Import Reals Lra Lia ZArith List.
From Interval Require Import Tactic.
From Certsep Require Import Statements.
From Certsep Require Import Diagonal.ClosedForm Diagonal.Rate.
From Certsep Require Import Depth.Rate Depth.Consequences Depth.Witnesses.
Import ListNotations.
Local Open Scope R_scope.

Lemma separated_by d s c2 c3 :
  D3_at_least d (parity d s) c3 -> D2_at_most d (parity d s) c2 -> c2 < c3 -> separated d s.
Proof. intros. now exists c2, c3. Qed.

(** At 14 and 15, the rate of D3 beats L5. *)
Lemma separated_by_closed_form d s : (d = 14 \/ d = 15)%nat -> parity_width d s -> separated d s.
Proof.
  intros Hd Width. assert (Large : (2 <= d)%nat) by lia.
  apply (separated_by _ _ _ _ (D3_rate d s Large Width) (D2_closed_form d s Large (proj1 Width))).
  destruct Hd as [-> | ->]; evaluate_P; interval.
Qed.

Theorem separation_from_3 : depth_separation 3.
Proof.
  intros d s Hd Width.
  destruct (le_lt_dec 16 d); [now apply separation_by_rates |].
  destruct (le_lt_dec 14 d); [apply separated_by_closed_form; [lia | exact Width] |].
  assert (Listed : In d (map dimension witnesses))
    by (change (In d (seq 3 11)); apply in_seq; lia).
  apply in_map_iff in Listed as (w & <- & Listed). now apply separated_by_witness.
Qed.
