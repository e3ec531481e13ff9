"""The sine pair's D_H² with ReLU (L19, L20, L41), in wide intervals: it can be far below MPFR's.

Throughout, x = K² and y = 1/σ² = p − 1.
"""

from fractions import Fraction

from ...arithmetic.gaussian import geometric_tail
from ...arithmetic.interval import Interval
from ...arithmetic.wide import Wide
from ...obligations import require


def scaled(value: Interval, log_scale: Interval) -> Interval:
    """value·e^log_scale, as a wide interval."""
    wide = Wide(value.precision.digits)
    return wide(value) * wide(log_scale).exp()


class Recurrence:
    """L19 at j = start and then, step by step, at each later j. All is over e^log_scale."""

    def __init__(self, d: int, x: Interval, y: Interval, start: int) -> None:
        precision, half, pi = x.precision, Fraction(d, 2), x.precision.pi
        self.d, self.x, self.j = d, x, start
        self.q, self.gamma = (y * (y + 2)).sqrt(), y / (y + 2)
        self.arcsine = (1 / self.q).atan()
        self.w, self.u, self.v = precision(1), pi / 2 + self.arcsine, pi / 2 - self.arcsine
        # `skipped` bounds the sum of the w_j with 0 < j ≤ start.
        self.log_scale = self.skipped = precision(0)
        if start:  # The scale is v_start.
            log_gamma = precision.log_gamma
            self.log_scale = start * x.log() + log_gamma(half) - log_gamma(half + start)
            ratio = log_gamma(start + Fraction(1, 2)) - log_gamma(Fraction(start + 1))
            self.w = ratio.exp() / pi.sqrt()
            self.u = self.v = precision(0).up_to(pi)
            self.skipped = geometric_tail((start + half) / x)
        self.gamma_power, self._carry, self._source = (
            self.gamma**start,
            y / (y + 1),
            self.q / (y + 1),
        )

    def step(self) -> None:
        j = self.j = self.j + 1
        self.w = self.w * self.x * (2 * j - 1) / (j * (self.d + 2 * j - 2))
        self.gamma_power *= self.gamma
        weight = self._carry * (j - 1)
        self.u = (weight * self.u + self._source) / (2 * j - 1)
        self.v = (weight * self.v + self._source * self.gamma_power) / (2 * j - 1)

    @property
    def ratio(self) -> Interval:
        """The r of L19.1, at N = j."""
        return self.x / (self.j + Fraction(self.d, 2))


def power_series(d: int, x: Interval, y: Interval, start: int, terms: int) -> Interval:
    """L19, with N = terms. The terms up to j = start are only bounded."""
    require(0 <= start < terms, "L19 needs a term")
    at, zero, pi = Recurrence(d, x, y, start), x.precision(0), x.precision.pi
    # The terms are divided by y/π.
    total, term = zero.up_to(pi * at.skipped / y), zero
    while at.j < terms:
        total += term
        before = at.u - at.v
        at.step()
        term = at.w * (before - at.u + at.v / at.gamma)
    total += term * geometric_tail(at.ratio)
    return scaled((x / d * (-at.log_scale).exp() + total / pi) * y, at.log_scale - x)


def _watson(d: int, x: Interval, c: Interval, terms: int) -> tuple[Interval, Interval, Interval]:
    """For L41.3 at (x, c), with N = terms: the sum, (n+2)_N/x^N, and log S′."""
    precision, one = x.precision, x.precision(1)
    log_scale = (c / precision.pi**3).log() / 2 + precision.log_gamma(Fraction(d, 2))
    # At step j, `power` is (n+2)_j/x^j and `rising` is (5/2)_j/j!. n + 2 is (d + 3)/2.
    total, power, rising = precision(0), one, one
    for j in range(terms):
        ratios = [
            (2 * (j - k) * (2 * k + 1) * (k + 2), (k + 1) * (2 * k + 5) * (d + 3 + 2 * k))
            for k in range(j)
        ]
        total += rising * c.series(ratios, one) * power
        power = power * (d + 3 + 2 * j) / (2 * x)
        rising = rising * (2 * j + 5) / (2 * j + 2)
    return total, power, log_scale - x.log() * Fraction(d + 3, 2)


def asymptotic_series(d: int, x: Interval, y: Interval, terms: int) -> Interval:
    """L20, with N = terms. Its S is y·S′."""
    require(d >= 3, "L20 needs d >= 3")
    gamma = y / (y + 2)
    total, power, log_scale = _watson(d, x, gamma, terms)
    small_part = (y + 2) ** 2 / y * (-x / 2 - log_scale).exp()
    subtracted = x * x / 2 * (-d * gamma.log() / 2 - 2 * x / (y + 2)).exp()
    error = power * (16 * 2**terms) + small_part + (x.precision.pi**3).sqrt() * subtracted
    return scaled(y * total.plus_minus(error), log_scale)


def _integral(d: int, x: Interval, c: Interval, terms: int) -> Interval:
    """The J(x, c) of L41.3."""
    require(c <= 2, "L41.3 needs c <= 2")
    total, power, log_scale = _watson(d, x, c, terms)
    return scaled(total.plus_minus(power * 4 ** (terms + 1)), log_scale).plus_minus(
        scaled(1 / c, -x / 4)
    )


def two_series(d: int, x: Interval, y: Interval, terms: int, both: bool) -> Interval:
    """L41.1, with N = terms. Unless `both`, L41.2 bounds its second J."""
    wide, gamma = Wide(x.precision.digits), y / (y + 2)
    second = _integral(d, gamma * x, 1 / gamma, terms) if both else wide(0).up_to(wide(gamma))
    first = scaled(y * x / d - 1, -x) + wide(y) * _integral(d, x, gamma, terms)
    return first - scaled(y + 2, -2 * x / (y + 2)) * second


def coarse_bounds(d: int, x: Interval, y: Interval) -> Interval:
    """L41.4."""
    wide = Wide(x.precision.digits)
    upper = scaled(y * x / d, -x) + wide(-x / 2).exp() + (1 / wide(2).sqrt()) ** (d - 1)
    return wide(0).up_to(upper)
