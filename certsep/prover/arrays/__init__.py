"""Arithmetic on NumPy arrays, with proved bounds on its rounding. Import it late."""
