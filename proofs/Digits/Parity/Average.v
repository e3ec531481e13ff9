(** A neuron's gap on the parity pair as an average over the centres, and its symmetries (L26, L34). *)

From Coq Require Import Reals Lra Lia Psatz List Permutation.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Meaning Depth.Law.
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

Lemma average_id t y : t <> [] -> average t (fun x => x) y = slope t.
Proof.
  revert y. induction t as [| a [| b t] IH]; intros y Some; [easy | simpl; lra |].
  change (slope _) with 0. remember (b :: t) as r. cbn [average]. rewrite !IH by now subst. lra.
Qed.

Lemma average_scale r F t : forall y, average (map (Rmult r) t) F (r * y) = average t (fun x => F (r * x)) y.
Proof.
  induction t as [| a t IH]; intro y; [easy |]. cbn [map average]. rewrite <- !IH.
  same_arguments (average (map (Rmult r) t) F). easy.
Qed.

Lemma average_opposite F t : forall y, average (map (Rmult (-1)) t) F y = (-1) ^ length t * average t F y.
Proof.
  induction t as [| a t IH]; intro y; [simpl; ring |]. cbn [map average length pow]. rewrite !IH.
  same_arguments (average t F). field.
Qed.

Definition signs (t : vector) : R := fold_right (fun a s => sign a * s) 1 t.

Lemma average_sizes F t : forall y, average t F y = signs t * average (map Rabs t) F y.
Proof.
  induction t as [| a t IH]; intro y; [simpl; ring |]. cbn [map average signs fold_right]. fold (signs t). rewrite !IH.
  destruct (Rtotal_order a 0) as [Sign | [-> | Sign]];
    [rewrite sign_eq_m1, Rabs_left by easy | rewrite sign_0, Rabs_R0 | rewrite sign_eq_1, Rabs_pos_eq by lra];
    same_arguments (average (map Rabs t) F); field.
Qed.

Lemma average_permuted F t t' : Permutation t t' -> forall y, average t F y = average t' F y.
Proof.
  induction 1 as [| a t t' _ IH | a b t | ]; intro y; cbn [average]; [easy | now rewrite !IH | | congruence].
  same_arguments (average t F). field.
Qed.

(** * One neuron *)

Definition soft (w y : R) : R := E (fun x => relu (y + w * x)).
Definition neuron (s : R) (t : vector) (b : R) : R := parity_gap (length t) s (one_neuron t b).

Lemma soft_reflect w y : soft w y = y + soft w (- y).
Proof.
  unfold soft. rewrite <- (E_reflect (fun x => relu (- y + w * x))) by moderate.
  rewrite (E_ext _ (fun x => y + w * x + relu (- y + w * - x))).
  - rewrite !E_plus, E_const, E_scal, E_id by moderate. ring.
  - intro x. rewrite !relu_abs. split_Rabs; lra.
Qed.

Section Neuron.
  Variable s : R.
  Hypothesis Hs : 0 < s.

  Lemma neuron_average t b : neuron s t b = 2 * average t (soft (s * magnitude t)) (- b).
  Proof.
    unfold neuron, parity_gap. rewrite <- average_signed. f_equal. apply signed_average_ext.
    intros c Hc%centres_length. unfold smoothed, soft. replace (s * magnitude t) with (Rabs s * magnitude t) by (rewrite Rabs_pos_eq; lra).
    rewrite <- magnitude_scal, <- mean_relu_dot, map_length. apply mean_ext. intros z Hz.
    unfold one_neuron. rewrite dot_shift, dot_scal_l by congruence. f_equal. ring.
  Qed.

  Lemma neuron_sizes t b : neuron s t b = signs t * neuron s (map Rabs t) b.
  Proof.
    rewrite !neuron_average, average_sizes. replace (magnitude (map Rabs t)) with (magnitude t); [ring |].
    unfold magnitude. f_equal. induction t as [| a t IH]; [easy |]. cbn [map]. rewrite !dot_cons, IH. split_Rabs; lra.
  Qed.

  Lemma neuron_permuted t t' b : Permutation t t' -> neuron s t b = neuron s t' b.
  Proof.
    intro Same. rewrite !neuron_average, (average_permuted _ _ _ Same). unfold magnitude. do 5 f_equal.
    induction Same; rewrite ?dot_cons; lra.
  Qed.

  Lemma neuron_scaled r t b : 0 <= r -> neuron s (map (Rmult r) t) (r * b) = r * neuron s t b.
  Proof.
    intro Hr. rewrite !neuron_average, Ropp_mult_distr_r, average_scale, magnitude_scal, Rabs_pos_eq by easy.
    rewrite (average_linear r 0 (soft (s * magnitude t)) (fun x => x)); [ring |].
    intro y. unfold soft. rewrite Rmult_0_l, Rplus_0_r, <- E_scal by moderate.
    apply E_ext. intro x. rewrite <- relu_scal by easy. f_equal. ring.
  Qed.

  Lemma neuron_opposite t b : neuron s (map (Rmult (-1)) t) b = (-1) ^ length t * neuron s t b.
  Proof.
    rewrite !neuron_average, average_opposite, magnitude_scal.
    replace (Rabs (-1) * _) with (magnitude t) by (split_Rabs; lra). ring.
  Qed.

  Lemma neuron_reflected t b : t <> [] -> neuron s t b = 2 * slope t + (-1) ^ length t * neuron s t (- b).
  Proof.
    intro Some. rewrite !neuron_average. set (F := soft _).
    rewrite (average_linear 1 1 (fun x => x) (fun x => F (-1 * x)) F).
    - rewrite average_id, <- average_scale, average_opposite by easy. same_arguments (average t F). ring.
    - intro y. unfold F. rewrite soft_reflect. replace (-1 * y) with (- y) by ring. ring.
  Qed.

  Lemma leaky_gap c t b : t <> [] ->
    gap (length t) (parity (length t) s) (fun x => leaky c (dot t x - b)) ((1 + c) * neuron s t b - 2 * c * slope t).
  Proof.
    intro Some. pose proof (fun t b => parity_gap_correct (length t) s _ Hs (tame_one_neuron t b)) as Gap.
    pose proof (Gap (map (Rmult (-1)) t) (- b)) as Other. fold (neuron s (map (Rmult (-1)) t) (- b)) in Other.
    rewrite neuron_opposite, map_length in Other.
    apply (gap_ext _ _ _ _ _ _ (gap_plus _ _ _ _ _ _ (Gap t b) (gap_scal _ _ c _ _ Other))).
    - intros x _. unfold leaky, one_neuron. rewrite dot_scal_l. do 3 f_equal. ring.
    - fold (neuron s t b). rewrite (neuron_reflected t b Some). ring.
  Qed.
End Neuron.
