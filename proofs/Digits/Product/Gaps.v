(** The gap of a two-layer network, and of one neuron, on the product pair of any factor. *)

From Coq Require Import Reals QArith Qreals Lra Lia List Bool.
From Certsep Require Import Statements Meaning.
From Certsep Require Depth.Layers.
From Certsep.Digits Require Import Ranges Norms Midpoint Principal Product.Rule Parity.Gaps.
From Certsep.Ground Require Import Basics Vectors Tame Mean Neurons Parity Product.
Import ListNotations.
Local Open Scope R_scope.

Lemma zero_coordinate (f : factor) (F : R -> R) t : sum_of snd f = 0 -> In 0 t ->
  forall y, weighted f (length t) (fun c => F (y + dot t c)) = 0.
Proof.
  intro Balanced. induction t as [| a t IH]; intros [] y; cbn [length weighted].
  - subst a. rewrite (sum_of_ext _ (fun e => snd e * weighted f (length t) (fun c => F (y + dot t c)))), sum_of_scal_r.
    + change (sum_of _ f) with (sum_of snd f). rewrite Balanced. ring.
    + intros. apply f_equal, weighted_ext. intros. rewrite dot_cons. f_equal. ring.
  - rewrite (sum_of_ext _ (fun _ => 0)), sum_of_const; [ring |]. intros e _. apply Rmult_eq_0_compat_l.
    etransitivity; [| apply (IH H (y + a * fst e))]. apply weighted_ext. intros. rewrite dot_cons. f_equal. ring.
Qed.

Lemma size_gap_zero (f : factor) s b t : sum_of snd f = 0 -> In 0 t -> size_gap f s b t = 0.
Proof.
  intros Balanced Zero. rewrite <- (zero_coordinate f (fun y => mean (length t) (fun z => Rabs (y + s * dot t z))) t Balanced Zero (- b)).
  apply weighted_ext. intros. apply mean_ext. intros. f_equal. ring.
Qed.

Lemma product_leaky_gap (f : factor) s c t b : sum_of snd f = 0 -> (1 <= length t)%nat ->
  product_gap f (length t) s (fun x => leaky c (dot t x - b))
  = (1 + c) * size_gap f s b t + (1 - c) * (Average.slope t * sum_of (fun e => snd e * fst e) f).
