"""For the kappa of an own factor: windows around its highest peaks, and how often to halve."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import gmpy2  # type: ignore[import-untyped]
import numpy as np

from ....format.certificate import Certificate
from ....format.pairs import Factor
from ..steps import Argument, Array, Nat, Step
from .midpoint import short_fraction

MODULE = "Digits.Product.Kappa"
# Without windows, each halving takes a sine and a cosine for every centre, and gains only two bits.
_DIGITS_BY_HALVING = 100
_MOST_TERMS, _MOST_WINDOWS, _HIGHEST_ORDER = 400_000, 16, 12


class _Window(NamedTuple):
    """In units of the factor's step. At the peak, the derivatives below this order are 0."""

    peak: Fraction
    radius: Fraction
    order: int

    def covers(self, cells: Any, radius: float) -> Any:
        return abs(cells - float(self.peak)) + radius < 0.999 * float(self.radius)


class _Search(NamedTuple):
    """Coq's bisection, as far as floats see."""

    counts: list[int]  # of the cells, after each halving
    left: list[float]  # the cells that remain, from the highest down

    def cells(self, halvings: int) -> float:
        """In all. Near a peak with no curvature they grow eightfold or more in six halvings."""
        growth = math.sqrt(2) if self.counts[-1] > 4 * self.counts[-7:][0] else 1.0
        later = range(1, halvings + 2 - len(self.counts))
        return sum(self.counts) + sum(self.counts[-1] * growth**n for n in later)


def _search(factor: Factor, windows: Sequence[_Window]) -> _Search:
    centres = np.array([float(centre / factor.step) for centre in factor.centred.centres])
    masses = np.array([float(mass) for mass in factor.masses])
    bend = abs(masses) @ np.subtract.outer(centres, centres) ** 2 @ abs(masses)

    def heights(cells: Any) -> Any:
        return abs(np.exp(1j * np.outer(cells, centres)) @ masses) ** 2

    floor = heights([float(window.peak) for window in windows]).max(initial=0)
    cells, radius, counts = np.array([math.pi / 2]), math.pi / 2, [1]
    while 0 < len(cells) * len(masses) <= _MOST_TERMS and (slack := bend * radius**2) > 1e-12:
        found = heights(cells)
        kept = cells[found + slack >= found.max(initial=floor)]
        for window in windows:
            kept = kept[~window.covers(kept, radius)]
        radius /= 2
        cells = np.concatenate([kept - radius, kept + radius])
        counts.append(len(cells))
    return _Search(counts, cells[np.argsort(-heights(cells))].tolist())


def _window(factor: Factor, start: float, bits: int) -> _Window | None:
    """Around the peak near `start`, by Newton's method on the last derivative that is 0 there."""
    terms: dict[int, Fraction] = defaultdict(Fraction)
    steepness: dict[int, Fraction] = defaultdict(Fraction)
    for c, w in zip(*factor, strict=True):
        for e, v in zip(*factor, strict=True):
            terms[frequency := int(abs(c - e) / factor.step)] += w * v
            steepness[frequency] += abs(w * v)

    def derivative(j: int, x: Any) -> Any:
        wave, sign = gmpy2.sin if j % 2 else gmpy2.cos, -1 if j % 4 in (1, 2) else 1
        return sign * sum(gmpy2.mpq(a * n**j) * wave(n * x) for n, a in terms.items())

    with gmpy2.context(precision=bits + 32):
        for order in range(2, _HIGHEST_ORDER + 1, 2):
            x = gmpy2.mpfr(start)
            for _ in range(bits.bit_length() + 2):
                x -= derivative(order - 1, x) / derivative(order, x)
            steep = sum(a * n ** (order + 1) for n, a in steepness.items())
            radius = -0.99 * float(derivative(order, x)) / steep
            lower = (abs(derivative(j, x)) * radius**j for j in range(1, order))
            if abs(x - start) < radius and sum(lower) * 2**bits < 1:
                return _Window(
                    Fraction(*map(int, x.as_integer_ratio())), short_fraction(radius), order
                )
    return None


def _windows(factor: Factor, bits: int) -> tuple[list[_Window], _Search]:
    """Windows that leave no cell, if there are any, and the search beside them."""
    windows: list[_Window] = []
    plain = search = _search(factor, windows)
    while search.left:
        if len(windows) == _MOST_WINDOWS or not (window := _window(factor, search.left[0], bits)):
            return [], plain
        windows.append(window)
        search = _search(factor, windows)
    return windows, search


def plan(certificate: Certificate) -> dict[str, Step]:
    """The step for `kappa`, if the factor has one and Coq can reach its digits."""
    factor, step = certificate.parameters.factor, certificate.parameters.factor.step
    if not factor.has_kappa:
        return {}
    span = int((factor.centres[-1] - factor.centres[0]) / step)
    bits = math.ceil(3.33 * (certificate.digits + 10))
    windows, search = _windows(factor, bits)
    halvings = len(search.counts) + 1 if windows else span.bit_length() + bits // 2 + 1
    if not windows and certificate.digits > _DIGITS_BY_HALVING:
        return {}
    if search.cells(halvings) * len(factor.masses) > _MOST_TERMS:
        return {}
    places = 60 + 5 * halvings // 2  # Each rotation of a range loses up to half a bit.
    scaled: list[Argument] = [(x / step, r / step, Nat(order - 1)) for x, r, order in windows]
    arguments = Array("factor"), factor.middle, step, Nat(halvings), places, scaled
    # Interval's sine and cosine keep only half their bits at a multiple of π/2.
    angles = (float(x * c / step) for x, _, _ in windows for c in factor.centred.centres if c)
    if any(abs(math.sin(2 * angle)) < 1e-6 for angle in angles):
        bits *= 2
    return {"kappa": Step(MODULE, "kappa", bits + 40, arguments)}
