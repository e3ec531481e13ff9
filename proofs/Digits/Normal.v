(** The normal distribution and the smoothed ReLU in interval arithmetic. *)

From Coq Require Import Reals Lra Lia Psatz ZArith List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Digits.Ranges.
From Certsep.Ground Require Import Basics Gaussian Ramp.
Import ListNotations.
Local Open Scope R_scope.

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

Lemma far_tail cut x : 1 <= cut <= x -> 0 <= Phi (- x) <= phi cut /\ 0 <= ramp (- x) <= phi cut.
Proof.
  intro Far. generalize (Phi_bounds (- x)) (Phi_increasing (- x) (- cut)) (ramp_nonneg (- x))
    (ramp_increasing (- x) (- cut)) (ramp_le_phi cut).
  assert (Phi (- cut) <= phi cut); [| lra]. eapply Rle_trans; [apply Phi_tail_le; lra |].
  apply Rle_div_l; [| generalize (phi_pos cut)]; nra.
Qed.

Section Precision.
  Context {p : Precision}.

  Definition relu' (X : range) : range := ((X + abs' X) / #2)%range.

  Lemma encloses_relu X x : encloses X x -> encloses (relu' X) (relu x).
  Proof. intro. rewrite relu_abs. unfold relu'. enclose. Qed.

  (** Sums until a term is in [Window], and returns that term too. *)
  Fixpoint series (inverses : list range) (Window Square Term Sum : range) : range * range :=
    match inverses with
    | [] => (Term, Sum)
    | Inverse :: rest =>
        if I.subset Term Window then (Term, Sum)
        else let Next := (Term * Square * Inverse)%range in series rest Window Square Next (Sum + Next)%range
    end.

  Definition odd_inverses (first number : nat) : list range :=
    map (fun k => #1 / (#2 * count k + #3))%range (seq first number).

  Lemma series_correct Window Square x number : encloses Square (x ^ 2) -> forall k Term Sum,
    encloses Term (term k x) -> encloses Sum (partial_sum k x) ->
    let result := series (odd_inverses k number) Window Square Term Sum in
    exists j, encloses (fst result) (term j x) /\ encloses (snd result) (partial_sum j x).
  Proof.
    intro HSquare. induction number as [| number IH]; intros k Term Sum HT HS; [now exists k |].
    cbn [odd_inverses seq map series]. destruct I.subset; [now exists k |].
    assert (encloses (Term * Square * (#1 / (#2 * count k + #3)))%range (term (S k) x)).
    { cbn [term]. unfold Rdiv. rewrite <- (Rmult_1_l (/ _)). enclose. }
    apply (IH (S k)); [easy | cbn [partial_sum]; enclose].
  Qed.

  (** Phi and ramp, each to about phi(cut) and the rounding. Apply it to [cut] once, and keep the
      result: that shares the constants. *)
  Definition normal' (cut : positive) : range -> range * range :=
   (let One := #1 in let Half := One / #2 in let Cut := #(Zpos cut) in
    let Peak := One / sqrt' (#2 * PI') in
    let phi' Square := exp' (- Square * Half) * Peak in
    let Small := I.join #0 (phi' (square' Cut)) in
    let Window := around #0 (Small / square' Cut) in
    let inverses := odd_inverses 0 (Pos.to_nat (2 * cut * cut + 8)) in
    fun X =>
      if is_positive (X - Cut) then (One - Small, X + Small)
      else if is_positive (- X - Cut) then (Small, Small)
      else let Square := square' X in let Density := phi' Square in
           let result := series inverses Window Square X X in
           let Slope := around (Half + Density * snd result) (abs' (Square * fst result)) in
           (Slope, X * Slope + Density))%range.

  Theorem normal_correct cut X x : encloses X x ->
    encloses (fst (normal' cut X)) (Phi x) /\ encloses (snd (normal' cut X)) (ramp x).
  Proof.
    intro HX. unfold normal'. set (Small := I.join _ _). set (c := IZR (Zpos cut)).
    assert (Hc : 1 <= c) by (apply IZR_le; lia).
    assert (Density : forall y, phi y = exp (- y ^ 2 * (1 / 2)) * (1 / sqrt (2 * PI)))
      by (intro; unfold phi, Rdiv; now rewrite !Rmult_1_l).
    assert (Tail : forall y, c <= y -> encloses Small (Phi (- y)) /\ encloses Small (ramp (- y))).
    { intros y Far. split; apply (encloses_join _ _ 0 (phi c)); try (now apply far_tail);
        rewrite ?Density; unfold c; enclose. }
    destruct is_positive eqn:Right; [| clear Right; destruct is_positive eqn:Left]; cbn [fst snd].
    - apply (is_positive_sound _ (x - c)) in Right; [| enclose]. destruct (Tail x) as [Mass Mean]; [lra |].
      rewrite ramp_reflect. replace (Phi x) with (1 - Phi (- x)) by (rewrite Phi_opp; ring).
      split; [clear Mean | clear Mass]; enclose.
    - apply (is_positive_sound _ (- x - c)) in Left; [| enclose].
      rewrite <- (Ropp_involutive x). apply Tail. lra.
    - set (result := series _ _ _ _ _). set (Slope := around _ _).
      assert (encloses Slope (Phi x)); [| split; [easy | unfold ramp; rewrite Density; enclose]].
      assert (exists j, encloses (fst result) (term j x) /\ encloses (snd result) (partial_sum j x))
        as (j & ? & ?) by (apply series_correct; cbn [term partial_sum]; enclose).
      apply (encloses_around _ _ _ _ _ (Phi_series j x)); rewrite ?Density; enclose.
  Qed.

  Lemma encloses_Phi cut X x : encloses X x -> encloses (fst (normal' cut X)) (Phi x).
  Proof. apply normal_correct. Qed.

  Lemma encloses_ramp cut X x : encloses X x -> encloses (snd (normal' cut X)) (ramp x).
  Proof. apply normal_correct. Qed.
End Precision.

#[global] Hint Resolve encloses_relu encloses_Phi encloses_ramp : ranges.
