"""The d-fold product of a factor, with noise. The parity pair is that of the paper's factor."""

import math
from collections import Counter, defaultdict
from fractions import Fraction
from heapq import heappop, heappush

from gmpy2 import mpz  # type: ignore[import-untyped]

from certsep.format.limits import DEFAULT_EPSILON, DEFAULT_X0

from ..activations import Activation
from ..arithmetic.exact import common_step, exact_sum
from ..arithmetic.interval import Interval, Precision
from ..neuron import Neuron, Runs
from ..planning import Count, ask
from ..plans import centres as plans
from .constants import parity_sigma
from .factor import Factor
from .integrand import Integrand
from .pair import Atoms, Pair

# The nonzero coefficient of each whole power.
Polynomial = dict[int, int]


def times(first: Polynomial, second: Polynomial, stride: int) -> Polynomial:
    """first(z)·second(z^stride)."""
    product: Polynomial = defaultdict(int)
    for j, a in second.items():
        shift = j * stride
        for k, b in first.items():
            product[k + shift] += a * b
    return {k: c for k, c in product.items() if c}


def power(base: Polynomial, n: int) -> Polynomial:
    """By the recurrence of L27.1, at the powers that it can reach."""
    if n == 1:
        return base
    low, high = min(base), max(base)
    rest = [(k - low, a) for k, a in base.items() if k > low]
    found: Polynomial = {}
    waiting, met = [0], {0}
    while waiting and (j := heappop(waiting)) <= n * (high - low):
        terms = (((n + 1) * i - j) * a * found[j - i] for i, a in rest if j - i in found)
        if coefficient := sum(terms) // (j * base[low]) if j else mpz(base[low]) ** n:
            found[j] = coefficient
            for later in {j + i for i, _ in rest} - met:
                met.add(later)
                heappush(waiting, later)
    return {j + n * low: coefficient for j, coefficient in found.items()}


class ProductPair(Pair):
    def __init__(
        self,
        factor: Factor,
        d: int,
        sigma: Fraction | None,
        x0: Fraction = DEFAULT_X0,
        epsilon: Fraction = DEFAULT_EPSILON,
    ) -> None:
        super().__init__(d, sigma)
        self.factor, self.mean, self._width = factor, factor.mean, (x0, epsilon)

    def _paper_sigma(self, precision: Precision) -> Interval:
        return parity_sigma(self.d, precision, *self._width)

    def direction(self, theta: Runs) -> tuple[int, Runs]:
        symmetry, sign, counts = self.factor.symmetry, 1, Counter[Fraction]()
        for x, count in theta:
            if x < 0 and symmetry:
                x, sign = -x, sign * symmetry**count
            counts[x] += count
        return 0 if 0 in +counts else sign, tuple(sorted((+counts).items()))

    def ignores(self, degree: int) -> bool:
        return self.d * self.factor.order > degree

    def deviation(self, neuron: Neuron, precision: Precision) -> Interval:
        return self.sigma(precision) * neuron.length(precision)

    def moments(
        self, neuron: Neuron, degree: int, precision: Precision
    ) -> tuple[dict[int, Interval], Interval]:
        zero, order = precision(0), self.factor.order
        length = degree - self.d * order + 1
        product, series = [precision(2)] + [zero] * length, self.factor.series(length, precision)
        for theta, count in neuron.coordinates(precision):
            scaled = [c * theta**j for j, c in enumerate(series, order)]
            for _ in range(count):
                product = [
                    sum((product[i] * scaled[r - i] for i in range(r + 1)), zero)
                    for r in range(length)
                ]
        return {j: math.factorial(j) * c for j, c in enumerate(product, self.d * order)}, zero

    def integrand(self, neuron: Neuron, activation: Activation, log_factor: Interval) -> Integrand:
        precision = log_factor.precision
        return Integrand(
            log_factor + precision(2).log(),
            self.deviation(neuron, precision),
            neuron.threshold(precision),
            activation,
            self.factor,
            neuron.coordinates(precision),
        )

    def atoms(self, neuron: Neuron, degree: int, effort: int) -> Atoms | None:
        if not ask(bool, plans.may_list, len(neuron.runs), effort):
            return None
        step, unit, whole = self.factor.lattice()
        scale = common_step(x for x, _ in neuron.runs)
        counts, powers = Counter({int(x / scale): n for x, n in neuron.runs}), []
        for entry in sorted(counts, reverse=True):
            if entry > 0 and (both := min(counts[entry], counts[-entry])) > 1:
                # One recurrence costs far less than the product of two long polynomials.
                powers.append((times(whole, whole, -1), both, entry))
                counts.subtract({entry: both, -entry: both})
            powers += [(whole, counts[entry], entry)] * (counts[entry] > 0)
        sizes = tuple((len(base), max(base) - min(base), n, abs(e)) for base, n, e in powers)
        d = sum(n for _, n in neuron.runs)
        if ask(Count, plans.listing_cost, sizes, int(1 / unit), d, degree) > effort:
            return None
        masses = {0: 1}
        for base, n, entry in powers:
            masses = times(masses, power(base, n), entry)
        origin = self.factor.centres[0] * exact_sum(x * n for x, n in neuron.runs)
        return Atoms(masses, 2 * unit**d, origin, step * scale)
