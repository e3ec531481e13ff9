(** Tame functions of a vector, the class on which Gaussian means are taken. Their size, and
    their Lipschitz constant in each coordinate, grow at most exponentially. The class holds
    the networks, and is closed under sums, products and Lipschitz maps. *)

From Coq Require Import Reals Lra Psatz List FunctionalExtensionality.
From Certsep Require Import Statements Ground.Basics Ground.Vectors Ground.Expectation.
Import ListNotations.
Local Open Scope R_scope.

Definition envelope (k : R) (x : vector) : R := exp (k * sum_of Rabs x).

Record controlled (L k : R) (f : vector -> R) : Prop := {
  controlled_size : forall x, Rabs (f x) <= L * envelope k x;
  controlled_slope : forall p a b r,
    Rabs (f (p ++ a :: r) - f (p ++ b :: r)) <= L * envelope k (p ++ a :: b :: r) * Rabs (a - b) }.

Definition tame (f : vector -> R) : Prop := exists L k, 0 <= L /\ 0 <= k /\ controlled L k f.

(** * The envelope *)

Lemma sum_abs_nonneg x : 0 <= sum_of Rabs x.
Proof. apply sum_of_nonneg. intros. apply Rabs_pos. Qed.

Lemma envelope_pos k x : 0 < envelope k x.
Proof. apply exp_pos. Qed.

Lemma envelope_0 x : envelope 0 x = 1.
Proof. unfold envelope. now rewrite Rmult_0_l, exp_0. Qed.

Lemma envelope_cons k a x : envelope k (a :: x) = exp (k * Rabs a) * envelope k x.
Proof. unfold envelope. simpl. now rewrite Rmult_plus_distr_l, exp_plus. Qed.

Lemma envelope_plus k j x : envelope (k + j) x = envelope k x * envelope j x.
Proof. unfold envelope. now rewrite Rmult_plus_distr_r, exp_plus. Qed.

Lemma envelope_le k j x : k <= j -> envelope k x <= envelope j x.
Proof. intro. apply exp_le. generalize (sum_abs_nonneg x). nra. Qed.

Lemma envelope_ge_1 k x : 0 <= k -> 1 <= envelope k x.
Proof. rewrite <- (envelope_0 x). apply envelope_le. Qed.

Lemma envelope_ge_sum x : 1 + sum_of Rabs x <= envelope 1 x.
Proof. unfold envelope. rewrite Rmult_1_l. apply exp_ineq1_le. Qed.

Lemma controlled_size_both L k f p a b r : 0 <= L -> 0 <= k -> controlled L k f ->
  Rabs (f (p ++ a :: r)) <= L * envelope k (p ++ a :: b :: r) /\
  Rabs (f (p ++ b :: r)) <= L * envelope k (p ++ a :: b :: r).
Proof.
  intros HL Hk [F _]. pose proof (Rabs_pos a). pose proof (Rabs_pos b).
  split; (eapply Rle_trans; [apply F |]); apply Rmult_le_compat_l, exp_le, Rmult_le_compat_l;
    auto; rewrite !sum_of_app; simpl; lra.
Qed.

Lemma controlled_widen L k j f : 0 <= L -> k <= j -> controlled L k f -> controlled L j f.
Proof.
  intros HL Hj [Size Slope]. split; intros; (eapply Rle_trans; [auto |]);
    auto using Rmult_le_compat_r, Rmult_le_compat_l, Rabs_pos, envelope_le.
Qed.

(** * Closure *)

Lemma tame_ext f g : tame f -> (forall x, f x = g x) -> tame g.
Proof. intros F H. now rewrite <- (functional_extensionality f g H). Qed.

Lemma tame_const c : tame (fun _ => c).
Proof.
  exists (Rabs c), 0. repeat split; intros; rewrite ?envelope_0; try split_Rabs; nra.
Qed.

