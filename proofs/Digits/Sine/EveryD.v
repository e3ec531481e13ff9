(** The standard claims of a features file about every d, as the printer spells them. *)

From Coq Require Import Reals Lra Lia Psatz.
From Certsep Require Import Statements Meaning Constants.Widths Ground.Neurons Digits.Bridge Digits.Claims.
From Certsep.Sine Require Import Angle Separation Networks Decay.
Local Open Scope R_scope.

Local Lemma DH_within d rho c : DH_at_most d rho c -> exists D, is_DH 0 d rho D /\ D <= c.
Proof.
  intros (g & mean & total & Gaps & Bias & Angle & Le). eexists. split; [| exact Le]. exists g. split; [| now exists mean, total].
  intros t b Length Unit. apply (gap_ext _ _ _ _ _ _ (Gaps t b Length Unit)); [| easy]. intros. unfold leaky, one_neuron. ring.
Qed.

Definition standard (d : nat) (s D2 D2b DH : R) : Prop :=
  D2b >= 1 / (2 * INR d * ln (INR d))
  /\ DH <= INR d * exp (- ((sqrt (INR d) - 1) ** 2) / 16)
  /\ DH <= 6 / 5 / 2 ** (INR d / 4)
  /\ DH <= 1.17 * INR d ** (1 / 4) * (s ** 2 / (2 * exp 1)) ** ((INR d - 2) / 4)
  /\ D2 > DH.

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

Theorem standard_claims d : (2 <= d)%nat -> exists s D2 D2b DH, sine_width d s /\ is_D2 0 d (sine d s) D2
  /\ is_D2b 0 d (sine d s) D2b /\ is_DH 0 d (sine d s) DH /\ standard d s D2 D2b DH.
Proof.
  intro Hd. destruct (widths_exist_uniquely d Hd) as [_ (s & Width & _)]. pose proof (proj1 Width) as Hs.
  destruct (always_separated d s Hd Width) as (h & c & Most & (n & v & Norm & Gap & Least) & Bounds).
  destruct (D2_shallow 0 (sqrt (INR d)) s d) as (D2 & Two & _); [easy | apply sqrt_lt_R0, lt_0_INR; lia | lia | lra |].
  destruct (D2b_from_the_axis 0 _ s d Hs ltac:(lia) D2 Two) as (D2b & Biased & Between & _).
  assert (v <= D2b) by (apply Biased; exists n; split; [easy | apply (gap_ext _ _ _ _ _ _ Gap); auto using leaky2_0]).
  destruct (DH_within _ _ _ (Rmin_case _ _ (DH_at_most d (sine d s)) Most (decay d s Hd Hs))) as (DH & Kernel & Small).
  exists s, D2, D2b, DH. do 4 (split; [easy |]). unfold standard. rewrite !raised_whole, (raised_positive 2) by lra.
  change (powerRZ ?x 2) with (x ^ 2). revert Small. unfold Rmin. destruct Rle_dec; lra.
Qed.

Ltac by_lemma :=
  let d := fresh "d" in intros d ?;
  let s := fresh in let D2 := fresh in let D2b := fresh in let DH := fresh in let Standard := fresh in
  destruct (standard_claims d ltac:(lia)) as (s & D2 & D2b & DH & Width & Two & Biased & Kernel & Standard);
  exists s, D2, D2b, DH; refine (conj Width (conj Two (conj Biased (conj Kernel _))));
  unfold standard in Standard; decompose [and] Standard; cbv beta;
  match goal with H : ?P |- ?Q => constr_eq P Q; exact H end.
