(** The gap of a tilted network in interval arithmetic, and the bound on D3 that it gives. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz ZArith List Bool.
From Certsep Require Import Statements Digits.Ranges.
From Certsep.Ground Require Import Gaussian Ramp Parity.
From Certsep Require Import Depth.Projection Depth.Tally Depth.Tilted Digits.Depth.Projection.
Local Open Scope R_scope.

(** The same function, with its values from -n to n computed once. *)
Definition tabulated {A} (f : Z -> A) (n : nat) : Z -> A :=
  let first := (- Z.of_nat n)%Z in
  let table := map (fun i => f (first + Z.of_nat i)%Z) (seq 0 (S (2 * n))) in
  fun k => match (first <=? k)%Z, nth_error table (Z.to_nat (k - first)) with
           | true, Some value => value
           | _, _ => f k
           end.

Lemma tabulated_eq {A} (f : Z -> A) n k : tabulated f n k = f k.
Proof.
  unfold tabulated. case Z.leb_spec; [intro Inside | easy]. rewrite nth_error_map.
  set (place := Z.to_nat _). destruct nth_error as [i |] eqn:Entry; [| easy].
  assert (Short : (place < length (seq 0 (S (2 * n))))%nat) by (apply nth_error_Some; congruence).
  apply (nth_error_nth _ _ O) in Entry. rewrite seq_length in Short. rewrite seq_nth in Entry by easy.
  cbn [option_map]. f_equal. lia.
Qed.

(** The same function, with its four values computed once. *)
Definition remember {A} (g : level -> A) : level -> A :=
  let a := g Lowest in let b := g Low in let c := g High in let e := g Highest in
  fun l => match l with Lowest => a | Low => b | High => c | Highest => e end.

Lemma remember_eq {A} (g : level -> A) l : remember g l = g l.
Proof. now destruct l. Qed.

(** Twice the sum of the coordinates. *)
Definition doubled_sum (n : tally) : Z := 3 * (highest n - lowest n) + (high n - low n).

(** The numbers tilt, knee, w1, b1, w2 and b2. *)
Definition shape : Type := Q * Q * Q * Q * Q * Q.

(** What the first layer does at the centres with one sum: the d neurons, and the other two together. *)
Record first_layer := { own : level -> response; others : response }.

Section Precision.
  Context {p : Precision}.

  Definition total' (n : tally) : (level -> range) -> range :=
   (let a := #(lowest n) in let b := #(low n) in let c := #(high n) in let e := #(highest n) in
    fun g => a * g Lowest + b * g Low + c * g High + e * g Highest)%range.

  Lemma encloses_total n G g :
    (forall l, encloses (G l) (g (level_value l))) -> encloses (total' n G) (total n g).
  Proof. intro. unfold total', total. enclose. Qed.

  Definition tally_average' (d : nat) (W : tally -> range) : range :=
    (fold_right (fun e rest => #(snd e) * (if positive_product (fst e) then W (fst e) else - W (fst e)) + rest)
                #0 (tallies d) / power #4 d)%range.

  Lemma encloses_tally_average d W' W lower :
    (forall side n, encloses (W' n) (W side n)) -> encloses (tally_average' d W') (tally_average d W lower).
  Proof.
    intro Each. unfold tally_average', tally_average. enclose_operation; [| enclose].
    unfold table_sum, sum_of. induction (tallies d); cbn [fold_right]; [enclose |].
    destruct positive_product; cbn [signed]; enclose.
  Qed.
End Precision.

Section Formula.
  (** A roughness is the root of a difference, so the first layer needs twice the bits of the rest. *)
  Variables (fine coarse : Precision) (fine_cut coarse_cut : positive).
  Variables (Tilt Knee W1 B1 W2 B2 : range) (d : nat) (Sigma : range).

  Definition row_square' {p : Precision} : range := (#1 - #2 * Tilt + count d * square' Tilt)%range.

  Definition first_layer' (p := fine) : Z -> first_layer :=
   (let respond := respond fine_cut in
    let Row := Sigma * sqrt' row_square' in let Root := sqrt' (count d) in
    fun doubled =>
      let Sum := #doubled / #2 in
      let up := respond ((Sum - B1) / (Sigma * Root)) in
      let down := respond ((- Sum - B2) / (Sigma * Root)) in
      {| own := remember (fun l => respond ((#(halves l) / #2 - Tilt * Sum - Knee) / Row));
         others := {| slope' := W1 * slope' up - W2 * slope' down;
                      value' := Root * (W1 * value' up + W2 * value' down);
                      roughness' := Root * (abs' W1 * roughness' up + abs' W2 * roughness' down) |} |})%range.

  Definition contribution' (p := coarse) : tally -> range :=
   (let first := tabulated first_layer' (3 * d) in let both := both_bounds coarse_cut in
    let Row := sqrt' row_square' in
    fun n =>
      let layer := first (doubled_sum n) in let total := total' n in
      let Pull := Tilt * total (fun l => slope' (own layer l)) + slope' (others layer) in
      both (Sigma * (Row * total (fun l => value' (own layer l)) - value' (others layer)))
           (Sigma * sqrt' (total (fun l => square' (slope' (own layer l) - Pull))))
           (Sigma * (Row * total (fun l => roughness' (own layer l)) + roughness' (others layer))))%range.

  Definition tilted_bound' (p := fine) : range :=
    (abs' (#2 * tally_average' d contribution')
     / (abs' W1 * sqrt' (square' B1 + count d) + abs' W2 * sqrt' (square' B2 + count d)
        + count d * sqrt' (square' Knee + row_square')))%range.

  Variables tilt knee w1 b1 w2 b2 sigma : R.
  Hypotheses (HTilt : encloses Tilt tilt) (HKnee : encloses Knee knee) (HW1 : encloses W1 w1)
    (HB1 : encloses B1 b1) (HW2 : encloses W2 w2) (HB2 : encloses B2 b2) (HSigma : encloses Sigma sigma).

  Local Lemma encloses_row_square p : encloses (@row_square' p) (row_square tilt d).
  Proof. unfold row_square', row_square. enclose. Qed.

  Local Hint Resolve encloses_row_square : ranges.
  Local Hint Extern 1 (encloses (total' _ _) _) => apply encloses_total; intro; cbv beta : ranges.
  Local Hint Extern 1 (encloses (_ (respond _ _)) _) => eapply respond_correct : ranges.

  Lemma encloses_contribution lower n :
    encloses (contribution' n) (contribution tilt knee w1 b1 w2 b2 d sigma lower n).
  Proof.
    unfold contribution', contribution. rewrite tabulated_eq.
    replace (total n (fun a => a)) with (IZR (doubled_sum n) / 2)
      by (unfold total, doubled_sum, level_value; rewrite plus_IZR, mult_IZR, !minus_IZR; simpl; field).
    set (sum := IZR _ / 2). set (layer := first_layer' _).
    set (z := fun a => (a - tilt * sum - knee) / (sigma * sqrt (row_square tilt d))).
    set (z1 := (sum - b1) / _). set (z2 := (- sum - b2) / _).
    assert (Own : forall l, responds (own layer l) (z (level_value l))).
    { intro. unfold layer, first_layer'. cbn [own]. rewrite remember_eq. apply respond_correct.
      unfold z, level_value, sum. enclose. }
    assert (encloses (slope' (others layer)) (w1 * Phi z1 - w2 * Phi z2)
      /\ encloses (value' (others layer)) (sqrt (INR d) * (w1 * ramp z1 + w2 * ramp z2))
      /\ encloses (roughness' (others layer)) (sqrt (INR d) * (Rabs w1 * roughness z1 + Rabs w2 * roughness z2)))
      as (? & ? & ?).
    { unfold layer, first_layer'. cbn [others slope' value' roughness'].
      set (up := respond _ ((_ - B1) / _)%range). set (down := respond _ ((_ - B2) / _)%range).
      assert (responds up z1 /\ responds down z2) as ((? & ? & ?) & ? & ? & ?)
        by (split; apply respond_correct; unfold z1, z2, sum; enclose).
      repeat split; enclose. }
    clearbody layer. unfold z, responds in Own.
    pose proof (fun l => proj1 (Own l)). pose proof (fun l => proj1 (proj2 (Own l))).
    pose proof (fun l => proj2 (proj2 (Own l))).
    replace (_ + w1 * Phi z1 - _) with (tilt * total n (fun a => Phi (z a)) + (w1 * Phi z1 - w2 * Phi z2))
      by (unfold z; ring).
    apply both_bounds_correct; unfold z; enclose.
  Qed.

  Theorem tilted_bound_known : (2 <= d)%nat -> 0 < sigma -> known (D3_at_least d (parity d sigma)) tilted_bound'.
  Proof.
    intros Hd%le_INR Hs. simpl in Hd. assert (Hd' : 0 < INR d) by lra.
    assert (Row : 0 < row_square tilt d)
      by (unfold row_square; generalize (pow2_ge_0 tilt) (pow2_ge_0 (tilt - 1 / 2)); nra).
    eexists. split; [now apply (D3_by_tilting tilt knee w1 b1 w2 b2) |].
    assert (encloses (I.mul fine (I.fromZ fine 2) (@tally_average' fine d contribution'))
                     (parity_gap d sigma (discriminator tilt knee w1 b1 w2 b2 d))).
    { refine (encloses_between _ _ _ _ _ _ (tilted_gap _ _ _ _ _ _ _ _ Hd' Hs Row));
        (enclose_operation; [enclose | apply encloses_tally_average, encloses_contribution]). }
    unfold tilted_bound', tilted_norm. enclose.
  Qed.
End Formula.

(** Aims at the given number of bits of the path norm. *)
Definition tilted' (wanted : positive) (s : shape) (d : nat) (Sigma : range) : range :=
  let '(tilt, knee, w1, b1, w2, b2) := s in
  let p := bits (2 * wanted) in
  let cut := Pos.succ (Pos.sqrt (wanted + Pos.div2 (Pos.div2 wanted))) in
  tilted_bound' p (bits wanted) (cut + Pos.div2 cut) cut
    (ratio tilt) (ratio knee) (ratio w1) (ratio b1) (ratio w2) (ratio b2) d Sigma.

Theorem tilted_known wanted s d Sigma sigma : (2 <= d)%nat -> 0 < sigma -> encloses Sigma sigma ->
  known (D3_at_least d (parity d sigma)) (tilted' wanted s d Sigma).
Proof.
  intros. destruct s as [[[[[] ?] ?] ?] ?]. eapply tilted_bound_known; try apply encloses_ratio; easy.
Qed.
