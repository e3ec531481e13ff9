"""L46's sum in doubles. Each rounding error joins the ω and r of the next layer (L47)."""

import math
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np
from flint import arb

from ....format.pairs import Factor
from ....system.processor import require_default_modes
from ...arithmetic import normal, wide
from ...arithmetic.balls import Bounds, power_of_two, precision
from ...arithmetic.elementary import ROUNDOFF, Floats
from ...arithmetic.refinement import Spread
from ...arithmetic.seeds import to_double
from ..arrays import Arrays
from .centres import AllCentres, Centres, SortedCentres
from .reach import Sum

# Keeps every division away from 0.
_TINY = math.ldexp(1.0, -200)
# Centres times neurons in one block, whose arrays stay in the cache, and the most slopes in one.
_BLOCK, _BLOCK_SLOPES = 2**13, 2**19
_BLOCKS_IN_A_PIECE = 64


class _Units(NamedTuple):
    """L46's M, v, ω and r, as [centre, neuron], with the coordinate of v in front."""

    mean: Floats
    slopes: Floats
    drift: Floats
    rest: Floats


class _Layer(NamedTuple):
    """An affine map between neurons that are scaled to sizes from 1/2 to 1."""

    weights: Floats  # [input, output]
    sizes: Floats  # of the weights
    offsets: Floats
    rounding: Floats  # η·B

    def __call__(self, units: _Units) -> _Units:
        """L46.1."""
        d, _, inputs = units.slopes.shape
        return _Units(
            units.mean @ self.weights + self.offsets,
            (units.slopes.reshape(-1, inputs) @ self.weights).reshape(d, -1, len(self.offsets)),
            units.drift @ self.sizes + self.rounding,
            units.rest @ self.sizes + self.rounding,
        )


class _Job(NamedTuple):
    """All that a sum needs. It is sent to other processes."""

    layers: list[_Layer]
    centres: Centres
    shift: int  # the power of 2 that scales the inputs
    sigma: float
    kept: float  # 1 + c
    leak: float  # −c
    block: int


def _rounding(depth: int, inputs: int, d: int) -> float:
    """η of L47.3."""
    return (depth + 2) * (2 * inputs + d + 32) * ROUNDOFF


def _scaled(network: Arrays, sizes: wide.Wide) -> tuple[list[_Layer], wide.Wide]:
    """The layers, given the sizes of the inputs; and the size of the output."""
    d, layers = len(sizes.mantissas), []
    maps = [(network.theta, -network.b), *network.layers, (network.w[None], np.zeros(1))]
    etas = [_rounding(depth, W.shape[1], d) for depth, (W, _) in enumerate(maps, 1)]
    if sum(etas) > 1 / 1024:
        raise ArithmeticError("the network is too deep for the bound on rounding")
    for (W, W0), eta in zip(maps, etas, strict=True):
        inputs, sizes = sizes, wide.weighted(W, W0, sizes)
        # A neuron of size 0 is 0, whatever its weight.
        weights = np.multiply(W.T, inputs.mantissas[:, None] > 0, order="C")
        np.ldexp(weights, inputs.exponents[:, None] - sizes.exponents, out=weights)
        offsets = np.ldexp(W0, -sizes.exponents)
        layers.append(_Layer(weights, np.abs(weights), offsets, eta * sizes.mantissas))
    return layers, sizes


def _spread_of(units: _Units) -> tuple[Floats, Floats]:
    """s and |z|."""
    deviation = np.sqrt(np.einsum("inj,inj->nj", units.slopes, units.slopes) + _TINY)
    return deviation, np.abs(units.mean) / deviation


def _delta(units: _Units, distance: Floats) -> Floats:
    """δ of L46."""
    mean, _, drift, rest = units
    crossing = normal.root_of_tail(distance / 2) + rest / (2 * np.abs(mean) + _TINY)
    away: Floats = (mean > 0) * drift + rest * crossing
    return np.minimum((drift + rest) / 2, away)


