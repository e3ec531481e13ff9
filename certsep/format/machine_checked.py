"""The standard claims that also have a proof in Coq. A test ties this to proofs/Statements.v."""

from typing import TYPE_CHECKING, NamedTuple

from .limits import DEFAULT_EPSILON, DEFAULT_X0

if TYPE_CHECKING:
    from .certificate import Certificate
    from .parts import Claim


class Theorem(NamedTuple):
    """A theorem of proofs/Theorems.v, and the least d that it covers."""

    name: str
    first_d: int = 2


THEOREMS: dict[str, Theorem] = {}
_PAPER = {"x0": DEFAULT_X0, "epsilon": DEFAULT_EPSILON, "sigma": None, "ell": None, "c_minus": 0}


def coq_theorem(certificate: "Certificate", claim: "Claim") -> str | None:
    """The theorem that proves all that an accepted claim states, but for a separation's factor."""
    theorem, start = THEOREMS.get(claim.id), claim.first_d or certificate.d or 2
    if any(getattr(certificate.parameters, name, value) != value for name, value in _PAPER.items()):
        return None
    covered = theorem and claim.verdict == "proved" and int(start) >= theorem.first_d
    return theorem.name if theorem and covered else None
