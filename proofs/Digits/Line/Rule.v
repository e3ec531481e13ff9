(** The midpoint rule for one neuron on a product pair, on a line through the saddle (L28).
    Both errors are bounded by the integrand's own size, however small the gap is. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Diagonal.Fourier.
From Certsep.Ground Require Import Basics Vectors Gaussian Line Expectation Product.
From Certsep.Digits Require Import Triangle Line.Series.
Import ListNotations.
Local Open Scope R_scope.

Lemma moderate_exp k a w b : moderate (fun z => exp (k * (a + w * z - b))).
Proof.
  split; [intro; by_smoothness |]. exists (exp (k * (a - b))), (Rabs (k * w)). intro z.
  rewrite Rabs_pos_eq, <- exp_plus, <- Rabs_mult by (left; apply exp_pos). apply exp_le. generalize (Rle_abs (k * w * z)). lra.
Qed.

Lemma E_exp_cos l u a m w : E (fun z => exp (l * (m + w * z)) * cos (a + u * (m + w * z)))
  = exp (((l * w) ^ 2 - (u * w) ^ 2) / 2) * (exp (l * m) * cos (a + u * l * w ^ 2 + u * m)).
Proof.
  pose proof (E_correct (fun z => cos (a + u * l * w ^ 2 + u * m + u * w * z)) ltac:(moderate)) as Plain.
  apply (line_integral_affine _ _ 1 (l * w) Rlt_0_1), (line_integral_scal (exp (l * m + (l * w) ^ 2 / 2))) in Plain.
  apply E_unique, (line_integral_ext _ _ _ _ Plain).
  - intro z. replace (_ + u * w * _) with (a + u * (m + w * z)) by field. unfold phi.
    replace (- ((z - l * w) / 1) ^ 2 / 2) with (- (l * m + (l * w) ^ 2 / 2) + l * (m + w * z) + - z ^ 2 / 2) by field.
    generalize (l * m + (l * w) ^ 2 / 2). intro c. rewrite !exp_plus, exp_Ropp. generalize (exp_pos c) sqrt_2PI_pos. intros. field. lra.
  - rewrite E_cos_affine. unfold Rminus. rewrite Rdiv_plus_distr, !exp_plus. ring.
Qed.

Lemma aliases_size r p F C s n : 0 <= C -> 0 < s ->
  (forall k, Rabs ((- r) ^ k * F (0 + INR k * p)) <= C * exp (- (INR k * s))) -> Rabs (aliases r p F n 0) <= C / (exp s - 1).
Proof.
  intros HC Hs Each. assert (1 < exp s) by (generalize (exp_ineq1_le s); lra).
  apply Rle_trans with (C / (exp s - 1) * (1 - exp (- (INR n * s)))).
  2: { generalize (exp_pos (- (INR n * s))) (Rdiv_le_0_compat C (exp s - 1) HC ltac:(lra)). nra. }
  unfold aliases. induction n as [| n IH]; cbn [sum_to]; [rewrite Rmult_0_l, Ropp_0, exp_0, Rabs_R0; lra |].
  apply (Rle_trans _ _ _ (Rabs_plus_le _ _ _ _ IH (Each _))). right.
  replace (- (INR n * s)) with (- (INR (S n) * s) + s) by (rewrite S_INR; ring). rewrite exp_plus. field. lra.
Qed.

Section Rule.
  (** The law of <th, x> is a signed mixture of normal laws, each of deviation w.
      Any function [top] will do: it only keeps the factors near 1 in size. *)
  Variables (f : factor) (top : R -> R) (w : R).

  Definition tilt (v : R) : factor := map (fun p => (fst p, snd p * exp (v * fst p - top v))) f.
  Definition tilted (l u : R) (th : vector) : C := fold_right (fun x z => transform (tilt (l * x)) (u * x) * z)%C (RtoC 1) th.
  Definition level (th : vector) (b l : R) : R := (l * w) ^ 2 / 2 - l * b + sum_of (fun x => top (l * x)) th.

  (** The gap of exp((l + iu)(<th, x> - b)), and its modulus *)
  Definition integrand (th : vector) (b l u : R) : C :=
    let a := u * (l * w ^ 2 - b) in (RtoC (2 * exp (level th b l - (u * w) ^ 2 / 2)) * ((cos a, sin a) * tilted l u th))%C.
  Definition height (th : vector) (b l u : R) : R := 2 * exp (level th b l - (u * w) ^ 2 / 2) * Cmod (tilted l u th).

  Lemma integrand_size th b l u : Cmod (integrand th b l u) = height th b l u.
  Proof.
    unfold integrand, height. rewrite !Cmod_mult, Cmod_R, Rabs_pos_eq by (generalize (exp_pos (level th b l - (u * w) ^ 2 / 2)); lra).
    unfold Cmod at 1. cbn [fst snd]. rewrite <- (Rsqr_pow2 (cos _)), <- (Rsqr_pow2 (sin _)), Rplus_comm, sin2_cos2, sqrt_1. ring.
  Qed.

  Lemma weighted_exp_cos l u th : forall a, weighted f (length th) (fun c => exp (l * dot th c) * cos (a + u * dot th c))
    = exp (sum_of (fun x => top (l * x)) th) * turned a (tilted l u th).
  Proof.
    induction th as [| x th IH]; intro a; [unfold turned; cbn; rewrite !Rmult_0_r, Rplus_0_r; ring |].
    cbn [length weighted]. set (z := tilted l u th) in *. set (s := exp (sum_of _ th)) in *.
    transitivity (exp (top (l * x)) * s * (turned a z * fst (transform (tilt (l * x)) (u * x))
                                           - (sin a * fst z + cos a * snd z) * snd (transform (tilt (l * x)) (u * x)))).
    - unfold transform, tilt. cbn [fst snd]. rewrite !sum_of_map, <- !sum_of_scal, <- sum_of_minus, <- sum_of_scal. apply sum_of_ext. intros p _.
      rewrite (weighted_ext _ _ _ (fun c => exp (l * x * fst p) * (exp (l * dot th c) * cos (a + u * x * fst p + u * dot th c)))), weighted_scal, IH.
      + unfold turned, Rminus. cbn [fst snd]. rewrite cos_plus, sin_plus, exp_plus, exp_Ropp. field. apply Rgt_not_eq, exp_pos.
      + intros. rewrite dot_cons, <- (Rmult_assoc (exp _)), <- exp_plus. f_equal; f_equal; ring.
    - rewrite sum_of_cons, exp_plus. fold s. cbn [tilted fold_right]. fold (tilted l u th) z. unfold turned. cbn [Cmult fst snd]. ring.
  Qed.

  Definition gap_along (th : vector) (F : R -> R) : R := 2 * weighted f (length th) (fun c => E (fun z => F (dot th c + w * z))).
  Definition relu_gap (th : vector) (b : R) : R := gap_along th (fun y => relu (y - b)).

  Variable th : vector.
  Let has_gap (F : R -> R) (v : R) : Prop := (forall a, moderate (fun z => F (a + w * z))) /\ gap_along th F = v.

  Local Lemma has_gap_linear r s F G H u v x : has_gap F u -> has_gap G v -> (forall y, H y = r * F y + s * G y) -> x = r * u + s * v -> has_gap H x.
  Proof.
    intros [HF <-] [HG <-] Is ->. split; [intro a; apply (moderate_ext (fun z => r * F (a + w * z) + s * G (a + w * z))); [moderate | easy] |].
    unfold gap_along. rewrite (weighted_lin _ _ r s (fun c => E (fun z => F (dot th c + w * z))) (fun c => E (fun z => G (dot th c + w * z)))); [ring |].
    intros c _. rewrite <- E_lin by easy. now apply E_ext.
  Qed.

  Local Lemma relu_has_gap b : has_gap (fun y => relu (y - b)) (relu_gap th b).
  Proof. split; [intro; moderate | easy]. Qed.

  Local Lemma has_gap_sum F v n : (forall k, has_gap (F k) (v k)) -> has_gap (fun y => sum_to (fun k => F k y) n) (sum_to v n).
  Proof.
    intro Each. induction n as [| n IH]; cbn [sum_to];
      [apply (has_gap_linear 0 0 _ _ _ _ _ _ (Each O) (Each O)) | apply (has_gap_linear 1 1 _ _ _ _ _ _ IH (Each n))]; intros; ring.
  Qed.

  Local Lemma has_gap_size g : (forall a, moderate (fun z => g (a + w * z))) ->
    exists C, 0 < C /\ forall F v e, has_gap F v -> 0 <= e -> (forall y, Rabs (F y) <= e * g y) -> Rabs v <= e * C.
  Proof.
    intro Hg. set (C := weighted (sizes f) (length th) (fun c => E (fun z => g (dot th c + w * z)))).
    exists (2 * Rabs C + 1). split; [generalize (Rabs_pos C); lra |]. intros F v e [HF <-] He Size.
    apply Rle_trans with (2 * (e * C)); [| generalize (Rle_abs C); nra]. apply Rabs_mult_le; [split_Rabs; lra |].
    unfold C. rewrite <- weighted_scal. apply weighted_abs_le. intros c _. rewrite <- E_scal by easy. apply E_abs_le; [easy | moderate | easy].
  Qed.

  Local Lemma wave_has_gap b l u a : has_gap (fun y => exp (l * (y - b)) * cos (a + u * (y - b))) (turned a (integrand th b l u)).
  Proof.
    split.
    - intro m. apply moderate_mult; [apply moderate_exp | moderate].
    - unfold gap_along. rewrite (weighted_ext _ _ _ (fun c => exp (((l * w) ^ 2 - (u * w) ^ 2) / 2) * exp (- (l * b))
        * (exp (l * dot th c) * cos (a + u * (l * w ^ 2 - b) + u * dot th c)))), weighted_scal, weighted_exp_cos.
      + unfold integrand, level, turned. cbn [Cmult RtoC fst snd]. set (s := sum_of _ th).
        replace (_ + s - _) with (((l * w) ^ 2 - (u * w) ^ 2) / 2 + - (l * b) + s) by field. rewrite !exp_plus, cos_plus, sin_plus. ring.
      + intros c _. rewrite (E_ext _ (fun z => exp (l * (dot th c - b + w * z)) * cos (a + u * (dot th c - b + w * z)))), E_exp_cos
          by (intro; f_equal; f_equal; ring).
        rewrite (Rmult_assoc (exp _)), <- (Rmult_assoc (exp (- _))), <- (exp_plus (- _)). f_equal. f_equal; f_equal; ring.
  Qed.

  Local Lemma waves_have_gap b l h N : has_gap (fun y => relu_waves l h N (y - b)) (line_sum l h (integrand th b l) N).
  Proof.
    apply has_gap_sum. intro k. set (u := odd k * h).
    apply (has_gap_linear (2 * h / PI * over_square l u (1, 0)) (2 * h / PI * over_square l u (0, 1)) _ _ _ _ _ _
      (wave_has_gap b l u 0) (wave_has_gap b l u (- (PI / 2)))); unfold turned, over_square, Rdiv at 2 4 6.
    - intro y. rewrite Rplus_0_l, cos_plus, cos_neg, sin_neg, cos_PI2, sin_PI2. cbn [fst snd]. unfold Rdiv. ring.
    - rewrite cos_neg, sin_neg, cos_PI2, sin_PI2, cos_0, sin_0. destruct integrand. cbn [fst snd]. unfold Rdiv. ring.
  Qed.

  Local Lemma aliases_have_gap b r p n :
    has_gap (fun y => aliases r p relu n (y - b)) (aliases r p (fun x => relu_gap th (b - x)) n 0).
  Proof.
    apply has_gap_sum. intro k. pose proof (relu_has_gap (b - (0 + INR (S k) * p))) as One.
    apply (has_gap_linear ((- r) ^ S k) 0 _ _ _ _ _ _ One One); intros; [| ring]. rewrite Rmult_0_l, Rplus_0_r. do 2 f_equal. ring.
  Qed.

  (** The gaps at the biases around b are at most B, tilted by y. *)
  Definition tilted_below (b y B : R) : Prop := forall x, Rabs (relu_gap th (b - x)) <= B * exp (y * x).

  Theorem line_rule b l h K y0 B0 y1 B1 B : 0 < l -> 0 < h -> y0 < l < y1 -> tilted_below b y0 B0 -> tilted_below b y1 B1 ->
    (forall u, odd K * h <= u -> height th b l u <= B) ->
    Rabs (relu_gap th b - line_sum l h (integrand th b l) K)
    <= B / l + B0 / (exp ((l - y0) * (PI / h)) - 1) + B1 / (exp ((y1 - l) * (PI / h)) - 1).
  Proof.
    intros Hl Hh Hy Left Right Tail. apply le_epsilon. intros eps He. pose proof (Rdiv_lt_0_compat _ _ PI_RGT_0 Hh) as HP.
    destruct (has_gap_size (fun y => exp (l / 2 * (y - b)) + exp (l * (y - b)) + exp (2 * l * (y - b)))) as (C & HC & Size).
    { intro a. repeat apply moderate_plus; apply moderate_exp. }
    pose proof (Rdiv_lt_0_compat _ _ He HC) as Small. destruct (relu_by_waves l h Hl Hh _ K Small) as (N & n & HN & Near).
    set (P := PI / h) in *. set (q := exp (- l * P)) in *. set (G := fun x => relu_gap th (b - x)).
    assert (Whole : Rabs (line_sum l h (integrand th b l) N - relu_gap th b - aliases q P G n 0 - aliases (/ q) (- P) G n 0) <= eps).
    { replace eps with (eps / C * C) by (field; lra). refine (Size _ _ _ _ (Rlt_le _ _ Small) (fun y => Near (y - b))).
      assert (Minus : forall F H u v, has_gap F u -> has_gap H v -> has_gap (fun y => F y - H y) (u - v))
        by (intros F H u v HF HH; apply (has_gap_linear 1 (-1) _ _ _ _ _ _ HF HH); intros; ring).
      do 2 (apply Minus; [| apply aliases_have_gap]). apply Minus; [apply waves_have_gap | apply relu_has_gap]. }
    assert (Side : forall y A p, tilted_below b y A -> 0 < (l - y) * p -> Rabs (aliases (exp (- l * p)) p G n 0) <= A / (exp ((l - y) * p) - 1)).
    { intros y A p Below Gain. apply aliases_size; [generalize (Below 0) (Rabs_pos (relu_gap th (b - 0))) (exp_pos (y * 0)); nra | easy |].
      intro k. eapply Rle_trans; [apply Rabs_mult_le; [apply Rle_refl | apply Below] |]. right.
      rewrite <- RPow_abs, Rabs_Ropp, Rabs_pos_eq, <- exp_times_nat, Rmult_comm, Rmult_assoc, <- exp_plus by (left; apply exp_pos). do 2 f_equal. ring. }
    generalize (Side y0 B0 P Left ltac:(nra)) (Side y1 B1 (- P) Right ltac:(nra)).
    replace ((l - y1) * - P) with ((y1 - l) * P) by ring. replace (- l * - P) with (- (- l * P)) by ring. rewrite exp_Ropp. fold q.
    generalize (line_sum_tail l h Hl Hh (integrand th b l) B K N HN ltac:(intro; rewrite integrand_size; apply Tail)).
    revert Whole. rewrite !Rabs_le_between. lra.
  Qed.

  (** L28.3. It is the rule with no node and a step near 0, where any bounds on the aliases will do. *)
  Theorem below_line b y B : 0 < y -> (forall u, height th b y u <= B) -> tilted_below b y (B / y).
  Proof.
    intros Hy Line x. assert (Crude : forall m, 0 < m -> exists C, 0 < C /\ tilted_below (b - x) m C).
    { intros m Hm. destruct (has_gap_size (fun t => exp (m * (t - (b - x)))) (fun a => moderate_exp m a w _)) as (C & HC & Size).
      pose proof (Rinv_0_lt_compat m Hm). exists (/ m * C). split; [nra |].
      intro x'. replace (_ * exp (m * x')) with (/ m * exp (m * x') * C) by ring.
      apply (Size _ _ _ (relu_has_gap _)); [left; now apply Rmult_lt_0_compat, exp_pos |]. intro t.
      apply (Rle_trans _ _ _ (relu_le_exp m _ Hm)). right. rewrite Rmult_assoc, <- exp_plus. do 2 f_equal. ring. }
    destruct (Crude (y / 2)) as (C0 & H0 & Left); [lra |]. destruct (Crude (3 * y / 2)) as (C1 & H1 & Right); [lra |].
    apply le_epsilon. intros eps He. pose proof PI_RGT_0. set (s := (C0 + C1) / eps). assert (0 < s) by (apply Rdiv_lt_0_compat; lra).
    set (h := PI * y / (2 * s)). assert (Hh : 0 < h) by (apply Rdiv_lt_0_compat; nra).
    assert (Moved : forall u, odd 0 * h <= u -> height th (b - x) y u <= B * exp (y * x)).
    { intros u _. eapply Rle_trans; [right | apply Rmult_le_compat_r, (Line u); left; apply exp_pos]. unfold height.
      replace (level th (b - x) y - _) with (level th b y - (u * w) ^ 2 / 2 + y * x) by (unfold level; ring). rewrite exp_plus. ring. }
    generalize (line_rule (b - x) y h 0 _ _ _ _ _ Hy Hh (ltac:(lra) : y / 2 < y < 3 * y / 2) Left Right Moved). unfold line_sum. cbn [sum_to].
    replace ((y - y / 2) * _) with s by (unfold h; field; lra). replace ((3 * y / 2 - y) * _) with s by (unfold h; field; lra).
    pose proof (exp_ineq1_le s). assert ((C0 + C1) / (exp s - 1) <= eps); [| rewrite Rminus_0_r; lra].
    apply Rle_div_l; [lra |]. replace (C0 + C1) with (eps * s) by (unfold s; field; lra). nra.
  Qed.
End Rule.

(** * The other side *)

Lemma relu_gap_reflected f w th b :
  relu_gap f w th b = relu_gap f w (map (Rmult (-1)) th) (- b) + 2 * weighted f (length th) (fun c => - b + dot th c).
Proof.
  unfold relu_gap, gap_along. rewrite map_length, <- Rmult_plus_distr_l, <- weighted_plus. apply f_equal, weighted_ext. intros c _.
  rewrite dot_scal_l, <- (E_reflect (fun z => relu (-1 * dot th c + w * z - - b))) by moderate.
  rewrite (E_ext _ (fun z => relu (-1 * dot th c + w * - z - - b) + (- b + dot th c + w * z))) by (intro; rewrite !relu_abs; split_Rabs; lra).
  rewrite E_plus, E_plus, E_const, E_scal, E_id by moderate. ring.
Qed.

(** From d = 2 on the integrand has no pole at 0, and a line on either side of it will do. *)
Theorem below_any_line f top w th b y B : 0 < y \/ (y < 0 /\ sum_of snd f = 0 /\ (2 <= length th)%nat) ->
  (forall u, height f top w th b y u <= B) -> tilted_below f w th b y (B / Rabs y).
Proof.
  intros [Hy | (Hy & Balanced & Hd)] Line; [rewrite Rabs_pos_eq by lra; now apply (below_line f top) |].
  intro x. rewrite relu_gap_reflected, balanced_affine, Rmult_0_r, Rplus_0_r, (Rabs_left y) by easy.
  replace (- (b - x)) with (- b - - x) by ring. replace (y * x) with (- y * - x) by ring. apply (below_line f top); [lra |].
  intro u. eapply Rle_trans; [right | apply (Line (- u))]. unfold height, level. rewrite sum_of_map.
  rewrite (sum_of_ext _ (fun x => top (y * x))) by (intros; f_equal; ring). f_equal; [do 2 f_equal; field | f_equal].
  clear. induction th as [| x th IH]; [easy |]. unfold tilted in *. cbn [map fold_right]. rewrite IH.
  replace (- y * (-1 * x)) with (y * x) by ring. now replace (u * (-1 * x)) with (- u * x) by ring.
Qed.
