(** Improper integrals over the whole line: linearity, order, substitution, the fundamental
    theorem and the comparison test. *)

From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements Ground.Basics.
Local Open Scope R_scope.

Notation far_left := (Rbar_locally m_infty).
Notation far_right := (Rbar_locally p_infty).

Lemma line_integral_spec f v : line_integral f v <->
  forall eps, 0 < eps -> exists M, forall a b, a < - M -> M < b ->
    exists y : R, is_RInt f a b y /\ Rabs (y - v) < eps.
Proof.
  split.
  - intros H eps Heps.
    destruct (proj1 (filterlimi_locally _ _) H (mkposreal eps Heps)) as [A B [m Hm] [n Hn] T].
    exists (Rmax (- m) n). intros a b Ha Hb. pose proof (Rmax_l (- m) n).
    pose proof (Rmax_r (- m) n). apply (T a b); [apply Hm | apply Hn]; lra.
  - intro H. apply filterlimi_locally. intros [eps Heps]. destruct (H eps Heps) as [M HM].
    exists (fun a => a < - M) (fun b => M < b); [now exists (- M) | now exists M | exact HM].
Qed.

Lemma line_integral_value f v : line_integral f v -> RInt_gen f far_left far_right = v.
Proof.
  exact (is_RInt_gen_unique (V := R_CompleteNormedModule) (Fa := far_left) (Fb := far_right) f v).
Qed.

Lemma line_integral_unique f v w : line_integral f v -> line_integral f w -> v = w.
Proof. intros V W. now rewrite <- (line_integral_value f v V), (line_integral_value f w W). Qed.

Lemma line_integral_ext f g v w :
  line_integral f v -> (forall x, f x = g x) -> v = w -> line_integral g w.
Proof.
  intros H E <-. refine (is_RInt_gen_ext (Fa := far_left) (Fb := far_right) f g v _ H).
  apply filter_forall. intros. apply E.
Qed.

Lemma line_integral_scal c f v : line_integral f v -> line_integral (fun x => c * f x) (c * v).
Proof. intro F. exact (is_RInt_gen_scal f c v F). Qed.

Lemma line_integral_plus f g v w :
  line_integral f v -> line_integral g w -> line_integral (fun x => f x + g x) (v + w).
Proof. intros F G. exact (is_RInt_gen_plus _ _ _ _ F G). Qed.

Lemma line_integral_lin a b f g v w : line_integral f v -> line_integral g w ->
  line_integral (fun x => a * f x + b * g x) (a * v + b * w).
Proof. intros. apply line_integral_plus; now apply line_integral_scal. Qed.

Lemma line_integral_abs_le f g v w :
  line_integral f v -> line_integral g w -> (forall x, Rabs (f x) <= g x) -> Rabs v <= w.
Proof.
  intros F G H.
  apply (RInt_gen_norm (V := R_CompleteNormedModule) (Fa := far_left) (Fb := far_right) f g v w);
    auto.
  - exists (fun a => a < 0) (fun b => 0 < b); [now exists 0 | now exists 0 | simpl; intros; lra].
  - apply filter_forall. intros. apply H.
Qed.

Lemma line_integral_le f g v w :
  line_integral f v -> line_integral g w -> (forall x, f x <= g x) -> v <= w.
Proof.
  intros F G H. pose proof (line_integral_lin 1 (-1) _ _ _ _ G F) as D.
  enough (Rabs (1 * w + -1 * v) <= 1 * w + -1 * v) by (split_Rabs; lra).
  apply (line_integral_abs_le _ _ _ _ D D). intro x. generalize (H x). split_Rabs; lra.
Qed.

(** * Substitution *)

Lemma line_integral_affine f v s c :
  0 < s -> line_integral f v -> line_integral (fun x => / s * f ((x - c) / s)) v.
Proof.
  rewrite !line_integral_spec. intros Hs H eps Heps. destruct (H eps Heps) as [M HM].
  exists (M * s + Rabs c). intros a b Ha Hb.
  assert (E : forall x, / s * x + - c / s = (x - c) / s) by (intro; field; lra).
  destruct (HM (/ s * a + - c / s) (/ s * b + - c / s)) as (y & I & Hy).
  - rewrite E. apply Rlt_div_l; split_Rabs; lra.
  - rewrite E. apply Rlt_div_r; split_Rabs; lra.
  - exists y. split; [| easy]. eapply is_RInt_ext; [| apply (is_RInt_comp_lin f), I].
    intros. cbv beta. now rewrite E.
Qed.

Lemma line_integral_reflect f v : line_integral f v -> line_integral (fun x => f (- x)) v.
Proof.
  rewrite !line_integral_spec. intros H eps Heps. destruct (H eps Heps) as [M HM].
  exists M. intros a b Ha Hb. destruct (HM (- b) (- a)) as (y & I & Hy); [lra | lra |].
  exists y. split; [| easy].
  apply (is_RInt_comp_opp f), (is_RInt_opp (V := R_NormedModule)), is_RInt_swap in I.
  rewrite opp_opp in I. eapply is_RInt_ext; [| exact I]. intros. apply opp_opp.
Qed.

(** * The fundamental theorem *)

