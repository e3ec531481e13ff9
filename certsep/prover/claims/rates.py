"""The rates of the distances from a cut-off N on, and the tail lemma (L23)."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import partial
from itertools import product
from typing import NamedTuple

from flint import arb
from msgspec.structs import replace

from ...format.errors import InputError
from ...format.expressions import bind, parse
from ...format.limits import DEFAULT_DIGITS
from ...format.pairs import Factor
from ...format.scope import Scope
from ...format.terms import FORMS, Growth, Quotient
from ...results.enclosure import Enclosure
from ..arithmetic.balls import ball, enclose, precision
from ..arithmetic.gaussian import density
from ..pairs.constants import kappa, parity_sigma, sine_sigma
from ..pairs.product import rates as own
from ..pairs.product.ceiling import ceiling
from ..pairs.sine.mmd import decay, mmd_ceiling, ntk_ceiling
from ..tuned.masses import MASSES
from ..tuned.two_layer import closed_form
from .evaluation import Evaluator

# The slack of the inequalities about every d is 20 digits.
SLACK = 19
_BITS = 160


def two_layer_rate(n: int) -> arb:
    """L21's bound on D₂ at d = n."""
    return closed_form(n).max(closed_form(n + 1) * (n + 1) / (n * kappa()))


def three_layer_rate(n: int) -> arb:
    """L22's bound on D₃ at d = n."""
    z_squared = 1 / (8 * parity_sigma(n)) ** 2
    noise = 225 * arb(n).sqrt() * (z_squared * -7 / 18).exp() / (25088 * z_squared)
    return ((2 / arb.pi()).sqrt() - 3 * noise) / arb(40 * n**3).sqrt()


def biased_rate(n: int) -> arb:
    """L24's bound on D₂ᵇ at d = n."""
    sigma, pi = sine_sigma(n), arb.pi()
    k = arb(n).sqrt() / sigma
    z = pi / (2 * k)
    tau = (z / k) ** 2
    bracket = (1 - tau) / (1 + tau) ** 2 - 18 / (5 * k)
    return 2 * sigma * density(z) * bracket / (1 + pi * pi / (4 * n)).sqrt() / n


def mmd_rate(n: int) -> arb:
    """L25's bound on D_H at d = n."""
    d = arb(n)
    return ((-d).exp() + (d / -2).exp() + arb((1, n - 1)).rsqrt()).sqrt()


class _Rate(NamedTuple):
    shape: str  # from N on, the bound is a multiple of this
    value: Callable[[int], arb]  # at N
    lemmas: tuple[int, ...]
    decay: Callable[[int], arb] | None = None  # the q of the shape, which depends on N
    least: int = 2  # N


Rates = dict[tuple[str, str], list[_Rate]]  # for each distance, "above" and "below"


def _at_sigma(function: Callable[[int, arb], arb]) -> Callable[[int], arb]:
    return lambda n: function(n, sine_sigma(n))


_BIASED = _Rate("1/(d*log(d))", biased_rate, (2, 14, 24))
_DECAY = _at_sigma(lambda _, sigma: decay(sigma))
_SINE_RATES: Rates = {
    ("two_layer", "below"): [_BIASED],
    ("two_layer_with_bias", "below"): [_BIASED],
    ("mmd", "above"): [
        _Rate("2^(-d/4)", mmd_rate, (2, 4, 18, 25)),
        _Rate("d^(1/4)*q^d", _at_sigma(mmd_ceiling), (2, 4, 18, 49), _DECAY),
    ],
    ("ntk", "above"): [
        _Rate("d^(3/4)*q^d", _at_sigma(ntk_ceiling), (2, 49, 50, 51), _DECAY, least=4)
    ],
}
_PAPER_RATES: Rates = {
    ("two_layer", "above"): [_Rate("kappa^d/d", two_layer_rate, (1, 4, 5, 21))],
    ("three_layer", "above"): [
        _Rate("1/d", lambda n: ceiling(MASSES, n, two_layer_rate(n)), (1, 4, 5, 13, 21))
    ],
    ("three_layer", "below"): [_Rate("1/d^(3/2)", three_layer_rate, (2, 3, 10, 12, 22))],
}


def _own_rates(factor: Factor) -> Rates:
    two_layer, three_layer = (partial(rate, factor) for rate in (own.two_layer, own.three_layer))
    return {
        ("two_layer", "above"): [_Rate("kappa^d/sqrt(d)", two_layer, (4, 6, 42))],
        ("three_layer", "above"): [
            _Rate("1/d", partial(own.three_layer_ceiling, factor), (13, 42))
        ],
        ("three_layer", "below"): [_Rate("1/d^(3/2)", three_layer, (2, 3, 10, 12, 43))],
    }


def _rates(scope: Scope) -> Rates:
    if scope.kind.name == "features":
        return _SINE_RATES
    return _own_rates(scope.parameters.factor) if scope.parameters.centres else _PAPER_RATES


def _does_not_increase(evaluator: Evaluator, growth: Growth, n: int) -> bool:
    """L23's hypothesis: max(0, p + max(r, 0)/log N)/N + log q ≤ 0."""
    p, r, log_q = (evaluator.enclosure(tree, SLACK) for tree in growth[:3])
    if p is None or r is None or log_q is None:
        return False
    with precision(_BITS):
        rise = ball(p.upper) + ball(r.upper).max(0) / arb(n).log()
        return rise.max(0) / n + ball(log_q.upper) <= 0


class Tail:
    """A statement about every d, as L23 sees it. It raises if the statement has another form."""

    def __init__(self, scope: Scope, constants: Mapping[str, Enclosure], text: str) -> None:
        self._scope, self._constants, self._text = scope, constants, scope.tail(text)
        self._evaluator = Evaluator(scope, constants, DEFAULT_DIGITS)
        self._quotient = Quotient(scope.read(self._text), scope.kind.distances)
        if not all(map(self._evaluator.is_positive, self._quotient.growth({}).constants)):
            raise InputError(FORMS)
        sides = {
            name: "above" if k > 0 else "below" for name, k in self._quotient.exponents.items()
        }
        options = (_rates(scope).get(side, []) for side in sides.items())
        self._choices = [dict(zip(sides, rates, strict=True)) for rates in product(*options)]

    def _holds(self, rates: dict[str, _Rate], n: int) -> bool:
        kind, shapes = self._scope.kind, {}
        # A distance that cancels may have any positive value.
        values = dict.fromkeys(kind.distances, Enclosure(Decimal(1), Decimal(1)))
        with precision(_BITS):
            for name, rate in rates.items():
                if n < rate.least or not (value := rate.value(n)) > 0:
                    return False
                values[name] = enclose(value, DEFAULT_DIGITS, SLACK)
                q = {"q": enclose(rate.decay(n), DEFAULT_DIGITS, SLACK).upper} if rate.decay else {}
                shapes[name] = bind(parse(f"{rate.shape} > 0").left, self._scope.names | q)
        if not _does_not_increase(self._evaluator, self._quotient.growth(shapes), n):
            return False
        statement = Scope(kind, replace(self._scope.parameters, d=n)).read(self._text)
        evaluator = Evaluator(self._scope, {**self._constants, **values}, DEFAULT_DIGITS)
        return evaluator.decide(statement, SLACK)[0] == "proved"

    def lemmas_from(self, n: int) -> list[int]:
        """The lemmas by which L23 proves the statement for all d ≥ n. Empty if it does not."""
        for rates in self._choices:
            if self._holds(rates, n):
                return [23, *(number for rate in rates.values() for number in rate.lemmas)]
        return []
