(** The function Im A1 of L14, to which the gap of every neuron of the sine pair reduces: its
    reflection (L14.3), and a bound on its mean square over the bias. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Expectation.
Local Open Scope R_scope.

Definition profile (k z : R) : R := E (fun x => relu (x - z) * sin (k * x)).

(** * The even part and the odd part *)

Lemma E_id_sin k : E (fun x => x * sin (k * x)) = k * exp (- k ^ 2 / 2).
Proof.
  rewrite (E_stein _ (fun x => k * cos (k * x))), E_scal, E_cos; moderate.
  intro. auto_derive; [easy | ring].
Qed.

Lemma profile_even_part k z : profile k z + profile k (- z) = k * exp (- k ^ 2 / 2).
Proof.
  unfold profile. rewrite <- (E_reflect (fun x => relu (x - - z) * _)), <- E_plus by moderate.
  rewrite (E_ext _ (fun x => 1 * (x * sin (k * x)) + - z * sin (k * x))).
  - rewrite E_lin, E_id_sin, E_sin by moderate. ring.
  - intro x. replace (- x - - z) with (- (x - z)) by ring.
    rewrite <- Ropp_mult_distr_r, sin_neg, !relu_abs, Rabs_Ropp. field.
Qed.

Lemma E_abs_sin_le k : E (fun x => Rabs (sin (k * x))) <= sqrt (1 / 2).
Proof.
  set (r := sqrt (1 / 2)).
  assert (Hr : 0 < r /\ r * r = 1 / 2) by (split; [apply sqrt_lt_R0 | apply sqrt_sqrt]; lra).
  apply Rle_trans with (E (fun x => r * 1 + - (r / 2) * cos (2 * k * x))).
  - apply E_le; moderate. intro x.
    rewrite (Rmult_assoc 2), cos_2a_sin, (Rmult_assoc 2).
    replace (sin (k * x) * sin (k * x)) with (Rabs (sin (k * x)) ^ 2) by (rewrite pow2_abs; ring).
    generalize (Rabs (sin (k * x))). intro u.
    assert (0 <= r * (u - r) ^ 2) by (apply Rmult_le_pos; [lra | apply pow2_ge_0]).
    assert (r * r * (2 * u - r) = 1 / 2 * (2 * u - r)) by now rewrite (proj2 Hr).
    lra.
  - rewrite (E_lin r _ (fun _ => 1)), E_const, E_cos by moderate.
    generalize (exp_pos (- (2 * k) ^ 2 / 2)). nra.
Qed.

(** The two neurons differ by a constant, which has no gap, and by a term of size at most |z|. *)
Lemma profile_odd_part k z : (profile k z - profile k (- z)) ^ 2 <= z ^ 2 / 2.
Proof.
  assert (Hsize : Rabs (profile k z - profile k (- z) + z * E (fun x => sin (k * x)))
                  <= Rabs z * E (fun x => Rabs (sin (k * x)))).
  { unfold profile. rewrite <- E_minus, <- !E_scal, <- E_plus by moderate.
    apply E_abs_le; moderate. intro x. rewrite <- Rmult_minus_distr_r, <- Rmult_plus_distr_r.
    apply Rabs_mult_le; [| lra]. rewrite !relu_abs. split_Rabs; lra. }
  rewrite E_sin, Rmult_0_r, Rplus_0_r in Hsize.
  replace (z ^ 2 / 2) with ((Rabs z * sqrt (1 / 2)) ^ 2)
    by (rewrite Rpow_mult_distr, pow2_abs, pow2_sqrt; lra).
  apply pow_maj_Rabs. generalize (E_abs_sin_le k) (Rabs_pos z). nra.
Qed.

(** * Size and slopes *)

Lemma profile_lipschitz k : lipschitz 1 (profile k).
Proof.
  intros z z'. unfold profile. rewrite <- E_minus, <- (E_const (1 * _)) by moderate.
  apply E_abs_le; moderate. intro x. rewrite <- Rmult_minus_distr_r, Rmult_comm.
  apply Rabs_mult_le; [apply Rabs_sin_le |]. rewrite !relu_abs. split_Rabs; lra.
Qed.

#[global] Hint Resolve profile_lipschitz : lipschitz.

Lemma E_abs_le_quadratic f c :
  moderate f -> (forall x, Rabs (f x) <= c * (1 + x ^ 2)) -> Rabs (E f) <= 2 * c.
Proof.
  intros Hf Hbound. replace (2 * c) with (c + c) by ring. rewrite <- (E_quadratic c 0 c).
  apply E_abs_le; moderate. intro x. specialize (Hbound x). lra.
Qed.

Lemma relu_size x z : Rabs (relu (x - z)) <= Rabs x + Rabs z.
Proof. rewrite relu_abs. split_Rabs; lra. Qed.

Lemma Rabs_le_quadratic x : Rabs x <= 1 + x ^ 2.
Proof. split_Rabs; nra. Qed.

Lemma profile_size k z : Rabs (profile k z) <= 2 * (1 + Rabs z).
Proof.
  apply E_abs_le_quadratic; moderate. intro x.
  eapply Rle_trans; [apply Rabs_mult_le; [apply relu_size | apply Rabs_sin_le] |].
  generalize (Rabs_le_quadratic x) (Rabs_pos z) (pow2_ge_0 x). nra.
Qed.

Lemma profile_lipschitz_frequency z : lipschitz (2 * (1 + Rabs z)) (fun k => profile k z).
Proof.
  intros k k'. unfold profile. rewrite <- E_minus, Rmult_assoc by moderate.
  apply E_abs_le_quadratic; moderate. intro x. rewrite <- Rmult_minus_distr_l.
  eapply Rle_trans; [apply Rabs_mult_le; [apply relu_size | apply lipschitz_sin] |].
  rewrite <- Rmult_minus_distr_r, Rabs_mult.
  assert ((Rabs x + Rabs z) * Rabs x <= (1 + Rabs z) * (1 + x ^ 2)).
  { generalize (Rabs_le_quadratic x) (Rabs_pos z) (pow2_abs x). nra. }
  generalize (Rabs_pos (k - k')). nra.
Qed.

(** * The mean square, when z is normal with deviation s *)

Definition profile_energy (s k : R) : R := E (fun b => profile k (s * b) ^ 2).

Lemma profile_energy_continuous s (k : R) : continuous (profile_energy s) k.
Proof.
  apply (lipschitz_continuous (E (fun b => 8 * (1 + Rabs (s * b)) ^ 2))). clear k. intros k k'.
  unfold profile_energy. rewrite Rmult_comm, <- E_minus, <- E_scal by moderate.
  apply E_abs_le; moderate. intro b. generalize (s * b). intro z.
  replace (_ - _) with ((profile k z - profile k' z) * (profile k z + profile k' z)) by ring.
  eapply Rle_trans.
  - apply Rabs_mult_le; [apply profile_lipschitz_frequency |].
    apply Rabs_plus_le; apply profile_size.
  - lra.
Qed.

Theorem profile_energy_le s k : profile_energy s k <= (k * exp (- k ^ 2 / 2)) ^ 2 / 4 + s ^ 2 / 8.
Proof.
  assert (Hpair : profile_energy s k + profile_energy s k
    <= E (fun b => (k * exp (- k ^ 2 / 2)) ^ 2 / 2 + 0 * b + s ^ 2 / 4 * b ^ 2)).
  { unfold profile_energy at 2. rewrite <- E_reflect by moderate.
    unfold profile_energy. rewrite <- E_plus by moderate. apply E_le; moderate. intro b.
    rewrite <- (profile_even_part k (s * b)), <- Ropp_mult_distr_r.
    generalize (profile_odd_part k (s * b)). lra. }
  rewrite E_quadratic in Hpair. lra.
Qed.
