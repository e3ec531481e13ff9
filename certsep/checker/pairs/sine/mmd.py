"""The sine pair's D_H² with ReLU (L19, L20, L41), in wide intervals: it can be far below MPFR's.

Throughout, x = K² and y = 1/σ² = p − 1.
"""

from collections.abc import Iterator
from fractions import Fraction
from operator import add

from ...arithmetic.gaussian import geometric_tail
from ...arithmetic.interval import Interval, Mpfr, increasing
from ...arithmetic.wide import Wide
from ...obligations import require


def scaled(value: Interval, log_scale: Interval) -> Interval:
    """value·e^log_scale, as a wide interval."""
    wide = Wide(value.precision.digits)
    return wide(value) * wide(log_scale).exp()


class Recurrence:
    """L19 from j = start to N = terms. All is over e^log_scale."""

    def __init__(self, d: int, x: Interval, y: Interval, start: int, terms: int) -> None:
        require(0 <= start < terms, "L19 needs a term")
        precision, half, pi = x.precision, Fraction(d, 2), x.precision.pi
        self.d, self.span, self.ratio = d, range(start + 1, terms + 1), x / (terms + half)  # L19.1
        self.q, self.gamma = (y * (y + 2)).sqrt(), y / (y + 2)
        self.arcsine = (1 / self.q).atan()
        w, u, v = precision(1), pi / 2 + self.arcsine, pi / 2 - self.arcsine
        # `skipped` bounds the sum of the w_j with 0 < j ≤ start.
        self.log_scale = self.skipped = precision(0)
        if start:  # The scale is v_start.
            log_gamma = precision.log_gamma
            self.log_scale = start * x.log() + log_gamma(half) - log_gamma(half + start)
            ratio = log_gamma(start + Fraction(1, 2)) - log_gamma(Fraction(start + 1))
            w = ratio.exp() / pi.sqrt()
            u = v = precision(0).up_to(pi)
            self.skipped = geometric_tail((start + half) / x)
        self.given = u, v, w, self.gamma**start, self.gamma, x, y / (y + 1), self.q / (y + 1)

    def steps(self, *given: Mpfr) -> Iterator[tuple[int, Mpfr, Mpfr, Mpfr, Mpfr]]:
        """Each j, U_j, V_j, w_j and γ^j, from `self.given` or from its ends."""
        u, v, w, power, gamma, x, carry, source = given
        for j in self.span:
            odd, weight, power = 2 * j - 1, carry * (j - 1), power * gamma
            u, v = (weight * u + source) / odd, (weight * v + source * power) / odd
            w = w * x * odd / (j * (self.d + 2 * j - 2))
            yield j, u, v, w, power


def power_series(d: int, x: Interval, y: Interval, start: int, terms: int) -> Interval:
    """L19, with N = terms. The terms up to j = start are only bounded."""
    at, zero, pi = Recurrence(d, x, y, start, terms), x.precision(0), x.precision.pi

    def sums(zero: Mpfr, inverse: Mpfr, *given: Mpfr) -> list[Mpfr]:
        """Over y/π, t_j is a gain less a loss. Their sums before N, and those at N."""
        gains = losses = gain = loss = zero
        u_before, v_before = given[:2]
        for _, u, v, w, _ in at.steps(*given):
            gains, losses = gains + gain, losses + loss
            gain, loss, u_before, v_before = w * (u_before + v * inverse), w * (v_before + u), u, v
        return [gains, losses, gain, loss]

    gains, losses, gain, loss = increasing(sums, zero, 1 / at.gamma, *at.given)
    total = zero.up_to(pi * at.skipped / y) + gains - losses
    total += (gain - loss) * geometric_tail(at.ratio)
    return scaled((x / d * (-at.log_scale).exp() + total / pi) * y, at.log_scale - x)


def _watson(d: int, x: Interval, c: Interval, terms: int) -> tuple[Interval, Interval, Interval]:
    """For L41.3 at (x, c), with N = terms: the sum, (n+2)_N/x^N, and log S′."""
    precision = x.precision
    log_scale = (c / precision.pi**3).log() / 2 + precision.log_gamma(Fraction(d, 2))

    def sums(c: Mpfr, inverse: Mpfr, total: Mpfr, one: Mpfr) -> list[Mpfr]:
        # Term k of the inner sum is C(j, k)·row[k], so Pascal's rule brings that sum to row[0].
        power, rising, row = one, one, [one]
        for k in range(terms - 1):
            row.append(row[k] * c * (2 * (2 * k + 1) * (k + 2)) / ((2 * k + 5) * (d + 3 + 2 * k)))
        # At step j, `power` is (n+2)_j/x^j and `rising` is (5/2)_j/j!. n + 2 is (d + 3)/2.
        for j in range(terms):
            total, row = total + rising * row[0] * power, list(map(add, row, row[1:]))
            power = power * (d + 3 + 2 * j) * inverse / 2
            rising = rising * (2 * j + 5) / (2 * j + 2)
        return [total, power]

    total, power = increasing(sums, c, 1 / x, precision(0), precision(1))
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
