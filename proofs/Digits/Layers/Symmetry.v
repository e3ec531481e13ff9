(** L46.5. A test that a network is symmetric in its coordinates. *)

From Coq Require Import Reals QArith Qabs Qreals Lra Lia ZArith List Bool.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Fubini.
From Certsep Require Import Digits.Rationals.
Import ListNotations.
Local Open Scope R_scope.

(** * Sums of distances to hyperplanes *)

(** A weight, and the coefficients of -1 and of the coordinates. *)
Definition kink : Type := Q * list Q.
Definition kink_at (x : vector) (k : kink) : R := Q2R (fst k) * Rabs (dot (map Q2R (snd k)) x).

(** The first coefficient that is not 0 becomes 1. *)
Definition canonical (k : kink) : kink :=
  match find (fun q => negb (Qeq_bool q 0)) (snd k) with
  | Some q => (Qred (fst k * Qabs q), map (fun y => Qred (/ q * y)) (snd k))%Q
  | None => k
  end.

Lemma canonical_at x k : kink_at x (canonical k) = kink_at x k.
Proof.
  unfold canonical. destruct find as [q |] eqn:First; [| easy].
  apply find_some in First as [_ Nonzero%negb_true_iff%Qeq_bool_neq]. unfold kink_at. cbn [fst snd].
  rewrite map_map, (map_ext _ (fun y => / Q2R q * Q2R y)), <- (map_map Q2R (Rmult _)), dot_scal_l
    by (intro; now rewrite Q2R_red, Q2R_mult, Q2R_inv).
  rewrite Q2R_red, Q2R_mult, Q2R_abs, Rmult_assoc, <- Rabs_mult. do 2 f_equal. field.
  now rewrite <- RMicromega.Q2R_0; intros Zero%eqR_Qeq.
Qed.

Fixpoint same_plane (t u : list Q) : bool :=
  match t, u with
  | [], [] => true
  | x :: t, y :: u => if Qeq_bool x y then same_plane t u else false
  | _, _ => false
  end.

Lemma same_plane_eq t : forall u, same_plane t u = true -> map Q2R t = map Q2R u.
Proof.
  induction t as [| x t IH]; intros [| y u]; try easy. cbn [same_plane map]. destruct Qeq_bool eqn:Same; [| easy].
  intros ->%IH. now rewrite (Qeq_eqR _ _ (Qeq_bool_eq _ _ Same)).
Qed.

Fixpoint join_kink (k : kink) (l : list kink) : list kink :=
  match l with
  | [] => [k]
  | e :: l => if same_plane (snd k) (snd e) then (Qred (fst k + fst e), snd e) :: l else e :: join_kink k l
  end.

Definition cancels (l : list kink) : bool :=
  forallb (fun k => Qeq_bool (fst k) 0) (fold_right (fun k => join_kink (canonical k)) [] l).

Lemma cancels_sound l x : cancels l = true -> sum_of (kink_at x) l = 0.
Proof.
  assert (Join : forall k l, sum_of (kink_at x) (join_kink k l) = kink_at x k + sum_of (kink_at x) l).
  { clear l. intro k. induction l as [| e l IH]; [easy |]. cbn [join_kink].
    destruct same_plane eqn:Same; rewrite !sum_of_cons; [| lra]. unfold kink_at at 1 3 4. cbn [fst snd].
    rewrite (same_plane_eq _ _ Same), Q2R_red, Q2R_plus. ring. }
  unfold cancels. set (joined := fold_right _ _ l). rewrite forallb_forall. intro Zero.
  transitivity (sum_of (kink_at x) joined).
  - clear Zero. induction l as [| k l IH]; [easy |]. unfold joined. cbn [fold_right]. now rewrite Join, canonical_at, <- IH.
  - rewrite (sum_of_ext _ (fun _ => 0)), sum_of_const; [ring |]. intros k Is%Zero%Qeq_bool_eq%Qeq_eqR.
    unfold kink_at. rewrite Is, RMicromega.Q2R_0. ring.
Qed.

(** * The test, for each two neighbouring coordinates *)

Fixpoint swapped (i : nat) (t : list Q) : list Q :=
  match i with O => hd 0 (tl t) :: hd 0 t :: tl (tl t) | S j => hd 0 t :: swapped j (tl t) end%Q.

Local Lemma dot_first t a x : dot (map Q2R t) (a :: x) = Q2R (hd 0%Q t) * a + dot (map Q2R (tl t)) x.
Proof. destruct t; [cbn [hd]; rewrite RMicromega.Q2R_0; cbn; ring | easy]. Qed.

Lemma dot_swapped p a b r : forall t,
  dot (map Q2R (swapped (length p) t)) (p ++ a :: b :: r) = dot (map Q2R t) (p ++ b :: a :: r).
