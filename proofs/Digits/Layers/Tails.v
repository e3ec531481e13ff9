(** Phi and R on the negative axis, from a table of Taylor polynomials. *)

From Coq Require Import Reals Lra Lia Psatz ZArith List Bool.
From Coquelicot Require Import Hierarchy Derive AutoDerive.
From Certsep Require Import Statements Ground.Basics Ground.Gaussian Ground.Ramp Ground.Taylor Digits.Ranges Digits.Normal Digits.Layers.Arithmetic.
Import ListNotations.
Local Open Scope R_scope.

(** * The derivatives of R *)

Fixpoint derived (k : nat) (z : R) : R :=
  match k with
  | O => ramp z
  | S j => match j with O => Phi z | S i => (1 - INR i) * derived i z - z * derived j z end
  end.

Lemma derived_SS k z : derived (S (S k)) z = (1 - INR k) * derived k z - z * derived (S k) z.
Proof. reflexivity. Qed.

Lemma derived_derive k (z : R) : is_derive (derived k) z (derived (S k) z).
Proof.
  enough (is_derive (derived k) z (derived (S k) z) /\ is_derive (derived (S k)) z (derived (S (S k)) z)) by easy.
  induction k as [| k [This Next]].
  - split; [apply ramp_derive |]. replace (derived 2 z) with (phi z) by (simpl; unfold ramp; ring). apply Phi_derive.
  - split; [easy |]. apply (is_derive_ext _ _ _ _ (fun t => eq_sym (derived_SS k t))). rewrite (derived_SS (S k)), S_INR.
    revert This Next. generalize (derived k) (derived (S k)) (derived (S (S k)) z). intros f g y This Next.
    auto_derive; [repeat split; eexists; eassumption |].
    rewrite (is_derive_unique (fun x : R => f x) _ _ This), (is_derive_unique (fun x : R => g x) _ _ Next). ring.
Qed.

