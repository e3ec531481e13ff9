"""A certificate as a theorem in Coq. `statement` is trusted; `plans` only choose numbers."""
