(** The networks that beat two layers in low dimensions. With S the sum of the coordinates,

      h(x) = sum_i (x_i - tilt S - knee)_+ - w1 (S - b1)_+ - w2 (- S - b2)_+,

    and the discriminator is h_+. This file writes bounds on its gap as finite formulas. *)

From Coq Require Import Reals Lra Lia Psatz List Bool.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Gaussian Ramp Neurons Parity.
From Certsep.Depth Require Import Branch Projection Tally.
Import ListNotations.
Local Open Scope R_scope.

Notation coordinate_sum := (sum_of (fun a : R => a)).

Lemma dot_repeat a x : dot (repeat a (length x)) x = a * coordinate_sum x.
Proof. induction x; [cbn; ring |]. cbn [length repeat]. rewrite dot_cons, IHx. simpl. ring. Qed.

Lemma dot_repeat_self a d : dot (repeat a d) (repeat a d) = INR d * a ^ 2.
Proof. induction d; [cbn; ring |]. cbn [repeat]. rewrite dot_cons, IHd, S_INR. ring. Qed.

Lemma dot_map {A} (f g : A -> R) l : dot (map f l) (map g l) = sum_of (fun a => f a * g a) l.
Proof. induction l; [easy |]. cbn [map]. now rewrite dot_cons, IHl. Qed.

Lemma dot_map_minus (f : R -> R) t c x : length x = length c ->
  dot (map (fun a => f a - t) c) x = dot (map f c) x - t * coordinate_sum x.
Proof.
  revert x. induction c; intros [| b x] H; try discriminate; [cbn; ring |].
  cbn [map]. rewrite !dot_cons, IHc by now injection H. simpl. ring.
Qed.

