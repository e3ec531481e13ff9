(** L14.2 and L14.3. The normal distribution function at the complex point ik - z is
    1/2 + [tail_re k z] + i [tail_im k z], and gives the profile in closed form. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Line Gaussian Expectation Ramp.
From Certsep.Sine Require Import Calculus Profile.
Local Open Scope R_scope.

(** The size of the normal density at that point. *)
Notation crest k z := (phi z * exp (k ^ 2 / 2)).

Local Definition ascent (a k z : R) : R := RInt (fun t => crest t z * cos (a + t * z)) 0 k.

Local Lemma ascent_0 a z : ascent a 0 z = 0.
Proof. exact (RInt_point 0 _). Qed.

Local Lemma ascent_dk a (k z : R) : is_derive (fun k => ascent a k z) k (crest k z * cos (a + k * z)).
Proof. apply (is_derive_primitive (fun t => crest t z * cos (a + t * z))). smooth. Qed.

Local Lemma ascent_dz a (k z : R) :
  is_derive (fun z => ascent a k z) z (phi z * sin a - crest k z * sin (a + k * z)).
Proof.
  assert (D : forall z t : R, Derive (fun z => crest t z * cos (a + t * z)) z
    = - (crest t z * (z * cos (a + t * z) + t * sin (a + t * z)))).
  { intros. apply is_derive_unique. generalize (exp (t ^ 2 / 2)). intro. derive. ring. }
  evar_last; [apply (is_derive_RInt_param (fun z t => crest t z * cos (a + t * z))) |].
  - apply filter_forall. intros. now auto_derive.
  - intros t _. eapply continuity_2d_pt_ext; [intros; symmetry; apply D |].
    assert (Comp : forall (g : R -> R) f, (forall x, continuous g x) -> continuity_2d_pt f z t ->
      continuity_2d_pt (fun u v => g (f u v)) z t).
    { intros g f Hg Hf. apply continuity_1d_2d_pt_comp; [apply continuity_pt_filterlim, Hg | easy]. }
    repeat first
      [ apply continuity_2d_pt_id1 | apply continuity_2d_pt_id2 | apply continuity_2d_pt_const
      | apply (Comp phi) | apply (Comp sin) | apply (Comp cos) | apply (Comp (fun v => exp (v ^ 2 / 2)))
      | apply continuity_2d_pt_opp | apply continuity_2d_pt_plus | apply continuity_2d_pt_mult | smooth ].
  - apply filter_forall. intro. apply ex_RInt_cont. smooth.
  - apply is_RInt_unique. eapply is_RInt_ext; [intros; symmetry; apply D |].
    evar_last; [apply (is_RInt_derive (fun t => - (crest t z * sin (a + t * z)))) |].
    + intros. derive. simpl. unfold Rdiv. field.
    + smooth.
    + as_reals. replace (0 ^ 2 / 2) with 0 by field. rewrite exp_0, Rmult_0_l, Rplus_0_r. ring.
Qed.

Local Lemma ascent_size a k z : Rabs (ascent a k z) <= Rabs k * exp (k ^ 2 / 2) * phi z.
Proof.
  rewrite Rmult_assoc. rewrite <- (Rminus_0_r k) at 2. pose proof (phi_pos z).
  apply (norm_RInt_le_const_abs (V := R_NormedModule) (fun t => crest t z * cos (a + t * z)));
    [| apply is_RInt_cont; smooth].
  intros t Ht. rewrite <- Rmult_1_r. apply Rabs_mult_le; [| apply Rabs_cos_le].
  assert (0 < exp (t ^ 2 / 2) <= exp (k ^ 2 / 2)); [| rewrite Rabs_pos_eq; nra].
  split; [apply exp_pos | apply exp_le]. revert Ht. unfold Rmin, Rmax. destruct Rle_dec; nra.
Qed.

Definition tail_re (k z : R) : R := 1 / 2 - Phi z + ascent (PI / 2) k z.
Definition tail_im (k z : R) : R := ascent 0 k z.

Lemma tail_re_0 z : tail_re 0 z = 1 / 2 - Phi z.
Proof. unfold tail_re. rewrite ascent_0. ring. Qed.

Lemma tail_im_0 z : tail_im 0 z = 0.
Proof. apply ascent_0. Qed.

Lemma tail_re_dk (k z : R) : is_derive (fun k => tail_re k z) k (- (crest k z * sin (k * z))).
Proof.
  pose proof ascent_dk. unfold tail_re. derive. rewrite cos_plus, cos_PI2, sin_PI2. ring.
Qed.

Lemma tail_im_dk (k z : R) : is_derive (fun k => tail_im k z) k (crest k z * cos (k * z)).
Proof. rewrite <- (Rplus_0_l (k * z)). apply ascent_dk. Qed.

Lemma tail_re_dz (k z : R) : is_derive (fun z => tail_re k z) z (- (crest k z * cos (k * z))).
Proof.
  pose proof ascent_dz. unfold tail_re. derive. rewrite sin_plus, cos_PI2, sin_PI2. ring.
Qed.

Lemma tail_im_dz (k z : R) : is_derive (fun z => tail_im k z) z (- (crest k z * sin (k * z))).
Proof. evar_last; [apply ascent_dz |]. rewrite sin_0, Rplus_0_l. as_reals. ring. Qed.

#[global] Hint Resolve tail_re_dk tail_im_dk tail_re_dz tail_im_dz : derivatives.

Lemma tail_im_size k z : Rabs (tail_im k z) <= Rabs k * exp (k ^ 2 / 2) * phi z.
Proof. apply ascent_size. Qed.

Lemma Phi_tail_le_phi z : 0 <= z -> Phi (- z) <= 2 * phi z.
Proof.
  intro Hz. pose proof (phi_pos z). destruct (Rle_dec z (1 / 2)).
  - assert (1 / 4 <= phi z); [| generalize (Phi_increasing (- z) 0); rewrite Phi_0; lra].
    apply (Rle_div_r _ _ _ sqrt_2PI_pos).
    assert (sqrt (2 * PI) <= 3) by (generalize sqrt_2PI_sqr PI_4; nra).
    generalize (exp_ineq1_le (- z ^ 2 / 2)). nra.
  - eapply Rle_trans; [apply Phi_tail_le; lra | apply Rle_div_l; nra].
Qed.

Lemma tail_re_size k z : 0 <= z -> Rabs (1 / 2 + tail_re k z) <= (2 + Rabs k * exp (k ^ 2 / 2)) * phi z.
Proof.
  intro Hz. unfold tail_re. generalize (ascent_size (PI / 2) k z) (Phi_tail_le_phi z Hz) (Phi_bounds z).
  rewrite Phi_opp. generalize (Rabs k). intros. split_Rabs; lra.
Qed.

Lemma tail_limit p q k : is_lim (fun z => p * (1 / 2 + tail_re k z) + q * tail_im k z) p_infty 0.
Proof.
  set (T := Rabs k * exp (k ^ 2 / 2)). apply (fading_limit _ (Rabs p * (2 + T) + Rabs q * T)). intros z Hz.
  rewrite Rmult_plus_distr_r, 2 Rmult_assoc.
  apply Rabs_plus_le; (apply Rabs_mult_le; [lra |]); [now apply tail_re_size | apply tail_im_size].
Qed.

Lemma tail_symmetries k z :
  tail_re (- k) z = tail_re k z /\ tail_im (- k) z = - tail_im k z /\ tail_re k (- z) = - tail_re k z.
Proof.
  assert (Flat : forall f : R -> R, (forall k : R, is_derive f k 0) -> f 0 = 0 -> f k = 0)
    by (intros f D; now rewrite (constant_of_derive f k 0)).
  repeat split; apply Rminus_diag_uniq; pattern k; match goal with |- (fun k => @?f k = 0) _ => apply (Flat f) end;
    try (intro; derive; rewrite <- ?Ropp_mult_distr_l, <- ?Ropp_mult_distr_r, ?Ropp_involutive, ?sin_neg, ?cos_neg, ?phi_even; simpl;
         rewrite ?Rmult_1_r, ?Rmult_opp_opp; ring);
    rewrite ?Ropp_0, ?tail_re_0, ?tail_im_0, ?Phi_opp; lra.
Qed.

Local Lemma crest_wave_size k z w : Rabs w <= 1 -> Rabs (- (crest k z * w)) <= 1 * exp (k ^ 2 / 2) * 1.
Proof.
  intro. rewrite Rabs_Ropp. generalize (phi_le_1 z) (phi_pos z) (exp_pos (k ^ 2 / 2)). intros.
  repeat apply Rabs_mult_le; split_Rabs; lra.
Qed.

Lemma lipschitz_tail_re k : lipschitz (1 * exp (k ^ 2 / 2) * 1) (tail_re k).
Proof. apply (lipschitz_of_derive _ _ _ (tail_re_dz k)). intro. apply crest_wave_size, Rabs_cos_le. Qed.

Lemma lipschitz_tail_im k : lipschitz (1 * exp (k ^ 2 / 2) * 1) (tail_im k).
Proof. apply (lipschitz_of_derive _ _ _ (tail_im_dz k)). intro. apply crest_wave_size, Rabs_sin_le. Qed.

#[global] Hint Resolve lipschitz_tail_re lipschitz_tail_im : lipschitz.

(** * The profile *)

(** The part of exp (k^2/2) times the profile that is odd in z. *)
Definition ripple (k z : R) : R := k * tail_re k z - z * tail_im k z + crest k z * sin (k * z).

Lemma ripple_dz (k z : R) : is_derive (fun z => ripple k z) z (- tail_im k z).
Proof. unfold ripple. derive. simpl. unfold Rdiv. ring. Qed.

#[global] Hint Resolve ripple_dz : derivatives.

Lemma moderate_ripple k f : moderate f -> moderate (fun x => ripple k (f x)).
Proof. intro. unfold ripple. moderate. Qed.

Lemma bell_inverse k : exp (k ^ 2 / 2) * exp (- k ^ 2 / 2) = 1.
Proof. rewrite <- exp_plus, <- exp_0. f_equal. field. Qed.

Theorem profile_ripple k z : exp (k ^ 2 / 2) * profile k z = k / 2 + ripple k z.
Proof.
  unfold profile. rewrite <- E_scal by moderate. apply E_unique. set (e := exp (k ^ 2 / 2)).
  set (F := fun x => - (k / 2) - ripple k x - (x - z) * tail_im k x).
  replace (k / 2 + ripple k z) with (0 - F z) by (unfold F; ring).
  apply (line_integral_derive_from F (fun x => (x - z) * sin (k * x) * crest k x)); fold e.
  - intros. rewrite relu_neg_eq; lra.
  - intros. rewrite relu_pos_eq; lra.
  - intro x. unfold F. derive. fold e. ring.
  - smooth.
  - apply (is_lim_ext (fun x => - k * (1 / 2 + tail_re k x) + z * tail_im k x + - e * sin (k * x) * phi x));
      [intro; unfold F, ripple; fold e; field |].
    replace (Finite 0) with (Finite (0 + 0)) by (f_equal; ring).
    apply is_lim_plus'; [apply tail_limit | apply (moderate_phi_lim (fun x => - e * sin (k * x))); moderate].
Qed.

Lemma profile_eq k z : profile k z = exp (- k ^ 2 / 2) * (k / 2 + ripple k z).
Proof. rewrite <- profile_ripple, <- Rmult_assoc, (Rmult_comm (exp _)), bell_inverse. ring. Qed.

Lemma ripple_odd k z : ripple k (- z) = - ripple k z.
Proof.
  generalize (f_equal (Rmult (exp (k ^ 2 / 2))) (profile_even_part k z)).
  rewrite Rmult_plus_distr_l, !profile_ripple, (Rmult_comm k), <- Rmult_assoc, bell_inverse. lra.
Qed.

Lemma ripple_0 k : ripple k 0 = 0.
Proof. generalize (ripple_odd k 0). rewrite Ropp_0. lra. Qed.

Lemma profile_odd_frequency k z : profile (- k) z = - profile k z.
Proof.
  unfold profile. replace (- E _) with (-1 * E (fun x => relu (x - z) * sin (k * x))) by ring.
  rewrite <- E_scal by moderate. apply E_ext. intro. rewrite <- Ropp_mult_distr_l, sin_neg. ring.
Qed.

Lemma ripple_odd_frequency k z : ripple (- k) z = - ripple k z.
Proof.
  generalize (profile_ripple k z) (profile_ripple (- k) z). rewrite profile_odd_frequency.
  replace ((- k) ^ 2) with (k ^ 2) by ring. lra.
Qed.
