(** The claims about the parity pair that ranges cannot show: L13's ceiling with D2, and the tie of L44. *)

From Coq Require Import Reals QArith Qreals Lra Lia Bool.
From Certsep Require Import Statements Meaning.
From Certsep.Depth Require Import Ceiling Plane Leak Suprema.
From Certsep.Digits.Depth Require Import TwoLayers ThreeLayers.
From Certsep.Digits Require Ranges Claims.
Local Open Scope R_scope.

Section Facts.
  Variables (c : Q) (d : nat) (s two three : R).
  Hypotheses (Two : is_D2 (Q2R c) d (parity d s) two) (Three : is_D3 (Q2R c) d (parity d s) three) (Hs : 0 < s).

  Theorem plane_tie : (d =? 2)%nat && Qeq_bool c 0 = true -> three = two.
  Proof.
    intros [Plane%Nat.eqb_eq Zero%Qeq_bool_eq%Qeq_eqR]%andb_prop. rewrite Zero, RMicromega.Q2R_0, Plane in *.
    assert (Leak : -1 < 0 <= 0) by lra. apply Rle_antisym.
    - apply (D3_le _ _ _ _ Three), (ceiling_in_the_plane _ _ _ Hs Leak), (D2_sharp _ _ (le_n 2) Hs _ Two).
    - pose proof (D3_at_least_D2 2 s Hs (le_n 2) two (ex_intro _ 1%nat eq_refl) Two) as Reached.
      generalize (D3_leaky 0 Leak _ _ _ _ Reached Three). lra.
  Qed.

  Theorem ceiling : (3 <=? d)%nat && leak_allowed c || (d =? 2)%nat && Qeq_bool c 0 = true ->
    three <= 0.671 * (1 + 0.84 / INR d) / INR d + two.
  Proof.
    intros [[Hd%Nat.leb_le Hc%leak_allowed_sound]%andb_prop | Plane]%orb_prop.
    - generalize (D3_le _ _ _ _ Three _ (ceiling_by_D2 d s _ two Hd Hs Hc Two)) (Hbar_at_most d ltac:(lia)). lra.
    - rewrite (plane_tie Plane). apply andb_prop in Plane as [->%Nat.eqb_eq _]. simpl. lra.
  Qed.
End Facts.

(** Proves either fact, or refutes its negation, in any spelling. *)
Ltac by_lemma :=
  lazymatch goal with
  | Two : is_D2 _ ?d (parity _ ?s) ?two, Three : is_D3 _ _ _ ?three |- _ =>
      let Hs := fresh in assert (Hs : 0 < s) by Claims.from_earlier;
      lazymatch goal with
      | |- context [?term + two] =>
          let Fact := constr:(ceiling _ d s two three Two Three Hs eq_refl) in
          lazymatch type of Fact with _ <= ?ours + _ =>
            let Same := fresh in assert (Same : ours <= term) by Claims.compare (Ranges.bits 64);
            generalize Fact Same; clear; generalize ours term; intros; lra
          end
      | _ => generalize (plane_tie _ d s two three Two Three Hs eq_refl); clear; lra
      end
  end.
