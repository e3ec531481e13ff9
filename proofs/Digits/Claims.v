(** Inequalities between formulas, from the ranges of the quantities in them, and the tactics
    that a certificate's proof is made of. Rational parts are worked out exactly. *)

From Coq Require Import Reals QArith Qabs Qreals Qpower Lra Lia ZArith Bool.
From Bignums Require Import BigQ.
From Certsep Require Import Meaning Digits.Ranges Digits.Far.
Local Open Scope R_scope.

Inductive value := Exact (q : bigQ) | Within (X : range).
Definition holds (V : value) (x : R) : Prop :=
  match V with Exact q => x = Q2R (BigQ.to_Q q) | Within X => encloses X x end.

Lemma ends_of_ranges X Y x y : encloses X x -> encloses Y y ->
  match I.F.toX (I.upper X), I.F.toX (I.lower Y) with
  | Xreal.Xreal u, Xreal.Xreal l => x <= u /\ l <= y
  | _, _ => True
  end.
Proof.
  intros HX HY. rewrite I.upper_correct, I.lower_correct by (eexists; eassumption).
  unfold encloses in *. destruct (I.convert X) as [| ? []], (I.convert Y) as [| [] ?]; simpl in *; tauto.
Qed.

Lemma raised_whole x n : x ** IZR n = powerRZ x n.
Proof.
  unfold raised. replace (Int_part (IZR n)) with n; [now destruct Req_EM_T |].
  unfold Int_part. rewrite <- (tech_up _ (n + 1)); rewrite ?plus_IZR; lia || lra.
Qed.

Lemma raised_positive x y : 0 < x -> x ** y = exp (y * ln x).
Proof. intro. unfold raised. destruct Req_EM_T as [Whole |]; [now rewrite powerRZ_Rpower, <- Whole | easy]. Qed.

Lemma holds_rational q : holds (Exact (BigQ.red (BigQ.of_Q q))) (Q2R q).
Proof. apply Qeq_eqR. now rewrite BigQ.spec_red, BigQ.spec_of_Q. Qed.

Definition whole (n : Z) : value := Exact (BigQ.red (BigQ.of_Q (inject_Z n))).
Lemma holds_whole n : holds (whole n) (IZR n).
Proof. replace (IZR n) with (Q2R (inject_Z n)) by (unfold Q2R; simpl; field). apply holds_rational. Qed.

Lemma holds_count n : holds (whole (Z.of_nat n)) (INR n).
Proof. rewrite INR_IZR_INZ. apply holds_whole. Qed.

Lemma holds_equal V x y : x = y -> holds V y -> holds V x.
Proof. now intros ->. Qed.

(** A long integer is not taken through [Z], which is slow. *)
Definition point (n : bigZ) : range := I.singleton (Specific_ops.Float n BigZ.zero).
Lemma encloses_point n : encloses (point n) (IZR (BigZ.to_Z n)).
Proof.
  replace (IZR _) with (Xreal.proj_val (I.convert_bound (Specific_ops.Float n BigZ.zero))); [apply I.singleton_correct |].
  unfold I.convert_bound, I.F.toX, I.F.toF. generalize (Specific_bigint.BigIntRadix2.mantissa_sign_correct n).
  unfold Specific_bigint.BigIntRadix2.MtoZ.
  destruct Specific_bigint.BigIntRadix2.mantissa_sign as [| [] m]; [intros -> | intros [-> _] ..]; easy.
Qed.

Section Precision.
  Variable p : Precision.

  Definition span (V : value) : range :=
    match V with
    | Exact (BigQ.Qz n) => point n
    | Exact (BigQ.Qq n d) => if BigN.eqb d BigN.zero then I.nai else (point n / point (BigZ.Pos d))%range
    | Within X => X
    end.
  Lemma span_correct V x : holds V x -> encloses (span V) x.
  Proof.
    destruct V as [[n | n d] |]; [intros -> .. | easy]; cbn [span BigQ.to_Q]; unfold Q2R.
    - cbn [Qnum Qden]. rewrite Rinv_1, Rmult_1_r. apply encloses_point.
    - change 0%bigN with BigN.zero. destruct BigN.eqb eqn:Zero; [apply encloses_nai |]. cbn [Qnum Qden].
      rewrite BigN.spec_eqb, BigN.spec_0, Z.eqb_neq in Zero. rewrite Z2Pos.id by (generalize (BigN.spec_pos d); lia).
      apply J.div_correct; [apply encloses_point | apply (encloses_point (BigZ.Pos d))].
  Qed.

  Definition binary (exact : bigQ -> bigQ -> bigQ) (rounded : range -> range -> range) U V : value :=
    match U, V with Exact a, Exact b => Exact (exact a b) | _, _ => Within (rounded (span U) (span V)) end.
  Definition plus := binary BigQ.add_norm far_plus.
  Definition minus := binary BigQ.sub_norm (fun X Y => far_plus X (- Y)%range).
  Definition times := binary BigQ.mul_norm (I.mul p).
  Definition is_zero V := match V with Exact q => BigQ.eq_bool q BigQ.zero | _ => false end.
  Definition over U V := if is_zero V then Within I.nai else binary BigQ.div_norm (I.div p) U V.
  Definition opposite := minus (whole 0).
  Definition size V :=
    match V with Exact q => Exact (BigQ.max q (BigQ.opp q)) | Within X => Within (abs' X) end.
  Definition root V := Within (if is_nonnegative (span V) then sqrt' (span V) else I.nai).
  Definition logarithm V := Within (ln' (span V)).
  Definition exponential V := Within (exp' (span V)).

  (** A power stays exact up to this many bits. *)
  Definition is_modest (q : bigQ) (n : Z) : bool :=
    let r := BigQ.to_Q q in (Z.log2_up (Z.abs (Qnum r) + Zpos (Qden r)) * Z.abs n <=? 65536)%Z.
  Definition whole_power U (n : Z) : value :=
    match U with
    | Exact q => if is_modest q n && negb (is_zero U)
                 then Exact (BigQ.power_norm q n) else Within (I.power_int p (span U) n)
    | Within X => Within (I.power_int p X n)
    end.
  Definition integer_of V : option Z :=
    match V with
    | Exact q => let r := BigQ.to_Q q in let n := (Qnum r / Zpos (Qden r))%Z in
                 if Qeq_bool r (inject_Z n) then Some n else None
    | Within _ => None
    end.
  Definition any_power U V : value :=
    match integer_of V with
    | Some n => whole_power U n
    | None => Within (if is_positive (span U) then exp' (span V * ln' (span U))%range else I.nai)
    end.

  Definition at_most U V : bool :=
    match U, V with
    | Exact a, Exact b => match BigQ.compare a b with Gt => false | _ => true end
    | _, _ => I.F'.le' (I.upper (span U)) (I.lower (span V))
    end.
  Definition less U V : bool :=
    match U, V with
    | Exact a, Exact b => match BigQ.compare a b with Lt => true | _ => false end
    | _, _ => I.F'.lt' (I.upper (span U)) (I.lower (span V))
    end.

  Lemma is_zero_false q : is_zero (Exact q) = false -> ~ (BigQ.to_Q q == 0)%Q.
  Proof. cbn [is_zero]. rewrite BigQ.spec_eq_bool. apply Qeq_bool_neq. Qed.

  Lemma holds_whole_power U x n : holds U x -> holds (whole_power U n) (powerRZ x n).
  Proof.
    intro HU. pose proof (J.power_int_correct p n _ _ (span_correct _ _ HU)) as Rounded.
    destruct U as [q |]; [| exact Rounded]. unfold whole_power. destruct (_ && _) eqn:Ok; [| exact Rounded].
    apply andb_true_iff in Ok as [_ Nonzero%negb_true_iff%is_zero_false].
    rewrite HU, <- RMicromega.Q2RpowerRZ by now left. apply Qeq_eqR. now rewrite BigQ.spec_power_norm.
  Qed.

  Section Operands.
    Variables (U V : value) (x y : R).
    Hypotheses (HU : holds U x) (HV : holds V y).

    Lemma holds_binary exact rounded z : encloses (rounded (span U) (span V)) z ->
      (forall a b, V = Exact b -> x = Q2R (BigQ.to_Q a) -> y = Q2R (BigQ.to_Q b) -> z = Q2R (BigQ.to_Q (exact a b))) ->
      holds (binary exact rounded U V) z.
    Proof. intros Rounded Same. destruct U, V; [now apply Same | exact Rounded ..]. Qed.

    Let HX := span_correct _ _ HU.
    Let HY := span_correct _ _ HV.

    Lemma holds_plus : holds (plus U V) (x + y).
    Proof.
      apply holds_binary; [now apply encloses_far_plus |]. intros a b _ Ha Hb.
      rewrite (Qeq_eqR _ _ (BigQ.spec_add_norm a b)), Q2R_plus. congruence.
    Qed.

    Lemma holds_minus : holds (minus U V) (x - y).
    Proof.
      apply holds_binary; [now apply encloses_far_minus |]. intros a b _ Ha Hb.
      rewrite (Qeq_eqR _ _ (BigQ.spec_sub_norm a b)), Q2R_minus. congruence.
    Qed.

    Lemma holds_times : holds (times U V) (x * y).
    Proof.
      apply holds_binary; [now apply J.mul_correct |]. intros a b _ Ha Hb.
      rewrite (Qeq_eqR _ _ (BigQ.spec_mul_norm a b)), Q2R_mult. congruence.
    Qed.

    Lemma holds_over : holds (over U V) (x / y).
    Proof.
      unfold over. destruct (is_zero V) eqn:Zero; [apply encloses_nai |].
      apply holds_binary; [now apply J.div_correct |]. intros a b Is Ha Hb. rewrite Is in Zero.
      rewrite (Qeq_eqR _ _ (BigQ.spec_div_norm a b)), Q2R_div by now apply is_zero_false. congruence.
    Qed.

    Lemma holds_power : holds (any_power U V) (x ** y).
    Proof.
      unfold any_power. destruct (integer_of V) as [n |] eqn:Whole.
      - replace y with (IZR n); [rewrite raised_whole; now apply holds_whole_power |].
        clear HY. destruct V as [q |]; [| discriminate]. unfold integer_of in Whole.
        destruct Qeq_bool eqn:Same; [| discriminate]. injection Whole as Is. rewrite Is in Same.
        rewrite HV, (Qeq_eqR _ _ (Qeq_bool_eq _ _ Same)). unfold Q2R. simpl. field.
      - destruct is_positive eqn:Positive; [| apply encloses_nai].
        rewrite raised_positive by exact (is_positive_sound _ _ Positive HX). cbn [holds]. enclose.
    Qed.

    Lemma at_most_sound : at_most U V = true -> x <= y.
    Proof.
      assert (Rounded : I.F'.le' (I.upper (span U)) (I.lower (span V)) = true -> x <= y).
      { intros Order. apply I.F'.le'_correct in Order. revert Order. generalize (ends_of_ranges _ _ _ _ HX HY).
        destruct (I.F.toX (I.upper (span U))), (I.F.toX (I.lower (span V))); easy || lra. }
      clear HX HY. destruct U, V; [| exact Rounded ..]. unfold at_most. rewrite HU, HV, BigQ.spec_compare.
      intro Order. apply Qle_Rle, Qle_alt. now destruct Qcompare.
    Qed.

    Lemma less_sound : less U V = true -> x < y.
    Proof.
      assert (Rounded : I.F'.lt' (I.upper (span U)) (I.lower (span V)) = true -> x < y).
      { intros Order. apply I.F'.lt'_correct in Order. revert Order. generalize (ends_of_ranges _ _ _ _ HX HY).
        destruct (I.F.toX (I.upper (span U))), (I.F.toX (I.lower (span V))); easy || lra. }
      clear HX HY. destruct U, V; [| exact Rounded ..]. unfold less. rewrite HU, HV, BigQ.spec_compare.
      intro Order. apply Qlt_Rlt, Qlt_alt. now destruct Qcompare.
    Qed.
  End Operands.

  Lemma holds_opposite V x : holds V x -> holds (opposite V) (- x).
  Proof. rewrite <- Rminus_0_l. apply holds_minus, holds_whole. Qed.

  Lemma holds_size V x : holds V x -> holds (size V) (Rabs x).
  Proof.
    destruct V as [q |]; [intros -> | apply J.abs_correct]. cbn [holds size].
    rewrite (Qeq_eqR _ _ (BigQ.spec_max _ _)).
    destruct (Qminmax.Q.max_spec (BigQ.to_Q q) (BigQ.to_Q (BigQ.opp q))) as [[Order%Qlt_Rlt Is] | [Order%Qle_Rle Is]];
      rewrite (Qeq_eqR _ _ Is); rewrite (Qeq_eqR _ _ (BigQ.spec_opp q)), Q2R_opp in *; split_Rabs; lra.
  Qed.

  Lemma holds_root V x : holds V x -> holds (root V) (sqrt x).
  Proof. intros H%span_correct. cbn [holds root]. destruct is_nonnegative; enclose. Qed.

  Lemma holds_logarithm V x : holds V x -> holds (logarithm V) (ln x).
  Proof. intros H%span_correct. now apply J.ln_correct. Qed.

  Lemma holds_exponential V x : holds V x -> holds (exponential V) (exp x).
  Proof. intros H%span_correct. now apply J.exp_correct. Qed.

  Lemma holds_pi : holds (Within PI') PI.
  Proof. apply I.pi_correct. Qed.

  (** Coq reads the exponent of a decimal in this form. *)
  Lemma holds_scale a n : holds (whole_power (whole a) (Zpos n)) (IZR (Z.pow_pos a n)).
  Proof. rewrite Zpower_pos_powerRZ. apply holds_whole_power, holds_whole. Qed.
End Precision.

Lemma holds_within X x : encloses X x -> holds (Within X) x.
Proof. easy. Qed.

(** A proof of [holds V e], for the V that follows the formula e. *)
Ltac evaluate p e :=
  let unary lemma x := let X := evaluate p x in constr:(lemma p _ x X) in
  let binary lemma x y := let X := evaluate p x in let Y := evaluate p y in constr:(lemma p _ _ x y X Y) in
  lazymatch e with
  | IZR (Z.pow_pos ?a ?n) => constr:(holds_scale p a n)
  | IZR ?n => constr:(holds_whole n)
  | INR ?n => constr:(holds_count n)
  | Q2R ?q => constr:(holds_rational q)
  | PI => constr:(holds_pi p)
  | ?x + ?y => binary holds_plus x y
  | ?x - ?y => binary holds_minus x y
  | ?x * ?y => binary holds_times x y
  | ?x / ?y => binary holds_over x y
  | ?x ** ?y => binary holds_power x y
  | - ?x => unary holds_opposite x
  | Rabs ?x => let X := evaluate p x in constr:(holds_size _ x X)
  | sqrt ?x => unary holds_root x
  | ln ?x => unary holds_logarithm x
  | exp ?x => unary holds_exponential x
  | _ => lazymatch goal with
         | Is : e = Q2R ?q |- _ => constr:(holds_equal _ e _ Is (holds_rational q))
         | In : encloses ?X e |- _ => constr:(holds_within X e In)
         end
  end.

(** Two decimals can tie although their exponents are too large to work out. *)
Definition is_decimal (x m : R) (e : Z) : Prop := x = m * powerRZ 10 e.

Lemma decimal_over m n : is_decimal (m / IZR (Z.pow_pos 10 n)) m (Zneg n).
Proof. unfold is_decimal. now rewrite Zpower_pos_powerRZ. Qed.

Lemma decimal_times m n : is_decimal (m * IZR (Z.pow_pos 10 n)) m (Zpos n).
Proof. unfold is_decimal. now rewrite Zpower_pos_powerRZ. Qed.

Lemma decimal_opposite x m e : is_decimal x m e -> is_decimal (- x) (- m) e.
Proof. intros ->. apply Ropp_mult_distr_l. Qed.

Lemma decimals_ordered x m e y m' e' : is_decimal x m e -> is_decimal y m' e' -> m * 10 ** IZR (e - e') <= m' -> x <= y.
Proof.
  intros -> ->. rewrite raised_whole. intro Order. replace e with (e - e' + e')%Z by ring.
  rewrite powerRZ_add, <- Rmult_assoc by lra. apply Rmult_le_compat_r; [apply powerRZ_le; lra | easy].
Qed.

Ltac decimal x :=
  lazymatch x with
  | ?m / IZR (Z.pow_pos 10 ?n) => constr:(decimal_over m n)
  | ?m * IZR (Z.pow_pos 10 ?n) => constr:(decimal_times m n)
  | - ?y => let Is := decimal y in constr:(decimal_opposite _ _ _ Is)
  end.

Ltac by_computing := vm_compute; reflexivity.

Ltac compare p :=
  let settle lemma x y :=
    let X := evaluate p x in let Y := evaluate p y in refine (lemma p _ _ x y X Y _); by_computing in
  lazymatch goal with
  | |- _ /\ _ => split; compare p
  | |- ?x <= ?y =>
      first [settle at_most_sound x y
            | let X := decimal x in let Y := decimal y in refine (decimals_ordered x _ _ y _ _ X Y _);
              lazymatch goal with |- ?m <= ?m' => settle at_most_sound m m' end]
  | |- ?x < ?y => settle less_sound x y
  | |- ?x >= ?y => refine (Rle_ge y x _); compare p
  | |- ?x > ?y => refine (Rlt_gt y x _); compare p
  | |- ~ ?x <= ?y => refine (Rlt_not_le x y _); compare p
  | |- ~ ?x < ?y => refine (Rle_not_lt x y _); compare p
  | |- ~ ?x >= ?y => refine (Rlt_not_ge x y _); compare p
  | |- ~ ?x > ?y => refine (Rle_not_gt x y _); compare p
  end.

Lemma take (quantity rest : R -> Prop) X : found quantity X -> I.bounded X = true ->
  (forall v, quantity v -> encloses X v -> known quantity X -> (is_positive X = true -> 0 < v) -> rest v) ->
  exists v, quantity v /\ rest v.
Proof.
  intros Found Bounded Rest. destruct (Found Bounded) as (v & Is & In).
  exists v. eauto 6 using is_positive_sound.
Qed.

(** Hypotheses are matched by their shape, since a failed conversion would evaluate the ranges. *)
Ltac from_earlier :=
  match goal with
  | H : encloses ?X _ |- encloses ?Y _ => constr_eq X Y; exact H
  | H : known _ ?X |- known _ ?Y => constr_eq X Y; exact H
  | H : _ -> 0 < ?v |- 0 < ?v => apply H; by_computing
  end.

(** The next quantity exists, and is in the range X, by the soundness theorem [sound]. *)
Ltac find X sound :=
  lazymatch goal with |- exists v, @?quantity v /\ @?rest v =>
    refine (take quantity rest X _ _ _); cbv beta;
    [unfold X; apply sound; from_earlier | by_computing | intros ? ? ? ? ?]
  end.
