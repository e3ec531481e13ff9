"""A network's weights as exact numbers, and its path norms (2)."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Protocol

from flint import arb

from ..arithmetic.balls import ball


class Layers(Protocol):
    """The arrays of `Weights`, whose entries may also be floats, which mean their exact values."""

    @property
    def theta(self) -> Any: ...
    @property
    def b(self) -> Any: ...
    @property
    def w(self) -> Any: ...
    @property
    def w0(self) -> Any: ...
    @property
    def W(self) -> Any: ...
    @property
    def W0(self) -> Any: ...


def _listed(numbers: Any) -> Any:
    """Python's own floats are far quicker to go through than an array's."""
    return numbers.tolist() if hasattr(numbers, "tolist") else numbers


def whole_numbers(numbers: Iterable[float | Fraction]) -> tuple[list[int], int]:
    """The numerators over a common denominator, and that denominator."""
    ratios = [number.as_integer_ratio() for number in numbers]
    common = math.lcm(*{bottom for _, bottom in ratios})
    return [top * (common // bottom) for top, bottom in ratios], common


def exact_ball(number: float | Fraction) -> arb:
    """A ball that contains a weight."""
    return arb(number) if isinstance(number, float) else ball(number)


def length(vector: Iterable[float | Fraction]) -> arb:
    """The Euclidean norm."""
    entries, denominator = whole_numbers(filter(None, vector))
    return arb(sum(entry * entry for entry in entries)).sqrt() / denominator


def path_norm(network: Layers, with_bias: bool = True) -> arb:
    """PN_b of (2), or PN_nb."""

    def layer(weights: Iterable[float | Fraction], norms: list[arb], constant: Any) -> arb:
        terms = (
            abs(exact_ball(w)) * norm for w, norm in zip(_listed(weights), norms, strict=True) if w
        )
        return sum(terms, abs(exact_ball(constant)) if with_bias else arb(0))

    rows = zip(network.theta, network.b, strict=True)
    norms = [length([*_listed(row), bias * with_bias]) for row, bias in rows]
    if network.W is not None:
        norms = [layer(row, norms, c) for row, c in zip(network.W, network.W0, strict=True)]
    return layer(network.w, norms, network.w0)
