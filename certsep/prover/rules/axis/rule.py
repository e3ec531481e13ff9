"""The rule of L37: its weight and its remainders. Here θ is a unit vector."""

import math
from functools import cache

from flint import arb

from ...arithmetic.balls import power_of_two, precision
from ...pairs.constants import kappa


@cache
def _log_kappa() -> arb:
    with precision(64):
        return kappa().log()


def weight(d: int, power: int, pitch: arb) -> arb:
    """What multiplies the sum W, for nodes at the odd multiples of `pitch`."""
    sign = -1 if (d - power - 1) % 4 >= 2 else 1
    return sign * math.factorial(power) * power_of_two(2 - d) / (arb.pi() * pitch**power)


def pitch_for(step: float) -> arb:
    """p, when each ξ is `step` times its coordinate."""
    return arb.pi() * (4 * step)


def wave_and_decay(pitch: arb, sigma: arb, b: arb) -> tuple[arb, arb]:
    """η and λ."""
    scaled = sigma * pitch
    return b * pitch / (2 * arb.pi()), scaled * scaled / (2 * arb.const_log2())


def far_height(d: int, sigma: arb, end: arb, y: arb) -> arb:
    """L37.3: a bound on H over the part of the line Im t = −y that is beyond `end`."""
    scaled = sigma * end
    return 2 * (_log_kappa() * d + y * y * 0.75 - scaled * scaled / 2).exp()


def far_nodes(d: int, power: int, sigma: arb, end: arb) -> arb:
    """L37.1: a bound on what the nodes beyond `end` add."""
    scaled = sigma * end
    height = (_log_kappa() * d - scaled * scaled / 2).exp()
    return 2 * math.factorial(power - 1) * height / (arb.pi() * end**power)


def aliasing(power: int, sigma: arb, clearance: arb) -> arb:
    """L37.2: a bound on all images that are `clearance` times σ past the last centre."""
    if not clearance > 0:
        return arb.pos_inf()
    decay = (clearance * clearance / -2).exp()
    return 3 * math.factorial(power) * (sigma / clearance) ** power * decay / clearance


def strip_aliasing(power: int, sigma: arb, height: arb, y: arb, distance: arb) -> arb:
    """L37.3, where H ≤ `height` on the line Im t = −y, and `distance` is L − b."""
    if not distance > 0:
        return arb.pos_inf()
    lifted = height * (sigma * sigma * y * y / 2).exp()
    return math.factorial(power) * lifted / (y**power * (y * distance).expm1())


def dropped_nodes(power: int, height: arb, pitch: arb) -> arb:
    """L37.4: a bound on what any nodes add at which H ≤ `height`."""
    return math.factorial(power) * height / pitch**power