Lemma line_integral_of_limits (f A B : R -> R) (la lb : R) c :
  (forall a b, a < c < b -> is_RInt f a b (B b - A a)) ->
  is_lim A m_infty la -> is_lim B p_infty lb -> line_integral f (lb - la).
Proof.
  intros I HA HB. apply filterlimi_locally. intros [eps Heps].
  apply is_lim_spec in HA, HB. assert (Hhalf : 0 < eps / 2) by lra.
  exists (fun a => a < c /\ Rabs (A a - la) < eps / 2)
         (fun b => c < b /\ Rabs (B b - lb) < eps / 2).
  - apply filter_and; [now exists c | apply (HA (mkposreal _ Hhalf))].
  - apply filter_and; [now exists c | apply (HB (mkposreal _ Hhalf))].
  - intros a b [] []. exists (B b - A a). split; [now apply I |].
    change (Rabs (B b - A a - (lb - la)) < eps). split_Rabs; lra.
Qed.

Lemma line_integral_derive (F f : R -> R) (la lb : R) :
  (forall x, is_derive F x (f x)) -> (forall x, continuous f x) ->
  is_lim F m_infty la -> is_lim F p_infty lb -> line_integral f (lb - la).
Proof.
  intros D C. apply (line_integral_of_limits f F F la lb 0). intros.
  now apply (is_RInt_derive F f).
Qed.

(** The same for a function f that vanishes below c, and is G' above it. *)
Lemma line_integral_derive_from (G g f : R -> R) c (l : R) :
  (forall x, x < c -> f x = 0) -> (forall x, c < x -> f x = g x) ->
  (forall x, is_derive G x (g x)) -> (forall x, continuous g x) ->
  is_lim G p_infty l -> line_integral f (l - G c).
Proof.
  intros Below Above D C Lim.
  apply (line_integral_of_limits f (fun _ => G c) G (G c) l c); [| apply is_lim_const | easy].
  intros a b Hc. replace (G b - G c) with ((c - a) * 0 + (G b - G c)) by ring.
  apply (is_RInt_Chasles (V := R_NormedModule) f a c b).
  - apply (is_RInt_ext (fun _ => 0)); [| apply (is_RInt_const (V := R_NormedModule))].
    rewrite Rmax_right by lra. intros. symmetry. now apply Below.
  - apply (is_RInt_ext g); [| now apply (is_RInt_derive G g)].
    rewrite Rmin_left by lra. intros. symmetry. now apply Above.
Qed.

(** * The comparison test *)

Lemma RInt_abs_compare (f g : R -> R) a b :
  (forall x, continuous f x) -> (forall x, continuous g x) -> (forall x, Rabs (f x) <= g x) ->
  Rabs (RInt f a b) <= Rabs (RInt g a b).
Proof.
  intros Cf Cg H.
  assert (Ordered : forall a b, a <= b -> Rabs (RInt f a b) <= Rabs (RInt g a b)).
  { intros u v Huv. eapply Rle_trans; [| apply Rle_abs].
    apply (norm_RInt_le (V := R_NormedModule) f g u v); auto using is_RInt_cont. }
  destruct (Rle_dec a b); [auto |].
  rewrite <- (opp_RInt_swap f), <- (opp_RInt_swap g) by now apply ex_RInt_cont.
  as_reals. rewrite !Rabs_Ropp. apply Ordered. lra.
Qed.

Lemma line_integral_compare (f g : R -> R) w :
  (forall x, continuous f x) -> (forall x, continuous g x) -> (forall x, Rabs (f x) <= g x) ->
  line_integral g w -> exists v, line_integral f v.
Proof.
  intros Cf Cg H G. rewrite line_integral_spec in G.
  assert (Chasles : forall h : R -> R, (forall x, continuous h x) ->
            forall a b c, RInt h a b + RInt h b c = RInt h a c).
  { intros. apply (RInt_Chasles h); now apply ex_RInt_cont. }
  destruct (proj1 (filterlim_locally_cauchy (U := R_CompleteSpace)
    (F := filter_prod far_left far_right) (fun p => RInt f (fst p) (snd p)))) as [v V].
  - intros [eps Heps]. destruct (G (eps / 4)) as [M HM]; [lra |].
    assert (Near : forall a b, a < - M -> M < b -> w - eps / 4 < RInt g a b < w + eps / 4).
    { intros a b Ha Hb. destruct (HM a b Ha Hb) as (y & I & Hy).
      rewrite (is_RInt_unique _ _ _ _ I). split_Rabs; lra. }
    exists (fun p => fst p < - M /\ M < snd p). split.
    { exists (fun a => a < - M) (fun b => M < b); [now exists (- M) | now exists M | easy]. }
    intros [a b] [a' b'] [Ha Hb] [Ha' Hb']. simpl in *.
    change (Rabs (RInt f a' b' - RInt f a b) < eps).
    generalize (Near a b Ha Hb) (Near a' b Ha' Hb) (Near a' b' Ha' Hb')
      (RInt_abs_compare f g a' a Cf Cg H) (RInt_abs_compare f g b b' Cf Cg H)
      (Chasles f Cf a' a b) (Chasles f Cf a' b b') (Chasles g Cg a' a b) (Chasles g Cg a' b b').
    split_Rabs; lra.
  - exists v. eapply filterlimi_lim_ext_loc; [| exact V].
    apply filter_forall. intro. now apply is_RInt_cont.
Qed.
