(** Sums of ranges of very different sizes. *)

From Coq Require Import Reals.
From Bignums Require Import BigZ.
From Certsep Require Import Digits.Ranges.
Local Open Scope R_scope.

(** The exponent of a range's largest point, unless that is 0. *)
Definition scale_of (X : range) : option bigZ :=
  match I.upper (abs' X) with
  | Specific_ops.Float m e => if BigZ.eqb m 0 then None else Some (e + BigZ.log2 m)%bigZ
  | _ => None
  end.

Section Precision.
  Context {p : Precision}.

  (** Interval's sum writes out every bit between its two terms. So a term that is below the other's
      last bit is first widened up to that bit. *)
  Definition widened (X Other : range) : range :=
    match scale_of X, scale_of Other with
    | Some size, Some other =>
        let last := (other - p - 2)%bigZ in
        if BigZ.ltb size last
        then I.join X (Float.Ibnd (Specific_ops.Float (-1)%bigZ last) (Specific_ops.Float 1%bigZ last)) else X
    | _, _ => X
    end.
  Definition far_plus (X Y : range) : range := (widened X Y + widened Y X)%range.

  Lemma encloses_widened X Y x : encloses X x -> encloses (widened X Y) x.
  Proof.
    intro In. unfold widened. destruct (scale_of X), (scale_of Y); try easy.
    destruct BigZ.ltb; [apply I.join_correct; now left | easy].
  Qed.

  Lemma encloses_far_plus X Y x y : encloses X x -> encloses Y y -> encloses (far_plus X Y) (x + y).
  Proof. intros. apply J.add_correct; now apply encloses_widened. Qed.

  Lemma encloses_far_minus X Y x y : encloses X x -> encloses Y y -> encloses (far_plus X (- Y)%range) (x - y).
  Proof. intros. apply encloses_far_plus; enclose. Qed.
End Precision.
