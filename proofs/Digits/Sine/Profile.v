(** Ranges for the profile and its slope, by either series of Sine/Expansions.v. *)

From Coq Require Import Reals ZArith Lra Bool.
From Coquelicot Require Import Complex.
From Certsep Require Import Ground.Gaussian Digits.Ranges Digits.Sine.Arithmetic.
From Certsep.Sine Require Import Profile Tail Expansions Axis.
Local Open Scope R_scope.

(** Untrusted: whether to use the asymptotic series, and the number of terms. *)
Definition series : Type := bool * nat.

Section Precision.
  Context {p : Precision}.

  Definition bell' (X : range) : range := exp' (- square' X / #2)%range.
  Lemma encloses_bell X x : encloses X x -> encloses (bell' X) (exp (- x ^ 2 / 2)).
  Proof. intro. unfold bell'. enclose. Qed.

  Definition density' (X : range) : range := (bell' X / sqrt' (#2 * PI'))%range.
  Lemma encloses_density X x : encloses X x -> encloses (density' X) (phi x).
  Proof. intros ?%encloses_bell. unfold density', phi. enclose. Qed.

  Local Hint Resolve encloses_bell encloses_density : ranges.

  Definition convergent' (Y : complex_range) (n : nat) :=
    loop n (fun J '(Term, Sum) => let Q := scale' (#1 / (#2 * J + #1))%range Term in (times' Q Y, plus' Sum Q))
         (real' #1, real' #0)%range.
  Definition asymptotic' (Y : complex_range) (n : nat) :=
    loop n (fun J '(Term, Sum) => (times' (scale' (- (#2 * J + #1))%range Term) Y, plus' Sum Term))
         (real' #1, real' #0)%range.

  Local Notation tracks f := (fun j State => holds (fst State) (fst (f j)) /\ holds (snd State) (snd (f j))).

  Lemma holds_convergent Y y n : holds Y y -> tracks (convergent y) n (convergent' Y n).
  Proof.
    intro. apply (loop_correct (tracks (convergent y))); [split; apply holds_real; enclose |].
    intros j J [Term Sum] _ ? []. cbn [convergent fst snd] in *. rewrite <- (Rmult_1_l (/ _)).
    assert (encloses (#1 / (#2 * J + #1))%range (1 / (2 * INR j + 1))) by enclose. split; auto with ranges.
  Qed.

  Lemma holds_asymptotic Y y n : holds Y y -> tracks (asymptotic y) n (asymptotic' Y n).
  Proof.
    intro. apply (loop_correct (tracks (asymptotic y))); [split; apply holds_real; enclose |].
    intros j J [Term Sum] _ ? []. cbn [asymptotic fst snd] in *. split; auto with ranges.
  Qed.

  Definition disc (Main : complex_range) (Error : range) : complex_range := (around (fst Main) Error, around (snd Main) Error).
  Lemma holds_disc Main Error m e x : Cmod (x - m)%C <= e -> holds Main m -> encloses Error e -> holds (disc Main Error) x.
  Proof.
    intros Near [] ?. split; (eapply encloses_around; [eapply Rle_trans; [| exact Near] | eassumption ..]);
      [apply (fst_le_Cmod (x - m)%C) | apply (snd_le_Cmod (x - m)%C)].
  Qed.

  (** The profile, and minus its slope. *)
  Definition profile_and_descent (K Z : range) (how : series) : range * range :=
   (let W := (Z, - K) in let Height := density' Z in let Spin := (Height * cos' (K * Z), Height * sin' (K * Z)) in
    let A := if fst how
      then let U := inverse' W in let Run := asymptotic' (times' U U) (snd how) in
           disc (times' (times' Spin U) (snd Run)) (#2 * Height * modulus' (fst Run))
      else let Run := convergent' (times' W W) (snd how) in
           disc (minus' (real' (bell' K / #2)) (times' (times' Spin W) (snd Run))) ((Z + K) * modulus' (fst Run)) in
    if is_positive K && is_nonnegative Z then (snd (minus' Spin (times' W A)), snd A) else (I.nai, I.nai))%range.

  Theorem encloses_profile K Z how k z : encloses K k -> encloses Z z ->
    encloses (fst (profile_and_descent K Z how)) (profile k z) /\ encloses (snd (profile_and_descent K Z how)) (descent k z).
  Proof.
    intros HK HZ. unfold profile_and_descent. destruct (_ && _) eqn:Ok; [| split; apply encloses_nai].
    apply andb_true_iff in Ok as [Hk Hz]. apply (is_positive_sound _ k) in Hk; [| easy]. apply (is_nonnegative_sound _ z) in Hz; [| easy].
    set (W := (Z, _)). set (Spin := (density' Z * _, _)%range). set (A := if fst how then _ else _).
    assert (HW : holds W (point k z)) by (split; cbn [fst snd W point]; enclose).
    assert (HS : holds Spin (spin k z)) by (split; cbn [fst snd Spin spin]; enclose). clearbody W Spin.
    enough (HA : holds A (A0 k z)).
    { split; [| apply HA]. rewrite profile_A0. apply (holds_minus _ _ _ _ HS (holds_times _ _ _ _ HW HA)). }
    subst A. destruct (fst how).
    - pose proof (holds_inverse _ _ HW) as HU. destruct (holds_asymptotic _ _ (snd how) (holds_times _ _ _ _ HU HU)).
      apply (holds_disc _ _ _ _ _ (asymptotic_error k z (snd how) Hk Hz)); [auto with ranges | enclose].
    - destruct (holds_convergent _ _ (snd how) (holds_times _ _ _ _ HW HW)).
      apply (holds_disc _ _ _ _ _ (convergent_error k z (snd how) (Rlt_le _ _ Hk) Hz)); [auto with ranges | enclose].
  Qed.
End Precision.

#[global] Hint Resolve encloses_bell encloses_density : ranges.
