(** [line_rule] in floating point: one neuron's gap on any product pair, to a relative error.
    It suits a far bias, tiny coordinates, and any gap far below the product of the factor's peaks. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz ZArith List Bool.
From Bignums Require Import BigZ.
From Coquelicot Require Import Rcomplements Complex.
From Certsep Require Import Statements Diagonal.Fourier.
From Certsep.Ground Require Import Basics Vectors Product.
From Certsep.Digits Require Import Ranges Far Triangle Norms Parity.Fixed Product.Rule.
From Certsep.Digits.Line Require Import Series Rule Floats Tables Heights.
Import ListNotations.
Local Open Scope R_scope.

(** * The nodes *)

Section Nodes.
  Variables (f : list (Q * Q)) (K : nat) (digits slack : positive) (order : Z) (guard : positive) (l h : Q).
  Let D := BigZ.of_Z (Zpos digits).
  Hypothesis Enough : 8 <= two D.
  Definition each_error : R := 36 * (INR (length (paired f)) + 1) * (INR K + 1) ^ 2 / two D.

  (** A table in fixed point serves if every entry has enough digits. *)
  Definition floats (n : positive) (entries : list (bigZ * bigZ)) : list float :=
    let e := (- BigZ.of_Z (Zpos n))%bigZ in let least := BigZ.shiftl 1 D in
    if forallb (fun X => BigZ.leb least (spread (fst X) (snd X))) entries then map (fun X => (X, e)) entries else [].

  Lemma floats_correct n entries count z : let places := BigZ.of_Z (Zpos n) in 0 <= count <= INR (length (paired f)) + 1 ->
    table (fun k X => Cmod (z k - value (X, - places)%bigZ)%C <= count * (18 * (INR K + 1) ^ 2 / two places)) 0 entries ->
    table (fun k X => about each_error (value X) (z k)) 0 (floats n entries).
  Proof.
    intros places Count. unfold floats. fold places. destruct forallb eqn:Large; [| easy]. enough (forall j, table (fun k X => Cmod (z k - value (X, - places)%bigZ)%C <= count * (18 * (INR K + 1) ^ 2 / two places)) j entries ->
      table (fun k X => about each_error (value X) (z k)) j (map (fun X => (X, - places)%bigZ) entries)) by auto.
    induction entries as [| [x y] entries IH]; intro j; [easy |]. apply andb_prop in Large as [Large Rest]. intros [Near Later]. split; [| exact (IH Rest _ Later)].
    apply about_intro, (Rle_trans _ _ _ Near). cbn [fst snd] in Large. rewrite BigZ.spec_leb, Z.leb_le, BigZ.spec_shiftl, Z.shiftl_1_l in Large.
    apply IZR_le in Large. rewrite <- two_whole in Large by (unfold D; now rewrite BigZ.spec_of_Z). fold (whole (spread x y)) in Large.
    generalize (proj2 (spread_size x y (- places))). rewrite two_opp. set (size := Cmod _). intro Size.
    pose proof (Rinv_0_lt_compat _ (two_pos places)). assert (/ two places <= 2 * size / two D) by (apply Rle_div_r; nra).
    apply Rle_trans with ((INR (length (paired f)) + 1) * (18 * (INR K + 1) ^ 2 * (2 * size / two D))); [| unfold each_error; lra].
    pose proof (pow2_ge_0 (INR K + 1)). apply Rmult_le_compat; nra.
  Qed.

  Definition nodes (t : list Q) (Turn : range) : list float :=
    let base := (digits + slack)%positive in
    let each x := let n := places_for order base h x in floats n (@factor_table f (bits (n + guard)) n K l h x) in
    let p := bits (base + guard) in
    zip (multiply D) (floats base (harmonics base K (fun _ => #1 / #2)%range (turn' 1 Turn) [(1, 1, 0)%Q])) (over_runs (zip (multiply D)) each t).

  Lemma nodes_correct t Turn a : t <> [] -> encloses Turn a ->
    table (fun k X => about (each_error + INR (length t) * (each_error + 8 / two D)) (value X)
      ((1 / 2 * cos (odd k * a), 1 / 2 * sin (odd k * a))%R * tilted (reals f) (top f) (Q2R l) (odd k * Q2R h)%R (map Q2R t))%C) 0 (nodes t Turn).
  Proof.
    intros Some HT. pose proof (pos_INR (length (paired f))).
    assert (He : 0 <= each_error) by (generalize (pow2_ge_0 (INR K + 1)); intro; apply Rdiv_le_0_compat; nra).
    set (error := fun th : vector => INR (length th) * (each_error + 8 / two D) - 8 / two D).
    eapply (table_zip _ (fun k X => about each_error (value X) (1 / 2 * cos (odd k * a), 1 / 2 * sin (odd k * a)))); cycle 1.
    - apply (floats_correct _ _ 1); [lra |]. eapply table_weaken; [| apply (harmonics_correct _ _ _ _ (fun _ => 1 / 2) a); intro; [enclose | now apply turn_correct]].
      intros k X. apply Rle_trans, Req_le. do 2 f_equal. unfold over_pairs. cbn [sum_of fold_right].
      rewrite RMicromega.Q2R_1, RMicromega.Q2R_0, Rmult_1_r. f_equal; ring.
    - apply (over_runs_correct (fun th => table (fun k X =>
        0 <= error th /\ about (error th) (value X) (tilted (reals f) (top f) (Q2R l) (odd k * Q2R h) th)) 0)); [easy | |].
      + intros th th' X Y. apply table_zip. clear X Y. intros k X Y [? HX] [? HY].
        replace (error (th ++ th')) with (error th + error th' + 8 / two D) by (unfold error; rewrite app_length, plus_INR; ring).
        rewrite tilted_app. split; [generalize (Rdiv_le_0_compat 8 (two D)) | apply about_multiply; try easy]; lra.
      + intro x. replace (error [Q2R x]) with each_error by (unfold error; simpl; ring).
        eapply table_weaken; [| eapply floats_correct; [| apply factor_table_correct]; lra]. intros k X HX. cbn [tilted fold_right]. now rewrite Cmult_1_r.
    - intros k X Y HX [? HY]. replace (each_error + _) with (each_error + error (map Q2R t) + 8 / two D) by (unfold error; rewrite map_length; ring).
      apply about_multiply; easy || lra.
  Qed.
End Nodes.

Section Precision.
  Context {p : Precision}.

  (** The sum, with the Gaussian G by a recurrence: Ratio leads to the next, and Bend to the next Ratio. *)
  Fixpoint total (L Step Bend Error : range) (entries : list float) (U G Ratio Sum : range) : range :=
    match entries with
    | [] => Sum
    | (x, y, e) :: entries =>
        let Radius := Error * exactly (spread x y) e in let L2 := square' L in let U2 := square' U in
        let Term := ((L2 - U2) * around (exactly x e) Radius + #2 * L * U * around (exactly y e) Radius) / square' (L2 + U2) in
        total L Step Bend Error entries (U + Step) (G * Ratio) (Ratio * Bend) (far_plus Sum (G * Term))
    end%range.

  Lemma total_correct L l Step h Bend a Error error z : encloses L l -> encloses Step (2 * h) -> encloses Bend (exp (8 * a)) ->
    encloses Error (Rabs (exp error - 1)) -> let term := fun k => exp (odd k ^ 2 * a) * over_square l (odd k * h) (z k) in
    forall entries j U G Ratio Sum, table (fun k X => about error (value X) (z k)) j entries ->
    encloses U (odd j * h) -> encloses G (exp (odd j ^ 2 * a)) -> encloses Ratio (exp (4 * (odd j + 1) * a)) -> encloses Sum (sum_to term j) ->
    encloses (total L Step Bend Error entries U G Ratio Sum) (sum_to term (j + length entries)).
  Proof.
    intros ? ? ? ? term. induction entries as [| [[x y] e] entries IH]; intros j U G Ratio Sum Table ? ? ? ?; cbn [total length]; [now rewrite Nat.add_0_r |].
    destruct Table as [Near Table]. rewrite <- Nat.add_succ_comm. apply IH; [easy | ..]; rewrite ?odd_S.
    - rewrite Rmult_plus_distr_r. enclose.
    - replace (exp _) with (exp (odd j ^ 2 * a) * exp (4 * (odd j + 1) * a)) by (rewrite <- exp_plus; f_equal; ring). enclose.
    - replace (exp _) with (exp (4 * (odd j + 1) * a) * exp (8 * a)) by (rewrite <- exp_plus; f_equal; ring). enclose.
    - apply encloses_far_plus; [easy |]. set (Radius := (Error * _)%range).
      assert (HR : encloses Radius (Rabs (exp error - 1) * (whole (spread x y) * two e))) by (apply J.mul_correct, encloses_exactly; easy).
      assert (Both : Cmod (z j - value (x, y, e))%C <= Rabs (exp error - 1) * (whole (spread x y) * two e)).
      { apply (Rle_trans _ _ _ Near), (Rle_trans _ _ _ (Rle_abs _)), Rabs_mult_le; [lra |]. rewrite Rabs_pos_eq by apply Cmod_ge_0. apply spread_size. }
      apply (Rle_trans _ _ _ (Rmax_Cmod _)) in Both.
      pose proof (encloses_around _ _ _ _ (fst (z j)) (Rle_trans _ _ _ (Rmax_l _ _) Both) (encloses_exactly x e) HR).
      pose proof (encloses_around _ _ _ _ (snd (z j)) (Rle_trans _ _ _ (Rmax_r _ _) Both) (encloses_exactly y e) HR).
      unfold term, over_square. enclose.
  Qed.

  Definition scale' f (t : list Q) (W B : range) (l : Q) : range :=
    (let L := ratio l in #2 * exp' (square' (L * W) / #2 - L * B + (#(steps f) * (abs' L * size' t * ratio (step f)) + count (length t) * ln' #2)))%range.

  Lemma encloses_scale f t W w B b l : encloses W w -> encloses B b -> encloses (scale' f t W B l) (2 * exp (level (top f) w (map Q2R t) b (Q2R l))).
  Proof.
    intros. unfold scale', level.
    replace (sum_of _ _) with (IZR (steps f) * (Rabs (Q2R l) * sum_of Rabs (map Q2R t) * Q2R (step f)) + INR (length t) * ln 2); [enclose |].
    induction t as [| x t IH]; [simpl; ring |]. cbn [map length]. rewrite !sum_of_cons, <- IH, S_INR. unfold top. rewrite Rabs_mult. ring.
  Qed.
End Precision.

(** Untrusted: the line, with the step and the nodes; the two lines that bound the aliases; the half width of the blocks,
    with their number and their binary places; and the binary digits, the places that a small factor takes
    besides, the order for [places_for], and the bits that large exponents take. *)
Definition line : Type := Q * Q * nat * (Q * Q) * (Q * nat * Z) * (Z * Z * Z * Z).

Definition by_line (f : list (Q * Q)) (Sigma : range) (t : list Q) (B : range) (how : line) : range :=
  let '(l, h, K, (left_line, right_line), (half, blocks, base), (digits, slack, order, guard)) := how in
  let digits := Z.to_pos digits in let slack := Z.to_pos slack in let guard := Z.to_pos guard in
  let rough := bits (guard + 24) in let p := bits (digits + slack + guard) in
 (let L := ratio l in let H := ratio h in let W := Sigma * magnitude' t in let Digits := exactly 1 (BigZ.of_Z (Zpos digits)) in
  let entries := nodes f K digits slack order guard l h t (H * (L * square' W - B)) in
  let Each := #36 * (count (length (paired f)) + #1) * square' (count K + #1) / Digits in
  let Error := abs' (exp' (Each + count (length t) * (Each + #8 / Digits)) - #1) in
  let A := - square' (H * W) / #2 in let Bend := exp' (#8 * A) in let Scale := scale' f t W B l in
  let Main := #4 * H / PI' * Scale * total L (#2 * H) Bend Error entries H (exp' A) Bend #0 in
  let Tail := Scale * @tail' rough f t W order guard l half blocks (Z.to_pos base) ((#2 * count (length entries) + #1) * H) / L in
  let alias y Distance := scale' f t W B y * @beyond rough f t W order guard y #0 / abs' (ratio y) / far_plus (exp' (Distance * (PI' / H))) (- #1) in
  let Rest := far_plus (far_plus Tail (alias left_line (L - ratio left_line))) (alias right_line (ratio right_line - L)) in
  if is_factor' f && (1 <=? length t)%nat && is_positive W && is_positive L && is_positive H && is_nonnegative (ratio half) && is_positive (Digits - #8)
     && is_positive (L - ratio left_line) && is_positive (ratio right_line - L)
     && (is_positive (ratio left_line) || is_positive (- ratio left_line) && (2 <=? length t)%nat)
  then I.join (far_plus Main (- Rest)) (far_plus Main Rest) else I.nai)%range.

Theorem by_line_correct f Sigma s t B b how : encloses Sigma s -> encloses B b ->
  encloses (by_line f Sigma t B how) (relu_gap (reals f) (s * magnitude (map Q2R t)) (map Q2R t) b).
Proof.
  intros HS HB. destruct how as [[[[[l h] K] [y0 y1]] [[half blocks] base]] [[[digits slack] order] guard]]. cbv beta iota delta [by_line].
  generalize (Z.to_pos digits) (Z.to_pos slack) (Z.to_pos guard). clear digits slack guard. intros digits slack guard. cbv zeta.
  generalize (bits (guard + 24)) (bits (digits + slack + guard)). intros rough p.
  set (W := (Sigma * _)%range). set (D := BigZ.of_Z (Zpos digits)). set (entries := nodes _ _ _ _ _ _ _ _ _ _). set (th := map Q2R t). set (w := s * magnitude th).
  assert (HW : encloses W w) by (unfold W, w, th; enclose).
  assert (HD : encloses (exactly 1 D) (two D)) by (rewrite <- (Rmult_1_l (two D)); apply (encloses_exactly 1)).
  destruct (_ && _) eqn:Ok; [| apply encloses_nai]. apply andb_prop in Ok as [Ok Side]. do 8 (apply andb_prop in Ok as [Ok ?]).
  apply is_factor_sound in Ok as [Balanced _]. assert (Some : t <> []) by now destruct t.
  assert (Hw : 0 < w) by now apply (is_positive_sound W).
  assert (0 < Q2R l /\ 0 < Q2R h /\ 0 < two D - 8 /\ 0 < Q2R l - Q2R y0 /\ 0 < Q2R y1 - Q2R l) as (Hl & Hh & Enough & Lower & Higher).
  { repeat split; [apply (is_positive_sound (ratio l)) | apply (is_positive_sound (ratio h)) | apply (is_positive_sound (exactly 1 D - #8)%range)
      | apply (is_positive_sound (ratio l - ratio y0)%range) | apply (is_positive_sound (ratio y1 - ratio l)%range)]; assumption || enclose. }
  assert (Height : forall y u v, exp (- (u * w) ^ 2 / 2) * Cmod (tilted (reals f) (top f) y u th) <= v ->
    height (reals f) (top f) w th b y u <= 2 * exp (level (top f) w th b y) * v).
  { intros y u v. unfold height, Rminus. rewrite exp_plus, <- Ropp_div. generalize (exp_pos (level (top f) w th b y)). clear. nra. }
  assert (Line : forall y, 0 < Q2R y \/ (Q2R y < 0 /\ sum_of snd (reals f) = 0 /\ (2 <= length th)%nat) ->
    known (tilted_below (reals f) w th b (Q2R y)) (scale' f t W B y * @beyond rough f t W order guard y #0 / abs' (ratio y))%range).
  { intros y Hy. destruct (@beyond_correct rough f t W order guard y w Some HW Hw (#0)%range 0) as (v & Bound & HV); [enclose | lra |].
    eexists. split; [eapply (below_any_line _ (top f) _ _ _ _ _ Hy); intro u; apply Height, Bound, Rabs_pos |].
    pose proof (encloses_scale f t _ _ _ _ y HW HB). enclose. }
  destruct (Line y0) as (B0 & Left & HB0).
  { apply orb_prop in Side as [Right | [Left Two%Nat.leb_le]%andb_prop]; [left; apply (is_positive_sound _ _ Right); enclose | right].
    apply (is_positive_sound _ (- Q2R y0)) in Left; [| enclose]. unfold th. rewrite map_length. repeat split; [lra | easy ..]. }
  destruct (Line y1) as (B1 & Right & HB1); [lra |].
  destruct (@tail_correct rough f t W order guard l w Some HW Hw half blocks (Z.to_pos base)
    ((#2 * count (length entries) + #1) * ratio h)%range (odd (length entries) * Q2R h)) as (v & Tail & HV);
    [apply (is_nonnegative_sound (ratio half)); assumption || enclose | unfold odd; enclose |].
  pose proof (line_rule (reals f) (top f) w th b _ _ (length entries) (Q2R y0) _ (Q2R y1) _ (2 * exp (level (top f) w th b (Q2R l)) * v) Hl Hh ltac:(lra) Left Right) as Rule.
  apply Rabs_le_between' in Rule; [| intros u Hu; apply Height, Tail; [generalize (odd_ge (length entries)); clear - Hu Hh; nra | easy]].
  pose proof (encloses_scale f t _ _ _ _ l HW HB) as HScale. fold th in HScale.
  set (Main := (#4 * _ / _ * _ * _)%range). set (Rest := far_plus (far_plus _ _) _). set (main := line_sum _ _ _ _) in Rule. set (rest := _ + B1 / _) in Rule.
  enough (encloses Main main /\ encloses Rest rest) as []
    by (refine (encloses_join _ _ _ _ _ _ _ Rule); [apply encloses_far_minus | apply encloses_far_plus]; assumption).
  split.
  - set (a := - (Q2R h * w) ^ 2 / 2). set (turn := Q2R h * (Q2R l * w ^ 2 - b)).
    set (z := fun k => ((1 / 2 * cos (odd k * turn), 1 / 2 * sin (odd k * turn))%R * tilted (reals f) (top f) (Q2R l) (odd k * Q2R h)%R th)%C).
    replace main with (4 * Q2R h / PI * (2 * exp (level (top f) w th b (Q2R l)))
      * sum_to (fun k => exp (odd k ^ 2 * a) * over_square (Q2R l) (odd k * Q2R h) (z k)) (0 + length entries)).
    + apply J.mul_correct; [change (encloses (#4 * ratio h / PI' * scale' f t W B l)%range (4 * Q2R h / PI * (2 * exp (level (top f) w th b (Q2R l))))); enclose |].
      assert (Odd0 : odd 0 = 1) by (unfold odd; simpl; ring).
      apply (total_correct _ _ _ _ _ _ _ (each_error f K digits + INR (length t) * (each_error f K digits + 8 / two D)));
        [.. | apply nodes_correct; [fold D; lra | easy | unfold turn; enclose] | | | |];
        rewrite ?Odd0, ?pow1, ?Rmult_1_l; try replace (4 * (1 + 1)) with 8 by ring; unfold a, each_error; fold D; cbn [sum_to]; enclose.
    + rewrite <- sum_to_scal. apply sum_to_ext. intro k. unfold integrand, z, over_square. cbn [Cmult RtoC fst snd].
      replace (_ - (odd k * Q2R h * w) ^ 2 / 2) with (level (top f) w th b (Q2R l) + odd k ^ 2 * a) by (unfold a; field).
      rewrite exp_plus, (Rmult_assoc (odd k) (Q2R h) (_ - b)). fold turn. generalize (odd k * Q2R h) PI_RGT_0. clear - Hl. intros. field. split; nra.
  - repeat apply encloses_far_plus; [enclose | ..]; (apply J.div_correct; [assumption | apply encloses_far_minus; enclose]).
Qed.
