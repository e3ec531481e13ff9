(** The function m(u) = sin u cos(u/2), and the folding of its lobes onto (0, pi) in L5. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Ground.Basics Diagonal.Tools.
Local Open Scope R_scope.

Definition m (u : R) : R := sin u * cos (u / 2).

Lemma m_continuous (u : R) : continuous m u.
Proof. unfold m. by_structure. Qed.
#[export] Hint Resolve m_continuous : continuity.

Lemma m_0 : m 0 = 0.
Proof. unfold m. rewrite sin_0. ring. Qed.

Lemma sin_by_halves u : sin u = 2 * sin (u / 2) * cos (u / 2).
Proof. rewrite <- sin_2a. f_equal. field. Qed.

Lemma first_lobe u : 0 < u < PI -> 0 < sin u /\ 0 < sin (u / 2) /\ 0 < cos (u / 2) /\ 0 < m u.
Proof.
  intro Hu. assert (0 < sin u) by (apply sin_gt_0; lra).
  assert (0 < cos (u / 2)) by (apply cos_gt_0; lra).
  repeat split; [assumption | apply sin_gt_0; lra | assumption | unfold m; nra].
Qed.

Lemma abs_m_even u : Rabs (m (- u)) = Rabs (m u).
Proof.
  unfold m. replace (- u / 2) with (- (u / 2)) by field.
  now rewrite sin_neg, cos_neg, !Rabs_mult, Rabs_Ropp.
Qed.

Lemma abs_m_periodic k u : Rabs (m (2 * PI * INR k + u)) = Rabs (m u).
Proof.
  induction k as [| k <-]; [do 2 f_equal; simpl; ring |].
  set (w := 2 * PI * INR k + u).
  replace (2 * PI * INR (S k) + u) with (w + PI + PI) by (rewrite S_INR; unfold w; ring).
  unfold m. replace ((w + PI + PI) / 2) with (w / 2 + PI) by field.
  now rewrite !neg_sin, neg_cos, !Rabs_mult, !Rabs_Ropp.
Qed.

(** * The kernel |m(w)|^n / w^2, extended continuously to w = 0 *)

Definition kernel (n : nat) (w : R) : R := Rabs (m w) ^ (n - 2) * (sinc w * cos (w / 2)) ^ 2.

Lemma kernel_continuous n (w : R) : continuous (kernel n) w.
Proof. unfold kernel. by_structure. Qed.
#[export] Hint Resolve kernel_continuous : continuity.

Lemma kernel_nonneg n w : 0 <= kernel n w.
Proof. apply Rmult_le_pos; [apply pow_le, Rabs_pos | apply pow2_ge_0]. Qed.

Lemma kernel_quotient n w : (2 <= n)%nat -> w <> 0 -> kernel n w = Rabs (m w) ^ n / w ^ 2.
Proof.
  intros Hn Hw. replace n with (n - 2 + 2)%nat at 2 by lia.
  unfold kernel. rewrite pow_add, pow2_abs, sinc_quotient by assumption. unfold m. now field.
Qed.

(** * Folding *)

(** The sum of f over the 2N points of (0, 2 pi N) at which |m| repeats its value at u. *)
Fixpoint images (f : R -> R) (N : nat) (u : R) : R :=
  match N with
  | O => 0
  | S k => images f k u + (f (2 * PI * INR k + u) + f (2 * PI * INR (S k) - u))
  end.

Lemma fold_integral (f : R -> R) N :
  (forall w, continuous f w) -> is_RInt (images f N) 0 PI (RInt f 0 (2 * PI * INR N)).
Proof.
  intro cont. assert (pi_pos := PI_RGT_0). induction N as [| k IH].
  - apply (integral_congr _ _ _ _ _ _ (is_RInt_const 0 PI 0)); [lra | reflexivity |].
    simpl INR. rewrite (Rmult_0_r (2 * PI)), RInt_point. as_reals. ring.
  - cbn [images]. rewrite S_INR. set (a := 2 * PI * INR k) in *.
    replace (2 * PI * (INR k + 1)) with (a + 2 * PI) by (unfold a; ring).
    assert (forward := is_RInt_comp_lin f 1 a 0 PI _ (is_RInt_cont f _ _ cont)).
    assert (backward := is_RInt_comp_lin f (-1) (a + 2 * PI) 0 PI _ (is_RInt_cont f _ _ cont)).
    eapply integral_congr; [| lra | |].
    + exact (integral_linear 1 1 _ _ _ _ _ _ IH
               (integral_linear 1 (-1) _ _ _ _ _ _ forward backward)).
    + intros u _. as_reals. cbv beta.
      replace (1 * u + a) with (a + u) by ring.
      replace (-1 * u + (a + 2 * PI)) with (a + 2 * PI - u) by ring. ring.
    + replace (1 * 0 + a) with a by ring. replace (1 * PI + a) with (a + PI) by ring.
      replace (-1 * 0 + (a + 2 * PI)) with (a + 2 * PI) by ring.
      replace (-1 * PI + (a + 2 * PI)) with (a + PI) by ring.
      generalize (integral_split f 0 a (a + PI) cont)
        (integral_split f 0 (a + 2 * PI) (a + PI) cont). lra.
Qed.

Lemma images_of_kernel n (f : R -> R) N u : (2 <= n)%nat -> 0 < u < PI ->
  images (fun w => kernel n w * f w) N u = m u ^ n * images (fun w => f w / w ^ 2) N u.
Proof.
  intros Hn Hu. induction N as [| k IH]; cbn [images]; [ring |].
  assert (0 < 2 * PI * INR k + u) by (generalize (pos_INR k); nra).
  assert (0 < 2 * PI * INR (S k) - u) by (rewrite S_INR; generalize (pos_INR k); nra).
  rewrite IH, !kernel_quotient by (assumption || lra).
  unfold Rminus at 1. rewrite !abs_m_periodic, abs_m_even.
  rewrite Rabs_pos_eq by (apply Rlt_le, first_lobe, Hu). field. lra.
Qed.

Lemma fold_kernel n (f g : R -> R) N v :
  (2 <= n)%nat -> (forall w, continuous f w) -> is_RInt g 0 PI v ->
  (forall u, 0 < u < PI -> m u ^ n * images (fun w => f w / w ^ 2) N u <= g u) ->
  RInt (fun w => kernel n w * f w) 0 (2 * PI * INR N) <= v.
Proof.
  intros Hn cont Hg bound.
  apply (is_RInt_le (images (fun w => kernel n w * f w) N) g 0 PI); [| | assumption |].
  - apply Rlt_le, PI_RGT_0.
  - apply fold_integral. by_structure.
  - intros u Hu. rewrite images_of_kernel; auto.
Qed.

(** * The integral over the first N periods, with a Gaussian factor *)

Definition periods (n N : nat) (c : R) : R :=
  RInt (fun w => kernel n w * exp (- c * w ^ 2)) 0 (2 * PI * INR N).

Lemma damped_kernel_nonneg n c w : 0 <= kernel n w * exp (- c * w ^ 2).
Proof. apply Rmult_le_pos; [apply kernel_nonneg | apply Rlt_le, exp_pos]. Qed.

Lemma periods_pos n N c : (2 <= n)%nat -> (1 <= N)%nat -> 0 < periods n N c.
Proof.
  intros Hn HN. assert (pi_pos := PI_RGT_0). apply le_INR in HN. simpl in HN.
  apply Rlt_le_trans with (RInt (fun w => kernel n w * exp (- c * w ^ 2)) 0 PI).
  - apply RInt_gt_0; [assumption | | by_structure].
    intros u Hu. destruct (first_lobe u Hu) as (_ & _ & _ & m_pos).
    apply Rmult_lt_0_compat; [| apply exp_pos].
    rewrite kernel_quotient, Rabs_pos_eq by (assumption || lra).
    apply Rdiv_lt_0_compat; apply pow_lt; lra.
  - apply integral_widen; [by_structure | apply damped_kernel_nonneg | lra | nra].
Qed.

Lemma abs_sin_le_abs w : Rabs (sin w) <= Rabs w.
Proof. generalize (lipschitz_sin w 0). rewrite sin_0, !Rminus_0_r. lra. Qed.

Lemma periods_decrease n N c c' : c <= c' -> periods n N c' <= periods n N c.
Proof.
  intro Hc. apply RInt_le; [generalize PI_RGT_0 (pos_INR N); nra | | |];
    try (apply ex_RInt_cont; by_structure).
  intros w _. apply Rmult_le_compat_l; [apply kernel_nonneg | apply exp_le; nra].
Qed.
