(** One coordinate's factor along the line: its values at the nodes, in fixed point, and its slope. *)

From Coq Require Import Reals QArith Qabs Qminmax Qround Qreals Lra Lia Psatz ZArith List Bool.
From Bignums Require Import BigZ.
From Coquelicot Require Import Rcomplements Complex.
From Certsep Require Import Statements Diagonal.Fourier.
From Certsep.Ground Require Import Basics Vectors Product.
From Certsep.Digits Require Import Rationals Ranges Far Triangle Norms Parity.Fixed Product.Rule Line.Rule Line.Floats.
Import ListNotations.
Local Open Scope R_scope.

(** * Opposite centres share their waves. An entry is c, with the masses at c and at -c. *)

Fixpoint pair_up (e : Q * Q) (g : list (Q * Q * Q)) : list (Q * Q * Q) :=
  match g with
  | [] => [(e, 0%Q)]
  | (c, a, b) :: g => if Qeq_bool (fst e) (- c) then (c, a, b + snd e)%Q :: g else (c, a, b) :: pair_up e g
  end.
Definition paired : list (Q * Q) -> list (Q * Q * Q) := fold_right pair_up [].
Definition over_pairs (F : R -> R) : list (Q * Q * Q) -> R := sum_of (fun '(c, a, b) => Q2R a * F (Q2R c) + Q2R b * F (- Q2R c)).

Lemma over_paired F f : over_pairs F (paired f) = sum_of (fun e => snd e * F (fst e)) (reals f).
Proof.
  induction f as [| [centre mass] f IH]; [easy |]. cbn [paired fold_right reals map]. fold (paired f) (reals f). rewrite sum_of_cons, <- IH. clear IH.
  unfold over_pairs. induction (paired f) as [| [[c a] b] g IH]; cbn [pair_up fst snd] in *; [simpl; rewrite RMicromega.Q2R_0; ring |].
  destruct Qeq_bool eqn:Opposite; rewrite !sum_of_cons, ?IH; [| ring].
  rewrite (Qeq_eqR _ _ (Qeq_bool_eq _ _ Opposite)), Q2R_opp, Q2R_plus. ring.
Qed.

(** * The centres are whole multiples of one step. So powers stand in for most sines and exponentials. *)

Definition in_steps {A} (step c : Q) (none : A) (rest : Z -> A) : A :=
  let n := Qfloor (c / step) in if Qeq_bool c (inject_Z n * step) then rest n else none.

Lemma in_steps_correct {A} (P : A -> Prop) step c none rest : P none -> (forall n, Q2R c = IZR n * Q2R step -> P (rest n)) -> P (in_steps step c none rest).
Proof.
  intros None Rest. unfold in_steps. destruct Qeq_bool eqn:Is; [apply Rest | easy].
  rewrite (Qeq_eqR _ _ (Qeq_bool_eq _ _ Is)), Q2R_mult. f_equal. unfold Q2R. simpl. field.
Qed.

Definition turns (Z : range * range) (a : R) : Prop := encloses (fst Z) (cos a) /\ encloses (snd Z) (sin a).

Section Turns.
  Context {p : Precision}.

  Definition both (X Y : range * range) : range * range := (fst X * fst Y - snd X * snd Y, snd X * fst Y + fst X * snd Y)%range.
  Definition turn' (step : Q) (A : range) : Q -> range * range :=
   (let Angle := A * ratio step in let Sin := sin' Angle in
    let First := (if is_positive (#1 - abs' Angle) then sqrt' (#1 - square' Sin) else cos' Angle, Sin) in
    let times n := Pos.iter_op both n First in
    fun c => in_steps step c (I.nai, I.nai)
      (fun n => match n with Z0 => (#1, #0) | Zpos n => times n | Zneg n => let X := times n in (fst X, - snd X) end))%range.

  Lemma turn_correct step A a c : encloses A a -> turns (turn' step A c) (a * Q2R c).
  Proof.
    intro HA. unfold turn'. set (First := (if is_positive _ then _ else _, _)). set (y := a * Q2R step).
    assert (Power : forall n, turns (Pos.iter_op both n First) (IZR (Zpos n) * y)).
    { intro n. rewrite <- positive_nat_Z, <- INR_IZR_INZ. apply (by_squaring (fun j X => turns X (INR j * y))); unfold turns.
      - intros i j X Y [] []. rewrite plus_INR, Rmult_plus_distr_r, cos_plus, sin_plus. cbn [both fst snd]. split; enclose.
      - rewrite Rmult_1_l. cbn [First fst snd]. split; [destruct is_positive eqn:Small |]; try (unfold y; enclose).
        apply (is_positive_sound _ (1 - Rabs y)) in Small; [| unfold y; enclose].
        rewrite <- (sqrt_Rsqr (cos y)), cos2, Rsqr_pow2 by (generalize PI2_1; intro; apply cos_ge_0; split_Rabs; lra). unfold y. enclose. }
    apply (in_steps_correct (fun X => turns X _)); [split; apply encloses_nai |]. intros n ->. replace (a * _) with (IZR n * y) by (unfold y; ring).
    destruct n as [| n | n]; [| apply Power | destruct (Power n); rewrite <- Pos2Z.opp_pos, opp_IZR, Ropp_mult_distr_l_reverse]; unfold turns;
      rewrite ?Rmult_0_l, ?cos_0, ?sin_0, ?cos_neg, ?sin_neg; cbn [fst snd]; split; enclose.
  Qed.
End Turns.

Section Harmonics.
  Context {p : Precision}.
  Variables (n : positive) (K : nat) (Weight : Q -> range) (Turn : Q -> range * range).
  Let places := BigZ.of_Z (Zpos n).

  Definition harmonics (g : list (Q * Q * Q)) : list (bigZ * bigZ) :=
   (let Unit := I.power_int precision #2 (Zneg n) in
    let add '(c, a, b) rest :=
      let Z := Turn c in let wave := wave places Unit K (#2 - #4 * square' (snd Z)) in
      let Plus := ratio a * Weight c in let Minus := ratio b * Weight (- c)%Q in
      let Cos := (Plus + Minus) * fst Z in let Sin := (Plus - Minus) * snd Z in
      if is_positive (#1 - abs' Plus - abs' Minus)
      then zip (fun X Y => (fst X + fst Y, snd X + snd Y)%bigZ) (zip pair (wave Cos Cos) (wave (- Sin) Sin)) rest else [] in
    if is_positive (#1 - #9 * Unit * square' (count K + #1)) then fold_right add (repeat (BigZ.zero, BigZ.zero) K) g else [])%range.

  Lemma harmonics_correct weight a g : (forall c, encloses (Weight c) (weight (Q2R c))) -> (forall c, turns (Turn c) (a * Q2R c)) ->
    table (fun k X => Cmod ((over_pairs (fun c => weight c * cos (odd k * a * c)) g, over_pairs (fun c => weight c * sin (odd k * a * c)) g)%R
                            - value (X, - places)%bigZ)%C <= INR (length g) * (18 * (INR K + 1) ^ 2 / two places)) 0 (harmonics g).
  Proof.
    intros HW HA. unfold harmonics. set (Unit := I.power_int _ _ _). pose proof (encloses_unit n : encloses Unit (unit places)) as HUnit.
    assert (Hn : (0 <= BigZ.to_Z places)%Z) by (unfold places; now rewrite BigZ.spec_of_Z).
    destruct is_positive eqn:Small; [| easy]. apply (is_positive_sound _ (1 - drift places K)) in Small; [| unfold drift; enclose].
    set (part := fun k (F : R -> R) g X => Rabs (real places X - over_pairs (fun c => weight c * F (odd k * a * c)) g) <= INR (length g) * drift places K).
    apply (table_weaken (fun k X => part k cos g (fst X) /\ part k sin g (snd X))).
    { intros k [X Y] [Re Im]. apply (Rle_trans _ _ _ (Cmod_le_parts _)). cbn [value Cminus Cplus Copp fst snd]. revert Re Im.
      unfold part, drift, real, unit, whole. cbn [fst snd]. rewrite two_opp, two_whole, !(Rabs_minus_sym (IZR _ * _)) by easy. unfold Rminus, Rdiv. lra. }
    induction g as [| [[c plus] minus] g IH]; cbn [fold_right].
    - generalize 0%nat at 1. generalize K at 1. intro j. induction j; intro i; [easy |]. split; [| auto].
      unfold part, real. cbn [fst snd]. rewrite BigZ.spec_0. simpl. split; split_Rabs; lra.
    - set (Plus := (ratio plus * _)%range). set (Minus := (ratio minus * _)%range).
      set (u := Q2R plus * weight (Q2R c)). set (v := Q2R minus * weight (- Q2R c)). set (y := a * Q2R c).
      assert (encloses Plus u /\ encloses Minus v) as [] by (split; [| unfold v; rewrite <- Q2R_opp]; (apply J.mul_correct; [apply encloses_ratio | apply HW])).
      destruct is_positive eqn:Size; [| easy]. apply (is_positive_sound _ (1 - Rabs u - Rabs v)) in Size; [| enclose].
      destruct (HA c). assert (Twice : encloses (#2 - #4 * square' (snd (Turn c)))%range (2 * cos (2 * y))).
      { replace (2 * cos _) with (2 - 4 * sin y ^ 2) by (rewrite cos_2a_sin; ring). unfold y. enclose. }
      eapply (table_zip _ (fun k X => Rabs (real places (fst X) - (u + v) * sin (PI / 2 + odd k * y)) <= drift places K
                                      /\ Rabs (real places (snd X) - (u - v) * sin (0 + odd k * y)) <= drift places K)); [| | exact IH].
      + intros k [? ?] [? ?]. unfold part, over_pairs, y, u, v. cbn [fst snd length].
        rewrite <- cos_sin, Rplus_0_l, !real_plus, !sum_of_cons, S_INR, <- !Ropp_mult_distr_r, cos_neg, sin_neg, <- !Rmult_assoc, !Rabs_le_between. lra.
      + eapply table_zip; [intros k X Y HX HY; cbn [fst snd]; exact (conj HX HY) | ..]; (apply wave_correct; try easy; [lra | clear - Size; split_Rabs; lra | ..]);
          rewrite ?sin_shift, <- ?cos_sin, ?Rplus_0_l, ?Rminus_0_l, ?sin_neg, <- ?Ropp_mult_distr_r; unfold y; enclose.
  Qed.
End Harmonics.

(** * The tilted factor *)

Lemma transform_slope (f : factor) u v : Cmod (transform f u - transform f v)%C <= Rabs (u - v) * sum_of (fun e => Rabs (snd e * fst e)) f.
Proof.
  induction f as [| [c m] f IH]; [apply (Rle_trans _ _ _ (Cmod_le_parts _)); simpl; split_Rabs; lra |].
  set (s := (u + v) / 2 * c). set (e := (u - v) / 2 * c).
  replace (_ - _)%C with (RtoC (m * (2 * sin e)) * (cos (PI / 2 + s), sin (PI / 2 + s)) + (transform f u - transform f v))%C.
  - apply (Rle_trans _ _ _ (Cmod_triangle _ _)). rewrite Cmod_mult, Cmod_R, Cmod_turn, Rmult_1_r, sum_of_cons, Rmult_plus_distr_l.
    apply Rplus_le_compat; [| easy]. cbn [fst snd]. rewrite <- Rabs_mult. replace ((u - v) * _) with (m * (2 * e)) by (unfold e; field).
    rewrite !Rabs_mult. repeat (apply Rmult_le_compat_l; [apply Rabs_pos |]). generalize (lipschitz_sin e 0). rewrite sin_0, !Rminus_0_r. lra.
  - unfold transform. rewrite !sum_of_cons. cbn [fst snd]. replace (u * c) with (s + e) by (unfold s, e; field). replace (v * c) with (s - e) by (unfold s, e; field).
    rewrite !cos_plus, !sin_plus, cos_minus, sin_minus, cos_PI2, sin_PI2. apply injective_projections; simpl; ring.
Qed.

Section Tilted.
  Variable f : list (Q * Q).

  Definition step : Q := Qmake (fold_right (fun e => Z.gcd (Qnum (fst e))) 0%Z f) (Z.to_pos (fold_right (fun e => Z.lcm (Zpos (Qden (fst e)))) 1%Z f)).
  Definition steps : Z := Qfloor (fold_right (fun e => Qmax (Qabs (fst e))) 0%Q f / step).

  (** It keeps every weight exp(v c - top v) at most 1/2. *)
  Definition top (v : R) : R := IZR steps * (Rabs v * Q2R step) + ln 2.

  Context {p : Precision}.

  (** A weight below the last bit is not written out. *)
  Definition weight' (v : Q) : Q -> range :=
    let step := step in let steps := steps in let Base := exp' (abs' (ratio v) * ratio step)%range in
    fun c => in_steps step c I.nai (fun n => widened (I.power_int precision Base (Z.sgn (Qnum v) * n - steps) / #2) #1)%range.

  Lemma encloses_weight v c : encloses (weight' v c) (exp (Q2R v * Q2R c - top (Q2R v))).
  Proof.
    apply (in_steps_correct (fun X => encloses X _)); [apply encloses_nai |]. intros n ->. apply encloses_widened.
    replace (exp _) with (powerRZ (exp (Rabs (Q2R v) * Q2R step)) (Z.sgn (Qnum v) * n - steps) / 2).
    - apply J.div_correct, I.fromZ_correct. apply (J.power_int_correct _ _ _ (exp _)), J.exp_correct, J.mul_correct, encloses_ratio. apply J.abs_correct, encloses_ratio.
    - rewrite powerRZ_Rpower by apply exp_pos. unfold Rpower, Rdiv, top. rewrite <- (exp_ln 2) at 1 by lra.
      rewrite ln_exp, <- exp_Ropp, <- exp_plus, minus_IZR, mult_IZR. f_equal.
      destruct (sign_cases v) as [[S [= ->]] | [[S [= ->]] | [S [= ->]]]]; [rewrite Rabs_left by easy | rewrite S, Rabs_R0 | rewrite Rabs_pos_eq by lra]; ring.
  Qed.

  (** The sum of G(c, m) over the centres c, with their tilted masses m *)
  Definition masses' (v : Q) : list (range * range) := let Weight := weight' v in map (fun e => (ratio (fst e), ratio (snd e) * Weight (fst e))%range) f.

  Lemma encloses_masses l x G g : (forall X Y x y, encloses X x -> encloses Y y -> encloses (G (X, Y)) (g (x, y))) ->
    encloses (sum' G (masses' (l * x))) (sum_of g (tilt (reals f) top (Q2R l * Q2R x))).
  Proof.
    intro Each. unfold masses', tilt, reals. rewrite <- Q2R_mult, !sum_of_map. generalize (l * x)%Q. intro v.
    generalize (weight' v) (top (Q2R v)) (encloses_weight v). intros Weight a HW. generalize f. intro g'.
    induction g' as [| e g' IH]; [apply I.fromZ_correct | apply J.add_correct; [| exact IH]].
    apply Each; [apply encloses_ratio | apply J.mul_correct; [apply encloses_ratio | apply HW]].
  Qed.

  Definition slope' : list (range * range) -> range := sum' (fun e => abs' (snd e * fst e)%range).
  Lemma encloses_slope l x : encloses (slope' (masses' (l * x))) (sum_of (fun e => Rabs (snd e * fst e)) (tilt (reals f) top (Q2R l * Q2R x))).
  Proof. apply encloses_masses. intros. cbn [fst snd]. enclose. Qed.

  Definition factor_table (n : positive) (K : nat) (l h x : Q) : list (bigZ * bigZ) :=
    harmonics n K (weight' (l * x)) (turn' step (ratio h * ratio x)%range) (paired f).

  Lemma factor_table_correct n K l h x : let places := BigZ.of_Z (Zpos n) in
    table (fun k X => Cmod (transform (tilt (reals f) top (Q2R l * Q2R x)) (odd k * Q2R h * Q2R x)%R - value (X, - places)%bigZ)%C
                      <= INR (length (paired f)) * (18 * (INR K + 1) ^ 2 / two places)) 0 (factor_table n K l h x).
  Proof.
    set (v := Q2R l * Q2R x). eapply table_weaken;
      [| apply (harmonics_correct _ _ _ _ (fun c => exp (v * c - top v)) (Q2R h * Q2R x)); intro; [unfold v; rewrite <- Q2R_mult; apply encloses_weight | apply turn_correct; enclose]].
    intros k X. cbv beta. apply Rle_trans, Req_le. do 2 f_equal. unfold transform, tilt. rewrite !over_paired, !(sum_of_map _ _ (reals f)), <- Rmult_assoc.
    f_equal; apply sum_of_ext; intros; apply Rmult_assoc.
  Qed.
End Tilted.

(** A factor is as small as a power of h x. Untrusted: that power, which is the order of its zero at 0. *)
Definition places_for (order : Z) (base : positive) (h x : Q) : positive :=
  let size q := (Z.log2 (Z.abs (Qnum q)) - Z.log2 (Zpos (Qden q)))%Z in Z.to_pos (Zpos base + order * Z.max 0 (- size h - size x)).
