(** L23. The logarithm of a product of powers is linear in those of its factors. So if rates make the
    quotient of a claim's sides fall from n on, it is enough to work the claim out at n. *)

From Coq Require Import Reals QArith Qreals Lra Psatz List Bool.
From Certsep Require Import Statements Meaning Ground.Vectors Digits.Ranges Digits.Claims Digits.Every.Formulas.
Import ListNotations.
Local Open Scope R_scope.

Lemma ln_increment a b : 0 < a <= b -> 0 <= ln b - ln a <= (b - a) / a.
Proof.
  intro Order. pose proof (Rcomplements.ln_le a b). pose proof (exp_ineq1_le (ln (b / a))) as Tangent.
  rewrite exp_ln, Rcomplements.ln_div in Tangent by (try apply Rdiv_lt_0_compat; lra).
  replace ((b - a) / a) with (b / a - 1) by (field; lra). lra.
Qed.

Lemma ln_positive x : 2 <= x -> 0 < ln x.
Proof. intro. rewrite <- ln_1. apply ln_increasing; lra. Qed.

(** L23.1, where q is the logarithm of the ratio *)
Lemma term_falls n x p r q : 2 <= n <= x -> q <= 0 -> p / n + q <= 0 -> (p + r / ln n) / n + q <= 0 ->
  p * (ln x - ln n) + r * (ln (ln x) - ln (ln n)) + q * (x - n) <= 0.
Proof.
  intros Order Hq Hp Hr. pose proof (ln_positive n (proj1 Order)) as Log.
  pose proof (ln_increment n x ltac:(lra)) as A. pose proof (ln_increment (ln n) (ln x) ltac:(lra)) as B.
  set (a := ln x - ln n) in *. set (b := ln (ln x) - ln (ln n)) in *.
  assert (Line : forall u, u / n + q <= 0 -> u * a + q * (x - n) <= 0).
  { intros u Le. destruct (Rle_dec u 0); [nra |]. assert (u * a <= u * ((x - n) / n)) by nra.
    assert ((u / n + q) * (x - n) <= 0) by nra. lra. }
  destruct (Rle_dec r 0); [generalize (Line _ Hp); nra |]. assert (r * b <= r * (a / ln n)) by nra.
  generalize (Line _ Hr). lra.
Qed.

(** Unlike [existsb], it stops at the first that serves. *)
Fixpoint any {A} (serves : A -> bool) (l : list A) : bool :=
  match l with [] => false | a :: l => if serves a then true else any serves l end.

Lemma any_sound {A} (serves : A -> bool) l : any serves l = true -> exists a, In a l /\ serves a = true.
Proof. rewrite <- existsb_exists. now induction l; simpl; [| destruct serves]. Qed.

(** The factors d, log d, a distance, and base^d *)
Inductive atom := Size | Log | Distance (i : nat) | Growth (base : formula).
(** Each with its exponent *)
Definition powers := list (atom * formula).

(** A distance is above, or below, C times the shape. One that cancels needs no rate. *)
Inductive rate := Any | Above (C : range) (shape : formula) | Below (C : range) (shape : formula).

Fixpoint is_constant (f : formula) : bool :=
  match f with
  | Dim | Var _ => false
  | Unary _ f => is_constant f
  | Binary _ f g => is_constant f && is_constant g
  | _ => true
  end.

Fixpoint mentions (i : nat) (f : formula) : bool :=
  match f with Var j => (i =? j)%nat | Unary _ f => mentions i f | Binary _ f g => mentions i f || mentions i g | _ => false end.

Local Notation "'both' x y := a , b 'in' c" := (match a, b with Some x, Some y => Some c | _, _ => None end)
  (at level 200, x name, y name, only parsing).

(** The a of a d + b *)
Fixpoint slope (f : formula) : option formula :=
  if is_constant f then Some (Whole 0) else
  match f with
  | Dim => Some (Whole 1)
  | - f => option_map (Unary Opposite) (slope f)
  | f + g => both a b := slope f, slope g in a + b
  | f - g => both a b := slope f, slope g in a - b
  | f * g => if is_constant g then option_map (fun a => a * g) (slope f)
             else if is_constant f then option_map (fun b => f * b) (slope g) else None
  | f / g => if is_constant g then option_map (fun a => a / g) (slope f) else None
  | _ => None
  end%formula.

Definition raise (e : formula) : powers -> powers := map (fun t => (fst t, e * snd t)%formula).

Section Precision.
  Variables (p : Precision) (K : range).
  Local Notation same := (same p K).
  Local Notation below := (below p K).
  Local Notation positive := (positive p K).

  Fixpoint factors (f : formula) : option powers :=
    if is_constant f then if positive f then Some [] else None else
    match f with
    | Dim => Some [(Size, #1)]
    | Var i => Some [(Distance i, #1)]
    | Unary Ln Dim => Some [(Log, #1)]
    | Unary Abs f => factors f
    | Unary Root f => option_map (raise (#1 / #2)) (factors f)
    | Unary Exp f => option_map (fun a => [(Growth (Unary Exp #1), a)]) (slope f)
    | f * g => both l m := factors f, factors g in l ++ m
    | f / g => both l m := factors f, factors g in l ++ raise #(-1) m
    | f ** g => if is_constant g then option_map (raise g) (factors f)
                else if is_constant f && positive f then option_map (fun a => [(Growth f, a)]) (slope g) else None
    | _ => None
    end%formula.

  Definition same_atom (a b : atom) : bool :=
    match a, b with
    | Size, Size | Log, Log => true
    | Distance i, Distance j => (i =? j)%nat
    | Growth f, Growth g => same f g
    | _, _ => false
    end.

  (** Adding the exponents of a factor first lets them cancel exactly. *)
  Fixpoint insert (t : atom * formula) (l : powers) : powers :=
    match l with
    | [] => [t]
    | u :: l => if same_atom (fst t) (fst u) then (fst u, snd t + snd u)%formula :: l else u :: insert t l
    end.
  Definition collect : powers -> powers := fold_right insert [].

  (** The p, r and log q of a term *)
  Fixpoint growth (l : powers) : formula * formula * formula :=
    match l with
    | [] => (#0, #0, #0)
    | (a, e) :: l => let '(P, L, G) := growth l in
        match a with Size => (e + P, L, G) | Log => (P, e + L, G) | Growth base => (P, L, e * Unary Ln base + G) | _ => (P, L, G) end
    end%formula.

  Variable n : Z.

  Definition falls (l : powers) : bool :=
    let '(P, L, G) := growth (collect l) in
    below G #0 && below (P / #n + G) #0 && below ((P + L / Unary Ln #n) / #n + G) #0.

  Definition at_start (r : rate) : value :=
    match r with Any => whole 1 | Above C shape | Below C shape => times p (Within C) (value_of p K (whole n) [] shape) end.
  Definition drift (r : rate) : option powers := match r with Any => Some [] | Above _ shape | Below _ shape => factors shape end.
  Definition usable (r : rate) : bool := if drift r then less p (whole 0) (at_start r) else false.
  Definition suits (r : rate) (e : formula) : bool :=
    match r with Any => same e #0 | Above _ _ => below #0 e | Below _ _ => below e #0 end.

  Fixpoint replace (chosen : list rate) (l : powers) : option powers :=
    match l with
    | [] => Some []
    | (Distance i, e) :: l => let r := nth i chosen Any in
        if suits r e then both m rest := drift r, replace chosen l in raise e m ++ rest else None
    | t :: l => option_map (cons t) (replace chosen l)
    end.

  Definition follows_from (s : sentence) (chosen : list rate) : bool :=
    match factors (smaller s), factors (larger s) with
    | Some l, Some m =>
        match replace chosen (collect (l ++ raise #(-1) m)) with
        | Some term => falls term && forallb usable chosen && decides p K (whole n) (map at_start chosen) s
        | None => false
        end
    | _, _ => false
    end.

  (** Each way to take a rate for the distances in f, from the i-th on *)
  Fixpoint choices (f : formula) (i : nat) (options : list (list rate)) : list (list rate) :=
    match options with
    | [] => [[]]
    | rates :: rest => flat_map (fun r => map (cons r) (choices f (S i) rest)) (Any :: if mentions i f then rates else [])
    end.

  (** L23.3: a claim that implies s, with a term in place of the right side of the paper's (30) or (35) *)
  Definition stronger (s : sentence) : sentence :=
    Build_sentence (strict s)
      match smaller s with
      | f / g => if same g (#513 * Dim ** #2 + #512 * Dim + #1) then f / (#513 * Dim ** #2) else smaller s
      | _ => smaller s
      end%formula
      match larger s with
      | f * Unary Exp g => if same g (- (Unary Root Dim - #1) ** #2 / #16) then f * Unary Exp (- Dim / #16) else larger s
      | _ => larger s
      end%formula.

  Definition follows (s : sentence) (options : list (list rate)) : bool :=
    any (follows_from (stronger s)) (choices (smaller s / larger s) 0 options).

  (** * Soundness, at one x from n on *)

  Variables k x : R.
  Hypotheses (HK : encloses K k) (Order : 2 <= IZR n <= x).
  Local Notation fixed := (meaning k 0 []).

  Definition bounds (D : R) (r : rate) : Prop :=
    match r with
    | Any => True
    | Above C shape => exists c, D <= c * meaning k x [] shape /\ encloses C c
    | Below C shape => exists c, c * meaning k x [] shape <= D /\ encloses C c
    end.
  Definition has_rates (D : R) (rates : list rate) : Prop := 0 < D /\ Forall (bounds D) rates.

  Local Lemma constant_fixed y env f : is_constant f = true -> meaning k y env f = fixed f.
  Proof.
    induction f as [| | | | | | | u f IH | b f IH g IH']; try easy; cbn [is_constant meaning];
      [now intros ->%IH | now intros [->%IH ->%IH']%andb_prop].
  Qed.

  Local Lemma slope_sound env env' f : forall a, slope f = Some a ->
    meaning k x env f - meaning k (IZR n) env' f = fixed a * (x - IZR n).
  Proof.
    induction f as [| | | | | | | u f IH | b f IH g IH']; intros c; unfold slope; fold slope;
      (destruct is_constant eqn:Constant; [intros [= <-]; rewrite (constant_fixed x), (constant_fixed (IZR n)) by easy; simpl; ring | clear Constant]);
      try discriminate.
    - intros [= <-]. simpl. ring.
    - destruct u, (slope f); try discriminate. intros [= <-]. generalize (IH _ eq_refl). simpl. lra.
    - destruct b; try discriminate; cbn [meaning].
      1-2: destruct (slope f), (slope g); try discriminate; intros [= <-]; generalize (IH _ eq_refl) (IH' _ eq_refl); simpl; lra.
      all: destruct (is_constant g) eqn:Right; try discriminate.
      1,3: destruct (slope f); [intros [= <-] | discriminate]; rewrite (constant_fixed x _ g), (constant_fixed (IZR n) _ g) by easy;
        cbn [meaning]; unfold Rdiv; rewrite <- Rmult_minus_distr_r, (IH _ eq_refl); ring.
      destruct (is_constant f) eqn:Left, (slope g); try discriminate. intros [= <-].
      rewrite (constant_fixed x _ f), (constant_fixed (IZR n) _ f), <- Rmult_minus_distr_l, (IH' _ eq_refl) by easy. simpl. ring.
  Qed.

  (** By how much the logarithm of a product rises from n to x, if that of distance i rises by [moves i]. *)
  Local Definition change (moves : nat -> R) (a : atom) : R :=
    match a with
    | Size => ln x - ln (IZR n) | Log => ln (ln x) - ln (ln (IZR n))
    | Distance i => moves i | Growth base => ln (fixed base) * (x - IZR n)
    end.
  Local Definition rise (moves : nat -> R) : powers -> R := sum_of (fun t => fixed (snd t) * change moves (fst t)).
  Local Notation still := (fun _ : nat => 0).

  Local Lemma rise_cons moves a e l : rise moves ((a, e) :: l) = fixed e * change moves a + rise moves l.
  Proof. easy. Qed.

  Local Lemma rise_app moves l m : rise moves (l ++ m) = rise moves l + rise moves m.
  Proof. apply sum_of_app. Qed.

  Local Lemma rise_raise moves e l : rise moves (raise e l) = fixed e * rise moves l.
  Proof. unfold rise, raise. rewrite sum_of_map, <- sum_of_scal. apply sum_of_ext. intros. simpl. ring. Qed.

  Local Lemma rise_collect moves l : rise moves (collect l) = rise moves l.
  Proof.
    induction l as [| [a e] l IH]; [easy |]. rewrite rise_cons, <- IH. cbn [collect fold_right]. fold collect. clear IH.
    induction (collect l) as [| [b f] m IH]; [easy |]. cbn [insert fst snd].
    destruct same_atom eqn:Same; rewrite !rise_cons; [| lra]. replace (change moves a) with (change moves b); [simpl; ring |].
    destruct a, b; try easy; cbn [change]; [now apply Nat.eqb_eq in Same as -> | now rewrite (same_sound p K k 0 [] HK _ _ Same)].
  Qed.

  Local Lemma factors_sound env env' moves :
    (forall i, 0 < nth i env 1 /\ 0 < nth i env' 1 /\ ln (nth i env 1) - ln (nth i env' 1) = moves i) ->
    forall f l, factors f = Some l ->
    0 < meaning k x env f /\ 0 < meaning k (IZR n) env' f /\ ln (meaning k x env f) - ln (meaning k (IZR n) env' f) = rise moves l.
  Proof.
    intro Moves. assert (Exps : forall u v w, u - v = w -> 0 < exp u /\ 0 < exp v /\ ln (exp u) - ln (exp v) = w)
      by (intros; rewrite !ln_exp; auto using exp_pos).
    induction f as [| | | | | | i | u f IH | b f IH g IH']; intros l; unfold factors; fold factors;
      (destruct is_constant eqn:Constant;
       [destruct positive eqn:Pos; [intros [= <-] | discriminate]; apply (positive_sound p K k 0 [] HK) in Pos;
        rewrite (constant_fixed x), (constant_fixed (IZR n)) by easy; repeat split; [exact Pos .. | apply Rminus_diag_eq, eq_refl]
       | try discriminate Constant; clear Constant]).
    - intros [= <-]. unfold rise. simpl. lra.
    - intros [= <-]. generalize (Moves i). unfold rise. simpl. lra.
    - destruct u; try discriminate; cbn [meaning].
      + intros (? & ? & ?)%IH. rewrite !Rabs_pos_eq; lra.
      + destruct (factors f); [intros [= <-] | discriminate]. destruct (IH _ eq_refl) as (? & ? & ?).
        rewrite <- !Rpower_sqrt, rise_raise by easy. apply Exps. simpl. lra.
      + destruct f; try discriminate. intros [= <-]. generalize (ln_positive x) (ln_positive (IZR n)). unfold rise. simpl. lra.
      + destruct (slope f) eqn:Slope; [intros [= <-] | discriminate]. apply Exps. rewrite (slope_sound _ _ _ _ Slope).
        unfold rise. simpl. rewrite ln_exp. ring.
    - destruct b; try discriminate; cbn [meaning].
      1-2: destruct (factors f), (factors g); try discriminate; intros [= <-];
        destruct (IH _ eq_refl) as (? & ? & ?), (IH' _ eq_refl) as (? & ? & ?); rewrite rise_app.
      + rewrite !ln_mult by easy. repeat split; [now apply Rmult_lt_0_compat .. | lra].
      + rewrite !Rcomplements.ln_div, rise_raise by easy. repeat split; [now apply Rdiv_lt_0_compat .. | simpl; lra].
      + destruct (is_constant g) eqn:Right.
        * destruct (factors f); [intros [= <-] | discriminate]. destruct (IH _ eq_refl) as (? & ? & Rise).
          rewrite !raised_positive, rise_raise, (constant_fixed x _ g), (constant_fixed (IZR n) _ g), <- Rise by easy. apply Exps. ring.
        * destruct andb eqn:Ok, (slope g) eqn:Slope; try discriminate. intros [= <-].
          apply andb_prop in Ok as [Left Pos%(positive_sound p K k 0 [] HK)].
          rewrite (constant_fixed x _ f), (constant_fixed (IZR n) _ f), !raised_positive by easy. apply Exps.
          rewrite <- Rmult_minus_distr_r, (slope_sound _ _ _ _ Slope). unfold rise. simpl. ring.
  Qed.

  Local Lemma falls_sound l : falls l = true -> rise still l <= 0.
  Proof.
    unfold falls. rewrite <- rise_collect. generalize (collect l). clear l. intro l.
    assert (Sum : let '(P, L, G) := growth l in
      rise still l = fixed P * (ln x - ln (IZR n)) + fixed L * (ln (ln x) - ln (ln (IZR n))) + fixed G * (x - IZR n)).
    { induction l as [| [a e] l IH]; [unfold rise; simpl; ring |]. cbn [growth]. destruct (growth l) as [[P L] G].
      destruct a; rewrite rise_cons, IH; simpl; ring. }
    destruct (growth l) as [[P L] G]. rewrite Sum. intros [[A B]%andb_prop C]%andb_prop.
    apply (below_sound p K k 0 [] HK) in A, B, C. now apply term_falls.
  Qed.

  (** The distance D rises from v at most as its rate does, on the side that an exponent needs. *)
  Local Definition tracks (r : rate) (D v : R) : Prop := 0 < D /\ 0 < v /\
    forall e m, suits r e = true -> drift r = Some m -> fixed e * (ln D - ln v) <= fixed e * rise still m.

  Local Lemma tracks_any D : 0 < D -> tracks Any D 1.
  Proof. repeat split; [easy | lra |]. intros e m ->%(same_sound p K k 0 [] HK) _. simpl. lra. Qed.

  Local Lemma rate_tracks r D : 0 < D -> bounds D r -> usable r = true -> exists v, holds (at_start r) v /\ tracks r D v.
  Proof.
    intros HD Bound. unfold usable. destruct (drift r) as [m |] eqn:Drift; [intro Pos | discriminate].
    destruct r as [| C shape | C shape]; [exists 1; split; [apply holds_whole | now apply tracks_any] | ..].
    all: destruct Bound as (c & Bound & HC); exists (c * meaning k (IZR n) [] shape).
    all: assert (Start : holds (at_start (Above C shape)) (c * meaning k (IZR n) [] shape))
      by (apply holds_times, holds_formula; [exact HC | exact HK | apply holds_whole | apply holds_none]).
    all: apply (less_sound p _ _ _ _ (holds_whole 0) Start) in Pos; split; [exact Start |]; clear Start; repeat split; try assumption.
    all: destruct (factors_sound [] [] still ltac:(intros []; simpl; lra) _ _ Drift) as (? & ? & Rise); assert (0 < c) by nra.
    all: intros e m' Sign%(below_sound p K k 0 [] HK); rewrite Drift; intros [= <-]; cbn [meaning] in Sign.
    all: apply Rcomplements.ln_le in Bound; [| nra]; rewrite ln_mult in Bound |- * by assumption; nra.
  Qed.

  Local Lemma follows_from_sound s chosen env : Forall2 (fun D r => 0 < D /\ bounds D r) env chosen -> follows_from s chosen = true ->
    0 < meaning k x env (smaller s) /\ is_true k x env s.
  Proof.
    intro Bounds. unfold follows_from. destruct (factors (smaller s)) as [l |] eqn:Small, (factors (larger s)) as [m |] eqn:Large; try discriminate.
    destruct replace as [term |] eqn:Term; [| discriminate]. intros [[Falls%falls_sound Usable]%andb_prop Start]%andb_prop.
    assert (exists env', Forall2 holds (map at_start chosen) env' /\ forall i, tracks (nth i chosen Any) (nth i env 1) (nth i env' 1))
      as (env' & Holds & Tracks).
    { clear Term Start. induction Bounds as [| D r env chosen [HD Bound] _ IH].
      - exists []. split; [constructor | intros []; apply tracks_any, Rlt_0_1].
      - apply andb_prop in Usable as [(v & ? & ?)%(rate_tracks r D HD Bound) (env' & ? & Rest)%IH].
        exists (v :: env'). split; [constructor; assumption | intros []; [assumption | apply Rest]]. }
    apply (decides_sound p K _ _ k _ env' HK (holds_whole n) (holds_each _ _ Holds)) in Start.
    set (moves := fun i => ln (nth i env 1) - ln (nth i env' 1)).
    assert (Less : forall l term, replace chosen l = Some term -> rise moves l <= rise still term).
    { clear - Tracks. induction l as [| [a e] l IH]; intro term; [intros [= <-]; apply Rle_refl |]. cbn [replace].
      destruct (replace chosen l); [specialize (IH _ eq_refl) | destruct a; try discriminate; now destruct suits; [destruct drift |]].
      destruct a as [| | i |]; try (intros [= <-]; rewrite !rise_cons; cbn [change]; lra).
      destruct suits eqn:Suits; [destruct drift eqn:Drift |]; try discriminate. intros [= <-]. rewrite rise_cons, rise_app, rise_raise.
      apply Rplus_le_compat; [now apply Tracks | exact IH]. }
    apply Less in Term. rewrite rise_collect, rise_app, rise_raise in Term. cbn [meaning] in Term.
    pose proof (factors_sound env env' moves (fun i => conj (proj1 (Tracks i)) (conj (proj1 (proj2 (Tracks i))) eq_refl))) as Sound.
    apply Sound in Small as (A & A' & ?), Large as (B & B' & ?). split; [exact A |]. revert Start. unfold is_true. destruct strict; intro Start.
    - apply (ln_increasing _ _ A') in Start. apply ln_lt_inv; lra.
    - apply (Rcomplements.ln_le _ _ A') in Start. apply Rnot_lt_le. intros Wrong%(ln_increasing _ _ B). lra.
  Qed.

  Local Lemma stronger_sound s env : 0 < meaning k x env (smaller (stronger s)) -> is_true k x env (stronger s) -> is_true k x env s.
  Proof.
    unfold is_true. set (a := meaning k x env (smaller (stronger s))). set (b := meaning k x env (larger (stronger s))).
    assert (Small : 0 < a -> meaning k x env (smaller s) <= a).
    { subst a. cbn [stronger smaller]. destruct (smaller s) as [| | | | | | | | [] f g]; try lra.
      destruct same eqn:Same; [| lra]. cbn [meaning]. rewrite (same_sound p K k x env HK _ _ Same). cbn [meaning].
      rewrite raised_whole. change (powerRZ x 2) with (x ^ 2). assert (0 < 513 * x ^ 2) as Pos by nra. intro Quotient.
      apply Rmult_le_compat_l, Rinv_le_contravar; [| lra ..]. generalize (Rinv_0_lt_compat _ Pos). unfold Rdiv in Quotient. nra. }
    assert (Large : 0 < b -> b <= meaning k x env (larger s)).
    { subst b. cbn [stronger larger]. destruct (larger s) as [| | | | | | | | [] f [| | | | | | | [] g |]]; try lra.
      destruct same eqn:Same; [| lra]. cbn [meaning]. rewrite (same_sound p K k x env HK _ _ Same). cbn [meaning].
      rewrite raised_whole. change (powerRZ ?y 2) with (y ^ 2). intro Product.
      apply Rmult_le_compat_l; [generalize (exp_pos (- x / 16)); nra |]. left. apply exp_increasing.
      generalize (pow2_sqrt x ltac:(lra)) (sqrt_pos x). nra. }
    cbn [stronger strict]. destruct (strict s); lra.
  Qed.

  Theorem follows_sound s options env : Forall2 has_rates env options -> follows s options = true -> is_true k x env s.
  Proof.
    intros Rates (chosen & In & Follows)%any_sound. apply (follows_from_sound _ _ env) in Follows as []; [now apply stronger_sound |].
    clear Follows. revert chosen In. generalize O.
    induction Rates as [| D rates env options [HD All] _ IH]; [intros ? ? [<- | []]; constructor |].
    intros i ? (r & Choice & (rest & <- & In)%in_map_iff)%in_flat_map. rewrite Forall_forall in All.
    constructor; [split; [exact HD | destruct Choice as [<- |]; [exact I | destruct mentions; [auto | easy]]] | eauto].
  Qed.
End Precision.
