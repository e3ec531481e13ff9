(** Upper bounds on integrals over [eps, T], and their limits over the half line. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Ground.Basics Diagonal.Tools.
Local Open Scope R_scope.

(** * Upper integrals *)

(** On (a, b), f lies below a function whose integral is at most B. *)
Definition area_at_most (f : R -> R) (a b B : R) : Prop :=
  exists (g : R -> R) (v : R), is_RInt g a b v /\ v <= B /\ forall t, a < t < b -> f t <= g t.

Lemma area_of_integral (f : R -> R) a b (v : R) : is_RInt f a b v -> area_at_most f a b v.
Proof. intro H. exists f, v. auto using Rle_refl. Qed.

Lemma area_weaken f g a b B C :
  area_at_most f a b B -> (forall t, a < t < b -> g t <= f t) -> B <= C -> area_at_most g a b C.
Proof.
  intros (h & v & Hh & Hv & above) below HB. exists h, v. repeat split; [assumption | lra |].
  intros t Ht. generalize (above t Ht) (below t Ht). lra.
Qed.

Lemma area_linear p q f g a b B C :
  0 <= p -> 0 <= q -> area_at_most f a b B -> area_at_most g a b C ->
  area_at_most (fun t => p * f t + q * g t) a b (p * B + q * C).
Proof.
  intros Hp Hq (f' & v & Hf & Hv & above_f) (g' & w & Hg & Hw & above_g).
  eexists _, _. split; [exact (integral_linear p q _ _ _ _ _ _ Hf Hg) | split; [nra |]].
  intros t Ht. generalize (above_f t Ht) (above_g t Ht). nra.
Qed.

Lemma area_of_nonpos f a b B : (forall t, f t <= 0) -> 0 <= B -> area_at_most f a b B.
Proof.
  intros Hf HB. apply (area_weaken _ _ _ _ _ _ (area_of_integral _ _ _ _ (is_RInt_const a b 0)));
    [auto | as_reals; lra].
Qed.

Lemma area_bounds_integral (f : R -> R) a b (v B : R) :
  a <= b -> is_RInt f a b v -> area_at_most (fun t => Rabs (f t)) a b B -> Rabs v <= B.
Proof.
  intros Hab Hf (g & w & Hg & Hw & above).
  assert (between := fun t Ht => proj1 (Rabs_le_between _ _) (above t Ht)).
  assert (v <= w) by (apply (is_RInt_le f g a b); auto; apply between).
  assert (- w <= v); [| apply Rabs_le; lra].
  apply (is_RInt_le (fun t => - g t) f a b); auto;
    [exact (is_RInt_opp _ _ _ _ Hg) | apply between].
Qed.

(** The Cauchy-Schwarz inequality, as 2 h <= alpha f + g / alpha with the best alpha *)
Lemma area_geometric f g h a b k A B : 0 < A -> 0 < B ->
  area_at_most f a b (k * A) -> area_at_most g a b (k * B) ->
  (forall t, a < t < b -> 0 <= f t /\ 0 <= g t /\ h t ^ 2 <= f t * g t) ->
  area_at_most h a b (k * sqrt (A * B)).
Proof.
  intros HA HB F G between. rewrite sqrt_mult by lra.
  rewrite <- (sqrt_sqrt A) in F by lra. rewrite <- (sqrt_sqrt B) in G by lra.
  apply sqrt_lt_R0 in HA, HB. set (p := sqrt B / (2 * sqrt A)). set (q := sqrt A / (2 * sqrt B)).
  assert (Hp : 0 <= p) by (apply Rdiv_le_0_compat; lra).
  assert (Hq : 0 <= q) by (apply Rdiv_le_0_compat; lra).
  apply (area_weaken _ _ _ _ _ _ (area_linear p q _ _ _ _ _ _ Hp Hq F G));
    [| right; unfold p, q; field; lra].
  intros t (Hf & Hg & square)%between. apply Rsqr_incr_0_var; [| nra].
  replace (f t * g t) with (4 * (p * f t) * (q * g t)) in square by (unfold p, q; field; lra).
  generalize (pow2_ge_0 (p * f t - q * g t)). unfold Rsqr. lra.
Qed.

Lemma area_substitute f x a b B : 0 < x ->
  area_at_most f (x * a) (x * b) B -> area_at_most (fun t => x * f (x * t)) a b B.
Proof.
  intros Hx (g & v & Hg & Hv & above). rewrite <- (Rplus_0_r (x * a)), <- (Rplus_0_r (x * b)) in Hg.
  eexists _, v. split; [exact (is_RInt_comp_lin g x 0 a b v Hg) | split; [assumption |]].
  intros t Ht. cbv beta. rewrite Rplus_0_r. apply Rmult_le_compat_l, above; nra.
Qed.

(** * Integrals from 0 to infinity *)

(** The integral of f over [eps, T] is v, up to a multiple of eps + 1/T. *)
Definition half_line (f : R -> R) (v : R) : Prop :=
  exists C, forall eps T, 0 < eps <= T ->
    exists w : R, is_RInt f eps T w /\ Rabs (v - w) <= C * (eps + / T).

Lemma half_line_congr f g v w :
  half_line f v -> (forall t, 0 < t -> f t = g t) -> v = w -> half_line g w.
Proof.
  intros [C cut] equal <-. exists C. intros eps T range.
  destruct (cut eps T range) as (w & Hw & close). exists w. split; [| assumption].
  apply (integral_congr _ _ _ _ _ _ Hw); [lra | intros; apply equal; lra | reflexivity].
Qed.

Lemma half_line_linear p q f g v w :
  half_line f v -> half_line g w -> half_line (fun t => p * f t + q * g t) (p * v + q * w).
Proof.
  intros [C cut_f] [D cut_g]. exists (Rabs p * C + Rabs q * D). intros eps T range.
  destruct (cut_f eps T range) as (v' & Hv & close_v), (cut_g eps T range) as (w' & Hw & close_w).
  exists (p * v' + q * w'). split; [now apply integral_linear |].
  replace (_ - _) with (p * (v - v') + q * (w - w')) by ring.
  generalize (Rabs_plus_le _ _ _ _ (Rabs_mult_le p _ _ _ (Rle_refl _) close_v)
                (Rabs_mult_le q _ _ _ (Rle_refl _) close_w)). lra.
Qed.

Lemma errors_vanish x y C a b : 0 < a -> 0 < b ->
  (forall eps T, 0 < eps <= a -> b <= T -> x <= y + C * (eps + / T)) -> x <= y.
Proof.
  intros Ha Hb bound. apply le_epsilon. intros delta Hdelta.
  assert (size := Rabs_pos C). set (r := Rmin (Rmin a (/ b)) (delta / (2 * Rabs C + 1))).
  assert (Hr : 0 < r).
  { repeat apply Rmin_pos; [| apply Rinv_0_lt_compat | apply Rdiv_lt_0_compat]; lra. }
  assert (small : r <= Rmin a (/ b)) by apply Rmin_l.
  assert (tiny : r * (2 * Rabs C + 1) <= delta) by (apply Rle_div_r; [lra | apply Rmin_r]).
  generalize (Rmin_l a (/ b)) (Rmin_r a (/ b)). intros below_a below_b.
  assert (far : b <= / r) by (rewrite <- (Rinv_inv b); apply Rinv_le_contravar; lra).
  generalize (bound r (/ r) ltac:(lra) far) (Rle_abs C). rewrite Rinv_inv. nra.
Qed.

Lemma half_line_at_most f v B : half_line f v ->
  (forall eps T, 0 < eps <= T -> area_at_most (fun t => Rabs (f t)) eps T B) -> Rabs v <= B.
Proof.
  intros [C cut] area. apply (errors_vanish _ _ C 1 1); try lra. intros eps T small large.
  destruct (cut eps T ltac:(lra)) as (w & Hw & close).
  generalize (area_bounds_integral f eps T w B ltac:(lra) Hw (area eps T ltac:(lra)))
    (Rabs_triang_inv v w). lra.
Qed.

Lemma half_line_at_least (f : R -> R) v a b (w : R) :
  half_line f v -> (forall t, 0 < t -> 0 <= f t) -> 0 < a <= b -> is_RInt f a b w -> w <= v.
Proof.
  intros [C cut] nonneg range Hw. apply (errors_vanish _ _ C a b); try lra.
  intros eps T small large.
  destruct (cut eps a small) as (before & Hbefore & _).
  destruct (cut b T ltac:(lra)) as (after & Hafter & _).
  destruct (cut eps T ltac:(lra)) as (total & Htotal & close%Rabs_le_between).
  assert (0 <= before) by (apply (is_RInt_ge_0 f eps a); [| | intros; apply nonneg]; easy || lra).
  assert (0 <= after) by (apply (is_RInt_ge_0 f b T); [| | intros; apply nonneg]; easy || lra).
  enough (total = before + w + after) by lra.
  rewrite <- (is_RInt_unique _ _ _ _ Htotal). apply is_RInt_unique.
  exact (is_RInt_Chasles _ _ _ _ _ _ (is_RInt_Chasles _ _ _ _ _ _ Hbefore Hw) Hafter).
Qed.

Lemma half_line_area (f : R -> R) v a b :
  half_line f v -> (forall t, 0 < t -> 0 <= f t) -> 0 < a <= b -> area_at_most f a b v.
Proof.
  intros whole nonneg range. pose proof whole as [C cut]. destruct (cut a b range) as (w & Hw & _).
  exists f, w. eauto using half_line_at_least, Rle_refl.
Qed.

Lemma half_line_of_cuts (f : R -> R) v A : 0 <= A ->
  (forall a b, 0 < a < b -> ex_RInt f a b /\ Rabs (v - RInt f a b) <= a / 2 * A + 2 / b) ->
  half_line f v.
Proof.
  intros HA cut. exists (Rabs v + A + 2). intros eps T [Heps ordered].
  assert (size := Rabs_pos v). assert (0 < / T) by (apply Rinv_0_lt_compat; lra).
  destruct ordered as [less | <-].
  - destruct (cut eps T (conj Heps less)) as [integrable close].
    exists (RInt f eps T). split; [now apply (RInt_correct f) | nra].
  - exists 0. split; [exact (is_RInt_point f eps) |]. rewrite Rminus_0_r.
    assert (1 <= eps + / eps) by (generalize (Rinv_r eps ltac:(lra)); nra). nra.
Qed.
