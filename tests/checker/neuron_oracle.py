"""Neurons and networks in mpmath, from the definitions. Nothing here is rigorous."""

import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import product

import mpmath

from certsep.format.enclosure import Enclosure
from certsep.format.pairs import PAPER_FACTOR, Factor
from tests.checker import oracle
from tests.checker.oracle import mp, real

CENTRES = [Fraction(k, 2) for k in (-3, -1, 1, 3)]
quadrature = mpmath.mp.clone()
quadrature.dps = 36


def width(pair, d, sigma):
    if sigma is not None:
        return real(sigma)
    return oracle.parity_sigma(d) if pair == "parity" else oracle.sine_sigma(d)


def norm(vector):
    return mp.sqrt(real(Fraction(sum(x * x for x in vector))))


def distribution(z):
    return mp.ncdf(z) if abs(z) < 10**6 else mp.mpf(z > 0)


def power_ramp(z, power):
    """E(z + Z)₊^power."""
    before = distribution(z)
    value = z * before + (mp.npdf(z) if abs(z) < 10**6 else 0)
    for k in range(1, power):
        before, value = value, k * before + z * value
    return value


def factor(centres, masses):
    total = sum(map(abs, masses))
    return Factor(tuple(map(Fraction, centres)), tuple(Fraction(w, total) for w in masses))


def own(record):
    """The parameters that name a factor."""
    return {} if record == PAPER_FACTOR else record._asdict()


LOPSIDED = factor([0, 1, 3], [1, -3, 2])
SIX = factor([Fraction(k, 2) for k in (-5, -3, -1, 1, 3, 5)], [-1, -1, 1, -1, 1, 1])
EVEN = factor([4, 5, 6], [-1, 2, -1])  # Symmetric about 5, with a double zero of M.
RAGGED = factor(["-7/3", "-1/2", "1/5", 2], [3, -1, -6, 4])
FACTORS = [PAPER_FACTOR, LOPSIDED, SIX, EVEN, RAGGED]
SMOOTH = {
    "gelu": lambda y: y * distribution(y),
    "tanh": mp.tanh,
    "sigmoid": lambda y: 1 / (1 + mp.exp(-y)),
    "softplus": lambda y: mp.log1p(mp.exp(y)),
    "silu": lambda y: y / (1 + mp.exp(-y)),
}


def projected(theta, record=PAPER_FACTOR):
    """The signed mass at each value of ⟨theta, centre⟩."""
    masses = Counter({0: Fraction(2)})
    for entry in theta:
        grown = Counter()
        for (x, mass), (c, w) in product(masses.items(), zip(*record, strict=True)):
            grown[x + entry * c] += mass * w
        masses = grown
    return {x: mass for x, mass in masses.items() if mass}


def parity(theta, b, sigma, power=1, c=0, record=PAPER_FACTOR):
    """The sum over the centres, for theta scaled to length 1."""
    total, length = mp.mpf(0), norm(theta)
    for x, mass in projected(theta, record).items():
        z = (real(x) / length - real(b)) / sigma
        total += real(mass) * (power_ramp(z, power) + (c and real(c) * power_ramp(-z, power)))
    return total * sigma**power


def normal_mean(f, deviation):
    """E f(deviation·Z) by the trapezoidal rule, to 30 places if f is analytic for |Im| < π/2."""
    step = min(mp.mpf(1) / 2, 1 / (8 * deviation))
    nodes = (j * step for j in range(-int(13 / step), int(13 / step) + 1))
    return step * mp.fsum(f(deviation * z) * mp.exp(-z * z / 2) for z in nodes) / mp.sqrt(2 * mp.pi)


def smooth(p, theta, b):
    """The gap of one smooth neuron, from the pair's definition."""
    a, sigma, length = SMOOTH[p.activation], width(p.pair, p.d, p.sigma), norm(theta)
    if p.pair == "parity":
        return mp.fsum(
            real(mass) * normal_mean(lambda y, x=real(x - b): a(x + y), sigma * length)  # noqa: B008
            for x, mass in projected(theta, p.factor).items()
        )
    ell, b = mp.sqrt(p.d) if p.ell is None else real(p.ell), real(b)
    k, across = ell * real(theta[0]) / length**2, 1 - (real(theta[0]) / length) ** 2
    mean = normal_mean(lambda y: a(y - b) * mp.sin(k * y), length / sigma)
    return 2 * mean * mp.exp(-((ell / sigma) ** 2) * across / 2)


