(** L11. The gap and the path norm of the paper's network. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Expectation Tame Mean Ramp Parity.
From Certsep.Depth Require Import Average Branch Smoothing.
Import ListNotations.
Local Open Scope R_scope.

(** Removes each ReLU whose argument has a known sign. *)
Local Ltac by_signs := repeat match goal with |- context [relu ?y] =>
  first [rewrite (relu_pos_eq y) by lra | rewrite (relu_neg_eq y) by lra] end.

(** How much the neuron with the kink t rises from x to y. *)
Local Definition rise (x y t : R) : R := relu (y - t) - relu (x - t).

Local Lemma rise_order x y t u : x <= y -> t <= u -> 0 <= rise x y u <= rise x y t /\ rise x y t <= y - x.
Proof. unfold rise, relu, Rmax. repeat destruct Rle_dec; lra. Qed.

Local Lemma rise_both x y : rise x y 0 + rise (- y) (- x) 0 = y - x.
Proof. unfold rise, relu, Rmax. repeat destruct Rle_dec; lra. Qed.

Local Lemma lipschitz_of_ordered L f :
  (forall x y, x <= y -> Rabs (f y - f x) <= L * (y - x)) -> lipschitz L f.
Proof.
  intros H x y. destruct (Rle_dec y x).
  - rewrite (Rabs_pos_eq (x - y)) by lra. auto.
  - rewrite Rabs_minus_sym, (Rabs_minus_sym x), (Rabs_pos_eq (y - x)) by lra. apply H. lra.
Qed.

Lemma dot_axis d i x : length x = d -> dot (axis d i) x = nth i x 0.
Proof.
  intros <-. unfold axis.
  enough (From : forall a, dot (map (fun j => if (j =? i)%nat then 1 else 0) (seq a (length x))) x
                           = if (a <=? i)%nat then nth (i - a) x 0 else 0)
    by now rewrite From, Nat.sub_0_r.
  induction x as [| t x IH]; intro a; [now destruct (a <=? i)%nat, (i - a)%nat |].
  cbn [length seq map]. rewrite dot_cons, IH.
  destruct (Nat.eqb_spec a i), (Nat.leb_spec (S a) i), (Nat.leb_spec a i); try lia;
    [replace (i - a)%nat with O by lia | replace (i - a)%nat with (S (i - S a)) by lia |]; simpl; ring.
Qed.

Lemma axis_square d i : (i < d)%nat -> dot (axis d i) (axis d i) = 1.
Proof.
  intro Hi. assert (Length : length (axis d i) = d) by (unfold axis; now rewrite map_length, seq_length).
  rewrite dot_axis by easy. set (f := fun j => if (j =? i)%nat then 1 else 0).
  rewrite (nth_indep _ 0 (f O)) by lia. unfold axis. rewrite (map_nth f), seq_nth by easy.
  unfold f. now rewrite Nat.eqb_refl.
Qed.

Lemma sum_of_coordinates g x : sum_of (fun i => g (nth i x 0)) (seq 0 (length x)) = sum_of g x.
Proof.
  induction x as [| t x IH]; [easy |]. cbn [length seq].
  now rewrite <- seq_shift, !sum_of_cons, sum_of_map, <- IH.
Qed.

(** * The zigzag f2 *)

Section Zigzag.
  (** The sum of f over the weights and the knots of (24) or (25). *)
  Definition over_knots (d : nat) (f : R -> R -> R) : R :=
    let half := Nat.div2 d in
    if Nat.even d
    then f (-1) 0 + f (- (-1) ^ half) (INR d)
         + sum_of (fun i => f (-2 * (-1) ^ i) (2 * INR i)) (seq 1 (half - 1))
    else f 1 0 + f (- (-1) ^ half) (INR d)
         + sum_of (fun i => f (-2 * (-1) ^ i) (2 * INR i + 1)) (seq 0 half).

  Definition turn (d : nat) : R := (-1) ^ Nat.div2 d.
  Definition mirror (d : nat) : R := if Nat.even d then 1 else -1.

  Lemma turn_sign d : turn d = 1 \/ turn d = -1.
  Proof. unfold turn. induction (Nat.div2 d); simpl; lra. Qed.

  Lemma mirror_sign d : mirror d = 1 \/ mirror d = -1.
  Proof. unfold mirror. destruct Nat.even; lra. Qed.

  Lemma mirror_power d : mirror d = (-1) ^ d.
  Proof.
    unfold mirror. induction d; [easy |]. rewrite Nat.even_succ, <- Nat.negb_even.
    destruct Nat.even; simpl; lra.
  Qed.

  Lemma over_knots_step d f : (1 <= d)%nat -> over_knots (S (S d)) f
    = over_knots d f - f (- turn d) (INR d) + f (-2 * turn d) (INR d) + f (turn d) (INR d + 2).
  Proof.
    intro Hd. unfold over_knots, turn. cbn [Nat.even Nat.div2].
    replace (- (-1) ^ S _) with ((-1) ^ Nat.div2 d) by (simpl; ring).
    replace (INR (S (S d))) with (INR d + 2) by (rewrite !S_INR; ring).
    generalize (Nat.div2_odd d). unfold Nat.odd. generalize (Nat.div2 d). intro h.
    destruct Nat.even; cbn [negb Nat.b2n]; intro Half.
    - replace (S h - 1)%nat with (S (h - 1)) by lia. rewrite seq_S, sum_of_app, sum_of_cons.
      replace (1 + (h - 1))%nat with h by lia.
      replace (2 * INR h) with (INR d) by (rewrite Half, plus_INR, mult_INR; simpl; ring). simpl. ring.
    - rewrite seq_S, sum_of_app, sum_of_cons. cbn [Nat.add].
      replace (2 * INR h + 1) with (INR d) by (rewrite Half, plus_INR, mult_INR; simpl; ring). simpl. ring.
  Qed.

  Lemma by_two_steps (Q : nat -> Prop) : Q 1%nat -> Q 2%nat ->
    (forall d, (1 <= d)%nat -> Q d -> Q (S (S d))) -> forall d, (1 <= d)%nat -> Q d.
  Proof.
    intros One Two Step d Hd. enough (Q d /\ Q (S d)) by easy. induction Hd; intuition.
  Qed.

  Definition knot (e t y : R) : R := relu (y - t) + e * relu (- y - t).

  Definition zigzag (d : nat) (y : R) : R :=
    over_knots d (fun w t => w * knot (mirror d) t y) + (if Nat.even d then 1 else 0).

  Lemma zigzag_step d y : (1 <= d)%nat -> zigzag (S (S d)) y
    = zigzag d y - turn d * (knot (mirror d) (INR d) y - knot (mirror d) (INR d + 2) y).
  Proof.
    intro Hd. unfold zigzag. rewrite over_knots_step by easy.
    change (mirror (S (S d))) with (mirror d). cbn [Nat.even]. ring.
  Qed.

  Local Lemma zigzag_slope d : (1 <= d)%nat -> forall x y, x <= y ->
    Rabs (zigzag d y - zigzag d x) <= y - x - rise x y (INR d) - rise (- y) (- x) (INR d).
  Proof.
    revert d. refine (by_two_steps _ _ _ _).
    1, 2: intros x y Le; set (n := INR _);
      generalize (rise_both x y) (rise_order x y 0 n Le (pos_INR _))
        (rise_order (- y) (- x) 0 n ltac:(lra) (pos_INR _));
      unfold n, zigzag, over_knots, knot, rise, mirror; simpl; intros; apply Rabs_le; lra.
    intros d Hd IH x y Le. generalize (IH x y Le).
    generalize (rise_order x y (INR d) (INR d + 2) Le ltac:(lra))
      (rise_order (- y) (- x) (INR d) (INR d + 2) ltac:(lra) ltac:(lra)).
    replace (INR (S (S d))) with (INR d + 2) by (rewrite !S_INR; ring).
    rewrite !zigzag_step, !Rabs_le_between by easy. unfold knot, rise.
    destruct (turn_sign d) as [-> | ->], (mirror_sign d) as [-> | ->]; lra.
  Qed.

  Lemma lipschitz_zigzag d : (1 <= d)%nat -> lipschitz 1 (zigzag d).
  Proof.
    intro Hd. apply lipschitz_of_ordered. intros x y Le.
    generalize (zigzag_slope d Hd x y Le) (rise_order x y _ _ Le (Rle_refl (INR d)))
      (rise_order (- y) (- x) _ _ ltac:(lra) (Rle_refl (INR d))). lra.
  Qed.

  Local Lemma zigzag_ends d : (1 <= d)%nat -> forall y, -1 <= zigzag d y <= 1
    /\ (INR d <= y -> zigzag d y = turn d) /\ (y <= - INR d -> zigzag d y = mirror d * turn d).
  Proof.
    revert d. refine (by_two_steps _ _ _ _).
    1, 2: intro y; unfold zigzag, over_knots, knot, turn, mirror; simpl; rewrite !relu_abs;
      split_Rabs; lra.
    intros d Hd IH y. generalize (IH y) (pos_INR d). rewrite zigzag_step, !S_INR by easy.
    change (turn (S (S d))) with (-1 * turn d). change (mirror (S (S d))) with (mirror d).
    unfold knot, relu, Rmax.
    destruct (turn_sign d) as [-> | ->], (mirror_sign d) as [-> | ->]; repeat destruct Rle_dec; lra.
  Qed.

  Lemma zigzag_size d y : (1 <= d)%nat -> Rabs (zigzag d y) <= 1.
  Proof. intro Hd. now apply Rabs_le, zigzag_ends. Qed.

  Lemma zigzag_alternates d : (1 <= d)%nat -> forall j, (j <= d)%nat ->
    zigzag d (INR d - 2 * INR j) = turn d * (-1) ^ j.
  Proof.
    assert (Ends : forall d j, (1 <= d)%nat -> j = O \/ j = d ->
                     zigzag d (INR d - 2 * INR j) = turn d * (-1) ^ j).
    { intros n j Hn Hj. generalize (zigzag_ends n Hn (INR n - 2 * INR j)). rewrite mirror_power.
      destruct Hj as [-> | ->]; simpl; lra. }
    revert d. refine (by_two_steps _ _ _ _).
    - intros. apply Ends; lia.
    - intros [| [| j]] ?; try (apply Ends; lia).
      unfold zigzag, over_knots, knot, turn, mirror. simpl. by_signs. lra.
    - intros d Hd IH [| j] Hj; [apply Ends; lia |].
      destruct (le_lt_dec j d) as [Inner |]; [| apply Ends; lia].
      replace (INR (S (S d)) - _) with (INR d - 2 * INR j) by (rewrite !S_INR; ring).
      rewrite zigzag_step, IH by easy. apply le_INR in Inner. pose proof (pos_INR j).
      unfold knot, turn. by_signs. simpl. ring.
  Qed.

  Lemma knots_size d a : (1 <= d)%nat ->
    over_knots d (fun w t => Rabs w * (2 * (a + Rabs t))) + (if Nat.even d then 1 else 0)
    = 4 * INR (Nat.div2 (S d)) * a + INR d ^ 2 + 1.
  Proof.
    revert d. refine (by_two_steps _ _ _ _).
    1, 2: unfold over_knots; simpl; split_Rabs; lra.
    intros d Hd IH. rewrite over_knots_step by easy.
    change (Nat.div2 (S (S (S d)))) with (S (Nat.div2 (S d))). cbn [Nat.even]. rewrite !S_INR.
    pose proof (pos_INR d). destruct (turn_sign d) as [-> | ->]; split_Rabs; lra.
  Qed.
End Zigzag.

Lemma over_knots_ext d f g : (forall w t, f w t = g w t) -> over_knots d f = over_knots d g.
Proof.
  intro Same. unfold over_knots. destruct Nat.even; rewrite !Same; f_equal; apply sum_of_ext; auto.
Qed.

Section Network.
  Variable x0 : R.
  Hypothesis x0_range : 0 < x0 < 1 / 4.

  (** * The trapezoids f1 *)

  Definition trapezoid (beta y : R) : R :=
    relu (y - (beta + -2 * x0)) - relu (y - (beta + -1 * x0))
    - relu (y - (beta + 1 * x0)) + relu (y - (beta + 2 * x0)).

  Definition plateaus (y : R) : R :=
    (trapezoid (3/2) y + trapezoid (1/2) y - trapezoid (-1/2) y - trapezoid (-3/2) y) / x0.

  Lemma lipschitz_plateaus : lipschitz (/ x0) plateaus.
  Proof.
    apply lipschitz_of_ordered. intros x y Le. unfold plateaus, Rdiv at 1 6.
    rewrite <- Rmult_minus_distr_r, Rmult_comm.
    apply Rabs_mult_le; [right; apply Rabs_pos_eq, Rlt_le, Rinv_0_lt_compat; lra |].
    pose proof (fun beta j k => rise_order x y (beta + j * x0) (beta + k * x0) Le) as Within.
    pose proof (fun a b => rise_order x y (a + 2 * x0) (b + -2 * x0) Le) as Across.
    pose proof (fun beta => conj (Within beta (-2) (-1) ltac:(lra))
      (conj (Within beta (-1) 1 ltac:(lra)) (Within beta 1 2 ltac:(lra)))) as Each.
    generalize (Each (-3/2)) (Each (-1/2)) (Each (1/2)) (Each (3/2))
      (Across (-3/2) (-1/2) ltac:(lra)) (Across (-1/2) (1/2) ltac:(lra))
      (Across (1/2) (3/2) ltac:(lra)).
    unfold trapezoid, rise. intros. apply Rabs_le. lra.
  Qed.

  Lemma plateaus_0 : plateaus 0 = 0.
  Proof. unfold plateaus, trapezoid. by_signs. lra. Qed.

  Lemma plateaus_flat beta y : In beta levels -> beta - x0 <= y <= beta + x0 -> plateaus y = sign beta.
  Proof.
    intros [<- | [<- | [<- | [<- | []]]]] Near; unfold plateaus, trapezoid; by_signs;
      rewrite ?sign_eq_1, ?sign_eq_m1 by lra; field; lra.
  Qed.

  Local Hint Resolve lipschitz_plateaus : lipschitz.

  Lemma wobble_plateaus s beta : 0 < s -> In beta levels ->
    wobble plateaus s beta <= 2 * ramp (- (x0 / s)) / (x0 / s).
  Proof.
    intros Hs Level.
    apply Rle_trans with (E (fun x => / x0 * relu (- x0 + s * x) + / x0 * relu (- x0 + s * - x))).
    - apply E_le; moderate. intro x. rewrite <- Rmult_plus_distr_l.
      set (near := beta + (Rabs (s * x + x0) - Rabs (s * x - x0)) / 2).
      rewrite (plateaus_flat beta beta), <- (plateaus_flat beta near)
        by (easy || lra || (unfold near; split_Rabs; lra)).
      eapply Rle_trans; [apply lipschitz_plateaus |].
      apply Rmult_le_compat_l; [apply Rlt_le, Rinv_0_lt_compat; lra |].
      unfold near. rewrite !relu_abs. split_Rabs; lra.
    - rewrite E_lin, (E_reflect (fun x => relu (- x0 + s * x))), E_relu_affine, Ropp_div by moderate.
      right. field. lra.
  Qed.

  Lemma signed_average_alternating d : forall F y e,
    (forall j, (j <= d)%nat -> F (y + (INR d - 2 * INR j)) = e * (-1) ^ j) ->
    signed_average d (fun c => F (y + sum_of plateaus c)) = e.
  Proof.
    induction d; intros F y e Values.
    - rewrite signed_average_0, <- (Rmult_1_r e), <- (Values O (le_n _) : _ = e * 1). f_equal. simpl. ring.
    - assert (Level : forall beta, In beta levels ->
                signed_average d (fun c => F (y + sum_of plateaus (beta :: c))) = sign beta * e).
      { intros beta In. rewrite <- (IHd F (y + sign beta) (sign beta * e)).
        - apply signed_average_ext. intros. now rewrite sum_of_cons, (plateaus_flat beta), Rplus_assoc by (easy || lra).
        - intros j Hj. generalize (Values j ltac:(lia)) (Values (S j) ltac:(lia)). rewrite !S_INR. cbn [pow].
          assert (sign beta = 1 \/ sign beta = -1) as [-> | ->]
            by (destruct In as [<- | [<- | [<- | [<- | []]]]]; rewrite ?sign_eq_1, ?sign_eq_m1 by lra; auto).
          + intros Same _. rewrite Rmult_1_l, <- Same. f_equal. ring.
          + intros _ Same. rewrite (Rmult_comm (-1)), Rmult_assoc, <- Same. f_equal. ring. }
      rewrite signed_average_S, !Level by (simpl; auto).
      rewrite (sign_eq_1 (1/2)), (sign_eq_1 (3/2)), !sign_eq_m1; lra.
  Qed.

  (** * The network *)

  Variable d : nat.
  Hypothesis d_pos : (1 <= d)%nat.

  Let branch s t := Build_two_layer (flat_map (trapezoids x0 d s) (seq 0 d)) (- t).

  Local Lemma sum_over_branches G : sum_of G (branches (paper_network x0 d))
    = over_knots d (fun w t => G (w, branch 1 t) + G (w * mirror d, branch (-1) t)).
  Proof.
    unfold paper_network, over_knots, mirror, branch.
    destruct Nat.even; cbn [branches app]; rewrite !sum_of_cons, sum_of_flat_map, <- !Rplus_assoc;
      f_equal; apply sum_of_ext; intros; simpl; ring.
  Qed.

  Local Lemma offset_eq : offset3 (paper_network x0 d) = if Nat.even d then 1 else 0.
  Proof. unfold paper_network. now destruct Nat.even. Qed.

  Local Ltac each_neuron := unfold trapezoids; cbn [flat_map map app sum_of fold_right weight theta bias];
    rewrite (sign_eq_1 (1/2)), (sign_eq_1 (3/2)), !sign_eq_m1 by lra.

  Local Lemma branch_run s t x : length x = d -> run2 (branch s t) x = s * sum_of plateaus x - t.
  Proof.
    intro Hx. apply Rplus_eq_compat_r. cbn [neurons branch].
    rewrite sum_of_flat_map, <- (sum_of_coordinates plateaus), Hx, <- sum_of_scal.
    apply sum_of_ext. intros i _. each_neuron. rewrite dot_axis by easy.
    unfold plateaus, trapezoid. field. lra.
  Qed.

  Lemma paper_network_run x : length x = d -> run3 (paper_network x0 d) x = zigzag d (sum_of plateaus x).
  Proof.
    intro Hx. unfold run3, zigzag. rewrite sum_over_branches, offset_eq. f_equal.
    apply over_knots_ext. intros. cbn [fst snd]. rewrite !branch_run, Rmult_1_l by easy.
    replace (-1 * _) with (- sum_of plateaus x) by ring. unfold knot. ring.
  Qed.

  Theorem paper_gap_bounds s : 0 < s -> let z := x0 / s in
    2 - 4 * INR d * ramp (- z) / z <= Rabs (parity_gap d s (run3 (paper_network x0 d))) <= 2.
  Proof.
    intros Hs z. rewrite (parity_gap_ext _ _ _ _ paper_network_run).
    pose proof (lipschitz_zigzag d d_pos) as Slope. split.
    - generalize (smoothing _ _ s lipschitz_plateaus plateaus_0 _ Slope d). cbv zeta.
      rewrite (signed_average_ext d _ (fun c => zigzag d (0 + sum_of plateaus c)))
        by (intros; now rewrite Rplus_0_l).
      rewrite (signed_average_alternating d _ 0 (turn d))
        by (intros; rewrite Rplus_0_l; now apply zigzag_alternates).
      pose proof (sum_of_le _ _ levels (fun beta => wobble_plateaus s beta Hs)) as Noise.
      rewrite sum_of_const in Noise. fold z in Noise. cbn [levels length INR] in Noise.
      apply (Rmult_le_compat_l _ _ _ (pos_INR d)) in Noise.
      destruct (turn_sign d) as [-> | ->]; split_Rabs; lra.
    - pose proof (tame_inner_sum _ _ lipschitz_plateaus plateaus_0).
      unfold parity_gap. rewrite Rabs_mult, Rabs_pos_eq by lra.
      set (half := signed_average _ _). enough (Rabs half <= 1) by lra.
      rewrite <- (average_const d 1). apply signed_average_abs_le. intros c _.
      rewrite <- (mean_const d 1). apply mean_abs_le; tame. intros. now apply zigzag_size.
  Qed.

  Definition first_layer_norm : R :=
    sum_of (fun beta => sum_of (fun j => sqrt (1 + (beta + j * x0) ^ 2)) [-2; -1; 1; 2]) levels / x0.

  Local Lemma branch_norm s t : s = 1 \/ s = -1 ->
    norm2_with_bias (branch s t) = INR d * first_layer_norm + Rabs t.
  Proof.
    intro Sign. unfold norm2_with_bias. cbn [neurons offset2 branch]. rewrite Rabs_Ropp. f_equal.
    rewrite sum_of_flat_map, <- (seq_length d 0), <- sum_of_const, seq_length.
    apply sum_of_ext. intros i [_ Hi]%in_seq. each_neuron.
    assert (Size : forall b, magnitude (b :: axis d i) = sqrt (1 + b ^ 2))
      by (intro; unfold magnitude; rewrite dot_cons, axis_square by easy; f_equal; ring).
    rewrite !Size, !Rabs_div, !Rabs_mult, (Rabs_pos_eq x0) by lra.
    replace (Rabs s) with 1 by (split_Rabs; lra). rewrite Rabs_R1, (Rabs_left (-1)) by lra.
    unfold first_layer_norm. cbn [levels sum_of fold_right]. field. lra.
  Qed.

  Theorem paper_norm : norm3_with_bias (paper_network x0 d)
    = 4 * INR (Nat.div2 (S d)) * (INR d * first_layer_norm) + INR d ^ 2 + 1.
  Proof.
    rewrite <- knots_size by easy. unfold norm3_with_bias. rewrite sum_over_branches, offset_eq.
    f_equal; [| destruct Nat.even; split_Rabs; lra]. apply over_knots_ext. intros. cbn [fst snd].
    rewrite !branch_norm, Rabs_mult by lra.
    replace (Rabs (mirror d)) with 1 by (destruct (mirror_sign d); split_Rabs; lra). ring.
  Qed.
End Network.
