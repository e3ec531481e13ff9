(** [midpoint_rule] in interval arithmetic: the gap of one neuron on the parity pair. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz ZArith List Bool.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Tame Neurons Parity.
From Certsep.Diagonal Require Import Lobes Holder.
From Certsep.Digits Require Import Ranges Triangle Midpoint.
Import ListNotations.
Local Open Scope R_scope.

(** A direction, as coordinates with their multiplicities. *)
Definition direction (g : list (Q * nat)) : vector := flat_map (fun p => repeat (Q2R (fst p)) (snd p)) g.
Definition size (g : list (Q * nat)) : nat := fold_right (fun p n => snd p + n)%nat 0%nat g.
Lemma direction_length g : length (direction g) = size g.
Proof. induction g; simpl; [easy |]. rewrite app_length, repeat_length. auto. Qed.

Definition quarter_turns (d : nat) : Z * Z := Nat.iter d (fun p => (- snd p, fst p)%Z) (1, 0)%Z.
Lemma quarter_turns_correct d :
  cos (INR d * PI / 2) = IZR (fst (quarter_turns d)) /\ sin (INR d * PI / 2) = IZR (snd (quarter_turns d)).
Proof.
  induction d as [| d [C S]]; [simpl; replace (0 * PI / 2) with 0 by lra; now rewrite cos_0, sin_0 |].
  rewrite S_INR. replace (_ * PI / 2) with (INR d * PI / 2 + PI / 2) by field.
  rewrite cos_plus, sin_plus, C, S, cos_PI2, sin_PI2. unfold quarter_turns. simpl. rewrite opp_IZR. lra.
Qed.

(** Untrusted: the step, the number of doublings, and the number of nodes. *)
Definition plan : Type := Q * nat * nat.
Definition step (pl : plan) := fst (fst pl).
Definition doublings (pl : plan) := snd (fst pl).
Definition nodes (pl : plan) := snd pl.

Section Precision.
Context {p : Precision}.

(** * Tables of a function of the node's number *)
Definition table (l : list range) (f : nat -> R) := forall k, (k < length l)%nat -> encloses (nth k l I.nai) (f k).
Fixpoint zip (op : range -> range -> range) l r :=
  match l, r with x :: l, y :: r => op x y :: zip op l r | _, _ => [] end.
Lemma zip_length op l r : length (zip op l r) = min (length l) (length r).
Proof. revert r. induction l; intros []; simpl; auto. Qed.
Lemma zip_nth op l r k : (k < length (zip op l r))%nat ->
  nth k (zip op l r) I.nai = op (nth k l I.nai) (nth k r I.nai).
Proof. revert r k. induction l; intros [] []; simpl; intros; try lia; auto. apply IHl. lia. Qed.
Lemma table_zip op l r f g e : table l f -> table r g ->
  (forall k X Y, encloses X (f k) -> encloses Y (g k) -> encloses (op X Y) (e k)) -> table (zip op l r) e.
Proof. intros L R H k Hk. rewrite zip_nth by easy. rewrite zip_length in Hk. apply H; [apply L | apply R]; lia. Qed.

(** sin or cos of the odd multiples of a, doubled by reflection, so that widths grow as n^2 only. *)
Fixpoint multiples (sine : bool) (n : nat) (First Twice : range) : list range * range :=
  match n with
  | O => ([First], Twice)
  | S n => let (l, T) := multiples sine n First Twice in
      (l ++ zip (fun X Y => if sine then T * X + Y else T * X - Y)%range l (rev' l), (square' T - #2)%range)
  end.
Lemma multiples_correct (sine : bool) n First Twice a : let f := if sine then sin else cos in
  encloses First (f a) -> encloses Twice (2 * cos (2 * a)) ->
  let r := multiples sine n First Twice in
  table (fst r) (fun k => f (odd k * a)) /\ encloses (snd r) (2 * cos (2 * INR (length (fst r)) * a)).
Proof.
  intros f HF HT. induction n; cbn [multiples].
  - simpl. rewrite Rmult_1_r. split; [| easy]. intros [|] ?; [| simpl in *; lia].
    now replace (odd 0 * a) with a by (unfold odd; simpl; ring).
  - destruct multiples as [l T]. cbn [fst snd] in *. destruct IHn as [L HT'].
    unfold rev'. rewrite <- rev_alt. set (P := 2 * INR (length l) * a) in *. split.
    + intros k Hk. destruct (lt_dec k (length l)); [rewrite app_nth1 by easy; now apply L |].
      rewrite app_length in Hk. rewrite app_nth2, zip_nth by lia. rewrite zip_length in Hk.
      set (j := (k - length l)%nat) in *. assert (Hj : (j < length l)%nat) by lia. rewrite rev_nth by easy.
      generalize (L j Hj) (L (length l - S j)%nat ltac:(lia)).
      replace (odd (length l - S j) * a) with (P - odd j * a) by (unfold odd, P; rewrite (minus_INR (length l)), S_INR by lia; ring).
      replace (odd k * a) with (P + odd j * a) by (unfold odd, P, j; rewrite minus_INR by lia; ring).
      generalize (odd j * a). intros A. destruct sine; unfold f; intros.
      * replace (sin (P + A)) with (2 * cos P * sin A + sin (P - A)) by (rewrite sin_plus, sin_minus; ring). enclose.
      * replace (cos (P + A)) with (2 * cos P * cos A - cos (P - A)) by (rewrite cos_plus, cos_minus; ring). enclose.
    + rewrite app_length, zip_length, rev_length, Nat.min_id, plus_INR.
      replace (2 * (_ + _) * a) with (2 * P) by (unfold P; ring).
      replace (2 * cos (2 * P)) with ((2 * cos P) ^ 2 - 2) by (rewrite cos_2a_cos; ring). enclose.
Qed.

Definition waves (sine : bool) n A :=
  let S := sin' A in fst (multiples sine n (if sine then S else cos' A) (#2 - #4 * square' S)%range).
Lemma waves_correct sine n A a : encloses A a -> table (waves sine n A) (fun k => (if sine then sin else cos) (odd k * a)).
Proof.
  intro. apply multiples_correct; [destruct sine; enclose |].
  replace (2 * cos (2 * a)) with (2 - 4 * sin a ^ 2) by (rewrite cos_2a_sin; ring). enclose.
Qed.

Definition phases d n A := let (c, s) := quarter_turns d in let C := (#c)%range in let S := (#s)%range in
  zip (fun X Y => X * C + Y * S)%range (waves false n A) (waves true n A).
Lemma phases_correct d n A a : encloses A a -> table (phases d n A) (fun k => cos (- (odd k * a) + INR d * PI / 2)).
Proof.
  intro HA. unfold phases. generalize (quarter_turns_correct d). destruct quarter_turns as [c s]. intros [C S].
  eapply table_zip; try apply waves_correct, HA. cbv beta iota. intros.
  replace (cos (_ + _)) with (cos (odd k * a) * IZR c + sin (odd k * a) * IZR s)
    by (rewrite cos_plus, C, S, cos_neg, sin_neg; simpl; ring). enclose.
Qed.

(** Multiplies a table by m(t x)/2 = S (1 - S^2), for each coordinate x. *)
Fixpoint factors n H (g : list (Q * nat)) l := let One := (#1)%range in
  match g with
  | [] => l
  | (x, times) :: g => factors n H g
      (zip (fun X S => X * power (S * (One - square' S)) times)%range l (waves true n (H * ratio x / #2)%range))
  end.
Lemma factors_correct n H h g : encloses H h -> forall l f, table l f ->
  table (factors n H g l) (fun k => f k * product_of (fun x => m (odd k * h * x)) (direction g) / 2 ^ size g).
Proof.
  intro HH. induction g as [| [x times] g IH]; intros l f L; cbn [factors].
  - intros k Hk. simpl. replace (f k * 1 / 1) with (f k) by field. auto.
  - intros k Hk. cbn [size fold_right snd]. fold (size g).
    replace (_ / _) with (f k * (m (odd k * h * Q2R x) / 2) ^ times * product_of (fun x => m (odd k * h * x)) (direction g) / 2 ^ size g).
    + apply (IH _ (fun k => f k * (m (odd k * h * Q2R x) / 2) ^ times)); [| easy].
      eapply table_zip; [apply L | apply (waves_correct true _ _ (h * Q2R x / 2)); enclose |].
      cbv beta iota. clear. intros k X S HX HS. set (a := odd k * (h * Q2R x / 2)) in *.
      replace (m _ / 2) with (sin a * (1 - sin a ^ 2)); [enclose |].
      unfold m. rewrite (sin_by_halves (odd k * h * _)). replace (odd k * h * Q2R x / 2) with a by (unfold a; field).
      rewrite <- (sin2_cos2 a). unfold Rsqr. field.
    + clear. cbn [direction flat_map fst snd]. fold (direction g). assert (forall n, 2 ^ n <> 0) by (intro; apply pow_nonzero; lra).
      induction times; [simpl; now field |]. cbn [repeat app product_of fold_right Nat.add pow].
      unfold product_of in *. transitivity (m (odd k * h * Q2R x) / 2 * (f k * (m (odd k * h * Q2R x) / 2) ^ times
        * fold_right (fun x p => m (odd k * h * x) * p) 1 (direction g) / 2 ^ size g)); [| rewrite IHtimes]; now field.
Qed.

(** The sum, with the Gaussian factor G by a recurrence: Ratio leads to the next, and Bend to the next Ratio. *)
Fixpoint total (K : nat) (l : list range) (Two Bend G Ratio Odd Sum : range) : range :=
  match K, l with
  | O, _ => Sum
  | S K, X :: l => total K l Two Bend (G * Ratio) (Ratio * Bend) (Odd + Two) (Sum + X * G / square' Odd)
  | _, [] => I.nai
  end%range.
Lemma total_correct f a Two Bend : encloses Two 2 -> encloses Bend (exp (8 * a)) -> forall K l j G Ratio Odd Sum,
  let t := fun k => f k * exp (odd k ^ 2 * a) / odd k ^ 2 in
  table l (fun k => f (j + k)%nat) -> encloses G (exp (odd j ^ 2 * a)) -> encloses Ratio (exp (4 * (odd j + 1) * a)) ->
  encloses Odd (odd j) -> encloses Sum (sum_to t j) -> encloses (total K l Two Bend G Ratio Odd Sum) (sum_to t (j + K)).
Proof.
  intros ? ?. induction K; intros [| X l] j G Ratio Odd Sum t L ? ? ? ?; cbn [total];
    try (now rewrite Nat.add_0_r); [apply J.nai_correct |].
  rewrite <- Nat.add_succ_comm. apply IHK; rewrite ?odd_S.
  - intros k Hk. rewrite Nat.add_succ_comm. apply (L (S k)). simpl. lia.
  - replace (exp _) with (exp (odd j ^ 2 * a) * exp (4 * (odd j + 1) * a)) by (rewrite <- exp_plus; f_equal; ring). enclose.
  - replace (exp _) with (exp (4 * (odd j + 1) * a) * exp (8 * a)) by (rewrite <- exp_plus; f_equal; ring). enclose.
  - enclose.
  - specialize (L 0%nat (Nat.lt_0_succ _)). cbn [nth] in L. rewrite Nat.add_0_r in L. cbn [sum_to]. enclose.
Qed.

Definition over (f : range -> range) (g : list (Q * nat)) :=
  fold_right (fun e rest => count (snd e) * f (ratio (fst e)) + rest)%range (#0)%range g.
Lemma over_correct F f g : (forall X x, encloses X x -> encloses (F X) (f x)) -> encloses (over F g) (sum_of f (direction g)).
Proof.
  intro H. unfold over. induction g as [| [x n] g]; cbn [fold_right direction flat_map fst snd]; [apply I.fromZ_correct |].
  rewrite sum_of_app. replace (sum_of f (repeat _ _)) with (INR n * f (Q2R x)).
  - pose proof (H _ _ (encloses_ratio x)). enclose.
  - clear. induction n; [simpl; ring |]. rewrite S_INR. simpl. lra.
Qed.

(** * One neuron *)
Definition neuron_gap (Sigma : range) (g : list (Q * nat)) (b : Q) (pl : plan) : range :=
 (let d := size g in let H := ratio (step pl) in let Pi := PI' in
  let W := Sigma * sqrt' (over square' g) in
  let U := (Pi / H - #3 / #2 * over I.abs g - I.abs (ratio b)) / W in
  let A := - square' (H * W) / #2 in let Bend := exp' (#8 * A) in
  let l := factors (doublings pl) H g (firstn (nodes pl) (phases d (doublings pl) (H * ratio b))) in
  let Scale := #4 / (Pi * H) in
  let Main := - Scale * (power #2 d * total (nodes pl) l #2 Bend (exp' A) Bend #1 #0) in
  let Error := Scale * (#6 * H * W * exp' (- square' U / #2)
    + #2 * (power (#77 / #100) d * exp' (- square' ((#2 * count (nodes pl) + #1) * H * W) / #2))) in
  if (2 <=? d)%nat && is_positive H && is_positive W && is_positive U then I.join (Main - Error) (Main + Error) else I.nai)%range.

Lemma table_firstn K l f : table l f -> table (firstn K l) f.
Proof.
  intros L k Hk. rewrite <- (app_nth1 _ (skipn K l)), firstn_skipn by easy. apply L. rewrite firstn_length in Hk. lia.
Qed.

Theorem neuron_gap_correct Sigma s g b pl : 0 < s -> encloses Sigma s ->
  encloses (neuron_gap Sigma g b pl) (parity_gap (size g) s (one_neuron (direction g) (Q2R b))).
Proof.
  intros Hs HS. unfold neuron_gap. set (W := (Sigma * _)%range). set (U := (_ / W)%range).
  set (h := Q2R (step pl)). set (w := s * magnitude (direction g)).
  assert (HH : encloses (ratio (step pl)) h) by enclose.
  assert (HW : encloses W w).
  { unfold W, w, magnitude. replace (dot _ _) with (sum_of (fun x => x ^ 2) (direction g)).
    - pose proof (over_correct square' _ g encloses_square). enclose.
    - clear. induction (direction g); [easy |]. rewrite dot_cons, sum_of_cons, IHv. ring. }
  assert (HU : encloses U ((PI / h - 3 / 2 * sum_of Rabs (direction g) - Rabs (Q2R b)) / w)).
  { pose proof (over_correct I.abs _ g J.abs_correct). unfold U. enclose. }
  destruct (_ && _) eqn:Ok; [| apply J.nai_correct]. rewrite !andb_true_iff, Nat.leb_le in Ok.
  destruct Ok as (((Hd & Hh) & Hw) & Hu). rewrite <- direction_length in Hd.
  pose proof (midpoint_rule s (Q2R b) h (direction g) Hd Hs (is_positive_sound _ _ Hh HH)
    (is_positive_sound _ _ Hw HW) (is_positive_sound _ _ Hu HU) (nodes pl)) as Rule.
  apply Rcomplements.Rabs_le_between' in Rule. rewrite direction_length in Rule. fold w in Rule.
  set (Sum := (power #2 _ * _)%range). set (sum := sum_to _ _) in Rule.
  assert (encloses Sum sum); [| unfold odd in Rule; refine (J.join_correct _ _ _ _ _ _ _ Rule);
    lazymatch goal with |- Interval.contains (I.convert ?X) (Xreal.Xreal ?x) => change (encloses X x) end; enclose].
  set (a := - (h * w) ^ 2 / 2).
  set (f := fun k => cos (- (odd k * (h * Q2R b)) + INR (size g) * PI / 2) * product_of (fun x => m (odd k * h * x)) (direction g) / 2 ^ size g).
  replace sum with (2 ^ size g * sum_to (fun k => f k * exp (odd k ^ 2 * a) / odd k ^ 2) (0 + nodes pl)).
  - apply J.mul_correct; [apply encloses_power, I.fromZ_correct |].
    assert (Odd0 : odd 0 = 1) by (unfold odd; simpl; ring).
    apply total_correct; rewrite ?Odd0, ?pow1, ?Rmult_1_l; try replace (4 * (1 + 1)) with 8 by ring; try (unfold a; cbn [sum_to]; enclose).
    apply (factors_correct _ _ _ _ HH _ (fun k => cos (- (odd k * (h * Q2R b)) + INR (size g) * PI / 2))), table_firstn, phases_correct. enclose.
  - rewrite <- sum_to_scal. apply sum_to_ext. intro k. unfold f, node. rewrite direction_length. fold w.
    replace (- (odd k * h * w) ^ 2 / 2) with (odd k ^ 2 * a) by (unfold a; field).
    rewrite (Rmult_assoc (odd k) h (Q2R b)). field. split; [generalize (odd_ge k); lra | apply pow_nonzero; lra].
Qed.

End Precision.
