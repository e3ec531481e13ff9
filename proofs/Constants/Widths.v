(** L2. Each width exists, is unique, decreases with d, and is bracketed by two numeric checks. *)

From Coq Require Import Reals Lra Lia Psatz Ranalysis5.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
Local Open Scope R_scope.

(** * The common equation

    Both widths are roots s of [excess x0 B s], which decreases in s and in B. *)

Definition excess (x0 B s : R) : R := x0 ^ 2 / (2 * s ^ 2) - ln (B * s).

Lemma excess_decreasing x0 B B' s s' :
  0 < B <= B' -> 0 < s < s' -> excess x0 B' s' < excess x0 B s.
Proof.
  intros HB Hs. unfold excess.
  assert (ln (B * s) < ln (B' * s')) by (apply ln_increasing; nra).
  enough (x0 ^ 2 / (2 * s' ^ 2) <= x0 ^ 2 / (2 * s ^ 2)) by lra.
  apply Rmult_le_compat_l; [nra |]. apply Rinv_le_contravar; nra.
Qed.

Lemma excess_order x0 B B' s s' :
  0 < B <= B' -> 0 < s -> excess x0 B s <= excess x0 B' s' -> s' <= s.
Proof.
  intros HB Hs Hle. apply Rnot_lt_le. intro Hlt.
  pose proof (excess_decreasing x0 B B' s s' HB (conj Hs Hlt)). lra.
Qed.

Lemma excess_has_root x0 B : 0 < B -> exists s, 0 < s /\ excess x0 B s = 0.
Proof.
  intro HB. set (lo := exp (-1) / B).
  assert (Hlo : 0 < lo) by (apply Rdiv_lt_0_compat; [apply exp_pos | exact HB]).
  set (q := x0 ^ 2 / (2 * lo ^ 2)).
  assert (Hq : 0 <= q) by (apply Rdiv_le_0_compat; nra).
  set (hi := exp (q + 1) / B).
  assert (Horder : lo < hi).
  { apply Rmult_lt_compat_r; [now apply Rinv_0_lt_compat | apply exp_increasing; lra]. }
  assert (Hln : forall u, ln (B * (exp u / B)) = u).
  { intro u. rewrite <- (ln_exp u) at 2. f_equal. field. lra. }
  destruct (IVT_interv (fun s => - excess x0 B s) lo hi) as (s & Hs & Hroot).
  - intros s Hs. apply continuity_pt_filterlim.
    apply (ex_derive_continuous (fun s => - excess x0 B s)).
    unfold excess. auto_derive. repeat split; nra.
  - exact Horder.
  - unfold excess. fold q. unfold lo. rewrite Hln. lra.
  - assert (x0 ^ 2 / (2 * hi ^ 2) <= q).
    { apply Rmult_le_compat_l; [nra |]. apply Rinv_le_contravar; nra. }
    unfold excess. unfold hi at 2. rewrite Hln. lra.
  - exists s. lra.
Qed.

(** * Any family of widths whose coefficient B grows with d *)

Section Family.
  Variables (width : nat -> R -> Prop) (x0 : R) (B : nat -> R).
  Hypothesis width_iff : forall d s, width d s <-> 0 < s /\ excess x0 (B d) s = 0.
  Hypothesis B_grows : forall n d, (1 <= n <= d)%nat -> 0 < B n <= B d.

  Lemma width_le n d s hi :
    (1 <= n <= d)%nat -> width d s -> 0 < hi -> excess x0 (B n) hi <= 0 -> s <= hi.
  Proof.
    intros Hd [_ Hroot]%width_iff Hhi Hcheck.
    apply (excess_order x0 (B n) (B d)); auto. lra.
  Qed.

  Lemma width_ge d s lo : (1 <= d)%nat -> width d s -> 0 <= excess x0 (B d) lo -> lo <= s.
  Proof.
    intros Hd [Hs Hroot]%width_iff Hcheck.
    apply (excess_order x0 (B d) (B d)); auto. lra.
  Qed.

  Lemma width_antitone n d sn s : (1 <= n <= d)%nat -> width n sn -> width d s -> s <= sn.
  Proof.
    intros Hd [Hsn Hroot]%width_iff Hs. apply (width_le n d); auto. lra.
  Qed.

  Lemma width_unique d : (1 <= d)%nat -> exists! s, width d s.
  Proof.
    intro Hd. destruct (excess_has_root x0 (B d)) as [s Hs%width_iff].
    { apply (B_grows d d). lia. }
    exists s. split; [exact Hs |]. intros s' Hs'.
    apply Rle_antisym; apply (width_antitone d d); auto.
  Qed.
End Family.

Lemma INR_grows n d : (1 <= n <= d)%nat -> 1 <= INR n <= INR d.
Proof. intros [Hn Hd]. split; [apply (le_INR 1) | apply le_INR]; assumption. Qed.

(** * The parity pair *)

Definition parity_coefficient (d : nat) : R := 64 * INR d / sqrt (2 * PI).
Definition parity_excess (d : nat) (s : R) : R := excess (1 / 8) (parity_coefficient d) s.

Lemma sqrt_two_pi_positive : 0 < sqrt (2 * PI).
Proof. apply sqrt_lt_R0. pose proof PI_RGT_0. lra. Qed.

Lemma parity_width_iff d s : parity_width d s <-> 0 < s /\ parity_excess d s = 0.
Proof.
  unfold parity_width, parity_excess, excess. pose proof sqrt_two_pi_positive.
  replace (parity_coefficient d * s) with (INR d * s / (sqrt (2 * PI) * (1 / 8) * (1 / 8))).
  - split; intros []; split; lra.
  - unfold parity_coefficient. field. lra.
Qed.

Lemma parity_coefficient_grows n d :
  (1 <= n <= d)%nat -> 0 < parity_coefficient n <= parity_coefficient d.
Proof.
  intros Hd%INR_grows. pose proof (Rinv_0_lt_compat _ sqrt_two_pi_positive).
  unfold parity_coefficient, Rdiv. nra.
Qed.

(** One check at n bounds the width of every d >= n. *)
Lemma parity_width_le n d s hi :
  (1 <= n <= d)%nat -> parity_width d s -> 0 < hi -> parity_excess n hi <= 0 -> s <= hi.
Proof. apply (width_le _ _ _ parity_width_iff parity_coefficient_grows). Qed.

Lemma parity_width_ge d s lo :
  (1 <= d)%nat -> parity_width d s -> 0 <= parity_excess d lo -> lo <= s.
Proof. apply (width_ge _ _ _ parity_width_iff parity_coefficient_grows). Qed.

Lemma parity_width_bracket d s lo hi : (1 <= d)%nat -> parity_width d s ->
  0 < hi -> 0 <= parity_excess d lo -> parity_excess d hi <= 0 -> lo <= s <= hi.
Proof. intros. split; [apply (parity_width_ge d) | apply (parity_width_le d d)]; auto. Qed.

Lemma parity_width_antitone n d sn s :
  (1 <= n <= d)%nat -> parity_width n sn -> parity_width d s -> s <= sn.
Proof. apply (width_antitone _ _ _ parity_width_iff parity_coefficient_grows). Qed.

(** * The sine pair *)

Definition sine_coefficient (d : nat) : R := sqrt 2 * INR d ^ 2 / sqrt PI.
Definition sine_excess (d : nat) (s : R) : R := excess 1 (sine_coefficient d) s.

Lemma sine_width_iff d s : sine_width d s <-> 0 < s /\ sine_excess d s = 0.
Proof.
  unfold sine_width, sine_excess, excess. rewrite pow1.
  replace (sine_coefficient d * s) with (sqrt 2 * INR d ^ 2 * s / sqrt PI).
  - split; intros []; split; lra.
  - unfold sine_coefficient, Rdiv. ring.
Qed.

Lemma sine_coefficient_grows n d :
  (1 <= n <= d)%nat -> 0 < sine_coefficient n <= sine_coefficient d.
Proof.
  intros Hd%INR_grows.
  assert (Hfactor : 0 < sqrt 2 / sqrt PI).
  { apply Rdiv_lt_0_compat; apply sqrt_lt_R0; [lra | apply PI_RGT_0]. }
  assert (1 <= INR n ^ 2 <= INR d ^ 2) by nra.
  unfold sine_coefficient, Rdiv in *. nra.
Qed.

Lemma sine_width_le n d s hi :
  (1 <= n <= d)%nat -> sine_width d s -> 0 < hi -> sine_excess n hi <= 0 -> s <= hi.
Proof. apply (width_le _ _ _ sine_width_iff sine_coefficient_grows). Qed.

Lemma sine_width_ge d s lo : (1 <= d)%nat -> sine_width d s -> 0 <= sine_excess d lo -> lo <= s.
Proof. apply (width_ge _ _ _ sine_width_iff sine_coefficient_grows). Qed.

Lemma sine_width_bracket d s lo hi : (1 <= d)%nat -> sine_width d s ->
  0 < hi -> 0 <= sine_excess d lo -> sine_excess d hi <= 0 -> lo <= s <= hi.
Proof. intros. split; [apply (sine_width_ge d) | apply (sine_width_le d d)]; auto. Qed.

Lemma sine_width_antitone n d sn s :
  (1 <= n <= d)%nat -> sine_width n sn -> sine_width d s -> s <= sn.
Proof. apply (width_antitone _ _ _ sine_width_iff sine_coefficient_grows). Qed.

(** Turns a check on either excess, at a literal d, into a goal for [interval]. *)
Ltac unfold_excess :=
  unfold parity_excess, sine_excess, excess, parity_coefficient, sine_coefficient;
  rewrite ?INR_IZR_INZ; cbn [Z.of_nat Pos.of_succ_nat Pos.succ].

Theorem widths_exist_uniquely : widths_exist.
Proof.
  intros d Hd. split.
  - apply (width_unique _ _ _ parity_width_iff parity_coefficient_grows). lia.
  - apply (width_unique _ _ _ sine_width_iff sine_coefficient_grows). lia.
Qed.
