"""One neuron's integral, and its principal value (L26, L33)."""

from collections.abc import Callable, Mapping

from certsep.format.enclosure import Enclosure
from certsep.format.kinds.integral import IntegralParameters

from ..arithmetic.exact import Mpq, rationals
from ..arithmetic.interval import Interval, Precision
from ..bounds import Derived
from ..neuron import Runs
from ..objects import activation_of, pair_of
from ..rules.neurons import Sum, Sums, normal_form, weighted

_REFLECTION, _PRINCIPAL_VALUE = 26, 33


def _theta(given: IntegralParameters) -> Runs:
    """Without writing out 10⁹ coordinates."""
    zero, one = rationals([0, 1])
    if isinstance(given.theta, str):
        return [(one, 1), (one if given.theta == "diagonal" else zero, given.d - 1)]
    return [(x, 1) for x in rationals(given.theta)]


def _sums(given: IntegralParameters) -> Sums:
    pair, activation, theta = pair_of(given.law), activation_of(given.neuron), _theta(given)
    zero, one, b, leak = rationals([0, 1, given.b, given.c_minus * (-1) ** given.power])

    def mixture(p: Mpq, factor: Callable[[Precision], Interval] | None = None) -> Sum:
        """`factor` times (1 − p)G + pP (L26.1)."""
        _, parts = normal_form(pair, activation, theta, zero, b, 1 - p, p)
        return {part: weighted(weight, factor) for part, weight in parts.items()}

    turn = (-1) ** ((given.power + 1) // 2)
    principal_value = mixture(-one, lambda precision: turn * precision.pi)  # L33
    return Sums(pair, activation, {"value": mixture(leak), "principal_value": principal_value})


def work(
    given: IntegralParameters, witness: object, digits: int, stated: Mapping[str, Enclosure]
) -> int:
    sums = _sums(given)
    return sums.work(sums.targets(stated, digits))


def derive(
    given: IntegralParameters, witness: object, digits: int, stated: Mapping[str, Enclosure]
) -> dict[str, Derived]:
    sums = _sums(given)
    derived = sums.derive(stated, digits, [_REFLECTION])
    found = derived["principal_value"]
    return derived | {
        "sigma": sums.pair.derived_sigma(digits),
        "principal_value": found._replace(lemmas={*found.lemmas, _PRINCIPAL_VALUE}),
    }
