(** Interval arithmetic on primitive floats, with enclosures of the normal distribution. *)

From Coq Require Import Reals Lra Lia Psatz ZArith List.
From Coquelicot Require Import Coquelicot.
From Interval Require Xreal Interval Float_full Primitive_ops.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Gaussian Ramp.
Local Open Scope R_scope.

Module I := Float_full.FloatIntervalFull Primitive_ops.PrimitiveFloat.
Module Sound := Interval.IntervalExt I.

Definition range : Type := I.type.
Definition encloses (X : range) (x : R) : Prop := Interval.contains (I.convert X) (Xreal.Xreal x).

Declare Scope range_scope.
Delimit Scope range_scope with range.
Bind Scope range_scope with range.

(** * Operations. A primed name encloses the function of the same name. *)

Definition precision := I.F.PtoP 53.
Definition whole : Z -> range := I.fromZ precision.
Definition plus' : range -> range -> range := I.add precision.
Definition minus' : range -> range -> range := I.sub precision.
Definition mult' : range -> range -> range := I.mul precision.
Definition div' : range -> range -> range := I.div precision.
Definition opp' : range -> range := I.neg.
Definition abs' : range -> range := I.abs.
Definition square' : range -> range := I.sqr precision.
Definition sqrt' : range -> range := I.sqrt precision.
Definition exp' : range -> range := I.exp precision.
Definition PI' : range := I.pi precision.
Definition between : range -> range -> range := I.join.

