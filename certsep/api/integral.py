"""The public functions about one neuron's integral."""

from fractions import Fraction
from typing import Any, Literal

from ..format import limits
from ..format.kinds.integral import IntegralParameters
from ..format.limits import DEFAULT_DIGITS
from ..inputs import parameters
from ..inputs.claims import ClaimsLike, statements
from ..inputs.directions import DirectionLike, direction, read_theta
from ..inputs.factors import EntriesLike, fields_of, read_factor
from ..inputs.parameters import NumberLike
from ..prover.arithmetic.balls import accuracy, bits_for, enclose
from ..prover.rules.neuron import parity_integral, sine_integral
from ..results.certificate import Certificate
from ..results.enclosure import Enclosure
from ..system.processor import require_default_modes
from .proving import checkable, described, prove, require_covered, warn_if_short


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
    parameters.require_pair(pair, ell)
    unit = direction(_or_default(theta, pair), parameters.integer("d", d, 1, limits.MAX_D))
    bias, slope = parameters.moderate("b", b), parameters.moderate("c_minus", c_minus)
    width = None if sigma is None else parameters.positive("sigma", sigma)
    exponent = parameters.integer("power", power, 1, limits.MAX_POWER)
    places = parameters.integer("digits", digits, 1, limits.MAX_DIGITS)
    frequency = None if ell is None else parameters.positive("ell", ell)
    factor = read_factor(centres, masses, pair)
    require_covered(fields_of(factor))
    require_default_modes()
    if pair == "parity":
        ball = parity_integral(unit, bias, width, exponent, slope, places)
    else:
        ball = sine_integral(unit, bias, width, frequency, exponent, slope, places)
    value = enclose(ball, places)
    # An accurate ball keeps its digits, unless it is below every Decimal. Counting them is slow.
    kept = accuracy(ball) >= bits_for(places) and not value.lower < 0 < value.upper
    return value if kept else warn_if_short(value, places)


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
