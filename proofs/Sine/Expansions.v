(** In place of L14.4 and L17: a convergent and an asymptotic series for the integral A0 of L14, in
    w = z - ik. The derivative of each remainder is a single term. The second series bounds the
    profile far from 0. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Gaussian Expectation.
From Certsep.Sine Require Import Calculus Profile Tail.
Local Open Scope R_scope.
Local Bind Scope C_scope with C.

(** * Complex functions of a real variable *)

Definition has_slope (f : R -> C) (x : R) (l : C) : Prop :=
  is_derive (fun x => fst (f x)) x (fst l) /\ is_derive (fun x => snd (f x)) x (snd l).

Lemma slope_ext (f g : R -> C) x (l m : C) : has_slope f x l -> (forall x, f x = g x) -> l = m -> has_slope g x m.
Proof. intros [A B] Same <-. split; [revert A | revert B]; apply is_derive_ext; intro; now rewrite Same. Qed.

Lemma slope_const c x : has_slope (fun _ => c) x 0.
Proof. split; now auto_derive. Qed.

Lemma slope_plus f g x l m : has_slope f x l -> has_slope g x m -> has_slope (fun x => f x + g x)%C x (l + m)%C.
Proof. intros [] []. split; now apply (is_derive_plus (V := R_NormedModule)). Qed.

Lemma slope_mult f g x l m :
  has_slope f x l -> has_slope g x m -> has_slope (fun x => f x * g x)%C x (l * g x + f x * m)%C.
Proof.
  intros [A B] [A' B']. split; simpl; evar_last.
  - apply (is_derive_minus (V := R_NormedModule)); apply Derive.is_derive_mult; eassumption.
  - cbv beta. as_reals. ring.
  - apply (is_derive_plus (V := R_NormedModule)); apply Derive.is_derive_mult; eassumption.
  - cbv beta. as_reals. ring.
Qed.

Lemma fst_le_Cmod (c : C) : Rabs (fst c) <= Cmod c.
Proof. eapply Rle_trans; [apply Rmax_l | apply Rmax_Cmod]. Qed.

Lemma snd_le_Cmod (c : C) : Rabs (snd c) <= Cmod c.
Proof. eapply Rle_trans; [apply Rmax_r | apply Rmax_Cmod]. Qed.

Lemma Cmod_le_sum (c : C) : Cmod c <= Rabs (fst c) + Rabs (snd c).
Proof.
  generalize (Rabs_pos (fst c)) (Rabs_pos (snd c)). intros. rewrite <- (sqrt_pow2 (_ + _)) by lra.
  apply sqrt_le_1_alt. rewrite <- (pow2_abs (fst c)), <- (pow2_abs (snd c)). nra.
Qed.

Lemma complex_increment_le f df (g dg : R -> R) a b : a <= b ->
  (forall x, has_slope f x (df x)) -> (forall x : R, is_derive g x (dg x)) ->
  (forall x, a <= x <= b -> Cmod (df x) <= dg x) -> Cmod (f b - f a) <= g b - g a.
Proof.
  intros Hab Df Dg Le. set (c := (f b - f a)%C). pose proof (Cmod_ge_0 c).
  assert (g a <= g b).
  { apply (increasing_of_derive g dg); auto. intros x Hx. generalize (Le x Hx) (Cmod_ge_0 (df x)). lra. }
  enough (Cmod c ^ 2 <= Cmod c * g b - Cmod c * g a) by nra.
  replace (Cmod c ^ 2) with (fst (Cconj c * f b)%C - fst (Cconj c * f a)%C)
    by (unfold Cmod; rewrite pow2_sqrt by nra; simpl; ring).
  apply (increment_le (fun x => fst (Cconj c * f x)%C) (fun x => fst (0 * f x + Cconj c * df x)%C)
    (fun x => Cmod c * g x) (fun x => Cmod c * dg x)); [easy | ..]; intros x Hx.
  - apply (slope_mult _ _ _ _ _ (slope_const (Cconj c) x) (Df x)).
  - now apply is_derive_scal.
  - rewrite Cmult_0_l, Cplus_0_l. eapply Rle_trans; [apply Rle_abs |]. eapply Rle_trans; [apply fst_le_Cmod |].
    rewrite Cmod_mult. replace (Cmod (Cconj c)) with (Cmod c) by (unfold Cmod; f_equal; simpl; ring).
    apply Rmult_le_compat_l; auto.
Qed.

(** * The two series *)

Local Notation odd j := (RtoC (2 * INR j + 1)).
Local Lemma odd_S j : odd (S j) = (odd j + (1 + 1))%C.
Proof. rewrite S_INR, <- !RtoC_plus. f_equal. ring. Qed.
Local Lemma odd_nonzero j : odd j <> 0.
Proof. intros Zero%RtoC_inj. generalize (pos_INR j). lra. Qed.

(** Each is a term and the sum before it. The first is in y = w^2, and the second in y = 1/w^2. *)
Fixpoint convergent (y : C) (n : nat) : C * C :=
  match n with
  | O => (RtoC 1, RtoC 0)
  | S j => let q := (RtoC (/ (2 * INR j + 1)) * fst (convergent y j))%C in (q * y, snd (convergent y j) + q)%C
  end.

Fixpoint asymptotic (y : C) (n : nat) : C * C :=
  match n with
  | O => (RtoC 1, RtoC 0)
  | S j => let q := fst (asymptotic y j) in (RtoC (- (2 * INR j + 1)) * q * y, snd (asymptotic y j) + q)%C
  end.

Lemma terms_monotone y y' n : Cmod y <= Cmod y' ->
  Cmod (fst (convergent y n)) <= Cmod (fst (convergent y' n))
  /\ Cmod (fst (asymptotic y n)) <= Cmod (fst (asymptotic y' n)).
Proof.
  intro. induction n as [| n []]; cbn [convergent asymptotic fst]; [lra |]. rewrite !Cmod_mult.
  split; repeat apply Rmult_le_compat; auto using Cmod_ge_0, Rmult_le_pos, Rle_refl.
Qed.

Lemma asymptotic_bounded y' n : exists B, forall y, Cmod y <= Cmod y' -> Cmod (snd (asymptotic y n)) <= B.
Proof.
  induction n as [| n [B IH]]; [exists (Cmod 0); right; easy |]. exists (B + Cmod (fst (asymptotic y' n))).
  intros y Hy. eapply Rle_trans; [apply Cmod_triangle |]. apply Rplus_le_compat; [auto | now apply terms_monotone].
Qed.

Local Ltac slopes := lazymatch goal with
  | |- has_slope (fun _ => ?c) _ _ => apply slope_const
  | |- has_slope (fun x => @?f x * @?g x)%C _ _ => eapply (slope_mult f g); slopes
  | H : has_slope ?f _ _ |- has_slope (fun x => ?f x) _ _ => exact H
  | H : has_slope ?f _ _ |- has_slope ?f _ _ => exact H
  end.

Section Path.
  Local Open Scope C_scope.
  Variables (w N A : R -> C) (v : C) (x : R).
  Hypotheses (Dw : has_slope w x v) (DN : has_slope N x (- (w x * N x * v))) (DA : has_slope A x (- (N x * v))).

  Lemma convergent_slope n :
    has_slope (fun x => A x + N x * w x * snd (convergent (w x * w x) n)) x (- (N x * fst (convergent (w x * w x) n) * v)).
  Proof.
    set (term := fun n x => w x * (RtoC (/ (2 * INR n + 1)) * fst (convergent (w x * w x) n))).
    assert (Inv : forall j, RtoC (/ (2 * INR j + 1)) = / odd j) by (intro; apply RtoC_inv; generalize (pos_INR j); lra).
    assert (Term : forall n, has_slope (term n) x (fst (convergent (w x * w x) n) * v)).
    { clear n. induction n.
      - apply (slope_ext _ _ _ _ _ Dw); [intro; unfold term; replace (/ (2 * INR 0 + 1))%R with 1%R by (simpl; field) |];
          cbn [convergent fst]; ring.
      - eapply (slope_ext (fun x => term n x * w x * w x * / odd (S n))); [slopes | intro |];
          unfold term; cbn [convergent fst]; rewrite !Inv; [ring |].
        generalize (odd_nonzero n) (odd_nonzero (S n)). rewrite odd_S. generalize (odd n). intros. now field. }
    induction n.
    - apply (slope_ext _ _ _ _ _ DA); intros; cbn [convergent fst snd]; ring.
    - specialize (Term n). eapply slope_ext; [apply (slope_plus _ _ _ _ _ IHn (slope_mult _ _ _ _ _ DN Term)) | intro |];
        unfold term; cbn [convergent fst snd]; ring.
  Qed.

  Variable u : R -> C.
  Hypotheses (Du : has_slope u x (- (u x * u x * v))) (Inverse : w x * u x = 1).

  Lemma asymptotic_slope n :
    has_slope (fun x => A x - N x * u x * snd (asymptotic (u x * u x) n)) x (- (N x * fst (asymptotic (u x * u x) n) * v)).
  Proof.
    set (term := fun n x => u x * fst (asymptotic (u x * u x) n)).
    assert (Term : forall n, has_slope (term n) x (fst (asymptotic (u x * u x) (S n)) * v)).
    { clear n. induction n.
      - apply (slope_ext _ _ _ _ _ Du); [intro; unfold term |]; cbn [asymptotic fst]; [ring |].
        replace (2 * INR 0 + 1)%R with 1%R by (simpl; ring). rewrite RtoC_opp. ring.
      - eapply (slope_ext (fun x => term n x * u x * u x * - odd n)); [slopes | intro |];
          unfold term; cbn [asymptotic fst]; rewrite !RtoC_opp, ?odd_S; ring. }
    induction n.
    - apply (slope_ext _ _ _ _ _ DA); intros; cbn [asymptotic fst snd]; ring.
    - specialize (Term n). eapply slope_ext;
        [apply (slope_plus _ _ _ _ _ IHn (slope_mult _ _ _ _ _ (slope_const (- (1)) x) (slope_mult _ _ _ _ _ DN Term))) | intro |];
        unfold term; cbn [asymptotic fst snd]; ring [Inverse].
  Qed.
End Path.

(** * The remainders *)

Local Definition density (e k z : R) : C := (e * crest k z * cos (k * z), e * crest k z * sin (k * z)).
Local Definition mass (e k z : R) : C := (e * (1 / 2 + tail_re k z), e * tail_im k z).

Definition point (k z : R) : C := (z, - k).
Definition spin (k z : R) : C := (phi z * cos (k * z), phi z * sin (k * z)).
Definition A0 (k z : R) : C := (exp (- k ^ 2 / 2) * (1 / 2 + tail_re k z), exp (- k ^ 2 / 2) * tail_im k z).

Lemma profile_A0 k z : profile k z = snd (spin k z - point k z * A0 k z)%C.
Proof.
  rewrite profile_eq. unfold ripple, A0. generalize (bell_inverse k). generalize (exp (k ^ 2 / 2)) (exp (- k ^ 2 / 2)).
  intros e e' One. simpl. unfold Rdiv. ring [One].
Qed.

Local Lemma density_spin k z : density (exp (- k ^ 2 / 2)) k z = spin k z.
Proof. pose proof (bell_inverse k) as One. unfold density, spin. f_equal; ring [One]. Qed.

Local Lemma Cmod_polar r a : 0 <= r -> Cmod (r * cos a, r * sin a) = r.
Proof.
  intro. unfold Cmod. cbn [fst snd]. rewrite <- (sqrt_pow2 r) at 3 by easy. f_equal.
  generalize (sin2_cos2 a). unfold Rsqr. nra.
Qed.

Local Lemma Cmod_spin k z : Cmod (spin k z) = phi z.
Proof. apply Cmod_polar. left. apply phi_pos. Qed.

Local Lemma point_monotone k z k' z' : 0 <= k <= k' -> 0 <= z <= z' -> Cmod (point k z) <= Cmod (point k' z').
Proof. intros. apply sqrt_le_1_alt. simpl. nra. Qed.

Local Lemma point_nonzero k z : 0 < k -> point k z <> 0.
Proof. intros Hk [= _ Zero]. lra. Qed.

Local Lemma Cmod_square_le u u' : Cmod u <= Cmod u' -> Cmod (u * u) <= Cmod (u' * u').
Proof. rewrite !Cmod_mult. generalize (Cmod_ge_0 u). nra. Qed.

Local Ltac by_components :=
  unfold density, mass, point; split; cbn [fst snd Cmult Copp RtoC]; derive; simpl; unfold Rdiv; field.

Theorem convergent_error k z n : 0 <= k -> 0 <= z -> let w := point k z in
  Cmod (A0 k z - (RtoC (exp (- k ^ 2 / 2) / 2) - spin k z * w * snd (convergent (w * w) n)))%C
  <= (z + k) * Cmod (fst (convergent (w * w) n)).
Proof.
  intros Hk Hz w. set (e := exp (- k ^ 2 / 2)). set (B := Cmod (fst _)).
  set (F := fun k z => (mass e k z + density e k z * point k z * snd (convergent (point k z * point k z) n))%C).
  assert (Size : forall t x v, 0 <= t <= k -> 0 <= x <= z -> Cmod v = 1 ->
    Cmod (- (density e t x * fst (convergent (point t x * point t x) n) * v))%C <= B).
  { intros t x v Ht Hx Hv. rewrite Cmod_opp, !Cmod_mult, Hv, Rmult_1_r, <- (Rmult_1_l B).
    apply Rmult_le_compat; try apply Cmod_ge_0; [| now apply terms_monotone, Cmod_square_le, point_monotone].
    assert (0 < e * exp (t ^ 2 / 2) <= 1) by (unfold e; rewrite <- exp_plus, <- exp_0; split; [apply exp_pos | apply exp_le; nra]).
    generalize (phi_pos x) (phi_le_1 x). intros. unfold density. rewrite Cmod_polar; nra. }
  assert (Across : Cmod (F 0 z - F 0 0) <= B * z - B * 0).
  { eapply (complex_increment_le (F 0) _ (fun x => B * x) (fun _ => B)); [easy | intro x | intro; derive; ring |].
    - apply (convergent_slope (point 0) (density e 0) (mass e 0) 1); by_components.
    - intros x Hx. apply Size; [lra | easy | apply Cmod_1]. }
  assert (Up : Cmod (F k z - F 0 z) <= B * k - B * 0).
  { eapply (complex_increment_le (fun k => F k z) _ (fun x => B * x) (fun _ => B)); [easy | intro x | intro; derive; ring |].
    - apply (convergent_slope (fun k => point k z) (fun k => density e k z) (fun k => mass e k z) (0, -1)); by_components.
    - intros x Hx. apply Size; [easy | lra |]. unfold Cmod. rewrite <- sqrt_1. f_equal. simpl. ring. }
  replace (A0 k z - _)%C with (F k z - F 0 z + (F 0 z - F 0 0))%C; [eapply Rle_trans; [apply Cmod_triangle | lra] |].
  replace (F 0 0) with (RtoC (e / 2)).
  - unfold F at 1, e at 2. rewrite density_spin. fold w. change (mass e k z) with (A0 k z). ring.
  - unfold F, mass. rewrite tail_re_0, tail_im_0, Phi_0. apply injective_projections; simpl; field.
Qed.

Local Lemma inverse_monotone k z x : 0 < k -> 0 <= z <= x -> Cmod (/ point k x) <= Cmod (/ point k z).
Proof.
  intros Hk Hz. rewrite !Cmod_inv by now apply point_nonzero.
  apply Rinv_le_contravar; [now apply Cmod_gt_0, point_nonzero | apply point_monotone; lra].
Qed.

Theorem asymptotic_error k z n : 0 < k -> 0 <= z -> let u := (/ point k z)%C in
  Cmod (A0 k z - spin k z * u * snd (asymptotic (u * u) n))%C <= 2 * phi z * Cmod (fst (asymptotic (u * u) n)).
Proof.
  intros Hk Hz u. set (e := exp (- k ^ 2 / 2)). set (B := Cmod (fst _)). assert (0 <= B) by apply Cmod_ge_0.
  set (U := fun x => (/ point k x)%C).
  set (F := fun x => (mass e k x - density e k x * U x * snd (asymptotic (U x * U x) n))%C).
  replace (A0 k z - _)%C with (F z) by (unfold F, e; now rewrite density_spin).
  destruct (asymptotic_bounded (u * u) n) as [S HS]. set (T := Rabs k * exp (k ^ 2 / 2)). apply Rminus_le.
  apply (le_of_fading _ z (fun _ => e * (2 + T) + e * T + Cmod u * S)); [moderate |]. intros x Hx.
  assert (Move : Cmod (F x - F z) <= B * Phi x - B * Phi z).
  { eapply (complex_increment_le F _ (fun x => B * Phi x) (fun x => B * phi x)); [easy | intro y | intro; derive; ring |].
    - apply (asymptotic_slope (point k) (density e k) (mass e k) 1); [by_components .. | | now apply Cinv_r, point_nonzero].
      unfold U, point. split; cbn [fst snd Cmult Copp Cinv RtoC]; derive; try field; nra.
    - intros y Hy. unfold e. rewrite density_spin, Cmod_opp, !Cmod_mult, Cmod_spin, Cmod_1, Rmult_1_r, Rmult_comm.
      apply Rmult_le_compat_r; [left; apply phi_pos |]. apply terms_monotone, Cmod_square_le, inverse_monotone; lra. }
  assert (Far : Cmod (F x) <= e * ((2 + T) * phi x) + e * (T * phi x) + phi x * Cmod u * S).
  { assert (He : Rabs e <= e) by (rewrite Rabs_pos_eq; [lra | left; apply exp_pos]).
    pose proof (inverse_monotone k z x Hk (conj Hz Hx)).
    eapply Rle_trans; [apply Cmod_triangle | apply Rplus_le_compat].
    - eapply Rle_trans; [apply Cmod_le_sum |].
      apply Rplus_le_compat; apply Rabs_mult_le; [easy | apply tail_re_size; lra | easy | apply tail_im_size].
    - unfold e. rewrite density_spin, Cmod_opp, !Cmod_mult, Cmod_spin. pose proof (Rlt_le _ _ (phi_pos x)).
      apply Rmult_le_compat; [| | apply Rmult_le_compat_l |]; auto using Cmod_ge_0, Rmult_le_pos, Cmod_square_le. }
  generalize (Cmod_triangle (F x) (- (F x - F z))%C) (Phi_tail_le_phi z Hz) (Phi_bounds x).
  rewrite Cmod_opp, Phi_opp. replace (F x + _)%C with (F z) by ring. nra.
Qed.

(** * The profile far from 0. This takes the place of L15's decreasing |A1|. *)

Definition envelope (k z : R) : R :=
  let r := 1 / sqrt (z ^ 2 + k ^ 2) in phi z * (r ^ 2 + 3 * r ^ 4 + 15 * r ^ 6 + 210 * r ^ 7).

Theorem profile_le_envelope k z x : 0 < k -> 0 <= z <= x -> Rabs (profile k x) <= envelope k z.
Proof.
  intros Hk Hz. pose proof (asymptotic_error k x 4 Hk ltac:(lra)) as Error. cbv zeta in Error.
  pose proof (inverse_monotone k z x Hk Hz) as Order. pose proof (Cinv_r _ (point_nonzero k x Hk)) as Inverse.
  unfold envelope. replace (1 / sqrt _) with (Cmod (/ point k z)).
  2: { rewrite Cmod_inv by now apply point_nonzero. unfold Rdiv, Cmod. rewrite Rmult_1_l. do 2 f_equal. simpl. ring. }
  set (u := (/ point k x)%C) in *. set (r := Cmod u) in *. assert (0 <= r) by apply Cmod_ge_0.
  apply Rle_trans with (phi x * (r ^ 2 + 3 * r ^ 4 + 15 * r ^ 6 + 210 * r ^ 7)).
  2: { assert (P := fun n => conj (pow_le r n H) (pow_incr r _ n (conj H Order))).
       generalize (P 2%nat) (P 4%nat) (P 6%nat) (P 7%nat) (phi_pos x) (phi_decreasing z x Hz). intros.
       apply Rmult_le_compat; lra. }
  assert (Term : forall j, Cmod (fst (asymptotic (u * u) (S j))) = (2 * INR j + 1) * Cmod (fst (asymptotic (u * u) j)) * r ^ 2).
  { intro j. cbn [asymptotic fst]. rewrite !Cmod_mult, Cmod_R, Rabs_Ropp, Rabs_pos_eq by (generalize (pos_INR j); lra). fold r. ring. }
  rewrite profile_A0. eapply Rle_trans; [apply snd_le_Cmod |]. set (rest := (A0 k x - _)%C) in *.
  replace (spin k x - _)%C with (- (spin k x * (fst (asymptotic (u * u) 1) + fst (asymptotic (u * u) 2)
    + fst (asymptotic (u * u) 3)) + point k x * rest))%C by (unfold rest; cbn [asymptotic fst snd]; ring [Inverse]).
  rewrite Cmod_opp. eapply Rle_trans; [apply Cmod_triangle |]. rewrite !Cmod_mult, Cmod_spin.
  eapply Rle_trans; [apply Rplus_le_compat; apply Rmult_le_compat_l |];
    [left; apply phi_pos | | apply Cmod_ge_0 | exact Error |].
  - eapply Rle_trans; [apply Cmod_triangle | apply Rplus_le_compat_r, Cmod_triangle].
  - apply (f_equal Cmod) in Inverse. rewrite Cmod_mult, Cmod_1 in Inverse. fold r in Inverse.
    rewrite !Term. cbn [asymptotic fst INR]. rewrite Cmod_1. right. ring [Inverse].
Qed.
