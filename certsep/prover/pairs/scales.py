"""A pair's σ and ℓ at any precision, whether given or the paper's."""

from collections.abc import Callable
from functools import lru_cache

from flint import arb, ctx

from ...format.limits import DEFAULT_EPSILON, DEFAULT_X0
from ...format.pairs import ProductPair
from ...inputs.parameters import Exact
from ..arithmetic.balls import Real, given, precision
from .constants import parity_sigma, sine_sigma


@lru_cache(maxsize=16)
def _kept(width: Callable[[int], arb], d: int, words: int) -> arb:
    with precision(64 * words):
        return width(d)


def _papers(width: Callable[[int], arb], d: int) -> Real:
    """σ_d. The last few are kept, as every neuron and every attempt asks for it again."""
    return lambda: _kept(width, d, (ctx.prec + 63) // 64)


def parity_width(law: ProductPair) -> Real:
    """A product pair's σ, by default the paper's."""
    if law.sigma is not None:
        return given(law.sigma)
    if (law.x0, law.epsilon) == (DEFAULT_X0, DEFAULT_EPSILON):
        return _papers(parity_sigma, law.d)
    return lambda: parity_sigma(law.d, law.x0, law.epsilon)


def sine_scales(d: int, sigma: Exact | None, ell: Exact | None) -> tuple[Real, Real]:
    """The sine pair's σ and ℓ, by default the paper's."""
    width = _papers(sine_sigma, d) if sigma is None else given(sigma)
    return width, (lambda: arb(d).sqrt()) if ell is None else given(ell)
