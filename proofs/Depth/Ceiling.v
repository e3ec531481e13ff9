(** L13. No three-layer network beats sqrt 5 / d on the parity pair, at any width.

    Fix the noise. The operator [flip] multiplies signed averages by d, and the mean size of
    [flip F], its [energy], passes through each layer as the path norm does. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Expectation Tame Mean Parity.
From Certsep.Depth Require Import Average.
Import ListNotations.
Local Open Scope R_scope.

(** Half the sum, over the coordinates, of the drop in F when that coordinate changes sign. *)
Fixpoint flip (F : vector -> R) (c : vector) : R :=
  match c with
  | [] => 0
  | a :: r => (F (a :: r) - F (- a :: r)) / 2 + flip (fun r => F (a :: r)) r
  end.

Lemma flip_lin a b F G c : flip (fun c => a * F c + b * G c) c = a * flip F c + b * flip G c.
Proof. revert F G. induction c; intros; simpl; [| rewrite IHc]; lra. Qed.

Lemma flip_affine F u y c :
  (forall x, length x = length c -> F x = y + dot u x) -> flip F c = dot u c.
Proof.
  revert F u y. induction c as [| a c IH]; intros F u y H; [now rewrite dot_nil_r |].
  assert (Dot : forall b x, dot u (b :: x) = hd 0 u * b + dot (tl u) x)
    by (intros; destruct u; [cbn; ring | easy]).
  cbn [flip]. rewrite (IH _ (tl u) (y + hd 0 u * a)).
  - rewrite !H, !Dot by easy. field.
  - intros. rewrite H, Dot by (simpl; auto). ring.
Qed.

(** ReLU is convex, with slope 0 or 1. *)
Lemma flip_relu F c : flip (fun c => relu (F c)) c <= relu (flip F c).
Proof.
  assert (Slope : (0 <= F c -> flip (fun c => relu (F c)) c <= flip F c)
                  /\ (F c <= 0 -> flip (fun c => relu (F c)) c <= 0)).
  { revert F. induction c as [| a c IH]; intro F; simpl; [lra |].
    specialize (IH (fun r => F (a :: r))). cbv beta in IH.
    rewrite (relu_abs (F (a :: c))), (relu_abs (F (- a :: c))). split_Rabs; lra. }
  rewrite (relu_abs (flip F c)). split_Rabs; lra.
Qed.

Local Lemma levels_opp : - (-3/2) = 3/2 /\ - (-1/2) = 1/2 /\ - (1/2) = -1/2 /\ - (3/2) = -3/2.
Proof. lra. Qed.

Lemma average_flip d F : average d (flip F) = 0.
Proof.
  revert F. induction d; intro F; [easy |]. cbn [average].
  rewrite (sum_of_ext _ (fun a =>
    / 2 * average d (fun c => F (a :: c)) + - / 2 * average d (fun c => F (- a :: c)) + 0)).
  - simpl. destruct levels_opp as (-> & -> & -> & ->). lra.
  - intros a _. rewrite <- (IHd (fun c => F (a :: c))), <- !average_scal, <- !average_plus.
    apply average_ext. intros. simpl. lra.
Qed.

Lemma signed_average_flip d F : signed_average d (flip F) = INR d * signed_average d F.
Proof.
  revert F. induction d; intro F; [rewrite !signed_average_0; simpl; ring |].
  assert (Level : forall a, signed_average d (fun c => flip F (a :: c))
    = / 2 * (signed_average d (fun c => F (a :: c)) - signed_average d (fun c => F (- a :: c)))
      + INR d * signed_average d (fun c => F (a :: c))).
  { intro a. rewrite <- IHd, <- signed_average_minus, <- signed_average_scal,
      <- signed_average_plus. apply signed_average_ext. intros. simpl. lra. }
  rewrite !signed_average_S, !Level, S_INR. destruct levels_opp as (-> & -> & -> & ->). lra.
Qed.

Definition energy (d : nat) (F : vector -> R) : R := average d (fun c => Rabs (flip F c)).

Lemma signed_average_le_energy d F : INR d * Rabs (signed_average d F) <= energy d F.
Proof.
  rewrite <- (Rabs_pos_eq _ (pos_INR d)), <- Rabs_mult, <- signed_average_flip.
  apply signed_average_abs_le. intros. apply Rle_refl.
Qed.

Lemma energy_relu d F : energy d (fun c => relu (F c)) <= energy d F.
Proof.
  assert (Half : forall G, energy d G = 2 * average d (fun c => relu (flip G c))).
  { intro G. rewrite <- average_scal, <- (Rplus_0_r (energy d G)), <- (average_flip d G).
    unfold energy. rewrite <- average_plus. apply average_ext. intros. rewrite relu_abs. field. }
  rewrite !Half. apply Rmult_le_compat_l, average_le; [lra |]. intros c _.
  apply Rmax_lub; [apply relu_nonneg | apply flip_relu].
Qed.

Lemma energy_affine d F u y :
  (forall x, length x = d -> F x = y + dot u x) -> energy d F <= magnitude u * (sqrt 5 / 2).
Proof.
  intro H. set (m := magnitude u * (sqrt 5 / 2)).
  assert (Hm : m ^ 2 = 5 / 4 * dot u u).
  { unfold m. rewrite <- (sqrt_sqrt 5) at 2 by lra.
    rewrite <- magnitude_sqr. field. }
  assert (0 <= m) by (apply Rmult_le_pos; [apply magnitude_nonneg | generalize (sqrt_pos 5); lra]).
  set (e := energy d F).
  assert (Square : 2 * e * e <= average d (fun c => (0 + dot u c) ^ 2) + e ^ 2).
  { unfold e at 2, energy. rewrite <- average_scal, <- (average_const d (e ^ 2)), <- average_plus.
    apply average_le. intros c [<- _]. rewrite (flip_affine F u y c H), Rplus_0_l, <- pow2_abs.
    generalize (pow2_ge_0 (Rabs (dot u c) - e)). lra. }
  generalize (average_affine_square d u 0). nra.
Qed.

Lemma energy_layer {A} d (w size : A -> R) (F : A -> vector -> R) offset l K :
  (forall j, energy d (F j) <= size j * K) ->
  energy d (fun c => sum_of (fun j => w j * relu (F j c)) l + offset)
  <= sum_of (fun j => Rabs (w j) * size j) l * K.
Proof.
  intro H. induction l as [| j l IH]; cbn [sum_of fold_right].
  - eapply Rle_trans; [apply (energy_affine d _ [] offset); intros; rewrite dot_nil_l; ring |].
    unfold magnitude. rewrite dot_nil_l, sqrt_0. lra.
  - set (rest := fun c => sum_of (fun j => w j * relu (F j c)) l + offset) in IH.
    apply Rle_trans with (Rabs (w j) * energy d (fun c => relu (F j c)) + energy d rest).
    + unfold energy. rewrite <- average_scal, <- average_plus. apply average_le. intros c _.
      rewrite <- Rabs_mult, <- (Rmult_1_l (flip rest c)).
      eapply Rle_trans; [| apply Rabs_triang]. rewrite <- flip_lin. right. do 2 f_equal.
      apply FunctionalExtensionality.functional_extensionality. intro. unfold rest, sum_of. ring.
    + unfold sum_of in IH. generalize (energy_relu d (F j)) (H j) (Rabs_pos (w j)). nra.
Qed.

Lemma energy_network n s z :
  energy (length z) (fun c => run3 n (shift s c z)) <= norm3 n * (sqrt 5 / 2).
Proof.
  apply (energy_layer _ fst (fun i => norm2 (snd i)) (fun i c => run2 (snd i) (shift s c z))).
  intro i. apply (energy_layer _ weight (fun j => magnitude (theta j))
                    (fun j c => dot (theta j) (shift s c z) - bias j)).
  intro j. apply (energy_affine _ _ _ (s * dot (theta j) z - bias j)). intros.
  rewrite dot_shift by easy. ring.
Qed.

Theorem D3_ceiling d s : (1 <= d)%nat -> 0 < s -> D3_at_most d (parity d s) (sqrt 5 / INR d).
Proof.
  intros Hd Hs n Norm. exists (parity_gap d s (run3 n)).
  split; [apply parity_gap_correct; tame |]. apply lt_0_INR in Hd.
  unfold parity_gap, smoothed.
  rewrite <- (mean_signed_average d (fun c z => run3 n (shift s c z))) by (intro; tame).
  rewrite <- mean_scal, <- (mean_const d (sqrt 5 / INR d)) by (unfold signed_average; tame).
  apply mean_abs_le; [unfold signed_average; tame | tame |]. intros z <-.
  apply Rcomplements.Rle_div_r; [easy |]. rewrite Rabs_mult, (Rabs_pos_eq 2) by lra.
  generalize (signed_average_le_energy (length z) (fun c => run3 n (shift s c z)))
    (energy_network n s z) (sqrt_pos 5). nra.
Qed.
