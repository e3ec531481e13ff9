(** L12 for any factor. The inner function has a slope at each crossing, up and down in turn. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Expectation Tame Mean Ramp Neurons Parity Product.
From Certsep.Depth Require Import Binomial Smoothing Clip.
Import ListNotations.
Local Open Scope R_scope.

Lemma weighted_sum {A} (f : list (A * R)) g d : sum_of snd f = 1 ->
  weighted f d (sum_of g) = INR d * sum_of (fun p => snd p * g (fst p)) f.
Proof.
  intro One. induction d; [simpl; ring |]. cbn [weighted]. set (m := sum_of _ f) in IHd |- *.
  rewrite (sum_of_ext _ (fun p => snd p * g (fst p) + snd p * (INR d * m))).
  - rewrite sum_of_plus, sum_of_scal_r, S_INR. fold m. change (sum_of _ f) with (sum_of snd f). rewrite One. ring.
  - intros p _. rewrite (weighted_lin f d 1 1 (fun _ => g (fst p)) (sum_of g)), IHd, normalized_const by (easy || intros; simpl; ring). ring.
Qed.

Section Crossings.
  Variables a s : R.
  Hypotheses (a_pos : 0 < a) (s_pos : 0 < s).

  Fixpoint zigzag (ts : list R) (x : R) : R := match ts with [] => 0 | t :: ts => clip a (x - t) + a - zigzag ts x end.
  Fixpoint oddness (ts : list R) : R := match ts with [] => 0 | _ :: ts => 1 - oddness ts end.
  Fixpoint spaced (ts : list R) : Prop := match ts with [] => True | t :: ts => Forall (fun u => t + a <= u - a) ts /\ spaced ts end.

  Lemma zigzag_before ts x y : Forall (fun u => y <= u - a) ts -> x <= y -> zigzag ts x = 0.
  Proof. intros All Le. induction All; [easy |]. simpl. rewrite IHAll. unfold clip. split_Rabs; lra. Qed.

  Lemma zigzag_steps ts : spaced ts -> forall x y, Rabs (zigzag ts x - zigzag ts y) <= Rabs (x - y).
  Proof.
    induction ts as [| t ts IH]; [intros; simpl; split_Rabs; lra |]. intros [All Rest]. specialize (IH Rest).
    assert (Cases : forall x, x <= t + a /\ zigzag ts x = 0 \/ t + a <= x /\ clip a (x - t) = a).
    { intro x. destruct (Rle_dec x (t + a)); [left | right]; (split; [lra |]); [eauto using zigzag_before | unfold clip; split_Rabs; lra]. }
    intros x y. cbn [zigzag]. pose proof (zigzag_before ts _ _ All (Rle_refl _)) as Zero.
    destruct (Cases x) as [[? ->] | [? ->]], (Cases y) as [[? ->] | [? ->]];
      [| generalize (IH y (t + a)) | generalize (IH x (t + a)) | generalize (IH x y)]; rewrite ?Zero; unfold clip; split_Rabs; lra.
  Qed.

  (** * The network. Its neurons face right and left in turn, by the sign e. *)

  Fixpoint slopes (ts : list R) (e w : R) : list neuron :=
    match ts with
    | [] => []
    | t :: ts => Build_neuron (w * e) [e] (e * t - a) :: Build_neuron (- w * e) [e] (e * t + a) :: slopes ts e (- w)
    end.

  Fixpoint coordinates (ts : list R) (d : nat) (e : R) : list neuron :=
    match d with O => [] | S k => slopes ts e 1 ++ map next_coordinate (coordinates ts k (- e)) end.

  Let output x j := weight j * relu (dot (theta j) x - bias j).
  Let size j := Rabs (weight j) * magnitude (bias j :: theta j).
  Definition slope_norm (t : R) : R := sqrt (1 + (t - a) ^ 2) + sqrt (1 + (t + a) ^ 2).

  Local Lemma slopes_run ts e y x : e = 1 \/ e = -1 -> forall w,
    sum_of (output (y :: x)) (slopes ts e w) = w * (zigzag ts y + (e - 1) * a * oddness ts).
  Proof.
    intro He. induction ts as [| t ts IH]; intro w; [simpl; ring |]. cbn [slopes zigzag oddness]. rewrite !sum_of_cons, IH.
    unfold output. cbn [weight theta bias]. rewrite dot_cons, dot_nil_l.
    replace (clip a (y - t)) with (e * (relu (e * y + 0 - (e * t - a)) - relu (e * y + 0 - (e * t + a))) - e * a); [ring |].
    rewrite !relu_abs. unfold clip. destruct He as [-> | ->]; split_Rabs; lra.
  Qed.

  Local Lemma slopes_norm ts e : e = 1 \/ e = -1 -> forall w, Rabs w = 1 -> sum_of size (slopes ts e w) = sum_of slope_norm ts.
  Proof.
    intro He. induction ts as [| t ts IH]; intros w Hw; [easy |]. cbn [slopes]. rewrite !sum_of_cons, IH by now rewrite Rabs_Ropp.
    generalize (sum_of slope_norm ts). intro rest. unfold size, slope_norm, magnitude. cbn [weight theta bias].
    rewrite !Rabs_mult, Rabs_Ropp, Hw, !dot_cons, dot_nil_l. replace (Rabs e) with 1 by (split_Rabs; lra).
    rewrite !Rmult_1_l, <- Rplus_assoc. f_equal. destruct He as [-> | ->]; [| rewrite Rplus_comm]; f_equal; f_equal; ring.
  Qed.

  Local Lemma coordinates_run ts x : forall e, e = 1 \/ e = -1 -> sum_of (output x) (coordinates ts (length x) e)
    = sum_of (zigzag ts) x + a * oddness ts * ((if Nat.even (length x) then 0 else e) - INR (length x)).
  Proof.
    induction x as [| y x IH]; intros e He; [simpl; ring |]. cbn [length coordinates].
    rewrite sum_of_app, slopes_run, sum_of_map, Nat.even_succ, <- Nat.negb_even, S_INR, sum_of_cons by easy.
    rewrite (sum_of_ext _ (output x)) by (intros; unfold output; simpl; now rewrite dot_cons, Rmult_0_l, Rplus_0_l).
    rewrite IH by lra. destruct Nat.even; cbn [negb]; ring.
  Qed.

  Local Lemma coordinates_norm ts d : forall e, e = 1 \/ e = -1 -> sum_of size (coordinates ts d e) = INR d * sum_of slope_norm ts.
  Proof.
    induction d; intros e He; [simpl; ring |]. cbn [coordinates]. rewrite sum_of_app, slopes_norm, sum_of_map, S_INR by auto using Rabs_R1.
    rewrite (sum_of_ext _ size (coordinates _ _ _)), IHd; [ring | lra |].
    intros. unfold size, magnitude. simpl. now rewrite !dot_cons, Rmult_0_l, Rplus_0_l.
  Qed.

  Definition zigzag_bias ts d : R := a * (1 - oddness ts) * ((if Nat.even d then 0 else 1) - INR d).
  Definition zigzag_network ts d : two_layer := Build_two_layer (coordinates ts d 1) (zigzag_bias ts d).

  Lemma zigzag_norm ts d : norm2_with_bias (zigzag_network ts d) = INR d * sum_of slope_norm ts + Rabs (zigzag_bias ts d).
  Proof. now rewrite <- (coordinates_norm ts d 1) by lra. Qed.

  (** * The gap *)

  Variable ts : list R.
  Hypothesis apart : spaced ts.

  Definition inner (x : R) : R := zigzag ts x - zigzag ts 0.

  Local Lemma inner_lipschitz : lipschitz 1 inner.
  Proof. intros x y. generalize (zigzag_steps ts apart x y). unfold inner. split_Rabs; lra. Qed.

  Local Hint Resolve inner_lipschitz : lipschitz.

  Lemma wobble_flat c lo hi : lo <= c <= hi -> (forall x, lo <= x <= hi -> zigzag ts x = zigzag ts c) ->
    wobble inner s c <= s * ramp ((c - hi) / s) + s * ramp ((lo - c) / s).
  Proof.
    intros Range Flat. rewrite <- !E_relu_affine by easy. rewrite <- (E_reflect (fun x => relu (lo - c + s * x))) by moderate.
    rewrite <- E_plus by moderate. apply E_le; moderate. intro x. unfold inner. rewrite !relu_abs.
    destruct (Rle_dec (c + s * x) lo); [| destruct (Rle_dec hi (c + s * x))].
    - generalize (zigzag_steps ts apart (c + s * x) lo). rewrite (Flat lo) by lra. split_Rabs; lra.
    - generalize (zigzag_steps ts apart (c + s * x) hi). rewrite (Flat hi) by lra. split_Rabs; lra.
    - rewrite (Flat (c + s * x)) by lra. split_Rabs; lra.
  Qed.

  Variables (f : factor) (m : R).
  Hypotheses (Hf : is_factor f) (Hm : Rabs m = 1).
  Hypothesis levels : forall g, sum_of (fun p => snd p * g (zigzag ts (fst p))) f = m * (g (2 * a) - g 0) / 2.

  Local Lemma without_noise d : forall y,
    weighted f d (fun c => relu (y + sum_of inner c)) = m ^ d * difference a d (y + INR d * (a - zigzag ts 0)).
  Proof.
    induction d; intro y; [simpl; now rewrite Rmult_0_l, Rmult_1_l |]. cbn [weighted].
    set (g := fun z => m ^ d * difference a d (y + (z - zigzag ts 0) + INR d * (a - zigzag ts 0))).
    rewrite (sum_of_ext _ (fun p => snd p * g (zigzag ts (fst p)))).
    - rewrite levels, S_INR. unfold g. cbn [difference pow]. set (y' := y + (INR d + 1) * _).
      replace (y + (2 * a - _) + _) with (y' + a) by (unfold y'; ring). replace (y + (0 - _) + _) with (y' - a) by (unfold y'; ring). field.
    - intros p _. f_equal. unfold g. rewrite <- IHd. apply weighted_ext. intros. rewrite sum_of_cons. unfold inner at 1. f_equal. ring.
  Qed.

  Theorem zigzag_gap d : (2 <= d)%nat ->
    a * central ((d - 1) / 2) - 2 * INR d * sum_of (fun p => Rabs (snd p) * wobble inner s (fst p)) f
    <= Rabs (product_gap f d s (fun x => relu (run2 (zigzag_network ts d) x))).
  Proof.
    intro Hd. set (y := (if Nat.even d then 0 else a) - INR d * (a - zigzag ts 0)). set (h := fun x => relu (y + sum_of inner x)).
    assert (Plain : Rabs (weighted f d h) = a / 2 * central ((d - 1) / 2)).
    { unfold h. rewrite without_noise, Rabs_mult, <- RPow_abs, Hm, pow1, Rmult_1_l, <- difference_middle by easy. do 2 f_equal. unfold y. ring. }
    replace (product_gap _ _ _ _) with (2 * weighted f d (smoothed d s h)).
    - assert (Noise : Rabs (weighted f d (fun c => smoothed d s h c - h c)) <= weighted (sizes f) d (sum_of (wobble inner s))).
      { apply weighted_abs_le. intros c [<- _]. apply (Smoothing.smoothing_at inner 1 s inner_lipschitz); [unfold inner; ring | apply lipschitz_relu]. }
      rewrite (weighted_lin f d 1 (-1) (smoothed d s h) h) in Noise by (intros; ring).
      rewrite weighted_sum in Noise; unfold sizes in *; rewrite sum_of_map in *; [| apply Hf].
      cbn [fst snd] in Noise. unfold vector in *. split_Rabs; lra.
    - apply Rmult_eq_compat_l, weighted_ext. intros c [<- _]. apply mean_ext. intros z Hz. unfold h. f_equal.
      assert (Size : length (shift s c z) = length c) by now apply shift_length. unfold y. rewrite <- Size. generalize (shift s c z). intro x.
      change (run2 _ x) with (sum_of (output x) (coordinates ts (length x) 1) + zigzag_bias ts (length x)).
      rewrite coordinates_run by lra. unfold inner, zigzag_bias. rewrite (sum_of_minus (zigzag ts)), sum_of_const. destruct (Nat.even (length x)); ring.
  Qed.
End Crossings.
