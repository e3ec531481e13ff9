"""The gap of a whole power of an affine function: the P of L26, by L36.5."""

import math
from collections.abc import Callable, Mapping

from ..arithmetic.interval import Interval, Precision
from ..neuron import Neuron
from ..pairs.pair import Pair
from ..planning import Count, ask
from ..plans import work as plans
from ..work import Job, Precisions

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


def formula_job(formula: Formula, precisions: Precisions, unit: int, d: int, power: int) -> Job:
    """A formula over 10^unit, at the precision that gives it to within about 1."""

    def scaled(precision: Precision) -> tuple[Interval, Interval]:
        value, log_factor = formula(precision)
        return value, log_factor - unit * precision.log_ten

    def run() -> Interval:
        value, log_factor = scaled(precisions(digits))
        return value * log_factor.exp()

    value, log_factor = scaled(precisions.rough)
    sizes = (x.log_size() for x in (value, value - value, log_factor - log_factor))
    question = (*sizes, log_factor.estimate()), precisions.rough.digits, d, power
    digits, cost = ask(tuple[int, Count], plans.formula, *question)
    return Job(cost, LEMMAS, run)


def polynomial_job(pair: Pair, neuron: Neuron, degree: int, unit: int) -> Job:
    """The gap of y^degree over 10^unit, on a pair that does not ignore it."""

    def formula(precision: Precision) -> tuple[Interval, Interval]:
        moments, log_factor = pair.moments(neuron, degree, precision)
        sigma, b = pair.deviation(neuron, precision), neuron.threshold(precision)
        return smoothed(moments, sigma, b, degree), log_factor

    return formula_job(formula, pair.precisions, unit, pair.d, degree)
