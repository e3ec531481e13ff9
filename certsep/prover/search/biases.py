"""The best bias of the alternating neuron at an odd d, for any factor. It proves nothing."""

import math

import numpy as np

from ..arithmetic.elementary import Complexes, Floats
from .optimisers import maximiser

_POINTS, _KEPT, _SPLIT = 2048, 128, 8
_PERIODS = 8  # of the two nearest centres, past which 1/u² leaves little
_NEGLIGIBLE_NATS = 12


def _quadrature(terms: list[tuple[float, float]], d: int, s: float) -> tuple[Floats, Complexes]:
    """Nodes u, and weights for which Y_d of L7 is about a multiple of |Re Σ weight·exp(−iuβ)|."""
    centres, masses = np.array(terms).T
    end = min(math.sqrt(d * len(terms)) + 8, _PERIODS * math.tau * s / np.diff(centres).min()) / s
    step = end / _POINTS
    nodes = (np.arange(_POINTS) + 0.5) * step
    while True:
        values = np.exp(1j * np.outer(nodes, centres)) @ masses
        logs = d * np.log(np.abs(values) + 1e-300) - (s * nodes) ** 2 / 2 - 2 * np.log(nodes)
        kept = np.flatnonzero(logs > logs.max() - _NEGLIGIBLE_NATS)
        if len(kept) > _KEPT or step < 1e-9 * end:
            return nodes[kept], np.exp(logs[kept] - logs.max() + 1j * np.angle(values[kept]))
        # The peaks are narrow, so the best nodes and their neighbours are split.
        best, step = np.argsort(logs)[-2 * _KEPT :], step / _SPLIT
        nodes = (nodes[best, None] + (np.arange(_SPLIT) - (_SPLIT - 1) / 2) * step).ravel()


def best_bias(
    terms: list[tuple[float, float]], d: int, s: float, middle: float, in_norm: bool
) -> float:
    """About the β at which Y_d is largest, or Y_d/√(d+β²). The centres are given from `middle`."""
    with np.errstate(all="ignore"):
        nodes, weights = _quadrature(terms, d, s)
        period = math.tau / float(np.average(nodes, weights=np.abs(weights)))

        def heights(betas: Floats) -> Floats:
            gaps = np.abs((np.exp(-1j * np.outer(betas, nodes)) @ weights).real)
            return gaps / np.hypot(math.sqrt(d), betas + middle) if in_norm else gaps  # type: ignore[no-any-return]

        step, reach = period / 24, terms[-1][0]
        around = np.unique(np.rint(np.array([c for c, _ in terms]) / step))
        places = np.unique(np.add.outer(around, np.arange(-10, 11))) * step
        trials = np.concatenate((places, np.linspace(-reach, reach, 65)))
        start = float(
            trials[np.argmax(np.concatenate([heights(x) for x in np.array_split(trials, 16)]))]
        )
        found = maximiser(
            lambda x: heights(np.array([x]))[0], start - step, start + step, step / 200
        )
        return max([start, float(found)], key=lambda x: heights(np.array([x]))[0])
