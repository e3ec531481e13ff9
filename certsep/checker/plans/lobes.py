"""The plan of the midpoint rule on the lobes (L9)."""

import math
from fractions import Fraction
from typing import Any

_PEAK = math.acos(1 / 3)  # Where m is largest.
_BISECTIONS = 80  # A peak can be at u = 1e-9, and should have a float's digits.


def _peak(lobe: int, decay: float) -> float:
    """How far into the lobe log|m(u)| − decay·u²/2 is largest."""
    left, right = 0.0, math.pi
    for _ in range(_BISECTIONS):
        middle = (left + right) / 2
        u = lobe * math.pi + middle
        sine = math.sin(middle) * (-1) ** lobe
        rising = (3 * math.cos(u) - 1) / (2 * sine) > decay * u
        left, right = (middle, right) if rising else (left, middle)
    return right


def lobes(n: int, size: float, beta: Fraction, nats: float) -> tuple[Any, ...]:
    """A `Lobes` for γ_n(size, β), with an error near e^−nats of its largest value over β."""
    nats += math.log(n)
    period = 2 * math.ceil((beta + math.sqrt((3 * n + 5.2 * size**2) * nats)) / 2)  # By L9.2.
    count = math.ceil(math.sqrt(2 * nats / size**2 + _PEAK**2) / math.pi)  # By L9.4.
    peaks = [_peak(lobe, size**2 / n) for lobe in range(count)]
    u = peaks[0]
    log_height = n * math.log(math.sin(u) * math.cos(u / 2)) - (size * u) ** 2 / 2
    scale = round(log_height / math.log(10))
    log_top = log_height - scale * math.log(10) - 2 * math.log(u)
    # log f is concave enough to fall by `nats` within half this many nodes of its peak.
    reach = math.ceil(period / math.pi * math.sqrt(2 * nats / (1.25 * n + size**2))) + 2
    starts = [min(int(peak * period / (2 * math.pi)), period // 2 - 1) for peak in peaks]
    return period, u, scale, starts, reach, log_top - nats
