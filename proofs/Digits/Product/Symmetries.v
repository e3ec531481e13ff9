(** The symmetries of one neuron's gap on a product pair (L26, L34). *)

From Coq Require Import Reals Lra Lia Psatz List Permutation.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Meaning Depth.Law.
From Certsep.Ground Require Import Basics Vectors Expectation Tame Mean Neurons Parity Product.
From Certsep.Digits Require Import Midpoint Parity.Average Product.Gaps Line.Rule.
Import ListNotations.
Local Open Scope R_scope.

(** The weighted sum of F(y + <t, c>) over the centres c. *)
Fixpoint mix (f : factor) (t : vector) (F : R -> R) (y : R) : R :=
  match t with [] => F y | a :: t => sum_of (fun p => snd p * mix f t F (y + a * fst p)) f end.

Lemma mix_weighted f t F : forall y, weighted f (length t) (fun c => F (y + dot t c)) = mix f t F y.
Proof.
  induction t as [| a t IH]; intro y; [cbn; now rewrite Rplus_0_r |]. apply sum_of_ext. intros p _. rewrite <- IH.
  apply f_equal, weighted_ext. intros. rewrite dot_cons. f_equal. ring.
Qed.

Lemma mix_permuted f F t t' : Permutation t t' -> forall y, mix f t F y = mix f t' F y.
Proof.
  induction 1 as [| a t t' _ IH | a b t | ]; intro y; cbn [mix]; [easy | apply sum_of_ext; intros; now rewrite IH | | congruence].
  erewrite sum_of_ext, sum_of_swap by (intros; symmetry; apply sum_of_scal). apply sum_of_ext. intros p _. rewrite <- sum_of_scal.
  apply sum_of_ext. intros q _. same_arguments (mix f t F). ring.
Qed.

Lemma relu_gap_mix f w t b : relu_gap f w t b = 2 * mix f t (soft w) (- b).
Proof. rewrite <- mix_weighted. apply (f_equal (Rmult 2)), weighted_ext. intros c _. apply E_ext. intro. f_equal. ring. Qed.

Definition moved (m : R) (f : factor) : factor := map (fun p => (fst p - m, snd p)) f.

(** Negating every centre negates the masses if [odd], and otherwise keeps them. *)
Definition mirrored (odd : bool) (f : factor) : Prop :=
  forall F, sum_of (fun p => snd p * F (- fst p)) f = (if odd then -1 else 1) * sum_of (fun p => snd p * F (fst p)) f.

Section Neuron.
  Variable s : R.
  Hypothesis Hs : 0 < s.
  Definition neuron_on (f : factor) (t : vector) (b : R) : R := product_gap f (length t) s (one_neuron t b).

  Lemma neuron_on_line f t b : neuron_on f t b = relu_gap f (s * magnitude t) t b.
  Proof.
    apply (f_equal (Rmult 2)), weighted_ext. intros c [Length _]. rewrite smoothed_neuron by easy. apply E_ext. intro. f_equal. ring.
  Qed.

  Lemma neuron_mix f t b : neuron_on f t b = 2 * mix f t (soft (s * magnitude t)) (- b).
  Proof. rewrite neuron_on_line. apply relu_gap_mix. Qed.

  Lemma neuron_permuted f t t' b : Permutation t t' -> neuron_on f t b = neuron_on f t' b.
  Proof.
    intro Same. rewrite !neuron_mix, (mix_permuted _ _ _ _ Same). unfold magnitude. do 5 f_equal.
    induction Same; rewrite ?dot_cons; lra.
  Qed.

  Lemma neuron_scaled f r t b : 0 <= r -> neuron_on f (map (Rmult r) t) (r * b) = r * neuron_on f t b.
  Proof.
    intro Hr. unfold neuron_on. rewrite map_length, (product_gap_lin f _ s r 0 (one_neuron t b) (fun _ => 0)); [ring | tame | tame |].
    intros x _. unfold one_neuron. rewrite dot_scal_l, <- Rmult_minus_distr_l, relu_scal by easy. ring.
  Qed.

  Lemma neuron_moved m f t b : neuron_on f t b = neuron_on (moved m f) t (b - m * sum_of (fun x => x) t).
  Proof.
    rewrite !neuron_mix. f_equal. generalize (soft (s * magnitude t)). intro F. revert b.
    induction t as [| a t IH]; intro b; cbn [mix]; [simpl; f_equal; ring |]. unfold moved at 2. rewrite sum_of_map, sum_of_cons. apply sum_of_ext.
    intros p _. cbn [fst snd]. rewrite <- (Ropp_involutive (- b + _)), IH. do 2 f_equal. ring.
  Qed.

  Variable f : factor.
  Hypothesis Balanced : sum_of snd f = 0.

  (** Half the gap of x -> <t, x> *)
  Definition linear (t : vector) : R := slope t * sum_of (fun e => snd e * fst e) f.

  Lemma neuron_by_size t b : t <> [] -> neuron_on f t b = size_gap f s b t + linear t.
  Proof.
    intro Some. transitivity (product_gap f (length t) s (fun x => leaky 0 (dot t x - b))).
    - apply (f_equal (Rmult 2)), weighted_ext. intros. apply mean_ext. intros. unfold leaky, one_neuron. ring.
    - rewrite product_leaky_gap by (easy || (destruct t; [easy | simpl; lia])). unfold linear. ring.
  Qed.

  Lemma leaky_gap c t b : t <> [] ->
    gap (length t) (product f s) (fun x => leaky c (dot t x - b)) ((1 + c) * neuron_on f t b - 2 * c * linear t).
  Proof.
    intro Some. eapply gap_ext; [apply (product_gap_correct f _ s (fun x => leaky c (dot t x - b)) Hs); unfold leaky; tame | easy |].
    rewrite neuron_by_size, product_leaky_gap by (easy || (destruct t; [easy | simpl; lia])). unfold linear. ring.
  Qed.

  Lemma neuron_reflected t b : t <> [] -> neuron_on f t b = neuron_on f (map (Rmult (-1)) t) (- b) + 2 * linear t.
  Proof.
    intro Some. rewrite !neuron_by_size by (easy || now destruct t).
    replace (linear (map _ t)) with (- linear t) by (unfold linear; destruct t as [| a [|]]; simpl; ring).
    replace (size_gap f s (- b) _) with (size_gap f s b t); [ring |]. unfold size_gap. rewrite map_length.
    apply weighted_ext. intros. apply mean_ext. intros. rewrite !dot_scal_l, <- Rabs_Ropp. f_equal. ring.
  Qed.

  Lemma neuron_zero t b : signs t = 0 -> neuron_on f t b = 0.
  Proof.
    intro Zero. rewrite neuron_mix, <- mix_weighted, zero_coordinate; [ring | easy |].
    induction t as [| a t IH]; [simpl in Zero; lra |]. destruct (Req_dec a 0) as [| Some%sign_neq_0]; [now left | right].
    now destruct (Rmult_integral _ _ Zero); auto.
  Qed.

  Lemma neuron_sizes odd t b : mirrored odd f -> signs t <> 0 -> neuron_on f t b = (if odd then signs t else 1) * neuron_on f (map Rabs t) b.
  Proof.
    intros Mirror Some. rewrite !neuron_mix. replace (magnitude (map Rabs t)) with (magnitude t).
    2: { clear. unfold magnitude. f_equal. induction t as [| a t IH]; [easy |]. cbn [map]. rewrite !dot_cons, IH. split_Rabs; lra. }
    generalize (soft (s * magnitude t)). intro F. enough (forall y, mix f t F y = (if odd then signs t else 1) * mix f (map Rabs t) F y) as -> by ring.
    induction t as [| a t IH]; intro y; [destruct odd; simpl; ring |]. change (signs (a :: t)) with (sign a * signs t) in *.
    apply Rmult_neq_0_reg in Some as [First Rest]. cbn [mix map].
    rewrite (sum_of_ext _ (fun p => (if odd then signs t else 1) * (snd p * mix f (map Rabs t) F (y + a * fst p)))), sum_of_scal
      by (intros; rewrite IH by easy; ring).
    destruct (Rtotal_order a 0) as [Sign | [-> | Sign]]; [| now rewrite sign_0 in First | rewrite sign_eq_1, Rabs_pos_eq by lra; destruct odd; ring].
    rewrite sign_eq_m1, Rabs_left, (sum_of_ext _ (fun p => snd p * mix f (map Rabs t) F (y + - a * - fst p))),
      (Mirror (fun c => mix f (map Rabs t) F (y + - a * c))) by (easy || intros; now rewrite Rmult_opp_opp).
    destruct odd; ring.
  Qed.
End Neuron.
