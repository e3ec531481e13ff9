(** Sums over the centres of any factor: all of them, or for a symmetric function the sorted ones (L46.5). *)

From Coq Require Import Reals Lra Lia ZArith List Permutation.
From Certsep Require Import Statements Ground.Vectors Ground.Product Digits.Ranges.
Import ListNotations.
Local Open Scope R_scope.

(** At n = 0, the sum of C(d, i) w^i G i (d - i), by Horner's rule *)
Fixpoint binomial_sum (w : R) (G : nat -> nat -> R) (n d : nat) : R :=
  match d with O => G n O | S j => G n d + w * INR d / INR (S n) * binomial_sum w G (S n) j end.

Lemma binomial_pascal w G G' d : forall n, (forall i j, (i + j = n + d)%nat -> G' i j = w * G (S i) j + G i (S j)) ->
  (INR n + INR (S d)) * binomial_sum w G n (S d) = INR (S d) * binomial_sum w G' n d + INR n * G n (S d).
Proof.
  induction d as [| d IH]; intros n Is; pose proof (pos_INR n).
  - cbn [binomial_sum]. rewrite Is, (S_INR n) by easy. simpl. field. lra.
  - specialize (IH (S n) ltac:(intros; apply Is; lia)). pose proof (pos_INR d).
    change (binomial_sum w G n _) with (G n (S (S d)) + w * INR (S (S d)) / INR (S n) * binomial_sum w G (S n) (S d)).
    revert IH. generalize (binomial_sum w G (S n) (S d)). intros y IH. cbn [binomial_sum]. rewrite Is by easy.
    replace y with ((INR (S n) + INR (S d)) * y / (INR (S n) + INR (S d))) by (rewrite !S_INR; field; lra). rewrite IH, !S_INR. field. lra.
Qed.

Definition unordered (d : nat) (F : vector -> R) : Prop := forall c c', length c = d -> Permutation c c' -> F c = F c'.

Lemma weighted_sum_inside (f g : factor) d (F : R -> vector -> R) :
  weighted f d (fun c => sum_of (fun q => snd q * F (fst q) c) g) = sum_of (fun q => snd q * weighted f d (F (fst q))) g.
Proof.
  induction g as [| q g IH]; [etransitivity; [apply (weighted_const f d 0) | simpl; ring] |].
  rewrite sum_of_cons, <- IH, <- weighted_scal. apply (weighted_plus f d).
Qed.

Lemma weighted_by_count x w (f : factor) d : forall F, unordered d F ->
  weighted ((x, w) :: f) d F = binomial_sum w (fun n j => weighted f j (fun c => F (repeat x n ++ c))) 0 d.
Proof.
  induction d as [| d IH]; intros F Any; [easy |]. cbn [weighted]. rewrite <- (weighted_sum_inside _ _ d (fun y c => F (y :: c))), IH.
  - apply (Rmult_eq_reg_l (INR 0 + INR (S d))); [| generalize (pos_INR d); rewrite S_INR; simpl; lra].
    erewrite binomial_pascal; [cbn [INR]; rewrite Rmult_0_l, Rplus_0_l, Rplus_0_r; reflexivity |].
    intros i j Count. cbv beta. rewrite (weighted_sum_inside f _ j (fun y c => F (y :: repeat x i ++ c))), sum_of_cons.
    apply Rplus_eq_compat_l, sum_of_ext. intros q _. apply Rmult_eq_compat_l, weighted_ext. intros c [Length _].
    apply Any; [simpl; rewrite app_length, repeat_length; lia | apply Permutation_middle].
  - intros c c' Length Same. apply sum_of_ext. intros q _. apply Rmult_eq_compat_l, Any; [simpl; congruence | now constructor].
Qed.

Lemma weighted_single x w d : forall F : vector -> R, weighted [(x, w)] d F = w ^ d * F (repeat x d).
Proof. induction d as [| d IH]; intro F; simpl; [| rewrite IH]; ring. Qed.

