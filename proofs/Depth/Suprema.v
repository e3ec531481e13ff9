(** D2 and D3 of the parity pair as real numbers, and the bounds on them. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Certsep Require Import Statements Meaning Digits.Bridge Depth.Layers.
From Certsep.Ground Require Import Basics Vectors Tame Neurons Parity.
From Certsep.Diagonal Require Import Best Rate.
Import ListNotations.
Local Open Scope R_scope.

(** * D2 *)

(** The size of the gap of the neuron on the diagonal with the bias beta / sqrt d *)
Definition diagonal_gap (d : nat) (s beta : R) : R :=
  Rabs (parity_gap d s (one_neuron (repeat 1 d) beta)) / sqrt (INR d).

Lemma diagonal_magnitude d b : magnitude (b :: repeat 1 d) = sqrt (b ^ 2 + INR d).
Proof. unfold magnitude. rewrite dot_cons, dot_repeat. f_equal. ring. Qed.

Lemma D2_at_most_diagonal d s : (2 <= d)%nat -> Nat.Even d -> 0 < s ->
  D2_at_most d (parity d s) (diagonal_gap d s 0).
Proof.
  intros Hd Even Hs. destruct (diagonal_neuron_is_best d s Hd (conj Even Hs)) as (v & V & Best).
  pose proof (Rinv_0_lt_compat _ (root_pos d ltac:(lia))). apply (D2_at_most_le _ _ _ _ Best).
  pose proof (gap_scal _ _ (/ sqrt (INR d)) _ _ (parity_gap_correct d s _ Hs (tame_one_neuron (repeat 1 d) 0))) as W.
  erewrite (gap_unique _ _ _ v _ V); [| apply (gap_ext _ _ _ _ _ _ W); [| reflexivity]].
  - unfold diagonal_gap. rewrite Rabs_mult, Rabs_pos_eq; lra.
  - intros x _. unfold one_neuron. rewrite <- relu_scal, !Rminus_0_r, <- dot_scal_l by lra. do 2 f_equal.
    generalize (sqrt (INR d)). clear. intro r. induction d; simpl; f_equal; easy || lra.
Qed.

Section Supremum.
  Variables (d : nat) (s : R).
  Hypotheses (Hd : (2 <= d)%nat) (Hs : 0 < s).

  Lemma D2_exists : exists D, is_D2 0 d (parity d s) D.
  Proof.
    edestruct D2_between as (D & Is & _); [| exact (D2_closed_form d s Hd Hs) | now exists D].
    apply (D2_at_least_of_neuron _ _ (repeat 1 d) 0); [| apply parity_gap_correct; [easy | tame]].
    rewrite diagonal_magnitude. apply sqrt_lt_R0. generalize (lt_0_INR d ltac:(lia)). lra.
  Qed.

  Variable D : R.
  Hypothesis Is : is_D2 0 d (parity d s) D.

  Lemma D2_le c : D2_at_most d (parity d s) c -> D <= c.
  Proof.
    intro Bound. apply Is. intros v (n & (w & W & Hw)%Bound & V).
    rewrite (gap_unique _ _ _ v w V); [split_Rabs; lra |]. apply (gap_ext _ _ _ _ _ _ W); auto using leaky2_0.
  Qed.

  Lemma D2_ge_neuron t b : 0 < magnitude t -> Rabs (parity_gap d s (one_neuron t b)) / magnitude t <= D.
  Proof.
    intro Pos. set (v := parity_gap _ _ _).
    assert (exists e, Rabs e = / magnitude t /\ e * v = Rabs v / magnitude t) as (e & He & <-).
    { apply Rinv_0_lt_compat in Pos.
      destruct (Rle_dec 0 v); [exists (/ magnitude t) | exists (- / magnitude t)]; split; split_Rabs; lra. }
    apply Is. exists (Build_two_layer [Build_neuron e t b] 0). split.
    - unfold norm2. simpl. rewrite He, Rinv_l; lra.
    - apply (gap_ext _ _ _ _ _ _ (gap_scal _ _ e _ _ (parity_gap_correct d s _ Hs (tame_one_neuron t b)))); [| easy].
      intros. rewrite <- leaky2_0. unfold run2, one_neuron. simpl. ring.
  Qed.

  Lemma D2_ge_diagonal beta : 0 <= diagonal_gap d s beta <= D.
  Proof.
    pose proof (root_pos d ltac:(lia)). split; [now apply Rcomplements.Rdiv_le_0_compat; [apply Rabs_pos |] |].
    generalize (D2_ge_neuron (repeat 1 d) beta). unfold magnitude. rewrite dot_repeat, pow1, Rmult_1_r. auto.
  Qed.

  Lemma D2_sharp : D2_at_most d (parity d s) D.
  Proof.
    apply D2_at_most_of_neurons.
    - generalize (D2_ge_diagonal 0). lra.
    - rewrite <- (parity_gap_const d s 1) by lia. apply parity_gap_correct; [easy | tame].
    - intros t b _ Unit. eexists. split; [apply parity_gap_correct; [easy | tame] |].
      generalize (D2_ge_neuron t b). rewrite Unit. lra.
  Qed.

  Lemma D2_even : Nat.Even d -> D = diagonal_gap d s 0.
  Proof. intro Even. now apply Rle_antisym; [apply D2_le, D2_at_most_diagonal | apply D2_ge_diagonal]. Qed.
End Supremum.

(** * D3 *)

Lemma norm3_le n : norm3 n <= norm3_with_bias n.
Proof.
  rewrite <- (Rplus_0_r (norm3 n)). apply Rplus_le_compat; [| apply Rabs_pos]. apply sum_of_le. intros.
  apply Rmult_le_compat_l, norm2_le. apply Rabs_pos.
Qed.

Lemma D3_exists leak d rho c : leaky_D3_at_most leak d rho c -> exists D, is_D3 leak d rho D.
Proof.
  intro Bound. destruct (Bound (Build_three_layer [] 0)) as (v & V & _); [cbn; lra |].
  edestruct (largest_gap_between (leaky3 leak) (leaky3 leak) norm3_with_bias d rho v c) as (D & Is & _);
    [easy | | | now exists D].
  - exists (Build_three_layer [] 0), v. repeat split; [| easy | lra]. unfold norm3_with_bias. simpl. split_Rabs; lra.
  - intros n Hn. apply Bound. generalize (norm3_le n). lra.
Qed.

Lemma D3_le leak d rho D : is_D3 leak d rho D -> forall c, leaky_D3_at_most leak d rho c -> D <= c.
Proof.
  intros Is c Bound. apply Is. intros v (n & Hn & V).
  destruct (Bound n) as (w & W & Hw); [generalize (norm3_le n); lra |].
  rewrite (gap_unique _ _ _ v w V W). split_Rabs; lra.
Qed.
