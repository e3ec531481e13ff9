"""A factor's κ, and the paper's maximiser (L1, L42)."""

from ...format.kinds.kappa import KappaParameters
from ...format.pairs import PAPER_FACTOR, Factor
from ...results.enclosure import Enclosure
from ..arithmetic.balls import Real, enclose, precision
from ..pairs import constants
from ..pairs.product.kappa import kappa
from ..pairs.product.pair import masses_of
from . import Request, Values


def _enclosure(value: Real, wanted: Request) -> Enclosure:
    with precision(wanted.bits + 16):
        return enclose(value(), wanted.digits, wanted.slack)


def enclose_kappa(factor: Factor, digits: int) -> Enclosure:
    """κ alone, which takes far less time than the paper's maximiser."""
    wanted = Request(digits)
    if factor != PAPER_FACTOR:
        return _enclosure(lambda: kappa(masses_of(factor), wanted.bits + 2), wanted)
    if not constants.kappa_is_maximum():
        raise ArithmeticError("the identity of L1 failed")
    return _enclosure(constants.kappa, wanted)


def values(parameters: KappaParameters, wanted: Request) -> Values:
    """κ, and for the paper's factor its maximiser."""
    found = {"kappa": enclose_kappa(parameters.factor, wanted.digits)}
    if not parameters.centres:
        found["maximiser"] = _enclosure(constants.kappa_maximiser, wanted)
    return Values(found, dict.fromkeys(found, (42 if parameters.centres else 1,)))
