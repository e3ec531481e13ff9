"""The older formats. certsep/2 is a part of the current one, and certsep/1 is migrated to it.

Migration only rewrites; the checker proves the result.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from .certificate import Certificate
from .errors import FormatError
from .parts import Claim
from .scope import FROM_D

FIRST, SECOND = "certsep/1", "certsep/2"
_PARAMETERS = {"kappa": set(), "depth": {"d", "x0", "epsilon"}, "features": {"d"}}
_NEW_FIELDS = ("name", "centres", "activation", "also", "deeper", "depth", "features")
# A claim about every d spelled its constant in place of c.
_RATES = {
    "depth.two_layer_rate": "D2 <= {c}*kappa^d/d",
    "depth.three_layer_rate": "D3 >= {c}/d^(3/2)",
    "proposition5": "D2b >= {c}/(d*log(d))",
    "theorem2.mmd": "DH <= {c}*d*exp(-(sqrt(d) - 1)^2/16)",
}


def with_new_header(tree: dict[str, Any]) -> dict[str, Any]:
    """A certsep/1 file's JSON, in the shape of certsep/2."""
    parameters = tree.get("parameters")
    if isinstance(parameters, dict) and set(parameters) != _PARAMETERS.get(tree["kind"]):
        raise FormatError("a field is missing, or unknown in certsep/1 - at `$.parameters`")
    if "certsep_version" in tree:
        raise FormatError("unknown field 'certsep_version' in certsep/1 - at `$`")
    return tree | {"format": SECOND, "certsep_version": "0.1.0"}


def require_nothing_new(certificate: Certificate) -> None:
    """Refuse, in an older file, what only the current format has."""
    weights = getattr(certificate.parameters, "weights", None)
    for part in (certificate, certificate.parameters, certificate.witness, weights):
        for field in _NEW_FIELDS:
            if getattr(part, field, None) is not None:
                raise FormatError(f"unknown field '{field}' in certsep/1 and certsep/2")


def _claims(certificate: Certificate) -> Iterator[Claim]:
    standards = certificate.scope.standards
    for number, claim in enumerate(certificate.claims, 1):
        c, start = claim.constant, f"{FROM_D}{claim.first_d}"
        spelled = c if c is None or c.denominator == 1 else f"({c})"
        old = _RATES.get(claim.id, "").format(c=spelled) + start
        if c is None or claim.id not in _RATES.keys() & standards or claim.statement != old:
            yield claim
            continue
        standard = standards[claim.id]
        yield replace(claim, statement=standard.statement + start, constant=standard.constant)
        if c != standard.constant:
            # The file's own constant must still be proved.
            yield replace(claim, id=f"own.{number}", constant=None)


def with_new_claims(certificate: Certificate) -> Certificate:
    """Rewrite each statement that is just what certsep/1 prescribed, and leave any other."""
    if any(claim.is_own for claim in certificate.claims):
        raise FormatError("certsep/1 has no own claims - at `$.claims`")
    if certificate.d != "all":
        return certificate
    return replace(certificate, claims=tuple(_claims(certificate)))
