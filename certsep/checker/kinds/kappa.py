"""κ: the paper's, with its maximiser (L1), or an own factor's (L42)."""

from collections.abc import Iterable

from certsep.format.kinds.kappa import KappaParameters

from ..arithmetic.interval import Precision
from ..bounds import Derived
from ..objects import factor_of
from ..obligations import require
from ..pairs import kappa as own
from ..pairs.constants import kappa
from ..planning import ask
from ..plans import working_digits


def expand(scale: int, factors: Iterable[tuple[int, int]]) -> list[int]:
    """The coefficients of scale·∏(a + by) for the factors (a, b), constant term first."""
    product = [scale]
    for a, b in factors:
        product = [a * x + b * y for x, y in zip([*product, 0], [0, *product], strict=True)]
    return product


def work(given: KappaParameters, witness: object, digits: int, stated: object) -> int:
    """None that can be known before: the search for an own κ counts its work as it goes."""
    return 0


def derive(
    given: KappaParameters, witness: object, digits: int, stated: object
) -> dict[str, Derived]:
    if given.centres:
        return {
            "kappa": Derived(own.kappa(factor_of(given.factor), digits).enclosure(), own.LEMMAS)
        }
    # L1, times 27: 108q(1−q)² + 4(3q−1)²(4−3q) = 16.
    square = expand(108, [(0, 1), (1, -1), (1, -1)])
    excess = expand(4, [(-1, 3), (-1, 3), (4, -3)])
    total = [a + b for a, b in zip(square, excess, strict=True)]
    require(total == [16, 0, 0, 0], "the identity of L1 fails")
    precision = Precision(ask(int, working_digits, 1, digits))
    values = {"kappa": kappa(precision), "maximiser": (1 / precision(2).sqrt()).atan()}
    return {name: Derived(value.enclosure(), [1]) for name, value in values.items()}
