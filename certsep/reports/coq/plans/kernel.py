"""For D_H and D_NTK: the power series or the descent, for each copy of Sine/Sphere.v."""

import math
from typing import NamedTuple

from ..steps import Nat
from .sine import Scales, bits_for


class _Copy(NamedTuple):
    """n = d − 2, x = K², z = μx and y = λx, and the log of the error allowed in its integrals."""

    n: int
    x: float
    z: float
    y: float
    log_error: float

    def peak(self, m: int) -> float:
        """The log of the largest value of sinᵐ t exp(−z sin² t)."""
        return m / 2 * (math.log(max(m, 1) / (2 * self.z)) - 1) if m < 2 * self.z else -self.z

    @property
    def nats(self) -> float:
        """How far the error is below the crude bound on the integrals."""
        return math.log(4) + 2 * math.log1p(self.x) + self.peak(self.n) - self.log_error

    def descent(self) -> tuple[int, int] | None:
        """The steps of the descent and the terms of Laplace's series, if z is large enough."""
        steps, growth, need = 0, -self.peak(self.n), self.nats
        while not steps or growth + self.peak(self.n + 2 * steps) + 2 * math.log(2 * steps) > -need:
            growth += max(math.log(self.y / (self.n + 2 * steps + 1)), 0)
            steps += 1
            if self.n + 2 * steps > 2 * self.z:
                return None
        top, terms = self.n + 2 * steps, 0
        goal = self.peak(top) - max(need, 0) - math.log1p(self.z) / 2 - 4
        while math.log(2 * terms + 1) + self.peak(top + 2 * terms + 1) > goal:
            terms += 1
            if top + 2 * terms > 2 * self.z:
                return None
        return steps, terms

    def series(self) -> tuple[int, int]:
        """No steps, and the terms of the power series."""
        size, terms = math.log(16) + 3 * math.log1p(self.x), 0
        while size > self.log_error:
            terms += 1
            size += math.log(self.z / terms)
        return 0, terms


def kernel(d: int, scales: Scales, log_error: float) -> tuple[int, list[tuple[Nat, Nat]]]:
    """The bits and the two plans of `root_mean'`, for that error in its square."""
    v, x = scales.sigma**2, scales.k**2
    log_error -= math.log(64 * (1 + 1 / v) * math.sqrt(d))
    copies = [
        _Copy(d - 2, x, x / (1 + extra), x / (1 + v), log_error + x * extra / (1 + extra))
        for extra in (0, 2 * v)
    ]
    plans = [copy.descent() or copy.series() for copy in copies]
    nats = max(0, *(copy.nats for copy in copies)) + math.log1p(x)
    return bits_for(nats), [(Nat(steps), Nat(terms)) for steps, terms in plans]
