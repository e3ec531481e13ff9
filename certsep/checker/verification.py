"""The whole check: from a certificate's kind to its obligations, and then to the outcome."""

from collections.abc import Callable, Mapping

import gmpy2  # type: ignore[import-untyped]
import msgspec

from certsep.format.certificate import Certificate
from certsep.format.parts import (
    Claim,
    DepthCases,
    DepthParameters,
    DepthWitness,
    Empty,
    FeaturesCases,
    FeaturesParameters,
    FeaturesWitness,
)

from .claims import (
    EIGHTH,
    SEPARATIONS,
    Expected,
    Quantities,
    by_id,
    confirm_claim,
    confirm_factor,
    depth_claims,
    features_claims,
    kappa_claims,
)
from .constants import kappa_quantities, working_precision
from .depth import depth_quantities
from .every_d import DEPTH_RULES, FEATURES_RULES, confirm_every_d
from .features import features_quantities
from .interval import Precision
from .obligations import SHOWN_DIGITS, Unproved, confirm, require


class Verification(msgspec.Struct, frozen=True):
    """The checker's outcome. It is true when the certificate is ok."""

    accepted: bool
    """Everything that the certificate states was confirmed."""
    ok: bool
    """It is accepted, and every claim but the separations is proved: from d = 2, if for all d."""
    findings: tuple[str, ...]
    """What was proved, a line each. Empty if the certificate is rejected."""
    problems: tuple[str, ...]
    """The first obligation that failed, or else the claims that keep it from being ok."""

    def __bool__(self) -> bool:
        return self.ok


def check(certificate: Certificate) -> Verification:
    """Re-prove a well-formed certificate from its parameters and its witness."""
    try:
        with gmpy2.context():  # The caller's traps and flags neither matter nor change.
            findings = _prove(certificate)
    except Unproved as error:
        return Verification(False, False, (), (str(error),))
    except ArithmeticError as error:
        return Verification(False, False, (), (f"witness: too coarse to compute with ({error})",))
    needed = [claim for claim in certificate.claims if claim.id not in SEPARATIONS]
    problems = tuple(problem for claim in needed if (problem := _shortfall(claim)))
    return Verification(True, not problems, (f"about: {certificate.title}", *findings), problems)


def _shortfall(claim: Claim) -> str | None:
    """Why a claim that is true as stated proves less than is needed."""
    if claim.verdict != "proved":
        return f"claims[{claim.id}].verdict is '{claim.verdict}'"
    if claim.first_d not in (None, 2):
        return f"claims[{claim.id}] starts at d = {claim.first_d}, not at 2"
    return None


def _prove(certificate: Certificate) -> list[str]:
    digits = max(certificate.digits, 30)
    match certificate.kind, certificate.parameters, certificate.witness:
        case "kappa", Empty(), Empty():
            precision = Precision(digits + 8)
            return _prove_one(certificate, kappa_claims(), lambda: kappa_quantities(precision))
        case "depth", DepthParameters(int(d), x0, epsilon), DepthWitness() as parity:
            expected = depth_claims(d, x0, epsilon, working_precision(d, digits))
            return _prove_one(
                certificate, expected, lambda: depth_quantities(d, x0, epsilon, parity, digits)
            )
        case "features", FeaturesParameters(int(d)), FeaturesWitness() as sine:
            expected = features_claims(d, working_precision(d, digits))
            return _prove_one(certificate, expected, lambda: features_quantities(d, sine, digits))
        case "depth", DepthParameters("all", x0, epsilon), DepthCases() as cases:
            require(x0 == epsilon == EIGHTH, "parameters: x0 and epsilon must be 1/8 for every d")
            return confirm_every_d(certificate.claims, DEPTH_RULES, cases.cases)
        case "features", FeaturesParameters("all"), FeaturesCases() as cases:
            return confirm_every_d(certificate.claims, FEATURES_RULES, cases.cases)
    raise Unproved("witness: it does not fit the kind and the parameters")


def _prove_one(
    certificate: Certificate, expected: Mapping[str, Expected], derive: Callable[[], Quantities]
) -> list[str]:
    """A certificate about κ or about one d. The cheap obligations come first."""
    claims, stated = by_id(certificate.claims, expected), certificate.quantities
    for name, claim in claims.items():
        confirm_claim(claim, expected[name], stated)
    derived, findings = derive(), []
    for name, enclosure in stated.items():
        confirm(f"quantities.{name}", enclosure, derived[name])
        findings.append(f"{name} is in {enclosure.shortened(SHOWN_DIGITS)}")
    for name, claim in claims.items():
        factor = confirm_factor(claim, derived)
        findings.append(f"{name}: {expected[name].statement}: {claim.verdict}{factor}")
    return findings
