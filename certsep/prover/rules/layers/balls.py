"""L30's sum in balls, for a small three-layer ReLU network on the paper's factor.

It keeps the last digits that doubles lose, and a depth certificate needs no NumPy for it.
"""

import math
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, product

from flint import arb, arb_mat, fmpz_mat

from ...arithmetic.balls import Bounds, precision, within
from ...arithmetic.gaussian import tail_and_ramp
from ..path_norms import Layers, exact_ball, path_norm, whole_numbers

_BITS = 88
# Past 13 deviations, Φ(−t), R(−t) and e(t)² are at most exp(−t²/2) < 2^−120.
_FAR, _NEGLIGIBLE = 13, arb(0, arb((1, -60)))
_DOUBLED_COORDINATES = (-3, -1, 1, 3)


def fine_slack(sigma: arb, norm: arb) -> arb:
    """That of docs/format.md, from the path norm with bias."""
    return (1 + sigma) * norm / 10**15


def signed_centres(d: int, symmetric: bool) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each doubled centre, with its sign and, if only sorted ones are listed, its multiplicity."""
    values = _DOUBLED_COORDINATES
    for centre in (
        combinations_with_replacement(values, d) if symmetric else product(values, repeat=d)
    ):
        counts = [centre.count(value) for value in values]
        size = math.factorial(d) // math.prod(map(math.factorial, counts)) if symmetric else 1
        yield centre, -size if (counts[0] + counts[1]) % 2 else size


def _smoothed(mean: arb, deviation: arb) -> tuple[arb, arb, arb]:
    """For y normal with an exactly signed mean: E y₊, P(y > 0), and the deviation times e(z)."""
    t = abs(mean) / deviation
    if deviation.is_zero() or t > _FAR:
        ramp = survival = rest = _NEGLIGIBLE
    else:
        survival, ramp = tail_and_ramp(t)
        # e is even, and E(Z−t)₊² = Φ(−t) − tR(−t). Only an upper bound on e is used.
        rest = (survival - t * ramp - ramp * ramp - survival * survival).abs_upper().sqrt()
    if mean > 0:
        return mean + deviation * ramp, 1 - survival, deviation * rest
    return deviation * ramp, survival, deviation * rest


def _positive_part(m: arb, square: arb, r: arb) -> tuple[arb, arb]:
    """L30's bounds on the mean of h₊, where `square` is s²."""
    s = square.lower().max(0).sqrt().union(square.abs_upper().sqrt())
    # sR(m/s) has slopes of at most 1 in m and in s, so the midpoints will do.
    centre, deviation = m.mid(), s.mid()
    normal = centre.max(0) + within(m.rad() + s.rad())
    if deviation > 0:
        t = abs(centre) / deviation
        normal += deviation * (_NEGLIGIBLE if t > _FAR else tail_and_ramp(t)[1])
    cauchy_schwarz = (m + (m * m + square + r * r).abs_upper().sqrt()) / 2
    return m.max(0).max(normal - r / 2), cauchy_schwarz.min(normal + r / 2)


def _first_layer(
    rows: list[tuple[list[int], int]], sigma: arb, centres: list[tuple[int, ...]]
) -> list[arb_mat]:
    """The three parts of `_smoothed`, each with a row for a centre and a column for a neuron."""

    @cache  # Neurons of one length share their values.
    def parts(doubled_mean: int, square: int, denominator: int) -> tuple[arb, arb, arb]:
        deviation = sigma * arb(square).sqrt() / denominator
        return _smoothed(arb(doubled_mean) / (2 * denominator), deviation)

    doubled = fmpz_mat([[*centre, -2] for centre in centres])
    inputs = (doubled * fmpz_mat([row for row, _ in rows]).transpose()).entries()
    scales = [(sum(x * x for x in row[:-1]), q) for row, q in rows] * len(centres)
    found = [parts(value, *scale) for value, scale in zip(inputs, scales, strict=True)]
    return [arb_mat(len(centres), len(rows), part) for part in zip(*found, strict=True)]


def gap_bounds(network: Layers, sigma: arb, symmetric: bool) -> Bounds:
    """L30's bounds on ∫fρ, with the format's slack."""
    rows = [whole_numbers(row, b) for row, b in zip(network.theta, network.b, strict=True)]
    d, [(W, W0)] = len(network.theta[0]), network.layers
    centres, counts = zip(*signed_centres(d, symmetric), strict=True)
    with precision(_BITS):
        means, slopes, rests = _first_layer(rows, sigma, list(centres))
        noises = [[sigma * x / q for x in row[:-1]] for row, q in rows]
        below = above = arb(0)
        for inner, offset, outer in zip(W, W0, network.w, strict=True):
            weights, constant = [exact_ball(x) for x in inner], exact_ball(offset)
            m = (means * arb_mat([[x] for x in weights])).entries()
            r = (rests * arb_mat([[abs(x)] for x in weights])).entries()
            pulls = arb_mat([[x * t for t in row] for x, row in zip(weights, noises, strict=True)])
            squares = [x * x for x in (slopes * pulls).entries()]
            least = most = arb(0)
            for i, count in enumerate(counts):
                square = sum(squares[i * d + 1 : (i + 1) * d], squares[i * d])
                low, high = _positive_part(m[i] + constant, square, r[i])
                least += count * (low if count > 0 else high)
                most += count * (high if count > 0 else low)
            below += exact_ball(outer) * (least if outer > 0 else most)
            above += exact_ball(outer) * (most if outer > 0 else least)
        slack, mass = fine_slack(sigma, path_norm(network)), arb(2) / 4**d
        return Bounds((below * mass - slack).lower(), (above * mass + slack).upper())
