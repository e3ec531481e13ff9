(** Derivatives of expressions in functions that [auto_derive] does not know, and of Gaussian means
    that depend on a parameter. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Gaussian Expectation Exchange.
Local Open Scope R_scope.

(** [auto_derive], with the derivatives in the context and in the hints [derivatives]. *)
Create HintDb derivatives discriminated.
#[global] Hint Constants Opaque : derivatives.
#[global] Hint Variables Opaque : derivatives.
Ltac known_derivative := solve [eauto 1 with nocore derivatives].
Ltac derivable := repeat match goal with |- _ /\ _ => split end; try exact I; try (eexists; known_derivative).
Ltac derive :=
  auto_derive; [derivable |
    repeat match goal with
    | |- context [Derive ?f ?x] => erewrite (is_derive_unique f x) by known_derivative
    end; as_reals].
Ltac smooth :=
  intros; apply (ex_derive_continuous (K := R_AbsRing) (V := R_NormedModule)); auto_derive; derivable.

Lemma increment_le (f df g dg : R -> R) a b : a <= b ->
  (forall x, a <= x <= b -> is_derive f x (df x)) -> (forall x, a <= x <= b -> is_derive g x (dg x)) ->
  (forall x, a <= x <= b -> df x <= dg x) -> f b - f a <= g b - g a.
Proof.
  intros Hab Df Dg Le. enough (g a - f a <= g b - f b) by lra.
  apply (increasing_of_derive (fun x => g x - f x) (fun x => dg x - df x)); [easy | |]; intros x Hx.
  - apply (is_derive_minus (V := R_NormedModule)); auto.
  - generalize (Le x Hx). lra.
Qed.

Lemma lipschitz_phi : lipschitz (exp ((0 + 1) ^ 2 / 2)) phi.
Proof.
  apply (lipschitz_of_derive _ _ _ phi_derive). intro x. generalize (phi_decay 0 x) (phi_pos x). intros.
  rewrite Rmult_0_l, exp_0 in *. rewrite Rabs_mult, Rabs_Ropp, (Rabs_pos_eq (phi x)); lra.
Qed.

Lemma phi_le_1 x : phi x <= 1.
Proof. eapply Rle_trans; [apply phi_le_exp |]. rewrite <- exp_0. apply exp_le. nra. Qed.

Lemma phi_decreasing x y : 0 <= x <= y -> phi y <= phi x.
Proof.
  intro. apply Rmult_le_compat_r; [left; apply Rinv_0_lt_compat, sqrt_2PI_pos | apply exp_le; nra].
Qed.

Lemma lipschitz_Phi : lipschitz 1 Phi.
Proof.
  apply (lipschitz_of_derive _ _ _ Phi_derive). intro x. generalize (phi_le_1 x) (phi_pos x). split_Rabs; lra.
Qed.

#[global] Hint Resolve lipschitz_phi lipschitz_Phi : lipschitz.

Lemma le_of_fading a z g : moderate g -> (forall x, z <= x -> a <= g x * phi x) -> a <= 0.
Proof.
  intros Hg Le. apply (is_lim_le_loc (fun _ => a) (fun x => g x * phi x) p_infty a 0).
  - exists z. intros. apply Le. lra.
  - apply is_lim_const.
  - now apply moderate_phi_lim.
Qed.

Lemma fading_limit (F : R -> R) B : (forall x, 0 <= x -> Rabs (F x) <= B * phi x) -> is_lim F p_infty 0.
Proof.
  intro Size. apply (is_lim_le_le_loc (fun x => - B * phi x) (fun x => B * phi x));
    [exists 0; intros x Hx%Rlt_le%Size; split_Rabs; lra | apply (moderate_phi_lim (fun _ => _)); moderate ..].
Qed.

Lemma E_odd f : moderate f -> (forall x, f (- x) = - f x) -> E f = 0.
Proof.
  intros Hf Odd. enough (E f = -1 * E f) by lra. rewrite <- E_scal, <- E_reflect by easy.
  apply E_ext. intro. rewrite Odd. ring.
Qed.

(** Stein's identity, in the form that compares two means. *)
Lemma E_by_parts (h f g : R -> R) : moderate f -> moderate g -> moderate h ->
  (forall x : R, is_derive h x (f x - g x + x * h x)) -> E f = E g.
Proof.
  intros Hf Hg Hh D. generalize (E_stein _ _ D Hh ltac:(moderate)).
  rewrite E_plus, E_minus by moderate. lra.
Qed.

(** * Means with a parameter *)

(** Moderate in z, and locally Lipschitz in the parameter k with a moderate constant. *)
Definition steady (f : R -> R -> R) : Prop :=
  (forall k, moderate (f k)) /\ forall k0, exists M, moderate M /\
    forall k z, Rabs (k - k0) <= 1 -> Rabs (f k z - f k0 z) <= M z * Rabs (k - k0).

Definition dominated (f : R -> R -> R) : Prop :=
  forall k0, exists M, moderate M /\ forall k z, Rabs (k - k0) <= 1 -> Rabs (f k z) <= M z.

Lemma steady_dominated f : steady f -> dominated f.
Proof.
  intros [Hf Slope] k0. destruct (Slope k0) as (M & HM & L). pose proof (Hf k0).
  exists (fun z => Rabs (f k0 z) + Rabs (M z)). split; [moderate |]. intros k z Near.
  generalize (L k z Near) (Rabs_pos (k - k0)). revert Near. generalize (Rabs (k - k0)). intros. split_Rabs; nra.
Qed.

Lemma steady_fixed g : moderate g -> steady (fun _ z => g z).
Proof.
  split; [easy |]. exists (fun _ => 0). split; [moderate |]. intros. rewrite Rminus_eq_0, Rabs_R0. lra.
Qed.

Lemma steady_parameter : steady (fun k _ => k).
Proof. split; [intro; moderate |]. exists (fun _ => 1). split; [moderate | intros; lra]. Qed.

Lemma steady_plus f g : steady f -> steady g -> steady (fun k z => f k z + g k z).
Proof.
  intros [Hf F] [Hg G]. split; [intro; apply moderate_plus; auto |]. intro k0.
  destruct (F k0) as (M & HM & LF), (G k0) as (N & HN & LG). exists (fun z => M z + N z). split; [moderate |].
  intros k z Near. replace (_ - (_ + _)) with (f k z - f k0 z + (g k z - g k0 z)) by ring.
  rewrite Rmult_plus_distr_r. apply Rabs_plus_le; auto.
Qed.

Lemma steady_mult f g : steady f -> steady g -> steady (fun k z => f k z * g k z).
Proof.
  intros [Hf F] Sg. pose proof (steady_dominated g Sg) as Size. destruct Sg as [Hg G].
  split; [intro; apply moderate_mult; auto |]. intro k0. pose proof (Hf k0).
  destruct (F k0) as (M & HM & LF), (G k0) as (N & HN & LG), (Size k0) as (B & HB & LB).
  exists (fun z => M z * B z + Rabs (f k0 z) * N z). split; [moderate |]. intros k z Near.
  replace (_ - _ * _) with ((f k z - f k0 z) * g k z + f k0 z * (g k z - g k0 z)) by ring.
  eapply Rle_trans; [apply Rabs_plus_le; apply Rabs_mult_le; [apply LF | apply LB | apply Rle_refl | apply LG] |];
    easy || lra.
Qed.

Lemma steady_comp L g f : lipschitz L g -> steady f -> steady (fun k z => g (f k z)).
Proof.
  intros Hg [Hf F]. split; [intro; now apply (moderate_comp L) |]. intro k0.
  destruct (F k0) as (M & HM & LF). exists (fun z => L * M z). split; [moderate |]. intros k z Near.
  generalize (Hg (f k z) (f k0 z)) (LF k z Near) (lipschitz_nonneg _ _ Hg). nra.
Qed.

Lemma steady_opp f : steady f -> steady (fun k z => - f k z).
Proof. apply (steady_comp 1 Ropp). intros x y. split_Rabs; lra. Qed.

Lemma steady_pow f n : steady f -> steady (fun k z => f k z ^ n).
Proof.
  intro. induction n; [apply (steady_fixed (fun _ => 1)); moderate | now apply steady_mult].
Qed.

Lemma steady_of_derive (f df : R -> R -> R) : (forall k, moderate (f k)) ->
  (forall (k : R) z, is_derive (fun k => f k z) k (df k z)) -> dominated df -> steady f.
Proof.
  intros Hf D Size. split; [easy |]. intro k0. destruct (Size k0) as (M & HM & B).
  exists M. split; [easy |]. intros k z Near.
  apply (lipschitz_on_of_derive (k0 - 1) (k0 + 1) _ (fun k => f k z) (fun k => df k z)); [| split_Rabs; lra | lra].
  intros t Ht. split; [apply D | apply B; split_Rabs; lra].
Qed.

Lemma steady_growth : steady (fun k _ => exp (k ^ 2 / 2)).
Proof.
  apply (steady_of_derive _ (fun k _ => k * exp (k ^ 2 / 2))); [intro; moderate | intros; derive; simpl; unfold Rdiv; field |].
  intro k0. exists (fun _ => (Rabs k0 + 1) * exp ((Rabs k0 + 1) ^ 2 / 2)). split; [moderate |]. intros k _ Near.
  assert (Size : Rabs k <= Rabs k0 + 1) by (split_Rabs; lra). apply Rabs_mult_le; [easy |].
  rewrite Rabs_pos_eq by (left; apply exp_pos). apply exp_le. generalize (pow_maj_Rabs _ _ 2 Size). lra.
Qed.

Create HintDb steady discriminated.
#[global] Hint Constants Opaque : steady.
Ltac steady :=
  cbv beta; try solve [auto 1 with nocore steady];
  lazymatch goal with
  | |- steady (fun _ z => @?g z) => apply (steady_fixed g); moderate
  | |- steady (fun k _ => k) => apply steady_parameter
  | |- steady (fun k _ => exp (k ^ 2 / 2)) => apply steady_growth
  | |- steady (fun k z => @?f k z + @?g k z) => apply (steady_plus f g); steady
  | |- steady (fun k z => @?f k z - @?g k z) => apply (steady_plus f (fun k z => - g k z)); steady
  | |- steady (fun k z => @?f k z * @?g k z) => apply (steady_mult f g); steady
  | |- steady (fun k z => - @?f k z) => apply (steady_opp f); steady
  | |- steady (fun k z => @?f k z ^ ?n) => apply (steady_pow f n); steady
  | |- steady (fun k z => ?g (@?f k z)) => eapply (steady_comp _ g f); [solve [eauto with lipschitz] | steady]
  end.

Theorem E_derive (f df : R -> R -> R) (k : R) : (forall k, moderate (f k)) -> steady df ->
  (forall (k : R) z, is_derive (fun k => f k z) k (df k z)) -> is_derive (fun k => E (f k)) k (E (df k)).
Proof.
  intros Hf [Hdf Slope] D. destruct (Slope k) as (M & HM & L). set (B := E (fun z => Rabs (M z))).
  assert (Taylor : forall h, Rabs h <= 1 -> Rabs (E (f (k + h)) - E (f k) - h * E (df k)) <= Rabs h * Rabs h * B).
  { intros h Small. pose proof (Hf k). pose proof (Hf (k + h)). pose proof (Hdf k). unfold B.
    rewrite <- !E_scal, <- !E_minus by moderate. apply E_abs_le; [moderate .. |]. intro z.
    assert (On : lipschitz_on (k - Rabs h) (k + Rabs h) (Rabs (M z) * Rabs h) (fun t => f t z - t * df k z)).
    { apply (lipschitz_on_of_derive _ _ _ _ (fun t => df t z - df k z)). intros t Ht. split.
      - apply (is_derive_minus (V := R_NormedModule)); [apply D | generalize (df k z); intro; derive; ring].
      - assert (Rabs (t - k) <= Rabs h) by (apply Rabs_le; lra). eapply Rle_trans; [apply L; lra |].
        generalize (Rle_abs (M z)) (Rabs_pos (M z)) (Rabs_pos (t - k)). nra. }
    specialize (On (k + h) k ltac:(split_Rabs; lra) ltac:(split_Rabs; lra)). cbv beta in On.
    replace (k + h - k) with h in On by ring. eapply Rle_trans; [| eapply Rle_trans; [exact On | lra]].
    right. f_equal. ring. }
  apply is_derive_Reals. intros eps Heps. pose proof (Rabs_pos B).
  assert (Pos : 0 < Rmin 1 (eps / (Rabs B + 1))) by (apply Rmin_pos; [| apply Rdiv_lt_0_compat]; lra).
  exists (mkposreal _ Pos). simpl. intros h Hh [Unit Small]%Rmin_Rgt_l. apply Rlt_div_r in Small; [| lra].
  replace (_ - E (df k)) with ((E (f (k + h)) - E (f k) - h * E (df k)) / h) by now field.
  pose proof (Rabs_pos_lt h Hh). rewrite Rabs_div by easy. apply Rlt_div_l; [easy |].
  eapply Rle_lt_trans; [apply Taylor; lra |]. assert (Rabs h * B < eps) by (generalize (Rle_abs B); nra). nra.
Qed.
