(** [smooth_rule] and [far_rule] in interval arithmetic, for any law whose nodes have a table. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz ZArith List Bool.
From Bignums Require Import BigZ.
From Certsep Require Import Meaning.
From Certsep.Digits Require Import Ranges Far Triangle Parity.Fixed.
From Certsep.Smooth Require Import Activations Series Laws.
Import ListNotations.
Local Open Scope R_scope.

(** Untrusted: the binary places; the step, or 0 for a far bias; the nodes; GELU's rate; and how many
    deviations of the noise to allow for. *)
Definition method : Type := Z * Q * nat * Q * Q.

Definition tabulates (l : list range) (f : nat -> R) : Prop := table (fun k X => encloses X (f k)) 0 l.

Lemma table_map {A B} (op : A -> B) (P : nat -> B -> Prop) l : forall j, table (fun k X => P k (op X)) j l -> table P j (map op l).
Proof. induction l; simpl; intuition. Qed.

#[local] Hint Resolve encloses_far_plus : ranges.

Section Precision.
  Context {p : Precision}.

  (** * Tables *)

  Fixpoint growing (n : nat) (Bend Ratio G : range) : list range :=
    match n with O => [] | S n => G :: growing n Bend (Ratio * Bend)%range (G * Ratio)%range end.
  Definition exponentials (K : nat) (A B C : range) : list range :=
    growing K (exp' (#8 * A))%range (exp' (#8 * A + #2 * B))%range (exp' (A + B + C))%range.

  Lemma exponentials_correct K A B C a b c f : encloses A a -> encloses B b -> encloses C c ->
    (forall y, f y = a * y ^ 2 + b * y + c) -> tabulates (exponentials K A B C) (fun k => exp (f (odd k))).
  Proof.
    intros HA HB HC Is.
    assert (Loop : forall j Ratio G, encloses Ratio (exp (f (odd j + 2) - f (odd j))) -> encloses G (exp (f (odd j))) ->
                   table (fun k X => encloses X (exp (f (odd k)))) j (growing K (exp' (#8 * A)%range) Ratio G)).
    { induction K as [| K IH]; intros j Ratio G HR HG; [exact I |]. split; [exact HG |]. apply IH; rewrite odd_S.
      - replace (exp _) with (exp (f (odd j + 2) - f (odd j)) * exp (8 * a)) by (rewrite <- exp_plus, !Is; f_equal; ring). enclose.
      - replace (exp _) with (exp (f (odd j)) * exp (f (odd j + 2) - f (odd j))) by (rewrite <- exp_plus; f_equal; ring). enclose. }
    apply Loop; [replace (_ - _) with (8 * a + 2 * b) | replace (f _) with (a + b + c)]; try enclose; rewrite !Is; unfold odd; simpl; ring.
  Qed.

  (** A table in fixed point, whose error is so many times the drift *)
  Definition from_fixed (places : positive) (K : nat) (Times : range) (make : bigZ -> range -> list bigZ) : list range :=
   (let Unit := I.power_int precision #2 (Zneg places) in let Drift := #9 * Unit * square' (count K + #1) in
    let Error := exp' (Times * Drift) - #1 in
    if is_positive (#1 - Drift) then map (fun X => around (real' Unit X) Error) (make (BigZ.of_Z (Zpos places)) Unit) else [])%range.

  Lemma from_fixed_correct places K Times times make f : encloses Times times ->
    (forall n Unit, (0 <= BigZ.to_Z n)%Z -> encloses Unit (unit n) -> drift n K <= 1 ->
       table (fun k X => 1 + Rabs (real n X - f k) <= exp (times * drift n K)) 0 (make n Unit)) ->
    tabulates (from_fixed places K Times make) f.
  Proof.
    intros HT Make. unfold from_fixed. pose proof (encloses_unit places) as HUnit. set (Unit := I.power_int _ _ _) in *. set (n := BigZ.of_Z _) in *.
    destruct is_positive eqn:Small; [| exact I]. apply (is_positive_sound _ (1 - drift n K)) in Small; [| unfold drift; enclose].
    apply table_map. eapply table_weaken; [| apply (Make n Unit); [unfold n; now rewrite BigZ.spec_of_Z | exact HUnit | lra]]. intros k X Near.
    apply (encloses_around _ _ (real n X) (exp (times * drift n K) - 1)); [rewrite Rabs_minus_sym; lra | now apply encloses_real | unfold drift; enclose].
  Qed.

  (** The phases in fixed point, where B is the step times the bias *)
  Definition phases (n : bigZ) (Unit : range) (K turns : nat) (B : range) : list bigZ :=
   (let Start := PI' / #2 - count turns * PI' / #2 in wave n Unit K (#2 * cos' (#2 * B)) (#1 * sin' (Start - B)) (#1 * sin' (Start + B)))%range.

  Lemma phases_correct n Unit K turns B b h : (0 <= BigZ.to_Z n)%Z -> encloses Unit (unit n) -> drift n K <= 1 -> encloses B (h * b) ->
    table (fun k X => close n (drift n K) X (phase turns b (odd k * h))) 0 (phases n Unit K turns B).
  Proof.
    intros Hn HUnit Small HB.
    eapply table_weaken; [| apply (wave_correct _ _ Hn HUnit _ Small 1 (PI / 2 - INR turns * PI / 2) (h * b)); [split_Rabs; lra | enclose ..]].
    intros k X Near. apply close_intro; [apply Basics.Rabs_cos_le |]. apply (fun H => Rle_trans _ _ _ H Near). right.
    unfold phase. rewrite <- sin_shift, Rmult_1_l. do 3 f_equal. ring.
  Qed.

  (** * The activation *)

  Variable a : smooth.

  Definition incline' : range := if is_odd a then (#0)%range else (#1)%range.
  Definition fall' (W : range) : range := match a with Gelu => square' W / #2 | Tanh => PI' / #2 * W | _ => PI' * W end%range.
  Lemma encloses_incline : encloses incline' (incline a).
  Proof. unfold incline', incline. destruct is_odd; enclose. Qed.
  Lemma encloses_fall W w : encloses W w -> encloses (fall' W) (fall a w).
  Proof. intro. unfold fall', fall. destruct a; enclose. Qed.

  Definition aliasing' (Width Rate M U : range) : range :=
   (let Heft := match a with Gelu => #128 * exp' (square' (Rate + #2) / #2) | _ => #1024 end in
    let Rate := match a with Gelu => Rate | Tanh => #7 / #4 | _ => #7 / #8 end in
    Heft * far_plus (exp' (- Rate * M) / Rate) (#2 * (Width * exp' (- square' U / #2))))%range.
  Lemma encloses_aliasing Width Rate M U width r m u : encloses Width width -> encloses Rate r -> encloses M m -> encloses U u ->
    encloses (aliasing' Width Rate M U) (aliasing width a r m u).
  Proof. intros. unfold aliasing', aliasing, spill, heft, rate. destruct a; enclose. Qed.

  (** The multiplier at the odd multiple of the step H, where First is [fall] at H *)
  Definition multiplier' (H First Odd E : range) : range :=
   (let q _ := #2 * (Odd * First) / (#1 - square' E) in
    match a with
    | Gelu => #1 + #2 * (square' Odd * First)
    | Tanh => #2 * (Odd * H) * q tt
    | Sigmoid => Odd * H * q tt
    | Softplus => q tt
    | Silu => square' (q tt) * (#1 + square' E) / #2
    end * E)%range.

  Lemma fall_scaled y h : fall a (y * h) = match a with Gelu => y ^ 2 | _ => y end * fall a h.
  Proof. destruct a; cbn [fall]; field. Qed.

  Lemma encloses_multiplier H First Odd E h y : encloses H h -> encloses First (fall a h) -> encloses Odd y ->
    encloses E (exp (- fall a (y * h))) -> encloses (multiplier' H First Odd E) (multiplier a (y * h)).
  Proof. unfold multiplier', multiplier. rewrite fall_scaled. destruct a; intros; enclose. Qed.

  Fixpoint add_nodes (H First : range) (l : list (range * range)) (Odd Sum : range) : range :=
    match l with
    | [] => Sum
    | (E, Node) :: l => add_nodes H First l (Odd + #2) (far_plus Sum (multiplier' H First Odd E * Node / square' Odd))
    end%range.

  Lemma add_nodes_correct H First h value l : encloses H h -> encloses First (fall a h) -> forall j Odd Sum,
    let sum := sum_to (fun k => multiplier a (odd k * h) * value (odd k * h) / odd k ^ 2) in
    table (fun k X => encloses (fst X) (exp (- fall a (odd k * h))) /\ encloses (snd X) (value (odd k * h))) j l ->
    encloses Odd (odd j) -> encloses Sum (sum j) -> encloses (add_nodes H First l Odd Sum) (sum (j + length l)%nat).
  Proof.
    intros HH HF. induction l as [| [E Node] l IH]; intros j Odd Sum sum Table HO HS; cbn [length add_nodes]; [now rewrite Nat.add_0_r |].
    destruct Table as [[HE HN] Table]. cbn [fst snd] in HE, HN. rewrite <- Nat.add_succ_comm. apply IH; [exact Table | rewrite odd_S; enclose |].
    pose proof (encloses_multiplier _ _ _ _ _ _ HH HF HO HE). apply encloses_far_plus; [exact HS | enclose].
  Qed.

  (** * The rule. [Nodes] takes the step, and [Peak] bounds the nodes from a frequency on. *)

  Definition curved' (Reach Width Linear B : range) (Nodes : positive -> nat -> range -> list range) (Peak : range -> range) (how : method) : range :=
    let '(places, step, K, r, u) := how in
   (let H := ratio step in let Rate := ratio r in let U := ratio u in
    if is_positive Rate && is_positive U then
      if is_positive H then
        let First := fall' H in let Last := (#2 * count K + #1) * H in let Scale := #2 / (PI' * H) in
        let falling := match a with Gelu => exponentials K (- First) #0 #0 | _ => exponentials K #0 (- First) #0 end in
        let l := zip pair falling (Nodes (Z.to_pos places) K H) in
        let Tail := square' (#4 + #2 * fall' Last) * exp' (- fall' Last) * Peak Last in
        if (length l =? K)%nat
        then around (- Scale * add_nodes H First l #1 #0)
                    (far_plus (#2 * aliasing' Width Rate (PI' / H - abs' B - Reach - U * Width) U) (Scale * (#2 * Tail)))
        else I.nai
      else let Side := if is_positive B then #1 else #(-1) in
           around (- Side * incline' / #2 * Linear) (aliasing' Width Rate (Side * B - Reach - U * Width) U)
    else I.nai)%range.

  Theorem encloses_curved G reach width b peak Reach Width Linear B Nodes Peak how : law G reach width ->
    encloses Reach reach -> encloses Width width -> encloses Linear (G (fun x => x)) -> encloses B b ->
    (forall places K H h, encloses H h -> tabulates (Nodes places K H) (fun k => node G a b (odd k * h))) ->
    (forall W w, encloses W w -> encloses (Peak W) (peak w)) -> (forall w0 w, 0 <= w0 <= w -> Rabs (node G a b w) <= peak w0) ->
    encloses (curved' Reach Width Linear B Nodes Peak how) (G (fun x => curved a (x - b))).
  Proof.
    intros Law HR HW HL HB Table HP Bound. destruct how as [[[[places step] K] r] u]. unfold curved'.
    destruct andb eqn:Ok; [| apply encloses_nai]. apply andb_prop in Ok as [Hr Hu].
    apply (fun H => is_positive_sound _ _ H (encloses_ratio _)) in Hr, Hu. apply Rlt_le in Hu.
    destruct (is_positive (ratio step)) eqn:Hh.
    - pose proof (encloses_ratio step) as HH. apply (fun H => is_positive_sound _ _ H HH) in Hh. set (h := Q2R step) in *.
      pose proof (encloses_fall _ _ HH) as HF. set (l := zip _ _ _). destruct (Nat.eqb_spec (length l) K) as [Count |]; [| apply encloses_nai].
      assert (Start : 0 <= odd K * h) by (generalize (odd_ge K); nra).
      apply (encloses_around _ _ _ _ _ (smooth_rule G _ _ a b Law _ h _ K _ Hr Hh Hu (fun w Le => Bound _ w (conj Start Le)))).
      + enough (encloses (add_nodes (ratio step) (fall' (ratio step)) l (#1)%range (#0)%range)
                  (sum_to (fun k => multiplier a (odd k * h) * node G a b (odd k * h) / odd k ^ 2) (0 + length l))) as Sum
          by (rewrite Count in Sum; unfold series; enclose).
        apply add_nodes_correct; [exact HH | exact HF | | replace (odd 0) with 1 by (unfold odd; simpl; ring); enclose | cbn [sum_to]; enclose].
        eapply (table_zip pair (fun k X => encloses X (exp (- fall a (odd k * h))))); [| | apply Table, HH]; [intros k X Y HX HY; exact (conj HX HY) |].
        revert HF. generalize (fall' (ratio step)) fall_scaled. clear. intros First Scaled HF.
        destruct a; (eapply (exponentials_correct K _ _ _ _ _ _ (fun y => - fall _ (y * h))); [enclose .. | intro; rewrite Scaled; ring]).
      + assert (Last : encloses ((#2 * count K + #1) * ratio step)%range (odd K * h)) by (unfold odd; enclose).
        pose proof (encloses_fall _ _ Last). pose proof (HP _ _ Last). apply encloses_far_plus; [| unfold summit; enclose].
        apply J.mul_correct; [apply I.fromZ_correct | apply encloses_aliasing; enclose].
    - pose proof encloses_incline. destruct (is_positive B);
        [apply (encloses_around _ _ _ _ _ (far_rule G _ _ a b Law _ _ 1 Hr Hu (or_introl eq_refl)))
        | apply (encloses_around _ _ _ _ _ (far_rule G _ _ a b Law _ _ (-1) Hr Hu (or_intror eq_refl)))]; try apply encloses_aliasing; enclose.
  Qed.
End Precision.
