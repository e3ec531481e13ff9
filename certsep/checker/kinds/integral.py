"""One neuron's integral, and its principal value (L26, L33)."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from certsep.format.enclosure import Enclosure
from certsep.format.kinds.integral import IntegralParameters

from ..arithmetic.interval import Interval, Precision
from ..neuron import Neuron, Pair, direction
from ..obligations import Derived
from ..rules.neurons import Part, Sum, Sums
from ..rules.path_norms import Mpq, rationals

_REFLECTION, _PRINCIPAL_VALUE = 26, 33


def _direction(pair: Pair, theta: str | tuple[Fraction, ...]) -> tuple[Mpq, Neuron] | None:
    """As `direction`, without writing out 10⁹ coordinates."""
    if not isinstance(theta, str):
        return direction(pair, rationals(theta))
    one, d = rationals([1, pair.d])
    if theta == "diagonal":
        return one, Neuron(((one, pair.d if pair.is_parity else 1),), d, 0)
    return direction(pair, rationals([1, 0][: pair.d]))


def _sums(parameters: IntegralParameters) -> Sums:
    pair = Pair(parameters.pair, parameters.d, parameters.sigma, parameters.ell)
    power, found = parameters.power, _direction(pair, parameters.theta)
    b, leak, one = rationals([parameters.b, parameters.c_minus * (-1) ** power, 1])

    def activation(p: Mpq, factor: Callable[[Precision], Interval]) -> Sum:
        """`factor` times (1 − p)G + pP (L26.1)."""
        if found is None:
            return {}
        neuron, sign = found[1]._replace(bias_squared=b * b), 1 if found[0] > 0 else -1

        def weighted(weight: Mpq) -> Callable[[Precision], Interval]:
            return lambda precision: factor(precision) * precision(sign * weight)

        weights = zip((False, True), pair.reflect(power, b, 1 - p, p), strict=True)
        return {Part(neuron, is_p): weighted(weight) for is_p, weight in weights if weight}

    turn = (-1) ** ((power + 1) // 2)
    value = activation(leak, lambda precision: precision(1))
    principal_value = activation(-one, lambda precision: turn * precision.pi)  # L33
    return Sums(pair, power, {"value": value, "principal_value": principal_value})


def require_affordable(
    parameters: IntegralParameters, digits: int, stated: Mapping[str, Enclosure]
) -> None:
    """Only plan, and refuse a file whose check would pass a limit on work."""
    _sums(parameters).require_affordable(stated, digits)


def derive(
    parameters: IntegralParameters, witness: object, digits: int, stated: Mapping[str, Enclosure]
) -> dict[str, Derived]:
    sums = _sums(parameters)
    derived = sums.derive(stated, digits, [_REFLECTION])
    enclosure, lemmas = derived["principal_value"]
    return derived | {
        "sigma": sums.pair.derived_sigma(digits),
        "principal_value": Derived(enclosure, {*lemmas, _PRINCIPAL_VALUE}),
    }
