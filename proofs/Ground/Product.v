(** The product pair of any factor. Its gap is a weighted sum, over the centres, of Gaussian means.
    The parity pair is that of the factor [four]. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Gaussian Expectation Tame Mean Integral Neurons Parity.
Import ListNotations.
Local Open Scope R_scope.

(** * Sums over d independent draws from a list of points with masses *)

Section Weighted.
  Context {A : Type}.
  Implicit Types (f : list (A * R)) (F G : list A -> R).

  Fixpoint weighted f (d : nat) F : R :=
    match d with
    | O => F []
    | S k => sum_of (fun p => snd p * weighted f k (fun c => F (fst p :: c))) f
    end.

  Definition drawn f (d : nat) (c : list A) : Prop :=
    length c = d /\ Forall (fun a => In a (map fst f)) c.

  Definition sizes f : list (A * R) := map (fun p => (fst p, Rabs (snd p))) f.
  Definition no_negative_mass f : Prop := forall p, In p f -> 0 <= snd p.

  Lemma drawn_nil f : drawn f 0 [].
  Proof. now split. Qed.

  Lemma drawn_cons f d p c : In p f -> drawn f d c -> drawn f (S d) (fst p :: c).
  Proof. intros Hp [<- Hc]. split; auto using in_map. Qed.

  Lemma weighted_ext f d F G : (forall c, drawn f d c -> F c = G c) -> weighted f d F = weighted f d G.
  Proof.
    revert F G. induction d; intros F G H; [apply H, drawn_nil |].
    apply sum_of_ext. intros p Hp. f_equal. apply IHd. auto using drawn_cons.
  Qed.

  Lemma weighted_le f d F G : no_negative_mass f ->
    (forall c, drawn f d c -> F c <= G c) -> weighted f d F <= weighted f d G.
  Proof.
    intro Pos. revert F G. induction d; intros F G H; [apply H, drawn_nil |].
    apply sum_of_le. intros p Hp. apply Rmult_le_compat_l, IHd; auto using drawn_cons.
  Qed.

  Lemma weighted_abs_le f d F G :
    (forall c, drawn f d c -> Rabs (F c) <= G c) -> Rabs (weighted f d F) <= weighted (sizes f) d G.
  Proof.
    revert F G. induction d; intros F G H; [apply H, drawn_nil |].
    cbn [weighted]. unfold sizes at 2. rewrite sum_of_map. apply sum_of_abs_le. intros p Hp.
    cbn [fst snd]. apply Rabs_mult_le; [apply Rle_refl | apply IHd; auto using drawn_cons].
  Qed.

  Lemma weighted_scal f d a F : weighted f d (fun c => a * F c) = a * weighted f d F.
  Proof.
    revert F. induction d; intro F; [easy |]. cbn [weighted]. rewrite <- sum_of_scal.
    apply sum_of_ext. intros. rewrite IHd. ring.
  Qed.

  Lemma weighted_plus f d F G : weighted f d (fun c => F c + G c) = weighted f d F + weighted f d G.
  Proof.
    revert F G. induction d; intros F G; [easy |]. cbn [weighted]. rewrite <- sum_of_plus.
    apply sum_of_ext. intros. rewrite IHd. ring.
  Qed.

  (** The form in which linearity is mostly used *)
  Lemma weighted_lin f d a b F G H : (forall c, drawn f d c -> H c = a * F c + b * G c) ->
    weighted f d H = a * weighted f d F + b * weighted f d G.
  Proof. intro E. now rewrite (weighted_ext _ _ _ _ E), weighted_plus, !weighted_scal. Qed.

  Lemma weighted_const f d a : weighted f d (fun _ => a) = sum_of snd f ^ d * a.
  Proof. induction d; simpl; [ring |]. rewrite IHd, sum_of_scal_r. ring. Qed.

  Lemma balanced_const f d a : sum_of snd f = 0 -> (1 <= d)%nat -> weighted f d (fun _ => a) = 0.
  Proof. intros Zero Hd. rewrite weighted_const, Zero, pow_i by easy. ring. Qed.

  Lemma normalized_const f d a : sum_of snd f = 1 -> weighted f d (fun _ => a) = a.
  Proof. intro One. rewrite weighted_const, One, pow1. ring. Qed.

  Lemma tame_weighted f d (F : list A -> vector -> R) :
    (forall c, tame (F c)) -> tame (fun z => weighted f d (fun c => F c z)).
  Proof.
    revert F. induction d; intros F T; [apply T |]. cbn [weighted]. tame.
  Qed.

  Lemma mean_weighted n f d (F : list A -> vector -> R) : (forall c, tame (F c)) ->
    mean n (fun z => weighted f d (fun c => F c z)) = weighted f d (fun c => mean n (F c)).
  Proof.
    revert F. induction d; intros F T; [easy |]. cbn [weighted].
    assert (Slice := fun a => tame_weighted f d (fun c => F (a :: c)) (fun c => T (a :: c))).
    rewrite mean_sum by (intro; tame). apply sum_of_ext. intros. now rewrite mean_scal, IHd.
  Qed.
End Weighted.

Lemma balanced_affine f d y u : sum_of snd f = 0 -> (2 <= d)%nat ->
  weighted f d (fun c => y + dot u c) = 0.
Proof.
  intros Zero Hd. destruct u as [| t u]; [apply (balanced_const f d (y + 0)); [easy | lia] |].
  destruct d; [lia |]. cbn [weighted].
  rewrite (sum_of_ext _ (fun p => snd p * weighted f d (dot u))), sum_of_scal_r, Zero; [ring |].
  intros p _. rewrite (weighted_lin f d 1 1 (fun _ => y + t * fst p) (dot u)).
  - rewrite balanced_const by (easy || lia). ring.
  - intros. rewrite dot_cons. ring.
Qed.

(** * The gap *)

Definition factor := list (R * R).

Definition product_gap (f : factor) (d : nat) (s : R) (h : vector -> R) : R :=
  2 * weighted f d (smoothed d s h).

Lemma product_as_mixture f s x : 0 < s ->
  product f s x = 2 * weighted f (length x) (fun c => normal_density s c x).
Proof.
  intro Hs. apply Rmult_eq_compat_l. induction x as [| t x IH]; [easy |].
  cbn [map fold_right length weighted normal_density]. rewrite IH. unfold Rdiv at 1.
  rewrite Rmult_assoc, <- sum_of_scal_r. apply sum_of_ext. intros p _. rewrite weighted_scal.
  pose proof sqrt_2PI_pos. rewrite sqrt_mult_alt, sqrt_pow2 by (generalize PI_RGT_0; lra).
  replace (- (t - fst p) ^ 2 / _) with (- ((t - fst p) / s) ^ 2 / 2) by (field; lra).
  unfold phi, vector. field. lra.
Qed.

Lemma integral_weighted n (f : factor) d (g : vector -> vector -> R) v :
  (forall c, length c = d -> integral n (g c) (v c)) ->
  integral n (fun x => weighted f d (fun c => g c x)) (weighted f d v).
Proof.
  revert g v. induction d; intros g v Each; [now apply Each |].
  apply integral_sum. intros p _. apply integral_scal, IHd. intros. apply Each. simpl. auto.
Qed.

Theorem product_gap_correct f d s h : 0 < s -> tame h -> gap d (product f s) h (product_gap f d s h).
Proof.
  intros Hs T. eapply integral_ext; [| | reflexivity].
  - apply (integral_scal d 2), (integral_weighted d f d (fun c x => h x * normal_density s c x)).
    intros c <-. now apply integral_normal.
  - intros x <-. cbv beta. rewrite weighted_scal, product_as_mixture by easy. unfold vector. ring.
Qed.

Lemma product_gap_by_noise f d s h : tame h ->
  product_gap f d s h = 2 * mean d (fun z => weighted f d (fun c => h (shift s c z))).
Proof. intro T. now rewrite (mean_weighted d f d (fun c z => h (shift s c z))) by (intro; tame). Qed.

Lemma product_gap_lin f d s a b g h k : tame g -> tame h ->
  (forall x, length x = d -> k x = a * g x + b * h x) ->
  product_gap f d s k = a * product_gap f d s g + b * product_gap f d s h.
Proof.
  intros G H E. unfold product_gap.
  rewrite (weighted_lin f d a b (smoothed d s g) (smoothed d s h)); [ring |].
  intros c [<- _]. unfold smoothed. rewrite <- mean_lin by tame. apply mean_ext. intros.
  now apply E, shift_length.
Qed.

Lemma product_gap_const f d s a : sum_of snd f = 0 -> (1 <= d)%nat ->
  product_gap f d s (fun _ => a) = 0.
Proof. intros. now apply Rmult_eq_0_compat_l, (balanced_const f d (mean d (fun _ => a))). Qed.

Lemma product_gap_affine f d s t b : sum_of snd f = 0 -> (2 <= d)%nat ->
  product_gap f d s (fun x => dot t x - b) = 0.
Proof.
  intros Zero Hd. apply Rmult_eq_0_compat_l. rewrite <- (balanced_affine f d (- b) t) by easy.
  apply weighted_ext. intros c [<- _]. unfold smoothed.
  rewrite (mean_ext _ _ (fun z => - b + dot t c + s * dot t z))
    by (intros; rewrite dot_shift by easy; ring).
  rewrite mean_plus, mean_const, mean_scal, mean_dot by tame. ring.
Qed.

(** * A bound on D2 bounds each neuron, and conversely *)

Lemma D2_at_most_nonneg d rho c : D2_at_most d rho c -> 0 <= c.
Proof.
  intro H. destruct (H (Build_two_layer [] 0)) as (v & _ & Hv); [apply Rle_0_1 |].
  generalize (Rabs_pos v). lra.
Qed.

Section Neurons.
  Variables (f : factor) (d : nat) (s c : R).
  Hypotheses (balanced : sum_of snd f = 0) (d_pos : (1 <= d)%nat) (s_pos : 0 < s).

  Local Lemma equal_masses : gap d (product f s) (fun _ => 1) 0.
  Proof. rewrite <- (product_gap_const f d s 1) by easy. apply product_gap_correct; tame. Qed.

  Lemma product_D2_of_neurons : 0 <= c ->
    (forall t b, length t = d -> dot t t = 1 -> Rabs (product_gap f d s (one_neuron t b)) <= c) ->
    D2_at_most d (product f s) c.
  Proof.
    intros Hc Each. apply (D2_at_most_of_neurons _ _ _ Hc equal_masses). intros t b Length Unit.
    eexists. split; [apply product_gap_correct; tame | apply Each; [easy |]].
    rewrite <- magnitude_sqr, Unit. ring.
  Qed.

  Lemma neuron_gap_at_most t b : D2_at_most d (product f s) c ->
    Rabs (product_gap f d s (one_neuron t b)) <= magnitude t * c.
  Proof.
    intro H. edestruct (any_neuron d _ c (D2_at_most_nonneg _ _ _ H) equal_masses) as (v & V & Hv).
    - intros u a _ Unit. destruct (H (Build_two_layer [Build_neuron 1 u a] 0)) as (v & V & Hv).
      + unfold norm2. simpl. rewrite Unit, Rabs_R1. lra.
      + exists v. split; [| easy]. apply (gap_ext _ _ _ _ _ _ V); [| easy].
        intros. unfold run2, one_neuron. simpl. ring.
    - rewrite (gap_unique _ _ _ _ _ (product_gap_correct f d s _ s_pos (tame_one_neuron t b)) V).
      exact Hv.
  Qed.
End Neurons.

(** * The paper's factor *)

Definition four : factor := [(-3/2, -1/4); (-1/2, -1/4); (1/2, 1/4); (3/2, 1/4)].

Lemma four_is_factor : is_factor four.
Proof. split; simpl; [| split_Rabs]; lra. Qed.

Lemma signed_average_four d F : signed_average d F = weighted four d F.
Proof.
  revert F. induction d; intro F; [apply signed_average_0 |].
  rewrite signed_average_S, !IHd. simpl. unfold vector. lra.
Qed.

Lemma parity_gap_four d s h : parity_gap d s h = product_gap four d s h.
Proof. unfold parity_gap. now rewrite signed_average_four. Qed.

Lemma parity_four s x : 0 < s -> parity (length x) s x = product four s x.
Proof.
  intro Hs. rewrite product_as_mixture, <- signed_average_four by easy.
  unfold parity, signed_average. unfold Rdiv at 3.
  rewrite <- (Rmult_comm (/ _)), <- Rmult_assoc, <- !sum_of_scal. apply sum_of_ext.
  intros c Hc%centres_length. rewrite normal_density_eq, Hc, Rpow_mult_distr by congruence.
  field. split; apply pow_nonzero; [| lra]. apply Rgt_not_eq, sqrt_lt_R0.
  apply Rmult_lt_0_compat; [generalize PI_RGT_0 |]; nra.
Qed.

Lemma gap_four d s h v : 0 < s -> gap d (parity d s) h v <-> gap d (product four s) h v.
Proof.
  intro Hs. split; intro V; apply (integral_ext _ _ _ _ _ V); try easy;
    intros x <-; now rewrite parity_four.
Qed.

Lemma D2_at_most_four d s c : 0 < s -> D2_at_most d (parity d s) c <-> D2_at_most d (product four s) c.
Proof.
  intro Hs. split; intros H n Hn; destruct (H n Hn) as (v & V%gap_four & Hv); eauto.
Qed.
