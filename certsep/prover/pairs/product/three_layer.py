"""The networks that bound D₃ of a product pair from below, with ReLU (L12, L30)."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from flint import arb

from ....format.decimals import downward
from ....format.pairs import Factor
from ....format.weights import Weights
from ...arithmetic.balls import Bounds, ball
from ...arithmetic.gaussian import tail_moment
from ...search.optimisers import maximiser
from .pair import Product
from .two_layer import neuron_gap

_CLIP_DIGITS = 6


class Crossings(NamedTuple):
    """A factor as L12 sees it."""

    middles: list[Fraction]  # each tᵢ
    room: Fraction  # the least hᵢ
    masses: dict[Fraction, Fraction]  # the Σ|w| that δ has at each distance |c − t|

    def norm(self, a: arb) -> arb:
        """S."""
        ends = (t + side for t in map(ball, self.middles) for side in (a, -a))
        return sum(((1 + end * end).sqrt() for end in ends), arb(0))

    @property
    def has_bias(self) -> bool:
        """Whether the second layer is left with one."""
        return len(self.middles) % 2 == 0


@lru_cache(maxsize=64)
def crossings(factor: Factor) -> Crossings:
    """Where neighbouring masses change their sign."""
    terms = list(zip(*factor, strict=True))
    found = [(c, e) for (c, w), (e, v) in pairwise(terms) if (w > 0) != (v > 0)]
    middles, masses = [(c + e) / 2 for c, e in found], dict[Fraction, Fraction]()
    for centre, mass in terms:
        for side in (1, -1):
            if distances := [side * (t - centre) for t in middles if side * (t - centre) > 0]:
                masses[min(distances)] = masses.get(min(distances), 0) + abs(mass)
    return Crossings(middles, min(masses), masses)


def _central_binomial(d: int) -> arb:
    """b_k of L12."""
    k = arb((d - 1) // 2)
    return ((k + 0.5).lgamma() - (k + 1).lgamma()).exp() / arb.const_sqrt_pi()


def clipping_bound(found: Crossings, d: int, sigma: arb, clip: Decimal) -> arb:
    """L12's lower bound on D₃, for a clip between 0 and the room."""
    a = ball(clip)
    tails = (ball(w) * tail_moment((ball(r) - a) / sigma) for r, w in found.masses.items())
    norm = d * found.norm(a) + 2 * (d // 2) * found.has_bias * a
    return (a * _central_binomial(d) - 2 * d * sigma * sum(tails, arb(0))) / norm


def best_clip(found: Crossings, d: int, sigma: arb) -> Decimal:
    """About the a at which L12's bound is largest."""
    width, k, room = float(sigma), (d - 1) // 2, float(found.room)
    slope = math.exp(math.lgamma(k + 0.5) - math.lgamma(k + 1)) / math.sqrt(math.pi)
    masses = [(float(r), float(w)) for r, w in found.masses.items()]
    middles, has_bias = list(map(float, found.middles)), found.has_bias
    unit, peak = 1 / (width * math.sqrt(2)), 1 / math.sqrt(math.pi)

    def rough_bound(a: float) -> float:
        noise, norm = 0.0, has_bias * a
        for distance, mass in masses:
            x = (distance - a) * unit
            noise += mass * (peak * math.exp(-x * x) - x * math.erfc(x))  # √2·R(−√2·x)
        for t in middles:
            norm += math.hypot(1, t - a) + math.hypot(1, t + a)
        return (a * slope - d * noise / unit) / norm

    best = maximiser(rough_bound, room / 50, room * (1 - 2e-6), room * 2e-5)
    return downward(_CLIP_DIGITS).create_decimal_from_float(best)


class Best(NamedTuple):
    """A lower bound on D₃, and the parts of the witness that show it."""

    bound: arb
    clip: Decimal
    neuron_bias: Decimal | None = None
    network: Weights | None = None


def best_network(pair: Product, scaled_bias: Decimal, shallow: Bounds, bits: int) -> Best:
    """The best of L12's network, one that the pair's own search finds, and a single neuron."""
    d, sigma, found = pair.d, pair.sigma(), crossings(pair.law.factor)
    clip = best_clip(found, d, sigma)
    best = Best(clipping_bound(found, d, sigma, clip), clip)
    if (small := pair.small_network()) is not None and small[0] > best.bound:
        best = Best(small[0], clip, None, small[1])
    if best.bound > shallow.above:
        return best
    # A neuron is itself a three-layer network.
    beta, gap = scaled_bias, shallow.below
    if d % 2:
        beta = pair.best_bias(scaled_bias)
        gap = neuron_gap(pair, beta, bits)
    neuron = gap / (1 + ball(beta) ** 2 / d).sqrt()
    # An own factor's second sum may have run out of work.
    return best if best.bound > neuron or not neuron.is_finite() else Best(neuron, clip, beta)
