(** A Gaussian mean commutes with a proper integral in t, if the integrand is Lipschitz in t
    with a tame constant. The proof compares both sides with a Riemann sum. *)

From Coq Require Import Reals Lra Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Expectation Tame Mean.
Local Open Scope R_scope.

Definition lipschitz_on (a b L : R) (h : R -> R) : Prop :=
  forall t u, a <= t <= b -> a <= u <= b -> Rabs (h t - h u) <= L * Rabs (t - u).

Lemma lipschitz_on_of_derive a b L (h dh : R -> R) :
  (forall t, a <= t <= b -> is_derive h t (dh t) /\ Rabs (dh t) <= L) -> lipschitz_on a b L h.
Proof.
  intros D t u Ht Hu.
  assert (Inside : forall x, Rmin u t <= x <= Rmax u t -> a <= x <= b)
    by (intro; unfold Rmin, Rmax; destruct Rle_dec; lra).
  destruct (MVT_abs h dh u t) as (x & -> & Hx).
  - intros. now apply is_derive_Reals, D, Inside.
  - apply Rmult_le_compat_r; [apply Rabs_pos | now apply D, Inside].
Qed.

Lemma lipschitz_on_integrable a b L h : a <= b -> lipschitz_on a b L h -> ex_RInt h a b.
Proof.
  intros Hab H. set (clamp := fun t => Rmax a (Rmin b t)).
  assert (Clamp : forall t, a <= clamp t <= b /\ (a <= t <= b -> clamp t = t)
                    /\ forall u, Rabs (clamp t - clamp u) <= Rabs (t - u)).
  { intro t. unfold clamp, Rmin. repeat split; intros; repeat destruct Rle_dec;
      unfold Rmax; repeat destruct Rle_dec; try split_Rabs; lra. }
  apply (ex_RInt_ext (fun t => h (clamp t))).
  - rewrite Rmin_left, Rmax_right by easy. intros t Ht. f_equal. apply Clamp. lra.
  - apply ex_RInt_cont. intro. apply (lipschitz_continuous (Rabs L)). intros t u.
    destruct (Clamp t) as (Ht & _ & Near), (Clamp u) as (Hu & _).
    generalize (H _ _ Ht Hu) (Near u) (Rle_abs L) (Rabs_pos L) (Rabs_pos (clamp t - clamp u)). nra.
Qed.

(** The left Riemann sum with 2^n equal pieces. *)
Fixpoint riemann_sum (n : nat) (h : R -> R) (a b : R) : R :=
  match n with
  | O => (b - a) * h a
  | S k => riemann_sum k h a ((a + b) / 2) + riemann_sum k h ((a + b) / 2) b
  end.

Lemma riemann_sum_error L h n a b : a < b -> lipschitz_on a b L h ->
  Rabs (RInt h a b - riemann_sum n h a b) <= L * ((b - a) ^ 2 / 2 ^ n).
Proof.
  revert a b. induction n as [| n IH]; intros a b Hab H; cbn [riemann_sum].
  - assert (HL : 0 <= L) by (generalize (H b a ltac:(lra) ltac:(lra)); split_Rabs; nra).
    replace (L * _) with ((b - a) * (L * (b - a))) by field.
    apply (norm_RInt_le_const (V := R_NormedModule) (fun t => h t - h a) a b); [lra | |].
    + intros t Ht. eapply Rle_trans; [apply H; lra | split_Rabs; nra].
    + apply (is_RInt_minus (V := R_NormedModule)); [| apply (is_RInt_const (V := R_NormedModule))].
      apply (RInt_correct (V := R_CompleteNormedModule)), (lipschitz_on_integrable a b L);
        [lra | easy].
  - set (m := (a + b) / 2). assert (Hm : a < m < b) by (unfold m; lra).
    assert (Left : lipschitz_on a m L h) by (intros t u ? ?; apply H; lra).
    assert (Right : lipschitz_on m b L h) by (intros t u ? ?; apply H; lra).
    rewrite <- (RInt_Chasles h a m b) by (apply (lipschitz_on_integrable _ _ L); [lra | easy]).
    replace (L * _) with (L * ((m - a) ^ 2 / 2 ^ n) + L * ((b - m) ^ 2 / 2 ^ n))
      by (unfold m; simpl; field; apply pow_nonzero; lra).
    generalize (IH a m (proj1 Hm) Left) (IH m b (proj2 Hm) Right). as_reals. split_Rabs; lra.
