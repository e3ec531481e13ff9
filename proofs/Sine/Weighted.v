(** The mean of W |Y| is determined by the means of W (1 - cos tY), for a weight W of any sign. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Expectation Tame Mean Exchange AbsFormula.
Local Open Scope R_scope.

Definition transform (d : nat) (W Y : vector -> R) (t : R) : R :=
  mean d (fun z => W z * (1 - cos (t * Y z))).

Lemma weighted_abs_formula d W Y : tame W -> tame Y -> exists C, forall N, 1 <= N ->
  Rabs (PI / 2 * mean d (fun z => W z * Rabs (Y z))
        - RInt (fun t => transform d W Y t / t ^ 2) (/ N) (2 * N)) <= C / N.
Proof.
  intros HW HY. exists (mean d (fun z => Rabs (W z) * (Y z ^ 2 / 2 + 1))). intros N HN.
  assert (Hends : 0 < / N < 2 * N).
  { split; [apply Rinv_0_lt_compat; lra |]. generalize (Rinv_le_contravar 1 N Rlt_0_1 HN). lra. }
  set (F := fun t z => W z * versine_kernel (Y z) t).
  rewrite (RInt_ext _ (fun t => mean d (F t))).
  2: { intros t _. unfold transform, Rdiv. rewrite Rmult_comm, <- mean_scal by tame.
       apply mean_ext. intros. unfold F, versine_kernel, Rdiv. ring. }
  rewrite (Rmult_comm _ (/ N) : _ / N = _), <- !mean_scal by tame.
  apply (mean_RInt_close d F (fun z => Rabs (W z) * ((Rabs (Y z) + 4 / / N) / (/ N) ^ 2)));
    [lra | intro; unfold F, versine_kernel | | | ..]; tame; intros z _; unfold F.
  - intros t u Ht Hu. rewrite <- Rmult_minus_distr_l, Rmult_assoc.
    apply Rabs_mult_le; [lra | now apply (versine_kernel_lipschitz _ _ (2 * N))].
  - rewrite (RInt_scal (V := R_CompleteNormedModule) (versine_kernel (Y z)))
      by (apply versine_kernel_integrable; lra).
    as_reals. rewrite <- Rmult_assoc, (Rmult_comm _ (W z)), Rmult_assoc, <- Rmult_minus_distr_l.
    eapply Rle_trans; [apply Rabs_mult_le; [apply Rle_refl | now apply abs_formula] |].
    right. field. lra.
Qed.

Theorem weighted_abs_of_transform d W Y d' W' Y' : tame W -> tame Y -> tame W' -> tame Y' ->
  (forall t, transform d W Y t = transform d' W' Y' t) ->
  mean d (fun z => W z * Rabs (Y z)) = mean d' (fun z => W' z * Rabs (Y' z)).
Proof.
  intros HW HY HW' HY' Hsame.
  destruct (weighted_abs_formula d W Y HW HY) as [C HC].
  destruct (weighted_abs_formula d' W' Y' HW' HY') as [C' HC'].
  set (v := mean d _) in *. set (v' := mean d' _) in *.
  apply (Rmult_eq_reg_l (PI / 2)); [| generalize PI_RGT_0; lra].
  enough (Rabs (PI / 2 * v - PI / 2 * v') <= 0) by (split_Rabs; lra).
  apply (le_of_halving _ _ (C + C')). intro n. pose proof (pow_R1_Rle 2 n ltac:(lra)) as HN.
  generalize (HC _ HN) (HC' _ HN).
  rewrite (RInt_ext _ (fun t => transform d' W' Y' t / t ^ 2)) by (intros; now rewrite Hsame).
  split_Rabs; lra.
Qed.
