(** One neuron's gap on the parity pair as a sum over the centres nearest to the top (L27).
    It suits few distinct centres, and a neuron that is too small to matter. *)

From Coq Require Import Reals QArith Qreals Lra Lia Psatz ZArith List Bool.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Gaussian Ramp.
From Certsep.Digits Require Import Ranges Normal Norms Parity.Average.
Import ListNotations.
Local Open Scope R_scope.

(** Each whole distance below the top, with the signed number of centres there. *)
Definition tally := list (Z * Z).
Definition weigh (V : Z -> R) : tally -> R := sum_of (fun e => IZR (snd e) * V (fst e)).

Fixpoint merge (l : tally) : tally -> tally :=
  fix with_right r :=
    match l, r with
    | [], _ => r
    | _, [] => l
    | (i, x) :: l', (j, y) :: r' =>
        match (i ?= j)%Z with
        | Lt => (i, x) :: merge l' r
        | Eq => (i, x + y)%Z :: merge l' r'
        | Gt => (j, y) :: with_right r'
        end
    end.

Lemma weigh_merge V l : forall r, weigh V (merge l r) = weigh V l + weigh V r.
Proof.
  unfold weigh. induction l as [| [i x] l IH]; induction r as [| [j y] r IHr]; try (simpl; lra).
  cbn [merge] in *. destruct (Z.compare_spec i j) as [-> | |];
    rewrite sum_of_cons, ?IH, ?IHr, !sum_of_cons; cbn [fst snd]; rewrite ?plus_IZR; lra.
Qed.

Section Window.
  Variable window : Z.
  Definition within : tally -> tally := filter (fun e => fst e <=? window)%Z.
  Definition moved (a sign : Z) (l : tally) : tally := within (map (fun e => (fst e + a, sign * snd e)%Z) l).

  (** One coordinate multiplies the tally by (1 + x^a)(1 - x^(2a)). *)
  Definition widen (l : tally) (a : Z) : tally := let l := merge l (moved a 1 l) in merge l (moved (2 * a) (-1) l).

  Lemma weigh_within V l : (forall i, (window < i)%Z -> V i = 0) -> weigh V (within l) = weigh V l.
  Proof.
    intro Zero. unfold weigh. induction l as [| [i x] l IH]; [easy |]. cbn [within filter fst].
    destruct (Z.leb_spec i window); rewrite !sum_of_cons; fold within; rewrite IH; [easy |]. cbn [fst]. rewrite Zero by easy. ring.
  Qed.

  Lemma weigh_moved V a sign l : (forall i, (window < i)%Z -> V i = 0) ->
    weigh V (moved a sign l) = IZR sign * weigh (fun i => V (i + a)%Z) l.
  Proof.
    intro Zero. unfold moved. rewrite weigh_within by easy. unfold weigh. rewrite sum_of_map, <- sum_of_scal.
    apply sum_of_ext. intros. cbn [fst snd]. rewrite mult_IZR. ring.
  Qed.

  Lemma weigh_widen V a l : (0 <= a)%Z -> (forall i, (window < i)%Z -> V i = 0) ->
    weigh V (widen l a) = weigh (fun i => V i + V (i + a)%Z - V (i + 2 * a)%Z - V (i + a + 2 * a)%Z) l.
  Proof.
    intros Ha Zero. unfold widen. rewrite !weigh_merge, !weigh_moved, weigh_merge, weigh_moved by (intros; apply Zero; lia).
    unfold weigh. rewrite <- !sum_of_scal, <- !sum_of_plus, <- sum_of_scal, <- sum_of_plus. apply sum_of_ext. intros. ring.
  Qed.

  Variables (unit top : R) (F : R -> R).
  Hypothesis Hunit : 0 < unit.
  Hypothesis Zero : forall y, y <= top - (IZR window + 1) * unit -> F y = 0.
  Let sizes := map (fun a => IZR a * unit).

  Lemma weigh_all t : Forall (Z.le 0) t -> forall l,
    weigh (fun i => F (top - IZR i * unit)) (fold_left widen t l)
    = 4 ^ length t * weigh (fun i => average (sizes t) F (top - IZR i * unit - 3 / 2 * sum_of Rabs (sizes t))) l.
  Proof.
    induction 1 as [| a t Ha _ IH]; intro l; cbn [fold_left length pow].
    - rewrite Rmult_1_l. apply sum_of_ext. intros. simpl. do 2 f_equal. ring.
    - rewrite IH, weigh_widen, (Rmult_comm 4), Rmult_assoc; [f_equal | easy |].
      + unfold weigh. rewrite <- (sum_of_scal 4). apply sum_of_ext. intros [i x] _. cbn [sizes map average fst snd].
        fold sizes. rewrite sum_of_cons, !plus_IZR, mult_IZR, (Rabs_pos_eq (_ * unit)) by (apply IZR_le in Ha; nra).
        same_arguments (average (sizes t) F). field.
      + intros i Past%Zlt_le_succ%IZR_le. rewrite succ_IZR in Past. apply Rcomplements.Rabs_eq_0, Rle_antisym, Rabs_pos.
        apply average_abs_le. intros y Hy. rewrite Zero, Rabs_R0; nra.
  Qed.
