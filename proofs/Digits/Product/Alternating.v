(** The gap of the alternating neuron, for any factor. Each node of its rule is a real power of one number, which is
    scaled so that the largest is about 1. So the digits that it takes do not grow with d. *)

From Coq Require Import Reals QArith Qabs Qreals Lra Lia Psatz ZArith List Bool.
From Bignums Require Import BigZ.
From Coquelicot Require Complex.
From Certsep Require Import Statements Meaning.
From Certsep.Ground Require Import Basics Vectors Tame Mean Product.
From Certsep.Diagonal Require Import Fourier Best.
From Certsep.Digits Require Import Rationals Ranges Triangle Midpoint Parity.Fixed Product.Rule Product.Gaps.
Import ListNotations.
Local Open Scope R_scope.

(** The alternating direction, sorted so that it costs two powers *)
Definition halves {A} (x y : A) (d : nat) : list A := repeat x (d - Nat.div2 d) ++ repeat y (Nat.div2 d).

Lemma halves_length {A} (x y : A) d : length (halves x y d) = d.
Proof. unfold halves. rewrite app_length, !repeat_length. generalize (Nat.div2_odd d). lia. Qed.

Lemma halves_map {A B} (g : A -> B) x y d : map g (halves x y d) = halves (g x) (g y) d.
Proof. unfold halves. rewrite map_app. f_equal; [induction (d - _)%nat | induction (Nat.div2 d)]; simpl; congruence. Qed.

Lemma halves_dot r d : dot (halves r (- r) d) (halves r (- r) d) = INR d * r ^ 2.
Proof.
  rewrite <- (halves_length r (- r) d) at 3. unfold halves. induction (d - _)%nat as [| n IH]; cbn [repeat app length].
  - rewrite dot_repeat, repeat_length. ring.
  - rewrite dot_cons, IH, S_INR. ring.
Qed.

Lemma halves_transforms f t r k : transforms f t (halves r (- r) (2 * k)) = (modulus f (t * r) ^ (2 * k), 0).
Proof.
  assert (Move : forall x l m, transforms f t (l ++ x :: m) = transforms f t (x :: l ++ m)).
  { intros x l m. unfold transforms. induction l as [| y l IH]; [easy |]. cbn [app fold_right] in *.
    rewrite IH, !Complex.Cmult_assoc. f_equal. apply Complex.Cmult_comm. }
  unfold halves. rewrite Nat.div2_double. replace (2 * k - k)%nat with k by lia. induction k as [| k IH]; [easy |].
  cbn [repeat]. rewrite Move. replace (2 * S k)%nat with (2 + 2 * k)%nat by lia. rewrite pow_add, modulus_sqr.
  unfold transforms in *. cbn [app fold_right]. rewrite IH, <- Ropp_mult_distr_r, transform_opp.
  unfold Complex.Cmult, Complex.Cconj. cbn [fst snd]. f_equal; ring.
Qed.

Definition alternating_gap f d s beta : R :=
  Rabs (product_gap f d s (one_neuron (halves 1 (- (1)) d) beta)) / sqrt (INR d).

