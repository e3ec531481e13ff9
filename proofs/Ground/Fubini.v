(** Gaussian means can be taken in any order. So a symmetric function has one mean at all the
    permutations of a centre. *)

From Coq Require Import Reals Lra Lia Psatz List Permutation.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Diagonal.Tools.
From Certsep.Ground Require Import Basics Vectors Line Gaussian Expectation Tame Mean Exchange Parity.
Import ListNotations.
Local Open Scope R_scope.

(** * Cutting a mean to [-M, M] *)

Definition middle (M : R) (h : R -> R) : R := RInt (fun t => h t * phi t) (- M) M.

Lemma middle_correct M h : moderate h -> is_RInt (fun t => h t * phi t) (- M) M (middle M h).
Proof. intros [Continuous _]. apply is_RInt_cont. intro. apply (continuous_mult h phi); auto using phi_continuous. Qed.

Lemma middle_near h eps M : moderate h -> 0 < eps -> exists N, M < N /\ Rabs (middle N h - E h) < eps.
Proof.
  intros Hh Heps. destruct (proj1 (line_integral_spec _ _) (E_correct h Hh) eps Heps) as [K Near].
  pose proof (Rmax_l M K). pose proof (Rmax_r M K). exists (Rmax M K + 1). split; [lra |].
  destruct (Near (- (Rmax M K + 1)) (Rmax M K + 1)) as (y & Y & Close); [lra .. |].
  unfold middle. now rewrite (is_RInt_unique _ _ _ _ Y).
Qed.

Lemma middle_le M h : moderate h -> (forall t, 0 <= h t) -> middle M h <= E h.
Proof.
  intros Hh Pos. apply le_epsilon. intros eps Heps. destruct (middle_near h eps M Hh Heps) as (N & Wider & Near).
  enough (middle M h <= middle N h) by (split_Rabs; lra). apply integral_widen; [| | lra ..]; intro t.
  - apply (continuous_mult h phi); [apply Hh | apply phi_continuous].
  - generalize (Pos t) (phi_pos t). nra.
Qed.

Lemma middle_error M g h C : moderate g -> moderate h -> (forall t, Rabs (h t) <= C * g t) ->
  Rabs (E h - middle M h) <= C * (E g - middle M g).
Proof.
  intros Hg Hh Size.
  assert (Side : forall e, e = 1 \/ e = -1 -> C * middle M g + e * middle M h <= C * E g + e * E h).
  { intros e He. rewrite <- E_lin by easy. eapply Rle_trans; [right | apply (middle_le M); [moderate |]].
    - symmetry. apply is_RInt_unique. eapply is_RInt_ext;
        [| exact (integral_linear C e _ _ _ _ _ _ (middle_correct M g Hg) (middle_correct M h Hh))].
      intros. cbv beta. as_reals. ring.
    - intro t. generalize (Size t). destruct He as [-> | ->]; split_Rabs; lra. }
  generalize (Side 1) (Side (-1)). intros. apply Rabs_le. lra.
Qed.

(** * The first coordinate last *)

Lemma tame_envelope k : 0 <= k -> tame (envelope k).
Proof.
  intro Hk. exists (1 + k), k. repeat split; try lra.
  - intro x. pose proof (envelope_pos k x). split_Rabs; nra.
  - intros p a b r. assert (Front : forall x, envelope k (p ++ x) = envelope k p * envelope k x)
      by (intro; unfold envelope; now rewrite sum_of_app, Rmult_plus_distr_l, exp_plus).
    assert (Step : forall x y, exp (k * Rabs x) - exp (k * Rabs y)
                               <= (1 + k) * (exp (k * Rabs x) * exp (k * Rabs y)) * Rabs (x - y)).
    { intros x y. pose proof (Rabs_pos (x - y)). pose proof (exp_pos (k * Rabs x)).
      assert (1 <= exp (k * Rabs y)) by (apply one_le_exp, Rmult_le_pos, Rabs_pos; easy).
      apply Rle_trans with (exp (k * Rabs x) * (k * Rabs (x - y))).
      - replace (k * Rabs y) with (k * Rabs x + k * (Rabs y - Rabs x)) by ring. rewrite exp_plus.
        assert (1 - k * Rabs (x - y) <= exp (k * (Rabs y - Rabs x))); [| nra].
        generalize (exp_ineq1_le (k * (Rabs y - Rabs x))) (Rabs_triang_inv x y). nra.
      - assert (k <= (1 + k) * exp (k * Rabs y)) by nra. assert (0 <= exp (k * Rabs x) * Rabs (x - y)) by nra. nra. }
    rewrite !Front, !envelope_cons. generalize (Step a b) (Step b a). rewrite (Rabs_minus_sym b).
    pose proof (Rmult_lt_0_compat _ _ (envelope_pos k p) (envelope_pos k r)) as Rest%Rlt_le.
    intros Up%(Rmult_le_compat_l _ _ _ Rest) Down%(Rmult_le_compat_l _ _ _ Rest). apply Rabs_le. lra.
