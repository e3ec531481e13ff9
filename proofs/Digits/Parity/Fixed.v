(** Tables of numbers between -1 and 1 in fixed point, with a bound on their rounding errors.
    It takes a seventh of the time of intervals. An empty table stands for failure. *)

From Coq Require Import Reals Lra Lia Psatz ZArith List Bool.
From Bignums Require Import BigZ.
From Certsep Require Import Ground.Basics Digits.Ranges Digits.Triangle.
Import ListNotations.
Local Open Scope R_scope.

(** Entry k of the list satisfies P (j + k). *)
Fixpoint table {A} (P : nat -> A -> Prop) (j : nat) (l : list A) : Prop :=
  match l with [] => True | X :: l => P j X /\ table P (S j) l end.

Fixpoint zip {A B C} (op : A -> B -> C) l r :=
  match l, r with x :: l, y :: r => op x y :: zip op l r | _, _ => [] end.

Lemma table_weaken {A} (P Q : nat -> A -> Prop) : (forall k X, P k X -> Q k X) -> forall l j, table P j l -> table Q j l.
Proof. intro. induction l; simpl; intuition. Qed.

Lemma table_zip {A B C} (op : A -> B -> C) (P : nat -> A -> Prop) (Q : nat -> B -> Prop) (S : nat -> C -> Prop) :
  (forall k X Y, P k X -> Q k Y -> S k (op X Y)) ->
  forall l r j, table P j l -> table Q j r -> table S j (zip op l r).
Proof. intro Op. induction l; intros [] j; simpl; intuition. Qed.

Lemma floor_error a b : (0 < b)%Z -> Rabs (IZR (a / b) - IZR a / IZR b) <= 1.
Proof.
  intro Hb. pose proof (Z.mod_pos_bound a b Hb) as [Low%IZR_le High%IZR_lt]. pose proof (IZR_lt _ _ Hb).
  rewrite (Z.div_mod a b) at 2 by lia. rewrite plus_IZR, mult_IZR.
  replace (_ - _) with (- (IZR (a mod b) / IZR b)) by (field; lra).
  rewrite Rabs_Ropp, Rabs_pos_eq; [apply Rcomplements.Rle_div_l | apply Rcomplements.Rdiv_le_0_compat]; lra.
Qed.

