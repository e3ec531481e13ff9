(** The gaps of the tangent kernel's features on the sine pair (L50). They jump, so their integrals
    are worked out one coordinate after another. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Line Gaussian Expectation Integral Neurons.
From Certsep.Sine Require Import Calculus Gap Tail Energy Networks.
Import ListNotations.
Local Open Scope R_scope.

(** The step after normal noise of deviation r, and its slope. *)
Local Definition soft (r y : R) : R := if Req_EM_T r 0 then heaviside y else Phi (y / r).
Local Definition spike (r y : R) : R := phi (y / r) / r.

(** * One coordinate, with the weight p cos Kx + q sin Kx *)

Local Notation weight p q K x := (p * cos (K * x) + q * sin (K * x)).
Local Notation mass p q K k z := (exp (- K ^ 2 / 2) * (p * (1 / 2 + tail_re k z) + q * tail_im k z)).
Local Notation edge p q K k z := (exp (- K ^ 2 / 2) * crest k z * weight p q k z).
Local Ltac algebra := simpl; unfold Rdiv; field; lra.

Section Smooth.
  Variables c r : R.
  Hypotheses (r_pos : 0 < r) (Unit : c ^ 2 + r ^ 2 = 1).

  Local Lemma E_spike p q K z : E (fun x => weight p q K x * (phi ((c * x - z) / r) / r)) = edge p q K (K * c) z.
  Proof.
    apply E_unique. set (f := fun y => p * cos (K * c * z + K * r * y) + q * sin (K * c * z + K * r * y)).
    pose proof (line_integral_affine _ _ r (c * z) r_pos (E_correct f ltac:(unfold f; moderate))) as Line.
    apply (line_integral_ext _ _ _ _ (line_integral_scal (phi z) _ _ Line)); unfold f.
    - intro x. replace (K * c * z + _) with (K * x) by (field; lra).
      assert (Swap : phi z * phi ((x - c * z) / r) = phi ((c * x - z) / r) * phi x).
      { unfold phi. replace (- z ^ 2 / 2) with (- ((c * x - z) / r) ^ 2 / 2 + - x ^ 2 / 2 + - (- ((x - c * z) / r) ^ 2 / 2)).
        - rewrite !exp_plus, exp_Ropp. field. generalize sqrt_2PI_pos (exp_pos (- ((x - c * z) / r) ^ 2 / 2)). lra.
        - assert (Square : c * c = 1 - r * r) by lra. field [Square]. lra. }
      unfold Rdiv in *. ring [Swap].
    - rewrite E_lin, E_cos_affine, E_sin_affine by moderate.
      replace (- (K * r) ^ 2 / 2) with (- K ^ 2 / 2 + (K * c) ^ 2 / 2) by nra. rewrite exp_plus. ring.
  Qed.

  Local Lemma E_by_stein p q K z : E (fun x => x * (weight p q K x * Phi ((c * x - z) / r)))
    = K * E (fun x => weight q (- p) K x * Phi ((c * x - z) / r)) + c * edge p q K (K * c) z.
  Proof.
    rewrite <- E_spike, <- E_lin by moderate. apply E_stein; [| moderate ..]. intro. derive. unfold Rminus, Rdiv. ring.
  Qed.

  Local Lemma E_Phi z : E (fun x => Phi ((c * x - z) / r)) = 1 - Phi z.
  Proof.
    set (f := fun z => E (fun x => Phi ((c * x - z) / r))). assert (D : forall z : R, is_derive f z (- phi z)).
    { clear z. intro z. evar_last; [apply (E_derive (fun z x => Phi ((c * x - z) / r)) (fun z x => -1 * (phi ((c * x - z) * / r) * / r)));
        [intro; moderate | steady | intros; derive; unfold Rminus; ring] |].
      rewrite E_scal, (E_ext _ (fun x => weight 1 0 0 x * (phi ((c * x - z) / r) / r))), E_spike; [| | moderate].
      - rewrite !Rmult_0_l, cos_0. replace (- 0 ^ 2 / 2) with 0 by field. replace (0 ^ 2 / 2) with 0 by field. rewrite exp_0. as_reals. ring.
      - intro. rewrite !Rmult_0_l, cos_0. unfold Rdiv. ring. }
    assert (Odd : E (fun x => Phi ((c * x - 0) / r) - 1 / 2) = 0).
    { apply E_odd; [moderate |]. intro. replace ((c * - x - 0) / r) with (- ((c * x - 0) / r)) by (field; lra). rewrite Phi_opp. lra. }
    rewrite E_minus, E_const in Odd by moderate. fold (f z) (f 0) in *.
    generalize (constant_of_derive (fun z => f z + Phi z) z 0 ltac:(intro; derive; ring)). rewrite Phi_0. lra.
  Qed.

  Local Lemma E_soft p q K z : E (fun x => weight p q K x * Phi ((c * x - z) / r)) = mass p q K (K * c) z.
  Proof.
    set (f := fun K => E (fun x => weight p q K x * Phi ((c * x - z) / r))). fold (f K).
    assert (D : forall K : R, is_derive f K (- K * f K + c * edge q (- p) K (K * c) z)).
    { clear K. intro K. evar_last; [apply (E_derive (fun K x => weight p q K x * Phi ((c * x - z) / r))
        (fun K x => x * (weight q (- p) K x * Phi ((c * x - z) / r)))); [intro; moderate | steady | intros; derive; ring] |].
      rewrite E_by_stein. f_equal. unfold f. rewrite <- !E_scal by moderate. apply E_ext. intro. ring. }
    set (g := fun K => exp (K ^ 2 / 2) * f K - (p * (1 / 2 + tail_re (K * c) z) + q * tail_im (K * c) z)).
    enough (Zero : g K = 0) by (apply Rminus_diag_uniq in Zero as <-; pose proof (bell_inverse K) as One; ring [One]).
    rewrite (constant_of_derive g K 0).
    - unfold g, f. rewrite Rmult_0_l, tail_re_0, tail_im_0, (E_ext _ (fun x => p * Phi ((c * x - z) / r))), E_scal, E_Phi;
        [| moderate | intro; rewrite Rmult_0_l, cos_0, sin_0; ring].
      replace (0 ^ 2 / 2) with 0 by field. rewrite exp_0. lra.
    - intro k. unfold g. clearbody f. derive. generalize (bell_inverse k). simpl. unfold Rdiv. intro One. field [One].
  Qed.
End Smooth.

Lemma sharp_lines p q K z :
  line_integral (fun x => weight p q K x * heaviside (x - z) * phi x) (mass p q K K z)
  /\ line_integral (fun x => x * (weight p q K x * heaviside (x - z)) * phi x) (K * mass q (- p) K K z + edge p q K K z).
Proof.
  generalize (bell_inverse K). generalize (exp (- K ^ 2 / 2)). intros e One.
  assert (From : forall (F f : R -> R) u v w, moderate w -> (forall x, F x = u * (1 / 2 + tail_re K x) + v * tail_im K x + w x * phi x) ->
    (forall x : R, is_derive F x (- (f x * phi x))) -> (forall x, continuous (fun x => f x * phi x) x) ->
    line_integral (fun x => f x * heaviside (x - z) * phi x) (F z)).
  { intros F f u v w Hw Form D Hf. replace (F z) with (0 - - F z) by ring.
    apply (line_integral_derive_from (fun x => - F x) (fun x => f x * phi x)); try easy;
      [intros; unfold heaviside; destruct Rlt_dec; lra .. | intro; derive; ring |].
    replace (Finite 0) with (Rbar_opp (0 + 0)) by (simpl; f_equal; ring). apply is_lim_opp.
    eapply is_lim_ext; [intro; symmetry; apply Form | apply is_lim_plus'; [apply tail_limit | now apply moderate_phi_lim]]. }
  split.
  - apply (From (fun z => e * (p * (1 / 2 + tail_re K z) + q * tail_im K z)) (fun x => weight p q K x) (e * p) (e * q) (fun _ => 0));
      [moderate | intro; ring | intro; derive; ring [One] | smooth].
  - eapply line_integral_ext; [apply (From (fun z => K * e * (q * (1 / 2 + tail_re K z) - p * tail_im K z) + weight p q K z * phi z)
      (fun x => x * weight p q K x) (K * e * q) (- K * e * p) (fun x => weight p q K x)) | intro; cbv beta; ring | ring [One]];
      [moderate | intro; ring | intro; derive; ring [One] | smooth].
Qed.

Local Lemma lines p q K c r a m : 0 <= r -> 0 < m -> c ^ 2 + r ^ 2 = m ^ 2 -> let k := K * (c / m) in let z := - a / m in
  line_integral (fun x => weight p q K x * soft r (a + c * x) * phi x) (mass p q K k z)
  /\ line_integral (fun x => x * (weight p q K x * soft r (a + c * x)) * phi x) (K * mass q (- p) K k z + c / m * edge p q K k z)
  /\ forall u, (r = 0 -> u = 0) -> line_integral (fun x => u * (weight p q K x * spike r (a + c * x) * phi x)) (u * (edge p q K k z / m)).
Proof.
  intros Hr Hm Size k z. unfold soft. destruct Req_EM_T as [-> | Some].
  - assert (Step : forall y, heaviside (m * y) = heaviside y) by (intro; unfold heaviside; repeat destruct Rlt_dec; nra).
    rewrite <- and_assoc. split; [| intros u ->; [| easy]; apply (line_integral_ext _ _ _ _ (line_integral_scal 0 _ _ phi_integral)); intros; ring].
    assert (c = m \/ c = - m) as [-> | ->] by (apply Rsqr_eq; unfold Rsqr; lra).
    + replace k with K by (unfold k; field; lra). destruct (sharp_lines p q K z) as [Mass First].
      split; [apply (line_integral_ext _ _ _ _ Mass) | apply (line_integral_ext _ _ _ _ First)]; try (field; lra);
        intro x; rewrite <- Step; now replace (m * (x - z)) with (a + m * x) by (unfold z; field; lra).
    + replace k with (- K) by (unfold k; field; lra).
      destruct (sharp_lines p q (- K) z) as [Mass%line_integral_reflect First%line_integral_reflect%(line_integral_scal (-1))].
      replace (- (- K) ^ 2 / 2) with (- K ^ 2 / 2) in * by field.
      split; [apply (line_integral_ext _ _ _ _ Mass) | apply (line_integral_ext _ _ _ _ First)]; try (field; lra);
        intro x; rewrite <- Step, Rmult_opp_opp, phi_even; replace (m * (- x - z)) with (a + - m * x) by (unfold z; field; lra); ring.
  - assert (Pos : 0 < r / m) by (apply Rdiv_lt_0_compat; lra).
    assert (Unit : (c / m) ^ 2 + (r / m) ^ 2 = 1) by (field_simplify_eq; lra).
    assert (Same : forall x, (c / m * x - z) / (r / m) = (a + c * x) / r) by (intro; unfold z; field; lra).
    unfold k, spike. rewrite <- !(E_soft _ _ Pos Unit), <- (E_by_stein _ _ Pos Unit), <- (E_spike _ _ Pos Unit).
    split; [| split; [| intros u _; apply line_integral_scal; unfold Rdiv at 3; rewrite Rmult_comm, <- E_scal by moderate]];
      (eapply line_integral_ext; [apply E_correct | | reflexivity]; [moderate | intro; cbv beta; rewrite Same; field; lra]).
Qed.

(** * The other coordinates *)

Local Fixpoint bells (x : vector) : R := match x with [] => 1 | y :: x => phi y * bells x end.

Local Lemma magnitude_cons c r : c ^ 2 + magnitude r ^ 2 = magnitude (c :: r) ^ 2.
Proof. rewrite !magnitude_sqr, dot_cons. ring. Qed.

Local Lemma short_coordinates t : magnitude t = 0 -> forall i, nth i t 0 = 0.
Proof.
  induction t as [| c r IH]; intros Zero [| i]; try easy; generalize (magnitude_cons c r); rewrite Zero; intro; [| apply IH]; simpl; nra.
Qed.

(** An integral over one more coordinate. *)
Local Lemma one_more d (g : R -> vector -> R) (u inner : R -> R) (h : vector -> R) v :
  (forall y, integral d (fun x => g y x * bells x) (inner y)) -> (forall y x, h (y :: x) = u y * g y x) ->
  line_integral (fun y => u y * inner y * phi y) v -> integral (S d) (fun x => h x * bells x) v.
Proof.
  intros Inner Split Outer. eexists. split; [intro y | exact Outer].
  apply (integral_ext _ _ _ _ _ (integral_scal _ (u y * phi y) _ _ (Inner y))); intros; [rewrite Split; simpl |]; ring.
Qed.

Local Lemma noise t : forall a,
  integral (length t) (fun x => heaviside (a + dot t x) * bells x) (soft (magnitude t) a) /\ forall i,
  integral (length t) (fun x => nth i x 0 * heaviside (a + dot t x) * bells x) (nth i t 0 * spike (magnitude t) a).
Proof.
  induction t as [| c r IH]; intro a.
  { unfold soft, magnitude. cbn. rewrite sqrt_0, Rplus_0_r. destruct Req_EM_T; [| easy]. split; [| intros []]; ring. }
  pose proof (magnitude_cons c r) as Size. set (m := magnitude (c :: r)) in *.
  assert (Lines : line_integral (fun y => 1 * soft (magnitude r) (a + c * y) * phi y) (soft m a)
    /\ line_integral (fun y => y * soft (magnitude r) (a + c * y) * phi y) (c * spike m a)
    /\ forall i, line_integral (fun y => 1 * (nth i r 0 * spike (magnitude r) (a + c * y)) * phi y) (nth i r 0 * spike m a)).
  { destruct (magnitude_nonneg (c :: r)) as [Pos | Zero]; fold m in Pos || fold m in Zero.
    - destruct (lines 1 0 0 c _ a m (magnitude_nonneg r) Pos Size) as (Mass & First & Slope).
      split; [| split; [| intro i; specialize (Slope _ (fun Zero => short_coordinates r Zero i))]];
        [apply (line_integral_ext _ _ _ _ Mass) | apply (line_integral_ext _ _ _ _ First) | apply (line_integral_ext _ _ _ _ Slope)];
        intros; rewrite !Rmult_0_l, cos_0 || rewrite !Rmult_0_l; try ring;
        replace (- 0 ^ 2 / 2) with 0 by field; try replace (0 ^ 2 / 2) with 0 by field;
        rewrite exp_0, ?tail_re_0, Ropp_div, ?Phi_opp, ?phi_even; unfold soft, spike; try destruct Req_EM_T; lra.
    - rewrite <- Zero in *. assert (c = 0 /\ magnitude r = 0) as [-> Short] by (split; nra). rewrite Short.
      split; [| split; [| intro i; rewrite (short_coordinates r Short)]].
      + apply (line_integral_ext _ _ _ _ (line_integral_scal (soft 0 a) _ _ phi_integral)); intros; rewrite ?Rmult_0_l, ?Rplus_0_r; ring.
      + apply (line_integral_ext _ _ _ _ (line_integral_scal (soft 0 a) _ _ (E_correct _ moderate_id))); intros;
          rewrite ?E_id, ?Rmult_0_l, ?Rplus_0_r; ring.
      + apply (line_integral_ext _ _ _ _ (line_integral_scal 0 _ _ phi_integral)); intros; ring. }
  destruct Lines as (Mass & First & Slope). split; [| intros [| i]].
  - refine (one_more _ _ _ _ _ _ (fun y => proj1 (IH (a + c * y))) _ Mass). intros. rewrite dot_cons, Rplus_assoc. ring.
  - refine (one_more _ _ _ _ _ _ (fun y => proj1 (IH (a + c * y))) _ First). intros. now rewrite dot_cons, Rplus_assoc.
  - refine (one_more _ _ _ _ _ _ (fun y => proj2 (IH (a + c * y)) i) _ (Slope i)). intros. rewrite dot_cons, Rplus_assoc. simpl. ring.
Qed.

(** * The gaps *)

Local Lemma integral_rescaled s d : 0 < s -> forall f v, integral d f v -> integral d (fun x => s ^ d * f (map (Rmult s) x)) v.
Proof.
  intro Hs. induction d as [| d IH]; intros f v; [simpl; lra |]. intros (inner & Inner & Outer).
  exists (fun y => s * inner (s * y)). split.
  - intro y. apply (integral_ext _ _ _ _ _ (integral_scal _ s _ _ (IH _ _ (Inner (s * y))))); intros; simpl; ring.
  - apply (line_integral_ext _ _ _ _ (line_integral_affine _ _ _ 0 (Rinv_0_lt_compat s Hs) Outer)); [| easy].
    intro y. f_equal; [| f_equal]; field; lra.
Qed.

Local Lemma standard_gap ell s d f g v : 0 < s -> integral d (fun z => g z * bells z) v ->
  (forall x, g (map (Rmult s) x) = f x * 2 * sin (ell * hd 0 x)) -> gap d (sine_at ell d s) f v.
Proof.
  intros Hs Standard Same. apply (integral_ext _ _ _ _ _ (integral_rescaled s d Hs _ _ Standard)); [| easy].
  intros x <-. unfold sine_at. rewrite Same, (Rmult_assoc 2), <- centred_density by easy.
  replace (normal_density _ _ x) with (s ^ length x * bells (map (Rmult s) x)); [ring |].
  clear - Hs. induction x as [| y x IH]; simpl; [ring |]. rewrite <- IH. replace ((y - 0) / / s) with (s * y) by (field; lra). field. lra.
Qed.

Local Lemma nth_scal u t i : nth i (map (Rmult u) t) 0 = u * nth i t 0.
Proof. rewrite <- (Rmult_0_r u) at 1. apply map_nth. Qed.

Local Lemma Forall2_coordinates {A} (P : A -> R -> Prop) t : forall f, (forall i, P (f i) (nth i t 0)) -> Forall2 P (map f (seq 0 (length t))) t.
Proof.
  induction t as [| c t IH]; intros f Each; [constructor |]. cbn [length seq map]. rewrite <- seq_shift, map_map.
  constructor; [apply (Each O) | apply IH; intro i; apply (Each (S i))].
Qed.

Theorem tangent_gaps ell s d t b : 0 < s -> length t = d -> magnitude t = 1 -> let K := ell / s in exists gaps,
  Forall2 (gap d (sine_at ell d s)) (tangent_features d t b) gaps /\
  dot gaps gaps = unit_gap 0 ell s (hd 0 t) b ^ 2 + (2 / s * exp (- K ^ 2 / 2)) ^ 2 * tangent_terms s (K ^ 2) (K * hd 0 t) b.
Proof.
  intros Hs <- Unit K. destruct t as [| c r]; [unfold magnitude in Unit; cbn in Unit; rewrite sqrt_0 in Unit; lra |].
  pose proof (magnitude_cons c r) as Size. rewrite Unit in Size. set (a := - (s * b)). cbn [hd].
  assert (Lines := fun q => lines 0 q K c _ a 1 (magnitude_nonneg r) Rlt_0_1 Size). cbv zeta in Lines.
  replace (c / 1) with c in Lines by field. replace (- a / 1) with (s * b) in Lines by (unfold a; field).
  assert (Step : forall x, heaviside (a + dot (c :: r) (map (Rmult s) x)) = heaviside (dot (c :: r) x - b)).
  { intro x. rewrite dot_comm, dot_scal_l, dot_comm. unfold heaviside, a. repeat destruct Rlt_dec; nra. }
  assert (Wave : forall x, sin (K * hd 0 (map (Rmult s) x)) = sin (ell * hd 0 x)) by (intros []; f_equal; unfold K; simpl; field; lra).
  exists (unit_gap 0 ell s c b :: mass 0 2 K (K * c) (s * b)
    :: K * mass (2 / s) (- 0) K (K * c) (s * b) + c * edge 0 (2 / s) K (K * c) (s * b)
    :: map (Rmult (edge 0 (2 / s) K (K * c) (s * b))) r). split.
  - apply Forall2_cons; [| apply Forall2_cons].
    + apply (gap_ext _ _ _ _ _ _ (unit_gap_correct 0 ell s _ Hs (c :: r) b eq_refl Unit)); [| easy]. intros. unfold leaky, one_neuron. ring.
    + apply (standard_gap _ _ _ _ (fun z => 2 * sin (K * hd 0 z) * heaviside (a + dot (c :: r) z))); [easy | | intro; rewrite Step, Wave; ring].
      refine (one_more _ _ _ _ _ _ (fun y => proj1 (noise r (a + c * y))) _ (proj1 (Lines 2))).
      intros. rewrite dot_cons, Rplus_assoc. simpl. ring.
    + set (gaps := _ :: map _ r). replace (length (c :: r)) with (length gaps) at 3 by (simpl; now rewrite map_length).
      apply Forall2_coordinates. intro i. destruct (Lines (2 / s)) as (_ & First & Slope).
      apply (standard_gap _ _ _ _ (fun z => 2 / s * sin (K * hd 0 z) * nth i z 0 * heaviside (a + dot (c :: r) z)));
        [easy | | intro; rewrite Step, Wave, nth_scal; field; lra]. destruct i as [| i]; cbn [nth gaps].
      * apply (one_more _ _ (fun y => y * weight 0 (2 / s) K y) _ _ _ (fun y => proj1 (noise r (a + c * y))));
          [intros; rewrite dot_cons, Rplus_assoc; simpl; ring | apply (line_integral_ext _ _ _ _ First); intros; ring].
      * apply (one_more _ _ (fun y => weight 0 (2 / s) K y) _ _ _ (fun y => proj2 (noise r (a + c * y)) i));
          [intros; rewrite dot_cons, Rplus_assoc; simpl; ring |].
        apply (line_integral_ext _ _ _ _ (Slope _ (fun Zero => short_coordinates r Zero i))); intros; rewrite ?nth_scal; field; lra.
  - rewrite !dot_cons, dot_scal_l, dot_comm, dot_scal_l, <- magnitude_sqr. replace (magnitude r ^ 2) with (1 - c ^ 2) by lra.
    unfold tangent_terms. field. lra.
Qed.
