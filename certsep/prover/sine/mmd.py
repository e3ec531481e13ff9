"""D_H of the sine pair, by an asymptotic series (L20) or else a power series (L19)."""

import math

from flint import arb, arb_poly

from ..balls import LOG2, within


def power_series(d: int, sigma: arb, terms: int) -> arb:
    """D_H² from the first `terms` ≥ 1 terms of L19."""
    inverse = 1 / (sigma * sigma)  # p − 1
    p, x = inverse + 1, d * inverse
    ratio = x / (terms + arb(d) / 2)
    if not ratio < 1:
        return arb.nan()
    gamma, shrink, angle = inverse / (p + 1), inverse / p, (1 / p).asin()
    source = fading = (p * p - 1).sqrt() / p
    # Each of u and v carries the factor w_j, and the sum is taken apart into its three pieces.
    u, v = arb.pi() / 2 + angle, arb.pi() / 2 - angle
    growth, total, term = shrink * x, arb(0), arb(0)
    fading_growth, wide = gamma * x, 1 / gamma
    for j in range(1, terms + 1):
        scale = j * (d + 2 * j - 2)
        carried = (u - v) * x * (2 * j - 1) / scale
        source, fading = source * x / scale, fading * fading_growth / scale
        step = growth * (j - 1) / scale
        u, v = u * step + source, v * step + fading
        source, fading = source * (2 * j - 1), fading * (2 * j - 1)
        term = carried - u + v * wide
        total += term
    total += arb(0).union(term * ratio / (1 - ratio))  # L19
    return (-x).exp() * inverse * (inverse + total / arb.pi())


def asymptotic_series(d: int, sigma: arb, terms: int) -> arb:
    """D_H² from the first `terms` terms of L20."""
    if not (d >= 3 and sigma <= 1):
        return arb.nan()
    inverse = 1 / (sigma * sigma)
    p, x = inverse + 1, d * inverse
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
    far_part = p * p * (x / -2).exp() / scale
    kink = pi_power / 2 * x * x * ((gamma - 1) * x - half_d * gamma.log()).exp()
    return scale * (total + within(truncation + far_part + kink))  # L20


def _asymptotic_terms(d: int, x: float, nats: float) -> int | None:
    """How many terms bring L20's errors below e^−nats, if any number does."""
    variance = d / x
    kink = 1.1 + 2 * math.log(x) + d / 2 * math.log1p(2 * variance) - 2 * d / (1 + 2 * variance)
    if d < 3 or kink > -nats:
        return None
    terms, log_error = 0, math.log(16)
    while log_error > -nats:
        ratio = (d + 3 + 2 * terms) / x
        if ratio >= 1:
            return None
        terms, log_error = terms + 1, log_error + math.log(ratio)
    return terms


def mmd(d: int, sigma: arb, bits: int) -> arb:
    """D_H to about `bits` bits."""
    x, nats = d / float(sigma) ** 2, bits * LOG2 + 2
    terms = _asymptotic_terms(d, x, nats)
    if terms is not None:
        return asymptotic_series(d, sigma, terms).sqrt()
    # The terms fall off like a Poisson law of mean x, shifted by d/2.
    return power_series(d, sigma, int(x - d / 2 + math.sqrt(2 * x * nats) + nats)).sqrt()
