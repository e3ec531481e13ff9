(** A claim about every d as data, so that Coq can look at its form and work it out at many d. *)

From Coq Require Import Reals QArith Qreals Lra List Bool.
From Certsep Require Import Meaning Digits.Ranges Digits.Claims.
From Certsep Require Statements Digits.Constants.
Import ListNotations.
Local Open Scope R_scope.

Lemma raised_count x n : x ** INR n = x ^ n.
Proof. now rewrite INR_IZR_INZ, raised_whole, pow_powerRZ. Qed.

Inductive unary := Opposite | Abs | Root | Ln | Exp.
Inductive binary := Plus | Minus | Times | Over | Power.
Scheme Equality for unary.
Scheme Equality for binary.

(** [Var i] is the width or a distance. *)
Inductive formula :=
  | Whole (n : Z) | Scale (a : Z) (n : positive) | Ratio (q : Q) | Pi | Kappa | Dim | Var (i : nat)
  | Unary (u : unary) (f : formula) | Binary (b : binary) (f g : formula).

Declare Scope formula_scope.
Delimit Scope formula_scope with formula.
Bind Scope formula_scope with formula.
Infix "+" := (Binary Plus) : formula_scope.
Infix "-" := (Binary Minus) : formula_scope.
Infix "*" := (Binary Times) : formula_scope.
Infix "/" := (Binary Over) : formula_scope.
Infix "**" := (Binary Power) (at level 30, right associativity) : formula_scope.
Notation "- f" := (Unary Opposite f) : formula_scope.
Notation "# n" := (Whole n) (at level 1) : formula_scope.

Record sentence := { strict : bool; smaller : formula; larger : formula }.
Definition denied (s : sentence) : sentence := Build_sentence (negb (strict s)) (larger s) (smaller s).

Section Meaning.
  Variables (k x : R) (env : list R).

  Fixpoint meaning (f : formula) : R :=
    match f with
    | Whole n => IZR n | Scale a n => IZR (Z.pow_pos a n) | Ratio q => Q2R q
    | Pi => PI | Kappa => k | Dim => x | Var i => nth i env 1
    | Unary u f => match u with Opposite => Ropp | Abs => Rabs | Root => sqrt | Ln => ln | Exp => exp end (meaning f)
    | Binary b f g =>
        match b with Plus => Rplus | Minus => Rminus | Times => Rmult | Over => Rdiv | Power => raised end (meaning f) (meaning g)
    end.

  Definition is_true (s : sentence) : Prop := (if strict s then Rlt else Rle) (meaning (smaller s)) (meaning (larger s)).
End Meaning.

Section Values.
  Variables (p : Precision) (K : range) (X : value) (Vs : list value).

  Fixpoint value_of (f : formula) : value :=
    match f with
    | Whole n => whole n | Scale a n => whole_power p (whole a) (Zpos n) | Ratio q => Exact (BigQ.BigQ.red (BigQ.BigQ.of_Q q))
    | Pi => Within PI' | Kappa => Within K | Dim => X | Var i => nth i Vs (Within I.nai)
    | Unary u f => match u with Opposite => opposite p | Abs => size | Root => root p | Ln => logarithm p | Exp => exponential p end (value_of f)
    | Binary b f g =>
        match b with Plus => plus | Minus => minus | Times => times | Over => over | Power => any_power end p (value_of f) (value_of g)
    end.

  Definition decides (s : sentence) : bool := (if strict s then less else at_most) p (value_of (smaller s)) (value_of (larger s)).

  Variables (k x : R) (env : list R).
  Hypotheses (HK : encloses K k) (HX : holds X x) (HV : forall i, holds (nth i Vs (Within I.nai)) (nth i env 1)).

  Lemma holds_formula f : holds (value_of f) (meaning k x env f).
  Proof.
    induction f as [| | | | | | | [] | []]; cbn [value_of meaning];
      [apply holds_whole | apply holds_scale | apply holds_rational | apply holds_pi | exact HK | exact HX | apply HV
      | apply holds_opposite | apply holds_size | apply holds_root | apply holds_logarithm | apply holds_exponential
      | apply holds_plus | apply holds_minus | apply holds_times | apply holds_over | apply holds_power]; assumption.
  Qed.

  Lemma decides_sound s : decides s = true -> is_true k x env s.
  Proof. unfold decides, is_true. destruct strict; [apply less_sound | apply at_most_sound]; apply holds_formula. Qed.
End Values.

