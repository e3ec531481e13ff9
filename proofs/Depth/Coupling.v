(** A factor's positive and negative masses, coupled in pairs, and the number H of L13. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Product.
From Certsep.Depth Require Import Flip.
Import ListNotations.
Local Open Scope R_scope.

(** Pairs of distinct points, with their probabilities *)
Definition coupling := list (R * R * R).

Record couples (f : factor) (pairs : coupling) : Prop := {
  couples_nonneg : no_negative_mass pairs;
  couples_total : sum_of snd pairs = 1;
  couples_apart : forall p, In p pairs -> 0 < rate (fst p);
  couples_sides : forall g, sum_of (fun p => snd p * g (fst p)) f
    = sum_of (fun '(middle, half, w) => w * (g (middle + half) - g (middle - half)) / 2) pairs }.

Definition ceiling_H (pairs : coupling) (d : nat) : R :=
  weighted pairs d (fun ps => / sqrt (INR d * sum_of rate ps)).

(** The sum of the rates, with the weights u_i^2 *)
Definition shares (u : vector) (ps : list (R * R)) : R :=
  sum_of (fun j => fst j ^ 2 * rate (snd j)) (combine u ps).

(** * The pairs are exchangeable *)

Section Exchangeable.
  Variable pairs : coupling.

  Let first k (g : R -> R) : R :=
    sum_of (fun p => snd p * rate (fst p) * weighted pairs k (fun ps =>
      g (rate (fst p) + sum_of rate ps))) pairs.

  Local Lemma weighted_S k F :
    weighted pairs (S k) F
      = sum_of (fun p => snd p * weighted pairs k (fun ps => F (fst p :: ps))) pairs.
  Proof. reflexivity. Qed.

  Local Lemma first_S k g :
    sum_of (fun p => snd p * first k (fun y => g (rate (fst p) + y))) pairs = first (S k) g.
  Proof.
    unfold first. cbn [weighted]. erewrite sum_of_ext by (intros; symmetry; apply sum_of_scal).
    rewrite sum_of_swap. apply sum_of_ext. intros p _. rewrite <- sum_of_scal. apply sum_of_ext.
    intros q _.
    rewrite (weighted_ext _ _ _ (fun ps => g (rate (fst p) + sum_of rate (fst q :: ps)))); [ring |].
    intros. simpl. f_equal. ring.
  Qed.

  Local Lemma shares_mean u : forall t g,
    weighted pairs (S (length u)) (fun ps => shares (t :: u) ps * g (sum_of rate ps))
    = dot (t :: u) (t :: u) * first (length u) g.
  Proof.
    induction u as [| t' u IH]; intros t g.
    - unfold first. rewrite <- sum_of_scal. apply sum_of_ext. intros. cbn. ring.
    - cbn [length]. rewrite (dot_cons t), Rmult_plus_distr_r. rewrite <- first_S at 2.
      unfold first at 1. rewrite <- !sum_of_scal, <- sum_of_plus, weighted_S. apply sum_of_ext.
      intros p _.
      set (h := fun y => g (rate (fst p) + y)).
      transitivity (snd p *
        (t ^ 2 * rate (fst p) * weighted pairs (S (length u)) (fun ps => h (sum_of rate ps))
        + 1 * weighted pairs (S (length u)) (fun ps => shares (t' :: u) ps * h (sum_of rate ps)))).
      + apply Rmult_eq_compat_l, (weighted_lin pairs (S (length u))). intros ps _.
        change (shares _ (fst p :: ps)) with (t ^ 2 * rate (fst p) + shares (t' :: u) ps).
        unfold h. rewrite sum_of_cons. ring.
      + rewrite IH. unfold h. ring.
  Qed.

  Lemma exchangeable u g : (1 <= length u)%nat ->
    INR (length u) * weighted pairs (length u) (fun ps => shares u ps * g (sum_of rate ps))
    = dot u u * weighted pairs (length u) (fun ps => sum_of rate ps * g (sum_of rate ps)).
  Proof.
    destruct u as [| t u]; [simpl; lia |]. intros _.
    assert (Ones : forall n, dot (repeat 1 n) (repeat 1 n) = INR n).
    { induction n; [easy |]. cbn [repeat]. rewrite dot_cons, S_INR. lra. }
    assert (Equal := shares_mean (repeat 1 (length u)) 1 g).
    change (1 :: _) with (repeat 1 (length (t :: u))) in Equal. rewrite Ones, repeat_length in Equal.
    rewrite (weighted_ext _ _ _ (fun ps => sum_of rate ps * g (sum_of rate ps))) in Equal.
    - cbn [length] in *. rewrite Equal, shares_mean. ring.
    - intros ps [Size _]. cbn [length]. rewrite <- Size. f_equal. clear. unfold shares.
      induction ps; [easy |]. cbn [length repeat combine]. rewrite !sum_of_cons, IHps. simpl. ring.
  Qed.
End Exchangeable.

Section Coupled.
  Variables (f : factor) (pairs : coupling).
  Hypothesis coupled : couples f pairs.

  Lemma couples_balanced : sum_of snd f = 0.
  Proof.
    rewrite (sum_of_ext _ (fun p => snd p * 1)), (couples_sides _ _ coupled (fun _ => 1))
      by (intros; ring).
    rewrite (sum_of_ext _ (fun _ => 0)), sum_of_const by (intros [[]] _; field). ring.
  Qed.

  Lemma weighted_by_pairs d : forall F,
    weighted f d F = weighted pairs d (fun ps => weighted (coin (-1)) d (fun c => F (place ps c))).
  Proof.
    induction d; intro F; [easy |]. cbn [weighted].
    rewrite (couples_sides _ _ coupled (fun a => weighted f d (fun c => F (a :: c)))).
    apply sum_of_ext. intros [[middle half] w] _. rewrite !IHd. unfold Rdiv. rewrite Rmult_assoc.
    apply Rmult_eq_compat_l. rewrite Rmult_comm, Rmult_minus_distr_l. unfold Rminus at 1.
    rewrite Ropp_mult_distr_l. symmetry. apply weighted_lin. intros ps _. simpl.
    replace (middle + -1 * half) with (middle - half) by ring. rewrite (Rmult_1_l half). lra.
  Qed.

  Lemma rates_nonneg d ps : drawn pairs d ps -> Forall (fun p => 0 <= rate p) ps.
  Proof.
    intros [_ Drawn]. revert Drawn. apply Forall_impl. intros a (p & <- & Hp)%in_map_iff.
    now apply Rlt_le, (couples_apart _ _ coupled).
  Qed.

  Lemma rates_pos d ps : (1 <= d)%nat -> drawn pairs d ps -> 0 < sum_of rate ps.
  Proof.
    intros Hd Drawn. apply rates_nonneg in Drawn as Rest. destruct Drawn as [<- Drawn].
    destruct ps as [| a l]; [simpl in Hd; lia |].
    apply Forall_inv, in_map_iff in Drawn as (p & <- & Hp%(couples_apart _ _ coupled)).
    generalize (sum_of_nonneg rate l (proj1 (Forall_forall _ _) (Forall_inv_tail Rest))). simpl. lra.
  Qed.

  Lemma ceiling_H_nonneg d : (1 <= d)%nat -> 0 <= ceiling_H pairs d.
  Proof.
    intro Hd. rewrite <- (normalized_const pairs d 0) by apply coupled.
    apply weighted_le; [apply coupled |].
    intros ps Y%rates_pos; [| easy]. apply Rlt_le, Rinv_0_lt_compat, sqrt_lt_R0.
    generalize (lt_0_INR d Hd). nra.
  Qed.

  (** * H in closed form *)

  Local Lemma quadratic_mean g a b c d : sum_of (fun p => snd p * g (fst p)) pairs = 0 -> forall y,
    weighted pairs d (fun ps => a + b * (y + sum_of g ps) + c * (y + sum_of g ps) ^ 2)
    = a + b * y + c * (y ^ 2 + INR d * sum_of (fun p => snd p * g (fst p) ^ 2) pairs).
  Proof.
    intro Centred. set (v := sum_of (fun p => snd p * g (fst p) ^ 2) pairs).
    induction d; intro y; [simpl; ring |]. cbn [weighted].
    rewrite (sum_of_ext _ (fun p => (a + b * y + c * (y ^ 2 + INR d * v)) * snd p
      + (b + 2 * c * y) * (snd p * g (fst p)) + c * (snd p * g (fst p) ^ 2))).
    - rewrite !sum_of_plus, !sum_of_scal, Centred, (couples_total _ _ coupled), S_INR. fold v. ring.
    - intros p _. erewrite weighted_ext by (intros; rewrite sum_of_cons, <- Rplus_assoc; reflexivity).
      rewrite IHd. ring.
  Qed.

  (** The C of L13, at r = sqrt (1 + u) *)
  Definition curvature (r : R) : R := (r + 2) / (2 * r * (r + 1) ^ 2).

  Local Lemma inverse_below_parabola r x : 0 < r <= x ->
    / x <= 1 + - / 2 * (x ^ 2 - 1) + curvature r * (x ^ 2 - 1) ^ 2.
  Proof.
    intro Range. assert (Parts : forall y, 0 < y ->
      curvature y = / (2 * y * (y + 1)) + / (2 * y * (y + 1) ^ 2))
      by (intros; unfold curvature; field; lra).
    replace (/ x) with (1 + - / 2 * (x ^ 2 - 1) + curvature x * (x ^ 2 - 1) ^ 2)
      by (unfold curvature; field; lra).
    apply Rplus_le_compat_l, Rmult_le_compat_r; [apply pow2_ge_0 |]. rewrite !Parts by lra.
    apply Rplus_le_compat;
      (apply Rinv_le_contravar; [apply Rmult_lt_0_compat | apply Rmult_le_compat]); nra.
  Qed.

  Theorem ceiling_H_at_most d lambda v r : (1 <= d)%nat -> 0 < lambda -> 0 < r ->
    sum_of (fun p => snd p * rate (fst p)) pairs = lambda ->
    sum_of (fun p => snd p * (rate (fst p) / lambda - 1) ^ 2) pairs = v ->
    (forall p, In p pairs -> r ^ 2 * lambda <= rate (fst p)) ->
    ceiling_H pairs d <= (1 + curvature r * v / INR d) / (INR d * sqrt lambda).
  Proof.
    intros Hd%lt_0_INR Hl Hr Mean <- Least. assert (root := sqrt_lt_R0 _ Hl).
    set (g := fun p => / (INR d * lambda) * rate p - / INR d).
    apply Rle_trans with (weighted pairs d (fun ps => / (INR d * sqrt lambda)
      * (1 + - / 2 * (0 + sum_of g ps) + curvature r * (0 + sum_of g ps) ^ 2))).
    - apply weighted_le; [apply coupled |]. intros ps [Size Drawn].
      assert (Above : sum_of (fun _ => r ^ 2 * lambda) ps <= sum_of rate ps).
      { apply sum_of_le. intros a (p & <- & Hp)%(proj1 (Forall_forall _ _) Drawn)%in_map_iff. auto. }
      unfold g. rewrite sum_of_minus, sum_of_scal, sum_of_const, Size.
      rewrite sum_of_const, Size in Above.
      assert (exists x, r <= x /\ sum_of rate ps = x ^ 2 * (INR d * lambda)) as (x & Hx & ->).
      { assert (r ^ 2 <= sum_of rate ps / (INR d * lambda)) by (apply -> Rcomplements.Rle_div_r; nra).
        exists (sqrt (sum_of rate ps / (INR d * lambda))). rewrite pow2_sqrt by nra.
        split; [| field; lra].
        rewrite <- (sqrt_pow2 r) by lra. now apply sqrt_le_1_alt. }
      replace (0 + _) with (x ^ 2 - 1) by (field; lra).
      replace (INR d * (x ^ 2 * _)) with ((INR d * sqrt lambda * x) ^ 2)
        by (rewrite !Rpow_mult_distr, pow2_sqrt by lra; ring).
      assert (0 < INR d * sqrt lambda) by nra. rewrite sqrt_pow2, Rinv_mult by nra.
      apply Rmult_le_compat_l; [now apply Rlt_le, Rinv_0_lt_compat | now apply inverse_below_parabola].
    - rewrite weighted_scal, quadratic_mean; unfold g.
      + rewrite (sum_of_ext _ (fun p => / INR d ^ 2 * (snd p * (rate (fst p) / lambda - 1) ^ 2))),
          sum_of_scal
          by (intros; field; lra).
        right. field. lra.
      + rewrite (sum_of_ext _ (fun p => / (INR d * lambda) * (snd p * rate (fst p)) - / INR d * snd p))
          by (intros; ring).
        rewrite sum_of_minus, !sum_of_scal, Mean, (couples_total _ _ coupled). field. lra.
  Qed.
End Coupled.
