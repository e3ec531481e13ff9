(** The cases and the rates of the parity pair, for a claim of any form that L23 allows. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz List Bool.
From Certsep Require Import Statements Meaning Constants.Kappa.
From Certsep.Ground Require Import Gaussian Ramp Product.
From Certsep.Diagonal Require Import ClosedForm Fourier Best.
From Certsep.Depth Require Import Clip Ceiling Leak Suprema Positive Tails.
From Certsep.Digits Require Import Ranges Constants Claims Neuron Depth.Tilted Depth.TwoLayers Depth.ThreeLayers Depth.Facts.
From Certsep.Digits.Every Require Import Formulas Tail Cases Product Depth.
Import ListNotations.
Local Open Scope R_scope.

Definition model (d : nat) (env : list R) : Prop := let s := nth 0 env 1 in
  parity_width d s /\ is_D2 (Q2R 0) d (parity d s) (nth 1 env 1) /\ is_D3 (Q2R 0) d (parity d s) (nth 2 env 1).

Local Lemma D2_pos d s D : (2 <= d)%nat -> 0 < s -> is_D2 0 d (parity d s) D -> 0 < D.
Proof.
  intros Hd Hs Is. assert (Length : 0 < magnitude (repeat 1 d)) by (apply sqrt_lt_R0; rewrite dot_repeat; generalize (lt_0_INR d ltac:(lia)); lra).
  destruct (some_neuron four s (PI / 2) (repeat 1 d) Hs) as [b Gap]; [| easy | apply Forall_forall; intros x ->%repeat_spec; now left |].
  - rewrite modulus_four. apply Rabs_pos_lt, Rgt_not_eq, Rmult_lt_0_compat; [rewrite sin_PI2 | apply cos_gt_0]; generalize PI_RGT_0; lra.
  - rewrite repeat_length, <- parity_gap_four in Gap. exact (Rlt_le_trans _ _ _ (Rdiv_lt_0_compat _ _ Gap Length) (D2_ge_neuron d s Hs D Is _ _ Length)).
Qed.

Section Precision.
  Context {p : Precision}.
  Variables (n : Z) (lo hi : Q).
  Local Notation N := (Z.to_nat n).

  Variable two : list (Q * plan * list (plan * plan) * list (plan * Z)).
  Variable three : list (Q * Z * list (Q * plan) * list (Z * shape)).

  Definition distances (Sigma : range) : list range :=
    let Two := wanted (fun '(beta, pl, neighbours, sines) => D2' Sigma N 0 beta pl neighbours sines) two in
    [Sigma; Two; wanted (fun '(clip, cut, neurons, networks) => D3' Sigma N Two 0 (Qmake 1 8) clip cut neurons networks) three].

  Lemma distances_sound Xs : at_width n lo hi distances = Some Xs -> exists env, model N env /\ Forall2 encloses Xs env.
  Proof.
    intros (Hd & Sigma & s & Width & HS & <-)%at_width_sound. pose proof (proj1 Width) as Hs. unfold distances. set (Two := wanted _ two). set (Three := wanted _ three).
    assert (Known : known (is_D2 (Q2R 0) N (parity N s)) Two).
    { apply wanted_known; [rewrite RMicromega.Q2R_0; now apply D2_exists | intros [[[] ?] ?]; apply D2_found; assumption]. }
    assert (known (is_D3 (Q2R 0) N (parity N s)) Three) as (D3 & ? & ?).
    { apply wanted_known; [| intros [[[] ?] ?]; apply D3_found; assumption].
      eapply D3_exists, ceiling_any_d; [easy | rewrite RMicromega.Q2R_0; lra | lia]. }
    destruct Known as (D2 & ? & ?). exists [s; D2; D3]. split; [repeat (split; try assumption) | each; assumption].
  Qed.

  Definition case' : case model := Build_case model n (fun _ => at_width n lo hi distances) distances_sound.

  (** L21, L22 and L13 *)
  Definition options (Sigma : range) : list (list rate) :=
   (let share m := P' m * sqrt' (count m) / power kappa' m in let A := share N in let B := share (S N) in
    let Two := (A + B + abs' (A - B)) / #2 in let H := count N * Hbar' N in
    let Noise := noise' N Sigma (#1 / #6) in let Clip := #1 / #3 in
    [[]; [Above Two (Kappa ** Dim / Dim)];
     Below ((Clip * sqrt' (#2 / PI') - (Noise / square' (#1 / #6) + Noise / square' (#7 / #6))) / (#2 * sqrt' (#1 + square' Clip))) three_halves
     :: Above (#2 * H) inverse :: if (3 <=? N)%nat then [Above (H + Two * power kappa' N) inverse] else []])%range.

  Lemma options_sound rates k d : at_width n lo hi options = Some rates -> k = kappa -> (2 <= N <= d)%nat ->
    exists env, model d env /\ Forall2 (has_rates k (INR d)) env rates.
  Proof.
    intros (_ & Sigma & sn & Start & HS & <-)%at_width_sound -> Order. assert (Hd : (2 <= d)%nat) by lia.
    destruct (standard_claims d Hd) as (s & D2 & D3 & Width & Two & Three & Standard). pose proof (proj1 Width) as Hs.
    exists [s; D2; D3]. split; [exact (conj Width (conj Two Three)) |]. rewrite RMicromega.Q2R_0 in Two, Three.
    pose proof (lt_0_INR N ltac:(lia)). pose proof (le_INR _ _ (proj2 Order)). assert (Leak : -1 < 0 <= 0) by lra.
    assert (Pos : 0 < D3).
    { destruct Standard as (_ & _ & _ & Least%Rge_le & _). refine (Rlt_le_trans _ _ _ _ Least). rewrite raised_whole. apply Rdiv_lt_0_compat; simpl; nra. }
    clear Standard. pose proof (D2_le _ _ _ Two _ (D2_from N d s Order Hs)) as Rate. pose proof (D2_pos d s D2 Hd Hs Two).
    pose proof (encloses_kappa _ eq_refl). unfold options. cbv zeta. set (C := (_ / #2)%range). set (c := Rmax _ _) in Rate.
    assert (encloses C c) by (pose proof (encloses_P N); pose proof (encloses_P (S N)); unfold C, c, P_share; rewrite Rmax_by_abs; enclose).
    assert (encloses (Hbar' N) (Hbar N)) by (unfold Hbar', Hbar; enclose).
    assert (Height : Hbar d <= INR N * Hbar N * (1 / INR d)).
    { assert (2 <= sqrt 5) by (rewrite <- (sqrt_pow2 2) by lra; apply sqrt_le_1_alt; lra). pose proof (sqrt_lt_R0 20 ltac:(lra)).
      replace (_ * (1 / _)) with ((1 + (sqrt 5 - 7 / 5) / INR N) * 3 / (INR d * sqrt 20)) by (unfold Hbar; field; lra).
      apply Rmult_le_compat_r; [left; apply Rinv_0_lt_compat; nra |]. generalize (Rinv_le_contravar (INR N) (INR d)). unfold Rdiv. nra. }
    clearbody C c. each; [assumption | assumption | | assumption | | | destruct (Nat.leb_spec 3 N); each]; cbn [bounds meaning inverse three_halves].
    - exists c. now rewrite raised_count.
    - pose proof (D3_leaky 0 Leak _ _ _ _ (D3_by_clipping (1 / 3) s ltac:(lra) Hs d Hd) Three) as Clipped. rewrite Rplus_0_r, pow1, Rmult_1_l in Clipped.
      pose proof (sqrt_lt_R0 (1 + (1 / 3) ^ 2) ltac:(lra)). set (u := noise N sn (1 / 6)).
      exists ((1 / 3 * sqrt (2 / PI) - (u / (1 / 6) ^ 2 + u / (7 / 6) ^ 2)) / (2 * sqrt (1 + (1 / 3) ^ 2))). split; [| unfold u; enclose].
      apply clipping_rate with (6 := Clipped); [lia | lra | easy | nra |]. unfold noise_cost.
      generalize (fun t => noise_from N d sn s (1 / 6) t ltac:(lia) Start Width). fold u. intro Noise.
      generalize (Noise (1 / 6) ltac:(lra)) (Noise (7 / 6) ltac:(lra)).
      replace (- (1 / 6 / s)) with ((1 / 3 - 1 / 2) / s) by (field; lra). replace (- (7 / 6 / s)) with ((1 / 3 - 3 / 2) / s) by (field; lra). lra.
    - exists (2 * (INR N * Hbar N)). split; [| enclose]. generalize (D3_le _ _ _ _ Three _ (ceiling_any_d d s 0 Hs Leak ltac:(lia))). lra.
    - exists (INR N * Hbar N + c * kappa ^ N). split; [| enclose].
      pose proof (D3_le _ _ _ _ Three _ (ceiling_by_D2 d s 0 D2 ltac:(lia) Hs Leak Two)).
      assert (kappa ^ d <= kappa ^ N); [| pose proof (Rinv_0_lt_compat (INR d) ltac:(lra)); pose proof (pow_lt _ d kappa_pos)].
      { clear - Order. destruct Order as [_ Order]. induction Order; [lra |]. cbn [pow]. generalize kappa_lt_1 (pow_lt _ m kappa_pos). nra. }
      assert (0 < kappa ^ d / INR d <= kappa ^ N / INR d) by (unfold Rdiv; nra). assert (0 < c) by nra. unfold Rdiv in *. nra.
  Qed.

  Definition tail' : tail model (fun k => k = kappa) := Build_tail _ _ n (at_width n lo hi options) options_sound.
End Precision.

(** L44 *)
Local Definition plane (d : Z) (i j : nat) : bool := (d =? 2)%Z && match i, j with 1, 2 | 2, 1 => true | _, _ => false end%nat.

Lemma plane_sound d i j env : plane d i j = true -> model (Z.to_nat d) env -> nth i env 1 = nth j env 1.
Proof.
  intros [->%Z.eqb_eq Both]%andb_prop ([Hs _] & Two & Three). pose proof (plane_tie _ _ _ _ _ Two Three Hs eq_refl).
  now destruct i as [| [| [|]]], j as [| [| [|]]].
Qed.

Definition evidence' {p : Precision} tails (rough fine : list (case model)) : evidence model (fun k => k = kappa) :=
  Build_evidence _ _ p kappa' encloses_kappa plane plane_sound tails (rough_then_fine _ rough fine).

Ltac by_rates e := use_kappa; by_evidence e (eq_refl kappa).
