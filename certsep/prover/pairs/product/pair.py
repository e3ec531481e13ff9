"""A product pair, behind the rules' interface."""

import math
from collections.abc import Hashable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from flint import arb

from ....format.pairs import Factor, ProductPair
from ....format.weights import Weights
from ....inputs.directions import Direction
from ...activations import Kernel
from ...arithmetic.balls import Real, precision
from ...arithmetic.refinement import WORK_LIMIT, Budget, Spread, unit_work
from ...rules.axis import rule
from ...rules.axis.planning import MOST_LIMBS, MOST_NODES, limbs_for, limbs_work
from ...rules.interface import Neuron, Peak
from ...rules.line.integrand import Integrand
from ...rules.neuron import relu_gap
from ..scales import parity_width
from .masses import Masses
from .projection import Projection

_GUARD_BITS = 16


@lru_cache(maxsize=64)
def masses_of(factor: Factor) -> Masses:
    """The factor's transform, once it is moved to the middle 0."""
    return Masses(factor.centred)


class Product:
    """The pair of any factor. The paper's overrides what it can do better."""

    projection = Projection
    work: int | None = None  # that an alternating neuron may take, if not that of any integral

    def __init__(self, law: ProductPair) -> None:
        self.law, self.d, self.has_linear = law, law.d, law.d == 1
        self.sigma: Real = parity_width(law)
        self.masses, self.middle = self._moved()

    def _moved(self) -> tuple[Masses, Fraction]:
        return masses_of(self.law.factor), self.law.factor.middle

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.law,)

    def along(self, theta: Direction) -> Projection:
        return self.projection(self.masses, self.sigma, theta, self.tails)

    def folded(self, theta: Any) -> tuple[Any, Any, Any]:
        mirror, sizes = self.masses.mirror, abs(theta)
        rows, flips = sizes if mirror else theta.copy(), (theta < 0).sum(axis=1)
        rows.sort(axis=1)
        return rows, theta.all(axis=1) * (mirror or 1) ** flips, sizes.max(axis=1)

    def shape(self, row: list[int]) -> Hashable:
        common = math.gcd(*row)
        return tuple(size // common for size in row)

    def _most_nodes(self, kernel: Kernel) -> float:
        """Past so many, one neuron at a time is quicker."""
        return MOST_NODES

    def rough_gaps(
        self, kernel: Kernel, rows: Any, biases: Any, log_weights: Any, bits: int, spread: Spread
    ) -> list[arb]:
        from ...rules.axis.batches import rough_gaps  # loads NumPy

        if self.d <= kernel.power:
            return [arb.nan()] * len(rows)
        with precision(100):
            sigma, arrays = self.sigma(), (rows, biases, log_weights)
        most = self._most_nodes(kernel)
        return rough_gaps(self.masses.spectrum, kernel, sigma, arrays, bits, most, spread)

    def _sharpen(
        self, kernel: Kernel, neurons: Sequence[Neuron], peak: Peak, budget: Budget
    ) -> list[arb]:
        """The `Sharpener`: in limbs if they can do it, and otherwise in balls."""
        from ...rules.axis.precise import shares_in_limbs  # loads NumPy

        (step, rows, columns, depth), spectrum = peak, self.masses.spectrum
        if kernel.homogeneous and (limbs := limbs_for(self.d, depth)) <= MOST_LIMBS:
            work = limbs_work(self.d, len(rows) * columns, rows[-1], limbs)
            budget.spend(work * spectrum.width * len(neurons))
            return shares_in_limbs(spectrum, neurons, self.sigma, kernel.power, peak)
        shares, starts = [], (rows * columns).tolist()
        for theta, b in neurons:
            law = self.along(theta)
            outline = law.outline()
            bits = depth + outline.lost_bits(0) + _GUARD_BITS
            budget.spend(len(starts) * columns * outline.cost(0, 1, 1)[1] * unit_work(bits) / 3)
            with precision(bits):
                integrand, spacing = Integrand(law, kernel, b()), 2 * rule.pitch_for(step)
                shares.append(integrand.node_sum(0, starts, columns, spacing) * law.sign)
        return shares

    def tails(
        self, kernel: Kernel, neurons: Sequence[Neuron], bits: int, budget: Budget | None = None
    ) -> list[arb]:
        if not neurons:
            return []
        from ...rules.axis.tails import tails  # loads NumPy

        most, sharpen = self._most_nodes(kernel), partial(self._sharpen, kernel)
        budget = budget or Budget(WORK_LIMIT * len(neurons))
        return tails(self.masses.spectrum, kernel, self.sigma, neurons, bits, most, sharpen, budget)

    def scaled_width(self) -> arb:
        """s = σ√d."""
        return self.sigma() * arb(self.d).sqrt()

    def alternating(self, n: int, s: Real, beta: Decimal, bits: int) -> arb:
        """Y_n(s, β) of L7."""
        other = type(self)(self.law._replace(d=n))
        other.sigma = lambda: s() / arb(n).sqrt()
        theta = Direction(n, 1, {1: n - n // 2, -1: n // 2})
        return abs(relu_gap(other, theta, Fraction(beta), bits, self.work))

    def best_bias(self, without_norm: Decimal | None) -> Decimal:
        """For odd d, about the β at which Y_d is largest or, if that is given, Y_d/√(d+β²)."""
        from ...search.biases import best_bias  # loads NumPy

        s, in_norm = float(self.scaled_width()), without_norm is not None
        found = best_bias(self.masses.rough, self.d, s, float(self.middle), in_norm)
        # Seven digits of the centres' span, wherever that lies, within the format's range.
        places = 7 - math.floor(math.log10(self.masses.reach))
        most = self.d * max(map(abs, self.law.factor.centres)) + Fraction(3.9 * s)
        beta = max(-most, min(most, self.middle + Fraction(found)))
        return Decimal(f"{int(beta * Fraction(10) ** places)}e{-places}")

    def sharpened(self, above: arb, bits: int) -> arb:
        """L7's bound on √d·D₂ at an odd d, or a better one."""
        return above

    def small_network(self) -> tuple[arb, Weights] | None:
        """A lower bound on D₃ that may beat L12's, with its network."""
        return None
