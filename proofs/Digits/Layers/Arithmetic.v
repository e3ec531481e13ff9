(** One interface to two interval arithmetics: big floats, and doubles, which are some fifty times quicker. *)

From Coq Require Import Reals Lra ZArith List Bool Floats.
From Bignums Require Import BigZ.
From Interval Require Primitive_ops Float.
From Certsep Require Import Statements Ground.Vectors Ground.Doubles Digits.Ranges.
Import ListNotations.
Local Open Scope R_scope.

Class Arithmetic := {
  number : Type;
  holds : number -> R -> Prop;
  of_range : range -> number;
  to_range : number -> range;
  plus : number -> number -> number;
  minus : number -> number -> number;
  times : number -> number -> number;
  over : number -> number -> number;
  size : number -> number;
  root : number -> number;
  inner : list number -> list number -> number;
  either : number -> number -> number;
  both : number -> number -> number;
  from : number -> number;
  up_to : number -> number;
  exceeds_0 : number -> bool;
  inside : number -> number -> bool;
  (** It only chooses, so nothing is proved of it. *)
  ends_sooner : number -> number -> bool }.

Class Sound (A : Arithmetic) : Prop := {
  holds_of_range X x : encloses X x -> holds (of_range X) x;
  encloses_to_range X x : holds X x -> encloses (to_range X) x;
  holds_plus X Y x y : holds X x -> holds Y y -> holds (plus X Y) (x + y);
  holds_minus X Y x y : holds X x -> holds Y y -> holds (minus X Y) (x - y);
  holds_times X Y x y : holds X x -> holds Y y -> holds (times X Y) (x * y);
  holds_over X Y x y : holds X x -> holds Y y -> holds (over X Y) (x / y);
  holds_size X x : holds X x -> holds (size X) (Rabs x);
  holds_root X x : holds X x -> holds (root X) (R_sqrt.sqrt x);
  holds_inner X Y x y : Forall2 holds X x -> Forall2 holds Y y -> holds (inner X Y) (dot x y);
  holds_either X Y x y z : holds X x -> holds Y y -> x <= z <= y -> holds (either X Y) z;
  holds_one_of X Y x : holds X x \/ holds Y x -> holds (either X Y) x;
  holds_both X Y x : holds X x -> holds Y x -> holds (both X Y) x;
  holds_from X x y : holds X x -> x <= y -> holds (from X) y;
  holds_up_to X x y : holds X x -> y <= x -> holds (up_to X) y;
  exceeds_0_sound X x : exceeds_0 X = true -> holds X x -> 0 < x;
  inside_sound X Y x : inside X Y = true -> holds X x -> holds Y x }.

Declare Scope number_scope.
Delimit Scope number_scope with number.
Infix "+" := plus : number_scope.
Infix "-" := minus : number_scope.
Infix "*" := times : number_scope.
Infix "/" := over : number_scope.

(** As [enclose] *)
Ltac hold :=
  lazymatch goal with
  | H : holds ?X _ |- holds ?X _ => exact H
  | |- holds (plus _ _) _ => apply holds_plus; hold
  | |- holds (minus _ _) _ => apply holds_minus; hold
  | |- holds (times _ _) _ => apply holds_times; hold
  | |- holds (over _ _) _ => apply holds_over; hold
  | |- holds (size _) _ => apply holds_size; hold
  | |- holds (root _) _ => apply holds_root; hold
  | |- holds (of_range _) _ => apply holds_of_range; enclose
  | _ => solve [auto with nocore ranges]
  end.

Section Inner.
  Context {T : Type} (add mul : T -> T -> T) (zero : T).
  Fixpoint products (X Y : list T) : T := match X, Y with a :: X, b :: Y => add (mul a b) (products X Y) | _, _ => zero end.

  Lemma products_correct (P : T -> R -> Prop) : P zero 0 -> (forall X Y x y, P X x -> P Y y -> P (add X Y) (x + y)) ->
    (forall X Y x y, P X x -> P Y y -> P (mul X Y) (x * y)) ->
    forall X Y x y, Forall2 P X x -> Forall2 P Y y -> P (products X Y) (dot x y).
  Proof. intros Zero Add Mul X Y x y Each. revert Y y. induction Each; intros ? ? []; try exact Zero. apply Add; [now apply Mul | now apply IHEach]. Qed.
End Inner.

(** * Big floats *)

Definition big_floats (p : Precision) : Arithmetic :=
  {| number := range; holds := encloses; of_range X := X; to_range X := X;
     plus := I.add p; minus := I.sub p; times := I.mul p; over := I.div p; size := I.abs; root := I.sqrt p;
     inner := products (I.add p) (I.mul p) (I.fromZ p 0); either := I.join; both := I.meet; from := I.upper_extent; up_to := I.lower_extent;
     exceeds_0 := is_positive; inside := I.subset;
     ends_sooner X Y := match BigFloat.cmp (I.upper X) (I.upper Y) with Xreal.Xlt => true | _ => false end |}.

Lemma big_floats_sound p : Sound (big_floats p).
Proof.
  split; cbv beta iota delta [big_floats number holds of_range to_range plus minus times over size root inner either both from up_to exceeds_0 inside];
    intros; try enclose.
  - apply products_correct; try assumption; intros; enclose.
  - eapply encloses_join; eassumption.
  - now apply I.join_correct.
  - now apply I.meet_correct.
  - eapply I.upper_extent_correct; eassumption.
  - eapply I.lower_extent_correct; eassumption.
  - eapply is_positive_sound; eassumption.
  - eapply I.subset_correct; eassumption.
