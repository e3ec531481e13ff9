"""The densities of both pairs, in floating point. docs/networks.md describes the laws."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..format.errors import InputError, quoted
from ..format.pairs import Factor
from ..inputs import parameters
from ..inputs.arrays import Floats, real_array
from ..inputs.factors import EntriesLike, read_factor
from ..inputs.parameters import NumberLike
from .samplers import scales

_SIGNS = {"mu": 1, "nu": -1, "difference": 0}
_BATCH_ENTRIES = 2**18
# Below this k = ℓ/σ, |kZ| exceeds π with a probability under 1e-18. On its own side of it, each
# series of `_mean_absolute_sine` then leaves less than that after these terms.
_SLOW_WAVE, _TERMS = 0.35, 14


def _mean_absolute_sine(k: float) -> float:
    """E|sin kZ|: as E sin k|Z| in powers of k, or else by the Fourier series of |sin|."""
    if k < _SLOW_WAVE:
        terms = (k * (-k * k) ** n / math.prod(range(1, 2 * n + 2, 2)) for n in range(_TERMS))
        return math.sqrt(2 / math.pi) * math.fsum(terms)
    waves = (math.exp(-2 * (n * k) ** 2) / (4 * n * n - 1) for n in range(1, _TERMS + 1))
    return (2 - 4 * math.fsum(waves)) / math.pi


def _parity(x: Floats, sign: int, sigma: float, factor: Factor) -> tuple[Floats, Floats]:
    """ρ^± = A(1 ± Πrᵢ) and ρ = 2AΠrᵢ, where A is the density of all the centres' mixture, and rᵢ is
    the mean sign of a centre's mass, given xᵢ. Returns log A, and the factor after A.
    """
    centres, masses = np.array(factor, dtype=np.float64)
    nearest = centres[np.searchsorted((centres[:-1] + centres[1:]) / 2, x)]
    # The log of each centre's Gaussian over the nearest one's, on a last axis.
    offset, steps = (x - nearest)[..., None], centres - nearest[..., None]
    logs = steps * (2 * offset - steps) / (2 * sigma * sigma)
    weights = np.exp(logs)
    plus, minus = weights @ masses.clip(0), weights @ (-masses).clip(0)
    total, peak = plus + minus, -(((x - nearest) / sigma) ** 2) / 2
    log_mixture = (peak + np.log(total / (math.sqrt(2 * math.pi) * sigma))).sum(axis=1)
    # rᵢ and log |rᵢ|, in whichever forms cancel least. The masses add up to 0.
    means = np.where(logs.min(axis=-1) > -1, np.expm1(logs) @ masses, plus - minus) / total
    sizes = np.log(np.abs(means))
    log_size = np.where(sizes < -1, sizes, np.log1p(-2 * np.minimum(plus, minus) / total)).sum(
        axis=1
    )
    signs = np.sign(means).prod(axis=1)
    if not sign:
        return log_mixture + log_size, 2 * signs
    return log_mixture, np.where(signs == sign, 1 + np.exp(log_size), -np.expm1(log_size))


def _sine(x: Floats, sign: int, sigma: float, ell: float) -> tuple[Floats, Floats]:
    """The log of the Gaussian ξ, and the factor after ξ (31)."""
    log_gaussian = (math.log(sigma / math.sqrt(2 * math.pi)) - (sigma * x) ** 2 / 2).sum(axis=1)
    wave = 2 * np.sin(ell * x[:, 0])
    if not sign:
        return log_gaussian, wave
    return log_gaussian, 1 - _mean_absolute_sine(ell / sigma) + np.maximum(sign * wave, 0)


def density(
    pair: Literal["parity", "sine"],
    which: Literal["mu", "nu", "difference"],
    x: ArrayLike,
    *,
    sigma: NumberLike | None = None,
    ell: NumberLike | None = None,
    centres: EntriesLike | None = None,
    masses: EntriesLike | None = None,
) -> Floats:
    """The density of μ_d or ν_d, or their difference ρ_d, at each row of an (n, d) array.

    One point of d numbers gives one value. These are the laws that `sample` draws from.
    """
    parameters.require_pair(pair, ell)
    if not isinstance(which, str) or which not in _SIGNS:
        raise InputError(f"which must be 'mu', 'nu' or 'difference', not {quoted(which)}")
    given = real_array("x", x)
    if given.ndim not in (1, 2) or not given.shape[-1]:
        raise InputError(f"x must be a point or an (n, d) array, not of the shape {given.shape}")
    if not np.isfinite(given).all():
        raise InputError("x holds NaN or an infinity")
    factor = read_factor(centres, masses, pair)
    points, sign = np.atleast_2d(given), _SIGNS[which]
    width, frequency = scales(pair, points.shape[1], sigma, ell)
    values, rows = (
        np.empty(len(points)),
        max(1, _BATCH_ENTRIES // (points.shape[1] * len(factor.centres))),
    )
    with np.errstate(all="ignore"):
        for start in range(0, len(points), rows):
            # Every density is 0 this far out, and no square overflows.
            batch = np.clip(points[start : start + rows].astype(np.float64), -1e100, 1e100)
            logs, factors = (
                _parity(batch, sign, width, factor)
                if pair == "parity"
                else _sine(batch, sign, width, frequency)
            )
            values[start : start + rows] = np.sign(factors) * np.exp(logs + np.log(np.abs(factors)))
    return values if given.ndim == 2 else values[0]
