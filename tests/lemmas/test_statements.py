"""The statements of the lemmas against the definitions, in floats, with none of certsep's code."""

import itertools
import math
import re
from functools import cache

import mpmath
import numpy as np
import pytest
from flint import fmpz_poly

from certsep import lemmas

mp = mpmath.mp.clone()
mp.dps = 40
Phi = np.vectorize(lambda z: math.erfc(-z / math.sqrt(2)) / 2)


def phi(z):
    return np.exp(-z * z / 2) / math.sqrt(2 * math.pi)


def ramp(z):
    return z * Phi(z) + phi(z)


def centres(d):
    points = np.array(list(itertools.product([-1.5, -0.5, 0.5, 1.5], repeat=d)))
    return points, 2 * np.sign(points.prod(axis=1)) / len(points)


@cache
def legendre(low, high, n):
    nodes, weights = np.polynomial.legendre.leggauss(n)
    return low + (nodes + 1) * (high - low) / 2, weights * (high - low) / 2


def sine_gap(first, b, sigma, ell, c=0.0):
    """The gap of a leaky neuron with θ₁ = `first`, as an integral over σ⟨θ,x⟩ on each side."""
    k, (y, weights) = ell / sigma * first, legendre(0, 40, 400)
    sides = (sigma * np.asarray(b)[..., None] + sign * y for sign in (1, -1))
    above, below = ((y * phi(z) * np.sin(k * z)) @ weights for z in sides)
    return 2 / sigma * math.exp((k * k - (ell / sigma) ** 2) / 2) * (above + c * below)


def mmd_squared(d, sigma, ell, c=0.0):
    (angles, along), (b, across) = legendre(0, math.pi, 40), legendre(-9, 9, 120)
    along = along * np.sin(angles) ** (d - 2)
    means = [sine_gap(math.cos(a), b, sigma, ell, c) ** 2 @ (across * phi(b)) for a in angles]
    return along @ means / along.sum()


def series(d, sigma, ell, terms):
    """x, p, and the t_j and w_j of L19 from j = 1."""
    x, p = mp.mpf(ell / sigma) ** 2, 1 + 1 / mp.mpf(sigma) ** 2
    q, gamma, angle = mp.sqrt(p * p - 1), (p - 1) / (p + 1), mp.asin(1 / p)
    w, u, v, found = 1, mp.pi / 2 + angle, mp.pi / 2 - angle, []
    for j in range(1, terms):
        w *= x * (2 * j - 1) / (j * (d + 2 * j - 2))
        new_u, new_v = (
            ((j - 1) * (p - 1) * old + q * ratio**j) / ((2 * j - 1) * p)
            for old, ratio in ((u, 1), (v, gamma))
        )
        found.append((w * ((p - 1) * (u - new_u - v) + (p + 1) * new_v) / mp.pi, w))
        u, v = new_u, new_v
        assert 0 <= v <= u <= mp.pi
    return x, p, found


def summed(d, sigma, ell):
    x, p, terms = series(d, sigma, ell, 3 * int((ell / sigma) ** 2) + 100)
    return mp.exp(-x) * (x * (p - 1) / d + mp.fsum(t for t, _ in terms))


@pytest.mark.parametrize("d", [2, 3, 5])
def test_l13_at_any_depth(d):
    generator, (points, signs), ratios = np.random.default_rng(d), centres(d), []
    for _ in range(300):
        theta, leak = generator.choice([-1, 1], (2, d)), generator.choice([0, 0.3])
        noise = generator.normal(size=d) * generator.choice([0, 0.3])
        units, norms = (points + noise) @ theta.T, np.linalg.norm(theta, axis=1)
        for width in [2] * generator.integers(3) + [1]:
            weights = generator.normal(size=(2, width)) ** 3
            units = units + generator.normal(size=2) / 3
            units, norms = np.maximum(units, leak * units) @ weights, norms @ abs(weights)
        ratios.append(abs(signs @ units[:, 0]) / norms[0] / (math.sqrt(5) / d))
    assert 0.1 < max(ratios) <= 1


