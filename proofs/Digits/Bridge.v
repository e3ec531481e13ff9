(** The one-sided bounds of Statements.v give the distances of Meaning.v. *)
From Coq Require Import Reals Lra Psatz List.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Vectors Neurons.
Local Open Scope R_scope.

Lemma largest_gap_between {N} (run run' : N -> vector -> R) norm d rho lo hi :
  (forall n x, run n x = run' n x) ->
  (exists n v, norm n <= 1 /\ gap d rho (run n) v /\ lo <= v) ->
  (forall n, norm n <= 1 -> exists v, gap d rho (run n) v /\ Rabs v <= hi) ->
  exists D, largest_gap run' norm d rho D /\ lo <= D <= hi.
Proof.
  intros Same (n & v & Hn & V & Lo) Hi. set (S := fun v => exists n, norm n <= 1 /\ gap d rho (run' n) v).
  assert (In : S v) by (exists n; split; [easy | now apply (gap_ext _ _ _ _ _ _ V)]).
  assert (Above : is_upper_bound S hi).
  { intros w (m & Hm & W). destruct (Hi m Hm) as (w' & W' & B).
    rewrite (gap_unique _ _ _ _ w' W); [split_Rabs; lra | now apply (gap_ext _ _ _ _ _ _ W')]. }
  destruct (completeness S) as [D L]; [now exists hi | now exists v |].
  exists D. split; [easy |]. split; [generalize (proj1 L v In); lra | now apply L].
Qed.

Lemma leaky2_0 n x : run2 n x = leaky2 0 n x.
Proof. unfold run2, leaky2, leaky. f_equal. apply sum_of_ext. intros. ring. Qed.

Lemma norm2_le n : norm2 n <= norm2_with_bias n.
Proof.
  rewrite <- (Rplus_0_r (norm2 n)). apply Rplus_le_compat; [| apply Rabs_pos]. apply sum_of_le. intros.
  apply Rmult_le_compat_l, sqrt_le_1_alt; [apply Rabs_pos |]. rewrite dot_cons. nra.
Qed.

Theorem D2_between d rho lo hi : D2_at_least d rho lo -> D2_at_most d rho hi ->
  exists D, is_D2 0 d rho D /\ lo <= D <= hi.
Proof.
  intros (n & v & Hn & V) Hi. apply (largest_gap_between run2); [apply leaky2_0 | | exact Hi].
  exists n, v. split; [generalize (norm2_le n); lra | easy].
Qed.