def _activated(job: _Job, units: _Units, is_first: bool) -> _Units:
    """L46.2. In the first layer ω = r is only rounding, and stays as it is."""
    mean, slopes, drift, rest = units
    deviation, distance = _spread_of(units)
    ramp, tail, spread = normal.tails(distance)
    return _Units(
        job.kept * (np.maximum(mean, 0) + deviation * ramp) + job.leak * mean,
        (job.kept * np.abs((mean > 0) - tail) + job.leak) * slopes,
        drift if is_first else job.kept * _delta(units, distance) + job.leak * drift,
        rest + job.kept * deviation * spread,
    )


def _last_means(job: _Job, units: _Units, is_second: bool) -> tuple[Floats, Floats]:
    """The middle and the radius of L46.3's bounds."""
    mean, _, drift, rest = units
    deviation, distance = _spread_of(units)
    middle = np.maximum(mean, 0) + deviation * normal.tails(distance)[0]
    delta = _delta(units, distance)
    low, high = np.maximum(np.maximum(middle - delta, mean - drift), 0), middle + delta
    if is_second:
        root = np.sqrt(mean * mean + deviation * deviation + rest * rest)
        high = np.minimum(high, (mean + root) / 2 + drift)
    half = job.kept / 2
    return half * (low + high) + job.leak * mean, half * (high - low) + job.leak * drift


def _block_sums(job: _Job, ranks: range) -> tuple[float, float]:
    points, masses = job.centres(np.arange(ranks.start, ranks.stop))
    first, *hidden, output = job.layers
    mean = np.ldexp(points, -job.shift) @ first.weights + first.offsets
    units = _Units(mean, job.sigma * first.weights[:, None], first.rounding, first.rounding)
    for layer in hidden:
        units = layer(_activated(job, units, layer is hidden[0]))
    middle, radius = _last_means(job, units, len(hidden) == 1)
    means, errors = (middle @ output.weights)[:, 0], (radius @ output.sizes)[:, 0] + output.rounding
    return math.fsum((masses * means).tolist()), math.fsum((np.abs(masses) * errors).tolist())


def _piece_sums(job: _Job, ranks: range) -> list[tuple[float, float]]:
    require_default_modes()  # a caller's `progress` runs between the pieces
    with np.errstate(all="raise", under="ignore"):
        return [_block_sums(job, block) for block in _cut(ranks, job.block)]


def _cut(ranks: range, size: int) -> list[range]:
    return [ranks[start : start + size] for start in range(0, len(ranks), size)]


def gap_bounds(
    network: Arrays,
    factor: Factor,
    sigma: arb,
    c_minus: Fraction,
    chosen: Sum,
    spread: Spread = map,
) -> tuple[Bounds, arb]:
    """Bounds on the gap, and about the network's size B."""
    require_default_modes()
    d, k, widest, width = chosen.d, chosen.k, max(chosen.widths), to_double(sigma)
    inputs = wide.sizes(np.full(d, float(max(map(abs, factor.centres))) + width))
    shift = int(inputs.exponents[0])
    with np.errstate(all="raise", under="ignore"):
        layers, size = _scaled(network, inputs)
    job = _Job(
        layers,
        (SortedCentres if chosen.is_sorted else AllCentres)(factor, d),
        shift,
        math.ldexp(width, -shift),
        float(1 + c_minus),
        float(-c_minus),
        max(1, min(_BLOCK // widest, _BLOCK_SLOPES // (d * widest))),
    )
    pieces = _cut(range(chosen.centres), job.block * _BLOCKS_IN_A_PIECE)
    with precision(128):
        middle = radius = arb(0)
        blocks = spread(partial(_piece_sums, job), pieces)
        for mean, error in (sums for piece in blocks for sums in piece):
            middle, radius = middle + mean, radius + error
        scale, mantissa = power_of_two(int(size.exponents[0])), arb(size.mantissas[0])
        radius += mantissa * _summing(d, k, len(layers))
        ends = Bounds((middle - radius) * 2 * scale, (middle + radius) * 2 * scale)
        return ends, mantissa * scale


def _summing(d: int, k: int, depth: int) -> float:
    """What the masses and the sum over centres add, in units of B (L47.4)."""
    return (2 * d + 5 * k + 16) * depth * ROUNDOFF
