(** L8 for even n = 2k: the recurrence of the profile on the integers, and L29's deepest dip. *)

From Coq Require Import Reals Lra Lia Psatz ZArith.
From Certsep.Diagonal Require Import ClosedForm OddDimensions.
Local Open Scope R_scope.

Lemma profile_S k y : profile (S k) y = convolve (profile k) y.
Proof. easy. Qed.

(** Spells equal arguments of p alike. *)
Local Ltac align p :=
  let q := fresh in pose (q := p);
  repeat lazymatch goal with |- context [p ?a] =>
    let Same := fresh in eassert (Same : p a = q _) by (apply f_equal; ring_simplify a; reflexivity); rewrite Same; clear Same end;
  clearbody q.

Lemma profile_even k y : profile k (- y) = profile k y.
Proof.
  revert y. induction k as [| k IH]; intro y; [apply Rabs_Ropp |].
  rewrite !profile_S. unfold convolve at 1.
  rewrite <- !(IH (- y + _)), <- !(IH (- y - _)), (IH y). unfold convolve. align (profile k). lra.
Qed.

Lemma profile_far k y : 3 * INR k <= y -> profile k y = 0 ^ k * y.
Proof.
  revert y. induction k as [| k IH]; intros y Far; [simpl in *; split_Rabs; lra |].
  rewrite S_INR in Far. rewrite profile_S. unfold convolve. rewrite !IH by lra. simpl. lra.
Qed.

(** What holds at the integers holds at their six neighbours. *)
Local Lemma at_neighbours (Q : R -> Prop) : (forall x, Q (IZR x)) -> forall x, let y := IZR x in
  Q y /\ Q (y + 1) /\ Q (y - 1) /\ Q (y + 2) /\ Q (y - 2) /\ Q (y + 3) /\ Q (y - 3).
Proof. intros H x. cbv zeta. rewrite <- !plus_IZR, <- !minus_IZR. repeat split; apply H. Qed.

Lemma profile_linear k t : 0 <= t <= 1 -> forall x,
  profile k (IZR x + t) = (1 - t) * profile k (IZR x) + t * profile k (IZR x + 1).
Proof.
  intro Ht. induction k as [| k IH]; intro x.
  - simpl. destruct (Z_le_gt_dec 0 x) as [H%IZR_le | H];
      [| assert (IZR x <= -1) by (apply IZR_le; lia)]; split_Rabs; nra.
  - generalize (at_neighbours (fun y => profile k (y + t) = (1 - t) * profile k y + t * profile k (y + 1)) IH x).
    cbv beta zeta. rewrite !profile_S. unfold convolve.
    align (profile k). lra.
Qed.

Theorem profile_recurrence k x : let y := IZR x in
  (3 * INR k + y) * profile k (y + 1)
  = (2 * INR k + 2) * profile k y - (3 * INR k - y) * profile k (y - 1).
Proof.
  cbv zeta. revert x. induction k as [| k IH]; intro x.
  - simpl. assert (x <= -1 \/ x = 0 \/ 1 <= x)%Z as [H%IZR_le | [-> | H%IZR_le]] by lia;
      split_Rabs; nra.
  - generalize (at_neighbours (fun y => (3 * INR k + y) * profile k (y + 1)
      = (2 * INR k + 2) * profile k y - (3 * INR k - y) * profile k (y - 1)) IH x).
    cbv beta zeta. rewrite !profile_S, S_INR. unfold convolve. align (profile k). lra.
Qed.

Lemma profile_1 k : (1 <= k)%nat -> profile k 1 = (INR k + 1) / (3 * INR k) * profile k 0.
Proof.
  intros Hk%lt_0_INR. generalize (profile_recurrence k 0). cbv zeta.
  rewrite Rplus_0_l, Rminus_0_l, profile_even. intro.
  apply (Rmult_eq_reg_l (3 * INR k)); [field_simplify |]; lra.
Qed.

Lemma profile_0 k : (1 <= k)%nat -> profile k 0 = - P (2 * k).
Proof.
  induction 1 as [| k Hk IH].
  - cbn [Nat.mul Nat.add]. rewrite P_2. unfold profile. simpl. unfold convolve.
    rewrite !Rplus_0_l, !Rminus_0_l, !Rabs_Ropp, !Rabs_pos_eq; lra.
  - pose proof (lt_0_INR k Hk). replace (2 * S k)%nat with (S (S (2 * k))) by lia.
    rewrite P_recurrence, Ropp_mult_distr_r, <- IH, profile_S, mult_INR by lia.
    assert (Next : forall x, 0 <= IZR x -> profile k (IZR (x + 1)) = ((2 * INR k + 2) * profile k (IZR x)
      - (3 * INR k - IZR x) * profile k (IZR (x - 1))) / (3 * INR k + IZR x)).
    { intros x Hx. rewrite minus_IZR, <- profile_recurrence, plus_IZR. field. lra. }
    unfold convolve. rewrite !Rplus_0_l, !Rminus_0_l, !profile_even.
    rewrite (Next 2%Z ltac:(lra) : profile k 3 = _), (Next 1%Z ltac:(lra) : profile k 2 = _).
    cbn [Z.sub Z.add Z.opp Z.pos_sub Pos.pred_double]. rewrite profile_1 by easy.
    unfold P_ratio. simpl INR. field. lra.
Qed.

(** * The deepest dip *)

Definition relative (k x : nat) : R := profile k (INR x) / profile k 0.

Fixpoint dip (k last : nat) : R :=
  match last with O => 0 | S x => Rmax (dip k x) (- relative k (S x)) end.

Section Dip.
  Variable k : nat.
  Hypothesis k_large : (1 <= k)%nat.

  Local Lemma profile_0_neg : profile k 0 < 0.
  Proof. rewrite profile_0 by easy. generalize (P_pos (2 * k) ltac:(lia)). lra. Qed.

  Lemma relative_start : relative k 0 = 1 /\ relative k 1 = (INR k + 1) / (3 * INR k).
  Proof.
    generalize profile_0_neg (lt_0_INR k k_large). unfold relative. simpl INR.
    rewrite profile_1 by easy. split; field; lra.
  Qed.

  Lemma relative_next x : relative k (S (S x))
    = ((2 * INR k + 2) * relative k (S x) - (3 * INR k - INR (S x)) * relative k x)
      / (3 * INR k + INR (S x)).
  Proof.
    pose proof profile_0_neg. pose proof (lt_0_INR k k_large). pose proof (pos_INR (S x)).
    generalize (profile_recurrence k (Z.of_nat (S x))). cbv zeta. rewrite <- INR_IZR_INZ, <- S_INR.
    replace (INR (S x) - 1) with (INR x) by (rewrite S_INR; ring). intro Step. unfold relative.
    apply (Rmult_eq_reg_l ((3 * INR k + INR (S x)) * profile k 0)); [field_simplify; lra | nra].
  Qed.

  Lemma dip_nonneg last : 0 <= dip k last.
  Proof. induction last; [apply Rle_refl | now apply (Rle_trans _ _ _ IHlast), Rmax_l]. Qed.

  Local Lemma dip_deepest x : - relative k x <= dip k (3 * k).
  Proof.
    destruct (le_lt_dec x (3 * k)) as [Near | Far%lt_INR].
    - induction Near as [| last _ IH]; [| now apply (Rle_trans _ _ _ IH), Rmax_l].
      destruct x; [rewrite (proj1 relative_start); simpl; lra | apply Rmax_r].
    - unfold relative. rewrite profile_far, pow_i by (easy || rewrite mult_INR in Far; simpl in Far; lra).
      generalize (dip_nonneg (3 * k)). lra.
  Qed.

  Theorem profile_range y : profile k y - profile k 0 <= 2 * ((1 + dip k (3 * k)) * P (2 * k) / 2).
  Proof.
    assert (Integers : forall x, profile k (IZR x) <= dip k (3 * k) * P (2 * k)).
    { intro x. replace (profile k (IZR x)) with (- relative k (Z.abs_nat x) * P (2 * k)).
      - apply Rmult_le_compat_r, dip_deepest. left. apply P_pos. lia.
      - generalize profile_0_neg. unfold relative.
        rewrite INR_IZR_INZ, Zabs2Nat.id_abs, abs_IZR, profile_0 by easy.
        unfold Rabs. destruct Rcase_abs; rewrite ?profile_even; intro; field; lra. }
    destruct (base_Int_part y). set (x := Int_part y) in *.
    replace y with (IZR x + (y - IZR x)) by ring. rewrite profile_linear, profile_0 by (easy || lra).
    generalize (Integers x) (Integers (x + 1)%Z). rewrite plus_IZR. nra.
  Qed.
End Dip.
