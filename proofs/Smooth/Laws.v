(** The law of <t, x> on a product pair and on the sine pair, and its nodes. *)

From Coq Require Import Reals Lra Lia Psatz List Permutation.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Meaning Depth.Law Sine.Gap.
From Certsep.Diagonal Require Import Lobes Holder Fourier.
From Certsep Require Import Digits.Midpoint Digits.Parity.Average.
From Certsep.Ground Require Import Basics Vectors Gaussian Expectation Tame Mean Ramp Neurons Parity Product.
From Certsep.Smooth Require Import Activations Series.
Import ListNotations.
Local Open Scope R_scope.

Lemma tame_regular F Y : regular F -> tame Y -> tame (fun z => F (Y z)).
Proof. intros [L Slope]. exact (tame_comp L F Y Slope). Qed.

Local Ltac tame_by F := tame; try (apply (tame_regular F); [assumption | tame]).

Local Lemma normal_tail t s u : 0 <= u -> let w := Rabs s * magnitude t in
  mean (length t) (fun z => relu (- u * w + s * dot t z)) <= w * exp (- u ^ 2 / 2).
Proof.
  intros Hu w. assert (0 <= w) by (apply Rmult_le_pos; [apply Rabs_pos | apply magnitude_nonneg]).
  rewrite (mean_ext _ _ (fun z => relu (- u * w + dot (map (Rmult s) t) z))) by (intros; now rewrite dot_scal_l).
  rewrite <- (map_length (Rmult s)), mean_relu_dot, magnitude_scal. fold w.
  rewrite (E_ext _ (fun x => w * relu (- u + x))), E_scal, E_relu; [| moderate | intro; rewrite <- relu_scal by lra; f_equal; ring].
  generalize (ramp_le_phi u Hu) (phi_le_exp u). nra.
Qed.

Local Lemma noise_tails t s reach u e C Y y : 0 <= s -> 0 <= u -> 0 <= C -> Rabs y <= reach -> tame Y -> let w := s * magnitude t in
  (forall z, Rabs (Y z) <= e + C * relu (Rabs (y + s * dot t z) - (reach + u * w))) ->
  Rabs (mean (length t) Y) <= e + 2 * C * (w * exp (- u ^ 2 / 2)).
Proof.
  intros Hs Hu HC Hy Tame w Bound.
  apply Rle_trans with (mean (length t) (fun z => e + C * (relu (- u * w + s * dot t z) + relu (- u * w + - s * dot t z)))).
  - apply mean_abs_le; [tame .. |]. intros z _. apply (Rle_trans _ _ _ (Bound z)), Rplus_le_compat_l, Rmult_le_compat_l; [exact HC |].
    clear - Hy. unfold relu, Rmax. repeat destruct Rle_dec; split_Rabs; lra.
  - rewrite mean_plus, mean_const, mean_scal, mean_plus by tame. generalize (normal_tail t s u Hu) (normal_tail t (- s) u Hu).
    rewrite Rabs_Ropp, Rabs_pos_eq by lra. cbv zeta. fold w. nra.
Qed.

(** The part of a node that the bias gives, after n more quarter turns *)
Definition phase (n : nat) (b w : R) : R := cos (- (w * b) + INR n * PI / 2).
Definition flip (n : nat) (b : R) : R := if Nat.even n then 1 else sign b.

Lemma phase_reflected n b w : phase n b w = flip n b * phase n (Rabs b) w.
Proof.
  assert (Mirror : forall y, cos (- y + INR n * PI / 2) = (if Nat.even n then 1 else -1) * cos (y + INR n * PI / 2)).
  { induction n as [| n IH]; intro y; [simpl; rewrite <- cos_neg, Rmult_1_l; f_equal; lra |].
    rewrite Nat.even_succ, <- Nat.negb_even, S_INR. replace (- y + _) with (- (y - PI / 2) + INR n * PI / 2) by field.
    replace (y + _) with (y - PI / 2 + INR n * PI / 2 + PI) by field. rewrite IH, neg_cos. destruct Nat.even; simpl; ring. }
  unfold phase, flip. destruct (Rtotal_order b 0) as [Sign | [-> | Sign]].
  - rewrite sign_eq_m1, Rabs_left, Mirror by exact Sign. do 3 f_equal. ring.
  - rewrite Rabs_R0, sign_0, Rmult_0_r. generalize (Mirror 0). rewrite Ropp_0. destruct Nat.even; lra.
  - rewrite sign_eq_1, Rabs_pos_eq by lra. destruct Nat.even; ring.
