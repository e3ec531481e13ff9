(** What the quantities in a certificate are. With Statements.v, it is all that a reader of a
    certificate's theorem must trust. This file defines; it proves nothing.
    [is_X ... v] says that the quantity X exists and is v. *)

From Coq Require Import Reals QArith Qreals List.
From Coquelicot Require Import Coquelicot.
From Certsep Require Import Statements.
Import ListNotations.
Local Open Scope R_scope.

(** The power in a claim. An integer exponent takes any base, and any other a positive one. *)
Definition raised (x y : R) : R :=
  if Req_EM_T y (IZR (Int_part y)) then powerRZ x (Int_part y) else Rpower x y.
Infix "**" := raised (at level 30, right associativity) : R_scope.

(** * The constant kappa *)

Definition swing (x : R) : R := Rabs (cos x * sin (2 * x)).
Definition is_peak (x : R) : Prop := forall y, swing y <= swing x.
Definition is_kappa (k : R) : Prop := exists x, is_peak x /\ swing x = k.
Definition is_maximiser (x : R) : Prop := 0 < x /\ is_peak x /\ forall y, 0 < y -> is_peak y -> x <= y.

(** * Parameters. The paper has x0 = epsilon = 1/8, ell = sqrt d and leak = 0. *)

Definition parity_width_at (x0 epsilon : R) (d : nat) (sigma : R) : Prop :=
  0 < sigma /\ x0^2 / (2 * sigma^2) = ln (INR d * sigma / (sqrt (2 * PI) * x0 * epsilon)).

Definition sine_at (ell : R) (d : nat) (sigma : R) (x : vector) : R :=
  2 * (sigma / sqrt (2 * PI)) ^ d * exp (- sigma^2 * dot x x / 2) * sin (ell * hd 0 x).

Definition leaky (leak y : R) : R := relu y + leak * relu (- y).
Definition leaky2 (leak : R) (n : two_layer) (x : vector) : R :=
  sum_of (fun j => weight j * leaky leak (dot (theta j) x - bias j)) (neurons n) + offset2 n.
Definition leaky3 (leak : R) (n : three_layer) (x : vector) : R :=
  sum_of (fun i => fst i * leaky leak (leaky2 leak (snd i) x)) (branches n) + offset3 n.

(** The smooth activations. GELU is y times the normal distribution function. *)
Inductive smooth := Gelu | Tanh | Sigmoid | Softplus | Silu.
Definition activation (a : smooth) (y : R) : R :=
  match a with
  | Gelu => y * (1 / 2 + RInt (fun t => exp (- t ^ 2 / 2) / sqrt (2 * PI)) 0 y)
  | Tanh => tanh y
  | Sigmoid => 1 / (1 + exp (- y))
  | Softplus => ln (1 + exp y)
  | Silu => y / (1 + exp (- y))
  end.
Definition smooth2 (a : smooth) (n : two_layer) (x : vector) : R :=
  sum_of (fun j => weight j * activation a (dot (theta j) x - bias j)) (neurons n) + offset2 n.

(** The i-th unit vector, counted from 0. *)
Definition axis (d i : nat) : vector := map (fun j => if Nat.eqb j i then 1 else 0) (seq 0 d).

(** * Distances *)

Definition largest_gap {N} (run : N -> vector -> R) (norm : N -> R) d rho (D : R) : Prop :=
  is_lub (fun v => exists n, norm n <= 1 /\ gap d rho (run n) v) D.

Definition is_D2 leak := largest_gap (leaky2 leak) norm2.
Definition is_D2b leak := largest_gap (leaky2 leak) norm2_with_bias.
Definition is_D3 leak := largest_gap (leaky3 leak) norm3_with_bias.

(** The root of the mean of [square c b], where b is normal and c is the first coordinate of a
    uniform unit vector, as in [DH_at_most]. *)
Definition is_root_mean d (square : R -> R -> R) (D : R) : Prop :=
  exists (mean_square : R -> R) (total : R),
    (forall a, line_integral (fun b => square (cos a) b * exp (- b^2 / 2) / sqrt (2 * PI)) (mean_square a))
    /\ is_RInt (fun a => mean_square a * sin a ^ (d - 2)) 0 PI total
    /\ D = sqrt (total / RInt (fun a => sin a ^ (d - 2)) 0 PI).

Definition is_DH leak d rho (D : R) : Prop :=
  exists g, (forall t b, length t = d -> magnitude t = 1 ->
               gap d rho (fun x => leaky leak (dot t x - b)) (g (hd 0 t) b))
            /\ is_root_mean d (fun c b => g c b ^ 2) D.

(** The tangent kernel's features: up to sign, a ReLU's derivatives in its weight, its bias and t. *)
Definition heaviside (y : R) : R := if Rlt_dec 0 y then 1 else 0.
Definition tangent_features d t b : list (vector -> R) :=
  one_neuron t b :: (fun x => heaviside (dot t x - b))
  :: map (fun i x => nth i x 0 * heaviside (dot t x - b)) (seq 0 d).

Definition is_DNTK d rho (D : R) : Prop :=
  exists square, (forall t b, length t = d -> magnitude t = 1 -> exists gaps,
                    Forall2 (gap d rho) (tangent_features d t b) gaps /\ dot gaps gaps = square (hd 0 t) b)
                 /\ is_root_mean d square D.

