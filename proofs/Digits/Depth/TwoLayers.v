(** D2 of the parity pair, and its closed-form bound, in interval arithmetic (L5, L7, L29, L31). *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz ZArith List Bool.
From Certsep Require Import Statements Meaning Ground.Neurons Digits.Ranges Digits.Neuron.
From Certsep.Diagonal Require Import ClosedForm Rate Total Best OddDimensions Profile.
From Certsep.Depth Require Import Leak Suprema.
Import ListNotations.
Local Open Scope R_scope.

Definition leak_allowed (c : Q) : bool := negb (Qle_bool c (-1)) && Qle_bool c 0.

Lemma leak_allowed_sound c : leak_allowed c = true -> -1 < Q2R c <= 0.
Proof.
  intros [Above%negb_true_iff%not_true_iff_false Below%Qle_bool_iff%Qle_Rle]%andb_prop.
  rewrite Qle_bool_iff in Above. apply Qnot_le_lt, Qlt_Rlt in Above. unfold Q2R at 1 in Above.
  unfold Q2R at 2 in Below. simpl in *. lra.
Qed.

Section Precision.
  Context {p : Precision}.

  (** The sum is exact, since the leak may be very near -1. *)
  Definition kept (c : Q) : range := ratio (1 + c).

  Lemma encloses_kept c : encloses (kept c) (1 + Q2R c).
  Proof. rewrite <- RMicromega.Q2R_1, <- Q2R_plus. apply encloses_ratio. Qed.

  Local Hint Resolve encloses_kept : ranges.

  (** * The closed form *)

  Fixpoint P' (n : nat) : range :=
    match n with
    | 0%nat | 1%nat => I.nai
    | 2%nat => #3 / #4
    | 3%nat => #8 / (#7 * PI')
    | S (S k) => let X := count k in
        #4 * (X - #1) * (#2 * X + #1) * (#2 * X + #3) / (#3 * X * (#3 * X + #2) * (#3 * X + #4)) * P' k
    end%range.

  Lemma encloses_P n : encloses (P' n) (P n).
  Proof.
    induction n as [n IH] using lt_wf_ind. destruct n as [| [| [| [| n]]]].
    1-4: cbn [P']; rewrite ?P_2, ?P_3; enclose.
    specialize (IH (S (S n)) ltac:(lia)). rewrite P_recurrence by lia. remember (S (S n)) as k.
    replace (P' (S (S k))) with (let X := count k in
      #4 * (X - #1) * (#2 * X + #1) * (#2 * X + #3) / (#3 * X * (#3 * X + #2) * (#3 * X + #4)) * P' k)%range by now subst.
    cbv zeta. unfold P_ratio. enclose.
  Qed.

  Local Hint Resolve encloses_P : ranges.

  Definition closed_form' (d : nat) (c : Q) : range :=
    if (2 <=? d)%nat && leak_allowed c then (kept c * P' d / sqrt' (count d))%range else I.nai.

  Theorem closed_form_found d c s : 0 < s -> found (is_closed_form (Q2R c) d (parity d s)) (closed_form' d c).
  Proof.
    intro Hs. apply found_if. intros [Hd%Nat.leb_le Hc%leak_allowed_sound]%andb_prop.
    apply (found_intro _ _ ((1 + Q2R c) * P d / sqrt (INR d))); [split | enclose].
    - exists (PI / 2 * P d). split; [now apply P_integral |]. do 2 f_equal. field. apply PI_neq0.
    - intros D' Is'. destruct (D2_exists d s Hd Hs) as [D Is].
      rewrite (is_lub_u _ _ _ Is' (D2_leaky d s Hd Hs _ D (proj1 Hc) Is)).
      generalize (D2_le _ _ _ Is _ (D2_closed_form d s Hd Hs)). nra.
  Qed.

  (** * L29's dip. The ranges widen by about k/4 bits. *)

  Fixpoint walk (Middle Edge : range) (x : nat) : range * range * range :=
    match x with
    | O => (#0, #1, Middle / (#2 * Edge))
    | S y => let '(Dip, Before, Here) := walk Middle Edge y in
        ((Dip + - Here + abs' (Dip - - Here)) / #2, Here,
         (Middle * Here - (Edge - count x) * Before) / (Edge + count x))
    end%range.

  Definition dip' (k : nat) : range := fst (fst (walk (#2 * count k + #2)%range (#3 * count k)%range (3 * k))).

  Lemma encloses_dip k : (1 <= k)%nat -> encloses (dip' k) (dip k (3 * k)).
  Proof.
    intro Hk. unfold dip'. set (Middle := (_ + _)%range). set (Edge := (#3 * _)%range).
    assert (encloses Middle (2 * INR k + 2) /\ encloses Edge (3 * INR k)) as [? ?]
      by (unfold Middle, Edge; split; enclose).
    enough (Each : forall x, let '(Dip, Before, Here) := walk Middle Edge x in
      encloses Dip (dip k x) /\ encloses Before (relative k x) /\ encloses Here (relative k (S x)))
      by (specialize (Each (3 * k)%nat); now destruct walk as [[] ?]).
    clearbody Middle Edge. induction x as [| x IH]; cbn [walk dip].
    - destruct (relative_start k Hk) as [-> ->]. pose proof (lt_0_INR k Hk).
      replace (_ / (3 * INR k)) with ((2 * INR k + 2) / (2 * (3 * INR k))) by (field; lra). split; [| split]; enclose.
    - destruct walk as [[Dip Before] Here], IH as (? & ? & ?). rewrite Rmax_by_abs, relative_next by easy.
      split; [| split]; enclose.
  Qed.

  (** * The diagonal *)

  Definition diagonal_gap' (Sigma : range) (d : nat) (beta : Q) (pl : plan) : range :=
    (abs' (neuron_gap Sigma [(1%Q, d)] beta pl) / sqrt' (count d))%range.

  Lemma encloses_diagonal_gap Sigma s d beta pl : 0 < s -> encloses Sigma s ->
    encloses (diagonal_gap' Sigma d beta pl) (diagonal_gap d s (Q2R beta)).
  Proof.
    intros Hs HS. pose proof (neuron_gap_correct _ s [(1%Q, d)] beta pl Hs HS) as G.
    cbn [size direction flat_map fold_right fst snd] in G. rewrite Nat.add_0_r, app_nil_r, RMicromega.Q2R_1 in G.
    unfold diagonal_gap', diagonal_gap. enclose.
  Qed.

  (** D2 in an even dimension n, at the width whose variance on the diagonal is [total] sigma^2. *)
  Definition neighbour' (Sigma : range) (total n : nat) (pl : plan) : range :=
    diagonal_gap' (Sigma * sqrt' (count total / count n))%range n 0 pl.

  Lemma neighbour_correct Sigma s total k pl : 0 < s -> encloses Sigma s -> (1 <= total)%nat -> (1 <= k)%nat ->
    let n := (2 * k)%nat in exists w A, 0 < w /\ INR n * w ^ 2 = INR total * s ^ 2
      /\ D2_at_most n (parity n w) A /\ encloses (neighbour' Sigma total n pl) A.
  Proof.
    intros Hs HS Total%lt_0_INR Hk n. pose proof (lt_0_INR n ltac:(lia)).
    assert (Ratio : 0 < INR total / INR n) by now apply Rdiv_lt_0_compat.
    set (w := s * sqrt (INR total / INR n)). assert (0 < w) by now apply Rmult_lt_0_compat, sqrt_lt_R0.
    exists w, (diagonal_gap n w 0). repeat split; [easy | | |].
    - unfold w. rewrite Rpow_mult_distr, pow2_sqrt by lra. field. lra.
    - apply D2_at_most_diagonal; [lia | now exists k | easy].
    - rewrite <- RMicromega.Q2R_0. apply encloses_diagonal_gap; [easy | unfold w; enclose].
  Qed.
End Precision.

#[global] Hint Resolve encloses_kept : ranges.

Section Distance.
  Context {p : Precision}.
  Variables (Sigma : range) (d : nat).
  Let k := Nat.div2 d.

  (** L7's bound for odd d *)
  Definition by_neighbours (plans : plan * plan) : range :=
   (let A := neighbour' Sigma d (2 * k) (fst plans) in let B := neighbour' Sigma d (2 * k + 2) (snd plans) in
    if is_positive A && is_positive B
    then sqrt' (sqrt' (count (2 * k)) * A * (sqrt' (count (2 * k + 2)) * B) / count d) else I.nai)%range.

  (** L29's bound, with the bits for its dip *)
  Definition by_sines (choice : plan * Z) : range :=
   (let B := neighbour' Sigma (2 * d) (2 * k + 2) (fst choice) in
    let C := (#1 + @dip' (bits (Z.to_pos (snd choice))) k) * P' (2 * k) / #2 in
    if is_positive B then sqrt' (C * (sqrt' (count (2 * k + 2)) * B) / count d) else I.nai)%range.

  Definition D2' (c beta : Q) (pl : plan) (neighbours : list (plan * plan)) (sines : list (plan * Z)) : range :=
    if (2 <=? d)%nat && leak_allowed c then
      (kept c * if Nat.even d then diagonal_gap' Sigma d 0 pl
        else bracket [diagonal_gap' Sigma d beta pl]
               (P' d / sqrt' (count d) :: map by_neighbours neighbours ++ map by_sines sines))%range
    else I.nai.

  Variable s : R.
  Hypotheses (Hs : 0 < s) (HS : encloses Sigma s).

  Section Odd.
    Hypotheses (Hk : (1 <= k)%nat) (Odd : d = (2 * k + 1)%nat).

    Local Lemma any_bound : known (D2_at_most d (parity d s)) I.nai.
    Proof. eexists. split; [apply D2_closed_form; [lia | easy] | enclose]. Qed.

    Local Lemma by_neighbours_known plans : known (D2_at_most d (parity d s)) (by_neighbours plans).
    Proof.
      destruct (neighbour_correct Sigma s d k (fst plans)) as (s1 & A & ? & ? & ? & HA); [easy || lia .. |].
      destruct (neighbour_correct Sigma s d (k + 1) (snd plans)) as (s2 & B & Rest); [easy || lia .. |].
      replace (2 * (k + 1))%nat with (2 * k + 2)%nat in Rest by lia. destruct Rest as (? & ? & ? & HB).
      unfold by_neighbours. destruct andb eqn:Ok; [| apply any_bound]. apply andb_prop in Ok as [PA PB].
      pose proof (is_positive_sound _ _ PA HA). pose proof (is_positive_sound _ _ PB HB).
      eexists. split; [apply (D2_by_neighbours k d s s1 s2 A B); assumption || lra | enclose].
    Qed.

    Lemma by_sines_known choice : known (D2_at_most d (parity d s)) (by_sines choice).
    Proof.
      destruct (neighbour_correct Sigma s (2 * d) (k + 1) (fst choice)) as (s2 & B & Rest); [easy || lia .. |].
      replace (2 * (k + 1))%nat with (2 * k + 2)%nat in Rest by lia. destruct Rest as (? & Width & ? & HB).
      unfold by_sines. destruct is_positive eqn:PB; [| apply any_bound]. pose proof (is_positive_sound _ _ PB HB).
      pose proof (@encloses_dip (bits (Z.to_pos (snd choice))) k Hk). pose proof (encloses_P (2 * k)).
      eexists. split; [refine (D2_odd k _ Hk _ (profile_range k Hk) d s s2 B _ _ _ _ _ _); try assumption | enclose].
      - generalize (dip_nonneg k (3 * k)) (P_pos (2 * k) ltac:(lia)). nra.
      - rewrite Width, mult_INR. simpl. lra.
    Qed.
  End Odd.

  Theorem D2_found c beta pl neighbours sines : found (is_D2 (Q2R c) d (parity d s)) (D2' c beta pl neighbours sines).
  Proof.
    apply found_if. intros [Hd%Nat.leb_le Hc%leak_allowed_sound]%andb_prop.
    destruct (D2_exists d s Hd Hs) as [D Is]. apply (found_intro _ _ _ (D2_leaky d s Hd Hs _ D (proj1 Hc) Is)).
    enclose_operation; [enclose |]. generalize (Nat.div2_odd d). unfold Nat.odd. fold k.
    destruct Nat.even; cbn [negb Nat.b2n]; intro Half.
    - rewrite (D2_even d s Hd Hs D Is), <- RMicromega.Q2R_0 by (exists k; lia). now apply encloses_diagonal_gap.
    - apply encloses_bracket.
      + repeat constructor. eexists. split; [apply (D2_ge_diagonal d s Hd Hs D Is) | now apply encloses_diagonal_gap].
      + apply (Forall_impl (P := known (D2_at_most d (parity d s))));
          [intros X (x & ?%(D2_le _ _ _ Is) & ?); now exists x |]. constructor.
        * pose proof (encloses_P d). eexists. split; [now apply D2_closed_form | enclose].
        * apply Forall_app. split; apply Forall_map, Forall_forall; intros;
            [apply by_neighbours_known | apply by_sines_known]; lia.
  Qed.
End Distance.
