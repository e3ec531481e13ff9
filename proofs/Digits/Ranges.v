(** Interval arithmetic at any precision, and what it means for a range to hold a quantity. *)

From Coq Require Import Reals QArith Qreals Lra Lia ZArith List Bool.
From Interval Require Xreal Interval Float_full Specific_ops Specific_bigint.
Local Open Scope R_scope.

Module BigFloat := Specific_ops.SpecificFloat Specific_bigint.BigIntRadix2.
Module I := Float_full.FloatIntervalFull BigFloat.
Module J := Interval.IntervalExt I.

Notation range := I.type.
Definition encloses (X : range) (x : R) : Prop := Interval.contains (I.convert X) (Xreal.Xreal x).

(** The working precision is an implicit argument of every operation. *)
Class Precision := precision : I.precision.
Definition bits (n : positive) : Precision := BigFloat.PtoP n.

Declare Scope range_scope.
Delimit Scope range_scope with range.
Infix "+" := (I.add precision) : range_scope.
Infix "-" := (I.sub precision) : range_scope.
Infix "*" := (I.mul precision) : range_scope.
Infix "/" := (I.div precision) : range_scope.
Notation "- X" := (I.neg X) : range_scope.
Notation "# k" := (I.fromZ precision k) (at level 1) : range_scope.

(** * Operations. A primed name encloses the function of the same name. *)

Notation abs' := I.abs.
Notation square' := (I.sqr precision).
Notation sqrt' := (I.sqrt precision).
Notation exp' := (I.exp precision).
Notation ln' := (I.ln precision).
Notation sin' := (I.sin precision).
Notation cos' := (I.cos precision).
Notation atan' := (I.atan precision).
Notation PI' := (I.pi precision).

Definition is_positive (X : range) : bool :=
  match I.sign_strict X with Xreal.Xgt => true | _ => false end.
Definition is_nonnegative (X : range) : bool :=
  match I.sign_large X with Xreal.Xgt | Xreal.Xeq => true | _ => false end.

Lemma is_positive_sound X x : is_positive X = true -> encloses X x -> 0 < x.
Proof.
  unfold is_positive. generalize (I.sign_strict_correct X).
  destruct I.sign_strict; try discriminate. intros Sign _ Hx. apply (Sign _ Hx).
Qed.

Lemma is_nonnegative_sound X x : is_nonnegative X = true -> encloses X x -> 0 <= x.
Proof.
  unfold is_nonnegative. generalize (I.sign_large_correct X).
  destruct I.sign_large; try discriminate; intros Sign _ Hx; [| apply (Sign _ Hx)].
  injection (Sign _ Hx). lra.
Qed.

Lemma encloses_nai x : encloses I.nai x.
Proof. apply J.nai_correct. Qed.

Lemma encloses_join X Y x y z : encloses X x -> encloses Y y -> x <= z <= y -> encloses (I.join X Y) z.
Proof. apply J.join_correct. Qed.

Lemma encloses_between X x y z : encloses X x -> encloses X y -> x <= z <= y -> encloses X z.
Proof. intros Hx Hy Between. exact (Interval.contains_connected _ _ _ Hx Hy _ Between). Qed.

(** The range from the best of some lower bounds to the best of some upper bounds. *)
Definition above_all (bounds : list range) : range := fold_right (fun X => I.meet (I.upper_extent X)) I.nai bounds.
Definition below_all (bounds : list range) : range := fold_right (fun X => I.meet (I.lower_extent X)) I.nai bounds.
Definition bracket (lower upper : list range) : range := I.meet (above_all lower) (below_all upper).

Lemma encloses_bracket lower upper v :
  Forall (fun X => exists x, x <= v /\ encloses X x) lower ->
  Forall (fun X => exists x, v <= x /\ encloses X x) upper -> encloses (bracket lower upper) v.
Proof.
  intros Lower Upper. apply I.meet_correct.
  - induction Lower as [| X l (x & Le & HX)]; [apply encloses_nai |].
    apply I.meet_correct; [exact (I.upper_extent_correct _ _ _ HX Le) | easy].
  - induction Upper as [| X l (x & Le & HX)]; [apply encloses_nai |].
    apply I.meet_correct; [exact (I.lower_extent_correct _ _ _ HX Le) | easy].
Qed.