Section Precision.
  Context {p : Precision} {T : Type} (holds : T -> R -> Prop).

  Definition matches (f' : list (T * range)) (f : factor) : Prop := Forall2 (fun P q => holds (fst P) (fst q) /\ encloses (snd P) (snd q)) f' f.
  Definition follows (d : nat) (F' : list T -> range) (F : vector -> R) : Prop :=
    forall C c, length c = d -> Forall2 holds C c -> encloses (F' C) (F c).

  Fixpoint over_all (f : list (T * range)) (d : nat) (F : list T -> range) : range :=
    match d with
    | O => F []
    | S d => fold_right (fun P Sum => snd P * over_all f d (fun C => F (fst P :: C)) + Sum)%range I.zero f
    end.

  Theorem encloses_over_all f' f : matches f' f -> forall d F' F, follows d F' F -> encloses (over_all f' d F') (weighted f d F).
  Proof.
    intro Same. induction d as [| d IH]; intros F' F Each; [now apply Each |]. cbn [over_all weighted].
    revert IH. generalize (over_all f' d) (weighted f d). intros sum' sum IH. induction Same as [| P q ? ? [] _ Rest]; [apply J.zero_correct |].
    apply J.add_correct; [apply J.mul_correct; [easy | apply IH] | exact Rest]. intros C c Length HC. apply Each; [simpl; congruence | now constructor].
  Qed.

  Fixpoint binomial_sum' (W : range) (G : nat -> nat -> range) (n d : nat) (Taken Left : range) : range :=
    match d with
    | O => G n O
    | S j => let Next := Taken + #1 in G n d + W * Left / Next * binomial_sum' W G (S n) j Next (Left - #1)
    end%range.

  Fixpoint over_sorted (f : list (T * range)) (d : nat) (F : list T -> range) : range :=
    match f with
    | [] => I.nai
    | [(X, W)] => power W d * F (repeat X d)
    | (X, W) :: f => binomial_sum' W (fun n j => over_sorted f j (fun C => F (repeat X n ++ C))) 0 d #0 (count d)
    end%range.

  Theorem encloses_over_sorted f' f : matches f' f -> forall d F' F, unordered d F -> follows d F' F -> encloses (over_sorted f' d F') (weighted f d F).
  Proof.
    induction 1 as [| [X W] [x w] f' f [HX HW] Same IH]; intros d F' F Any Each; [apply encloses_nai |]. cbn [fst snd] in *.
    assert (Repeated : forall n, Forall2 holds (repeat X n) (repeat x n)) by (induction n; now constructor).
    cbn [over_sorted]. destruct Same as [| P q f' f].
    - rewrite weighted_single. pose proof (Each _ _ (repeat_length x d) (Repeated d)). enclose.
    - rewrite weighted_by_count by easy. set (G' := fun n j : nat => _). set (G := fun n j : nat => _).
      enough (All : forall j n Taken Left, (n + j = d)%nat -> encloses Taken (INR n) -> encloses Left (INR j) ->
        encloses (binomial_sum' W G' n j Taken Left) (binomial_sum w G n j)) by (apply All; [easy | apply I.fromZ_correct | enclose]).
      assert (Term : forall n j, (n + j = d)%nat -> encloses (G' n j) (G n j)).
      { intros n j Count. apply IH; intros C c Length HC; [apply Any | apply Each]; rewrite ?app_length, ?repeat_length; try lia;
          [now apply Permutation_app_head | now apply Forall2_app]. }
      clearbody G G'. induction j as [| j Rest]; intros n Taken Left Count HT HL; [now apply Term |]. cbn [binomial_sum binomial_sum'].
      assert (Next : encloses (Taken + #1)%range (INR (S n))) by (rewrite S_INR; enclose). pose proof (Term _ _ Count).
      specialize (Rest (S n) _ (Left - #1)%range ltac:(lia) Next ltac:(replace (INR j) with (INR (S j) - 1) by (rewrite S_INR; ring); enclose)). enclose.
  Qed.
End Precision.
