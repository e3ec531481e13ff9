(** D2 of the sine pair, its best bias, and D2 with the bias in the norm. *)

From Coq Require Import Reals QArith Qreals ZArith Lra Lia Psatz List Bool.
From Certsep Require Import Statements Meaning Ground.Gaussian.
From Certsep.Sine Require Import Profile Expansions Axis Networks.
From Certsep.Digits Require Import Ranges Sine.Arithmetic Sine.Profile Sine.Gaps.
Import ListNotations.
Local Open Scope R_scope.

Local Definition allowed (d : nat) (c : Q) : bool := (1 <=? d)%nat && negb (Qle_bool c (-1)) && Qle_bool c 0.

Local Lemma allowed_sound d c : allowed d c = true -> (1 <= d)%nat /\ -1 < Q2R c <= 0.
Proof.
  unfold allowed. rewrite !andb_true_iff, Nat.leb_le, negb_true_iff, <- not_true_iff_false, !Qle_bool_iff.
  intros [[Hd Above%Qnot_le_lt%Qlt_Rlt] Below%Qle_Rle]. revert Above Below. generalize (Q2R c). unfold Q2R. simpl. intros. split; [easy | lra].
Qed.

Section Precision.
  Context {p : Precision}.
  Variables (Sigma Ell : range) (d : nat) (c : Q).
  Local Notation K := (Ell / Sigma)%range.

  Definition gain' (P : range) : range := (#2 / Sigma * far_plus (K * bell' K) (- ((#1 + ratio c) * P)))%range.

  Definition envelope' (Z : range) : range :=
    (let R := #1 / sqrt' (square' Z + square' K) in
     density' Z * (square' R + #3 * power R 4 + #15 * power R 6 + #210 * power R 7))%range.

  (** The least value of the profile, if [first_trough] finds it between the biases b1 and b2. *)
  Definition floor' (b1 b2 : Q) (how : series) : option range :=
   (let Z1 := Sigma * ratio b1 in let Z2 := Sigma * ratio b2 in let Half := PI' / K in
    let Left := profile_and_descent K Z1 how in let P := fst Left in
    if allowed d c && forallb is_positive
      [Z1; Z2 - Z1; Half - Z2; snd Left; - snd (profile_and_descent K Z2 how);
       far_plus (- P) (- envelope' (#2 * Half)); far_plus (far_plus (K * bell' K) (- P)) (- envelope' Half)]
    then Some (I.join (P - (Z2 - Z1) * snd Left) P) else None)%range.

  Definition two_layer' b1 b2 how : range := match floor' b1 b2 how with Some P => gain' P | None => I.nai end.
  Definition best_bias' b1 b2 how : range := if floor' b1 b2 how then (- I.join (ratio b1) (ratio b2))%range else I.nai.
  Definition shallow' : range := if allowed d c then (I.join (gain' #0) (gain' (- density' (PI' / K))))%range else I.nai.

  (** Each bias of the list gives a lower bound. *)
  Definition with_bias' (D2 : range) (biases : list (Q * series)) : range :=
    let reach '(b, how) := (row' Sigma Ell c 1 b (#1) how / #1 / sqrt' (#1 + square' (ratio b)))%range in
    if allowed d c then fold_right (fun b => I.meet (I.join (reach b) D2)) (I.join (#0)%range D2) biases else I.nai.

  Variables s ell : R.
  Hypotheses (s_pos : 0 < s) (ell_pos : 0 < ell) (HS : encloses Sigma s) (HL : encloses Ell ell).

  Local Lemma encloses_gain P x : encloses P x -> encloses (gain' P) (gain (Q2R c) ell s x).
  Proof. intro. unfold gain', gain. enclose. Qed.

  Local Lemma encloses_envelope Z z : encloses Z z -> encloses (envelope' Z) (envelope (ell / s) z).
  Proof. intro. unfold envelope', envelope. enclose. Qed.

  Local Hint Resolve encloses_gain encloses_envelope : ranges.

  Local Lemma floor_sound b1 b2 how P : floor' b1 b2 how = Some P -> exists least,
    s * Q2R b1 <= least <= s * Q2R b2 /\ encloses P (profile (ell / s) least)
    /\ is_D2 (Q2R c) d (sine_at ell d s) (gain (Q2R c) ell s (profile (ell / s) least))
    /\ is_best_bias (Q2R c) d (sine_at ell d s) (- least / s).
  Proof.
    unfold floor'. destruct (_ && _) eqn:Ok; [| discriminate]. intros Value%(f_equal (fun o => match o with Some X => X | _ => P end)).
    cbv beta iota in Value. rewrite <- Value. clear Value. cbn [forallb] in Ok. rewrite !andb_true_iff in Ok.
    destruct Ok as ([Hd Hc]%allowed_sound & First & Order & Last & Falls & Rises & Far & Near & _).
    set (k := ell / s). set (z1 := s * Q2R b1). set (z2 := s * Q2R b2).
    assert (HK : encloses K k) by (unfold k; enclose). assert (Hk : 0 < k) by now apply Rdiv_lt_0_compat.
    assert (H1 : encloses (Sigma * ratio b1)%range z1) by (unfold z1; enclose).
    assert (H2 : encloses (Sigma * ratio b2)%range z2) by (unfold z2; enclose).
    destruct (encloses_profile _ _ how _ _ HK H1) as [HP HD], (encloses_profile _ _ how _ _ HK H2) as [_ HD'].
    apply (is_positive_sound _ z1) in First; [| easy]. apply (is_positive_sound _ (z2 - z1)) in Order; [| enclose].
    apply (is_positive_sound _ (PI / k - z2)) in Last; [| enclose]. apply (is_positive_sound _ (descent k z1)) in Falls; [| easy].
    apply (is_positive_sound _ (- descent k z2)) in Rises; [| enclose].
    apply (is_positive_sound _ (- profile k z1 - envelope (ell / s) (2 * (PI / k)))) in Far; [| enclose].
    apply (is_positive_sound _ (k * exp (- k ^ 2 / 2) - profile k z1 - envelope (ell / s) (PI / k))) in Near; [| enclose].
    fold k in Far, Near. destruct (first_trough k Hk z1 z2 (envelope k (PI / k)) (envelope k (2 * (PI / k))))
      as (least & Where & Value & Strict); try lra; try (intros; apply profile_le_envelope; lra).
    exists least. split; [easy |]. split; [refine (encloses_join _ _ _ _ _ _ _ Value); enclose | now apply D2_at_the_trough].
  Qed.

  Theorem two_layer_found b1 b2 how : found (is_D2 (Q2R c) d (sine_at ell d s)) (two_layer' b1 b2 how).
  Proof.
    unfold two_layer'. destruct floor' as [P |] eqn:Floor; [| apply found_nai].
    destruct (floor_sound _ _ _ _ Floor) as (least & _ & In & Is & _). now apply (found_intro _ _ _ Is), encloses_gain.
  Qed.

  Theorem best_bias_found b1 b2 how : found (is_best_bias (Q2R c) d (sine_at ell d s)) (best_bias' b1 b2 how).
  Proof.
    unfold best_bias'. destruct floor' as [P |] eqn:Floor; [| apply found_nai].
    destruct (floor_sound _ _ _ _ Floor) as (least & Where & _ & _ & Is). apply (found_intro _ _ _ Is).
    rewrite Ropp_div. apply J.neg_correct, (encloses_join _ _ _ _ _ (encloses_ratio b1) (encloses_ratio b2)).
    rewrite <- Rcomplements.Rle_div_r, Rcomplements.Rle_div_l by easy. lra.
  Qed.

  Theorem shallow_found : found (is_D2 (Q2R c) d (sine_at ell d s)) shallow'.
  Proof.
    apply found_if. intros [Hd Hc]%allowed_sound. destruct (D2_shallow (Q2R c) ell s d) as (D & Is & Between); try easy.
    apply (found_intro _ _ _ Is). refine (encloses_join _ _ _ _ _ _ _ Between); enclose.
  Qed.

  Theorem with_bias_found D2 biases : known (is_D2 (Q2R c) d (sine_at ell d s)) D2 ->
    found (is_D2b (Q2R c) d (sine_at ell d s)) (with_bias' D2 biases).
  Proof.
    intros (top & Top & In). apply found_if. intros [Hd _]%allowed_sound.
    destruct (D2b_from_the_axis _ ell s d s_pos Hd top Top) as (D & Is & Between & Below). apply (found_intro _ _ _ Is).
    induction biases as [| [b how] biases IH]; cbn [fold_right]; [refine (encloses_join _ _ _ _ _ _ In Between); enclose |].
    apply I.meet_correct; [| exact IH]. refine (encloses_join _ _ _ _ _ _ In (conj (Below (Q2R b)) (proj2 Between))).
    pose proof (encloses_row Sigma Ell s ell s_pos HS HL c 1 b _ 1 how Rlt_0_1 (I.fromZ_correct precision 1)) as Row.
    replace (Q2R 1 / 1) with 1 in Row by (unfold Q2R; simpl; field). enclose.
  Qed.
End Precision.
