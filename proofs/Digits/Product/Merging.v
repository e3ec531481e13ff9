(** The neurons of a two-layer network on a product pair, reflected and merged (L34).
    So a gap that vanishes by symmetry comes out as exactly 0. *)

From Coq Require Import Reals QArith Qabs Qreals Lra Lia Psatz ZArith List Bool Permutation.
From Coquelicot Require Import Rcomplements.
From Certsep Require Import Statements Meaning.
From Certsep.Digits Require Import Rationals Parity.Average Product.Rule Product.Gaps Product.Symmetries.
From Certsep.Ground Require Import Basics Vectors Tame Neurons Parity Product.
Import ListNotations.
Local Open Scope R_scope.

(** * Rational numbers *)

Definition signs_of (t : list Q) : Q := fold_right (fun a s => sign_of a * s)%Q 1%Q t.
Lemma signs_of_correct t : Q2R (signs_of t) = signs (map Q2R t).
Proof.
  induction t as [| a t IH]; [apply RMicromega.Q2R_1 |]. cbn [signs_of signs map fold_right]. rewrite Q2R_mult. f_equal; [| exact IH].
  destruct (sign_cases a) as [[S ->] | [[S ->] | [S ->]]];
    [rewrite sign_eq_m1 by easy | rewrite S, sign_0 | rewrite sign_eq_1 by easy]; unfold Q2R; simpl; lra.
Qed.

Lemma opposite_correct t : map Q2R (map (Qmult (-1)) t) = map (Rmult (-1)) (map Q2R t).
Proof. rewrite !map_map. apply map_ext. intro. rewrite Q2R_mult. unfold Q2R at 1. simpl. lra. Qed.

Definition add_all : list Q -> Q := fold_right (fun x s => Qred (x + s)) 0%Q.
Lemma add_all_correct t : Q2R (add_all t) = sum_of (fun x => x) (map Q2R t).
Proof. induction t as [| x t IH]; [apply RMicromega.Q2R_0 |]. cbn [add_all fold_right map]. rewrite Q2R_red, Q2R_plus, sum_of_cons. now f_equal. Qed.

Fixpoint insert (before : Q -> Q -> bool) (a : Q) (l : list Q) : list Q :=
  match l with b :: r => if before a b then a :: l else b :: insert before a r | [] => [a] end.
Lemma insert_all before t : Permutation (fold_right (insert before) [] t) t.
Proof.
  induction t as [| a t IH]; [easy |]. cbn [fold_right]. rewrite <- IH at 2. clear IH.
  induction (fold_right _ _ t) as [| b l IH]; [easy |]. simpl. destruct before; [easy |]. rewrite IH. apply perm_swap.
Qed.

Definition sort : list Q -> list Q := fold_right (insert (fun a b => Qle_bool b a)) [].
Definition sort_permutes t : Permutation (sort t) t := insert_all _ t.

(** Equal numbers side by side. This is far quicker than sorting. *)
Definition together : list Q -> list Q := fold_right (insert (fun a b => (Qnum a =? Qnum b)%Z && (Qden a =? Qden b)%positive)) [].

