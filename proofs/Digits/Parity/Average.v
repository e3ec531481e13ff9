(** A neuron's gap on the parity pair as an average over the centres (L27). *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Depth.Law.
From Certsep.Ground Require Import Basics Vectors Expectation Tame Mean Neurons Parity.
Import ListNotations.
Local Open Scope R_scope.

(** The signed average of F(y + <t, c>) over the centres c. *)
Fixpoint average (t : vector) (F : R -> R) (y : R) : R :=
  match t with
  | [] => F y
  | a :: t => (average t F (y + 3 / 2 * a) + average t F (y + a / 2)
               - average t F (y - a / 2) - average t F (y - 3 / 2 * a)) / 4
  end.

(** The gap of x -> <t, x> is twice this. *)
Definition slope (t : vector) : R := match t with [a] => a | _ => 0 end.

(** Makes the arguments of f syntactically equal wherever they are equal. *)
Ltac same_arguments f :=
  repeat match goal with |- context [f ?x] =>
    let v := fresh in set (v := f x);
    repeat match goal with |- context [f ?y] => replace (f y) with v by (apply f_equal; lra) end;
    clearbody v
  end.

Lemma average_signed t F : forall y, signed_average (length t) (fun c => F (y + dot t c)) = average t F y.
Proof.
  induction t as [| a t IH]; intro y; [now rewrite signed_average_0, dot_nil_l, Rplus_0_r |].
  cbn [length average]. rewrite signed_average_S, <- !IH.
  repeat (apply f_equal2; [| apply signed_average_ext || reflexivity]); [apply signed_average_ext | ..];
    intros; rewrite dot_cons; f_equal; lra.
Qed.

Lemma average_linear p q F G H t : (forall y, H y = p * F y + q * G y) ->
  forall y, average t H y = p * average t F y + q * average t G y.
Proof. intro Is. induction t as [| a t IH]; intro y; [apply Is |]. cbn [average]. rewrite !IH. lra. Qed.

Lemma average_abs_le F B t : forall y, (forall x, x <= y + 3 / 2 * sum_of Rabs t -> Rabs (F x) <= B) ->
  Rabs (average t F y) <= B.
Proof.
  induction t as [| a t IH]; intros y Bound; [apply Bound; simpl; lra |].
  assert (Each : forall z, z <= y + 3 / 2 * Rabs a -> - B <= average t F z <= B).
  { intros z Hz. apply Rabs_le_between, IH. intros x Hx. apply Bound. rewrite sum_of_cons. lra. }
  cbn [average]. apply Rabs_le. assert (- Rabs a <= a <= Rabs a) by (split_Rabs; lra).
  generalize (Each (y + 3 / 2 * a)) (Each (y + a / 2)) (Each (y - a / 2)) (Each (y - 3 / 2 * a)). lra.
Qed.

Definition signs (t : vector) : R := fold_right (fun a s => sign a * s) 1 t.

(** * One neuron *)

Definition soft (w y : R) : R := E (fun x => relu (y + w * x)).
Definition neuron (s : R) (t : vector) (b : R) : R := parity_gap (length t) s (one_neuron t b).

Lemma smoothed_neuron s t b c : 0 < s -> length c = length t ->
  smoothed (length t) s (one_neuron t b) c = soft (s * magnitude t) (- b + dot t c).
Proof.
  intros Hs Hc. unfold smoothed, soft. replace (s * magnitude t) with (Rabs s * magnitude t) by (rewrite Rabs_pos_eq; lra).
  rewrite <- magnitude_scal, <- mean_relu_dot, map_length. apply mean_ext. intros z Hz.
  unfold one_neuron. rewrite dot_shift, dot_scal_l by congruence. f_equal. ring.
Qed.

Lemma neuron_average s t b : 0 < s -> neuron s t b = 2 * average t (soft (s * magnitude t)) (- b).
Proof.
  intro Hs. unfold neuron, parity_gap. rewrite <- average_signed. f_equal. apply signed_average_ext.
  intros c Hc%centres_length. now apply smoothed_neuron.
Qed.