Qed.

Local Lemma phi_small t : Rabs (phi t) <= 1 /\ Rabs (- t * phi t) <= 1.
Proof.
  pose proof (phi_pos t). assert (phi t * (1 + t ^ 2 / 2) <= 1).
  { rewrite <- exp_0 at 2. replace 0 with (- t ^ 2 / 2 + t ^ 2 / 2) by lra. rewrite exp_plus.
    apply Rmult_le_compat; [lra | nra | apply phi_le_exp | apply exp_ineq1_le]. }
  generalize (pow2_ge_0 (t - 1)) (pow2_ge_0 (t + 1)) (pow2_ge_0 t). split; apply Rabs_le; nra.
Qed.

Theorem mean_first_last d f : tame f -> mean (S d) f = mean d (fun z => E (fun t => f (t :: z))).
Proof.
  intro F. pose proof F as (L & k & HL & Hk & [Size Slope]). pose proof (tame_envelope k Hk) as Envelope.
  set (g := fun t => exp (k * Rabs t)). assert (Hg : moderate g) by apply moderate_exp_abs.
  assert (Line : forall z, moderate (fun t => f (t :: z))).
  { intro z. apply (moderate_of_local_lipschitz _ (L * envelope k z) k); [generalize (envelope_pos k z); nra | easy |].
    intros t u. generalize (Slope [] t u z). cbn [app]. rewrite !envelope_cons, Rmult_plus_distr_l, exp_plus. lra. }
  assert (Below : forall z t, Rabs (f (t :: z)) <= L * envelope k z * g t)
    by (intros z t; generalize (Size (t :: z)); rewrite envelope_cons; unfold g; lra).
  assert (Inner : tame (fun z => E (fun t => f (t :: z)))).
  { assert (0 <= E g) by (rewrite <- (E_const 0) at 1; apply E_le; moderate; left; apply exp_pos).
    exists (L * E g), k. repeat split; [nra | easy | |].
    - intro z. eapply Rle_trans; [refine (E_abs_le _ _ (Line z) _ (Below z)); moderate | rewrite E_scal by easy; lra].
    - intros p a b r. rewrite <- E_minus by easy.
      apply Rle_trans with (E (fun t => L * envelope k (p ++ a :: b :: r) * Rabs (a - b) * g t));
        [| rewrite E_scal by easy; lra].
      apply E_abs_le; moderate. intro t. generalize (Slope (t :: p) a b r). cbn [app]. rewrite envelope_cons. unfold g. lra. }
  set (C := L * mean d (envelope k)).
  assert (Near : forall M, 0 < M -> Rabs (mean (S d) f - mean d (fun z => E (fun t => f (t :: z))))
                                    <= 2 * C * (E g - middle M g)).
  { intros M HM. set (outer := fun t => mean d (fun z => f (t :: z))).
    assert (Outer : Rabs (E outer - middle M outer) <= C * (E g - middle M g)).
    { apply middle_error; [easy | now apply moderate_mean |]. intro t.
      apply Rle_trans with (mean d (fun z => L * g t * envelope k z)); [| rewrite mean_scal by easy; unfold C; lra].
      apply mean_abs_le; tame. intros z _. generalize (Below z t). lra. }
    assert (Exchanged : Rabs (mean d (fun z => E (fun t => f (t :: z))) - middle M outer)
                        <= mean d (fun z => L * (E g - middle M g) * envelope k z)).
    { unfold middle at 1. rewrite (RInt_ext _ (fun t => mean d (fun z => phi t * f (t :: z))))
        by (intros; rewrite mean_scal by tame; apply Rmult_comm).
      apply (mean_RInt_close d (fun t z => phi t * f (t :: z)) (fun z => 2 * L * g M * g M * envelope k z));
        try lra; intros; tame.
      - intros t u Ht Hu. pose proof (envelope_pos k z). pose proof (Rabs_pos (t - u)).
        assert (Within : forall y, - M <= y <= M -> 1 <= g y <= g M)
          by (split; [apply one_le_exp | apply exp_le]; split_Rabs; nra).
        destruct (Within t Ht), (Within u Hu).
        replace (_ - _ * f (u :: z)) with (phi t * (f (t :: z) - f (u :: z)) + (phi t - phi u) * f (u :: z)) by ring.
        eapply Rle_trans; [apply Rabs_plus_le; apply Rabs_mult_le; [apply phi_small | apply (Slope [] t u z) | | apply Below] |].
        + apply (lipschitz_of_derive _ _ 1 phi_derive), phi_small.
        + cbn [app]. rewrite !envelope_cons. fold (g t) (g u).
          assert (Rest : 0 <= L * envelope k z * Rabs (t - u)) by (apply Rmult_le_pos; nra).
          generalize (Rmult_le_compat_l _ (g t * g u + g u) (2 * g M * g M) Rest ltac:(nra)). lra.
      - rewrite (RInt_ext _ (fun t => f (t :: z) * phi t)) by (intros; apply Rmult_comm).
        generalize (middle_error M g _ _ Hg (Line z) (Below z)). unfold middle. lra. }
    rewrite mean_scal in Exchanged by easy. change (mean (S d) f) with (E outer). unfold C in *. split_Rabs; lra. }
  apply cond_eq. intros eps Heps. pose proof (Rabs_pos C).
  destruct (middle_near g (eps / (2 * Rabs C + 1)) 0 Hg) as (M & HM & Small); [apply Rdiv_lt_0_compat; lra |].
  apply Rlt_div_r in Small; [| lra]. apply (Rle_lt_trans _ _ _ (Near M HM)). split_Rabs; nra.
