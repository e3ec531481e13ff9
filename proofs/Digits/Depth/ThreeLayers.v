(** D3 of the parity pair in interval arithmetic: from below by L11, L12, L30 and L31, and from above by L13. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz ZArith List Bool.
From Certsep Require Import Statements Meaning Digits.Bridge Digits.Ranges Digits.Normal Digits.Neuron.
From Certsep.Ground Require Import Vectors Neurons Parity.
From Certsep.Diagonal Require Import Best.
From Certsep.Depth Require Import Branch Binomial Clip Layers Ceiling Plane Leak Suprema.
From Certsep.Digits.Depth Require Import Paper Tilted TwoLayers.
Import ListNotations.
Local Open Scope R_scope.

Lemma ceiling_by_D2 d s leak two : (3 <= d)%nat -> 0 < s -> -1 < leak <= 0 -> is_D2 leak d (parity d s) two ->
  leaky_D3_at_most leak d (parity d s) (Hbar d + two).
Proof.
  intros Hd Hs Hc Two. assert (Large : (2 <= d)%nat) by lia. destruct (D2_exists d s Large Hs) as [D Is].
  rewrite (is_lub_u _ _ _ Two (D2_leaky d s Large Hs _ D (proj1 Hc) Is)).
  exact (ceiling_with_D2 d s _ Hs Hc D Hd (D2_sharp d s Large Hs D Is)).
Qed.

Section Precision.
  Context {p : Precision}.
  Variables (Sigma : range) (d : nat).

  (** * Lower bounds, for ReLU *)

  Fixpoint central' (k : nat) : range :=
    match k with O => #1 | S j => (#2 * count j + #1) / (#2 * count j + #2) * central' j end%range.

  Lemma encloses_central k : encloses (central' k) (central k).
  Proof. induction k; cbn [central']; rewrite ?central_0, ?central_S; enclose. Qed.

  (** L12 *)
  Definition by_clipping (clip : Q) (cut : Z) : range :=
   (let A := ratio clip in let normal := normal' (Z.to_pos cut) in
    let Cost := Sigma / #2 * (snd (normal ((A - #1 / #2) / Sigma)) + snd (normal ((A - #3 / #2) / Sigma))) in
    if is_positive A && is_positive (#1 / #2 - A)
    then (A * central' ((d - 1) / 2) - #2 * count d * Cost) / (#2 * count d * sqrt' (#1 + square' A)) else I.nai)%range.

  (** L11 *)
  Definition by_paper (x0 : Q) (cut : Z) : range :=
    let Gap := paper_gap' Sigma d x0 cut in let Norm := paper_norm' d x0 in
    if I.bounded Gap && I.bounded Norm && is_positive Norm then (Gap / Norm)%range else I.nai.

  Definition by_neuron (choice : Q * plan) : range :=
    let (beta, pl) := choice in
    (diagonal_gap' Sigma d beta pl * sqrt' (count d) / sqrt' (square' (ratio beta) + count d))%range.

  (** * The distance. [Two] is the range of D2, with the same leak. *)

  Definition Hbar' : range := ((#1 + (sqrt' #5 - #7 / #5) / count d) * #3 / (count d * sqrt' #20))%range.

  Definition D3' (Two : range) (c x0 clip : Q) (cut : Z) (neurons : list (Q * plan)) (networks : list (Z * shape)) : range :=
   (let Plain := Two / kept c in
    let below := by_clipping clip cut :: by_paper x0 cut :: (if Nat.even d then [Plain] else [])
      ++ map by_neuron neurons ++ map (fun n => tilted' (Z.to_pos (fst n)) (snd n) d Sigma) networks in
    if (2 <=? d)%nat && leak_allowed c
    then bracket (map (fun X => square' (kept c) * X) below) [#2 * Hbar'; if (d =? 2)%nat then Plain else Hbar' + Two]
    else I.nai)%range.

  Variable s : R.
  Hypotheses (Hs : 0 < s) (HS : encloses Sigma s).

  Section Below.
    Hypothesis Hd : (2 <= d)%nat.
    Local Notation reached := (known (D3_at_least d (parity d s))).

    Local Lemma D3_by_diagonal beta :
      D3_at_least d (parity d s) (diagonal_gap d s beta * sqrt (INR d) / sqrt (beta ^ 2 + INR d)).
    Proof.
      pose proof (lt_0_INR d ltac:(lia)). pose proof (root_pos d ltac:(lia)).
      assert (0 < sqrt (beta ^ 2 + INR d)) by (apply sqrt_lt_R0; nra).
      eapply D3_at_least_le; [apply (D3_at_least_of_neuron d s (repeat 1 d) beta Hs) |];
        rewrite diagonal_magnitude; [easy |]. right. unfold diagonal_gap. field. lra.
    Qed.

    Local Lemma any_network : reached I.nai.
    Proof. eexists. split; [apply (D3_by_diagonal 0) | enclose]. Qed.

    Local Lemma by_clipping_known clip cut : reached (by_clipping clip cut).
    Proof.
      unfold by_clipping. destruct andb eqn:Ok; [| apply any_network]. apply andb_prop in Ok as [Pos Small].
      apply (is_positive_sound _ (Q2R clip)) in Pos; [| enclose].
      apply (is_positive_sound _ (1 / 2 - Q2R clip)) in Small; [| enclose].
      pose proof (encloses_central ((d - 1) / 2)).
      eexists. split; [apply (D3_by_clipping (Q2R clip) s); assumption || lra | unfold noise_cost; enclose].
    Qed.

    Local Lemma by_paper_known x0 cut : reached (by_paper x0 cut).
    Proof.
      unfold by_paper. destruct andb eqn:Ok; [| apply any_network]. rewrite !andb_true_iff in Ok.
      destruct Ok as ((Gap & Norm) & Pos). apply paper_norm_found in Norm as (? & <- & Norm).
      apply (paper_gap_found _ _ _ _ s Hs HS) in Gap as (? & (g & G & ->) & Gap).
      eexists. split; [exact (D3_at_least_of_network _ _ _ _ (is_positive_sound _ _ Pos Norm) G) | enclose].
    Qed.

    Local Lemma by_neuron_known choice : reached (by_neuron choice).
    Proof.
      destruct choice as [beta pl]. pose proof (encloses_diagonal_gap Sigma s d beta pl Hs HS).
      eexists. split; [apply (D3_by_diagonal (Q2R beta)) | unfold by_neuron; enclose].
    Qed.

    Lemma D3_at_least_D2 D : Nat.Even d -> is_D2 0 d (parity d s) D -> D3_at_least d (parity d s) D.
    Proof.
      intros Even Is. apply (D3_at_least_le _ _ _ _ (D3_by_diagonal 0)). rewrite (D2_even d s Hd Hs D Is Even).
      rewrite pow_i, Rplus_0_l by lia. right. field. generalize (root_pos d ltac:(lia)). lra.
    Qed.
  End Below.

  Local Lemma encloses_Hbar : encloses Hbar' (Hbar d).
  Proof. unfold Hbar', Hbar. enclose. Qed.

  Theorem D3_found Two c x0 clip cut neurons networks : known (is_D2 (Q2R c) d (parity d s)) Two ->
    found (is_D3 (Q2R c) d (parity d s)) (D3' Two c x0 clip cut neurons networks).
  Proof.
    intros (two & IsTwo & HTwo). apply found_if. intros [Hd%Nat.leb_le Hc%leak_allowed_sound]%andb_prop.
    destruct (D2_exists d s Hd Hs) as [D Is]. pose proof (D2_sharp d s Hd Hs D Is) as Sharp.
    rewrite (is_lub_u _ _ _ IsTwo (D2_leaky d s Hd Hs _ D (proj1 Hc) Is)) in HTwo.
    assert (Plain : encloses (Two / kept c)%range D)
      by (replace D with ((1 + Q2R c) * D / (1 + Q2R c)) by (field; lra); enclose).
    pose proof encloses_Hbar. pose proof (ceiling_any_d d s _ Hs Hc ltac:(lia)) as Ceiling.
    destruct (D3_exists _ _ _ _ Ceiling) as [three IsThree]. pose proof (D3_le _ _ _ _ IsThree) as Above.
    apply (found_intro _ _ _ IsThree), encloses_bracket.
    - apply Forall_map, (Forall_impl (P := known (D3_at_least d (parity d s)))).
      { intros X (x & Reached & ?). eexists. split; [exact (D3_leaky _ Hc _ _ _ _ Reached IsThree) | enclose]. }
      repeat apply Forall_cons; [exact (by_clipping_known Hd _ _) | exact (by_paper_known Hd _ _) |].
      rewrite !Forall_app, !Forall_map. repeat split.
      + destruct Nat.even eqn:Even; repeat constructor. apply Nat.even_spec in Even.
        exists D. split; [exact (D3_at_least_D2 Hd D Even Is) | exact Plain].
      + apply Forall_forall. intros. apply by_neuron_known, Hd.
      + apply Forall_forall. intros. apply tilted_known; assumption.
    - repeat constructor; [eexists; split; [exact (Above _ Ceiling) | enclose] |].
      destruct (Nat.eqb_spec d 2) as [Plane |]; eexists.
      + split; [apply Above | exact Plain]. revert Sharp. rewrite Plane. apply (ceiling_in_the_plane _ _ _ Hs Hc).
      + split; [apply Above, (ceiling_with_D2 d s _ Hs Hc D); [lia | exact Sharp] | enclose].
  Qed.
End Precision.
