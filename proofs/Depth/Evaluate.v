(** The formula [tilted_bound] in interval arithmetic. *)

From Coq Require Import Reals Lra Lia ZArith List.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Gaussian Ramp Neurons.
From Certsep.Depth Require Import Projection Tally Tilted Enclosures.
Local Open Scope R_scope.

Definition slack' : range := whole 1 / whole 1000000.

Definition worst' (positive : bool) (m s r : range) : range :=
  (let z := - abs' m / (s + slack') in
   let bend := (s + slack') * ramp' z (Phi' z) in
   if positive then relu' m + relu' (bend - r / whole 2 - slack')
   else - min' (relu' m + bend + r / whole 2 + slack')
               ((m + sqrt' (square' m + square' (s + r))) / whole 2))%range.

Lemma encloses_worst positive M S Rough m s r : encloses M m -> encloses S s -> encloses Rough r ->
  encloses (worst' positive M S Rough) (worst positive m s r).
Proof.
  intros. unfold worst', worst, lower_bound, upper_bound, bend, slack', slack.
  destruct positive; enclose.
Qed.

Definition roughness' (z slope value : range) : range :=
  sqrt' (z * value + slope - square' value - square' slope)%range.

Lemma encloses_roughness X Slope Value z :
  encloses X z -> encloses Slope (Phi z) -> encloses Value (ramp z) ->
  encloses (roughness' X Slope Value) (roughness z).
Proof. intros. unfold roughness', roughness. enclose. Qed.

Definition level_value' (l : level) : range := whole (halves l) / whole 2.

Lemma encloses_level l : encloses (level_value' l) (level_value l).
Proof. unfold level_value', level_value. enclose. Qed.

Definition total' (n : tally) (g : level -> range) : range :=
  whole (lowest n) * g Lowest + whole (low n) * g Low
  + whole (high n) * g High + whole (highest n) * g Highest.

Lemma encloses_total n G g :
  (forall l, encloses (G l) (g (level_value l))) -> encloses (total' n G) (total n g).
Proof. intro. unfold total', total. enclose. Qed.

(** The same function, with its four values computed once. *)
Definition remember (g : level -> range) : level -> range :=
  let a := g Lowest in let b := g Low in let c := g High in let e := g Highest in
  fun l => match l with Lowest => a | Low => b | High => c | Highest => e end.

Lemma encloses_remember G l x : encloses (G l) x -> encloses (remember G l) x.
Proof. now destruct l. Qed.

Definition table_sum' (W : tally -> range) (table : list (tally * Z)) : range :=
  fold_right (fun e rest => whole (snd e) * W (fst e) + rest)%range (whole 0) table.

Lemma encloses_table_sum W' W table :
  (forall n, encloses (W' n) (W n)) -> encloses (table_sum' W' table) (table_sum W table).
Proof.
  intro. unfold table_sum', table_sum, sum_of. induction table; cbn [fold_right]; enclose.
Qed.

#[local] Hint Resolve encloses_worst encloses_roughness encloses_level : enclosure.
#[local] Hint Extern 1 (encloses (total' _ _) _) =>
  apply encloses_total; intro; cbv beta : enclosure.
#[local] Hint Extern 1 (encloses (remember _ _) _) =>
  apply encloses_remember; cbv beta : enclosure.

Section Formula.
  Variables (tilt knee w1 b1 w2 b2 : range) (d : nat) (sigma : range).
  Local Open Scope range_scope.

  Let dimension := whole (Z.of_nat d).

  Definition row_square' : range := whole 1 - whole 2 * tilt + dimension * square' tilt.

  Definition tilted_norm' : range :=
    abs' w1 * sqrt' (square' b1 + dimension) + abs' w2 * sqrt' (square' b2 + dimension)
    + dimension * sqrt' (square' knee + row_square').

  Definition contribution' (positive : bool) (n : tally) : range :=
    let row := sqrt' row_square' in
    let root := sqrt' dimension in
    let sum := total' n level_value' in
    let z := remember (fun l => (level_value' l - tilt * sum - knee) / (sigma * row)) in
    let z1 := (sum - b1) / (sigma * root) in
    let z2 := (- sum - b2) / (sigma * root) in
    let slope := remember (fun l => Phi' (z l)) in
    let slope1 := Phi' z1 in
    let slope2 := Phi' z2 in
    let value := remember (fun l => ramp' (z l) (slope l)) in
    let value1 := ramp' z1 slope1 in
    let value2 := ramp' z2 slope2 in
    let pull := tilt * total' n slope + w1 * slope1 - w2 * slope2 in
    worst' positive
      (sigma * (row * total' n value - root * (w1 * value1 + w2 * value2)))
      (sigma * sqrt' (total' n (fun l => square' (slope l - pull))))
      (sigma * (row * total' n (fun l => roughness' (z l) (slope l) (value l))
                + root * (abs' w1 * roughness' z1 slope1 value1
                          + abs' w2 * roughness' z2 slope2 value2))).

  Definition tilted_bound' : range :=
    whole 2 * table_sum' (fun n => contribution' (counts_for d n) n) (tallies d)
    / whole (4 ^ Z.of_nat d) / tilted_norm'.
End Formula.

Lemma encloses_tilted_bound Tilt Knee W1 B1 W2 B2 Sigma tilt knee w1 b1 w2 b2 sigma d :
  encloses Tilt tilt -> encloses Knee knee -> encloses W1 w1 -> encloses B1 b1 ->
  encloses W2 w2 -> encloses B2 b2 -> encloses Sigma sigma ->
  encloses (tilted_bound' Tilt Knee W1 B1 W2 B2 d Sigma)
           (tilted_bound tilt knee w1 b1 w2 b2 d sigma).
Proof.
  intros. assert (encloses (whole (Z.of_nat d)) (INR d)) by (rewrite INR_IZR_INZ; enclose).
  assert (encloses (row_square' Tilt d) (row_square tilt d))
    by (unfold row_square', row_square; enclose).
  unfold tilted_bound', tilted_bound, tilted_norm', tilted_norm. rewrite pow_IZR.
  do 2 (apply encloses_div; [| enclose]). apply encloses_mult; [enclose |].
  apply encloses_table_sum. intro n. unfold contribution', contribution. enclose.
Qed.

(** * A network in decimals, and the bound that it claims *)

Record witness := Witness {
  dimension : nat;
  width : Z;  (** the paper's width, to one unit in the 13th decimal place *)
  tilt : Z; knee : Z; w1 : Z; b1 : Z; w2 : Z; b2 : Z;  (** in thousandths *)
  claim : Z  (** in millionths *) }.

Definition decimal (k : Z) (places : Z) : R := IZR k / IZR (10 ^ places).
Definition decimal' (k : Z) (places : Z) : range := whole k / whole (10 ^ places).

Definition confirmed (w : witness) : bool :=
  surely_positive
    (tilted_bound' (decimal' (tilt w) 3) (decimal' (knee w) 3) (decimal' (w1 w) 3)
       (decimal' (b1 w) 3) (decimal' (w2 w) 3) (decimal' (b2 w) 3) (dimension w)
       (between (decimal' (width w - 1) 13) (decimal' (width w + 1) 13))
     - decimal' (claim w) 6).

Theorem confirmed_sound w sigma : confirmed w = true -> (2 <= dimension w)%nat -> 0 < sigma ->
  decimal (width w - 1) 13 <= sigma <= decimal (width w + 1) 13 ->
  D3_at_least (dimension w) (parity (dimension w) sigma) (decimal (claim w) 6).
Proof.
  intros Confirmed Hd%le_INR Pos Bracket. simpl in Hd.
  assert (Decimal : forall k places, encloses (decimal' k places) (decimal k places))
    by (intros; unfold decimal', decimal; enclose).
  eapply surely_positive_sound in Confirmed.
  2: { apply encloses_minus; [apply encloses_tilted_bound |]; try apply Decimal.
       exact (encloses_between _ _ _ _ (Decimal _ _) (Decimal _ _) _ Bracket). }
  eapply D3_at_least_le; [| left; apply Rminus_gt_0_lt, Confirmed].
  apply D3_by_tilting; [lra | easy |]. unfold row_square. generalize (decimal (tilt w) 3). intro t.
  generalize (pow2_ge_0 t) (pow2_ge_0 (t - 1 / 2)). nra.
Qed.
