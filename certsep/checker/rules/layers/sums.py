"""The sums over centres that a network's gap may rest on, and their reach (L46.5, the format)."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement, pairwise, product
from operator import mul
from typing import NamedTuple

from certsep.format import limits
from certsep.format.errors import FormatError
from certsep.format.pairs import Factor
from certsep.format.weights import Weights

from ...arithmetic.exact import Mpq, exact_sum, rationals
from ...arithmetic.fixed_point import DIGITS, rounded
from ...arithmetic.interval import Interval, Precision
from ..path_norms import Row, first_layer

Centre = bytes  # For each coordinate, the index of one of the factor's centres.

_REMEMBERED_INDICES = 2**19
# Measured work: for a centre and each of its coordinates, and then for a neuron and a product.
_CENTRE_WORK, _COORDINATE_WORK, _FINE_WORK, _COARSE_WORK = 10, 0.25, (20, 0.1), (0.3, 0.002)


def _plane(theta: Sequence[Mpq], b: Mpq) -> Row:
    """The same for (θ, b) and its negative."""
    return max(Row(tuple(theta), b), Row(tuple(-x for x in theta), -b))


def _hyperplanes(rows: Sequence[Row]) -> dict[Row, dict[int, Mpq]]:
    """The neurons that have each hyperplane, with their scales: the largest entry of θ."""
    neurons: dict[Row, dict[int, Mpq]] = defaultdict(dict)
    for j, (theta, b) in enumerate(rows):
        if scale := max(map(abs, theta)):
            neurons[_plane([x / scale for x in theta], b / scale)][j] = scale
    return neurons


def _cancels(weights: Weights) -> bool:
    """Whether a hyperplane has weights of both signs. Otherwise the two sums are equal."""
    planes = _hyperplanes(first_layer(weights)).values()
    terms = ([unit[j] for j in own] for own in planes for unit in weights.layers[0][0])
    return any(min(each) < 0 < max(each) for each in terms)


def is_symmetric(weights: Weights) -> bool:
    """The test of L46.5."""
    rows = first_layer(weights)
    neurons = _hyperplanes(rows)
    names = {plane: name for name, plane in enumerate(neurons)}
    swapped = [names.get(_plane(theta[1::-1] + theta[2:], b), -1) for theta, b in neurons]
    shifted = [names.get(_plane(theta[1:] + theta[:1], b), -1) for theta, b in neurons]
    columns = set(zip(*(theta for theta, _ in rows), strict=True))

    def holds(unit: Sequence[Mpq]) -> bool:
        # The last is for a hyperplane that no neuron has.
        totals = [*(exact_sum(unit[j] * own[j] for j in own) for own in neurons.values()), 0]
        return (
            all(totals[:-1] == [totals[name] for name in names] for names in (swapped, shifted))
            and len({exact_sum(map(mul, unit, column)) for column in columns}) == 1
        )

    return all(map(holds, map(rationals, weights.layers[0][0])))


class Sum(NamedTuple):
    """The full sum or the sorted one."""

    d: int
    factor: Factor
    is_sorted: bool
    is_fine: bool
    work: int

    def centres(self) -> Iterator[tuple[Centre, int]]:
        """Each centre, and its mass times its count in L35's fixed point, to within 2ω."""
        precision, indices = Precision(DIGITS), range(len(self.factor.masses))
        factorials = [precision(1)]
        for n in range(1, self.d + 1):
            factorials.append(factorials[-1] * (n if self.is_sorted else 1))

        @cache
        def share(index: int, n: int) -> Interval:
            return precision(self.factor.masses[index]) ** n / factorials[n]

        @lru_cache(_REMEMBERED_INDICES // self.d)
        def weight(centre: Centre) -> int:
            shares = (share(index, centre.count(index)) for index in set(centre))
            return rounded(math.prod(shares, start=factorials[-1]))

        if self.is_sorted:
            rising = map(bytes, combinations_with_replacement(indices, self.d))
            return ((each, weight(each)) for each in rising)
        return ((bytes(x), weight(bytes(sorted(x)))) for x in product(indices, repeat=self.d))


def sums_within_reach(weights: Weights, factor: Factor, only_fine: bool) -> list[Sum]:
    """The sorted sum comes first. A network that has neither is refused."""
    d, k, found = weights.d, len(factor.centres), []
    widths = [len(weights.b), *(len(biases) for _, biases in weights.layers)]
    for is_sorted, n in ((True, math.comb(d + k - 1, d)), (False, k**d)):
        neurons, products = n * sum(widths), n * d * sum(x * y for x, y in pairwise(widths))
        is_fine = neurons <= limits.MAX_CENTRE_NEURONS and products <= limits.MAX_CENTRE_PRODUCTS
        is_coarse = (
            neurons * (d + 32) <= limits.MAX_COARSE_NEURONS
            and products <= limits.MAX_COARSE_PRODUCTS
        )
        if (is_fine or (is_coarse and not only_fine)) and (not is_sorted or is_symmetric(weights)):
            each_neuron, each_product = _FINE_WORK if is_fine else _COARSE_WORK
            work = n * (_CENTRE_WORK + d * _COORDINATE_WORK) + neurons * each_neuron
            found.append(Sum(d, factor, is_sorted, is_fine, int(work + products * each_product)))
            if is_sorted and not _cancels(weights):
                break
    if not found:
        raise FormatError("the sum over centres is past the checker's limit on work for L46")
    return found
