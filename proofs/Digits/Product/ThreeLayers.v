(** D3 of the product pair of any factor in interval arithmetic: from below by L12 or a neuron, and from above by L13. *)

From Coq Require Import Reals QArith Qabs Qreals Lra Lia Psatz ZArith List Bool.
From Certsep Require Import Statements Meaning Digits.Ranges Digits.Normal Digits.Rationals.
From Certsep.Ground Require Import Basics Vectors Tame Ramp Neurons Product.
From Certsep.Diagonal Require Import Best.
From Certsep.Depth Require Import Binomial Smoothing Clip Crossings Layers Coupling Ceiling Leak Suprema.
From Certsep.Digits Require Import Depth.TwoLayers Depth.ThreeLayers Product.Rule Product.Gaps Product.TwoLayers Product.Ceiling.
Import ListNotations.
Local Open Scope R_scope.

Lemma D3_by_branch f d s n v : 0 < s -> 0 < norm2_with_bias n -> v <= Rabs (product_gap f d s (fun x => relu (run2 n x))) ->
  D3_at_least d (product f s) (v / norm2_with_bias n).
Proof.
  intros Hs Pos Le. set (h := fun x => _) in Le. destruct (best_weight (product_gap f d s h) _ Pos) as (e & He & Gap).
  exists (Build_three_layer [(e, n)] 0), (e * product_gap f d s h). split; [| split].
  - unfold norm3_with_bias. simpl. rewrite Rabs_R0. lra.
  - apply (gap_ext _ _ _ _ _ _ (gap_scal _ _ e _ _ (product_gap_correct f d s h Hs ltac:(unfold h; tame)))); [| easy].
    intros. unfold run3, h. simpl. ring.
  - rewrite Gap. apply Rmult_le_compat_r; [left; now apply Rinv_0_lt_compat | easy].
Qed.

Lemma D3_by_alternating f d s beta : 0 < s -> (1 <= d)%nat ->
  D3_at_least d (product f s) (alternating_gap f d s beta * sqrt (INR d) / sqrt (beta ^ 2 + INR d)).
Proof.
  intros Hs Hd. pose proof (lt_0_INR d Hd). pose proof (root_pos d Hd). set (t := halves 1 (- (1)) d).
  set (n := Build_two_layer [Build_neuron 1 t beta] 0). assert (Norm : norm2_with_bias n = sqrt (beta ^ 2 + INR d)).
  { unfold norm2_with_bias, magnitude. cbn [n neurons offset2 sum_of fold_right weight bias theta]. unfold t.
    rewrite dot_cons, halves_dot, Rabs_R0, Rabs_R1, !Rplus_0_r, Rmult_1_l. f_equal. ring. }
  rewrite <- Norm. apply D3_by_branch; [easy | rewrite Norm; apply sqrt_lt_R0; nra |].
  rewrite (product_gap_lin f d s 1 0 _ _ _ (tame_one_neuron t beta) (tame_one_neuron t beta)).
  - rewrite Rmult_0_l, Rplus_0_r, Rmult_1_l. right. unfold alternating_gap. fold t. field. lra.
  - intros x _. unfold run2, one_neuron. cbn [n neurons offset2 sum_of fold_right weight bias theta]. rewrite !relu_abs. split_Rabs; lra.
Qed.

