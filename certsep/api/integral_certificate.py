"""A certificate of one neuron's integral, and its parameters."""

from fractions import Fraction
from typing import Any, Literal

from ..format import limits
from ..format.kinds.integral import IntegralParameters
from ..format.limits import DEFAULT_DIGITS
from ..inputs import parameters
from ..inputs.claims import ClaimsLike, statements
from ..inputs.directions import DirectionLike, read_theta
from ..inputs.factors import EntriesLike, fields_of, read_factor
from ..inputs.parameters import NumberLike
from ..results.certificate import Certificate
from .integral import or_default
from .proving import checkable, described, prove
from .shortfall import warn_if_short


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
    entries = read_theta(or_default(theta, pair), size)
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
