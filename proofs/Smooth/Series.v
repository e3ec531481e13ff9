(** The midpoint rule for a smooth activation, on any pair. Mixing the triangle wave's Fourier series
    gives a series for the activation, which is accurate on most of a period. *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Meaning Digits.Triangle Smooth.Activations.
From Certsep.Ground Require Import Basics Line Expectation.
Local Open Scope R_scope.

(** The activation less its linear part. Up to a constant it is even or odd. *)
Definition curved (a : smooth) (y : R) : R := activation a y - incline a / 2 * y.
Definition ripple (a : smooth) (w y : R) : R := cos (w * y + INR (quarter a) * PI / 2).

(** What lies beyond M in the mixture *)
Definition spill (a : smooth) (r M : R) : R := exp (- rate a r * M) / rate a r.

Lemma spill_pos a r M : 0 < r -> 0 < spill a r M.
Proof. intro. apply Rdiv_lt_0_compat; [apply exp_pos | now apply rate_pos]. Qed.

Lemma mixture_beyond a r F e C M v : 0 < r -> 0 <= e -> 0 <= C -> line_integral (fun t => bend a t * F t) v ->
  (forall t, Rabs (F t) <= e + C * relu (Rabs t - M)) -> Rabs v <= heft a r * (e + C * spill a r M).
Proof.
  intros Hr%(rate_pos a) He HC Is Bound. apply (mixture_le a r F _ _ Is). intro t. apply (Rle_trans _ _ _ (Bound t)).
  pose proof (one_le_exp (rate a r * Rabs t) ltac:(generalize (Rabs_pos t); nra)).
  enough (relu (Rabs t - M) <= spill a r M * exp (rate a r * Rabs t)) by nra.
  unfold spill, Rdiv. rewrite Rmult_assoc, (Rmult_comm (/ _)), <- Rmult_assoc, <- exp_plus. apply Rle_div_r; [exact Hr |].
  generalize (exp_ineq1_le (- rate a r * M + rate a r * Rabs t)) (exp_pos (- rate a r * M + rate a r * Rabs t)).
  unfold relu, Rmax. destruct Rle_dec; lra.
Qed.

Lemma mixture_of_sizes a : exists c, forall y, line_integral (fun t => bend a t * Rabs (y - t)) (2 * curved a y + c).
Proof.
  destruct (activation_mirror a) as [c Mirror]. exists (c - bottom a - mirror a * bottom a). intro y.
  apply (line_integral_ext _ _ _ _ (line_integral_lin 1 (mirror a) _ _ _ _ (mixture a y) (line_integral_reflect _ _ (mixture a (- y))))).
  - intro t. rewrite bend_mirror, !relu_abs. replace (- y - - t) with (- (y - t)) by ring. rewrite Rabs_Ropp.
    unfold mirror. destruct is_odd; field.
  - generalize (Mirror y). unfold curved. lra.
Qed.

Definition series (a : smooth) (h : R) (value : R -> R) (N : nat) : R :=
  - (2 / (PI * h)) * sum_to (fun k => multiplier a (odd k * h) * value (odd k * h) / odd k ^ 2) N.

Theorem curved_near_series a r h M eps K : 0 < r -> 0 < h -> 0 < eps -> exists N c, (K <= N)%nat /\ forall y,
  Rabs (curved a y - series a h (fun w => ripple a w y) N - c)
  <= eps + 2 * heft a r * spill a r M + 2 * heft a r * relu (Rabs y - (PI / h - M)).
Proof.
  intros Hr Hh Heps. pose proof PI2_3_2. pose proof (heft_pos a r) as HV. set (e := Rmin (eps * h / heft a r) 1).
  assert (He : 0 < e <= 1) by (split; [apply Rmin_pos; [apply Rdiv_lt_0_compat; nra | lra] | apply Rmin_r]).
  assert (Small : e * heft a r <= eps * h) by (apply Rle_div_r, Rmin_l; exact HV). clearbody e.
  destruct (triangle_near_abs e K He) as (N & HN & Near), (mixture_of_sizes a) as [c Sizes], (bend_integrable a) as [m Mass].
  exists N, (PI / (4 * h) * m - c / 2). split; [exact HN |]. intro y.
  assert (Waves : line_integral (fun t => bend a t * triangle N (h * (y - t)))
                    (sum_to (fun k => multiplier a (odd k * h) * ripple a (odd k * h) y / odd k ^ 2) N)).
  { clear HN Near. unfold triangle. induction N as [| k IH]; cbn [sum_to].
    - apply (line_integral_ext _ _ _ _ (line_integral_scal 0 _ _ Mass)); intros; ring.
    - apply (line_integral_ext _ _ _ _ (line_integral_lin 1 (/ odd k ^ 2) _ _ _ _ IH
        (bend_transform a (odd k * h * y) (odd k * h) ltac:(generalize (odd_ge k); nra)))); [intro t | unfold ripple, Rdiv; ring].
      replace (odd k * (h * _)) with (odd k * h * y - odd k * h * t) by ring. unfold Rdiv. ring. }
  pose proof (relu_nonneg (Rabs y - (PI / h - M))) as Far. set (far := relu _) in *. unfold series. set (S := sum_to _ _) in *.
  assert (Bound : Rabs (1 * S + 1 * (- (PI * PI / 8) * m + PI * h / 4 * (2 * curved a y + c))) <= heft a r * (e + 3 * h * far + 3 * h * spill a r M)).
  { apply (mixture_beyond a r (fun t => triangle N (h * (y - t)) - PI / 4 * (PI / 2 - Rabs (h * (y - t))))); [nra .. | |].
    - apply (line_integral_ext _ _ _ _ (line_integral_lin 1 1 _ _ _ _ Waves (line_integral_lin (- (PI * PI / 8)) (PI * h / 4) _ _ _ _ Mass (Sizes y))));
        [intro | reflexivity]. rewrite Rabs_mult, (Rabs_pos_eq h) by lra. field.
    - intro t. apply (Rle_trans _ _ _ (Near _)). rewrite Rabs_mult, (Rabs_pos_eq h) by lra.
      replace (h * _ - PI) with (h * (Rabs (y - t) - PI / h)) by (field; lra). rewrite relu_scal by lra.
      enough (relu (Rabs (y - t) - PI / h) <= far + relu (Rabs t - M)) by nra.
      unfold far, relu, Rmax. clear. repeat destruct Rle_dec; split_Rabs; lra. }
  set (v := 1 * S + _) in Bound. replace (curved a y - _ - _) with (v / (PI * h / 2)) by (unfold v; field; lra).
  rewrite Rabs_div, (Rabs_pos_eq (_ / 2)) by nra. apply Rle_div_l; [nra |]. apply (Rle_trans _ _ _ Bound).
  pose proof (spill_pos a r M Hr). assert (0 <= heft a r * h * (far + spill a r M)) by (apply Rmult_le_pos; nra).
  assert (0 < eps * h) by nra. nra.
Qed.

(** * Signed laws on the line *)

Definition regular (F : R -> R) : Prop := exists L, lipschitz L F.

Lemma regular_lin p f q g h : regular f -> regular g -> (forall x, h x = p * f x + q * g x) -> regular h.
Proof.
  intros [A HA] [B HB] Is. exists (Rabs p * A + Rabs q * B). intros x y. rewrite !Is.
  replace (_ - (_ + _)) with (p * (f x - f y) + q * (g x - g y)) by ring. rewrite Rmult_plus_distr_r, !Rmult_assoc.
  apply Rabs_plus_le; (apply Rabs_mult_le; [lra | auto]).
Qed.

Lemma regular_affine L f p q g : lipschitz L f -> (forall x, g x = f (p * x + q)) -> regular g.
Proof.
  intros Slope Is. exists (L * Rabs p). intros x y. rewrite !Is, Rmult_assoc, <- Rabs_mult.
  replace (p * (x - y)) with (p * x + q - (p * y + q)) by ring. apply Slope.
Qed.

Lemma regular_line p q g : (forall x, g x = p * x + q) -> regular g.
Proof. apply (regular_affine 1 (fun x => x)). intros x y. lra. Qed.

Lemma regular_curved a b : regular (fun x => curved a (x - b)).
Proof.
  apply (regular_lin 1 (fun x => activation a (x - b)) (- incline a / 2) (fun x => x - b));
    [apply (regular_affine _ _ 1 (- b) _ (lipschitz_activation a)); intro; f_equal | apply (regular_line 1 (- b)); intro | intro; unfold curved]; field.
Qed.

Lemma regular_ripple a w b : regular (fun x => ripple a w (x - b)).
Proof. apply (regular_affine _ _ w (- w * b + INR (quarter a) * PI / 2) _ lipschitz_cos). intro. unfold ripple. f_equal. ring. Qed.

(** G takes the mean under a signed law of mass 0 and size at most 1. Past [reach], its tails are those of a normal law. *)
Record law (G : (R -> R) -> R) (reach width : R) : Prop := {
  law_scales : 0 <= reach /\ 0 <= width;
  law_linear : forall p f q g h, regular f -> regular g -> (forall x, h x = p * f x + q * g x) -> G h = p * G f + q * G g;
  law_balanced : G (fun _ => 1) = 0;
  law_tails : forall F e C u, regular F -> 0 <= e -> 0 <= C -> 0 <= u ->
    (forall x, Rabs (F x) <= e + C * relu (Rabs x - (reach + u * width))) -> Rabs (G F) <= e + 2 * C * (width * exp (- u ^ 2 / 2)) }.

Definition node (G : (R -> R) -> R) (a : smooth) (b w : R) : R := G (fun x => ripple a w (x - b)).

Section Law.
  Variables (G : (R -> R) -> R) (reach width : R) (a : smooth) (b : R).
  Hypothesis Law : law G reach width.

  Lemma law_shifted : G (fun x => x - b) = G (fun x => x).
  Proof.
    rewrite (law_linear _ _ _ Law 1 (fun x => x) (- b) (fun _ => 1)), (law_balanced _ _ _ Law);
      [| apply (regular_line 1 0) | apply (regular_line 0 1) |]; intros; ring.
  Qed.

  Local Lemma law_near f p g c e C u : regular f -> regular g -> 0 <= e -> 0 <= C -> 0 <= u ->
    (forall x, Rabs (f x - p * g x - c) <= e + C * relu (Rabs x - (reach + u * width))) ->
    Rabs (G f - p * G g) <= e + 2 * C * (width * exp (- u ^ 2 / 2)).
  Proof.
    intros Hf Hg He HC Hu Near. assert (One : regular (fun _ => 1)) by (apply (regular_line 0 1); intro; ring).
    assert (Both : regular (fun x => f x - p * g x)) by (apply (regular_lin 1 f (- p) g); auto; intro; ring).
    replace (G f - _) with (G (fun x => f x - p * g x - c)).
    - apply (law_tails _ _ _ Law); auto. apply (regular_lin 1 _ (- c) _ _ Both One). intro. ring.
    - rewrite (law_linear _ _ _ Law 1 _ (- c) _ _ Both One), (law_balanced _ _ _ Law), (law_linear _ _ _ Law 1 f (- p) g); auto; intros; ring.
  Qed.

  Local Lemma law_series h N : let F x := series a h (fun w => ripple a w (x - b)) N in regular F /\ G F = series a h (node G a b) N.
  Proof.
    unfold series. induction N as [| k [Regular Is]]; cbn [sum_to]; cbv zeta.
    - pose proof (regular_ripple a 0 b) as Any. split; [apply (regular_lin 0 _ 0 _ _ Any Any) | rewrite (law_linear _ _ _ Law 0 _ 0 _ _ Any Any)]; intros; ring.
    - pose proof (regular_ripple a (odd k * h) b) as New. set (q := - (2 / (PI * h)) * multiplier a (odd k * h) / odd k ^ 2).
      split; [apply (regular_lin 1 _ q _ _ Regular New) | rewrite (law_linear _ _ _ Law 1 _ q _ _ Regular New), Is]; intros; unfold q, node, Rdiv; ring.
  Qed.

  Definition aliasing (r M u : R) : R := heft a r * (spill a r M + 2 * (width * exp (- u ^ 2 / 2))).

  Lemma law_near_series r h M eps N c u : 0 < r -> 0 < eps -> 0 <= u -> Rabs b + reach + u * width + M <= PI / h ->
    (forall y, Rabs (curved a y - series a h (fun w => ripple a w y) N - c)
               <= eps + 2 * heft a r * spill a r M + 2 * heft a r * relu (Rabs y - (PI / h - M))) ->
    Rabs (G (fun x => curved a (x - b)) - series a h (node G a b) N) <= eps + 2 * aliasing r M u.
  Proof.
    intros Hr Heps Hu Period Near. destruct (law_series h N) as [Regular <-]. pose proof (heft_pos a r). pose proof (spill_pos a r M Hr).
    rewrite <- (Rmult_1_l (G (fun x => series _ _ _ _))).
    eapply Rle_trans; [apply (law_near _ 1 _ c (eps + 2 * heft a r * spill a r M) (2 * heft a r) u (regular_curved a b) Regular); try nra | unfold aliasing; lra].
    intro x. rewrite Rmult_1_l. apply (Rle_trans _ _ _ (Near _)), Rplus_le_compat_l, Rmult_le_compat_l, Rle_max_compat_l; [lra | clear - Period; split_Rabs; lra].
  Qed.

  Theorem smooth_rule r h u K peak : 0 < r -> 0 < h -> 0 <= u -> (forall w, odd K * h <= w -> Rabs (node G a b w) <= peak) ->
    Rabs (G (fun x => curved a (x - b)) - series a h (node G a b) K)
    <= 2 * aliasing r (PI / h - Rabs b - reach - u * width) u + 2 / (PI * h) * (2 * (summit a (odd K * h) * peak)).
  Proof.
    intros Hr Hh Hu Peak. set (M := PI / h - _ - _ - _). apply le_epsilon. intros eps Heps.
    destruct (curved_near_series a r h M eps K Hr Hh Heps) as (N & c & HN & Near%(law_near_series r h M eps N c u Hr Heps Hu)); [| unfold M; lra].
    enough (Rabs (series a h (node G a b) N - series a h (node G a b) K) <= 2 / (PI * h) * (2 * (summit a (odd K * h) * peak))) as Tail
      by (clear - Near Tail; split_Rabs; lra).
    assert (Each : forall k, (K <= k)%nat -> Rabs (multiplier a (odd k * h) * node G a b (odd k * h)) <= summit a (odd K * h) * peak).
    { intros k Hk%le_INR. assert (0 < odd K * h <= odd k * h) by (generalize (pos_INR K); unfold odd; nra).
      apply Rabs_mult_le; [apply multiplier_le | apply Peak]; lra. }
    unfold series. rewrite <- Rmult_minus_distr_l. apply Rabs_mult_le.
    - rewrite Rabs_Ropp, Rabs_pos_eq; [lra | apply Rdiv_le_0_compat; generalize PI_RGT_0; nra].
    - exact (sum_to_tail _ _ K N (Rle_trans _ _ _ (Rabs_pos _) (Each K (le_n K))) HN Each).
  Qed.

  (** A bias far past the law leaves only the activation's asymptote. *)
  Theorem far_rule r u e : 0 < r -> 0 <= u -> e = 1 \/ e = -1 ->
    Rabs (G (fun x => curved a (x - b)) - - e * incline a / 2 * G (fun x => x)) <= aliasing r (e * b - reach - u * width) u.
  Proof.
    intros Hr Hu Side. set (M := e * b - _ - _). pose proof (heft_pos a r). pose proof (spill_pos a r M Hr).
    assert (Near : forall x, Rabs (activation a (e * (x - b)) - bottom a) <= heft a r * (relu (Rabs x - (reach + u * width)) + 1 * spill a r M)).
    { intro x. apply (mixture_beyond a r _ _ _ _ _ Hr (relu_nonneg _) Rle_0_1 (mixture a _)). intro t.
      rewrite Rabs_pos_eq by apply relu_nonneg. clear - Side. unfold M, relu, Rmax. destruct Side; subst e; repeat destruct Rle_dec; split_Rabs; lra. }
    assert (exists c, forall x, Rabs (curved a (x - b) - - e * incline a / 2 * x - c) = Rabs (activation a (e * (x - b)) - bottom a)) as [c Is].
    { destruct (activation_mirror a) as [c Mirror]. unfold curved. destruct Side; subst e.
      - exists (incline a / 2 * b + bottom a). intro. rewrite Rmult_1_l. f_equal. field.
      - exists (- incline a / 2 * b - c + mirror a * bottom a). intro x. replace (-1 * (x - b)) with (- (x - b)) by ring.
        generalize (Mirror (x - b)). clear. unfold mirror. destruct is_odd; split_Rabs; lra. }
    eapply Rle_trans; [apply (law_near _ _ _ c (heft a r * spill a r M) (heft a r) u (regular_curved a b)); try nra | unfold aliasing; lra].
    - apply (regular_line 1 0). intro. ring.
    - intro x. rewrite Is. generalize (Near x). lra.
  Qed.
End Law.

Local Lemma aliasing_small width a eps : 0 <= width -> 0 < eps -> exists u, 0 < u /\ forall w, w <= width -> aliasing w a 1 u u <= eps.
Proof.
  intros Hw Heps. pose proof (heft_pos a 1). pose proof (rate_pos a 1 Rlt_0_1). set (C := heft a 1 * (/ rate a 1 * / rate a 1 + 2 * width)).
  exists (Rmax 2 (C / eps)). generalize (Rmax_l 2 (C / eps)) (Rmax_r 2 (C / eps)). generalize (Rmax 2 (C / eps)). intros u Two Large%Rle_div_l; [| exact Heps].
  split; [lra |]. intros w Le. apply (Rmult_le_reg_l u); [lra |]. apply Rle_trans with C; [| lra].
  assert (u * exp (- u ^ 2 / 2) <= 1) by (generalize (Logistic.exp_beats_id u) (exp_le (- u ^ 2 / 2) (- u) ltac:(nra)); nra).
  assert (u * spill a 1 u <= / rate a 1 * / rate a 1).
  { unfold spill. rewrite <- Ropp_mult_distr_l. replace (u * _) with (rate a 1 * u * exp (- (rate a 1 * u)) * (/ rate a 1 * / rate a 1)) by (field; lra).
    generalize (Logistic.exp_beats_id (rate a 1 * u)) (pow2_ge_0 (/ rate a 1)). nra. }
  assert (0 < u * exp (- u ^ 2 / 2)) by (generalize (exp_pos (- u ^ 2 / 2)); nra).
  assert (w * (u * exp (- u ^ 2 / 2)) <= width) by nra. unfold aliasing, C. nra.
Qed.

(** The nodes determine the gap. So it has each of their symmetries. *)
Theorem same_nodes G reach width G' reach' width' a b b' q : law G reach width -> law G' reach' width' ->
  (forall w, node G a b w = q * node G' a b' w) -> G (fun x => curved a (x - b)) = q * G' (fun x => curved a (x - b')).
