"""The sine pair's kernels with ReLU: D_H (L19, L20, L41, L49) and D_NTK (L50, L51)."""

import math
from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate
from operator import truediv

from flint import arb, arb_poly, ctx

from ....format.limits import MAX_NTK_K_SQUARED
from ...arithmetic.balls import LOG2, Real, bits_for, precision, within

# Where L19 is out of reach, another must do this much better, as a checker asks for more.
_SPARE_NATS = 30
# From about this many terms of L19, L41 is quicker where it applies.
_LONG_WINDOW = 500


def power_series(d: int, sigma: arb, ell: arb, first: int, last: int, tangent: bool = False) -> arb:
    """D_H² from the terms of L19 with first < j ≤ last, or D_NTK² with those of L50 too."""
    inverse = 1 / (sigma * sigma)  # p − 1
    p, x, half_d = inverse + 1, ell * ell * inverse, arb(d) / 2
    ratio = x / (last + half_d)
    if not (ratio < 1 and first < last):
        return arb.nan()
    gamma, shrink, q = inverse / (p + 1), inverse / p, (inverse * (p + 1)).sqrt()
    angle = (1 / q).atan()
    weight, u, v, skipped = arb(1), arb.pi() / 2 + angle, arb.pi() / 2 - angle, arb(0)
    if first:
        # L19's window: each earlier term is at most x^j/(d/2)_j, and U and V are in [0, π].
        fall, start = (first - 1 + half_d) / x, arb(first)
        if not fall < 1:
            return arb.nan()
        most = (first * x.log() + half_d.lgamma() - (half_d + first).lgamma()).exp()
        weight = most * ((start + 0.5).lgamma() - (start + 1).lgamma()).exp() / arb.const_sqrt_pi()
        u = v = arb(0).union(arb.pi()) * weight
        skipped = arb(0).union(most / (1 - fall))
    # Each of u and v carries the factor w_j, and the sum is taken apart into its three pieces.
    source = q / p * weight
    fading = source * gamma**first
    growth, fading_growth, edge = shrink * x, gamma * x, p / (p + 1)
    total = of_v = others = carried = arb(0)
    for j in range(first + 1, last + 1):
        scale, odd = arb(j * (d + 2 * j - 2)), arb(2 * j - 1)
        rate, step = x / scale, growth * (j - 1) / scale
        carried = (u - v) * rate * odd
        source, fading = source * rate, fading * fading_growth / scale
        u, v = u * step + source, v * step + fading
        source, fading = source * odd, fading * odd
        total, of_v = total + carried - u, of_v + v
        if tangent:
            others += inverse * ((x - 2 * j) * (u - v) + edge * (source - fading)) + u + v
    total += of_v / gamma + arb(0).union((carried - u + v / gamma) * ratio / (1 - ratio))  # L19
    total = inverse * (x / d + total / arb.pi()) + skipped
    if tangent:
        size = 2 + inverse * (1 + x + 2 * last)
        later = source * p / q * ratio / (1 - ratio) * (size + 2 * inverse / (1 - ratio))  # L50.2
        total += x * inverse + (2 * x * inverse * angle + others) / arb.pi()
        total += within(later + size * skipped)  # L50.3
    return (-x).exp() * total


@lru_cache(maxsize=32)
def _exponential(terms: int, bits: int) -> arb_poly:
    with precision(bits):
        return arb_poly(list(accumulate(range(1, terms), truediv, initial=arb(1))))


