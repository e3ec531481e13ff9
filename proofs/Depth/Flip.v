(** Each coordinate of a centre is one side of a pair of points. For fixed pairs, this file
    averages over the sides, and studies the operator [flip], which moves one side at a time. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Product.
From Certsep.Depth Require Import Layers.
Import ListNotations.
Local Open Scope R_scope.

(** * Means over the sides, which are 1 or -1 *)

Definition coin (sign : R) : factor := [(1, 1 / 2); (-1, sign / 2)].

(** The mean of F times 1 + e chi, where chi is the product of the sides *)
Definition tilted (e : R) (d : nat) (F : vector -> R) : R :=
  weighted (coin 1) d F + e * weighted (coin (-1)) d F.

Lemma coin_S sign d (F : list R -> R) : weighted (coin sign) (S d) F
  = (weighted (coin sign) d (fun c => F (1 :: c))
    + sign * weighted (coin sign) d (fun c => F (-1 :: c))) / 2.
Proof. simpl. field. Qed.

Lemma tilted_le e d F G : -1 <= e <= 1 -> (forall c, length c = d -> F c <= G c) ->
  tilted e d F <= tilted e d G.
Proof.
  unfold tilted. revert e F G.
  induction d; intros e F G He H; [generalize (H [] eq_refl); simpl; nra |].
  assert (Side := fun e a He => IHd e (fun c => F (a :: c)) (fun c => G (a :: c)) He
                                  (fun c Hc => H (a :: c) (f_equal S Hc))).
  rewrite !coin_S. generalize (Side e 1 He) (Side (- e) (-1) ltac:(lra)). unfold vector. lra.
Qed.

Lemma tilted_lin e d a b F G H : (forall c, length c = d -> H c = a * F c + b * G c) ->
  tilted e d H = a * tilted e d F + b * tilted e d G.
Proof.
  intro E. unfold tilted. rewrite !(weighted_lin _ d a b F G H) by (intros c []; auto). ring.
Qed.

Lemma tilted_const e d a : (1 <= d)%nat -> tilted e d (fun _ => a) = a.
Proof.
  intro. unfold tilted, vector. rewrite normalized_const, balanced_const by (easy || simpl; lra). ring.
Qed.

Local Lemma plain_square v : forall y,
  weighted (coin 1) (length v) (fun c => (y + dot v c) ^ 2) = y ^ 2 + dot v v.
Proof.
  induction v as [| t v IH]; intro y; [cbn; ring |].
  assert (Side : forall a, weighted (coin 1) (length v) (fun c => (y + dot (t :: v) (a :: c)) ^ 2)
                           = (y + t * a) ^ 2 + dot v v).
  { intro. rewrite <- IH. apply weighted_ext. intros. rewrite dot_cons. ring. }
  cbn [length]. rewrite coin_S, !Side, dot_cons. field.
Qed.

(** From three sides on, any two are independent of chi. *)
Lemma tilted_square e v : (3 <= length v)%nat \/ e = 0 ->
  tilted e (length v) (fun c => dot v c ^ 2) = dot v v.
Proof.
  intro Independent. unfold tilted, vector.
  rewrite (weighted_ext (coin 1) _ _ (fun c => (0 + dot v c) ^ 2)), plain_square by (intros; ring).
  destruct Independent as [Long | ->]; [| ring]. destruct v as [| t v]; [simpl in Long; lia |].
  cbn [length] in *. rewrite coin_S.
  rewrite (weighted_lin _ _ 1 (4 * t) (fun c => dot (t :: v) (-1 :: c) ^ 2) (fun c => 0 + dot v c))
    by (intros; rewrite !dot_cons; ring).
  rewrite balanced_affine by (lia || simpl; lra). field.
Qed.

Lemma tilted_size e d v k : length v = d -> -1 <= e <= 1 -> (1 <= d)%nat -> (3 <= d)%nat \/ e = 0 ->
  0 < k -> tilted e d (fun c => Rabs (dot v c)) <= (dot v v / k + k) / 2.
Proof.
  intros <- He Hd Independent Hk.
  apply Rle_trans with (tilted e (length v) (fun c => (dot v c ^ 2 / k + k) / 2)).
  - apply tilted_le; [easy |]. intros c _. rewrite <- pow2_abs. set (y := Rabs _).
    replace (_ / 2) with (y + (y - k) ^ 2 * / k / 2) by (field; lra).
    generalize (pow2_ge_0 (y - k)) (Rinv_0_lt_compat k Hk). nra.
  - rewrite (tilted_lin _ _ (/ k / 2) (/ 2) (fun c => dot v c ^ 2) (fun _ => k)) by (intros; lra).
    rewrite tilted_square, tilted_const by easy. lra.
Qed.

(** * Pairs, each given by its midpoint and half its difference *)

Definition rate (p : R * R) : R := / snd p ^ 2.

Fixpoint place (ps : list (R * R)) (sides : vector) : vector :=
  match ps, sides with p :: ps, a :: r => fst p + a * snd p :: place ps r | _, _ => [] end.

(** The sum, over the coordinates, of the rate times half the drop in F when that side changes *)
Fixpoint flip (ps : list (R * R)) (F : vector -> R) (sides : vector) : R :=
  match ps, sides with
  | p :: ps, a :: r => rate p * (F (a :: r) - F (- a :: r)) / 2 + flip ps (fun r => F (a :: r)) r
  | _, _ => 0
  end.

Lemma place_length ps c : length c = length ps -> length (place ps c) = length ps.
Proof. revert c. induction ps; intros [| t c]; simpl; auto. Qed.

Lemma flip_lin a b ps : forall F G H c, (forall x, length x = length c -> H x = a * F x + b * G x) ->
  flip ps H c = a * flip ps F c + b * flip ps G c.
Proof.
  induction ps as [| p ps IH]; intros F G H [| t c] E; simpl; try ring.
  rewrite (IH (fun r => F (t :: r)) (fun r => G (t :: r))) by (intros; apply E; simpl; auto).
  rewrite !E by easy. unfold vector. field.
Qed.

Lemma flip_const ps y c : flip ps (fun _ => y) c = 0.
Proof. revert c. induction ps; intros [| t c]; simpl; rewrite ?IHps; lra. Qed.

Lemma flip_leaky leak ps F c : -1 <= leak <= 0 -> Forall (fun p => 0 <= rate p) ps ->
  flip ps (fun c => leaky leak (F c)) c <= relu (flip ps F c).
Proof.
  intros Leak Rates. destruct (leaky_tangent leak (F c) Leak) as (slope & Range & Tangent).
  apply Rle_trans with (slope * flip ps F c); [| rewrite relu_abs; split_Rabs; nra].
  revert F c Tangent. induction Rates as [| p ps Hp _ IH]; intros F [| a c] Tangent; simpl; try lra.
  generalize (IH (fun r => F (a :: r)) c Tangent) (Tangent (F (- a :: c))). nra.
Qed.

Definition slopes (u : vector) (ps : list (R * R)) : vector :=
  map (fun j => fst j * rate (snd j) * snd (snd j)) (combine u ps).

Lemma flip_affine u : forall ps F y c, length ps = length u -> length c = length u ->
  (forall x, length x = length u -> F x = y + dot u (place ps x)) -> flip ps F c = dot (slopes u ps) c.
Proof.
  induction u as [| t u IH]; intros [| p ps] F y [| a c] Size Sides E; try easy.
  change (slopes (t :: u) (p :: ps)) with (t * rate p * snd p :: slopes u ps). cbn [flip].
  rewrite (IH _ _ (y + t * (fst p + a * snd p))), !E; auto; [| intros; rewrite E by (simpl; auto)];
    cbn [place]; rewrite !dot_cons; field.
Qed.

Lemma flip_mean sign ps : sign = 1 \/ sign = -1 -> forall F,
  weighted (coin sign) (length ps) (flip ps F)
  = (1 - sign) / 2 * sum_of rate ps * weighted (coin sign) (length ps) F.
Proof.
  intro Sign. induction ps as [| p ps IH]; intro F; [simpl; ring |].
  set (side := fun a => weighted (coin sign) (length ps) (fun c => F (a :: c))).
  assert (Side : forall a b, b = - a ->
    weighted (coin sign) (length ps) (fun c => flip (p :: ps) F (a :: c))
    = rate p / 2 * side a + - rate p / 2 * side b + (1 - sign) / 2 * sum_of rate ps * side a).
  { intros a b ->. unfold side. rewrite <- IH, <- !weighted_scal, <- !weighted_plus.
    apply weighted_ext. intros. simpl. unfold vector. lra. }
  cbn [length]. rewrite !coin_S, (Side 1 (-1)), (Side (-1) 1), sum_of_cons by lra.
  fold (side 1) (side (-1)). destruct Sign as [-> | ->]; field.
Qed.
