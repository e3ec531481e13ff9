(** Ranges for sums, lengths and the path norms of a network with rational weights. *)

From Coq Require Import Reals QArith Qreals List.
From Certsep Require Import Statements Meaning Ground.Vectors Digits.Ranges.
Import ListNotations.
Local Open Scope R_scope.

Lemma Forall2_maps {A B C} (P : B -> C -> Prop) (F : A -> B) (f : A -> C) l :
  (forall a, P (F a) (f a)) -> Forall2 P (map F l) (map f l).
Proof. intro. induction l; constructor; auto. Qed.

Section Precision.
  Context {p : Precision}.

  Definition sum' {A} (F : A -> range) (l : list A) : range := fold_right (fun a S => F a + S)%range (#0)%range l.
  Lemma encloses_sum {A} F (f : A -> R) l : (forall a, encloses (F a) (f a)) -> encloses (sum' F l) (sum_of f l).
  Proof. intro Each. induction l as [| a l IH]; [apply I.fromZ_correct | now apply J.add_correct; [apply Each |]]. Qed.

  Definition magnitude' (t : list Q) : range := sqrt' (sum' (fun x => square' (ratio x)) t).
  Lemma encloses_magnitude t : encloses (magnitude' t) (magnitude (map Q2R t)).
  Proof.
    apply J.sqrt_correct. replace (dot _ _) with (sum_of (fun x => Q2R x ^ 2) t); [apply encloses_sum; intro; enclose |].
    induction t as [| x t IH]; [easy |]. cbn [map]. rewrite dot_cons, sum_of_cons, IH. ring.
  Qed.

  Definition size' : list Q -> range := sum' (fun x => abs' (ratio x)).
  Lemma encloses_size t : encloses (size' t) (sum_of Rabs (map Q2R t)).
  Proof. rewrite sum_of_map. apply encloses_sum. intro. enclose. Qed.

  (** The sum of |w| times a norm of the rest of each row. *)
  Definition layer' (Norm : list Q -> Q -> range) (rows : list (Q * list Q * Q)) : range :=
    sum' (fun '(w, t, b) => abs' (ratio w) * Norm t b)%range rows.

  Definition norm2' := layer' (fun t _ => magnitude' t).
  Definition norm2_with_bias' rows w0 := (layer' (fun t b => magnitude' (b :: t)) rows + abs' (ratio w0))%range.

  Ltac by_rows lemma :=
    cbn [neurons network2]; rewrite sum_of_map; apply encloses_sum; intros [[w t] b];
    apply J.mul_correct; [apply J.abs_correct, encloses_ratio | apply lemma].

  Lemma encloses_norm2 rows w0 : encloses (norm2' rows) (norm2 (network2 rows w0)).
  Proof. unfold norm2. by_rows encloses_magnitude. Qed.

  Lemma encloses_norm2_with_bias rows w0 : encloses (norm2_with_bias' rows w0) (norm2_with_bias (network2 rows w0)).
  Proof.
    apply J.add_correct; [| apply J.abs_correct, encloses_ratio].
    by_rows (fun b t => encloses_magnitude (b :: t)).
  Qed.

  Theorem norm2_found rows w0 : found (eq (norm2 (network2 rows w0))) (norm2' rows).
  Proof. eapply found_intro, encloses_norm2. easy. Qed.

  Theorem norm2_with_bias_found rows w0 : found (eq (norm2_with_bias (network2 rows w0))) (norm2_with_bias' rows w0).
  Proof. eapply found_intro, encloses_norm2_with_bias. easy. Qed.

  (** * Three or more layers *)

  Fixpoint sized' (W : list Q) (Norms : list range) : range :=
    match W, Norms with w :: W, N :: Norms => abs' (ratio w) * N + sized' W Norms | _, _ => #0 end%range.
  Definition paths' (k : Z) (Norms : list range) (row : list Q * Q) : range :=
    (sized' (fst row) Norms + #k * abs' (ratio (snd row)))%range.

  Lemma encloses_paths k Norms norms row : Forall2 encloses Norms norms -> encloses (paths' k Norms row) (paths (IZR k) norms row).
  Proof.
    intro Each. apply J.add_correct; [| change (encloses (#k * abs' (ratio (snd row)))%range (IZR k * Rabs (Q2R (snd row)))); enclose].
    generalize (fst row). induction Each; intros [| w W]; try apply I.fromZ_correct. cbn [sized' map]. rewrite dot_cons.
    specialize (IHEach W). change (encloses (sized' W l) (dot (map (fun w => Rabs (Q2R w)) W) l')) in IHEach.
    apply J.add_correct; [apply J.mul_correct; [apply J.abs_correct, encloses_ratio |] |]; assumption.
  Qed.

  Definition path_sum' (k : Z) first (later : list (list (list Q * Q))) output : range :=
    let Norms := map (fun row => magnitude' (inject_Z k * snd row :: fst row)%Q) first in
    paths' k (fold_left (fun Norms => map (paths' k Norms)) later Norms) output.

  Lemma encloses_path_sum k first later output :
    encloses (path_sum' k first later output) (path_sum (IZR k) (Build_deep first later output)).
  Proof.
    apply encloses_paths. cbn [first_rows later_rows]. set (Norms := map _ first). set (norms := map _ first).
    assert (Each : Forall2 encloses Norms norms).
    { apply Forall2_maps. intros row. replace (IZR k) with (Q2R (inject_Z k)) by (unfold Q2R; simpl; field).
      rewrite <- Q2R_mult. apply (encloses_magnitude (_ :: _)). }
    clearbody Norms norms. revert Norms norms Each. induction later as [| rows later IH]; intros; [exact Each |].
    apply IH, Forall2_maps. intro. now apply encloses_paths.
  Qed.

  Definition norm_deep' := path_sum' 0.
  Theorem norm_deep_found first later output : found (eq (norm_deep (Build_deep first later output))) (norm_deep' first later output).
  Proof. eapply found_intro, encloses_path_sum. easy. Qed.

  Definition norm_deep_with_bias' := path_sum' 1.
  Theorem norm_deep_with_bias_found first later output :
    found (eq (norm_deep_with_bias (Build_deep first later output))) (norm_deep_with_bias' first later output).
  Proof. eapply found_intro, encloses_path_sum. easy. Qed.
End Precision.

#[global] Hint Resolve encloses_magnitude encloses_size : ranges.
