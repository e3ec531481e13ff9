"""A network's weights as exact rationals, and its path norms, the paper's (2)."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

import gmpy2  # type: ignore[import-untyped]

from ..arithmetic.interval import Interval, Precision

Mpq = Any  # gmpy2 has no type stubs.


class Weights(Protocol):
    """The arrays of the paper's (1), or of its (3) when W and W0 are None."""

    @property
    def theta(self) -> Sequence[Sequence[Any]]: ...
    @property
    def b(self) -> Sequence[Any]: ...
    @property
    def W(self) -> Sequence[Sequence[Any]] | None: ...
    @property
    def W0(self) -> Sequence[Any] | None: ...
    @property
    def w(self) -> Sequence[Any]: ...
    @property
    def w0(self) -> Any: ...


class Row(NamedTuple):
    """The affine function ⟨θ,x⟩ − b."""

    theta: tuple[Mpq, ...]
    b: Mpq


def rationals(numbers: Iterable[Any]) -> tuple[Mpq, ...]:
    return tuple(gmpy2.mpq(*number.as_integer_ratio()) for number in numbers)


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
    if weights.W is not None:
        norms = [layer(*unit, norms) for unit in zip(weights.W, weights.W0 or (), strict=True)]
    return layer(weights.w, weights.w0, norms)
