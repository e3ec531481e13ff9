(** The gap of the parity pair is a signed average, over the centres, of Gaussian means. *)

From Coq Require Import Reals Lra Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Gaussian Expectation Tame Mean Integral.
Import ListNotations.
Local Open Scope R_scope.

(** The average over the centres of F times the sign of the product of the coordinates. *)
Definition signed_average (d : nat) (F : vector -> R) : R :=
  sum_of (fun c => sign (fold_right Rmult 1 c) * F c) (centres d) / 4 ^ d.

(** The mean of f under the normal distribution with centre c and deviation s. *)
Definition smoothed (d : nat) (s : R) (f : vector -> R) (c : vector) : R :=
  mean d (fun z => f (shift s c z)).

Definition parity_gap (d : nat) (s : R) (f : vector -> R) : R :=
  2 * signed_average d (smoothed d s f).

Lemma centres_length d c : In c (centres d) -> length c = d.
Proof.
  revert c. induction d; intros c H; [now destruct H as [<- | []] |].
  apply in_flat_map in H as (a & _ & H). apply in_map_iff in H as (r & <- & H). simpl. auto.
Qed.

Theorem parity_gap_correct d s f : 0 < s -> tame f -> gap d (parity d s) f (parity_gap d s f).
Proof.
  intros Hs F. assert (4 ^ d <> 0) by (apply pow_nonzero; lra).
  apply (integral_ext d
    (fun x => 2 / 4 ^ d * sum_of (fun c =>
       sign (fold_right Rmult 1 c) * (f x * normal_density s c x)) (centres d)) _
    (2 / 4 ^ d * sum_of (fun c => sign (fold_right Rmult 1 c) * smoothed d s f c) (centres d))).
  - apply integral_scal, integral_sum. intros c Hc. apply integral_scal.
    rewrite <- (centres_length d c Hc). now apply integral_normal.
  - intros x Hx. unfold parity. rewrite <- !sum_of_scal. apply sum_of_ext. intros c Hc.
    apply centres_length in Hc. rewrite normal_density_eq, Hc, Rpow_mult_distr by congruence.
    field. split; [| easy]. apply pow_nonzero, Rgt_not_eq, sqrt_lt_R0.
    apply Rmult_lt_0_compat; [generalize PI_RGT_0 |]; nra.
  - unfold parity_gap, signed_average. now field.
Qed.

(** * Signed averages, one coordinate at a time *)

Lemma signed_average_0 F : signed_average 0 F = F [].
Proof. unfold signed_average. simpl. rewrite sign_eq_1 by lra. field. Qed.

Lemma signed_average_S d F : signed_average (S d) F =
  (signed_average d (fun c => F (3/2 :: c)) + signed_average d (fun c => F (1/2 :: c))
   - signed_average d (fun c => F (-1/2 :: c)) - signed_average d (fun c => F (-3/2 :: c))) / 4.
Proof.
  unfold signed_average. cbn [centres]. rewrite sum_of_flat_map.
  rewrite (sum_of_ext _ (fun a =>
    sign a * sum_of (fun c => sign (fold_right Rmult 1 c) * F (a :: c)) (centres d))).
  - rewrite !sum_of_cons, (sign_eq_1 (1/2)), (sign_eq_1 (3/2)), (sign_eq_m1 (-1/2)),
      (sign_eq_m1 (-3/2)) by lra.
    simpl. unfold vector. field. apply pow_nonzero. lra.
  - intros a _. rewrite sum_of_map, <- sum_of_scal. apply sum_of_ext. intros. simpl.
    rewrite sign_mult. ring.
Qed.

Lemma signed_average_ext d F G :
  (forall c, In c (centres d) -> F c = G c) -> signed_average d F = signed_average d G.
Proof.
  intro H. unfold signed_average. f_equal. apply sum_of_ext. intros. now rewrite H.
Qed.

Lemma signed_average_scal d a F : signed_average d (fun c => a * F c) = a * signed_average d F.
Proof.
  revert F. induction d; intro F; [now rewrite !signed_average_0 |].
  rewrite !signed_average_S, !IHd. field.
Qed.

Lemma signed_average_plus d F G :
  signed_average d (fun c => F c + G c) = signed_average d F + signed_average d G.
Proof.
  revert F G. induction d; intros F G; [now rewrite !signed_average_0 |].
  rewrite !signed_average_S, !IHd. field.
Qed.

Lemma signed_average_minus d F G :
  signed_average d (fun c => F c - G c) = signed_average d F - signed_average d G.
Proof.
  revert F G. induction d; intros F G; [now rewrite !signed_average_0 |].
  rewrite !signed_average_S, !IHd. field.
Qed.

Lemma signed_average_const d a : (1 <= d)%nat -> signed_average d (fun _ => a) = 0.
Proof. destruct d; [lia |]. rewrite signed_average_S. lra. Qed.

Lemma signed_average_dot d u : (2 <= d)%nat -> signed_average d (fun c => dot u c) = 0.
Proof.
  intro Hd. destruct u as [| t u]; [apply (signed_average_const d 0); lia |].
  destruct d; [lia |].
  assert (H : forall a, signed_average d (fun c => dot (t :: u) (a :: c))
                        = signed_average d (fun c => dot u c)).
  { intro a. rewrite (signed_average_plus d (fun _ => t * a) (fun c => dot u c)
      : signed_average d (fun c => dot (t :: u) (a :: c)) = _).
    rewrite signed_average_const by lia. ring. }
  rewrite signed_average_S, !H. lra.
Qed.

(** The mean over the noise and the average over the centres can be taken in either order. *)
Lemma mean_signed_average d (F : vector -> vector -> R) : (forall c, tame (F c)) ->
  mean d (fun z => signed_average d (fun c => F c z)) = signed_average d (fun c => mean d (F c)).
Proof.
  intro T. unfold signed_average, Rdiv.
  rewrite (mean_ext d _ _ (fun z _ => Rmult_comm _ _)), mean_scal, mean_sum, Rmult_comm
    by (intros; tame).
  f_equal. apply sum_of_ext. intros. now apply mean_scal.
Qed.

Lemma parity_gap_const d s a : (1 <= d)%nat -> parity_gap d s (fun _ => a) = 0.
Proof.
  intro Hd. unfold parity_gap, smoothed. rewrite signed_average_const by easy. ring.
Qed.
