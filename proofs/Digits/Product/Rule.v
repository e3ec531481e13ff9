(** [product_rule] in fixed point. The transform of any factor is complex, and so are the tables. *)

From Coq Require Import Reals QArith Qabs Qreals Lra Lia Psatz ZArith List Bool.
From Bignums Require Import BigZ.
From Coquelicot Require Import Complex.
From Certsep Require Import Statements.
From Certsep.Diagonal Require Import Holder Fourier.
From Certsep.Digits Require Import Rationals Ranges Triangle Midpoint Norms Parity.Fixed Parity.Rule.
From Certsep.Ground Require Import Basics Vectors Product.
Import ListNotations.
Local Open Scope R_scope.

Definition reals (f : list (Q * Q)) : factor := map (fun p => (Q2R (fst p), Q2R (snd p))) f.

Definition add_up (g : Q * Q -> Q) (f : list (Q * Q)) : Q := fold_right (fun p s => Qred (g p + s)) 0%Q f.
Lemma add_up_correct g h f : (forall p, Q2R (g p) = h (Q2R (fst p), Q2R (snd p))) -> Q2R (add_up g f) = sum_of h (reals f).
Proof.
  intro Is. induction f as [| p f IH]; [apply RMicromega.Q2R_0 |]. cbn [add_up fold_right]. rewrite Q2R_red, Q2R_plus, Is. now apply (f_equal (Rplus _)).
Qed.

Definition is_factor' (f : list (Q * Q)) : bool := Qeq_bool (add_up snd f) 0 && Qeq_bool (add_up (fun p => Qabs (snd p)) f) 1.
Lemma is_factor_sound f : is_factor' f = true -> is_factor (reals f).
Proof.
  intros [Zero%Qeq_bool_eq%Qeq_eqR One%Qeq_bool_eq%Qeq_eqR]%andb_prop. rewrite RMicromega.Q2R_0 in Zero. rewrite RMicromega.Q2R_1 in One.
  split; [rewrite <- Zero | rewrite <- One]; symmetry; apply add_up_correct; intro; easy || apply Q2R_abs.
Qed.

Fixpoint Cpow (z : C) (n : nat) : C := match n with O => RtoC 1 | S n => Cmult z (Cpow z n) end.
Lemma Cpow_double z n : Cpow z (2 * n) = Cpow (z * z)%C n.
Proof. induction n as [| n IH]; [easy |]. replace (2 * S n)%nat with (S (S (2 * n))) by lia. cbn [Cpow]. rewrite IH. ring. Qed.

Lemma Cmod_le_parts (z : C) : Cmod z <= Rabs (fst z) + Rabs (snd z).
Proof.
  generalize (Rabs_pos (fst z)) (Rabs_pos (snd z)). intros. rewrite <- (sqrt_pow2 (_ + _)) by lra.
  apply sqrt_le_1_alt. rewrite <- (pow2_abs (fst z)), <- (pow2_abs (snd z)). nra.
Qed.

Lemma real_part_le (z : C) : Rabs (fst z) <= Cmod z.
Proof. exact (Rle_trans _ _ _ (Rmax_l _ _) (Rmax_Cmod z)). Qed.

Lemma Cmod_turn a : Cmod (cos a, sin a) = 1.
Proof. rewrite <- sqrt_1, <- (sin2_cos2 a). unfold Cmod, Rsqr. apply f_equal. simpl. ring. Qed.

Lemma transform_size (f : factor) u : Cmod (transform f u) <= sum_of (fun p => Rabs (snd p)) f.
Proof.
  induction f as [| p f IH]; [change (Cmod 0 <= 0); rewrite Cmod_0; lra |].
  replace (transform _ u) with (snd p * (cos (u * fst p), sin (u * fst p)) + transform f u)%C
    by (apply injective_projections; simpl; ring).
  eapply Rle_trans; [apply Cmod_triangle |]. rewrite Cmod_mult, Cmod_R, Cmod_turn, sum_of_cons. lra.
Qed.