(** * The rule's nodes *)

(** The coordinate that an odd d leaves over *)
Definition spare (d : nat) : list Q := if Nat.odd d then [1%Q] else [].

Lemma halves_spare d : halves 1 (- (1)) d = map Q2R (spare d) ++ halves 1 (- (1)) (2 * Nat.div2 d).
Proof.
  unfold halves, spare. rewrite Nat.div2_double. generalize (Nat.div2_odd d). generalize (Nat.div2 d). intros k Is.
  replace (2 * k - k)%nat with k by lia. destruct Nat.odd; simpl in Is; [replace (d - k)%nat with (S k) by lia | now replace (d - k)%nat with k by lia].
  cbn [map]. now rewrite RMicromega.Q2R_1.
Qed.

Lemma alternating_node f s b h d k : let n := Nat.div2 d in (1 <= n)%nat ->
  product_node f s b h (halves 1 (- (1)) d) k = product_node f 0 b h (map Q2R (spare d)) k
    * (modulus f (odd k * h) ^ 2 * exp (odd k ^ 2 * (- (h * s) ^ 2 * INR d / (2 * INR n)))) ^ n.
Proof.
  intros n Hn%lt_0_INR. unfold product_node. rewrite Rmult_0_l, Rmult_0_r, pow_i, Ropp_0 by lia. unfold Rdiv at 2. rewrite Rmult_0_l, exp_0.
  rewrite (Rpow_mult_distr _ (exp _)), <- pow_mult, <- (Rpower_pow n (exp _)) by apply exp_pos. unfold Rpower. rewrite ln_exp, <- (Rmult_assoc _ (_ ^ _) (exp _)).
  f_equal; [| f_equal; rewrite !Rpow_mult_distr, magnitude_sqr, halves_dot; field; lra].
  rewrite halves_spare. fold n. unfold transforms at 1. rewrite fold_right_app. fold (transforms f (odd k * h) (halves 1 (- (1)) (2 * n))).
  rewrite halves_transforms, !Rmult_1_r. unfold spare, turned. destruct Nat.odd; cbn [map transforms fold_right Complex.Cmult fst snd]; ring.
Qed.

(** * Centring the factor, which shortens the rule *)

Definition centred (o : Q) (f : list (Q * Q)) : list (Q * Q) := map (fun p => (Qred (fst p - o), snd p)) f.

Lemma size_gap_centred o f s b t : size_gap (reals (centred o f)) s (b - Q2R o * sum_of (fun x => x) t) t = size_gap (reals f) s b t.
Proof.
  assert (Moved : forall t (G : R -> R), weighted (reals (centred o f)) (length t) (fun c => G (dot t c + Q2R o * sum_of (fun x => x) t))
                                         = weighted (reals f) (length t) (fun c => G (dot t c))).
  { clear. induction t as [| a t IH]; intro G; [cbn; f_equal; ring |]. cbn [length weighted]. unfold reals at 2 4, centred at 2. rewrite !sum_of_map.
    apply sum_of_ext. intros q _. cbn [fst snd]. f_equal. etransitivity; [| apply (IH (fun y => G (a * Q2R (fst q) + y)))].
    apply weighted_ext. intros. rewrite dot_cons, sum_of_cons, Q2R_red, Q2R_minus. f_equal. ring. }
  etransitivity; [| apply (Moved t (fun y => mean (length t) (fun z => Rabs (y - b + s * dot t z))))].
  apply weighted_ext. intros. apply mean_ext. intros. f_equal. ring.
Qed.

Lemma halves_sum (g : R -> R) d : sum_of g (halves 1 (- (1)) d) = INR (d - Nat.div2 d) * g 1 + INR (Nat.div2 d) * g (- (1)).
Proof.
  assert (Same : forall x n, sum_of g (repeat x n) = INR n * g x) by (induction n; [simpl; ring | cbn [repeat]; rewrite sum_of_cons, IHn, S_INR; ring]).
  unfold halves. now rewrite sum_of_app, !Same.
Qed.

Section Tables.
  Context {p : Precision}.
  Variables (places : bigZ) (Unit : range).
  Hypotheses (Hplaces : (0 <= BigZ.to_Z places)%Z) (HUnit : encloses Unit (unit places)).
  Let u := unit places.

  Definition largest (l : list bigZ) : bigZ := fold_left (fun M X => BigZ.max M (BigZ.abs X)) l BigZ.zero.

  Lemma largest_correct l : 0 <= real places (largest l) /\ forall X, In X l -> Rabs (real places X) <= real places (largest l).
  Proof.
    assert (Most : forall M, let N := BigZ.to_Z (fold_left (fun M X => BigZ.max M (BigZ.abs X)) l M) in
      (BigZ.to_Z M <= N /\ forall X, In X l -> Z.abs (BigZ.to_Z X) <= N)%Z).
    { induction l as [| Y l IH]; intro M; [now split |]. destruct (IH (BigZ.max M (BigZ.abs Y))) as [First Rest].
      rewrite BigZ.spec_max, BigZ.spec_abs in First. cbn [fold_left]. split; [lia | intros X [<- | ?]; [lia | auto]]. }
    destruct (Most BigZ.zero) as [Pos%IZR_le Each]. rewrite BigZ.spec_0 in Pos. pose proof (unit_pos _ Hplaces). unfold real, largest. split; [nra |].
    intros X Le%Each%IZR_le. rewrite abs_IZR in Le. rewrite Rabs_mult, (Rabs_pos_eq (unit _)); nra.
  Qed.

  (** Entry k becomes y k / top, raised to the power n. *)
  Definition scaled_powers (Top : range) (n : positive) (l : list bigZ) : list bigZ :=
    rounding places Unit (#1 / Top)%range (fun N => map (fun X => raise places n (times places N X)) l).

  Lemma scaled_powers_correct Top top n l y e : encloses Top top -> 0 < top -> real places (largest l) + (exp e - 1) <= top ->
    table (fun k X => close places e X (y k)) 0 l ->
    table (fun k X => close places (IZR (Zpos n) * ((exp e - 1) / top + 4 * u * exp e + 2 * u) - u) X ((y k / top) ^ Pos.to_nat n)) 0 (scaled_powers Top n l).
  Proof.
    intros HT Pos Above Table. apply (rounding_correct _ _ HUnit _ (1 / top)); [enclose |]. intros N Near. fold u in Near.
    destruct (largest_correct l) as [_ Each]. revert Table Each Above. generalize (largest l) 0%nat. intro M.
    induction l as [| X l IH]; intros j Table Each Above; [easy |]. destruct Table as [[Size Close] Table]. split; [| apply IH; auto using in_cons].
    specialize (Each X (in_eq _ _)). clear IH Table. assert (Inverse : Rabs (/ top) <= / top) by (right; now apply Rabs_pos_eq, Rlt_le, Rinv_0_lt_compat).
    eapply close_weaken; [apply (close_raise _ Hplaces ((exp e - 1) / top + 4 * u * exp e + u) _ (y j / top)), close_intro | fold u; lra | easy].
    - rewrite <- (Rinv_r top) by lra. apply Rabs_mult_le; [clear - Each Close Above; split_Rabs; lra | easy].
    - replace (_ - y j / top) with ((real places X - y j) * / top + (real places N - 1 / top) * real places X
        + (real places (times places N X) - real places N * real places X)) by (field; lra).
      repeat apply Rabs_plus_le; [| | now apply times_error]; apply Rabs_mult_le; try easy; clear - Size Close; split_Rabs; lra.
  Qed.

  Definition square_size (X : bigZ * bigZ) : bigZ := (times places (fst X) (fst X) + times places (snd X) (snd X))%bigZ.

  Lemma square_size_correct e X z : near places e X z -> close places (2 * (exp (e + e + u) - 1)) (square_size X) (Complex.Cmod z ^ 2).
  Proof.
    intros [Size Near]. pose proof (Complex.Cmod_ge_0 z). apply close_intro; [split_Rabs; nra |].
    assert (Parts : close places e (fst X) (fst z) /\ close places e (snd X) (snd z)).
    { pose proof (Complex.Rmax_Cmod z) as A. pose proof (Complex.Rmax_Cmod (Complex.Cminus (complex places X) z)) as B.
      pose proof (Rle_trans _ _ _ (Rmax_l _ _) A). pose proof (Rle_trans _ _ _ (Rmax_r _ _) A).
      pose proof (Rle_trans _ _ _ (Rmax_l _ _) B) as Re. pose proof (Rle_trans _ _ _ (Rmax_r _ _) B) as Im.
      cbn [complex Complex.Cminus Complex.Cplus Complex.Copp fst snd] in Re, Im. unfold close, Rminus. lra. }
    destruct Parts as [Re Im]. apply (close_times _ Hplaces _ _ _ _ _ _ Re), proj2 in Re. apply (close_times _ Hplaces _ _ _ _ _ _ Im), proj2 in Im.
    unfold square_size, Complex.Cmod. rewrite real_plus, pow2_sqrt by nra. fold u in Re, Im. clear - Re Im. split_Rabs; lra.
  Qed.
End Tables.

Lemma table_map {A B} (g : A -> B) (P : nat -> B -> Prop) l : forall j, table (fun k X => P k (g X)) j l -> table P j (map g l).
Proof. induction l; simpl; intuition. Qed.

Section Precision.
  Context {p : Precision}.

  (** The sum of the rule's first K nodes, each over (2k + 1)^2 *)
  Definition node_sum (f : list (Q * Q)) (Sigma : range) (d : nat) (B H : range) (places : positive) (K : nat) : range :=
    let n := Nat.div2 d in let shift := BigZ.of_Z (Zpos places) in
   (let Unit := I.power_int precision #2 (Zneg places) in let Drift := #9 * Unit * square' (count K + #1) in
    let Wave := count (length f) * (#2 * Drift) in let Error := #2 * (exp' (Wave + Wave + Unit) - #1) + Drift + Unit in
    let bases := zip (times shift) (map (square_size shift) (transform' shift Unit K f H))
                     (bell shift Unit K (- square' (H * Sigma) * count d / (#2 * count n))) in
    let Top := real' Unit (largest bases) + (exp' Error - #1) in
    let l := zip (times shift) (product_nodes shift Unit K f (spare d) H #0 (- (H * B))) (scaled_powers shift Unit Top (Pos.of_nat n) bases) in
    let Total := (count (length (spare d)) + #1) * ((count (length f) + #2) * (#2 * Drift))
                 + (count n * ((exp' Error - #1) / Top + #4 * Unit * exp' Error + #2 * Unit) - Unit) + Unit in
    if (length l =? K)%nat && is_positive (#1 - Drift) && is_positive Top
    then power Top n * around (real' Unit (total l BigZ.one BigZ.zero)) (count K * (exp' Total - #1 + Unit)) else I.nai)%range.

  Lemma encloses_node_sum f Sigma s d B b H h places K : is_factor (reals f) -> (1 <= Nat.div2 d)%nat ->
    encloses Sigma s -> encloses B b -> encloses H h ->
    encloses (node_sum f Sigma d B H places K) (sum_to (fun k => product_node (reals f) s b h (halves 1 (- (1)) d) k / odd k ^ 2) K).
  Proof.
    intros Hf Hn HS HB HH. unfold node_sum. set (n := Nat.div2 d) in *. set (shift := BigZ.of_Z _). set (Unit := I.power_int _ _ _).
    set (Drift := (#9 * Unit * _)%range). set (Error := (#2 * (exp' _ - #1) + Drift + Unit)%range).
    set (bases := zip _ (map _ _) _). set (Top := (real' Unit (largest bases) + _)%range). set (l := zip _ (product_nodes _ _ _ _ _ _ _ _) _).
    assert (Hp : (0 <= BigZ.to_Z shift)%Z) by (unfold shift; now rewrite BigZ.spec_of_Z).
    assert (HUnit : encloses Unit (unit shift)) by apply encloses_unit. assert (HD : encloses Drift (drift shift K)) by (unfold Drift, drift; enclose).
    set (wave := INR (length f) * (2 * drift shift K)). set (e := 2 * (exp (wave + wave + unit shift) - 1) + drift shift K + unit shift).
    assert (HE : encloses Error e) by (unfold Error, e, wave; enclose). set (top := real shift (largest bases) + (exp e - 1)).
    assert (HT : encloses Top top) by (pose proof (encloses_real _ _ HUnit (largest bases)); unfold Top, top; enclose).
    destruct andb eqn:Ok; [| apply encloses_nai]. apply andb_prop in Ok as [[Length%Nat.eqb_eq Small]%andb_prop Pos].
    apply (is_positive_sound _ (1 - drift shift K)) in Small; [| enclose]. apply (fun P => is_positive_sound _ _ P HT) in Pos.
    set (a := - (h * s) ^ 2 * INR d / (2 * INR n)). set (y := fun k => modulus (reals f) (odd k * h) ^ 2 * exp (odd k ^ 2 * a)).
    assert (Bases : table (fun k X => close shift e X (y k)) 0 bases).
    { eapply table_zip; [intros k X Y; apply (close_times _ Hp) | | apply (bell_correct _ _ Hp HUnit _ _ a); [| unfold a; enclose]].
      - eapply table_map, table_weaken; [intros k X; apply (square_size_correct _ Hp) |].
        apply (transform_correct _ _ _ Hp HUnit); [lra | exact HH | right; apply Hf].
      - apply lt_0_INR in Hn. apply Rcomplements.Rle_div_l; [lra |]. generalize (pos_INR d) (pow2_ge_0 (h * s)). nra. }
    apply (scaled_powers_correct _ _ Hp HUnit _ _ (Pos.of_nat n) _ _ _ HT Pos (Rle_refl _)) in Bases.
    rewrite <- positive_nat_Z, <- INR_IZR_INZ, Nat2Pos.id in Bases by lia.
    pose proof (product_nodes_correct shift Unit K Hp HUnit ltac:(lra) f Hf (spare d) H (#0)%range (- (H * B))%range 0 b h HH ltac:(enclose)
      ltac:(replace (- _ / 2) with 0 by field; enclose)) as Turns.
    pose proof (total_from_start _ Hp _ _ l (table_zip _ _ _ _ (fun k X Y => close_times _ Hp _ _ X Y _ _) _ _ _ Turns Bases)) as Sum.
    rewrite Length in Sum. set (scaled := sum_to _ K) in Sum. replace (sum_to _ K) with (top ^ n * scaled).
    - apply J.mul_correct; [now apply encloses_power |]. apply (encloses_around _ _ _ _ _ Sum); [now apply encloses_real | enclose].
    - unfold scaled. clearbody top. clear - Pos Hn. induction K as [| k IH]; cbn [sum_to]; [ring |]. rewrite <- IH, alternating_node by easy.
      fold n a (y k). replace (y k ^ n) with (top ^ n * (y k / top) ^ n) by (rewrite <- Rpow_mult_distr; f_equal; field; lra). unfold Rdiv. ring.
  Qed.
End Precision.

Section Gap.
  Context {p : Precision}.

  Definition alternating_gap' (given : list (Q * Q)) (Sigma : range) (d : nat) (beta : Q) (how : method) : range :=
    let '(places, step, K) := how in let p : Precision := bits (Z.to_pos (3 * places / 2)) in
    let o := ((fst (hd (0, 0) given) + fst (last given (0, 0))) / 2)%Q in let f := centred o given in let far := Qabs (fst (hd (0, 0) f))%Q in
   (let H := ratio step in let Pi := PI' in let W := Sigma * sqrt' (count d) in
    let B := ratio beta - ratio o * (count (d - Nat.div2 d) * #1 + count (Nat.div2 d) * - #1) in
    let U := (Pi / H - ratio far * count d - abs' B) / W in
    let Scale := #4 / (Pi * H) in let Tail := #1 * exp' (- square' ((#2 * count K + #1) * H * W) / #2) in
    if is_factor' given && is_factor' f && forallb (fun e => Qle_bool (Qabs (fst e)) far) f && (2 <=? d)%nat && is_positive H && is_positive U
    then abs' (around (- Scale * node_sum f Sigma d B H (Z.to_pos places) K) (Scale * (#6 * H * W * exp' (- square' U / #2) + #2 * Tail))) / sqrt' (count d)
    else I.nai)%range.

  Theorem encloses_alternating given Sigma s d beta how : 0 < s -> encloses Sigma s ->
    encloses (alternating_gap' given Sigma d beta how) (alternating_gap (reals given) d s (Q2R beta)).
  Proof.
    intros Hs HS. destruct how as [[places step] K]. unfold alternating_gap'. generalize (bits (Z.to_pos (3 * places / 2))). clear p. intro p.
    set (o := (_ / 2)%Q). set (f := centred o given). set (far := Qabs (fst (hd _ f))). set (B := (ratio beta - _)%range).
    set (W := (Sigma * _)%range). set (U := (_ / W)%range). destruct andb eqn:Ok; [| apply encloses_nai].
    apply andb_prop in Ok as [[[[[[Balanced _]%is_factor_sound Hf%is_factor_sound]%andb_prop Within]%andb_prop Hd%Nat.leb_le]%andb_prop Step]%andb_prop Room].
    set (th := halves 1 (- (1)) d). set (b := Q2R beta - Q2R o * sum_of (fun x => x) th). pose proof (halves_length 1 (- (1)) d : length th = d) as Length.
    pose proof (Nat.div2_odd d) as Half. assert (Size : magnitude th = sqrt (INR d)) by (unfold magnitude, th; rewrite halves_dot; f_equal; ring).
    assert (Sizes : sum_of Rabs th = INR d) by (unfold th; rewrite halves_sum, Rabs_Ropp, Rabs_R1, minus_INR by lia; ring).
    assert (HB : encloses B b) by (unfold B, b, th; rewrite halves_sum; enclose).
    assert (HW : encloses W (s * magnitude th)) by (rewrite Size; unfold W; enclose).
    assert (HU : encloses U ((PI / Q2R step - Q2R far * sum_of Rabs th - Rabs b) / (s * magnitude th))) by (rewrite Sizes; unfold U; enclose).
    assert (Far : forall e, In e (reals f) -> Rabs (fst e) <= Q2R far).
    { intros ? (e & <- & In)%in_map_iff. cbn [fst]. rewrite <- Q2R_abs. apply Qle_Rle, Qle_bool_iff. revert e In. now apply forallb_forall. }
    pose proof (product_rule (reals f) (Q2R far) 1 s b (Q2R step) th Hf Far (fun a x => turned_le_1 _ a x th Hf) ltac:(lia) Hs
      (is_positive_sound _ _ Step (encloses_ratio _)) ltac:(rewrite Size; apply Rmult_lt_0_compat, sqrt_lt_R0, lt_0_INR; easy || lia)
      (is_positive_sound _ _ Room HU) K) as Rule.
    apply J.div_correct; [apply J.abs_correct | apply J.sqrt_correct, encloses_count]. fold th.
    replace (product_gap _ _ _ _) with (size_gap (reals f) s b th).
    - pose proof (encloses_node_sum f Sigma s d B b _ _ (Z.to_pos places) K Hf ltac:(destruct Nat.odd; simpl in Half; lia) HS HB (encloses_ratio step)).
      apply (encloses_around _ _ _ _ _ Rule); [enclose | unfold odd; enclose].
    - unfold f, b. rewrite size_gap_centred. generalize (product_leaky_gap (reals given) s 0 th (Q2R beta) Balanced ltac:(lia)).
      replace (Average.slope th) with 0 by (clearbody th; destruct th as [| ? []]; simpl in Length; easy || lia).
      rewrite Length, (product_gap_lin _ d s 1 0 _ _ _ (tame_one_neuron th (Q2R beta)) (tame_one_neuron [] 0)) by (intros; unfold leaky, one_neuron; ring). lra.
  Qed.
End Gap.