def _watson(d: int, y: arb, c: arb, terms: int) -> tuple[arb, arb, arb]:
    """S′ of L41, the sum of f_j(c)·(n+2)_j/y^j over j < N = terms, and (n+2)_N/y^N."""
    # f_j/(5/2)_j is a coefficient of the product of these two series.
    inner, exponential = [arb(1)], _exponential(terms, ctx.prec)
    for j in range(terms - 1):
        top, bottom = 2 * (2 * j + 1) * (j + 2), (2 * j + 5) * (d + 3 + 2 * j) * (j + 1)
        inner.append(inner[j] * c * top / bottom)
    product, half_d = arb_poly(inner) * exponential, arb(d) / 2
    total, step = arb(0), 1 / (4 * y)
    for j in reversed(range(terms)):
        total = total * step * ((d + 3 + 2 * j) * (2 * j + 5)) + product[j]
    rising = (half_d + 1.5).rising(terms) / y**terms
    scale = c.sqrt() * (half_d.lgamma() - (half_d + 1.5) * y.log()).exp()
    return scale / (arb.pi() * arb.const_sqrt_pi()), total, rising


def asymptotic_series(d: int, sigma: arb, ell: arb, terms: int) -> arb:
    """D_H² from the first `terms` terms of L20."""
    if d < 3:
        return arb.nan()
    inverse = 1 / (sigma * sigma)
    p, x, gamma = inverse + 1, ell * ell * inverse, inverse / (inverse + 2)
    scale, total, rising = _watson(d, x, gamma, terms)
    truncation, far_part = arb((1, terms + 4)) * rising, (p + 1) ** 2 * (x / -2).exp()
    kink = arb.pi() * arb.const_sqrt_pi() / 2 * x * x
    kink *= (-2 * x / (p + 1) - d * gamma.log() / 2).exp()
    return inverse * scale * (total + within(truncation + kink)) + within(far_part)  # L20


def two_series(d: int, sigma: arb, ell: arb, terms: int) -> arb:
    """D_H² from the first `terms` terms of each series of L41."""
    inverse = 1 / (sigma * sigma)
    x, gamma = ell * ell * inverse, inverse / (inverse + 2)

    def integral(y: arb, c: arb) -> arb:
        scale, total, rising = _watson(d, y, c, terms)
        return scale * total + within(scale * arb((1, 2 * terms + 2)) * rising + (y / -4).exp() / c)

    # L41.3 if it applies, and else L41.2.
    second = (inverse + 2) * integral(gamma * x, 1 / gamma) if 2 * gamma > 1 else within(inverse)
    first = (-x).exp() * (inverse * x / d - 1) + inverse * integral(x, gamma)
    return first - (-2 * x / (inverse + 2)).exp() * second


def crude_bound(d: int, sigma: arb, ell: arb) -> arb:
    """An upper bound on D_H² that costs nothing (L41.4)."""
    x = (ell / sigma) ** 2
    return x * (-x).exp() / (d * sigma * sigma) + (x / -2).exp() + arb((1, d - 1)).rsqrt()


def decay(sigma: arb) -> arb:
    """The q of L49."""
    return (sigma * sigma / (2 * arb.const_e())).root(4)


def mmd_ceiling(d: int, sigma: arb) -> arb:
    """L49's bound on D_H, for ℓ = √d."""
    return arb(d).root(4) * decay(sigma) ** (d - 2) * 117 / 100


def ntk_ceiling(d: int, sigma: arb) -> arb:
    """L51's bound on D_NTK, for ℓ = √d and σ ≤ 1."""
    return arb(d**3).root(4) * decay(sigma) ** (d - 4) * 84 / 100


def _log_scale(d: int, x: float) -> float:
    return math.lgamma(d / 2) - (d + 3) / 2 * math.log(x) - 1.8


def _watson_terms(d: int, x: float, nats: float, most: int) -> int | None:
    """The first N at which 16·2^N (n+2)_N/x^N is below e^−nats, if it is at most `most`."""
    falling, first = range(min(most, math.ceil((x - d - 3) / 2)) + 1), (d + 3) / 2
    goal, rate = math.lgamma(first) - math.log(16) - nats, math.log(2 / x)
    terms = bisect_left(falling, True, key=lambda n: math.lgamma(first + n) + n * rate <= goal)
    return terms if terms < len(falling) else None


