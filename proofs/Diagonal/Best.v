(** L7 for even d: no two-layer network beats the diagonal neuron without bias. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Tame Parity.
From Certsep.Diagonal Require Import Tools Area Lobes LogConcave Holder Fourier.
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

(** On the diagonal, in an even dimension, the wave never changes sign. *)
Lemma diagonal_wave s x k t :
  (-1) ^ k * wave s (repeat x (2 * k)) 0 t
  = exp (- (s ^ 2 / 2) * t ^ 2) / t ^ 2 * Rabs (m (t * x)) ^ (2 * k).
Proof.
  unfold wave. rewrite repeat_length, product_repeat, !pow_mult, pow2_abs.
  replace (- (t * 0) + _) with (INR k * PI) by (rewrite mult_INR; simpl; field).
  rewrite cos_multiple_PI, <- !Rmult_assoc, <- (Rpow_mult_distr (-1)).
  replace (-1 * -1) with 1 by ring. rewrite pow1. ring.
Qed.

(** Any number of periods gives less than the whole half line. *)
Lemma J_at_most_whole n N a x v : (2 <= n)%nat -> (1 <= N)%nat -> 0 <= a -> 0 < x ->
  half_line (fun t => exp (- a * t ^ 2) / t ^ 2 * Rabs (m (t * x)) ^ n) v -> J n N a (x ^ 2) <= v.
Proof.
  intros Hn HN%le_INR Ha Hx whole. unfold J. rewrite sqrt_pow2 by lra.
  apply (errors_vanish _ _ x 1 1); try lra. intros delta T Hdelta HT.
  assert (range : 0 < delta / x <= 2 * PI * INR N / x).
  { generalize (Rinv_0_lt_compat x Hx) PI2_1. simpl in HN. intros.
    split; [nra | apply Rmult_le_compat_r; nra]. }
  assert (part := factor_integral n a x _ _ Hn Hx range).
  apply (half_line_at_least _ v) in part; try assumption.
  - replace (x * (delta / x)) with delta in part by (field; lra).
    replace (x * (2 * PI * INR N / x)) with (2 * PI * INR N) in part by (field; lra).
    assert (start := periods_without_start n N (a / x ^ 2) delta
                       ltac:(apply Rdiv_le_0_compat; nra) ltac:(lra)).
    assert (delta ^ (n - 2) <= 1) by (rewrite <- (pow1 (n - 2)); apply pow_incr; lra).
    assert (delta * delta ^ (n - 2) <= delta + / T)
      by (generalize (Rinv_0_lt_compat T ltac:(lra)); nra).
    nra.
  - intros t Ht. apply Rmult_le_pos; [| apply pow_le, Rabs_pos].
    apply Rdiv_le_0_compat; [apply Rlt_le, exp_pos | nra].
Qed.

Theorem diagonal_neuron_is_best : diagonal_is_best.
Proof.
  intros d s Hd [[k even] Hs]. assert (d_pos : 0 < INR d) by (apply lt_0_INR; lia).
  assert (root := sqrt_lt_R0 _ d_pos). set (x := 1 / sqrt (INR d)).
  assert (x_pos : 0 < x) by (apply Rdiv_lt_0_compat; lra).
  assert (square : / INR d = x ^ 2).
  { rewrite <- (pow2_sqrt (INR d)) by lra. unfold x. field. lra. }
  assert (integral := neuron_gap_integral s (repeat x d) 0).
  rewrite repeat_length, dot_repeat, <- square in integral.
  specialize (integral Hd ltac:(field; lra)).
  set (v := parity_gap d s (one_neuron (repeat x d) 0)) in *.
  exists v. split; [apply parity_gap_correct; [assumption | tame] |].
  apply D2_at_most_of_J; [assumption | assumption | apply Rabs_pos |].
  intros N HN. rewrite square. apply Rle_trans with (PI / 2 * ((-1) ^ k * - v)).
  - apply J_at_most_whole; [assumption | assumption | nra | assumption |].
    apply (half_line_congr _ _ _ _ (half_line_linear ((-1) ^ k) 0 _ _ _ _ integral integral));
      [| ring].
    intros t _. rewrite even, diagonal_wave. ring.
  - apply Rmult_le_compat_l; [generalize PI_RGT_0; lra |].
    eapply Rle_trans; [apply Rle_abs |]. rewrite Rabs_mult, pow_1_abs, Rabs_Ropp. lra.
Qed.
