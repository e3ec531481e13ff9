"""True values in mpmath, from the definitions where affordable. Nothing here is rigorous."""

from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import comb

import mpmath
from flint import fmpz_poly

mp = mpmath.mp.clone()
mp.dps = 130
QUADRATURE_DIGITS = 55
EIGHTH = Fraction(1, 8)


def real(value):
    if isinstance(value, Fraction):
        return mp.mpf(value.numerator) / value.denominator
    return mp.mpf(str(value) if isinstance(value, Decimal) else value)


def ramp(z):
    """R(z) = E(z + Z)₊."""
    if abs(z) > 40:
        return max(z, 0)
    return z * mp.ncdf(z) + mp.npdf(z)


def kappa():
    return 4 / mp.sqrt(27)


@cache
def parity_sigma(d, x0=EIGHTH, epsilon=EIGHTH):
    return real(x0) / mp.sqrt(mp.lambertw(d * d / (2 * mp.pi * real(epsilon) ** 2)))


@cache
def sine_sigma(d):
    return 1 / mp.sqrt(mp.lambertw(2 * d**4 / mp.pi))


@cache
def gamma(n, s, beta):
    """∫(x₁ + … + xₙ − β)₊ dρ, when the noise in the sum has deviation s."""
    s = real(s)
    if n % 2 and beta == 0:
        return mp.mpf(0)  # By symmetry. The sum would leave rounding errors.
    if n > 5000:
        return _gamma_by_quadrature(n, s, real(beta))
    counts = (fmpz_poly([-1, -1, 1, 1]) ** n).coeffs()
    offsets = [(Fraction(2 * k - 3 * n, 2) - beta, int(c)) for k, c in enumerate(counts)]
    linear = sum(c * x for x, c in offsets if x > 0)
    near = [(real(abs(x)), c) for x, c in offsets if abs(x) <= 25 * float(s)]
    return 2 * (real(Fraction(linear)) + s * sum(c * ramp(-x / s) for x, c in near)) / 4**n


def _gamma_by_quadrature(n, s, beta):
    assert s > 4, "only the first lobe is integrated"

    def log_size(u):
        return n * mp.log(mp.sin(u) * mp.cos(u / 2)) - (s * u) ** 2 / 2 - 2 * mp.log(u)

    def integrand(u):
        return mp.cos(u * beta - n % 4 * mp.pi / 2) * mp.exp(log_size(u) - top)

    peak = mp.findroot(lambda u: (3 * mp.cos(u) - 1) / (2 * mp.sin(u)) - s * s * u / n, 1.2)
    top, points = log_size(peak), [peak + k * 4 / mp.sqrt(n) for k in range(-4, 5)]
    with mp.workdps(QUADRATURE_DIGITS + 10):
        total = mp.quad(integrand, points, method="gauss-legendre", maxdegree=5)
    return -2 / mp.pi * mp.exp(top) * total


@cache
def closed_form(n):
    return mp.mpf(2) ** n * mp.beta(mp.mpf(n - 1) / 2, n + 0.5) / (2 * mp.pi)


