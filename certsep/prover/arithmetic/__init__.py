"""Balls, and the arithmetic on arrays whose rounding the lemmas bound."""
