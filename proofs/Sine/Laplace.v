(** The integral of sin^n t exp (- z sin^2 t), for a large z. The binomial series of 1 / cos t turns
    it into moments of the normal density. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Gaussian Exchange.
From Certsep.Sine Require Import Calculus Tail Sphere.
Local Open Scope R_scope.

Fixpoint binomial (j : nat) : R :=
  match j with O => 1 | S i => binomial i * (2 * INR i + 1) / (2 * INR i + 2) end.

Local Lemma binomial_bounds j : 0 <= binomial j <= 1.
Proof.
  induction j; cbn [binomial]; [lra |]. pose proof (pos_INR j). split; [apply Rdiv_le_0_compat | apply Rle_div_l]; nra.
Qed.

Local Definition deficit (L : nat) (t : R) : R := 1 - cos t * sum_f_R0 (fun j => binomial j * sin t ^ (2 * j)) L.

Local Lemma deficit_derive L (t : R) : is_derive (deficit L) t ((2 * INR L + 1) * binomial L * sin t ^ S (2 * L)).
Proof.
  induction L; [unfold deficit; simpl; derive; ring |].
  apply (is_derive_ext (fun t => deficit L t - binomial (S L) * cos t * sin t ^ S (S (2 * L)))).
  { intro. unfold deficit. cbn [sum_f_R0]. replace (2 * S L)%nat with (S (S (2 * L))) by lia. as_reals. ring. }
  replace (2 * S L)%nat with (S (S (2 * L))) by lia. rewrite S_INR. cbn [binomial].
  assert (Twice : INR (2 * L) = 2 * INR L) by (rewrite mult_INR; simpl; ring). revert IHL Twice. generalize (2 * L)%nat. intros m D Twice.
  derive. fold_exponent. rewrite Twice. pose proof (cos2 t) as One. unfold Rsqr in One. pose proof (pos_INR L). simpl. field [One]. lra.
Qed.

Local Lemma deficit_size L t : 0 <= t <= PI / 2 -> Rabs (deficit L t) <= 2 * (2 * INR L + 1) * sin t ^ S (2 * L).
Proof.
  intro Ht. assert (Zero : deficit L 0 = 0).
  { unfold deficit. rewrite cos_0, sin_0. induction L; cbn [sum_f_R0]; [simpl; ring | rewrite pow_i by lia; lra]. }
  replace (deficit L t) with (deficit L t - deficit L 0) by lra. pose proof (pos_INR L). pose proof PI_4.
  assert (0 <= sin t ^ S (2 * L)) by (apply pow_le, quarter_turn, Ht).
  eapply Rle_trans; [apply (lipschitz_on_of_derive 0 t ((2 * INR L + 1) * 1 * sin t ^ S (2 * L)) _
    (fun t => (2 * INR L + 1) * binomial L * sin t ^ S (2 * L))); try lra |].
  - intros u Hu. split; [apply deficit_derive |]. pose proof (binomial_bounds L).
    apply Rabs_mult_le; [rewrite Rabs_pos_eq; nra |]. rewrite <- RPow_abs. apply pow_incr.
    pose proof (quarter_turn u ltac:(lra)). rewrite Rabs_pos_eq by lra. split; [| apply sin_incr_1]; lra.
  - rewrite Rabs_pos_eq by lra. assert (0 <= (2 * INR L + 1) * sin t ^ S (2 * L)); nra.
Qed.

Section Laplace.
  Variable z : R.
  Hypothesis z_pos : 0 < z.
  Local Notation bell t := (exp (- z * sin t ^ 2)).

  Definition laplace (n : nat) : R := RInt (fun t => bell t * sin t ^ n) 0 (PI / 2).
  Definition gauss (n : nat) : R := RInt (fun t => cos t * bell t * sin t ^ n) 0 (PI / 2).

  Local Lemma gauss_correct n : is_RInt (fun t => cos t * bell t * sin t ^ n) 0 (PI / 2) (gauss n).
  Proof. apply is_RInt_cont. smooth. Qed.

  Lemma gauss_0 : Rabs (gauss 0 - sqrt (2 * PI) / sqrt (2 * z) / 2) <= 2 * exp (- z) / sqrt (2 * z).
  Proof.
    assert (Pos : 0 < sqrt (2 * z)) by (apply sqrt_lt_R0; lra). pose proof (pow2_sqrt (2 * z) ltac:(lra)) as Square.
    set (r := sqrt (2 * z)) in *. pose proof sqrt_2PI_pos.
    assert (Bell : forall u, phi (r * u) = exp (- z * u ^ 2) / sqrt (2 * PI)) by (intro; unfold phi; do 2 f_equal; nra).
    replace (gauss 0 - _) with (- (sqrt (2 * PI) / r) * Phi (- r)).
    - eapply Rle_trans; [apply (Rabs_mult_le _ _ (sqrt (2 * PI) / r) (2 * phi (r * 1))) |].
      + rewrite Rabs_Ropp, Rabs_pos_eq; [lra | apply Rdiv_le_0_compat; lra].
      + rewrite Rmult_1_r, Rabs_pos_eq by apply Phi_bounds. apply Phi_tail_le_phi. lra.
      + rewrite Bell, pow1, Rmult_1_r. right. field. lra.
    - unfold gauss. erewrite is_RInt_unique; [| apply (is_RInt_derive (fun t => sqrt (2 * PI) / r * Phi (r * sin t)))].
      + rewrite sin_PI2, sin_0, Rmult_0_r, Rmult_1_r, Phi_0, Phi_opp. as_reals. field. lra.
      + intros. derive. rewrite Bell. field. lra.
      + smooth.
  Qed.

  Lemma gauss_1 : gauss 1 = (1 - exp (- z)) / (2 * z).
  Proof.
    apply is_RInt_unique. evar_last; [apply (is_RInt_derive (fun t => - bell t / (2 * z))); [intros; derive; simpl; field; lra | smooth] |].
    rewrite sin_PI2, sin_0, pow1, pow_i, Rmult_1_r, Rmult_0_r, exp_0 by lia. as_reals. field. lra.
  Qed.

  Lemma gauss_step n : gauss (2 + n) = ((INR n + 1) * gauss n - exp (- z)) / (2 * z).
  Proof.
    assert (Parts : is_RInt (fun t => (INR n + 1) * (cos t * bell t * sin t ^ n) - 2 * z * (cos t * bell t * sin t ^ (2 + n)))
      0 (PI / 2) (exp (- z))).
    { evar_last; [apply (is_RInt_derive (fun t => bell t * sin t ^ S n)); [intros; derive; fold_exponent; simpl; ring | smooth] |].
      rewrite sin_PI2, sin_0, !pow1, !pow_i, !Rmult_1_r by lia. as_reals. ring. }
    rewrite <- (is_RInt_unique _ _ _ _ Parts), (is_RInt_unique _ _ _ ((INR n + 1) * gauss n - 2 * z * gauss (2 + n))); [field; lra |].
    apply (is_RInt_minus (V := R_NormedModule)); apply (is_RInt_scal (V := R_NormedModule)), gauss_correct.
  Qed.

  Definition peak (m : nat) : R := sqrt (INR m / (2 * z) * exp (-1)) ^ m.

  Lemma below_peak m u : 0 <= u -> exp (- z * u ^ 2) * u ^ m <= peak m.
  Proof.
    intro Hu. destruct (Nat.eq_0_gt_0_cases m) as [-> | Hm%lt_0_INR].
    { unfold peak. rewrite !pow_O, Rmult_1_r, <- exp_0. apply exp_le. nra. }
    set (y := 2 * z * u ^ 2 / INR m). pose proof (exp_pos (- y / 2)).
    replace (exp _) with (exp (- y / 2) ^ m).
    2: { rewrite <- Rpower_pow by easy. unfold Rpower. rewrite ln_exp. f_equal. unfold y. field. lra. }
    rewrite <- Rpow_mult_distr. apply pow_incr. split; [nra |]. rewrite <- (sqrt_pow2 (_ * u)) by nra. apply sqrt_le_1_alt.
    replace (_ ^ 2) with (INR m / (2 * z) * (y * (exp (- y / 2) * exp (- y / 2)))) by (unfold y at 1; field; lra).
    apply Rmult_le_compat_l; [apply Rdiv_le_0_compat; lra |]. rewrite <- exp_plus.
    replace (-1) with (y - 1 + (- y / 2 + - y / 2)) by field. rewrite (exp_plus (y - 1)).
    apply Rmult_le_compat_r; [left; apply exp_pos | generalize (exp_ineq1_le (y - 1)); lra].
  Qed.

  Theorem laplace_series n L :
    Rabs (laplace n - sum_f_R0 (fun j => binomial j * gauss (2 * j + n)) L) <= PI * (2 * INR L + 1) * peak (S (2 * L) + n).
  Proof.
    assert (Rest : is_RInt (fun t => deficit L t * (bell t * sin t ^ n)) 0 (PI / 2)
      (laplace n - sum_f_R0 (fun j => binomial j * gauss (2 * j + n)) L)).
    { unfold deficit. induction L; cbn [sum_f_R0]; [| unfold Rminus at 2; rewrite Ropp_plus_distr, <- Rplus_assoc];
        (eapply is_RInt_ext; [| apply (is_RInt_minus (V := R_NormedModule));
           [| apply (is_RInt_scal (V := R_NormedModule)), gauss_correct]]).
      2: apply is_RInt_cont; smooth. 3: exact IHL. all: intros; cbv beta; rewrite pow_add; as_reals; ring. }
    replace (PI * _ * _) with ((PI / 2 - 0) * (2 * (2 * INR L + 1) * peak (S (2 * L) + n))) by field.
    refine (norm_RInt_le_const (V := R_NormedModule) _ _ _ _ _ _ _ Rest); [generalize PI_RGT_0; lra |].
    intros t Ht. destruct (quarter_turn t Ht) as [_ [Sin _]].
    eapply Rle_trans; [apply Rabs_mult_le; [now apply deficit_size | apply Rle_refl] |].
    rewrite Rabs_pos_eq by (apply Rmult_le_pos; [left; apply exp_pos | now apply pow_le]).
    generalize (below_peak (S (2 * L) + n) (sin t) Sin) (pos_INR L). rewrite pow_add. nra.
  Qed.
End Laplace.

Lemma cap_laplace K mu n : exp (- (mu * K ^ 2)) * cap K n (fun k => exp (mu * k ^ 2)) = laplace (mu * K ^ 2) n.
Proof.
  symmetry. apply is_RInt_unique. eapply is_RInt_ext; [| apply (is_RInt_scal (V := R_NormedModule)), cap_correct; smooth].
  intros t _. cbv beta. as_reals. rewrite <- Rmult_assoc, <- exp_plus. do 2 f_equal.
  pose proof (cos2 t) as One. unfold Rsqr in One. ring [One].
Qed.
