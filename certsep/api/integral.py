"""One neuron's integral, and the reading of its pair and its activation."""

from fractions import Fraction
from functools import lru_cache
from typing import Literal

from ..format import limits
from ..format.activations import Power
from ..format.limits import DEFAULT_DIGITS
from ..format.pairs import PAPER_FACTOR, Factor, ProductPair, SinePair
from ..inputs import parameters
from ..inputs.directions import DirectionLike, direction
from ..inputs.factors import EntriesLike, read_factor
from ..inputs.parameters import NumberLike
from ..prover.arithmetic.balls import enclose
from ..prover.pairs.choice import pair_of
from ..prover.rules.interface import Pair
from ..prover.rules.neuron import integral as one_integral
from ..results.enclosure import Enclosure
from ..system.processor import require_default_modes
from .shortfall import is_short, warn_if_short


def read_pair(
    pair: str,
    d: int,
    sigma: NumberLike | None,
    ell: NumberLike | None,
    centres: EntriesLike | None,
    masses: EntriesLike | None,
) -> Pair:
    """The pair that these arguments name."""
    parameters.require_pair(pair, ell)
    width = None if sigma is None else Fraction(parameters.positive("sigma", sigma))
    frequency = None if ell is None else Fraction(parameters.positive("ell", ell))
    own = None if centres is masses is None else read_factor(centres, masses, pair)
    return _pair(pair, d, width, frequency, own)


@lru_cache(maxsize=16)
def _pair(
    pair: str, d: int, sigma: Fraction | None, ell: Fraction | None, own: Factor | None
) -> Pair:
    """The last few are kept, as a loop over directions or biases asks for the same one."""
    require_default_modes()  # A factor's floats are kept too.
    law = SinePair(d, sigma, ell) if pair == "sine" else ProductPair(d, sigma, own or PAPER_FACTOR)
    return pair_of(law)


def read_activation(power: NumberLike, c_minus: NumberLike) -> Power:
    """The activation that these arguments name."""
    exponent = parameters.integer("power", power, 1, limits.MAX_POWER)
    slope = parameters.moderate("c_minus", c_minus)
    return Power(exponent, Fraction(slope)) if slope else Power(exponent)


def or_default(theta: DirectionLike | None, pair: str) -> DirectionLike:
    """θ, or the pair's usual direction."""
    if theta is None:
        return "diagonal" if pair == "parity" else "e1"
    return theta


def integral(
    pair: Literal["parity", "sine"],
    d: NumberLike,
    theta: DirectionLike | None = None,
    b: NumberLike = 0,
    *,
    sigma: NumberLike | None = None,
    ell: NumberLike | None = None,
    power: NumberLike = 1,
    c_minus: NumberLike = 0,
    centres: EntriesLike | None = None,
    masses: EntriesLike | None = None,
    digits: NumberLike = DEFAULT_DIGITS,
) -> Enclosure:
    """Enclose the integral of (y)₊^power + c_minus·(−y)₊^power, y = ⟨θ,x⟩ − b, against μ − ν.

    θ is a direction, and is scaled to length 1 while b is not. It is "diagonal" (the default for
    parity), "e1" (for sine), whole numbers, or a unit vector to within 10⁻³. `sigma` and `ell`
    default to the paper's σ_d and √d, and `centres` and `masses` to its factor. If the limit on
    work comes first, the enclosure is true but has fewer `digits`, and a `WorkLimitWarning` says
    so.
    """
    size = parameters.integer("d", d, 1, limits.MAX_D)
    setting = read_pair(pair, size, sigma, ell, centres, masses)
    unit, bias = direction(or_default(theta, pair), size), parameters.moderate("b", b)
    activation = read_activation(power, c_minus)
    places = parameters.integer("digits", digits, 1, limits.MAX_DIGITS)
    require_default_modes()
    value = enclose(ball := one_integral(setting, unit, bias, activation, places), places)
    return warn_if_short(value, places) if is_short(ball, value, places) else value