Qed.

(** * Product pairs *)

Definition product_law (f : factor) (s : R) (t : vector) (F : R -> R) : R :=
  weighted f (length t) (fun c => mean (length t) (fun z => F (dot t c + s * dot t z))).

Theorem product_is_law f s t far : is_factor f -> 0 < s -> t <> [] -> 0 <= far -> (forall p, In p f -> Rabs (fst p) <= far) ->
  law (product_law f s t) (far * sum_of Rabs t) (s * magnitude t).
Proof.
  intros Hf Hs Some Hfar Far. split; unfold product_law.
  - generalize (sum_abs_nonneg t) (magnitude_nonneg t). split; nra.
  - intros p F q G H RF RG Is. apply weighted_lin. intros c _. rewrite <- mean_lin; [now apply mean_ext | tame_by F | tame_by G].
  - apply balanced_const; [apply Hf | destruct t; [easy | simpl; lia]].
  - intros F e C u RF He HC Hu Bound. apply factor_abs_le; [exact Hf |]. intros c Reach%(centre_reach f far t Far).
    apply (noise_tails t s _ u e C _ _ (Rlt_le _ _ Hs) Hu HC Reach); [tame_by F | intro; apply Bound].
Qed.

Lemma product_law_gap f s t F : 0 < s -> regular F -> gap (length t) (product f s) (fun x => F (dot t x)) (2 * product_law f s t F).
Proof.
  intros Hs RF. eapply gap_ext; [apply (product_gap_correct f _ s (fun x => F (dot t x)) Hs); tame_by F | reflexivity |].
  unfold product_gap, product_law. apply f_equal, weighted_ext. intros c [Length _]. apply mean_ext. intros. now rewrite dot_shift by congruence.
Qed.

Lemma product_law_id f s t : sum_of snd f = 0 -> t <> [] -> product_law f s t (fun x => x) = slope t * sum_of (fun e => snd e * fst e) f.
Proof.
  intros Balanced Some. unfold product_law. rewrite (weighted_ext _ _ _ (fun c => 0 + dot t c))
    by (intros; rewrite mean_plus, mean_const, mean_scal, mean_dot by tame; ring).
  destruct t as [| x [| y t]]; [easy | | rewrite balanced_affine by (exact Balanced || simpl; lia); simpl; ring].
  rewrite <- sum_of_scal. apply sum_of_ext. intros. cbn. ring.
Qed.

Lemma product_nodes f s t a b w : node (product_law f s t) a b w
  = turned (- (w * b) + INR (quarter a) * PI / 2) (transforms f w t) * exp (- (w * (s * magnitude t)) ^ 2 / 2).
Proof.
  rewrite <- weighted_cos, Rmult_comm, <- weighted_scal. apply weighted_ext. intros c _. rewrite Rmult_comm.
  replace ((w * _) ^ 2) with ((w * s) ^ 2 * dot t t) by (rewrite <- magnitude_sqr; ring).
  rewrite <- (mean_cos_dot (length t)) by reflexivity. apply mean_ext. intros. unfold ripple. f_equal. ring.
Qed.

