(** The cases and the rates of the product pair of any factor (L13, L42.2, L43). *)

From Coq Require Import Reals QArith Qabs Qreals Lra Lia Psatz List Bool.
From Certsep Require Import Statements Meaning Constants.Widths.
From Certsep.Ground Require Import Vectors Ramp Product.
From Certsep.Diagonal Require Import Fourier Best.
From Certsep.Depth Require Import Binomial Crossings Coupling Ceiling Leak Suprema Positive Tails.
From Certsep.Digits Require Import Ranges Claims Rationals Product.Rule Product.Gaps Product.TwoLayers Product.Ceiling Product.ThreeLayers.
From Certsep.Digits Require Product.Kappa.
From Certsep.Digits.Every Require Import Formulas Tail Cases Product.
Import ListNotations.
Local Open Scope R_scope.

Section Factor.
  Variable f : list (Q * Q).
  Local Notation rho s := (product (reals f) s).

  Definition model (d : nat) (env : list R) : Prop := let s := nth 0 env 1 in
    parity_width d s /\ is_D2 (Q2R 0) d (rho s) (nth 1 env 1) /\ is_D3 (Q2R 0) d (rho s) (nth 2 env 1).

  Definition is_top (K : range) (k : R) : Prop :=
    ((forall u, Kappa.modulus f u <= k) /\ exists u, Kappa.modulus f u = k) /\ encloses K k.

  Local Lemma same_modulus u : Kappa.modulus f u = modulus (reals f) u.
  Proof. unfold modulus, Complex.Cmod, transform, reals. cbn [fst snd]. now rewrite !sum_of_map. Qed.

  Local Lemma both_exist l d s : couples (reals f) l -> (2 <= d)%nat -> 0 < s ->
    (exists D, is_D2 0 d (rho s) D) /\ exists D, is_D3 0 d (rho s) D.
  Proof.
    intros Coupled Hd Hs. split; [| eapply D3_exists, (product_ceiling _ _ d s 0 Coupled); [lia | easy | lra]].
    set (size := sum_of (fun e => Rabs (snd e)) (reals f)). edestruct (D2_of_bound (reals f) d s Hs) as (D & Is & _); [| eauto].
    apply (D2_by_spread _ (sqrt (size ^ 2 + size ^ 2)) d s (couples_balanced _ _ Coupled)); [| easy ..]. intro u.
    apply sqrt_le_1_alt, Rplus_le_compat; apply pow_maj_Rabs, sum_of_abs_le; intros e _; rewrite Rabs_mult;
      [generalize (Basics.Rabs_cos_le (u * fst e)) | generalize (Basics.Rabs_sin_le (u * fst e))]; generalize (Rabs_pos (snd e)); nra.
  Qed.

  Local Lemma both_pos d s u D2 D3 : (2 <= d)%nat -> 0 < s -> 0 < modulus (reals f) u ->
    is_D2 0 d (rho s) D2 -> is_D3 0 d (rho s) D3 -> 0 < D2 /\ 0 < D3.
  Proof.
    intros Hd Hs Hu Two Three. pose proof (lt_0_INR d ltac:(lia)). pose proof (root_pos d ltac:(lia)) as Root.
    destruct (some_neuron _ s u (halves 1 (- (1)) d) Hs Hu) as [b Gap].
    - apply sqrt_lt_R0. rewrite halves_dot. lra.
    - apply Forall_forall. intros x [-> %repeat_spec | -> %repeat_spec]%in_app_or; auto.
    - rewrite halves_length in Gap. assert (Pos : 0 < alternating_gap (reals f) d s b) by now apply Rdiv_lt_0_compat.
      split; [generalize (D2_ge_alternating _ d s Hd Hs _ Two b); lra |].
      refine (Rlt_le_trans _ _ _ _ (D3_leaky 0 ltac:(lra) _ _ _ _ (D3_by_alternating _ d s b Hs ltac:(lia)) Three)).
      apply Rmult_lt_0_compat, Rdiv_lt_0_compat, sqrt_lt_R0; nra.
  Qed.
End Factor.

