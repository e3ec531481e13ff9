(** The smoothed ReLU far below 0, to a relative error, by the asymptotic series of the normal tail. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Digits.Ranges.
From Certsep.Ground Require Import Basics Gaussian Ramp.
Local Open Scope R_scope.

Fixpoint far_term (k : nat) (z : R) : R :=
  match k with O => / z | S j => - far_term j z * (2 * INR j + 1) / z ^ 2 end.
Fixpoint far_sum (k : nat) (z : R) : R := match k with O => 0 | S j => far_sum j z + far_term j z end.
Definition remainder (k : nat) (z : R) : R := Phi (- z) - phi z * far_sum k z.

Lemma far_term_derive k (z : R) : 0 < z -> is_derive (far_term k) z (- (2 * INR k + 1) * far_term k z / z).
Proof.
  intro Hz. induction k as [| k IH]; [simpl; auto_derive; [| field]; lra |].
  change (far_term (S k)) with (fun z => - far_term k z * (2 * INR k + 1) / z ^ 2).
  remember (far_term k) as t. rewrite S_INR. auto_derive; [repeat split; [eexists; apply IH | nra] |].
  rewrite (is_derive_unique (fun x : R => t x) _ _ IH). field. lra.
Qed.

Lemma remainder_derive k (z : R) : 0 < z -> is_derive (remainder k) z (- phi z * z * far_term k z).
Proof.
  intro Hz. induction k as [| k IH]; [unfold remainder; simpl; auto_derive; [easy | rewrite phi_even; field; lra] |].
  apply (is_derive_ext (fun z => remainder k z - phi z * far_term k z)); [intro; unfold remainder; simpl; ring |].
  pose proof (far_term_derive k z Hz) as Term. cbn [far_term]. remember (far_term k) as t. remember (remainder k) as r.
  auto_derive; [repeat split; eexists; eassumption |].
  rewrite (is_derive_unique (fun x : R => t x) _ _ Term), (is_derive_unique (fun x : R => r x) _ _ IH). field. lra.
Qed.

Lemma far_term_sign k z : 0 < z -> 0 <= (-1) ^ k * far_term k z.
Proof.
  intro Hz. induction k as [| k IH]; [generalize (Rinv_0_lt_compat z Hz); simpl; lra |]. cbn [far_term].
  replace (_ * _) with ((-1) ^ k * far_term k z * (2 * INR k + 1) / z ^ 2) by (simpl; field; lra).
  generalize (pos_INR k). intro. apply Rdiv_le_0_compat; nra.
Qed.

Lemma remainder_vanishes k : is_lim (remainder k) p_infty 0.
Proof.
  assert (Density : forall x, Rabs (phi x) <= 1).
  { intro x. generalize (phi_pos x) (phi_le_exp x) (exp_le (- x ^ 2 / 2) 0 ltac:(nra)). rewrite exp_0. split_Rabs; lra. }
  assert (Term : forall j, exists C, forall x, 1 < x -> Rabs (x * far_term j x) <= C).
  { induction j as [| j [C IH]]; [exists 1; intros; simpl; rewrite Rinv_r, Rabs_R1; lra |].
    exists (C * Rabs (2 * INR j + 1) * 1). intros x Hx. cbn [far_term].
    replace (x * _) with (- (x * far_term j x * (2 * INR j + 1) * / x ^ 2)) by (field; lra). rewrite Rabs_Ropp.
    apply Rabs_mult_le; [apply Rabs_mult_le; [auto | lra] |].
    rewrite Rabs_pos_eq, <- Rinv_1; [apply Rinv_le_contravar | left; apply Rinv_0_lt_compat]; nra. }
  assert (exists C, forall x, 1 < x -> Rabs (x * remainder k x) <= C) as [C Bound].
  { induction k as [| k [C IH]].
    - exists 1. intros x Hx. unfold remainder. simpl. generalize (Phi_tail_le x ltac:(lra)).
      rewrite <- Rle_div_r by lra. generalize (Phi_bounds (- x)) (Density x). split_Rabs; nra.
    - destruct (Term k) as [D HD]. exists (C + 1 * D). intros x Hx.
      replace (x * _) with (x * remainder k x + - (phi x * (x * far_term k x))) by (unfold remainder; simpl; ring).
      apply Rabs_plus_le; [| rewrite Rabs_Ropp; apply Rabs_mult_le]; auto. }
  apply (is_lim_of_rate _ _ C). intros x Hx. generalize (Bound x Hx). split_Rabs; nra.
Qed.

Lemma remainder_sign k z : 0 < z -> 0 <= (-1) ^ k * remainder k z.
Proof.
  intro Hz. rewrite <- (Rmult_0_r ((-1) ^ k)).
  refine (is_lim_le_loc _ _ p_infty _ _ _ (is_lim_scal_l _ ((-1) ^ k) _ _ (remainder_vanishes k)) (is_lim_const _ _)).
  exists z. intros y Hy. apply Ropp_le_cancel. rewrite !Ropp_mult_distr_l.
  apply (increasing_of_derive (fun x => - (-1) ^ k * remainder k x) (fun x => - (-1) ^ k * (- phi x * x * far_term k x)));
    [lra | intros x Hx; apply is_derive_scal, remainder_derive; lra |].
  intros x Hx. generalize (far_term_sign k x ltac:(lra)) (Rmult_lt_0_compat _ x (phi_pos x) ltac:(lra)). nra.
Qed.

Theorem far_series k z : 0 < z -> Rabs (Phi (- z) - phi z * far_sum k z) <= Rabs (phi z * far_term k z).
Proof.
  intro Hz. generalize (remainder_sign k z Hz) (remainder_sign (S k) z Hz) (pow_1_abs k).
  unfold remainder. cbn [far_sum pow]. rewrite Rmult_plus_distr_l. intros This Next Sign.
  assert ((-1) ^ k = 1 \/ (-1) ^ k = -1) as [Is | Is] by (revert Sign; clear; split_Rabs; lra);
    rewrite Is in This, Next; clear Sign; split_Rabs; lra.
Qed.

Section Precision.
  Context {p : Precision}.

  Definition phi' (Z : range) : range := (exp' (- square' Z / #2) / sqrt' (#2 * PI'))%range.
  Lemma encloses_phi Z z : encloses Z z -> encloses (phi' Z) (phi z).
  Proof. intro. unfold phi', phi. enclose. Qed.

  Fixpoint far_series' (k : nat) (Z Square : range) : range * range :=
    match k with
    | O => (#1 / Z, #0)
    | S j => let (Term, Sum) := far_series' j Z Square in (- Term * (#2 * count j + #1) / Square, Sum + Term)
    end%range.

  Definition far_ramp' (terms : nat) (X : range) : range :=
   (let Z := - X in let Density := phi' Z in let series := far_series' terms Z (square' Z) in
    if is_positive Z then X * around (Density * snd series) (abs' (Density * fst series)) + Density else I.nai)%range.

  Lemma encloses_far_ramp terms X x : encloses X x -> encloses (far_ramp' terms X) (ramp x).
  Proof.
    intro HX. unfold far_ramp'. destruct is_positive eqn:Below; [| apply encloses_nai].
    apply (is_positive_sound _ (- x)) in Below; [| enclose]. set (series := far_series' _ _ _).
    assert (encloses (fst series) (far_term terms (- x)) /\ encloses (snd series) (far_sum terms (- x))) as [].
    { unfold series. clear series. induction terms as [| k IH]; cbn [far_series' far_term far_sum].
      - rewrite <- (Rmult_1_l (/ _)). cbn [fst snd]. split; enclose.
      - destruct far_series', IH. cbn [fst snd] in *. split; enclose. }
    assert (encloses (phi' (- X)%range) (phi (- x))) by (apply encloses_phi; enclose).
    unfold ramp. rewrite <- (phi_even x). apply J.add_correct; [apply J.mul_correct |]; try easy.
    rewrite <- (Ropp_involutive x) at 1. apply (encloses_around _ _ _ _ _ (far_series terms _ Below)); enclose.
  Qed.
End Precision.

#[global] Hint Resolve encloses_phi encloses_far_ramp : ranges.