Lemma product_nodes_permuted f s t t' a b w : Permutation t t' -> node (product_law f s t) a b w = node (product_law f s t') a b w.
Proof.
  intro Same. rewrite !product_nodes. unfold magnitude.
  enough (transforms f w t = transforms f w t' /\ dot t t = dot t' t') as [-> ->] by reflexivity.
  unfold transforms. induction Same as [| ? ? ? _ [A B] | | ? ? ? _ [] _ []]; cbn [fold_right]; rewrite ?dot_cons, ?A, ?B; split;
    reflexivity || congruence || ring.
Qed.

Lemma parity_nodes s t a b w : node (product_law four s t) a b w
  = phase (quarter a + length t) b w * product_of (fun x => m (w * x)) t * exp (- (w * (s * magnitude t)) ^ 2 / 2).
Proof. rewrite product_nodes, turned_four. unfold phase. rewrite plus_INR. do 3 f_equal. field. Qed.

Lemma parity_nodes_reflected s t a b w :
  node (product_law four s t) a b w = signs t * flip (quarter a + length t) b * node (product_law four s (map Rabs t)) a (Rabs b) w.
Proof.
  rewrite !parity_nodes, map_length, phase_reflected. unfold magnitude.
  enough (product_of (fun x => m (w * x)) t = signs t * product_of (fun x => m (w * x)) (map Rabs t) /\ dot t t = dot (map Rabs t) (map Rabs t))
    as [-> ->] by ring.
  unfold product_of, signs. induction t as [| x t [A B]]; cbn [map fold_right]; [split; ring |].
  rewrite !dot_cons, A, B. split; [| split_Rabs; lra]. destruct (Rtotal_order x 0) as [Sign | [-> | Sign]].
  - rewrite sign_eq_m1, Rabs_left by exact Sign. replace (m (w * - x)) with (- m (w * x)); [ring |].
    unfold m, Rdiv. now rewrite <- Ropp_mult_distr_r, <- Ropp_mult_distr_l, sin_neg, cos_neg, Ropp_mult_distr_l.
  - rewrite sign_0, Rmult_0_r. unfold m at 1. rewrite sin_0. ring.
  - rewrite sign_eq_1, Rabs_pos_eq by lra. ring.
Qed.

(** * The sine pair. Here r is 1/sigma, and K is ell/sigma. *)

Definition sine_law (K r : R) (t : vector) (F : R -> R) : R := mean (length t) (fun z => sin (K * hd 0 z) * F (r * dot t z)).

Theorem sine_is_law K r x t : 0 <= r -> law (sine_law K r (x :: t)) 0 (r * magnitude (x :: t)).
Proof.
  intro Hr. split; unfold sine_law.
  - generalize (magnitude_nonneg (x :: t)). split; nra.
  - intros p F q G H RF RG Is. rewrite <- mean_lin; [apply mean_ext; intros; rewrite Is; ring | tame_by F | tame_by G].
  - cbn [length]. rewrite (mean_hd _ (fun y => sin (K * y) * 1)), <- (E_sin K). apply E_ext. intro. ring.
  - intros F e C u RF He HC Hu Bound. apply (noise_tails _ r 0 u e C _ 0 Hr Hu HC); [rewrite Rabs_R0; lra | tame_by F |].
    intro z. rewrite Rplus_0_l, <- Rmult_1_l. apply Rabs_mult_le; [apply Rabs_sin_le | apply Bound].
Qed.

Lemma sine_law_gap ell s t F : 0 < s -> regular F ->
  gap (length t) (sine_at ell (length t) s) (fun x => F (dot t x)) (2 * sine_law (ell / s) (/ s) t F).
Proof.
  intros Hs RF. eapply gap_ext; [apply (sine_gap ell _ s (fun x => F (dot t x)) Hs); tame_by F | reflexivity |].
  unfold sine_law. rewrite <- mean_scal by tame_by F. apply mean_ext. intros. rewrite dot_comm, dot_scal_l, dot_comm. ring.
Qed.

Definition bell (y : R) : R := exp (- y ^ 2 / 2).

Lemma sine_law_id K r x t : sine_law K r (x :: t) (fun y => y) = r * x * K * bell K.
Proof.
  unfold sine_law. cbn [length]. rewrite mean_S, (E_ext _ (fun y => r * x * (y * sin (K * y)))).
  - rewrite E_scal, (E_stein _ (fun y => K * cos (K * y))), E_scal, E_cos; moderate; [unfold bell; ring | intro; auto_derive; [exact I | ring]].
  - intro y. rewrite (mean_ext _ _ (fun z => r * sin (K * y) * (x * y + dot t z))), mean_scal, mean_affine; [ring | tame |].
    intros. rewrite dot_cons. cbn [hd]. ring.
Qed.

Lemma sine_nodes K r x t a b w : node (sine_law K r (x :: t)) a b w
  = phase (S (quarter a)) b w * (exp (- (K ^ 2 - 2 * (w * r) * (K * x) + (w * r) ^ 2 * dot (x :: t) (x :: t)) / 2)
                                 - exp (- (K ^ 2 + 2 * (w * r) * (K * x) + (w * r) ^ 2 * dot (x :: t) (x :: t)) / 2)) / 2.
Proof.
  set (c := - (w * b) + INR (quarter a) * PI / 2). set (u e := (e * K + w * r * x) :: map (Rmult (w * r)) t).
  replace (phase _ b w) with (- sin c) by (unfold phase; rewrite sin_cos, Ropp_involutive, S_INR; f_equal; unfold c; field).
  unfold node, sine_law. rewrite (mean_ext _ _ (fun z => 1 / 2 * sin (c + 1 * dot (u 1) z) + - (1 / 2) * sin (c + 1 * dot (u (-1)) z))).
  - rewrite mean_lin, !mean_sin_dot by (tame || (unfold u; cbn [length]; now rewrite map_length)).
    unfold u. rewrite !dot_cons, dot_scal_l, (dot_comm t), dot_scal_l. same_arguments exp. field.
  - intros [| y z] [=]. unfold u, ripple. rewrite !dot_cons, dot_scal_l. cbn [hd]. set (A := w * (_ - b) + _).
    replace (c + 1 * ((1 * K + _) * y + _)) with (A + K * y) by (unfold A, c; ring).
    replace (c + _) with (A - K * y) by (unfold A, c; ring). rewrite sin_plus, sin_minus. field.
Qed.

Lemma line_nodes k r a b w : node (sine_law k r [1]) a b w = phase (S (quarter a)) b w * (bell (w * r - k) - bell (w * r + k)) / 2.
Proof. rewrite sine_nodes, dot_cons, dot_nil_l. unfold bell. do 3 f_equal; f_equal; field. Qed.

(** A neuron sees only the wave's part along its own direction. *)
Lemma sine_nodes_projected K r x t a b w : let M := magnitude (x :: t) in let k := K * Rabs x / M in
  node (sine_law K r (x :: t)) a b w
  = sign x * flip (S (quarter a)) b * exp ((k ^ 2 - K ^ 2) / 2) * node (sine_law k (r * M) [1]) a (Rabs b) w.
Proof.
  intros M k. rewrite sine_nodes, line_nodes, phase_reflected, <- magnitude_sqr. fold M.
  destruct (Req_dec x 0) as [Zero | Some]; [rewrite Zero, sign_0; same_arguments exp; field |].
  assert (0 < M).
  { generalize (magnitude_sqr (x :: t)) (magnitude_nonneg (x :: t)) (dot_self_nonneg t). fold M. rewrite dot_cons. nra. }
  assert (Split : forall e, exp (- (K ^ 2 + e * 2 * (w * r) * (K * Rabs x) + (w * r) ^ 2 * M ^ 2) / 2)
                            = exp ((k ^ 2 - K ^ 2) / 2) * exp (- ((w * (r * M)) ^ 2 + e * 2 * (w * (r * M)) * k + k ^ 2) / 2)).
  { intro. rewrite <- exp_plus. f_equal. unfold k. field. lra. }
  generalize (Split 1) (Split (-1)). clear Split. clearbody k. unfold bell.
  destruct (Rlt_dec x 0); [rewrite sign_eq_m1, Rabs_left by lra | rewrite sign_eq_1, (Rabs_pos_eq x) by lra];
    same_arguments exp; intros -> ->; field.
Qed.