Proof.
  intros Balanced Some. replace (Average.slope t * _) with (weighted f (length t) (fun x => - b + dot t x)).
  - unfold product_gap, size_gap. rewrite <- weighted_scal. apply weighted_lin. intros x [Length _]. unfold smoothed.
    rewrite (mean_ext _ _ (fun z => (1 + c) / 2 * Rabs (dot t x - b + s * dot t z) + (1 - c) / 2 * (dot t x - b + s * dot t z))).
    + rewrite mean_lin, mean_plus, mean_const, mean_scal, mean_dot by tame. field.
    + intros z Hz. unfold leaky. rewrite !relu_abs, Rabs_Ropp, dot_shift by congruence.
      replace (_ + _ - b) with (dot t x - b + s * dot t z) by ring. field.
  - destruct t as [| a [| a' t]]; [easy | | rewrite balanced_affine by (easy || simpl; lia); simpl; ring]. cbn [length weighted Average.slope].
    rewrite (sum_of_ext _ (fun e => - b * snd e + a * (snd e * fst e))), sum_of_plus, !sum_of_scal by (intros; cbn; ring).
    change (sum_of _ f) with (sum_of snd f) at 1. rewrite Balanced. ring.
Qed.

(** Untrusted, for each neuron: the binary places, the step and the nodes. *)
Definition method : Type := Z * Q * nat.

Section Precision.
  Context {p : Precision}.
  Variables (f : list (Q * Q)) (Sigma : range).

  Definition leaky' (c : Q) (t : list Q) (B : range) (how : method) : range :=
    let '(places, step, nodes) := how in
    let Size := if existsb (fun x => Qeq_bool x 0) t || Qeq_bool (1 + c) 0 then (#0)%range
                else (ratio (1 + c) * @size_gap' (bits (Z.to_pos (places + 24))) f Sigma t B (Z.to_pos places) step nodes)%range in
    let linear := ((1 - c) * (slope_of t * add_up (fun e => snd e * fst e) f))%Q in
    if is_factor' f && (1 <=? length t)%nat then (Size + ratio linear)%range else I.nai.

  Lemma encloses_leaky s c t B b how : 0 < s -> encloses Sigma s -> encloses B b ->
    encloses (leaky' c t B how) (product_gap (reals f) (length t) s (fun x => leaky (Q2R c) (dot (map Q2R t) x - b))).
  Proof.
    intros Hs HS HB. destruct how as [[places step] nodes]. unfold leaky'. destruct andb eqn:Ok; [| apply encloses_nai].
    apply andb_prop in Ok as [[Balanced _]%is_factor_sound Some%Nat.leb_le]. rewrite <- (map_length Q2R) in Some |- *.
    rewrite product_leaky_gap, <- RMicromega.Q2R_1, <- Q2R_plus, <- Q2R_minus, <- slope_of_correct by easy.
    rewrite <- (add_up_correct (fun e => snd e * fst e)%Q), <- !Q2R_mult by (intro; apply Q2R_mult).
    apply J.add_correct; [| apply encloses_ratio]. destruct orb eqn:Zero.
    - replace (_ * _) with 0; [apply I.fromZ_correct |]. rewrite <- RMicromega.Q2R_0 at 1.
      apply orb_prop in Zero as [(x & In & Is%Qeq_bool_eq%Qeq_eqR)%existsb_exists | Is%Qeq_bool_eq%Qeq_eqR]; rewrite RMicromega.Q2R_0 in *.
      + rewrite size_gap_zero; [ring | easy | rewrite <- Is; now apply in_map].
      + rewrite Is. ring.
    - apply J.mul_correct; [apply encloses_ratio | now apply size_gap_correct].
  Qed.

  Fixpoint network' (d : nat) (c : Q) (rows : list (Q * list Q * Q)) (plan : list method) : range :=
    match rows, plan with
    | [], _ => if is_factor' f && (1 <=? d)%nat then (#0)%range else I.nai
    | (w, t, b) :: rows, how :: plan =>
        if (length t =? d)%nat then (ratio w * leaky' c t (ratio b) how + network' d c rows plan)%range else I.nai
    | _, [] => I.nai
    end.

  Theorem network_found s d c rows w0 plan : 0 < s -> encloses Sigma s ->
    found (gap d (product (reals f) s) (leaky2 (Q2R c) (network2 rows w0))) (network' d c rows plan).
  Proof.
    intros Hs HS. apply (found_intro _ _ _ (product_gap_correct _ d s _ Hs (Depth.Layers.tame_leaky2 _ _))).
    revert plan. induction rows as [| [[w t] b] rows IH]; intro plan; cbn [network'].
    - destruct andb eqn:Ok; [| apply encloses_nai]. apply andb_prop in Ok as [[Balanced _]%is_factor_sound Some%Nat.leb_le].
      change (leaky2 _ _) with (fun _ : vector => 0 + Q2R w0). rewrite product_gap_const by easy. enclose.
    - destruct plan as [| how plan]; [apply encloses_nai |]. destruct (Nat.eqb_spec (length t) d) as [<- |]; [| apply encloses_nai].
      rewrite (product_gap_lin _ _ _ (Q2R w) 1 (fun x => leaky (Q2R c) (dot (map Q2R t) x - Q2R b)) (leaky2 (Q2R c) (network2 rows w0))), Rmult_1_l;
        [| unfold leaky; tame | apply Depth.Layers.tame_leaky2 | intros; unfold leaky2; simpl; ring].
      apply J.add_correct; [apply J.mul_correct; [apply encloses_ratio | apply encloses_leaky; try easy; enclose] | apply IH].
  Qed.

  Definition value' (d : nat) (c : Q) (t : list Q) (b : Q) (how : method) : range :=
    let K := magnitude' t in if is_positive K && (length t =? d)%nat then (leaky' c t (ratio b * K) how / K)%range else I.nai.
  Theorem value_found s d c t b how : 0 < s -> encloses Sigma s ->
    found (is_value 1 (Q2R c) (map Q2R t) (Q2R b) d (product (reals f) s)) (value' d c t b how).
  Proof.
    intros Hs HS. pose proof (encloses_magnitude t) as HK. apply found_if. intros [Hk <-%Nat.eqb_eq]%andb_prop.
    eapply found_intro; [apply value_of_gap; [exact (is_positive_sound _ _ Hk HK) | apply product_gap_correct; [easy | unfold leaky; tame]] |].
    apply J.div_correct; [apply encloses_leaky; try easy; enclose | easy].
  Qed.

  Definition principal_value' d t b how : range := principal' (value' d 1 t b how).
  Theorem principal_value_found s d t b how : 0 < s -> encloses Sigma s ->
    found (is_principal_value 1 (map Q2R t) (Q2R b) d (product (reals f) s)) (principal_value' d t b how).
  Proof. intros. apply principal_found; [now apply product_principal | now apply value_found]. Qed.
End Precision.
