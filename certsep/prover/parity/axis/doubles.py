"""The sum W of L37 in doubles, for many neurons at once, with its rounding bound (L38)."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from flint import arb
from numpy.typing import NDArray

from ...arrays.elementary import (
    ROUNDOFF,
    TICKS,
    Complexes,
    Floats,
    Integers,
    phasors,
    powers_of_two,
)
from ...balls import power_of_two
from ...refinement import OutOfWork

# The constants of L38.3 and L38.5, in units of ROUNDOFF.
_FACTOR_ERROR, _ANGLE_ERROR, _WAVE_ERROR = 17, 76, 32
_PRODUCT_ERROR, _DECAY_ERROR = 6, 20
# The limits of L38 on λk², on k, and on the number of nodes.
_MOST_HALVINGS, _LAST_NODE, _MOST_TERMS = 2.0**24, 1 << 26, 1 << 19
# So many factors, each below 2.25, cannot overflow, and lose less than the floor by underflow.
MOST_FACTORS, UNDERFLOW = 128, 2.0**-850
_FLOOR, _QUARTER_TURN = np.array(UNDERFLOW), np.array(1j)
# The entries of an array that stays in a core's cache, by timing.
CACHED = 1 << 16
# Sums are kept for pieces of rows this long, so that the nodes near a peak bring few others.
_PIECE = 16
_REMEMBERED_NODES = 2000  # up to which laying out the nodes shows in the time


def multiples(starts: Floats, offsets: Floats) -> Floats:
    """The argument that `tables` needs."""
    return (np.concatenate((starts, -offsets))[:, None] * (TICKS, 3 * TICKS)).ravel()


class Nodes:
    """The odd numbers k = 2·(row·columns + j) + 1, for each of the rows and each j < columns."""

    def __init__(self, rows: Integers, columns: int) -> None:
        starts, offsets = rows * (2.0 * columns) + 1, np.arange(0.0, 2 * columns, 2)
        self.rows, self.columns, self.points = rows, columns, multiples(starts, offsets)
        k = (starts[:, None] + offsets).ravel()
        if k[-1] > _LAST_NODE or len(k) > _MOST_TERMS:
            raise OutOfWork
        self.count, self.powers = len(k), np.array([np.ones_like(k), k, k * k])
        self.piece = min(columns, _PIECE)
        self.ones = np.ones(self.piece)

    def pieces(self, chosen: Integers) -> tuple[Integers, int]:
        """Some of the pieces, as rows of their own length."""
        row, part = np.divmod(chosen, self.columns // self.piece)
        return self.rows[row] * (self.columns // self.piece) + part, self.piece


@lru_cache(maxsize=64)
def _few_nodes(rows: int, columns: int) -> Nodes:
    return Nodes(np.arange(rows), columns)


def first_nodes(rows: int, columns: int) -> Nodes:
    """All the nodes of the first rows."""
    lay_out = _few_nodes if rows * columns <= _REMEMBERED_NODES else _few_nodes.__wrapped__
    return lay_out(rows, columns)


class Sums(NamedTuple):
    """Each piece's share of W and a bound on its error, as parts[0 or 1, ..., piece]·2^exponent."""

    parts: Floats
    exponent: Integers | int


def tables(turns: Floats, points: Floats, rows: int) -> tuple[Complexes, Complexes]:
    """Tables whose `grid` is cos x + cos 3x, at x = 2π·turns·(start + offset).

    With the second table times i, it is sin x + sin 3x.
    """
    table = phasors(turns[..., None] * points)
    return table[..., : 2 * rows], table[..., 2 * rows :]


def grid(left: Complexes, right: Complexes) -> Floats:
    """The product of two `tables`, as [..., node]."""
    shape = (*left.shape[:-1], -1, 4)
    first, second = left.view(float).reshape(shape), right.view(float).reshape(shape)
    product: Floats = first @ second.swapaxes(-1, -2)
    return product.reshape(shape[:-1])


def _pair(turns: Floats, nodes: Nodes, slack: Floats, drift: Floats | None, cosine: bool) -> Floats:
    """The product of some factors, and its majorant (L38.4).

    With a `drift`, the first factor is the wave, and that is added to its slack.
    """
    left, right = tables(turns, nodes.points, len(nodes.rows))
    turned = right[1:] if cosine else right
    turned *= _QUARTER_TURN
    if drift is not None:
        right[0, ..., 1::2] = 0  # It has no third harmonic.
    factors, pair = grid(left, right), np.empty((2, *slack.shape))
    majorant = pair[1]
    np.multiply.reduce(factors, 0, None, pair[0])
    np.abs(factors, factors)
    factors += slack
    if drift is not None:
        factors[0] += drift
    np.multiply.reduce(factors, 0, None, majorant)
    majorant += _FLOOR
    return pair


def _rescale(pair: Floats) -> NDArray[np.intc]:
    """Divide by the powers of two that bring each majorant to [1/2, 1), and return their logs."""
    shifts: NDArray[np.intc] = np.frexp(pair[1])[1]
    np.ldexp(pair, -shifts, pair)
    return shifts


def piece_sums(turns: Floats, fastest: Any, decay: Any, power: int, nodes: Nodes) -> Sums:
    """W, where turns[0] is η, turns[1:] are the ξ's, `fastest` is their largest, and decay is λ.

    Each is a float for one neuron, or an array over many.
    """
    d, zero = len(turns) - 1, 0 * decay
    roundings = _PRODUCT_ERROR * (d + power + 6) + 2 * (nodes.piece + nodes.count // nodes.piece)
    polynomials = np.array([
        zero, zero, decay * -TICKS,
        zero + _FACTOR_ERROR * ROUNDOFF, fastest * (_ANGLE_ERROR * ROUNDOFF), zero,
        zero, turns[0] * (_WAVE_ERROR * ROUNDOFF), zero,
        zero + (1 + roundings * ROUNDOFF), zero, decay * ((d + _DECAY_ERROR) * ROUNDOFF),
    ])  # fmt: skip
    # The coefficients of 1, k and k², which one product of matrices evaluates.
    in_k = polynomials.reshape(4, 3, *turns.shape[1:]).swapaxes(1, -1)
    values = in_k @ nodes.powers
    ticks, slack, drift, inflation = values[0], values[1], values[2], values[3]
    if not ticks.item(ticks.argmin()) > -TICKS * _MOST_HALVINGS:
        raise OutOfWork
    weights, shifts = powers_of_two(ticks)
    weights /= nodes.powers[2]
    for _ in range(power - 1):
        weights /= nodes.powers[1]

    size = max(4, min(MOST_FACTORS, CACHED // slack.size))
    pair, top = _pair(turns[:size], nodes, slack, drift, (d - power) % 2 == 1), 0
    if d >= size:
        exponents = shifts.astype(np.int64) + _rescale(pair)
        for first in range(size, d + 1, size):
            pair *= _pair(turns[first : first + size], nodes, slack, None, False)
            exponents += _rescale(pair)
        top = exponents.max(-1)
        shifts = np.maximum(exponents - top[..., None], -2000).astype(np.intc)
    pair *= np.ldexp(weights, shifts)

    majorant = pair[1]
    majorant *= inflation
    majorant -= np.abs(pair[0])
    return Sums(pair.reshape(*pair.shape[:-1], -1, nodes.piece) @ nodes.ones, top)


def enclosed(value: float, error: float, exponent: int) -> arb:
    """A ball for a share of W, from the sums in doubles of its pieces and of their bounds."""
    share = arb(value, error * 1.001 + UNDERFLOW)
    return share * power_of_two(exponent) if exponent else share
