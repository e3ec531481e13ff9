(** L13's H for any factor in interval arithmetic, from an untrusted coupling. *)

From Coq Require Import Reals QArith Qabs Qreals Lra Lia Psatz ZArith List Bool.
From Certsep Require Import Statements Digits.Ranges Digits.Rationals Digits.Product.Rule.
From Certsep.Ground Require Import Basics Vectors Product.
From Certsep.Depth Require Import Flip Coupling Crossings.
Import ListNotations.
Local Open Scope R_scope.

Lemma ceiling_H_by_mean f pairs d : couples f pairs -> (1 <= d)%nat ->
  ceiling_H pairs d <= sum_of (fun p => snd p * Rabs (snd (fst p))) pairs / INR d.
Proof.
  intros Coupled Hd. pose proof (lt_0_INR d Hd) as Pos. set (size := fun p : R * R => Rabs (snd p)).
  apply Rle_trans with (weighted pairs d (fun ps => / INR d ^ 2 * sum_of size ps));
    [| rewrite weighted_scal, (weighted_sum pairs size) by apply Coupled; right; unfold size; field; lra].
  apply weighted_le; [apply Coupled |]. intros ps [Length Drawn]. rewrite Forall_forall in Drawn.
  assert (Each : forall q, In q ps -> 0 < size q).
  { intros q (p & <- & Rate%(couples_apart _ _ Coupled))%Drawn%in_map_iff. apply Rabs_pos_lt. intro Zero.
    unfold rate in Rate. rewrite Zero, pow_i, Rinv_0 in Rate by lia. lra. }
  assert (exists m, 0 < m /\ sum_of size ps = INR d * m) as (m & Hm & Mean).
  { exists (sum_of size ps / INR d). split; [apply Rdiv_lt_0_compat; [| easy] | field; lra]. destruct ps as [| q l]; [simpl in *; lia |].
    generalize (Each q (or_introl eq_refl)) (sum_of_nonneg size l (fun _ _ => Rabs_pos _)). simpl. lra. }
  assert (Tangent : sum_of (fun q => 3 / m ^ 2 - 2 / m ^ 3 * size q) ps <= sum_of rate ps).
  { apply sum_of_le. intros q Hq%Each. unfold rate. rewrite <- (pow2_abs (snd q)). fold (size q). set (x := size q) in *.
    replace (/ x ^ 2) with (3 / m ^ 2 - 2 / m ^ 3 * x + ((x - m) / (x * m)) ^ 2 * ((2 * x + m) / m)) by (field; lra).
    generalize (pow2_ge_0 ((x - m) / (x * m))) (Rdiv_lt_0_compat (2 * x + m) m ltac:(lra) Hm). generalize (((x - m) / (x * m)) ^ 2). intros. nra. }
  rewrite sum_of_minus, sum_of_scal, sum_of_const, Length, Mean in Tangent. rewrite Mean.
  replace (/ INR d ^ 2 * _) with (/ (INR d / m)) by (field; lra). pose proof (Rdiv_lt_0_compat _ _ Pos Hm).
  apply Rinv_le_contravar; [easy |]. rewrite <- (sqrt_pow2 (INR d / m)) by lra. apply sqrt_le_1_alt.
  eapply Rle_trans; [| apply Rmult_le_compat_l, Tangent; lra]. right. field. lra.
Qed.

Lemma at_most x y : Qle_bool x y = true -> Q2R x <= Q2R y.
Proof. intro. now apply Qle_Rle, Qle_bool_iff. Qed.

(** * Whether masses cancel at each point *)

Fixpoint merge (p : Q * Q) (l : list (Q * Q)) : list (Q * Q) :=
  match l with
  | [] => [p]
  | q :: l => if Qeq_bool (fst p) (fst q) then (fst q, Qred (snd p + snd q)) :: l else q :: merge p l
  end.
Definition cancels (l : list (Q * Q)) : bool := forallb (fun p => Qeq_bool (snd p) 0) (fold_right merge [] l).

Lemma cancels_sound l g : cancels l = true -> sum_of (fun p => Q2R (snd p) * g (Q2R (fst p))) l = 0.
Proof.
  set (term := fun p : Q * Q => _). unfold cancels. rewrite forallb_forall. intro Zero. transitivity (sum_of term (fold_right merge [] l)).
  - clear Zero. induction l as [| p l IH]; [easy |]. cbn [fold_right]. rewrite sum_of_cons, IH. clear IH.
    induction (fold_right merge [] l) as [| q r IH]; [easy |]. cbn [merge]. destruct Qeq_bool eqn:Same; rewrite !sum_of_cons; [| lra].
    apply Qeq_bool_eq, Qeq_eqR in Same. generalize (sum_of term r). intro. unfold term. cbn [fst snd]. rewrite Q2R_red, Q2R_plus, Same. ring.
  - rewrite (sum_of_ext _ (fun _ => 0)), sum_of_const; [ring |]. intros p Is%Zero%Qeq_bool_eq%Qeq_eqR. unfold term. rewrite Is, RMicromega.Q2R_0. ring.
Qed.

Definition real_pairs (l : list (Q * Q * Q)) : coupling := map (fun p => (Q2R (fst (fst p)), Q2R (snd (fst p)), Q2R (snd p))) l.

Definition couples' (f : list (Q * Q)) (l : list (Q * Q * Q)) : bool :=
  forallb (fun p => Qle_bool 0 (snd p) && negb (Qeq_bool (snd (fst p)) 0)) l
  && cancels ((0, - (1)) :: map (fun p => (0, snd p)) l)%Q
  && cancels (f ++ flat_map (fun '(m, h, w) => [(m + h, - w * (Qmake 1 2)); (m - h, w * (Qmake 1 2))]%Q) l).

Lemma couples_sound f l : couples' f l = true -> couples (reals f) (real_pairs l).
Proof.
  intros [[Each Total]%andb_prop Sides]%andb_prop. rewrite forallb_forall in Each. split.
  - intros ? (p & <- & [Pos%at_most _]%Each%andb_prop)%in_map_iff. now rewrite RMicromega.Q2R_0 in Pos.
  - apply (cancels_sound _ (fun _ => 1)) in Total. rewrite sum_of_cons, sum_of_map in Total. cbn [snd] in Total.
    rewrite sum_of_scal_r, Q2R_opp, RMicromega.Q2R_1 in Total. unfold real_pairs. rewrite sum_of_map. cbn [snd]. lra.
  - intros ? (p & <- & [_ Apart%negb_true_iff%Qeq_bool_neq]%Each%andb_prop)%in_map_iff. apply Rinv_0_lt_compat. cbn [fst snd].
    rewrite <- Rsqr_pow2. apply Rsqr_pos_lt. contradict Apart. apply eqR_Qeq. now rewrite RMicromega.Q2R_0.
  - intro g. apply (cancels_sound _ g) in Sides. rewrite sum_of_app, sum_of_flat_map in Sides. unfold reals, real_pairs. rewrite !sum_of_map. cbn [fst snd].
    apply Rminus_diag_uniq. rewrite <- Sides. apply Rplus_eq_compat_l. rewrite <- (Rmult_1_l (sum_of _ l)), Ropp_mult_distr_l, <- sum_of_scal.
    apply sum_of_ext. intros [[m h] w] _. cbn [sum_of fold_right fst snd]. rewrite !Q2R_mult, Q2R_opp, Q2R_plus, Q2R_minus.
    change (Q2R (Qmake 1 2)) with (1 * / 2). field.
Qed.

Section Precision.
  Context {p : Precision}.

  Definition sum_of' {A} (G : A -> range) (l : list A) : range := fold_right (fun a S => G a + S)%range (#0)%range l.

  Lemma encloses_sum_of {A} (G : A -> range) g l : (forall a, encloses (G a) (g a)) -> encloses (sum_of' G l) (sum_of g l).
  Proof. intro Each. induction l; [apply I.fromZ_correct | apply J.add_correct; [apply Each | assumption]]. Qed.

  (** Two upper bounds on H. No half distance is past [largest]. *)
  Definition ceilings' (l : list (Q * Q * Q)) (largest : Q) (d : nat) : list range :=
   (let Rate e := #1 / square' (ratio (snd (fst e))) in
    let Mean := sum_of' (fun e => ratio (snd e) * Rate e) l in
    let Spread := sum_of' (fun e => ratio (snd e) * square' (Rate e / Mean - #1)) l in
    let Least := #1 / (sqrt' Mean * ratio largest) in
    [sum_of' (fun e => ratio (snd e) * abs' (ratio (snd (fst e)))) l / count d;
     if is_positive Mean && is_positive (ratio largest) && forallb (fun e => Qle_bool (Qabs (snd (fst e))) largest) l
     then (#1 + (Least + #2) / (#2 * Least * square' (Least + #1)) * Spread / count d) / (count d * sqrt' Mean) else I.nai])%range.

  (** Each falls at least as fast as 1/d. *)
  Theorem ceilings_from f l largest d n : couples f (real_pairs l) -> (1 <= d <= n)%nat ->
    Forall (known (fun h => ceiling_H (real_pairs l) n <= INR d * h * (1 / INR n))) (ceilings' l largest d).
  Proof.
    intros Coupled [Hd Hn]. pose proof (lt_0_INR d Hd). pose proof (le_INR _ _ Hn). unfold ceilings'. set (Mean := sum_of' (fun e => ratio (snd e) * (#1 / _))%range l).
    set (Spread := sum_of' (fun e => ratio (snd e) * square' _)%range l).
    set (lambda := sum_of (fun p => snd p * rate (fst p)) (real_pairs l)).
    set (v := sum_of (fun p => snd p * (rate (fst p) / lambda - 1) ^ 2) (real_pairs l)).
    assert (Rate : forall q, rate q = 1 / snd q ^ 2) by (intro; symmetry; apply Rmult_1_l).
    assert (HM : encloses Mean lambda).
    { unfold lambda, real_pairs. rewrite sum_of_map. apply encloses_sum_of. intro. rewrite Rate. cbn [fst snd]. enclose. }
    assert (HV : encloses Spread v).
    { unfold v, real_pairs. rewrite sum_of_map. apply encloses_sum_of. intro. rewrite Rate. cbn [fst snd]. enclose. }
    assert (Same : forall u w, u <= w -> u / INR n <= INR d * (w / INR d) * (1 / INR n)).
    { intros u w Le. replace (_ * (1 / _)) with (w / INR n) by (field; lra). apply Rmult_le_compat_r; [left; apply Rinv_0_lt_compat |]; lra. }
    apply Forall_cons; [| apply Forall_cons; [| apply Forall_nil]].
    - eexists (_ / INR d). split; [eapply Rle_trans; [apply (ceiling_H_by_mean f _ n Coupled); lia | apply Same, Rle_refl] |].
      enclose_operation; [| enclose].
      unfold real_pairs. rewrite sum_of_map. apply encloses_sum_of. intro. cbn [fst snd]. enclose.
    - destruct andb eqn:Ok; [| exists (ceiling_H (real_pairs l) n * INR n / INR d); split; [right; field; lra | enclose]].
      apply andb_prop in Ok as [[Pos Large]%andb_prop Each].
      apply (fun P => is_positive_sound _ _ P HM) in Pos. apply (fun P => is_positive_sound _ _ P (encloses_ratio largest)) in Large.
      pose proof (sqrt_lt_R0 _ Pos). rewrite forallb_forall in Each. set (r := 1 / (sqrt lambda * Q2R largest)).
      assert (Hr : 0 < r) by (apply Rdiv_lt_0_compat; nra).
      exists ((1 + curvature r * v / INR d) / (INR d * sqrt lambda)). split; [| unfold curvature, r; enclose].
      eapply Rle_trans; [apply (ceiling_H_at_most f _ Coupled n lambda v r ltac:(lia) Pos Hr eq_refl eq_refl) |].
      + unfold r. intros q In. pose proof (couples_apart _ _ Coupled q In) as Apart%Rinv_0_lt_compat.
        apply in_map_iff in In as (e & <- & Le%Each%at_most). rewrite Q2R_abs in Le. unfold rate in *. rewrite Rinv_inv in Apart. cbn [fst snd] in *.
        rewrite <- (pow2_sqrt lambda) at 2 by lra. replace (_ * sqrt lambda ^ 2) with (/ Q2R largest ^ 2) by (field; lra).
        apply Rinv_le_contravar; [assumption |]. clear - Le. split_Rabs; nra.
      + assert (0 < curvature r) by (apply Rdiv_lt_0_compat; [| apply Rmult_lt_0_compat]; nra).
        assert (0 <= v) by (apply sum_of_nonneg; intros q In; apply Rmult_le_pos; [now apply Coupled | apply pow2_ge_0]).
        rewrite !(Rmult_comm _ (sqrt lambda)). unfold Rdiv at 1 3. rewrite !Rinv_mult, <- !(Rmult_assoc _ (/ sqrt lambda)).
        apply Same, Rmult_le_compat_r; [left; now apply Rinv_0_lt_compat |].
        apply Rplus_le_compat_l, Rmult_le_compat_l, Rinv_le_contravar; nra.
  Qed.

  Corollary ceilings_known f l largest d : couples f (real_pairs l) -> (1 <= d)%nat ->
    Forall (known (Rle (ceiling_H (real_pairs l) d))) (ceilings' l largest d).
  Proof.
    intros Coupled Hd. generalize (ceilings_from f l largest d d Coupled (conj Hd (le_n d))). apply Forall_impl. intros X (h & Le & In).
    exists h. split; [| exact In]. apply (Rle_trans _ _ _ Le). right. field. apply not_0_INR. lia.
  Qed.
End Precision.