Lemma tame_plus f g : tame f -> tame g -> tame (fun x => f x + g x).
Proof.
  intros (L & k & HL & Hk & F) (M & j & HM & Hj & G).
  apply (controlled_widen L k (k + j)) in F as [Fsize Fslope]; [| lra ..].
  apply (controlled_widen M j (k + j)) in G as [Gsize Gslope]; [| lra ..].
  exists (L + M), (k + j). repeat split; try lra.
  - intro x. generalize (Rabs_plus_le _ _ _ _ (Fsize x) (Gsize x)). lra.
  - intros p a b r. replace (_ - _) with
      (f (p ++ a :: r) - f (p ++ b :: r) + (g (p ++ a :: r) - g (p ++ b :: r))) by ring.
    generalize (Rabs_plus_le _ _ _ _ (Fslope p a b r) (Gslope p a b r)). lra.
Qed.

Lemma tame_mult f g : tame f -> tame g -> tame (fun x => f x * g x).
Proof.
  intros (L & k & HL & Hk & F) (M & j & HM & Hj & G).
  exists (2 * L * M), (k + j). repeat split; try nra.
  - intro x. rewrite envelope_plus.
    generalize (Rabs_mult_le _ _ _ _ (controlled_size _ _ _ F x) (controlled_size _ _ _ G x)).
    generalize (Rabs_pos (f x * g x)). lra.
  - intros p a b r. rewrite envelope_plus.
    destruct (controlled_size_both L k f p a b r HL Hk F) as [Fa _].
    destruct (controlled_size_both M j g p a b r HM Hj G) as [_ Gb].
    replace (_ - _) with (f (p ++ a :: r) * (g (p ++ a :: r) - g (p ++ b :: r))
                          + (f (p ++ a :: r) - f (p ++ b :: r)) * g (p ++ b :: r)) by ring.
    eapply Rle_trans.
    + apply Rabs_plus_le; apply Rabs_mult_le; [apply Fa | apply G | apply F | apply Gb].
    + lra.
Qed.

Lemma tame_comp M g f : lipschitz M g -> tame f -> tame (fun x => g (f x)).
Proof.
  intros G (L & k & HL & Hk & [Size Slope]).
  pose proof (lipschitz_nonneg M g G). pose proof (Rabs_pos (g 0)).
  exists (Rabs (g 0) + M * L), k. repeat split; try nra.
  - intro x. generalize (G (f x) 0) (Rabs_triang_inv (g (f x)) (g 0)) (Size x).
    rewrite Rminus_0_r. generalize (envelope_ge_1 k x Hk). nra.
  - intros p a b r. eapply Rle_trans; [apply G |].
    assert (0 <= envelope k (p ++ a :: b :: r) * Rabs (a - b))
      by (apply Rmult_le_pos; [left; apply envelope_pos | apply Rabs_pos]).
    generalize (Slope p a b r). nra.
Qed.

Lemma tame_opp f : tame f -> tame (fun x => - f x).
Proof. apply (tame_comp 1 Ropp). intros x y. split_Rabs; lra. Qed.

Lemma tame_pow f n : tame f -> tame (fun x => f x ^ n).
Proof. intro F. induction n; simpl; [apply tame_const | now apply tame_mult]. Qed.

Lemma tame_sum {A} (f : A -> vector -> R) l :
  (forall a, tame (f a)) -> tame (fun x => sum_of (fun a => f a x) l).
Proof. intro F. induction l; simpl; [apply tame_const | now apply tame_plus]. Qed.

(** * Coordinates *)

Lemma tame_slice f a : tame f -> tame (fun x => f (a :: x)).
Proof.
  intros (L & k & HL & Hk & [Size Slope]). exists (L * exp (k * Rabs a)), k.
  repeat split; [generalize (exp_pos (k * Rabs a)); nra | easy | |].
  - intro x. rewrite Rmult_assoc, <- envelope_cons. apply Size.
  - intros p b c r. rewrite (Rmult_assoc L), <- envelope_cons. apply (Slope (a :: p)).
Qed.

