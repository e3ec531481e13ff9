"""The sum W of L37 in doubles, for many neurons at once, with its rounding bound (L38)."""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from flint import arb
from numpy.typing import NDArray

from ...arithmetic.balls import power_of_two, precision
from ...arithmetic.elementary import (
    ROUNDOFF,
    TICKS,
    Complexes,
    Floats,
    Integers,
    phasors,
    powers_of_two,
)
from ...arithmetic.refinement import OutOfWork
from ...arithmetic.seeds import to_double

# The constants of L38.3 and L38.5, in units of ROUNDOFF.
_FACTOR_ERROR, _ANGLE_ERROR, _WAVE_ERROR = 25, 76, 38
_PRODUCT_ERROR, _DECAY_ERROR = 6, 20
# The limits of L38 on λk², on k, and on the number of nodes.
_MOST_HALVINGS, _LAST_NODE, _MOST_TERMS = 1 << 24, 1 << 26, 1 << 19
# So many factors, each below 2.25, cannot overflow, and lose less than the floor by underflow.
MOST_FACTORS, UNDERFLOW = 128, math.ldexp(1, -850)
_FLOOR, _QUARTER_TURN = np.array(UNDERFLOW), np.array(1j)
# The entries of an array that stays in a core's cache, by timing.
CACHED = 1 << 16
# Sums are kept for pieces of rows this long, so that the nodes near a peak bring few others.
_PIECE = 16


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
        self.k, self.piece = k, min(columns, _PIECE)
        self.ones = np.ones(self.piece)

    def pieces(self, chosen: Integers) -> tuple[Integers, int]:
        """Some of the pieces, as rows of their own length."""
        row, part = np.divmod(chosen, self.columns // self.piece)
        return self.rows[row] * (self.columns // self.piece) + part, self.piece


class Profile:
    """The weights and the error bounds of L38 at each node: all that θ and b leave alone.

    `fastest` is at least each ξ, `wave` at least η, and `decay` is λ. Each is a float for one
    neuron, or an array over many.
    """

    def __init__(
        self, d: int, power: int, nodes: Nodes, fastest: Any, wave: Any, decay: Any
    ) -> None:
        self.nodes, self.cosine, k = nodes, (d - power) % 2 == 1, nodes.k
        halvings = np.multiply.outer(decay, k * k)
        if not halvings.max() < _MOST_HALVINGS:
            raise OutOfWork
        self.mantissas, self.shifts = powers_of_two(halvings * -TICKS)
        self.mantissas /= k * k
        for _ in range(power - 1):
            self.mantissas /= k
        self.weights = np.ldexp(self.mantissas, self.shifts)
        self.slack = np.multiply.outer(fastest * (_ANGLE_ERROR * ROUNDOFF), k)
        self.slack += _FACTOR_ERROR * ROUNDOFF
        self.drift = np.multiply.outer(wave * (_WAVE_ERROR * ROUNDOFF), k)
        roundings = _PRODUCT_ERROR * (d + power + 6) + 2 * (nodes.piece + len(k) // nodes.piece)
        self.inflation = halvings * ((d + _DECAY_ERROR) * ROUNDOFF) + (1 + roundings * ROUNDOFF)
        self.run = max(4, min(MOST_FACTORS, CACHED // self.slack.size))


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


def _pair(turns: Floats, profile: Profile, with_wave: bool) -> Floats:
    """The product of some factors, of which the first may be the wave, and its majorant (L38.4)."""
    nodes = profile.nodes
    left, right = tables(turns, nodes.points, len(nodes.rows))
    turned = right[1:] if with_wave and profile.cosine else right
    turned *= _QUARTER_TURN
    if with_wave:
        right[0, ..., 1::2] = 0  # It has no third harmonic.
    factors, pair = grid(left, right), np.empty((2, *profile.slack.shape))
    majorant = pair[1]
    np.multiply.reduce(factors, 0, None, pair[0])
    np.abs(factors, factors)
    factors += profile.slack
    if with_wave:
        factors[0] += profile.drift
    np.multiply.reduce(factors, 0, None, majorant)
    majorant += _FLOOR
    return pair


def _rescale(pair: Floats) -> NDArray[np.intc]:
    """Divide by the powers of two that bring each majorant to [1/2, 1), and return their logs."""
    shifts: NDArray[np.intc] = np.frexp(pair[1])[1]
    np.ldexp(pair, -shifts, pair)
    return shifts


def piece_sums(turns: Floats, profile: Profile) -> Sums:
    """W, where turns[0] is η and turns[1:] are the ξ's, for one neuron or for many."""
    nodes, run = profile.nodes, profile.run
    pair, top = _pair(turns[:run], profile, with_wave=True), 0
    if len(turns) > run:
        exponents = profile.shifts.astype(np.int64) + _rescale(pair)
        for first in range(run, len(turns), run):
            pair *= _pair(turns[first : first + run], profile, with_wave=False)
            exponents += _rescale(pair)
        top = exponents.max(-1)
        shifts = np.maximum(exponents - top[..., None], -2000).astype(np.intc)
        pair *= np.ldexp(profile.mantissas, shifts)
    else:
        pair *= profile.weights
    majorant = pair[1]
    majorant *= profile.inflation
    majorant -= np.abs(pair[0])
    return Sums(pair.reshape(*pair.shape[:-1], -1, nodes.piece) @ nodes.ones, top)


@cache
def _decay_factor() -> float:
    with precision(80):
        return to_double(8 * arb.pi() ** 2 / arb.const_log2())


def decay_for(scaled_step: Any) -> Any:
    """λ, from σp/4π."""
    return scaled_step * scaled_step * _decay_factor()


def enclosed(value: float, error: float, exponent: int) -> arb:
    """A ball for a share of W, from the sums in doubles of its pieces and of their bounds."""
    share = arb(value, error * 1.001 + UNDERFLOW)
    return share * power_of_two(exponent) if exponent else share
