"""Bounds on networks of three or more layers that hold for any factor (L12, L13)."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product

from ..arithmetic.exact import Mpq, exact_sum
from ..arithmetic.gaussian import ramp
from ..arithmetic.interval import Interval, Precision
from ..obligations import require
from ..pairs.factor import Factor

_HALF = Fraction(1, 2)


@lru_cache(maxsize=2)
def coupling(factor: Factor) -> dict[Mpq, Mpq]:
    """The probability of each Δ of L13."""
    left, law = dict(zip(factor.centres, factor.masses, strict=True)), defaultdict(int)  # type: ignore[var-annotated]
    pairs = (pair for pair in product(left, left) if pair[0] < pair[1])
    for a, b in sorted(pairs, key=lambda pair: (pair[1] - pair[0], pair[0])):
        if left[a] * left[b] < 0:
            moved = min(left[a], left[b], key=abs)
            lighter, heavier = (a, b) if moved == left[a] else (b, a)
            left[lighter], left[heavier] = 0, left[heavier] + moved
            law[(b - a) / 2] += 2 * abs(moved)
    return law


def height(factor: Factor, d: int, precision: Precision) -> Interval:
    """The H of L13."""
    law = coupling(factor).items()
    mean, inverse, fourth = (exact_sum(p * delta**j for delta, p in law) for j in (1, -2, -4))
    root = precision(inverse).sqrt()
    v, q = precision(fourth / inverse**2 - 1), 1 / (root * precision(max(law)[0]))
    return precision(mean).min((1 + (2 + q) * v / (2 * q * (1 + q) ** 2 * d)) / root) / d


class Clipping:
    """The network of L12, whose `crossings` are the t_i."""

    def __init__(self, factor: Factor) -> None:
        self.terms = [
            (c + factor.mean, w) for c, w in zip(factor.centres, factor.masses, strict=True)
        ]
        turns = [(a, b) for (a, v), (b, w) in pairwise(self.terms) if v * w < 0]
        self.crossings, self.room = (
            [(a + b) / 2 for a, b in turns],
            min(b - a for a, b in turns) / 2,
        )
        self.has_bias = len(turns) % 2 == 0

    def first_layer(self, a: Mpq, precision: Precision) -> Interval:
        """S."""
        require(0 < a < self.room, f"witness.clip must be strictly between 0 and {self.room} (L12)")
        norms = (precision(1 + b * b).sqrt() for t in self.crossings for b in (t - a, t + a))
        return sum(norms, precision(0))

    def lower_bound(
        self, d: int, sigma: Interval, a: Mpq, nats: float
    ) -> tuple[Interval, dict[str, Interval]]:
        """On D₃, and the numbers in its formula."""
        precision, k = sigma.precision, Fraction((d - 1) // 2)
        s, e = self.first_layer(a, precision), self.has_bias * (d - d % 2)
        log_ratio = precision.log_gamma(k + _HALF) - precision.log_gamma(k + 1)
        masses: dict[Mpq, Mpq] = defaultdict(int)
        for (c, w), side in product(self.terms, (1, -1)):
            if distances := [side * (t - c) for t in self.crossings if side * (t - c) > 0]:
                masses[min(distances) - a] += abs(w)
        tails = (precision(w) * ramp(precision(x) / sigma, nats) for x, w in masses.items())
        delta = sigma * sum(tails, precision(0))
        p = log_ratio.exp() / precision.pi.sqrt()
        bound = (p * precision(a) - 2 * d * delta) / (d * s + precision(e * a))
        return bound, {"p_k": p, "delta": delta, "S": s, "e": precision(e)}
