(** Bounds on the integrand's modulus along a line: by blocks, and past them by a formula (L28.1). *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz ZArith List Bool.
From Bignums Require Import BigZ.
From Coquelicot Require Import Rcomplements Complex.
From Certsep Require Import Statements Diagonal.Fourier.
From Certsep.Ground Require Import Basics Vectors Product.
From Certsep.Digits Require Import Ranges Triangle Norms Parity.Fixed Product.Rule Line.Series Line.Rule Line.Floats Line.Tables.
Import ListNotations.
Local Open Scope R_scope.

Lemma tilted_app f top l u th th' : tilted f top l u (th ++ th') = (tilted f top l u th * tilted f top l u th')%C.
Proof. unfold tilted. induction th as [| x th IH]; cbn [app fold_right]; [| rewrite IH]; ring. Qed.

Lemma table_map {A B} (F : A -> B) (P : nat -> A -> Prop) (Q : nat -> B -> Prop) :
  (forall k X, P k X -> Q k (F X)) -> forall l j, table P j l -> table Q j (map F l).
Proof. intro. induction l; simpl; intuition. Qed.

Lemma Cmod_by_sides x y : 2 * Cmod (x, y) <= Rmax (Rabs x) (Rabs y) + Rabs x + Rabs y.
Proof.
  generalize (Rabs_pos x) (Rabs_pos y) (Cmod_ge_0 (x, y)) (pow2_sqrt (x ^ 2 + y ^ 2) ltac:(nra)). change (sqrt _) with (Cmod (x, y)).
  rewrite <- (pow2_abs x), <- (pow2_abs y). intros. apply Rsqr_incr_0_var; unfold Rsqr, Rmax; destruct Rle_dec; nra.
Qed.

Section Heights.
  Context {p : Precision}.
  Variables (f : list (Q * Q)) (t : list Q) (W : range) (order : Z) (guard : positive) (l : Q).
  Variable w : R.
  Hypotheses (Some : t <> []) (HW : encloses W w) (Hw : 0 < w).
  Let size th u := Cmod (tilted (reals f) (top f) (Q2R l) u th).
  Let damped u := exp (- (u * w) ^ 2 / 2) * size (map Q2R t) u.
  Let max' X Y := ((X + Y + abs' (X - Y)) / #2)%range.

  Local Lemma size_one x u : size [x] u = Cmod (transform (tilt (reals f) (top f) (Q2R l * x)) (u * x)).
  Proof. unfold size. cbn [tilted fold_right]. now rewrite Cmult_1_r. Qed.

  (** Up to the reach, a factor is at most the sum of its masses, and at most what its slope allows. *)
  Definition cap (Reach : range) (x : Q) : range :=
    let p := bits (places_for order (guard + 24) l x) in
    (let Masses := masses' f (l * x)%Q in let Sum := sum' (fun e => abs' (snd e)) Masses in
     let Linear := abs' (sum' snd Masses) + Reach * abs' (ratio x) * slope' Masses in
     if is_positive (Sum - Linear) then Linear else Sum)%range.

  Lemma cap_correct Reach r x : encloses Reach r -> 0 < r ->
    known (fun v => forall u, size [Q2R x] u <= v * exp (relu ((u / r) ^ 2 - 1) / 2)) (cap Reach x).
  Proof.
    intros HR Hr. unfold cap. set (q := bits _). set (g := tilt (reals f) (top f) (Q2R l * Q2R x)).
    assert (Grow : forall u, 1 <= exp (relu ((u / r) ^ 2 - 1) / 2) /\ Rabs u <= r * exp (relu ((u / r) ^ 2 - 1) / 2)).
    { intro u. generalize (exp_ineq1_le (relu ((u / r) ^ 2 - 1) / 2)) (relu_nonneg ((u / r) ^ 2 - 1)). split; [lra |].
      rewrite Rmult_comm. apply Rle_div_l; [easy |]. replace (Rabs u / r) with (Rabs (u / r)) by (rewrite Rabs_div, (Rabs_pos_eq r); lra).
      generalize (Rmax_r 0 ((u / r) ^ 2 - 1)) (pow2_ge_0 (Rabs (u / r) - 1)) (pow2_abs (u / r)). unfold relu in *. lra. }
    destruct is_positive.
    - exists (Rabs (sum_of snd g) + r * Rabs (Q2R x) * sum_of (fun e => Rabs (snd e * fst e)) g). split.
      + intro u. rewrite size_one. fold g. destruct (Grow u) as [One Far].
        generalize (Cmod_triangle (transform g (u * Q2R x)%R - transform g 0)%C (transform g 0)) (transform_slope g (u * Q2R x) 0).
        replace (_ - _ + _)%C with (transform g (u * Q2R x)) by ring. rewrite Rminus_0_r, Rabs_mult.
        replace (Cmod (transform g 0)) with (Rabs (sum_of snd g)).
        * generalize (Rmult_le_pos _ _ (Rabs_pos (Q2R x)) (sum_of_nonneg (fun e => Rabs (snd e * fst e)) g (fun _ _ => Rabs_pos _))) (Rabs_pos (sum_of snd g)). nra.
        * rewrite <- Cmod_R. f_equal. unfold transform, RtoC. clear. f_equal; induction g as [| e g IH]; try easy;
            rewrite !sum_of_cons, <- IH, Rmult_0_l, ?cos_0, ?sin_0; ring.
      + pose proof (@encloses_slope f q l x). pose proof (@encloses_masses f q l x snd snd (fun _ _ _ _ _ H => H)). enclose.
    - exists (sum_of (fun e => Rabs (snd e)) g). split; [| apply encloses_masses; intros; now apply J.abs_correct].
      intro u. rewrite size_one. fold g. generalize (transform_size g (u * Q2R x)) (Cmod_ge_0 (transform g (u * Q2R x))) (proj1 (Grow u)). nra.
  Qed.

  (** Past sqrt d / w the Gaussian falls faster than the factors can grow. *)
  Definition beyond (T : range) : range :=
   (let Reach := max' T (sqrt' (count (length t)) / W) in exp' (- square' (T * W) / #2) * over_runs (I.mul precision) (cap Reach) t)%range.

  Lemma beyond_correct T start : encloses T start -> 0 <= start -> known (fun v => forall u, start <= Rabs u -> damped u <= v) (beyond T).
  Proof.
    intros HT Hs. unfold beyond. set (Reach := max' _ _). set (d := INR (length t)). set (r := Rmax start (sqrt d / w)).
    assert (Hd : 0 < d) by (apply lt_0_INR; destruct t; [easy | simpl; lia]).
    assert (HR : encloses Reach r) by (unfold r, d, Reach, max'; rewrite Rmax_by_abs; enclose).
    assert (start <= r /\ sqrt d <= r * w) as [First Root] by (split; [apply Rmax_l | apply Rle_div_l, Rmax_r; easy]).
    pose proof (sqrt_lt_R0 d Hd). assert (Hr : 0 < r) by nra.
    destruct (over_runs_correct (fun th => known (fun v => forall u, size th u <= v * exp (INR (length th) * (relu ((u / r) ^ 2 - 1) / 2))))
      (I.mul precision) (cap Reach) t Some) as (v & Bound & HV).
    - intros th th' X Y (x & Left & HX) (y & Right & HY). exists (x * y). split; [| enclose]. intro u. unfold size in *.
      rewrite tilted_app, Cmod_mult, app_length, plus_INR, Rmult_plus_distr_r, exp_plus.
      generalize (Rmult_le_compat _ _ _ _ (Cmod_ge_0 _) (Cmod_ge_0 _) (Left u) (Right u)). lra.
    - intro x. destruct (cap_correct _ _ x HR Hr) as (v & Bound & HV). exists v. split; [intro; now rewrite Rmult_1_l | easy].
    - exists (exp (- (start * w) ^ 2 / 2) * v). split; [| enclose]. intros u Hu. specialize (Bound u). rewrite map_length in Bound. fold d in Bound.
      assert (0 <= v) by (generalize (Rle_trans _ _ _ (Cmod_ge_0 _) Bound) (exp_pos (d * (relu ((u / r) ^ 2 - 1) / 2))); nra).
      apply (Rle_trans _ _ _ (Rmult_le_compat_l _ _ _ (Rlt_le _ _ (exp_pos _)) Bound)).
      rewrite (Rmult_comm v), <- Rmult_assoc, <- exp_plus. apply Rmult_le_compat_r, exp_le; [easy |].
      assert (d <= (r * w) ^ 2) by (generalize (sqrt_sqrt d); nra). assert (start ^ 2 <= r ^ 2) by nra.
      assert (start ^ 2 <= u ^ 2) by (rewrite <- (pow2_abs u); nra). pose proof (pow2_ge_0 w).
      destruct (Rle_dec ((u / r) ^ 2 - 1) 0); [rewrite relu_neg_eq by easy; nra | rewrite relu_pos_eq by lra].
      replace ((u * w) ^ 2) with ((u / r) ^ 2 * (r * w) ^ 2) by (field; lra). generalize dependent ((u / r) ^ 2). intros. nra.
  Qed.

  (** * Blocks, which reach from each odd multiple of H to the even ones beside it *)

  Variables (H : Q) (blocks : nat) (base : positive).
  Let block th k X := forall u, Rabs (u - odd k * Q2R H) <= Q2R H -> covers X (size th u).

  Definition block_caps (x : Q) : list (bigZ * bigZ) :=
    let n := places_for order base H x in let p := bits (n + guard) in let places := BigZ.of_Z (Zpos n) in let e := (- places)%bigZ in
    let Slack := (ratio H * abs' (ratio x) * slope' (masses' f (l * x)%Q)
                  + count (length (paired f)) * (#18 * square' (count blocks + #1) / exactly 1 places))%range in
    let slack := match I.upper Slack with Specific_ops.Float m i => BigZ.shiftl m (i + places + 1) + 2 | _ => 0 end%bigZ in
    let half := (e + - (1))%bigZ in
    if is_nonnegative (exactly slack half - Slack)%range
    then map (fun '(x, y) => (BigZ.max (BigZ.abs x) (BigZ.abs y) + spread x y + slack, half)%bigZ) (factor_table f n blocks l H x) else [].

  Lemma block_caps_correct x : table (block [Q2R x]) 0 (block_caps x).
  Proof.
    unfold block_caps. set (n := places_for _ _ _ _). set (q := bits _). set (places := BigZ.of_Z _). set (half := (_ + - (1))%bigZ).
    set (slack := match I.upper _ with Specific_ops.Fnan => _ | _ => _ end). set (g := tilt (reals f) (top f) (Q2R l * Q2R x)).
    destruct is_nonnegative eqn:Enough; [| easy]. set (slope := sum_of (fun e => Rabs (snd e * fst e)) g).
    apply (is_nonnegative_sound _ (whole slack * two half
      - (Q2R H * Rabs (Q2R x) * slope + INR (length (paired f)) * (18 * (INR blocks + 1) ^ 2 / (whole 1 * two places))))) in Enough.
    2: { pose proof (@encloses_slope f q l x).
         pose proof (encloses_exactly slack half). pose proof (encloses_exactly 1 places). enclose. }
    change (whole 1) with 1 in Enough. rewrite Rmult_1_l in Enough.
    eapply table_map; [| apply factor_table_correct]. fold places g. intros k [a b] Near u Hu. unfold covers. rewrite size_one. fold g. cbn [fst snd].
    set (z := transform g (odd k * _ * _)) in Near. set (X := value _) in Near.
    assert (Move : Cmod (transform g (u * Q2R x)%R - z)%C <= Q2R H * Rabs (Q2R x) * slope).
    { apply (Rle_trans _ _ _ (transform_slope _ _ _)), Rmult_le_compat_r; [apply sum_of_nonneg; intros; apply Rabs_pos |].
      rewrite <- Rmult_minus_distr_r. apply Rabs_mult_le; lra. }
    assert (Size : Cmod X <= whole (BigZ.max (BigZ.abs a) (BigZ.abs b) + spread a b) * two half).
    { replace X with (RtoC (two (- places)) * (whole a, whole b))%C by (apply injective_projections; simpl; ring).
      unfold half. rewrite Cmod_mult, Cmod_R, Rabs_pos_eq, two_plus, (two_opp 1) by (left; apply two_pos). change (two 1) with 2.
      replace (whole (_ + _)) with (Rmax (Rabs (whole a)) (Rabs (whole b)) + Rabs (whole a) + Rabs (whole b));
        [generalize (Cmod_by_sides (whole a) (whole b)) (two_pos (- places)); nra |].
      unfold whole, spread. rewrite !BigZ.spec_add, BigZ.spec_max, !BigZ.spec_abs, !plus_IZR, <- !abs_IZR, Rplus_assoc. f_equal.
      apply Z.max_case_strong; intros Le%IZR_le; [now apply Rmax_left | now apply Rmax_right]. }
    generalize (Cmod_triangle (transform g (u * Q2R x)%R - z)%C (z - X)%C) (Cmod_triangle (transform g (u * Q2R x)%R - z + (z - X))%C X).
    replace (_ + X)%C with (transform g (u * Q2R x)) by ring. unfold whole in *. rewrite (BigZ.spec_add _ slack), plus_IZR. lra.
  Qed.

  Fixpoint highest (T Width Start : range) (caps : list (bigZ * bigZ)) : range :=
    match caps with
    | [] => beyond (max' T Start)
    | (m, e) :: caps =>
        let Next := Start + Width in let Rest := highest T Width Next caps in
        if is_positive (T - Next) then Rest else I.join (exp' (- square' (Start * W) / #2) * exactly m e) Rest
    end%range.

  Definition tail' (T : range) : range :=
    highest T (#2 * ratio H)%range (#0)%range match blocks with O => [] | _ => over_runs (zip times_up) block_caps t end.

  Lemma tail_correct T start : 0 <= Q2R H -> encloses T start -> known (fun v => forall u, 0 <= u -> start <= u -> damped u <= v) (tail' T).
  Proof.
    intros HH HT. unfold tail'. set (caps := match blocks with O => _ | _ => _ end).
    assert (Table : table (block (map Q2R t)) 0 caps).
    { generalize block_caps_correct. unfold caps. generalize block_caps. intros each Each. case blocks; [easy | intros _].
      apply (over_runs_correct (fun th => table (block th) 0)); [easy | | easy]. intros th th' X Y. apply table_zip. clear.
      intros k X Y HX HY u Hu. unfold size. rewrite tilted_app, Cmod_mult. apply covers_times; [apply Cmod_ge_0 .. | now apply HX | now apply HY]. }
    enough (Each : forall j Start x, x = 2 * INR j * Q2R H -> encloses Start x -> table (block (map Q2R t)) j caps ->
      known (fun v => forall u, x <= u -> start <= u -> damped u <= v) (highest T (#2 * ratio H)%range Start caps))
      by (apply (Each O); [simpl; ring | enclose | easy]).
    clear Table. induction caps as [| [m e] caps IH]; intros j Start x Is HS Table; cbn [highest]; assert (0 <= x) by (generalize (pos_INR j); nra).
    - destruct (beyond_correct (max' T Start) (Rmax start x)) as (v & Bound & HV); [unfold max'; rewrite Rmax_by_abs; enclose | generalize (Rmax_r start x); lra |].
      exists v. split; [| easy]. intros u ? ?. apply Bound, Rmax_lub; split_Rabs; lra.
    - destruct Table as [Here Table], (IH (S j) (Start + #2 * ratio H)%range (x + 2 * Q2R H)) as (v & Later & HV); [rewrite S_INR; lra | enclose | easy |].
      destruct is_positive eqn:Early.
      { apply (is_positive_sound _ (start - (x + 2 * Q2R H))) in Early; [| enclose]. exists v. split; [intros; apply Later; lra | easy]. }
      exists (Rmax (exp (- (x * w) ^ 2 / 2) * (whole m * two e)) v). split.
      + intros u Hu ?. destruct (Rle_dec (x + 2 * Q2R H) u); [eapply Rle_trans, Rmax_r; now apply Later | eapply Rle_trans, Rmax_l].
        apply Rmult_le_compat; [left; apply exp_pos | apply Cmod_ge_0 | apply exp_le | apply Here; unfold odd; split_Rabs; lra].
        assert (0 <= x * w <= u * w) by nra. nra.
      + apply I.join_correct, Rmax_case; [left | now right]. pose proof (encloses_exactly m e).
        change (encloses (exp' (- square' (Start * W) / #2) * exactly m e)%range (exp (- (x * w) ^ 2 / 2) * (whole m * two e))). enclose.
  Qed.
End Heights.
