(** For any pair of distributions, a bound on the gaps of single neurons bounds D2. *)

From Coq Require Import Reals Lra Psatz List.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Integral.
Import ListNotations.
Local Open Scope R_scope.

Lemma gap_ext d rho f g v w :
  gap d rho f v -> (forall x, length x = d -> f x = g x) -> v = w -> gap d rho g w.
Proof. intros F H. apply (integral_ext _ _ _ _ _ F). intros. now rewrite H. Qed.

Lemma gap_scal d rho c f v : gap d rho f v -> gap d rho (fun x => c * f x) (c * v).
Proof. intro F. apply (integral_ext _ _ _ _ _ (integral_scal d c _ _ F)); intros; ring. Qed.

Lemma gap_plus d rho f g v w :
  gap d rho f v -> gap d rho g w -> gap d rho (fun x => f x + g x) (v + w).
Proof. intros F G. apply (integral_ext _ _ _ _ _ (integral_plus d _ _ _ _ F G)); intros; ring. Qed.

Lemma gap_unique d rho f v w : gap d rho f v -> gap d rho f w -> v = w.
Proof. apply integral_unique. Qed.

Lemma D2_at_most_le d rho c c' : D2_at_most d rho c -> c <= c' -> D2_at_most d rho c'.
Proof. intros H Hc n Hn. destruct (H n Hn) as (v & V & Hv). exists v. split; [easy | lra]. Qed.

Lemma D2_at_least_le d rho c c' : D2_at_least d rho c -> c' <= c -> D2_at_least d rho c'.
Proof. intros (n & v & Hn & V & Hv) Hc. exists n, v. repeat split; [easy | easy | lra]. Qed.

Lemma D3_at_least_le d rho c c' : D3_at_least d rho c -> c' <= c -> D3_at_least d rho c'.
Proof. intros (n & v & Hn & V & Hv) Hc. exists n, v. repeat split; [easy | easy | lra]. Qed.

Section UnitNeurons.
  Variables (d : nat) (rho : vector -> R) (c : R).
  Hypothesis c_nonneg : 0 <= c.
  Hypothesis equal_masses : gap d rho (fun _ => 1) 0.
  Hypothesis unit_neurons : forall t b, length t = d -> magnitude t = 1 ->
    exists v, gap d rho (one_neuron t b) v /\ Rabs v <= c.

  Local Lemma gap_const a : gap d rho (fun _ => a) 0.
  Proof. apply (gap_ext _ _ _ _ _ _ (gap_scal d rho a _ _ equal_masses)); intros; ring. Qed.

  Lemma any_neuron t b : exists v, gap d rho (one_neuron t b) v /\ Rabs v <= magnitude t * c.
  Proof.
    pose proof (magnitude_resize d t) as Shorter. set (u := resize d t) in *.
    assert (Same : forall x, length x = d -> dot t x = dot u x)
      by (intros x Hx; unfold u; now rewrite <- Hx, dot_resize).
    destruct (magnitude_nonneg u) as [Pos | Zero].
    - destruct (unit_neurons (map (Rmult (/ magnitude u)) u) (b / magnitude u)) as (v & V & Hv).
      + rewrite map_length. apply resize_length.
      + rewrite magnitude_scal, Rabs_pos_eq by now left; apply Rinv_0_lt_compat. field. lra.
      + exists (magnitude u * v). split; [| rewrite Rabs_mult, Rabs_pos_eq; nra].
        apply (gap_ext _ _ _ _ _ _ (gap_scal d rho (magnitude u) _ _ V)); [| easy].
        intros x Hx. unfold one_neuron. rewrite <- relu_scal, dot_scal_l, Same by (auto; lra).
        f_equal. field. lra.
    - exists 0. split; [| rewrite Rabs_R0; nra].
      apply (gap_ext _ _ _ _ _ _ (gap_const (relu (0 - b)))); [| easy].
      intros x Hx. unfold one_neuron. rewrite Same, (dot_zero_l u); auto.
      rewrite <- magnitude_sqr, <- Zero. ring.
  Qed.

  Theorem D2_at_most_of_neurons : D2_at_most d rho c.
  Proof.
    intros [units offset] Norm.
    enough (exists v, gap d rho (run2 (Build_two_layer units offset)) v
                      /\ Rabs v <= norm2 (Build_two_layer units offset) * c) as (v & V & Hv)
      by (exists v; split; [easy | nra]).
    clear Norm. unfold run2, norm2. simpl. induction units as [| j units (w & W & Hw)]; simpl.
    - exists 0. split; [apply gap_const | rewrite Rabs_R0; lra].
    - destruct (any_neuron (theta j) (bias j)) as (v & V & Hv). exists (weight j * v + w). split.
      + apply (gap_ext _ _ _ _ _ _ (gap_plus _ _ _ _ _ _ (gap_scal _ _ (weight j) _ _ V) W));
          intros; unfold one_neuron; ring.
      + generalize
          (Rabs_plus_le _ _ _ _ (Rabs_mult_le _ _ _ _ (Rle_refl (Rabs (weight j))) Hv) Hw).
        lra.
  Qed.
End UnitNeurons.

(** One neuron, with either sign, bounds D2 from below. *)
Theorem D2_at_least_of_neuron d rho t b v : 0 < magnitude (b :: t) ->
  gap d rho (one_neuron t b) v -> D2_at_least d rho (Rabs v / magnitude (b :: t)).
Proof.
  intros Pos V. set (size := magnitude (b :: t)) in *.
  assert (exists e, Rabs e = 1 /\ e * v = Rabs v) as (e & He & Hv).
  { destruct (Rle_dec 0 v); [exists 1 | exists (-1)]; split; split_Rabs; lra. }
  exists (Build_two_layer [Build_neuron (e / size) t b] 0), (e / size * v). repeat split.
  - unfold norm2_with_bias. simpl. fold size. unfold Rdiv.
    rewrite Rabs_mult, He, Rabs_R0, Rabs_pos_eq by now left; apply Rinv_0_lt_compat.
    right. field. lra.
  - apply (gap_ext _ _ _ _ _ _ (gap_scal _ _ (e / size) _ _ V)); [| easy].
    intros. unfold run2, one_neuron. simpl. ring.
  - rewrite <- Hv. lra.
Qed.
