(** L31.1. What a leak does to the distances of the parity pair. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Expectation Tame Mean Neurons Parity.
Import ListNotations.
Local Open Scope R_scope.

(** * Two layers *)

(** On any pair where a leak only scales each network's gap *)
Lemma D2_scaled d rho (value : two_layer -> R) :
  (forall leak n, gap d rho (leaky2 leak n) ((1 + leak) * value n)) ->
  forall leak D, -1 < leak -> is_D2 0 d rho D -> is_D2 leak d rho ((1 + leak) * D).
Proof.
  intros Scales leak D Hc [Upper Least]. pose proof (fun c n v V => gap_unique _ _ _ v _ V (Scales c n)) as Value. split.
  - intros v (n & Hn & ->%Value). apply Rmult_le_compat_l; [lra |]. apply Upper. exists n.
    split; [easy |]. generalize (Scales 0 n). now rewrite Rplus_0_r, Rmult_1_l.
  - intros B Bound. rewrite Rmult_comm. apply Rcomplements.Rle_div_r; [lra |]. apply Least.
    intros v (n & Hn & ->%Value). apply -> Rcomplements.Rle_div_r; [| lra]. apply Bound. exists n.
    split; [easy |]. rewrite Rplus_0_r, Rmult_1_l, Rmult_comm. apply Scales.
Qed.

Section TwoLayers.
  Variables (d : nat) (s : R).
  Hypotheses (Hd : (2 <= d)%nat) (Hs : 0 < s).

  Lemma affine_gap t b : gap d (parity d s) (fun x => dot t x - b) 0.
  Proof.
    apply (gap_ext _ _ _ _ _ _ (parity_gap_correct d s (fun x => dot t x - b) Hs ltac:(tame))); [easy |].
    unfold parity_gap. rewrite (signed_average_ext d _ (fun c => dot t c - b)).
    - rewrite signed_average_minus, signed_average_dot, signed_average_const by lia. ring.
    - intros c Hc%centres_length. unfold smoothed. rewrite (mean_ext d _ (fun z => dot t c - b + s * dot t z)).
      + rewrite mean_plus, mean_const, mean_scal, mean_dot by tame. ring.
      + intros. rewrite dot_shift by congruence. ring.
  Qed.

  Lemma leaky2_gap leak n : gap d (parity d s) (leaky2 leak n) ((1 + leak) * parity_gap d s (run2 n)).
  Proof.
    assert (Linear : gap d (parity d s)
      (fun x => sum_of (fun j => weight j * (dot (theta j) x - bias j)) (neurons n) + offset2 n) 0).
    { induction (neurons n) as [| j l IH].
      - apply (gap_ext _ _ _ _ _ _ (affine_gap [] (- offset2 n))); [intros; cbn; ring | easy].
      - apply (gap_ext _ _ _ _ _ _ (gap_plus _ _ _ _ _ _ (gap_scal _ _ (weight j) _ _ (affine_gap (theta j) (bias j))) IH));
          intros; simpl; ring. }
    apply (gap_ext _ _ _ _ _ _ (gap_plus _ _ _ _ _ _
      (gap_scal _ _ (1 + leak) _ _ (parity_gap_correct d s _ Hs (tame_run2 n))) (gap_scal _ _ (- leak) _ _ Linear))); [| ring].
    intros x _. clear Linear. unfold run2, leaky2. induction (neurons n) as [| j l IH]; [simpl; ring |].
    rewrite !sum_of_cons. unfold leaky at 1. rewrite (relu_abs (- _)), Rabs_Ropp, (relu_abs (_ - _)). lra.
  Qed.

  Theorem D2_leaky leak D : -1 < leak -> is_D2 0 d (parity d s) D -> is_D2 leak d (parity d s) ((1 + leak) * D).
  Proof. exact (D2_scaled _ _ _ leaky2_gap leak D). Qed.
End TwoLayers.

(** * Three layers: each ReLU is a combination of two leaky units *)

Section ThreeLayers.
  Variable leak : R.
  Hypothesis leak_range : -1 < leak <= 0.

  Let plus := 1 / (1 - leak).
  Let minus := - leak / (1 - leak).

  Local Lemma pair_value y : plus * leaky leak y + minus * leaky leak (- y) = (1 + leak) * relu y.
  Proof. unfold leaky, plus, minus. rewrite Ropp_involutive. field. lra. Qed.

  Local Lemma pair_size : Rabs plus + Rabs minus = 1.
  Proof. unfold plus, minus. rewrite !Rabs_pos_eq by (apply Rcomplements.Rdiv_le_0_compat; lra). field. lra. Qed.

  Definition doubled2 (e : R) (n : two_layer) : two_layer :=
    Build_two_layer
      (flat_map (fun j => [Build_neuron (plus * e * weight j) (theta j) (bias j);
                           Build_neuron (minus * e * weight j) (map (Rmult (-1)) (theta j)) (-1 * bias j)]) (neurons n))
      (e * (1 + leak) * offset2 n).

  Definition doubled3 (n : three_layer) : three_layer :=
    Build_three_layer
      (flat_map (fun i => [(plus * fst i, doubled2 1 (snd i)); (minus * fst i, doubled2 (-1) (snd i))]) (branches n))
      ((1 + leak) ^ 2 * offset3 n).

  Local Lemma doubled2_run e n x : leaky2 leak (doubled2 e n) x = e * (1 + leak) * run2 n x.
  Proof.
    unfold leaky2, run2. cbn [doubled2 neurons offset2]. rewrite (Rmult_plus_distr_l _ _ (offset2 n)). f_equal.
    rewrite sum_of_flat_map, <- sum_of_scal. apply sum_of_ext. intros j _. cbn [sum_of fold_right weight theta bias].
    rewrite dot_scal_l. set (y := dot (theta j) x - bias j). replace (-1 * _ - _) with (- y) by (unfold y; ring).
    generalize (f_equal (Rmult (e * weight j)) (pair_value y)). lra.
  Qed.

  Local Lemma doubled2_norm e n : Rabs e = 1 -> norm2_with_bias (doubled2 e n) <= norm2_with_bias n.
  Proof.
    intro He. unfold norm2_with_bias. cbn [doubled2 neurons offset2]. apply Rplus_le_compat.
    - rewrite sum_of_flat_map. apply sum_of_le. intros j _. cbn [sum_of fold_right weight theta bias].
      rewrite <- map_cons, magnitude_scal, !Rabs_mult, He, (Rabs_left (-1)) by lra.
      replace (Rabs plus) with (1 - Rabs minus) by (generalize pair_size; lra). lra.
    - rewrite !Rabs_mult, He. split_Rabs; nra.
  Qed.

  Theorem D3_leaky d rho c D : D3_at_least d rho c -> is_D3 leak d rho D -> (1 + leak) ^ 2 * c <= D.
  Proof.
    intros (n & v & Hn & V & Hv) [Upper _]. apply (Rle_trans _ _ _ (Rmult_le_compat_l _ _ _ (pow2_ge_0 _) Hv)).
    apply Upper. exists (doubled3 n). split.
    - eapply Rle_trans; [| exact Hn]. unfold norm3_with_bias. cbn [doubled3 branches offset3]. apply Rplus_le_compat.
      + rewrite sum_of_flat_map. apply sum_of_le. intros i _. cbn [sum_of fold_right fst snd].
        generalize (Rmult_le_compat_l _ _ _ (Rabs_pos (plus * fst i)) (doubled2_norm 1 (snd i) Rabs_R1))
          (Rmult_le_compat_l _ _ _ (Rabs_pos (minus * fst i)) (doubled2_norm (-1) (snd i) ltac:(split_Rabs; lra))).
        rewrite !Rabs_mult. replace (Rabs plus) with (1 - Rabs minus) by (generalize pair_size; lra). lra.
      + assert (0 <= (1 + leak) ^ 2 <= 1) by nra. rewrite Rabs_mult, Rabs_pos_eq by easy.
        generalize (Rabs_pos (offset3 n)). nra.
    - apply (gap_ext _ _ _ _ _ _ (gap_scal _ _ ((1 + leak) ^ 2) _ _ V)); [| easy]. intros x _.
      unfold leaky3, run3. cbn [doubled3 branches offset3]. rewrite Rmult_plus_distr_l. f_equal.
      rewrite sum_of_flat_map, <- sum_of_scal. apply sum_of_ext. intros i _. cbn [sum_of fold_right fst snd].
      rewrite !doubled2_run, Rmult_1_l. set (y := run2 _ x). replace (-1 * _ * y) with (- ((1 + leak) * y)) by ring.
      generalize (f_equal (Rmult (fst i)) (pair_value ((1 + leak) * y))). rewrite relu_scal by lra. lra.
  Qed.
End ThreeLayers.
