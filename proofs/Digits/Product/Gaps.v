(** One neuron on the product pair of any factor: its linear part, and the rest, which the rule on the real axis gives. *)

From Coq Require Import Reals QArith Qreals Lra Lia List Bool.
From Certsep Require Import Statements Meaning.
From Certsep.Digits Require Import Midpoint Parity.Average.
From Certsep.Ground Require Import Basics Vectors Tame Mean Neurons Parity Product.
Import ListNotations.
Local Open Scope R_scope.

Lemma zero_coordinate (f : factor) (F : R -> R) t : sum_of snd f = 0 -> In 0 t ->
  forall y, weighted f (length t) (fun c => F (y + dot t c)) = 0.
Proof.
  intro Balanced. induction t as [| a t IH]; intros [] y; cbn [length weighted].
  - subst a. rewrite (sum_of_ext _ (fun e => snd e * weighted f (length t) (fun c => F (y + dot t c)))), sum_of_scal_r.
    + change (sum_of _ f) with (sum_of snd f). rewrite Balanced. ring.
    + intros. apply f_equal, weighted_ext. intros. rewrite dot_cons. f_equal. ring.
  - rewrite (sum_of_ext _ (fun _ => 0)), sum_of_const; [ring |]. intros e _. apply Rmult_eq_0_compat_l.
    etransitivity; [| apply (IH H (y + a * fst e))]. apply weighted_ext. intros. rewrite dot_cons. f_equal. ring.
Qed.

Lemma product_leaky_gap (f : factor) s c t b : sum_of snd f = 0 -> (1 <= length t)%nat ->
  product_gap f (length t) s (fun x => leaky c (dot t x - b))
  = (1 + c) * size_gap f s b t + (1 - c) * (slope t * sum_of (fun e => snd e * fst e) f).
Proof.
  intros Balanced Some. replace (slope t * _) with (weighted f (length t) (fun x => - b + dot t x)).
  - unfold product_gap, size_gap. rewrite <- weighted_scal. apply weighted_lin. intros x [Length _]. unfold smoothed.
    rewrite (mean_ext _ _ (fun z => (1 + c) / 2 * Rabs (dot t x - b + s * dot t z) + (1 - c) / 2 * (dot t x - b + s * dot t z))).
    + rewrite mean_lin, mean_plus, mean_const, mean_scal, mean_dot by tame. field.
    + intros z Hz. unfold leaky. rewrite !relu_abs, Rabs_Ropp, dot_shift by congruence.
      replace (_ + _ - b) with (dot t x - b + s * dot t z) by ring. field.
  - destruct t as [| a [| a' t]]; [easy | | rewrite balanced_affine by (easy || simpl; lia); simpl; ring]. cbn [length weighted slope].
    rewrite (sum_of_ext _ (fun e => - b * snd e + a * (snd e * fst e))), sum_of_plus, !sum_of_scal by (intros; cbn; ring).
    change (sum_of _ f) with (sum_of snd f) at 1. rewrite Balanced. ring.
Qed.

Definition slope_of (t : list Q) : Q := match t with [a] => a | _ => 0%Q end.
Lemma slope_of_correct t : Q2R (slope_of t) = slope (map Q2R t).
Proof. destruct t as [| a [|]]; easy || apply RMicromega.Q2R_0. Qed.

(** Untrusted: the binary places, the step and the nodes. *)
Definition method : Type := Z * Q * nat.