End Window.

Lemma centres_near_top window unit t F y bound : 0 < unit -> Forall (Z.le 0) t ->
  let th := map (fun a => IZR a * unit) t in let top := y + 3 / 2 * sum_of Rabs th in
  (forall x, x <= top - (IZR window + 1) * unit -> Rabs (F x) <= bound) ->
  Rabs (average th F y - weigh (fun i => F (top - IZR i * unit)) (within window (fold_left (widen window) t [(0, 1)%Z])) / 4 ^ length t)
  <= bound.
Proof.
  intros Hunit Ht th top Small. set (edge := top - _) in Small.
  set (Cut := fun x => if Rle_dec x edge then 0 else F x).
  assert (Zero : forall x, x <= edge -> Cut x = 0) by (intros; unfold Cut; now destruct Rle_dec).
  replace (_ / 4 ^ _) with (average th Cut y).
  - replace (_ - _) with (average th (fun x => 1 * F x + -1 * Cut x) y) by (erewrite average_linear by reflexivity; ring).
    apply average_abs_le. intros x _. unfold Cut.
    destruct Rle_dec as [Below%Small |]; [| generalize (Small edge (Rle_refl _))]; split_Rabs; lra.
  - transitivity (weigh (fun i => Cut (top - IZR i * unit)) (within window (fold_left (widen window) t [(0, 1)%Z])) / 4 ^ length t).
    + rewrite weigh_within, (weigh_all window unit top Cut Hunit Zero t Ht).
      * unfold weigh. cbn [sum_of fold_right fst snd]. fold th. replace (top - _ - _) with y by (unfold top; ring).
        field. apply pow_nonzero. lra.
      * intros i Past%Zlt_le_succ%IZR_le. rewrite succ_IZR in Past. apply Zero. unfold edge. nra.
    + f_equal. apply sum_of_ext. intros [i x] [_ In%Z.leb_le%IZR_le]%filter_In. unfold Cut, edge. cbn [fst snd] in *.
      destruct Rle_dec; [nra | easy].
Qed.

