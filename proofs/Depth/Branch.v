(** L30.4. Any three-layer network bounds D3 from below, as does the positive part of a two-layer one. *)

From Coq Require Import Reals Lra List.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Expectation Tame Mean Neurons Parity.
Import ListNotations.
Local Open Scope R_scope.

Lemma parity_gap_ext d s f g :
  (forall x, length x = d -> f x = g x) -> parity_gap d s f = parity_gap d s g.
Proof.
  intro Same. apply Rmult_eq_compat_l, signed_average_ext. intros c Hc%centres_length.
  apply mean_ext. intros z Hz. apply Same. rewrite shift_length; congruence.
Qed.

Theorem D3_at_least_of_network d rho n v : 0 < norm3_with_bias n -> gap d rho (run3 n) v ->
  D3_at_least d rho (Rabs v / norm3_with_bias n).
Proof.
  intros Pos V. set (size := norm3_with_bias n) in *.
  assert (exists e, Rabs e = / size /\ e * v = Rabs v / size) as (e & He & <-).
  { apply Rinv_0_lt_compat in Pos.
    destruct (Rle_dec 0 v); [exists (/ size) | exists (- / size)]; split; split_Rabs; lra. }
  exists (Build_three_layer (map (fun i => (e * fst i, snd i)) (branches n)) (e * offset3 n)), (e * v).
  repeat split; [| | lra].
  - right. rewrite <- (Rinv_l size), <- He by lra. unfold size, norm3_with_bias. cbn [branches offset3].
    rewrite sum_of_map, Rmult_plus_distr_l, <- sum_of_scal, Rabs_mult. f_equal.
    apply sum_of_ext. intros. cbn [fst snd]. rewrite Rabs_mult. ring.
  - apply (gap_ext _ _ _ _ _ _ (gap_scal _ _ e _ _ V)); [| easy]. intros x _. unfold run3. cbn [branches offset3].
    rewrite sum_of_map, Rmult_plus_distr_l, <- sum_of_scal. f_equal. apply sum_of_ext. intros. simpl. ring.
Qed.

Theorem D3_at_least_of_branch d s h : 0 < s -> 0 < norm2_with_bias h ->
  D3_at_least d (parity d s)
    (Rabs (parity_gap d s (fun x => relu (run2 h x))) / norm2_with_bias h).
Proof.
  intros Hs. replace (norm2_with_bias h) with (norm3_with_bias (Build_three_layer [(1, h)] 0))
    by (unfold norm3_with_bias; simpl; rewrite Rabs_R0, Rabs_R1; ring).
  intro Pos. apply (D3_at_least_of_network _ _ _ _ Pos).
  apply (gap_ext _ _ _ _ _ _ (parity_gap_correct d s (fun x => relu (run2 h x)) Hs ltac:(tame))); [| easy].
  intros. unfold run3. simpl. ring.
Qed.

(** A neuron is its own positive part. *)
Theorem D3_at_least_of_neuron d s t b : 0 < s -> 0 < magnitude (b :: t) ->
  D3_at_least d (parity d s) (Rabs (parity_gap d s (one_neuron t b)) / magnitude (b :: t)).
Proof.
  intros Hs. set (h := Build_two_layer [Build_neuron 1 t b] 0).
  replace (magnitude _) with (norm2_with_bias h) by (unfold norm2_with_bias; simpl; rewrite Rabs_R0, Rabs_R1; ring).
  rewrite (parity_gap_ext _ _ _ (fun x => relu (run2 h x))); [now apply D3_at_least_of_branch |].
  intros x _. unfold run2, one_neuron. simpl. now rewrite Rmult_1_l, !Rplus_0_r, (relu_pos_eq (relu _)) by apply relu_nonneg.
Qed.
