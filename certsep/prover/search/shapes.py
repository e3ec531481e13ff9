"""A search among the networks of small_networks.py, in floats. It proves nothing."""

import math

import numpy as np
from numpy.typing import NDArray

from ..rules.layers.balls import signed_centres
from .optimisers import simplex_maximiser

_Floats = NDArray[np.float64]
_COORDINATES = np.array([-3, -1, 1, 3])
# Enough to settle within about 0.1% of a local optimum, as tried for d ≤ 24 and σ ≤ 1.
_EVALUATIONS = 500


def _gaussian(z: _Floats) -> tuple[_Floats, _Floats]:
    """Φ(−|z|) and R(−|z|)."""
    t = np.minimum(np.abs(z), 30)
    scaled = (t / math.sqrt(2)).ravel().tolist()
    survival = np.fromiter(map(math.erfc, scaled), np.float64, t.size).reshape(t.shape) / 2
    return survival, np.exp(-t * t / 2) / math.sqrt(math.tau) - t * survival


def _neuron(y: _Floats, deviation: float) -> _Floats:
    """The mean, the slope and the rest of L30, stacked."""
    survival, ramp = _gaussian(y / deviation)
    variance = survival - np.abs(y) / deviation * ramp - ramp**2 - survival**2
    slope, rest = np.where(y > 0, 1 - survival, survival), np.sqrt(np.maximum(variance, 0))
    return np.array([np.maximum(y, 0) + deviation * ramp, slope, deviation * rest])


def improved(d: int, sigma: float, start: tuple[float, ...]) -> tuple[float, ...]:
    """A shape near `start` with a larger bound."""
    centres = list(signed_centres(d, True))
    counts = np.array([[centre.count(x) for x in _COORDINATES] for centre, _ in centres])
    masses = np.array([2 * count / 4**d for _, count in centres])
    # The first layer sees only S and one coordinate.
    doubled_sums, place = np.unique(counts @ _COORDINATES, return_inverse=True)
    sums, root = doubled_sums / 2, math.sqrt(d)

    def bound(shape: tuple[float, ...]) -> float:
        gamma, b, w1, b1, w2, b2 = shape
        length = math.sqrt(1 - 2 * gamma + d * gamma**2)
        own = _neuron(_COORDINATES / 2 - gamma * sums[:, None] - b, sigma * length)[:, place]
        up, down = _neuron(np.array([sums - b1, -sums - b2]), sigma * root).swapaxes(0, 1)[
            ..., place
        ]
        mean, slope, rest = (own * counts).sum(axis=2)
        m, r = mean - w1 * up[0] - w2 * down[0], rest + abs(w1) * up[2] + abs(w2) * down[2]
        gradient = own[1] + (w2 * down[1] - w1 * up[1] - gamma * slope)[:, None]
        s = sigma * np.sqrt((counts * gradient**2).sum(axis=1)) + 1e-30
        normal = np.maximum(m, 0) + s * _gaussian(m / s)[1]
        low = np.maximum(np.maximum(m, 0), normal - r / 2)
        high = np.minimum(normal + r / 2, (m + np.sqrt(m * m + s * s + r * r)) / 2)
        size = abs(masses @ (low + high)) - np.abs(masses) @ (high - low)
        outer = abs(w1) * math.hypot(root, b1) + abs(w2) * math.hypot(root, b2)
        return float(size / 2 / (d * math.hypot(length, b) + outer))

    with np.errstate(all="ignore"):
        return simplex_maximiser(bound, start, (0.01, 0.05, 0.1, 0.1, 0.1, 0.1), _EVALUATIONS)
