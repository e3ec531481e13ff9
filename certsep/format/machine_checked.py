"""The standard claims that also have a proof in Coq. A test ties this to proofs/Statements.v."""

from typing import NamedTuple

from .certificate import Certificate
from .limits import DEFAULT_EPSILON, DEFAULT_X0
from .parts import Claim


class Theorem(NamedTuple):
    """A theorem of proofs/Theorems.v, and the least d that it covers."""

    name: str
    first_d: int = 2


THEOREMS = {
    "kappa.maximum": Theorem("kappa_maximum_holds (but for the maximiser)"),
    "theorem4.two_layer": Theorem("theorem4_holds"),
    "theorem4.three_layer": Theorem("theorem4_holds"),
    "depth.two_layer_rate": Theorem("depth_rates_holds"),
    "depth.three_layer_rate": Theorem("depth_rates_holds"),
    "depth.three_layer_upper": Theorem("depth_rates_holds"),
    "depth.ceiling": Theorem("depth_ceiling_holds and tie_in_the_plane_holds"),
    "depth.separation": Theorem("depth_separation_holds", 3),
    "proposition5": Theorem("proposition5_holds"),
    "theorem2.mmd": Theorem("theorem2_mmd_holds"),
    "features.separation": Theorem("features_separation_holds"),
}
_PAPER = {"x0": DEFAULT_X0, "epsilon": DEFAULT_EPSILON, "sigma": None, "ell": None, "c_minus": 0}


def coq_theorem(certificate: Certificate, claim: Claim) -> str | None:
    """The theorem that proves all that an accepted claim states, but for a separation's factor."""
    theorem, start = THEOREMS.get(claim.id), claim.first_d or certificate.d or 2
    if getattr(certificate.parameters, "centres", None):
        return None
    if any(getattr(certificate.parameters, name, value) != value for name, value in _PAPER.items()):
        return None
    covered = theorem and claim.verdict == "proved" and int(start) >= theorem.first_d
    return theorem.name if theorem and covered else None
