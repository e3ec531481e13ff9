(** The gap of one neuron, and of a two-layer network, on the sine pair. Neurons are reflected and
    merged first (L34), so a gap that vanishes by symmetry comes out as exactly 0. *)

From Coq Require Import Reals QArith Qreals ZArith Lra Lia Psatz List Bool.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Neurons.
From Certsep.Sine Require Import Profile Tail Networks.
From Certsep.Digits Require Import Rationals Ranges Norms Principal Sine.Arithmetic Sine.Profile.
Import ListNotations.
Local Open Scope R_scope.

Local Definition squared_length (t : list Q) : Q := fold_right (fun a sum => Qred (a * a + sum)) 0%Q t.

Local Ltac to_reals :=
  repeat (rewrite Q2R_red || rewrite Q2R_plus || rewrite Q2R_minus || rewrite Q2R_mult);
  rewrite ?RMicromega.Q2R_0, ?RMicromega.Q2R_1.

Local Lemma squared_length_correct t : Q2R (squared_length t) = magnitude (map Q2R t) ^ 2.
Proof.
  rewrite magnitude_sqr. induction t as [| a t IH]; cbn [squared_length fold_right map]; to_reals; [easy |].
  now rewrite dot_cons, <- IH.
Qed.

Local Lemma hd_Q2R t : hd 0 (map Q2R t) = Q2R (hd 0%Q t).
Proof. destruct t; [symmetry; apply RMicromega.Q2R_0 | easy]. Qed.

(** Untrusted, for each neuron: a label, which neurons that merge share; the precision; the series. *)
Definition method : Type := Z * Z * series.

