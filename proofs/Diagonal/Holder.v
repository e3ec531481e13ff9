(** Hölder's inequality over the coordinates of a unit vector, as the inequality of the means
    at each t. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Ground.Basics Ground.Vectors Diagonal.Area.
Import ListNotations.
Local Open Scope R_scope.

Definition product_of (f : R -> R) (l : vector) : R := fold_right (fun x p => f x * p) 1 l.

Lemma product_below_exponential (f : R -> R) G l : 0 < G -> (forall x, 0 <= f x) ->
  0 <= product_of f l <= G ^ length l * exp (sum_of f l / G - INR (length l)).
Proof.
  intros HG nonneg. induction l as [| x l IH].
  - simpl. replace (0 / G - 0) with 0 by (field; lra). rewrite exp_0. lra.
  - change (product_of f (x :: l)) with (f x * product_of f l).
    cbn [length pow]. rewrite sum_of_cons, S_INR.
    replace ((f x + sum_of f l) / G - _) with (f x / G - 1 + (sum_of f l / G - INR (length l)))
      by (field; lra).
    assert (f x <= exp (f x / G - 1) * G).
    { apply Rle_div_l; [assumption |]. generalize (exp_ineq1_le (f x / G - 1)). lra. }
    rewrite exp_plus. generalize (nonneg x). nra.
Qed.

Lemma means_inequality (f : R -> R) G l : 0 <= G -> (forall x, 0 <= f x) ->
  G ^ length l <= product_of f l -> INR (length l) * G <= sum_of f l.
Proof.
  intros [HG | <-] nonneg geometric.
  - destruct (product_below_exponential f G l HG nonneg) as [_ bound].
    apply Rle_div_r; [assumption |]. apply Rnot_lt_le. intro smaller.
    assert (decay := exp_increasing (sum_of f l / G - INR (length l)) 0 ltac:(lra)).
    rewrite exp_0 in decay. generalize (pow_lt G (length l) HG). nra.
  - rewrite Rmult_0_r. clear geometric.
    induction l as [| x l IH]; simpl; [| generalize (nonneg x)]; lra.
Qed.

Lemma product_of_mult f g l : product_of (fun x => f x * g x) l = product_of f l * product_of g l.
Proof. induction l; simpl; [| rewrite IHl]; ring. Qed.

Lemma product_of_pow f n l : product_of (fun x => f x ^ n) l = product_of f l ^ n.
Proof. induction l; simpl; [now rewrite pow1 | now rewrite IHl, Rpow_mult_distr]. Qed.

Lemma product_of_ext f g l : (forall x, f x = g x) -> product_of f l = product_of g l.
Proof. intro. induction l; simpl; congruence. Qed.

Lemma product_of_const c l : product_of (fun _ => c) l = c ^ length l.
Proof. induction l; simpl; congruence. Qed.

Lemma product_of_gaussians a b l :
  product_of (fun x => exp (a * x ^ 2 + b)) l = exp (a * dot l l + INR (length l) * b).
Proof.
  induction l as [| x l IH]; [cbn; rewrite <- exp_0; f_equal; ring |].
  change (product_of ?f (x :: l)) with (f x * product_of f l). cbn [length].
  rewrite IH, dot_cons, S_INR, <- exp_plus. f_equal. ring.
Qed.

(** If the area under [term x] is at most B |x|, then that under the geometric mean over the
    coordinates x is at most B / sqrt d. *)
Theorem holder (term : R -> R -> R) (H : R -> R) a b B th :
  (1 <= length th)%nat -> dot th th = 1 -> 0 <= B ->
  (forall x t, a < t < b -> 0 <= term x t) -> (forall x, area_at_most (term x) a b (B * Rabs x)) ->
  (forall t, a < t < b -> 0 <= H t /\ H t ^ length th <= product_of (fun x => term x t) th) ->
  area_at_most H a b (B / sqrt (INR (length th))).
Proof.
  intros nonempty unit HB nonneg each geometric. set (d := INR (length th)).
  assert (d_pos : 0 < d) by now apply lt_0_INR. assert (root := sqrt_lt_R0 d d_pos).
  (* These scales have the product 1, and each is at most 1 / (|x| sqrt d). *)
  set (scale := fun x => exp (- d / 2 * x ^ 2 + 1 / 2)).
  assert (small : forall x, scale x * Rabs x <= / sqrt d).
  { intro x. apply (Rmult_le_reg_r (sqrt d)); [easy |]. rewrite Rinv_l, Rmult_assoc by lra.
    apply Rle_trans with (scale x * exp (d / 2 * x ^ 2 - 1 / 2)).
    - apply Rmult_le_compat_l; [apply Rlt_le, exp_pos |]. eapply Rle_trans; [| apply exp_ineq1_le].
      replace (d / 2 * x ^ 2) with (sqrt d ^ 2 / 2 * Rabs x ^ 2) by (now rewrite pow2_abs, pow2_sqrt by lra).
      generalize (pow2_ge_0 (sqrt d * Rabs x - 1)). lra.
    - unfold scale. rewrite <- exp_plus. replace (_ + _) with 0 by field. now rewrite exp_0; right. }
  assert (total : forall l, area_at_most (fun t => sum_of (fun x => scale x * term x t) l) a b
                              (INR (length l) * (B / sqrt d))).
  { induction l as [| x l rest]; [apply area_of_nonpos; simpl; intros; lra |].
    eapply area_weaken.
    - exact (area_linear (scale x) 1 _ _ _ _ _ _ (Rlt_le _ _ (exp_pos _)) Rle_0_1 (each x) rest).
    - intros t _. rewrite sum_of_cons. lra.
    - cbn [length]. rewrite S_INR. generalize (small x). nra. }
  assert (inverse := Rlt_le _ _ (Rinv_0_lt_compat _ d_pos)).
  apply (area_weaken _ _ _ _ _ _ (area_linear _ 0 _ _ _ _ _ _ inverse (Rle_refl 0) (total th) (total th)));
    [| right; fold d; field; lra].
  intros t Ht. assert (means : d * H t <= sum_of (fun x => scale x * term x t) th).
  { apply means_inequality; [now apply geometric | |].
    - intro x. apply Rmult_le_pos; [apply Rlt_le, exp_pos | now apply nonneg].
    - rewrite product_of_mult. unfold scale. rewrite product_of_gaussians, unit. fold d.
      replace (- d / 2 * 1 + _) with 0 by field. rewrite exp_0, Rmult_1_l. now apply geometric. }
  rewrite Rmult_comm in means. apply Rle_div_r in means; lra.
Qed.