Lemma tame_tl f : tame f -> tame (fun x => f (tl x)).
Proof.
  intros (L & k & HL & Hk & [Size Slope]).
  assert (Drop : forall x, L * envelope k (tl x) <= L * envelope k x).
  { intros [| a x]; [apply Rle_refl |]. apply Rmult_le_compat_l, exp_le; [easy |].
    simpl. generalize (Rabs_pos a). nra. }
  exists L, k. repeat split; auto.
  - intro x. eapply Rle_trans; [apply Size | apply Drop].
  - intros [| c p] a b r; simpl.
    + rewrite Rminus_diag_eq, Rabs_R0 by easy. apply Rmult_le_pos; [| apply Rabs_pos].
      generalize (envelope_pos k (a :: b :: r)). nra.
    + eapply Rle_trans; [apply Slope |].
      apply Rmult_le_compat_r; [apply Rabs_pos | apply (Drop (c :: _))].
Qed.

Lemma tame_hd : tame (fun x => hd 0 x).
Proof.
  exists 1, 1. repeat split; try lra.
  - intro x. generalize (envelope_ge_sum x). destruct x as [| a x]; simpl;
      [rewrite Rabs_R0 | generalize (sum_abs_nonneg x)]; lra.
  - intros p a b r. generalize (envelope_ge_1 1 (p ++ a :: b :: r) Rle_0_1).
    destruct p; simpl; split_Rabs; nra.
Qed.

Lemma tame_nth i : tame (fun x => nth i x 0).
Proof.
  induction i; [apply (tame_ext _ _ tame_hd) | apply (tame_ext _ _ (tame_tl _ IHi))];
    intros [| a x]; try easy. now destruct i.
Qed.

Lemma tame_dot u : tame (fun x => dot u x).
Proof.
  induction u as [| a u IH]; [apply (tame_const 0) |].
  apply (tame_ext (fun x => a * hd 0 x + dot u (tl x))).
  - apply tame_plus; [apply tame_mult; [apply tame_const | apply tame_hd] | now apply tame_tl].
  - intros [| b x]; [simpl; rewrite !dot_nil_r; ring | easy].
Qed.

Lemma shift_size s c z : sum_of Rabs (shift s c z) <= sum_of Rabs c + Rabs s * sum_of Rabs z.
Proof.
  pose proof (Rabs_pos s). revert z. induction c as [| a c IH]; intro z.
  - simpl. generalize (sum_abs_nonneg z). nra.
  - destruct z as [| t z]; [generalize (sum_abs_nonneg (a :: c)); simpl; lra |].
    simpl. generalize (IH z) (Rabs_triang a (s * t)). rewrite Rabs_mult. lra.
Qed.

(** A coordinate of z is either dropped by [shift], or moves one coordinate of the result. *)
Lemma shift_coordinate s c p r :
  (forall a b, shift s c (p ++ a :: r) = shift s c (p ++ b :: r)) \/
  exists p' m r', forall a, shift s c (p ++ a :: r) = p' ++ m + s * a :: r'.
Proof.
  revert p. induction c as [| m c IH]; intro p; [now left |]. destruct p as [| t p].
  - right. now exists [], m, (shift s c r).
  - destruct (IH p) as [H | (p' & m' & r' & H)]; [left | right; exists (m + s * t :: p'), m', r'];
      intros; simpl; f_equal; apply H.
Qed.

