(** A two-layer network with a smooth activation on the sine pair. Each neuron is projected on its own direction. *)

From Coq Require Import Reals QArith Qabs Qreals Lra Lia Psatz ZArith List Bool.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Neurons.
From Certsep.Digits Require Import Rationals Ranges Far Norms Triangle Parity.Fixed Smooth.Rule Smooth.Network.
From Certsep.Smooth Require Import Activations Series Laws.
From Certsep Require Digits.Sine.Gaps.
Import ListNotations.
Local Open Scope R_scope.

Definition by_signs (a : smooth) (e : shape) : Q * shape :=
  let (t, b) := e in ((sign_of (hd 0 t) * flip_of (S (quarter a)) b)%Q, (t, Qabs b)).

Definition same_sizes (e f : shape) : bool :=
  Qeq_bool (snd e) (snd f) && Qeq_bool (Qabs (hd 0 (fst e)))%Q (Qabs (hd 0 (fst f)))%Q
  && Qeq_bool (Gaps.squared_length (fst e)) (Gaps.squared_length (fst f)).

Lemma line_nodes_le k r a b w0 w : 0 <= r -> 0 <= w0 <= w -> Rabs (node (sine_law k r [1]) a b w) <= bell (relu (w0 * r - Rabs k)).
Proof.
  intros Hr Order.
  assert (Each : forall j, Rabs j = Rabs k -> 0 < bell (w * r + j) <= bell (relu (w0 * r - Rabs k))).
  { intros j <-. split; [apply exp_pos | apply exp_le]. enough (relu (w0 * r - Rabs j) ^ 2 <= (w * r + j) ^ 2) by lra.
    rewrite <- (pow2_abs (_ + j)). apply pow_incr. assert (w0 * r <= w * r) by nra.
    unfold relu, Rmax. destruct Rle_dec; split_Rabs; lra. }
  rewrite line_nodes, <- (Rmult_1_l (bell (relu _))). unfold Rdiv. rewrite Rmult_assoc. apply Rabs_mult_le; [apply Rabs_cos_le |].
  generalize (Each k eq_refl) (Each (- k) (Rabs_Ropp k)). unfold Rminus. intros. apply Rabs_le. lra.
Qed.

