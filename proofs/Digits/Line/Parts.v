(** One neuron as a sum over the centres of its largest coordinate, each part on a line of its own.
    It suits a bias between two clusters of centres, whose saddles lie on opposite sides of the axis. *)

From Coq Require Import Reals QArith Qreals Lra Lia List Bool Permutation.
From Certsep Require Import Statements.
From Certsep.Digits Require Import Ranges Far Norms Parity.Average Line.Rule Line.Gap Product.Rule Product.Symmetries Product.Merging.
From Certsep.Ground Require Import Basics Vectors Product.
Import ListNotations.
Local Open Scope R_scope.

Section Precision.
  Context {p : Precision}.
  Variable f : list (Q * Q).

  (** Untrusted, for each centre: whether its part is reflected, and the line. *)
  Fixpoint parts (Sigma : range) (x : Q) (t : list Q) (B : range) (centres : list (Q * Q)) (plan : list (bool * line)) : range :=
    match centres, plan with
    | [], _ => #0
    | (c, mass) :: centres, (reflected, how) :: plan =>
        let Bias := B - ratio x * ratio c in
        far_plus (ratio mass * (if reflected then by_line f Sigma (map (Qmult (-1)) t) (- Bias) how else by_line f Sigma t Bias how))
                 (parts Sigma x t B centres plan)
    | _, [] => I.nai
    end%range.

  Lemma encloses_parts Sigma s x t B b centres : sum_of snd (reals f) = 0 -> (2 <= length t)%nat -> encloses Sigma s -> encloses B b -> forall plan,
    encloses (parts Sigma x t B centres plan)
             (sum_of (fun e => snd e * relu_gap (reals f) (s * magnitude (map Q2R t)) (map Q2R t) (b - Q2R x * fst e)) (reals centres)).
  Proof.
    intros Balanced Two HS HB. induction centres as [| [c mass] centres IH]; intros plan; [apply I.fromZ_correct |].
    destruct plan as [| [reflected how] plan]; [apply encloses_nai |]. cbn [parts reals map]. rewrite sum_of_cons. cbn [fst snd].
    apply encloses_far_plus, IH. apply J.mul_correct; [apply encloses_ratio |]. destruct reflected; [| apply by_line_correct; enclose].
    rewrite relu_gap_reflected, balanced_affine, Rmult_0_r, Rplus_0_r by (rewrite ?map_length; easy).
    replace (magnitude _) with (magnitude (map (Rmult (-1)) (map Q2R t))) by (rewrite magnitude_scal; split_Rabs; lra).
    rewrite <- opposite_correct. apply by_line_correct; enclose.
  Qed.

  Definition by_parts (Sigma : range) (t : list Q) (B : range) (plan : list (bool * line)) : range :=
    match sort t with
    | x :: rest => let Rest := magnitude' rest in
        if is_factor' f && (2 <=? length rest)%nat && is_positive Rest then parts (Sigma * magnitude' (x :: rest) / Rest)%range x rest B f plan else I.nai
    | [] => I.nai
    end.

  Theorem by_parts_correct Sigma s t B b plan : 0 < s -> encloses Sigma s -> encloses B b ->
    encloses (by_parts Sigma t B plan) (neuron_on s (reals f) (map Q2R t) b).
  Proof.
    intros Hs HS HB. rewrite <- (neuron_permuted s Hs _ _ _ _ (Permutation_map Q2R (sort_permutes t))), neuron_mix by easy. unfold by_parts.
    destruct (sort t) as [| x rest]; [apply encloses_nai |]. destruct andb eqn:Ok; [| apply encloses_nai].
    apply andb_prop in Ok as [[[Balanced _]%is_factor_sound Two%Nat.leb_le]%andb_prop Some].
    apply (fun H => is_positive_sound _ _ H (encloses_magnitude rest)) in Some. set (w := s * _). cbn [map mix]. rewrite <- sum_of_scal.
    erewrite sum_of_ext; [apply (encloses_parts _ (w / magnitude (map Q2R rest)) _ _ _ b); try easy; unfold w; enclose |].
    intros e _. cbv beta. replace (w / _ * _) with w by (field; lra). rewrite relu_gap_mix. replace (- (b - _)) with (- b + Q2R x * fst e) by ring. ring.
  Qed.
End Precision.
