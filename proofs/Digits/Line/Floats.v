(** Long products in floating point: of complex numbers with a relative error, and of upper bounds. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz ZArith List.
From Bignums Require Import BigZ.
From Coquelicot Require Import Rcomplements Complex.
From Certsep Require Import Statements Ground.Basics.
From Certsep.Digits Require Import Ranges Parity.Fixed Parity.Rule Product.Rule.
Import ListNotations.
Local Open Scope R_scope.

(** * A product over the coordinates, with equal neighbours by squaring *)

Lemma by_squaring {A} (P : nat -> A -> Prop) op X n : (forall i j X Y, P i X -> P j Y -> P (i + j)%nat (op X Y)) ->
  P 1%nat X -> P (Pos.to_nat n) (Pos.iter_op op n X).
Proof. intro Op. unfold Pos.to_nat. generalize 1%nat. revert X. induction n; cbn [Pos.iter_op]; auto. Qed.

Definition over_runs {A} (op : A -> A -> A) (each : Q -> A) (t : list Q) : A :=
  let run e := Pos.iter_op op (snd e) (each (fst e)) in
  match runs t with [] => each 0%Q | e :: g => fold_left (fun X e => op X (run e)) g (run e) end.

Lemma over_runs_correct {A} (P : vector -> A -> Prop) op each t : t <> [] ->
  (forall l r X Y, P l X -> P r Y -> P (l ++ r) (op X Y)) -> (forall x, P [Q2R x] (each x)) -> P (map Q2R t) (over_runs op each t).
Proof.
  intros Some Op Each.
  assert (Run : forall e, P (repeat (Q2R (fst e)) (Pos.to_nat (snd e))) (Pos.iter_op op (snd e) (each (fst e)))).
  { intro e. apply (by_squaring (fun j => P (repeat (Q2R (fst e)) j))), Each. intros. rewrite repeat_app. now apply Op. }
  unfold over_runs.
  pose proof (expand_runs t) as Same. destruct (runs t) as [| e g]; [now destruct t |]. rewrite <- Same. clear Same. cbn [expand flat_map].
  generalize (Run e). generalize (repeat (Q2R (fst e)) (Pos.to_nat (snd e))) (Pos.iter_op op (snd e) (each (fst e))).
  induction g as [| e' g IH]; intros l X HX; cbn [flat_map fold_left]; [now rewrite app_nil_r |]. rewrite app_assoc. apply IH, Op, Run. easy.
Qed.

(** * Powers of two *)

Definition whole (m : bigZ) : R := IZR (BigZ.to_Z m).
Definition two (e : bigZ) : R := Raux.bpow Zaux.radix2 (BigZ.to_Z e).
Definition exactly (m e : bigZ) : range := let X := Specific_ops.Float m e in Float.Ibnd X X.

Lemma two_pos e : 0 < two e.
Proof. apply Raux.bpow_gt_0. Qed.

Lemma two_plus e e' : two (e + e')%bigZ = two e * two e'.
Proof. unfold two. rewrite BigZ.spec_add. apply Raux.bpow_plus. Qed.

Lemma two_opp e : two (- e)%bigZ = / two e.
Proof. unfold two. rewrite BigZ.spec_opp. apply Raux.bpow_opp. Qed.

Lemma two_whole e : (0 <= BigZ.to_Z e)%Z -> two e = IZR (2 ^ BigZ.to_Z e).
Proof. intro. symmetry. now apply (Raux.IZR_Zpower Zaux.radix2). Qed.

Lemma encloses_exactly m e : encloses (exactly m e) (whole m * two e).
Proof.
  assert (Is : BigFloat.toX (Specific_ops.Float m e) = Xreal.Xreal (whole m * two e)).
  { unfold BigFloat.toX, BigFloat.toF, whole. generalize (Specific_bigint.BigIntRadix2.mantissa_sign_correct m). unfold Specific_bigint.BigIntRadix2.MtoZ.
    destruct Specific_bigint.BigIntRadix2.mantissa_sign as [| [] size]; [intros ->; now rewrite Rmult_0_l | ..];
      intros [-> _]; cbn [Basic.FtoX]; now rewrite Basic.FtoR_split. }
  change (Interval.contains (Interval.Ibnd (BigFloat.toX (Specific_ops.Float m e)) (BigFloat.toX (Specific_ops.Float m e))) (Xreal.Xreal (whole m * two e))).
  rewrite Is. split; apply Rle_refl.
Qed.

Lemma shift_error m s : Rabs (whole (BigZ.shiftr m s) * two s - whole m) <= two s.
Proof.
  unfold whole. rewrite BigZ.spec_shiftr. pose proof (two_pos s) as Pos. destruct (Z.le_ge_cases 0 (BigZ.to_Z s)) as [Right | Left].
  - rewrite two_whole, Z.shiftr_div_pow2 in * by easy. pose proof (floor_error (BigZ.to_Z m) _ (lt_IZR _ _ Pos)) as Floor.
    apply (Rmult_le_compat_r _ _ _ (Rabs_pos (IZR (2 ^ BigZ.to_Z s)))) in Floor. rewrite <- Rabs_mult, Rmult_1_l, (Rabs_pos_eq (IZR _)) in Floor by lra.
    revert Floor. apply Rle_trans, Req_le, f_equal. field. lra.
  - rewrite Z.shiftr_mul_pow2, mult_IZR, <- BigZ.spec_opp, <- two_whole, two_opp by (rewrite ?BigZ.spec_opp; lia).
    replace (_ - _) with 0 by (field; lra). rewrite Rabs_R0. lra.
Qed.

(** * Upper bounds *)

Definition covers (X : bigZ * bigZ) (x : R) : Prop := x <= whole (fst X) * two (snd X).
Definition times_up (X Y : bigZ * bigZ) : bigZ * bigZ :=
  (let m := fst X * fst Y in let s := BigZ.log2 m - 24 in (BigZ.shiftr m s + 1, snd X + snd Y + s))%bigZ.

Lemma covers_times X Y x y : 0 <= x -> 0 <= y -> covers X x -> covers Y y -> covers (times_up X Y) (x * y).
Proof.
  unfold covers, times_up. cbn [fst snd]. set (s := (_ - 24)%bigZ). intros Hx Hy HX HY.
  apply (Rle_trans _ _ _ (Rmult_le_compat _ _ _ _ Hx Hy HX HY)). generalize (shift_error (fst X * fst Y)%bigZ s). unfold whole.
  rewrite !two_plus, BigZ.spec_add, plus_IZR, BigZ.spec_mul, mult_IZR, Rabs_le_between. change (BigZ.to_Z 1) with 1%Z.
  intros [Near _]. apply (Rmult_le_compat_r _ _ _ (Rlt_le _ _ (Rmult_lt_0_compat _ _ (two_pos (snd X)) (two_pos (snd Y))))) in Near. lra.
Qed.

(** * Complex numbers *)

Definition float : Type := bigZ * bigZ * bigZ.
Definition value (X : float) : C := let '(x, y, e) := X in (whole x * two e, whole y * two e).
Definition spread (x y : bigZ) : bigZ := (BigZ.abs x + BigZ.abs y)%bigZ.

Lemma spread_size x y e : Cmod (value (x, y, e)) <= whole (spread x y) * two e <= 2 * Cmod (value (x, y, e)).
Proof.
  replace (_ * two e) with (Rabs (fst (value (x, y, e))) + Rabs (snd (value (x, y, e)))).
  - split; [apply Cmod_le_parts |]. generalize (Rmax_Cmod (value (x, y, e))). unfold Rmax. destruct Rle_dec; lra.
  - cbn [value fst snd]. unfold spread, whole. rewrite BigZ.spec_add, !BigZ.spec_abs, plus_IZR, !abs_IZR, !Rabs_mult, (Rabs_pos_eq (two e));
      [ring | left; apply two_pos].
Qed.

(** The error of a, relative to a itself. In this form errors add. *)
Definition about (e : R) (a x : C) : Prop := Cmod (x - a)%C <= (exp e - 1) * Cmod a.

Lemma about_intro e a x : Cmod (x - a)%C <= e * Cmod a -> about e a x.
Proof. unfold about. generalize (exp_ineq1_le e) (Cmod_ge_0 a). nra. Qed.

Lemma about_size e a x : about e a x -> Cmod x <= exp e * Cmod a.
Proof. unfold about. generalize (Cmod_triangle (x - a)%C a). replace (x - a + a)%C with x by ring. lra. Qed.

Lemma about_times e e' a b x y : about e a x -> about e' b y -> about (e + e') (a * b)%C (x * y)%C.
Proof.
  intros A B. pose proof (about_size _ _ _ B) as Size. unfold about in *. replace (_ - _)%C with ((x - a) * y + a * (y - b))%C by ring.
  apply (Rle_trans _ _ _ (Cmod_triangle _ _)). rewrite !Cmod_mult, exp_plus.
  generalize (Rmult_le_compat _ _ _ _ (Cmod_ge_0 _) (Cmod_ge_0 _) A Size) (Rmult_le_compat_l _ _ _ (Cmod_ge_0 a) B). lra.
Qed.

Lemma about_twice e e' a b x : 0 <= e -> about e a x -> about e' b a -> about (e + e') b x.
Proof.
  intros He%one_le_exp A B. pose proof (about_size _ _ _ B). unfold about in *. replace (x - b)%C with (x - a + (a - b))%C by ring.
  apply (Rle_trans _ _ _ (Cmod_triangle _ _)). rewrite exp_plus. nra.
Qed.

Section Digits.
  Variable digits : bigZ.
  Hypothesis Enough : 8 <= two digits.

  Definition multiply (X Y : float) : float :=
    let '(a, b, e) := X in let '(c, d, e') := Y in
    (let x := a * c - b * d in let y := a * d + b * c in let s := BigZ.log2 (spread x y) - digits in
     (BigZ.shiftr x s, BigZ.shiftr y s, e + e' + s))%bigZ.

  Lemma rounding_error x y e : let s := (BigZ.log2 (spread x y) - digits)%bigZ in
    about (8 / two digits) (value (BigZ.shiftr x s, BigZ.shiftr y s, (e + s)%bigZ)) (value (x, y, e)).
  Proof.
    intro s. set (a := value _). set (z := value _). pose proof (two_pos e) as He. apply about_intro.
    assert (Near : Cmod (z - a)%C <= 4 * Cmod z / two digits).
    { apply (Rle_trans _ _ _ (Cmod_le_parts _)). cbn [a z value Cminus Cplus Copp fst snd]. rewrite two_plus.
      assert (Part : forall m, whole m * two e + - (whole (BigZ.shiftr m s) * (two e * two s)) = - (whole (BigZ.shiftr m s) * two s - whole m) * two e)
        by (intro; ring).
      rewrite !Part, !Rabs_mult, !Rabs_Ropp, (Rabs_pos_eq (two e)) by lra. change (Cmod _) with (Cmod z). apply Rle_div_r; [lra |].
      assert (Is : BigZ.to_Z (spread x y) = (Z.abs (BigZ.to_Z x) + Z.abs (BigZ.to_Z y))%Z) by (unfold spread; now rewrite BigZ.spec_add, !BigZ.spec_abs).
      destruct (Z.le_gt_cases (BigZ.to_Z (spread x y)) 0) as [Zero | Log%Z.log2_spec].
      - unfold whole. rewrite !BigZ.spec_shiftr. replace (BigZ.to_Z x) with 0%Z by lia. replace (BigZ.to_Z y) with 0%Z by lia.
        rewrite Z.shiftr_0_l, Rmult_0_l, Rminus_0_r, Rabs_R0. generalize (Cmod_ge_0 z). lra.
      - assert (two s * two digits <= whole (spread x y)).
        { rewrite <- two_plus, two_whole; unfold s; rewrite BigZ.spec_add, BigZ.spec_sub, Z.sub_add, BigZ.spec_log2; [apply IZR_le, Log | apply Z.log2_nonneg]. }
        apply Rle_trans with (2 * (two s * two digits) * two e); [| generalize (proj2 (spread_size x y e) : _ <= 2 * Cmod z); nra].
        generalize (shift_error x s) (shift_error y s) (Rmult_lt_0_compat _ _ He (two_pos digits)). nra. }
    apply Rle_div_r in Near; [| lra]. replace (_ * Cmod a) with (8 * Cmod a / two digits) by (field; lra). apply Rle_div_r; [lra |].
    generalize (Cmod_triangle (z - a)%C a) (Cmod_ge_0 (z - a)%C). replace (z - a + a)%C with z by ring. nra.
  Qed.

  Lemma about_multiply e e' X Y x y : 0 <= e + e' -> about e (value X) x -> about e' (value Y) y ->
    about (e + e' + 8 / two digits) (value (multiply X Y)) (x * y)%C.
  Proof.
    intros He A B. apply (about_twice _ _ _ _ _ He (about_times _ _ _ _ _ _ A B)). destruct X as [[a b] i], Y as [[c d] j].
    replace (_ * _)%C with (value (a * c - b * d, a * d + b * c, i + j)%bigZ); [apply rounding_error |].
    unfold value, Cmult, whole. cbn [fst snd]. rewrite two_plus, BigZ.spec_sub, BigZ.spec_add, !BigZ.spec_mul, minus_IZR, plus_IZR, !mult_IZR.
    f_equal; ring.
  Qed.
End Digits.
