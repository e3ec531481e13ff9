"""Every float of the checker. A plan picks a method, a precision, a step or a number of terms.

Nothing here is trusted: a plan takes and returns only numbers, through `planning.ask`, and a bad
one widens an interval or fails a `require`. `nats` is a target: an error near e^−nats.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from typing import Any

import gmpy2  # type: ignore[import-untyped]

from certsep.format.limits import MAX_DIGITS

NATS_PER_DIGIT = math.log(10)


def working_digits(d: int, digits: int) -> int:
    """Enough for σ_d at the format's slack, and for all that follows."""
    return digits + 2 * len(str(d)) + 24


def statement_digits(digits: int) -> int:
    """Past the format's slack by enough for a power of 10^9. Only κ has more than MAX_DIGITS."""
    return min(max(digits, 30), MAX_DIGITS) + 28


def target(digits: int) -> float:
    """The relative error that series aim for: a thousandth of the format's slack."""
    return (digits + 6) * NATS_PER_DIGIT


def terms_needed(ratio: Callable[[int], float], nats: float, limit: float) -> int:
    """The first n at which t_n = t_{n−1}·ratio(n) is e^−nats of the largest term, or the limit."""
    n, fall = 0, 0.0
    while fall > -nats and n < limit:
        n += 1
        fall += math.log(ratio(n) + 1e-300)
        if fall > 0:
            fall = 0
    return n


def ramp_terms(z: float, nats: float) -> int:
    """The N of L3.2, or 0 where the bound of L3.1 is enough."""
    if z * z > 2 * nats:
        return 0
    peak, log_x = max(0, int(z * z - 1) // 2), math.log(z * z / 2 + 1e-300)

    def log_inverse(k: int) -> float:
        """−log t_k, but for a constant."""
        return math.lgamma(k + 1.5) - k * log_x

    return bisect_left(range(int(10 * nats)), log_inverse(peak) + nats, peak + 1, key=log_inverse)


def root_bracket(log_a: Any, bits: int) -> tuple[int, int]:
    """Multiples of 2^−bits on both sides of the root of L2, by Newton's method in MPFR."""
    with gmpy2.context(precision=bits + 8):
        z = gmpy2.sqrt(2 * log_a + 3)  # Above the root, if A > 1/2.
        for _ in range(3 + bits.bit_length()):
            z -= (step := (z * z / 2 + gmpy2.log(z) - log_a) / (z + 1 / z))
            if step * step * 2 ** (bits + 8) < z * z:  # The next would be below a rounding.
                break
        room = 1 + int(32 * z)  # A few roundings.
        return int(z * 2**bits) - room, int(z * 2**bits) + room
