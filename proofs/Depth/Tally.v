(** Sums over the 4^d centres, grouped by how many coordinates lie at each of the four levels.
    This takes the place of L30.3. *)

From Coq Require Import Reals Lra Lia ZArith List Bool.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Vectors Parity.
Import ListNotations.
Local Open Scope R_scope.

Inductive level := Lowest | Low | High | Highest.

Definition all_levels : list level := [Lowest; Low; High; Highest].

Definition halves (l : level) : Z :=
  match l with Lowest => -3 | Low => -1 | High => 1 | Highest => 3 end.

Definition level_value (l : level) : R := IZR (halves l) / 2.

Record tally := { lowest : Z; low : Z; high : Z; highest : Z }.

Definition bump (l : level) (n : tally) : tally :=
  let (a, b, c, e) := n in
  match l with
  | Lowest => Build_tally (a + 1) b c e
  | Low => Build_tally a (b + 1) c e
  | High => Build_tally a b (c + 1) e
  | Highest => Build_tally a b c (e + 1)
  end.

Inductive counted : tally -> vector -> Prop :=
  | counted_nil : counted (Build_tally 0 0 0 0) []
  | counted_cons l n c : counted n c -> counted (bump l n) (level_value l :: c).

(** The sum of g over the coordinates of a centre with the tally n. *)
Definition total (n : tally) (g : R -> R) : R :=
  IZR (lowest n) * g (level_value Lowest) + IZR (low n) * g (level_value Low)
  + IZR (high n) * g (level_value High) + IZR (highest n) * g (level_value Highest).

Lemma total_counted n c g : counted n c -> sum_of g c = total n g.
Proof.
  induction 1 as [| l [] c _ IH]; [unfold total; simpl; ring |].
  rewrite sum_of_cons, IH. unfold total. destruct l; simpl; rewrite plus_IZR; ring.
Qed.

(** Whether the product of the coordinates is positive. *)
Definition positive_product (n : tally) : bool := Z.even (lowest n + low n).

Definition signed (b : bool) (x : R) : R := if b then x else - x.

Lemma positive_product_bump l n :
  positive_product (bump l n) = eqb (0 <? halves l)%Z (positive_product n).
Proof.
  destruct n as [a b c e], l; unfold positive_product; simpl; rewrite !Z.even_add;
    now destruct (Z.even a), (Z.even b).
Qed.

(** * The tallies of dimension d, each with its number of centres *)

Definition same_tally (n m : tally) : bool :=
  if (lowest n =? lowest m)%Z
  then ((low n =? low m) && (high n =? high m) && (highest n =? highest m))%Z else false.

Lemma same_tally_eq n m : same_tally n m = true -> n = m.
Proof.
  destruct n, m. unfold same_tally. simpl. case Z.eqb_spec; [| easy].
  rewrite !andb_true_iff, !Z.eqb_eq. now intros -> [[-> ->] ->].
Qed.

Definition precedes (n m : tally) : bool :=
  match (lowest n ?= lowest m)%Z, (low n ?= low m)%Z with
  | Eq, Eq => (high n <? high m)%Z
  | Lt, _ | Eq, Lt => true
  | _, _ => false
  end.

(** The tables are sorted, so no tally is listed twice. No proof needs that. *)
Fixpoint merge (one : list (tally * Z)) : list (tally * Z) -> list (tally * Z) :=
  fix with_one other := match one, other with
  | [], _ => other
  | _, [] => one
  | e :: one', f :: other' =>
      if same_tally (fst e) (fst f) then (fst f, (snd e + snd f)%Z) :: merge one' other'
      else if precedes (fst e) (fst f) then e :: merge one' other else f :: with_one other'
  end.

Fixpoint tallies (d : nat) : list (tally * Z) :=
  match d with
  | O => [(Build_tally 0 0 0 0, 1%Z)]
  | S k => let previous := tallies k in
      fold_right (fun l => merge (map (fun e => (bump l (fst e), snd e)) previous)) [] all_levels
  end.

Definition table_sum (W : tally -> R) (table : list (tally * Z)) : R :=
  sum_of (fun e => IZR (snd e) * W (fst e)) table.

Lemma table_sum_merge W one other :
  table_sum W (merge one other) = table_sum W one + table_sum W other.
Proof.
  unfold table_sum. revert other.
  induction one as [| e one IH]; induction other as [| f other IH']; try (simpl; lra).
  cbn [merge] in *. destruct same_tally eqn:Same; [| destruct precedes];
    rewrite sum_of_cons, ?IH', ?IH, !sum_of_cons; [| lra ..].
  cbn [fst snd]. rewrite (same_tally_eq _ _ Same), plus_IZR. ring.
Qed.

Lemma table_sum_S W d : table_sum W (tallies (S d))
  = sum_of (fun l => table_sum (fun n => W (bump l n)) (tallies d)) all_levels.
Proof.
  cbn [tallies]. induction all_levels as [| l rest IH]; [easy |]. cbn [fold_right].
  rewrite table_sum_merge, IH, sum_of_cons. f_equal. apply sum_of_map.
Qed.

Lemma signed_average_ge_table d F W :
  (forall n c, length c = d -> counted n c -> W n <= signed (positive_product n) (F c)) ->
  table_sum W (tallies d) <= 4 ^ d * signed_average d F.
Proof.
  revert F W. induction d; intros F W H.
  - rewrite signed_average_0. generalize (H _ [] eq_refl counted_nil). cbn. lra.
  - rewrite table_sum_S. apply Rle_trans with (sum_of (fun l =>
      4 ^ d * (signed (0 <? halves l)%Z 1 * signed_average d (fun c => F (level_value l :: c))))
      all_levels).
    + apply sum_of_le. intros l _. rewrite <- signed_average_scal. apply IHd. intros n c Hc Count.
      generalize (H _ (_ :: c) (f_equal S Hc) (counted_cons l n c Count)).
      rewrite positive_product_bump. destruct Z.ltb, positive_product; simpl; lra.
    + rewrite signed_average_S. unfold level_value. simpl. lra.
Qed.

(** A lower or an upper bound on a signed average, where W gives either bound at each tally. *)
Definition tally_average (d : nat) (W : bool -> tally -> R) (lower : bool) : R :=
  table_sum (fun n => signed (positive_product n) (W (eqb lower (positive_product n)) n))
            (tallies d) / 4 ^ d.

Theorem signed_average_between d F W :
  (forall n c, length c = d -> counted n c -> W true n <= F c <= W false n) ->
  tally_average d W true <= signed_average d F <= tally_average d W false.
Proof.
  intro Bounds. pose proof (pow_lt 4 d ltac:(lra)).
  assert (Side : forall lower, signed lower 1 * tally_average d W lower
                               <= signed lower 1 * signed_average d F).
  { intro lower. unfold tally_average, Rdiv. rewrite <- Rmult_assoc.
    apply Rcomplements.Rle_div_l; [easy |]. rewrite <- signed_average_scal, (Rmult_comm _ (4 ^ d)).
    eapply Rle_trans; [| apply signed_average_ge_table with (W := fun n => signed lower 1 *
      signed (positive_product n) (W (eqb lower (positive_product n)) n))].
    - unfold table_sum. rewrite <- sum_of_scal. apply sum_of_le. intros. lra.
    - intros n c Hc Count. generalize (Bounds n c Hc Count).
      destruct lower, positive_product; simpl; lra. }
  generalize (Side true) (Side false). simpl. lra.
Qed.
