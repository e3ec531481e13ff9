"""A two-layer network as few neurons with b ≥ 0, and a linear part. All of it is exact (L34)."""

from collections.abc import Hashable
from fractions import Fraction
from operator import lshift
from typing import Any, NamedTuple

import numpy as np

from ...format.activations import Activation, Power
from ...inputs.parameters import Exact
from ..arithmetic.elementary import Floats
from .interface import Pair


class Merged(NamedTuple):
    """The gap is slope·Σ weight·G(row, bias), and `linear` times that of x₁."""

    rows: Floats
    # Arrays of doubles, or of objects if any is a fraction. A bias is from the pair's middle.
    biases: Any
    weights: Any
    slope: Exact
    linear: Exact


def whole_numbers(row: Floats) -> tuple[list[int], int]:
    """The row as whole multiples of one power of two, and its exponent."""
    mantissas, exponents = np.frexp(row)
    least, scaled = min(exponents.tolist()), np.ldexp(mantissas, 53).astype(np.int64).tolist()
    return list(map(lshift, scaled, (exponents - least).tolist())), least - 53


def _inner(first: Floats, second: Floats) -> Exact:
    pairs = zip(first.tolist(), second.tolist(), strict=True)
    return sum(Fraction(x) * Fraction(y) for x, y in pairs)


def _from_middle(middle: Fraction, theta: Floats, b: Floats) -> Any:
    if not middle:
        return b
    rows = zip(map(whole_numbers, theta), b.tolist(), strict=True)
    return np.array(
        [Fraction(bias) - middle * sum(row) * Fraction(2) ** n for (row, n), bias in rows]
    )


def _sides(pair: Pair, theta: Floats, b: Any, mirror: int) -> Any:
    """−1 where L34.1 is to reflect the neuron, 0 where that negates it, and otherwise 1."""
    sides, level = np.where(b < 0, -1, 1), np.flatnonzero(b == 0)
    if not len(level):
        return sides
    (rows, signs, _), (images, others, _) = pair.folded(theta[level]), pair.folded(-theta[level])
    first = np.arange(len(level)), (rows != images).argmax(axis=1)
    order = np.sign(rows[first] - images[first])
    sides[level] = np.where(order, order, signs * others * mirror != -1)
    return sides


def _add_up(pair: Pair, rows: Floats, biases: Any, scales: Floats, w: Floats, scaling: bool) -> Any:
    """The weights, with those of neurons that agree moved to the first of them."""
    # Equal ratios round alike, so only neurons with the same quotients need exact arithmetic.
    quotients = rows[:, 0] / scales + (0 if biases.dtype == object else biases / scales)
    _, kinds, counts = np.unique(quotients, return_inverse=True, return_counts=True)
    leaders: dict[Hashable, int] = {}
    for index in np.flatnonzero(counts[kinds] > 1).tolist():
        scale = Fraction(scales[index])
        shape = pair.shape(whole_numbers(rows[index])[0]), Fraction(biases[index]) / scale
        leader = leaders.setdefault(shape if scaling else (shape, scale), index)
        if leader != index:
            w = w.astype(object, copy=False)
            share = Fraction(w[index]) * scale / Fraction(scales[leader])
            w[leader], w[index] = Fraction(w[leader]) + share, 0.0
    return w


def merge(pair: Pair, activation: Activation, theta: Floats, b: Floats, w: Floats) -> Merged:
    """Reflect every neuron, drop those that vanish, and add up those that agree."""
    if isinstance(activation, Power):
        relu, leak, rise, mirror = True, activation.c_minus, 1, 1
    else:
        relu, leak, rise, mirror = False, Fraction(0), activation.slope, activation.mirror
    biases = _from_middle(pair.middle, theta, b)
    sides = _sides(pair, theta, biases, mirror)
    linear: Exact = 0
    if rise and pair.has_linear:
        shares = {-1: Fraction(1), 0: (1 - leak) / 2, 1: -leak}
        linear = sum(
            x * _inner(theta[sides == k, 0], w[sides == k]) for k, x in shares.items() if x
        )
    rows, signs, scales = pair.folded(theta * np.where(sides < 0, -1.0, 1.0)[:, None])
    w = w * signs * np.where(sides < 0, mirror, sides)
    kept = w != 0
    rows, sizes = rows[kept], np.abs(biases[kept])
    weights = _add_up(pair, rows, sizes, scales[kept], w[kept], relu)
    left = weights != 0
    return Merged(rows[left], sizes[left], weights[left], 1 + leak, linear)
