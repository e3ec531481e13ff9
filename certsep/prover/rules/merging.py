"""A two-layer network as few neurons with b ≥ 0, and a linear part. All of it is exact (L34)."""

import math
from collections import defaultdict
from collections.abc import Hashable
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...inputs.parameters import Exact

Floats = NDArray[np.float64]


class Merged(NamedTuple):
    """The gap is (1+c)·Σ weight·‖row‖·g(row/‖row‖, bias/‖row‖), and `linear` times that of x₁."""

    rows: Floats  # the sizes of the coordinates
    biases: Floats
    weights: list[float | Fraction]
    linear: Exact


def whole_numbers(row: Floats, bias: float) -> tuple[list[int], int, int]:
    """The row and the bias as whole multiples of one power of two, and its exponent."""
    mantissas, exponents = np.frexp(np.append(row, bias))
    least, scaled = int(exponents.min()), np.ldexp(mantissas, 53).astype(np.int64).tolist()
    *sizes, whole = (m << e for m, e in zip(scaled, (exponents - least).tolist(), strict=True))
    return sizes, whole, least - 53


def _linear_part(first: Floats, b: Floats, w: Floats, c_minus: Exact) -> Exact:
    shares: dict[int, Exact] = {-1: 1, 0: Fraction(1 - c_minus, 2), 1: -c_minus}
    total: Exact = 0
    for side, share in shares.items():
        if share:
            chosen = np.sign(b) == side
            pairs = zip(first[chosen].tolist(), w[chosen].tolist(), strict=True)
            total += share * sum(Fraction(x) * Fraction(y) for x, y in pairs)
    return total


def _shape(pair: str, row: Floats, bias: float) -> Hashable:
    """What neurons that merge have in common."""
    sizes, whole, _ = whole_numbers(row, bias)
    if pair == "sine":
        return Fraction(sum(x * x for x in sizes), sizes[0] ** 2), Fraction(whole, sizes[0])
    common = math.gcd(whole, *sizes)
    return whole // common, *(size // common for size in sizes)


def merge(pair: str, theta: Floats, b: Floats, w: Floats, c_minus: Exact) -> Merged:
    """Reflect every neuron, drop those that vanish, and add up those that agree."""
    d, sine = theta.shape[1], pair == "sine"
    linear = _linear_part(theta[:, 0], b, w, c_minus) if sine or d == 1 else 0
    signs = np.sign(theta[:, :1] if sine else theta).prod(axis=1)
    w = w * (signs * np.sign(b) if sine or d % 2 else signs)
    kept = w != 0
    rows, biases, weights = np.abs(theta[kept]), np.abs(b[kept]), w[kept].tolist()
    if not sine:
        rows.sort(axis=1)
    scales = rows[:, 0 if sine else -1]

    # Equal ratios round alike, so only neurons with the same quotients need exact arithmetic.
    quotients = np.column_stack([biases] if sine else [biases, rows]) / scales[:, None]
    alike = defaultdict(list)
    for index, quotient in enumerate(quotients):
        alike[quotient.tobytes()].append(index)
    for group in alike.values():
        if len(group) > 1:
            leaders: dict[Hashable, int] = {}
            for index in group:
                leader = leaders.setdefault(_shape(pair, rows[index], biases[index]), index)
                if leader != index:
                    ratio = Fraction(scales[index]) / Fraction(scales[leader])
                    weights[leader] = Fraction(weights[leader]) + Fraction(weights[index]) * ratio
                    weights[index] = 0.0
    left = [index for index, weight in enumerate(weights) if weight]
    return Merged(rows[left], biases[left], [weights[index] for index in left], linear)