(** * L12's hypotheses, for untrusted crossings *)

Section Hypotheses.
  Variables a far : Q.
  Hypothesis Ha : 0 < Q2R a.

  Fixpoint spaced' (ts : list Q) : bool :=
    match ts with [] => true | t :: ts => forallb (fun u => Qle_bool (t + a) (u - a)) ts && spaced' ts end.

  Lemma spaced_sound ts : spaced' ts = true -> spaced (Q2R a) (map Q2R ts).
  Proof.
    induction ts as [| t ts IH]; [easy |]. intros [All Rest]%andb_prop. split; [| auto]. rewrite forallb_forall in All.
    apply Forall_map, Forall_forall. intros u Le%All%at_most. now rewrite Q2R_plus, Q2R_minus in Le.
  Qed.

  (** The ends of the flat piece around c. Where it has none, it is cut off at the distance [far]. *)
  Definition flat_from (ts : list Q) (c : Q) : Q := (last (filter (fun t => Qle_bool t c) ts) (c - far) + a)%Q.
  Definition flat_to (ts : list Q) (c : Q) : Q := (hd (c + far) (filter (Qle_bool c) ts) - a)%Q.

  Fixpoint level (ts : list Q) (lo : Q) : Q :=
    match ts with [] => 0 | t :: ts => Qred ((if Qle_bool (t + a) lo then a + a else 0) - level ts lo) end%Q.

  Definition is_flat (ts : list Q) (c : Q) : bool :=
    let lo := flat_from ts c in let hi := flat_to ts c in
    Qle_bool lo c && Qle_bool c hi && forallb (fun t => Qle_bool (t + a) lo || Qle_bool hi (t - a)) ts.

  Lemma flat_sound ts c : is_flat ts c = true -> Q2R (flat_from ts c) <= Q2R c <= Q2R (flat_to ts c) /\
    forall x, Q2R (flat_from ts c) <= x <= Q2R (flat_to ts c) -> zigzag (Q2R a) (map Q2R ts) x = Q2R (level ts (flat_from ts c)).
  Proof.
    unfold is_flat. generalize (flat_from ts c) (flat_to ts c). intros lo hi [[Lo%at_most Hi%at_most]%andb_prop All]%andb_prop.
    split; [easy |]. intros x Range. induction ts as [| t ts IH]; [symmetry; apply RMicromega.Q2R_0 |].
    apply andb_prop in All as [Side Rest]. cbn [map zigzag level]. rewrite Q2R_red, Q2R_minus, (IH Rest). f_equal. unfold clip.
    destruct (Qle_bool (t + a) lo) eqn:Left; [apply at_most in Left | apply at_most in Side];
      rewrite ?Q2R_plus, ?Q2R_minus, ?RMicromega.Q2R_0 in *; split_Rabs; lra.
  Qed.

  (** The masses of the sign m are on the upper level, and the others on the lower. *)
  Definition is_split (ts : list Q) (f : list (Q * Q)) (m : Q) : bool :=
    cancels ((a + a, - m * (Qmake 1 2)) :: (0, m * (Qmake 1 2)) :: map (fun p => (level ts (flat_from ts (fst p)), snd p)) f)%Q.

  Lemma split_sound ts f m : (forall p, In p f -> is_flat ts (fst p) = true) -> is_split ts f m = true -> forall g,
    sum_of (fun p => snd p * g (zigzag (Q2R a) (map Q2R ts) (fst p))) (reals f) = Q2R m * (g (2 * Q2R a) - g 0) / 2.
  Proof.
    intros Flat Split g. apply (cancels_sound _ g) in Split. rewrite !sum_of_cons, sum_of_map in Split. cbn [fst snd] in Split.
    rewrite !Q2R_mult, Q2R_opp, Q2R_plus, RMicromega.Q2R_0, <- double in Split. change (Q2R (Qmake 1 2)) with (1 * / 2) in Split.
    unfold reals. rewrite sum_of_map. erewrite sum_of_ext; cycle 1.
    - intros p [Range Is]%Flat%flat_sound. cbn [fst snd]. rewrite (Is _ Range). reflexivity.
    - cbv beta. lra.
  Qed.
End Hypotheses.

Section Precision.
  Context {p : Precision}.
  Variables (f : list (Q * Q)) (Sigma : range) (d : nat).

  Definition oddness' (ts : list Q) : range := fold_right (fun _ X => #1 - X)%range (#0)%range ts.

  Lemma encloses_oddness ts : encloses (oddness' ts) (oddness (map Q2R ts)).
  Proof. induction ts; [apply I.fromZ_correct | apply J.sub_correct; [apply I.fromZ_correct | assumption]]. Qed.

  (** L12, with m the opposite of the first mass's sign *)
  Definition by_crossings (a : Q) (ts : list Q) (m far : Q) (cut : Z) : range :=
   (let A := ratio a in let normal := normal' (Z.to_pos cut) in
    let Cost := sum_of' (fun e => let C := ratio (fst e) in abs' (ratio (snd e)) *
      (Sigma * snd (normal ((C - ratio (flat_to a far ts (fst e))) / Sigma)) + Sigma * snd (normal ((ratio (flat_from a far ts (fst e)) - C) / Sigma)))) f in
    let Norm := count d * sum_of' (fun t => sqrt' (#1 + square' (ratio t - A)) + sqrt' (#1 + square' (ratio t + A))) ts
      + abs' (A * (#1 - oddness' ts) * ((if Nat.even d then #0 else #1) - count d)) in
    if is_positive A && is_positive Norm && spaced' a ts && forallb (fun e => is_flat a far ts (fst e)) f
       && is_split a far ts f m && Qeq_bool (Qabs m) 1
    then (A * central' ((d - 1) / 2) - #2 * count d * Cost) / Norm else I.nai)%range.

  Definition by_alternating (choice : Q * method) : range :=
    (alternating_gap' f Sigma d (fst choice) (snd choice) * sqrt' (count d) / sqrt' (square' (ratio (fst choice)) + count d))%range.

  (** [Two] is the range of D2, with the same leak. *)
  Definition D3' (Two : range) (c a : Q) (ts : list Q) (m far : Q) (cut : Z) (neurons : list (Q * method))
      (pairs : list (Q * Q * Q)) (largest : Q) : range :=
   (let Hs := ceilings' pairs largest d in
    if is_factor' f && (2 <=? d)%nat && leak_allowed c && couples' f pairs
    then bracket (map (fun X => square' (kept c) * X) (by_crossings a ts m far cut :: map by_alternating neurons))
                 (map (fun H => #2 * H) Hs ++ if (3 <=? d)%nat then map (fun H => H + Two) Hs else [])
    else I.nai)%range.

  Variable s : R.
  Hypotheses (Hs : 0 < s) (HS : encloses Sigma s).
  Local Notation reached := (known (D3_at_least d (product (reals f) s))).

  Local Lemma by_crossings_known a ts m far cut : is_factor (reals f) -> (2 <= d)%nat -> reached (by_crossings a ts m far cut).
  Proof.
    intros Hf Hd. unfold by_crossings. set (Norm := (count d * _ + _)%range). set (Cost := sum_of' _ f).
    set (n := zigzag_network (Q2R a) (map Q2R ts) d). destruct andb eqn:Ok;
      [| eexists; split; [apply (D3_by_alternating _ d s 0 Hs); lia | enclose]].
    apply andb_prop in Ok as [[[[[Ha Pos]%andb_prop Apart%spaced_sound]%andb_prop Flat]%andb_prop Split]%andb_prop Sign%Qeq_bool_eq%Qeq_eqR].
    apply (fun P => is_positive_sound _ _ P (encloses_ratio a)) in Ha. rewrite forallb_forall in Flat. rewrite Q2R_abs, RMicromega.Q2R_1 in Sign.
    assert (HN : encloses Norm (norm2_with_bias n)).
    { pose proof (encloses_oddness ts).
      unfold n, Norm. rewrite zigzag_norm, sum_of_map. unfold zigzag_bias, slope_norm.
      enclose_operation; [enclose_operation; [enclose | apply encloses_sum_of; intro; enclose] | destruct Nat.even; enclose]. }
    set (cost := sum_of (fun e => Rabs (Q2R (snd e)) * (s * ramp ((Q2R (fst e) - Q2R (flat_to a far ts (fst e))) / s)
      + s * ramp ((Q2R (flat_from a far ts (fst e)) - Q2R (fst e)) / s))) f).
    assert (encloses Cost cost) by (apply encloses_sum_of; intro; enclose). pose proof (encloses_central ((d - 1) / 2)).
    exists ((Q2R a * central ((d - 1) / 2) - 2 * INR d * cost) / norm2_with_bias n). split; [| enclose].
    apply (D3_by_branch _ _ _ _ _ Hs (is_positive_sound _ _ Pos HN)).
    eapply Rle_trans; [| apply zigzag_gap with (m := Q2R m); try assumption; exact (split_sound a far Ha ts f m Flat Split)].
    apply Rplus_le_compat_l, Ropp_le_contravar, Rmult_le_compat_l; [generalize (pos_INR d); lra |].
    unfold reals. rewrite sum_of_map. apply sum_of_le. intros e [Range Is]%Flat%(flat_sound a far Ha).
    apply Rmult_le_compat_l; [apply Rabs_pos |]. apply wobble_flat; try assumption. intros x Hx. exact (eq_trans (Is x Hx) (eq_sym (Is _ Range))).
  Qed.

  Theorem D3_found Two c a ts m far cut neurons pairs largest : known (is_D2 (Q2R c) d (product (reals f) s)) Two ->
    found (is_D3 (Q2R c) d (product (reals f) s)) (D3' Two c a ts m far cut neurons pairs largest).
  Proof.
    intros (two & IsTwo & HTwo). apply found_if.
    intros [[[Hf%is_factor_sound Hd%Nat.leb_le]%andb_prop Hc%leak_allowed_sound]%andb_prop Coupled%couples_sound]%andb_prop.
    assert (Some : (1 <= d)%nat) by lia. assert (Leak : -1 <= Q2R c <= 0) by lra.
    pose proof (product_ceiling _ _ d s _ Coupled Some Hs Leak) as Ceiling. pose proof (ceilings_known _ _ largest d Coupled Some) as Known.
    destruct (D3_exists _ _ _ _ Ceiling) as [three IsThree]. pose proof (D3_le _ _ _ _ IsThree) as Above.
    apply (found_intro _ _ _ IsThree), encloses_bracket.
    - apply Forall_map, (Forall_impl (P := reached)).
      { intros X (x & Reached & ?). eexists. split; [exact (D3_leaky _ Hc _ _ _ _ Reached IsThree) | enclose]. }
      apply Forall_cons; [exact (by_crossings_known _ _ _ _ _ Hf Hd) |]. apply Forall_map, Forall_forall. intros [beta how] _.
      pose proof (encloses_alternating f Sigma s d beta how Hs HS).
      eexists. split; [exact (D3_by_alternating _ d s (Q2R beta) Hs Some) | unfold by_alternating; cbn [fst snd]; enclose].
    - apply Forall_app. split; [| destruct (Nat.leb_spec 3 d) as [Large |]; [| apply Forall_nil]];
        apply Forall_map; revert Known; apply Forall_impl; intros X (h & Le & HX).
      + exists (2 * h). split; [generalize (Above _ Ceiling); lra | enclose].
      + exists (h + two). split; [| enclose]. pose proof (D2_unleaky _ d s (proj1 Hf) Hd Hs _ _ (proj1 Hc) IsTwo) as Is.
        pose proof (Above _ (product_ceiling_with_D2 _ _ d s _ Coupled Some Hs Leak _ Large (D2_sharp _ d s (proj1 Hf) Hd Hs _ Is))) as Bound.
        replace (_ * (two / _)) with two in Bound by (field; lra). lra.
  Qed.
End Precision.
