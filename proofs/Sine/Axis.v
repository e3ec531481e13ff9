(** No direction beats the first axis, and there the profile is least at its first trough (L15, L32). *)

From Coq Require Import Reals Lra Psatz List Ranalysis5.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Gaussian Expectation Tame Mean.
From Certsep.Sine Require Import Calculus Profile Trough Weighted Gap Tail.
Import ListNotations.
Local Open Scope R_scope.

(** * Another direction smooths the bias *)

Lemma ripple_by_sizes k z : E (fun x => exp (k ^ 2 / 2) * sin (k * x) * Rabs (x - z)) = 2 * ripple k z.
Proof.
  generalize (profile_ripple k z) (bell_inverse k). unfold profile. set (e := exp (k ^ 2 / 2)). intros Same One.
  rewrite (E_ext _ (fun x => 2 * e * (relu (x - z) * sin (k * x)) + (- e * (x * sin (k * x)) + e * z * sin (k * x))))
    by (intro; rewrite relu_abs; field).
  rewrite E_plus, E_lin, E_scal, E_id_sin, E_sin by moderate.
  replace (- e * _) with (- k * (e * exp (- k ^ 2 / 2))) by ring. rewrite One. lra.
Qed.

Lemma ripple_smoothed K c r z : 0 < c -> c ^ 2 + r ^ 2 = 1 ->
  ripple (K * c) z = c * E (fun y => ripple K ((z - r * y) / c)).
Proof.
  intros Hc Unit. apply (Rmult_eq_reg_l 2); [| lra]. rewrite <- ripple_by_sizes.
  transitivity (mean 1 (fun x => carrier (K * c) x * Rabs (dot [1] x - z))).
  { apply E_ext. intro x. cbn [mean]. now replace (dot [1] [x]) with x by (cbn; ring). }
  rewrite (weighted_abs_of_transform 1 _ _ 2 (fun x => exp (K ^ 2 / 2) * sin (dot [0; K] x)) (fun x => dot [r; c] x - z));
    [| unfold carrier; tame .. |].
  - rewrite <- Rmult_assoc, <- E_scal by (apply moderate_ripple; moderate). apply E_ext. intro y.
    rewrite (Rmult_comm 2), Rmult_assoc, <- ripple_by_sizes, <- E_scal by moderate. apply E_ext. intro x. cbn [mean].
    replace (dot [0; K] [y; x]) with (K * x) by (cbn; ring).
    replace (dot [r; c] [y; x] - z) with (c * (x - (z - r * y) / c)) by (cbn; field; lra).
    rewrite Rabs_mult, (Rabs_pos_eq c); lra.
  - intro t. rewrite (carrier_transform (K * c) 1 z []), Rmult_1_r by (cbn; ring). symmetry.
    apply transform_of_waves; [tame .. |]. clear t. intros a t.
    rewrite (mean_ext _ _ (fun x => sin (a + 1 * dot [t * r; K + t * c] x))), mean_sin_dot; [| easy |].
    + rewrite Rmult_comm, Rmult_assoc, <- exp_plus. do 2 f_equal. cbn.
      replace (t * t * 1 / 2) with (t ^ 2 * (c ^ 2 + r ^ 2) / 2) by (rewrite Unit; field). nra.
    + intros [| y [| x []]] Hx; try discriminate. f_equal. cbn. ring.
Qed.

Theorem ripple_le_axis K T c z : (forall z, Rabs (ripple K z) <= T) -> Rabs c <= 1 ->
  Rabs (ripple (K * c) z) <= Rabs c * T.
Proof.
  intro Top. assert (Pos : forall c, 0 < c <= 1 -> Rabs (ripple (K * c) z) <= c * T).
  { clear c. intros c Hc. rewrite (ripple_smoothed K c (sqrt (1 - c ^ 2))) by (rewrite ?pow2_sqrt; nra).
    apply Rabs_mult_le; [split_Rabs; lra |]. rewrite <- (E_const T).
    apply E_abs_le; [apply moderate_ripple; moderate | moderate | auto]. }
  intro Hc. destruct (Rtotal_order c 0) as [Neg | [-> | ?]].
  - rewrite <- Rabs_Ropp, <- ripple_odd_frequency, Ropp_mult_distr_r, (Rabs_left c) in * by easy. apply Pos. split_Rabs; lra.
  - generalize (ripple_odd_frequency 0 z). rewrite Rmult_0_r, Ropp_0, Rabs_R0. split_Rabs; lra.
  - rewrite (Rabs_pos_eq c) in * by lra. now apply Pos.
