(** D_H of the sine pair with a leak, from the integrals of Sphere.v. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Line Gaussian Expectation.
From Certsep.Sine Require Import Calculus Tail Energy Sphere Networks.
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

  Theorem DH_formula : exists a G : R -> R -> R,
    (forall e, e = 1 \/ e = -1 -> owen_pair (damping s) (growth s e) (a e) (G e)) /\
    let half e := let mu := growth s e in exp ((mu - 1) * K ^ 2) * share s e (scaled mu n (G e))
      (scaled mu n (fun k => k ^ 2 * G e k)) (scaled mu n (fun k => k * a e k)) (scaled mu n (fun k => exp (mu * k ^ 2))) in
    is_DH leak (2 + n) (sine_at ell (2 + n) s) (sqrt (4 / s ^ 2 *
      ((1 + leak) ^ 2 * (half (-1) + half 1) / moment K n 0
       + ((1 + leak) ^ 2 * step_energy s + (1 - leak) ^ 2 / 4) * exp (- K ^ 2) * K ^ 2 / (INR n + 2)))).
  Proof.
    destruct (energy_formula s) as (a & G & Pairs & Energy). exists a, G. split; [easy |]. cbv beta zeta in *.
    assert (K_pos : 0 < K) by now apply Rdiv_lt_0_compat.
    assert (Plus : forall f g, everywhere_continuous f -> everywhere_continuous g -> cap K n (fun k => f k + g k) = cap K n f + cap K n g).
    { intros f g Hf Hg. rewrite (cap_lin K n 1 1 f g); intros; easy || ring. }
    assert (Scal : forall u f, everywhere_continuous f -> cap K n (fun k => u * f k) = u * cap K n f).
    { intros u f Hf. rewrite (cap_lin K n u 0 f f); intros; easy || ring. }
    set (half := fun e k => forcing s e * s ^ 2 / 2 * G e k + - e * forcing s e / 2 * (k ^ 2 * G e k)
      + e * forcing s e * (1 + s ^ 2) * (k * a e k) + - e * (1 / 2 + s ^ 2) * density_energy s * exp (growth s e * k ^ 2)).
    assert (Halves : forall e, e = 1 \/ e = -1 -> (forall k : R, ex_derive (half e) k) /\ let mu := growth s e in
      exp ((mu - 1) * K ^ 2) * share s e (scaled mu n (G e)) (scaled mu n (fun k => k ^ 2 * G e k))
        (scaled mu n (fun k => k * a e k)) (scaled mu n (fun k => exp (mu * k ^ 2))) = exp (- K ^ 2) * cap K n (half e)).
    { intros e [_ _ Da DG]%Pairs. unfold half, share, scaled. split; [intro; auto_derive; derivable | cbv zeta].
      rewrite !Plus, !(Scal (_ / 2)), !(Scal (_ * _ * _)) by smooth.
      replace (- K ^ 2) with ((growth s e - 1) * K ^ 2 + - (growth s e * K ^ 2)) by ring. rewrite exp_plus. field. }
    destruct (Halves 1 (or_introl eq_refl)) as [Smooth1 Same1], (Halves (-1) (or_intror eq_refl)) as [Smooth2 Same2].
    cbv zeta in Same1, Same2. rewrite Same1, Same2. clear Halves Same1 Same2.
    set (u := (1 + leak) ^ 2 * step_energy s + (1 - leak) ^ 2 / 4).
    set (F := fun k => 4 / s ^ 2 * exp (- K ^ 2) * (u * (k ^ 2) ^ 1 + (1 + leak) ^ 2 * (half (-1) k + half 1 k))).
    assert (Mean : forall k, F k = 4 / s ^ 2 * exp (- K ^ 2) * ((1 + leak) ^ 2 * energy s k + ((1 - leak) * k / 2) ^ 2)).
    { intro k. rewrite Energy. unfold F, u, half, share. field. lra. }
    clearbody half. exists (unit_gap leak ell s), (fun t => F (K * cos t)), (2 * cap K n F).
    replace (2 + n - 2)%nat with n by lia. repeat split.
    - intros. apply unit_gap_correct; auto with arith.
    - intro t. rewrite Mean, <- E_ripple_square. eapply line_integral_ext; [| | reflexivity].
      + apply line_integral_scal, E_correct. moderate. apply moderate_ripple. moderate.
      + intro b. unfold unit_gap, phi. fold K. replace (- K ^ 2) with (- K ^ 2 / 2 + - K ^ 2 / 2) at 1 by field.
        rewrite exp_plus. field. generalize sqrt_2PI_pos. lra.
    - apply two_caps; [unfold F; smooth; auto |]. intro. rewrite !Mean, energy_even. field. lra.
    - rewrite (is_RInt_unique _ 0 PI (2 * moment K n 0)).
      2: { refine (is_RInt_ext _ _ _ _ _ _ (two_caps K n (fun k => (k ^ 2) ^ 0) _ _)); [intros; simpl; ring | smooth | easy]. }
      f_equal. unfold F. rewrite Scal, Plus, !Scal, Plus by (smooth; auto). fold (moment K n 1). rewrite moment_S by easy.
      change (INR 0) with 0. change (fun k => half ?e k) with (half e). field.
      generalize (pos_INR n) (moment_pos K K_pos n). lra.
  Qed.
End Kernel.
