(** Two upper bounds on the profile near its first trough. One is a proper integral, for numerical
    use. The other is L24's expansion, with one more integration by parts. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Sine.Profile.
From Certsep.Ground Require Import Basics Line Gaussian Expectation.
Local Open Scope R_scope.

Definition wave (k z x : R) : R := (x - z) * sin (k * x) * phi x.

Lemma wave_continuous k z (x : R) : continuous (wave k z) x.
Proof. unfold wave. by_smoothness. Qed.

Lemma profile_limit k z : is_lim (RInt (wave k z) z) p_infty (profile k z).
Proof.
  apply is_lim_spec. intros [eps Heps].
  assert (Hline : line_integral (fun x => relu (x - z) * sin (k * x) * phi x) (profile k z))
    by (apply (E_correct (fun x => relu (x - z) * sin (k * x))); moderate).
  destruct (proj1 (line_integral_spec _ _) Hline eps Heps) as [M HM].
  exists (Rabs M + Rabs z). intros b Hb. set (a := - (Rabs M + Rabs z + 1)).
  assert (Hends : a < - M /\ M < b /\ a < z < b) by (unfold a; split_Rabs; lra).
  destruct (HM a b) as (v & Hv & Hclose); [lra .. |].
  replace (RInt (wave k z) z b) with v; [exact Hclose |].
  rewrite <- (is_RInt_unique _ _ _ _ Hv). apply is_RInt_unique.
  replace (RInt (wave k z) z b) with ((z - a) * 0 + RInt (wave k z) z b) by ring.
  apply (is_RInt_Chasles (V := R_NormedModule) _ a z b).
  - apply (is_RInt_ext (fun _ => 0)); [| apply (is_RInt_const (V := R_NormedModule))].
    rewrite Rmax_right by lra. intros x Hx. rewrite relu_neg_eq by lra. as_reals. ring.
  - apply (is_RInt_ext (wave k z)); [| apply is_RInt_cont, wave_continuous].
    rewrite Rmin_left by lra. intros x Hx. now rewrite relu_pos_eq by lra.
Qed.

(** Beyond T, the wave may be replaced by a larger function with a known primitive. *)
Lemma profile_le_of_barrier k z T (f df : R -> R) :
  moderate f -> (forall x, is_derive (fun x => f x * phi x) x (df x * phi x)) ->
  (forall x, T <= x -> (x - z) * sin (k * x) <= df x) ->
  profile k z <= RInt (wave k z) z T - f T * phi T.
Proof.
  intros Hf Hderive Habove. set (c := RInt (wave k z) z T - f T * phi T).
  rewrite <- (Rplus_0_r c).
  apply (is_lim_le_loc (RInt (wave k z) z) (fun b => c + f b * phi b) p_infty
                       (profile k z) (c + 0)).
  - exists T. intros b Hb.
    enough (f T * phi T - RInt (wave k z) z T <= f b * phi b - RInt (wave k z) z b)
      by (unfold c; lra).
    apply (increasing_of_derive (fun x => f x * phi x - RInt (wave k z) z x)
                                (fun x => df x * phi x - wave k z x)); [lra | |]; intros x Hx.
    + apply (is_derive_minus (V := R_NormedModule)); [apply Hderive |].
      apply is_derive_primitive, wave_continuous.
    + generalize (Habove x (proj1 Hx)) (phi_pos x). unfold wave. nra.
  - apply profile_limit.
  - apply is_lim_plus'; [apply is_lim_const | now apply moderate_phi_lim].
Qed.

Theorem profile_le_truncated k z T : 0 <= z <= T -> profile k z <= RInt (wave k z) z T + phi T.
Proof.
  intro Hz.
  eapply Rle_trans; [apply (profile_le_of_barrier k z T (fun _ => -1) (fun x => x)) | lra].
  - moderate.
  - intro x. auto_derive; [easy | ring].
  - intros x Hx. generalize (SIN_bound (k * x)). nra.
Qed.

(** * The expansion in 1/k

    The j-th derivative of (x - z) phi x is [dj z x * phi x]. *)

Local Definition d1 (z x : R) : R := 1 - (x - z) * x.
Local Definition d2 (z x : R) : R := (x - z) * (x ^ 2 - 1) - 2 * x.
Local Definition d3 (z x : R) : R := 3 * (x ^ 2 - 1) - (x - z) * (x ^ 3 - 3 * x).
Local Definition d4 (z x : R) : R := (x - z) * (x ^ 4 - 6 * x ^ 2 + 3) - 4 * (x ^ 3 - 3 * x).

(** The right side, times phi, is the derivative of - (x^4 + 15) phi x. *)
Local Lemma d4_size z x : 0 <= z <= x -> Rabs (d4 z x) <= x ^ 5 - 4 * x ^ 3 + 15 * x.
Proof.
  intro Hx. assert (Hcube : 0 <= x ^ 3) by (apply pow_le; lra).
  assert (0 <= x * (x ^ 2 - 3.5) ^ 2) by (apply Rmult_le_pos; [lra | apply pow2_ge_0]).
  assert (0 <= x * (x ^ 2 - 4) ^ 2) by (apply Rmult_le_pos; [lra | apply pow2_ge_0]).
  assert (0 <= x ^ 5) by (apply pow_le; lra).
  unfold d4. set (h := x ^ 4 - 6 * x ^ 2 + 3).
  assert (0 <= (x - z) * h <= x * h \/ x * h <= (x - z) * h <= 0) as [Hh | Hh]
    by (destruct (Rle_dec 0 h); [left | right]; nra).
  all: apply Rabs_le; unfold h in *; lra.
Qed.

Theorem profile_le_expansion k z : 0 < k -> 0 <= z <= 1 / 2 -> k * z = PI / 2 ->
  profile k z <= - phi z / k ^ 2 + 15 * phi z / k ^ 4.
Proof.
  intros Hk Hz Hquarter.
  assert (Hsmall : 0 < / k ^ 4) by now apply Rinv_0_lt_compat, pow_lt.
  eapply Rle_trans; [apply (profile_le_of_barrier k z z
    (fun x => (d2 z x / k ^ 3 - (x - z) / k) * cos (k * x)
              + (d1 z x / k ^ 2 - d3 z x / k ^ 4) * sin (k * x) - (x ^ 4 + 15) / k ^ 4)
    (fun x => (x - z) * sin (k * x)
              + (x ^ 5 - 4 * x ^ 3 + 15 * x - d4 z x * sin (k * x)) / k ^ 4)) |];
    unfold d1, d2, d3.
  - moderate.
  - intro x. unfold d4. auto_derive; [easy | field; lra].
  - intros x Hx.
    generalize (Rabs_mult_le _ _ _ _ (d4_size z x ltac:(lra)) (Rabs_sin_le (k * x))).
    intros Hsize%Rabs_le_between. unfold Rdiv. nra.
  - rewrite RInt_point, Hquarter, cos_PI2, sin_PI2. as_reals.
    assert (0 <= z ^ 2 <= 1 / 4) by nra.
    assert (0 <= (3 - 3 * z ^ 2 - z ^ 4) * (phi z * / k ^ 4)); [| lra].
    generalize (phi_pos z). intro. apply Rmult_le_pos; nra.
Qed.
