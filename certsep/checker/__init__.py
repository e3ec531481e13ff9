"""The checker: it re-proves a certificate, and shares no arithmetic with the prover.

docs/checker.md is a guide to reading it. L1, L2, … are the lemmas of docs/mathematics.md.
"""

from .verification import Verification, check, require_affordable, require_in_reach

__all__ = ["Verification", "check", "require_affordable", "require_in_reach"]
