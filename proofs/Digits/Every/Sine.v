(** The cases and the rates of the sine pair, for a claim of any form that L23 allows. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz List Bool.
From Certsep Require Import Statements Meaning Constants.Widths Ground.Basics Ground.Gaussian.
From Certsep.Sine Require Import Angle Networks Tails.
From Certsep.Digits Require Import Ranges Constants Claims Sine.Profile Sine.Trough Sine.Kernel.
From Certsep.Digits.Every Require Import Formulas Tail Cases Features.
Import ListNotations.
Local Open Scope R_scope.

Definition model (d : nat) (env : list R) : Prop := let s := nth 0 env 1 in
  sine_width d s /\ is_D2 0 d (sine d s) (nth 1 env 1) /\ is_D2b 0 d (sine d s) (nth 2 env 1)
  /\ is_DH 0 d (sine d s) (nth 3 env 1) /\ is_DNTK d (sine d s) (nth 4 env 1).

Section Precision.
  Context {p : Precision}.
  Variables (n : Z) (lo hi : Q).
  Local Notation N := (Z.to_nat n).
  Local Notation at_width := (with_width N (sine_sigma' N lo hi)).

  Variables (two : list (Q * Q * series)) (biased : list (list (Q * series))) (mmd ntk : list (nat * nat * (nat * nat))).

  Definition distances (Sigma : range) : list range :=
    let Ell := frequency' N in let Two := wanted (fun '(b1, b2, how) => two_layer' Sigma Ell N 0 b1 b2 how) two in
    [Sigma; Two; wanted (with_bias' Sigma Ell N 0 Two) biased;
     wanted (fun '(first, second) => mmd' Sigma Ell N 0 first second) mmd; wanted (fun '(first, second) => ntk' Sigma Ell N first second) ntk].

  Lemma distances_sound Xs : at_width distances = Some Xs -> exists env, model N env /\ Forall2 encloses Xs env.
  Proof.
    intros (Hd & s & Width & HS & <-)%(with_width_sound _ _ _ _ _ (sine_sigma_found _ _ _)). pose proof (proj1 Width) as Hs.
    destruct (standard_claims N Hd) as (s' & ? & ? & ? & ? & Width' & Some2 & Some2b & SomeH & SomeNTK & _).
    replace s' with s in * by (apply Rle_antisym; apply (sine_width_antitone N N); easy || lia). rewrite <- RMicromega.Q2R_0 in Some2, Some2b, SomeH.
    pose proof (sqrt_lt_R0 _ (lt_0_INR N ltac:(lia))). assert (encloses (frequency' N) (sqrt (INR N))) by (unfold frequency'; enclose).
    unfold distances. cbv zeta. set (Two := wanted _ two). set (Biased := wanted _ biased). set (Plain := wanted _ mmd). set (Tangent := wanted _ ntk).
    assert (Known : known (is_D2 (Q2R 0) N (sine N s)) Two).
    { apply (wanted_known _ _ _ (ex_intro _ _ Some2)). intros [[] ?]. apply (two_layer_found _ _ _ _ s (sqrt (INR N))); assumption. }
    assert (known (is_D2b (Q2R 0) N (sine N s)) Biased) as (D2b & Is2b & ?).
    { apply (wanted_known _ _ _ (ex_intro _ _ Some2b)). intro. apply (with_bias_found _ _ _ _ s (sqrt (INR N))); assumption. }
    assert (known (is_DH (Q2R 0) N (sine N s)) Plain) as (DH & IsH & ?).
    { apply (wanted_known _ _ _ (ex_intro _ _ SomeH)). intros []. apply (mmd_found _ _ s (sqrt (INR N))); assumption. }
    assert (known (is_DNTK N (sine N s)) Tangent) as (DNTK & IsNTK & ?).
    { apply (wanted_known _ _ _ (ex_intro _ _ SomeNTK)). intros []. apply (ntk_found _ _ s (sqrt (INR N))); assumption. }
    destruct Known as (D2 & Is2 & ?). rewrite RMicromega.Q2R_0 in Is2, Is2b, IsH. exists [s; D2; D2b; DH; DNTK].
    split; [exact (conj Width (conj Is2 (conj Is2b (conj IsH IsNTK)))) | each; assumption].
  Qed.

  Definition case' : case model := Build_case model n (fun _ => at_width distances) distances_sound.

  (** A number just above the width *)
  Variable top : Q.

  (** Proposition 5 and the rate in place of L24; the standard rate in place of L25, and L49; and L51 *)
  Definition options (Sigma : range) : list (list rate) :=
    let shape := (#1 / (Dim * Unary Ln Dim))%formula in let base := (Ratio top ** #2 / (#2 * Unary Exp #1))%formula in
   (let K := sqrt' (count N) / Sigma in let fits := is_positive (ratio top - Sigma) in
    let Trough := #2 * (Sigma * ln' (count N)) * (exp' (- square' (PI' / #2 / K) / #2) / sqrt' (#2 * PI') * (#1 - #15 / square' K))
      / sqrt' (#1 + square' (PI' / #2 / sqrt' (count N))) in
    let below := Below (#1 / #2) shape :: if is_positive (K - #4) then [Below Trough shape] else [] in
    [[]; below; below;
     Above (#6 / #5) (#1 / #2 ** (Dim / #4)) :: if fits then [Above (#117 / #100) (Dim ** (#1 / #4) * base ** ((Dim - #2) / #4))] else [];
     if fits && (4 <=? N)%nat && is_positive (#7 / #10 - Sigma)
     then [Above (#84 / #100) (Dim ** (#3 / #4) * base ** ((Dim - #4) / #4))] else []])%range.

  Lemma options_sound rates k d : at_width options = Some rates -> k = kappa -> (2 <= N <= d)%nat ->
    exists env, model d env /\ Forall2 (has_rates k (INR d)) env rates.
  Proof.
    intros (_ & sn & Start & HS & <-)%(with_width_sound _ _ _ _ _ (sine_sigma_found _ _ _)) _ Order. revert HS. generalize (sine_sigma' N lo hi). intros Sigma HS.
    destruct (standard_claims d ltac:(lia)) as (s & D2 & D2b & DH & DNTK & Width & Two & Biased & Plain & Tangent & Standard & Pos & Between & Rate).
    exists [s; D2; D2b; DH; DNTK]. split; [exact (conj Width (conj Two (conj Biased (conj Plain Tangent)))) |].
    destruct Standard as (Least & _ & Most & Decay & _ & _ & Kernels). pose proof (proj1 Width) as Hs. pose proof (sine_width_antitone N d sn s ltac:(lia) Start Width) as Narrower.
    pose proof (le_INR 2 d ltac:(lia)) as Size. simpl in Size. pose proof (ln_positive (INR d) ltac:(lra)).
    assert (0 < 1 / (2 * INR d * ln (INR d))) by (apply Rdiv_lt_0_compat; nra).
    unfold options. cbv zeta. set (below := Below _ _ :: _). assert (Both : forall D, D2b <= D -> Forall (bounds k (INR d) D) below).
    { intros D Le. unfold below. each; [exists (1 / 2); split; [| enclose] | destruct is_positive eqn:Large; each].
      - apply Rle_trans with (1 / (2 * INR d * ln (INR d))); [right; simpl; field |]; lra.
      - apply (is_positive_sound _ (sqrt (INR N) / sn - 4)) in Large; [| enclose]. exists (trough_rate N sn). split; [| unfold trough_rate, phi; enclose].
        exact (Rle_trans _ _ _ (D2b_ge _ _ _ _ Biased (D2_from N d sn s Order Start Width ltac:(lra))) Le). }
    assert (Base : 0 < s ^ 2 / (2 * exp 1)) by (apply Rdiv_lt_0_compat; [| generalize (exp_pos 1)]; nra).
    assert (Wider : forall c e y, is_positive (ratio top - Sigma)%range = true -> 0 <= c -> 0 <= y ->
      c * INR d ** e * (s ^ 2 / (2 * exp 1)) ** y <= c * (INR d ** e * (Q2R top ** 2 / (2 * exp 1)) ** y)).
    { intros c e y Fits Hc Hy. apply (is_positive_sound _ (Q2R top - sn)) in Fits; [| enclose]. rewrite raised_whole. change (powerRZ ?x 2) with (x ^ 2).
      assert (s ^ 2 / (2 * exp 1) <= Q2R top ^ 2 / (2 * exp 1)) by (apply Rmult_le_compat_r; [left; apply Rinv_0_lt_compat; generalize (exp_pos 1) |]; nra).
      rewrite Rmult_assoc, !raised_positive by lra.
      apply Rmult_le_compat_l, Rmult_le_compat_l, exp_le, Rmult_le_compat_l, Rcomplements.ln_le; auto using Rlt_le, exp_pos. }
    clearbody below. each; try (apply Both); try lra; [| destruct (is_positive (ratio top - Sigma)%range); each | destruct andb eqn:Ok; each].
    - exists (6 / 5). split; [cbn [meaning]; lra | enclose].
    - exists (117 / 100). split; [| enclose]. eapply Rle_trans; [| apply Wider; easy || cbn [meaning]; lra].
      rewrite raised_whole in Decay. change (powerRZ s 2) with (s ^ 2) in Decay. cbn [meaning]. lra.
    - apply andb_prop in Ok as [[Fits Large%Nat.leb_le]%andb_prop Small]. apply (is_positive_sound _ (7 / 10 - sn)) in Small; [| enclose].
      exists (84 / 100). split; [| enclose]. pose proof (le_INR 4 d ltac:(lia)) as Four. simpl in Four.
      eapply Rle_trans; [| apply Wider; assumption || cbn [meaning]; lra]. cbn [meaning]. rewrite !raised_positive by lra.
      apply Rsqr_incr_0_var; [| left; do 2 (apply Rmult_lt_0_compat; [| apply exp_pos]); lra]. rewrite !Rsqr_pow2.
      apply (Rle_trans _ _ _ (Rate ltac:(lia) ltac:(lra))). rewrite <- (Rpower_1 (INR d)) at 1 by lra.
      rewrite <- !Rpower_sqrt, <- Rpower_plus, !Rpow_mult_distr by lra. unfold Rpower. rewrite !exp_power, minus_INR by lia. simpl INR.
      right. f_equal; [f_equal |]; f_equal; field.
  Qed.

  Definition tail' : tail model (fun k => k = kappa) := Build_tail _ _ n (at_width options) options_sound.
End Precision.

Definition evidence' {p : Precision} tails (rough fine : list (case model)) : evidence model (fun k => k = kappa) :=
  Build_evidence _ _ p kappa' encloses_kappa (fun _ _ _ => false) (no_ties _) tails (rough_then_fine _ rough fine).

Ltac by_rates e := use_kappa; by_evidence e (eq_refl kappa).
