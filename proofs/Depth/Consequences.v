(** The rates of D2 and D3 give Theorem 4, and separate the two depths from d = 16 (see L23). *)

From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Constants.Kappa Ground.Neurons.
From Certsep Require Import Diagonal.Rate Depth.Rate Depth.Ceiling.
Local Open Scope R_scope.

Theorem all_rates : depth_rates.
Proof.
  intros d s Hd Width. pose proof (proj1 Width) as Hs.
  split; [now apply D2_rate | split; [now apply D3_rate | apply D3_ceiling; [lia | easy]]].
Qed.

Theorem paper_theorem4 : theorem4.
Proof.
  intros d s Hd Width. destruct (all_rates d s Hd Width) as (Two & Three & _).
  apply le_INR in Hd. simpl in Hd. split.
  - apply (D2_at_most_le _ _ _ _ Two), Rle_div_l; [lra |].
    assert (1.79 <= INR d ^ 2 * INR d) by nra. generalize (pow_lt _ d kappa_pos). nra.
  - apply (D3_at_least_le _ _ _ _ Three). pose proof (sqrt_sqrt (INR d) ltac:(lra)).
    assert (1 <= sqrt (INR d) <= INR d) by (generalize (sqrt_pos (INR d)); nra).
    apply Rmult_le_compat_l, Rinv_le_contravar; nra.
Qed.

Lemma rates_cross d : (16 <= d)%nat -> 1.79 * kappa ^ d / INR d < 1 / (8 * INR d * sqrt (INR d)).
Proof.
  intro Hd. assert (Square : (kappa ^ 2) ^ d * INR d <= 0.004).
  { rewrite kappa_squared. induction Hd as [| d Hd%le_INR IH]; [simpl; lra |].
    rewrite S_INR. cbn [pow]. simpl in Hd. generalize (pow_lt (16 / 27) d). nra. }
  pose proof (lt_0_INR d ltac:(lia)) as Pos. pose proof (sqrt_lt_R0 _ Pos).
  rewrite <- pow_mult, Nat.mul_comm, pow_mult, <- (pow2_sqrt (INR d)) in Square by lra.
  apply -> Rlt_div_r; [| nra].
  replace (_ * _) with (14.32 * (kappa ^ d * sqrt (INR d)))
    by (unfold Q2R; simpl; field; lra). nra.
Qed.

Theorem separation_by_rates : depth_separation 16.
Proof.
  intros d s Hd Width. destruct (all_rates d s ltac:(lia) Width) as (Two & Three & _).
  exact (ex_intro _ _ (ex_intro _ _ (conj (rates_cross d Hd) (conj Two Three)))).
Qed.
