(** The gap of any two-layer network with a leak on the sine pair (L31.2, L34), and its two largest gaps. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Gaussian Expectation Tame Mean Neurons.
From Certsep.Sine Require Import Calculus Profile Gap Tail Axis.
From Certsep Require Import Digits.Bridge.
Import ListNotations.
Local Open Scope R_scope.

Lemma first_coordinate_le t : Rabs (hd 0 t) <= magnitude t.
Proof.
  rewrite <- sqrt_Rsqr_abs. apply sqrt_le_1_alt. unfold Rsqr. destruct t as [| c r]; [cbn; lra |].
  rewrite dot_cons. generalize (dot_self_nonneg r). simpl. lra.
Qed.

Lemma first_axis d : (1 <= d)%nat -> length (axis d 0) = d /\ hd 0 (axis d 0) = 1 /\ dot (axis d 0) (axis d 0) = 1.
Proof.
  unfold axis. rewrite map_length, seq_length. destruct d; [lia |]. repeat split.
  cbn [seq map Nat.eqb]. rewrite dot_cons, <- seq_shift, map_map. cbn [Nat.eqb].
  induction (seq 0 d); [cbn; ring | cbn [map]; rewrite dot_cons; lra].
Qed.

Section Networks.
  Variables (leak ell s : R) (d : nat).
  Hypotheses (s_pos : 0 < s) (d_pos : (1 <= d)%nat).
  Let K := ell / s.
  Let rho := sine_at ell d s.

  (** The gap of a unit neuron with the first coordinate c. *)
  Definition unit_gap (c b : R) : R :=
    2 / s * exp (- K ^ 2 / 2) * ((1 + leak) * ripple (K * c) (s * b) + (1 - leak) * (K * c) / 2).

  Definition row_gap (t : vector) (b : R) : R := magnitude t * unit_gap (hd 0 t / magnitude t) (b / magnitude t).

  Local Lemma hd_scal c t : hd 0 (map (Rmult c) t) = c * hd 0 t.
  Proof. destruct t; simpl; ring. Qed.

  Lemma constant_gap a : gap d rho (fun _ => a) 0.
  Proof.
    apply (gap_ext _ _ _ _ _ _ (sine_gap ell d s _ s_pos (tame_const a))); [easy |]. destruct d; [lia |].
    rewrite (mean_hd _ (fun x => 2 * sin (ell / s * x) * a)), (E_ext _ (fun x => 2 * a * sin (ell / s * x))) by (intro; ring).
    rewrite E_scal, E_sin by moderate. ring.
  Qed.

  Theorem unit_gap_correct t b : length t = d -> magnitude t = 1 ->
    gap d rho (fun x => leaky leak (dot t x - b)) (unit_gap (hd 0 t) b).
  Proof.
    intros Length Unit. pose proof (sine_neuron_gap ell d s t b s_pos Length Unit) as Up.
    unshelve epose proof (sine_neuron_gap ell d s (map (Rmult (-1)) t) (- b) s_pos _ _) as Down;
      [now rewrite map_length | rewrite magnitude_scal, Unit; split_Rabs; lra |].
    apply (gap_ext _ _ _ _ _ _ (gap_plus _ _ _ _ _ _ Up (gap_scal _ _ leak _ _ Down))).
    - intros x _. unfold one_neuron, leaky. rewrite dot_scal_l. do 3 f_equal. ring.
    - assert (Form : forall c b, neuron_gap s K c b = 2 / s * exp (- K ^ 2 / 2) * (K * c / 2 + ripple (K * c) (s * b))).
      { intros c b'. unfold neuron_gap. rewrite <- profile_ripple, <- Rmult_assoc, (Rmult_assoc _ (exp _) (exp _)), <- exp_plus.
        do 3 f_equal. field. }
      fold K. rewrite !Form, hd_scal. replace (K * (-1 * _)) with (- (K * hd 0 t)) by ring.
      rewrite <- Ropp_mult_distr_r, ripple_odd, ripple_odd_frequency. unfold unit_gap. field. lra.
  Qed.

  Lemma row_gap_correct t b : length t = d -> gap d rho (fun x => leaky leak (dot t x - b)) (row_gap t b).
  Proof.
    intro Length. unfold row_gap. destruct (magnitude_nonneg t) as [Pos | Zero].
    - unshelve epose proof (unit_gap_correct (map (Rmult (/ magnitude t)) t) (b / magnitude t) _ _) as Unit;
        [now rewrite map_length | rewrite magnitude_scal, Rabs_pos_eq by (now left; apply Rinv_0_lt_compat); field; lra |].
      apply (gap_ext _ _ _ _ _ _ (gap_scal _ _ (magnitude t) _ _ Unit)); [| now rewrite hd_scal, (Rmult_comm (/ _))].
      intros x _. unfold leaky. rewrite dot_scal_l. set (y := / _ * _ - _).
      replace (dot t x - b) with (magnitude t * y) by (unfold y; field; lra). rewrite Ropp_mult_distr_r, !relu_scal; lra.
    - apply (gap_ext _ _ _ _ _ _ (constant_gap (leaky leak (0 - b)))); [| rewrite <- Zero; ring].
      intros x _. rewrite (dot_zero_l t); [easy |]. rewrite <- magnitude_sqr, <- Zero. ring.
  Qed.

  Definition network_gap (n : two_layer) : R :=
    sum_of (fun j => weight j * row_gap (resize d (theta j)) (bias j)) (neurons n).

  Theorem network_gap_correct n : gap d rho (leaky2 leak n) (network_gap n).
  Proof.
    unfold leaky2, network_gap. induction (neurons n) as [| j units IH]; [apply (constant_gap (0 + offset2 n)) |].
    pose proof (row_gap_correct _ (bias j) (resize_length d (theta j))) as Row.
    apply (gap_ext _ _ _ _ _ _ (gap_plus _ _ _ _ _ _ (gap_scal _ _ (weight j) _ _ Row) IH)); [| easy].
    intros x Length. rewrite <- Length, dot_resize, sum_of_cons. ring.
  Qed.

  Lemma axis_gap b : gap d rho (fun x => leaky leak (dot (axis d 0) x - b)) (unit_gap 1 b).
  Proof.
    destruct (first_axis d d_pos) as (Length & <- & Unit). apply unit_gap_correct; [easy |].
    unfold magnitude. rewrite Unit. destruct d; [lia | apply sqrt_1].
  Qed.

  (** * The largest gaps *)

  Local Definition one (w b : R) : two_layer := Build_two_layer [Build_neuron w (axis d 0) b] 0.

  Local Lemma one_gap w b : gap d rho (leaky2 leak (one w b)) (w * unit_gap 1 b).
  Proof. apply (gap_ext _ _ _ _ _ _ (gap_scal _ _ w _ _ (axis_gap b))); [| easy]. intros. unfold leaky2. simpl. ring. Qed.

  Local Lemma largest (norm : two_layer -> R) top : norm (one 0 0) <= 1 ->
    (forall n v, norm n <= 1 -> gap d rho (leaky2 leak n) v -> v <= top) ->
    exists D, largest_gap (leaky2 leak) norm d rho D /\ D <= top /\ forall w b, norm (one w b) <= 1 -> w * unit_gap 1 b <= D.
  Proof.
    intros Empty Top. set (S := fun v => exists n, norm n <= 1 /\ gap d rho (leaky2 leak n) v).
    assert (Above : is_upper_bound S top) by (intros v (n & Hn & V); eauto).
    assert (In : forall w b, norm (one w b) <= 1 -> S (w * unit_gap 1 b)) by (intros w b ?; exists (one w b); auto using one_gap).
    destruct (completeness S) as [D Least]; [now exists top | eauto |]. exists D. split; [easy |].
    split; [| intros]; apply Least; auto.
  Qed.

  Theorem D2_from_the_axis T : 0 < ell -> -1 <= leak <= 1 -> (forall z, Rabs (ripple K z) <= T) ->
    exists D, is_D2 leak d rho D /\ D <= 2 / s * exp (- K ^ 2 / 2) * ((1 + leak) * T + (1 - leak) * K / 2)
              /\ forall b, unit_gap 1 b <= D.
  Proof.
    intros Hell Hleak Top. set (top := 2 / s * _ * _). assert (0 < K) by now apply Rdiv_lt_0_compat.
    assert (Unit : forall c b, Rabs c <= 1 -> Rabs (unit_gap c b) <= top).
    { intros c b Hc. apply Rabs_mult_le.
      - rewrite Rabs_pos_eq; [lra |]. apply Rmult_le_pos; left; [apply Rdiv_lt_0_compat; lra | apply exp_pos].
      - pose proof (ripple_le_axis K T c (s * b) Top Hc). assert (0 <= T) by (generalize (Top 0) (Rabs_pos (ripple K 0)); lra).
        assert (Rabs (K * c) <= K) by (split_Rabs; nra).
        apply Rabs_plus_le; [| apply Rabs_mult_le; [| split_Rabs; lra]]; (apply Rabs_mult_le; [rewrite Rabs_pos_eq; lra | nra]). }
    assert (0 <= top) by (eapply Rle_trans; [apply Rabs_pos | apply (Unit 0 0); split_Rabs; lra]).
    assert (Row : forall t b, Rabs (row_gap t b) <= magnitude t * top).
    { intros t b. unfold row_gap. destruct (magnitude_nonneg t) as [Pos | <-]; [| split_Rabs; lra].
      apply Rabs_mult_le; [split_Rabs; lra | apply Unit].
      rewrite Rcomplements.Rabs_div, (Rabs_pos_eq (magnitude t)), Rcomplements.Rle_div_l by lra.
      generalize (first_coordinate_le t). lra. }
    assert (Norm : forall w b, norm2 (one w b) = Rabs w).
    { intros. unfold norm2, magnitude. simpl. rewrite (proj2 (proj2 (first_axis d d_pos))), sqrt_1. ring. }
    destruct (largest norm2 top) as (D & Is & Above & Below); [rewrite Norm, Rabs_R0; lra | |].
    - intros n v Hn ->%(gap_unique _ _ _ _ _ (network_gap_correct n))%eq_sym.
      enough (Rabs (network_gap n) <= norm2 n * top) by (split_Rabs; nra).
      unfold norm2. rewrite <- sum_of_scal_r. apply sum_of_abs_le. intros j _. rewrite Rmult_assoc.
      apply Rabs_mult_le; [lra |]. eapply Rle_trans; [apply Row | apply Rmult_le_compat_r; [easy | apply magnitude_resize]].
    - exists D. repeat (split; [easy |]). intro b. rewrite <- (Rmult_1_l (unit_gap 1 b)). apply Below. rewrite Norm, Rabs_R1. lra.
  Qed.

  Theorem D2b_from_the_axis D2 : is_D2 leak d rho D2 ->
    exists D, is_D2b leak d rho D /\ 0 <= D <= D2 /\ forall b, unit_gap 1 b / sqrt (1 + b ^ 2) <= D.
  Proof.
    intros [Top _]. assert (Norm : forall w b, norm2_with_bias (one w b) = Rabs w * sqrt (1 + b ^ 2)).
    { intros. unfold norm2_with_bias, magnitude. cbn [one neurons offset2 sum_of fold_right weight bias theta].
      rewrite dot_cons, (proj2 (proj2 (first_axis d d_pos))), Rabs_R0, !Rplus_0_r. do 2 f_equal. ring. }
    assert (Empty : norm2_with_bias (one 0 0) <= 1) by (rewrite Norm, Rabs_R0; lra).
    destruct (largest norm2_with_bias D2 Empty) as (D & Is & Above & Below).
    - intros n v Hn V. apply Top. exists n. split; [generalize (norm2_le n); lra | easy].
    - exists D. split; [easy |]. split; [generalize (Below 0 0 Empty); lra |]. intro b.
      assert (0 < sqrt (1 + b ^ 2)) by (apply sqrt_lt_R0; nra). unfold Rdiv. rewrite Rmult_comm. apply Below.
      rewrite Norm, Rabs_pos_eq, Rinv_l; try lra. now left; apply Rinv_0_lt_compat.
  Qed.
End Networks.

(** * D2 from the least value of the profile *)

Section Trough.
  Variables (leak ell s : R) (d : nat).
  Hypotheses (s_pos : 0 < s) (ell_pos : 0 < ell) (d_pos : (1 <= d)%nat) (leak_range : -1 < leak <= 0).
  Let K := ell / s.
  Let rho := sine_at ell d s.

  (** The gap of the neuron on the first axis with the bias -b, where P is the profile at s b. *)
  Definition gain (P : R) : R := 2 / s * (K * exp (- K ^ 2 / 2) - (1 + leak) * P).

  Local Lemma scales : 0 < 2 / s /\ 0 < 2 / s * (1 + leak) /\ 0 < K * exp (- K ^ 2 / 2).
  Proof.
    assert (0 < 2 / s) by (apply Rdiv_lt_0_compat; lra). repeat split; [easy | nra |].
    apply Rmult_lt_0_compat; [now apply Rdiv_lt_0_compat | apply exp_pos].
  Qed.

  Lemma gain_decreasing P Q : P <= Q -> gain Q <= gain P.
  Proof. unfold gain. generalize scales. nra. Qed.

  Local Lemma axis_gain b : unit_gap leak ell s 1 b = gain (profile K (- (s * b))).
  Proof. unfold unit_gap, gain. fold K. rewrite profile_eq, ripple_odd, Rmult_1_r. field. lra. Qed.

  Local Lemma D2_of_floor floor : (forall z, floor <= profile K z) ->
    exists D, is_D2 leak d rho D /\ D <= gain floor /\ forall z, gain (profile K z) <= D.
  Proof.
    intro Floor. pose proof (bell_inverse K) as One.
    destruct (D2_from_the_axis leak ell s d s_pos d_pos (K / 2 - exp (K ^ 2 / 2) * floor)) as (D & Is & Above & Below);
      [lra | lra | fold K | fold K in Above].
    - intro z. generalize (profile_ripple K z) (profile_ripple K (- z)) (Floor z) (Floor (- z)) (exp_pos (K ^ 2 / 2)).
      rewrite ripple_odd. intros. apply Rabs_le. nra.
    - exists D. split; [easy |]. split.
      + eapply Rle_trans; [exact Above |]. unfold gain. right. revert One.
        generalize (exp (K ^ 2 / 2)) (exp (- K ^ 2 / 2)). intros e e' One. field [One]. lra.
      + intro z. specialize (Below (- z / s)). rewrite axis_gain in Below. now replace (- (s * (- z / s))) with z in Below by (field; lra).
  Qed.

  (** L32 *)
  Theorem D2_shallow : exists D, is_D2 leak d rho D /\ gain 0 <= D <= gain (- phi (PI / K)).
  Proof.
    destruct (D2_of_floor _ (shallow_trough K (Rdiv_lt_0_compat _ _ ell_pos s_pos))) as (D & Is & Above & Below).
    exists D. repeat (split; try easy). apply Rminus_le, (le_of_fading _ 0 (fun _ => 2 / s * (1 + leak))); [moderate |].
    intros z Hz%(profile_le_phi K). generalize (Below z) (gain_decreasing (profile K z) (phi z) ltac:(split_Rabs; lra)).
    unfold gain. lra.
  Qed.

  Theorem D2_at_the_trough least : (forall z, z <> least -> profile K least < profile K z) ->
    is_D2 leak d rho (gain (profile K least)) /\ is_best_bias leak d rho (- least / s).
  Proof.
    intro Strict. assert (Floor : forall z, profile K least <= profile K z).
    { intro z. destruct (Req_dec z least) as [-> | Other%Strict]; lra. }
    destruct (D2_of_floor _ Floor) as (D & Is & Above & Below). specialize (Below least).
    replace D with (gain (profile K least)) in Is by lra. split; [easy |]. intro b.
    pose proof (axis_gap leak ell s d s_pos d_pos b) as Gap. rewrite axis_gain in Gap. destruct scales as (? & ? & ?).
    assert (Sum : forall z, 0 < gain (profile K (- z)) + gain (profile K least)).
    { intro z. generalize (gain_decreasing _ _ (Floor z)) (profile_even_part K z). unfold gain. intros Order Even.
      replace (profile K (- z)) with (K * exp (- K ^ 2 / 2) - profile K z) by lra.
      assert (0 < 2 / s * (K * exp (- K ^ 2 / 2))) by nra. nra. }
    split.
    - intros ->. eexists. split; [exact Gap |]. replace (- (s * (- least / s))) with least by (field; lra).
      rewrite Rabs_pos_eq; [easy |]. generalize (Sum (- least)). rewrite Ropp_involutive. lra.
    - intros (v & <-%(gap_unique _ _ _ _ _ Gap) & Same%(is_lub_u _ _ _ Is)).
      destruct (Req_dec (- (s * b)) least) as [<- | Other%Strict]; [field; lra | exfalso].
      assert (gain (profile K (- (s * b))) < gain (profile K least)) by (unfold gain; nra).
      generalize (Sum (s * b)). split_Rabs; lra.
  Qed.
End Trough.
