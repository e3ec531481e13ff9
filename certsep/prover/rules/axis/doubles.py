"""The sum W of L37 in doubles, for many neurons at once, with its rounding bound (L38)."""

import math
from functools import cache, lru_cache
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
    powers_of_two,
)
from ...arithmetic.refinement import OutOfWork
from ...arithmetic.seeds import to_double
from .nodes import Nodes
from .planning import Spectrum

# The constants of L38.3 and L38.5, in units of ROUNDOFF.
_HARMONIC_ERROR, _ANGLE_ERROR, _WAVE_ERROR, _DECAY_ERROR = 8, 32, 70, 24
_FACTOR_ERROR, _DOUBLING_ERROR = 13, 20
_PARTS, _PRODUCT_ERROR = (1, 1.5), (6, 12)  # for a real factor, and for a complex one
_SMALL_FLOOR, _SMALL_ERROR = 0.5, 490  # for a small coordinate of the paper's factor
_MOST_HALVINGS = 1 << 24  # the limit of L38 on λk²
# So many factors, each below 2.25, cannot overflow, and lose less than the floor by underflow.
MOST_FACTORS, UNDERFLOW = 128, math.ldexp(1, -850)
_FLOOR = np.array(UNDERFLOW)
# The entries of an array that stays in a core's cache, by timing.
CACHED = 1 << 16


def block(spectrum: Spectrum) -> int:
    """The factors to hold at once, by timing: fewer calls are worth some misses of the cache."""
    return (12 if spectrum.mirror else 6) * CACHED


@lru_cache(maxsize=64)
def _amplitudes(spectrum: Spectrum, odd: int) -> tuple[Complexes, float]:
    """The nearest doubles, and Σ|aν| of L38.3."""
    exact, whole = np.array(spectrum.amplitudes(odd), object), spectrum.denominator
    speed = sum(n * max(abs(cos), abs(sin)) for n, cos, sin in spectrum.harmonics) / whole**2
    return (exact / whole).astype(float).view(complex), speed


class Multiplier(NamedTuple):
    """A of L45 at each node, as i^quarter_turns·mantissa·2^shift."""

    quarter_turns: int
    mantissas: Floats
    shifts: NDArray[np.intc]