Section Tilted.
  Variables tilt knee w1 b1 w2 b2 : R.

  (** The vectors e_i - tilt (1, ..., 1). *)
  Fixpoint rows (d : nat) : list vector :=
    match d with
    | O => []
    | S k => (1 - tilt :: repeat (- tilt) k) :: map (cons (- tilt)) (rows k)
    end.

  Definition row_square (d : nat) : R := 1 - 2 * tilt + INR d * tilt ^ 2.

  Lemma rows_length d : length (rows d) = d.
  Proof. induction d; simpl; [| rewrite map_length]; auto. Qed.

  Lemma rows_shape d t : In t (rows d) -> length t = d /\ dot t t = row_square d.
  Proof.
    unfold row_square. revert t. induction d; intro t; [easy |]. rewrite S_INR.
    intros [<- | (u & <- & [Length Square]%IHd)%in_map_iff]; cbn [length]; rewrite dot_cons.
    - rewrite repeat_length, dot_repeat_self. split; [easy | ring].
    - rewrite Length, Square. split; [easy | ring].
  Qed.

  Lemma rows_dot x :
    map (fun t => dot t x) (rows (length x)) = map (fun a => a - tilt * coordinate_sum x) x.
  Proof.
    induction x as [| b x IH]; [easy |]. cbn [length rows map]. f_equal.
    - rewrite dot_cons, dot_repeat. simpl. ring.
    - apply (f_equal (map (Rplus (- tilt * b)))) in IH. rewrite !map_map in *.
      etransitivity; [exact IH |]. apply map_ext. intro. simpl. ring.
  Qed.

  Lemma rows_sum g c : sum_of (fun t => g (dot t c)) (rows (length c))
                       = sum_of (fun a => g (a - tilt * coordinate_sum c)) c.
  Proof. now rewrite <- (sum_of_map g (fun t => dot t c)), rows_dot, sum_of_map. Qed.

  Lemma rows_combination g c x : length x = length c ->
    let slopes := fun a => g (a - tilt * coordinate_sum c) in
    sum_of (fun t => g (dot t c) * dot t x) (rows (length c))
    = dot (map slopes c) x - tilt * coordinate_sum x * sum_of slopes c.
  Proof.
    intros Hx slopes. rewrite <- dot_map, <- (map_map (fun t => dot t c) g), rows_dot, map_map.
    rewrite <- Hx, rows_dot, dot_comm, (dot_map_minus (fun a => a)) by now rewrite map_length.
    now rewrite map_id, dot_comm, sum_of_map.
  Qed.

  Variables (d : nat) (sigma : R).

  Definition tilted_neurons : list neuron :=
    Build_neuron (- w1) (repeat 1 d) b1 :: Build_neuron (- w2) (repeat (-1) d) b2
    :: map (fun t => Build_neuron 1 t knee) (rows d).

  Definition tilted_norm : R :=
    Rabs w1 * sqrt (b1 ^ 2 + INR d) + Rabs w2 * sqrt (b2 ^ 2 + INR d)
    + INR d * sqrt (knee ^ 2 + row_square d).

  Lemma tilted_norm_eq : norm2_with_bias (Build_two_layer tilted_neurons 0) = tilted_norm.
  Proof.
    unfold norm2_with_bias, tilted_norm, tilted_neurons, magnitude. cbn [neurons offset2].
    rewrite !sum_of_cons, sum_of_map. cbn [weight theta bias].
    rewrite (sum_of_ext _ (fun _ => sqrt (knee ^ 2 + row_square d))), sum_of_const, rows_length.
    - rewrite !dot_cons, !dot_repeat_self, !Rabs_Ropp, Rabs_R0, Rplus_0_r, <- Rplus_assoc.
      do 4 f_equal; ring.
    - intros t [_ Square]%rows_shape. rewrite dot_cons, Square, Rabs_R1, Rmult_1_l. f_equal. ring.
  Qed.

  (** L30's lower or upper bound at a centre with the tally n. *)
  Definition contribution (lower : bool) (n : tally) : R :=
    let row := sqrt (row_square d) in
    let root := sqrt (INR d) in
    let sum := total n (fun a => a) in
    let z := fun a => (a - tilt * sum - knee) / (sigma * row) in
    let z1 := (sum - b1) / (sigma * root) in
    let z2 := (- sum - b2) / (sigma * root) in
    let pull := tilt * total n (fun a => Phi (z a)) + w1 * Phi z1 - w2 * Phi z2 in
    projection_bound lower
      (sigma * (row * total n (fun a => ramp (z a)) - root * (w1 * ramp z1 + w2 * ramp z2)))
      (sigma * sqrt (total n (fun a => (Phi (z a) - pull) ^ 2)))
      (sigma * (row * total n (fun a => roughness (z a))
                + root * (Rabs w1 * roughness z1 + Rabs w2 * roughness z2))).

  Definition discriminator (x : vector) : R := relu (run2 (Build_two_layer tilted_neurons 0) x).

  Hypothesis d_pos : 0 < INR d.
  Hypothesis sigma_pos : 0 < sigma.
  Hypothesis row_pos : 0 < row_square d.

  Local Lemma diagonal_magnitude e : e ^ 2 = 1 -> magnitude (repeat e d) = sqrt (INR d).
  Proof. intro He. unfold magnitude. now rewrite dot_repeat_self, He, Rmult_1_r. Qed.

  Section Centre.
    Variable c : vector.
    Hypothesis c_length : length c = d.

    Let row := sqrt (row_square d).
    Let root := sqrt (INR d).
    Let z a := (a - tilt * coordinate_sum c - knee) / (sigma * row).
    Let z1 := (coordinate_sum c - b1) / (sigma * root).
    Let z2 := (- coordinate_sum c - b2) / (sigma * root).
    Let pull := tilt * sum_of (fun a => Phi (z a)) c + w1 * Phi z1 - w2 * Phi z2.

    (** Any sum over the neurons, with their magnitudes and heights worked out. *)
    Local Lemma sum_over_neurons (f : R -> R -> R -> vector -> R) :
      sum_of (fun j => f (weight j) (magnitude (theta j)) (height sigma c j) (theta j))
             tilted_neurons
      = f (- w1) root z1 (repeat 1 d) + f (- w2) root z2 (repeat (-1) d)
        + sum_of (fun t => f 1 row ((dot t c - knee) / (sigma * row)) t) (rows (length c)).
    Proof.
      unfold tilted_neurons, height. rewrite !sum_of_cons, sum_of_map, <- Rplus_assoc.
      cbn [weight theta bias]. rewrite !diagonal_magnitude by ring. f_equal.
      - assert (Dot : forall e, dot (repeat e d) c = e * coordinate_sum c)
          by (rewrite <- c_length; intro; apply dot_repeat).
        rewrite !Dot. unfold z1, z2. do 4 f_equal; ring.
      - rewrite c_length. apply sum_of_ext. intros t [_ Square]%rows_shape.
        unfold magnitude. now rewrite Square.
    Qed.

    Local Lemma slope_vector x : length x = length c ->
      dot (map (fun a => Phi (z a) - pull) c) x
      = sum_of (fun j => weight j * Phi (height sigma c j) * dot (theta j) x) tilted_neurons.
    Proof.
      intro Hx. rewrite (sum_over_neurons (fun w _ h t => w * Phi h * dot t x)).
      rewrite (sum_of_ext _ (fun t => Phi ((dot t c - knee) / (sigma * row)) * dot t x))
        by (intros; ring).
      rewrite (rows_combination (fun y => Phi ((y - knee) / (sigma * row)))),
        dot_map_minus by easy.
      rewrite <- c_length, <- Hx, !dot_repeat. unfold pull, z. ring.
    Qed.

    Lemma contribution_bounds n : counted n c ->
      contribution true n <= smoothed d sigma discriminator c <= contribution false n.
    Proof.
      intro Count.
      assert (Proper : forall j, In j tilted_neurons ->
                length (theta j) = length c /\ 0 < magnitude (theta j)).
      { rewrite c_length. intros j [<- | [<- | (t & <- & [Length Square]%rows_shape)%in_map_iff]];
          cbn [theta]; rewrite ?repeat_length, ?diagonal_magnitude by ring;
          (split; [easy | apply sqrt_lt_R0; lra]). }
      generalize (smoothed_network _ 0 sigma c _ sigma_pos Proper (map_length _ c) slope_vector).
      rewrite (sum_over_neurons (fun w size h _ => w * size * ramp h)).
      rewrite (sum_over_neurons (fun w size h _ => Rabs w * size * roughness h)), !sum_of_scal.
      rewrite (rows_sum (fun y => ramp ((y - knee) / (sigma * row)))).
      rewrite (rows_sum (fun y => roughness ((y - knee) / (sigma * row)))).
      rewrite c_length, !Rabs_Ropp, Rabs_R1. unfold magnitude. rewrite dot_map. fold discriminator.
      assert (Same : forall m s r m' s' r' y,
        projection_bound true m s r <= y <= projection_bound false m s r ->
        m' = m -> s' = s -> r' = r ->
        projection_bound true m' s' r' <= y <= projection_bound false m' s' r') by (intros; now subst).
      intro Bounds. apply (Same _ _ _ _ _ _ _ Bounds); rewrite <- !(total_counted n c _ Count).
      - unfold z1, z2, row, root. ring.
      - do 2 f_equal. apply sum_of_ext. intros. unfold pull, z, z1, z2, row, root. ring.
      - unfold z1, z2, row, root. ring.
    Qed.
  End Centre.

  Theorem tilted_gap :
    2 * tally_average d contribution true <= parity_gap d sigma discriminator
    <= 2 * tally_average d contribution false.
  Proof.
    generalize (signed_average_between d _ _ (fun n c Hc => contribution_bounds c Hc n)).
    unfold parity_gap. lra.
  Qed.

  Theorem D3_by_tilting :
    D3_at_least d (parity d sigma) (Rabs (parity_gap d sigma discriminator) / tilted_norm).
  Proof.
    rewrite <- tilted_norm_eq. apply D3_at_least_of_branch; [easy |]. rewrite tilted_norm_eq.
    apply Rplus_le_lt_0_compat.
    - apply Rplus_le_le_0_compat; apply Rmult_le_pos; auto using Rabs_pos, sqrt_pos.
    - apply Rmult_lt_0_compat, sqrt_lt_R0; nra.
  Qed.
End Tilted.
