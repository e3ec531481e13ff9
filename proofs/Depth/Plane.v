(** L44. At d = 2, three layers do no better than two on the parity pair.

    The density is a product of one odd function, so a gap depends only on the mixed difference
    over the four points (+-a, +-b). That of a network is at most that of one neuron, whose
    coordinates are the network's path norms from each input. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Line Expectation Tame Neurons Product.
From Certsep Require Import Diagonal.Best Depth.Layers.
Import ListNotations.
Local Open Scope R_scope.

(** * The gap grows with the mixed difference *)

Definition mixed (h : vector -> R) (a b : R) : R := h [a; b] - h [a; - b] + (h [- a; - b] - h [- a; b]).

Local Lemma folded_nonneg g v : line_integral g v -> (forall x, 0 <= x -> 0 <= g x + g (- x)) -> 0 <= v.
Proof.
  intros G Folded. enough (0 * v <= v + v) by lra.
  apply (line_integral_le _ _ _ _ (line_integral_scal 0 _ _ G)
    (line_integral_plus _ _ _ _ G (line_integral_reflect _ _ G))).
  intro x. generalize (Folded x) (Folded (- x)). rewrite Ropp_involutive. lra.
Qed.

Local Lemma plane_density s : 0 < s -> exists r : R -> R,
  (forall a b, product four s [a; b] = 2 * r a * r b) /\ (forall y, r (- y) = - r y) /\ forall y, 0
    <= y -> 0 <= r y.
Proof.
  intro Hs. set (bell := fun y c => exp (- (y - c) ^ 2 / (2 * s ^ 2))).
  exists (fun y => (bell y (3/2) - bell y (-3/2) + (bell y (1/2) - bell y (-1/2))) / 4 * / sqrt
    (2 * PI * s ^ 2)).
  repeat split.
  - intros. unfold product, four, bell. cbn [map sum_of fold_right fst snd]. unfold Rdiv. ring.
  - intro y. assert (Mirror : forall c c', c' = - c -> bell (- y) c = bell y c')
      by (intros c c' ->; unfold bell; do 2 f_equal; ring).
    rewrite (Mirror (3/2) (-3/2)), (Mirror (-3/2) (3/2)), (Mirror (1/2) (-1/2)),
      (Mirror (-1/2) (1/2)); lra.
  - intros y Hy. assert (Nearer : forall c c', 0 <= c -> c' = - c -> bell y c' <= bell y c).
    { intros c c' Hc ->. apply exp_le, Rmult_le_compat_r; [apply Rlt_le, Rinv_0_lt_compat |]; nra. }
    apply Rmult_le_pos; [generalize (Nearer (3/2) (-3/2)) (Nearer (1/2) (-1/2)); lra |].
    apply Rlt_le, Rinv_0_lt_compat, sqrt_lt_R0, Rmult_lt_0_compat; [generalize PI_RGT_0 |]; nra.
Qed.

Lemma gap_of_mixed_nonneg s h v : 0 < s -> gap 2 (product four s) h v ->
  (forall a b, 0 <= a -> 0 <= b -> 0 <= mixed h a b) -> 0 <= v.
Proof.
  intros (r & Density & Odd & Pos)%plane_density (inner & Inner & Outer) Mixed.
  apply (folded_nonneg _ _ Outer). intros a Ha.
  destruct (Inner a) as (g & Value & G), (Inner (- a)) as (g' & Value' & G').
  apply (folded_nonneg _ _ (line_integral_plus _ _ _ _ G G')). intros b Hb.
  cbn [integral] in Value, Value'. rewrite !Value, !Value', !Density, !Odd.
  generalize (Rmult_le_pos _ _ (Rmult_le_pos _ _ (Pos a Ha) (Pos b Hb)) (Mixed a b Ha Hb)).
  unfold mixed. lra.
Qed.

(** * The mixed difference of a network *)

(** Two differences, and their sum, are at most B in size. *)
Local Definition close (u v B : R) : Prop := Rabs u <= B /\ Rabs v <= B /\ Rabs (u + v) <= B.

Local Lemma close_lin w u v B u' v' B' x y C : close u v B -> close u' v' B' ->
  x = w * u + u' -> y = w * v + v' -> C = Rabs w * B + B' -> close x y C.
Proof.
  intros (? & ? & ?) (? & ? & ?) -> -> ->.
  repeat split; [| | replace (_ + (w * v + v')) with (w * (u + v) + (u' + v')) by ring];
    apply Rabs_plus_le; auto using Rabs_mult_le, Rle_refl.
Qed.

Local Lemma close_leaky leak p q p' q' B : -1 <= leak <= 0 -> close (p - q) (p' - q') B ->
  close (leaky leak p - leaky leak q) (leaky leak p' - leaky leak q') B.
Proof.
  intro Leak. assert (Between : forall x y, 0 <= leaky leak x - leaky leak y <= x - y
                                            \/ x - y <= leaky leak x - leaky leak y <= 0).
  { intros x y. destruct (leaky_tangent leak x Leak) as (k & Hk & Kx),
      (leaky_tangent leak y Leak) as (j & Hj & Jy).
    specialize (Kx y). specialize (Jy x). destruct (Rle_dec y x); [left | right]; nra. }
  unfold close. rewrite !Rabs_le_between. destruct (Between p q), (Between p' q'); lra.
Qed.

(** z holds the path norms from the two inputs. *)
Local Definition within (N : R) (h : vector -> R) : Prop :=
  exists z : C, Cmod z <= N /\ forall a b, 0 <= a -> 0 <= b ->
    close (h [a; b] - h [- a; b]) (h [- a; - b] - h [a; - b]) (2 * fst z * a)
    /\ close (h [a; b] - h [a; - b]) (h [- a; - b] - h [- a; b]) (2 * snd z * b).

Local Lemma within_affine t y : within (magnitude t) (fun x => dot t x - y).
Proof.
  exists (Rabs (hd 0 t), Rabs (hd 0 (tl t))). split.
  - eapply Rle_trans; [| apply (magnitude_resize 2)]. apply sqrt_le_1_alt. cbn [fst snd].
    rewrite !pow2_abs. cbn. lra.
  - intros a b Ha Hb. rewrite <- !(dot_resize t [_; _]). cbn. unfold close. rewrite !Rabs_le_between.
    generalize (hd 0 t) (hd 0 (tl t)). intros p q. split_Rabs; repeat split; nra.
Qed.

Local Lemma within_layer leak {A} (w size : A -> R) unit offset l : -1 <= leak <= 0 ->
  (forall j, within (size j) (unit j)) ->
  within (sum_of (fun j => Rabs (w j) * size j) l) (fun x =>
    sum_of (fun j => w j * leaky leak (unit j x)) l + offset).
Proof.
  intros Leak Each. apply (through_layer within w size (fun j x => leaky leak (unit j x))).
  - exists (RtoC 0). rewrite Cmod_0. unfold close. simpl. repeat split; try apply Rabs_le; lra.
  - intros j N h (z' & Hz' & Rest). destruct (Each j) as (z & Hz & Unit).
    exists (Cplus (Cmult (RtoC (Rabs (w j))) z) z'). split.
    + eapply Rle_trans; [apply Cmod_triangle |]. rewrite Cmod_mult, Cmod_R, Rabs_Rabsolu.
      generalize (Rabs_pos (w j)). nra.
    + intros a b Ha Hb. destruct (Unit a b Ha Hb) as [U V], (Rest a b Ha Hb) as [U' V'].
      apply (close_leaky leak) in U, V; try easy.
      split; [apply (close_lin (w j) _ _ _ _ _ _ _ _ _ U U')
        | apply (close_lin (w j) _ _ _ _ _ _ _ _ _ V V')];
        simpl; ring.
Qed.

Lemma one_neuron_dominates leak n : -1 <= leak <= 0 -> exists t, magnitude t <= norm3 n /\
  forall a b, 0 <= a -> 0 <= b -> Rabs (mixed (leaky3 leak n) a b) <= mixed (one_neuron t 0) a b.
Proof.
  intro Leak. assert (within (norm3 n) (leaky3 leak n)) as ([p q] & Norm & Close).
  { apply (within_layer leak fst _ (fun i => leaky2 leak (snd i))); [easy |]. intro i.
    apply (within_layer leak weight _ (fun j x => dot (theta j) x - bias j));
      auto using within_affine. }
  exists [p; q]. split; [eapply Rle_trans; [apply sqrt_le_1_alt | exact Norm]; cbn; lra |].
  intros a b Ha Hb. destruct (Close a b Ha Hb) as
    ((_ & _ & First%Rabs_le_between) & _ & _ & Second%Rabs_le_between).
  apply Rabs_le. unfold mixed, one_neuron. rewrite !dot_cons, !dot_nil_l, !relu_abs. cbn [fst snd] in *.
  split_Rabs; lra.
Qed.

(** * The tie *)

Theorem ceiling_in_the_plane s leak c : 0 < s -> -1 < leak <= 0 ->
  D2_at_most 2 (parity 2 s) c -> leaky_D3_at_most leak 2 (parity 2 s) c.
Proof.
  intros Hs Leak Two%D2_at_most_four; [| easy]. apply leaky_D3_at_most_four; [easy |]. intros n Norm.
  destruct (one_neuron_dominates leak n ltac:(lra)) as (t & Size & Dominates).
  assert (V := product_gap_correct four 2 s _ Hs (tame_leaky3 leak n)).
  assert (W := product_gap_correct four 2 s _ Hs (tame_one_neuron t 0)).
  assert (Neuron := neuron_gap_at_most four 2 s c (proj1 four_is_factor) ltac:(lia) Hs t 0 Two).
  set (v := product_gap _ _ _ _) in V. set (w := product_gap _ _ _ _) in W, Neuron.
  exists v. split; [easy |]. assert (Side : forall e, e = 1 \/ e = -1 -> 0 <= e * v + w).
  { intros e He. apply (gap_of_mixed_nonneg s _ _ Hs (gap_plus _ _ _ _ _ _ (gap_scal _ _ e _ _ V) W)).
    intros a b Ha Hb. generalize (Dominates a b Ha Hb). rewrite Rabs_le_between. unfold mixed.
    destruct He as [-> | ->]; lra. }
  generalize (Side 1 ltac:(lra)) (Side (-1) ltac:(lra)) (D2_at_most_nonneg _ _ _ Two). split_Rabs; nra.
Qed.

Theorem plane_is_tied : tie_in_the_plane.
Proof.
  intros s Hs. destruct (diagonal_neuron_is_best 2%nat s (le_n 2)) as (v & V & Two);
    [split; [now exists 1%nat | easy] |].
  exists (Rabs v). split; [| apply D3_at_most_without_leak, ceiling_in_the_plane; easy || lra].
  assert (Unit : magnitude (0 :: repeat (1 / sqrt (INR 2)) 2) = 1).
  { unfold magnitude. rewrite dot_cons, dot_repeat. rewrite <- sqrt_1 at 2. f_equal.
    rewrite <- (pow2_sqrt (INR 2)) at 1 by apply pos_INR. field. apply Rgt_not_eq, root_pos. lia. }
  apply D2_at_least_of_neuron in V; rewrite Unit in *; [| lra]. apply (D2_at_least_le _ _ _ _ V). lra.
Qed.
