(** L4.3 for ReLU: the gap of one neuron on a product pair, as an integral over the half line. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Expectation Tame Mean Parity Product AbsFormula.
From Certsep.Diagonal Require Import Tools Area Lobes Holder.
Import ListNotations.
Local Open Scope R_scope.

(** * The characteristic function of the centres *)

(** m(u), and the product of m(t x) over the coordinates x of a direction *)
Definition transform (f : factor) (u : R) : C :=
  (sum_of (fun p => snd p * cos (u * fst p)) f, sum_of (fun p => snd p * sin (u * fst p)) f).
Definition transforms (f : factor) (t : R) (th : vector) : C :=
  fold_right (fun x z => Cmult (transform f (t * x)) z) (1, 0) th.
Definition modulus (f : factor) (u : R) : R := Cmod (transform f u).

(** The real part of exp(ia) z *)
Definition turned (a : R) (z : C) : R := cos a * fst z - sin a * snd z.

Lemma weighted_cos f t th : forall a,
  weighted f (length th) (fun c => cos (a + t * dot th c)) = turned a (transforms f t th).
Proof.
  induction th as [| x th IH]; intro a.
  - unfold turned. cbn. rewrite Rmult_0_r, Rplus_0_r. ring.
  - cbn [length weighted]. set (z := transforms f t th) in *.
    rewrite (sum_of_ext _ (fun p => turned a z * (snd p * cos (t * x * fst p))
                                    - (sin a * fst z + cos a * snd z) * (snd p * sin (t * x * fst p)))).
    + rewrite sum_of_minus, !sum_of_scal. change (transforms f t (x :: th)) with (Cmult (transform f (t * x)) z).
      unfold turned. simpl. ring.
    + intros p _. rewrite (weighted_ext _ _ _ (fun c => cos (a + t * x * fst p + t * dot th c))), IH.
      * unfold turned. rewrite cos_plus, sin_plus. ring.
      * intros. rewrite dot_cons. f_equal. ring.
Qed.

Lemma modulus_nonneg f u : 0 <= modulus f u.
Proof. apply Cmod_ge_0. Qed.

Lemma modulus_sqr f u : modulus f u ^ 2 = fst (transform f u) ^ 2 + snd (transform f u) ^ 2.
Proof. apply pow2_sqrt. nra. Qed.

Lemma transform_opp f u : transform f (- u) = Cconj (transform f u).
Proof.
  unfold transform, Cconj. cbn [fst snd]. f_equal; induction f as [| p f IH]; simpl; try lra;
    rewrite IH, <- Ropp_mult_distr_l, ?cos_neg, ?sin_neg; ring.
Qed.

Lemma modulus_opp f u : modulus f (- u) = modulus f u.
Proof. unfold modulus, Cmod. rewrite transform_opp. f_equal. simpl. ring. Qed.

Lemma modulus_0 f : sum_of snd f = 0 -> modulus f 0 = 0.
Proof.
  intro Zero. unfold modulus, transform.
  rewrite (sum_of_ext _ snd), (sum_of_ext (fun p => snd p * _) (fun p => 0 * snd p)), sum_of_scal, Zero
    by (intros; rewrite (Rmult_0_l (fst _)), ?cos_0, ?sin_0; ring).
  rewrite Rmult_0_l. apply Cmod_0.
Qed.

Lemma turned_size f a t th :
  Rabs (turned a (transforms f t th)) <= product_of (fun x => modulus f (t * x)) th.
Proof.
  replace (product_of _ th) with (Cmod (transforms f t th)).
  - rewrite <- sqrt_Rsqr_abs. apply sqrt_le_1_alt. destruct (transforms f t th) as [p q].
    rewrite <- (Rmult_1_l (_ + _)), <- (sin2_cos2 a). unfold turned, Rsqr. cbn [fst snd].
    generalize (pow2_ge_0 (sin a * p + cos a * q)). lra.
  - induction th; [apply Cmod_1 |]. simpl. now rewrite Cmod_mult, IHth.
Qed.

(** * The gap *)

Lemma half_line_weighted (f : factor) d : forall (g : vector -> R -> R) v,
  (forall c, half_line (g c) (v c)) ->
  half_line (fun t => weighted f d (fun c => g c t)) (weighted f d v).
Proof.
  induction d as [| d IH]; intros g v each; [apply each |]. cbn [weighted].
  generalize f at 2 4. intro l. induction l as [| p l rest].
  - apply (half_line_congr _ _ _ _ (half_line_linear 0 0 _ _ _ _ (each []) (each [])));
      intros; simpl; ring.
  - assert (slice := IH (fun c => g (fst p :: c)) (fun c => v (fst p :: c)) (fun c => each _)).
    apply (half_line_congr _ _ _ _ (half_line_linear (snd p) 1 _ _ _ _ slice rest));
      intros; now rewrite Rmult_1_l.
Qed.

Lemma mean_size_integral d th s a : length th = d ->
  half_line (fun t => (1 - cos (t * a) * exp (- ((t * s) ^ 2 * dot th th) / 2)) / t ^ 2)
    (PI / 2 * mean d (fun z => Rabs (a + s * dot th z))).
Proof.
  intro length_th. set (Y := fun z => a + s * dot th z). assert (HY : tame Y) by (unfold Y; tame).
  eapply half_line_congr; [| | reflexivity].
  - eapply half_line_of_cuts; [| exact (fun eps T => mean_abs_formula d Y eps T HY)].
    apply mean_nonneg; [tame | intros; apply pow2_ge_0].
  - intros t _. cbv beta. rewrite <- (mean_cos_dot d) by assumption. do 2 f_equal.
    apply mean_ext. intros z _. unfold Y. f_equal. ring.
Qed.

(** The linear part of a neuron has no gap. *)
Lemma product_gap_by_sizes f d s th b : sum_of snd f = 0 -> (2 <= d)%nat ->
  product_gap f d s (one_neuron th b)
  = weighted f d (fun c => mean d (fun z => Rabs (dot th c - b + s * dot th z))).
Proof.
  intros Zero Hd.
  rewrite (product_gap_lin f d s (/ 2) (/ 2) (fun x => dot th x - b) (fun x => Rabs (dot th x - b))),
    product_gap_affine; tame; [| intros; unfold one_neuron; rewrite relu_abs; lra].
  unfold product_gap. rewrite Rmult_0_r, Rplus_0_l, <- Rmult_assoc, Rinv_l, Rmult_1_l by lra.
  apply weighted_ext. intros c [<- _]. apply mean_ext. intros. rewrite dot_shift by easy. f_equal. ring.
Qed.

Definition product_wave (f : factor) (s : R) (th : vector) (b t : R) : R :=
  turned (- (t * b)) (transforms f t th) * (exp (- (s ^ 2 / 2) * t ^ 2) / t ^ 2).

(** L4.3 *)
Theorem product_gap_integral f s th b : sum_of snd f = 0 -> (2 <= length th)%nat -> dot th th = 1 ->
  half_line (product_wave f s th b) (- (PI / 2) * product_gap f (length th) s (one_neuron th b)).
Proof.
  intros Zero Hd unit. set (d := length th) in *.
  assert (average := half_line_weighted f d _ _
                       (fun c => mean_size_integral d th s (dot th c - b) eq_refl)).
  apply (half_line_congr _ _ _ _ (half_line_linear (-1) 0 _ _ _ _ average average)).
  - intros t Ht. unfold product_wave. rewrite <- weighted_cos. fold d.
    set (damping := exp (- (s ^ 2 / 2) * t ^ 2) / t ^ 2).
    rewrite (weighted_lin f d 1 (- damping) (fun _ => / t ^ 2) (fun c => cos (- (t * b) + t * dot th c))).
    + rewrite balanced_const by (easy || lia). ring.
    + intros c _. rewrite unit. unfold damping.
      replace (t * (dot th c - b)) with (- (t * b) + t * dot th c) by ring.
      replace (- ((t * s) ^ 2 * 1) / 2) with (- (s ^ 2 / 2) * t ^ 2) by field. field. lra.
  - unfold vector. rewrite weighted_scal, product_gap_by_sizes by assumption. unfold vector. ring.
Qed.

(** * The paper's factor, whose transform is i m *)

Lemma transform_four u : transform four u = (0, m u).
Proof.
  unfold transform, four, m. cbn [sum_of fold_right fst snd].
  replace (u * (3 / 2)) with (u + u / 2) by field. replace (u * (-3 / 2)) with (- (u + u / 2)) by field.
  replace (u * (1 / 2)) with (u - u / 2) by field. replace (u * (-1 / 2)) with (- (u - u / 2)) by field.
  rewrite !cos_neg, !sin_neg, sin_plus, sin_minus. f_equal; lra.
Qed.

Lemma modulus_four u : modulus four u = Rabs (m u).
Proof.
  unfold modulus, Cmod. rewrite transform_four, <- sqrt_Rsqr_abs. f_equal. unfold Rsqr. simpl. ring.
Qed.

Lemma turned_four t th : forall a,
  turned a (transforms four t th)
  = cos (a + INR (length th) * PI / 2) * product_of (fun x => m (t * x)) th.
Proof.
  induction th as [| x th IH]; intro a.
  - replace (a + _) with a by (simpl; field). unfold turned. simpl. ring.
  - cbn [length]. change (product_of ?f (x :: th)) with (f x * product_of f th). cbv beta.
    replace (a + _) with (a + PI / 2 + INR (length th) * PI / 2) by (rewrite S_INR; field).
    rewrite (Rmult_comm (m _)), <- Rmult_assoc, <- IH.
    change (transforms four t (x :: th)) with (Cmult (transform four (t * x)) (transforms four t th)).
    unfold turned. rewrite transform_four, cos_plus, sin_plus, cos_PI2, sin_PI2. simpl. ring.
Qed.

Lemma signed_average_cos t th a :
  signed_average (length th) (fun c => cos (a + t * dot th c))
  = cos (a + INR (length th) * PI / 2) * product_of (fun x => m (t * x)) th.
Proof. rewrite signed_average_four, <- turned_four. apply weighted_cos. Qed.

Lemma neuron_gap_by_sizes d s th b : (2 <= d)%nat ->
  parity_gap d s (one_neuron th b)
  = signed_average d (fun c => mean d (fun z => Rabs (dot th c - b + s * dot th z))).
Proof. rewrite parity_gap_four, signed_average_four. apply product_gap_by_sizes, four_is_factor. Qed.
