(** The gap of a two-layer network, and of one neuron, on the parity pair: the product pair of the paper's factor. *)

From Coq Require Import Reals QArith Qreals List.
From Certsep Require Import Statements Meaning Ground.Product.
From Certsep.Digits Require Import Ranges Principal Product.Rule Product.Networks.
Local Open Scope R_scope.

Lemma gap_papers d s h v : 0 < s -> gap d (product (reals papers) s) h v -> gap d (parity d s) h v.
Proof. intro. rewrite (is_papers_sound papers eq_refl). now apply gap_four. Qed.

Lemma found_papers d s h X : 0 < s -> found (gap d (product (reals papers) s) h) X -> found (gap d (parity d s) h) X.
Proof. intros Hs Found (v & Gap & In)%Found. exists v. split; [now apply gap_papers | exact In]. Qed.

Section Precision.
  Context {p : Precision}.
  Variable Sigma : range.

  Definition network' := Networks.network' papers Sigma.
  Theorem network_found s d c rows w0 plan : 0 < s -> encloses Sigma s ->
    found (gap d (parity d s) (leaky2 (Q2R c) (network2 rows w0))) (network' d c rows plan).
  Proof. intros Hs HS. exact (found_papers _ _ _ _ Hs (Networks.network_found papers Sigma s d c rows w0 plan Hs HS)). Qed.

  Definition value' := Networks.value' papers Sigma.
  Theorem value_found s d c t b r how : 0 < s -> encloses Sigma s ->
    found (is_value 1 (Q2R c) (map Q2R t) (Q2R b) d (parity d s)) (value' d c t b r how).
  Proof. intros Hs HS. exact (found_papers _ _ _ _ Hs (Networks.value_found papers Sigma s d c t b r how Hs HS)). Qed.

  Definition principal_value' d t b r how : range := principal' (value' d 1 t b r how).
  Theorem principal_value_found s d t b r how : 0 < s -> encloses Sigma s ->
    found (is_principal_value 1 (map Q2R t) (Q2R b) d (parity d s)) (principal_value' d t b r how).
  Proof. intros Hs HS. apply principal_found; [now apply parity_principal | exact (value_found s d 1 t b r how Hs HS)]. Qed.

  Definition principal_by_value' := Networks.principal_by_value' papers.
  Theorem principal_by_value_found s d c t b Value : 0 < s -> known (is_value 1 (Q2R c) t b d (parity d s)) Value ->
    found (is_principal_value 1 t b d (parity d s)) (principal_by_value' d c Value).
  Proof. intro Hs. exact (principal_by_value_on papers s _ d c t b Value Hs (parity_principal d s Hs) (fun h v => gap_papers d s h v Hs)). Qed.
End Precision.
