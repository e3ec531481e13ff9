(** The ReLU as a sum of waves that grow like exp(l x), up to its aliases (L4.2 on the line l). *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Digits.Triangle.
From Certsep.Ground Require Import Basics Exchange.
Local Open Scope R_scope.

(** The sum of (-r)^k F(x + k p), for k from 1 to n. *)
Definition aliases (r p : R) (F : R -> R) (n : nat) (x : R) : R := sum_to (fun k => (- r) ^ S k * F (x + INR (S k) * p)) n.

Lemma aliases_first r p F n x : aliases r p F (S n) x = - r * (F (x + p) + aliases r p F n (x + p)).
Proof.
  unfold aliases. induction n as [| n IH]; [simpl; rewrite Rmult_1_l; ring |].
  remember (S n) as j. cbn [sum_to]. rewrite IH. subst j. cbn [sum_to].
  replace (x + INR (S (S n)) * p) with (x + p + INR (S n) * p) by (rewrite (S_INR (S n)); ring). cbn [pow]. ring.
Qed.

Lemma relu_le_exp m x : 0 < m -> Rabs (relu x) <= / m * exp (m * x).
Proof.
  intro Hm. rewrite Rabs_pos_eq, Rmult_comm by apply relu_nonneg. apply (Rle_div_r _ _ m Hm).
  generalize (exp_ineq1_le (m * x)) (exp_pos (m * x)). unfold relu, Rmax. destruct Rle_dec; lra.
Qed.

Lemma exp_times_nat a n : exp (INR n * a) = exp a ^ n.
Proof. induction n as [| n IH]; [now rewrite Rmult_0_l, exp_0 |]. rewrite S_INR, Rmult_plus_distr_r, Rmult_1_l, exp_plus, IH. apply Rmult_comm. Qed.

(** The real part of z / (l + iu)^2 *)
Definition over_square (l u : R) (z : C) : R := ((l ^ 2 - u ^ 2) * fst z + 2 * l * u * snd z) / (l ^ 2 + u ^ 2) ^ 2.

Lemma over_square_size l u z : 0 < l -> Rabs (over_square l u z) <= Cmod z / (l ^ 2 + u ^ 2).
Proof.
  intro Hl. assert (0 < l ^ 2 + u ^ 2) by nra. apply Rle_div_r; [easy |].
  rewrite <- (Rabs_pos_eq (l ^ 2 + u ^ 2)), <- Rabs_mult, <- sqrt_Rsqr_abs by lra. apply sqrt_le_1_alt.
  generalize (pow2_ge_0 (over_square l u (snd z, - fst z) * (l ^ 2 + u ^ 2))). intro Other.
  eapply Rle_trans; [apply (Rplus_le_compat_l (Rsqr (over_square l u z * (l ^ 2 + u ^ 2)))) in Other; rewrite Rplus_0_r in Other; exact Other |].
  right. unfold over_square, Rsqr. cbn [fst snd]. field. lra.
Qed.

Section Series.
  Variables l h : R.
  Hypotheses (Hl : 0 < l) (Hh : 0 < h).

  (** The midpoint sum of Z(u) / (l + iu)^2 over the first N nodes, and their mirror images. *)
  Definition line_sum (Z : R -> C) (N : nat) : R := sum_to (fun k => 2 * h / PI * over_square l (odd k * h) (Z (odd k * h))) N.

  Lemma line_sum_tail Z B K N : (K <= N)%nat -> (forall u, odd K * h <= u -> Cmod (Z u) <= B) ->
    Rabs (line_sum Z N - line_sum Z K) <= B / l.
  Proof.
    intros Le Size. assert (HB : 0 <= B) by exact (Rle_trans _ _ _ (Cmod_ge_0 _) (Size _ (Rle_refl _))).
    assert (Start : forall k, l <= l + 2 * INR k * h) by (intro k; generalize (pos_INR k); nra).
    apply Rle_trans with (B / l - B / (l + 2 * INR N * h)); [| generalize (Rdiv_le_0_compat B (l + 2 * INR N * h)) (Start N); lra].
    induction Le as [| N Le%le_INR IH].
    - rewrite Rminus_eq_0, Rabs_R0. generalize (Rmult_le_compat_l B _ _ HB (Rinv_le_contravar _ _ Hl (Start K))). lra.
    - unfold line_sum in *. cbn [sum_to]. set (u := odd N * h). pose proof (Start N). pose proof PI2_1.
      enough (Rabs (2 * h / PI * over_square l u (Z u)) <= B / (l + 2 * INR N * h) - B / (l + 2 * INR (S N) * h)) by (split_Rabs; lra).
      apply Rle_trans with (h * (B * / (l ^ 2 + u ^ 2))).
      + apply Rabs_mult_le; [rewrite Rabs_pos_eq; [apply Rle_div_l | apply Rdiv_le_0_compat]; nra |].
        apply (Rle_trans _ _ _ (over_square_size _ _ _ Hl)), Rmult_le_compat_r; [left; apply Rinv_0_lt_compat; nra |].
        apply Size. unfold u, odd. nra.
      + rewrite S_INR. replace (_ - _) with (h * (B * / ((l + 2 * INR N * h) * (l + 2 * (INR N + 1) * h) / 2))) by (field; lra).
        apply Rmult_le_compat_l, Rmult_le_compat_l, Rinv_le_contravar; [lra | easy | nra |].
        generalize (pow2_ge_0 (l - u)) (pow2_ge_0 h). unfold u, odd. lra.
  Qed.

  Let P := PI / h.
  Let q := exp (- l * P).
  Let HP : 0 < P := Rdiv_lt_0_compat _ _ PI_RGT_0 Hh.

  Local Lemma q_range : 0 < q < 1.
  Proof. split; [apply exp_pos | rewrite <- exp_0; apply exp_increasing; nra]. Qed.

  (** * Sums of waves, whose amplitudes a and b are functions of the frequency *)

  Definition waves (a b : R -> R) (N : nat) (x : R) : R :=
    sum_to (fun k => let u := odd k * h in 2 * h / PI * exp (l * x) * (a u * cos (u * x) + b u * sin (u * x))) N.

  Lemma waves_next a b N x : waves a b N x = - q * waves a b N (x + P).
  Proof.
    unfold waves. rewrite <- sum_to_scal. apply sum_to_ext. intro k. cbv zeta.
    replace (odd k * h * (x + P)) with (odd k * h * x + PI + 2 * INR k * PI) by (unfold odd, P; field; lra).
    replace (l * x) with (- l * P + l * (x + P)) by ring. rewrite cos_period, sin_period, neg_cos, neg_sin, exp_plus. fold q. ring.
  Qed.

  Lemma waves_derive a b N (x : R) :
    is_derive (waves a b N) x (waves (fun u => l * a u + u * b u) (fun u => l * b u - u * a u) N x).
  Proof.
    unfold waves. induction N as [| N IH]; cbn [sum_to]; [now auto_derive |].
    apply (is_derive_plus (V := R_NormedModule)); [easy |]. auto_derive; [easy | ring].
  Qed.

  Lemma waves_linear a b a' b' a'' b'' r s N x :
    (forall u, 0 < u -> a u = r * a' u + s * a'' u /\ b u = r * b' u + s * b'' u) ->
    waves a b N x = r * waves a' b' N x + s * waves a'' b'' N x.
  Proof.
    intro Is. unfold waves. induction N as [| N IH]; cbn [sum_to]; [ring |]. rewrite IH.
    destruct (Is (odd N * h)) as [-> ->]; [generalize (odd_ge N); nra | ring].
  Qed.

  Definition relu_waves := waves (fun u => over_square l u (1, 0)) (fun u => over_square l u (0, 1)).

  Lemma relu_waves_size N x : Rabs (relu_waves N x) <= exp (l * x) / l.
  Proof.
    set (Z := fun u => (exp (l * x) * (cos (u * x), sin (u * x)))%C).
    replace (relu_waves N x) with (line_sum Z N - line_sum Z 0).
    - apply line_sum_tail; [lia |]. intros u _. unfold Z. rewrite Cmod_mult, Cmod_R, Rabs_pos_eq by (left; apply exp_pos).
      unfold Cmod. cbn [fst snd]. rewrite <- !Rsqr_pow2, Rplus_comm, sin2_cos2, sqrt_1. lra.
    - unfold line_sum at 2. cbn [sum_to]. rewrite Rminus_0_r. apply sum_to_ext. intro k. unfold over_square, Rdiv. simpl. ring.
  Qed.

  (** * On the first period the waves tend to an affine function *)

  Let limit x := x / (1 + q) - P * q / (1 + q) ^ 2.

  Local Lemma small_by_slope (F dF : R -> R) B : F 0 = - q * F (0 + P) ->
    (forall x, 0 <= x <= P -> is_derive F x (dF x) /\ Rabs (dF x) <= B) -> forall x, 0 <= x <= P -> Rabs (F x) <= B * P.
  Proof.
    rewrite Rplus_0_l. intros Ends Slope x Hx. pose proof (lipschitz_on_of_derive _ _ _ _ _ Slope) as L. pose proof q_range.
    assert (0 <= B) by exact (Rle_trans _ _ _ (Rabs_pos _) (proj2 (Slope x Hx))).
    generalize (L x 0 Hx ltac:(lra)) (L x P Hx ltac:(lra)). rewrite (Rabs_pos_eq (x - 0)), (Rabs_left1 (x - P)), !Rabs_le_between by lra.
    intros. destruct (Rle_dec 0 (F P)); nra.
  Qed.

  (** The triangle wave T has the same second derivative, so two integrations lead from it to the ReLU's waves. *)
  Local Lemma first_period eps K : 0 < eps -> exists N, (K <= N)%nat /\ forall x, 0 <= x <= P -> Rabs (relu_waves N x - limit x) <= eps.
  Proof.
    intro He. pose proof q_range as Hq. pose proof PI_RGT_0.
    set (C := (l ^ 2 * P + 2 * l) * P + 1). assert (HC : 0 < C) by (assert (0 < l * P) by nra; unfold C; nra).
    set (e := eps / C). assert (0 < e) by now apply Rdiv_lt_0_compat. set (scale := 2 / (PI * h)).
    assert (0 < scale) by (apply Rdiv_lt_0_compat; nra).
    destruct (triangle_near_abs (Rmin (e * q / scale) 1) K) as (N & HN & Near).
    { split; [apply Rmin_glb_lt; [apply Rdiv_lt_0_compat |]; nra | apply Rmin_r]. }
    exists N. split; [easy |].
    set (T := fun x => waves (fun u => - / u ^ 2) (fun _ => 0) N x - exp (l * x) * (x / 2 - P / 4)).
    assert (Whole : exp (l * (0 + P)) = / q) by (unfold q; rewrite <- exp_Ropp; f_equal; ring).
    assert (SmallT : forall x, 0 <= x <= P -> Rabs (T x) <= e).
    { intros x Hx. specialize (Near (h * x)). assert (h * P = PI) by (unfold P; field; lra).
      rewrite (Rabs_pos_eq (h * x)), relu_neg_eq in Near by nra. unfold T, waves.
      rewrite (sum_to_ext _ (fun k => - scale * exp (l * x) * (cos (odd k * (h * x)) / odd k ^ 2))), sum_to_scal.
      2: { intro k. pose proof (odd_ge k). cbv zeta. rewrite <- (Rmult_assoc (odd k)). unfold scale. field. lra. }
      fold (triangle N (h * x)). replace e with (scale * / q * (e * q / scale)) by (field; lra).
      replace (_ - _) with (- scale * exp (l * x) * (triangle N (h * x) - PI / 4 * (PI / 2 - h * x))) by (unfold scale, P; field; lra).
      apply Rabs_mult_le; [apply Rabs_mult_le; [split_Rabs; lra |] | generalize (Rmin_l (e * q / scale) 1); lra].
      rewrite <- Whole, Rabs_pos_eq by (left; apply exp_pos). apply exp_le. nra. }
    set (Ua := fun u => l / (l ^ 2 + u ^ 2) - l / u ^ 2). set (Ub := fun u => u / (l ^ 2 + u ^ 2) - / u).
    set (U := fun x => waves Ua Ub N x - (exp (l * x) * (l * (x / 2 - P / 4) - / 2) + / (1 + q))).
    assert (SmallU : forall x, 0 <= x <= P -> Rabs (U x) <= l ^ 2 * e * P).
    { apply (small_by_slope _ (fun x => l ^ 2 * T x)).
      - unfold U. rewrite (waves_next _ _ _ 0), Whole, Rmult_0_r, exp_0. field. lra.
      - intros x Hx. split; [| apply Rabs_mult_le; [split_Rabs; nra | auto]].
        evar_last; [apply (is_derive_minus (V := R_NormedModule)); [apply waves_derive | now auto_derive] |]. as_reals.
        rewrite (waves_linear _ _ (fun u => - / u ^ 2) (fun _ => 0) Ua Ub (l ^ 2) 0) by (intros; unfold Ua, Ub; split; field; nra).
        unfold T. field. }
    set (Va := fun u => over_square l u (1, 0) + / u ^ 2). set (Vb := fun u => over_square l u (0, 1)).
    set (V := fun x => waves Va Vb N x - (limit x - exp (l * x) * (x / 2 - P / 4))).
    assert (SmallV : forall x, 0 <= x <= P -> Rabs (V x) <= (l ^ 2 * e * P + 2 * l * e) * P).
    { apply (small_by_slope _ (fun x => U x + - 2 * l * T x)).
      - unfold V, limit. rewrite (waves_next _ _ _ 0), Whole, Rmult_0_r, exp_0. field. lra.
      - intros x Hx. split; [| apply Rabs_plus_le, Rabs_mult_le; [auto | split_Rabs; lra | auto]].
        evar_last; [apply (is_derive_minus (V := R_NormedModule)); [apply waves_derive | unfold limit; now auto_derive] |]. as_reals.
        rewrite (waves_linear _ _ (fun u => - / u ^ 2) (fun _ => 0) Ua Ub (- 2 * l) 1)
          by (intros; unfold Ua, Ub, Va, Vb, over_square; cbn [fst snd]; split; field; nra).
        unfold T, U. field. lra. }
    intros x Hx. replace eps with ((l ^ 2 * e * P + 2 * l * e) * P + e) by (transitivity (e * C); [unfold C; ring | unfold e; field; lra]).
    replace (_ - _) with (V x + T x); [apply Rabs_plus_le; auto |]. unfold relu_waves.
    rewrite (waves_linear _ _ Va Vb (fun u => - / u ^ 2) (fun _ => 0) 1 1) by (intros; unfold Va, Vb; split; ring). unfold V, T. ring.
  Qed.

  (** * On the whole line *)

  Let r := exp (- (l / 2) * P).
  Let beta := 2 / l + 2 * P.
  Let rest N m x := relu_waves N x - relu x - aliases q P relu m x.

  Local Lemma q_by_r : q = r ^ 2 /\ 0 < r < 1.
  Proof.
    split; [| split; [apply exp_pos | rewrite <- exp_0; apply exp_increasing; nra]].
    unfold q, r. rewrite <- exp_times_nat. f_equal. simpl. field.
  Qed.

  Local Lemma limit_size x : 0 <= x -> Rabs (limit x) <= beta * exp (l / 2 * x) /\ Rabs (q * limit (x + P)) <= beta * exp (l / 2 * x).
  Proof.
    intro Hx. pose proof q_range. assert (Each : forall y, 0 <= y -> Rabs (limit y) <= y + P).
    { intros y Hy. assert (0 <= y / (1 + q) <= y) by (split; [apply Rdiv_le_0_compat | apply Rle_div_l]; nra).
      assert (0 <= P * q / (1 + q) ^ 2 <= P) by (split; [apply Rdiv_le_0_compat | apply Rle_div_l]; nra). unfold limit. split_Rabs; lra. }
    assert (x + 2 * P <= beta * exp (l / 2 * x)).
    { generalize (relu_le_exp (l / 2) x ltac:(lra)) (one_le_exp (l / 2 * x) ltac:(nra)).
      rewrite relu_pos_eq, Rabs_pos_eq, Rinv_div by easy. unfold beta. nra. }
    split; [generalize (Each x Hx); lra |]. eapply Rle_trans; [apply (Rabs_mult_le _ _ 1), Each; split_Rabs; lra | lra].
  Qed.

  Local Lemma right_half m x : 0 <= x -> Rabs (limit x - relu x - aliases q P relu m x) <= beta * r ^ m * exp (l / 2 * x).
  Proof.
    intro Hx. pose proof q_range. destruct q_by_r as [Square Hr].
    assert (Right : forall k, 0 <= x + INR k * P) by (intro k; generalize (pos_INR k); nra).
    replace (_ - _) with (- ((- q) ^ m * (q * limit (x + INR m * P + P)))).
    - rewrite Rabs_Ropp. eapply Rle_trans; [apply Rabs_mult_le; [apply Rle_refl | apply limit_size, Right] |]. right.
      replace (l / 2 * (_ + _)) with (l / 2 * x + - (INR m * (- (l / 2) * P))) by ring.
      rewrite <- RPow_abs, Rabs_Ropp, Rabs_pos_eq, exp_plus, exp_Ropp, exp_times_nat, Square by lra. fold r.
      rewrite <- pow_mult, Nat.mul_comm, pow_mult. field. apply pow_nonzero. lra.
    - unfold aliases. induction m as [| m IH]; cbn [sum_to]; [rewrite relu_pos_eq by easy; unfold limit; simpl; field; lra |].
      unfold Rminus in *. rewrite Ropp_plus_distr, <- (Rplus_assoc _ (- sum_to _ _)), <- IH, relu_pos_eq, S_INR by apply Right.
      unfold limit. cbn [pow]. field. lra.
  Qed.

  Local Lemma rest_next N m x : rest N (S m) x = - q * rest N m (x + P) - relu x.
  Proof. unfold rest, relu_waves. rewrite aliases_first, (waves_next _ _ _ x). ring. Qed.

  Local Lemma rest_size N eps : (forall x, 0 <= x <= P -> Rabs (relu_waves N x - limit x) <= eps) -> forall m x,
    Rabs (rest N m x) <= eps * exp (l * x) + beta * r ^ m * exp (l / 2 * x) + (if Rle_dec x P then 0 else 2 * beta * exp (2 * l * x)).
  Proof.
    intro Near. assert (He : 0 <= eps) by (refine (Rle_trans _ _ _ (Rabs_pos _) (Near 0 _)); lra).
    pose proof (Rinv_0_lt_compat l Hl). assert (/ l <= beta) by (unfold beta; lra).
    assert (Right : forall m x, 0 <= x -> Rabs (rest N m x)
      <= eps * exp (l * x) + beta * r ^ m * exp (l / 2 * x) + (if Rle_dec x P then 0 else 2 * beta * exp (2 * l * x))).
    { intros m x Hx. pose proof (right_half m x Hx) as Half. pose proof (one_le_exp (l * x) ltac:(nra)).
      enough (Rabs (relu_waves N x - limit x) <= eps * exp (l * x) + (if Rle_dec x P then 0 else 2 * beta * exp (2 * l * x)))
        by (unfold rest; split_Rabs; lra).
      clear Half. destruct Rle_dec; [generalize (Near x ltac:(lra)); nra |].
      generalize (relu_waves_size N x) (proj1 (limit_size x Hx)) (exp_le (l * x) (2 * l * x) ltac:(nra))
        (exp_le (l / 2 * x) (2 * l * x) ltac:(nra)). rewrite !Rabs_le_between. unfold Rdiv at 1 2. nra. }
    induction m as [| m IH]; intro x; (destruct (Rle_dec 0 x); [now apply Right |]); clear Right; (destruct Rle_dec; [| lra]).
    - unfold rest, aliases. cbn [sum_to pow]. rewrite relu_neg_eq, !Rminus_0_r by lra.
      generalize (relu_waves_size N x) (exp_pos (l * x)) (exp_le (l * x) (l / 2 * x) ltac:(nra)). unfold Rdiv at 1. nra.
    - specialize (IH (x + P)). destruct Rle_dec; [| lra]. rewrite rest_next, relu_neg_eq, Rminus_0_r by lra. destruct q_by_r as [Square Hr].
      eapply Rle_trans; [apply (Rabs_mult_le _ _ q), IH; generalize q_range; split_Rabs; lra |]. right.
      replace (l * (x + P)) with (l * x + - (- l * P)) by ring. replace (l / 2 * (x + P)) with (l / 2 * x + - (- (l / 2) * P)) by ring.
      rewrite !exp_plus, !exp_Ropp. fold q r. rewrite Square. cbn [pow]. field. lra.
  Qed.

  Theorem relu_by_waves eps K : 0 < eps -> exists N n, (K <= N)%nat /\ forall x,
    Rabs (relu_waves N x - relu x - aliases q P relu n x - aliases (/ q) (- P) relu n x)
    <= eps * (exp (l / 2 * x) + exp (l * x) + exp (2 * l * x)).
  Proof.
    intro He. destruct (first_period eps K He) as (N & HN & Near), q_by_r as [Square Hr]. pose proof q_range.
    assert (Hbeta : 0 < beta) by (generalize (Rinv_0_lt_compat l Hl); unfold beta; lra).
    destruct (pow_lt_1_zero r ltac:(split_Rabs; lra) (eps / (2 * beta)) ltac:(apply Rdiv_lt_0_compat; lra)) as [n Small].
    specialize (Small n (le_n n)). pose proof (pow_lt r n (proj1 Hr)) as Pos. rewrite Rabs_pos_eq, <- Rlt_div_r in Small by lra.
    exists N, n. split; [easy |]. intro x.
    assert (Moved : forall j m, rest N m x - aliases (/ q) (- P) relu j x = (- / q) ^ j * rest N (j + m) (x + INR j * - P)).
    { intros j m. unfold aliases. induction j as [| j IH]; cbn [sum_to Nat.add]; [simpl; rewrite Rmult_0_l, Rplus_0_r; ring |].
      rewrite rest_next. replace (x + INR (S j) * - P + P) with (x + INR j * - P) by (rewrite S_INR; ring).
      unfold Rminus in *. rewrite Ropp_plus_distr, <- Rplus_assoc, IH. cbn [pow]. field. lra. }
    fold (rest N n x). rewrite Moved. set (y := x + _). set (s := r ^ n) in *.
    assert (Back : forall j, exp (INR j * (l / 2) * y) = exp (INR j * (l / 2) * x) * s ^ j).
    { intro j. unfold s, r, y. rewrite <- !exp_times_nat, <- exp_plus. f_equal. ring. }
    generalize (Back 1%nat) (Back 2%nat) (Back 4%nat). replace (INR 1 * _) with (l / 2) by (simpl; field).
    replace (INR 2 * _) with l by (simpl; field). replace (INR 4 * _) with (2 * l) by (simpl; field). intros One Two Four.
    apply Rle_trans with (/ s ^ 2 * (eps * exp (l * y) + beta * r ^ (n + n) * exp (l / 2 * y) + 2 * beta * exp (2 * l * y))).
    - apply Rabs_mult_le.
      + right. rewrite <- RPow_abs, Rabs_Ropp, Rabs_inv, Rabs_pos_eq, pow_inv, Square by lra. unfold s. now rewrite <- !pow_mult, Nat.mul_comm.
      + apply (Rle_trans _ _ _ (rest_size N eps Near _ _)). generalize (exp_pos (2 * l * y)). destruct Rle_dec; nra.
    - rewrite One, Two, Four, pow_add. fold s. assert (s <= 1) by (rewrite <- (pow1 n); apply pow_incr; lra).
      replace (/ _ * _) with (beta * s * exp (l / 2 * x) + eps * exp (l * x) + 2 * beta * s * s * exp (2 * l * x)) by (field; lra).
      assert (beta * s <= eps /\ 2 * beta * s * s <= eps) as [] by (split; nra).
      generalize (exp_pos (l / 2 * x)) (exp_pos (2 * l * x)). nra.
  Qed.
End Series.
