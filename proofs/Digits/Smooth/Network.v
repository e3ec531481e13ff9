(** The gap of a two-layer network with a smooth activation, from those of its neurons. They are
    reflected and merged first (L34), so a gap that vanishes by symmetry comes out as exactly 0. *)

From Coq Require Import Reals QArith Qreals Lra ZArith List Bool.
From Coquelicot Require Import Rcomplements.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Vectors Neurons.
From Certsep.Digits Require Import Rationals Ranges Far Smooth.Rule.
From Certsep.Smooth Require Import Activations Series Laws.
Import ListNotations.
Local Open Scope R_scope.

Lemma sign_of_correct q : Q2R (sign_of q) = sign (Q2R q).
Proof.
  destruct (sign_cases q) as [[S ->] | [[S ->] | [S ->]]];
    [rewrite sign_eq_m1 by exact S | rewrite S, sign_0 | rewrite sign_eq_1 by exact S]; unfold Q2R; simpl; lra.
Qed.

Definition flip_of (n : nat) (b : Q) : Q := if Nat.even n then 1%Q else sign_of b.
Lemma flip_of_correct n b : Q2R (flip_of n b) = flip n (Q2R b).
Proof. unfold flip_of, flip. destruct Nat.even; [apply RMicromega.Q2R_1 | apply sign_of_correct]. Qed.

(** A row and a bias *)
Definition shape : Type := list Q * Q.

(** Untrusted, for each neuron: a label, which neurons that merge share, and the method. *)
Record term := { how : Z * method; share : Q; form : shape }.

