(** [midpoint_rule] in fixed point: the gap of one neuron on the parity pair, in any direction. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz ZArith List Bool.
From Bignums Require Import BigZ.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Parity.
From Certsep.Diagonal Require Import Lobes Holder.
From Certsep.Digits Require Import Ranges Triangle Midpoint Norms Parity.Fixed.
Import ListNotations.
Local Open Scope R_scope.

(** Equal neighbours, with their number. *)
Fixpoint runs (t : list Q) : list (Q * positive) :=
  match t with
  | [] => []
  | x :: t => match runs t with
              | (y, n) :: rest => if Qeq_bool x y then (y, Pos.succ n) :: rest else (x, xH) :: (y, n) :: rest
              | [] => [(x, xH)]
              end
  end.
Definition expand (g : list (Q * positive)) : vector := flat_map (fun e => repeat (Q2R (fst e)) (Pos.to_nat (snd e))) g.

Lemma expand_runs t : expand (runs t) = map Q2R t.
Proof.
  induction t as [| x t IH]; [easy |]. cbn [runs map]. rewrite <- IH.
  destruct (runs t) as [| [y n] rest]; [easy |]. destruct Qeq_bool eqn:Same; [| easy].
  rewrite (Qeq_eqR _ _ (Qeq_bool_eq _ _ Same)). cbn [expand flat_map fst snd]. now rewrite Pos2Nat.inj_succ.
Qed.

Lemma m_by_sines y : m y = 1 / 2 * sin (y / 2) + 1 / 2 * sin (3 * (y / 2)).
Proof.
  unfold m. replace (3 * (y / 2)) with (y + y / 2) by field. replace (y / 2) with (y - y / 2) at 2 by field.
  rewrite sin_plus, sin_minus. field.
Qed.

Section Tables.
  Context {p : Precision}.
  Variables (places : bigZ) (Unit : range) (K : nat).
  Hypotheses (Hplaces : (0 <= BigZ.to_Z places)%Z) (HUnit : encloses Unit (unit places)).
  Hypothesis small : drift places K <= 1.
  Let e := drift places K.

  Definition half_sines (S : range) : list bigZ :=
    (wave places Unit K (#2 - #4 * square' S) (- S / #2) (S / #2))%range.

  Lemma half_sines_correct S a : encloses S (sin a) ->
    table (fun k X => Rabs (real places X - 1 / 2 * sin (0 + odd k * a)) <= e) 0 (half_sines S).
  Proof.
    intro HS. apply wave_correct; try easy; [split_Rabs; lra | ..].
    - replace (2 * _) with (2 - 4 * sin a ^ 2) by (rewrite cos_2a_sin; ring). enclose.
    - rewrite Rminus_0_l, sin_neg. replace (_ * _) with (- sin a / 2) by field. enclose.
    - rewrite Rplus_0_l. replace (_ * _) with (sin a / 2) by field. enclose.
  Qed.

  Definition factor (A : range) : list bigZ :=
    let S := sin' A in zip BigZ.add (half_sines S) (half_sines (S * (#3 - #4 * square' S))%range).

  Lemma factor_correct A y : encloses A (y / 2) -> table (fun k X => close places (2 * e) X (m (odd k * y))) 0 (factor A).
  Proof.
    intro HA. unfold factor. set (a := y / 2) in *.
    eapply table_zip; [| apply (half_sines_correct _ a) | apply (half_sines_correct _ (3 * a))]; cbv beta.
    - intros k X Y HX HY. apply close_intro.
      + rewrite <- (Rmult_1_r 1). apply Rabs_mult_le; [apply Rabs_sin_le | apply Rabs_cos_le].
      + rewrite real_plus, m_by_sines. replace (odd k * y / 2) with (0 + odd k * a) by (unfold a; field).
        replace (3 * _) with (0 + odd k * (3 * a)) by ring. split_Rabs; lra.
    - enclose.
    - replace (sin (3 * a)) with (sin a * (3 - 4 * sin a ^ 2)); [enclose |].
      replace (3 * a) with (2 * a + a) by ring. rewrite sin_plus, sin_2a, cos_2a_sin.
      generalize (sin2_cos2 a). unfold Rsqr. intro One.
      replace (2 * sin a * cos a * cos a) with (2 * sin a * (1 - sin a * sin a)) by (rewrite <- One; ring). ring.
  Qed.

  Definition factors (H : range) : list (Q * positive) -> list bigZ -> list bigZ :=
    fold_left (fun l '(x, n) => zip (fun X M => times places X (raise places n M)) l (factor (H * ratio x / #2)%range)).

  Lemma factors_correct H h g : encloses H h -> forall l f error,
    table (fun k X => close places error X (f k)) 0 l ->
    table (fun k X => close places (error + INR (length (expand g)) * (3 * e)) X
                        (f k * product_of (fun x => m (odd k * h * x)) (expand g))) 0 (factors H g l).
  Proof.
    intro HH. induction g as [| [x n] g IH]; intros l f error L.
    - eapply table_weaken; [| exact L]. intros k X HX. apply (close_weaken _ _ _ _ _ _ HX); simpl; lra.
    - eapply table_weaken;
        [| apply (IH _ (fun k => f k * m (odd k * h * Q2R x) ^ Pos.to_nat n) (error + IZR (Zpos n) * (3 * e)))].
      + intros k X HX. apply (close_weaken _ _ _ _ _ _ HX); cbn [expand flat_map fst snd]; fold (expand g).
        * rewrite app_length, repeat_length, plus_INR, (INR_IZR_INZ (Pos.to_nat n)), positive_nat_Z. lra.
        * clear. rewrite Rmult_assoc. f_equal. induction (Pos.to_nat n) as [| j IH]; [apply Rmult_1_l |].
          cbn [repeat app pow]. now rewrite Rmult_assoc, IH.
      + eapply table_zip; [| exact L | apply (factor_correct _ (h * Q2R x)); enclose]. intros k X M HX HM.
        apply (close_weaken _ _ _ _ _ _ (close_times _ Hplaces _ _ _ _ _ _ HX (close_raise _ Hplaces _ _ _ n HM))).
        * generalize (drift_le places Hplaces K K (le_n K)) (IZR_le 0 (Zpos n) ltac:(lia)). fold e. nra.
        * now rewrite Rmult_assoc.
  Qed.

  (** The nodes of the rule, where A is -(hw)^2/2 and B is hb. *)
  Definition nodes (t : list Q) (H A B : range) : list bigZ :=
   (let Start := PI' / #2 - count (length t) * PI' / #2 in
    let phases := wave places Unit K (#2 * cos' (#2 * B)) (#1 * sin' (Start - B)) (#1 * sin' (Start + B)) in
    factors H (runs t) (zip (times places) phases (bell places Unit K A)))%range.

  Lemma nodes_correct t H A B s b h : encloses H h -> encloses B (h * b) ->
    encloses A (- (h * (s * magnitude (map Q2R t))) ^ 2 / 2) ->
    table (fun k X => close places ((INR (length t) + 1) * (3 * e)) X (node s b h (map Q2R t) k)) 0 (nodes t H A B).
  Proof.
    intros HH HB HA. set (a := - _ / 2) in HA. set (start := PI / 2 - INR (length t) * PI / 2).
    eapply table_weaken; [| apply (factors_correct _ _ _ HH _
      (fun k => 1 * sin (start + odd k * (h * b)) * exp (odd k ^ 2 * a)) (3 * e))].
    - intros k X HX. apply (close_weaken _ _ _ _ _ _ HX); unfold node; rewrite expand_runs, map_length; [lra |].
      rewrite <- sin_shift. replace (PI / 2 - (_ + _)) with (start + odd k * (h * b)) by (unfold start; ring).
      replace (- _ / 2) with (odd k ^ 2 * a) by (unfold a; field). ring.
    - eapply table_zip; [| apply (wave_correct _ _ Hplaces HUnit _ small 1 start (h * b)) | apply (bell_correct _ _ Hplaces HUnit _ _ a)];
        try (unfold start; enclose); cbv beta; [| split_Rabs; lra | unfold a; nra].
      intros k X G HX%close_intro HG; [| rewrite Rmult_1_l; apply Rabs_sin_le].
      apply (close_weaken _ _ _ _ _ _ (close_times _ Hplaces _ _ _ _ _ _ HX HG)); [| easy].
      generalize (drift_le places Hplaces K K (le_n K)). fold e. lra.
  Qed.
End Tables.

Section Precision.
  Context {p : Precision}.

  (** Untrusted: the binary places, the step, and the number of nodes. *)
  Definition by_rule (Sigma : range) (t : list Q) (B : range) (places : positive) (step : Q) (K : nat) : range :=
   (let d := length t in let H := ratio step in let Pi := PI' in
    let W := Sigma * magnitude' t in
    let U := (Pi / H - #3 / #2 * size' t - abs' B) / W in
    let Unit := I.power_int precision #2 (Zneg places) in let n := BigZ.of_Z (Zpos places) in
    let Drift := #9 * Unit * square' (count K + #1) in
    let l := nodes n Unit K t H (- square' (H * W) / #2) (H * B) in
    let Sum := around (real' Unit (total l BigZ.one BigZ.zero))
                      (count K * (exp' ((count d + #1) * (#3 * Drift)) - #1 + Unit)) in
    let Scale := #4 / (Pi * H) in
    let Tail := power (#77 / #100) d * exp' (- square' ((#2 * count K + #1) * H * W) / #2) in
    if (2 <=? d)%nat && (length l =? K)%nat && is_positive H && is_positive W && is_positive U && is_positive (#1 - Drift)
    then around (- Scale * Sum) (Scale * (#6 * H * W * exp' (- square' U / #2) + #2 * Tail)) else I.nai)%range.

  Theorem by_rule_correct Sigma s t B b places step K : 0 < s -> encloses Sigma s -> encloses B b ->
    encloses (by_rule Sigma t B places step K) (parity_gap (length t) s (one_neuron (map Q2R t) b)).
  Proof.
    intros Hs HS HB. unfold by_rule. set (n := BigZ.of_Z _). set (Unit := I.power_int _ _ _).
    set (W := (Sigma * _)%range). set (U := (_ / W)%range). set (l := nodes _ _ _ _ _ _ _).
    set (th := map Q2R t). set (h := Q2R step). set (w := s * magnitude th).
    assert (Hn : (0 <= BigZ.to_Z n)%Z) by (unfold n; now rewrite BigZ.spec_of_Z).
    assert (HUnit : encloses Unit (unit n)) by apply encloses_unit.
    assert (HH : encloses (ratio step) h) by enclose. assert (HW : encloses W w) by (unfold W, w, th; enclose).
    assert (HU : encloses U ((PI / h - 3 / 2 * sum_of Rabs th - Rabs b) / w)) by (unfold U, th; enclose).
    destruct (_ && _) eqn:Ok; [| apply encloses_nai]. rewrite !andb_true_iff, Nat.leb_le, Nat.eqb_eq in Ok.
    destruct Ok as (((((Hd & Count) & Hh) & Hw) & Hu) & Small).
    apply (is_positive_sound _ (1 - drift n K)) in Small; [| unfold drift; enclose].
    pose proof (midpoint_rule s b h th ltac:(unfold th; now rewrite map_length) Hs (is_positive_sound _ _ Hh HH)
      (is_positive_sound _ _ Hw HW) (is_positive_sound _ _ Hu HU) K) as Rule.
    fold w in Rule. replace (length th) with (length t) in Rule by (symmetry; apply map_length).
    apply (encloses_around _ _ _ _ _ Rule); [| unfold odd; enclose].
    apply J.mul_correct; [change (encloses (- (#4 / (PI' * ratio step)))%range (- (4 / (PI * h)))); enclose |].
    assert (Table := nodes_correct n Unit K Hn HUnit ltac:(lra) t (ratio step) (- square' (ratio step * W) / #2)%range
      (ratio step * B)%range s b h HH ltac:(enclose) ltac:(fold th w; enclose)).
    apply (total_from_start n Hn) in Table. fold l in Table. rewrite Count in Table.
    apply (encloses_around _ _ _ _ _ Table); [now apply encloses_real | unfold drift; enclose].
  Qed.
End Precision.
