"""A network's weights as exact rationals, and its path norms, the paper's (2)."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from certsep.format.weights import Weights

from ..arithmetic.exact import Mpq, rationals
from ..arithmetic.interval import Interval, Precision


class Row(NamedTuple):
    """The affine function ⟨θ,x⟩ − b."""

    theta: tuple[Mpq, ...]
    b: Mpq


def first_layer(weights: Weights) -> list[Row]:
    return list(map(Row, map(rationals, weights.theta), rationals(weights.b)))


def length(vector: Iterable[Mpq], precision: Precision) -> Interval:
    return sum((precision(x * x) for x in vector), precision(0)).sqrt()


def path_norm(weights: Weights, precision: Precision, with_bias: bool = True) -> Interval:
    def layer(row: Sequence[Any], bias: Any, norms: list[Interval]) -> Interval:
        *sizes, constant = (precision(abs(x)) for x in rationals([*row, bias if with_bias else 0]))
        return sum((size * norm for size, norm in zip(sizes, norms, strict=True)), constant)

    rows = first_layer(weights)
    norms = [length((*theta, b) if with_bias else theta, precision) for theta, b in rows]
    for matrix, biases in weights.layers:
        norms = [layer(row, bias, norms) for row, bias in zip(matrix, biases, strict=True)]
    return layer(weights.w, weights.w0, norms)