Qed.

Lemma le_of_halving x y C : (forall n, x <= y + C / 2 ^ n) -> x <= y.
Proof.
  intro H. apply (is_lim_seq_le (fun _ => x) (fun n => y + C * (/ 2) ^ n) x y).
  - intro n. rewrite pow_inv. apply H.
  - apply is_lim_seq_const.
  - replace (Finite y) with (Finite (y + C * 0)) by (f_equal; ring).
    apply is_lim_seq_plus', is_lim_seq_mult', is_lim_seq_geom; try apply is_lim_seq_const.
    split_Rabs; lra.
Qed.

Section Exchange.
  Variables (d : nat) (F : R -> vector -> R) (K : vector -> R) (a b : R).
  Hypothesis ordered : a < b.
  Hypothesis F_tame : forall t, tame (F t).
  Hypothesis K_tame : tame K.
  Hypothesis F_lipschitz : forall z, length z = d -> lipschitz_on a b (K z) (fun t => F t z).

  Local Lemma tame_riemann_sum n u v : tame (fun z => riemann_sum n (fun t => F t z) u v).
  Proof. revert u v. induction n; intros; simpl; tame. Qed.

  Local Lemma mean_riemann_sum n u v :
    mean d (fun z => riemann_sum n (fun t => F t z) u v)
    = riemann_sum n (fun t => mean d (F t)) u v.
  Proof.
    revert u v. induction n; intros; simpl; [now apply mean_scal |].
    now rewrite mean_plus, !IHn by apply tame_riemann_sum.
  Qed.

  Lemma mean_lipschitz_on : lipschitz_on a b (mean d K) (fun t => mean d (F t)).
  Proof.
    intros t u Ht Hu. rewrite Rmult_comm, <- mean_minus, <- mean_scal by easy.
    apply mean_abs_le; tame. intros z Hz. rewrite Rmult_comm. now apply F_lipschitz.
  Qed.

  (** The integral in t need not be tame itself: it is enough to be near a tame function. *)
  Theorem mean_RInt_close g err : tame g -> tame err ->
    (forall z, length z = d -> Rabs (g z - RInt (fun t => F t z) a b) <= err z) ->
    Rabs (mean d g - RInt (fun t => mean d (F t)) a b) <= mean d err.
  Proof.
    intros G Err Close. apply (le_of_halving _ _ (2 * mean d K * (b - a) ^ 2)). intro n.
    pose proof (tame_riemann_sum n a b).
    assert (Sum : Rabs (mean d g - riemann_sum n (fun t => mean d (F t)) a b)
                  <= mean d err + (b - a) ^ 2 / 2 ^ n * mean d K).
    { rewrite <- mean_riemann_sum, <- mean_minus, <- mean_scal, <- mean_plus by tame.
      apply mean_abs_le; tame. intros z Hz.
      generalize (Close z Hz) (riemann_sum_error _ _ n a b ordered (F_lipschitz z Hz)).
      split_Rabs; lra. }
    generalize (riemann_sum_error _ _ n a b ordered mean_lipschitz_on). split_Rabs; lra.
  Qed.

  Corollary mean_RInt g : tame g ->
    (forall z, length z = d -> is_RInt (fun t => F t z) a b (g z)) ->
    is_RInt (fun t => mean d (F t)) a b (mean d g).
  Proof.
    intros G I. replace (mean d g) with (RInt (fun t => mean d (F t)) a b).
    - apply (RInt_correct (V := R_CompleteNormedModule)).
      apply (lipschitz_on_integrable a b _ _ (Rlt_le _ _ ordered) mean_lipschitz_on).
    - enough (H : Rabs (mean d g - RInt (fun t => mean d (F t)) a b) <= mean d (fun _ => 0))
        by (rewrite mean_const in H; as_reals; split_Rabs; lra).
      apply mean_RInt_close; tame. intros z Hz.
      rewrite (is_RInt_unique _ _ _ _ (I z Hz)). split_Rabs; lra.
  Qed.
End Exchange.
