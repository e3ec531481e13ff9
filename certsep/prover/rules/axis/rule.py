"""The rule of L37: its weight and its remainders. Here θ is a unit vector."""

import math

from flint import arb

from ...activations import Kernel
from ...arithmetic.balls import power_of_two
from .planning import Spectrum

NEAR_EDGE = 0.93  # The line that bounds the images is at most this share of the strip from 0.


def weight(d: int, power: int, quarter_turns: int, pitch: arb) -> arb:
    """What multiplies the sum W, for nodes at the odd multiples of `pitch`."""
    sign = -1 if quarter_turns % 4 >= 2 else 1
    return sign * math.factorial(power) * power_of_two(2 - d) / (arb.pi() * pitch**power)


def pitch_for(step: float) -> arb:
    """p, when each ξ is `step` times its coordinate."""
    return arb.pi() * (4 * step)


def far_nodes(spectrum: Spectrum, kernel: Kernel, d: int, sigma: arb, end: arb) -> arb:
    """L37.1: a bound on what the nodes beyond `end` add."""
    scaled, power = sigma * end, kernel.power
    height = (arb(spectrum.log_kappa) * d - scaled * scaled / 2).exp() * kernel.bound(arb(0), end)
    return 2 * math.factorial(power - 1) * height / (arb.pi() * end**power)


def aliasing(kernel: Kernel, sigma: arb, clearance: float) -> arb:
    """L37.2: a bound on all images that are `clearance` past the last centre."""
    if not clearance > 0:
        return arb.pos_inf()
    y = arb(min(clearance / (float(sigma) ** 2 + kernel.variance), NEAR_EDGE * kernel.strip))
    height = (sigma * sigma * y * y / 2).exp() * kernel.bound(y, arb(0))
    return 2 * math.factorial(kernel.power) * height / (y**kernel.power * (y * clearance).expm1())
