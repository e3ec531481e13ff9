(** A claim from some d on: a tail by the rates, and a case for each d below it. *)

From Coq Require Import Reals ZArith Lra Lia List Bool.
From Certsep Require Import Meaning Digits.Ranges Digits.Claims Digits.Every.Formulas Digits.Every.Tail.
Import ListNotations.
Local Open Scope R_scope.

(** The range of a quantity if a claim needs it, which the plan says by giving one choice. *)
Definition wanted {A} (compute : A -> range) (choices : list A) : range :=
  match choices with [] => I.nai | a :: _ => let X := compute a in if I.bounded X then X else I.nai end.

Lemma wanted_known {A} (quantity : R -> Prop) (compute : A -> range) choices :
  (exists v, quantity v) -> (forall a, found quantity (compute a)) -> known quantity (wanted compute choices).
Proof.
  intros [v Is] Found. assert (known quantity I.nai) by (exists v; split; [exact Is | apply encloses_nai]).
  destruct choices as [| a ?]; [assumption |]. cbn [wanted]. destruct I.bounded eqn:Bounded; [now apply Found | assumption].
Qed.

(** What follows from the range of the width, if that was found. *)
Definition with_width {A} (d : nat) (Sigma : range) (rest : range -> A) : option A :=
  if (2 <=? d)%nat && I.bounded Sigma then Some (rest Sigma) else None.

Lemma with_width_sound {A} (width : R -> Prop) d Sigma (rest : range -> A) a : found width Sigma -> with_width d Sigma rest = Some a ->
  (2 <= d)%nat /\ exists s, width s /\ encloses Sigma s /\ rest Sigma = a.
Proof.
  intro Found. unfold with_width. destruct andb eqn:Ok; [intros [= Is] | discriminate].
  apply andb_prop in Ok as [?%Nat.leb_le (s & ? & ?)%Found]. eauto.
Qed.

Ltac each := repeat lazymatch goal with
  | |- Forall2 _ (_ :: _) _ => apply Forall2_cons
  | |- Forall2 _ [] _ => apply Forall2_nil
  | |- Forall _ (_ :: _) => apply Forall_cons
  | |- Forall _ [] => apply Forall_nil
  | |- Forall _ (_ ++ _) => apply Forall_app; split
  | |- has_rates _ _ _ _ => split
  end.

