(** In place of L18: the mean square of [ripple] over a normal bias, in terms of the solutions of
    two copies of one differential equation in k. Each step is an integration by parts in the bias. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Line Gaussian Expectation.
From Certsep.Sine Require Import Calculus Tail.
Local Open Scope R_scope.

(** Up to constants, a is Dawson's integral times an exponential, and G is Owen's function. *)
Record owen_pair (lambda mu : R) (a G : R -> R) : Prop := {
  owen_a_0 : a 0 = 0;
  owen_G_0 : G 0 = 0;
  owen_da : forall k : R, is_derive a k (lambda * k * a k + exp (mu * k ^ 2));
  owen_dG : forall k : R, is_derive G k (2 * a k) }.

Lemma steady_tail_re s : steady (fun k b => tail_re k (s * b)).
Proof.
  eapply steady_of_derive; [intro; moderate | intros; apply tail_re_dk | apply steady_dominated; steady].
Qed.

Lemma steady_tail_im s : steady (fun k b => tail_im k (s * b)).
Proof.
  eapply steady_of_derive; [intro; moderate | intros; apply tail_im_dk | apply steady_dominated; steady].
Qed.

#[local] Hint Resolve steady_tail_re steady_tail_im : steady.

(** * The values at k = 0 *)

Definition density_energy (s : R) : R := / (2 * PI * sqrt (1 + 2 * s ^ 2)).
Definition step_energy (s : R) : R := atan (sqrt (1 + 2 * s ^ 2)) / PI - 1 / 4.

Local Lemma root_facts s : 0 < sqrt (1 + 2 * s ^ 2) /\ sqrt (1 + 2 * s ^ 2) ^ 2 = 1 + 2 * s ^ 2.
Proof. split; [apply sqrt_lt_R0 | apply pow2_sqrt]; nra. Qed.

Lemma density_energy_pos s : 0 < density_energy s.
Proof. apply Rinv_0_lt_compat. generalize (root_facts s) PI_RGT_0. nra. Qed.

Lemma E_phi_square s : E (fun b => phi (s * b) ^ 2) = density_energy s.
Proof.
  apply E_unique. destruct (root_facts s) as [Pos Square]. pose proof sqrt_2PI_pos.
  pose proof (line_integral_affine _ _ _ 0 (Rinv_0_lt_compat _ Pos) phi_integral) as Line.
  apply (line_integral_ext _ _ _ _ (line_integral_scal (density_energy s) _ _ Line)); [| ring].
  intro b. unfold density_energy, phi. set (r := sqrt (1 + _)) in *.
  replace (- ((b - 0) / / r) ^ 2 / 2) with (- r ^ 2 * b ^ 2 / 2) by (field; lra). rewrite Square.
  replace (_ * b ^ 2 / 2) with (- (s * b) ^ 2 / 2 + - (s * b) ^ 2 / 2 + - b ^ 2 / 2) by field.
  rewrite !exp_plus. rewrite <- sqrt_2PI_sqr at 1. field. lra.
Qed.

Lemma E_Phi_square s : E (fun b => (1 / 2 - Phi (s * b)) ^ 2) = step_energy s.
Proof.
  set (f := fun s => E (fun b => (1 / 2 - Phi (s * b)) ^ 2)). pose proof PI_RGT_0.
  assert (D : forall s : R, is_derive f s (2 * s / (1 + s ^ 2) * density_energy s)).
  { clear s. intro s. rewrite <- E_phi_square, <- E_scal by moderate. evar_last.
    - apply (E_derive (fun s b => (1 / 2 - Phi (s * b)) ^ 2) (fun s b => 2 * b * phi (s * b) * (Phi (s * b) - 1 / 2)));
        [intro; moderate | steady | intros; derive; ring].
    - apply (E_by_parts (fun b => - 2 / (1 + s ^ 2) * phi (s * b) * (Phi (s * b) - 1 / 2))); [moderate .. |].
      intro. derive. field. nra. }
  enough (f s - step_energy s = f 0 - step_energy 0) as Same.
  { fold (f s). unfold f at 2 in Same. rewrite (E_ext _ (fun _ => 0)), E_const in Same
      by (intro; rewrite Rmult_0_l, Phi_0; ring).
    unfold step_energy at 2 in Same. replace (1 + 2 * 0 ^ 2) with 1 in Same by ring.
    rewrite sqrt_1, atan_1 in Same. replace (PI / 4 / PI) with (1 / 4) in Same by (field; lra). lra. }
  apply (constant_of_derive (fun s => f s - step_energy s)). intro t. unfold step_energy. derive; [nra |].
  unfold density_energy. destruct (root_facts t) as [Pos Square]. simpl in *. rewrite Square. field. nra.
Qed.

(** * The equations *)

Section Width.
  Variable s : R.
  Local Notation C k b := (tail_re k (s * b)).
  Local Notation T k b := (tail_im k (s * b)).
  Local Notation height k b := (crest k (s * b)).
  Local Notation c k b := (cos (k * (s * b))).
  Local Notation n k b := (sin (k * (s * b))).

  Definition energy (k : R) : R := E (fun b => ripple k (s * b) ^ 2).

  (** What the tangent kernel's other features add, where x = K^2. *)
  Definition tangent_terms (x k b : R) : R :=
    s ^ 2 * T k b ^ 2 + x * (1 / 2 + C k b) ^ 2 + 2 * k * (1 / 2 + C k b) * height k b * n k b + (height k b * n k b) ^ 2.

  (** The sign e tells the two copies apart. *)
  Definition damping : R := / (1 + s ^ 2).
  Definition growth (e : R) : R := / (1 + (1 + e) * s ^ 2).
  Definition forcing (e : R) : R := density_energy s * (1 - e * (1 - damping)).

  Let B e k := E (fun b => height k b ^ 2 * (c k b ^ 2 - e * n k b ^ 2)).
  Let A e k := E (fun b => height k b * (T k b * c k b + e * C k b * n k b)).
  Let G e k := E (fun b => T k b ^ 2 - e * C k b ^ 2).

  Local Ltac algebra := simpl; unfold Rdiv; field; nra.

  Local Lemma B_derive e (k : R) : e = 1 \/ e = -1 -> is_derive (B e) k (2 * growth e * k * B e k).
  Proof.
    intro He. unfold B, growth. rewrite <- E_scal by moderate. evar_last.
    - apply (E_derive (fun k b => height k b ^ 2 * (c k b ^ 2 - e * n k b ^ 2))
        (fun k b => 2 * height k b ^ 2 * (k * (c k b ^ 2 - e * n k b ^ 2) - (1 + e) * s * b * c k b * n k b)));
        [intro; moderate | steady | intros; derive; algebra].
    - apply (E_by_parts (fun b => 2 * (1 + e) * s / (1 + 2 * s ^ 2) * height k b ^ 2 * c k b * n k b)); [moderate .. |].
      intro. derive. destruct He; subst e; algebra.
  Qed.

  Local Lemma B_value e k : e = 1 \/ e = -1 -> B e k = density_energy s * exp (growth e * k ^ 2).
  Proof.
    intro He. assert (D := fun k => B_derive e k He).
    replace (density_energy s) with (B e k * exp (- growth e * k ^ 2)).
    { rewrite Rmult_assoc, <- exp_plus. replace (_ + _) with 0 by ring. rewrite exp_0. ring. }
    rewrite (constant_of_derive (fun k => B e k * exp (- growth e * k ^ 2)) k 0) by (intro; derive; ring).
    replace (_ * 0 ^ 2) with 0 by ring. rewrite exp_0, Rmult_1_r, <- E_phi_square. apply E_ext. intro.
    replace (0 ^ 2 / 2) with 0 by field. rewrite Rmult_0_l, exp_0, cos_0, sin_0. ring.
  Qed.

  Local Lemma A_derive e (k : R) : e = 1 \/ e = -1 ->
    is_derive (A e) k (damping * k * A e k + (1 - e * (1 - damping)) * B e k).
  Proof.
    intro He. unfold A, B, damping. rewrite <- E_lin by moderate. evar_last.
    - apply (E_derive (fun k b => height k b * (T k b * c k b + e * C k b * n k b))
        (fun k b => height k b * (k * (T k b * c k b + e * C k b * n k b)
           + s * b * (e * C k b * c k b - T k b * n k b) + height k b * (c k b ^ 2 - e * n k b ^ 2))));
        [intro; moderate | steady | intros; derive; algebra].
    - apply (E_by_parts (fun b => s / (1 + s ^ 2) * height k b * (T k b * n k b - e * C k b * c k b))); [moderate .. |].
      intro. derive. destruct He; subst e; algebra.
  Qed.

  Local Lemma G_derive e (k : R) : is_derive (G e) k (2 * A e k).
  Proof.
    unfold A. rewrite <- E_scal by moderate.
    apply (E_derive (fun k b => T k b ^ 2 - e * C k b ^ 2) (fun k b => 2 * (height k b * (T k b * c k b + e * C k b * n k b))));
      [intro; moderate | steady | intros; derive; algebra].
  Qed.

  Local Lemma energy_by_parts k : let half e :=
      (s ^ 2 - e * k ^ 2) / 2 * G e k + e * (1 + s ^ 2) * k * A e k - e * (1 / 2 + s ^ 2) * B e k in
    energy k = half (-1) + half 1.
  Proof.
    cbv beta zeta. unfold G, A, B, energy, ripple.
    repeat (rewrite <- E_scal by moderate).
    repeat ((rewrite <- E_plus by moderate) || (rewrite <- E_minus by moderate)).
    apply (E_by_parts (fun b => s * T k b * (2 * k * C k b - s * b * T k b + 2 * height k b * n k b))); [moderate .. |].
    intro. derive. algebra.
  Qed.

  Local Lemma tangent_energy x k : let half e := (s ^ 2 - e * x) / 2 * G e k + e * k * A e k - e / 2 * B e k in
    E (tangent_terms x k) = x / 4 + half (-1) + half 1.
  Proof.
    assert (Odd : E (fun b => x * C k b + k * height k b * n k b) = 0).
    { apply E_odd; [moderate |]. intro. rewrite <- !Ropp_mult_distr_r, sin_neg, phi_even, (proj2 (proj2 (tail_symmetries _ _))). ring. }
    cbv beta zeta. rewrite <- (Rplus_0_r (x / 4)), <- Odd, <- (E_const (x / 4)). unfold G, A, B.
    repeat (rewrite <- E_scal by moderate).
    repeat ((rewrite <- E_plus by moderate) || (rewrite <- E_minus by moderate)).
    apply E_ext. intro. unfold tangent_terms. field.
  Qed.

  Lemma damping_bounds : 0 < damping <= 1.
  Proof. split; [apply Rinv_0_lt_compat | rewrite <- Rinv_1; apply Rinv_le_contravar]; nra. Qed.

  Lemma forcing_pos e : e = 1 \/ e = -1 -> 0 < forcing e.
  Proof. intro He. apply Rmult_lt_0_compat; [apply density_energy_pos | generalize damping_bounds; nra]. Qed.

  Lemma damping_le_growth e : e = 1 \/ e = -1 -> damping <= 2 * growth e.
  Proof.
    intro He. replace (2 * growth e) with (/ ((1 + (1 + e) * s ^ 2) / 2)) by (unfold growth; field; nra).
    apply Rinv_le_contravar; nra.
  Qed.

  (** One copy's share, from the values of G, k^2 G, k a and the exponential. The tangent terms count t times. *)
  Definition share (t x e G kkG ka X : R) : R :=
    forcing e * ((s ^ 2 + t * (s ^ 2 - e * x)) / 2 * G - e / 2 * kkG + e * (1 + t + s ^ 2) * ka)
    - e * ((1 + t) / 2 + s ^ 2) * density_energy s * X.

  Theorem energy_formula : exists a G : R -> R -> R,
    (forall e, e = 1 \/ e = -1 -> owen_pair damping (growth e) (a e) (G e)) /\ forall t x k,
    let half e := share t x e (G e k) (k ^ 2 * G e k) (k * a e k) (exp (growth e * k ^ 2)) in
    energy k + t * E (tangent_terms x k) = step_energy s * k ^ 2 + t * x * (step_energy s + 1 / 4) + half (-1) + half 1.
  Proof.
    exists (fun e k => A e k / forcing e), (fun e k => (G e k + e * step_energy s) / forcing e). split.
    - intros e He. pose proof (forcing_pos e He). split.
      + unfold A. rewrite (E_ext _ (fun _ => 0)), E_const; [lra |]. intro. rewrite tail_im_0, !Rmult_0_l, sin_0. ring.
      + rewrite <- E_Phi_square, <- E_scal by moderate. unfold G. rewrite <- E_plus by moderate.
        rewrite (E_ext _ (fun _ => 0)), E_const; [lra |]. intro. rewrite tail_im_0, tail_re_0. ring.
      + assert (D := fun k => A_derive e k He). intro. derive. rewrite B_value by easy. field_simplify_eq; [unfold forcing; ring | lra].
      + pose proof (G_derive e). intro. derive. field. lra.
    - intros t x k. rewrite energy_by_parts, tangent_energy, !B_value by auto. unfold share. field.
      split; apply Rgt_not_eq, forcing_pos; auto.
  Qed.

  Lemma energy_even x k : energy (- k) = energy k /\ E (tangent_terms x (- k)) = E (tangent_terms x k).
  Proof.
    split; apply E_ext; intro b; [rewrite ripple_odd_frequency; ring | unfold tangent_terms].
    destruct (tail_symmetries k (s * b)) as (-> & -> & _). replace ((- k) ^ 2) with (k ^ 2) by ring.
    rewrite <- (Ropp_mult_distr_l k), sin_neg. ring.
  Qed.

  (** The odd part and a constant are orthogonal. *)
  Lemma E_ripple_square u v k : E (fun b => (u * ripple k (s * b) + v) ^ 2) = u ^ 2 * energy k + v ^ 2.
  Proof.
    assert (moderate (fun b => ripple k (s * b))) by (apply moderate_ripple; moderate).
    assert (Odd : E (fun b => ripple k (s * b)) = 0).
    { apply E_odd; [easy |]. intro. now rewrite <- Ropp_mult_distr_r, ripple_odd. }
    rewrite (E_ext _ (fun b => u ^ 2 * ripple k (s * b) ^ 2 + 2 * u * v * ripple k (s * b) + v ^ 2)) by (intro; ring).
    rewrite E_plus, E_lin, E_const by moderate. fold (energy k). nra.
  Qed.
End Width.