def one_neuron(d, sigma, a):
    if d < 1000:
        gap = 4 * a * comb(d - 2, d // 2 - 1) / 2**d
    else:
        gap = 4 * a * mp.binomial(d - 2, d // 2 - 1) / mp.mpf(2) ** d
    noise = d * sigma * (ramp((a - 0.5) / sigma) + ramp((a - 1.5) / sigma))
    return (gap - noise) / (2 * d * mp.hypot(1, a))


def path_norm(d, x0):
    """Added up over the neurons of the paper's (23) to (25)."""
    inner = d * sum(
        mp.hypot(1, beta + j * x0) / x0 for beta in (-1.5, -0.5, 0.5, 1.5) for j in (-2, -1, 1, 2)
    )
    pairs = (d - 1) // 2  # Of neurons with the weight 2, at ±1, ±3, … or ±2, ±4, … short of ±d.
    weights, biases = 4 + 4 * pairs, 2 * d + 4 * pairs * (d - 1 - pairs)
    return weights * inner + biases + (1 - d % 2)


@cache
def depth(d, x0, epsilon, clip, beta):
    """The "below" and "above" values of each quantity."""
    sigma, root = parity_sigma(d, x0, epsilon), mp.sqrt(d)
    s, closed, z = sigma * root, closed_form(d) / root, real(x0) / sigma
    below = above = abs(gamma(d, s, Fraction(beta))) / root
    if d % 2:
        above = min(closed, mp.sqrt(abs(gamma(d - 1, s, 0) * gamma(d + 1, s, 0))) / root)
    gap, norm = 2 - 4 * d * ramp(-z) / z, path_norm(d, real(x0))
    return {
        "sigma": (sigma, sigma),
        "two_layer": (below, above),
        "two_layer_closed_form": (closed, closed),
        "three_layer": (max(gap / norm, one_neuron(d, sigma, real(clip))), 2 / root),
        "network_gap": (gap, mp.mpf(2)),
        "path_norm": (norm, norm),
    }


@cache
def moments(k, z):
    """A₀(z) and A₁(z), by the complex error function."""
    a0 = mp.exp(-k * k / 2) * mp.erfc((z - 1j * k) / mp.sqrt(2)) / 2
    return a0, mp.npdf(z) * mp.expj(k * z) - (z - 1j * k) * a0


def dawson(k):
    return mp.sqrt(mp.pi / 2) * mp.exp(-k * k / 2) * mp.erfi(k / mp.sqrt(2))


def sine_g(d, b):
    sigma = sine_sigma(d)
    return 2 / sigma * moments(mp.sqrt(d) / sigma, sigma * b)[1].imag


@cache
def trough(d, index=0):
    """A local minimum of g(e₁, b): by default the first."""
    k, start = mp.sqrt(d) / sine_sigma(d), (2.2 if d < 4 else 1.6) + 2 * mp.pi * index
    return mp.findroot(lambda y: k * moments(k, y / k)[0].imag, start) / mp.sqrt(d)


@cache
def mmd(d, sigma):
    """D_H from an integral over (0, 1), which is neither of the checker's two series."""
    with mp.workdps(QUADRATURE_DIGITS + 2 * len(str(d))):
        x, p = d / sigma**2, 1 + 1 / sigma**2

        def mean(c):
            return mp.hyp1f1(0.5, mp.mpf(d) / 2, c * x / sigma**2, maxterms=10**5)

        def integrand(r):
            first = 4 * mean((1 + r * r) / (2 * p)) / (1 + r * r)
            second = (1 - r) * (mean(1 / (p - r)) - mean(1 / (p + r))) / mp.sqrt(p * p - r * r)
            return (first + second) / top

        top, points = mean(1 / (p - 1)), [1 - mp.mpf(k) / d for k in (160, 40, 10, 0) if k < d]
        points = [0, *points] if d <= 160 else points  # The integrand falls like e^−d(1−r).
        total = top * mp.quad(integrand, points, method="gauss-legendre", maxdegree=6)
        return mp.sqrt(mp.exp(-x) * (1 / sigma**4 - 1 + total / mp.pi))


@cache
def features(d):
    """The "below" and "above" values of each quantity."""
    sigma, b = sine_sigma(d), trough(d)
    two_layer, kernel = sine_g(d, -b), mmd(d, sigma)
    return {
        "sigma": (sigma, sigma),
        "two_layer": (two_layer, two_layer),
        "mmd": (kernel, kernel),
        "two_layer_with_bias": (two_layer / mp.hypot(1, b), two_layer),
        "best_bias": (-b, -b),
    }


def threshold(claim_id, d, x0=EIGHTH, epsilon=EIGHTH):
    return {
        "theorem4.two_layer": kappa() ** d * d * d,
        "theorem4.three_layer": real(
            (2 - 8 * epsilon) * x0 / (64 * d * (d + 1) + x0 * (d * d + 1))
        ),
        "proposition5": 1 / (2 * d * mp.log(d)),
        "theorem2.mmd": d * mp.exp(-((mp.sqrt(d) - 1) ** 2) / 16),
    }[claim_id]
