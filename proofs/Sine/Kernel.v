(** D_H of the sine pair with a leak, and D_NTK, from the integrals of Sphere.v. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Line Gaussian Expectation.
From Certsep.Sine Require Import Calculus Tail Energy Sphere Networks Tangent.
Local Open Scope R_scope.

Lemma two_caps K n f : everywhere_continuous f -> (forall k, f (- k) = f k) ->
  is_RInt (fun t => f (K * cos t) * sin t ^ n) 0 PI (2 * cap K n f).
Proof.
  intros Hf Even. pose proof (cap_correct K n f Hf) as Half.
  replace (2 * _) with (cap K n f + cap K n f) by ring. apply (is_RInt_Chasles (V := R_NormedModule) _ _ _ _ _ _ Half).
  apply is_RInt_swap in Half. replace (PI / 2) with (-1 * (PI / 2) + PI) in Half by field.
  replace 0 with (-1 * PI + PI) in Half by ring. apply is_RInt_comp_lin, is_RInt_opp in Half. rewrite opp_opp in Half.
  refine (is_RInt_ext _ _ _ _ _ _ Half). intros t _. cbv beta.
  replace (-1 * t + PI) with (PI - t) by ring. rewrite Rtrigo_facts.cos_pi_minus, sin_PI_x, <- Ropp_mult_distr_r, Even. as_reals. ring.
Qed.

Section Kernel.
  Variables (leak ell s : R) (n : nat).
  Hypotheses (s_pos : 0 < s) (ell_pos : 0 < ell).
  Let K := ell / s.

  (** An integral for the copy with the sign e, over the largest value of its exponential. *)
  Definition scaled (mu : R) (m : nat) (f : R -> R) : R := exp (- (mu * K ^ 2)) * cap K m f.

  (** The tangent kernel's other features count t times. *)
  Definition kernel_square (t c b : R) : R :=
    unit_gap leak ell s c b ^ 2 + t * (1 + leak) ^ 2 * (2 / s * exp (- K ^ 2 / 2)) ^ 2 * tangent_terms s (K ^ 2) (K * c) b.

  Theorem kernel_formula t : exists a G : R -> R -> R,
    (forall e, e = 1 \/ e = -1 -> owen_pair (damping s) (growth s e) (a e) (G e)) /\
    let half e := let mu := growth s e in exp ((mu - 1) * K ^ 2) * share s t (K ^ 2) e (scaled mu n (G e))
      (scaled mu n (fun k => k ^ 2 * G e k)) (scaled mu n (fun k => k * a e k)) (scaled mu n (fun k => exp (mu * k ^ 2))) in
    is_root_mean (2 + n) (kernel_square t) (sqrt (4 / s ^ 2 *
      ((1 + leak) ^ 2 * (half (-1) + half 1) / moment K n 0
       + (((1 + leak) ^ 2 * step_energy s + (1 - leak) ^ 2 / 4) / (INR n + 2) + (1 + leak) ^ 2 * t * (step_energy s + 1 / 4))
         * exp (- K ^ 2) * K ^ 2))).
  Proof.
    destruct (energy_formula s) as (a & G & Pairs & Energy). exists a, G. split; [easy |]. cbv beta zeta in *.
    assert (K_pos : 0 < K) by now apply Rdiv_lt_0_compat.
    assert (Plus : forall f g, everywhere_continuous f -> everywhere_continuous g -> cap K n (fun k => f k + g k) = cap K n f + cap K n g).
    { intros f g Hf Hg. rewrite (cap_lin K n 1 1 f g); intros; easy || ring. }
    assert (Scal : forall u f, everywhere_continuous f -> cap K n (fun k => u * f k) = u * cap K n f).
    { intros u f Hf. rewrite (cap_lin K n u 0 f f); intros; easy || ring. }
    set (part := share s t (K ^ 2)).
    set (half := fun e k => part e 1 0 0 0 * G e k + part e 0 1 0 0 * (k ^ 2 * G e k)
      + part e 0 0 1 0 * (k * a e k) + part e 0 0 0 1 * exp (growth s e * k ^ 2)).
    assert (Halves : forall e, e = 1 \/ e = -1 -> (forall k : R, ex_derive (half e) k) /\ let mu := growth s e in
      exp ((mu - 1) * K ^ 2) * part e (scaled mu n (G e)) (scaled mu n (fun k => k ^ 2 * G e k))
        (scaled mu n (fun k => k * a e k)) (scaled mu n (fun k => exp (mu * k ^ 2))) = exp (- K ^ 2) * cap K n (half e)).
    { intros e [_ _ Da DG]%Pairs. unfold half, scaled. split; [intro; auto_derive; derivable | cbv zeta].
      rewrite !Plus, !(Scal (part _ _ _ _ _)) by smooth. unfold part, share.
      replace (- K ^ 2) with ((growth s e - 1) * K ^ 2 + - (growth s e * K ^ 2)) by ring. rewrite exp_plus. field. }
    destruct (Halves 1 (or_introl eq_refl)) as [Smooth1 Same1], (Halves (-1) (or_intror eq_refl)) as [Smooth2 Same2].
    cbv zeta in Same1, Same2. rewrite Same1, Same2. clear Halves Same1 Same2.
    set (u := (1 + leak) ^ 2 * step_energy s + (1 - leak) ^ 2 / 4). set (w := (1 + leak) ^ 2 * t * (step_energy s + 1 / 4)).
    set (F := fun k => 4 / s ^ 2 * exp (- K ^ 2) * (u * (k ^ 2) ^ 1 + w * K ^ 2 * (k ^ 2) ^ 0 + (1 + leak) ^ 2 * (half (-1) k + half 1 k))).
    assert (Mean : forall k, F k = 4 / s ^ 2 * exp (- K ^ 2)
      * ((1 + leak) ^ 2 * (energy s k + t * E (tangent_terms s (K ^ 2) k)) + ((1 - leak) * k / 2) ^ 2)).
    { intro k. rewrite Energy. unfold F, u, w, half, part, share. field. lra. }
    clearbody half. exists (fun r => F (K * cos r)), (2 * cap K n F). replace (2 + n - 2)%nat with n by lia. repeat split.
    - intro r. set (k := K * cos r). assert (moderate (fun b => ripple k (s * b))) by (apply moderate_ripple; moderate).
      pose proof (E_correct (fun b => ((1 + leak) * ripple k (s * b) + (1 - leak) * k / 2) ^ 2) ltac:(moderate)) as Neuron.
      pose proof (E_correct (tangent_terms s (K ^ 2) k) ltac:(unfold tangent_terms; moderate)) as Others.
      apply (line_integral_ext _ _ _ _ (line_integral_scal (4 / s ^ 2 * exp (- K ^ 2)) _ _ (line_integral_lin 1 (t * (1 + leak) ^ 2) _ _ _ _ Neuron Others))).
      + intro b. unfold kernel_square, unit_gap, phi. fold K k. replace (- K ^ 2) with (- K ^ 2 / 2 + - K ^ 2 / 2) at 1 by field.
        rewrite exp_plus. field. generalize sqrt_2PI_pos. lra.
      + rewrite Mean, E_ripple_square. ring.
    - apply two_caps; [unfold F; smooth; auto |]. intro k. rewrite !Mean. destruct (energy_even s (K ^ 2) k) as [-> ->]. field. lra.
    - rewrite (is_RInt_unique _ 0 PI (2 * moment K n 0)).
      2: { refine (is_RInt_ext _ _ _ _ _ _ (two_caps K n (fun k => (k ^ 2) ^ 0) _ _)); [intros; simpl; ring | smooth | easy]. }
      f_equal. unfold F. rewrite Scal, !Plus, (Scal u), (Scal (w * _)), (Scal ((1 + leak) ^ 2)), Plus by (smooth; auto).
      fold (moment K n 1) (moment K n 0). rewrite moment_S by easy.
      change (INR 0) with 0. change (fun k => half ?e k) with (half e). field.
      generalize (pos_INR n) (moment_pos K K_pos n). lra.
  Qed.
End Kernel.

Lemma root_mean_ext d f g D : is_root_mean d f D -> (forall c b, f c b = g c b) -> is_root_mean d g D.
Proof.
  intros (mean & total & Bias & Angle) Same. exists mean, total. split; [| easy].
  intro a. apply (line_integral_ext _ _ _ _ (Bias a)); [intro; now rewrite Same | easy].
Qed.

Theorem DH_of_root_mean leak ell s d D : 0 < s ->
  is_root_mean d (kernel_square leak ell s 0) D -> is_DH leak d (sine_at ell d s) D.
Proof.
  intros Hs Root. exists (unit_gap leak ell s). split; [intros; now apply unit_gap_correct |].
  apply (root_mean_ext _ _ _ _ Root). intros. unfold kernel_square. ring.
Qed.

Theorem DNTK_of_root_mean ell s d D : 0 < s -> is_root_mean d (kernel_square 0 ell s 1) D -> is_DNTK d (sine_at ell d s) D.
Proof.
  intros Hs Root. exists (kernel_square 0 ell s 1). split; [| easy]. intros t b Length Unit.
  destruct (tangent_gaps ell s d t b Hs Length Unit) as (gaps & Gaps & Square). exists gaps. split; [easy |].
  rewrite Square. unfold kernel_square. ring.
Qed.
