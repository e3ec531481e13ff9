(** L46.1 to L46.3 in either arithmetic: the mean of a network of any depth around one centre. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz ZArith List Bool.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Gaussian Tame Mean Ramp Parity.
From Certsep.Depth Require Import Law Projection Layers Description.
From Certsep.Digits Require Import Ranges Norms Layers.Arithmetic Layers.Tails.
Import ListNotations.
Local Open Scope R_scope.

Fixpoint columns {A} (zero : A) (d : nat) (rows : list (list A)) : list (list A) :=
  match d with O => [] | S d => map (hd zero) rows :: columns zero d (map (@tl A) rows) end.

Lemma columns_length {A} (zero : A) d : forall rows, length (columns zero d rows) = d.
Proof. induction d; simpl; auto. Qed.

Lemma dot_columns W z : forall rows, dot (map (dot W) (columns 0 (length z) rows)) z = dot W (map (fun v => dot v z) rows).
Proof.
  induction z as [| a z IH]; intro rows; cbn [length columns map]; [| rewrite dot_cons, IH; clear IH]; revert W;
    induction rows as [| v rows IH]; intros [| w W]; cbn [map]; rewrite ?dot_nil_l, ?dot_nil_r in *; try ring; rewrite !dot_cons, <- IH.
  - ring.
  - destruct v; cbn [hd tl]; rewrite ?dot_cons, ?dot_nil_l; ring.
Qed.

Lemma roughness_small t : 0 <= t -> 0 <= roughness (- t) <= sqrt (Phi (- t)).
Proof. intro. split; [apply sqrt_pos | apply sqrt_le_1_alt]. generalize (ramp_nonneg (- t)). nra. Qed.

Section Arithmetic.
  Context {p : Precision} {A : Arithmetic} {sound : Sound A}.
  Variables (F : number -> number * number) (far : positive) (d : nat) (c : Q) (Sigma : range) (s : R).
  Hypotheses (HF : are_tails F) (Leak : -1 <= Q2R c <= 0) (HS : encloses Sigma s).

  Definition of_Q (q : Q) : number := of_range (ratio q).

  (** * Phi(-t), R(-t) and e(t), where t is the size of a mean over a deviation *)

  Definition respond : number -> number -> number * number * number :=
   (let Zero := of_range (#0)%range in let One := of_range (#1)%range in let Unit := either Zero One in let Far := of_range (#(Zpos far))%range in
    let small := (either Zero (fst (F Far)), either Zero (snd (F Far)), either Zero (root (fst (F Far)))) in
    fun Size S =>
      if exceeds_0 (Size - Far * S) then small
      else let T := Size / S in let (Tail, Ramp) := F T in (Tail, Ramp, both Unit (root (Tail * (One - Tail) - Ramp * (T + Ramp)))))%number.

  Lemma respond_correct Size S m v : holds Size (Rabs m) -> holds S (magnitude v) -> exists t, is_distance t m (magnitude v)
    /\ holds (fst (fst (respond Size S))) (Phi (- t)) /\ holds (snd (fst (respond Size S))) (ramp (- t))
    /\ holds (snd (respond Size S)) (roughness (- t)).
  Proof.
    intros HM HV. pose proof (magnitude_nonneg v) as Hw. pose proof (Rabs_pos m). set (w := magnitude v) in *. unfold respond.
    assert (Hf : 0 <= IZR (Zpos far)) by now apply IZR_le. destruct exceeds_0 eqn:Beyond.
    - apply (exceeds_0_sound _ (Rabs m - IZR (Zpos far) * w)) in Beyond; [| hold].
      assert (exists t, is_distance t m w /\ IZR (Zpos far) <= t) as (t & Is & More).
      { destruct Hw as [Pos | <-]; [| exists (IZR (Zpos far)); repeat split; auto; lra].
        assert (Rabs m / w * w = Rabs m) by (field; lra). exists (Rabs m / w). repeat split; [nra | auto | nra]. }
      exists t. split; [easy |]. destruct (HF (of_range (#(Zpos far))%range) (IZR (Zpos far)) ltac:(hold) Hf) as [Tail Ramp].
      apply Ropp_le_contravar in More. pose proof (Phi_increasing _ _ More) as Less. pose proof (sqrt_le_1_alt _ _ Less).
      generalize (ramp_increasing _ _ More) (Phi_bounds (- t)) (ramp_nonneg (- t)) (roughness_small t (proj1 Is)). intros.
      cbn [fst snd]. repeat split; [apply (holds_either _ _ 0 (Phi (- IZR (Zpos far)))) | apply (holds_either _ _ 0 (ramp (- IZR (Zpos far))))
        | apply (holds_either _ _ 0 (sqrt (Phi (- IZR (Zpos far)))))]; lra || hold.
    - assert (Is : is_distance (Rabs m / w) m w).
      { destruct Hw as [Pos | <-]; [split; [now apply Rcomplements.Rdiv_le_0_compat | right; field; lra] |].
        split; [unfold Rdiv; rewrite Rinv_0; lra | now left]. }
      exists (Rabs m / w). split; [easy |]. assert (HT : holds (Size / S)%number (Rabs m / w)) by hold. set (t := Rabs m / w) in *.
      destruct (HF _ _ HT (proj1 Is)) as [Tail Ramp]. destruct (F _). cbn [fst snd] in *. repeat split; try easy. apply holds_both.
      + generalize (roughness_small t (proj1 Is)) (sqrt_le_1_alt _ _ (proj2 (Phi_bounds (- t)))). rewrite sqrt_1. intros.
        apply (holds_either _ _ 0 1); lra || hold.
      + unfold roughness. replace (_ - Phi (- t) ^ 2) with (Phi (- t) * (1 - Phi (- t)) - ramp (- t) * (t + ramp (- t))) by ring. hold.
  Qed.

  (** * Descriptions *)

  Record summary := { level : number; tilt : list number; drift : number; rough : number }.

  Definition describes (o : bool) (S : summary) (X : vector -> R) : Prop :=
    tame X /\ exists m v a r U, holds (level S) m /\ Forall2 holds (tilt S) v /\ holds (drift S) a /\ holds (rough S) r
      /\ length v = d /\ is_rest d o U a r /\ forall z, length z = d -> X z = m + dot v z + U z.

  (** The activation's share of its curved part and of its straight one *)
  Definition mixed : number -> number -> number :=
    if Qeq_bool c 0 then fun X _ => X
    else let Kept := of_range (#1 + ratio c)%range in let Rest := of_range (- ratio c)%range in fun X Y => (Kept * X + Rest * Y)%number.

  Lemma holds_mixed X Y x y : holds X x -> holds Y y -> holds (mixed X Y) ((1 + Q2R c) * x + - Q2R c * y).
  Proof.
    intros. unfold mixed. destruct Qeq_bool eqn:None; [| hold].
    rewrite (Qeq_eqR _ _ (Qeq_bool_eq _ _ None)), RMicromega.Q2R_0. now replace (_ + _ * y) with x by ring.
  Qed.

  (** L46.2 for an affine input, whose deviation is S *)
  Definition bend : number -> list number -> number -> summary :=
   (let respond := respond in let mixed := mixed in
    let Zero := of_range (#0)%range in let One := of_range (#1)%range in let Half := of_range (#1 / #2)%range in
    fun M V S =>
      let Size := size M in let '(Tail, Ramp, Rough) := respond Size S in
      let Slope := if exceeds_0 M then One - Tail else if exceeds_0 (Zero - M) then Tail else either (One - Tail) Tail in
      Build_summary (mixed ((M + Size) * Half + S * Ramp) M) (map (times (mixed Slope One)) V) Zero (mixed (S * Rough) Zero))%number.

  Lemma bend_correct o M V S m v : holds M m -> Forall2 holds V v -> holds S (magnitude v) -> length v = d ->
    describes o (bend M V S) (fun z => leaky (Q2R c) (m + dot v z)).
  Proof.
    intros HM HV HW Length. split; [tame |]. unfold bend.
    destruct (respond_correct (size M) S m v ltac:(hold) HW) as (t & (U & Rest & Is)%relu_of_affine & HT & HR & HE).
    destruct (respond _ _) as [[Tail Ramp] Rough]. cbn [fst snd level tilt drift rough] in *.
    set (Slope := if exceeds_0 M then _ else _). set (slope := if Rlt_dec 0 m then _ else _) in Is.
    assert (HK : holds Slope slope).
    { unfold Slope, slope. destruct (exceeds_0 M) eqn:Pos; [| destruct (exceeds_0 (_ - M)%number) eqn:Neg].
      - apply (fun P => exceeds_0_sound _ _ P HM) in Pos. destruct Rlt_dec; [hold | easy].
      - apply (exceeds_0_sound _ (0 - m)) in Neg; [| hold]. destruct Rlt_dec; [lra | easy].
      - apply holds_one_of. destruct Rlt_dec; [left | right]; hold. }
    exists ((1 + Q2R c) * ((m + Rabs m) * (1 / 2) + magnitude v * ramp (- t)) + - Q2R c * m), (map (Rmult ((1 + Q2R c) * slope + - Q2R c * 1)) v),
      0, ((1 + Q2R c) * (magnitude v * roughness (- t)) + - Q2R c * 0), (fun z => (1 + Q2R c) * U z).
    split; [apply holds_mixed; hold |]. split; [| split; [hold | split; [apply holds_mixed; hold |]]].
    - clearbody slope Slope. clear - sound HK HV. induction HV; constructor; [apply holds_times; [apply holds_mixed |]; hold | easy].
    - split; [now rewrite map_length |]. split; [| intros z _; rewrite leaky_as_relu, Is, dot_scal_l, relu_abs; field].
      apply rest_of_fluctuation. rewrite Rmult_0_r, Rplus_0_r, <- Length. rewrite <- (Rabs_pos_eq (1 + Q2R c)) at 1 by lra. now apply fluctuation_scal.
  Qed.

  Definition delta : summary -> number -> number :=
   (let respond := respond in let Zero := of_range (#0)%range in let Half := of_range (#1 / #2)%range in
    fun X S =>
      let Anywhere := (drift X + rough X) * Half in let Size := size (level X) in
      if exceeds_0 Size then
        let Far := (if exceeds_0 (Zero - level X) then Zero else drift X)
                   + rough X * (root (fst (fst (respond (size (level X * Half)) S))) + rough X * Half / Size) in
        if ends_sooner Far Anywhere then Far else Anywhere
      else Anywhere)%number.

  Lemma delta_correct o X S m v a r U : holds (level X) m -> holds S (magnitude v) -> holds (drift X) a -> holds (rough X) r ->
    is_rest (length v) o U a r -> exists e, holds (delta X S) e /\ Rabs (moved v m U) <= e.
  Proof.
    intros HM HW HA HR Rest. unfold delta. set (Anywhere := ((drift X + rough X) * _)%number).
    assert (Always : exists e, holds Anywhere e /\ Rabs (moved v m U) <= e) by (eexists; split; [| exact (moved_anywhere _ _ _ _ _ _ Rest)]; unfold Anywhere; hold).
    destruct exceeds_0 eqn:Apart; [| easy]. destruct ends_sooner; [| easy]. apply (exceeds_0_sound _ (Rabs m)) in Apart; [| hold].
    destruct (respond_correct (size (level X * of_range (#1 / #2)%range)%number) S (m * (1 / 2)) v ltac:(hold) HW) as (t & Is & HT & _).
    pose proof (moved_far _ _ _ _ _ _ _ Rest Apart Is) as Far. set (more := r * _) in Far. destruct exceeds_0 eqn:Neg.
    - apply (exceeds_0_sound _ (0 - m)) in Neg; [| hold]. exists (0 + more). split; [unfold more; hold | destruct Rlt_dec; lra].
    - exists (a + more). split; [unfold more; hold |]. generalize (rest_mean _ _ _ _ _ Rest) (Rabs_pos (mean (length v) U)). destruct Rlt_dec; lra.
  Qed.

  (** L46.2 *)
  Definition activate : summary -> summary :=
   (let bend := bend in let delta := delta in let mixed := mixed in
    fun X => let S := root (inner (tilt X) (tilt X)) in let Y := bend (level X) (tilt X) S in
      Build_summary (level Y) (tilt Y) (drift Y + mixed (delta X S) (drift X)) (rough Y + rough X))%number.

  Lemma activate_correct o X f : describes o X f -> describes false (activate X) (fun z => leaky (Q2R c) (f z)).
  Proof.
    intros (T & m & v & a & r & U & HM & HV & HA & HR & Length & Rest & Is). split; [tame |]. unfold activate. set (S := root _).
    assert (HW : holds S (magnitude v)) by now apply holds_root, holds_inner. rewrite <- Length in Rest.
    destruct (bend_correct false _ _ S m v HM HV HW Length) as (_ & m' & v' & a' & r' & U' & HM' & HV' & HA' & HR' & Length' & Rest' & Is').
    destruct (delta_correct o X S m v a r U HM HW HA HR Rest) as (e & HE & Moved).
    apply (rest_activated _ _ _ _ _ _ _ _ Leak Rest) in Moved. rewrite Length in Moved.
    pose proof (rest_sum _ _ 1 _ _ _ _ _ _ Rest' Moved) as Both. rewrite Rabs_R1, (Rmult_1_l a'), (Rmult_1_l r') in Both.
    exists m', v'. do 3 eexists. cbn [level tilt drift rough]. do 2 (split; [easy |]).
    split; [| split; [| split; [easy | split; [exact Both |]]]]; [apply holds_plus; [| apply holds_mixed]; easy | hold |].
    intros z Hz. cbv beta. rewrite (Is z Hz), (Is' z Hz). ring.
  Qed.

  (** L46.3 *)
  Definition last_mean (o : bool) : summary -> number :=
   (let respond := respond in let delta := delta in let mixed := mixed in
    let Positive := from (of_range (#0)%range) in let Half := of_range (#1 / #2)%range in
    fun X => let M := level X in let Square := inner (tilt X) (tilt X) in let S := root Square in let Size := size M in
      let Normal := (M + Size) * Half + S * snd (fst (respond Size S)) in let Delta := delta X S in
      let Mean := either (M - drift X) (M + drift X) in
      let Most := both (either (Normal - Delta) (Normal + Delta)) (both Positive (from Mean)) in
      mixed (if o then both Most (up_to ((M + root (Size * Size + Square + rough X * rough X)) * Half)) else Most) Mean)%number.

  Lemma last_mean_correct o X f : describes o X f -> holds (last_mean o X) (mean d (fun z => leaky (Q2R c) (f z))).
  Proof.
    intros (T & m & v & a & r & U & HM & HV & HA & HR & <- & Rest & Is). pose proof Rest as [TU MU _ _ Orthogonal].
    rewrite (mean_ext _ _ (fun z => (1 + Q2R c) * relu (m + dot v z + U z) + - Q2R c * (m + dot v z + U z)))
      by (intros; rewrite leaky_as_relu, Is by easy; ring).
    rewrite mean_lin by tame. unfold last_mean. set (Square := inner _ _). set (Mean := either (level X - _)%number _). set (Most := both (either _ _) _).
    assert (HQ : holds Square (dot v v)) by now apply holds_inner. assert (HW : holds (root Square) (magnitude v)) by now apply holds_root.
    assert (HMean : holds Mean (mean (length v) (fun z => m + dot v z + U z))).
    { rewrite mean_plus, mean_affine by tame. apply (holds_either _ _ (m - a) (m + a)); [hold .. | split_Rabs; lra]. }
    apply holds_mixed; [| easy]. assert (holds Most (mean (length v) (fun z => relu (m + dot v z + U z)))).
    { repeat apply holds_both.
      - destruct (delta_correct o X _ m v a r U HM HW HA HR Rest) as (e & HE & Moved).
        destruct (respond_correct (size (level X)) _ m v ltac:(hold) HW) as (t & Ht & _ & HRamp & _).
        unfold moved in Moved. rewrite (mean_relu_affine _ _ _ Ht), (relu_abs m) in Moved. apply Rcomplements.Rabs_le_between in Moved.
        set (normal := (m + Rabs m) * (1 / 2) + magnitude v * ramp (- t)).
        apply (holds_either _ _ (normal - e) (normal + e)); unfold normal; [hold .. | lra].
      - apply (holds_from _ 0); [hold | apply mean_nonneg; [tame | intros; apply relu_nonneg]].
      - apply (holds_from _ _ _ HMean), mean_le; [tame .. | intros; apply Rmax_r]. }
    destruct o; [apply holds_both |]; try easy.
    apply (holds_up_to _ ((m + sqrt (Rabs m * Rabs m + dot v v + r * r)) * (1 / 2))); [hold |].
    apply (Rle_trans _ _ _ (proj2 (perturbed_normal v U m r (Orthogonal eq_refl)))), (Rle_trans _ _ _ (Rmin_r _ _)).
    rewrite magnitude_sqr, <- (pow2_abs m). cbn [pow]. rewrite !Rmult_1_r. lra.
  Qed.

  (** * Layers *)

  Definition first_neuron (bend : number -> list number -> number -> summary) (row : list Q * Q) : list number -> summary :=
    let T := map of_Q (fst row) in let Bias := of_Q (snd row) in let V := map (times (of_range Sigma)) T in let S := root (inner V V) in
    fun Centre => bend (inner T Centre - Bias)%number V S.

  Lemma holds_of_Q W : Forall2 holds (map of_Q W) (map Q2R W).
  Proof. apply Forall2_maps. intro. unfold of_Q. hold. Qed.

  Lemma first_neuron_correct row Centre centre : length (fst row) = d -> length centre = d -> Forall2 holds Centre centre ->
    describes true (first_neuron bend row Centre) (fun z => leaky (Q2R c) (dot (map Q2R (fst row)) (shift s centre z) - Q2R (snd row))).
  Proof.
    intros Row Length HC. split; [tame |]. unfold first_neuron. set (V := map (times _) _). set (t := map Q2R (fst row)).
    assert (HV : Forall2 holds V (map (Rmult s) t)) by (unfold V, t; rewrite !map_map; apply Forall2_maps; intro; unfold of_Q; hold).
    edestruct (bend_correct true (inner (map of_Q (fst row)) Centre - of_Q (snd row))%number V (root (inner V V)) (dot t centre - Q2R (snd row)) (map (Rmult s) t))
      as (_ & m & v & a & r & U & ? & ? & ? & ? & ? & ? & Is);
      [apply holds_minus; [apply holds_inner; [apply holds_of_Q | easy] | unfold of_Q; hold] | exact HV | now apply holds_root, holds_inner
      | unfold t; now rewrite !map_length |].
    exists m, v, a, r, U. do 6 (split; [easy |]). intros z Hz. rewrite <- Is, dot_shift, dot_scal_l by congruence. f_equal. ring.
  Qed.

  (** A row's weights, their sizes and its bias *)
  Definition ready : Type := list number * list number * number.
  Definition prepare (row : list Q * Q) : ready := let W := map of_Q (fst row) in (W, map size W, of_Q (snd row)).

  (** L46.1 *)
  Definition summed (Zero : number) (units : list summary) : ready -> summary :=
    let Levels := map level units in let Tilts := columns Zero d (map tilt units) in let Drifts := map drift units in let Roughs := map rough units in
    fun '(W, Sizes, Bias) => Build_summary (inner W Levels + Bias)%number (map (inner W) Tilts) (inner Sizes Drifts) (inner Sizes Roughs).

  Lemma summed_correct o Zero units h row : holds Zero 0 -> each_unit (describes o) units h ->
    describes o (summed Zero units (prepare row)) (fun z => weighed (h z) row).
  Proof.
    intros HZ Each. assert (exists ms vs ds rs, Forall2 holds (map level units) ms /\ Forall2 (Forall2 holds) (map tilt units) vs
      /\ Forall2 holds (map drift units) ds /\ Forall2 holds (map rough units) rs
      /\ forall W, tame (fun z => dot W (h z)) /\ exists U, is_rest d o U (dot (map Rabs W) ds) (dot (map Rabs W) rs)
           /\ forall z, length z = d -> dot W (h z) = dot W ms + dot W (map (fun v => dot v z) vs) + U z) as (ms & vs & ds & rs & HM & HV & HA & HR & Sum).
    { pose proof (rest_of_fluctuation d o _ _ (no_fluctuation d)) as None.
      induction Each as [| X l g h (T & m & v & a & r & U & ? & ? & ? & ? & _ & Rest & Is) _ (ms & vs & ds & rs & ? & ? & ? & ? & Sum)];
        [exists [], [], [], [] | exists (m :: ms), (v :: vs), (a :: ds), (r :: rs)]; do 4 (split; [now constructor |]); intros [| w W];
        try (split; [apply (tame_const 0) | exists (fun _ => 0); split; [exact None | intros; cbn; ring]]).
      destruct (Sum W) as (T' & U' & Rest' & Is'). split; [exact (tame_plus _ _ (tame_mult _ _ (tame_const w) T) T') |].
      eexists. split; [exact (rest_sum _ _ w _ _ _ _ _ _ Rest Rest') |]. intros z Hz. cbn [map]. rewrite !dot_cons, Is, Is' by easy. ring. }
    set (W := map Q2R (fst row)). destruct (Sum W) as (T & U & Rest & Is). split; [exact (tame_plus _ _ T (tame_const _)) |].
    pose proof (holds_of_Q (fst row)) as HW. fold W in HW.
    assert (Sizes : Forall2 holds (map size (map of_Q (fst row))) (map Rabs W)) by (unfold W; rewrite !map_map; apply Forall2_maps; intro; unfold of_Q; hold).
    exists (dot W ms + Q2R (snd row)), (map (dot W) (columns 0 d vs)), (dot (map Rabs W) ds), (dot (map Rabs W) rs), U.
    cbn [summed prepare level tilt drift rough]. split; [apply holds_plus; [now apply holds_inner | unfold of_Q; hold] |]. split.
    - revert HV. generalize (map tilt units). clear - sound HZ HW. revert vs. induction d as [| n IH]; intros vs Vs HV; constructor.
      + apply holds_inner; [easy |]. induction HV as [| ? ? ? ? []]; cbn [map hd tl]; constructor; auto.
      + apply IH. induction HV as [| ? ? ? ? []]; cbn [map hd tl]; constructor; auto.
    - do 2 (split; [now apply holds_inner |]). split; [rewrite map_length; apply columns_length |]. split; [easy |].
      intros z Hz. unfold weighed. fold W. rewrite Is, <- Hz, dot_columns by easy. ring.
  Qed.

  (** The means of the last hidden layer, from the layer before [rows] *)
  Fixpoint last_means (o : bool) (rows : list (list Q * Q)) (later : list (list (list Q * Q))) : list summary -> list number :=
    let Zero := of_range (#0)%range in let Rows := map prepare rows in
    match later with
    | [] => let finish := last_mean o in fun units => let sum := summed Zero units in map (fun Row => finish (sum Row)) Rows
    | next :: later => let rest := last_means false next later in let activate := activate in
        fun units => let sum := summed Zero units in rest (map (fun Row => activate (sum Row)) Rows)
    end.

  Lemma last_means_correct later : forall o rows units h, each_unit (describes o) units h ->
    each_unit (fun Y g => tame g /\ holds Y (mean d g)) (last_means o rows later units)
      (fun z => fold_left (fun h => map (fun row => leaky (Q2R c) (weighed h row))) (rows :: later) (h z)).
  Proof.
    induction later as [| next later IH]; intros o rows units h Each; cbn [last_means]; rewrite map_map;
      pose proof (fun row => summed_correct o (of_range (#0)%range) units h row ltac:(hold) Each) as Input;
      [| apply (IH _ _ _ (fun z => map _ rows))]; apply (each_row _ _ (fun row z => leaky (Q2R c) (weighed (h z) row))); intros row _.
    - split; [exact (tame_comp _ _ _ (lipschitz_leaky _) (proj1 (Input row))) | exact (last_mean_correct _ _ _ (Input row))].
    - exact (activate_correct _ _ _ (Input row)).
  Qed.

  (** The mean of the network around a centre, without the output's bias, which would only cost digits *)
  Definition at_centre first second later (output : list Q) : list number -> range :=
    let bend := bend in let neurons := map (first_neuron bend) first in let rest := last_means true second later in let W := map of_Q output in
    fun Centre => to_range (inner W (rest (map (fun neuron => neuron Centre) neurons))).

  Theorem at_centre_correct first second later output Centre centre :
    (forall row, In row first -> length (fst row) = d) -> length centre = d -> Forall2 holds Centre centre ->
    encloses (at_centre first second later (fst output) Centre)
      (smoothed d s (leaky_deep (Q2R c) (Build_deep first (second :: later) output)) centre - Q2R (snd output)).
  Proof.
    intros Rows Length HC. apply encloses_to_range. rewrite map_map.
    pose proof (last_means_correct later _ second _ _ (each_row _ _ _ first (fun row In => first_neuron_correct row _ _ (Rows row In) Length HC))) as Each.
    set (h := fun z => fold_left _ _ _) in Each. change (smoothed _ _ _ _) with (mean d (fun z => dot (map Q2R (fst output)) (h z) + Q2R (snd output))).
    revert Each. generalize (last_means true second later (map (fun row => first_neuron bend row Centre) first)). clearbody h. intros Means Each.
    assert (exists means, Forall2 holds Means means /\ forall W, tame (fun z => dot W (h z)) /\ mean d (fun z => dot W (h z)) = dot W means)
      as (means & HM & Sum).
    { induction Each as [| Y l g h [T HY] _ (means & HM & Sum)]; [exists [] | exists (mean d g :: means)]; (split; [now constructor |]); intros [| w W];
        try (split; [apply (tame_const 0) | apply (mean_const d 0)]).
      destruct (Sum W) as [T' Is]. split; [exact (tame_plus _ _ (tame_mult _ _ (tame_const w) T) T') |].
      rewrite dot_cons, <- Is, <- mean_scal, <- mean_plus by tame. reflexivity. }
    destruct (Sum (map Q2R (fst output))) as [T Is]. rewrite mean_plus, mean_const, Is by tame.
    unfold Rminus. rewrite Rplus_assoc, Rplus_opp_r, Rplus_0_r. apply holds_inner; [apply holds_of_Q | easy].
  Qed.
End Arithmetic.
