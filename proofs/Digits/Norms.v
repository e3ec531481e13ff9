(** Ranges for sums, lengths and the path norms of a network with rational weights. *)

From Coq Require Import Reals QArith Qreals List.
From Certsep Require Import Statements Meaning Ground.Vectors Digits.Ranges.
Import ListNotations.
Local Open Scope R_scope.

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
  Definition rows_of (first : list (list Q * Q)) (W : list Q) := map (fun '(w, (t, b)) => (w, t, b)) (combine W first).

  Definition norm2' := layer' (fun t _ => magnitude' t).
  Definition norm2_with_bias' rows w0 := (layer' (fun t b => magnitude' (b :: t)) rows + abs' (ratio w0))%range.
  Definition norm3' first := layer' (fun W _ => norm2' (rows_of first W)).
  Definition norm3_with_bias' first second w0 :=
    (layer' (fun W W0 => norm2_with_bias' (rows_of first W) W0) second + abs' (ratio w0))%range.

  Ltac by_rows lemma :=
    cbn [neurons branches network2 network3]; rewrite sum_of_map; apply encloses_sum; intros [[w t] b];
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

  Lemma encloses_norm3 first second w0 : encloses (norm3' first second) (norm3 (network3 first second w0)).
  Proof. unfold norm3. by_rows encloses_norm2. Qed.

  Theorem norm3_found first second w0 : found (eq (norm3 (network3 first second w0))) (norm3' first second).
  Proof. eapply found_intro, encloses_norm3. easy. Qed.

  Theorem norm3_with_bias_found first second w0 :
    found (eq (norm3_with_bias (network3 first second w0))) (norm3_with_bias' first second w0).
  Proof.
    eapply found_intro; [easy |]. apply J.add_correct; [| apply J.abs_correct, encloses_ratio].
    by_rows encloses_norm2_with_bias.
  Qed.
End Precision.

#[global] Hint Resolve encloses_magnitude encloses_size : ranges.
