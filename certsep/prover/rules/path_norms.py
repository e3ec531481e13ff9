"""A network's weights as exact numbers, and its path norms (2), to any precision."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any, Protocol

from flint import arb

from ..arithmetic.balls import ball

Weight = float | Fraction
_RUN = 4096


class Layers(Protocol):
    """The arrays of `Weights`, whose entries may also be floats, which mean their exact values."""

    @property
    def theta(self) -> Any: ...
    @property
    def b(self) -> Any: ...
    @property
    def layers(self) -> Sequence[tuple[Any, Any]]: ...
    @property
    def w(self) -> Any: ...
    @property
    def w0(self) -> Any: ...


def _runs(numbers: Any) -> Iterator[Any]:
    """Short lists of Python's own numbers, which are far quicker to go through than an array's."""
    for start in range(0, len(numbers), _RUN):
        run = numbers[start : start + _RUN]
        yield run.tolist() if hasattr(run, "tolist") else run


def whole_numbers(numbers: Any, *more: Weight) -> tuple[list[int], int]:
    """The numerators over a common denominator, and that denominator."""
    ratios = [number.as_integer_ratio() for number in chain(*_runs(numbers), more)]
    common = math.lcm(*{bottom for _, bottom in ratios})
    return [top * (common // bottom) for top, bottom in ratios], common


def exact_ball(number: Weight) -> arb:
    """A ball that contains a weight."""
    return arb(number) if isinstance(number, float) else ball(number)


def _length(vector: Any, last: Weight) -> arb:
    """The Euclidean norm, with one more entry."""
    square = abs(exact_ball(last)) ** 2
    for entries, denominator in map(whole_numbers, _runs(vector)):
        square += arb(sum(entry * entry for entry in entries)) / denominator**2
    return square.sqrt()


def path_norm(network: Layers, with_bias: bool = True) -> arb:
    """PN_b of (2), or PN_nb."""

    def layer(weights: Any, norms: Iterable[arb], constant: Weight) -> arb:
        pairs = zip(chain.from_iterable(_runs(weights)), norms, strict=True)
        terms = (abs(exact_ball(weight)) * norm for weight, norm in pairs if weight)
        return sum(terms, abs(exact_ball(constant * with_bias)))

    rows = zip(network.theta, network.b, strict=True)
    norms: Iterable[arb] = (_length(row, bias * with_bias) for row, bias in rows)
    for W, W0 in network.layers:
        inputs = list(norms)
        norms = [layer(row, inputs, constant) for row, constant in zip(W, W0, strict=True)]
    return layer(network.w, norms, network.w0)
