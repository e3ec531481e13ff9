(** L30.1 in interval arithmetic: one neuron of the first layer, and the bounds at one centre. *)

From Coq Require Import Reals Lra Lia Psatz ZArith List.
From Certsep Require Import Statements Digits.Ranges Digits.Normal Depth.Projection.
From Certsep.Ground Require Import Basics Gaussian Ramp.
Local Open Scope R_scope.

Record response := { slope' : range; value' : range; roughness' : range }.

Definition responds (r : response) (z : R) : Prop :=
  encloses (slope' r) (Phi z) /\ encloses (value' r) (ramp z) /\ encloses (roughness' r) (roughness z).

Section Precision.
  Context {p : Precision}.
  Variable cut : positive.

  (** It works at a negative z, where the roughness does not cancel. *)
  Definition respond : range -> response :=
   (let normal := normal' cut in
    let below Z := let (Slope, Value) := normal Z in
      Build_response Slope Value (sqrt' (Z * Value + Slope - square' Value - square' Slope)) in
    fun Z => if is_positive Z
             then let r := below (- Z) in Build_response (#1 - slope' r) (Z + value' r) (roughness' r)
             else below Z)%range.

  Lemma respond_correct Z z : encloses Z z -> responds (respond Z) z.
  Proof.
    intro HZ. unfold respond, responds. destruct is_positive.
    - destruct (normal_correct cut (- Z)%range (- z) ltac:(enclose)). destruct normal'.
      rewrite <- roughness_even, (ramp_reflect z). replace (Phi z) with (1 - Phi (- z)) by (rewrite Phi_opp; ring).
      unfold roughness. cbn [fst snd slope' value' roughness'] in *. repeat split; enclose.
    - destruct (normal_correct cut Z z HZ). destruct normal'.
      unfold roughness. cbn [fst snd slope' value' roughness'] in *. repeat split; enclose.
  Qed.

  (** A range that holds both bounds. A deviation below phi(cut) is not divided by. *)
  Definition both_bounds : range -> range -> range -> range :=
   (let normal := normal' cut in let Two := #2 in
    let Tiny := exp' (- square' #(Zpos cut) / Two) in
    fun M S Rough =>
      let Plain := (M + abs' M) / Two in let Half := Rough / Two in
      let Normal := if is_positive S && is_positive (S - Tiny) then Plain + S * snd (normal (- (abs' M / S)))
                    else around Plain (abs' S) in
      let Low := Normal - Half in let High := Normal + Half in
      let Moments := (M + sqrt' (square' M + square' S + square' Rough)) / Two in
      I.join ((Plain + Low + abs' (Plain - Low)) / Two) ((High + Moments - abs' (High - Moments)) / Two))%range%bool.

  Lemma both_bounds_correct lower M S Rough m s r : encloses M m -> encloses S s -> encloses Rough r ->
    encloses (both_bounds M S Rough) (projection_bound lower m s r).
  Proof.
    intros HM HS HR. unfold both_bounds. pose proof (encloses_relu M m HM) as Plain. unfold relu' in Plain.
    set (Normal := if _ : bool then _ else _). assert (encloses Normal (normal_relu m s)).
    { unfold Normal. destruct andb eqn:Ok.
      - apply andb_prop in Ok as [Pos _]. rewrite normal_relu_eq by now apply (is_positive_sound S). enclose.
      - apply (encloses_around _ _ _ _ _ (normal_relu_near m s)); enclose. }
    apply I.join_correct. destruct lower; [left | right]; unfold projection_bound;
      rewrite ?Rmax_by_abs, ?Rmin_by_abs;
      lazymatch goal with |- Interval.contains (I.convert ?X) (Xreal.Xreal ?x) => change (encloses X x) end; enclose.
  Qed.
End Precision.