(** A neuron's weight is its [share] of [shape]. *)
Record term := { how : method; share : Q; row : list Q; shift_by : Q }.

Definition same_shape (e f : term) : bool :=
  if (fst (fst (how e)) =? fst (fst (how f)))%Z then
    let m := squared_length (row e) in let m' := squared_length (row f) in
    let agree a a' := Qeq_bool (a * a * m') (a' * a' * m) in
    negb (Qeq_bool (m * m') 0) && agree (hd 0%Q (row e)) (hd 0%Q (row f)) && agree (shift_by e) (shift_by f)
  else false.

Fixpoint absorb (e : term) (l : list term) : list term :=
  match l with
  | [] => [e]
  | f :: l => if same_shape e f then Build_term (how f) (Qred (share e + share f)) (row f) (shift_by f) :: l else f :: absorb e l
  end.

(** The multiple of [half_linear] in the gap, and the neurons that are left. *)
Fixpoint reduce (c : Q) (rows : list (Q * list Q * Q)) (plan : list method) : Q * list term :=
  match rows with
  | [] => (0, [])
  | (w, t, b) :: rows =>
      let rest := reduce c rows (tl plan) in let slope := w * hd 0 t in let part := (1 + c) * sign_of b in
      (Qred (slope * (1 - c - part) + fst rest), absorb (Build_term (hd (0, 1, (true, O))%Z plan) (slope * part) t b) (snd rest))
  end%Q.

Section Sound.
  Variables ell s : R.
  Hypothesis s_pos : 0 < s.
  Let K := ell / s.

  (** Half the gap of the first coordinate, and the gap of a unit ReLU over its first coordinate c. *)
  Definition half_linear : R := K * exp (- K ^ 2 / 2) / s.
  Definition shape (c b : R) : R := 2 / s * exp (- K ^ 2 * (1 - c ^ 2) / 2) * profile (K * c) (s * b) / c.

  Lemma unit_gap_by_shape leak c (b : Q) m : 0 < m -> let part := (1 + leak) * Q2R (sign_of b) in
    unit_gap leak ell s c (Q2R b / m) = c * part * shape (Rabs c) (Rabs (Q2R b / m)) + c * (1 - leak - part) * half_linear.
  Proof.
    intros Hm%Rinv_0_lt_compat part. unfold unit_gap. fold K. set (z := Rabs (_ / m)).
    replace (ripple (K * c) _) with (Q2R (sign_of b) * ripple (K * c) (s * z)).
    - enough (Odd : 2 / s * exp (- K ^ 2 / 2) * ripple (K * c) (s * z) = c * (shape (Rabs c) z - half_linear)).
      { transitivity (part * (2 / s * exp (- K ^ 2 / 2) * ripple (K * c) (s * z)) + c * (1 - leak) * half_linear);
          [unfold part, half_linear; field; lra | rewrite Odd; ring]. }
      destruct (Req_dec c 0) as [-> | Some].
      { replace (ripple _ _) with 0; [ring |]. generalize (ripple_odd_frequency 0 (s * z)). rewrite Rmult_0_r, Ropp_0. lra. }
      unfold shape, half_linear. rewrite profile_eq, <- Rmult_assoc, (Rmult_assoc _ (exp _) (exp _)), <- exp_plus.
      replace (_ + - (K * Rabs c) ^ 2 / 2) with (- K ^ 2 / 2) by field.
      unfold Rabs. destruct Rcase_abs; rewrite <- ?(Ropp_mult_distr_r K), ?ripple_odd_frequency; field; lra.
    - unfold z, Rdiv. destruct (sign_cases b) as [[Sign ->] | [[-> ->] | [Sign ->]]]; to_reals.
      + change (Q2R (-1)) with (-1 * / 1). rewrite Rabs_left, <- Ropp_mult_distr_r, ripple_odd by nra. field.
      + now rewrite !Rmult_0_l, Rmult_0_r, ripple_0.
      + rewrite Rabs_pos_eq by nra. ring.
  Qed.

  Definition worth (e : term) : R := let m := magnitude (map Q2R (row e)) in
    Q2R (share e) * shape (Rabs (Q2R (hd 0%Q (row e)) / m)) (Rabs (Q2R (shift_by e) / m)).

  Lemma absorb_correct e l : sum_of worth (absorb e l) = worth e + sum_of worth l.
  Proof.
    induction l as [| f l IH]; [easy |]. cbn [absorb]. destruct same_shape eqn:Same; rewrite !sum_of_cons; [| rewrite IH; ring].
    unfold same_shape in Same. destruct Z.eqb; [| easy]. rewrite !andb_true_iff, negb_true_iff in Same.
    destruct Same as ((Some%RMicromega.Qeq_false & First%RMicromega.Qeq_true) & Bias%RMicromega.Qeq_true).
    revert Some First Bias. unfold worth at 1 3 4. cbn [share row shift_by]. to_reals. rewrite !squared_length_correct.
    generalize (magnitude (map Q2R (row e))) (magnitude (map Q2R (row f))). intros m m' Some.
    assert (Agree : forall a a', a * a * m' ^ 2 = a' * a' * m ^ 2 -> Rabs (a / m) = Rabs (a' / m')).
    { intros a a' Cross. apply Rsqr_eq_abs_0. unfold Rsqr. field_simplify_eq; [lra | split; intros ->; apply Some; ring]. }
    intros ->%Agree ->%Agree. ring.
  Qed.

  Lemma reduce_correct d c w0 rows : Forall (fun r => length (snd (fst r)) = d) rows -> forall plan,
    network_gap (Q2R c) ell s d (network2 rows w0)
    = Q2R (fst (reduce c rows plan)) * half_linear + sum_of worth (snd (reduce c rows plan)).
  Proof.
    unfold network_gap. cbn [network2 neurons].
    induction 1 as [| [[w t] b] rows Length _ IH]; intro plan; cbn [reduce map fst snd] in *; [to_reals; simpl; ring |].
    rewrite sum_of_cons, (IH (tl plan)), absorb_correct. unfold worth at 2. cbn [share row shift_by weight theta bias]. to_reals.
    replace (resize d _) with (map Q2R t) by (subst d; clear; induction t; simpl; congruence).
    generalize (first_coordinate_le (map Q2R t)). unfold row_gap. rewrite hd_Q2R.
    destruct (magnitude_nonneg (map Q2R t)) as [Pos | <-]; intro Small.
    - rewrite unit_gap_by_shape by easy. field. lra.
    - replace (Q2R (hd 0%Q t)) with 0 by (split_Rabs; lra). ring.
  Qed.
End Sound.

Section Precision.
  Context {p : Precision}.
  Variables Sigma Ell : range.

  Definition half_linear' : range := (let K := Ell / Sigma in K * bell' K / Sigma)%range.
  Definition shape' (C B : range) (how : series) : range :=
    (let K := Ell / Sigma in
     #2 / Sigma * exp' (- square' K * (#1 - square' C) / #2) * fst (profile_and_descent (K * C) (Sigma * B) how) / C)%range.

  (** A factor that is exactly 0 saves the other. *)
  Definition multiple (q : Q) (Other : unit -> range) : range := if Qeq_bool q 0 then (#0)%range else (ratio q * Other tt)%range.
  Lemma encloses_multiple q Other x : encloses (Other tt) x -> encloses (multiple q Other) (Q2R q * x).
  Proof.
    intro. unfold multiple. destruct Qeq_bool eqn:Zero; [| enclose].
    rewrite (RMicromega.Qeq_true _ _ Zero), RMicromega.Q2R_0, Rmult_0_l. enclose.
  Qed.

  (** The gap of a neuron with the first coordinate t1, the length M and the bias b, times M. *)
  Definition row' (c t1 b : Q) (M : range) (how : series) : range :=
    let part := ((1 + c) * sign_of b)%Q in
    far_plus (multiple (t1 * part) (fun _ => shape' (abs' (ratio t1 / M)) (abs' (ratio b)) how))%range
             (multiple (t1 * (1 - c - part)) (fun _ => half_linear')).

  Variables s ell : R.
  Hypotheses (s_pos : 0 < s) (HS : encloses Sigma s) (HL : encloses Ell ell).

  Lemma encloses_half_linear : encloses half_linear' (half_linear ell s).
  Proof. unfold half_linear', half_linear. enclose. Qed.

  Lemma encloses_shape C B how c b : encloses C c -> encloses B b -> encloses (shape' C B how) (shape ell s c b).
  Proof.
    intros. unfold shape', shape.
    destruct (encloses_profile (Ell / Sigma * C)%range (Sigma * B)%range how (ell / s * c) (s * b)); enclose.
  Qed.

  Lemma encloses_row c t1 b M m how : 0 < m -> encloses M m ->
    encloses (row' c t1 b M how / M)%range (unit_gap (Q2R c) ell s (Q2R t1 / m) (Q2R b)).
  Proof.
    intros Hm HM. generalize (unit_gap_by_shape ell s s_pos (Q2R c) (Q2R t1 / m) b 1 Rlt_0_1).
    replace (Q2R b / 1) with (Q2R b) by field. intros ->.
    replace (_ + _ * half_linear ell s) with ((Q2R (t1 * ((1 + c) * sign_of b)) * shape ell s (Rabs (Q2R t1 / m)) (Rabs (Q2R b))
      + Q2R (t1 * (1 - c - (1 + c) * sign_of b)) * half_linear ell s) / m) by (to_reals; field; lra).
    apply J.div_correct; [| easy]. apply encloses_far_plus; apply encloses_multiple;
      [apply encloses_shape; enclose | apply encloses_half_linear].
  Qed.
End Precision.

Section Quantities.
  Context {p : Precision}.

  Definition value' (Sigma Ell : range) (d : nat) (c : Q) (t : list Q) (b : Q) (how : series) : range :=
    let M := magnitude' t in
    if (1 <=? d)%nat && (length t =? d)%nat && is_positive M then (row' Sigma Ell c (hd 0%Q t) b M how / M)%range else I.nai.

  Theorem value_found Sigma Ell s ell d c coordinates b how : 0 < s -> encloses Sigma s -> encloses Ell ell ->
    found (is_value 1 (Q2R c) (map Q2R coordinates) (Q2R b) d (sine_at ell d s)) (value' Sigma Ell d c coordinates b how).
  Proof.
    intros Hs HS HL. apply found_if. rewrite !andb_true_iff, Nat.leb_le, Nat.eqb_eq, <- (map_length Q2R). intros [[Hd Length] Pos].
    pose proof (encloses_magnitude coordinates) as HM. pose proof (hd_Q2R coordinates) as First. set (t := map Q2R coordinates) in *.
    apply (is_positive_sound _ (magnitude t)) in Pos; [| easy].
    refine (found_intro _ _ _ _ (encloses_row _ _ _ _ Hs HS HL _ _ _ _ _ _ Pos HM)).
    apply (gap_ext _ _ _ _ _ _ (gap_scal _ _ (/ magnitude t) _ _ (row_gap_correct (Q2R c) ell s d Hs Hd t (magnitude t * Q2R b) Length))).
    - intros x _. unfold leaky. replace (dot t x - _) with (magnitude t * offset_along t (Q2R b) x) by (unfold offset_along; field; lra).
      rewrite Ropp_mult_distr_r, !relu_scal by lra. field. lra.
    - unfold row_gap. rewrite First. replace (_ * Q2R b / _) with (Q2R b) by (field; lra). field. lra.
  Qed.

  Definition principal_value' Sigma Ell d t b how : range := principal' (value' Sigma Ell d 1 t b how).
  Theorem principal_value_found Sigma Ell s ell d t b how : 0 < s -> encloses Sigma s -> encloses Ell ell ->
    found (is_principal_value 1 (map Q2R t) (Q2R b) d (sine_at ell d s)) (principal_value' Sigma Ell d t b how).
  Proof. intros. apply principal_found; [now apply sine_principal | now apply value_found]. Qed.

  Definition worth' (Sigma Ell : range) (e : term) : range := multiple (share e) (fun _ =>
    let M := magnitude' (row e) in
    @shape' (bits (Z.to_pos (snd (fst (how e))))) Sigma Ell (abs' (ratio (hd 0%Q (row e)) / M)) (abs' (ratio (shift_by e) / M)) (snd (how e)))%range.

  Definition network' (Sigma Ell : range) (d : nat) (c : Q) (rows : list (Q * list Q * Q)) (plan : list method) : range :=
    let reduced := reduce c rows plan in
    if (1 <=? d)%nat && forallb (fun r => length (snd (fst r)) =? d)%nat rows
    then far_plus (multiple (fst reduced) (fun _ => half_linear' Sigma Ell))
                  (fold_right (fun e => far_plus (worth' Sigma Ell e)) (#0)%range (snd reduced))
    else I.nai.

  Theorem network_found Sigma Ell s ell d c rows w0 plan : 0 < s -> encloses Sigma s -> encloses Ell ell ->
    found (gap d (sine_at ell d s) (leaky2 (Q2R c) (network2 rows w0))) (network' Sigma Ell d c rows plan).
  Proof.
    intros Hs HS HL. apply found_if. rewrite andb_true_iff, Nat.leb_le, forallb_forall. intros [Hd Rows].
    apply (found_intro _ _ _ (network_gap_correct _ ell s d Hs Hd _)).
    rewrite (reduce_correct ell s Hs d c w0 rows) with (plan := plan) by (apply Forall_forall; intros; now apply Nat.eqb_eq, Rows).
    apply encloses_far_plus; [now apply encloses_multiple, encloses_half_linear |].
    induction (snd (reduce c rows plan)) as [| e l IH]; [apply I.fromZ_correct |].
    apply encloses_far_plus; [| exact IH]. apply encloses_multiple, encloses_shape; enclose.
  Qed.
End Quantities.