Section Pair.
  (** What the width and the distances are at d, and what kappa is *)
  Variables (model : nat -> list R -> Prop) (is_constant : R -> Prop).

  Record case := {
    dimension : Z;
    ranges : unit -> option (list range);
    case_sound : forall Xs, ranges tt = Some Xs -> exists env, model (Z.to_nat dimension) env /\ Forall2 encloses Xs env }.

  Record tail := {
    start : Z;
    rates : option (list (list rate));
    tail_sound : forall options k d, rates = Some options -> is_constant k -> (2 <= Z.to_nat start <= d)%nat ->
      exists env, model d env /\ Forall2 (has_rates k (INR d)) env options }.

  (** [tied d i j] says that two distances are equal, which no ranges could show. *)
  Record evidence := {
    accuracy : Precision;
    Constant : range;
    constant_sound : forall k, is_constant k -> encloses Constant k;
    tied : Z -> nat -> nat -> bool;
    tied_sound : forall d i j env, tied d i j = true -> model (Z.to_nat d) env -> nth i env 1 = nth j env 1;
    tails : list tail;
    cases : list case }.

  Lemma no_ties (d : Z) (i j : nat) env : false = true -> model (Z.to_nat d) env -> nth i env 1 = nth j env 1.
  Proof. discriminate. Qed.

  (** A rough case is worked out once for all claims, and a fine one only where that does not decide. *)
  Definition rough_then_fine (rough fine : list case) : list case :=
    map (fun c => let Xs := ranges c tt in Build_case (dimension c) (fun _ => Xs) (case_sound c)) rough ++ fine.

  Variables (e : evidence) (s : sentence).

  Definition is_tie (d : Z) : bool := match s with Build_sentence false (Var i) (Var j) => tied e d i j | _ => false end.

  Definition at_case (d : Z) : bool :=
    any (fun c => if (dimension c =? d)%Z then
                    match ranges c tt with
                    | Some Xs => is_tie d || decides (accuracy e) (Constant e) (whole d) (map Within Xs) s
                    | None => false
                    end
                  else false) (cases e).

  Fixpoint at_cases (d : Z) (count : nat) : bool :=
    match count with O => true | S rest => if at_case d then at_cases (Z.succ d) rest else false end.

  Definition from (first : Z) : bool :=
    any (fun t => match rates t with
                  | Some options => if (2 <=? start t)%Z && follows (accuracy e) (Constant e) (start t) s options
                                    then at_cases first (Z.to_nat (start t - first)) else false
                  | None => false
                  end) (tails e).

  Variable k : R.
  Hypothesis Is : is_constant k.

  Theorem at_case_sound n d : d = n -> at_case (Z.of_nat n) = true -> exists env, model d env /\ is_true k (INR d) env s.
  Proof.
    intros -> (c & _ & Case)%any_sound. destruct (Z.eqb_spec (dimension c) (Z.of_nat n)) as [Same |]; [| discriminate].
    destruct (ranges c tt) as [Xs |] eqn:Ranges; [| discriminate]. destruct (case_sound c _ Ranges) as (env & Model & In).
    exists env. rewrite Same in Model. split; [now rewrite Nat2Z.id in Model |]. apply orb_prop in Case as [Tie | Decides].
    - unfold is_tie in Tie. destruct s as [[] [] []]; try discriminate. right. exact (tied_sound e _ _ _ _ Tie Model).
    - refine (decides_sound _ _ _ _ k _ env (constant_sound e k Is) (holds_count n) (holds_each _ _ _) _ Decides).
      clear - In. induction In; constructor; assumption.
  Qed.

  Theorem from_sound n d : (n <= d)%nat -> from (Z.of_nat n) = true -> exists env, model d env /\ is_true k (INR d) env s.
  Proof.
    intros Order (t & _ & Tail)%any_sound. destruct (rates t) as [options |] eqn:Rates; [| discriminate].
    destruct andb eqn:Ok; [| discriminate]. apply andb_prop in Ok as [Large%Z.leb_le Follows].
    destruct (Z_le_gt_dec (start t) (Z.of_nat d)) as [Far | Near].
    - destruct (tail_sound t options k d Rates Is ltac:(lia)) as (env & Model & Has). exists env. split; [exact Model |].
      refine (follows_sound _ _ _ k _ (constant_sound e k Is) _ _ _ _ Has Follows). rewrite INR_IZR_INZ. split; now apply IZR_le.
    - apply (at_case_sound d d eq_refl). clear Follows Rates. set (count := Z.to_nat _) in Tail.
      assert (Among : (Z.of_nat n <= Z.of_nat d < Z.of_nat n + Z.of_nat count)%Z) by lia. revert Tail Among. generalize (Z.of_nat n). clearbody count.
      induction count as [| count IH]; intros first; [lia |]. cbn [at_cases]. destruct (at_case first) eqn:First; [| discriminate].
      intros Rest Among. destruct (Z.eq_dec first (Z.of_nat d)) as [<- |]; [exact First | apply (IH _ Rest); lia].
  Qed.
End Pair.

(** Proves a claim as the printer spells it, from the evidence e and a proof [Is] about kappa. *)
Ltac by_evidence e Is :=
  let d := fresh "d" in let Range := fresh in let env := fresh "env" in let Model := fresh in let Holds := fresh in
  let rec at_distances claim i :=
    lazymatch type of claim with Prop => eval cbv beta in claim | _ => at_distances (claim (nth i env 1)) (S i) end in
  let rec distances i :=
    lazymatch goal with |- exists _, _ => exists (nth i env 1); distances (S i) | _ => idtac end in
  intros d Range; pose (env := @nil R);
  lazymatch goal with |- _ _ ?claim =>
    let spelled := at_distances claim O in let s := sentence_of spelled in clear env;
    let Sound := lazymatch type of Range with
                 | _ = _ => constr:(at_case_sound _ _ e s _ Is _ d Range)
                 | _ => constr:(from_sound _ _ e s _ Is _ d Range)
                 end in
    lazymatch type of Sound with ?Check -> _ =>
      let Checked := fresh in assert (Checked : Check) by (clear; abstract vm_cast_no_check (eq_refl true));
      destruct (Sound Checked) as (env & Model & Holds); clear Checked
    end
  end;
  hnf; distances O; hnf in Model; cbv [is_true strict smaller larger meaning] in Holds;
  repeat lazymatch goal with |- _ /\ _ =>
    lazymatch type of Model with
    | _ /\ _ => refine (conj (proj1 Model) _); apply proj2 in Model
    | _ => refine (conj Model _)
    end
  end;
  lazymatch goal with
  | |- _ >= _ => apply Rle_ge
  | |- ~ _ <= _ => apply Rlt_not_le
  | |- ~ _ < _ => apply Rle_not_lt
  | |- ~ _ >= _ => apply Rlt_not_ge
  | |- ~ _ > _ => apply Rle_not_gt
  | _ => idtac
  end; exact Holds.