Lemma tame_shift f s c : tame f -> tame (fun z => f (shift s c z)).
Proof.
  intros (L & k & HL & Hk & [Size Slope]). pose proof (Rabs_pos s).
  set (C := exp (2 * k * sum_of Rabs c)). assert (HC : 0 < C) by apply exp_pos.
  assert (Grow : forall x z, sum_of Rabs x <= 2 * (sum_of Rabs c + Rabs s * sum_of Rabs z) ->
            L * envelope k x <= L * C * envelope (2 * k * Rabs s) z).
  { intros x z Hx. rewrite Rmult_assoc. apply Rmult_le_compat_l; [easy |].
    unfold C, envelope. rewrite <- exp_plus. apply exp_le. nra. }
  assert (Pos : forall z, 0 <= L * C * envelope (2 * k * Rabs s) z).
  { intro. apply Rmult_le_pos; [nra | left; apply envelope_pos]. }
  exists ((1 + Rabs s) * (L * C)), (2 * k * Rabs s). repeat split; [| nra | |].
  - apply Rmult_le_pos; nra.
  - intro z. generalize (shift_size s c z) (sum_abs_nonneg (shift s c z)). intros.
    generalize (Size (shift s c z)) (Grow (shift s c z) z ltac:(lra)) (Pos z). nra.
  - intros p a b r. pose proof (Pos (p ++ a :: b :: r)). pose proof (Rabs_pos (a - b)).
    destruct (shift_coordinate s c p r) as [Same | (p' & m & r' & Moved)].
    + rewrite (Same a b), Rminus_diag_eq, Rabs_R0 by easy. apply Rmult_le_pos; [nra | easy].
    + rewrite !Moved. eapply Rle_trans; [apply Slope |].
      replace (_ - (m + s * b)) with (s * (a - b)) by ring. rewrite Rabs_mult, <- Rmult_assoc.
      apply Rmult_le_compat_r; [easy |].
      enough (L * envelope k (p' ++ m + s * a :: m + s * b :: r')
              <= L * C * envelope (2 * k * Rabs s) (p ++ a :: b :: r)) by nra.
      apply Grow. generalize (shift_size s c (p ++ a :: r)) (shift_size s c (p ++ b :: r)).
      rewrite !Moved, !sum_of_app. simpl.
      generalize (sum_abs_nonneg p') (sum_abs_nonneg r') (Rabs_pos a) (Rabs_pos b). nra.
Qed.

(** Proves that an expression is tame, leaving the parts that it does not know. *)
Create HintDb tame.

Ltac tame :=
  cbv beta; try solve [auto with tame];
  lazymatch goal with
  | |- tame (fun _ => ?c) => apply tame_const
  | |- tame (fun x => hd 0 x) => apply tame_hd
  | |- tame (fun x => nth ?i x 0) => apply tame_nth
  | |- tame (fun x => dot ?u x) => apply tame_dot
  | |- tame (hd 0) => apply tame_hd
  | |- tame (dot ?u) => apply tame_dot
  | |- tame (fun x => @?f x + @?g x) => apply (tame_plus f g); tame
  | |- tame (fun x => @?f x - @?g x) => apply (tame_plus f (fun x => - g x)); tame
  | |- tame (fun x => @?f x * @?g x) => apply (tame_mult f g); tame
  | |- tame (fun x => @?f x / ?c) => apply (tame_mult f (fun _ => / c)); tame
  | |- tame (fun x => - @?f x) => apply (tame_opp f); tame
  | |- tame (fun x => @?f x ^ ?n) => apply (tame_pow f n); tame
  | |- tame (fun x => sum_of (fun a => @?f a x) ?l) => apply (tame_sum f l); intro; tame
  | |- tame (fun x => ?f (?a :: x)) => apply (tame_slice f a); tame
  | |- tame (fun x => ?f (tl x)) => apply (tame_tl f); tame
  | |- tame (fun x => ?f (shift ?s ?c x)) => apply (tame_shift f s c); tame
  | |- tame (fun x => ?g (@?f x)) =>
      try (eapply (tame_comp _ g f); [solve [eauto with lipschitz] | tame])
  | |- _ => idtac
  end.

Lemma tame_one_neuron t b : tame (one_neuron t b).
Proof. unfold one_neuron. tame. Qed.

Lemma tame_run2 n : tame (run2 n).
Proof. unfold run2. tame. Qed.

#[global] Hint Resolve tame_one_neuron tame_run2 : tame.

Lemma tame_run3 n : tame (run3 n).
Proof. unfold run3. tame. Qed.

#[global] Hint Resolve tame_run3 : tame.
