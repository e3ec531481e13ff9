"""The public functions about one neuron's integral."""

import warnings
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal

from flint import arb

from ..format import limits
from ..format.activations import Power
from ..format.errors import WorkLimitWarning
from ..format.kinds.integral import IntegralParameters
from ..format.limits import DEFAULT_DIGITS
from ..format.pairs import PAPER_FACTOR, Factor, ProductPair, SinePair
from ..inputs import parameters
from ..inputs.claims import ClaimsLike, statements
from ..inputs.directions import DirectionLike, direction, read_theta
from ..inputs.factors import EntriesLike, fields_of, read_factor
from ..inputs.parameters import NumberLike
from ..prover.arithmetic.balls import accuracy, bits_for, enclose
from ..prover.pairs.choice import pair_of
from ..prover.rules.interface import Pair
from ..prover.rules.neuron import integral as one_integral
from ..prover.rules.neuron import integrals as many_integrals
from ..results.certificate import Certificate
from ..results.enclosure import Enclosure
from ..system.processor import require_default_modes
from .proving import checkable, described, prove, warn_if_short

_ENTRIES_AT_ONCE = 100_000  # of θ, whose exact values take about 100 bytes each


def _setting(
    pair: str,
    d: int,
    sigma: NumberLike | None,
    ell: NumberLike | None,
    centres: EntriesLike | None,
    masses: EntriesLike | None,
) -> Pair:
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


def _activation(power: NumberLike, c_minus: NumberLike) -> Power:
    exponent = parameters.integer("power", power, 1, limits.MAX_POWER)
    slope = parameters.moderate("c_minus", c_minus)
    return Power(exponent, Fraction(slope)) if slope else Power(exponent)


def _is_short(ball: arb, value: Enclosure, digits: int) -> bool:
    """Counting digits is slow. An accurate ball keeps them, unless it is below every Decimal."""
    if accuracy(ball) >= bits_for(digits) and not value.lower < 0 < value.upper:
        return False
    return value.digits is not None and value.digits < digits


def _or_default(theta: DirectionLike | None, pair: str) -> DirectionLike:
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
    setting = _setting(pair, size, sigma, ell, centres, masses)
    unit, bias = direction(_or_default(theta, pair), size), parameters.moderate("b", b)
    activation = _activation(power, c_minus)
    places = parameters.integer("digits", digits, 1, limits.MAX_DIGITS)
    require_default_modes()
    value = enclose(ball := one_integral(setting, unit, bias, activation, places), places)
    return warn_if_short(value, places) if _is_short(ball, value, places) else value


def integrals(
    pair: Literal["parity", "sine"],
    theta: DirectionLike | Iterable[DirectionLike],
    b: NumberLike | Iterable[NumberLike] = 0,
    *,
    d: NumberLike | None = None,
    sigma: NumberLike | None = None,
    ell: NumberLike | None = None,
    power: NumberLike = 1,
    c_minus: NumberLike = 0,
    centres: EntriesLike | None = None,
    masses: EntriesLike | None = None,
    digits: NumberLike = DEFAULT_DIGITS,
) -> list[Enclosure]:
    """`integral` for each row of an (n, d) array and each of n biases, but sharing the work.

    A single direction or bias serves for all. Only a named direction needs `d`.
    """
    # These load NumPy, which one integral does without.
    from ..inputs.neurons import Neurons
    from ..prover.rules.scans import first_integrals

    neurons = Neurons(theta, b, d)
    setting = _setting(pair, neurons.d, sigma, ell, centres, masses)
    activation = _activation(power, c_minus)
    places = parameters.integer("digits", digits, 1, limits.MAX_DIGITS)
    found, short, goal = list[Enclosure](), list[int](), bits_for(places)
    size = 1 + _ENTRIES_AT_ONCE // min(neurons.d + 20, limits.MAX_THETA_ENTRIES)
    for start in range(0, neurons.count, size):
        require_default_modes()
        chunk = range(start, min(start + size, neurons.count))
        plain, rows, biases = neurons.doubles(chunk)
        first = zip(plain, first_integrals(setting, rows, biases, activation, places), strict=True)
        balls = {index: ball for index, ball in first if accuracy(ball) >= goal}
        left = [index for index in chunk if index not in balls]
        exact = many_integrals(setting, neurons.exact(left), activation, places)
        balls.update(zip(left, exact, strict=True))
        found += [enclose(balls[index], places) for index in chunk]
        short += [index for index in left if _is_short(balls[index], found[index], places)]
    if short:
        which = f"{len(short)} of {len(found)} enclosures, first that of row {short[0]},"
        message = f"a work limit came first: {which} have fewer than {places} digits"
        warnings.warn(message, WorkLimitWarning, stacklevel=2)
    return found


def _neuron(
    pair: Literal["parity", "sine"],
    d: NumberLike,
    theta: DirectionLike | None,
    power: NumberLike,
    centres: EntriesLike | None = None,
    masses: EntriesLike | None = None,
    **numbers: NumberLike | None,
) -> IntegralParameters:
    """The arguments of `integral`, as a certificate holds them."""
    parameters.require_pair(pair, numbers.get("ell"))
    size = parameters.integer("d", d, 1, limits.MAX_D)
    entries = read_theta(_or_default(theta, pair), size)
    exact: Any = entries if isinstance(entries, str) else tuple(map(Fraction, entries))
    exponent = parameters.integer("power", power, 1, limits.MAX_POWER)
    given = parameters.fractions(**numbers) | fields_of(read_factor(centres, masses, pair))
    return IntegralParameters(pair, size, theta=exact, power=exponent, **given)


def certify_integral(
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
    claims: ClaimsLike = (),
) -> Certificate:
    """A certificate of `integral`'s value, and of the principal value that goes with it."""
    neuron = _neuron(
        pair, d, theta, power, centres, masses, b=b, sigma=sigma, ell=ell, c_minus=c_minus
    )
    places = parameters.integer("digits", digits, 1, limits.MAX_DIGITS)
    certificate = checkable(prove("integral", neuron, statements(claims), places))
    warn_if_short(certificate.quantities["value"], places)
    return certificate


def integral_parameters(
    pair: Literal["parity", "sine"],
    d: NumberLike,
    theta: DirectionLike | None = None,
    b: NumberLike = 0,
    *,
    power: NumberLike = 1,
    **options: Any,
) -> dict[str, Any]:
    """All that `integral` makes of its arguments but `digits`, with the defaults, for JSON."""
    return described(_neuron(pair, d, theta, power, b=b, **options))
