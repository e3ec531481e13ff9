(** The results. Statements.v says what each one means. *)

From Certsep Require Import Statements.