Section Precision.
  Context {p : Precision}.
  Variables (f : list (Q * Q)) (K : range) (n : Z) (lo hi : Q).
  (** L12's crossings and the opposite of the first mass's sign, and L13's coupling and its largest half distance *)
  Variables (ts : list Q) (m : Q) (pairs : list (Q * Q * Q)) (largest : Q).
  Local Notation N := (Z.to_nat n).
  Local Notation rho s := (product (reals f) s).

  Variables (two : list (Q * method * method * method)) (three : list (Q * Q * Z * list (Q * method))).

  Definition distances (Sigma : range) : list range :=
    let Two := wanted (fun '(beta, how, fewer, more) => D2' f Sigma N 0 beta how fewer more) two in
    [Sigma; Two; wanted (fun '(a, far, cut, neurons) => D3' f Sigma N Two 0 a ts m far cut neurons pairs largest) three].

  Lemma distances_sound Xs : (if couples' f pairs then at_width n lo hi distances else None) = Some Xs ->
    exists env, model f N env /\ Forall2 encloses Xs env.
  Proof.
    destruct couples' eqn:Coupled; [| discriminate]. intros (Hd & Sigma & s & Width & HS & <-)%at_width_sound. pose proof (proj1 Width) as Hs.
    destruct (both_exist f _ N s (couples_sound _ _ Coupled) Hd Hs) as [Some2 Some3]. rewrite <- RMicromega.Q2R_0 in Some2, Some3.
    unfold distances. set (Two := wanted _ two). set (Three := wanted _ three).
    assert (Known : known (is_D2 (Q2R 0) N (rho s)) Two) by (apply (wanted_known _ _ _ Some2); intros [[[] ?] ?]; apply D2_found; assumption).
    assert (known (is_D3 (Q2R 0) N (rho s)) Three) as (D3 & ? & ?) by (apply (wanted_known _ _ _ Some3); intros [[[] ?] ?]; apply D3_found; assumption).
    destruct Known as (D2 & ? & ?). exists [s; D2; D3]. split; [repeat (split; try assumption) | each; assumption].
  Qed.

  Definition case' : case (model f) := Build_case _ n (fun _ => if couples' f pairs then at_width n lo hi distances else None) distances_sound.

  (** L43, for slopes of half width a *)
  Variable a : Q.
  Local Definition room : Q := Qmake 1531 10000.

  Definition clipped (Sigma : range) : list rate :=
   (let A := ratio a in let far := (a + room)%Q in
    let Slopes := sum_of' (fun t => sqrt' (#1 + square' (ratio t - A)) + sqrt' (#1 + square' (ratio t + A))) ts in
    if is_positive A && is_positive Slopes && spaced' a ts && forallb (fun e => is_flat a far ts (fst e)) f && is_split a far ts f m && Qeq_bool (Qabs m) 1
       && forallb (fun e => Qle_bool room (flat_to a far ts (fst e) - fst e) && Qle_bool room (fst e - flat_from a far ts (fst e))) f
    then [Below ((A * sqrt' (#2 / PI') - #4 * (noise' N Sigma (ratio room) / square' (ratio room))) / (Slopes + abs' (A * (#1 - oddness' ts)))) three_halves]
    else [])%range.

  Local Lemma clipped_sound Sigma sn s k d D : is_factor (reals f) -> (2 <= N <= d)%nat -> parity_width N sn -> encloses Sigma sn -> parity_width d s ->
    is_D3 0 d (rho s) D -> 0 < D -> Forall (bounds k (INR d) D) (clipped Sigma).
  Proof.
    intros Hf Order Start HS Width Three Pos. pose proof (proj1 Width) as Hs. unfold clipped. set (Slopes := sum_of' _ ts). cbv zeta.
    generalize (a + room)%Q. intro far. destruct andb eqn:Ok; each. rewrite !andb_true_iff, !forallb_forall in Ok.
    destruct Ok as ((((((Ha & Some) & Apart%spaced_sound) & Flat) & Split) & Sign%Qeq_bool_eq%Qeq_eqR) & Room).
    apply (fun P => is_positive_sound _ _ P (encloses_ratio a)) in Ha. rewrite Q2R_abs, RMicromega.Q2R_1 in Sign.
    set (slopes := sum_of (slope_norm (Q2R a)) (map Q2R ts)). set (bias := Q2R a * (1 - oddness (map Q2R ts))). set (u := noise N sn (Q2R room) / Q2R room ^ 2).
    assert (HN : encloses Slopes slopes) by (unfold slopes, slope_norm; rewrite sum_of_map; apply encloses_sum_of; intro; enclose).
    apply (fun P => is_positive_sound _ _ P HN) in Some. pose proof (encloses_oddness ts).
    exists ((Q2R a * sqrt (2 / PI) - 4 * u) / (slopes + Rabs bias)). split; [| unfold u, bias; enclose].
    pose proof (le_INR 2 d ltac:(lia)) as Size. simpl in Size. set (network := zigzag_network (Q2R a) (map Q2R ts) d).
    assert (Norm : 0 < norm2_with_bias network <= INR d * (slopes + Rabs bias)).
    { unfold network. rewrite zigzag_norm. unfold zigzag_bias. fold slopes bias. rewrite Rabs_mult. pose proof (Rabs_pos bias).
      set (r := Rabs (_ - INR d)). assert (0 <= r <= INR d) by (unfold r; destruct Nat.even; split_Rabs; lra). nra. }
    pose proof (zigzag_gap _ s Ha _ Apart _ _ Hf Sign (split_sound a far Ha ts f m Flat Split) d ltac:(lia)) as Gap.
    apply (D3_by_branch _ _ _ _ _ Hs (proj1 Norm)), (fun Least => D3_leaky 0 ltac:(lra) _ _ _ _ Least Three) in Gap.
    rewrite Rplus_0_r, pow1, Rmult_1_l in Gap. apply clipping_rate with (6 := Gap); [lia | assumption .. |].
    replace (4 * u) with (2 * (sum_of (fun e => Rabs (snd e)) (reals f) * (u + u))) by (rewrite (proj2 Hf); ring).
    apply Rmult_le_compat_l; [lra |]. rewrite <- sum_of_scal, <- sum_of_scal_r. apply sum_of_le. intros ? (e & <- & In)%in_map_iff. cbn [fst snd].
    rewrite <- Rmult_assoc, (Rmult_comm _ (Rabs _)), Rmult_assoc. apply Rmult_le_compat_l; [apply Rabs_pos |].
    destruct (flat_sound a far Ha _ _ (Flat e In)) as [Range Level]. apply Room, andb_prop in In as [Right%Ceiling.at_most Left%Ceiling.at_most].
    assert (Each : forall x y, Q2R room <= Q2R (y - x) -> INR d * sqrt (INR d) * (s * ramp ((Q2R x - Q2R y) / s)) <= u).
    { intros x y Far. rewrite Q2R_minus in Far.
      eapply Rle_trans; [| apply (noise_from N d sn s); [lia | easy | easy | split; [unfold room |]; apply Rle_refl]].
      apply Rmult_le_compat_l, Rmult_le_compat_l, ramp_increasing; [generalize (sqrt_pos (INR d)); nra | lra |].
      generalize (Rinv_0_lt_compat s Hs). unfold Rdiv. nra. }
    eapply Rle_trans; [| exact (Rplus_le_compat _ _ _ _ (Each _ _ Right) (Each _ _ Left))]. rewrite <- Rmult_plus_distr_l.
    apply Rmult_le_compat_l; [generalize (sqrt_pos (INR d)); nra |].
    apply wobble_flat; try assumption. intros x Hx. exact (eq_trans (Level x Hx) (eq_sym (Level _ Range))).
  Qed.

  Definition options (Sigma : range) : list (list rate) :=
   (let Two := - sum_of' (fun e => ratio (snd e) * sum_of' (fun g => ratio (snd g) * abs' (ratio (fst e) - ratio (fst g))) f) f / square' K in
    let Hs := ceilings' pairs largest N in
    [[]; [Above Two (Kappa ** Dim / Unary Root Dim)];
     clipped Sigma ++ map (fun H => Above (#2 * (count N * H)) inverse) Hs
     ++ if (3 <=? N)%nat && is_positive (- (#1 / #2 / count N + ln' K))
        then map (fun H => Above (count N * H + Two * (power K N * sqrt' (count N))) inverse) Hs else []])%range.

  Definition checked_options := if is_factor' f && couples' f pairs && is_positive K then at_width n lo hi options else None.

  Lemma options_sound rates k d : checked_options = Some rates -> is_top f K k -> (2 <= N <= d)%nat ->
    exists env, model f d env /\ Forall2 (has_rates k (INR d)) env rates.
  Proof.
    unfold checked_options. destruct andb eqn:Ok; [| discriminate]. apply andb_prop in Ok as [[Hf%is_factor_sound Coupled%couples_sound]%andb_prop Hk].
    intros (_ & Sigma & sn & Start & HS & <-)%at_width_sound [[Top [u Peak]] HK] Order. apply (fun P => is_positive_sound _ _ P HK) in Hk.
    assert (Hd : (2 <= d)%nat) by lia. destruct (widths_exist_uniquely d Hd) as [(s & Width & _) _]. pose proof (proj1 Width) as Hs.
    destruct (both_exist f _ d s Coupled Hd Hs) as [[D2 Two] [D3 Three]]. rewrite same_modulus in Peak.
    destruct (both_pos f d s u D2 D3 Hd Hs ltac:(lra) Two Three) as [Pos2 Pos3].
    exists [s; D2; D3]. split; [unfold model; rewrite RMicromega.Q2R_0; exact (conj Width (conj Two Three)) |].
    unfold options. cbv zeta. set (C := (_ / square' K)%range). set (c := spread (reals f) / k ^ 2).
    assert (encloses C c).
    { unfold C, c, spread, reals. rewrite sum_of_map. enclose_operation; [| enclose]. enclose_operation. apply encloses_sum_of. intro e.
      rewrite sum_of_map. cbn [fst snd]. enclose_operation; [enclose |]. apply encloses_sum_of. intro. enclose. }
    pose proof (root_pos d ltac:(lia)) as Root. assert (Rate : D2 <= c * (k ^ d / sqrt (INR d))).
    { destruct (D2_of_bound _ d s Hs _ (D2_by_spread _ k d s (proj1 Hf) ltac:(intro; rewrite <- same_modulus; apply Top) Hd Hs)) as (D & Is & Le).
      rewrite (is_lub_u _ _ _ Two Is). apply (Rle_trans _ _ _ Le). replace (k ^ d) with (k ^ (d - 2) * k ^ 2) by (rewrite <- pow_add; f_equal; lia).
      right. unfold c. field. lra. }
    pose proof (ceilings_from _ _ largest N d Coupled ltac:(lia)) as Heights. pose proof (D3_le _ _ _ _ Three) as Most. clearbody C c.
    each; [assumption | assumption | | assumption | now apply (clipped_sound _ sn s) | | destruct andb eqn:Ok; each].
    - exists c. cbn [meaning]. rewrite raised_count. split; assumption.
    - apply Forall_map. revert Heights. apply Forall_impl. intros X (h & Le & HX). exists (2 * (INR N * h)). split; [| enclose].
      generalize (Most _ (product_ceiling _ _ d s 0 Coupled ltac:(lia) Hs ltac:(lra))). cbn [meaning inverse]. lra.
    - apply andb_prop in Ok as [Large%Nat.leb_le Falls]. apply (is_positive_sound _ (- (1 / 2 / INR N + ln k))) in Falls; [| enclose].
      apply Forall_map. revert Heights. apply Forall_impl. intros X (h & Le & HX). exists (INR N * h + c * (k ^ N * sqrt (INR N))). split; [| enclose].
      pose proof (Most _ (product_ceiling_with_D2 _ _ d s 0 Coupled ltac:(lia) Hs ltac:(lra) _ ltac:(lia) (D2_sharp _ d s (proj1 Hf) Hd Hs _ Two))).
      pose proof (le_INR 2 N (proj1 Order)) as Sizes. simpl in Sizes. pose proof (le_INR _ _ (proj2 Order)).
      assert (Less : k ^ d * sqrt (INR d) <= k ^ N * sqrt (INR N)).
      { rewrite <- !Rpower_pow, <- !Rpower_sqrt by lra. unfold Rpower. rewrite <- !exp_plus. apply Basics.exp_le.
        generalize (term_falls (INR N) (INR d) (1 / 2) 0 (ln k)) (Rinv_0_lt_compat (INR N)). lra. }
      assert (0 < c) by (generalize (Rdiv_lt_0_compat _ _ (pow_lt k d Hk) Root); nra).
      replace (k ^ d / _) with (k ^ d * sqrt (INR d) * (1 / sqrt (INR d) ^ 2)) in Rate by (field; lra). rewrite pow2_sqrt in Rate by lra.
      apply (Rmult_le_compat_l (c / INR d)) in Less; [cbn [meaning inverse]; lra | left; apply Rdiv_lt_0_compat; lra].
  Qed.

  Definition tail' : tail (model f) (is_top f K) := Build_tail _ _ n checked_options options_sound.
End Precision.

Definition evidence' {p : Precision} f K tails (rough fine : list (case (model f))) : evidence (model f) (is_top f K) :=
  Build_evidence _ _ p K (fun k Top => proj2 Top) (fun _ _ _ => false) (no_ties _) tails (rough_then_fine _ rough fine).

Ltac by_rates e :=
  lazymatch goal with
  | Is : (forall u, _ <= ?k) /\ _, In : encloses _ ?k |- _ => by_evidence e (conj Is In)
  end.
