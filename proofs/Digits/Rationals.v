(** The sign, the size and the lowest terms of a rational number, as real numbers. *)

From Coq Require Import Reals QArith Qabs Qreals Lra.
Local Open Scope R_scope.

Definition sign_of (q : Q) : Q := inject_Z (Z.sgn (Qnum q)).

Lemma sign_cases q : (Q2R q < 0 /\ sign_of q = (-1)%Q) \/ (Q2R q = 0 /\ sign_of q = 0%Q) \/ (0 < Q2R q /\ sign_of q = 1%Q).
Proof.
  rewrite <- RMicromega.Q2R_0. destruct q as [[| n | n] den]; [right; left | right; right | left]; (split; [| easy]);
    [apply Qeq_eqR | apply Qlt_Rlt ..]; reflexivity.
Qed.

Lemma Q2R_abs q : Q2R (Qabs q) = Rabs (Q2R q).
Proof. apply Qabs_case; intros H%Qle_Rle; rewrite RMicromega.Q2R_0 in H; rewrite ?Q2R_opp; split_Rabs; lra. Qed.

Lemma Q2R_red q : Q2R (Qred q) = Q2R q.
Proof. apply Qeq_eqR, Qred_correct. Qed.
