"""D_H of the sine pair with ReLU, by an asymptotic series (L20) or else a power series (L19)."""

import math

from flint import arb, arb_poly

from ..balls import LOG2, Real, bits_for, precision, within

# Where L19 is out of reach, L20 must do this much better than needed, as a checker asks for more.
_SPARE_NATS = 30


def power_series(d: int, sigma: arb, ell: arb, first: int, last: int) -> arb:
    """D_H² from the terms of L19 with first < j ≤ last."""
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
    growth, total, term = shrink * x, arb(0), arb(0)
    fading_growth, wide = gamma * x, 1 / gamma
    for j in range(first + 1, last + 1):
        scale = j * (d + 2 * j - 2)
        carried = (u - v) * x * (2 * j - 1) / scale
        source, fading = source * x / scale, fading * fading_growth / scale
        step = growth * (j - 1) / scale
        u, v = u * step + source, v * step + fading
        source, fading = source * (2 * j - 1), fading * (2 * j - 1)
        term = carried - u + v * wide
        total += term
    total += arb(0).union(term * ratio / (1 - ratio))  # L19
    return (-x).exp() * (inverse * (x / d + total / arb.pi()) + skipped)


def asymptotic_series(d: int, sigma: arb, ell: arb, terms: int) -> arb:
    """D_H² from the first `terms` terms of L20."""
    if d < 3:
        return arb.nan()
    inverse = 1 / (sigma * sigma)
    p, x = inverse + 1, ell * ell * inverse
    gamma, half_d, pi_power = inverse / (p + 1), arb(d) / 2, arb.pi() * arb.const_sqrt_pi()
    # f_j/(5/2)_j is a coefficient of the product of these two series.
    inner, exponential, weights = [arb(1)], [arb(1)], [arb(1)]
    rising = arb(1)  # (n+2)_j/x^j
    for j in range(terms):
        step = (d + 3 + 2 * j) / (2 * x)
        rising *= step
        weights.append(weights[j] * step * (2 * j + 5) / 2)
        exponential.append(exponential[j] / (j + 1))
        top, bottom = 2 * (2 * j + 1) * (j + 2), (2 * j + 5) * (d + 3 + 2 * j) * (j + 1)
        inner.append(inner[j] * gamma * top / bottom)
    product = arb_poly(inner) * arb_poly(exponential)
    total = sum((product[j] * weights[j] for j in range(terms)), arb(0))

    scale = inverse * gamma.sqrt() * (half_d.lgamma() - (half_d + 1.5) * x.log()).exp() / pi_power
    truncation = arb((1, terms + 4)) * rising
    far_part = (p + 1) ** 2 * (x / -2).exp() / scale
    kink = pi_power / 2 * x * x * (-2 * x / (p + 1) - half_d * gamma.log()).exp()
    return scale * (total + within(truncation + far_part + kink))  # L20


def _asymptotic_terms(d: int, x: float, variance: float, nats: float, most: int) -> int | None:
    """How many terms bring L20's errors below e^−nats, if at most `most` do."""
    log_gamma, log_x = -math.log1p(2 * variance), math.log(x)
    kink = 1.1 + 2 * log_x - d / 2 * log_gamma - 2 * x * variance / (1 + 2 * variance)
    log_scale = log_gamma / 2 - math.log(variance) + math.lgamma(d / 2) - (d + 3) / 2 * log_x - 1.8
    far_part = 2 * math.log(2 + 1 / variance) - x / 2 - log_scale
    if d < 3 or max(kink, far_part) > -nats:
        return None
    terms, log_error = 0, math.log(16)
    while log_error > -nats:
        ratio = (d + 3 + 2 * terms) / x
        if ratio >= 1 or terms >= most:
            return None
        terms, log_error = terms + 1, log_error + math.log(ratio)
    return terms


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

    first, last = reach(-1), reach(1)
    return (first, last) if last - first <= most else None


def mmd_squared(d: int, sigma: Real, ell: Real, digits: int) -> arb | None:
    """D_H² to a little more than these digits, or None past the limit on work."""
    with precision(64):
        variance, x = float(sigma()) ** 2, float(ell() / sigma()) ** 2
    nats, most_terms = bits_for(digits + 1) * LOG2 + 2, 2 * digits + 60
    # A term of L19 cancels down to (p−1)²/(j²·√(p²−1)), or to about 1/p.
    lost = 2.5 * math.log1p(x) + 2 * abs(math.log(variance)) + 6
    window, terms = None, _asymptotic_terms(d, x, variance, nats + _SPARE_NATS, most_terms)
    if terms is None:
        window = _window(d, x, nats + lost, 100_000 / (1 + (digits / 100) ** 1.5) + 30 * digits)
    if terms is not None or window is not None:
        terms = _asymptotic_terms(d, x, variance, nats, most_terms)
    with precision((nats + lost) / LOG2 + d.bit_length() + 16):
        if terms is not None:
            return asymptotic_series(d, sigma(), ell(), terms)
        return None if window is None else power_series(d, sigma(), ell(), *window)