Section Line.
  Context {p : Precision}.
  Variables (a : smooth) (Wave Width B : range).

  Definition line_nodes' (places : positive) (K : nat) (H : range) : list range :=
   (let A := - square' (H * Width) / #2 in let Cross := H * Width * Wave in let C := - square' Wave / #2 in
    zip (fun X Y => X * Y / #2) (from_fixed places K #1 (fun n Unit => phases n Unit K (S (quarter a)) (H * B)))
        (zip (fun X Y => far_plus X (- Y)) (exponentials K A Cross C) (exponentials K A (- Cross) C)))%range.

  Definition line' : method -> range :=
   (curved' a #0 Width (Width * #1 * Wave * exp' (- square' Wave / #2)) B line_nodes'
            (fun W => let Y := W * Width - abs' Wave in exp' (- square' ((Y + abs' Y) / #2) / #2)))%range.

  Lemma encloses_line k r b how : 0 <= r -> encloses Wave k -> encloses Width r -> encloses B b ->
    encloses (line' how) (sine_law k r [1] (fun x => curved a (x - b))).
  Proof.
    intros Hr HK HW HB. pose proof (sine_is_law k r 1 [] Hr) as Law.
    replace (r * magnitude [1]) with r in Law by (unfold magnitude; rewrite dot_cons, dot_nil_l, Rplus_0_r, Rmult_1_r, sqrt_1; ring).
    apply (encloses_curved a _ _ _ _ (fun w => bell (relu (w * r - Rabs k))) _ _ _ _ _ _ _ Law);
      [enclose | enclose | rewrite sine_law_id; unfold bell; enclose | enclose | | intros; rewrite relu_abs; unfold bell; enclose | intros; now apply line_nodes_le].
    intros places K H h HH. apply (table_zip _ (fun j X => encloses X (phase (S (quarter a)) b (odd j * h)))
                                               (fun j X => encloses X (bell (odd j * h * r - k) - bell (odd j * h * r + k)))).
    - intros. rewrite line_nodes. enclose.
    - apply (from_fixed_correct _ _ _ 1); [enclose |]. intros n Unit Hn HUnit Small. rewrite Rmult_1_l.
      eapply table_weaken; [| apply (phases_correct _ _ _ _ _ b h Hn HUnit Small); enclose]. intros j X Close. apply Close.
    - eapply table_zip; [intros j X Y HX HY; apply encloses_far_minus; [exact HX | exact HY]
        | eapply (exponentials_correct _ _ _ _ _ _ _ (fun y => - (y * h * r - k) ^ 2 / 2))
        | eapply (exponentials_correct _ _ _ _ _ _ _ (fun y => - (y * h * r + k) ^ 2 / 2))]; try enclose; intro; field.
  Qed.
End Line.

Definition worth' (a : smooth) (Sigma Ell : range) (p : Precision) (e : shape) (how : method) : range :=
 (let K := Ell / Sigma in let M := magnitude' (fst e) in let Wave := K * abs' (ratio (hd 0%Q (fst e))) / M in
  #2 * exp' ((square' Wave - square' K) / #2) * line' a Wave (M / Sigma) (ratio (snd e)) how)%range.

Definition network' {p : Precision} (Sigma Ell : range) (d : nat) (a : smooth) rows plan : range :=
  rows' a d (by_signs a) same_sizes (worth' a Sigma Ell) (#2 / Sigma * (Ell / Sigma) * exp' (- square' (Ell / Sigma) / #2))%range rows plan.

Theorem network_found {p : Precision} Sigma Ell s ell d a rows w0 plan : 0 < s -> encloses Sigma s -> encloses Ell ell ->
  found (gap d (sine_at ell d s) (smooth2 a (network2 rows w0))) (network' Sigma Ell d a rows plan).
Proof.
  intros Hs HS HL. pose proof (Rlt_le _ _ (Rinv_0_lt_compat s Hs)) as Hr.
  assert (Width : forall t, 0 <= magnitude t / s) by (intro; apply Rmult_le_pos; [apply magnitude_nonneg | exact Hr]).
  apply (rows_found a d _ _ _ _ _ (fun e => let M := magnitude (map Q2R (fst e)) in let k := ell / s * Rabs (Q2R (hd 0%Q (fst e))) / M in
    2 * exp ((k ^ 2 - (ell / s) ^ 2) / 2) * sine_law k (M / s) [1] (fun x => curved a (x - Q2R (snd e)))) (2 / s * (ell / s) * bell (ell / s))).
  - intros [| x t] b Hd <-; [easy |].
    apply (gap_ext _ _ _ _ _ _ (sine_law_gap ell s _ (fun y => y - b) Hs ltac:(apply (regular_line 1 (- b)); intro; ring))); [reflexivity |].
    rewrite (law_shifted _ _ _ _ (sine_is_law _ _ x t Hr)), sine_law_id. cbn [hd]. unfold Rdiv. ring.
  - intros [| x t] b Hd <-; [easy |]. rewrite <- (map_length Q2R).
    apply (gap_ext _ _ _ _ _ _ (sine_law_gap ell s _ _ Hs (regular_curved a (Q2R b)))); [reflexivity |]. cbn [by_signs fst snd hd map].
    erewrite same_nodes; [| apply sine_is_law, Hr | | intro; apply sine_nodes_projected]; rewrite (Rmult_comm (/ s)); [| apply sine_is_law, Width].
    rewrite Q2R_mult, sign_of_correct, flip_of_correct, Q2R_abs. unfold Rdiv. ring.
  - intros e f [[Bias%Qeq_bool_eq%Qeq_eqR First%Qeq_bool_eq%Qeq_eqR]%andb_prop Length%Qeq_bool_eq%Qeq_eqR]%andb_prop.
    rewrite !Q2R_abs in First. rewrite !Gaps.squared_length_correct, !magnitude_sqr in Length. unfold magnitude. cbv zeta. now rewrite Bias, First, Length.
  - intros p' e how. unfold worth'. cbv zeta. apply J.mul_correct; [| apply encloses_line; [apply Width | enclose ..]].
    match goal with |- Interval.contains (I.convert ?X) (Xreal.Xreal ?x) => change (encloses X x) end. enclose.
  - unfold bell. enclose.
Qed.
