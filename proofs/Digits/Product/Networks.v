(** A range for the gap of a two-layer network, and of one neuron, on the product pair of any factor. *)

From Coq Require Import Reals QArith Qreals Lra Lia ZArith List Bool.
From Certsep Require Import Statements Meaning.
From Certsep.Digits Require Import Rationals Ranges Far Norms Principal Parity.Rule Parity.Centres Line.Gap Line.Parts.
From Certsep.Digits.Product Require Import Rule Gaps Symmetries Merging.
From Certsep.Ground Require Import Basics Vectors Tame Neurons Parity Product.
Import ListNotations.
Local Open Scope R_scope.

Definition papers : list (Q * Q) := [(-3 / 2, -1 / 4); (-1 / 2, -1 / 4); (1 / 2, 1 / 4); (3 / 2, 1 / 4)]%Q.
Definition is_papers (f : list (Q * Q)) : bool := is_multiple 1 (map fst f) (map fst papers) && is_multiple 1 (map snd f) (map snd papers).

Lemma is_papers_sound f : is_papers f = true -> reals f = four.
Proof.
  intros [Centres%is_multiple_sound Masses%is_multiple_sound]%andb_prop. destruct f as [| a [| b [| c [| d [|]]]]]; try discriminate.
  injection Centres. injection Masses. cbn [reals map]. do 8 intros ->. unfold four, Q2R. simpl. repeat (apply f_equal2; try easy); lra.
Qed.

(** Untrusted: the first list that is not empty says how to compute a neuron. They are for the rule on the real axis,
    for [by_centres], for [by_line] and for [by_parts]. *)
Definition route : Type := list method * list (Z * Z * Z * Z) * list line * list (bool * line).

