"""Untrusted: how Coq should compute each quantity. A poor plan can only make a proof fail."""

from collections.abc import Callable

from ....format.certificate import Certificate
from ....format.expressions import names, parse
from ..statement import unknown_fields
from ..steps import Plan, Step
from . import constants, depth, features, integral, kappa, network, own_depth

# Coq counts the dimensions one by one, and its digits are slow.
MAX_D, MAX_DIGITS = 10_000, 1_200


def _depth(certificate: Certificate, sigma: float) -> dict[str, Step]:
    chosen = own_depth.plan if certificate.parameters.centres else depth.plan
    return chosen(certificate, sigma)


_KINDS: dict[str, Callable[[Certificate, float], dict[str, Step]]] = {
    "depth": _depth,
    "features": features.plan,
    "integral": integral.plan,
    "network": network.plan,
}
_EVERY_D = {"depth": "Digits.EveryD", "features": "Digits.Sine.EveryD"}


def _names_kappa(certificate: Certificate) -> bool:
    statements = (parse(claim.statement) for claim in certificate.claims)
    return any("kappa" in names(left) | names(right) for left, _, right in statements)


def plan(certificate: Certificate) -> Plan:
    """The steps for as much of a certificate as the library covers."""
    bits = int(3.33 * (max(certificate.digits, 30) + 30))
    if unknown_fields(certificate) or certificate.digits > MAX_DIGITS:
        return Plan({}, bits)
    is_own = bool(getattr(certificate.parameters, "centres", None))
    if certificate.kind == "kappa" and is_own:
        return Plan(kappa.plan(certificate), bits, kappa.MODULE)
    if is_own and certificate.d == "all":
        return Plan({}, bits)
    if certificate.kind == "kappa":
        return Plan(constants.kappa(bits, "kappa", "maximiser"), bits, constants.MODULE)
    if certificate.d == "all":
        covered = (
            claim.id for claim in certificate.claims if claim.first_d is None or not claim.is_own
        )
        return Plan({}, bits, _EVERY_D[certificate.kind], tuple(covered))
    if certificate.parameters.d > MAX_D:
        return Plan({}, bits)
    sigma = float(constants.sigma(certificate, 64))
    try:
        steps = _KINDS[certificate.kind](certificate, sigma)
    except (ArithmeticError, ValueError):  # Plans work in floats, which extreme files can defeat.
        steps = {}
    bits = max([bits, *(step.bits + 16 for step in steps.values())])
    if is_own:
        needed = "kappa" in certificate.quantities or _names_kappa(certificate)
        first = kappa.plan(certificate) if needed else {}
    else:
        first = constants.kappa(bits, "kappa") if _names_kappa(certificate) else {}
    lemmas = "Digits.Depth.Facts" if "three_layer" in steps else None
    return Plan(first | constants.scales(certificate, bits) | steps, bits, lemmas)