Lemma holds_none env i : holds (nth i [] (Within I.nai)) (nth i env 1).
Proof. destruct i; apply encloses_nai. Qed.

Lemma holds_each Vs env : Forall2 holds Vs env -> forall i, holds (nth i Vs (Within I.nai)) (nth i env 1).
Proof. induction 1; [apply holds_none | now intros []; cbn [nth]]. Qed.

(** * What holds at any d and any distances *)

Section Always.
  Variables (p : Precision) (K : range).

  Definition below (f g : formula) : bool := decides p K (Within I.nai) [] (Build_sentence false f g).
  Definition positive (f : formula) : bool := decides p K (Within I.nai) [] (Build_sentence true #0 f).

  Fixpoint same (f g : formula) : bool :=
    below f g && below g f ||
    match f, g with
    | Pi, Pi | Kappa, Kappa | Dim, Dim => true
    | Var i, Var j => (i =? j)%nat
    | Unary u f, Unary v g => unary_beq u v && same f g
    | Binary b f f', Binary c g g' => binary_beq b c && same f g && same f' g'
    | _, _ => false
    end.

  Variables (k x : R) (env : list R).
  Hypothesis HK : encloses K k.

  Lemma below_sound f g : below f g = true -> meaning k x env f <= meaning k x env g.
  Proof. exact (decides_sound p K (Within I.nai) [] k x env HK (encloses_nai x) (holds_none env) _). Qed.

  Lemma positive_sound f : positive f = true -> 0 < meaning k x env f.
  Proof. exact (decides_sound p K (Within I.nai) [] k x env HK (encloses_nai x) (holds_none env) _). Qed.

  Lemma same_sound f : forall g, same f g = true -> meaning k x env f = meaning k x env g.
  Proof.
    induction f as [| | | | | | | u f IH | b f IH f' IH']; intros g Same; cbn [same] in Same;
      (apply orb_prop in Same as [[Le%below_sound Ge%below_sound]%andb_prop | Same]; [now apply Rle_antisym |]);
      try discriminate; destruct g; try discriminate; try reflexivity; cbn [meaning].
    - now apply Nat.eqb_eq in Same as ->.
    - now apply andb_prop in Same as [->%internal_unary_dec_bl ->%IH].
    - now apply andb_prop in Same as [[->%internal_binary_dec_bl ->%IH]%andb_prop ->%IH'].
  Qed.
End Always.

(** The formula that the printer has spelled as e. Any name that is left is kappa. *)
Ltac formula_of e :=
  let unary u x := let f := formula_of x in constr:(Unary u f) in
  let binary b x y := let f := formula_of x in let g := formula_of y in constr:(Binary b f g) in
  lazymatch e with
  | IZR (Z.pow_pos ?a ?n) => constr:(Scale a n)
  | IZR ?n => constr:(Whole n)
  | Q2R ?q => constr:(Ratio q)
  | PI => constr:(Pi)
  | INR _ => constr:(Dim)
  | nth ?i _ _ => constr:(Var i)
  | ?x + ?y => binary Plus x y
  | ?x - ?y => binary Minus x y
  | ?x * ?y => binary Times x y
  | ?x / ?y => binary Over x y
  | ?x ** ?y => binary Power x y
  | - ?x => unary Opposite x
  | Rabs ?x => unary Abs x
  | sqrt ?x => unary Root x
  | ln ?x => unary Ln x
  | exp ?x => unary Exp x
  | _ => constr:(Kappa)
  end.

Ltac sentence_of claim :=
  let sides strict x y := let f := formula_of x in let g := formula_of y in constr:(Build_sentence strict f g) in
  lazymatch claim with
  | ?x <= ?y => sides false x y
  | ?x < ?y => sides true x y
  | ?x >= ?y => sides false y x
  | ?x > ?y => sides true y x
  | ~ ?other => let s := sentence_of other in eval cbv [denied negb strict smaller larger] in (denied s)
  end.

Lemma kappa_unique k : is_kappa k -> k = Statements.kappa.
Proof. intros (x & Peak & <-). destruct Constants.kappa_is_kappa as (y & Peak' & <-). now apply Rle_antisym. Qed.

Lemma encloses_kappa {p : Precision} k : k = Statements.kappa -> encloses Constants.kappa' k.
Proof. intros ->. unfold Constants.kappa', Statements.kappa. enclose. Qed.

(** If the statement has named the paper's kappa, puts its value in the goal. *)
Ltac use_kappa := lazymatch goal with Is : is_kappa ?k |- _ => rewrite ?(kappa_unique k Is) | _ => idtac end.