def sine(theta, b, sigma, ell, power=1, c=0):
    """By quadrature along theta, scaled to length 1. It is good to about 30 places."""
    q, frequency = quadrature, ell / sigma
    k, z = (q.mpf(x) for x in (frequency * real(theta[0]) / norm(theta), sigma * real(b)))

    def side(sign):
        def integrand(y):
            return y**power * q.exp(-((z + sign * y) ** 2) / 2) * q.sin(k * (z + sign * y))

        cuts = q.linspace(0, abs(z) + 14, 4 + int(abs(k)))
        return mp.mpf(q.quad(integrand, cuts, method="gauss-legendre"))

    across = mp.exp((mp.mpf(k) ** 2 - frequency**2) / 2)
    return 2 * across * (side(1) + (c and real(c) * side(-1))) / sigma**power / mp.sqrt(2 * mp.pi)


def neuron(pair, theta, b, sigma=None, ell=None, power=1, c=0, record=PAPER_FACTOR):
    sigma = width(pair, len(theta), sigma)
    if pair == "parity":
        return parity(theta, b, sigma, power, c, record)
    return sine(theta, b, sigma, mp.sqrt(len(theta)) if ell is None else real(ell), power, c)


def two_layers(p):
    """The gap, from a network certificate's parameters."""
    rows = zip(p.weights.theta, p.weights.b, p.weights.w, strict=True)
    if p.activation:
        return sum(real(w) * smooth(p, x, b) for x, b, w in rows if any(x))
    rest = p.sigma, p.ell, 1, p.c_minus, p.factor
    return sum(
        real(w) * norm(x) * neuron(p.pair, x, real(b) / norm(x), *rest)
        for x, b, w in rows
        if any(x)
    )


def residual(z):
    """The e of L30."""
    z = -abs(z)
    if z < -100:
        return mp.mpf(0)
    return mp.sqrt(power_ramp(z, 2) - power_ramp(z, 1) ** 2 - mp.ncdf(z) ** 2)


def mean_bounds(m, s, r):
    """L30.1."""
    normal = s * power_ramp(m / s, 1) if s else max(m, 0)
    return max(m, 0, normal - r / 2), min(normal + r / 2, (m + mp.sqrt(m * m + s * s + r * r)) / 2)


def three_layers(weights, sigma):
    """L30's bounds on the gap, summed over all the centres."""
    d, lower, upper = len(weights.theta[0]), 0, 0
    for centre in product(CENTRES, repeat=d):
        neurons = []
        for theta, b in zip(weights.theta, weights.b, strict=True):
            y, t = real(sum(map(Fraction.__mul__, centre, theta)) - b), sigma * norm(theta)
            z = y / t if t else 0
            mean = t * power_ramp(z, 1) if t else max(y, 0)
            neurons.append((mean, t * residual(z), *(distribution(z) * real(x) for x in theta)))
        for w, row, bias in zip(weights.w, weights.W, weights.W0, strict=True):
            means, residuals, *slopes = zip(*neurons, strict=True)
            row = list(map(real, row))
            s = sigma * mp.norm([mp.fdot(row, slope) for slope in slopes])
            r = mp.fdot(map(abs, row), residuals)
            weight = real(w) * math.copysign(2, math.prod(centre)) / 4**d
            ends = [weight * end for end in mean_bounds(real(bias) + mp.fdot(row, means), s, r)]
            lower, upper = lower + min(ends), upper + max(ends)
    return lower, upper


def path_norm(weights, bias=True):
    inner = [norm([*x, b * bias]) for x, b in zip(weights.theta, weights.b, strict=True)]
    for layer in weights.layers:
        units = zip(*layer, strict=True)
        inner = [
            mp.fdot([real(abs(x)) for x in row], inner) + real(abs(c) * bias) for row, c in units
        ]
    return mp.fdot([real(abs(w)) for w in weights.w], inner) + real(abs(weights.w0) * bias)


def decimal(value):
    return Decimal(mp.nstr(value, 110))


def lopsided(value, width, side):
    """An enclosure of this width, with one end at the least slack that the format allows."""
    near, far = value + side * width * 1.01 / 1000, value - side * width * 0.998
    places = int(mp.log10(abs(value) / width + 1)) + 8
    return Enclosure(*sorted(Decimal(mp.nstr(end, places)) for end in (near, far)))
