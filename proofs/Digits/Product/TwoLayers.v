(** D2 of the product pair of any factor, in interval arithmetic (L7, L31). *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz ZArith List Bool.
From Certsep Require Import Statements Meaning Digits.Bridge Digits.Ranges.
From Certsep.Ground Require Import Basics Vectors Tame Neurons Product.
From Certsep.Diagonal Require Import Fourier Best.
From Certsep.Depth Require Import Layers.
From Certsep.Digits Require Import Depth.TwoLayers Product.Rule Product.Gaps.
From Certsep Require Export Digits.Product.Alternating.
Import ListNotations.
Local Open Scope R_scope.

(** A weight that makes the most of a gap v, at the norm N *)
Lemma best_weight v N : 0 < N -> exists e, Rabs e * N = 1 /\ e * v = Rabs v / N.
Proof.
  intro Pos. pose proof (Rinv_0_lt_compat _ Pos). pose proof (Rinv_l N ltac:(lra)).
  destruct (Rle_dec 0 v); [exists (/ N) | exists (- / N)]; split; split_Rabs; lra.
Qed.

Section Supremum.
  Variables (f : factor) (d : nat) (s : R).
  Hypotheses (Hf : sum_of snd f = 0) (Hd : (2 <= d)%nat) (Hs : 0 < s).

  Lemma D2_at_most_alternating : Nat.Even d -> D2_at_most d (product f s) (alternating_gap f d s 0).
  Proof.
    intros [k Even]. pose proof (root_pos d ltac:(lia)) as Root. pose proof (Rinv_0_lt_compat _ Root). set (r := / sqrt (INR d)) in *.
    eapply D2_at_most_le; [apply (D2_by_neuron f d s (halves r (- r) d) 1 Hf Hd Hs (halves_length _ _ _)) |].
    - rewrite halves_dot. rewrite <- (pow2_sqrt (INR d)) by apply pos_INR. unfold r. field. lra.
    - apply Rabs_R1.
    - intro t. fold r. rewrite Even, halves_transforms. unfold turned. rewrite cos_0, sin_0. cbn [fst snd]. ring.
    - rewrite (product_gap_lin f d s r 0 _ _ _ (tame_one_neuron (halves 1 (- (1)) d) 0) (tame_one_neuron [] 0)).
      + rewrite Rmult_0_l, Rplus_0_r, Rabs_mult, (Rabs_pos_eq r) by lra. right. apply Rmult_comm.
      + intros x _. unfold one_neuron. rewrite Rmult_0_l, Rplus_0_r, <- relu_scal, !Rminus_0_r, <- dot_scal_l, halves_map by lra.
        do 3 f_equal; ring.
  Qed.

  Local Lemma leaky2_gap leak n : gap d (product f s) (leaky2 leak n) ((1 + leak) * product_gap f d s (run2 n)).
  Proof.
    replace (_ * _) with (product_gap f d s (leaky2 leak n)); [apply product_gap_correct; tame |].
    destruct n as [l y]. induction l as [| j l IH].
    - change (product_gap f d s (fun _ => 0 + y) = (1 + leak) * product_gap f d s (fun _ => 0 + y)).
      rewrite product_gap_const by (easy || lia). ring.
    - rewrite (product_gap_lin f d s (weight j) 1 (fun x => leaky leak (dot (theta j) x - bias j)) (leaky2 leak (Build_two_layer l y)) (leaky2 _ _)),
        (product_gap_lin f d s (weight j) 1 (one_neuron (theta j) (bias j)) (run2 (Build_two_layer l y)) (run2 (Build_two_layer (j :: l) y)));
        try (intros; unfold leaky2, run2, one_neuron; simpl; ring); try solve [tame].
      rewrite IH, product_gap_leaky by easy. ring.
  Qed.

  Lemma D2_leaky leak D : -1 < leak -> is_D2 0 d (product f s) D -> is_D2 leak d (product f s) ((1 + leak) * D).
  Proof. exact (Leak.D2_scaled _ _ _ leaky2_gap leak D). Qed.

  Lemma D2_unleaky leak D : -1 < leak -> is_D2 leak d (product f s) D -> is_D2 0 d (product f s) (D / (1 + leak)).
  Proof.
    intros Hc [Upper Least]. pose proof (fun c n v V => gap_unique _ _ _ v _ V (leaky2_gap c n)) as Value. split.
    - intros v (n & Hn & ->%Value). apply -> Rcomplements.Rle_div_r; [| lra]. apply Upper. exists n.
      split; [easy |]. rewrite Rplus_0_r, Rmult_1_l, Rmult_comm. apply leaky2_gap.
    - intros B Bound. apply Rcomplements.Rle_div_l; [lra |]. apply Least. intros v (n & Hn & ->%Value).
      rewrite Rmult_comm. apply Rmult_le_compat_r; [lra |]. apply Bound. exists n.
      split; [easy |]. generalize (leaky2_gap 0 n). now rewrite Rplus_0_r, Rmult_1_l.
  Qed.

  Lemma D2_of_bound c : D2_at_most d (product f s) c -> exists D, is_D2 0 d (product f s) D /\ D <= c.
  Proof.
    intro Bound. edestruct D2_between as (D & Is & Range); [| exact Bound | exists D; split; [easy | apply Range]].
    apply (D2_at_least_of_neuron _ _ [] 1); [| apply product_gap_correct; [easy | tame]]. apply sqrt_lt_R0. cbn. lra.
  Qed.

  Variable D : R.
  Hypothesis Is : is_D2 0 d (product f s) D.

  Lemma D2_ge_neuron t b : 0 < magnitude t -> Rabs (product_gap f d s (one_neuron t b)) / magnitude t <= D.
  Proof.
    intro Pos. destruct (best_weight (product_gap f d s (one_neuron t b)) _ Pos) as (e & He & <-).
    apply Is. exists (Build_two_layer [Build_neuron e t b] 0). split; [unfold norm2; simpl; lra |].
    apply (gap_ext _ _ _ _ _ _ (gap_scal _ _ e _ _ (product_gap_correct f d s _ Hs (tame_one_neuron t b)))); [| easy].
    intros. rewrite <- leaky2_0. unfold run2, one_neuron. simpl. ring.
  Qed.

  Lemma D2_ge_alternating beta : 0 <= alternating_gap f d s beta <= D.
  Proof.
    pose proof (root_pos d ltac:(lia)). split; [now apply Rcomplements.Rdiv_le_0_compat; [apply Rabs_pos |] |].
    generalize (D2_ge_neuron (halves 1 (- (1)) d) beta). unfold magnitude. rewrite halves_dot, pow1, Rmult_1_r. auto.
  Qed.

  Lemma D2_sharp : D2_at_most d (product f s) D.
  Proof.
    apply product_D2_of_neurons; [easy | lia | easy | generalize (D2_ge_alternating 0); lra |].
    intros t b _ Unit. generalize (D2_ge_neuron t b). unfold magnitude. rewrite Unit, sqrt_1. lra.
  Qed.
End Supremum.

Section Precision.
  Context {p : Precision}.
  Variables (f : list (Q * Q)) (Sigma : range) (d : nat).
  Let k := Nat.div2 d.

  (** D2 in an even dimension n, at the width that keeps the variance on the diagonal *)
  Definition neighbour' (n : nat) (how : method) : range := alternating_gap' f (Sigma * sqrt' (count d / count n))%range n 0 how.

  (** [fewer] and [more] are for L7's bound at odd d. *)
  Definition D2' (c beta : Q) (how fewer more : method) : range :=
   (if is_factor' f && (2 <=? d)%nat && leak_allowed c then
      if Nat.even d then kept c * alternating_gap' f Sigma d 0 how else
      let A := neighbour' (2 * k) fewer in let B := neighbour' (2 * k + 2) more in
      if is_positive A && is_positive B
      then kept c * bracket [alternating_gap' f Sigma d beta how] [sqrt' (sqrt' (count (2 * k)) * A * (sqrt' (count (2 * k + 2)) * B) / count d)]
      else I.nai
    else I.nai)%range.

  Variable s : R.
  Hypotheses (Hs : 0 < s) (HS : encloses Sigma s).

  Local Lemma neighbour_correct n how : sum_of snd (reals f) = 0 -> (2 <= d)%nat -> (2 <= n)%nat -> Nat.Even n ->
    exists w A, 0 < w /\ INR n * w ^ 2 = INR d * s ^ 2 /\ D2_at_most n (product (reals f) w) A /\ encloses (neighbour' n how) A.
  Proof.
    intros Hf Hd Hn Even. pose proof (lt_0_INR n ltac:(lia)). pose proof (lt_0_INR d ltac:(lia)).
    assert (Ratio : 0 < INR d / INR n) by now apply Rdiv_lt_0_compat.
    set (w := s * sqrt (INR d / INR n)). assert (0 < w) by now apply Rmult_lt_0_compat, sqrt_lt_R0.
    exists w, (alternating_gap (reals f) n w 0). split; [assumption | split; [| split]].
    - unfold w. rewrite Rpow_mult_distr, pow2_sqrt by lra. field. lra.
    - apply D2_at_most_alternating; assumption.
    - rewrite <- RMicromega.Q2R_0. apply encloses_alternating; [assumption | unfold w; enclose].
  Qed.

  Theorem D2_found c beta how fewer more : found (is_D2 (Q2R c) d (product (reals f) s)) (D2' c beta how fewer more).
  Proof.
    apply found_if. intros [[[Hf _]%is_factor_sound Hd%Nat.leb_le]%andb_prop [Hc _]%leak_allowed_sound]%andb_prop.
    generalize (Nat.div2_odd d). unfold Nat.odd. fold k. destruct Nat.even; cbn [negb Nat.b2n]; intro Half.
    - destruct (D2_of_bound _ d s Hs _ (D2_at_most_alternating _ d s Hf Hd Hs ltac:(exists k; lia))) as (D & Is & Le).
      apply (found_intro _ _ _ (D2_leaky _ d s Hf Hd Hs _ D Hc Is)). enclose_operation; [enclose |].
      rewrite (Rle_antisym _ _ Le (proj2 (D2_ge_alternating _ d s Hd Hs D Is 0))), <- RMicromega.Q2R_0. now apply encloses_alternating.
    - destruct (neighbour_correct (2 * k) fewer Hf Hd) as (s1 & A & ? & ? & ? & HA); [lia | exists k; lia |].
      destruct (neighbour_correct (2 * k + 2) more Hf Hd) as (s2 & B & ? & ? & ? & HB); [lia | exists (k + 1)%nat; lia |].
      cbv zeta. apply found_if. intros [PA PB]%andb_prop.
      pose proof (is_positive_sound _ _ PA HA). pose proof (is_positive_sound _ _ PB HB).
      edestruct (D2_of_bound (reals f) d s Hs) as (D & Is & Le);
        [apply (product_D2_by_neighbours (reals f) k d s s1 s2 A B); assumption || lia || lra |].
      apply (found_intro _ _ _ (D2_leaky _ d s Hf Hd Hs _ D Hc Is)). enclose_operation; [enclose |].
      apply encloses_bracket; (apply Forall_cons; [eexists; split | apply Forall_nil]).
      + apply (D2_ge_alternating _ d s Hd Hs D Is (Q2R beta)).
      + now apply encloses_alternating.
      + exact Le.
      + enclose.
  Qed.
End Precision.
