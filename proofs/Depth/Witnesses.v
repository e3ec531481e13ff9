(** One network for each d from 3 to 13, which beats two layers at the paper's width. *)

From Coq Require Import Reals QArith Qreals Lra Lia ZArith List Bool.
From Certsep Require Import Statements Meaning Constants.Widths Diagonal.Rate.
From Certsep.Digits Require Import Ranges Constants Neuron Depth.Tilted Depth.TwoLayers.
Import ListNotations.

Record witness := Witness {
  dimension : nat;
  width : Q;  (** the paper's width, to within 1e-10 *)
  network : shape }.

Definition witnesses : list witness := [
  (*       d  width          tilt   knee    w1     b1     w2     b2 *)
  Witness  3  0.0686164357 (0.343, -0.402, 0,     0,     1.051, -0.651);
  Witness  4  0.0644017721 (0.333, -0.088, 0.462, 0.046, 0.853, 0.041);
  Witness  5  0.0615588640 (0.271, -0.379, 0.785, 1.354, 1.753, -0.854);
  Witness  6  0.0594652952 (0.277, -0.053, 0.815, 0.054, 1.493, 0.054);
  Witness  7  0.0578345990 (0.253, -0.367, 1.036, 1.386, 2.297, -1.158);
  Witness  8  0.0565140172 (0.255, -0.042, 1.093, 0.056, 2.171, 0.052);
  Witness  9  0.0554135686 (0.243, -0.356, 1.388, 1.385, 2.931, -1.207);
  Witness 10  0.0544762909 (0.243, -0.049, 1.381, 0.059, 2.854, 0.055);
  Witness 11  0.0536640971 (0.229, -0.341, 1.712, 1.393, 3.530, -1.235);
  Witness 12  0.0529504023 (0.229, -0.055, 1.719, 0.054, 3.509, 0.047);
  Witness 13  0.0523159957 (0.211, -0.328, 2.161, 1.391, 4.104, -1.248) ]%Q.

Local Instance double_precision : Precision := bits 53.

(** L5 bounds D2 well enough, except at 3 and 5, where L29 does. *)
Definition confirmed (w : witness) : bool :=
  let d := dimension w in
  let Sigma := parity_sigma' (Qmake 1 8) (Qmake 1 8) d (width w - 1e-10) (width w + 1e-10) in
  let Two := if (d =? 3)%nat || (d =? 5)%nat then by_sines Sigma d (Qmake 1 4, 6%nat, 64%nat, 53%Z)
             else (P' d / sqrt' (count d))%range in
  (2 <=? d)%nat && I.bounded Sigma && is_positive (tilted' 24 (network w) d Sigma - Two)%range.

Lemma witnesses_confirmed : forallb confirmed witnesses = true.
Proof. vm_cast_no_check (eq_refl true). Qed.

Local Open Scope R_scope.

Definition separated (d : nat) (s : R) : Prop :=
  exists c2 c3, c2 < c3 /\ D2_at_most d (parity d s) c2 /\ D3_at_least d (parity d s) c3.

Theorem separated_by_witness w s : In w witnesses -> parity_width (dimension w) s -> separated (dimension w) s.
Proof.
  intros Listed Width. generalize (proj1 (forallb_forall _ _) witnesses_confirmed w Listed). unfold confirmed.
  set (d := dimension w) in *. set (Sigma := parity_sigma' _ _ _ _ _). set (Two := if _ : bool then _ else _).
  intros [[Hd%Nat.leb_le Bounded]%andb_prop Beats]%andb_prop. pose proof (proj1 Width) as Hs.
  assert (HS : encloses Sigma s).
  { apply parity_sigma_found in Bounded as (s' & Width' & HS).
    replace (Q2R (Qmake 1 8)) with (1 / 8) in Width' by reflexivity. replace s with s'; [exact HS |].
    apply Rle_antisym; apply (parity_width_antitone d d); lia || assumption. }
  destruct (tilted_known 24 (network w) d Sigma s Hd Hs HS) as (c3 & Three & ?).
  assert (known (D2_at_most d (parity d s)) Two) as (c2 & ? & ?).
  { unfold Two. destruct orb eqn:Small.
    - apply orb_prop in Small as [->%Nat.eqb_eq | ->%Nat.eqb_eq]; apply by_sines_known; assumption || (simpl; lia).
    - pose proof (encloses_P d). eexists. split; [exact (D2_closed_form d s Hd Hs) | enclose]. }
  apply (is_positive_sound _ (c3 - c2)) in Beats; [| enclose]. exists c2, c3. split; [lra | split; assumption].
Qed.
