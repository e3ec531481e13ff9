"""The gap of a two-layer network, as a weighted sum of unit neurons (L34)."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from flint import arb
from numpy.typing import NDArray

from ..format.parameters import Direction, Exact
from .balls import accuracy, ball, bits_for, precision
from .integral import Integrals, given, parity_width, sine_scales
from .parity.integrals import ParityIntegrals
from .refinement import WORK_LIMIT, Budget, OutOfWork
from .sine.integrals import SineIntegrals

Floats = NDArray[np.float64]
Spread = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]


def _unit(pair: str, d: int, sigma: Any, ell: Any, key: Any) -> tuple[Integrals, arb]:
    if pair == "sine":
        slant, square = key
        bias = lambda: ball(square).sqrt()  # noqa: E731
        integrals = SineIntegrals(given(slant), *sine_scales(d, sigma, ell), bias, 1)
        return integrals, ball(1 + slant).sqrt()
    sizes, b = key
    norm = ball(sum(x * x for x in sizes)).sqrt
    theta = Direction(d, sizes[0], 1, tuple(Counter(sizes).items()))
    square = sum(x * x for x in sizes)
    width = parity_width(d, sigma)
    return ParityIntegrals(theta, width, lambda: ball(b) / ball(square).sqrt(), 1), norm()


def _term(pair: str, d: int, sigma: Any, ell: Any, bits: int, item: Any) -> Any:
    key, weight = item
    budget = Budget()
    with precision(bits + 16):
        integrals, norm = _unit(pair, d, sigma, ell, key)
        try:
            tail = integrals.tail(bits, budget)
        except OutOfWork:
            tail, budget.left = arb.nan(), 0
        value = (tail if tail.is_finite() else integrals.crude_tail()) * norm * ball(weight)
    parts = [tuple(map(int, part.man_exp())) for part in (value.mid(), value.rad())]
    return parts, WORK_LIMIT - budget.left


def two_layer_gap(
    pair: str,
    theta: Floats,
    b: Floats,
    w: Floats,
    sigma: Exact | None,
    ell: Exact | None,
    c_minus: Exact,
    digits: int,
    spread: Spread = map,
) -> arb:
    """∫ Σ w·a(⟨θ,x⟩ − b) ρ, for the leaky ReLU a. It has fewer digits if the work runs out."""
    d = theta.shape[1]
    odd = pair == "sine" or d % 2 == 1
    merged: dict[Any, Fraction] = defaultdict(Fraction)
    linear = Fraction(0)
    for floats, bias, outer in zip(theta.tolist(), b.tolist(), w.tolist(), strict=True):
        row, weight = [Fraction(x) for x in floats], Fraction(outer)
        if not (row[0] if pair == "sine" else all(row)):
            continue
        share = 1 if bias < 0 else -c_minus if bias > 0 else Fraction(1 - c_minus, 2)
        linear += weight * row[0] * share
        if odd and bias <= 0:
            weight *= -(bias < 0)
        if pair == "sine":
            square = sum(x * x for x in row)
            merged[square / row[0] ** 2 - 1, Fraction(bias) ** 2 / square] += weight * row[0]
        else:
            top = max(map(abs, row))
            key = tuple(sorted(abs(x) / top for x in row)), abs(Fraction(bias)) / top
            merged[key] += weight * top * math.prod(1 if x > 0 else -1 for x in row)
    items = [(key, weight * (1 + c_minus)) for key, weight in merged.items() if weight]
    if pair == "parity" and d > 1:
        linear = Fraction(0)
    goal = bits_for(digits)
    bits, left, best = goal + 8, WORK_LIMIT * (1 + len(items) / 100), arb.nan()
    while True:
        results = list(spread(partial(_term, pair, d, sigma, ell, bits), items))
        with precision(bits + 32):
            total = sum((arb(*parts) for parts, _ in results), arb(0))
            if linear:
                key = (0, 0) if pair == "sine" else ((1,), 0)
                total += ball(linear) * _unit(pair, d, sigma, ell, key)[0].polynomial(bits)
        left -= 4 * sum(work for _, work in results)
        best = best if best.rad() < total.rad() else total
        reached = accuracy(total)
        if reached >= goal or left < 0:
            return best
        bits += goal - int(reached) + 16 if reached > 2 else bits
