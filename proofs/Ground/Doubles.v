(** Interval's arithmetic in the machine's doubles. *)

From Interval Require Interval Float Primitive_ops.

Module Double := Primitive_ops.PrimitiveFloat.
Module D := Float.FloatInterval Double.
Module DJ := Interval.IntervalBasicExt D.
