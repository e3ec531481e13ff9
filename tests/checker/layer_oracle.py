"""L46 in mpmath, and the gap of a deep network from its definition. Nothing here is rigorous."""

import math
from itertools import product

import numpy as np

from tests.checker.neuron_oracle import residual
from tests.checker.oracle import mp, ramp, real


def _distribution(z):
    return mp.ncdf(z) if abs(z) < 100 else mp.mpf(z > 0)


def _parts(m, v, epsilon, r):
    """s, sR(z), Φ(z), s·e(z) and δ."""
    s = mp.norm(v)
    z = m / s if s else mp.sign(m) * 1000
    delta = (epsilon + r) / 2
    if m:
        second = epsilon * (m > 0) + r * mp.sqrt(_distribution(-abs(z) / 2)) + r * r / (2 * abs(m))
        delta = min(delta, second)
    mean = s * ramp(z) if s and abs(z) < 100 else max(m, 0)
    return s, mean, _distribution(z), s * residual(z), delta


def activated(c, m, v, epsilon, r):
    _, mean, slope, rest, delta = _parts(m, v, epsilon, r)
    v = [((1 + c) * slope - c) * x for x in v]
    return (1 + c) * mean - c * m, v, (1 + c) * delta - c * epsilon, r + (1 + c) * rest


def mean_bounds(c, is_second_layer, m, v, epsilon, r):
    s, mean, _, _, delta = _parts(m, v, epsilon, r)
    below, above = max(mean - delta, m - epsilon, 0), mean + delta
    if is_second_layer:
        above = min(above, (m + mp.norm([m, s, r])) / 2)
    return (1 + c) * below - c * m + c * epsilon, (1 + c) * above - c * m - c * epsilon


def _summed(row, bias, neurons):
    row, (means, vs, epsilons, rs) = list(map(real, row)), zip(*neurons, strict=True)
    v, sizes = [mp.fdot(row, x) for x in zip(*vs, strict=True)], list(map(abs, row))
    return real(bias) + mp.fdot(row, means), v, mp.fdot(sizes, epsilons), mp.fdot(sizes, rs)


def _centres(factor, d):
    for choice in product(zip(*factor, strict=True), repeat=d):
        centre, masses = zip(*choice, strict=True)
        yield centre, math.prod(masses)


def bounds(weights, factor, c_minus, sigma):
    """The ends of the full sum."""
    d, c, lower, upper = weights.d, real(c_minus), 0, 0
    for centre, mass in _centres(factor, d):
        x = [(real(centre[i]), [real(sigma) * (i == j) for j in range(d)], 0, 0) for i in range(d)]
        x = [_summed(row, -b, x) for row, b in zip(weights.theta, weights.b, strict=True)]
        for layer in weights.layers:
            x = [activated(c, *neuron) for neuron in x]
            x = [_summed(row, bias, x) for row, bias in zip(*layer, strict=True)]
        for w, neuron in zip(weights.w, x, strict=True):
            ends = [
                2 * real(mass * w) * end
                for end in mean_bounds(c, len(weights.layers) == 1, *neuron)
            ]
            lower, upper = lower + min(ends), upper + max(ends)
    return lower, upper


def size(weights, factor, sigma):
    """The format's B."""
    sizes = [max(map(abs, factor.centres)) + sigma] * weights.d
    for layer in [(weights.theta, weights.b), *weights.layers, ([weights.w], [0])]:
        sizes = [
            abs(bias) + sum(abs(w) * x for w, x in zip(row, sizes, strict=True))
            for row, bias in zip(*layer, strict=True)
        ]
    return real(sizes[0])


def gaps_under(weights, factor, c_minus, noise):
    """The gap for each draw of the noise."""
    gaps, layers = 0, [(weights.theta, [-b for b in weights.b]), *weights.layers]
    for centre, mass in _centres(factor, weights.d):
        x = np.array(centre, float) + noise
        for matrix, biases in layers:
            y = x @ np.array(matrix, float).T + np.array(biases, float)
            x = np.maximum(y, 0) + float(c_minus) * np.maximum(-y, 0)
        gaps += 2 * float(mass) * x @ np.array(weights.w, float)
    return gaps
