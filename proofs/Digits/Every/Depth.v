(** The standard claims of a depth file about every d, as the printer spells them. *)

From Coq Require Import Reals QArith Qreals Lra Lia.
From Certsep Require Import Statements Meaning Constants.Widths.
From Certsep.Depth Require Import Ceiling Leak Suprema.
From Certsep.Depth Require Consequences Separation.
From Certsep.Digits Require Import Constants Claims Depth.Facts Every.Formulas.
Local Open Scope R_scope.

Definition standard (d : nat) (D2 D3 : R) : Prop :=
  D2 <= 179 / 100 * kappa ** INR d / INR d
  /\ D2 <= kappa ** INR d * INR d ** 2
  /\ D3 >= 1 / 8 / INR d ** (3 / 2)
  /\ D3 >= 1 / (513 * INR d ** 2 + 512 * INR d + 1)
  /\ D3 <= sqrt 5 / INR d
  /\ D3 <= 0.671 * (1 + 0.84 / INR d) / INR d + D2
  /\ ((3 <= d)%nat -> D3 > D2)
  /\ (d = 2%nat -> ~ D3 > D2).

Theorem standard_claims d : (2 <= d)%nat -> exists s D2 D3,
  parity_width d s /\ is_D2 (Q2R 0) d (parity d s) D2 /\ is_D3 (Q2R 0) d (parity d s) D3 /\ standard d D2 D3.
Proof.
  intro Hd. destruct (widths_exist_uniquely d Hd) as [(s & Width & _) _]. pose proof (proj1 Width) as Hs.
  destruct (Consequences.all_rates d s Hd Width) as (Rate2 & Rate3 & _), (Consequences.paper_theorem4 d s Hd Width) as [Paper2 Paper3].
  assert (Leak : -1 < 0 <= 0) by lra. pose proof (ceiling_root5 d s 0 Hs Leak Hd) as Root5.
  destruct (D2_exists d s Hd Hs) as [D2 Two], (D3_exists _ _ _ _ Root5) as [D3 Three].
  assert (Above : forall c, D2_at_most d (parity d s) c -> D2 <= c) by now apply D2_le.
  assert (Below : forall c, D3_at_least d (parity d s) c -> c <= D3)
    by (intros c Least; generalize (D3_leaky 0 Leak _ _ _ _ Least Three); lra).
  apply (D3_le _ _ _ _ Three) in Root5.
  rewrite <- RMicromega.Q2R_0 in Two, Three. exists s, D2, D3. do 3 (split; [easy |]).
  assert (Size : 0 < INR d) by (apply lt_0_INR; lia). pose proof (sqrt_lt_R0 _ Size).
  unfold standard. rewrite raised_count, raised_whole.
  change (powerRZ (INR d) 2) with (INR d ^ 2). repeat split; try easy.
  - generalize (Above _ Rate2). lra.
  - now apply Above.
  - replace (_ ** _) with (INR d * sqrt (INR d)); [apply Rle_ge; refine (Rle_trans _ _ _ _ (Below _ Rate3)); right; field; lra |].
    rewrite raised_positive by easy. change (exp _) with (Rpower (INR d) (3 / 2)). replace (3 / 2) with (1 + / 2) by lra.
    now rewrite Rpower_plus, Rpower_1, Rpower_sqrt.
  - now apply Rle_ge, Below.
  - apply (ceiling 0 d s); try easy. destruct d as [| [| [|]]]; easy || lia.
  - intro Large. destruct (Separation.separation_from_3 d s Large Width) as (c2 & c3 & Less & Most%Above & Least%Below). lra.
  - intro Plane. rewrite (plane_tie 0 d s D2 D3); [lra | easy .. | now rewrite Plane].
Qed.

Ltac by_lemma :=
  use_kappa; let d := fresh "d" in intros d ?;
  let s := fresh in let D2 := fresh in let D3 := fresh in let Standard := fresh in
  destruct (standard_claims d ltac:(lia)) as (s & D2 & D3 & Width & Two & Three & Standard);
  exists s, D2, D3; refine (conj Width (conj Two (conj Three _)));
  unfold standard in Standard; decompose [and] Standard; cbv beta;
  match goal with
  | H : ?P |- ?Q => constr_eq P Q; exact H
  | H : _ -> ?P |- ?Q => constr_eq P Q; apply H; lia
  end.
