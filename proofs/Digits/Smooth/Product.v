(** A two-layer network with a smooth activation on a product pair. The paper's factor has real tables,
    and more symmetries. *)

From Coq Require Import Reals QArith Qabs Qreals Lra Lia Psatz ZArith List Bool Permutation.
From Bignums Require Import BigZ.
From Coquelicot Require Import Complex.
From Certsep Require Import Statements Meaning.
From Certsep.Diagonal Require Import Lobes Holder Fourier.
From Certsep.Digits Require Import Rationals Ranges Norms Triangle Midpoint Parity.Average Product.Gaps Product.Merging.
From Certsep.Digits Require Import Parity.Fixed Parity.Rule Product.Rule Smooth.Rule Smooth.Network.
From Certsep.Smooth Require Import Activations Series Laws.
From Certsep.Ground Require Import Basics Vectors Neurons Product.
Import ListNotations.
Local Open Scope R_scope.

(** * The tables *)

Section Nodes.
  Context {p : Precision}.
  Variables (a : smooth) (Sigma : range) (s : R) (t : list Q) (b : Q).
  Hypothesis HS : encloses Sigma s.
  Let th := map Q2R t.

  Definition noise (n : bigZ) (Unit : range) (K : nat) (H : range) : list bigZ :=
    Fixed.bell n Unit K (- square' (H * (Sigma * magnitude' t)) / #2)%range.

  Lemma noise_correct n Unit K H h : (0 <= BigZ.to_Z n)%Z -> encloses Unit (unit n) -> encloses H h ->
    table (fun k X => close n (drift n K) X (exp (- (odd k * h * (s * magnitude th)) ^ 2 / 2))) 0 (noise n Unit K H).
  Proof.
    intros Hn HUnit HH. unfold noise. set (w := h * (s * magnitude th)).
    eapply table_weaken; [| apply (bell_correct n Unit Hn HUnit K _ (- w ^ 2 / 2)); [generalize (pow2_ge_0 w); lra | unfold w, th; enclose]].
    intros k X HX. apply (close_weaken _ _ _ _ _ _ HX); [lra | apply f_equal; unfold w; field].
  Qed.

  Definition parity_nodes' (places : positive) (K : nat) (H : range) : list range :=
    from_fixed places K ((count (length t) + #1) * #3)%range (fun n Unit =>
      factors n Unit K H (runs t) (zip (times n) (phases n Unit K (quarter a + length t) (H * ratio b)%range) (noise n Unit K H))).

  Lemma parity_nodes_correct places K H h : encloses H h ->
    tabulates (parity_nodes' places K H) (fun k => node (product_law four s th) a (Q2R b) (odd k * h)).
  Proof.
    intro HH. eapply from_fixed_correct; [enclose |]. intros n Unit Hn HUnit Small. pose proof (drift_le n Hn K K (le_n K)).
    eapply table_weaken; [| eapply (factors_correct _ _ _ Hn HUnit Small _ _ _ HH _
      (fun k => phase (quarter a + length t) (Q2R b) (odd k * h) * exp (- (odd k * h * (s * magnitude th)) ^ 2 / 2)) (3 * drift n K))].
    - cbv beta. rewrite expand_runs, map_length. intros k X HX. apply (close_weaken _ _ _ _ _ _ HX); [lra |].
      unfold th. rewrite parity_nodes, map_length. ring.
    - eapply table_zip; [| apply (phases_correct _ _ _ _ _ (Q2R b) h Hn HUnit Small); enclose | apply (noise_correct _ _ _ _ _ Hn HUnit HH)].
      intros k X G HX HG. apply (close_weaken _ _ _ _ _ _ (close_times _ Hn _ _ _ _ _ _ HX HG)); lra.
  Qed.

  Definition product_nodes' (f : list (Q * Q)) (places : positive) (K : nat) (H : range) : list range :=
    from_fixed places K ((count (length t) + #1) * ((count (length f) + #2) * #2))%range (fun n Unit =>
      zip (fun X => times n (if is_odd a then BigZ.zero - snd X else fst X)%bigZ)
          (transforms' n Unit K f H (runs t) (transform' n Unit K [(1, 1)%Q] (- (H * ratio b))%range)) (noise n Unit K H)).

  Lemma product_nodes_correct f places K H h : is_factor (reals f) -> encloses H h ->
    tabulates (product_nodes' f places K H) (fun k => node (product_law (reals f) s th) a (Q2R b) (odd k * h)).
  Proof.
    intros Hf HH. eapply from_fixed_correct; [enclose |]. intros n Unit Hn HUnit Small. eapply table_zip;
      [| apply (transforms_correct _ _ _ Hn HUnit Small _ Hf _ _ _ HH), (transform_correct _ _ _ Hn HUnit Small _ _ (- (h * Q2R b)))
       | apply (noise_correct _ _ _ _ _ Hn HUnit HH)]; [| enclose | cbn [reals map sum_of fold_right snd]; rewrite RMicromega.Q2R_1, Rabs_R1; lra].
    cbv beta. rewrite expand_runs, map_length. intros k X G [Size Near] HG. set (z := (_ * transforms _ _ _)%C) in *.
    set (part (z : C) := if is_odd a then - snd z else fst z).
    assert (Part : forall z, Rabs (part z) <= Cmod z).
    { intro y. apply (fun H => Rle_trans _ _ _ H (Rmax_Cmod y)). unfold part. destruct is_odd; [rewrite Rabs_Ropp; apply Rmax_r | apply Rmax_l]. }
    eapply close_weaken; [refine (close_times _ Hn _ _ _ _ (part z) _ (conj (Rle_trans _ _ _ (Part z) Size) (Rle_trans _ _ _ _ Near)) HG) | |].
    - apply Rplus_le_compat_l, (fun H => Rle_trans _ _ _ H (Part _)). right. f_equal. unfold part. destruct is_odd; [| reflexivity].
      rewrite real_minus. unfold real at 1. rewrite BigZ.spec_0. destruct X, z. cbn [complex Cminus Cplus Copp fst snd]. ring.
    - generalize (drift_le n Hn K K (le_n K)) (pos_INR (length f)) (unit_pos n Hn). simpl. nra.
    - rewrite Laws.product_nodes. f_equal. unfold turned, part, z, quarter. fold th.
      cbn [Cmult transform reals map sum_of fold_right fst snd]. rewrite RMicromega.Q2R_1, cos_plus, sin_plus.
      replace (odd k * - (h * Q2R b) * 1) with (- (odd k * h * Q2R b)) by ring. destruct is_odd; cbn [INR];
        [rewrite (Rmult_1_l PI), cos_PI2, sin_PI2 | replace (0 * PI / 2) with 0 by field; rewrite cos_0, sin_0]; ring.
  Qed.
End Nodes.

(** * What the factors share *)

Definition same_but_for_order (e e' : shape) : bool :=
  negb (length (fst e) =? 0)%nat && is_multiple 1 (snd e :: sort (fst e)) (snd e' :: sort (fst e')).
Definition moment (f : list (Q * Q)) : Q := add_up (fun e => snd e * fst e)%Q f.
Definition farthest (f : list (Q * Q)) : Q := fold_right (fun e m => if Qle_bool m (Qabs (fst e)) then Qabs (fst e) else m) 0%Q f.

Lemma farthest_correct f : 0 <= Q2R (farthest f) /\ forall e, In e (reals f) -> Rabs (fst e) <= Q2R (farthest f).
Proof.
  induction f as [| [c w] f [Pos Far]]; cbn [farthest fold_right fst]; [rewrite RMicromega.Q2R_0; split; [lra | easy] |]. fold (farthest f).
  destruct Qle_bool eqn:Order; [apply Qle_bool_iff, Qle_Rle in Order | apply not_true_iff_false in Order; rewrite Qle_bool_iff in Order; apply Qnot_le_lt, Qlt_Rlt in Order];
    rewrite Q2R_abs in *; (split; [lra | intros e [<- | In%Far]; cbn [fst]; lra]).
Qed.

Section Factor.
  Variables (f : list (Q * Q)) (Sigma : range) (a : smooth).

  (** Each coordinate's transform is at most [most] in size. *)
  Definition worth' (most : Q) (Nodes : Precision -> list Q -> Q -> positive -> nat -> range -> list range) (p : Precision) (e : shape) (how : method) : range :=
    let (t, b) := e in let Width := (Sigma * magnitude' t)%range in
    if (length t =? 0)%nat then I.nai else
    (#2 * curved' a (ratio (farthest f) * size' t) Width (ratio (slope_of t * moment f)) (ratio b) (Nodes p t b)
                  (fun W => power (ratio most) (length t) * exp' (- square' (W * Width) / #2)) how)%range.
  Definition linear_of (d : nat) : Q := if (d =? 1)%nat then (2 * moment f)%Q else 0%Q.

  Variable s : R.
  Hypotheses (Hf : is_factor (reals f)) (Hs : 0 < s) (HS : encloses Sigma s).
  Definition worth (e : shape) : R := 2 * product_law (reals f) s (map Q2R (fst e)) (fun x => curved a (x - Q2R (snd e))).

  Lemma own_law t : length t <> O -> law (product_law (reals f) s t) (Q2R (farthest f) * sum_of Rabs t) (s * magnitude t).
  Proof. intro Some. apply product_is_law; [exact Hf | exact Hs | now intros -> | apply farthest_correct ..]. Qed.

  Lemma law_id t : length t <> O -> product_law (reals f) s t (fun x => x) = slope t * Q2R (moment f).
  Proof. intro. rewrite product_law_id; [| apply Hf | now intros ->]. symmetry. apply f_equal, add_up_correct. intro. apply Q2R_mult. Qed.

  Lemma factor_found (p : Precision) d most Nodes reflected rows w0 plan :
    (forall t c w, Rabs (turned c (transforms (reals f) w t)) <= Q2R most ^ length t) ->
    (forall p t b places K H h, encloses H h ->
       tabulates (Nodes p t b places K H) (fun k => node (product_law (reals f) s (map Q2R t)) a (Q2R b) (odd k * h))) ->
    (forall t b, let '(q, (t', b')) := reflected (t, b) in length t' = length t /\ forall w,
       node (product_law (reals f) s (map Q2R t)) a (Q2R b) w = Q2R q * node (product_law (reals f) s (map Q2R t')) a (Q2R b') w) ->
    found (gap d (product (reals f) s) (smooth2 a (network2 rows w0)))
          (rows' a d reflected same_but_for_order (worth' most Nodes) (ratio (linear_of d)) rows plan).
  Proof.
    intros Most Tables Reflected. apply (rows_found a d _ _ _ _ _ worth (Q2R (linear_of d))); [| | | | apply encloses_ratio].
    - intros t b Hd <-. assert (Some : length t <> O) by lia. pose proof (own_law t Some) as Law.
      apply (gap_ext _ _ _ _ _ _ (product_law_gap _ s t (fun y => y - b) Hs ltac:(apply (regular_line 1 (- b)); intro; ring))); [reflexivity |].
      rewrite (law_shifted _ _ _ _ Law), law_id by exact Some. unfold linear_of.
      destruct t as [| x [| y t]]; cbn [length Nat.eqb hd slope]; rewrite ?Q2R_mult, ?RMicromega.Q2R_0; [| change (Q2R 2) with (2 * / 1) |]; field.
    - intros t b Hd <-. specialize (Reflected t b). destruct reflected as [q [t' b']], Reflected as [Length Same]. rewrite <- (map_length Q2R t).
      apply (gap_ext _ _ _ _ _ _ (product_law_gap _ s _ _ Hs (regular_curved a (Q2R b)))); [reflexivity |]. unfold worth. cbn [fst snd].
      erewrite same_nodes; [| | | exact Same]; [ring | apply own_law; rewrite map_length; lia ..].
    - intros [t b] [t' b'] [Some%negb_true_iff%Nat.eqb_neq Same%is_multiple_sound]%andb_prop. cbn [fst snd] in *.
      rewrite RMicromega.Q2R_1, (map_ext (Rmult 1) (fun x => x) Rmult_1_l), map_id in Same. injection Same as Bias Sorted.
      assert (Order : Permutation (map Q2R t) (map Q2R t')).
      { rewrite <- (Permutation_map Q2R (sort_permutes t)), Sorted. apply Permutation_map, sort_permutes. }
      unfold worth. cbn [fst snd]. rewrite Bias. apply f_equal. rewrite <- Rmult_1_l.
      eapply same_nodes; [apply own_law; rewrite <- ?(Permutation_length Order), map_length; exact Some .. |].
      intro. rewrite Rmult_1_l. now apply product_nodes_permuted.
    - intros p' [t b] how. unfold worth', worth. cbn [fst snd]. destruct (Nat.eqb_spec (length t) 0) as [| Some]; [apply encloses_nai |].
      apply J.mul_correct; [apply I.fromZ_correct |]. rewrite <- (map_length Q2R) in Some.
      apply (encloses_curved a _ _ _ _ (fun w => Q2R most ^ length t * exp (- (w * (s * magnitude (map Q2R t))) ^ 2 / 2)) _ _ _ _ _ _ _ (own_law _ Some));
        [enclose | enclose | rewrite law_id, <- slope_of_correct, <- Q2R_mult by exact Some; enclose | enclose | apply Tables | intros; enclose |].
      intros w0' w Order. rewrite Laws.product_nodes, <- (map_length Q2R t). apply Rabs_mult_le; [apply Most |].
      rewrite Rabs_pos_eq by (left; apply exp_pos). apply exp_le. rewrite !(Rpow_mult_distr _ (s * _)).
      generalize (pow2_ge_0 (s * magnitude (map Q2R t))) (pow_incr _ _ 2 Order). nra.
  Qed.
End Factor.

(** * Any factor *)

Definition has_zero (e : shape) : Q * shape := (if existsb (fun x => Qeq_bool x 0) (fst e) then 0%Q else 1%Q, e).

Definition network' {p : Precision} f (Sigma : range) (d : nat) (a : smooth) rows plan : range :=
  if is_factor' f
  then rows' a d has_zero same_but_for_order (worth' f Sigma a 1 (fun p t b => product_nodes' a Sigma t b f)) (ratio (linear_of f d)) rows plan
  else I.nai.

Theorem network_found {p : Precision} f Sigma s d a rows w0 plan : 0 < s -> encloses Sigma s ->
  found (gap d (product (reals f) s) (smooth2 a (network2 rows w0))) (network' f Sigma d a rows plan).
Proof.
  intros Hs HS. apply found_if. intros Hf%is_factor_sound. apply (factor_found f Sigma a s Hf Hs HS).
  - intros. rewrite RMicromega.Q2R_1, pow1. now apply turned_le_1.
  - intros. now apply product_nodes_correct.
  - intros t b. split; [reflexivity |]. intro w. cbn [fst]. destruct existsb eqn:Zero; [| rewrite RMicromega.Q2R_1; ring].
    apply existsb_exists in Zero as (x & In%(in_map Q2R) & Is%Qeq_bool_eq%Qeq_eqR). rewrite Is in In. rewrite RMicromega.Q2R_0 in *.
    rewrite Rmult_0_l, Laws.product_nodes, <- weighted_cos. apply Rmult_eq_0_compat_r. set (c := - _ + _).
    etransitivity; [| apply (zero_coordinate (reals f) (fun y => cos (c + w * y)) _ (proj1 Hf) In 0)]. apply weighted_ext. intros. now rewrite Rplus_0_l.
Qed.

(** * The paper's factor *)

Definition four' : list (Q * Q) := map (fun e => (Qmake (fst e) 2, Qmake (snd e) 4)) [(-3, -1); (-1, -1); (1, 1); (3, 1)]%Z.
Definition by_signs (a : smooth) (e : shape) : Q * shape :=
  let (t, b) := e in ((signs_of t * flip_of (quarter a + length t) b)%Q, (map Qabs t, Qabs b)).

Definition parity_network' {p : Precision} (Sigma : range) (d : nat) (a : smooth) rows plan : range :=
  rows' a d (by_signs a) same_but_for_order (worth' four' Sigma a (Qmake 77 100) (fun p => parity_nodes' a Sigma)) (ratio (linear_of four' d)) rows plan.

Theorem parity_network_found {p : Precision} Sigma s d a rows w0 plan : 0 < s -> encloses Sigma s ->
  found (gap d (parity d s) (smooth2 a (network2 rows w0))) (parity_network' Sigma d a rows plan).
Proof.
  intros Hs HS Bounded. assert (Four : reals four' = four) by reflexivity.
  refine (let (v, Found) := factor_found four' Sigma a s _ Hs HS p d _ _ _ rows w0 plan _ _ _ Bounded in _); rewrite ?Four in *.
  - apply four_is_factor.
  - intros. rewrite turned_four, <- Rmult_1_l. apply Rabs_mult_le; [apply Rabs_cos_le | apply product_size].
  - intros. now apply parity_nodes_correct.
  - intros t b. split; [apply map_length |]. intro w. rewrite parity_nodes_reflected, Q2R_mult, signs_of_correct, flip_of_correct, Q2R_abs, map_length.
    now rewrite !map_map, (map_ext _ _ Q2R_abs).
  - exists v. now rewrite gap_four.
Qed.
