"""κ and its maximiser (L1)."""

from ...format.kinds.kappa import KappaParameters
from ...results.enclosure import Enclosure
from ..arithmetic.balls import Real, enclose, precision
from ..pairs.constants import kappa, kappa_is_maximum, kappa_maximiser
from . import Request, Values


def _enclosure(value: Real, wanted: Request) -> Enclosure:
    if not kappa_is_maximum():
        raise ArithmeticError("the identity of L1 failed")
    with precision(wanted.bits + 16):
        return enclose(value(), wanted.digits, wanted.slack)


def enclose_kappa(digits: int) -> Enclosure:
    """κ alone, which takes far less time than its maximiser."""
    return _enclosure(kappa, Request(digits))


def values(_: KappaParameters, wanted: Request) -> Values:
    """κ and its maximiser."""
    both = {"kappa": _enclosure(kappa, wanted), "maximiser": _enclosure(kappa_maximiser, wanted)}
    return Values(both, dict.fromkeys(both, (1,)))