Qed.

(** * The first axis *)

Lemma profile_le_phi k z : 0 <= z -> Rabs (profile k z) <= phi z.
Proof.
  intro. generalize (profile_le_truncated k z z ltac:(lra)) (profile_le_truncated (- k) z z ltac:(lra)).
  rewrite !RInt_point, profile_odd_frequency. as_reals. split_Rabs; lra.
Qed.

Section Axis.
  Variable K : R.
  Hypothesis K_pos : 0 < K.
  Let P := profile K.
  Let linear := K * exp (- K ^ 2 / 2).

  Definition descent (z : R) : R := exp (- K ^ 2 / 2) * tail_im K z.

  Local Lemma secant (f df : R -> R) a b : (forall x : R, is_derive f x (df x)) -> a < b ->
    exists x, f b - f a = df x * (b - a) /\ a < x < b.
  Proof. intros D Hab. apply MVT_cor2; [easy | intros; apply is_derive_Reals, D]. Qed.

  Local Lemma P_derive (z : R) : is_derive P z (- descent z).
  Proof.
    apply (is_derive_ext (fun z => exp (- K ^ 2 / 2) * (K / 2 + ripple K z))); [intro; now rewrite <- profile_eq |].
    unfold descent. generalize (exp (- K ^ 2 / 2)). intro. derive. ring.
  Qed.

  Local Lemma descent_derive (z : R) : is_derive descent z (- (phi z * sin (K * z))).
  Proof.
    unfold descent. generalize (bell_inverse K). generalize (exp (- K ^ 2 / 2)). intros e One. derive. ring [One].
  Qed.

  Local Lemma half_period : 0 < PI / K /\ K * (PI / K) = PI.
  Proof. split; [apply Rdiv_lt_0_compat; [apply PI_RGT_0 | easy] | field; lra]. Qed.

  Local Lemma convex_part a b : 0 <= a < b -> b <= PI / K -> descent b < descent a.
  Proof.
    intros Ha Hb. destruct (secant _ _ a b descent_derive) as (x & Slope & Hx); [lra |]. destruct half_period.
    assert (0 < phi x * sin (K * x)) by (apply Rmult_lt_0_compat; [apply phi_pos | apply sin_gt_0; nra]). nra.
  Qed.

  Local Lemma concave_part a b : PI / K <= a < b -> b <= 2 * (PI / K) -> descent a < descent b.
  Proof.
    intros Ha Hb. destruct (secant _ _ a b descent_derive) as (x & Slope & Hx); [lra |]. destruct half_period.
    assert (sin (K * x) < 0) by (apply sin_lt_0; nra).
    assert (phi x * sin (K * x) < 0) by (generalize (phi_pos x); nra). nra.
  Qed.

  Local Lemma falls a b : a < b -> (forall x, a < x < b -> 0 < descent x) -> P b < P a.
  Proof. intros Hab Sign. destruct (secant _ _ a b P_derive Hab) as (x & Slope & Hx%Sign). nra. Qed.

  Local Lemma rises a b : a < b -> (forall x, a < x < b -> descent x < 0) -> P a < P b.
  Proof. intros Hab Sign. destruct (secant _ _ a b P_derive Hab) as (x & Slope & Hx%Sign). nra. Qed.

  Local Lemma linear_pos : 0 < linear.
  Proof. apply Rmult_lt_0_compat; [easy | apply exp_pos]. Qed.

  Local Lemma reflection z : P z + P (- z) = linear.
  Proof. apply profile_even_part. Qed.

  Local Lemma below_the_ends z : 0 <= z < PI / K -> P z <= linear / 2 \/ P z < P (PI / K).
  Proof.
    intros [[Pos | <-] Hz]; [| left; generalize (reflection 0); rewrite Ropp_0; lra].
    destruct (Rle_dec 0 (descent z)); [left | right].
    - enough (P z < P 0) by (generalize (reflection 0); rewrite Ropp_0; lra).
      apply falls; [easy |]. intros x Hx. generalize (convex_part x z). lra.
    - apply rises; [easy |]. intros x Hx. generalize (convex_part z x). lra.
  Qed.

  (** L32 *)
  Theorem shallow_trough z : - phi (PI / K) <= profile K z.
  Proof.
    destruct half_period as [Pos Half]. pose proof linear_pos. pose proof (phi_pos (PI / K)).
    assert (Far : forall x, PI / K <= x -> - phi (PI / K) <= P x <= phi (PI / K)).
    { intros x Hx. apply Rabs_le_between. eapply Rle_trans; [apply profile_le_phi | apply phi_decreasing]; lra. }
    fold P. destruct (Rle_dec 0 z).
    - destruct (Rle_dec (PI / K) z); [now apply Far |].
      generalize (profile_le_truncated (- K) z (PI / K) ltac:(lra)). rewrite profile_odd_frequency. fold P.
      enough (RInt (wave (- K) z) z (PI / K) <= (PI / K - z) * 0) by lra.
      apply (is_RInt_le (wave (- K) z) (fun _ => 0) z (PI / K));
        [lra | apply is_RInt_cont, wave_continuous | apply (is_RInt_const (V := R_NormedModule)) |].
      intros x Hx. unfold wave. rewrite <- Ropp_mult_distr_l, sin_neg.
      assert (0 < phi x * sin (K * x)) by (apply Rmult_lt_0_compat; [apply phi_pos | apply sin_gt_0; nra]). nra.
    - generalize (reflection z) (Far (- z)) (Far (PI / K)) (below_the_ends (- z)). lra.
  Qed.

  (** L15, with any bounds [near] and [far] on the profile after one and two half periods. *)
  Theorem first_trough z1 z2 near far : 0 < z1 < z2 -> z2 < PI / K -> descent z2 < 0 < descent z1 ->
    (forall z, PI / K <= z -> Rabs (P z) <= near) -> (forall z, 2 * (PI / K) <= z -> Rabs (P z) <= far) ->
    far < - P z1 -> near < linear - P z1 ->
    exists least, z1 <= least <= z2 /\ P z1 - (z2 - z1) * descent z1 <= P least <= P z1
                  /\ forall z, z <> least -> P least < P z.
  Proof.
    intros H1 H2 Signs Near Far Deep Low.
    destruct (IVT_interv (fun z => - descent z) z1 z2) as (m & Hm & Zero); [| lra .. |].
    { pose proof descent_derive. intros x _. apply continuity_pt_filterlim. change (continuous (fun z => - descent z) x). smooth. }
    assert (Inside : z1 < m < z2) by (destruct Hm as [[? | <-] [? | ->]]; lra).
    assert (First : forall z, 0 <= z <= PI / K -> z <> m -> P m < P z).
    { intros z Hz [Left | Right]%Rdichotomy; [apply falls | apply rises]; try easy; intros x Hx;
        generalize (convex_part x m) (convex_part m x); lra. }
    pose proof (First z1 ltac:(lra) ltac:(lra)) as Lower. exists m. split; [easy |]. split.
    - destruct (secant _ _ z1 m P_derive) as (x & Slope & Hx); [lra |].
      generalize (convex_part z1 x ltac:(lra) ltac:(lra)). nra.
    - intros z Other. pose proof linear_pos.
      assert (Beyond : forall z, 2 * (PI / K) <= z -> P m < P z) by (intros x Hx%Far; split_Rabs; lra).
      assert (Under : forall z, PI / K <= z -> P z < linear - P m) by (intros x Hx%Near; split_Rabs; lra).
      assert (0 <= far) by (eapply Rle_trans; [apply Rabs_pos | apply Far, Rle_refl]).
      destruct (Rle_dec 0 z); [| generalize (reflection z) (Under (- z)) (Under (PI / K)) (below_the_ends (- z)); lra].
      destruct (Rle_dec z (PI / K)); [now apply First |]. destruct (Rle_dec (2 * (PI / K)) z); [now apply Beyond |].
      destruct (Rle_dec (descent z) 0).
      + apply (Rlt_trans _ (P (PI / K))); [apply First; lra | apply rises; [lra |]].
        intros x Hx. generalize (concave_part x z). lra.
      + apply (Rlt_trans _ (P (2 * (PI / K)))); [apply Beyond; lra | apply falls; [lra |]].
        intros x Hx. generalize (concave_part z x). lra.
  Qed.
End Axis.
