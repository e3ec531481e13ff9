"""Many certificates, sorted by pair and by d, with those about the same thing merged."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from ..format.certificate import Certificate
from ..format.enclosure import Enclosure
from ..format.errors import InputError
from ..format.limits import DEFAULT_EPSILON, DEFAULT_X0
from ..format.parts import Claim, DepthParameters
from .notation import CLAIM_NAMES

_KINDS = ("depth", "features", "kappa")


class Series(NamedTuple):
    """All that is known of κ, or of one pair with one x₀ and ε."""

    example: Certificate
    """Any one of its certificates, for the kind and the parameters other than d."""
    rows: list[Certificate]
    """One for each d, in order; or κ's. Only their quantities and claims are merged."""
    theorems: list[Claim]
    """The distinct claims about every d."""


def _intersection(a: Enclosure, b: Enclosure) -> Enclosure:
    return Enclosure(max(a.lower, b.lower), min(a.upper, b.upper))


def _stronger(a: Claim, b: Claim) -> Claim:
    best = max(a, b, key=lambda claim: (claim.verdict != "undecided", claim.factor or 0))
    if a.threshold is None or b.threshold is None:
        return best
    return replace(best, threshold=_intersection(a.threshold, b.threshold))


def _merged(a: Certificate, b: Certificate) -> Certificate:
    """Both are true, so the tighter of each bound is."""
    return replace(
        a,
        quantities={name: _intersection(q, b.quantities[name]) for name, q in a.quantities.items()},
        claims=tuple(_stronger(claim, b.claim(claim.id)) for claim in a.claims),
    )


def _pair(certificate: Certificate) -> tuple[int, tuple[Fraction, ...]]:
    """A key that sorts by kind, with the default x₀ and ε first."""
    p = certificate.parameters
    setting = (p.x0, p.epsilon) if isinstance(p, DepthParameters) else ()
    is_default = setting == (DEFAULT_X0, DEFAULT_EPSILON)
    return _KINDS.index(certificate.kind), () if is_default else setting


def _series(certificates: list[Certificate]) -> Series:
    rows: dict[int, Certificate] = {}
    theorems: dict[tuple[int, str], Claim] = {}
    for certificate in certificates:
        d = certificate.d or 0
        if d == "all":
            theorems |= {
                (list(CLAIM_NAMES).index(c.id), c.statement): c for c in certificate.claims
            }
        else:
            rows[d] = _merged(rows[d], certificate) if d in rows else certificate
    return Series(
        certificates[0], [rows[d] for d in sorted(rows)], [theorems[k] for k in sorted(theorems)]
    )


def collect(certificates: Iterable[Certificate]) -> list[Series]:
    """The series, in an order that does not depend on that of the certificates."""
    groups: dict[tuple[int, tuple[Fraction, ...]], list[Certificate]] = {}
    for certificate in certificates:
        groups.setdefault(_pair(certificate), []).append(certificate)
    if not groups:
        raise InputError("no certificate was given")
    return [_series(groups[key]) for key in sorted(groups)]
