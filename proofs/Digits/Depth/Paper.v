(** L11 in interval arithmetic: the gap and the path norm of the paper's network. *)

From Coq Require Import Reals QArith Qreals Lra Lia List Bool.
From Certsep Require Import Statements Meaning Digits.Ranges Digits.Normal.
From Certsep.Ground Require Import Tame Ramp Parity.
From Certsep.Depth Require Import Average PaperNetwork.
Import ListNotations.
Local Open Scope R_scope.

Section Precision.
  Context {p : Precision}.

  Definition allowed (d : nat) (x0 : Q) : bool :=
    (1 <=? d)%nat && is_positive (ratio x0) && is_positive (#1 / #4 - ratio x0)%range.

  Lemma allowed_sound d x0 : allowed d x0 = true -> (1 <= d)%nat /\ 0 < Q2R x0 < 1 / 4.
  Proof.
    unfold allowed. rewrite !andb_true_iff, Nat.leb_le. intros ((Hd & Pos) & Small).
    apply (is_positive_sound _ (Q2R x0)) in Pos; [| enclose].
    apply (is_positive_sound _ (1 / 4 - Q2R x0)) in Small; [| enclose]. split; [easy | lra].
  Qed.

  Definition paper_gap' (Sigma : range) (d : nat) (x0 : Q) (cut : Z) : range :=
   (let Z := ratio x0 / Sigma in
    if allowed d x0 then bracket [#0; #2 - #4 * count d * snd (normal' (Z.to_pos cut) (- Z)) / Z] [#2] else I.nai)%range.

  Theorem paper_gap_found Sigma d x0 cut s : 0 < s -> encloses Sigma s ->
    found (is_paper_gap (Q2R x0) d (parity d s)) (paper_gap' Sigma d x0 cut).
  Proof.
    intros Hs HS. apply found_if. intros [Hd Range]%allowed_sound.
    destruct (paper_gap_bounds _ Range d Hd s Hs) as [Lower Upper]. eapply found_intro.
    - eexists. split; [apply parity_gap_correct; [easy | tame] | reflexivity].
    - apply encloses_bracket; repeat constructor; eexists;
        [split; [apply Rabs_pos |] | split; [exact Lower |] | split; [exact Upper |]]; enclose.
  Qed.

  Definition paper_norm' (d : nat) (x0 : Q) : range :=
   (let size k j := sqrt' (#1 + square' (#k / #2 + #j * ratio x0)) in
    let trapezoid k := size k (-2)%Z + (size k (-1)%Z + (size k 1%Z + (size k 2%Z + #0))) in
    let First := (trapezoid (-3)%Z + (trapezoid (-1)%Z + (trapezoid 1%Z + (trapezoid 3%Z + #0)))) / ratio x0 in
    if allowed d x0 then #4 * count (Nat.div2 (S d)) * (count d * First) + square' (count d) + #1 else I.nai)%range.

  Theorem paper_norm_found d x0 : found (eq (norm3_with_bias (paper_network (Q2R x0) d))) (paper_norm' d x0).
  Proof.
    apply found_if. intros [Hd Range]%allowed_sound. apply (found_intro _ _ _ (paper_norm _ Range d Hd)).
    unfold first_layer_norm. cbn [levels sum_of fold_right]. enclose.
  Qed.
End Precision.
