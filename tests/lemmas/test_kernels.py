"""L49 to L51 against quadrature of the features themselves, with none of certsep's code."""

import math

import mpmath
import numpy as np
import pytest

mp = mpmath.mp.clone()
mp.dps = 40


def legendre(low, high, n):
    nodes, weights = np.polynomial.legendre.leggauss(n)
    return low + np.multiply.outer(nodes + 1, high - low) / 2, np.multiply.outer(
        weights, high - low
    ) / 2


def phi(z):
    return np.exp(-z * z / 2) / math.sqrt(2 * math.pi)


def distances(d, sigma, ell):
    """D_H and D_NTK. σx is z along θ, and y across it in the plane of θ and the first axis."""
    biases, bias_weights = legendre(-8.0, 8.0, 120)
    z, z_weights = legendre(np.clip(sigma * biases, -9, 9), 9.0, 160)
    y, y_weights = legendre(-9.0, 9.0, 160)
    z_weights, y_weights, k = z_weights * phi(z), y_weights * phi(y), ell / sigma
    squares, total = np.zeros(2), 0
    for angle, weight in zip(*legendre(0.0, math.pi / 2, 48), strict=True):
        along, across = np.exp(1j * k * math.cos(angle) * z), np.exp(1j * k * math.sin(angle) * y)

        def gap(of_z, of_y=1.0, along=along, across=across):
            return 2 * ((z_weights * of_z * along).sum(0) * (y_weights * of_y * across).sum()).imag

        ramp = gap(z / sigma - biases) ** 2
        others = gap(1.0) ** 2 + gap(z / sigma) ** 2 + gap(1.0, y / sigma) ** 2
        weight *= math.sin(angle) ** (d - 2)
        squares += weight * np.array([ramp, ramp + others]) @ (bias_weights * phi(biases))
        total += weight
    return np.sqrt(squares / total)


def terms(d, sigma, ell, count):
    """x, u, the constant of L50.1, and each w_j and s_j."""
    u = 1 / mp.mpf(sigma) ** 2
    x, p = ell**2 * u, 1 + u
    q, gamma = mp.sqrt(p * p - 1), u / (p + 1)
    upper, lower, w, s = mp.pi / 2 + mp.asin(1 / p), mp.pi / 2 - mp.asin(1 / p), [1], [0]
    constant = x * u * (1 + (upper - lower) / mp.pi)
    for j in range(1, count):
        w.append(w[-1] * x * (2 * j - 1) / (j * (d + 2 * j - 2)))
        upper = ((j - 1) * u * upper + q) / ((2 * j - 1) * p)
        lower = ((j - 1) * u * lower + q * gamma**j) / ((2 * j - 1) * p)
        bracket = u * (x - 2 * j) * (upper - lower) + u * u * (1 - gamma**j) / q + upper + lower
        s.append(w[j] * bracket / mp.pi)
    return x, u, constant, w, s


PAIRS = [(2, 0.75, 2**0.5), (3, 0.7, 1.1), (3, 2.0, 0.3), (5, 0.4, 2.0), (12, 0.6, 12**0.5)]


@pytest.mark.parametrize(("d", "sigma", "ell"), PAIRS)
def test_the_series_is_the_mean_square_of_the_other_features(d, sigma, ell):
    x, _, constant, _, s = terms(d, sigma, ell, 200)
    kernel, tangent = distances(d, sigma, ell)
    assert float(mp.exp(-x) * (constant + sum(s))) == pytest.approx(tangent**2 - kernel**2, 1e-9, 0)


@pytest.mark.parametrize(("d", "sigma", "ell"), [*PAIRS, (2, 30, 200), (40, 0.05, 0.5)])
def test_the_terms_outside_a_window(d, sigma, ell):
    x, u, _, w, s = terms(d, sigma, ell, 400)
    for j in range(1, 200):
        size = 2 + u * (1 + x + 2 * j)
        assert abs(s[j]) <= size * w[j]
        if (r := x / (j + d / 2)) < 1:
            assert sum(map(abs, s[j + 1 :])) <= w[j] * r / (1 - r) * (size + 2 * u / (1 - r))
        if (r := (j - 1 + d / 2) / x) < 1:
            assert sum(map(abs, s[:j])) <= size * x**j / mp.rf(d / 2, j) * r / (1 - r)


@pytest.mark.parametrize("d", [2, 3, 4, 7, 12])
@pytest.mark.parametrize("sigma", [0.4, 0.7, 1.0, 3.0])
def test_the_rates_hold_and_are_near(d, sigma):
    kernel, tangent = distances(d, sigma, d**0.5)
    q = (sigma**2 / (2 * math.e)) ** 0.25
    assert kernel <= 1.17 * d**0.25 * q ** (d - 2) <= (1000 * kernel if sigma <= 1 else math.inf)
    assert sigma > 1 or tangent <= 0.84 * d**0.75 * q ** (d - 4) <= 1000 * tangent


def test_the_constants_of_the_rates():
    root = mp.sqrt(mp.pi / 2)
    assert root + mp.exp(-2) / mp.sqrt(2) < 1.35 < 1.17**2
    assert 1.35 / 2 + root * (0.5 + 4 / mp.pi + 2 / mp.e) < 3.82 < 2 * mp.e * 0.84**2
