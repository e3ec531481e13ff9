"""The certificate of κ (L1)."""

from ..format.certificate import Certificate
from ..format.enclosure import Enclosure
from ..format.parts import Claim, Empty
from .balls import Real, enclose, precision
from .claims import Accuracy, lemmas
from .constants import kappa, kappa_is_maximum, kappa_maximiser


def _enclosure(value: Real, digits: int) -> Enclosure:
    if not kappa_is_maximum():
        raise ArithmeticError("the identity of L1 failed")
    wanted = Accuracy(digits)
    with precision(wanted.bits + 16):
        return enclose(value(), digits, wanted.slack)


def enclose_kappa(digits: int) -> Enclosure:
    """κ alone, which takes far less time than its maximiser."""
    return _enclosure(kappa, digits)


def certify_kappa(digits: int) -> Certificate:
    """κ and its maximiser."""
    quantities = {"kappa": enclose_kappa(digits), "maximiser": _enclosure(kappa_maximiser, digits)}
    statement = "max abs(cos(x)*sin(2*x)) = kappa, attained at x = maximiser"
    claim = Claim("kappa.maximum", statement, "proved", lemmas(1))
    return Certificate("kappa", Empty(), digits, quantities, (claim,), Empty())