Qed.

(** * Doubles *)

Notation in_doubles X x := (Interval.contains (D.convert X) (Xreal.Xreal x)).

Definition exactly (x : float) : BigFloat.type :=
  match Double.toF x with
  | Basic.Fnan => Specific_ops.Fnan
  | Basic.Fzero => Specific_ops.Float BigZ.zero BigZ.zero
  | Basic.Float negative m e => Specific_ops.Float (BigZ.of_Z (if negative then Zneg m else Zpos m)) (BigZ.of_Z e)
  end.

Lemma exactly_correct x : BigFloat.toX (exactly x) = Double.toX x.
Proof.
  unfold exactly, Double.toX. destruct Double.toF as [| | negative m e]; try reflexivity.
  unfold BigFloat.toX, BigFloat.toF. generalize (Specific_bigint.BigIntRadix2.mantissa_sign_correct (BigZ.of_Z (if negative then Zneg m else Zpos m))).
  unfold Specific_bigint.BigIntRadix2.MtoZ, Specific_bigint.BigIntRadix2.EtoZ. rewrite !BigZ.spec_of_Z.
  destruct Specific_bigint.BigIntRadix2.mantissa_sign as [| [] n], negative; try easy; now intros [[= <-] _].
Qed.

Definition lengthened (X : D.type) : range :=
  match X with Float.Inan => I.nai | Float.Ibnd l u => Float.Ibnd (exactly l) (exactly u) end.

Lemma lengthened_correct X x : in_doubles X x -> encloses (lengthened X) x.
Proof.
  destruct X as [| l u]; [easy |]. unfold encloses, lengthened, D.convert, I.convert. change (I.F.valid_lb _ && _) with true. cbv iota.
  change I.F.toX with BigFloat.toX. rewrite !exactly_correct. destruct andb; [easy | simpl; lra].
Qed.

(** A guess, which [shortened] checks. *)
Definition double_below (x : BigFloat.type) : float :=
  match x with
  | Specific_ops.Fnan => nan
  | Specific_ops.Float m e =>
      let extra := BigZ.max 0 (BigZ.log2 (BigZ.abs m) - 52) in let kept := BigZ.to_Z (BigZ.shiftr m extra) in
      let y := Z.ldexp (of_uint63 (Uint63.of_Z (Z.abs kept))) (BigZ.to_Z (e + extra)) in
      match kept with Z0 => zero | Zpos _ => next_down y | Zneg _ => next_down (- y) end
  end.

Definition shortened (X : range) : D.type :=
  let l := double_below (I.lower X) in let u := (- double_below (I.lower (I.neg X)))%float in
  if Double.valid_lb l && Double.valid_ub u && I.subset X (lengthened (Float.Ibnd l u)) then Float.Ibnd l u else Float.Inan.

Lemma shortened_correct X x : encloses X x -> in_doubles (shortened X) x.
Proof.
  intro In. unfold shortened. generalize (double_below (I.lower X)) (- double_below (I.lower (I.neg X)))%float. intros l u.
  destruct andb eqn:Ok; [| easy]. apply andb_prop in Ok as [Valid Within%(I.subset_correct _ _ _ In)].
  unfold lengthened, I.convert in Within. change (I.F.valid_lb _ && _) with true in Within. change I.F.toX with BigFloat.toX in Within.
  rewrite !exactly_correct in Within. unfold D.convert. change (D.F.valid_lb l && _) with (Double.valid_lb l && Double.valid_ub u). now rewrite Valid.
Qed.

Definition doubles : Arithmetic := let p := Double.PtoP 53 in
  {| number := D.type; holds X x := in_doubles X x; of_range := shortened; to_range := lengthened;
     plus := D.add p; minus := D.sub p; times := D.mul p; over := D.div p; size := D.abs; root := D.sqrt p;
     inner := products (D.add p) (D.mul p) D.zero; either := D.join; both := D.meet; from := D.upper_extent; up_to := D.lower_extent;
     exceeds_0 X := match D.sign_strict X with Xreal.Xgt => true | _ => false end; inside := D.subset;
     ends_sooner X Y := (D.upper X <? D.upper Y)%float |}.

Lemma doubles_sound : Sound doubles.
Proof.
  split; cbv beta iota zeta delta [doubles number holds of_range to_range plus minus times over size root inner either both from up_to exceeds_0 inside].
  - apply shortened_correct.
  - apply lengthened_correct.
  - apply DJ.add_correct.
  - apply DJ.sub_correct.
  - apply DJ.mul_correct.
  - apply DJ.div_correct.
  - apply DJ.abs_correct.
  - apply DJ.sqrt_correct.
  - apply (products_correct _ _ _ (fun X x => in_doubles X x)); [apply DJ.zero_correct | apply DJ.add_correct | apply DJ.mul_correct].
  - intros X Y x y z. apply DJ.join_correct.
  - intros X Y x. apply D.join_correct.
  - intros X Y x. apply D.meet_correct.
  - intros X x y. apply D.upper_extent_correct.
  - intros X x y. apply D.lower_extent_correct.
  - intros X x. generalize (D.sign_strict_correct X). destruct D.sign_strict; try discriminate. intros Sign _ In. apply (Sign _ In).
  - intros X Y x Within In. exact (D.subset_correct _ _ _ In Within).
Qed.