class Profile:
    """The weights and the error bounds of L38 at each node: all that θ and b leave alone.

    `fastest` is at least each |ξ|, `wave` at least η, and `decay` is λ. Each is a float for one
    neuron, or an array over many. Many may also share one λ.
    """

    def __init__(
        self,
        d: int,
        power: int,
        nodes: Nodes,
        fastest: Any,
        wave: Any,
        decay: Any,
        multiplier: Multiplier | None = None,
    ) -> None:
        self.nodes, spectrum, k = nodes, nodes.spectrum, nodes.k
        halvings, turns = np.multiply.outer(decay, k * k), spectrum.quarter_turns(d, power)
        if not halvings.max() < _MOST_HALVINGS:
            raise OutOfWork
        self.mantissas, self.shifts = powers_of_two(halvings * -TICKS)
        self.mantissas /= k * k
        for _ in range(power - 1):
            self.mantissas /= k
        if multiplier:
            turns += multiplier.quarter_turns
            self.mantissas *= multiplier.mantissas
            self.shifts += multiplier.shifts
        self.weights = np.ldexp(self.mantissas, self.shifts)

        (amplitudes, speed), is_complex = _amplitudes(spectrum, turns % 2), not spectrum.mirror
        unit = _PARTS[is_complex] * ROUNDOFF
        self.slack = np.multiply.outer(fastest * (_ANGLE_ERROR * speed * unit), k)
        fixed = _FACTOR_ERROR + _HARMONIC_ERROR * len(spectrum.harmonics)
        self.slack += (fixed + _DOUBLING_ERROR * nodes.products()) * unit
        self.wave_slack = np.multiply.outer(wave * (_WAVE_ERROR * unit), k) + self.slack
        additions = nodes.piece + len(k) // nodes.piece
        roundings = _PRODUCT_ERROR[is_complex] * (d + power + 6) + 3 * additions
        self.inflation = halvings * ((d + _DECAY_ERROR) * ROUNDOFF) + (1 + roundings * ROUNDOFF)
        self.run = max(4, min(MOST_FACTORS, block(spectrum) // self.slack.size))
        # Those of each neuron's wave, and then of a run of its coordinates.
        neurons = self.slack.size // len(k)
        copies = amplitudes.repeat([neurons, neurons * min(d, self.run)], 1)
        self.amplitudes = copies.reshape(len(copies), -1)


class Sums(NamedTuple):
    """Each piece's share of W and a bound on its error, as parts[0 or 1, ..., piece]·2^exponent."""

    parts: Floats
    exponent: Integers | int

    def totals(self, pieces: Any = True) -> list[tuple[float, float, int]]:
        """For each of many neurons, the arguments of `enclosed` for these pieces."""
        values, errors = self.parts.sum(-1, where=pieces).tolist()
        exponents = np.broadcast_to(self.exponent, len(values)).tolist()
        return list(zip(values, errors, exponents, strict=True))


def _sizes(numbers: Complexes) -> Floats:
    """NumPy's own modulus promises no accuracy."""
    squares = np.square(numbers.view(float))
    return np.sqrt(squares[..., ::2] + squares[..., 1::2])  # type: ignore[no-any-return]


def _run(turns: Floats, profile: Profile, with_wave: bool, small: int) -> tuple[Any, Floats]:
    """The product of some factors, of which the first may be the wave, and its majorant (L38.4)."""
    nodes, size = profile.nodes, turns.size * len(profile.nodes.spectrum.harmonics)
    first = 0 if with_wave else size // len(turns)
    factors: Any = nodes.harmonic_sums(turns, profile.amplitudes[:, first : first + size])
    if not nodes.spectrum.mirror:
        factors = factors.view(complex)
    product = np.multiply.reduce(factors)
    sizes = np.abs(factors, factors) if nodes.spectrum.mirror else _sizes(factors)
    if with_wave:
        sizes[0] += profile.wave_slack
    if small > 0:
        own, rates = sizes[with_wave:][:small], np.abs(turns[with_wave:][:small])
        slack = np.multiply.outer(rates * (_SMALL_ERROR * ROUNDOFF), nodes.k)
        slack += _SMALL_FLOOR * ROUNDOFF
        own += slack
    others = sizes[with_wave + max(small, 0) :]
    others += profile.slack
    majorant = np.multiply.reduce(sizes)
    majorant += _FLOOR
    return product, majorant


def _rescale(product: Any, majorant: Floats) -> NDArray[np.intc]:
    """Divide by the powers of two that bring each majorant to [1/2, 1), and return their logs."""
    shifts: NDArray[np.intc] = np.frexp(majorant, majorant)[1]
    product *= np.ldexp(1.0, -shifts)
    return shifts


def piece_sums(turns: Floats, profile: Profile, small: int = 0) -> Sums:
    """W, for one neuron or many. turns[0] is η over the first multiple, and the ξ's follow.

    For the paper's factor and no doubling, the first `small` ξ's may take their own bounds.
    """
    nodes, run, weights = profile.nodes, profile.run, profile.weights
    (product, majorant), top = _run(turns[:run], profile, True, small), 0
    if len(turns) > run:
        exponents = profile.shifts.astype(np.int64) + _rescale(product, majorant)
        for first in range(run, len(turns), run):
            factor, size = _run(turns[first : first + run], profile, False, small + 1 - first)
            product *= factor
            majorant *= size
            exponents += _rescale(product, majorant)
        top = exponents.max(-1)
        shifts = np.maximum(exponents - top[..., None], -2000).astype(np.intc)
        weights = np.ldexp(profile.mantissas, shifts)
    # A quotient by the majorant keeps a square from underflow.
    size = np.abs(product) if nodes.spectrum.mirror else _sizes(product / majorant) * majorant
    majorant *= profile.inflation
    majorant -= size
    pair = np.array((product.real, majorant))
    pair *= weights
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
