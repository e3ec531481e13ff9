"""The law of ⟨θ,x⟩ under a product pair, and the cheapest general rule for its G."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import compress, repeat
from operator import gt, mul
from typing import Any

from flint import arb, arb_poly

from ....inputs.directions import Direction
from ...activations import Kernel
from ...arithmetic.balls import Real, accuracy, ball, precision
from ...arithmetic.gaussian import moments
from ...arithmetic.refinement import Budget, OutOfWork, Plan, run_cheapest
from ...rules import centres
from ...rules.axis.planning import MOST_POWER
from ...rules.interface import Envelope, Neuron
from ...rules.line.contour import Contour
from .masses import Masses

CHEAP = 600  # Below this much work, looking for a better method costs more than it can save.
_UNEQUAL = 3  # With fewer distinct coordinates, balls are as quick as arrays, by timing.
# Balls take each distinct coordinate once. They can win only if it occurs so often on average.
REPEATED = 4
_FEW_COORDINATES = 200  # Up to here, arrays win against the general bounds on blocks anyway.
# Fits to timings, for two sines: a node costs as much as so many more coordinates, this share of
# that on the real axis, and the search for the leaves as much as so many nodes.
_NODE_OVERHEAD, _REAL_SHARE, _SEARCH_NODES = 8, 0.35, 60
# Unequal coordinates, up to so many, loosen the search's bounds. That doubles the nodes, and each
# distinct one costs so many more.
_MOST_LOOSENING, _LOOSE_NODES = 100, 6
# L28.3 ignores the Gaussian's damping of the peak. That adds about so many nodes, times σ√d.
_DAMPING_NODES = 5

Sizes = list[tuple[arb, int]]
Arrays = Callable[[Kernel, Sequence[Neuron], int, Budget], list[arb]]


class _Transform:
    """ψ in balls."""

    def __init__(self, masses: Masses, sizes: Sizes, sigma: arb) -> None:
        self._masses, self._sizes, self.variance = masses, sizes, sigma * sigma
        self.quarter_turns = sum(count for _, count in sizes) * (masses.mirror < 0)

    def products(self, starts: Sequence[Any], offsets: Sequence[arb]) -> list[Any]:
        products = [arb(2)] * (len(starts) * len(offsets))
        for size, count in self._sizes:
            factors = self._masses.grid(size, starts, offsets)
            products = list(
                map(mul, [x**count for x in factors] if count > 1 else factors, products)
            )
        return products

    def envelope(self, y: arb) -> Envelope:
        lines = [(self._masses.line(size * y), size, count) for size, count in self._sizes]
        everywhere = math.prod((line.everywhere**count for line, _, count in lines), start=arb(1))

        def bound(start: arb, end: arb | None) -> arb:
            square = everywhere
            if end is not None:
                span, square = start.union(end), arb(1)
                for line, size, count in lines:
                    factor = line.over(span * size)
                    square *= factor if count == 1 else factor.abs_upper() ** count
            gaussian = (self.variance * (y * y - start * start) / 2).exp()
            return 2 * square.abs_upper().sqrt() * gaussian

        return bound


class _Outline:
    """ψ in floats."""

    def __init__(self, masses: Masses, sizes: Sizes, sigma: arb) -> None:
        self._masses, self._sizes = masses, [(float(size), count) for size, count in sizes]
        self._d, self.variance = sum(count for _, count in sizes), float(sigma) ** 2
        self.spread = masses.curvature(0)
        self.support = masses.reach * sum(abs(size) * count for size, count in self._sizes)

    def slope(self, y: float) -> float:
        slope = self._masses.slope
        return self.variance * y + sum([n * size * slope(size * y) for size, n in self._sizes])

    def curvature(self, y: float) -> float:
        curvature = self._masses.curvature
        return self.variance + sum([n * size**2 * curvature(size * y) for size, n in self._sizes])

    def lost_bits(self, y: float) -> float:
        masses, least = self._masses, max(min(abs(size) for size, _ in self._sizes), 1e-300)
        angles = self._d * (1 + y * masses.reach) * (2 + masses.reach**2 / self.variance)
        # The terms of m_w cancel near 0, and a product of complex balls widens in each step.
        cancelling = math.log2(1 + self.variance**0.5 / masses.reach) - math.log2(least)
        turning = len(self._sizes) / 2 if y or not masses.mirror else 0
        return math.log2(angles) + (masses.order - (masses.mirror < 0)) * cancelling + turning

    def cost(self, y: float, nats: float, nodes: float) -> tuple[float, float]:
        d, others, masses = self._d, len(self._sizes) - 1, self._masses
        count = nodes * min(1.0, math.sqrt(nats / d) / 2) + _SEARCH_NODES
        count += _DAMPING_NODES * math.sqrt(d * min(1, self.variance))
        if others:
            count *= 1 + min(1, d / _MOST_LOOSENING)
            count += _LOOSE_NODES * min(others, _MOST_LOOSENING)
        each = len(self._sizes) * (1 + len(masses.harmonics)) / 3 + _NODE_OVERHEAD
        return count, each * (1 if y or not masses.mirror else _REAL_SHARE)


def fold(mirror: int, counts: Mapping[Any, int]) -> tuple[int, Mapping[Any, int]]:
    """The sign, and the coordinates with as few negative ones as L26.3 allows."""
    if 0 in counts or not mirror or min(counts) > 0:
        return int(0 not in counts), counts
    negative = sum(compress(counts.values(), map(gt, repeat(0), counts)))
    sizes = dict(zip(map(abs, counts), counts.values(), strict=True))
    if len(sizes) < len(counts):
        sizes = {x: counts.get(x, 0) + counts.get(-x, 0) for x in sizes}
    return mirror**negative, sizes


class Projection:
    """The law for a direction. `arrays` is the pair's `tails`."""

    def __init__(self, masses: Masses, sigma: Real, theta: Direction, arrays: Arrays) -> None:
        self.masses, self.sigma, self.order, self._arrays = masses, sigma, theta.d, arrays
        self.sign, counts = fold(masses.mirror, theta.counts)
        self.theta = theta if counts is theta.counts else Direction(theta.d, theta.first, counts)
        self.reflection = masses.mirror**theta.d or int(counts == theta.negated().counts)

    def _sizes(self) -> Sizes:
        scale = ball(self.theta.square).rsqrt()
        return [(ball(x) * scale, count) for x, count in self.theta.counts.items()]

    def transform(self) -> _Transform:
        return _Transform(self.masses, self._sizes(), self.sigma())

    def outline(self) -> _Outline:
        return _Outline(self.masses, self._sizes(), self.sigma())

    def varies(self, kernel: Kernel) -> bool:
        unequal = len(self.theta.counts) >= _UNEQUAL and self.theta.is_whole
        return unequal and kernel.power < self.order and kernel.power <= MOST_POWER

    def centre_plans(self, kernel: Kernel, b: Real, bits: int) -> list[Plan]:
        """The sum over centres, if it applies."""
        if not (kernel.homogeneous and self.theta.is_whole):
            return []
        lattice, counts = self.masses.lattice, self.theta.counts
        return centres.plans(lattice, counts, self.sigma, b, kernel.power, bits)

    def tail(self, kernel: Kernel, b: Real, bits: int, budget: Budget) -> arb:
        plans = self.centre_plans(kernel, b, bits)
        least = min([plan.work for plan in plans], default=math.inf)
        unequal = self.order < max(_FEW_COORDINATES, REPEATED * len(self.theta.counts))
        if least >= CHEAP and unequal and self.varies(kernel):
            share = Budget(allowed := min(least, budget.left))
            value = self._arrays(kernel, [Neuron(self.theta, b)], bits, share)[0]
            budget.spend(allowed - share.left)
            if accuracy(value) > bits / 2:
                return value
        if least >= CHEAP:
            with suppress(OutOfWork):
                plans.append(Contour(self, kernel, b).plan(bits, budget))
        return run_cheapest(plans, budget)

    def polynomial(self, power: int, b: Real, bits: int) -> arb:
        """The centres' exponential generating function, against the noise's moments."""
        with precision(bits + 4 * power + 20):
            one, series = [ball(self.masses.moment(j)) for j in range(power + 1)], arb_poly([2])
            for size, count in self._sizes():
                factor = arb_poly([c * size**j for j, c in enumerate(one)])
                for _ in range(count):
                    series = (series * factor).truncate(power + 1)
            noise = moments(-b(), self.sigma() ** 2, power)
            terms = (math.perm(power, j) * series[j] * noise[power - j] for j in range(power + 1))
            return sum(terms, arb(0))
