(** L10. What the noise costs a function of the form outer (sum_i inner x_i). *)

From Coq Require Import Reals Lra Lia Psatz List.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Expectation Tame Mean Parity.
From Certsep.Depth Require Import Average.
Import ListNotations.
Local Open Scope R_scope.

Section Smoothing.
  Variables (inner : R -> R) (L s : R).
  Hypothesis inner_lipschitz : lipschitz L inner.
  Hypothesis inner_0 : inner 0 = 0.

  Lemma tame_inner_sum : tame (sum_of inner).
  Proof.
    pose proof (lipschitz_nonneg _ _ inner_lipschitz). exists L, 1. repeat split; try lra.
    - intro x. apply Rle_trans with (L * sum_of Rabs x); [| generalize (envelope_ge_sum x); nra].
      rewrite <- sum_of_scal. apply sum_of_abs_le. intros t _. generalize (inner_lipschitz t 0).
      now rewrite inner_0, !Rminus_0_r.
    - intros p x y r. rewrite !sum_of_app, !sum_of_cons.
      replace (_ - _) with (inner x - inner y) by ring. eapply Rle_trans; [apply inner_lipschitz |].
      apply Rmult_le_compat_r; [apply Rabs_pos |].
      generalize (envelope_ge_1 1 (p ++ x :: y :: r)). nra.
  Qed.

  Local Hint Resolve tame_inner_sum : tame.

  Definition wobble (t : R) : R := E (fun x => Rabs (inner (t + s * x) - inner t)).

  Variable outer : R -> R.
  Hypothesis outer_lipschitz : lipschitz 1 outer.

  Local Lemma smoothing_at c y :
    Rabs (smoothed (length c) s (fun x => outer (y + sum_of inner x)) c - outer (y + sum_of inner c))
    <= sum_of wobble c.
  Proof.
    unfold smoothed. revert y. induction c as [| t c IH]; intro y; [simpl; split_Rabs; lra |].
    assert (F : tame (fun z => outer (y + sum_of inner (shift s (t :: c) z)))) by tame.
    apply (moderate_mean (length c)) in F. cbn [length]. rewrite mean_S, (sum_of_cons wobble).
    rewrite <- (E_const (outer (y + sum_of inner (t :: c)))), <- (E_const (sum_of wobble c)).
    unfold wobble at 1. rewrite <- E_minus, <- E_plus by moderate.
    apply E_abs_le; moderate. intro x.
    rewrite (mean_ext _ _ (fun z => outer (y + inner (t + s * x) + sum_of inner (shift s c z))))
      by (intros; simpl; f_equal; ring).
    generalize (IH (y + inner (t + s * x)))
      (outer_lipschitz (y + inner (t + s * x) + sum_of inner c) (y + sum_of inner (t :: c))).
    rewrite sum_of_cons. unfold vector. split_Rabs; lra.
  Qed.

  Theorem smoothing d : let f := fun x => outer (sum_of inner x) in
    Rabs (parity_gap d s f - 2 * signed_average d f) <= 2 * INR d * (sum_of wobble levels / 4).
  Proof.
    intro f. unfold parity_gap. rewrite <- Rmult_minus_distr_l, <- signed_average_minus, Rabs_mult,
      (Rabs_pos_eq 2), Rmult_assoc, <- average_sum by lra.
    apply Rmult_le_compat_l; [lra |]. apply signed_average_abs_le. intros c [<- _].
    generalize (smoothing_at c 0). unfold smoothed.
    now rewrite (mean_ext _ _ (fun z => f (shift s c z))), Rplus_0_l by (intros; now rewrite Rplus_0_l).
  Qed.
End Smoothing.
