(** L7. For even d, no two-layer network beats the alternating neuron without bias, which for the
    paper's factor is as good as the diagonal one. An odd d lies between its two neighbours. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Tame Neurons Parity Product.
From Certsep.Diagonal Require Import Area Lobes Holder Fourier Sharing.
Local Open Scope R_scope.

Lemma dot_repeat x d : dot (repeat x d) (repeat x d) = INR d * x ^ 2.
Proof.
  induction d as [| d IH]; [cbn; ring |]. cbn [repeat]. rewrite dot_cons, IH, S_INR. ring.
Qed.

Lemma product_repeat f x d : product_of f (repeat x d) = f x ^ d.
Proof. induction d as [| d IH]; simpl; congruence. Qed.

Lemma cos_multiple_PI k : cos (INR k * PI) = (-1) ^ k.
Proof.
  induction k as [| k IH]; [simpl; now rewrite Rmult_0_l, cos_0 |].
  rewrite S_INR, Rmult_plus_distr_r, Rmult_1_l, neg_cos, IH. simpl. ring.
Qed.

Lemma root_pos d : (1 <= d)%nat -> 0 < sqrt (INR d).
Proof. intro. now apply sqrt_lt_R0, lt_0_INR. Qed.

(** * A direction whose wave is the integrand of U, up to a sign, attains the bound *)

Section Attained.
  Variables (f : factor) (d : nat) (s : R) (th : vector) (e : R).
  Hypotheses (balanced : sum_of snd f = 0) (d_large : (2 <= d)%nat) (s_pos : 0 < s).
  Hypotheses (size : length th = d) (unit : dot th th = 1) (sign : Rabs e = 1).
  Hypothesis aligned : forall t, e * turned 0 (transforms f t th) = modulus f (t * / sqrt (INR d)) ^ d.

  Lemma U_by_neuron :
    U_at_most f d (s * sqrt (INR d)) (sqrt (INR d) * Rabs (product_gap f d s (one_neuron th 0))).
  Proof.
    assert (root := root_pos d ltac:(lia)).
    assert (integral := product_gap_integral f s th 0 balanced ltac:(lia) unit).
    rewrite size in integral. set (v := product_gap _ _ _ _) in *.
    apply (U_of_one_scale _ _ _ _ (/ sqrt (INR d))); [easy | lia | now apply Rinv_0_lt_compat |].
    intros eps T range. eapply area_weaken; [| intros; apply Rle_refl |].
    - apply (half_line_area _ (PI / 2 * - (e * v))); [| apply lobes_nonneg | easy].
      apply (half_line_congr _ _ _ _ (half_line_linear e 0 _ _ _ _ integral integral)); [| ring].
      intros t _. unfold product_wave, lobes. rewrite <- aligned, Rmult_0_r, Ropp_0.
      replace (- (_ * _) ^ 2 / 2) with (- (s ^ 2 / 2) * t ^ 2) by (field; lra). lra.
    - replace (_ * (_ * Rabs v)) with (PI / 2 * Rabs (- (e * v)))
        by (rewrite Rabs_Ropp, Rabs_mult, sign; field; lra).
      apply Rmult_le_compat_l, Rle_abs. generalize PI_RGT_0. lra.
  Qed.

  Lemma D2_by_neuron : D2_at_most d (product f s) (Rabs (product_gap f d s (one_neuron th 0))).
  Proof.
    assert (root := root_pos d ltac:(lia)). eapply D2_at_most_le.
    - apply D2_at_most_of_U; [easy .. | | apply U_by_neuron]. apply Rmult_le_pos; [lra | apply Rabs_pos].
    - right. field. lra.
  Qed.
End Attained.

(** * The alternating neuron *)

Lemma alternating_length d : length (alternating d) = d.
Proof. unfold alternating. now rewrite map_length, seq_length. Qed.

Lemma alternating_unit d : (1 <= d)%nat -> dot (alternating d) (alternating d) = 1.
Proof.
  intro Hd. assert (root := root_pos d Hd). unfold alternating.
  transitivity (INR (length (seq 0 d)) / sqrt (INR d) ^ 2).
  - induction (seq 0 d) as [| i l IH]; [cbn; lra |]. cbn [map length].
    assert (square : ((-1) ^ i) ^ 2 = 1) by (rewrite <- pow2_abs, pow_1_abs; ring).
    rewrite dot_cons, IH, S_INR. rewrite <- square at 1. field. lra.
  - rewrite seq_length, pow2_sqrt by apply pos_INR. field. apply not_0_INR. lia.
Qed.

Lemma alternating_transforms f r t k : forall j,
  transforms f t (map (fun i => (-1) ^ i / r) (seq (2 * j) (2 * k))) = (modulus f (t * / r) ^ (2 * k), 0).
Proof.
  induction k as [| k IH]; intro j; [easy |]. specialize (IH (S j)).
  replace (2 * S j)%nat with (S (S (2 * j))) in IH by lia.
  replace (2 * S k)%nat with (2 + 2 * k)%nat by lia. rewrite pow_add, modulus_sqr.
  unfold transforms in *. cbn [Nat.add seq map fold_right]. rewrite IH, pow_1_even, pow_1_odd.
  replace (t * (-1 / r)) with (- (t * / r)) by lra. replace (t * (1 / r)) with (t * / r) by lra.
  rewrite transform_opp. unfold Cmult, Cconj. cbn [fst snd]. f_equal; ring.
Qed.

Local Lemma alternating_aligned f d t : Nat.Even d ->
  1 * turned 0 (transforms f t (alternating d)) = modulus f (t * / sqrt (INR d)) ^ d.
Proof.
  intros [k ->]. unfold alternating, turned.
  rewrite (alternating_transforms f _ t k 0 : transforms _ _ (map _ (seq 0 _)) = _), cos_0, sin_0.
  cbn [fst snd]. ring.
Qed.

Theorem D2_by_alternating f d s : sum_of snd f = 0 -> (2 <= d)%nat -> Nat.Even d -> 0 < s ->
  D2_at_most d (product f s) (Rabs (product_gap f d s (one_neuron (alternating d) 0))).
Proof.
  intros. apply (D2_by_neuron f d s _ 1);
    auto using alternating_length, alternating_unit, alternating_aligned, Rabs_R1 with arith.
Qed.

Theorem alternating_neuron_is_best : alternating_is_best.
Proof.
  intros f [balanced _] d s Hd [even Hs]. eexists.
  split; [apply product_gap_correct; tame | now apply D2_by_alternating].
Qed.

Theorem diagonal_neuron_is_best : diagonal_is_best.
Proof.
  intros d s Hd [[k even] Hs]. assert (root := root_pos d ltac:(lia)). eexists.
  split; [apply parity_gap_correct; tame |]. rewrite parity_gap_four. apply D2_at_most_four; [easy |].
  apply (D2_by_neuron four d s _ ((-1) ^ k)); auto using repeat_length, pow_1_abs.
  - apply four_is_factor.
  - rewrite dot_repeat. rewrite <- (pow2_sqrt (INR d)) at 1 by apply pos_INR. field. lra.
  - intro t. rewrite turned_four, modulus_four, repeat_length, product_repeat.
    replace (t * (1 / _)) with (t * / sqrt (INR d)) by lra. generalize (m (t * / sqrt (INR d))). intro y.
    replace (0 + _) with (INR k * PI) by (rewrite even, mult_INR; simpl; field).
    rewrite even, !pow_mult, pow2_abs, cos_multiple_PI, <- !Rpow_mult_distr. f_equal. ring.
Qed.

(** * Odd dimensions *)

Lemma U_of_D2 f d s c : sum_of snd f = 0 -> (2 <= d)%nat -> Nat.Even d -> 0 < s ->
  D2_at_most d (product f s) c -> U_at_most f d (s * sqrt (INR d)) (sqrt (INR d) * c).
Proof.
  intros balanced Hd even Hs bound. assert (unit := alternating_unit d ltac:(lia)).
  eapply U_at_most_le; [apply (U_by_neuron f d s (alternating d) 1) |];
    auto using alternating_length, alternating_aligned, Rabs_R1.
  apply Rmult_le_compat_l; [apply sqrt_pos |].
  eapply Rle_trans; [apply (neuron_gap_at_most f d s c); easy || lia |].
  unfold magnitude. rewrite unit, sqrt_1. lra.
Qed.

Theorem product_D2_by_neighbours f k d s s1 s2 A B : sum_of snd f = 0 -> (1 <= k)%nat -> d = (2 * k + 1)%nat ->
  0 < s -> 0 < s1 -> 0 < s2 -> 0 < A -> 0 < B ->
  D2_at_most (2 * k) (product f s1) A -> D2_at_most (2 * k + 2) (product f s2) B ->
  INR (2 * k) * s1 ^ 2 + INR (2 * k + 2) * s2 ^ 2 <= 2 * INR d * s ^ 2 ->
  D2_at_most d (product f s) (sqrt (sqrt (INR (2 * k)) * A * (sqrt (INR (2 * k + 2)) * B) / INR d)).
Proof.
  intros balanced Hk -> Hs Hs1 Hs2 HA HB below above widths.
  rewrite sqrt_div_alt by (apply lt_0_INR; lia).
  apply D2_at_most_of_U; [easy | lia | easy | apply sqrt_pos |].
  apply (U_between f _ _ (s1 * sqrt (INR (2 * k))) (s2 * sqrt (INR (2 * k + 2)))).
  1, 2: apply Rmult_lt_0_compat; [apply root_pos; lia | easy].
  - rewrite !Rpow_mult_distr, !pow2_sqrt by apply pos_INR. lra.
  - apply U_of_D2; [easy | lia | now exists k | easy ..].
  - apply U_of_D2; [easy | lia | exists (k + 1)%nat; lia | easy ..].
Qed.

Theorem D2_by_neighbours k d s s1 s2 A B : (1 <= k)%nat -> d = (2 * k + 1)%nat ->
  0 < s -> 0 < s1 -> 0 < s2 -> 0 < A -> 0 < B ->
  D2_at_most (2 * k) (parity (2 * k) s1) A -> D2_at_most (2 * k + 2) (parity (2 * k + 2) s2) B ->
  INR (2 * k) * s1 ^ 2 + INR (2 * k + 2) * s2 ^ 2 <= 2 * INR d * s ^ 2 ->
  D2_at_most d (parity d s) (sqrt (sqrt (INR (2 * k)) * A * (sqrt (INR (2 * k + 2)) * B) / INR d)).
Proof.
  intros Hk odd Hs Hs1 Hs2. rewrite !D2_at_most_four by easy.
  apply product_D2_by_neighbours; easy || apply four_is_factor.
Qed.
