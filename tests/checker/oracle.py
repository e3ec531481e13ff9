"""True values in mpmath, from the definitions where affordable. Nothing here is rigorous."""

import re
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
    if n > 5000 or (n > 150 and s > 4):
        return _gamma_by_quadrature(n, s, real(beta))
    counts = (fmpz_poly([-1, -1, 1, 1]) ** n).coeffs()
    offsets = [(Fraction(2 * k - 3 * n, 2) - beta, int(c)) for k, c in enumerate(counts)]
    linear = sum(c * x for x, c in offsets if x > 0)
    with mp.extradps(int(n * mp.log10(1 + s / mp.sqrt(n)))):  # The sum cancels by this much.
        near = [(real(abs(x)), c) for x, c in offsets if abs(x) <= 25 * float(s)]
        return 2 * (real(Fraction(linear)) + s * sum(c * ramp(-x / s) for x, c in near)) / 4**n


def _gamma_by_quadrature(n, s, beta):
    assert s > 4, "only the first lobe is integrated"

    def log_size(u):
        return n * mp.log(mp.sin(u) * mp.cos(u / 2)) - (s * u) ** 2 / 2 - 2 * mp.log(u)

    def integrand(y):
        u = peak + y * step
        return mp.cos(u * beta - n % 4 * mp.pi / 2) * mp.exp(log_size(u) - top)

    unit, step = 1 / mp.hypot(0.8, s / mp.sqrt(n)), 1 / mp.sqrt(n + 2 * s * s)
    peak = unit * mp.findroot(
        lambda y: (
            unit * ((3 * mp.cos(y * unit) - 1) / (2 * mp.sin(y * unit)) - s * s * y * unit / n)
        ),
        1,
    )
    top, points = log_size(peak), sorted({max(-peak / step, y) for y in range(-20, 21, 4)})
    with mp.workdps(QUADRATURE_DIGITS + 12):
        total = mp.quad(integrand, points, method="gauss-legendre", maxdegree=5)
    return -2 / mp.pi * mp.exp(top) * total * step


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