Section Tables.
  Context {p : Precision}.
  Variables (places : bigZ) (Unit : range) (K : nat).
  Hypotheses (Hplaces : (0 <= BigZ.to_Z places)%Z) (HUnit : encloses Unit (unit places)).
  Hypothesis small : drift places K <= 1.
  Let e := drift places K.
  Let u := unit places.

  Definition complex (X : bigZ * bigZ) : C := (real places (fst X), real places (snd X)).
  Definition near (error : R) (X : bigZ * bigZ) (x : C) : Prop := Cmod x <= 1 /\ 1 + Cmod (complex X - x)%C <= exp error.
  Definition product' (X Y : bigZ * bigZ) : bigZ * bigZ :=
    let t := times places in (t (fst X) (fst Y) - t (snd X) (snd Y), t (fst X) (snd Y) + t (snd X) (fst Y))%bigZ.

  Lemma near_weaken a b X x y : near a X x -> a <= b -> x = y -> near b X y.
  Proof. intros [Size Near] More%exp_le <-. split; lra. Qed.

  Lemma near_product a b X Y x y : near a X x -> near b Y y -> near (a + b + 4 * u) (product' X Y) (x * y)%C.
  Proof.
    intros [Hx A] [Hy B]. pose proof (Cmod_ge_0 x). pose proof (Cmod_ge_0 y). split; [rewrite Cmod_mult; nra |].
    assert (Round : Cmod (complex (product' X Y) - complex X * complex Y)%C <= 4 * u).
    { eapply Rle_trans; [apply Cmod_le_parts |]. cbn [complex product' Cminus Cplus Copp Cmult fst snd]. rewrite real_minus, real_plus.
      pose proof (fun U V => proj1 (Rcomplements.Rabs_le_between _ _) (times_error places Hplaces U V)) as Each. fold u in Each.
      generalize (Each (fst X) (fst Y)) (Each (snd X) (snd Y)) (Each (fst X) (snd Y)) (Each (snd X) (fst Y)). clear. split_Rabs; lra. }
    set (dx := (complex X - x)%C) in *. set (dy := (complex Y - y)%C) in *. pose proof (Cmod_ge_0 dx). pose proof (Cmod_ge_0 dy).
    assert (Cmod (complex (product' X Y) - x * y)%C <= 4 * u + Cmod dx * Cmod dy + Cmod dx + Cmod dy).
    { replace (_ - x * y)%C with (complex (product' X Y) - complex X * complex Y + dx * dy + dx * y + x * dy)%C by (unfold dx, dy; ring).
      do 3 (eapply Rle_trans; [apply Cmod_triangle | apply Rplus_le_compat; [| rewrite Cmod_mult; nra]]). easy. }
    pose proof (unit_pos places Hplaces) as Hu. fold u in Hu. rewrite !exp_plus.
    apply Rle_trans with ((1 + Cmod dx) * (1 + Cmod dy) * (1 + 4 * u)); [assert (0 <= Cmod dx * Cmod dy) by nra; nra |].
    apply Rmult_le_compat; [nra | lra | apply Rmult_le_compat; lra | apply exp_ineq1_le].
  Qed.

  (** X times Y to the power n *)
  Fixpoint times_power (n : positive) (X Y : bigZ * bigZ) : bigZ * bigZ :=
    match n with
    | xH => product' X Y
    | xO n => times_power n X (product' Y Y)
    | xI n => times_power n (product' X Y) (product' Y Y)
    end.

  Lemma near_power n : forall a b X Y x y, near a X x -> near b Y y ->
    near (a + IZR (Zpos n) * (b + 4 * u)) (times_power n X Y) (x * Cpow y (Pos.to_nat n))%C.
  Proof.
    induction n as [n IH | n IH |]; intros a b X Y x y HX HY; cbn [times_power];
      pose proof (near_product _ _ _ _ _ _ HX HY) as Both; pose proof (near_product _ _ _ _ _ _ HY HY) as Square.
    - apply (near_weaken _ _ _ _ _ (IH _ _ _ _ _ _ Both Square)); [rewrite (Pos2Z.inj_xI n), plus_IZR, mult_IZR; lra |].
      rewrite Pos2Nat.inj_xI. cbn [Cpow]. rewrite Cpow_double. ring.
    - apply (near_weaken _ _ _ _ _ (IH _ _ _ _ _ _ HX Square)); [rewrite (Pos2Z.inj_xO n), mult_IZR; lra |].
      now rewrite Pos2Nat.inj_xO, Cpow_double.
    - apply (near_weaken _ _ _ _ _ Both); [lra | change (Pos.to_nat 1) with 1%nat; cbn [Cpow]; ring].
  Qed.

  (** The transform at the odd multiples of a *)
  Fixpoint transform' (f : list (Q * Q)) (A : range) : list (bigZ * bigZ) :=
    match f with
    | [] => repeat (BigZ.zero, BigZ.zero) K
    | (centre, mass) :: f =>
        let Angle := (A * ratio centre)%range in let Sin := sin' Angle in
        let wave := wave places Unit K (#2 - #4 * square' Sin)%range in
        let Cos := (ratio mass * cos' Angle)%range in let Sin := (ratio mass * Sin)%range in
        zip (fun X Y => (fst X + fst Y, snd X + snd Y)%bigZ) (zip pair (wave Cos Cos) (wave (- Sin)%range Sin)) (transform' f A)
    end.

  Lemma transform_correct f A a : encloses A a -> sum_of (fun p => Rabs (snd p)) (reals f) <= 1 ->
    table (fun k X => near (INR (length f) * (2 * e)) X (transform (reals f) (odd k * a))) 0 (transform' f A).
  Proof.
    intros HA Mass.
    apply (table_weaken (fun k X => Cmod (complex X - transform (reals f) (odd k * a)%R)%C <= INR (length f) * (2 * e))).
    { intros k X Near. split; [exact (Rle_trans _ _ _ (transform_size _ _) Mass) | generalize (exp_ineq1_le (INR (length f) * (2 * e))); lra]. }
    induction f as [| [centre mass] f IH]; cbn [transform'].
    - generalize 0%nat at 1. clearbody e. clear. induction K; intro j; [easy |]. split; [| auto].
      eapply Rle_trans; [apply Cmod_le_parts |]. unfold complex, real. cbn [fst snd]. rewrite BigZ.spec_0. simpl. split_Rabs; lra.
    - change (Rabs (Q2R mass) + sum_of (fun p => Rabs (snd p)) (reals f) <= 1) in Mass.
      pose proof (sum_of_nonneg (fun p => Rabs (snd p)) (reals f) (fun _ _ => Rabs_pos _)). pose proof (Rabs_pos (Q2R mass)).
      set (y := a * Q2R centre). assert (Twice : encloses (#2 - #4 * square' (sin' (A * ratio centre)))%range (2 * cos (2 * y))).
      { replace (2 * cos _) with (2 - 4 * sin y ^ 2) by (rewrite cos_2a_sin; ring). unfold y. enclose. }
      eapply (table_zip _ (fun k X => Rabs (real places (fst X) - Q2R mass * sin (PI / 2 + odd k * y)) <= e
                                      /\ Rabs (real places (snd X) - Q2R mass * sin (0 + odd k * y)) <= e)); [| | apply IH; lra].
      + intros k X Y [Re Im] Rest. rewrite <- cos_sin in Re. rewrite Rplus_0_l in Im. cbv beta in Rest. cbn [length]. rewrite S_INR.
        replace (_ - _)%C with (complex Y - transform (reals f) (odd k * a)%R
          + (real places (fst X) - Q2R mass * cos (odd k * y), real places (snd X) - Q2R mass * sin (odd k * y))%R)%C.
        * eapply Rle_trans; [apply Cmod_triangle |]. rewrite Rmult_plus_distr_r. apply Rplus_le_compat; [easy |].
          eapply Rle_trans; [apply Cmod_le_parts | cbn [fst snd]; lra].
        * unfold y. rewrite <- Rmult_assoc. unfold complex, transform, Cminus, Cplus, Copp. cbn [fst snd reals map].
          rewrite !real_plus, !sum_of_cons. cbn [fst snd]. unfold reals. destruct X, Y. cbn [fst snd].
          apply (f_equal2 (@pair R R)); set (rest := sum_of _ _); ring.
      + eapply table_zip; [intros k X Y HX HY; cbn [fst snd]; exact (conj HX HY) | ..]; (apply wave_correct; try easy; [lra | ..]);
          rewrite ?sin_shift, <- ?cos_sin, ?Rplus_0_l, ?Rminus_0_l, ?sin_neg, <- ?Ropp_mult_distr_r; unfold y; enclose.
  Qed.

  Variable f : list (Q * Q).
  Hypothesis Hf : is_factor (reals f).

  Definition transforms' (H : range) : list (Q * positive) -> list (bigZ * bigZ) -> list (bigZ * bigZ) :=
    fold_left (fun l '(x, n) => zip (times_power n) l (transform' f (H * ratio x)%range)).

  Let each := (INR (length f) + 2) * (2 * e).

  Lemma transforms_correct H h g : encloses H h -> forall l z error, table (fun k X => near error X (z k)) 0 l ->
    table (fun k X => near (error + INR (length (expand g)) * each) X (z k * transforms (reals f) (odd k * h) (expand g))%C)
          0 (transforms' H g l).
  Proof.
    intro HH. induction g as [| [x n] g IH]; intros l z error L.
    - eapply table_weaken; [| exact L]. intros k X HX. apply (near_weaken _ _ _ _ _ HX); [simpl; lra | symmetry; apply Cmult_1_r].
    - eapply table_weaken;
        [| apply (IH _ (fun k => z k * Cpow (transform (reals f) (odd k * h * Q2R x)) (Pos.to_nat n))%C (error + IZR (Zpos n) * each))].
      + intros k X HX. apply (near_weaken _ _ _ _ _ HX); cbn [expand flat_map fst snd]; fold (expand g).
        * rewrite app_length, repeat_length, plus_INR, (INR_IZR_INZ (Pos.to_nat n)), positive_nat_Z. lra.
        * clear. rewrite <- Cmult_assoc. f_equal. induction (Pos.to_nat n) as [| j IH]; [apply Cmult_1_l |].
          cbn [repeat app Cpow]. now rewrite <- Cmult_assoc, IH.
      + eapply table_zip; [| exact L | apply (transform_correct _ _ (h * Q2R x)); [enclose | right; apply Hf]]. intros k X M HX HM.
        apply (near_weaken _ _ _ _ _ (near_power n _ _ _ _ _ _ HX HM)); [| now rewrite Rmult_assoc].
        generalize (drift_le places Hplaces K K (le_n K)) (IZR_le 0 (Zpos n) ltac:(lia)). fold e u. unfold each. nra.
  Qed.

  (** The nodes of the rule, where A is -(hw)^2/2 and B is -hb. *)
  Definition product_nodes (t : list Q) (H A B : range) : list bigZ :=
    zip (fun X => times places (fst X)) (transforms' H (runs t) (transform' [(1, 1)%Q] B)) (bell places Unit K A).

  Lemma product_nodes_correct t H A B s b h : encloses H h -> encloses B (- (h * b)) ->
    encloses A (- (h * (s * magnitude (map Q2R t))) ^ 2 / 2) ->
    table (fun k X => close places ((INR (length t) + 1) * each) X (product_node (reals f) s b h (map Q2R t) k)) 0 (product_nodes t H A B).
  Proof.
    intros HH HB HA. set (a := - _ / 2) in HA. eapply table_zip;
      [| apply (transforms_correct _ _ _ HH), (transform_correct _ _ _ HB) | apply (bell_correct _ _ Hplaces HUnit _ _ a); [unfold a; nra | easy]].
    - cbv beta. rewrite expand_runs, map_length. intros k X G [Size Near] HG. set (z := (_ * transforms _ _ _)%C) in *.
      eapply close_weaken; [apply (close_times _ Hplaces _ _ _ _ (fst z) _ (conj (Rle_trans _ _ _ (real_part_le z) Size)
        (Rle_trans _ _ _ (Rplus_le_compat_l 1 _ _ (real_part_le (complex X - z)%C)) Near)) HG) | |].
      + generalize (drift_le places Hplaces K K (le_n K)) (pos_INR (length f)) (unit_pos places Hplaces). unfold each. fold e. simpl. nra.
      + unfold product_node, turned, z. replace (- _ / 2) with (odd k ^ 2 * a) by (unfold a; field).
        cbn [Cmult transform reals map sum_of fold_right fst snd]. rewrite RMicromega.Q2R_1.
        replace (odd k * - (h * b) * 1) with (- (odd k * h * b)) by ring. ring.
    - cbn [reals map sum_of fold_right snd]. rewrite RMicromega.Q2R_1, Rabs_R1. lra.
  Qed.
End Tables.

Lemma turned_le_1 (f : factor) a t th : is_factor f -> Rabs (turned a (transforms f t th)) <= 1.
Proof.
  intros [_ Unit]. apply (Rle_trans _ _ _ (real_part_le ((cos a, sin a) * transforms f t th)%C)). rewrite Cmod_mult, Cmod_turn, Rmult_1_l.
  induction th as [| x th IH]; [right; apply Cmod_1 |]. cbn [transforms fold_right]. fold (transforms f t th). rewrite Cmod_mult.
  generalize (transform_size f (t * x)) (Cmod_ge_0 (transform f (t * x))) (Cmod_ge_0 (transforms f t th)). nra.
Qed.

Section Precision.
  Context {p : Precision}.

  (** Untrusted: the binary places, the step, and the number of nodes. *)
  Definition size_gap' (f : list (Q * Q)) (Sigma : range) (t : list Q) (B : range) (places : positive) (step : Q) (K : nat) : range :=
    let far := fold_right (fun e m => if Qle_bool m (Qabs (fst e)) then Qabs (fst e) else m) 0%Q f in
   (let d := length t in let H := ratio step in let Pi := PI' in let W := Sigma * magnitude' t in
    let U := (Pi / H - ratio far * size' t - abs' B) / W in
    let Unit := I.power_int precision #2 (Zneg places) in let n := BigZ.of_Z (Zpos places) in
    let Drift := #9 * Unit * square' (count K + #1) in
    let l := product_nodes n Unit K f t H (- square' (H * W) / #2) (- (H * B)) in
    let Sum := around (real' Unit (total l BigZ.one BigZ.zero))
                      (count K * (exp' ((count d + #1) * ((count (length f) + #2) * (#2 * Drift))) - #1 + Unit)) in
    let Scale := #4 / (Pi * H) in let Tail := #1 * exp' (- square' ((#2 * count K + #1) * H * W) / #2) in
    if is_factor' f && forallb (fun e => Qle_bool (Qabs (fst e)) far) f && (1 <=? d)%nat && (length l =? K)%nat
       && is_positive H && is_positive W && is_positive U && is_positive (#1 - Drift)
    then around (- Scale * Sum) (Scale * (#6 * H * W * exp' (- square' U / #2) + #2 * Tail)) else I.nai)%range.

  Theorem size_gap_correct f Sigma s t B b places step K : 0 < s -> encloses Sigma s -> encloses B b ->
    encloses (size_gap' f Sigma t B places step K) (size_gap (reals f) s b (map Q2R t)).
  Proof.
    intros Hs HS HB. unfold size_gap'. set (far := fold_right _ _ f). set (n := BigZ.of_Z _). set (Unit := I.power_int _ _ _).
    set (W := (Sigma * _)%range). set (U := (_ / W)%range). set (l := product_nodes _ _ _ _ _ _ _ _).
    set (th := map Q2R t). set (h := Q2R step). set (w := s * magnitude th).
    assert (Hn : (0 <= BigZ.to_Z n)%Z) by (unfold n; now rewrite BigZ.spec_of_Z).
    assert (HUnit : encloses Unit (unit n)) by apply encloses_unit.
    assert (HH : encloses (ratio step) h) by enclose. assert (HW : encloses W w) by (unfold W, w, th; enclose).
    assert (HU : encloses U ((PI / h - Q2R far * sum_of Rabs th - Rabs b) / w)) by (unfold U, th; enclose).
    destruct (_ && _) eqn:Ok; [| apply encloses_nai]. do 7 (apply andb_prop in Ok as [Ok ?]). apply is_factor_sound in Ok.
    assert (Far : forall e, In e (reals f) -> Rabs (fst e) <= Q2R far).
    { intros ? (e & <- & In)%in_map_iff. cbn [fst]. rewrite <- Q2R_abs. apply Qle_Rle, Qle_bool_iff. revert e In. now apply forallb_forall. }
    assert (Small : 0 < 1 - drift n K) by (eapply is_positive_sound; [| unfold drift; instantiate (1 := (#1 - #9 * Unit * square' (count K + #1))%range); enclose]; easy).
    pose proof (product_rule (reals f) (Q2R far) 1 s b h th Ok Far (fun a x => turned_le_1 _ a x th Ok)
      ltac:(unfold th; rewrite map_length; now apply Nat.leb_le) Hs ltac:(now apply (is_positive_sound (ratio step)))
      ltac:(now apply (is_positive_sound W)) ltac:(now apply (is_positive_sound U)) K) as Rule.
    fold w in Rule. apply (encloses_around _ _ _ _ _ Rule); [| unfold odd; enclose].
    apply J.mul_correct; [change (encloses (- (#4 / (PI' * ratio step)))%range (- (4 / (PI * h)))); enclose |].
    assert (Table := product_nodes_correct n Unit K Hn HUnit ltac:(lra) f Ok t (ratio step) (- square' (ratio step * W) / #2)%range
      (- (ratio step * B))%range s b h HH ltac:(enclose) ltac:(fold th w; enclose)).
    apply (total_from_start n Hn) in Table. fold l in Table. replace (length l) with K in Table by (symmetry; now apply Nat.eqb_eq).
    apply (encloses_around _ _ _ _ _ Table); [now apply encloses_real | unfold drift; enclose].
  Qed.
End Precision.
