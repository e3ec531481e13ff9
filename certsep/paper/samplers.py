"""Samples of μ_d and ν_d for both pairs, in floating point. docs/networks.md has the laws."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..format import limits
from ..format.errors import InputError, quoted
from ..format.pairs import PAPER_FACTOR, Factor
from ..inputs import parameters
from ..inputs.factors import EntriesLike, read_factor
from ..inputs.parameters import NumberLike
from ..prover.arithmetic.balls import precision
from ..prover.pairs.constants import parity_sigma, sine_sigma
from ..system.processor import require_default_modes

# Of n·d: the result then takes 800 MB.
MAX_SAMPLE_ENTRIES = 10**8
_BATCH_ENTRIES = 2**20


def _centres(
    shape: tuple[int, ...], sign: int, factor: Factor, rng: np.random.Generator
) -> NDArray[np.float64]:
    """Rows of centres drawn from |w|, given that the product of their masses has this sign (8)."""
    centres, masses = np.array(factor, dtype=np.float64)
    negative = masses < 0
    index: NDArray[Any]
    if factor == PAPER_FACTOR:  # A seed gives the same points in every release.
        index = rng.integers(len(centres), size=shape, dtype=np.int8)
        other = len(centres) - 1 - index[:, 0]
    else:
        index = rng.choice(len(centres), shape, p=np.abs(masses))
        below, above = (rng.choice(len(centres), shape[0], p=(s * masses).clip(0)) for s in (-2, 2))
        other = np.where(negative[index[:, 0]], above, below)
    wrong = np.logical_xor.reduce(negative[index], axis=1) != (sign < 0)
    index[wrong, 0] = other[wrong]
    return np.take(centres, index)


def _tilt(
    first: NDArray[np.float64], sign: int, sigma: float, ell: float, rng: np.random.Generator
) -> None:
    """Turn Gaussian first coordinates into those of ρ⁺ or ρ⁻, with ξ the same Gaussian (31)."""
    wave = sign * np.sin(ell * first)
    kept = rng.random(len(first)) < np.abs(wave)
    first[:] = np.where(kept, np.sign(wave) * first, rng.standard_normal(len(first)) / sigma)


def _generator(seed: int | np.random.Generator | None) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise InputError(
            f"seed must be a whole number from 0 or a NumPy Generator, not {quoted(seed)}"
        ) from None


def scales(
    pair: str, d: int, sigma: NumberLike | None, ell: NumberLike | None
) -> tuple[float, float]:
    """σ and ℓ, which default to the paper's σ_d and √d."""
    require_default_modes()
    if sigma is None:
        with precision(128):
            width = float(parity_sigma(d) if pair == "parity" else sine_sigma(d))
    else:
        width = float(parameters.positive("sigma", sigma))
    return width, d**0.5 if ell is None else float(parameters.positive("ell", ell))


def sample(
    pair: Literal["parity", "sine"],
    which: Literal["mu", "nu"],
    d: NumberLike,
    n: NumberLike,
    *,
    sigma: NumberLike | None = None,
    ell: NumberLike | None = None,
    centres: EntriesLike | None = None,
    masses: EntriesLike | None = None,
    seed: int | np.random.Generator | None = None,
) -> NDArray[np.float64]:
    """Draw n independent points of μ_d or ν_d, as the rows of an (n, d) array.

    `sigma` and `ell` default to the paper's σ_d and √d. The sine pair's common part ξ, which the
    paper leaves free, is N(0, σ⁻²I). Calls with the same integer seed share their noise: pass one
    Generator to both for independent samples of μ_d and ν_d.
    """
    parameters.require_pair(pair, ell)
    if which not in ("mu", "nu"):
        raise InputError(f"which must be 'mu' or 'nu', not {quoted(which)}")
    size = parameters.integer("d", d, 1, limits.MAX_D)
    count = parameters.integer("n", n, 1, MAX_SAMPLE_ENTRIES)
    if count * size > MAX_SAMPLE_ENTRIES:
        raise InputError(f"n*d is past the limit of {MAX_SAMPLE_ENTRIES:,}: {count * size:,}")
    factor = read_factor(centres, masses, pair)
    width, frequency = scales(pair, size, sigma, ell)
    sign, rng = 1 if which == "mu" else -1, _generator(seed)

    points = rng.normal(scale=width if pair == "parity" else 1 / width, size=(count, size))
    rows = max(1, _BATCH_ENTRIES // size)
    for start in range(0, count, rows):
        batch = points[start : start + rows]
        if pair == "parity":
            batch += _centres(batch.shape, sign, factor, rng)
        else:
            _tilt(batch[:, 0], sign, width, frequency, rng)
    return points
