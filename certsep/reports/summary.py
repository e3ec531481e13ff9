"""The short account of a certificate that `certsep certify` prints."""

from ..format.certificate import Certificate
from ..format.decimals import to_text
from ..format.errors import printable
from ..format.inequalities import deciding_inequality
from ..format.parts import Claim
from .rounding import digits_to_show, rounded

_DIGITS = 6


def _outcome(claim: Claim) -> str:
    return claim.verdict + ("" if claim.factor is None else f", factor {to_text(claim.factor)}")


def _evidence(claim: Claim, certificate: Certificate) -> str:
    if claim.cutoff is not None:
        return f"cases from d = {claim.first_d} to {claim.cutoff}, then {claim.lemmas[-1]}"
    if certificate.kind == "kappa":
        return "an identity of polynomials"
    exact = deciding_inequality(claim.id, certificate.quantities, claim.threshold)
    sides = rounded(exact, digits_to_show(exact, _DIGITS))
    relation = sides.relation if sides.holds else f"is not {sides.relation}"
    return f"{to_text(sides.left)} {relation} {to_text(sides.right)}"


def summary(certificate: Certificate) -> str:
    """Each claim, with the two numbers that decide it and its verdict. This verifies nothing."""
    lines = [certificate.title]
    for claim in certificate.claims:
        lines.append(f"  {claim.id:<24}{claim.statement}")
        lines.append(f"  {'':<24}{_evidence(claim, certificate)}: {_outcome(claim)}")
    return "\n".join(map(printable, lines))


def one_line(certificate: Certificate) -> str:
    """Each claim's verdict."""
    return printable("; ".join(f"{claim.id} {_outcome(claim)}" for claim in certificate.claims))
