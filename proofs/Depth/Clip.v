(** L12. The positive part of a sum of clipped coordinates bounds D3 from below. *)

From Coq Require Import Reals Lra Lia Psatz List.
From Certsep Require Import Statements.
From Certsep.Ground Require Import Basics Vectors Expectation Tame Mean Ramp Neurons Parity.
From Certsep.Depth Require Import Average Branch Binomial Smoothing.
Import ListNotations.
Local Open Scope R_scope.

Section Clip.
  Variables a s : R.
  Hypothesis a_range : 0 < a < 1 / 2.
  Hypothesis s_pos : 0 < s.

  (** x, held between -a and a. *)
  Definition clip (x : R) : R := (Rabs (x + a) - Rabs (x - a)) / 2.

  Lemma lipschitz_clip : lipschitz 1 clip.
  Proof. intros x y. unfold clip. split_Rabs; lra. Qed.

  Local Hint Resolve lipschitz_clip : lipschitz.

  (** * The network

      Two neurons give clip x + e a, for a sign e. The signs alternate, so the constants cancel. *)

  Definition next_coordinate (j : neuron) : neuron :=
    {| weight := weight j; theta := 0 :: theta j; bias := bias j |}.

  Fixpoint clip_neurons (d : nat) (e : R) : list neuron :=
    match d with
    | O => []
    | S k => Build_neuron e [e] (- a) :: Build_neuron (- e) [e] a
             :: map next_coordinate (clip_neurons k (- e))
    end.

  Definition clip_network (d : nat) (e : R) : two_layer := Build_two_layer (clip_neurons d e) 0.

  Lemma clip_network_run x e : e = 1 \/ e = -1 ->
    run2 (clip_network (length x) e) x
    = (if Nat.even (length x) then 0 else e * a) + sum_of clip x.
  Proof.
    unfold run2. cbn [clip_network neurons offset2].
    revert e. induction x as [| t x IH]; intros e He; [simpl; lra |].
    cbn [length clip_neurons]. rewrite !sum_of_cons, sum_of_map, Nat.even_succ, <- Nat.negb_even.
    rewrite (sum_of_ext _ (fun j => weight j * relu (dot (theta j) x - bias j)))
      by (intros; simpl; now rewrite dot_cons, Rmult_0_l, Rplus_0_l).
    specialize (IH (- e) ltac:(lra)). cbn [weight theta bias]. rewrite dot_cons, dot_nil_l.
    rewrite (relu_abs (_ - - a)), (relu_abs (_ - a)). unfold clip at 1.
    destruct Nat.even, He as [-> | ->]; cbn [negb]; split_Rabs; lra.
  Qed.

  Lemma clip_network_norm d e : e = 1 \/ e = -1 ->
    norm2_with_bias (clip_network d e) = 2 * INR d * sqrt (1 + a ^ 2).
  Proof.
    unfold norm2_with_bias. cbn [clip_network neurons offset2]. rewrite Rabs_R0, Rplus_0_r.
    revert e. induction d; intros e He; [simpl; ring |].
    cbn [clip_neurons]. rewrite !sum_of_cons, sum_of_map, S_INR.
    rewrite (sum_of_ext _ (fun j => Rabs (weight j) * magnitude (bias j :: theta j))).
    - rewrite IHd by lra. cbn [weight theta bias].
      replace (magnitude [- a; e]) with (sqrt (1 + a ^ 2))
        by (unfold magnitude; f_equal; cbn; destruct He as [-> | ->]; ring).
      replace (magnitude [a; e]) with (sqrt (1 + a ^ 2))
        by (unfold magnitude; f_equal; cbn; destruct He as [-> | ->]; ring).
      destruct He as [-> | ->]; split_Rabs; lra.
    - intros. unfold magnitude. simpl. now rewrite !dot_cons, Rmult_0_l, Rplus_0_l.
  Qed.

  (** * The gap without noise *)

  Lemma signed_average_clipped d y :
    signed_average d (fun c => relu (y + sum_of clip c)) = difference a d y.
  Proof.
    revert y. induction d; intro y; [rewrite signed_average_0; simpl; f_equal; ring |].
    assert (Level : forall t y', y + clip t = y' ->
              signed_average d (fun c => relu (y + sum_of clip (t :: c))) = difference a d y').
    { intros t y' <-. rewrite <- IHd. apply signed_average_ext. intros. simpl. f_equal. ring. }
    rewrite signed_average_S, (Level (3/2) (y + a)), (Level (1/2) (y + a)),
      (Level (-1/2) (y - a)), (Level (-3/2) (y - a)) by (unfold clip; split_Rabs; lra).
    simpl. field.
  Qed.

  (** * The cost of the noise *)

  Lemma wobble_le t u : a < u -> t = u \/ t = - u -> wobble clip s t <= s * ramp ((a - u) / s).
  Proof.
    intros Hu Ht. rewrite <- E_relu_affine by easy.
    destruct Ht as [-> | ->]; [rewrite <- (E_reflect (fun x => relu _)) by moderate |];
      (apply E_le; moderate); intro x; rewrite relu_abs; unfold clip; split_Rabs; lra.
  Qed.

  Definition noise_cost : R := s / 2 * (ramp ((a - 1 / 2) / s) + ramp ((a - 3 / 2) / s)).

  Lemma clipped_gap d y :
    Rabs (parity_gap d s (fun x => relu (y + sum_of clip x)) - 2 * difference a d y)
    <= 2 * INR d * noise_cost.
  Proof.
    rewrite <- signed_average_clipped. eapply Rle_trans.
    - apply (smoothing clip 1 s lipschitz_clip) with (outer := fun t => relu (y + t));
        [unfold clip; split_Rabs; lra |].
      intros t u. replace (t - u) with (y + t - (y + u)) by ring. apply lipschitz_relu.
    - apply Rmult_le_compat_l; [generalize (pos_INR d); lra |]. unfold noise_cost. simpl.
      generalize (wobble_le (-3/2) (3/2)) (wobble_le (-1/2) (1/2))
        (wobble_le (1/2) (1/2)) (wobble_le (3/2) (3/2)). lra.
  Qed.

  (** * L12 *)

  Theorem D3_by_clipping d : (2 <= d)%nat -> let k := ((d - 1) / 2)%nat in
    D3_at_least d (parity d s)
      ((a * central k - 2 * INR d * noise_cost) / (2 * INR d * sqrt (1 + a ^ 2))).
  Proof.
    intros Hd k. pose proof (difference_middle a (proj1 a_range) d Hd) as Value. fold k in Value.
    set (y := if Nat.even d then 0 else a) in *.
    assert (Pos : 0 < 2 * INR d * sqrt (1 + a ^ 2)).
    { generalize (lt_0_INR d ltac:(lia)) (sqrt_lt_R0 (1 + a ^ 2) ltac:(nra)). nra. }
    eapply D3_at_least_le; [apply (D3_at_least_of_branch d s (clip_network d 1) s_pos) |];
      rewrite clip_network_norm by lra; [easy |].
    apply Rmult_le_compat_r; [now left; apply Rinv_0_lt_compat |].
    replace (parity_gap d s _) with (parity_gap d s (fun x => relu (y + sum_of clip x))).
    - generalize (clipped_gap d y). split_Rabs; lra.
    - apply parity_gap_ext. intros x <-. unfold y.
      now rewrite clip_network_run, Rmult_1_l by lra.
  Qed.
End Clip.
