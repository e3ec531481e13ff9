(** The numbers b_k = C(2k, k)/4^k of L12, and the repeated differences of ReLU that equal them. *)

From Coq Require Import Reals Lra Lia Psatz.
From Certsep Require Import Statements Ground.Basics.
Local Open Scope R_scope.

Definition central (k : nat) : R := C (2 * k) k / 2 ^ (2 * k).

Local Ltac nonzero :=
  repeat split; try apply INR_fact_neq_0; try (apply pow_nonzero; lra); try lra.

Lemma C_first n : C n 0 = 1.
Proof. unfold C. rewrite Nat.sub_0_r. simpl. field. nonzero. Qed.

Lemma C_last n : C n n = 1.
Proof. unfold C. rewrite Nat.sub_diag. simpl. field. nonzero. Qed.

Lemma central_0 : central 0 = 1.
Proof. unfold central. rewrite C_first. simpl. field. Qed.

Lemma central_S k : central (S k) = (2 * INR k + 1) / (2 * INR k + 2) * central k.
Proof.
  unfold central, C. replace (2 * S k - S k)%nat with (S k) by lia.
  replace (2 * k - k)%nat with k by lia. replace (2 * S k)%nat with (S (S (2 * k))) by lia.
  rewrite !fact_simpl, !mult_INR, !S_INR, mult_INR. cbn [pow INR].
  pose proof (pos_INR k). field. nonzero.
Qed.

Lemma central_odd k : C (S (2 * k)) k / 2 ^ S (2 * k) = central (S k).
Proof.
  rewrite central_S. unfold central, C. replace (S (2 * k) - k)%nat with (S k) by lia.
  replace (2 * k - k)%nat with k by lia.
  rewrite !fact_simpl, !mult_INR, !S_INR, mult_INR. cbn [pow INR].
  pose proof (pos_INR k). field. nonzero.
Qed.

Lemma central_pos k : 0 < central k.
Proof.
  induction k; [rewrite central_0; lra |]. rewrite central_S. pose proof (pos_INR k).
  apply Rmult_lt_0_compat; [apply Rdiv_lt_0_compat |]; lra.
Qed.

(** The constant is just below 2/pi. It is enough that b_k^2 (2k + 1/2) increases. *)
Lemma central_lower k : 0.6347 <= central k ^ 2 * (2 * INR k + 1).
Proof.
  destruct (le_lt_dec 3 k) as [Large | Small].
  - enough (0.6347 <= central k ^ 2 * (2 * INR k + 1 / 2)) by nra.
    induction Large as [| k _ IH]; [rewrite !central_S, central_0; simpl; lra |].
    pose proof (pos_INR k). rewrite central_S, S_INR.
    replace (_ * (2 * (INR k + 1) + 1 / 2)) with
      (central k ^ 2 * (2 * INR k + 1 / 2) + (central k / (2 * INR k + 2)) ^ 2 / 2)
      by (field; lra).
    generalize (pow2_ge_0 (central k / (2 * INR k + 2))). lra.
  - destruct k as [| [| [| k]]]; try lia; rewrite ?central_S, central_0; simpl; lra.
Qed.

Section Differences.
  Variable a : R.
  Hypothesis a_pos : 0 < a.

  (** The n-th halved central difference of ReLU, with step a. *)
  Fixpoint difference (n : nat) (y : R) : R :=
    match n with O => relu y | S k => (difference k (y + a) - difference k (y - a)) / 2 end.

  Lemma difference_outside n y : a * (INR n + 2) <= Rabs y -> difference (2 + n) y = 0.
  Proof.
    revert y. induction n as [| n IH]; intro y.
    - simpl. rewrite !relu_abs. split_Rabs; lra.
    - rewrite S_INR. intro H. change (difference (2 + S n) y)
        with ((difference (2 + n) (y + a) - difference (2 + n) (y - a)) / 2).
      rewrite !IH; [lra | split_Rabs; lra ..].
  Qed.

  Lemma difference_lattice n j y : (j <= n)%nat -> y = a * (INR n - 2 * INR j) ->
    difference (2 + n) y = (-1) ^ n * (-1) ^ j * (a / 2) * (C n j / 2 ^ n).
  Proof.
    revert j y. induction n as [| n IH]; intros j y Hj Hy.
    - replace j with 0%nat in * by lia. rewrite C_first. simpl in *.
      rewrite !relu_abs. split_Rabs; lra.
    - change (difference (2 + S n) y)
        with ((difference (2 + n) (y + a) - difference (2 + n) (y - a)) / 2).
      rewrite S_INR in Hy. destruct j as [| j]; [| destruct (Nat.eq_dec j n) as [-> | Inner]].
      + rewrite (difference_outside n (y + a)), (IH 0%nat (y - a)), !C_first;
          [simpl; field; nonzero | lia | lra | simpl in Hy; split_Rabs; lra].
      + rewrite S_INR in Hy. rewrite (difference_outside n (y - a)), (IH n (y + a)), !C_last;
          [simpl; field; nonzero | lia | lra | split_Rabs; lra].
      + rewrite (IH j (y + a)), (IH (S j) (y - a)), <- pascal by (rewrite ?S_INR in *; lia || lra).
        simpl. field. nonzero.
  Qed.

  Lemma difference_middle d : (2 <= d)%nat ->
    Rabs (difference d (if Nat.even d then 0 else a)) = a / 2 * central ((d - 1) / 2).
  Proof.
    intro Hd. assert (Size : forall n j k,
      Rabs ((-1) ^ n * (-1) ^ j * (a / 2) * central k) = a / 2 * central k).
    { intros. pose proof (central_pos k).
      rewrite 3!Rabs_mult, !pow_1_abs, !Rabs_pos_eq; lra. }
    destruct (Nat.Even_or_Odd (d - 2)) as [[k Hk] | [k Hk]].
    - rewrite <- (Nat.div_unique (d - 1) 2 k 1) by lia. replace d with (2 + 2 * k)%nat by lia.
      rewrite Nat.even_add_mul_2. cbn [Nat.even].
      rewrite (difference_lattice _ k); [apply Size | lia | rewrite mult_INR; simpl; ring].
    - rewrite <- (Nat.div_unique (d - 1) 2 (S k) 0) by lia. replace d with (3 + 2 * k)%nat by lia.
      rewrite Nat.even_add_mul_2. cbn [Nat.even].
      rewrite (difference_lattice (S (2 * k)) k), central_odd;
        [apply Size | lia | rewrite S_INR, mult_INR; simpl; ring].
  Qed.
End Differences.
