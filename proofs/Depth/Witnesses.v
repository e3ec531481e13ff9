(** One network for each d from 3 to 13, and the bound on D3 that it gives at the paper's width. *)

From Coq Require Import Reals Lra Lia ZArith List.
From Interval Require Import Tactic.
From Certsep Require Import Statements Constants.Widths Depth.Evaluate.
Import ListNotations.

Definition witnesses : list witness := [
  (*       d  width         tilt  knee    w1    b1    w2    b2       claim *)
  Witness  3  686164356715  343   (-402)  0     0     1051  (-651)   165500;
  Witness  4  644017720578  333   (-88)   462   46    853   41       116700;
  Witness  5  615588639531  271   (-379)  785   1354  1753  (-854)   59100;
  Witness  6  594652952144  277   (-53)   815   54    1493  54       45200;
  Witness  7  578345990481  253   (-367)  1036  1386  2297  (-1158)  26000;
  Witness  8  565140171729  255   (-42)   1093  56    2171  52       20400;
  Witness  9  554135685994  243   (-356)  1388  1385  2931  (-1207)  12300;
  Witness 10  544762909282  243   (-49)   1381  59    2854  55       9630;
  Witness 11  536640970620  229   (-341)  1712  1393  3530  (-1235)  6030;
  Witness 12  529504022878  229   (-55)   1719  54    3509  47       4720;
  Witness 13  523159956740  211   (-328)  2161  1391  4104  (-1248)  3030 ].

Lemma witnesses_confirmed : forallb confirmed witnesses = true.
Proof. vm_cast_no_check (eq_refl true). Qed.

Local Open Scope R_scope.

Lemma witnesses_widths : Forall (fun w => (2 <= dimension w)%nat /\ 0 < decimal (width w + 1) 13
  /\ 0 <= parity_excess (dimension w) (decimal (width w - 1) 13)
  /\ parity_excess (dimension w) (decimal (width w + 1) 13) <= 0) witnesses.
Proof.
  repeat apply Forall_cons; [.. | apply Forall_nil]; cbn [dimension width];
    (split; [lia |]); unfold_excess; unfold decimal; simpl IZR; repeat split; interval.
Qed.

Theorem D3_by_witness w s : In w witnesses -> parity_width (dimension w) s ->
  D3_at_least (dimension w) (parity (dimension w) s) (decimal (claim w) 6).
Proof.
  intros Listed Width.
  destruct (proj1 (Forall_forall _ _) witnesses_widths w Listed) as (Hd & Pos & Below & Above).
  apply confirmed_sound; [| exact Hd | apply Width |].
  - exact (proj1 (forallb_forall _ _) witnesses_confirmed w Listed).
  - apply (parity_width_bracket (dimension w)); assumption || lia.
Qed.