Proof.
  intros Law Law' Same. destruct (law_scales _ _ _ Law), (law_scales _ _ _ Law').
  apply Rminus_diag_uniq, Rabs_eq_0, Rle_antisym; [| apply Rabs_pos]. apply le_epsilon. intros goal Hgoal.
  pose proof (Rabs_pos q). pose proof (Rabs_pos b). pose proof (Rabs_pos b'). pose proof PI_RGT_0.
  set (eps := goal / (3 * (1 + Rabs q))). assert (Heps : 0 < eps) by (apply Rdiv_lt_0_compat; lra).
  destruct (aliasing_small (width + width') a eps ltac:(lra) Heps) as (u & Hu & Small).
  set (P := Rabs b + Rabs b' + reach + reach' + u * (width + width') + u). assert (0 < P) by (unfold P; nra).
  assert (Period : PI / (PI / P) = P) by (field; lra).
  destruct (curved_near_series a 1 (PI / P) u eps 0 Rlt_0_1 ltac:(apply Rdiv_lt_0_compat; lra) Heps) as (N & c & _ & Near).
  pose proof (law_near_series G _ _ a b Law 1 (PI / P) u eps N c u Rlt_0_1 Heps ltac:(lra) ltac:(rewrite Period; unfold P; nra) Near) as First.
  pose proof (law_near_series G' _ _ a b' Law' 1 (PI / P) u eps N c u Rlt_0_1 Heps ltac:(lra) ltac:(rewrite Period; unfold P; nra) Near) as Second.
  replace (series a _ (node G a b) N) with (q * series a (PI / P) (node G' a b') N) in First.
  - set (S := series _ _ _ _) in *. set (v := G _) in *. set (v' := G' _) in *. replace (v - q * v') with (v - q * S + - q * (v' - S)) by ring.
    replace (0 + goal) with (3 * eps + Rabs (- q) * (3 * eps)) by (rewrite Rabs_Ropp; unfold eps; field; lra).
    apply Rabs_plus_le; [generalize (Small width) | apply Rabs_mult_le; generalize (Small width')]; lra.
  - unfold series. rewrite <- !sum_to_scal. apply sum_to_ext. intro. rewrite Same. unfold Rdiv. ring.
Qed.