Section Precision.
  Context {p : Precision}.

  (** Untrusted: how far below the top to go, in units of 1 over the common denominator; the power
      of 2 that bounds the rest; and the cut of [normal']. *)
  Definition by_centres (Sigma : range) (t : list Q) (B : range) (window rest : Z) (cut : positive) : range :=
    let common := Z.to_pos (fold_left (fun n x => Z.lcm n (Zpos (Qden x))) t 1%Z) in
    let whole := map (fun x => Qnum x * (Zpos common / Zpos (Qden x)))%Z t in
   (let Unit := #1 / #(Zpos common) in let W := Sigma * magnitude' t in
    let Top := - B + #3 / #2 * size' t in
    let Edge := - ((Top - (#window + #1) * Unit) / W) in
    let Rest := I.power_int precision #2 rest in
    let normal := normal' cut in
    let kept := within window (fold_left (widen window) whole [(0, 1)%Z]) in
    let Sum := sum' (fun e => #(snd e) * (W * snd (normal ((Top - #(fst e) * Unit) / W)))) kept in
    if forallb (fun x => let n := (Qnum x * (Zpos common / Zpos (Qden x)))%Z in (0 <=? n)%Z && Qeq_bool x (Qmake n common)) t
       && is_positive W && is_positive Edge && is_positive (#rest * ln' #2 + square' Edge / #2 - ln' W)
    then #2 * around (Sum / power #4 (length t)) Rest else I.nai)%range.

  Theorem by_centres_correct Sigma s t B b window rest cut : 0 < s -> encloses Sigma s -> encloses B b ->
    encloses (by_centres Sigma t B window rest cut) (neuron s (map Q2R t) b).
  Proof.
    intros Hs HS HB. unfold by_centres. set (common := Z.to_pos _). set (whole := map _ t).
    set (W := (Sigma * _)%range). set (Top := (- B + _)%range). set (Edge := (- (_ / W))%range).
    set (Rest := I.power_int _ _ _).
    destruct (_ && _) eqn:Ok; [| apply encloses_nai]. rewrite !andb_true_iff, forallb_forall in Ok.
    destruct Ok as (((Whole & Hw) & Hz) & Less).
    set (unit := 1 / IZR (Zpos common)). assert (Hunit : 0 < unit) by (apply Rdiv_lt_0_compat, IZR_lt; lia || lra).
    assert (Same : map (fun a => IZR a * unit) whole = map Q2R t).
    { unfold whole. rewrite map_map. apply map_ext_in. intros x [_ Is%Qeq_bool_eq%Qeq_eqR]%Whole%andb_true_iff.
      rewrite Is. unfold unit, Q2R. cbn [Qnum Qden]. lra. }
    assert (Sizes : Forall (Z.le 0) whole).
    { apply Forall_forall. intros a (x & <- & [Is%Z.leb_le _]%Whole%andb_true_iff)%in_map_iff. easy. }
    set (th := map Q2R t) in *. set (w := s * magnitude th). set (top := - b + 3 / 2 * sum_of Rabs th).
    set (z := - ((top - (IZR window + 1) * unit) / w)).
    assert (HW : encloses W w) by (unfold W, w, th; enclose).
    assert (HT : encloses Top top) by (unfold Top, top, th; enclose).
    assert (HZ : encloses Edge z) by (unfold Edge, z, unit; enclose).
    assert (HR : encloses Rest (powerRZ 2 rest)) by apply (J.power_int_correct _ rest _ 2), I.fromZ_correct.
    apply (is_positive_sound _ w) in Hw; [| easy]. apply (is_positive_sound _ z) in Hz; [| easy].
    apply (is_positive_sound _ (IZR rest * ln 2 + z ^ 2 / 2 - ln w)) in Less; [| enclose].
    assert (Bound : w * phi z < powerRZ 2 rest).
    { apply Rle_lt_trans with (w * exp (- z ^ 2 / 2)); [generalize (phi_le_exp z); nra |].
      rewrite powerRZ_Rpower, <- (exp_ln w), <- exp_plus by lra. apply exp_increasing. lra. }
    pose proof (centres_near_top window unit whole (soft w) (- b) (powerRZ 2 rest) Hunit Sizes) as Near.
    cbv zeta in Near. rewrite Same in Near. fold top in Near. replace (length whole) with (length t) in Near by (symmetry; apply map_length).
    rewrite neuron_average by easy. apply J.mul_correct; [apply I.fromZ_correct |].
    eapply encloses_around; [apply Near | | easy].
    - intros x Below. unfold soft. rewrite E_relu_affine by easy.
      assert (Far : x / w <= - z) by (unfold z; rewrite Ropp_involutive; apply Rmult_le_compat_r; [left; now apply Rinv_0_lt_compat | easy]).
      generalize (ramp_nonneg (x / w)) (ramp_increasing _ _ Far) (ramp_le_phi z ltac:(lra)). intros. rewrite Rabs_pos_eq; nra.
    - apply J.div_correct; [| apply encloses_power, I.fromZ_correct]. apply encloses_sum. intros [i x]. cbn [fst snd].
      unfold soft. rewrite E_relu_affine by easy. apply J.mul_correct; [apply I.fromZ_correct |]. apply J.mul_correct; [easy |].
      unfold unit. apply encloses_ramp. enclose.
  Qed.
End Precision.
