(** The standard claims of a features file about every d, as the printer spells them. *)

From Coq Require Import Reals Lra Lia Psatz.
From Certsep Require Import Statements Meaning Constants.Widths Ground.Neurons Digits.Bridge Digits.Claims.
From Certsep.Sine Require Import Angle Separation Networks Decay Tails.
Local Open Scope R_scope.

Lemma D2b_ge d rho D c : is_D2b 0 d rho D -> D2_at_least d rho c -> c <= D.
Proof.
  intros Is (n & v & Norm & Gap & Least). apply (Rle_trans _ _ _ Least), Is. exists n.
  split; [easy | apply (gap_ext _ _ _ _ _ _ Gap); auto using leaky2_0].
Qed.

Definition standard (d : nat) (s D2 D2b DH DNTK : R) : Prop :=
  D2b >= 1 / (2 * INR d * ln (INR d))
  /\ DH <= INR d * exp (- ((sqrt (INR d) - 1) ** 2) / 16)
  /\ DH <= 6 / 5 / 2 ** (INR d / 4)
  /\ DH <= 1.17 * INR d ** (1 / 4) * (s ** 2 / (2 * exp 1)) ** ((INR d - 2) / 4)
  /\ D2 > DH
  /\ DNTK >= DH /\ DH <= DNTK.

Local Lemma decay d s : (2 <= d)%nat -> 0 < s ->
  DH_at_most d (sine d s) (1.17 * INR d ** (1 / 4) * (s ^ 2 / (2 * exp 1)) ** ((INR d - 2) / 4)).
Proof.
  intros Hd Hs. replace d with (2 + (d - 2))%nat by lia. generalize (d - 2)%nat. intro n.
  assert (0 < INR (2 + n)) by (apply lt_0_INR; lia).
  assert (0 < s ^ 2 / (2 * exp 1)) by (apply Rdiv_lt_0_compat; [| generalize (exp_pos 1)]; nra).
  rewrite !raised_positive by easy. apply DH_decay; [easy | left; do 2 (apply Rmult_lt_0_compat; [| apply exp_pos]); lra |].
  rewrite <- !Rpower_sqrt, !Rpow_mult_distr by easy. unfold Rpower. rewrite !exp_power, plus_INR. simpl (INR 2).
  right. f_equal; [f_equal |]; f_equal; field.
Qed.

Theorem standard_claims d : (2 <= d)%nat -> exists s D2 D2b DH DNTK, sine_width d s /\ is_D2 0 d (sine d s) D2
  /\ is_D2b 0 d (sine d s) D2b /\ is_DH 0 d (sine d s) DH /\ is_DNTK d (sine d s) DNTK /\ standard d s D2 D2b DH DNTK
  /\ 0 < DH /\ D2b <= D2 /\ tangent_rate d s DNTK.
Proof.
  intro Hd. destruct (widths_exist_uniquely d Hd) as [_ (s & Width & _)]. pose proof (proj1 Width) as Hs.
  destruct (always_separated d s Hd Width) as (h & c & Most & Least & Bounds).
  destruct (D2_shallow 0 (sqrt (INR d)) s d) as (D2 & Two & _); [easy | apply sqrt_lt_R0, lt_0_INR; lia | lia | lra |].
  destruct (D2b_from_the_axis 0 _ s d Hs ltac:(lia) D2 Two) as (D2b & Biased & Between & _). apply (D2b_ge _ _ _ _ Biased) in Least.
  destruct (kernels d s Hd Hs) as (DH & DNTK & Kernel & Tangent & Order & Rate).
  apply (DH_le _ _ _ _ Hd Kernel) in Most. pose proof (DH_le _ _ _ _ Hd Kernel (decay d s Hd Hs)).
  exists s, D2, D2b, DH, DNTK. do 5 (split; [easy |]). split; [| easy]. unfold standard. rewrite !raised_whole, (raised_positive 2) by lra.
  change (powerRZ ?x 2) with (x ^ 2). lra.
Qed.

Ltac by_lemma :=
  let d := fresh "d" in intros d ?;
  let s := fresh in let D2 := fresh in let D2b := fresh in let DH := fresh in let DNTK := fresh in let Standard := fresh in
  destruct (standard_claims d ltac:(lia)) as (s & D2 & D2b & DH & DNTK & Standard);
  exists s, D2, D2b, DH; lazymatch goal with |- exists _, _ => exists DNTK | _ => idtac end;
  unfold standard in Standard; decompose [and] Standard; cbv beta;
  repeat lazymatch goal with |- _ /\ _ => split end;
  match goal with H : ?P |- ?Q => constr_eq P Q; exact H end.
