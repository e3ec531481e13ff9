"""The short account of a certificate that `certsep certify` prints."""

from ..format.decimals import to_text
from ..format.errors import InputError, printable
from ..format.scope import FROM_D, Scope
from ..results.certificate import Certificate, Claim
from ..results.sides import sides
from .prose.rounding import digits_to_show, rounded

_DIGITS = 6


def _outcome(claim: Claim) -> str:
    words: list[str] = [claim.verdict]
    if claim.factor is not None:
        words.append(f"factor {to_text(claim.factor)}")
    if claim.just_below and claim.first_d:
        words.append(f"and {claim.just_below} at d = {claim.first_d - 1}")
    return ", ".join(words)


def _evidence_for_every_d(claim: Claim) -> str:
    if claim.cutoff is None:
        return "no rate proves it for all large d"
    if claim.first_d == claim.cutoff:
        return "by the rates and L23"
    return f"by cases below d = {claim.cutoff}, then the rates and L23"


def _evidence(claim: Claim, scope: Scope, certificate: Certificate) -> str:
    both = sides(claim, scope, certificate.quantities)
    needs_fact = claim.verdict != "undecided" and (both is None or both.verdict != claim.verdict)
    text = claim.statement.partition(FROM_D)[0]
    if needs_fact and (lemma := scope.lemma_stating(text, claim.verdict)):
        return f"it is L{lemma}" if claim else f"it contradicts L{lemma}"
    if scope.every_d:
        return _evidence_for_every_d(claim)
    if both is None:
        return "a side is not shown to exist"
    exact = both.refutation if claim.verdict == "refuted" else both.proof
    if claim.verdict != "undecided" and not exact.holds:
        return "by exact fractions"
    shown = rounded(exact, digits_to_show(exact, _DIGITS))
    relation = shown.relation if shown.holds else f"is not {shown.relation}"
    return f"{to_text(shown.left)} {relation} {to_text(shown.right)}"


def summary(certificate: Certificate) -> str:
    """Each claim, with the two numbers that decide it and its verdict. This verifies nothing."""
    if not isinstance(certificate, Certificate):
        raise InputError(f"expected a certificate, not {type(certificate).__name__}")
    lines, scope = [certificate.title], certificate.scope
    if certificate.kind == "depth" and (kappa := certificate.quantities.get("kappa")):
        lines.append(f"  {'kappa':<23} in {kappa.shortened(_DIGITS)}")
    for claim in certificate.claims:
        try:
            evidence = _evidence(claim, scope, certificate)
        except InputError as error:
            evidence = f"not a statement ({error})"
        lines.append(f"  {claim.id:<23} {claim.statement}")
        lines.append(f"  {'':<24}{evidence}: {_outcome(claim)}")
    return "\n".join(map(printable, lines))


def one_line(certificate: Certificate) -> str:
    """Each claim's verdict."""
    return printable("; ".join(f"{claim.id} {_outcome(claim)}" for claim in certificate.claims))
