(** The gap of a network of three or more layers, on the product pair of any factor: L13's ceiling, cut by L46's sums. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz ZArith List Bool.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Vectors Tame Neurons Parity Product Fubini.
From Certsep.Depth Require Import Coupling Ceiling Suprema Leak.
From Certsep.Digits Require Import Ranges Norms Depth.TwoLayers Product.Rule Product.TwoLayers Product.Ceiling.
From Certsep.Digits.Layers Require Import Arithmetic Tails Network Centres Symmetry.
Import ListNotations.
Local Open Scope R_scope.

Lemma norm_deep_nonneg n : 0 <= norm_deep n.
Proof.
  assert (Row : forall norms row, Forall (Rle 0) norms -> 0 <= paths 0 norms row).
  { intros norms [W y] All. unfold paths. rewrite Rmult_0_l, Rplus_0_r. cbn [fst]. revert W. induction All as [| x l Pos _ IH]; intros [| w W]; try apply Rle_refl.
    cbn [map]. rewrite dot_cons. generalize (IH W) (Rabs_pos (Q2R w)). nra. }
  apply Row. set (norms := map _ (first_rows n)). assert (All : Forall (Rle 0) norms) by (apply Forall_map, Forall_forall; intros; apply magnitude_nonneg).
  clearbody norms. revert norms All. induction (later_rows n) as [| rows l IH]; intros; [easy |]. apply IH, Forall_map, Forall_forall. auto.
Qed.

(** Untrusted, for a sum: whether it is in doubles, the t past which tails count as small, and the table's levels and degree. *)
Definition attempt : Type := bool * Z * nat * nat.

Section Precision.
  Context {p : Precision}.
  Variables (f : list (Q * Q)) (Sigma : range) (d : nat) (c : Q).
  Variables (first : list (list Q * Q)) (later : list (list (list Q * Q))) (output : list Q * Q).

  Definition summed' (sorted : bool) (how : attempt) : range :=
    let '(in_doubles, far, levels, degree) := how in let A := if in_doubles then doubles else big_floats p in
    match later with
    | [] => I.nai
    | second :: rest =>
        let F := at_centre (tails (Z.to_pos far + 1) degree levels) (Z.to_pos far) d c Sigma first second rest (fst output) in
        let factor := map (fun q => (of_Q (fst q), ratio (snd q))) f in
        (#2 * if sorted then if is_symmetric d first second then over_sorted factor d F else I.nai else over_all factor d F)%range
    end.

  (** Each sum runs only if the range is not yet within the goal. *)
  Definition narrowed (Goal : range) (sorted : bool) : list attempt -> range -> range :=
    fold_left (fun X how => if I.subset X Goal then X else I.meet X (summed' sorted how)).

  Definition by_ceiling (Two : range) pairs largest : range :=
   (let Norm := norm_deep' first later output in let Hs := ceilings' pairs largest d in
    let Most := below_all (map (fun H => Norm * (#2 * H)) Hs
      ++ if (3 <=? d)%nat && (length later =? 1)%nat && I.bounded Two then map (fun H => Norm * (H + Two)) Hs else []) in
    let Size := I.meet (I.upper_extent #0) Most in I.join Size (- Size))%range.

  (** [Two] is the range of D2 with the leak, or else unbounded. *)
  Definition gap' (Two : range) pairs largest (goal : Q * Q) sorted attempts : range :=
    if (2 <=? d)%nat && leak_allowed c && couples' f pairs && forallb (fun row => length (fst row) =? d)%nat first
    then narrowed (I.join (ratio (fst goal)) (ratio (snd goal))) sorted attempts (by_ceiling Two pairs largest) else I.nai.

  Variable s : R.
  Hypotheses (Hs : 0 < s) (HS : encloses Sigma s).
  Let network := leaky_deep (Q2R c) (Build_deep first later output).
  Let value := product_gap (reals f) d s network.
  Definition bounds_D2 (two : R) : Prop := exists D, D2_at_most d (product (reals f) s) D /\ two = (1 + Q2R c) * D.

  Local Lemma summed_correct sorted how : (2 <= d)%nat -> -1 <= Q2R c <= 0 -> sum_of snd (reals f) = 0 -> tame network ->
    (forall row, In row first -> length (fst row) = d) -> encloses (summed' sorted how) value.
  Proof.
    intros Hd Leak Balanced Tame Rows. destruct how as [[[in_doubles far] levels] degree]. unfold summed', value, network in *.
    set (A := if in_doubles then _ else _). assert (sound : Sound A) by (destruct in_doubles; [apply doubles_sound | apply big_floats_sound]).
    clearbody A. clear network value. destruct later as [| second rest]; [apply encloses_nai |]. set (h := leaky_deep _ _) in *. set (F := at_centre _ _ _ _ _ _ _ _ _).
    assert (Each : follows holds d F (fun centre => smoothed d s h centre - Q2R (snd output))).
    { intros Centre centre. apply at_centre_correct; try assumption. apply tails_correct. }
    assert (Same : matches holds (map (fun q => (of_Q (fst q), ratio (snd q))) f) (reals f)).
    { apply Forall2_maps. intro. cbn [fst snd]. split; [unfold of_Q; hold | enclose]. }
    apply J.mul_correct; [apply I.fromZ_correct |].
    rewrite (weighted_lin _ d 1 1 (fun centre => smoothed d s h centre - Q2R (snd output)) (fun _ => Q2R (snd output))) by (intros; ring).
    rewrite balanced_const, Rmult_0_r, Rplus_0_r, Rmult_1_l by (easy || lia). destruct sorted; [| exact (encloses_over_all _ _ _ Same _ _ _ Each)].
    destruct is_symmetric eqn:Symmetric; [| apply encloses_nai]. refine (encloses_over_sorted _ _ _ Same _ _ _ _ Each).
    intros x y <- Moved. f_equal. apply (smoothed_permuted _ _ _ Moved _ Tame). now apply is_symmetric_sound.
  Qed.

  Local Lemma by_ceiling_correct Two pairs largest : (1 <= d)%nat -> -1 <= Q2R c <= 0 -> couples (reals f) (real_pairs pairs) ->
    found bounds_D2 Two -> encloses (by_ceiling Two pairs largest) value.
  Proof.
    intros Hd Leak Coupled Found. unfold by_ceiling. set (Norm := norm_deep' _ _ _). set (Size := I.meet _ _).
    enough (encloses Size (Rabs value)) by (apply (encloses_between _ (- Rabs value) (Rabs value)); [apply I.join_correct; right; now apply J.neg_correct
      | apply I.join_correct; now left | split_Rabs; lra]).
    apply (encloses_bracket [(#0)%range]); [repeat constructor; exists 0; split; [apply Rabs_pos | enclose] |].
    pose proof (encloses_path_sum 0 first later output : encloses Norm (norm_deep _)) as HN. pose proof (norm_deep_nonneg (Build_deep first later output)) as Pos.
    pose proof (ceilings_known _ _ largest d Coupled Hd) as Known. apply Forall_app. split; [| destruct andb eqn:Ok; [| constructor]];
      apply Forall_map; revert Known; apply Forall_impl; intros H (h & Le & HH).
    - exists (norm_deep (Build_deep first later output) * (2 * h)). split; [| enclose].
      apply (Rle_trans _ _ _ (proj2 (deep_ceiling _ _ d s _ Coupled Hd Leak _))). nra.
    - apply andb_prop in Ok as [[Large%Nat.leb_le Three%Nat.eqb_eq]%andb_prop (two & (D & Most & Is) & HT)%Found].
      exists (norm_deep (Build_deep first later output) * (h + two)). split; [| enclose]. unfold value, network. clear value network HN Size Norm.
      destruct later as [| second []]; try easy. apply (Rle_trans _ _ _ (deep_ceiling_with_D2 _ _ d s _ Coupled Hd Hs Leak D _ _ _ Large Most)). nra.
  Qed.

  Theorem gap_found Two pairs largest goal sorted attempts : ((2 <= d)%nat -> -1 < Q2R c -> sum_of snd (reals f) = 0 -> found bounds_D2 Two) ->
    found (gap d (product (reals f) s) network) (gap' Two pairs largest goal sorted attempts).
  Proof.
    intro Found. apply found_if. rewrite !andb_true_iff, Nat.leb_le, forallb_forall. intros (((Hd & Hc%leak_allowed_sound) & Coupled%couples_sound) & Rows).
    assert (Leak : -1 <= Q2R c <= 0) by lra. pose proof (couples_balanced _ _ Coupled) as Balanced.
    destruct (deep_ceiling _ _ d s _ Coupled ltac:(lia) Leak (Build_deep first later output)) as [Tame _].
    apply (found_intro _ _ _ (product_gap_correct _ d s _ Hs Tame)). unfold narrowed.
    generalize (by_ceiling_correct Two pairs largest ltac:(lia) Leak Coupled (Found Hd (proj1 Hc) Balanced)). generalize (by_ceiling Two pairs largest).
    induction attempts as [| how attempts IH]; intros X HX; [exact HX |]. cbn [fold_left]. apply IH. destruct I.subset; [exact HX |].
    apply I.meet_correct; [exact HX | apply summed_correct; try assumption]. intros. now apply Nat.eqb_eq, Rows.
  Qed.
End Precision.

(** * The two pairs. Each has its own range for D2, which is computed if there are plans for it. *)

Section Pairs.
  Context {p : Precision}.

  Definition own' f Sigma d c first later output plans :=
    gap' f Sigma d c first later output
      match plans with (how, fewer, more) :: _ => Product.TwoLayers.D2' f Sigma d c 0 how fewer more | [] => I.nai end.

  Theorem own_found f Sigma s d c first later output plans pairs largest goal sorted attempts : 0 < s -> encloses Sigma s ->
    found (gap d (product (reals f) s) (leaky_deep (Q2R c) (Build_deep first later output)))
          (own' f Sigma d c first later output plans pairs largest goal sorted attempts).
  Proof.
    intros Hs HS. apply gap_found; try assumption. intros Hd Hc Balanced. destruct plans as [| [[how fewer] more] ?]; [apply found_nai |].
    intros (two & Is & HT)%(Product.TwoLayers.D2_found _ _ _ s Hs HS). exists two. split; [| exact HT]. exists (two / (1 + Q2R c)).
    split; [| field; lra]. exact (Product.TwoLayers.D2_sharp _ d s Balanced Hd Hs _ (D2_unleaky _ d s Balanced Hd Hs _ _ Hc Is)).
  Qed.

  Definition paper_factor : list (Q * Q) := [(Qmake (-3) 2, Qmake (-1) 4); (Qmake (-1) 2, Qmake (-1) 4); (Qmake 1 2, Qmake 1 4); (Qmake 3 2, Qmake 1 4)].

  Definition paper' Sigma d c first later output plans :=
    gap' paper_factor Sigma d c first later output
      match plans with (how, neighbours, sines) :: _ => Depth.TwoLayers.D2' Sigma d c 0 how neighbours sines | [] => I.nai end.

  Theorem paper_found Sigma s d c first later output plans pairs largest goal sorted attempts : 0 < s -> encloses Sigma s ->
    found (gap d (parity d s) (leaky_deep (Q2R c) (Build_deep first later output)))
          (paper' Sigma d c first later output plans pairs largest goal sorted attempts).
  Proof.
    intros Hs HS Bounded. apply (gap_found _ _ _ _ _ _ _ s Hs HS) in Bounded as (v & Gap & In); [exists v; split; [now apply gap_four | exact In] |].
    intros Hd Hc _. destruct plans as [| [[how neighbours] sines] ?]; [apply found_nai |].
    intros (two & Is & HT)%(Depth.TwoLayers.D2_found _ _ s Hs HS). exists two. split; [| exact HT].
    destruct (Suprema.D2_exists d s Hd Hs) as [D Plain]. exists D. split; [exact (proj1 (D2_at_most_four d s D Hs) (Suprema.D2_sharp d s Hd Hs D Plain)) |].
    exact (Rtopology.is_lub_u _ _ _ Is (Leak.D2_leaky d s Hd Hs _ D Hc Plain)).
  Qed.
End Pairs.