Proof.
  induction p as [| y p IH]; intro t; cbn [length swapped app]; rewrite !dot_first; cbn [hd tl]; [ring | now rewrite IH].
Qed.

Definition tilt_at (i : nat) (t : list Q) : Q := (nth i t 0 - nth (S i) t 0)%Q.

Lemma dot_change p a b r : forall t,
  dot (map Q2R t) (p ++ a :: b :: r) - dot (map Q2R t) (p ++ b :: a :: r) = Q2R (tilt_at (length p) t) * (a - b).
Proof.
  unfold tilt_at. induction p as [| y p IH]; intro t; cbn [length app]; rewrite !dot_first.
  - rewrite Q2R_minus. destruct t as [| ? []]; cbn [hd tl nth]; ring.
  - specialize (IH (tl t)). destruct t; cbn [tl nth] in *; [destruct (length p) |]; lra.
Qed.

Definition unmoved (rows : list (Q * list Q * Q)) (i : nat) : bool :=
  Qeq_bool (fold_right (fun '(w, t, _) rest => Qred (w * tilt_at i t + rest)) 0 rows)%Q 0
  && cancels (flat_map (fun '(w, t, b) => [(w, b :: t); (- w, b :: swapped i t)]%Q) rows).

Lemma unmoved_sound c rows w0 p a b r : unmoved rows (length p) = true ->
  leaky2 c (network2 rows w0) (p ++ a :: b :: r) = leaky2 c (network2 rows w0) (p ++ b :: a :: r).
Proof.
  intros [Linear%Qeq_bool_eq%Qeq_eqR Kinks%(cancels_sound _ (-1 :: p ++ a :: b :: r))]%andb_prop.
  rewrite RMicromega.Q2R_0 in Linear. apply Rminus_diag_uniq.
  lazymatch type of Linear with ?linear = 0 => lazymatch type of Kinks with ?kinks = 0 =>
    transitivity ((1 - c) / 2 * (a - b) * linear + (1 + c) / 2 * kinks); [| rewrite Linear, Kinks; ring] end end.
  clear. unfold leaky2. cbn [network2 neurons offset2]. induction rows as [| [[w t] y] rows IH].
  - cbn [map flat_map sum_of fold_right]. rewrite RMicromega.Q2R_0. ring.
  - cbn [map flat_map fold_right app]. rewrite !sum_of_cons, Q2R_red, Q2R_plus, Q2R_mult.
    unfold kink_at at 1 2. cbn [fst snd map weight theta bias]. rewrite !dot_cons, dot_swapped, Q2R_opp.
    generalize (f_equal (Rmult ((1 - c) * Q2R w)) (dot_change p a b r t)).
    generalize (dot (map Q2R t) (p ++ a :: b :: r)) (dot (map Q2R t) (p ++ b :: a :: r)). intros u v Change.
    assert (Halves : forall z, leaky c (z - Q2R y) = (1 - c) / 2 * (z - Q2R y) + (1 + c) / 2 * Rabs (Q2R y * -1 + z)).
    { intro z. replace (_ * -1 + z) with (z - Q2R y) by ring. unfold leaky. rewrite !relu_abs, Rabs_Ropp. field. }
    rewrite !Halves. lra.
Qed.

Definition rows_of (first : list (list Q * Q)) (W : list Q) := map (fun '(w, (t, b)) => (w, t, b)) (combine W first).

Definition is_symmetric (d : nat) first (second : list (list Q * Q)) : bool :=
  forallb (fun row => forallb (unmoved (rows_of first (fst row))) (seq 0 (d - 1))) second.

Lemma is_symmetric_sound d c first second later output : is_symmetric d first second = true ->
  symmetric_in d (leaky_deep c (Build_deep first (second :: later) output)).
Proof.
  unfold is_symmetric. rewrite forallb_forall. intros Each p a b r Length. unfold leaky_deep. cbn [first_rows later_rows fold_left].
  do 2 f_equal. apply map_ext_in. intros [W W0] Unit%Each. f_equal.
  assert (Input : forall x, weighed (map (fun row => leaky c (dot (map Q2R (fst row)) x - Q2R (snd row))) first) (W, W0)
                            = leaky2 c (network2 (rows_of first W) W0) x).
  { intro x. apply Rplus_eq_compat_r. cbn [fst]. clear. revert first. induction W as [| w W IH]; intros [| [t b] first]; try easy.
    cbn [map]. now rewrite dot_cons, IH. }
  rewrite !Input. apply unmoved_sound. rewrite forallb_forall in Unit. apply Unit, in_seq. lia.
Qed.