Fixpoint is_multiple (r : Q) (l l' : list Q) : bool :=
  match l, l' with
  | a :: l, a' :: l' => Qeq_bool a (r * a') && is_multiple r l l'
  | [], [] => true
  | _, _ => false
  end.
Lemma is_multiple_sound r l : forall l', is_multiple r l l' = true -> map Q2R l = map (Rmult (Q2R r)) (map Q2R l').
Proof.
  induction l as [| a l IH]; intros [| a' l']; try easy. intros [Is%Qeq_bool_eq%Qeq_eqR Rest%IH]%andb_true_iff.
  cbn [map]. now rewrite Is, Rest, Q2R_mult.
Qed.

(** * The factor's middle, and its mirror sign *)

Definition middle (f : list (Q * Q)) : Q := Qred ((hd 0 (map fst f) + last (map fst f) 0) / 2)%Q.
Definition centred (f : list (Q * Q)) : list (Q * Q) := map (fun e => (Qred (fst e - middle f), snd e)) f.

Lemma centred_moved f : reals (centred f) = moved (Q2R (middle f)) (reals f).
Proof. unfold centred, reals, moved. rewrite !map_map. apply map_ext. intro. cbn [fst snd]. now rewrite Q2R_red, Q2R_minus. Qed.

Definition is_mirrored (odd : bool) (f : list (Q * Q)) : bool :=
  is_multiple (-1) (map fst (rev f)) (map fst f) && is_multiple (if odd then -1 else 1) (map snd (rev f)) (map snd f).

Lemma is_mirrored_sound odd f : is_mirrored odd f = true -> mirrored odd (reals f).
Proof.
  intros [Centres%is_multiple_sound Masses%is_multiple_sound]%andb_prop F.
  transitivity (sum_of (fun p => snd p * F (- fst p)) (reals (rev f))).
  - clear. unfold reals. rewrite !sum_of_map. induction f as [| e f IH]; [easy |]. cbn [rev]. rewrite sum_of_app, <- IH. simpl. ring.
  - revert Centres Masses. generalize (rev f). induction f as [| e f IH]; intros [| e' g]; try discriminate; [simpl; lra |].
    intros [= Centre Centres] [= Mass Masses]. cbn [reals map]. fold (reals f) (reals g). rewrite !sum_of_cons, (IH g Centres Masses). cbn [fst snd].
    rewrite Centre, Mass. replace (- _) with (Q2R (fst e)) by (unfold Q2R at 2; simpl; lra). destruct odd; unfold Q2R at 1; simpl; lra.
Qed.

(** * Reflecting and merging *)

(** A row is (w, t, b, a), with the bias b k + a, since one neuron's direction is scaled to length 1. *)
Definition row : Type := Q * list Q * Q * Q.
Definition output (k c : R) (rows : list row) (x : vector) : R :=
  sum_of (fun '(w, t, b, a) => Q2R w * leaky c (dot (map Q2R t) x - (Q2R b * k + Q2R a))) rows.

(** Untrusted, for each row: a label, which rows that merge share; the part of it that is reflected; and how to compute it. *)
Definition choice (Route : Type) : Type := Z * Q * Route.
Record term {Route} := { label : Z; how : Route; share : Q; direction : list Q; stretched : Q; plain : Q }.

Section Merging.
  Context {Route : Type}.
  Variables (none : Route) (f : list (Q * Q)).
  Notation term := (@term Route).

  Definition multiple (order : list Q -> list Q) (e e' : term) : option Q :=
    let t := order (direction e) in let t' := order (direction e') in let r := (hd 0 t / hd 0 t')%Q in
    if Qle_bool 0 r && is_multiple r (stretched e :: plain e :: t) (stretched e' :: plain e' :: t') then Some r else None.

  Fixpoint absorb (e : term) (l : list term) : list term :=
    match l with
    | [] => [e]
    | e' :: l =>
        match (if (label e =? label e')%Z then match multiple (fun t => t) e e' with None => multiple sort e e' | r => r end else None) with
        | Some r => Build_term _ (label e') (how e') (Qred (share e' + r * share e)) (direction e') (stretched e') (plain e') :: l
        | None => e' :: absorb e l
        end
    end.

  Definition enter (name : Z) (route : Route) (w : Q) (t : list Q) (b a : Q) (l : list term) : list term :=
    let sign := signs_of t in let add w t := absorb (Build_term _ name route w (together t) b a) l in
    if Qeq_bool w 0 || Qeq_bool sign 0 then l
    else if is_mirrored true (centred f) then add (sign * w)%Q (map Qabs t)
    else if is_mirrored false (centred f) then add w (map Qabs t) else add w t.

  (** The linear part of the gap, and the neurons that are left. Their biases count from the factor's middle. *)
  Fixpoint reduce (c : Q) (rows : list row) (plan : list (choice Route)) : Q * list term :=
    match rows with
    | [] => (0, [])
    | (w, t, b, a) :: rows =>
        let '(name, part, route) := hd (0%Z, 0, none) plan in let rest := reduce c rows (tl plan) in
        let a := if Qeq_bool (middle f) 0 then a else a - middle f * add_all t in
        (Qred (2 * w * slope_of t * add_up (fun e => snd e * fst e) f * ((1 + c) * part - c) + fst rest),
         enter name route (w * (1 + c) * part) (map (Qmult (-1)) t) (- b) (- a) (enter name route (w * (1 + c) * (1 - part)) t b a (snd rest)))
    end%Q.

  Variables s k : R.
  Hypotheses (Hs : 0 < s) (Balanced : sum_of snd (reals f) = 0).
  Let neuron t b a := neuron_on s (reals (centred f)) (map Q2R t) (Q2R b * k + Q2R a).
  Definition worth (e : term) : R := Q2R (share e) * neuron_on s (reals (centred f)) (map Q2R (direction e)) (Q2R (stretched e) * k + Q2R (plain e)).

  Local Lemma still_balanced : sum_of snd (reals (centred f)) = 0.
  Proof. rewrite centred_moved. unfold moved. now rewrite sum_of_map. Qed.

  Lemma multiple_sound order e e' r : (forall t, Permutation (order t) t) -> multiple order e e' = Some r ->
    neuron (direction e) (stretched e) (plain e) = Q2R r * neuron (direction e') (stretched e') (plain e').
  Proof.
    intro Order. unfold multiple. generalize (hd 0 (order (direction e)) / hd 0 (order (direction e')))%Q. intro q. destruct andb eqn:Ok; [intros [= ->] | easy].
    apply andb_prop in Ok as [Hr%Qle_bool_iff%Qle_Rle [= B A Same]%is_multiple_sound]. rewrite RMicromega.Q2R_0 in Hr. unfold neuron.
    rewrite <- (neuron_permuted s Hs _ _ _ _ (Permutation_map Q2R (Order (direction e)))).
    rewrite <- (neuron_permuted s Hs _ _ _ _ (Permutation_map Q2R (Order (direction e')))), Same, B, A, <- neuron_scaled by easy. f_equal. ring.
  Qed.

  Lemma absorb_correct e l : sum_of worth (absorb e l) = worth e + sum_of worth l.
  Proof.
    induction l as [| e' l IH]; [easy |]. cbn [absorb].
    generalize (fun r => multiple_sound (fun t => t) e e' r (@Permutation_refl _)) (fun r => multiple_sound sort e e' r sort_permutes).
    intros Plain Sorted. destruct Z.eqb; [destruct (multiple (fun t => t)) as [r |]; [| clear Plain; destruct (multiple sort) as [r |]] |];
      rewrite !sum_of_cons, ?IH; try ring; unfold worth at 1 3 4; cbn [share direction stretched plain]; unfold neuron in *;
      rewrite Q2R_red, Q2R_plus, Q2R_mult, (Plain r eq_refl) || rewrite Q2R_red, Q2R_plus, Q2R_mult, (Sorted r eq_refl); ring.
  Qed.

  Lemma enter_correct name route w t b a l : sum_of worth (enter name route w t b a l) = Q2R w * neuron t b a + sum_of worth l.
  Proof.
    assert (Add : forall w t, sum_of worth (absorb (Build_term _ name route w (together t) b a) l) = Q2R w * neuron t b a + sum_of worth l).
    { intros. rewrite absorb_correct. apply Rplus_eq_compat_r, Rmult_eq_compat_l, (neuron_permuted s Hs), Permutation_map, insert_all. }
    unfold enter. destruct orb eqn:Zero.
    - apply orb_prop in Zero as [Is%Qeq_bool_eq%Qeq_eqR | Is%Qeq_bool_eq%Qeq_eqR]; rewrite RMicromega.Q2R_0 in Is; [rewrite Is; ring |].
      rewrite signs_of_correct in Is. unfold neuron. rewrite (neuron_zero s Hs _ still_balanced _ _ Is). ring.
    - apply orb_false_elim in Zero as [_ Some%Qeq_bool_neq].
      assert (Signs : signs (map Q2R t) <> 0) by (rewrite <- signs_of_correct, <- RMicromega.Q2R_0; now intros ?%eqR_Qeq).
      destruct (is_mirrored true) eqn:Mirror; [| clear Mirror; destruct (is_mirrored false) eqn:Mirror; [| apply Add]]; rewrite Add; unfold neuron;
        rewrite (neuron_sizes s Hs _ _ _ _ (is_mirrored_sound _ _ Mirror) Signs), !map_map, (map_ext _ _ Q2R_abs), ?Q2R_mult, ?signs_of_correct; ring.
  Qed.

  Theorem reduce_correct d c w0 rows : (1 <= d)%nat -> Forall (fun '(_, t, _, _) => length t = d) rows -> forall plan,
    gap d (product (reals f) s) (fun x => output k (Q2R c) rows x + w0) (sum_of worth (snd (reduce c rows plan)) + Q2R (fst (reduce c rows plan))).
  Proof.
    intro Hd. induction 1 as [| [[[w t] b] a] rows Length _ IH]; intro plan.
    - apply (gap_ext _ _ _ _ _ _ (product_gap_correct _ d s _ Hs (tame_const w0))); [intros; simpl; ring |].
      rewrite product_gap_const by easy. unfold Q2R. simpl. ring.
    - rewrite <- (map_length Q2R) in Length. assert (Some : map Q2R t <> []) by (intros E; rewrite E in Length; simpl in Length; lia).
      pose proof (leaky_gap s Hs _ Balanced (Q2R c) _ (Q2R b * k + Q2R a) Some) as One. rewrite Length in One.
      apply (gap_ext _ _ _ _ _ _ (gap_plus _ _ _ _ _ _ (gap_scal _ _ (Q2R w) _ _ One) (IH (tl plan)))); [intros; unfold output; rewrite sum_of_cons; apply eq_sym, Rplus_assoc |].
      cbn [reduce]. destruct hd as [[name part] route]. set (a' := if Qeq_bool _ _ then a else _). cbn [fst snd]. rewrite !enter_correct.
      assert (Moved : neuron_on s (reals f) (map Q2R t) (Q2R b * k + Q2R a) = neuron t b a').
      { rewrite (neuron_moved s Hs (Q2R (middle f))), <- centred_moved. unfold neuron, a'. f_equal. destruct Qeq_bool eqn:Zero.
        - rewrite (Qeq_eqR _ _ (Qeq_bool_eq _ _ Zero)), RMicromega.Q2R_0. ring.
        - rewrite Q2R_minus, Q2R_mult, add_all_correct. ring. }
      assert (Turned : neuron (map (Qmult (-1)) t) (- b)%Q (- a')%Q = neuron t b a' - 2 * linear (reals f) (map Q2R t)).
      { unfold neuron. rewrite (neuron_reflected s _ still_balanced (map Q2R t)), opposite_correct, !Q2R_opp by easy.
        replace (- (_ + _)) with (- Q2R b * k + - Q2R a') by ring. unfold linear. rewrite centred_moved at 3. unfold moved.
        rewrite sum_of_map, (sum_of_ext _ (fun e => snd e * fst e - Q2R (middle f) * snd e)), sum_of_minus, sum_of_scal by (intros; simpl; ring).
        change (sum_of (fun e => snd e) _) with (sum_of snd (reals f)). rewrite Balanced. ring. }
      rewrite Moved, Turned, Q2R_red. repeat (rewrite Q2R_plus || rewrite Q2R_mult || rewrite Q2R_minus).
      rewrite (add_up_correct _ (fun e => snd e * fst e)), slope_of_correct, RMicromega.Q2R_1 by (intro; apply Q2R_mult).
      replace (Q2R 2) with 2 by (unfold Q2R; simpl; lra). unfold linear. ring.
  Qed.
End Merging.
