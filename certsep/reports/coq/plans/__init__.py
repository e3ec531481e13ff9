"""Untrusted: how Coq should compute each quantity. A poor plan can only make a proof fail."""

from collections.abc import Callable

from msgspec.structs import replace

from ....format.certificate import Certificate
from ....format.expressions import names, parse
from ....format.limits import DEFAULT_DIGITS
from ....format.scope import FROM_D
from ..statement import unknown_fields
from ..steps import Plan, Step
from . import constants, depth, every_d, features, integral, kappa, network, own_depth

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


def _kappa(certificate: Certificate, bits: int) -> dict[str, Step]:
    """The step for κ, if the file states it or a claim names it."""
    statements = (parse(claim.statement.partition(FROM_D)[0]) for claim in certificate.claims)
    named = any("kappa" in names(left) | names(right) for left, _, right in statements)
    if not (named or "kappa" in certificate.quantities):
        return {}
    is_own = getattr(certificate.parameters, "centres", None)
    return kappa.plan(certificate) if is_own else constants.kappa(bits, "kappa")


def plan(certificate: Certificate) -> Plan:
    """The steps for as much of a certificate as the library covers."""
    bits = int(3.33 * (max(certificate.digits, 30) + 30))
    if unknown_fields(certificate) or certificate.digits > MAX_DIGITS:
        return Plan({}, bits)
    is_own = bool(getattr(certificate.parameters, "centres", None))
    if certificate.kind == "kappa" and is_own:
        return Plan(kappa.plan(certificate), bits, kappa.MODULE)
    if certificate.kind == "kappa":
        return Plan(constants.kappa(bits, "kappa", "maximiser"), bits, constants.MODULE)
    if certificate.d == "all":
        # Whatever the file's digits, its kappa has the default ones.
        first = _kappa(replace(certificate, digits=DEFAULT_DIGITS), bits)
        return every_d.plan(certificate, first, MAX_D)
    if certificate.parameters.d > MAX_D:
        return Plan({}, bits)
    sigma = float(constants.sigma(certificate, 64))
    try:
        sharp = replace(certificate, digits=max(certificate.digits, DEFAULT_DIGITS))
        steps = _KINDS[certificate.kind](sharp, sigma)
    except (ArithmeticError, ValueError):  # Plans work in floats, which extreme files can defeat.
        steps = {}
    bits = max([bits, *(step.bits + 16 for step in steps.values())])
    first = _kappa(certificate, bits)
    lemmas = "Digits.Depth.Facts" if "three_layer" in steps else None
    return Plan(first | constants.scales(certificate, bits) | steps, bits, lemmas)