Section Network.
  Context {p : Precision}.
  Variables (a : smooth) (d : nat).

  (** A pair says which multiple of which shape a neuron's curved part is, and which shapes have one gap. *)
  Variables (reflected : shape -> Q * shape) (same : shape -> shape -> bool) (worth' : Precision -> shape -> method -> range).
  Variable Linear : range.

  Fixpoint absorb (e : term) (l : list term) : list term :=
    match l with
    | [] => [e]
    | f :: l => if (if (fst (how e) =? fst (how f))%Z then same (form e) (form f) else false)
                then Build_term (how f) (Qred (share e + share f)) (form f) :: l else f :: absorb e l
    end.

  (** The weight of the first coordinate in the linear part, and the neurons that are left *)
  Fixpoint reduce (rows : list (Q * list Q * Q)) (plan : list (Z * method)) : Q * list term :=
    match rows with
    | [] => (0, [])
    | (w, t, b) :: rows =>
        let rest := reduce rows (tl plan) in let own := reflected (t, b) in
        (Qred (w * hd 0 t + fst rest), absorb (Build_term (hd (0%Z, (1%Z, 0, O, 0, 0)) plan) (w * fst own) (snd own)) (snd rest))
    end%Q.

  Definition term' (e : term) : range :=
    let '(places, _, _, _, _) := snd (how e) in
    if Qeq_bool (share e) 0 then (#0)%range else (ratio (share e) * worth' (bits (Z.to_pos (places + 24))) (form e) (snd (how e)))%range.

  Definition rows' (rows : list (Q * list Q * Q)) (plan : list (Z * method)) : range :=
    let reduced := reduce rows plan in
    if (1 <=? d)%nat && forallb (fun row => length (snd (fst row)) =? d)%nat rows
    then fold_right (fun e => far_plus (term' e)) (incline' a / #2 * ratio (fst reduced) * Linear)%range (snd reduced) else I.nai.

  Variables (rho : vector -> R) (worth : shape -> R) (linear : R).
  Hypothesis affine_gap : forall t b, (1 <= d)%nat -> length t = d -> gap d rho (fun x => dot t x - b) (hd 0 t * linear).
  Hypothesis curved_gap : forall t b, (1 <= d)%nat -> length t = d ->
    gap d rho (fun x => curved a (dot (map Q2R t) x - Q2R b)) (Q2R (fst (reflected (t, b))) * worth (snd (reflected (t, b)))).
  Hypothesis same_sound : forall e f, same e f = true -> worth e = worth f.
  Hypothesis encloses_worth : forall p e how, encloses (worth' p e how) (worth e).
  Hypothesis encloses_linear : encloses Linear linear.

  Let total := sum_of (fun e => Q2R (share e) * worth (form e)).

  Lemma absorb_correct e l : total (absorb e l) = Q2R (share e) * worth (form e) + total l.
  Proof.
    unfold total. induction l as [| f l IH]; [reflexivity |]. cbn [absorb].
    destruct Z.eqb; [destruct same eqn:Same |]; rewrite !sum_of_cons; try (rewrite IH; ring).
    cbn [share form]. rewrite (same_sound _ _ Same), Q2R_red, Q2R_plus. ring.
  Qed.

  Lemma reduce_correct w0 rows : (1 <= d)%nat -> Forall (fun row => length (snd (fst row)) = d) rows -> forall plan,
    gap d rho (smooth2 a (network2 rows w0)) (incline a / 2 * Q2R (fst (reduce rows plan)) * linear + total (snd (reduce rows plan))).
  Proof.
    intro Hd. unfold smooth2. cbn [network2 neurons offset2].
    induction 1 as [| [[w t] b] rows Length _ IH]; intro plan; cbn [reduce map fst snd] in *.
    - apply (gap_ext _ _ _ _ _ _ (affine_gap (map (Rmult 0) (repeat 0 d)) (- Q2R w0) Hd ltac:(now rewrite map_length, repeat_length))).
      + intros. rewrite dot_scal_l. simpl. ring.
      + rewrite RMicromega.Q2R_0. generalize d. intros []; simpl; ring.
    - pose proof (gap_scal _ _ (incline a / 2) _ _ (affine_gap (map Q2R t) (Q2R b) Hd ltac:(now rewrite map_length))) as Straight.
      apply (gap_ext _ _ _ _ _ _ (gap_plus _ _ _ _ _ _ (gap_scal _ _ (Q2R w) _ _ (gap_plus _ _ _ _ _ _ (curved_gap t b Hd Length) Straight)) (IH (tl plan)))).
      + intros. rewrite sum_of_cons. unfold curved. cbn [weight theta bias]. ring.
      + rewrite absorb_correct. cbn [share form]. rewrite Q2R_red, Q2R_plus, !Q2R_mult.
        replace (hd 0 (map Q2R t)) with (Q2R (hd 0%Q t)) by (destruct t; [apply RMicromega.Q2R_0 | reflexivity]). ring.
  Qed.

  Theorem rows_found rows w0 plan : found (gap d rho (smooth2 a (network2 rows w0))) (rows' rows plan).
  Proof.
    apply found_if. rewrite andb_true_iff, Nat.leb_le, forallb_forall. intros [Hd Rows].
    eapply found_intro; [apply (reduce_correct w0 rows Hd) with (plan := plan), Forall_forall; intros; now apply Nat.eqb_eq, Rows |].
    unfold total. induction (snd (reduce rows plan)) as [| e l IH]; cbn [fold_right].
    - cbn [sum_of fold_right]. rewrite Rplus_0_r. pose proof (encloses_incline a). enclose.
    - rewrite sum_of_cons, Rplus_comm, Rplus_assoc, (Rplus_comm (sum_of _ _)). apply encloses_far_plus; [| exact IH].
      unfold term'. destruct (snd (how e)) as [[[[places ?] ?] ?] ?]. destruct Qeq_bool eqn:Zero.
      + rewrite (Qeq_eqR _ _ (Qeq_bool_eq _ _ Zero)), RMicromega.Q2R_0, Rmult_0_l. enclose.
      + apply J.mul_correct; [apply encloses_ratio | apply encloses_worth].
  Qed.
End Network.
