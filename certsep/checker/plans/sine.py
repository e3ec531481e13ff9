"""Plans for the sine pair. As in the proofs, x = K² and y = 1/σ²."""

import math
from decimal import Decimal

from certsep.format.errors import FormatError

from . import NATS_PER_DIGIT, target, terms_needed, working_digits

# Three times the prover's limit on L19's terms. Past 100 digits, a term's cost grows like W^1.5.
_MOST_TERMS, _MOST_TERMS_PER_DIGIT = 300_000, 90
_MOST_TANGENT_TERMS = 200_000  # Twice what the largest x and digits need.
_ROUGH_NATS = 5  # An asymptotic series is worth trying if its error is below e^−5.


def scale_digits(d: int, digits: int) -> int:
    """For σ and ℓ. It is what the paper's own need in `profile_plan`, unless d is large."""
    return working_digits(d, digits + 12)


def profile_plan(
    d: int, digits: int, sigma: float, k: float, biases: tuple[Decimal, ...]
) -> tuple[int, float]:
    """The digits, and the absolute error that g needs at these biases, or refuse the work."""
    z = sigma * max([0, *map(float, biases)])
    if z * z / 2 > 5 * (digits + 13):
        raise FormatError("witness: sigma times a bias is past the checker's limit on work")
    # g and g′ are near φ(z)·min(K, 1/K)², and g′ is nearly 0 at b₁ and b₂.
    small = z * z / 2 + 2 * abs(math.log(k))
    # The terms of L14.4 are as large as e^(z²/2), and those of L19 cancel by a factor of y.
    # Their gains and losses also carry the error of w_j, which grows like x.
    lost = small + z * z / 2 + 2 * abs(math.log(sigma)) + math.log(20 + 20 * min(k * k, 1e9))
    return working_digits(d, digits + int(lost / NATS_PER_DIGIT)), target(digits) + small + 16


def dawson_terms(k: float, nats: float) -> tuple[bool, int]:
    """Whether to use L17.2 and not L17.1, and its N."""
    x = k**2 / 2
    if x / 2 - math.log(x) > nats:
        return True, terms_needed(lambda j: 2 * j / x, nats, x / 2)
    return False, terms_needed(lambda j: x / j, nats, 20 * nats)


def moment_terms(k: float, z: float, nats: float) -> int:
    """The N of L14.4, for an absolute error near e^−nats."""
    angle, square = k * z, z * z
    nats += square / 2
    terms = terms_needed(lambda j: angle / j + math.sqrt(square / j), nats, 10 * nats)
    return max(terms + 2, math.ceil(2 * (angle + square)))


def envelope_terms(k: float, z: float) -> int:
    """The same for L15's third hypothesis, whose two sides differ by about 1/K⁴."""
    return moment_terms(k, z, 10 * NATS_PER_DIGIT + 4 * abs(math.log(k)))


# A lemma and its N; then the last term that L19 only bounds, or whether L41 sums its second J.
Method = tuple[int, int, int]


def _asymptotic(d: int, x: float, y: float, nats: float) -> tuple[float, Method]:
    """The accuracy that L20 or L41 can reach, and how.

    In each, the least value of the error that depends on N is below the one with e^−x/2 or e^−x/4.
    """
    log_gamma, drop = -math.log1p(2 / y), 2 * x / (y + 2)
    log_scale = log_gamma / 2 + math.lgamma(d / 2) - (d + 3) / 2 * math.log(x) - 2  # log S′

    def terms(base: int, goal: float) -> int:
        """For the error base^N·(n+2)_N/x^N."""
        return terms_needed(lambda j: base * (d / 2 + 1 + j) / x, goal + 5, x / base - d / 2)

    one = two = 0.0
    if d >= 3 and x > 2 * d + 6:
        one = x / 2 + log_scale + math.log(y) - 2 * math.log(y + 2)
        one = min(one, drop + d / 2 * log_gamma - 2 * math.log(x))
    lost = max(0, -math.log(drop))  # The two series of L41 nearly cancel if `drop` is small.
    both = y > 3 and drop + log_scale < nats + lost + 5
    if x > 4 * d + 12:
        two = min(x / 4 + log_gamma, math.inf if both else drop) + log_scale - lost
    if one >= min(two, nats):
        return one, (20, terms(2, min(one, nats)), 0)
    return two, (41, terms(4, min(two, nats) + lost), int(both))


def _window(d: int, x: float, y: float, nats: float, limit: float) -> Method | None:
    """The terms within e^−nats of the largest, unless they are more than the limit."""
    peak = max(0, math.floor(x - d / 2))
    nats += math.log1p(x) / 2
    above = terms_needed(lambda j: x / (peak + j - 1 + d / 2), nats, limit)
    # A skipped bracket counts as π, far above its value. An error in U or V only halves in a step.
    nats += 2 * abs(math.log(y)) + 2 * math.log1p(x)
    below = terms_needed(lambda j: max(0.5, (peak - j + d / 2) / x), nats, min(peak, limit))
    return (19, peak + above, peak - below) if below + above < limit else None


def tangent_plan(d: int, x: float, y: float, digits: int) -> tuple[int, int, int]:
    """The digits that L50's cancellation costs; the last term that it only bounds; and its N."""
    # L50 bounds a term by C_j·w_j, and the sum can be as small as y²/x² of the largest w_j.
    lost = math.log(2 + y * (1 + 3 * x + 40 * digits)) + 2 * (max(0, -math.log(y)) + math.log1p(x))
    _, terms, start = _window(d, x, y, target(digits) + lost, _MOST_TANGENT_TERMS) or (19, 1, 0)
    return int(lost / NATS_PER_DIGIT), start, terms


def mmd_plan(d: int, x: float, y: float, digits: int) -> Method:
    """The cheapest way to D_H, given x and y, or refuse the work."""
    nats = target(digits)
    limit = _MOST_TERMS / (1 + (digits / 100) ** 1.5) + _MOST_TERMS_PER_DIGIT * digits
    reach, series = _asymptotic(d, x, y, nats)
    if reach > nats:
        limit = min(limit, series[1] * (1 + series[1] / 60))  # As measured.
    window = _window(d, x, y, nats, limit)
    if window is None and reach < _ROUGH_NATS:
        raise FormatError("quantities.mmd: its series is past the checker's limit on work")
    return window or series
