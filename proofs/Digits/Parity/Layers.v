(** The gap of a three-layer network on the parity pair: L46's sums over the centres, and L13. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz ZArith List Bool.
From Coquelicot Require Import Rcomplements Hierarchy Derive.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Gaussian Expectation Tame Mean Ramp Neurons Parity.
From Certsep.Depth Require Import Law Projection Layers Ceiling.
From Certsep.Digits Require Import Ranges Normal Norms Depth.Projection Depth.TwoLayers Depth.ThreeLayers Parity.Symmetry.
Import ListNotations.
Local Open Scope R_scope.

(** * The second form of L46's delta. A ramp stands for the event that A is below M/2. *)

Lemma ramp_rise a b : a <= b -> ramp b - ramp a <= (b - a) * Phi b.
Proof.
  intro Hab. enough (a * Phi b - ramp a <= b * Phi b - ramp b) by lra.
  apply (increasing_of_derive (fun x => x * Phi b - ramp x) (fun x => Phi b - Phi x)); [easy | |]; intros x Hx.
  - generalize (Phi b). intro. AutoDerive.auto_derive; [easy | ring].
  - generalize (Phi_increasing x b). lra.
Qed.

Lemma crossing m A U : 0 < m -> let g := 2 / m * (relu (m / 2 - A) - relu (- A)) in
  0 <= g <= 1 /\ Rabs (relu (A + U) - relu A - U) <= / (2 * m) * U ^ 2 + Rabs U * g.
Proof.
  intros Hm g. assert (Is : g * m = 2 * (relu (m / 2 - A) - relu (- A))) by (unfold g; field; lra). clearbody g.
  assert (Unit : 0 <= g <= 1) by (revert Is; unfold relu, Rmax; repeat destruct Rle_dec; nra). split; [easy |].
  assert (Size : Rabs (relu (A + U) - relu A - U) <= relu (Rabs U - relu A))
    by (clear; unfold relu, Rmax; repeat destruct Rle_dec; split_Rabs; lra).
  apply (Rle_trans _ _ _ Size), (Rmult_le_reg_r (2 * m)); [lra |]. rewrite <- (pow2_abs U).
  generalize (Rabs_pos U). generalize (Rabs U). clear Size. intros u Hu.
  replace ((_ + u * g) * _) with (u ^ 2 + 2 * u * (g * m)) by (field; lra). rewrite Is.
  generalize (pow2_ge_0 (u - m)) (pow2_ge_0 (u - 2 * A)). clear - Hm Hu. unfold relu, Rmax. repeat destruct Rle_dec; nra.
Qed.

Lemma far_above v U m r s : fluctuation (length v) U r -> 0 < m -> magnitude v <= s -> 0 < s ->
  Rabs (mean (length v) (fun z => relu (m + dot v z + U z)) - mean (length v) (fun z => relu (m + dot v z)))
  <= r ^ 2 / (2 * m) + r * sqrt (Phi (- (m / 2 / s))).
Proof.
  intros [TU MU _ Hr SU] Hm Less Hs. set (d := length v) in *.
  set (g := fun z => 2 / m * (relu (m / 2 - (m + dot v z)) - relu (- (m + dot v z)))).
  assert (Tg : tame g) by (unfold g; tame).
  assert (Mass : mean d g <= Phi (- (m / 2 / s))).
  { assert (Each : forall a, mean d (fun z => relu (a - dot v z)) = E (fun x => relu (a + magnitude v * x))).
    { intro a. replace (magnitude v) with (magnitude (map (Rmult (-1)) v)) by (rewrite magnitude_scal; split_Rabs; lra).
      rewrite <- mean_relu_dot, map_length. apply mean_ext. intros. rewrite dot_scal_l. f_equal. ring. }
    rewrite (mean_ext d g (fun z => 2 / m * (relu (- (m / 2) - dot v z) - relu (- m - dot v z))))
      by (intros; unfold g; do 3 f_equal; lra).
    rewrite mean_scal, mean_minus, !Each by tame. destruct (magnitude_nonneg v) as [Hv | <-].
    - rewrite !E_relu_affine by easy. set (t := magnitude v) in *. pose proof (Rinv_0_lt_compat _ Hv).
      apply Rle_trans with (Phi (- (m / 2) / t)); [| apply Phi_increasing; generalize (Rinv_le_contravar _ _ Hv Less); unfold Rdiv; nra].
      apply Rle_trans with (2 / m * t * ((- (m / 2) / t - - m / t) * Phi (- (m / 2) / t))); [| right; field; lra].
      rewrite <- Rmult_minus_distr_l, <- Rmult_assoc. apply Rmult_le_compat_l; [| apply ramp_rise; unfold Rdiv; nra].
      apply Rmult_le_pos; [apply Rdiv_le_0_compat |]; lra.
    - rewrite (E_ext (fun x => relu (- m + _)) (fun _ => 0)), (E_ext (fun x => relu _) (fun _ => 0)) by (intro; apply relu_neg_eq; lra).
      generalize (Phi_bounds (- (m / 2 / s))). lra. }
  rewrite <- (Rminus_0_r (_ - _)), <- MU at 1. rewrite <- !mean_minus by tame.
  apply Rle_trans with (mean d (fun z => / (2 * m) * U z ^ 2 + Rabs (U z) * g z)).
  - apply mean_abs_le; [tame .. |]. intros. now apply crossing.
  - rewrite mean_plus, mean_scal by tame. apply Rplus_le_compat; [generalize (Rinv_0_lt_compat (2 * m) ltac:(lra)); unfold Rdiv; nra |].
    apply mean_product_le; [tame | easy | easy | apply sqrt_pos | |].
    + now rewrite (mean_ext d _ (fun z => U z ^ 2)) by (intros; apply pow2_abs).
    + rewrite pow2_sqrt by apply Phi_bounds. refine (Rle_trans _ _ _ _ Mass). apply mean_le; [tame .. |].
      intros z _. destruct (crossing m (m + dot v z) 0 Hm) as [Unit _]. fold (g z) in Unit. nra.
Qed.

Lemma far_from_kink v U m r s : fluctuation (length v) U r -> 0 < Rabs m -> magnitude v <= s -> 0 < s ->
  Rabs (mean (length v) (fun z => relu (m + dot v z + U z)) - normal_relu m (magnitude v))
  <= r ^ 2 / (2 * Rabs m) + r * sqrt (Phi (- (Rabs m / 2 / s))).
Proof.
  intros F Hm Less Hs. unfold normal_relu. rewrite <- mean_relu_dot.
  destruct (Rle_dec 0 m); [rewrite (Rabs_pos_eq m) in * by easy; now apply far_above |]. rewrite (Rabs_left m) in * by lra.
  pose proof (fluctuation_scal _ (-1) _ _ F) as Other. replace (Rabs (-1) * r) with r in Other by (split_Rabs; lra).
  rewrite <- (map_length (Rmult (-1))) in Other.
  refine (Rle_trans _ _ _ _ (far_above _ _ (- m) r s Other Hm _ Hs)); [| rewrite magnitude_scal; split_Rabs; lra].
  destruct F as [TU MU _ _ _]. right. f_equal. rewrite map_length. rewrite <- (Rminus_0_r (_ - _)), <- MU at 1.
  rewrite <- !mean_minus by tame. apply mean_ext. intros z _. rewrite dot_scal_l, !relu_abs. split_Rabs; lra.
Qed.

(** * Describing a function of the noise *)

Fixpoint zip_with {A} (op : A -> A -> A) (l r : list A) : list A :=
  match l, r with x :: l, y :: r => op x y :: zip_with op l r | _, _ => [] end.

Definition summary : Type := range * list range * range.
Definition describes (d : nat) (S : summary) (X : vector -> R) : Prop :=
  exists m v r U, encloses (fst (fst S)) m /\ Forall2 encloses (snd (fst S)) v /\ encloses (snd S) r
    /\ length v = d /\ fluctuation d U r /\ forall z, length z = d -> X z = m + dot v z + U z.

Lemma describes_ext d S X Y : describes d S X -> (forall z, length z = d -> Y z = X z) -> describes d S Y.
Proof. intros (m & v & r & U & ? & ? & ? & ? & ? & Is) Same. exists m, v, r, U. do 5 (split; [easy |]). intros. rewrite Same; auto. Qed.

Section Precision.
  Context {p : Precision}.
  Variables (cut : positive) (d : nat) (c : Q) (Sigma : range) (s : R).
  Hypotheses (Hs : 0 < s) (HS : encloses Sigma s).

  Definition dot' (T B : list range) : range := fold_right (I.add precision) (#0)%range (zip_with (I.mul precision) T B).
  Lemma encloses_dot T t : Forall2 encloses T t -> forall B b, Forall2 encloses B b -> encloses (dot' T B) (dot t b).
  Proof.
    induction 1 as [| X x T t HX _ IH]; intros B b [| Y y ? ? HY Rest]; try apply I.fromZ_correct.
    apply J.add_correct; [now apply J.mul_correct | now apply IH].
  Qed.

  Lemma encloses_all (F : Q -> range) (f : Q -> R) t : (forall x, encloses (F x) (f x)) -> Forall2 encloses (map F t) (map f t).
  Proof. intro. induction t; constructor; auto. Qed.

  Definition constant (M : range) : summary := (M, repeat (#0)%range d, (#0)%range).
  Lemma describes_constant M m : encloses M m -> describes d (constant M) (fun _ => m).
  Proof.
    intro HM. exists m, (repeat 0 d), 0, (fun _ => 0). cbn [constant fst snd]. split; [easy |]. split; [| split; [enclose |]].
    - clear. induction d; constructor; [enclose | easy].
    - split; [apply repeat_length |]. split; [exact (fluctuation_sum d (fun (_ : unit) _ => 0) (fun _ => 0) [] ltac:(easy)) |].
      intros z _. rewrite dot_zero_l; [ring |]. clear. induction d; [easy |]. cbn [repeat]. rewrite dot_cons. lra.
  Qed.

  Definition add_multiple (W : range) (S T : summary) : summary :=
    (W * fst (fst S) + fst (fst T), zip_with (fun X Y => W * X + Y) (snd (fst S)) (snd (fst T)), abs' W * snd S + snd T)%range.
  Lemma describes_sum W w S T X Y : encloses W w -> describes d S X -> describes d T Y ->
    describes d (add_multiple W S T) (fun z => w * X z + Y z).
  Proof.
    intros HW (m & v & r & U & HM & HV & HR & Lv & FU & IsX) (m' & v' & r' & U' & HM' & HV' & HR' & Lv' & FU' & IsY).
    set (sum := zip_with (fun x y => w * x + y) v v').
    assert (Sum : length sum = d /\ forall z, dot sum z = w * dot v z + dot v' z).
    { unfold sum. subst d. revert Lv'. clear. revert v'. induction v as [| a v IH]; intros [| b v'] [=].
      - split; [easy | intro; cbn; ring].
      - destruct (IH v') as [Length Dot]; [easy |]. split; [simpl; now rewrite Length |].
        intros [| x z]; [cbn; ring |]. cbn [zip_with]. rewrite !dot_cons, Dot. ring. }
    exists (w * m + m'), sum, (Rabs w * r + r'), (fun z => w * U z + U' z). cbn [add_multiple fst snd].
    split; [enclose |]. split; [| split; [enclose |]].
    - unfold sum. revert HV'. generalize (snd (fst T)) v'. clear - HV HW.
      induction HV; intros ? ? []; constructor; [enclose | auto].
    - split; [easy |]. split; [now apply fluctuation_plus; [apply fluctuation_scal |] |].
      intros z Hz. rewrite IsX, IsY, (proj2 Sum) by easy. ring.
  Qed.

  (** A neuron of the first layer, as a function of the centre. *)
  Definition first_neuron (respond : range -> response) (e : list Q * Q) : list range -> summary :=
   (let T := map ratio (fst e) in let Bias := ratio (snd e) in let Width := Sigma * magnitude' (fst e) in
    let C := ratio c in let Kept := #1 + C in
    if forallb (fun x => Qeq_bool x 0) (fst e) then let S := constant (relu' (- Bias) + C * relu' (- - Bias)) in fun _ => S
    else fun B =>
      let Y := dot' T B - Bias in let r := respond (Y / Width) in let Slope := (Kept * slope' r - C) * Sigma in
      (Kept * Width * value' r - C * Y, map (fun X => Slope * X) T, abs' (Kept * Width) * roughness' r))%range.

  Lemma first_neuron_correct t b B beta : length t = d -> length beta = d -> Forall2 encloses B beta ->
    describes d (first_neuron (respond cut) (t, b) B) (fun z => leaky (Q2R c) (dot (map Q2R t) (shift s beta z) - Q2R b)).
  Proof.
    intros Lt Lb HB. unfold first_neuron. cbn [fst snd]. set (th := map Q2R t).
    assert (Zero : if forallb (fun x => Qeq_bool x 0) t then dot th th = 0 else 0 < dot th th).
    { unfold th. clear. induction t as [| x t IH]; [easy |]. cbn [forallb map]. rewrite dot_cons.
      pose proof (dot_self_nonneg (map Q2R t)). destruct Qeq_bool eqn:Is; cbn [andb].
      - rewrite (Qeq_eqR _ _ (Qeq_bool_eq _ _ Is)), RMicromega.Q2R_0. destruct forallb; lra.
      - assert (Q2R x <> 0); [| nra]. rewrite <- RMicromega.Q2R_0. intros Same%eqR_Qeq. now apply Qeq_bool_neq in Is. }
    destruct forallb.
    - eapply describes_ext; [apply (describes_constant _ (leaky (Q2R c) (- Q2R b))); unfold leaky; enclose |].
      intros. rewrite dot_zero_l by easy. f_equal. ring.
    - apply sqrt_lt_R0 in Zero. fold (magnitude th) in Zero. set (w := s * magnitude th). set (y := dot th beta - Q2R b).
      set (Y := (dot' _ _ - _)%range). set (Width := (Sigma * _)%range). set (u := map (Rmult (/ magnitude th)) th).
      assert (HY : encloses Y y) by (apply J.sub_correct; [apply encloses_dot; [apply encloses_all, encloses_ratio | easy] | apply encloses_ratio]).
      assert (HW : encloses Width w) by (unfold Width, w, th; enclose). assert (Hw : 0 < w) by (unfold w; nra).
      destruct (respond_correct cut (Y / Width)%range (y / w) ltac:(enclose)) as (Slope & Value & Rough).
      exists ((1 + Q2R c) * w * ramp (y / w) - Q2R c * y), (map (Rmult (((1 + Q2R c) * Phi (y / w) - Q2R c) * s)) th),
        (Rabs ((1 + Q2R c) * w) * roughness (y / w)), (fun z => (1 + Q2R c) * w * residual (y / w) (dot u z)).
      cbn [fst snd]. split; [enclose |]. split; [unfold th; rewrite !map_map; apply encloses_all; intro; enclose |].
      split; [enclose |]. split; [unfold th; now rewrite !map_length |]. split.
      + apply fluctuation_scal. replace d with (length u) by (unfold u, th; now rewrite !map_length).
        apply fluctuation_residual. unfold u. rewrite magnitude_scal, Rabs_pos_eq by now left; apply Rinv_0_lt_compat. field. lra.
      + intros z Hz. rewrite leaky_as_relu, dot_shift by congruence.
        replace (_ - Q2R b) with (w * (y / w + dot u z)) by (unfold u, w, y; rewrite dot_scal_l; field; lra).
        rewrite relu_scal by lra. unfold residual, u, w. rewrite !dot_scal_l. field. lra.
  Qed.

  (** L46.3: the mean of the activation. *)
  Definition activate : summary -> range :=
   (let normal := normal' cut in let Two := #2 in let C := ratio c in let Tiny := exp' (- square' #(Zpos cut) / Two) in
    fun '(M, V, Rough) =>
      let S := sqrt' (dot' V V) in let Size := abs' M in let Plain := relu' M in
      let Normal := if is_positive S && is_positive (S - Tiny) then Plain + S * snd (normal (- (Size / S)))
                    else around Plain (abs' S) in
      let Moments := I.join Plain ((M + sqrt' (square' M + square' S + square' Rough)) / Two) in
      let Far := if is_positive Size && is_positive (Size - Rough / Two)
        then around Normal (square' Rough / (Two * Size) + Rough * sqrt' (fst (normal (- (Size / Two / (S + Tiny))))))
        else I.nai in
      (#1 + C) * I.meet (I.meet Moments (around Normal (Rough / Two))) Far - C * M)%range.

  Lemma activate_correct S X : describes d S X -> encloses (activate S) (mean d (fun z => leaky (Q2R c) (X z))).
  Proof.
    destruct S as [[M V] Rough]. intros (m & v & r & U & HM & HV & HR & Lv & F & Is). cbn [fst snd] in *.
    rewrite (mean_ext d _ (fun z => (1 + Q2R c) * relu (m + dot v z + U z) - Q2R c * (m + dot v z + U z)))
      by (intros; now rewrite leaky_as_relu, Is).
    pose proof (fluctuation_tame _ _ _ F) as TU.
    rewrite mean_minus, !mean_scal, mean_plus, mean_affine, (fluctuation_mean _ _ _ F), Rplus_0_r by tame.
    rewrite <- Lv in F |- *. destruct (perturbed_normal v U m r F) as [Low High]. set (value := mean _ _) in *.
    unfold activate. set (S := sqrt' (dot' V V)). set (Normal := if is_positive S && _ then _ else _). set (Both := I.meet _ _).
    assert (HW : encloses S (magnitude v)) by now apply J.sqrt_correct, encloses_dot.
    assert (HN : encloses Normal (normal_relu m (magnitude v))).
    { unfold Normal. destruct (is_positive S && _) eqn:Ok.
      - apply andb_prop in Ok as [Pos _]. rewrite normal_relu_eq by now apply (is_positive_sound S). enclose.
      - apply (encloses_around _ _ _ _ _ (normal_relu_near m _)); enclose. }
    enough (encloses Both value) by enclose. unfold projection_bound in *.
    generalize (Rle_trans _ _ _ (Rmax_l _ _) Low) (Rle_trans _ _ _ (Rmax_r _ _) Low)
      (Rle_trans _ _ _ High (Rmin_l _ _)) (Rle_trans _ _ _ High (Rmin_r _ _)). intros Jensen Below Above Moments.
    apply I.meet_correct; [apply I.meet_correct |].
    - refine (encloses_join _ _ _ _ _ _ _ (conj Jensen Moments)); enclose.
    - apply (encloses_around _ _ (normal_relu m (magnitude v)) (r / 2)); [apply Rabs_le; lra | enclose ..].
    - destruct (is_positive (abs' M) && _) eqn:Ok; [| apply encloses_nai]. apply andb_prop in Ok as [Pos _].
      apply (is_positive_sound _ (Rabs m)) in Pos; [| enclose].
      pose proof (exp_pos (- IZR (Zpos cut) ^ 2 / 2)). pose proof (magnitude_nonneg v).
      apply (encloses_around _ _ _ _ _ (far_from_kink v U m r (magnitude v + exp (- IZR (Zpos cut) ^ 2 / 2)) F Pos ltac:(lra) ltac:(lra))); enclose.
  Qed.

  Fixpoint second_input (W0 : range) (W : list range) (first : list summary) : summary :=
    match W, first with X :: W, T :: first => add_multiple X T (second_input W0 W first) | _, _ => constant W0 end.

  (** The mean of the network around a centre. *)
  Definition at_centre first (second : list (Q * list Q * Q)) (w0 : Q) : list range -> range :=
    let inputs := map (first_neuron (respond cut)) first in let mean' := activate in
    let units := map (fun '(w, W, W0) => (ratio w, map ratio W, ratio W0)) second in
    fun B => let hidden := map (fun f => f B) inputs in
      (sum' (fun '(w, W, W0) => w * mean' (second_input W0 W hidden)) units + ratio w0)%range.

  Lemma at_centre_correct first second w0 B beta : Forall (fun e => length (fst e) = d) first ->
    length beta = d -> Forall2 encloses B beta ->
    encloses (at_centre first second w0 B) (smoothed d s (leaky3 (Q2R c) (network3 first second w0)) beta).
  Proof.
    intros Rows Lb HB. unfold smoothed, leaky3, at_centre. rewrite mean_plus, mean_const, mean_sum by (intros; tame).
    apply J.add_correct; [| apply encloses_ratio]. cbn [network3 branches].
    induction second as [| [[w W] W0] second IH]; [apply I.fromZ_correct |]. apply J.add_correct; [clear IH | exact IH].
    cbn [fst snd]. rewrite mean_scal by tame. apply J.mul_correct; [apply encloses_ratio | apply activate_correct].
    revert W. induction Rows as [| [t b] first Lt _ IH]; intros [| x W];
      try (apply (describes_ext _ _ _ _ (describes_constant _ _ (encloses_ratio W0))); intros; apply Rplus_0_l).
    apply (describes_ext _ _ _ _ (describes_sum _ _ _ _ _ _ (encloses_ratio x) (first_neuron_correct t b B beta Lt Lb HB) (IH W))).
    intros. apply Rplus_assoc.
  Qed.

  Fixpoint over_centres (n : nat) (F : list range -> range) : range :=
    match n with
    | O => F []
    | S n => let slice k := let X := (#k / #2)%range in over_centres n (fun B => F (X :: B)) in
             ((slice 3%Z + slice 1%Z - slice (-1)%Z - slice (-3)%Z) / #4)%range
    end.

  Lemma encloses_over_centres n : forall F f,
    (forall B beta, length beta = n -> Forall2 encloses B beta -> encloses (F B) (f beta)) ->
    encloses (over_centres n F) (signed_average n f).
  Proof.
    induction n as [| n IH]; intros F f Each; [rewrite signed_average_0; now apply Each |].
    assert (Slice : forall k, encloses (over_centres n (fun B => F ((#k / #2)%range :: B))) (signed_average n (fun beta => f (IZR k / 2 :: beta)))).
    { intro k. apply IH. intros. apply Each; [simpl; congruence | constructor; [enclose | easy]]. }
    rewrite signed_average_S. cbn [over_centres]. generalize (Slice 3%Z) (Slice 1%Z) (Slice (-1)%Z) (Slice (-3)%Z). intros. enclose.
  Qed.
End Precision.

(** * The ceiling, for any path norm *)

Lemma gap_by_norm leak d rho bound n v : leaky_D3_at_most leak d rho bound ->
  gap d rho (leaky3 leak n) v -> Rabs v <= bound * norm3 n.
Proof.
  intros Most Gap. assert (Norm : 0 <= norm3 n).
  { repeat (apply sum_of_nonneg; intros; apply Rmult_le_pos; [apply Rabs_pos |]). apply magnitude_nonneg. }
  assert (Near : forall N, norm3 n < N -> Rabs v <= bound * N).
  { intros N More. pose proof (Rinv_0_lt_compat N ltac:(lra)) as Inverse.
    destruct (Most (Build_three_layer (map (fun e => (/ N * fst e, snd e)) (branches n)) (/ N * offset3 n))) as (w & Scaled & Size).
    - apply Rle_trans with (norm3 n / N); [right | apply Rle_div_l; lra]. unfold norm3, Rdiv. cbn [branches].
      rewrite sum_of_map, <- sum_of_scal_r. apply sum_of_ext. intros. cbn [fst snd]. rewrite Rabs_mult, Rabs_pos_eq by lra. ring.
    - replace w with (/ N * v) in Size; [rewrite Rabs_mult, Rabs_pos_eq in Size by lra; apply Rle_div_l; lra |].
      refine (gap_unique _ _ _ _ _ (gap_ext _ _ _ _ _ _ (gap_scal _ _ (/ N) _ _ Gap) _ eq_refl) Scaled).
      intros x _. unfold leaky3. cbn [branches offset3]. rewrite sum_of_map, Rmult_plus_distr_l, <- sum_of_scal.
      f_equal. apply sum_of_ext. intros. symmetry. apply Rmult_assoc. }
  apply le_epsilon. intros eps Heps. pose proof (Rabs_pos bound). set (step := eps / (Rabs bound + 1)).
  assert (0 < step /\ step * (Rabs bound + 1) = eps) as [] by (split; [apply Rdiv_lt_0_compat | unfold step; field]; lra).
  generalize (Near (norm3 n + step)) (Rle_abs bound). nra.
Qed.

Section Theorems.
  Context {p : Precision}.

  (** Without [summed], the range is the ceiling alone. *)
  Definition three_layers' (Sigma : range) (d : nat) (c : Q) first second (w0 : Q) plans (summed sorted : bool) (cut : Z) : range :=
   (let Sum := if summed then let F := at_centre (Z.to_pos cut) d c Sigma first second w0 in
                 #2 * if sorted then if is_symmetric d first second then over_sorted d F else I.nai else over_centres d F
               else I.nai in
    if (1 <=? d)%nat && leak_allowed c && forallb (fun e => length (fst e) =? d)%nat first
    then I.meet (around #0 (ceiling' Sigma d c plans * norm3' first second)) Sum else I.nai)%range.

  Theorem three_layers_found Sigma s d c first second w0 plans summed sorted cut : 0 < s -> encloses Sigma s ->
    found (gap d (parity d s) (leaky3 (Q2R c) (network3 first second w0)))
          (three_layers' Sigma d c first second w0 plans summed sorted cut).
  Proof.
    intros Hs HS. apply found_if. rewrite !andb_true_iff, Nat.leb_le, forallb_forall.
    intros ((Hd & Leak%leak_allowed_sound) & Rows). pose proof (tame_leaky3 (Q2R c) (network3 first second w0)) as Tame.
    pose proof (parity_gap_correct d s _ Hs Tame) as Gap. apply (found_intro _ _ _ Gap), I.meet_correct.
    - destruct (ceiling_known Sigma d s Hs HS c plans Hd Leak) as (bound & Most & HB).
      apply (gap_by_norm _ _ _ _ _ _ Most) in Gap. rewrite <- (Rminus_0_r (parity_gap _ _ _)) in Gap.
      apply (encloses_around _ _ _ _ _ Gap); [apply I.fromZ_correct | apply J.mul_correct; [exact HB | apply encloses_norm3]].
    - destruct summed; [| apply encloses_nai]. apply J.mul_correct; [apply I.fromZ_correct |].
      assert (Lengths : Forall (fun e => length (fst e) = d) first) by (apply Forall_forall; intros; now apply Nat.eqb_eq, Rows).
      pose proof (fun B beta => at_centre_correct (Z.to_pos cut) d c Sigma s Hs HS first second w0 B beta Lengths) as Each.
      destruct sorted; [| exact (encloses_over_centres _ _ _ Each)].
      destruct is_symmetric eqn:Symmetric; [| apply encloses_nai].
      exact (encloses_over_sorted _ _ _ _ Tame (is_symmetric_sound _ _ _ _ _ Symmetric) Each).
  Qed.
End Theorems.