Definition neuron' {p : Precision} (f : list (Q * Q)) (Sigma : range) (t : list Q) (B : range) (how : route) : range :=
  match how with
  | ((places, step, nodes) :: _, _, _, _) => let p := bits (Z.to_pos (places + 24)) in
      if is_papers f then by_rule Sigma t B (Z.to_pos places) step nodes
      else if is_factor' f && (1 <=? length t)%nat
      then (size_gap' f Sigma t B (Z.to_pos places) step nodes + ratio (slope_of t * add_up (fun e => snd e * fst e) f)%Q)%range else I.nai
  | ([], (places, window, rest, cut) :: _, _, _) =>
      if is_papers f then @by_centres (bits (Z.to_pos (places + 24))) Sigma t B window rest (Z.to_pos cut) else I.nai
  | ([], [], line :: _, _) => by_line f Sigma t B line
  | ([], [], [], plan) => by_parts f Sigma t B plan
  end.

Lemma encloses_neuron {p : Precision} f Sigma s t B b how : 0 < s -> encloses Sigma s -> encloses B b ->
  encloses (neuron' f Sigma t B how) (neuron_on s (reals f) (map Q2R t) b).
Proof.
  intros Hs HS HB. destruct how as [[[[| [[places step] nodes] ?] centres] lines] plan]; [destruct centres as [| [[[? ?] ?] ?] ?]; [destruct lines |] |]; cbn [neuron'].
  - now apply by_parts_correct.
  - rewrite neuron_on_line by easy. now apply by_line_correct.
  - destruct is_papers eqn:Four; [| apply encloses_nai]. unfold neuron_on. rewrite (is_papers_sound _ Four), <- parity_gap_four. now apply by_centres_correct.
  - destruct is_papers eqn:Four; [unfold neuron_on; rewrite map_length, (is_papers_sound _ Four), <- parity_gap_four; now apply by_rule_correct |].
    destruct andb eqn:Ok; [| apply encloses_nai]. apply andb_prop in Ok as [[Balanced _]%is_factor_sound Some].
    rewrite neuron_by_size by (easy || now destruct t). apply J.add_correct; [now apply size_gap_correct |]. unfold linear.
    rewrite <- slope_of_correct, <- (add_up_correct (fun e => snd e * fst e)%Q), <- Q2R_mult by (intro; apply Q2R_mult). apply encloses_ratio.
Qed.

Lemma value_of_gap c t b d rho v : 0 < magnitude t ->
  gap d rho (fun x => leaky c (dot t x - b * magnitude t)) v -> is_value 1 c t b d rho (v / magnitude t).
Proof.
  intros Positive Gap. apply (gap_ext _ _ _ _ _ _ (gap_scal _ _ (/ magnitude t) _ _ Gap)); [| apply Rmult_comm].
  intros x _. unfold offset_along, leaky. set (k := magnitude t) in *.
  replace (dot t x - _) with (k * (dot t x / k - b)) by (field; lra). rewrite Ropp_mult_distr_r, !relu_scal by lra. field. lra.
Qed.

Definition is_length (t : list Q) (r : Q) : bool := if Qle_bool r 0 then false else Qeq_bool (r * r) (add_all (map (fun x => x * x)%Q t)).

Lemma is_length_sound t r : is_length t r = true -> magnitude (map Q2R t) = Q2R r.
Proof.
  unfold is_length. destruct Qle_bool eqn:Sign; [easy |]. intros Is%Qeq_bool_eq%Qeq_eqR. apply sqrt_lem_1; [apply dot_self_nonneg | |].
  - rewrite <- RMicromega.Q2R_0. apply Qle_Rle, Qlt_le_weak, Qnot_le_lt. rewrite <- Qle_bool_iff. congruence.
  - rewrite <- Q2R_mult, Is, add_all_correct. clear. induction t as [| x t IH]; [easy |]. cbn [map]. now rewrite dot_cons, sum_of_cons, IH, Q2R_mult.
Qed.

Section Precision.
  Context {p : Precision}.
  Variables (f : list (Q * Q)) (Sigma : range).

  Definition rows' (K : range) (d : nat) (c : Q) (rows : list row) (plan : list (choice route)) : range :=
    let reduced := reduce ([], [], [], []) f c rows plan in let g := centred f in
    let add e Sum := if Qeq_bool (share e) 0 then Sum
                     else far_plus (ratio (share e) * neuron' g Sigma (direction e) (ratio (stretched e) * K + ratio (plain e)) (how e))%range Sum in
    if is_factor' f && (1 <=? d)%nat && forallb (fun '(_, t, _, _) => length t =? d)%nat rows
    then fold_right add (ratio (fst reduced)) (snd reduced) else I.nai.

  Lemma rows_found s K k d c rows w0 plan : 0 < s -> encloses Sigma s -> encloses K k ->
    found (gap d (product (reals f) s) (fun x => output k (Q2R c) rows x + w0)) (rows' K d c rows plan).
  Proof.
    intros Hs HS HK. apply found_if. rewrite !andb_true_iff, Nat.leb_le, forallb_forall. intros [[[Balanced _]%is_factor_sound Hd] Rows].
    eapply found_intro; [apply (reduce_correct (([], [], [], []) : route) f s k Hs Balanced d c w0 rows Hd) with (plan := plan), Forall_forall |].
    { intros [[[w t] b] a] In. now apply Nat.eqb_eq, (Rows _ In). }
    induction (snd _) as [| e l IH]; cbn [fold_right]; [rewrite Rplus_0_l; apply encloses_ratio |]. rewrite sum_of_cons, Rplus_assoc. unfold worth at 1.
    destruct Qeq_bool eqn:Zero; [now rewrite (Qeq_eqR _ _ (Qeq_bool_eq _ _ Zero)), RMicromega.Q2R_0, Rmult_0_l, Rplus_0_l |].
    apply encloses_far_plus; [| easy]. apply J.mul_correct; [apply encloses_ratio | apply encloses_neuron; try easy; enclose].
  Qed.

  Definition network' d c (rows : list (Q * list Q * Q)) := rows' (#0)%range d c (map (fun '(w, t, b) => (w, t, 0%Q, b)) rows).
  Theorem network_found s d c rows w0 plan : 0 < s -> encloses Sigma s ->
    found (gap d (product (reals f) s) (leaky2 (Q2R c) (network2 rows w0))) (network' d c rows plan).
  Proof.
    intros Hs HS Bounded. destruct (rows_found s _ 0 d c _ (Q2R w0) plan Hs HS (I.fromZ_correct _ 0) Bounded) as (v & Gap & In).
    exists v. split; [| easy]. apply (gap_ext _ _ _ _ _ _ Gap); [| easy]. intros x _. unfold leaky2, output. cbn [network2 neurons offset2].
    rewrite !sum_of_map. f_equal. apply sum_of_ext. intros [[w t] b] _. now rewrite Rmult_0_r, Rplus_0_l.
  Qed.

  (** Untrusted: r is the length of t if that is rational. A symmetry about the factor's middle can need it. *)
  Definition value' (d : nat) (c : Q) (t : list Q) (b r : Q) (how : choice route) : range :=
    let K := magnitude' t in let Gap := rows' K d c [if is_length t r then (1, t, 0, b * r) else (1, t, b, 0)]%Q [how] in
    if is_positive K && I.bounded Gap then (Gap / K)%range else I.nai.
  Theorem value_found s d c t b r how : 0 < s -> encloses Sigma s ->
    found (is_value 1 (Q2R c) (map Q2R t) (Q2R b) d (product (reals f) s)) (value' d c t b r how).
  Proof.
    intros Hs HS. pose proof (encloses_magnitude t) as HK. apply found_if. intros [Hk Bounded]%andb_true_iff.
    apply (is_positive_sound _ _ Hk) in HK as Positive. destruct (rows_found s _ _ d c _ 0 _ Hs HS HK Bounded) as (v & Gap & In).
    apply (found_intro _ _ (v / magnitude (map Q2R t))); [apply value_of_gap; [easy |] | enclose]. apply (gap_ext _ _ _ _ _ _ Gap); [| easy].
    intros x _. generalize (is_length_sound t r). destruct is_length; intro Is; cbn [output sum_of fold_right];
      rewrite ?Is, ?Q2R_mult, RMicromega.Q2R_1, RMicromega.Q2R_0, ?Rmult_0_l, ?Rplus_0_l, !Rplus_0_r by easy; ring.
  Qed.

  Definition principal_value' d t b r how : range := principal' (value' d 1 t b r how).
  Theorem principal_value_found s d t b r how : 0 < s -> encloses Sigma s ->
    found (is_principal_value 1 (map Q2R t) (Q2R b) d (product (reals f) s)) (principal_value' d t b r how).
  Proof. intros. apply principal_found; [now apply product_principal | now apply value_found]. Qed.

  (** From d = 2 on, the leak only scales the value, so one computation serves for both. *)
  Definition principal_by_value' (d : nat) (c : Q) (Value : range) : range :=
    principal' (if is_factor' f && (2 <=? d)%nat && is_positive (abs' (ratio (1 + c))) then #2 / ratio (1 + c) * Value else I.nai)%range.

  Lemma principal_by_value_on s rho d c t b Value : 0 < s -> has_principal_values d rho -> (forall h v, gap d (product (reals f) s) h v -> gap d rho h v) ->
    known (is_value 1 (Q2R c) t b d rho) Value -> found (is_principal_value 1 t b d rho) (principal_by_value' d c Value).
  Proof.
    intros Hs Has Same (v & Gap & In). apply principal_found; [easy |]. apply found_if. rewrite !andb_true_iff, Nat.leb_le.
    intros [[[Balanced _]%is_factor_sound Hd] Some]. apply (is_positive_sound _ (Rabs (Q2R (1 + c)))) in Some; [| enclose].
    apply (found_intro _ _ (2 / Q2R (1 + c) * v)); [| enclose]. rewrite Q2R_plus, RMicromega.Q2R_1 in *. assert (1 + Q2R c <> 0) by (split_Rabs; lra).
    set (u := map (Rmult (/ magnitude t)) t). pose proof (Same _ _ (product_gap_correct _ d s (fun x => dot u x - b) Hs ltac:(tame))) as Linear.
    rewrite product_gap_affine in Linear by easy.
    apply (gap_ext _ _ _ _ _ _ (gap_plus _ _ _ _ _ _ (gap_scal _ _ (2 / (1 + Q2R c)) _ _ Gap) (gap_scal _ _ ((Q2R c - 1) / (1 + Q2R c)) _ _ Linear))); [| ring].
    intros x _. replace (dot u x - b) with (offset_along t b x) by (unfold u, offset_along, Rdiv; rewrite dot_scal_l; ring).
    rewrite !relu_abs, Rabs_Ropp. now field.
  Qed.

  Theorem principal_by_value_found s d c t b Value : 0 < s -> known (is_value 1 (Q2R c) t b d (product (reals f) s)) Value ->
    found (is_principal_value 1 t b d (product (reals f) s)) (principal_by_value' d c Value).
  Proof. intro Hs. now apply (principal_by_value_on s); [| apply product_principal |]. Qed.
End Precision.
