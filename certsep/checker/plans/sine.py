"""Plans for the sine pair. As in the proofs, x = K² and y = 1/σ²."""

import math
from decimal import Decimal
from typing import NamedTuple

from certsep.format.errors import FormatError

from ..interval import Interval, Precision
from . import NATS_PER_DIGIT, target, terms_needed, working_precision

# Three times the prover's limit on L19's terms. Past 100 digits, a term's cost grows like W^1.5.
_MOST_TERMS, _MOST_TERMS_PER_DIGIT = 300_000, 90
_ROUGH_NATS = 5  # L20 is worth trying if its error is below e^−5.


def profile_plan(
    d: int, digits: int, sigma: Interval, ell: Interval, biases: list[Decimal]
) -> tuple[Precision, float]:
    """The precision, and the absolute error that g needs at these biases, or refuse the work."""
    k, z = (ell / sigma).estimate(), sigma.estimate() * max([0, *map(float, biases)])
    if z * z / 2 > 5 * (digits + 13):
        raise FormatError("witness: sigma times a bias is past the checker's limit on work")
    # g and g′ are near φ(z)·min(K, 1/K)², and g′ is nearly 0 at b₁ and b₂.
    small = z * z / 2 + 2 * abs(math.log(k))
    # The terms of L14.4 are as large as e^(z²/2), and those of L19 cancel by a factor of y.
    lost = small + z * z / 2 + 2 * abs(math.log(sigma.estimate()))
    return working_precision(d, digits + int(lost / NATS_PER_DIGIT)), target(digits) + small + 16


def moment_terms(k: Interval, z: Interval, nats: float) -> int:
    """The N of L14.4, for an absolute error near e^−nats."""
    angle, square = (k * z).estimate(), z.estimate() ** 2
    nats += square / 2
    terms = terms_needed(lambda j: angle / j + math.sqrt(square / j), nats, 10 * nats)
    return max(terms + 2, math.ceil(2 * (angle + square)))


class Window(NamedTuple):
    """The terms of L19 that are computed: those after `start`, up to `terms`."""

    start: int
    terms: int


def _asymptotic_nats(d: int, x: float, y: float) -> float:
    """The accuracy that L20 can reach. Its second error is above the least value of its first."""
    if d < 3 or x < 2 * d + 6:
        return 0
    log_gamma = -math.log1p(2 / y)
    log_scale = math.log(y) + log_gamma / 2 + math.lgamma(d / 2) - (d + 3) / 2 * math.log(x) - 2
    second = x / 2 + log_scale - 2 * math.log(y + 2)
    return min(second, 2 * x / (y + 2) + d / 2 * log_gamma - 2 * math.log(x))


def _window(d: int, x: float, y: float, nats: float, limit: float) -> Window | None:
    """The terms within e^−nats of the largest, unless they are more than the limit."""
    peak = max(0, math.floor(x - d / 2))
    nats += math.log1p(x) / 2
    above = terms_needed(lambda j: x / (peak + j - 1 + d / 2), nats, limit)
    # A skipped bracket counts as π, far above its value. An error in U or V only halves in a step.
    nats += 2 * abs(math.log(y)) + 2 * math.log1p(x)
    below = terms_needed(lambda j: max(0.5, (peak - j + d / 2) / x), nats, min(peak, limit))
    return Window(peak - below, peak + above) if below + above < limit else None


def mmd_plan(d: int, square: Interval, inverse: Interval, digits: int) -> Window | int:
    """A window of L19 or the N of L20, whichever is cheaper, or refuse the work."""
    x, y, nats = square.estimate(), inverse.estimate(), target(digits)
    limit = _MOST_TERMS / (1 + (digits / 100) ** 1.5) + _MOST_TERMS_PER_DIGIT * digits
    reach, terms = _asymptotic_nats(d, x, y), 0
    if reach > _ROUGH_NATS:
        terms = terms_needed(lambda j: (d + 1 + 2 * j) / x, min(nats, reach) + 5, (x - d) / 2)
    if reach > nats:
        limit = min(limit, terms**2 / 10)  # As measured.
    plan = _window(d, x, y, nats, limit) or terms
    if not plan:
        raise FormatError("quantities.mmd: its series is past the checker's limit on work")
    return plan
