(** In place of L19 and L20: integrals over the sphere of the solutions of [owen_pair], by a power
    series in K^2 and, for a large K, by a recurrence that descends in the dimension. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Exchange.
From Certsep.Sine Require Import Calculus Energy.
Local Open Scope R_scope.

(** Half the sphere of radius K in n + 2 dimensions, for a function of the first coordinate. *)
Definition cap (K : R) (n : nat) (f : R -> R) : R := RInt (fun t => f (K * cos t) * sin t ^ n) 0 (PI / 2).

Notation everywhere_continuous f := (forall x : R, continuous (f : R -> R) x).

Lemma quarter_turn t : 0 <= t <= PI / 2 -> 0 <= cos t <= 1 /\ 0 <= sin t <= 1.
Proof. intro. generalize (cos_ge_0 t) (sin_ge_0 t) (COS_bound t) (SIN_bound t). lra. Qed.

Lemma power_derive n (x : R) : is_derive (fun x => x ^ S n) x ((INR n + 1) * x ^ n).
Proof. rewrite <- S_INR. apply is_derive_Reals, (derivable_pt_lim_pow x (S n)). Qed.

(** [auto_derive] leaves this form of the exponent. *)
Ltac fold_exponent := repeat change (match ?n with O => 1 | S _ => INR ?n + 1 end) with (INR (S n)); rewrite ?S_INR.

Section Cap.
  Variable K : R.
  Hypothesis K_pos : 0 < K.
  Local Notation cap := (cap K).

  Lemma cap_correct n f : everywhere_continuous f -> is_RInt (fun t => f (K * cos t) * sin t ^ n) 0 (PI / 2) (cap n f).
  Proof.
    intro Hf. apply is_RInt_cont. intro. apply (continuous_mult (fun t => f (K * cos t))); [| smooth].
    apply (continuous_comp (fun t => K * cos t)); [smooth | apply Hf].
  Qed.

  Lemma cap_ext n f g : (forall k, f k = g k) -> cap n f = cap n g.
  Proof. intro Same. apply RInt_ext. intros. now rewrite Same. Qed.

  Local Lemma caps n m u v f g : everywhere_continuous f -> everywhere_continuous g ->
    is_RInt (fun t => u * (f (K * cos t) * sin t ^ n) + v * (g (K * cos t) * sin t ^ m)) 0 (PI / 2) (u * cap n f + v * cap m g).
  Proof.
    intros. apply (is_RInt_plus (V := R_NormedModule)); apply (is_RInt_scal (V := R_NormedModule)); now apply cap_correct.
  Qed.

  Lemma cap_lin n u v f g h : everywhere_continuous f -> everywhere_continuous g ->
    (forall k, h k = u * f k + v * g k) -> cap n h = u * cap n f + v * cap n g.
  Proof.
    intros Hf Hg Same. apply is_RInt_unique. refine (is_RInt_ext _ _ _ _ _ _ (caps n n u v f g Hf Hg)).
    intros. rewrite Same. as_reals. ring.
  Qed.

  Lemma cap_near n u f g h : everywhere_continuous f -> everywhere_continuous g -> everywhere_continuous h ->
    (forall k, 0 <= k <= K -> Rabs (f k - g k) <= u * h k) -> Rabs (cap n f - cap n g) <= u * cap n h.
  Proof.
    intros Hf Hg Hh Near. pose proof PI_RGT_0.
    replace (cap n f - _) with (1 * cap n f + -1 * cap n g) by ring.
    refine (norm_RInt_le (V := R_NormedModule) _ _ _ _ _ _ _ _ (caps n n 1 (-1) f g Hf Hg) (is_RInt_scal _ _ _ u _ (cap_correct n h Hh)));
      [lra |]. intros t [Cos Sin]%quarter_turn. change (norm ?x) with (Rabs x). as_reals.
    replace (_ + _) with ((f (K * cos t) - g (K * cos t)) * sin t ^ n) by ring. rewrite <- Rmult_assoc.
    apply Rabs_mult_le; [apply Near; nra | rewrite Rabs_pos_eq; [lra | now apply pow_le]].
  Qed.

  Lemma cap_small n u f h : everywhere_continuous f -> everywhere_continuous h ->
    (forall k, 0 <= k <= K -> Rabs (f k) <= u * h k) -> Rabs (cap n f) <= u * cap n h.
  Proof.
    intros Hf Hh Small. replace (cap n f) with (cap n f - cap n (fun _ => 0)).
    - apply cap_near; [easy | smooth | easy |]. intros. rewrite Rminus_0_r. auto.
    - rewrite (cap_lin n 0 0 f f (fun _ => 0)); intros; easy || ring.
  Qed.

  Lemma cap_square n f : everywhere_continuous f -> cap n (fun k => k ^ 2 * f k) = K ^ 2 * (cap n f - cap (2 + n) f).
  Proof.
    intro Hf. replace (K ^ 2 * _) with (K ^ 2 * cap n f + - K ^ 2 * cap (2 + n) f) by ring.
    apply is_RInt_unique. refine (is_RInt_ext _ _ _ _ _ _ (caps _ _ _ _ f f Hf Hf)).
    intros t _. pose proof (cos2 t) as One. unfold Rsqr in One. as_reals. simpl. ring [One].
  Qed.

  Lemma cap_by_parts n (f df : R -> R) : (forall k : R, is_derive f k (df k)) -> everywhere_continuous df -> f 0 = 0 ->
    cap n (fun k => k * f k) = K ^ 2 / (INR n + 1) * cap (2 + n) df.
  Proof.
    intros D Hdf Zero. pose proof (pos_INR n). assert (Hf : everywhere_continuous (fun k => k * f k)) by smooth.
    pose proof (caps n (2 + n) (INR n + 1) (- K ^ 2) _ _ Hf Hdf) as Both.
    set (F := fun t => K * sin t ^ S n * f (K * cos t)).
    enough ((INR n + 1) * cap n (fun k => k * f k) + - K ^ 2 * cap (2 + n) df = F (PI / 2) - F 0) as Ends.
    { unfold F in Ends. rewrite cos_PI2, Rmult_0_r, Zero, sin_0, pow_i in Ends by lia.
      apply (Rmult_eq_reg_l (INR n + 1)); [field_simplify |]; lra. }
    rewrite <- (is_RInt_unique _ _ _ _ Both). apply is_RInt_unique, (is_RInt_derive F); intros t _.
    - unfold F. derive. fold_exponent. simpl. ring.
    - apply (continuous_plus (V := R_NormedModule)); [smooth |].
      apply (continuous_mult (fun _ => - K ^ 2)); [smooth |]. apply (continuous_mult (fun t => df (K * cos t))); [| smooth].
      apply (continuous_comp (fun t => K * cos t)); [smooth | apply Hdf].
  Qed.

  (** * Moments *)

  Definition moment (n j : nat) : R := cap n (fun k => (k ^ 2) ^ j).

  Lemma moment_descent n j : moment n (S j) = K ^ 2 * (2 * INR j + 1) / (INR n + 1) * moment (2 + n) j.
  Proof.
    unfold moment. rewrite (cap_ext n _ (fun k => k * k ^ S (2 * j))) by (intro; cbn [pow]; rewrite pow_mult; simpl; ring).
    rewrite (cap_by_parts n _ _ (power_derive (2 * j))); [| smooth | simpl; ring].
    rewrite (cap_lin _ (2 * INR j + 1) 0 (fun k => (k ^ 2) ^ j) (fun k => k)); [unfold Rdiv; ring | smooth .. |].
    intro. rewrite pow_mult, mult_INR. simpl. ring.
  Qed.

  Local Lemma moment_split n j : moment n (S j) = K ^ 2 * (moment n j - moment (2 + n) j).
  Proof. apply (cap_square n (fun k => (k ^ 2) ^ j)). smooth. Qed.

  Local Lemma moment_up n j : moment (2 + n) j = moment n j * (INR n + 1) / (2 * INR j + INR n + 2).
  Proof.
    generalize (pos_INR n) (pos_INR j). intros.
    replace (moment n j) with (moment n (S j) / K ^ 2 + moment (2 + n) j) by (rewrite moment_split; field; lra).
    rewrite moment_descent. field. lra.
  Qed.

  Lemma moment_S n j : moment n (S j) = moment n j * K ^ 2 * (2 * INR j + 1) / (2 * INR j + INR n + 2).
  Proof. generalize (pos_INR n) (pos_INR j). intros. rewrite moment_descent, moment_up. field. lra. Qed.

  Lemma moment_wallis n : moment (2 + n) 0 = moment n 0 * (INR n + 1) / (INR n + 2).
  Proof. rewrite moment_up. f_equal. simpl. ring. Qed.

  Lemma moment_circle : moment 0 0 = PI / 2.
  Proof. unfold moment, Sphere.cap. cbn [pow]. rewrite RInt_const. as_reals. ring. Qed.

  Lemma moment_globe : moment 1 0 = 1.
  Proof.
    apply is_RInt_unique. evar_last; [apply (is_RInt_derive (fun t => - cos t)); [intros; derive; simpl; ring | smooth] |].
    rewrite cos_PI2, cos_0. as_reals. ring.
  Qed.

  Lemma moment_pos n : 0 < moment n 0.
  Proof.
    enough (0 < moment n 0 /\ 0 < moment (S n) 0) by easy.
    induction n as [| n []]; [rewrite moment_circle, moment_globe; generalize PI_RGT_0; lra |].
    split; [easy |]. rewrite (moment_wallis n : moment (S (S n)) 0 = _). generalize (pos_INR n). intro. apply Rdiv_lt_0_compat; nra.
  Qed.

  (** * One copy of the equation *)

  Section Owen.
    Variables (lambda mu : R) (a G : R -> R).
    Hypotheses (Pair : owen_pair lambda mu a G) (Rates : 0 <= lambda <= 2 * mu).
    Local Notation X k := (exp (mu * k ^ 2)).
    Let Da := owen_da _ _ _ _ Pair.
    Let DG := owen_dG _ _ _ _ Pair.

    (** The exponential bounds whatever it drives. *)
    Local Lemma driven l B (f df : R -> R) : 0 <= l <= 2 * mu -> f 0 = 0 -> (forall k : R, is_derive f k (df k)) ->
      (forall k, 0 <= k <= K -> Rabs (df k - l * k * f k) <= B * X k) -> forall k, 0 <= k <= K -> Rabs (f k) <= B * K * X k.
    Proof.
      intros Hl Zero D Residual k Hk. set (e := fun t => exp (- l / 2 * t ^ 2)).
      assert (0 <= B) by (generalize (Residual k Hk) (exp_pos (mu * k ^ 2)) (Rabs_pos (df k - l * k * f k)); nra).
      assert (Pos : forall t, 0 < e t) by (intro; apply exp_pos).
      assert (On : lipschitz_on 0 k (B * X k * e k) (fun t => f t * e t)).
      { apply (lipschitz_on_of_derive _ _ _ _ (fun t => (df t - l * t * f t) * e t)). intros t Ht. split.
        - unfold e. derive. simpl. field.
        - eapply Rle_trans; [apply Rabs_mult_le; [apply Residual; lra | apply Rle_refl] |].
          rewrite Rabs_pos_eq, !Rmult_assoc by now left. apply Rmult_le_compat_l; [easy |].
          unfold e. rewrite <- !exp_plus. apply exp_le. assert (t ^ 2 <= k ^ 2); nra. }
      specialize (On k 0 ltac:(lra) ltac:(lra)). cbv beta in On. specialize (Pos k).
      rewrite Zero, Rmult_0_l, !Rminus_0_r, Rabs_mult, (Rabs_pos_eq k), (Rabs_pos_eq (e k)) in On by lra.
      assert (0 <= B * X k) by (generalize (exp_pos (mu * k ^ 2)); nra). assert (Rabs (f k) <= B * X k * k); nra.
    Qed.

    Local Lemma one_le_X k : 1 <= X k.
    Proof. apply one_le_exp. nra. Qed.

    (** The errors of any approximations to a and G. *)
    Local Lemma errors B (p dp P : R -> R) : p 0 = 0 -> P 0 = 0 ->
      (forall k : R, is_derive p k (dp k)) -> (forall k : R, is_derive P k (2 * p k)) ->
      (forall k, 0 <= k <= K -> Rabs (X k + lambda * k * p k - dp k) <= B * X k) -> forall k, 0 <= k <= K ->
      Rabs (k * a k - k * p k) <= K ^ 2 * B * X k /\ Rabs (G k - P k) <= 2 * K ^ 2 * B * X k
      /\ Rabs (k ^ 2 * G k - k ^ 2 * P k) <= K ^ 2 * (2 * K ^ 2 * B) * X k.
    Proof.
      intros Zp ZP Dp DP Residual.
      assert (Ea : forall k, 0 <= k <= K -> Rabs (a k - p k) <= B * K * X k).
      { apply (driven lambda B (fun k => a k - p k) (fun k => lambda * k * a k + X k - dp k));
          [easy | rewrite (owen_a_0 _ _ _ _ Pair); lra | intro; derive; simpl; ring |].
        intros k Hk%Residual. split_Rabs; lra. }
      assert (EG : forall k, 0 <= k <= K -> Rabs (G k - P k) <= 2 * B * K * K * X k).
      { apply (driven 0 _ (fun k => G k - P k) (fun k => 2 * (a k - p k)));
          [lra | rewrite (owen_G_0 _ _ _ _ Pair); lra | intro; derive; ring |].
        intros k Hk%Ea. split_Rabs; lra. }
      intros k Hk. rewrite <- !Rmult_minus_distr_l. repeat split.
      - eapply Rle_trans; [apply (Rabs_mult_le _ _ K); [split_Rabs | apply Ea] |]; lra.
      - generalize (EG k Hk). lra.
      - eapply Rle_trans; [apply (Rabs_mult_le _ _ (K ^ 2)); [rewrite Rabs_pos_eq; nra | now apply EG] | lra].
    Qed.

    (** ** The recurrence *)

    Theorem owen_descent n : let step := K ^ 2 / (INR n + 1) in
      cap n (fun k => k ^ 2 * X k) = step * (cap (2 + n) (fun k => X k) + 2 * mu * cap (2 + n) (fun k => k ^ 2 * X k))
      /\ cap n (fun k => k * a k) = step * (cap (2 + n) (fun k => X k) + lambda * cap (2 + n) (fun k => k * a k))
      /\ cap n (fun k => k ^ 2 * G k) = step * (cap (2 + n) G + 2 * cap (2 + n) (fun k => k * a k)).
    Proof.
      assert (Parts : forall f g h u, everywhere_continuous g -> everywhere_continuous h -> f 0 = 0 ->
        (forall k : R, is_derive f k (g k + u * h k)) ->
        cap n (fun k => k * f k) = K ^ 2 / (INR n + 1) * (cap (2 + n) g + u * cap (2 + n) h)).
      { intros f g h u Hg Hh Zero D. rewrite (cap_by_parts n f _ D), (cap_lin _ 1 u g h); try (intros; easy || ring).
        intro. apply (continuous_plus g), (continuous_mult (fun _ => u)); [easy | smooth | easy]. }
      repeat split.
      - rewrite (cap_ext n _ (fun k => k * (k * X k))) by (intro; ring).
        apply Parts; [smooth .. | ring | intro; derive; simpl; ring].
      - apply Parts; [smooth .. | apply Pair | intro; derive; simpl; ring].
      - rewrite (cap_ext n _ (fun k => k * (k * G k))) by (intro; ring).
        apply Parts; [smooth .. | ring | intro; derive; ring].
    Qed.

    Theorem owen_crude n : let size := cap n (fun k => X k) in
      Rabs (cap n (fun k => k * a k)) <= K ^ 2 * size /\ Rabs (cap n G) <= 2 * K ^ 2 * size
      /\ Rabs (cap n (fun k => k ^ 2 * G k)) <= K ^ 2 * (2 * K ^ 2) * size.
    Proof.
      unshelve epose proof (errors 1 (fun _ => 0) (fun _ => 0) (fun _ => 0) eq_refl eq_refl _ _ _) as Sizes;
        [intro; derive; ring .. | intros k _; generalize (one_le_X k); split_Rabs; lra |].
      repeat split; (apply cap_small; [smooth .. |]); intros k (? & ? & ?)%Sizes;
        rewrite ?Rmult_0_r, ?Rminus_0_r, ?Rmult_1_r in *; easy.
    Qed.

    (** ** The power series. [coefficients j] are those of k^2j in the exponential, and in a / k. *)

    Fixpoint coefficients (j : nat) : R * R :=
      match j with
      | O => (1, 1)
      | S i => let e := fst (coefficients i) * mu / (INR i + 1) in (e, (lambda * snd (coefficients i) + e) / (2 * INR i + 3))
      end.
    Local Notation e j := (fst (coefficients j)).
    Local Notation c j := (snd (coefficients j)).

    Local Lemma coefficients_nonneg j : 0 <= e j /\ 0 <= c j.
    Proof.
      induction j; cbn [coefficients fst snd]; [lra |]. pose proof (pos_INR j).
      assert (0 <= e j * mu / (INR j + 1)) by (apply Rdiv_le_0_compat; nra). split; [| apply Rdiv_le_0_compat]; nra.
    Qed.

    Local Definition polynomial (w : nat -> R) (N : nat) (k : R) : R := sum_f_R0 (fun j => w j * (k ^ 2) ^ j) N.

    Local Lemma polynomial_0 w N : polynomial w N 0 = w O.
    Proof. unfold polynomial. induction N; cbn [sum_f_R0]; [| rewrite IHN]; simpl; ring. Qed.

    Local Lemma polynomial_smooth w N (k : R) : ex_derive (polynomial w N) k.
    Proof.
      unfold polynomial. induction N; cbn [sum_f_R0]; [now auto_derive |].
      apply (ex_derive_plus (V := R_NormedModule)); [easy | now auto_derive].
    Qed.

    Local Lemma cap_polynomial n i w N f : (forall k, f k = (k ^ 2) ^ i * polynomial w N k) ->
      cap n f = sum_f_R0 (fun j => w j * moment n (i + j)) N.
    Proof.
      intros ->%(cap_ext n). induction N; cbn [sum_f_R0].
      - rewrite (cap_lin n (w O) 0 (fun k => (k ^ 2) ^ (i + 0)) (fun k => k)); [unfold moment; ring | smooth .. |].
        intro. rewrite pow_add. unfold polynomial. simpl. ring.
      - rewrite (cap_lin n 1 (w (S N)) (fun k => (k ^ 2) ^ i * polynomial w N k) (fun k => (k ^ 2) ^ (i + S N))), IHN;
          [unfold moment; ring | smooth; apply polynomial_smooth | smooth |].
        intro. rewrite pow_add. unfold polynomial. cbn [sum_f_R0]. ring.
    Qed.

    Local Notation pX := (polynomial (fun j => e j)).
    Local Notation pa := (polynomial (fun j => c j)).
    Local Notation pG := (polynomial (fun j => c j / (INR j + 1))).

    Local Lemma polynomial_slopes N (k : R) :
      is_derive (pX N) k (2 * mu * k * (pX N k - e N * (k ^ 2) ^ N))
      /\ is_derive (fun k => k * pa N k) k (pX N k + lambda * k ^ 2 * (pa N k - c N * (k ^ 2) ^ N))
      /\ is_derive (fun k => k ^ 2 * pG N k) k (2 * (k * pa N k)).
    Proof.
      unfold polynomial. induction N as [| N (DX & Dp & DP)]; cbn [sum_f_R0]; [split; [| split]; derive; simpl; field |].
      pose proof (pos_INR N). split; [| split].
      - evar_last; [eapply (is_derive_plus (V := R_NormedModule)); [exact DX | now auto_derive] |].
        as_reals. fold_exponent. simpl. field. lra.
      - eapply is_derive_ext; [intro; symmetry; apply Rmult_plus_distr_l |].
        evar_last; [eapply (is_derive_plus (V := R_NormedModule)); [exact Dp | now auto_derive] |].
        as_reals. fold_exponent. simpl. field. lra.
      - rewrite S_INR. eapply is_derive_ext; [intro; symmetry; apply Rmult_plus_distr_l |].
        evar_last; [eapply (is_derive_plus (V := R_NormedModule)); [exact DP | now auto_derive] |].
        as_reals. fold_exponent. simpl. field. lra.
    Qed.

    Theorem owen_series n N :
      let small := 2 * mu * K ^ 2 * e N * (K ^ 2) ^ N in let B := small + lambda * K ^ 2 * c N * (K ^ 2) ^ N in
      let size := X K * moment n 0 in
      Rabs (cap n (fun k => X k) - sum_f_R0 (fun j => e j * moment n (0 + j)) N) <= small * size
      /\ Rabs (cap n (fun k => k * a k) - sum_f_R0 (fun j => c j * moment n (1 + j)) N) <= K ^ 2 * B * size
      /\ Rabs (cap n G - sum_f_R0 (fun j => c j / (INR j + 1) * moment n (1 + j)) N) <= 2 * K ^ 2 * B * size
      /\ Rabs (cap n (fun k => k ^ 2 * G k) - sum_f_R0 (fun j => c j / (INR j + 1) * moment n (2 + j)) N)
         <= K ^ 2 * (2 * K ^ 2 * B) * size.
    Proof.
      intros small B size. destruct (coefficients_nonneg N) as [He Hc].
      assert (Last : forall u k, 0 <= u -> 0 <= k <= K -> Rabs (u * (k ^ 2) ^ N) <= u * (K ^ 2) ^ N * X k).
      { intros u k Hu Hk. rewrite Rmult_assoc. apply Rabs_mult_le; [split_Rabs; lra |].
        generalize (pow_le (k ^ 2) N ltac:(nra)) (pow_incr (k ^ 2) (K ^ 2) N ltac:(nra)) (one_le_X k). intros.
        rewrite Rabs_pos_eq; nra. }
      assert (EX : forall k, 0 <= k <= K -> Rabs (X k - pX N k) <= small * X k).
      { replace small with (2 * mu * K * (e N * (K ^ 2) ^ N) * K) by (unfold small; ring).
        assert (D := fun k => proj1 (polynomial_slopes N k)).
        apply (driven (2 * mu) _ (fun k => X k - pX N k) (fun k => 2 * mu * k * (X k - pX N k + e N * (k ^ 2) ^ N))).
        - lra.
        - rewrite polynomial_0. replace (mu * _) with 0 by ring. rewrite exp_0. simpl. ring.
        - intro. derive. simpl. ring.
        - intros k Hk. replace (_ - _ * (_ - _)) with (2 * mu * k * (e N * (k ^ 2) ^ N)) by ring.
          rewrite (Rmult_assoc _ _ (X k)). apply Rabs_mult_le; [rewrite Rabs_pos_eq; nra | auto]. }
      unshelve epose proof (errors B (fun k => k * pa N k) _ (fun k => k ^ 2 * pG N k) _ _
        (fun k => proj1 (proj2 (polynomial_slopes N k))) (fun k => proj2 (proj2 (polynomial_slopes N k))) _) as Rest;
        cbv beta in *; [ring .. | |].
      { intros k Hk. replace (_ - (_ + _)) with (X k - pX N k + lambda * k ^ 2 * (c N * (k ^ 2) ^ N)) by ring.
        replace (B * X k) with (small * X k + lambda * K ^ 2 * (c N * (K ^ 2) ^ N * X k)) by (unfold B; ring).
        assert (0 <= k ^ 2 <= K ^ 2) by nra. apply Rabs_plus_le, Rabs_mult_le; [auto | rewrite Rabs_pos_eq; nra | auto]. }
      assert (Near : forall u f g i w, everywhere_continuous f -> (forall k, 0 <= k <= K -> Rabs (f k - g k) <= u * X k) ->
        (forall k, g k = (k ^ 2) ^ i * polynomial w N k) -> Rabs (cap n f - sum_f_R0 (fun j => w j * moment n (i + j)) N) <= u * size).
      { intros u f g i w Hf Close Same. rewrite <- (cap_polynomial n i w N _ (fun k => eq_refl)). unfold size. rewrite <- Rmult_assoc.
        apply cap_near; [easy | smooth; apply polynomial_smooth | smooth |]. intros k Hk. rewrite <- Same. specialize (Close k Hk).
        assert (k ^ 2 <= K ^ 2) by nra. assert (X k <= X K) by (apply exp_le; nra).
        assert (0 <= u) by (generalize (Rabs_pos (f k - g k)) (one_le_X k); nra). rewrite pow_O. nra. }
      repeat split; (eapply Near; [smooth | intros k Hk; apply EX || apply (Rest k Hk); easy | intro; cbv beta; ring]).
    Qed.
  End Owen.
End Cap.
