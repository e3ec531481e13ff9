(** The functional S of L13 at a fixed noise, here called [rise]. It bounds the gap, is sublinear,
    does not grow under an activation, and is at most H on a unit linear form. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Product.
From Certsep.Depth Require Import Layers Flip Coupling.
Import ListNotations.
Local Open Scope R_scope.

Section Rise.
  Variables (f : factor) (pairs : coupling) (d : nat).
  Hypotheses (coupled : couples f pairs) (d_pos : (1 <= d)%nat).

  Let overall e (G : list (R * R) -> vector -> R) : R :=
    weighted pairs d (fun ps => / sum_of rate ps * tilted e d (G ps)).
  Let drop (F : vector -> R) ps : vector -> R := flip ps (fun c => F (place ps c)).

  (** With e = 1 or -1 only the centres of that sign count, and with e = 0 all do. *)
  Definition rise (e : R) (F : vector -> R) : R := 2 * overall e (fun ps c => relu (drop F ps c)).

  Local Lemma overall_le e G G' : -1 <= e <= 1 ->
    (forall ps c, drawn pairs d ps -> length c = d -> G ps c <= G' ps c) -> overall e G <= overall e G'.
  Proof.
    intros He H. apply weighted_le; [apply coupled |]. intros ps Drawn.
    apply Rmult_le_compat_l, tilted_le; auto.
    now apply Rlt_le, Rinv_0_lt_compat, (rates_pos f pairs coupled d).
  Qed.

  Local Lemma overall_lin e a b G G' H : (forall ps c, H ps c = a * G ps c + b * G' ps c) ->
    overall e H = a * overall e G + b * overall e G'.
  Proof.
    intro E. apply weighted_lin. intros ps _. rewrite (tilted_lin e d a b (G ps) (G' ps)) by easy. ring.
  Qed.

  Local Lemma overall_drop e F : overall e (drop F) = e * weighted f d F.
  Proof.
    rewrite (weighted_by_pairs f pairs coupled), <- weighted_scal. apply weighted_ext. intros ps Drawn.
    pose proof (rates_pos f pairs coupled d ps d_pos Drawn). destruct Drawn as [Size _].
    unfold tilted, drop. rewrite <- Size, !flip_mean by auto. unfold vector. field. lra.
  Qed.

  Lemma rise_const e y : rise e (fun _ => y) = 0.
  Proof.
    unfold rise. rewrite (overall_lin e 0 0 (fun _ _ => 0) (fun _ _ => 0)); [ring |].
    intros. unfold drop. rewrite flip_const, relu_pos_eq; lra.
  Qed.

  Lemma rise_opp e F : rise e (fun x => - F x) = rise e F - 2 * e * weighted f d F.
  Proof.
    unfold rise. rewrite (overall_lin e 1 (-1) (fun ps c => relu (drop F ps c)) (drop F)),
      overall_drop; [ring |].
    intros ps c. unfold drop.
    rewrite (flip_lin (-1) 0 ps (fun c => F (place ps c)) (fun _ => 0)) by (intros; ring).
    rewrite !relu_abs. unfold vector. split_Rabs; lra.
  Qed.

  Lemma rise_nonneg e F : -1 <= e <= 1 -> 0 <= rise e F.
  Proof.
    intro He. rewrite <- (rise_const e 0). apply Rmult_le_compat_l, overall_le; [lra | easy |].
    intros. unfold drop at 1. rewrite flip_const, relu_pos_eq by lra. apply relu_nonneg.
  Qed.

  Lemma rise_bounds_gap e sign F : -1 <= e <= 1 -> sign = 1 \/ sign = -1 ->
    (sign + e) * weighted f d F <= rise e F.
  Proof.
    intros He Sign. replace (rise e F) with ((1 + e) / 2 * rise 1 F + (1 - e) / 2 * rise (-1) F).
    - generalize (rise_nonneg 1 F) (rise_nonneg (-1) F) (rise_nonneg 1 (fun x => - F x))
        (rise_nonneg (-1) (fun x => - F x)). rewrite !rise_opp. destruct Sign as [-> | ->]; nra.
    - unfold rise. rewrite <- !Rmult_assoc, <- !(Rmult_comm 2), !Rmult_assoc, <- Rmult_plus_distr_l.
      f_equal. symmetry. apply weighted_lin. intros. unfold tilted. lra.
  Qed.

  Variable e : R.
  Hypothesis e_range : -1 <= e <= 1.

  Lemma rise_sublinear a F G H : 0 <= a -> (forall x, H x = a * F x + G x) ->
    rise e H <= a * rise e F + rise e G.
  Proof.
    intros Ha E. unfold rise.
    enough (overall e (fun ps c => relu (drop H ps c))
            <= a * overall e (fun ps c => relu (drop F ps c))
              + 1 * overall e (fun ps c => relu (drop G ps c))) by lra.
    erewrite <- overall_lin by reflexivity. apply overall_le; [easy |]. intros ps c _ _. unfold drop.
    rewrite (flip_lin a 1 ps (fun c => F (place ps c)) (fun c => G (place ps c)))
      by (intros; rewrite E; ring).
    rewrite <- relu_scal, !relu_abs by easy. unfold vector. split_Rabs; lra.
  Qed.

  Lemma rise_leaky leak F : -1 <= leak <= 0 -> rise e (fun x => leaky leak (F x)) <= rise e F.
  Proof.
    intro Leak. apply Rmult_le_compat_l, overall_le; [lra | easy |]. intros ps c Drawn _.
    apply Rmax_lub; [apply relu_nonneg |].
    apply (flip_leaky leak ps (fun c => F (place ps c)) c Leak
      (rates_nonneg f pairs coupled d ps Drawn)).
  Qed.

  Hypothesis independent : (3 <= d)%nat \/ e = 0.

  Local Lemma slopes_square u ps : dot (slopes u ps) (slopes u ps) = shares u ps.
  Proof.
    unfold slopes, shares. induction (combine u ps) as [| [t [middle half]] l IH]; [easy |].
    cbn [map]. rewrite dot_cons, sum_of_cons, IH. unfold rate. cbn [fst snd].
    destruct (Req_dec half 0) as [-> | ]; [rewrite pow_i, Rinv_0 by lia; ring | now field].
  Qed.

  Local Lemma linear_size u M : length u = d -> magnitude u < M ->
    overall e (fun ps c => Rabs (dot (slopes u ps) c)) <= M * ceiling_H pairs d.
  Proof.
    intros Size Longer. pose proof (magnitude_nonneg u). pose proof (lt_0_INR d d_pos) as Hd.
    set (g := fun y => / sqrt (INR d * y) / y).
    assert (Mean : INR d * weighted pairs d (fun ps => shares u ps * g (sum_of rate ps))
                   = magnitude u ^ 2 * ceiling_H pairs d).
    { rewrite <- Size, exchangeable, magnitude_sqr, Size by lia. f_equal. apply weighted_ext.
      intros ps Y%(rates_pos f pairs coupled); [| easy]. unfold g.
      generalize (/ sqrt (INR d * sum_of rate ps)).
      intro. field. lra. }
    apply Rle_trans with (INR d / (2 * M) * weighted pairs d (fun ps =>
      shares u ps * g (sum_of rate ps))
                          + M / 2 * ceiling_H pairs d).
    - unfold ceiling_H. erewrite <- weighted_lin by reflexivity. apply weighted_le; [apply coupled |].
      intros ps Drawn. pose proof (rates_pos f pairs coupled d ps d_pos Drawn) as HY. unfold g.
      set (Y := sum_of rate ps) in *. assert (root := sqrt_lt_R0 (INR d * Y) ltac:(nra)).
      assert (Length : length (slopes u ps) = d)
        by (unfold slopes; rewrite map_length, combine_length, (proj1 Drawn); lia).
      eapply Rle_trans; [apply Rmult_le_compat_l; [now apply Rlt_le, Rinv_0_lt_compat |] |].
      + apply (tilted_size e d _ (M * Y / sqrt (INR d * Y))); try easy. apply Rdiv_lt_0_compat; nra.
      + rewrite slopes_square. assert (Square := sqrt_sqrt (INR d * Y) ltac:(nra)).
        set (r := sqrt _) in *. replace (INR d) with (r * r / Y) by (rewrite Square; field; lra).
        right. field. lra.
    - replace (INR d / _ * _) with (magnitude u ^ 2 / M / 2 * ceiling_H pairs d)
        by (apply (Rmult_eq_reg_l (2 * M)); [field_simplify; lra | lra]).
      assert (magnitude u ^ 2 / M <= M) by (apply Rcomplements.Rle_div_l; nra).
      generalize (ceiling_H_nonneg f pairs coupled d d_pos). nra.
  Qed.

  Lemma rise_affine F u y : length u = d -> (forall x, length x = d -> F x = y + dot u x) ->
    rise e F <= magnitude u * ceiling_H pairs d.
  Proof.
    intros Size E. pose proof (ceiling_H_nonneg f pairs coupled d d_pos) as HH.
    assert (Linear : e * weighted f d F = 0).
    { destruct independent as [Hd | ->]; [apply Rmult_eq_0_compat_l | ring].
      rewrite <- (balanced_affine f d y u (couples_balanced f pairs coupled)) by lia.
      apply weighted_ext. intros c []. auto. }
    unfold rise. rewrite (overall_lin e (/ 2) (/ 2) (drop F) (fun ps c => Rabs (drop F ps c)))
      by (intros; rewrite relu_abs; lra).
    rewrite overall_drop, Linear. apply le_epsilon. intros eps Heps.
    assert (Step : 0 < eps / (ceiling_H pairs d + 1)) by (apply Rdiv_lt_0_compat; lra).
    assert (eps / (ceiling_H pairs d + 1) * (ceiling_H pairs d + 1) = eps) by (field; lra).
    assert (Bound := linear_size u (magnitude u + eps / (ceiling_H pairs d + 1)) Size ltac:(lra)).
    enough (overall e (fun ps c => Rabs (drop F ps c))
      <= overall e (fun ps c => Rabs (dot (slopes u ps) c))) by lra.
    apply overall_le; [easy |]. intros ps c [Length _] Hc. unfold drop.
    rewrite (flip_affine u ps _ y); [lra | congruence | congruence |].
    intros. apply E. rewrite place_length; congruence.
  Qed.
End Rise.