@pytest.mark.parametrize(("d", "sigma", "ell"), [(2, 0.7, 1.0), (3, 2.0, 5.0), (6, 0.5, 0.3)])
def test_l18_l19_and_l31_give_the_kernels_distance(d, sigma, ell):
    plain, c = mmd_squared(d, sigma, ell), -0.4
    assert float(summed(d, sigma, ell)) == pytest.approx(plain, rel=1e-8)
    linear = 2 * ell / sigma**2 * math.exp(-((ell / sigma) ** 2) / 2)
    leaky = (1 + c) ** 2 * plain - c * linear**2 / d
    assert mmd_squared(d, sigma, ell, c) == pytest.approx(leaky, rel=1e-8)


@pytest.mark.parametrize(("d", "sigma", "ell"), [(2, 1.0, 8.0), (30, 0.1, 1.2), (5, 9.0, 60.0)])
def test_the_window_of_l19(d, sigma, ell):
    x, _, terms = series(d, sigma, ell, 150)
    assert all(0 <= t <= w for t, w in terms)
    for start in range(1, int(x - d / 2)):
        r, v = (start - 1 + d / 2) / x, x**start / mp.rf(d / 2, start)
        assert mp.fsum(w for _, w in terms[: start - 1]) <= v * r / (1 - r)


@pytest.mark.parametrize("sigma", [0.5, 1.0, 4.0, 100.0])
@pytest.mark.parametrize(("d", "x"), [(3, 4), (4, 30), (3, 300), (9, 400)])
def test_l20_at_any_width(d, x, sigma):
    exact, x, p = summed(d, sigma, sigma * math.sqrt(x)), mp.mpf(x), 1 + 1 / mp.mpf(sigma) ** 2
    n, gamma, total = mp.mpf(d - 1) / 2, (p - 1) / (p + 1), 0
    scale = (p - 1) * mp.sqrt(gamma) * mp.gamma(d / 2) / (mp.pi**1.5 * x ** (n + 2))
    rest = (p + 1) ** 2 * mp.exp(-x / 2) / scale
    rest += mp.pi**1.5 / 2 * x * x * gamma ** (-d / 2) * mp.exp((gamma - 1) * x)
    for j in range(6):
        power = mp.rf(n + 2, j) / x**j
        assert abs(exact / scale - total) <= 16 * 2**j * power + rest
        total += power * mp.rf(2.5, j) / mp.factorial(j) * mp.hyp3f2(-j, 0.5, 2, 2.5, n + 2, -gamma)
    assert x < 300 or abs(exact / scale - total) < 1e-6


def test_the_coefficients_that_l21_prints():
    d = fmpz_poly([2, 1])
    q = 16 * d**3 * (3 * d + 2) ** 2 * (3 * d + 4) ** 2
    q -= 81 * (d + 2) * (d - 1) ** 2 * (2 * d + 1) ** 2 * (2 * d + 3) ** 2
    printed = re.findall(r"\$([0-9]{4,})\$", lemmas.lemma(21).proof)
    assert list(map(int, printed)) == q.coeffs()[::-1]


@pytest.mark.parametrize("d", [2, 3, 10, 33])
def test_l25(d):
    sigma = 1 / math.sqrt(mp.lambertw(2 / mp.pi * d**4).real)
    assert summed(d, sigma, math.sqrt(d)) <= math.exp(-d) + math.exp(-d / 2) + 2 ** ((1 - d) / 2)