Section Table.
  Context {p : Precision} {A : Arithmetic} {sound : Sound A}.
  Variables (cut : positive) (degree : nat).

  Fixpoint derived' (Z This Next : range) (k n : nat) : list range :=
    match n with O => [] | S n => This :: derived' Z Next ((#1 - count k) * This - Z * Next)%range (S k) n end.

  Definition derivatives (l : list range) (k : nat) (z : R) : Prop := forall i, encloses (nth i l I.nai) (derived (k + i) z).

  Lemma derived_correct Z z n : encloses Z z -> forall This Next k, encloses This (derived k z) -> encloses Next (derived (S k) z) ->
    derivatives (derived' Z This Next k n) k z.
  Proof.
    intro HZ. induction n as [| n IH]; intros This Next k HT HN [| i]; try apply encloses_nai; [now rewrite Nat.add_0_r |].
    rewrite <- Nat.add_succ_comm. apply IH; [easy | rewrite derived_SS; enclose].
  Qed.

  Fixpoint coefficients (j : nat) (At Near : list range) (Factorial : range) (k n : nat) : list number :=
    match n with
    | O => [of_range (nth (j + k) Near I.nai / Factorial)%range]
    | S n => of_range (nth (j + k) At I.nai / Factorial)%range :: coefficients j At Near (count (S k) * Factorial)%range (S k) n
    end.

  Fixpoint horner' (X : number) (l : list number) : number :=
    match l with [] => X | [C] => C | C :: l => (C + X * horner' X l)%number end.

  Lemma horner_correct j At Near a b X x n : derivatives At 0 a -> derivatives Near 0 b -> holds X x ->
    forall Factorial k, encloses Factorial (INR (fact k)) -> holds (horner' X (coefficients j At Near Factorial k n)) (horner (fun i => derived (j + i)) a b x k n).
  Proof.
    intros HA HN HX. induction n as [| n IH]; intros Factorial k HF; cbn [coefficients horner].
    - apply holds_of_range, J.div_correct; [apply HN | easy].
    - specialize (IH (count (S k) * Factorial)%range (S k) ltac:(rewrite fact_simpl, mult_INR; enclose)).
      destruct n; (apply holds_plus; [apply holds_of_range, J.div_correct; [apply HA | easy] | now apply holds_times]).
  Qed.

  (** Phi and R at -t, for a t in the range *)
  Definition are_tails (F : number -> number * number) : Prop :=
    forall T t, holds T t -> 0 <= t -> holds (fst (F T)) (Phi (- t)) /\ holds (snd (F T)) (ramp (- t)).

  Definition roughly : number * number := let Unit := of_range (I.join #0 #1)%range in (Unit, Unit).

  Lemma roughly_correct : are_tails (fun _ => roughly).
  Proof.
    intros _ t _ Ht. generalize (Phi_bounds (- t)) (ramp_nonneg (- t)) (ramp_le_phi t Ht) (phi_le_exp t) (exp_le (- t ^ 2 / 2) 0 ltac:(nra)).
    rewrite exp_0. split; apply holds_of_range, (encloses_join _ _ 0 1); lra || enclose.
  Qed.

  (** For t within [Reach] of [Middle]. Both functions increase, which bounds them on the whole cell. *)
  Definition cell (normal : range -> range * range) (otherwise : number * number) (Middle Reach : range) : number -> number * number :=
    let Z := (- Middle)%range in let Here := normal Z in let High := normal (Z + Reach)%range in
    let At := derived' Z (snd Here) (fst Here) 0 (degree + 3) in
    let Near := derived' (around Z Reach) (I.join (#0)%range (snd High)) (I.join (#0)%range (fst High)) 0 (degree + 3) in
    let slope := coefficients 1 At Near (#1)%range 0 (S degree) in let value := coefficients 0 At Near (#1)%range 0 (S degree) in
    let Centre := of_range Middle in let Radius := of_range Reach in
    fun T => let X := (Centre - T)%number in if exceeds_0 (Radius - size X)%number then (horner' X slope, horner' X value) else otherwise.

  Lemma cell_correct Middle Reach m h : encloses Middle m -> encloses Reach h -> are_tails (cell (normal' cut) roughly Middle Reach).
  Proof.
    intros HM HR T t HT Ht. unfold cell. set (At := derived' (- Middle)%range _ _ _ _). set (Near := derived' _ _ _ _ _).
    destruct exceeds_0 eqn:Close; [| now apply (roughly_correct T)]. apply (exceeds_0_sound _ (h - Rabs (m - t))) in Close; [| hold].
    assert (Each : forall j, holds (horner' (of_range Middle - T)%number (coefficients j At Near (#1)%range 0 (S degree))) (derived j (- t)));
      [| exact (conj (Each 1%nat) (Each 0%nat))].
    intro j. replace (- t) with (- m + (m - t)) by ring.
    destruct (taylor (fun i => derived (j + i)) (- m) (m - t) degree) as (u & Hu & Is); [intros; rewrite Nat.add_succ_r; apply derived_derive |].
    rewrite Nat.add_0_r in Is. rewrite Is.
    assert (Within : - m - h <= - m + u * (m - t) <= - m + h) by (split_Rabs; nra).
    apply horner_correct; [apply derived_correct; cbn [derived]; enclose | apply derived_correct; cbn [derived] | hold | apply I.fromZ_correct].
    - refine (encloses_join _ _ _ _ _ _ _ Within); enclose.
    - apply (encloses_join _ _ 0 (ramp (- m + h))); [enclose .. | split; [apply ramp_nonneg | now apply ramp_increasing]].
    - apply (encloses_join _ _ 0 (Phi (- m + h))); [enclose .. | split; [apply Phi_bounds | now apply Phi_increasing]].
  Qed.

  (** Halves the range [levels] times. The cells overlap, as t is known only roughly. *)
  Fixpoint halving (leaf : range -> range -> number -> number * number) (levels : nat) (Middle Reach : range) : number -> number * number :=
    match levels with
    | O => leaf Middle (Reach * #9 / #8)%range
    | S n => let Half := (Reach / #2)%range in let Centre := of_range Middle in
             let near := halving leaf n (Middle - Half)%range Half in let far := halving leaf n (Middle + Half)%range Half in
             fun T => if ends_sooner T Centre then near T else far T
    end.

  (** For t up to a little past [cut] - 1. Apply it to [levels] once, and keep the result. *)
  Definition tails (levels : nat) : number -> number * number :=
    let Half := ((#(Zpos cut) - #1) / #2)%range in halving (cell (normal' cut) roughly) levels Half Half.

  Theorem tails_correct levels : are_tails (tails levels).
  Proof.
    enough (All : forall Middle Reach m h, encloses Middle m -> encloses Reach h -> are_tails (halving (cell (normal' cut) roughly) levels Middle Reach))
      by (eapply All; instantiate (1 := (IZR (Zpos cut) - 1) / 2); enclose).
    induction levels as [| n IH]; intros Middle Reach m h HM HR; cbn [halving]; [apply (cell_correct _ _ m (h * 9 / 8)); enclose |].
    intro T. destruct ends_sooner; [apply (IH _ _ (m - h / 2) (h / 2)) | apply (IH _ _ (m + h / 2) (h / 2))]; enclose.
  Qed.
End Table.