def odd_upper_bounds(d, s):
    """The bounds of L5, L7 and L29 on D₂·√d."""
    bounds = {5: closed_form(d), 7: mp.sqrt(abs(gamma(d - 1, s, 0) * gamma(d + 1, s, 0)))}
    if d <= 1001:
        # The p_x of L8 are the coefficients of its H, up to a factor.
        p = (fmpz_poly([1, 1]) ** (2 * d - 2) * fmpz_poly([-1, 1]) ** (d - 3)).coeffs()
        q = max(0, *(Fraction(-int(value), int(p[len(p) // 2])) for value in p))
        smoothed = abs(gamma(d + 1, s * mp.sqrt(2), 0))
        bounds[29] = mp.sqrt(closed_form(d - 1) * real(1 + q) * smoothed / 2)
    return bounds


@cache
def height(d):
    """The H of L13.3."""
    return 3 * (1 + (mp.sqrt(5) - mp.mpf(7) / 5) / d) / (d * mp.sqrt(20))


def ceiling(d, two_layer, is_relu):
    if d == 2:
        return two_layer if is_relu else 2 * height(d)
    return height(d) + min(height(d), two_layer)


def depth(pair, clip, beta, neuron_bias):
    """The "below" and "above" values of each quantity, for a witness without a network."""
    d, x0, leak = pair.d, real(pair.x0), real(1 + pair.c_minus)
    sigma = real(pair.sigma) if pair.sigma else parity_sigma(d, pair.x0, pair.epsilon)
    s, unit, z = sigma * mp.sqrt(d), leak / mp.sqrt(d), x0 / sigma
    below = abs(gamma(d, s, Fraction(beta)))
    above = min(odd_upper_bounds(d, s).values()) if d % 2 else below
    gap, norm = max(mp.mpf(0), 2 - 4 * d * ramp(-z) / z), path_norm(d, x0)
    biases = {beta, neuron_bias} - {None}
    neuron = max(abs(gamma(d, s, Fraction(b))) / mp.sqrt(d + real(b) ** 2) for b in biases)
    three_layer = leak**2 * max(gap / norm, one_neuron(d, sigma, real(clip)), neuron)
    return {
        "sigma": (sigma, sigma),
        "two_layer": (unit * below, unit * above),
        "two_layer_closed_form": (unit * closed_form(d),) * 2,
        "three_layer": (three_layer, ceiling(d, unit * above, leak == 1)),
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


def sine_g(sigma, ell, b):
    return 2 / sigma * moments(ell / sigma, sigma * b)[1].imag


def sine_mean(sigma, ell):
    """Λ = ∫x₁ρ."""
    return 2 * ell / sigma**2 * mp.exp(-((ell / sigma) ** 2) / 2)


@cache
def trough(sigma, ell, index=0):
    """A local minimum of g(e₁, b): by default the first."""
    k, start = ell / sigma, 2 * mp.pi * index

    def slope(y):
        return k * moments(k, y / k)[0].imag / mp.npdf(y / k)

    return mp.findroot(slope, (start + 1, start + mp.pi), solver="anderson") / ell


@cache
def mmd(d, sigma, ell):
    """D_H from an integral over (0, 1), which is neither of the checker's two series."""
    with mp.workdps(QUADRATURE_DIGITS + 2 * len(str(d)) + 10):
        x, p = (ell / sigma) ** 2, 1 + 1 / sigma**2

        def mean(c):
            return mp.hyp1f1(0.5, mp.mpf(d) / 2, c * x / sigma**2, maxterms=10**5)

        def integrand(r):
            first = 4 * mean((1 + r * r) / (2 * p)) / (1 + r * r)
            second = (1 - r) * (mean(1 / (p - r)) - mean(1 / (p + r))) / mp.sqrt(p * p - r * r)
            return (first + second) / top

        # The second part falls like e^−ℓ²(1−r). The first is e^−ℓ² of it, and falls like e^−x(1−r).
        rates = [ell**2, x] if ell**2 < 160 else [ell**2]
        points = {max(0, 1 - k / rate) for k in (160, 40, 10, 0) for rate in rates}
        top, points = mean(1 / (p - 1)), sorted(points)
        total = top * mp.quad(integrand, points, method="gauss-legendre", maxdegree=6)
        return mp.sqrt(mp.exp(-x) * (x / (d * sigma**2) - 1 + total / mp.pi))


@cache
def ntk(d, sigma, ell):
    """D_NTK from the integrals over r in the proof of L50, with no series."""
    with mp.workdps(QUADRATURE_DIGITS + 15):
        x, u, half = (ell / sigma) ** 2, 1 / sigma**2, mp.mpf(d) / 2
        p, top = 1 + u, mp.hyp1f1(0.5, half, x, maxterms=10**5)

        def mean(z, order=0):
            return mp.hyp1f1(0.5 + order, half + order, z, maxterms=10**5) / top / d**order

        def integral(integrand, first, last):
            """Of integrand(xζ)/√(p²−r²), which falls like e^−rate·(last−r), by r = p·sin(angle)."""
            rate = x * u / (p - last) ** 2
            points = sorted({max(first, last - k / rate) for k in (400, 40, 0)} | {first})
            return mp.quad(
                lambda angle: integrand(x * u / (p - p * mp.sin(angle))),
                [mp.asin(r / p) for r in points],
                method="gauss-legendre",
                maxdegree=6,
            )

        total = integral(lambda z: (x * u + 1) * mean(z) - 2 * u * z * mean(z, 1), -1, 1)
        total += 2 * integral(mean, -p, -1)
        total += u * u * (1 - mean(x * u / (p + 1))) / mp.sqrt(p * p - 1)
        return mp.sqrt(mmd(d, sigma, ell) ** 2 + mp.exp(-x) * (x * u - 1 + top * total / mp.pi))


def ntk_bounds(d, sigma, ell):
    """The "below" and "above" values."""
    if (ell / sigma) ** 2 <= 400_000:
        return (ntk(d, sigma, ell),) * 2
    rate = (sigma**2 / (2 * mp.e)) ** (mp.mpf(d - 4) / 4)
    return mmd(d, sigma, ell), mp.mpf("0.84") * mp.mpf(d) ** 0.75 * rate


def sine_scales(pair):
    """σ and ℓ."""
    sigma = real(pair.sigma) if pair.sigma else sine_sigma(pair.d)
    return sigma, real(pair.ell) if pair.ell else mp.sqrt(pair.d)


@cache
def features(pair, with_trough=True, bias=None):
    """The "below" and "above" values of each quantity."""
    (sigma, ell), c = sine_scales(pair), real(pair.c_minus)
    mean = sine_mean(sigma, ell)

    def neuron(b):
        """The gap of y₊ + c(−y)₊ at y = x₁ + b, by the symmetry of ρ."""
        return sine_g(sigma, ell, -b) - c * sine_g(sigma, ell, b)

    kernel = mp.sqrt((1 + c) ** 2 * mmd(pair.d, sigma, ell) ** 2 - c * mean**2 / pair.d)
    values = {"sigma": (sigma, sigma), "mmd": (kernel, kernel)}
    if pair.also:
        values["ntk"] = ntk_bounds(pair.d, sigma, ell)
    below, above, biases = mean, mean + 2 * (1 + c) / sigma * mp.npdf(mp.pi * sigma / ell), []
    if with_trough:
        b = trough(sigma, ell)
        values["best_bias"], below, above, biases = (-b, -b), neuron(b), neuron(b), [b]
    biases += [] if bias is None else [real(bias)]
    with_bias = max([mp.mpf(0)] + [neuron(b) / mp.hypot(1, b) for b in biases])
    return values | {"two_layer": (below, above), "two_layer_with_bias": (with_bias, above)}


def value_of(text, **names):
    """An expression's value, by Python's own parser."""
    code = re.sub(r"(?<![\w.])\d[\d.]*(e-?\d+)?", r"number('\g<0>')", text.replace("^", "**"))
    known = {"number": mp.mpf, "sqrt": mp.sqrt, "log": mp.log, "exp": mp.exp}
    return eval(code, known | {"pi": +mp.pi, "kappa": kappa()} | names)
