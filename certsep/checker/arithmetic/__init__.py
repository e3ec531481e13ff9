"""Intervals, and the two inner loops that bound their rounding by a lemma."""
