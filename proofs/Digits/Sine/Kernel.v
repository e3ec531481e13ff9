(** D_H and D_NTK of the sine pair. The work is at most a few thousand steps, however large K is. *)

From Coq Require Import Reals QArith Qreals ZArith Lra Lia Psatz Bool.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Meaning.
From Certsep.Sine Require Import Calculus Energy Sphere Laplace Kernel.
From Certsep.Digits Require Import Ranges Sine.Arithmetic.
Local Open Scope R_scope.

(** The integrals of the exponential, of k a, of G and of k^2 G. *)
Record integrals := { of_X : range; of_ka : range; of_G : range; of_kkG : range }.

Section Precision.
  Context {p : Precision}.

  (** A recurrence from m to m + 2, run from 0 or 1 up to n. *)
  Definition by_twos (n : nat) (step : range -> range -> range) (Even Odd : range) : range :=
    let First := count (Nat.b2n (Nat.odd n)) in
    loop (Nat.div2 n) (fun J => step (#2 * J + First)%range) (if Nat.odd n then Odd else Even).

  Lemma encloses_by_twos (f : nat -> R) n step Even Odd : encloses Even (f O) -> encloses Odd (f 1%nat) ->
    (forall m M X, encloses M (INR m) -> encloses X (f m) -> encloses (step M X) (f (2 + m)%nat)) ->
    encloses (by_twos n step Even Odd) (f n).
  Proof.
    intros ? ? Step. rewrite (Nat.div2_odd n) at 2.
    apply (loop_correct (fun j X => encloses X (f (2 * j + Nat.b2n (Nat.odd n))%nat))); [now destruct Nat.odd |].
    intros j J X _ ? ?. replace (2 * S j + _)%nat with (2 + (2 * j + Nat.b2n (Nat.odd n)))%nat by lia.
    apply Step; [| easy]. rewrite plus_INR, mult_INR. change (INR 2) with 2. enclose.
  Qed.

  Definition wallis' (n : nat) : range := (by_twos n (fun M W => W * (M + #1) / (M + #2)) (PI' / #2) #1)%range.
  Lemma encloses_wallis k n : 0 < k -> encloses (wallis' n) (moment k n 0).
  Proof.
    intro. apply (encloses_by_twos (fun n => moment k n 0)); intros;
      [rewrite moment_circle | rewrite moment_globe | rewrite moment_wallis by easy]; enclose.
  Qed.

  Definition laplace' (Z : range) (n L : nat) : range :=
   (let Fall := exp' (- Z) in let Root := sqrt' (#2 * Z) in let N := count n in
    let next M Gauss := far_plus ((M + #1) * Gauss) (- Fall) / (#2 * Z) in
    let Half := sqrt' (#2 * PI') / Root / #2 in let Tail := #2 * Fall / Root in
    let First := by_twos n next (far_plus Half (I.join (- Tail) Tail)) (far_plus #1 (- Fall) / (#2 * Z)) in
    let Run := loop L (fun J '(Gauss, Binomial, Sum) =>
      let Gauss := next (#2 * J + N) Gauss in let Binomial := Binomial * (#2 * J + #1) / (#2 * J + #2) in
      (Gauss, Binomial, Sum + Binomial * Gauss)) (First, #1, #1 * First) in
    let m := (S (2 * L) + n)%nat in
    around (snd Run) (PI' * (#2 * count L + #1) * power (sqrt' (count m / (#2 * Z) * exp' #(-1))) m))%range.

  Lemma encloses_laplace Z z n L : 0 < z -> encloses Z z -> encloses (laplace' Z n L) (laplace z n).
  Proof.
    intros Hz HZ. apply (encloses_around _ _ _ _ _ (laplace_series z Hz n L)); [| unfold peak; enclose].
    set (First := by_twos _ _ _ _). assert (encloses First (gauss z n)).
    { apply encloses_by_twos; [| rewrite gauss_1 by easy; enclose | intros; rewrite gauss_step by easy; enclose].
      rewrite <- (Rplus_minus (sqrt (2 * PI) / sqrt (2 * z) / 2) (gauss z 0)). apply encloses_far_plus; [enclose |].
      refine (encloses_join _ _ _ _ _ _ _ (proj1 (Rcomplements.Rabs_le_between _ _) (gauss_0 z Hz))); enclose. }
    clearbody First. apply (loop_correct (fun j State => encloses (fst (fst State)) (gauss z (2 * j + n))
      /\ encloses (snd (fst State)) (binomial j) /\ encloses (snd State) (sum_f_R0 (fun j => binomial j * gauss z (2 * j + n)) j))).
    - cbn [fst snd sum_f_R0 binomial Nat.mul Nat.add]. enclose_each.
    - intros j J [[Gauss Binomial] Sum] _ ? (? & ? & ?). cbn [fst snd sum_f_R0 binomial] in *.
      replace (2 * S j + n)%nat with (2 + (2 * j + n))%nat by lia. rewrite gauss_step, plus_INR, mult_INR by easy.
      change (INR 2) with 2. enclose_each.
  Qed.

  Section Copy.
    Variables (Lambda Mu KK : range) (n : nat).

    Definition by_series (terms : nat) : integrals :=
     (let N := count n in let next J Moment := Moment * KK * (#2 * J + #1) / (#2 * J + N + #2) in
      let M0 := wallis' n in let M1 := next #0 M0 in let M2 := next #1 M1 in let One := #1 / (#0 + #1) in
      let '(E, C, _, _, Sums) := loop terms (fun J '(E, C, M1, M2, Sums) =>
        let E := E * Mu / (J + #1) in let C := (Lambda * C + E) / (#2 * J + #3) in
        let M3 := next (J + #1 + #1) M2 in let D := C / (J + #1 + #1) in
        (E, C, M2, M3, Build_integrals (of_X Sums + E * M1) (of_ka Sums + C * M2) (of_G Sums + D * M2) (of_kkG Sums + D * M3)))
        (#1, #1, M1, M2, Build_integrals (#1 * M0) (#1 * M1) (One * M1) (One * M2)) in
      let Last := power KK terms in let Small := #2 * Mu * KK * E * Last in let B := Small + Lambda * KK * C * Last in
      let Size := exp' (Mu * KK) * M0 in let Scale := exp' (- (Mu * KK)) in
      Build_integrals (Scale * around (of_X Sums) (Small * Size)) (Scale * around (of_ka Sums) (KK * B * Size))
        (Scale * around (of_G Sums) (#2 * KK * B * Size)) (Scale * around (of_kkG Sums) (KK * (#2 * KK * B) * Size)))%range.

    (** Starts from crude bounds, 2 steps dimensions higher. The state also has the integral of k^2 times the exponential. *)
    Definition by_descent (steps terms : nat) : integrals :=
     (let top := (2 * steps + n)%nat in let Top := count top in let X := laplace' (Mu * KK) top terms in
      let crude Bound := I.join (- (Bound * X)) (Bound * X) in
      snd (loop steps (fun J '(KKX, Above) =>
        let Step := KK / (Top - #2 * J - #2 + #1) in
        let KKX := Step * (of_X Above + #2 * Mu * KKX) in let KKG := Step * (of_G Above + #2 * of_ka Above) in
        (KKX, Build_integrals (of_X Above + KKX / KK) (Step * (of_X Above + Lambda * of_ka Above)) (of_G Above + KKG / KK) KKG))
        (KK * (X - laplace' (Mu * KK) (2 + top) terms), Build_integrals X (crude KK) (crude (#2 * KK)) (crude (KK * (#2 * KK))))))%range.

    Variables (ell s lambda mu : R) (a G : R -> R).
    Local Notation K := (ell / s).
    Hypotheses (K_pos : 0 < K) (Pair : owen_pair lambda mu a G) (Rates : 0 < lambda <= 2 * mu).
    Hypotheses (HL : encloses Lambda lambda) (HM : encloses Mu mu) (HK : encloses KK (K ^ 2)).
    Local Notation X := (fun k => exp (mu * k ^ 2)).
    Local Notation scaled := (scaled ell s mu).

    Definition has_integrals (m : nat) (S : integrals) : Prop :=
      encloses (of_X S) (scaled m X) /\ encloses (of_ka S) (scaled m (fun k => k * a k))
      /\ encloses (of_G S) (scaled m G) /\ encloses (of_kkG S) (scaled m (fun k => k ^ 2 * G k)).

    Lemma by_series_correct terms : has_integrals n (by_series terms).
    Proof.
      destruct (owen_series K K_pos lambda mu a G Pair ltac:(lra) n terms) as (EX & Ea & EG & EkkG).
      pose proof (encloses_wallis K n K_pos) as H0. unfold by_series. set (Run := loop _ _ _).
      set (e := fun j => fst (coefficients lambda mu j)). set (c := fun j => snd (coefficients lambda mu j)).
      set (Invariant := fun j '(E, C, M1, M2, Sums) => encloses E (e j) /\ encloses C (c j)
        /\ encloses M1 (moment K n (S j)) /\ encloses M2 (moment K n (S (S j)))
        /\ encloses (of_X Sums) (sum_f_R0 (fun j => e j * moment K n j) j)
        /\ encloses (of_ka Sums) (sum_f_R0 (fun j => c j * moment K n (S j)) j)
        /\ encloses (of_G Sums) (sum_f_R0 (fun j => c j / (INR j + 1) * moment K n (S j)) j)
        /\ encloses (of_kkG Sums) (sum_f_R0 (fun j => c j / (INR j + 1) * moment K n (S (S j))) j)).
      assert (Done : Invariant terms Run).
      { apply loop_correct; unfold Invariant, e, c.
        - cbn [of_X of_ka of_G of_kkG sum_f_R0 coefficients fst snd]. rewrite !moment_S by easy. cbn [INR]. enclose_each.
        - intros j J [[[[E C] M1] M2] Sums] _ ? (? & ? & ? & ? & ? & ? & ? & ?).
          cbn [of_X of_ka of_G of_kkG sum_f_R0 coefficients fst snd]. rewrite (moment_S K K_pos n (S (S j))), !S_INR. enclose_each. }
      clearbody Run. destruct Run as [[[[E C] M1] M2] Sums], Done as (? & ? & _ & _ & ? & ? & ? & ?).
      repeat split; cbn [of_X of_ka of_G of_kkG]; (apply J.mul_correct; [change (encloses (exp' (- (Mu * KK))%range) (exp (- (mu * K ^ 2)))); enclose |]);
        [apply (encloses_around _ _ _ _ _ EX) | apply (encloses_around _ _ _ _ _ Ea) | apply (encloses_around _ _ _ _ _ EG)
        | apply (encloses_around _ _ _ _ _ EkkG)]; enclose.
    Qed.

    Lemma by_descent_correct steps terms : has_integrals n (by_descent steps terms).
    Proof.
      assert (Weak : 0 <= lambda <= 2 * mu) by lra. pose proof (owen_dG _ _ _ _ Pair) as DG.
      assert (Hz : 0 < mu * K ^ 2) by (apply Rmult_lt_0_compat; nra).
      replace n with (2 * (steps - steps) + n)%nat at 1 by lia.
      apply (loop_correct (fun j State => let m := (2 * (steps - j) + n)%nat in
        encloses (fst State) (scaled m (fun k => k ^ 2 * exp (mu * k ^ 2))) /\ has_integrals m (snd State))); cbv zeta.
      - rewrite Nat.sub_0_r. set (m := (2 * steps + n)%nat). cbn [fst snd].
        assert (HX : forall m, encloses (laplace' (Mu * KK)%range m terms) (scaled m X)).
        { intro. unfold Kernel.scaled. rewrite cap_laplace. apply encloses_laplace; [easy | enclose]. }
        pose proof (HX m). pose proof (HX (2 + m)%nat). split.
        + replace (scaled m _) with (K ^ 2 * (scaled m X - scaled (2 + m) X)); [enclose |].
          unfold Kernel.scaled. rewrite (cap_square K m X) by smooth. ring.
        + destruct (owen_crude K K_pos lambda mu a G Pair Weak m) as (Ca & CG & CkkG).
          assert (Crude : forall f B b, Rabs (cap K m f) <= b * cap K m X -> encloses B b ->
            encloses (I.join (- (B * laplace' (Mu * KK) m terms)) (B * laplace' (Mu * KK) m terms))%range (scaled m f)).
          { intros f B b Size%Rcomplements.Rabs_le_between ?. apply (encloses_join _ _ (- (b * scaled m X)) (b * scaled m X)); [enclose .. |].
            unfold Kernel.scaled. generalize (exp_pos (- (mu * K ^ 2))). nra. }
          repeat split; cbn [of_X of_ka of_G of_kkG]; [easy | apply (Crude _ _ _ Ca) | apply (Crude _ _ _ CG) | apply (Crude _ _ _ CkkG)]; enclose.
      - intros j J [KKX Above] Before HJ. set (m := (2 * (steps - S j) + n)%nat).
        replace (2 * (steps - j) + n)%nat with (2 + m)%nat by lia. cbn [fst snd]. intros (? & ? & ? & ? & _).
        set (Step := (KK / _)%range). assert (encloses Step (K ^ 2 / (INR m + 1))).
        { replace (INR m) with (INR (2 * steps + n) - 2 * INR j - 2); [unfold Step; enclose |].
          replace (2 * steps + n)%nat with (m + j + j + 2)%nat by lia. rewrite (plus_INR _ 2), !(plus_INR _ j). simpl (INR 2). ring. }
        destruct (owen_descent K lambda mu a G Pair m) as (DX & Da & DkkG). clearbody Step.
        assert (Lower : forall f, everywhere_continuous f -> scaled m f = scaled (2 + m) f + scaled m (fun k => k ^ 2 * f k) / K ^ 2).
        { intros f Hf. unfold Kernel.scaled. rewrite cap_square by easy. revert K_pos. generalize K. intros. field. lra. }
        assert (Scale : forall f g h step u, cap K m f = step * (cap K (2 + m) g + u * cap K (2 + m) h) ->
          scaled m f = step * (scaled (2 + m) g + u * scaled (2 + m) h)) by (unfold Kernel.scaled; intros * ->; ring).
        apply Scale in DX, Da, DkkG. unfold has_integrals. cbn [of_X of_ka of_G of_kkG].
        rewrite (Lower X), (Lower G), DX, Da, DkkG by smooth. enclose_each.
    Qed.
  End Copy.

  (** Untrusted, for each copy: the steps of the descent, or 0 for the power series, and the terms. *)
  Definition root_mean' (Sigma Ell : range) (d : nat) (Leak T : range) (first second : nat * nat) : range :=
   (let n := (d - 2)%nat in let KK := square' (Ell / Sigma) in let V := square' Sigma in
    let Lambda := #1 / (#1 + V) in let Root := sqrt' (#1 + #2 * V) in let Density := #1 / (#2 * PI' * Root) in
    let half E '(steps, terms) :=
      let Mu := #1 / (#1 + (#1 + E) * V) in
      let S := if (steps =? 0)%nat then by_series Lambda Mu KK n terms else by_descent Lambda Mu KK n steps terms in
      exp' ((Mu - #1) * KK) * (Density * (#1 - E * (#1 - Lambda))
          * ((V + T * (V - E * KK)) / #2 * of_G S - E / #2 * of_kkG S + E * (#1 + T + V) * of_ka S)
        - E * ((#1 + T) / #2 + V) * Density * of_X S) in
    let Kept := square' (#1 + Leak) in let Step := atan' Root / PI' - #1 / #4 in
    if (2 <=? d)%nat then sqrt' (#4 / V * far_plus (Kept * far_plus (half #(-1) first) (half #1 second) / wallis' n)
      (((Kept * Step + square' (#1 - Leak) / #4) / (count n + #2) + Kept * T * (Step + #1 / #4)) * exp' (- KK) * KK))
    else I.nai)%range.

  Lemma root_mean_found (quantity : R -> Prop) Sigma Ell Leak T s ell leak t d first second :
    0 < s -> 0 < ell -> encloses Sigma s -> encloses Ell ell -> encloses Leak leak -> encloses T t ->
    (forall D, is_root_mean d (kernel_square leak ell s t) D -> quantity D) ->
    found quantity (root_mean' Sigma Ell d Leak T first second).
  Proof.
    intros Hs Hell HS HL HLeak HT Meaning. apply found_if. intros Hd%Nat.leb_le. pose proof (Rdiv_lt_0_compat _ _ Hell Hs) as K_pos.
    destruct (kernel_formula leak ell s (d - 2) Hs Hell t) as (a & G & Pairs & Is). cbv beta zeta in Is.
    replace (2 + (d - 2))%nat with d in Is by lia. apply (found_intro _ _ _ (Meaning _ Is)). clear Is.
    set (KK := square' (Ell / Sigma)%range). set (Lambda := (#1 / (#1 + square' Sigma))%range).
    assert (HK : encloses KK ((ell / s) ^ 2)) by (unfold KK; enclose).
    assert (Inverse : forall X x, encloses X x -> encloses (#1 / X)%range (/ x)) by (intros; rewrite <- Rmult_1_l; change (1 * / x) with (1 / x); enclose).
    assert (Damping : encloses Lambda (damping s)) by (apply Inverse; enclose).
    assert (Growth : forall e, encloses (#1 / (#1 + (#1 + #e) * square' Sigma))%range (growth s (IZR e))) by (intro; apply Inverse; enclose).
    assert (encloses (#1 / (#2 * PI' * sqrt' (#1 + #2 * square' Sigma)))%range (density_energy s)) by (apply Inverse; enclose).
    assert (Copy : forall e Mu steps terms, e = 1 \/ e = -1 -> encloses Mu (growth s e) -> has_integrals ell s (growth s e) (a e) (G e) (d - 2)
      (if (steps =? 0)%nat then by_series Lambda Mu KK (d - 2) terms else by_descent Lambda Mu KK (d - 2) steps terms)).
    { intros e Mu steps terms He HM. pose proof (conj (proj1 (damping_bounds s)) (damping_le_growth s e He)).
      destruct Nat.eqb; [apply by_series_correct with (damping s) | apply by_descent_correct with (damping s)]; auto. }
    destruct first as [steps terms], second as [steps' terms'].
    destruct (Copy _ _ steps terms (or_intror eq_refl) (Growth (-1)%Z)) as (? & ? & ? & ?),
      (Copy _ _ steps' terms' (or_introl eq_refl) (Growth 1%Z)) as (? & ? & ? & ?).
    pose proof (Growth 1%Z). pose proof (Growth (-1)%Z). pose proof (encloses_wallis _ (d - 2) K_pos). clear Copy Growth Inverse.
    unfold share, forcing, step_energy. apply J.sqrt_correct, J.mul_correct; [apply J.div_correct; [apply I.fromZ_correct | now apply encloses_square] |].
    apply encloses_far_plus; enclose.
  Qed.

  Definition mmd' Sigma Ell d (c : Q) := root_mean' Sigma Ell d (ratio c) (#0)%range.
  Theorem mmd_found Sigma Ell s ell d c first second : 0 < s -> 0 < ell -> encloses Sigma s -> encloses Ell ell ->
    found (is_DH (Q2R c) d (sine_at ell d s)) (mmd' Sigma Ell d c first second).
  Proof. intros. apply (root_mean_found _ _ _ _ _ s ell (Q2R c) 0); try assumption; [enclose .. | intro; now apply DH_of_root_mean]. Qed.

  Definition ntk' Sigma Ell d := root_mean' Sigma Ell d (#0)%range (#1)%range.
  Theorem ntk_found Sigma Ell s ell d first second : 0 < s -> 0 < ell -> encloses Sigma s -> encloses Ell ell ->
    found (is_DNTK d (sine_at ell d s)) (ntk' Sigma Ell d first second).
  Proof. intros. apply (root_mean_found _ _ _ _ _ s ell 0 1); try assumption; [enclose .. | intro; now apply DNTK_of_root_mean]. Qed.
End Precision.
