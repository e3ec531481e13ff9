(** L33 at the power 1: the principal value is -pi times the gap of |y|, on any pair. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Meaning Digits.Ranges Sine.Gap.
From Certsep.Ground Require Import Basics Vectors Line Expectation Tame Mean Neurons Parity Product Exchange AbsFormula.
From Certsep Require Diagonal.Tools.
Local Open Scope R_scope.

(** f has the derivative df, and the integral of (df(u) - df(-u))/u tends to v at a known rate. *)
Definition principal (f : R -> R) (v : R) : Prop :=
  exists (df : R -> R) C, (forall u, is_derive f u (df u)) /\ forall a b, 0 < a < b ->
    exists w : R, is_RInt (fun u => (df u - df (- u)) / u) a b w /\ Rabs (w - v) <= C * (a + / b).

Lemma principal_linear p q f g h v w z : principal f v -> principal g w ->
  (forall u, h u = p * f u + q * g u) -> z = p * v + q * w -> principal h z.
Proof.
  intros (df & C & Df & Cut) (dg & D & Dg & Cut') Is ->.
  exists (fun u => p * df u + q * dg u), (Rabs p * C + Rabs q * D). split.
  - intro u. apply (is_derive_ext (fun u => p * f u + q * g u)); [now symmetry |].
    apply (is_derive_plus (V := R_NormedModule)); now apply is_derive_scal.
  - intros a b H. destruct (Cut a b H) as (x & X & Near), (Cut' a b H) as (y & Y & Near'). exists (p * x + q * y). split.
    + eapply is_RInt_ext; [| exact (Tools.integral_linear p q _ _ _ _ _ _ X Y)].
      intros. as_reals. unfold Rdiv. ring.
    + replace (_ - _) with (p * (x - v) + q * (y - w)) by ring. rewrite Rmult_plus_distr_r, !Rmult_assoc.
      apply Rabs_plus_le; apply Rabs_mult_le; easy || lra.
Qed.

Lemma principal_sound f v : principal f v ->
  (forall k u, (k <= 1)%nat -> ex_derive_n f k u) /\ half_line_integral (fun u => (Derive_n f 1 u - Derive_n f 1 (- u)) / u) v.
Proof.
  intros (df & C & Df & Cut). split; [intros [| [|]] u ?; [easy | eexists; apply Df | lia] |].
  apply filterlimi_locally. intros [eps Heps]. pose proof (Rabs_pos C). set (small := eps / (2 * Rabs C + 1)).
  assert (Hs : 0 < small) by (apply Rdiv_lt_0_compat; lra). assert (Is : small * (2 * Rabs C + 1) = eps) by (unfold small; field; lra).
  exists (fun a => 0 < a < small) (fun b => Rmax small (/ small) < b); [| now exists (Rmax small (/ small)) |].
  - exists (mkposreal small Hs). intros a Ha Pos. change (Rabs (a - 0) < small) in Ha. clear Is. split_Rabs; lra.
  - intros a b Ha [Hb Large]%Rmax_Rlt. destruct (Cut a b) as (w & W & Near); [lra |]. exists w. split.
    + eapply is_RInt_ext; [| exact W]. intros. cbn [Derive_n]. now rewrite !(is_derive_unique (fun x : R => f x) _ _ (Df _)).
    + assert (0 < / b < small).
      { split; [apply Rinv_0_lt_compat; lra |]. rewrite <- (Rinv_inv small). apply Rinv_lt_contravar; [| easy].
        apply Rmult_lt_0_compat; [apply Rinv_0_lt_compat |]; lra. }
      change (Rabs (w - v) < eps). generalize (Rle_abs C). nra.
Qed.

Section Weighted.
  Variables (d : nat) (W Y : vector -> R).
  Hypotheses (HW : tame W) (HY : tame Y).
  Let f u := mean d (fun z => W z * cos (u * Y z)).
  Let df u := mean d (fun z => - (W z * Y z) * sin (u * Y z)).
  Let A := mean d (fun z => Rabs (W z)).
  Let B := mean d (fun z => Rabs (W z) * Y z ^ 2).

  Lemma weighted_le g p q : tame g -> (forall z, Rabs (g z) <= Rabs (W z) * (p + q * Y z ^ 2)) ->
    Rabs (mean d g) <= p * A + q * B.
  Proof.
    intros Hg Bound. unfold A, B. rewrite <- mean_lin by tame. apply mean_abs_le; [easy | tame |].
    intros z _. generalize (Bound z). lra.
  Qed.

  Lemma B_nonneg : 0 <= B.
  Proof. apply mean_nonneg; [tame |]. intros z _. generalize (Rabs_pos (W z)). nra. Qed.

  Lemma weighted_derive (u : R) : is_derive f u (df u).
  Proof.
    apply is_derive_Reals. intros eps Heps. pose proof B_nonneg.
    assert (Small : 0 < eps / (B + 1)) by (apply Rdiv_lt_0_compat; lra). exists (mkposreal _ Small).
    intros h Hh Near%Rlt_div_r; [| lra]. apply Rabs_pos_lt in Hh as Size.
    assert (Taylor : Rabs (f (u + h) - f u - h * df u) <= 0 * A + h ^ 2 * B).
    { unfold f, df. rewrite <- mean_scal, <- !mean_minus by tame. apply weighted_le; [tame |]. intro z.
      replace (_ - _) with (W z * (cos (u * Y z + h * Y z) - cos (u * Y z) + h * Y z * sin (u * Y z)))
        by (rewrite Rmult_plus_distr_r; ring).
      apply Rabs_mult_le; [lra |]. eapply Rle_trans; [apply cos_taylor | lra]. }
    replace (f (u + h) - f u - _) with (((f (u + h) - f u) / h - df u) * h) in Taylor by now field.
    rewrite Rabs_mult, <- (pow2_abs h) in Taylor. apply (Rmult_lt_reg_r (Rabs h)); nra.
  Qed.

  Lemma weighted_slope : lipschitz B df.
  Proof.
    intros u v. unfold df. rewrite <- mean_minus by tame. replace (B * _) with (0 * A + Rabs (u - v) * B) by ring.
    apply weighted_le; [tame |]. intro z.
    replace (_ - _ * _) with (W z * (- Y z * (sin (u * Y z) - sin (v * Y z)))) by ring. apply Rabs_mult_le; [lra |].
    eapply Rle_trans; [apply Rabs_mult_le; [apply Rle_refl | apply lipschitz_sin] |].
    rewrite <- Rmult_minus_distr_r, Rabs_mult, Rabs_Ropp, <- (pow2_abs (Y z)). lra.
  Qed.

  Theorem principal_weighted : principal f (- PI * mean d (fun z => W z * Rabs (Y z))).
  Proof.
    assert (HA : 0 <= A) by (apply mean_nonneg; [tame | intros; apply Rabs_pos]). pose proof B_nonneg as HB.
    exists df, (8 * A + 2 * B). split; [apply weighted_derive |]. intros a b H.
    set (F := fun t z => W z * versine_kernel (Y z) t). set (K := fun z => Rabs (W z) * ((Rabs (Y z) + 4 / a) / a ^ 2)).
    assert (HF : forall t, tame (F t)) by (intro; unfold F, versine_kernel; tame). assert (HK : tame K) by (unfold K; tame).
    assert (Lip : forall z, length z = d -> lipschitz_on a b (K z) (fun t => F t z)).
    { intros z _ t u Ht Hu. unfold F, K. rewrite <- Rmult_minus_distr_l, Rmult_assoc.
      apply Rabs_mult_le; [lra | now apply (versine_kernel_lipschitz _ a b)]. }
    set (kernel := fun t => mean d (F t)).
    assert (Kernel : forall t, kernel t = (f 0 - f t) / t ^ 2).
    { intro t. unfold kernel, f, Rdiv. rewrite Rmult_comm, <- mean_minus, <- mean_scal by tame. apply mean_ext. intros.
      unfold F, versine_kernel, Rdiv. rewrite Rmult_0_l, cos_0. ring. }
    assert (Area : is_RInt kernel a b (RInt kernel a b)).
    { apply (RInt_correct (V := R_CompleteNormedModule)), (lipschitz_on_integrable a b (mean d K)); [lra | now apply mean_lipschitz_on]. }
    assert (Near : Rabs (PI / 2 * mean d (fun z => W z * Rabs (Y z)) - RInt kernel a b) <= 2 / b * A + a / 2 * B).
    { unfold A, B. rewrite <- mean_lin, <- mean_scal by tame. apply (mean_RInt_close d F K); try easy; tame.
      intros z _. unfold F. rewrite (RInt_scal (V := R_CompleteNormedModule)) by (apply versine_kernel_integrable; lra).
      generalize (Rabs_mult_le _ _ _ _ (Rle_refl (Rabs (W z))) (abs_formula (Y z) a b H)). fold (versine_kernel (Y z)).
      as_reals. intro Bound. eapply Rle_trans; [| eapply Rle_trans; [exact Bound |]]; right; [f_equal |]; ring. }
    set (edge := fun t => (f t - f 0) / t).
    assert (Edge : forall t p q, 0 < t -> (forall y, 1 - cos (t * y) <= (p + q * y ^ 2) * t) -> Rabs (edge t) <= p * A + q * B).
    { intros t p q Ht Bound. unfold edge, f, Rdiv. rewrite Rmult_comm, <- mean_minus, <- mean_scal by tame.
      apply weighted_le; [tame |]. intro z. rewrite Rmult_0_l, cos_0.
      replace (/ t * _) with (W z * - ((1 - cos (t * Y z)) / t)) by (field; lra). apply Rabs_mult_le; [lra |].
      rewrite Rabs_Ropp, Rabs_pos_eq; [now apply Rle_div_l | apply Rdiv_le_0_compat; [apply versine_bounds | easy]]. }
    assert (Parts : is_RInt (fun t => df t / t + (f 0 - f t) / t ^ 2) a b (edge b - edge a)).
    { pose proof weighted_derive as Df.
      apply (is_RInt_derive edge); rewrite Rmin_left by lra; intros t Ht.
      - unfold edge. generalize (f 0). intro. auto_derive; [split; [eexists; apply Df | split; [lra | easy]] |].
        rewrite (is_derive_unique (fun x : R => f x) _ _ (Df t)). field. lra.
      - apply (continuous_plus (V := R_NormedModule)).
        + apply (continuous_mult (K := R_AbsRing)); [apply (lipschitz_continuous _ _ _ weighted_slope) | by_smoothness].
        + generalize (f 0). intro. by_smoothness. eexists. apply Df. }
    exists (2 * (edge b - edge a - RInt kernel a b)). split.
    - eapply is_RInt_ext; [| apply (is_RInt_scal (V := R_NormedModule)), (is_RInt_minus _ _ _ _ _ _ Parts Area)].
      rewrite Rmin_left by lra. intros t Ht. rewrite Kernel. replace (df (- t)) with (-1 * df t); [as_reals; field; lra |].
      unfold df. rewrite <- mean_scal by tame. apply mean_ext. intros. rewrite <- (Ropp_mult_distr_l t), sin_neg. ring.
    - assert (Low : Rabs (edge a) <= 0 * A + a / 2 * B) by (apply Edge; [| intro y; generalize (versine_bounds (a * y))]; lra).
      assert (High : Rabs (edge b) <= 2 / b * A + 0 * B).
      { apply Edge; [lra |]. intro y. replace (_ * b) with 2 by (field; lra). generalize (COS_bound (b * y)). lra. }
      assert (0 < / b) by (apply Rinv_0_lt_compat; lra). assert (0 <= A * a /\ 0 <= B * / b) by nra.
      revert Near Low High. generalize (RInt kernel a b : R). intro. split_Rabs; lra.
  Qed.
End Weighted.

Lemma principal_of_mixture (masses : factor) d : forall (f : vector -> R -> R) v, (forall c, principal (f c) (v c)) ->
  principal (fun u => weighted masses d (fun c => f c u)) (weighted masses d v).
Proof.
  induction d as [| d IH]; intros f v Each; [apply Each |]. cbn [weighted]. generalize masses at 2 4.
  intro l. induction l as [| e l Rest].
  - apply (principal_linear 0 0 _ _ _ _ _ _ (Each nil) (Each nil)); intros; simpl; ring.
  - apply (principal_linear (snd e) 1 _ _ _ _ _ _ (IH (fun c => f (fst e :: c)) (fun c => v (fst e :: c)) (fun c => Each _)) Rest);
      intros; rewrite Rmult_1_l; reflexivity.
Qed.

Lemma principal_smoothed d s Y : tame Y -> forall c,
  principal (fun u => smoothed d s (fun x => cos (u * Y x)) c) (- PI * smoothed d s (fun x => Rabs (Y x)) c).
Proof.
  intros HY c. pose proof (principal_weighted d (fun _ => 1) _ (tame_const 1) (tame_shift Y s c HY)) as One.
  apply (principal_linear 1 0 _ _ _ _ _ _ One One); intros; rewrite Rmult_0_l, Rplus_0_r, Rmult_1_l; [| f_equal];
    apply mean_ext; intros; ring.
Qed.

(** * The pairs *)

Definition has_principal_values d rho : Prop := forall Y, tame Y ->
  exists f v, (forall u, gap d rho (fun x => cos (u * Y x)) (f u)) /\ gap d rho (fun x => Rabs (Y x)) v /\ principal f (- PI * v).

Lemma product_principal (f : factor) d s : 0 < s -> has_principal_values d (product f s).
Proof.
  intros Hs Y HY. do 2 eexists. split; [intro | split]; try (apply product_gap_correct; [easy | tame]).
  pose proof (principal_of_mixture f d _ _ (principal_smoothed d s Y HY)) as All.
  apply (principal_linear 2 0 _ _ _ _ _ _ All All); intros; rewrite Rmult_0_l, Rplus_0_r; [easy |].
  unfold vector. rewrite weighted_scal. unfold product_gap. now rewrite <- !Rmult_assoc, (Rmult_comm 2).
Qed.

Lemma parity_principal d s : 0 < s -> has_principal_values d (parity d s).
Proof.
  intros Hs Y HY. destruct (product_principal four d s Hs Y HY) as (f & v & Waves & Size & Principal).
  exists f, v. split; [intro | split; [| easy]]; now apply gap_four.
Qed.

Lemma sine_principal ell d s : 0 < s -> has_principal_values d (sine_at ell d s).
Proof.
  intros Hs Y HY. do 2 eexists. split; [intro | split]; try (apply sine_gap; [easy | tame]).
  set (W := fun z : vector => 2 * sin (ell / s * hd 0 z)). assert (HW : tame W) by (unfold W; tame).
  pose proof (principal_weighted d W _ HW (tame_shift Y (/ s) (repeat 0 d) HY)) as One.
  apply (principal_linear 1 0 _ _ _ _ _ _ One One); intros; rewrite Rmult_0_l, Rplus_0_r, Rmult_1_l; [| f_equal];
    apply mean_ext; intros z <-; now rewrite shift_origin.
Qed.

Section Precision.
  Context {p : Precision}.

  (** [Size] is a range for the neuron with the leak 1, which is |y|. *)
  Definition principal' (Size : range) : range := if I.bounded Size then (- PI' * Size)%range else I.nai.
  Lemma principal_found t b d rho Size : has_principal_values d rho ->
    found (is_value 1 (Q2R 1) t b d rho) Size -> found (is_principal_value 1 t b d rho) (principal' Size).
  Proof.
    intros Has Found. apply found_if. intros (v & Gap & In)%Found. apply (found_intro _ _ (- PI * v)); [| enclose].
    destruct (Has (offset_along t b)) as (f & v' & Waves & Gap' & Principal); [unfold offset_along; tame |].
    exists f. split; [exact Waves |]. apply principal_sound. replace v with v'; [easy |].
    apply (gap_unique _ _ _ _ _ Gap'), (gap_ext _ _ _ _ _ _ Gap); [| easy].
    intros. rewrite RMicromega.Q2R_1, !relu_abs, Rabs_Ropp. field.
  Qed.
End Precision.
