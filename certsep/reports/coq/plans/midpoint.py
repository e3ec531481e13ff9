"""The step and the nodes of the midpoint rule for one neuron on the parity pair."""

import math
from collections.abc import Sequence
from fractions import Fraction

from ..steps import Nat

# `midpoint_rule` bounds each coordinate's factor by 77/100.
LOG_FACTOR = math.log(0.77)


def short_fraction(x: float, bits: int = 12) -> Fraction:
    """A dyadic fraction of so many bits, just nearer to 0 than x."""
    mantissa, exponent = math.frexp(x)
    return Fraction(int(mantissa * 2**bits), 2**bits) * Fraction(2) ** exponent


def midpoint(
    direction: Sequence[tuple[float, int]],
    b: float,
    sigma: float,
    log_error: float,
    far: float = 1.5,
    log_factor: float = LOG_FACTOR,
) -> tuple[Fraction, Nat, Nat]:
    """A `plan` of Digits/Neuron.v, whose two remainders add up to at most exp(log_error).

    `direction` lists each coordinate with its multiplicity. Rounding adds about
    nodes² · 2^-bits of the largest term. No centre is past `far` in size.
    """
    d = sum(times for _, times in direction)
    width = sigma * math.sqrt(sum(times * x * x for x, times in direction))
    reach = far * sum(times * abs(x) for x, times in direction) + abs(b)
    margin = math.sqrt(2 * max(math.log(16 * width) - log_error, 1))
    step = short_fraction(math.pi / (reach + margin * width))
    last = math.sqrt(2 * max(math.log(6 / step) + d * log_factor - log_error, 1))
    nodes = math.ceil(last / (2 * step * width))
    return step, Nat((nodes - 1).bit_length()), Nat(nodes)