(** The only bias at which the neuron on the first axis reaches D2. *)
Definition is_best_bias leak d rho (best : R) : Prop :=
  forall b, b = best <->
    exists v, gap d rho (fun x => leaky leak (dot (axis d 0) x - b)) v /\ is_D2 leak d rho (Rabs v).

Definition half_line_integral (f : R -> R) (v : R) : Prop :=
  is_RInt_gen f (at_right 0) (Rbar_locally p_infty) v.

(** The number (1 + leak) P_d / sqrt d, where P_d is defined by an integral. It is at least D2. *)
Definition is_closed_form leak d rho (v : R) : Prop :=
  (exists area, half_line_integral (fun u => Rabs (sin u * cos (u / 2)) ^ d / u ^ 2) area
                /\ v = (1 + leak) * (2 / PI * area) / sqrt (INR d))
  /\ forall D, is_D2 leak d rho D -> D <= v.

(** * The paper's network *)

(** The neurons of s f1(x_i), by (23) with its third term corrected. *)
Definition trapezoids (x0 : R) (d : nat) (s : R) (i : nat) : list neuron :=
  flat_map (fun beta =>
      map (fun '(w, j) => Build_neuron (s * w * sign beta / x0) (axis d i) (beta + j * x0))
          [(1, -2); (-1, -1); (-1, 1); (1, 2)])
    [-3/2; -1/2; 1/2; 3/2].

(** (26), where y is the sum of the f1(x_i). [knot w e t] is w (relu (y - t) + e relu (- y - t)). *)
Definition paper_network (x0 : R) (d : nat) : three_layer :=
  let branch s t := Build_two_layer (flat_map (trapezoids x0 d s) (seq 0 d)) (- t) in
  let knot w e t := [(w, branch 1 t); (w * e, branch (-1) t)] in
  let half := Nat.div2 d in
  if Nat.even d
  then (* (24) *) Build_three_layer (knot (-1) 1 0 ++ knot (- (-1) ^ half) 1 (INR d)
         ++ flat_map (fun i => knot (-2 * (-1) ^ i) 1 (2 * INR i)) (seq 1 (half - 1))) 1
  else (* (25) *) Build_three_layer (knot 1 (-1) 0 ++ knot (- (-1) ^ half) (-1) (INR d)
         ++ flat_map (fun i => knot (-2 * (-1) ^ i) (-1) (2 * INR i + 1)) (seq 0 half)) 0.

Definition is_paper_gap x0 d rho (v : R) : Prop :=
  exists g, gap d rho (run3 (paper_network x0 d)) g /\ v = Rabs g.

(** * One neuron. Its direction t is scaled to length 1. *)

Definition offset_along (t : vector) (b : R) (x : vector) : R := dot t x / magnitude t - b.

Definition is_value (power : nat) (leak : R) t b d rho : R -> Prop :=
  gap d rho (fun x => relu (offset_along t b x) ^ power + leak * relu (- offset_along t b x) ^ power).

(** The principal value of the integral of f^(power)(u) / u, where f(u) is the gap of exp(iuy):
    its real part at an odd power, and its imaginary part at an even one. *)
Definition is_principal_value (power : nat) t b d rho (v : R) : Prop :=
  exists f : R -> R,
    (forall u, gap d rho (fun x => (if Nat.odd power then cos else sin) (u * offset_along t b x)) (f u))
    /\ (forall k u, (k <= power)%nat -> ex_derive_n f k u)
    /\ half_line_integral (fun u => (Derive_n f power u - Derive_n f power (- u)) / u) v.

(** * Networks with rational weights. A row is (w, theta, b).
    A network's quantities are its [gap] and its two norms. Statements.v has those of two layers. *)

Definition network2 (rows : list (Q * list Q * Q)) (w0 : Q) : two_layer :=
  Build_two_layer (map (fun '(w, t, b) => Build_neuron (Q2R w) (map Q2R t) (Q2R b)) rows) (Q2R w0).

(** Three or more layers. A neuron of the first is (theta, b). A later one is (W, W0), and so is the output. *)
Record deep := { first_rows : list (list Q * Q); later_rows : list (list (list Q * Q)); output_row : list Q * Q }.

Definition weighed (h : vector) (row : list Q * Q) : R := dot (map Q2R (fst row)) h + Q2R (snd row).
Definition leaky_deep (leak : R) (n : deep) (x : vector) : R :=
  let first := map (fun row => leaky leak (dot (map Q2R (fst row)) x - Q2R (snd row))) (first_rows n) in
  weighed (fold_left (fun h => map (fun row => leaky leak (weighed h row))) (later_rows n) first) (output_row n).

(** The path norm, with each bias counted k times. *)
Definition paths (k : R) (norms : vector) (row : list Q * Q) : R :=
  dot (map (fun w => Rabs (Q2R w)) (fst row)) norms + k * Rabs (Q2R (snd row)).
Definition path_sum (k : R) (n : deep) : R :=
  let first := map (fun row => magnitude (k * Q2R (snd row) :: map Q2R (fst row))) (first_rows n) in
  paths k (fold_left (fun norms => map (paths k norms)) (later_rows n) first) (output_row n).
Definition norm_deep := path_sum 0.
Definition norm_deep_with_bias := path_sum 1.