def _asymptotic_terms(d: int, x: float, variance: float, nats: float, most: int) -> int | None:
    """How many terms bring L20's errors below e^−nats, if at most `most` do."""
    log_gamma = -math.log1p(2 * variance)
    kink = 1.1 + 2 * math.log(x) - d / 2 * log_gamma - 2 * x * variance / (1 + 2 * variance)
    log_scale = _log_scale(d, x) + log_gamma / 2 - math.log(variance)
    far_part = 2 * math.log(2 + 1 / variance) - x / 2 - log_scale
    return None if d < 3 or max(kink, far_part) > -nats else _watson_terms(d, x, nats, most)


def _two_series_terms(d: int, x: float, variance: float, nats: float, most: int) -> int | None:
    """The same for L41. Its γx is at least x/2 wherever the second series is used."""
    y = x / (1 + 2 * min(variance, 0.5))
    far_part = 2 * math.log(2 + 2 * variance) - y / 4 - _log_scale(d, x)
    return None if far_part > -nats else _watson_terms(d, y / 2, nats, most)


def _window(d: int, x: float, nats: float, most: float) -> tuple[int, int] | None:
    """The terms of L19 within e^−nats of the largest, if there are at most `most`."""
    if x > d / 2 and x > most * most:
        return None
    peak = max(0, int(x - d / 2))

    def reach(direction: int) -> int:
        def height(j: int) -> float:
            return (j - peak) * math.log(x) - math.lgamma(d / 2 + j) + math.lgamma(d / 2 + peak)

        step = 2
        while peak + direction * step > 0 and height(peak + direction * step) > -nats:
            step += 1 + step // 16
        return max(0, peak + direction * step)

    # The doubt about the first U and V halves in each step.
    first, last = max(0, reach(-1) - int(nats / LOG2)), reach(1)
    return (first, last) if last - first <= most else None


def _sizes(sigma: Real, ell: Real, digits: int) -> tuple[float, float, float, float]:
    """σ² and x, the nats that are wanted, and those that cancellation loses."""
    with precision(64):
        variance, x = float(sigma()) ** 2, float(ell() / sigma()) ** 2
    # A term of L19 cancels down to (p−1)²/(j²·√(p²−1)), or to about 1/p, and L41's series to ℓ⁴.
    lost = 2.5 * math.log1p(x) + 2 * abs(math.log(variance)) + 6
    return variance, x, bits_for(digits + 1) * LOG2 + 2, lost


def ntk_squared(d: int, sigma: Real, ell: Real, digits: int) -> arb | None:
    """D_NTK² to a little more than these digits, or None past the limit on work."""
    variance, x, nats, lost = _sizes(sigma, ell, digits)
    nats += lost + math.log(2 + (3 * x + 2 * nats) / variance)  # about log C_N
    # The margin keeps the limit itself within reach, however x is rounded.
    window = _window(d, x, nats, math.inf) if x < MAX_NTK_K_SQUARED + 1e-6 else None
    with precision(nats / LOG2 + d.bit_length() + 16):
        return power_series(d, sigma(), ell(), *window, tangent=True) if window else None


def mmd_squared(d: int, sigma: Real, ell: Real, digits: int) -> arb | None:
    """D_H² to a little more than these digits, or None past the limit on work."""
    (variance, x, nats, lost), most = _sizes(sigma, ell, digits), 2 * digits + 60
    sure = _asymptotic_terms(d, x, variance, nats + _SPARE_NATS, most) is not None
    affordable = 100_000 / (1 + (digits / 100) ** 1.5) + 30 * digits
    window = None if sure else _window(d, x, nats + lost, affordable)
    with precision((nats + lost) / LOG2 + d.bit_length() + 16):
        if (sure or window) and (terms := _asymptotic_terms(d, x, variance, nats, most)):
            return asymptotic_series(d, sigma(), ell(), terms)
        if not window or window[1] - window[0] > _LONG_WINDOW:
            spare = 0 if window else _SPARE_NATS
            if terms := _two_series_terms(d, x, variance, nats + lost + spare, most):
                return two_series(d, sigma(), ell(), terms)
        return power_series(d, sigma(), ell(), *window) if window else None