Qed.

Corollary mean_swap d f g : tame f -> tame g -> (forall a b x, length x = d -> f (a :: b :: x) = g (b :: a :: x)) ->
  mean (S (S d)) f = mean (S (S d)) g.
Proof.
  intros F G Same. rewrite (mean_first_last _ f F), mean_S, (mean_S (S d)). apply E_ext. intro b.
  rewrite mean_first_last by tame. apply mean_ext. intros x Hx. apply E_ext. auto.
Qed.

(** * Symmetric functions *)

Definition symmetric_in (d : nat) (f : vector -> R) : Prop :=
  forall p a b r, (length p + 2 + length r = d)%nat -> f (p ++ a :: b :: r) = f (p ++ b :: a :: r).

Theorem smoothed_permuted s c c' : Permutation c c' -> forall f, tame f -> symmetric_in (length c) f ->
  smoothed (length c) s f c = smoothed (length c) s f c'.
Proof.
  unfold smoothed. induction 1 as [| a c c' _ IH | a b c | c c' c'' Same IH _ IH']; intros f F Symmetric.
  - easy.
  - cbn [length]. rewrite !mean_S. apply E_ext. intro t. apply (IH (fun x => f (a + s * t :: x))); [tame |].
    intros p x y r Length. apply (Symmetric (_ :: p)). simpl. lia.
  - apply mean_swap; tame. intros x y z Hz. apply (Symmetric []). now rewrite shift_length.
  - rewrite IH by easy. rewrite (Permutation_length Same) in *. now apply IH'.
Qed.
