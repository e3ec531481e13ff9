"""Integrals of a whole power of an affine function: the P of L26, by L36.4."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction

from ..arithmetic.interval import Interval, Precision
from ..neuron import Neuron, Pair
from ..plans import work
from ..plans.work import Job

LEMMAS = (26, 36)
# An interval, and the logarithm of a factor that may lie beyond MPFR's range.
Formula = Callable[[Precision], tuple[Interval, Interval]]


def smoothed(moments: Mapping[int, Interval], sigma: Interval, b: Interval, power: int) -> Interval:
    """The integral of E(x + σZ − b)^α against a measure with these moments, and no others."""
    normal, variance = [sigma.precision(1), -b], sigma**2
    for i in range(1, power):
        normal.append(i * variance * normal[i - 1] - b * normal[i])
    terms = (math.comb(power, j) * moment * normal[power - j] for j, moment in moments.items())
    return sum(terms, sigma.precision(0))


def _parity(pair: Pair, neuron: Neuron, power: int, precision: Precision) -> Interval:
    """P, from ∏ sinh(sθ)cosh(sθ/2), which is s^d times a series in s²."""
    zero, length = precision(0), (power - pair.d) // 2 + 1
    product = [precision(2)] + [zero] * (length - 1)
    for theta, count in neuron.coordinates(precision):
        odd = range(1, 2 * length, 2)
        factor = [theta**j * Fraction(1 + 3**j, 2 ** (j + 1) * math.factorial(j)) for j in odd]
        for _ in range(count):
            product = [
                sum((product[i] * factor[r - i] for i in range(r + 1)), zero) for r in range(length)
            ]
    orders = range(pair.d, power + 1, 2)
    moments = {j: math.factorial(j) * c for j, c in zip(orders, product, strict=True)}
    return smoothed(moments, pair.sigma(precision), neuron.bias(precision), power)


def _sine(pair: Pair, neuron: Neuron, power: int, precision: Precision) -> Interval:
    """P·exp(K²/2)."""
    sigma, [(theta, _)] = pair.sigma(precision), neuron.coordinates(precision)
    a = pair.frequency(precision) * theta / sigma
    moments = {j: 2 * (-1) ** (j // 2) * a**j for j in range(1, power + 1, 2)}
    return smoothed(moments, 1 / sigma, neuron.bias(precision), power)


def formula_job(formula: Formula, pair: Pair, unit: int, products: int) -> Job:
    """A formula over 10^unit, at the precision that gives it to within about 1."""

    def scaled(precision: Precision) -> tuple[Interval, Interval]:
        value, log_factor = formula(precision)
        return value, log_factor - unit * precision(10).log()

    def run() -> Interval:
        value, log_factor = scaled(pair.precisions(digits))
        return value * log_factor.exp()

    digits = work.formula_digits(*scaled(pair.precisions.rough))
    return Job(work.formula_cost(products, digits), LEMMAS, run)


def polynomial_job(pair: Pair, neuron: Neuron, power: int, unit: int) -> Job:
    """P/10^unit. The parity pair must have d ≤ α."""

    def formula(precision: Precision) -> tuple[Interval, Interval]:
        if pair.is_parity:
            return _parity(pair, neuron, power, precision), precision(0)
        return _sine(pair, neuron, power, precision), -(pair.frequency(precision) ** 2) / 2

    return formula_job(formula, pair, unit, work.series_products(pair.d, power))
