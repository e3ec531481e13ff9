(** Networks with a leak, and how a bound passes through a layer as the path norm does. *)

From Coq Require Import Reals QArith Qreals Lra Psatz List FunctionalExtensionality.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Expectation Tame Neurons Product.
Local Open Scope R_scope.

Lemma leaky_as_relu leak y : leaky leak y = (1 + leak) * relu y - leak * y.
Proof. unfold leaky. rewrite !relu_abs, Rabs_Ropp. field. Qed.

Lemma lipschitz_leaky leak : lipschitz (1 + Rabs leak) (leaky leak).
Proof.
  intros x y. unfold leaky. rewrite Rmult_plus_distr_r.
  replace (_ + _ - _) with (relu x - relu y + leak * (relu (- x) - relu (- y))) by ring.
  apply Rabs_plus_le; [apply lipschitz_relu | apply Rabs_mult_le; [lra |]].
  rewrite !relu_abs. split_Rabs; lra.
Qed.

#[global] Hint Resolve lipschitz_leaky : lipschitz.

Lemma tame_leaky2 leak n : tame (leaky2 leak n).
Proof. unfold leaky2. tame. Qed.

#[global] Hint Resolve tame_leaky2 : tame.

Lemma tame_leaky3 leak n : tame (leaky3 leak n).
Proof. unfold leaky3. tame. Qed.

#[global] Hint Resolve tame_leaky3 : tame.

(** The activation is convex, with slopes between 0 and 1. *)
Lemma leaky_tangent leak y : -1 <= leak <= 0 ->
  exists slope, 0 <= slope <= 1 /\ forall x, leaky leak y - leaky leak x <= slope * (y - x).
Proof.
  intro. destruct (Rle_dec 0 y); [exists 1 | exists (- leak)]; (split; [lra |]); intro x;
    rewrite !leaky_as_relu, !relu_abs; split_Rabs; nra.
Qed.

(** L31.1 *)
Lemma product_gap_leaky f d s leak t b : sum_of snd f = 0 -> (2 <= d)%nat ->
  product_gap f d s (fun x => leaky leak (dot t x - b))
    = (1 + leak) * product_gap f d s (one_neuron t b).
Proof.
  intros. rewrite (product_gap_lin f d s (1 + leak) (- leak) (one_neuron t b) (fun x => dot t x - b)),
    product_gap_affine; tame; [ring |]. intros. unfold one_neuron. rewrite leaky_as_relu. ring.
Qed.

(** [within N h] is any bound on h that is proportional to a norm N. *)
Lemma through_layer (within : R -> (vector -> R) -> Prop) {A} (w size : A -> R) unit offset l :
  within 0 (fun _ => offset) ->
  (forall j N h, within N h -> within (Rabs (w j) * size j + N) (fun x => w j * unit j x + h x)) ->
  within (sum_of (fun j => Rabs (w j) * size j) l) (fun x =>
    sum_of (fun j => w j * unit j x) l + offset).
Proof.
  intros Start Step. induction l as [| j l IH]; [| apply (Step j) in IH];
    (eapply (eq_ind _ (within _)); [eassumption | apply functional_extensionality; intro; simpl; ring]).
Qed.

(** Each entry of a layer h has the property P, together with its entry of the list. *)
Inductive each_unit {A} (P : A -> (vector -> R) -> Prop) : list A -> (vector -> vector) -> Prop :=
  | no_unit : each_unit P nil (fun _ => nil)
  | one_more_unit a l g h : P a g -> each_unit P l h -> each_unit P (a :: l) (fun x => g x :: h x).

Lemma each_row {A B} (P : A -> (vector -> R) -> Prop) (F : B -> A) (g : B -> vector -> R) rows :
  (forall row, In row rows -> P (F row) (g row)) -> each_unit P (map F rows) (fun x => map (fun row => g row x) rows).
Proof. induction rows as [| row rows IH]; intro Each; [constructor | apply (one_more_unit P _ _ (g row)); simpl in Each; auto]. Qed.

(** [through_layer], for a row of a deep network *)
Lemma through_row (unit within : R -> (vector -> R) -> Prop) norms h row : each_unit unit norms h ->
  (forall y, within 0 (fun _ => y)) ->
  (forall w n N g k, unit n g -> within N k -> within (Rabs w * n + N) (fun x => w * g x + k x)) ->
  within (paths 0 norms row) (fun x => weighed (h x) row).
Proof.
  intros Each Start Step. destruct row as [W y]. unfold paths, weighed. cbn [fst snd]. rewrite Rmult_0_l, Rplus_0_r.
  revert W. induction Each as [| n l g h Unit _ IH]; intros [| w W]; try apply (Start (0 + Q2R y)).
  eapply (eq_ind _ (within _)); [exact (Step (Q2R w) _ _ _ _ Unit (IH W)) |].
  apply functional_extensionality. intro. symmetry. apply Rplus_assoc.
Qed.

(** * [D3_at_most], with a leak *)

Definition leaky_D3_at_most leak d rho (c : R) : Prop :=
  forall n, norm3 n <= 1 -> exists v, gap d rho (leaky3 leak n) v /\ Rabs v <= c.

Lemma leaky_D3_at_most_le leak d rho c c' :
  leaky_D3_at_most leak d rho c -> c <= c' -> leaky_D3_at_most leak d rho c'.
Proof. intros H Hc n Hn. destruct (H n Hn) as (v & V & Hv). exists v. split; [easy | lra]. Qed.

Lemma leaky_D3_at_most_four leak d s c : 0 < s ->
  leaky_D3_at_most leak d (product four s) c -> leaky_D3_at_most leak d (parity d s) c.
Proof. intros Hs H n Hn. destruct (H n Hn) as (v & V%gap_four & Hv); eauto. Qed.

Lemma D3_at_most_without_leak d rho c : leaky_D3_at_most 0 d rho c -> D3_at_most d rho c.
Proof.
  intros H n Hn. destruct (H n Hn) as (v & V & Hv). exists v. split; [| easy].
  apply (gap_ext _ _ _ _ _ _ V); [| easy]. intros x _. unfold leaky3, leaky2.
  replace (leaky 0) with relu; [easy |]. apply functional_extensionality. intro. unfold leaky. ring.
Qed.
