(** L30.4. The positive part of one two-layer network bounds D3 from below. *)

From Coq Require Import Reals Lra List.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Expectation Tame Neurons Parity.
Import ListNotations.
Local Open Scope R_scope.

Theorem D3_at_least_of_branch d s h : 0 < s -> 0 < norm2_with_bias h ->
  D3_at_least d (parity d s)
    (Rabs (parity_gap d s (fun x => relu (run2 h x))) / norm2_with_bias h).
Proof.
  intros Hs Pos. set (size := norm2_with_bias h) in *. set (v := parity_gap _ _ _).
  assert (V : gap d (parity d s) (fun x => relu (run2 h x)) v) by (apply parity_gap_correct; tame).
  assert (exists e, Rabs e = 1 /\ e * v = Rabs v) as (e & He & Hv).
  { destruct (Rle_dec 0 v); [exists 1 | exists (-1)]; split; split_Rabs; lra. }
  exists (Build_three_layer [(e / size, h)] 0), (e / size * v). repeat split.
  - unfold norm3_with_bias. simpl. fold size. unfold Rdiv.
    rewrite Rabs_mult, He, Rabs_R0, Rabs_pos_eq by now left; apply Rinv_0_lt_compat.
    right. field. lra.
  - apply (gap_ext _ _ _ _ _ _ (gap_scal _ _ (e / size) _ _ V)); [| easy].
    intros. unfold run3. simpl. ring.
  - rewrite <- Hv. lra.
Qed.