Section Fixed.
  Context {p : Precision}.
  Variables (places : bigZ) (Unit : range).
  Definition unit : R := / IZR (2 ^ BigZ.to_Z places).
  Hypotheses (places_nonneg : (0 <= BigZ.to_Z places)%Z) (HUnit : encloses Unit unit).
  Local Notation u := unit.

  Definition real (X : bigZ) : R := IZR (BigZ.to_Z X) * u.
  Definition times (X Y : bigZ) : bigZ := BigZ.shiftr (X * Y) places.
  Definition real' (X : bigZ) : range := (#(BigZ.to_Z X) * Unit)%range.

  Lemma scale_pos : (0 < 2 ^ BigZ.to_Z places)%Z.
  Proof. now apply Z.pow_pos_nonneg. Qed.

  Lemma unit_pos : 0 < u.
  Proof. apply Rinv_0_lt_compat, IZR_lt, scale_pos. Qed.

  Lemma encloses_real X : encloses (real' X) (real X).
  Proof. unfold real', real. enclose. Qed.

  Lemma real_plus X Y : real (X + Y)%bigZ = real X + real Y.
  Proof. unfold real. rewrite BigZ.spec_add, plus_IZR. ring. Qed.

  Lemma real_minus X Y : real (X - Y)%bigZ = real X - real Y.
  Proof. unfold real. rewrite BigZ.spec_sub, minus_IZR. ring. Qed.

  Lemma times_error X Y : Rabs (real (times X Y) - real X * real Y) <= u.
  Proof.
    unfold real, times. rewrite BigZ.spec_shiftr, Z.shiftr_div_pow2, BigZ.spec_mul by easy.
    pose proof (floor_error (BigZ.to_Z X * BigZ.to_Z Y) _ scale_pos) as Floor.
    rewrite mult_IZR in Floor. unfold Rdiv in Floor. fold u in Floor. generalize unit_pos. split_Rabs; nra.
  Qed.

  (** Goes on with a number within 4 units of the range. *)
  Definition rounding (X : range) (rest : bigZ -> list bigZ) : list bigZ :=
    let N := match I.lower X with Specific_ops.Float m e => BigZ.shiftl m (e + places) | _ => BigZ.zero end in
    if is_positive (#4 * Unit - abs' (real' N - X))%range then rest N else [].

  Lemma rounding_correct X x rest P : encloses X x ->
    (forall N, Rabs (real N - x) <= 4 * u -> table P 0 (rest N)) -> table P 0 (rounding X rest).
  Proof.
    intros HX Rest. unfold rounding. set (N := match I.lower X with Specific_ops.Fnan => _ | _ => _ end).
    destruct is_positive eqn:Near; [apply Rest | easy]. pose proof (encloses_real N).
    apply (is_positive_sound _ (4 * u - Rabs (real N - x))) in Near; [lra | enclose].
  Qed.

  (** * Products. In this form their errors add. *)

  Definition close (e : R) (X : bigZ) (x : R) : Prop := Rabs x <= 1 /\ 1 + Rabs (real X - x) <= exp e.

  Lemma close_intro e X x : Rabs x <= 1 -> Rabs (real X - x) <= e -> close e X x.
  Proof. generalize (exp_ineq1_le e). split; lra. Qed.

  Lemma close_weaken e e' X x x' : close e X x -> e <= e' -> x = x' -> close e' X x'.
  Proof. intros [Size Near] More%exp_le <-. split; lra. Qed.

  Lemma close_times e f X Y x y : close e X x -> close f Y y -> close (e + f + u) (times X Y) (x * y).
  Proof.
    intros [Hx A] [Hy B]. split; [rewrite <- (Rmult_1_r 1); now apply Rabs_mult_le |].
    set (a := Rabs (real X - x)) in *. set (b := Rabs (real Y - y)) in *.
    assert (0 <= a /\ 0 <= b) as [] by (split; apply Rabs_pos). pose proof unit_pos.
    assert (Rabs (real (times X Y) - x * y) <= u + a * b + a * 1 + 1 * b).
    { replace (_ - x * y) with (real (times X Y) - real X * real Y + (real X - x) * (real Y - y)
                                + (real X - x) * y + x * (real Y - y)) by ring.
      do 3 (apply Rabs_plus_le; [| apply Rabs_mult_le; easy || apply Rle_refl]). apply times_error. }
    rewrite !exp_plus. apply Rle_trans with ((1 + a) * (1 + b) * (1 + u)); [assert (0 <= a * b) by nra; nra |].
    apply Rmult_le_compat; [nra | lra | apply Rmult_le_compat; lra | apply exp_ineq1_le].
  Qed.

  Fixpoint raise (n : positive) (X : bigZ) : bigZ :=
    match n with
    | xH => X
    | xO n => let Y := raise n X in times Y Y
    | xI n => let Y := raise n X in times X (times Y Y)
    end.

  Lemma close_raise e X x n : close e X x -> close (IZR (Zpos n) * (e + u) - u) (raise n X) (x ^ Pos.to_nat n).
  Proof.
    intro HX. induction n as [n IH | n IH |]; cbn [raise].
    - apply (close_weaken _ _ _ _ _ (close_times _ _ _ _ _ _ HX (close_times _ _ _ _ _ _ IH IH))).
      + rewrite (Pos2Z.inj_xI n), plus_IZR, mult_IZR. lra.
      + rewrite Pos2Nat.inj_xI, <- pow_add. simpl. now rewrite Nat.add_0_r.
    - apply (close_weaken _ _ _ _ _ (close_times _ _ _ _ _ _ IH IH)).
      + rewrite (Pos2Z.inj_xO n), mult_IZR. lra.
      + rewrite Pos2Nat.inj_xO, <- pow_add. simpl. now rewrite Nat.add_0_r.
    - apply (close_weaken _ _ _ _ _ HX); [lra | now rewrite pow_1].
  Qed.

  (** * Tables at K nodes, by recurrences. Their errors grow with the square of K. *)

  Variable K : nat.
  Definition drift (j : nat) : R := 9 * u * (INR j + 1) ^ 2.
  Hypothesis small_drift : drift K <= 1.

  Lemma drift_le j : (j <= K)%nat -> u <= drift j <= drift K.
  Proof.
    intros Le%le_INR. unfold drift. generalize unit_pos (pos_INR j). intros.
    assert (1 <= (INR j + 1) ^ 2 <= (INR K + 1) ^ 2) by nra. nra.
  Qed.

  Fixpoint waving (n : nat) (Twice X0 X1 : bigZ) : list bigZ :=
    match n with O => [] | S n => X1 :: waving n Twice X1 (times Twice X1 - X0)%bigZ end.
  Definition wave (Twice Before First : range) : list bigZ :=
    rounding Twice (fun T => rounding Before (fun X0 => rounding First (waving K T X0))).

  (** The pair of errors turns by 2a at each step, which is why it stays small. *)
  Lemma wave_correct r start a Twice Before First : Rabs r <= 1 -> encloses Twice (2 * cos (2 * a)) ->
    encloses Before (r * sin (start - a)) -> encloses First (r * sin (start + a)) ->
    table (fun k X => Rabs (real X - r * sin (start + odd k * a)) <= drift K) 0 (wave Twice Before First).
  Proof.
    intros Hr HT HB HF. apply (rounding_correct _ _ _ _ HT). intros T NearT. pose proof unit_pos as Hu.
    set (f := fun y => r * sin (start + y * a)).
    assert (Loop : forall n j X0 X1, (j + n = K)%nat -> Rabs (real X0 - f (odd j - 2)) <= drift j ->
      (forall phi, Rabs (cos phi * (real X1 - f (odd j)) - cos (phi + 2 * a) * (real X0 - f (odd j - 2)))
                   <= 9 * u * (INR j + 1)) ->
      table (fun k X => Rabs (real X - f (odd k)) <= drift K) j (waving n T X0 X1)).
    { induction n as [| n IH]; intros j X0 X1 Count Old Turn; [easy |].
      destruct (drift_le (S j)) as [_ Most]; [lia |]. pose proof (pos_INR j).
      assert (New : Rabs (real X1 - f (odd j)) <= drift (S j)).
      { specialize (Turn 0). rewrite cos_0 in Turn.
        generalize (Rabs_mult_le _ _ _ _ (Rabs_cos_le (0 + 2 * a)) Old). revert Turn.
        generalize (cos (0 + 2 * a) * (real X0 - f (odd j - 2))). unfold drift. rewrite S_INR.
        clear - Hu H. intros. split_Rabs; nra. }
      split; [lra |]. apply IH; [lia | |]; rewrite odd_S; replace (odd j + 2 - 2) with (odd j) by ring; [easy |].
      intro phi. specialize (Turn (phi - 2 * a)). replace (phi - 2 * a + 2 * a) with phi in Turn by ring.
      assert (Size : Rabs (real X1) <= 2).
      { generalize (Rabs_mult_le _ _ _ _ Hr (Rabs_sin_le (start + odd j * a))). fold (f (odd j)).
        clear - New Most small_drift. split_Rabs; lra. }
      eapply Rle_trans; [| right; instantiate (1 := 9 * u * (INR j + 1) + 1 * (u + 4 * u * 2)); rewrite S_INR; ring].
      eapply Rle_trans; [right | apply (Rabs_plus_le _ _ _ _ Turn (Rabs_mult_le _ _ _ _ (Rabs_cos_le phi)
        (Rabs_plus_le _ _ _ _ (times_error T X1) (Rabs_mult_le _ _ _ _ NearT Size))))].
      f_equal. rewrite real_minus, cos_plus, cos_minus. unfold f.
      replace (start + (odd j + 2) * a) with (start + odd j * a + 2 * a) by ring.
      replace (start + (odd j - 2) * a) with (start + odd j * a - 2 * a) by ring.
      rewrite (sin_plus _ (2 * a)), (sin_minus _ (2 * a)). ring. }
    apply (rounding_correct _ _ _ _ HB). intros X0 Near0. apply (rounding_correct _ _ _ _ HF). intros X1 Near1.
    replace (r * sin (start - a)) with (f (odd 0 - 2)) in Near0 by (unfold f, odd; simpl; do 2 f_equal; ring).
    replace (r * sin (start + a)) with (f (odd 0)) in Near1 by (unfold f, odd; simpl; do 2 f_equal; ring).
    apply Loop; [easy | unfold drift; simpl; lra |]. intro phi.
    apply Rle_trans with (1 * (4 * u) + 1 * (4 * u)); [| simpl; lra].
    apply Rabs_plus_le; [| rewrite Rabs_Ropp]; (apply Rabs_mult_le; [apply Rabs_cos_le | easy]).
  Qed.

  Fixpoint falling (n : nat) (Bend Ratio G : bigZ) : list bigZ :=
    match n with O => [] | S n => G :: falling n Bend (times Ratio Bend) (times G Ratio) end.
  Definition bell (A : range) : list bigZ :=
    rounding (exp' (#8 * A)%range) (fun Bend => rounding (exp' A) (falling K Bend Bend)).

  Lemma bell_correct A a : a <= 0 -> encloses A a ->
    table (fun k X => close (drift K) X (exp (odd k ^ 2 * a))) 0 (bell A).
  Proof.
    intros Ha HA. pose proof unit_pos as Hu.
    assert (Start : forall X y, y <= 0 -> Rabs (real X - exp y) <= 4 * u -> close (4 * u) X (exp y)).
    { intros X y Hy%exp_le. apply close_intro. rewrite exp_0 in Hy. generalize (exp_pos y). split_Rabs; lra. }
    apply (rounding_correct _ (exp (8 * a))); [enclose |]. intros Bend HB%Start; [| lra].
    apply (rounding_correct _ (exp a)); [enclose |]. intros G HG%Start; [| lra].
    assert (Loop : forall n j Ratio G, (j + n = K)%nat ->
      close (5 * u * (INR j + 1)) Ratio (exp (4 * (odd j + 1) * a)) -> close (drift j) G (exp (odd j ^ 2 * a)) ->
      table (fun k X => close (drift K) X (exp (odd k ^ 2 * a))) j (falling n Bend Ratio G)).
    { clear G HG. induction n as [| n IH]; intros j Ratio G Count HR HG; [easy |]. pose proof (pos_INR j).
      split; [apply (close_weaken _ _ _ _ _ HG); [apply drift_le; lia | easy] |]. apply IH; [lia | |].
      - apply (close_weaken _ _ _ _ _ (close_times _ _ _ _ _ _ HR HB)); [rewrite S_INR; lra |].
        rewrite <- exp_plus, odd_S. f_equal. ring.
      - apply (close_weaken _ _ _ _ _ (close_times _ _ _ _ _ _ HG HR)); [unfold drift; rewrite S_INR; nra |].
        rewrite <- exp_plus, odd_S. f_equal. ring. }
    apply Loop; [easy | apply (close_weaken _ _ _ _ _ HB) | apply (close_weaken _ _ _ _ _ HG)];
      unfold drift, odd; simpl; lra || (f_equal; ring).
  Qed.

  (** * The sum of entry k over (2k + 1)^2 *)

  Fixpoint total (l : list bigZ) (Odd Sum : bigZ) : bigZ :=
    match l with [] => Sum | X :: l => total l (Odd + BigZ.two) (Sum + X / (Odd * Odd)) end%bigZ.

  Lemma total_correct e f l : forall j Odd Sum, let t := fun k => f k / odd k ^ 2 in
    table (fun k X => close e X (f k)) j l -> BigZ.to_Z Odd = (2 * Z.of_nat j + 1)%Z ->
    Rabs (real Sum - sum_to t j) <= INR j * (exp e - 1 + u) ->
    Rabs (real (total l Odd Sum) - sum_to t (j + length l)) <= INR (j + length l) * (exp e - 1 + u).
  Proof.
    induction l as [| X l IH]; intros j Odd Sum t Table Is Near; cbn [length total]; [now rewrite Nat.add_0_r |].
    destruct Table as [[_ HX] Table]. rewrite <- Nat.add_succ_comm.
    apply IH; [easy | rewrite BigZ.spec_add, Is, BigZ.spec_2; lia |]. fold t. cbn [sum_to].
    rewrite real_plus, S_INR. pose proof (odd_ge j). pose proof unit_pos.
    assert (Square : IZR (BigZ.to_Z (Odd * Odd)) = odd j ^ 2).
    { rewrite BigZ.spec_mul, Is, mult_IZR, plus_IZR, mult_IZR, <- INR_IZR_INZ. unfold odd. ring. }
    pose proof (floor_error (BigZ.to_Z X) (BigZ.to_Z (Odd * Odd)) ltac:(apply lt_IZR; nra)) as Floor.
    rewrite <- BigZ.spec_div, Square in Floor.
    assert (Inverse : Rabs (/ odd j ^ 2) <= 1).
    { rewrite Rabs_pos_eq, <- Rinv_1; [apply Rinv_le_contravar | left; apply Rinv_0_lt_compat]; nra. }
    eapply Rle_trans; [| eapply Rle_trans; [apply (Rabs_plus_le _ _ _ _ Near (Rabs_plus_le _ _ _ _
      (Rabs_mult_le _ u _ u Floor ltac:(split_Rabs; lra))
      (Rabs_mult_le (real X - f j) _ (exp e - 1) _ ltac:(lra) Inverse))) | lra]].
    right. f_equal. unfold real, t. field. lra.
  Qed.

  Lemma total_from_start e f l : table (fun k X => close e X (f k)) 0 l ->
    Rabs (sum_to (fun k => f k / odd k ^ 2) (length l) - real (total l BigZ.one BigZ.zero)) <= INR (length l) * (exp e - 1 + u).
  Proof.
    intro Table. rewrite Rabs_minus_sym. apply (total_correct e f l 0); [easy .. |].
    unfold real. rewrite BigZ.spec_0. cbn [sum_to INR]. rewrite !Rmult_0_l, Rminus_0_r, Rabs_R0. apply Rle_refl.
  Qed.
End Fixed.

Lemma encloses_unit {p : Precision} n : encloses (I.power_int precision (#2)%range (Zneg n)) (unit (BigZ.of_Z (Zpos n))).
Proof.
  unfold unit. rewrite BigZ.spec_of_Z. cbn [Z.pow]. rewrite Zpower_pos_powerRZ.
  apply (J.power_int_correct _ (Zneg n) _ 2), I.fromZ_correct.
Qed.