@pytest.mark.parametrize(("d", "sigma"), [(3, 0.06), (3, 0.7), (5, 0.06)])
def test_l29_is_true_and_nearly_reached(d, sigma):
    def on_diagonal(n, s, betas):
        points, signs = centres(n)
        sums, index = np.unique(points.sum(axis=1), return_inverse=True)
        return s * ramp((sums - np.array(betas)[:, None]) / s) @ np.bincount(index, signs)

    s, (points, signs) = sigma * math.sqrt(d), centres(d)
    p = on_diagonal(d - 1, 1e-12, range(2 * d))
    widened = abs(on_diagonal(d + 1, math.sqrt(2) * s, [0])[0])
    bound = math.sqrt(abs(p[0]) * (1 + max(-p / p[0])) * widened / (2 * d))
    best = abs(on_diagonal(d, s, np.linspace(0, 3, 301))).max() / math.sqrt(d)
    assert best <= bound < (1.03 if sigma < 0.1 else 2) * best
    generator = np.random.default_rng(d)
    for theta in 1 + generator.normal(size=(40, d)) / 5:
        z = (points @ theta / np.linalg.norm(theta) - generator.uniform(0, 0.6)) / sigma
        assert abs(sigma * ramp(z) @ signs) <= bound


@pytest.mark.parametrize("seed", range(12))
def test_l30_at_one_centre(seed):
    generator, sigma = np.random.default_rng(seed), 0.5
    theta, (b, weights) = generator.normal(size=(3, 2)), generator.normal(size=(2, 3))
    constant, lengths = generator.normal() / 2, np.linalg.norm(theta, axis=1)
    z = -b / (sigma * lengths)
    variance = (1 + z * z) * Phi(z) + z * phi(z) - ramp(z) ** 2 - Phi(z) ** 2
    assert (variance <= phi(z) * np.minimum(math.sqrt(math.pi / 2), 2 / abs(z) ** 3) + 1e-13).all()
    mean = constant + sigma * (weights * lengths) @ ramp(z)
    s = sigma * np.linalg.norm(weights * Phi(z) @ theta)
    r = sigma * (abs(weights) * lengths) @ np.sqrt(abs(variance))
    nodes, step = np.linspace(-7, 7, 401, retstep=True)
    grid = np.stack(np.meshgrid(nodes, nodes), axis=-1)
    unit = constant + np.maximum(sigma * grid @ theta.T - b, 0) @ weights
    truth = (np.maximum(unit, 0) * phi(grid).prod(axis=-1)).sum() * step**2
    middle, error = s * ramp(mean / s), 1e-4
    assert max(mean, 0, middle - r / 2) - error <= truth
    assert truth <= min(middle + r / 2, (mean + math.hypot(mean, s, r)) / 2) + error


@pytest.mark.parametrize("frequency", [0.3, 0.8, 1.3, 2.5, 6.0])
def test_l31_and_l32_on_the_first_axis(frequency):
    sigma, c, b = 1.5, -0.3, np.linspace(-8, 8, 1601)
    plain, leaky = (sine_gap(1, b, sigma, sigma * frequency, leak) for leak in (0, c))
    linear = 2 * frequency / sigma * math.exp(-(frequency**2) / 2)
    distance, error = abs(plain).max(), 1e-11
    assert linear - error <= distance <= linear + 2 / sigma * phi(math.pi / frequency) + error
    assert (abs(plain) <= 2 / sigma * phi(sigma * b) + error)[b >= 0].all()
    assert abs(leaky).max() == pytest.approx((1 + c) * distance - c * linear, rel=1e-9)


@pytest.mark.parametrize("power", [1, 2, 3, 4])
def test_l33(power):
    """The sine pair at d = σ = ℓ = 1."""
    b, (t, weights) = 0.5, legendre(0, 14, 60)

    def derivative(t):
        return mp.diff(lambda u: 2j * mp.exp(-(u * u + 1) / 2 - 1j * u * b) * mp.sinh(u), t, power)

    value = weights @ [complex(derivative(u) - derivative(-u)) / u for u in t]
    signed = 2 * (
        t**power * (phi(b + t) * np.sin(b + t) - (-1) ** power * phi(b - t) * np.sin(b - t))
    )
    expected = math.pi * (-1) ** math.ceil(power / 2) * (weights @ signed)
    assert value == pytest.approx(expected * (1 if power % 2 else 1j), rel=1e-9)