Infix "+" := plus' : range_scope.
Infix "-" := minus' : range_scope.
Infix "*" := mult' : range_scope.
Infix "/" := div' : range_scope.
Notation "- X" := (opp' X) : range_scope.

Lemma encloses_whole k : encloses (whole k) (IZR k).
Proof. apply I.fromZ_correct. Qed.

Lemma encloses_PI : encloses PI' PI.
Proof. apply I.pi_correct. Qed.

Section Operations.
  Variables (X Y : range) (x y : R).
  Hypotheses (Hx : encloses X x) (Hy : encloses Y y).

  Lemma encloses_plus : encloses (X + Y) (x + y).
  Proof. now apply Sound.add_correct. Qed.
  Lemma encloses_minus : encloses (X - Y) (x - y).
  Proof. now apply Sound.sub_correct. Qed.
  Lemma encloses_mult : encloses (X * Y) (x * y).
  Proof. now apply Sound.mul_correct. Qed.
  Lemma encloses_div : encloses (X / Y) (x / y).
  Proof. now apply Sound.div_correct. Qed.
  Lemma encloses_opp : encloses (- X) (- x).
  Proof. exact (Sound.neg_correct _ _ Hx). Qed.
  Lemma encloses_abs : encloses (abs' X) (Rabs x).
  Proof. exact (Sound.abs_correct _ _ Hx). Qed.
  Lemma encloses_square : encloses (square' X) (x ^ 2).
  Proof. rewrite <- Rsqr_pow2. exact (Sound.sqr_correct _ _ _ Hx). Qed.
  Lemma encloses_sqrt : encloses (sqrt' X) (sqrt x).
  Proof. exact (Sound.sqrt_correct _ _ _ Hx). Qed.
  Lemma encloses_exp : encloses (exp' X) (exp x).
  Proof. exact (Sound.exp_correct _ _ _ Hx). Qed.
  Lemma encloses_between z : x <= z <= y -> encloses (between X Y) z.
  Proof. now apply Sound.join_correct. Qed.
End Operations.

Definition surely_positive (X : range) : bool :=
  match I.sign_strict X with Xreal.Xgt => true | _ => false end.

Lemma surely_positive_sound X x : surely_positive X = true -> encloses X x -> 0 < x.
Proof.
  unfold surely_positive. generalize (I.sign_strict_correct X).
  destruct I.sign_strict; try discriminate. intros Sign _ Hx. apply (Sign _ Hx).
Qed.

Create HintDb enclosure discriminated.
#[global] Hint Constants Opaque : enclosure.
#[global] Hint Resolve encloses_whole encloses_PI encloses_plus encloses_minus encloses_mult
  encloses_div encloses_opp encloses_abs encloses_square encloses_sqrt encloses_exp : enclosure.

(** Proves that an expression in ranges encloses the same expression in real numbers. *)
Ltac enclose := solve [auto 30 with nocore enclosure].

Definition relu' (X : range) : range := (X + abs' X) / whole 2.
Definition min' (X Y : range) : range := (X + Y - abs' (X - Y)) / whole 2.

Lemma encloses_relu X x : encloses X x -> encloses (relu' X) (relu x).
Proof. intro. rewrite relu_abs. unfold relu'. enclose. Qed.

Lemma encloses_min X Y x y : encloses X x -> encloses Y y -> encloses (min' X Y) (Rmin x y).
Proof.
  intros. replace (Rmin x y) with ((x + y - Rabs (x - y)) / 2); [unfold min'; enclose |].
  unfold Rmin. destruct Rle_dec; split_Rabs; lra.
Qed.

(** * The normal density and distribution *)

Definition sqrt_2PI' : range := sqrt' (whole 2 * PI').
Definition phi' (X : range) : range := exp' (- square' X / whole 2) / sqrt_2PI'.

Lemma encloses_phi X x : encloses X x -> encloses (phi' X) (phi x).
Proof. intro. unfold phi', phi, sqrt_2PI'. enclose. Qed.

#[global] Hint Resolve encloses_relu encloses_min encloses_phi : enclosure.

(** L3.2: Phi z is 1/2 plus phi z times the sum of the terms z^(2k+1)/(2k+1)!!. *)
Fixpoint term (k : nat) (z : R) : R :=
  match k with O => z | S j => term j z * z ^ 2 / (2 * INR j + 3) end.

Fixpoint partial_sum (k : nat) (z : R) : R :=
  match k with O => z | S j => partial_sum j z + term (S j) z end.

Lemma term_derive k (z : R) :
  is_derive (term (S k)) z (z * term k z) /\ is_derive (partial_sum k) z
    (1 + z * partial_sum k z - z * term k z).
Proof.
  induction k as [| k [Term Sum]]; [split; simpl; auto_derive; easy || field |].
  pose proof (pos_INR k). split.
  - change (term (S (S k))) with (fun z => term (S k) z * z ^ 2 / (2 * INR (S k) + 3)).
    remember (term (S k)) as t eqn:Ht. rewrite S_INR. auto_derive; [eexists; apply Term |].
    rewrite (is_derive_unique (fun x : R => t x) _ _ Term), Ht. simpl. field. lra.
  - evar_last; [apply (is_derive_plus (V := R_NormedModule) _ _ _ _ _ Sum Term) |].
    cbn [partial_sum]. as_reals. ring.
Qed.

Lemma term_abs_le k x z : Rabs x <= Rabs z -> Rabs (term k x) <= Rabs (term k z).
Proof.
  intro H. induction k; [easy |]. cbn [term]. unfold Rdiv.
  rewrite (Rabs_mult (term k z * _)), (Rabs_mult (term k z)).
  apply Rabs_mult_le; [apply Rabs_mult_le; [easy | split_Rabs; nra] | lra].
Qed.

Lemma Phi_series k z :
  Rabs (Phi z - (1 / 2 + phi z * partial_sum k z)) <= Rabs (z ^ 2 * term k z).
Proof.
  set (f := fun x => Phi x - phi x * partial_sum k x).
  assert (Zero : term k 0 = 0 /\ partial_sum k 0 = 0) by (induction k; simpl; lra).
  replace (Phi z - _) with (f z - f 0) by (unfold f; rewrite Phi_0, (proj2 Zero); ring).
  replace (z ^ 2 * _) with (z * term k z * (z - 0)) by ring. rewrite Rabs_mult.
  apply (bounded_variation f (fun x => phi x * (x * term k x))). intro x.
  rewrite !Rminus_0_r. intro Hx. destruct (term_derive k x) as [_ Sum]. split.
  - unfold f. auto_derive; [eexists; apply Sum |].
    rewrite (is_derive_unique (fun x : R => partial_sum k x) _ _ Sum). ring.
  - rewrite <- (Rmult_1_l (Rabs (z * _))), (Rabs_mult z).
    apply Rabs_mult_le; [| now apply Rabs_mult_le, term_abs_le].
    generalize (phi_pos x) (phi_le_exp x) (exp_le (- x ^ 2 / 2) 0 ltac:(nra)). rewrite exp_0.
    split_Rabs; lra.
Qed.

(** The k-th term, the partial sum, and the next divisor, from z and its square. *)
Fixpoint series (k : nat) (X Square : range) : range * range * range :=
  match k with
  | O => (X, X, whole 3)
  | S j => let '(T, Sum, Divisor) := series j X Square in
           let Next := (T * Square / Divisor)%range in (Next, Sum + Next, Divisor + whole 2)%range
  end.

Lemma encloses_series k X x : encloses X x ->
  let '(T, Sum, Divisor) := series k X (square' X) in
  encloses T (term k x) /\ encloses Sum (partial_sum k x) /\ encloses Divisor (2 * INR k + 3).
Proof.
  intro Hx. induction k as [| k IH]; cbn [series term partial_sum].
  - replace (2 * INR 0 + 3) with 3 by (simpl; ring). do 2 (split; [easy |]). enclose.
  - destruct series as [[T Sum] Divisor], IH as (HT & HSum & HDivisor).
    replace (2 * INR (S k) + 3) with (2 * INR k + 3 + 2) by (rewrite S_INR; ring).
    split; [| split]; enclose.
Qed.

Definition Phi_by_series (k : nat) (X : range) : range :=
  let '(T, Sum, _) := series k X (square' X) in
  let Main := (whole 1 / whole 2 + phi' X * Sum)%range in
  let Error := abs' (square' X * T) in
  between (Main - Error) (Main + Error).

Lemma encloses_Phi_by_series k X x : encloses X x -> encloses (Phi_by_series k X) (Phi x).
Proof.
  intro Hx. unfold Phi_by_series. generalize (encloses_series k X x Hx).
  destruct series as [[T Sum] Divisor]. intros (HT & HSum & _).
  pose proof (Phi_series k x) as Bound. apply Rabs_le_between' in Bound.
  refine (encloses_between _ _ _ _ _ _ _ Bound); enclose.
Qed.

Definition Phi' (X : range) : range :=
  if surely_positive (X - whole 6) then between (whole 1 - phi' X / X) (whole 1)
  else if surely_positive (- X - whole 6) then between (whole 0) (phi' (- X) / - X)
  else Phi_by_series 80 X.

Lemma encloses_Phi X x : encloses X x -> encloses (Phi' X) (Phi x).
Proof.
  intro Hx. unfold Phi'. pose proof (Phi_bounds x).
  destruct (surely_positive (X - whole 6)) eqn:Right;
    [| destruct (surely_positive (- X - whole 6)) eqn:Left].
  - apply (surely_positive_sound _ (x - 6)) in Right; [| enclose].
    apply (encloses_between _ _ (1 - phi x / x) 1); [enclose .. |].
    generalize (Phi_tail_le x). rewrite Phi_opp. lra.
  - apply (surely_positive_sound _ (- x - 6)) in Left; [| enclose].
    apply (encloses_between _ _ 0 (phi (- x) / - x)); [enclose .. |].
    generalize (Phi_tail_le (- x)). rewrite Ropp_involutive. lra.
  - now apply encloses_Phi_by_series.
Qed.

(** Phi is costly, so [ramp'] takes its enclosure as an argument. *)
Definition ramp' (X Slope : range) : range := X * Slope + phi' X.

Lemma encloses_ramp X Slope x :
  encloses X x -> encloses Slope (Phi x) -> encloses (ramp' X Slope) (ramp x).
Proof. intros. unfold ramp', ramp. enclose. Qed.

#[global] Hint Resolve encloses_Phi encloses_ramp : enclosure.