Section Operations.
  Context {p : Precision}.

  Definition ratio (q : Q) : range := (#(Qnum q) / #(Zpos (Qden q)))%range.
  Definition count (n : nat) : range := (#(Z.of_nat n))%range.
  Definition power (X : range) (n : nat) : range :=
    match n with 1%nat => X | _ => I.power_int precision X (Z.of_nat n) end.
  Definition around (Main Error : range) : range := I.join (Main - Error)%range (Main + Error)%range.

  Lemma encloses_ratio q : encloses (ratio q) (Q2R q).
  Proof. apply J.div_correct; apply I.fromZ_correct. Qed.

  Lemma encloses_count n : encloses (count n) (INR n).
  Proof. rewrite INR_IZR_INZ. apply I.fromZ_correct. Qed.

  Lemma encloses_square X x : encloses X x -> encloses (square' X) (x ^ 2).
  Proof. rewrite <- Rsqr_pow2. apply J.sqr_correct. Qed.

  Lemma encloses_power X x n : encloses X x -> encloses (power X n) (x ^ n).
  Proof.
    intro H. pose proof (J.power_int_correct precision (Z.of_nat n) _ _ H) as P. cbv beta in P.
    rewrite <- pow_powerRZ in P. destruct n as [| [| n]]; [exact P | now rewrite pow_1 | exact P].
  Qed.

  Lemma encloses_around Main Error m e x :
    Rabs (x - m) <= e -> encloses Main m -> encloses Error e -> encloses (around Main Error) x.
  Proof.
    intros Near HM HE. apply (encloses_join _ _ (m - e) (m + e));
      [now apply J.sub_correct | now apply J.add_correct | split_Rabs; lra].
  Qed.
End Operations.

(** Proves that a formula in ranges encloses the same formula in real numbers.
    The lemma about any other function goes into the hints [ranges]. *)
Create HintDb ranges discriminated.
#[global] Hint Constants Opaque : ranges.
Ltac enclose_operation :=
  lazymatch goal with
  | |- encloses (I.add _ _ _) _ => apply J.add_correct
  | |- encloses (I.sub _ _ _) _ => apply J.sub_correct
  | |- encloses (I.mul _ _ _) _ => apply J.mul_correct
  | |- encloses (I.div _ _ _) _ => apply J.div_correct
  | |- encloses (I.neg _) _ => apply J.neg_correct
  | |- encloses (I.abs _) _ => apply J.abs_correct
  | |- encloses (I.sqr _ _) _ => apply encloses_square
  | |- encloses (I.sqrt _ _) _ => apply J.sqrt_correct
  | |- encloses (I.exp _ _) _ => apply J.exp_correct
  | |- encloses (I.ln _ _) _ => apply J.ln_correct
  | |- encloses (I.sin _ _) _ => apply J.sin_correct
  | |- encloses (I.cos _ _) _ => apply J.cos_correct
  | |- encloses (I.atan _ _) _ => apply J.atan_correct
  | |- encloses (I.pi _) _ => apply I.pi_correct
  | |- encloses (I.fromZ _ _) _ => apply I.fromZ_correct
  | |- encloses I.nai _ => apply encloses_nai
  | |- encloses (power _ _) _ => apply encloses_power
  | |- encloses (ratio _) _ => apply encloses_ratio
  | |- encloses (count _) _ => apply encloses_count
  end;
  try lazymatch goal with
  | |- Interval.contains (I.convert ?X) (Xreal.Xreal ?x) => change (encloses X x)
  end.
Ltac enclose :=
  lazymatch goal with
  | H : encloses ?X _ |- encloses ?X _ => exact H
  | _ => tryif enclose_operation then enclose else solve [auto 20 with nocore ranges]
  end.
#[global] Hint Extern 9 (encloses _ _) => enclose_operation; enclose : ranges.

(** [Rmax] and [Rmin] in a form that [enclose] knows. The two widths add up. *)
Lemma Rmax_by_abs x y : Rmax x y = (x + y + Rabs (x - y)) / 2.
Proof. unfold Rmax. destruct Rle_dec; split_Rabs; lra. Qed.

Lemma Rmin_by_abs x y : Rmin x y = (x + y - Rabs (x - y)) / 2.
Proof. unfold Rmin. destruct Rle_dec; split_Rabs; lra. Qed.

(** * Quantities *)

(** The quantity exists, and is in the range. *)
Definition known (quantity : R -> Prop) (X : range) : Prop := exists v, quantity v /\ encloses X v.

(** The form of every soundness theorem. A computation that gives up returns [I.nai]. *)
Definition found (quantity : R -> Prop) (X : range) : Prop := I.bounded X = true -> known quantity X.

Lemma found_intro (quantity : R -> Prop) X v : quantity v -> encloses X v -> found quantity X.
Proof. now exists v. Qed.

Lemma found_nai quantity : found quantity I.nai.
Proof. discriminate. Qed.

Lemma found_if quantity (ok : bool) X : (ok = true -> found quantity X) -> found quantity (if ok then X else I.nai).
Proof. destruct ok; [auto | intro; apply found_nai]. Qed.
