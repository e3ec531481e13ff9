(** L13. On a product pair of any width, a network of any depth has a gap of at most 2 H times its path norm,
    and three layers from d = 3 at most H + D2 times it. For the parity pair, H is about 0.671 / d. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz List.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Expectation Tame Mean Product.
From Certsep.Depth Require Import Layers Flip Coupling Rise.
Import ListNotations.
Local Open Scope R_scope.

Section Ceiling.
  Variables (f : factor) (pairs : coupling) (d : nat) (s leak : R).
  Hypotheses (coupled : couples f pairs) (d_pos : (1 <= d)%nat) (s_pos : 0 < s).
  Hypothesis leak_range : -1 <= leak <= 0.

  Local Notation H := (ceiling_H pairs d).
  Local Notation gap_of := (product_gap f d s).

  (** The mean of [rise] over the noise is at most B. *)
  Let bounded e B (h : vector -> R) : Prop := tame h /\ exists g, tame g /\ mean d g <= B /\
    forall z, length z = d -> rise pairs d e (fun c => h (shift s c z)) <= g z.

  Local Lemma tame_gap_at_noise h : tame h -> tame (fun z => weighted f d (fun c => h (shift s c z))).
  Proof. intro. apply (tame_weighted f d (fun c z => h (shift s c z))). intro. tame. Qed.

  Section Tilt.
    Variable e : R.
    Hypotheses (e_range : -1 <= e <= 1) (independent : (3 <= d)%nat \/ e = 0).

    Local Lemma bounded_gap B h sign : sign = 1 \/ sign = -1 -> bounded e B h ->
      (sign + e) * gap_of h <= 2 * B.
    Proof.
      intros Sign (T & g & G & Mean & Rise). rewrite product_gap_by_noise by easy.
      apply tame_gap_at_noise in T.
      enough (Below : mean d (fun z => (sign + e) * weighted f d (fun c => h (shift s c z)))
        <= mean d g)
        by (rewrite mean_scal in Below by easy; lra).
      apply mean_le; tame. intros z Hz. eapply Rle_trans; [| now apply Rise]. now apply rise_bounds_gap.
    Qed.

    Local Lemma bounded_leaky B h : bounded e B h -> bounded e B (fun x => leaky leak (h x)).
    Proof.
      intros (T & g & G & Mean & Rise). split; [tame |]. exists g. repeat split; try easy. intros z Hz.
      eapply Rle_trans; [| now apply Rise]. now apply (rise_leaky f).
    Qed.

    Local Lemma bounded_const y : bounded e 0 (fun _ => y).
    Proof.
      split; [tame |]. exists (fun _ => 0). rewrite mean_const. repeat split; [tame | lra |].
      intros. right. apply rise_const.
    Qed.

    Local Lemma bounded_first t b : bounded e (magnitude t * H) (fun x => dot t x - b).
    Proof.
      split; [tame |]. exists (fun _ => magnitude t * H). rewrite mean_const.
      repeat split; [tame | lra |].
      intros z Hz. eapply Rle_trans;
        [| apply Rmult_le_compat_r, (magnitude_resize d); now apply (ceiling_H_nonneg f)].
      apply (rise_affine f) with (y := s * dot t z - b); auto using resize_length.
      intros x Hx. rewrite dot_shift, <- Hx, dot_resize by congruence. ring.
    Qed.

    (** A negative weight costs the unit's own gap, which is at most C. *)
    Local Lemma bounded_step w A B C unit h : bounded e A unit -> Rabs (e * gap_of unit) <= C ->
      bounded e B h -> bounded e (Rabs w * (A + C) + B) (fun x => w * unit x + h x).
    Proof.
      intros (T & g & G & Mean & Rise) Small (T' & g' & G' & Mean' & Rise'). split; [tame |].
      rewrite product_gap_by_noise in Small by easy. apply tame_gap_at_noise in T.
      set (noise := fun z => weighted f d _) in *.
      exists (fun z => Rabs w * g z + (w - Rabs w) * e * noise z + g' z). repeat split; [tame | |].
      - rewrite mean_plus, mean_lin by tame. apply Rcomplements.Rabs_le_between in Small.
        split_Rabs; nra.
      - intros z Hz. specialize (Rise z Hz). specialize (Rise' z Hz).
        destruct (Rle_dec 0 w); [rewrite Rabs_pos_eq by easy | rewrite Rabs_left by lra];
          eapply Rle_trans.
        + now apply (rise_sublinear f pairs d coupled d_pos e e_range w (fun c => unit (shift s c z))
            (fun c => h (shift s c z))).
        + nra.
        + apply (rise_sublinear f pairs d coupled d_pos e e_range (- w) (fun c =>
            - unit (shift s c z)) (fun c => h (shift s c z)));
            intros; lra.
        + rewrite (rise_opp f) by easy. change (weighted f d _) with (noise z). nra.
    Qed.

    Local Lemma second_layer_gap C n sign : sign = 1 \/ sign = -1 ->
      (forall t b, Rabs (e * gap_of (fun x => leaky leak (dot t x - b))) <= magnitude t * C) ->
      (sign + e) * gap_of (fun x => leaky leak (leaky2 leak n x)) <= 2 * (norm2 n * (H + C)).
    Proof.
      intros Sign Each. apply bounded_gap, bounded_leaky; [easy |].
      apply (through_layer (fun N => bounded e (N * (H + C))) weight (fun j => magnitude (theta j))
               (fun j x => leaky leak (dot (theta j) x - bias j))).
      - rewrite Rmult_0_l. apply bounded_const.
      - intros j N h Rest.
        replace (_ * (H + C))
          with (Rabs (weight j) * (magnitude (theta j) * H + magnitude (theta j) * C) + N * (H + C))
          by ring.
        apply (bounded_step _ _ _ _ (fun x => leaky leak (dot (theta j) x - bias j))); auto.
        apply (bounded_leaky _ (fun x => dot (theta j) x - bias j)), bounded_first.
    Qed.

    Local Lemma bounded_row K C norms h row :
      each_unit (fun n g => bounded e (n * K) g /\ Rabs (e * gap_of g) <= n * C) norms h ->
      bounded e (paths 0 norms row * (K + C)) (fun x => leaky leak (weighed (h x) row)).
    Proof.
      intro Each. apply (bounded_leaky _ (fun x => weighed (h x) row)), (through_row _ (fun N => bounded e (N * (K + C))) _ _ _ Each).
      - intro y. rewrite Rmult_0_l. apply bounded_const.
      - intros w n N g k [Unit Small] Rest. replace (_ * (K + C)) with (Rabs w * (n * K + n * C) + N * (K + C)) by ring.
        now apply bounded_step.
    Qed.

    Local Lemma bounded_first_rows C rows :
      (forall t b, Rabs (e * gap_of (fun x => leaky leak (dot t x - b))) <= magnitude t * C) ->
      each_unit (fun n g => bounded e (n * H) g /\ Rabs (e * gap_of g) <= n * C)
        (map (fun row => magnitude (0 * Q2R (snd row) :: map Q2R (fst row))) rows)
        (fun x => map (fun row => leaky leak (dot (map Q2R (fst row)) x - Q2R (snd row))) rows).
    Proof.
      intro Each. apply (each_row _ _ (fun row x => leaky leak (dot (map Q2R (fst row)) x - Q2R (snd row)))). intros [t b] _.
      replace (magnitude _) with (magnitude (map Q2R t)) by (unfold magnitude; rewrite dot_cons; f_equal; cbn [fst]; ring).
      split; [apply (bounded_leaky _ (fun x => dot _ x - _)), bounded_first | apply Each].
    Qed.
  End Tilt.

  Local Lemma D3_of_second_layer K : 0 <= K ->
    (forall n, Rabs (gap_of (fun x => leaky leak (leaky2 leak n x))) <= norm2 n * K) ->
    leaky_D3_at_most leak d (product f s) K.
  Proof.
    intros HK Each n Norm. eexists. split; [apply product_gap_correct; tame |].
    enough (tame (leaky3 leak n) /\ Rabs (gap_of (leaky3 leak n)) <= norm3 n * K) as [_ ?] by nra.
    apply (through_layer (fun N h => tame h /\ Rabs (gap_of h) <= N * K) fst (fun i => norm2 (snd i))
             (fun i x => leaky leak (leaky2 leak (snd i) x))).
    - rewrite product_gap_const, Rabs_R0 by eauto using couples_balanced. split; [tame | lra].
    - intros i N h [T Rest]. split; [tame |].
      rewrite (product_gap_lin f d s (fst i) 1 (fun x => leaky leak (leaky2 leak (snd i) x)) h),
        Rmult_1_l
        by (tame || intros; ring).
      generalize (Rabs_plus_le _ _ _ _
        (Rabs_mult_le _ _ _ _ (Rle_refl (Rabs (fst i))) (Each (snd i))) Rest). lra.
  Qed.

  Theorem product_ceiling : leaky_D3_at_most leak d (product f s) (2 * H).
  Proof.
    apply D3_of_second_layer; [generalize (ceiling_H_nonneg f pairs coupled d d_pos); lra |]. intro n.
    assert (Each : forall t b, Rabs (0 * gap_of (fun x => leaky leak (dot t x - b))) <= magnitude t * 0)
      by (intros; rewrite Rmult_0_l, Rabs_R0; lra).
    assert (Side := fun sign Sign => second_layer_gap 0 ltac:(lra) ltac:(now right) 0 n sign Sign Each).
    generalize (Side 1 ltac:(lra)) (Side (-1) ltac:(lra)). split_Rabs; lra.
  Qed.

  Local Lemma neuron_by_D2 c e : (3 <= d)%nat -> D2_at_most d (product f s) c -> e = 1 \/ e = -1 ->
    forall t b, Rabs (e * gap_of (fun x => leaky leak (dot t x - b))) <= magnitude t * ((1 + leak) * c).
  Proof.
    intros Hd Two He t b. pose proof (couples_balanced f pairs coupled) as Balanced.
    rewrite product_gap_leaky, !Rabs_mult, (Rabs_pos_eq (1 + leak)) by (easy || lia || lra).
    replace (Rabs e) with 1 by (split_Rabs; lra).
    generalize (neuron_gap_at_most f d s c Balanced d_pos s_pos t b Two). nra.
  Qed.

  Theorem product_ceiling_with_D2 c : (3 <= d)%nat -> D2_at_most d (product f s) c ->
    leaky_D3_at_most leak d (product f s) (H + (1 + leak) * c).
  Proof.
    intros Hd Two. apply D3_of_second_layer.
    { generalize (ceiling_H_nonneg f pairs coupled d d_pos) (D2_at_most_nonneg _ _ _ Two). nra. }
    intro n. assert (Side : forall e, e = 1 \/ e = -1 ->
      (e + e) * gap_of (fun x => leaky leak (leaky2 leak n x)) <= 2 * (norm2 n * (H + (1 + leak) * c))).
    { intros e He. apply second_layer_gap; [lra | now left | easy |]. now apply neuron_by_D2. }
    generalize (Side 1 ltac:(lra)) (Side (-1) ltac:(lra)). split_Rabs; lra.
  Qed.

  (** * Any depth *)

  Local Lemma gap_of_row K norms h row : each_unit (fun n g => tame g /\ Rabs (gap_of g) <= n * K) norms h ->
    tame (fun x => weighed (h x) row) /\ Rabs (gap_of (fun x => weighed (h x) row)) <= paths 0 norms row * K.
  Proof.
    intro Each. apply (through_row _ (fun N g => tame g /\ Rabs (gap_of g) <= N * K) _ _ _ Each).
    - intro y. rewrite product_gap_const, Rabs_R0 by eauto using couples_balanced. split; [tame | lra].
    - intros w n N g k [G Unit] [T Rest]. split; [tame |]. rewrite (product_gap_lin f d s w 1 g k), Rmult_1_l by (easy || intros; ring).
      generalize (Rabs_plus_le _ _ _ _ (Rabs_mult_le _ _ _ _ (Rle_refl (Rabs w)) Unit) Rest). lra.
  Qed.

  Theorem deep_ceiling n : tame (leaky_deep leak n) /\ Rabs (gap_of (leaky_deep leak n)) <= norm_deep n * (2 * H).
  Proof.
    assert (Range : -1 <= 0 <= 1) by lra. assert (None : forall y N, Rabs (0 * y) <= N * 0) by (intros; rewrite Rmult_0_l, Rabs_R0; lra).
    apply gap_of_row. pose proof (bounded_first_rows 0 Range (or_intror eq_refl) 0 (first_rows n) (fun _ _ => None _ _)) as Each.
    set (norms := map _ (first_rows n)) in *. set (h := fun x => map _ (first_rows n)) in Each.
    enough (All : forall later norms h, each_unit (fun N g => bounded 0 (N * H) g /\ Rabs (0 * gap_of g) <= N * 0) norms h ->
      each_unit (fun N g => tame g /\ Rabs (gap_of g) <= N * (2 * H)) (fold_left (fun norms => map (paths 0 norms)) later norms)
        (fun x => fold_left (fun h => map (fun row => leaky leak (weighed h row))) later (h x))) by exact (All _ _ _ Each).
    clear Each norms h. induction later as [| rows later IH]; intros norms h Each; cbn [fold_left].
    - induction Each as [| N l g h [Unit _] _ IH]; constructor; [| exact IH]. split; [apply Unit |].
      generalize (bounded_gap 0 Range _ _ 1 ltac:(lra) Unit) (bounded_gap 0 Range _ _ (-1) ltac:(lra) Unit). split_Rabs; lra.
    - apply (IH _ (fun x => map _ rows)), (each_row _ _ (fun row x => leaky leak (weighed (h x) row))). intros row _.
      split; [rewrite <- (Rplus_0_r H); now apply bounded_row | apply None].
  Qed.

  Theorem deep_ceiling_with_D2 c first second output : let n := Build_deep first [second] output in
    (3 <= d)%nat -> D2_at_most d (product f s) c -> Rabs (gap_of (leaky_deep leak n)) <= norm_deep n * (H + (1 + leak) * c).
  Proof.
    intros n Hd Two. apply gap_of_row. cbn [n first_rows later_rows fold_left].
    apply (each_row _ _ (fun row x => leaky leak (weighed (map _ first) row))). intros row _.
    assert (Side := fun e (He : e = 1 \/ e = -1) (Range : -1 <= e <= 1) =>
      bounded_row e Range _ _ _ _ row (bounded_first_rows e Range (or_introl Hd) _ first (neuron_by_D2 c e Hd Two He))).
    pose proof (Side 1 ltac:(lra) ltac:(lra)) as Up. pose proof (Side (-1) ltac:(lra) ltac:(lra)) as Down. split; [apply Up |].
    apply (bounded_gap 1 ltac:(lra) _ _ 1) in Up; [| lra]. apply (bounded_gap (-1) ltac:(lra) _ _ (-1)) in Down; [| lra].
    cbv beta in Up, Down. apply Rabs_le. lra.
  Qed.
End Ceiling.

(** * The paper's factor, with each centre c paired with -c *)

Definition opposites : coupling := [(0, 1 / 2, 1 / 2); (0, 3 / 2, 1 / 2)].

Definition Hbar (d : nat) : R := (1 + (sqrt 5 - 7 / 5) / INR d) * 3 / (INR d * sqrt 20).

Lemma opposites_couple : couples four opposites.
Proof.
  split; [intros p [<- | [<- | []]] | | intros p [<- | [<- | []]] | intro g]; unfold rate; simpl;
    try lra.
  rewrite !Rplus_0_l. replace (0 - 1 / 2) with (-1 / 2) by lra.
  replace (0 - 3 / 2) with (-3 / 2) by lra. lra.
Qed.

Local Lemma root_5 : sqrt 5 * sqrt 5 = 5 /\ 2.236 < sqrt 5 < 2.2361 /\ sqrt 20 = 2 * sqrt 5.
Proof.
  pose proof (sqrt_sqrt 5 ltac:(lra)). pose proof (sqrt_pos 5).
  repeat split; try nra. apply sqrt_lem_1; lra.
Qed.

Lemma H_at_most_Hbar d : (1 <= d)%nat -> ceiling_H opposites d <= Hbar d.
Proof.
  intro Hd. destruct root_5 as (Square & Near & Twenty). pose proof (lt_0_INR d Hd). eapply Rle_trans.
  - apply (ceiling_H_at_most four _ opposites_couple d (20 / 9) (16 / 25) (sqrt 5 / 5));
      [easy | lra | lra | | | intros p [<- | [<- | []]]]; unfold rate; simpl;
        [field | field | lra | lra].
  - replace (sqrt (20 / 9)) with (sqrt 20 / 3) by (symmetry; apply sqrt_lem_1; rewrite ?Twenty; lra).
    replace (curvature _ * _) with (sqrt 5 - 7 / 5); [right; unfold Hbar; field; lra |].
    unfold curvature. field [Square]. lra.
Qed.

Lemma Hbar_at_most d : (1 <= d)%nat -> Hbar d <= 0.671 * (1 + 0.84 / INR d) / INR d.
Proof.
  intros Hd%lt_0_INR. destruct root_5 as (Square & Near & Twenty). pose proof (Rinv_0_lt_compat _ Hd).
  replace (Hbar d) with (3 / 10 * sqrt 5 * (1 + (sqrt 5 - 7 / 5) / INR d) / INR d)
    by (unfold Hbar; rewrite Twenty; field [Square]; lra).
  apply Rmult_le_compat_r, Rmult_le_compat; nra.
Qed.

Section Parity.
  Variables (d : nat) (s leak : R).
  Hypotheses (s_pos : 0 < s) (leak_range : -1 < leak <= 0).

  Theorem ceiling_any_d : (1 <= d)%nat -> leaky_D3_at_most leak d (parity d s) (2 * Hbar d).
  Proof.
    intro Hd. eapply leaky_D3_at_most_four, leaky_D3_at_most_le; [easy | |].
    - apply (product_ceiling _ _ _ _ _ opposites_couple); easy || lra.
    - generalize (H_at_most_Hbar d Hd). lra.
  Qed.

  Theorem ceiling_with_D2 c : (3 <= d)%nat -> D2_at_most d (parity d s) c ->
    leaky_D3_at_most leak d (parity d s) (Hbar d + (1 + leak) * c).
  Proof.
    intros Hd Two%D2_at_most_four; [| easy].
    eapply leaky_D3_at_most_four, leaky_D3_at_most_le; [easy | |].
    - apply (product_ceiling_with_D2 _ _ _ _ _ opposites_couple); eassumption || lia || lra.
    - generalize (H_at_most_Hbar d ltac:(lia)). lra.
  Qed.

  Corollary ceiling_root5 : (2 <= d)%nat -> leaky_D3_at_most leak d (parity d s) (sqrt 5 / INR d).
  Proof.
    intro Hd. apply (leaky_D3_at_most_le _ _ _ _ _ (ceiling_any_d ltac:(lia))).
    assert (0 < / INR d <= / 2).
    { apply le_INR in Hd. simpl in Hd. split; [apply Rinv_0_lt_compat | apply Rinv_le_contravar]; lra. }
    destruct root_5 as (_ & Near & _). generalize (Hbar_at_most d ltac:(lia)). nra.
  Qed.
End Parity.

Theorem D3_ceiling d s : (2 <= d)%nat -> 0 < s -> D3_at_most d (parity d s) (sqrt 5 / INR d).
Proof. intros. apply D3_at_most_without_leak, ceiling_root5; easy || lra. Qed.

Theorem lower_ceiling : depth_ceiling.
Proof.
  intros d s Hd Hs c Two. eapply D3_at_most_without_leak, leaky_D3_at_most_le.
  - apply ceiling_with_D2; eassumption || lra.
  - generalize (Hbar_at_most d ltac:(lia)). lra.
Qed.
