"""The checker: it re-proves a certificate with MPFR, and shares no arithmetic with the prover.

docs/checker.md is a guide to reading it. L1 to L25 are the lemmas of docs/mathematics.md.
"""

from .verification import Verification, check

__all__ = ["Verification", "check"]
