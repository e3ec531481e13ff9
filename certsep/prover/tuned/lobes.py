"""The diagonal's integral by the midpoint rule on the lobes of m (L9). It suits a large s."""

import math

from flint import acb, arb

from ..arithmetic.balls import LOG2, power_of_two, within
from ..arithmetic.refinement import unit_work
from ..pairs.constants import kappa
from .lattice import Method

_PEAK = math.acos(1 / 3)
# Nats for the sum of all that is cut, found by trial.
_SPARE_NATS = 4
# A lobe that is walked to the depth D has about 0.7·D nodes, and setting out costs 20 more. Each
# later lobe keeps about 0.6 as many, and a node takes 1.5 units of work. All are fits to timings.
_NODES_PER_NAT, _SETTING_OUT, _LATER_LOBES, _NODE_WORK = 0.7, 20, 0.6, 1.5


def _summit(n: int, s: float) -> float:
    """About where m(u)ⁿ exp(−s²u²/2) is largest, by Newton's method."""
    u = min(_PEAK, math.sqrt(n) / s)
    for _ in range(5):
        sin, cos = math.sin(u), math.cos(u)
        slope = n * (3 * cos - 1) / (2 * sin) - s * s * u
        step = slope / (n * (3 - cos) / (2 * sin * sin) + s * s)
        u += step
        if step * step * (n + s * s) < 1:
            break
    return u


def height(n: int, s: arb, near: float) -> arb:
    """H of L9.1, from the tangent at 0 < near < π."""
    u = arb(near)
    if not (u > 0 and u < arb.pi()):
        return arb.nan()
    sin, cos = u.sin_cos()
    slope = n * (3 * cos - 1) / (2 * sin) - s * s * u
    log = n * (sin * (u / 2).cos()).log() - (s * u) ** 2 / 2
    return (log + slope * slope / (arb(5 * n) / 2 + 2 * s * s)).exp()


def _variance(n: int, s: arb) -> arb:
    return arb(3 * n) / 2 + (1 + arb.pi() / 2) * s * s


def _aliasing(n: int, power: int, s: arb, distance: arb, top: arb) -> arb:
    """L9.2, where `distance` is N − |β| and `top` is H."""
    if not distance > 0:
        return arb.nan()
    v = _variance(n, s)
    decay = (distance * distance / v / -2).exp()
    return 2 * math.factorial(power) * top * (v / distance) ** power * decay / (1 - decay * decay)


class _Nodes:
    """The nodes u = kπ/N for odd k, with f(u) of L9 divided by `scale`."""

    def __init__(self, n: int, power: int, s: arb, beta: arb, count: int) -> None:
        unit = arb.pi() / count
        self.n, self.order = n, power + 1
        self.scale = power_of_two(n) / unit**self.order
        self.half_angle, self.decay = unit / 2, (s * unit) ** 2 / -2
        self.frequency = beta * unit
        self.quarter_turns = acb(1j ** ((power + 1 - n) % 4))
        # What each step to the right multiplies by.
        self.turn, self.ratio_step = acb(0, unit).exp(), (8 * self.decay).exp()
        self.wave_turn = acb(0, 2 * self.frequency).exp()

    def walk(self, nodes: range, previous: arb | None, floor: arb) -> tuple[arb, arb]:
        """Sum over neighbouring `nodes` of one lobe, until the rest is below `floor`.

        `previous` is f at the node before them. The second result is f at the first node.
        """
        n, order, start, step = arb(self.n), self.order, nodes.start, nodes.step
        # Sines and the Gaussian advance by multiplication.
        angle, wave = acb(0, self.half_angle * start).exp(), self.quarter_turns
        gaussian = (self.decay * (start * start)).exp()
        ratio, ratio_step = (self.decay * (step * (2 * start + step))).exp(), self.ratio_step
        turn, wave_turn = self.turn, self.wave_turn
        if step < 0:
            turn, wave_turn = turn.conjugate(), wave_turn.conjugate()
        if waves := not self.frequency.is_zero():
            wave *= acb(0, self.frequency * start).exp()

        total, rest, first = arb(0), arb(0), None
        for k in nodes:
            cos = angle.real
            f = abs(angle.imag * cos * cos) ** n * gaussian / k**order
            if waves:
                total += f * wave.real
                wave *= wave_turn
            else:
                total += f
            if first is None:
                first = f
            if f < floor and previous is not None and f < previous:
                bound = f * f / (previous - f)  # L9.3
                if bound < floor:
                    rest = within(bound)
                    break
            previous = f
            angle *= turn
            gaussian *= ratio
            ratio *= ratio_step
        if not waves:
            total *= wave.real
        return total + rest, arb.nan() if first is None else first


def lobe_sum(n: int, power: int, s: arb, beta: arb, per_lobe: int, depth: arb) -> arb:
    """γ of L9, for n > power, with N = 2·per_lobe. Nodes that add less than depth·H are cut."""
    count, summit = 2 * per_lobe, _summit(n, float(s))
    top = height(n, s, summit)
    tolerance = top * depth
    nodes = _Nodes(n, power, s, beta, count)
    weight = 4 * math.factorial(power) * nodes.scale / count
    floor = (tolerance / weight).mid()
    far_factor = 2 * math.factorial(power - 1) * kappa() ** n / arb.pi()

    total, lobe = arb(0), 0
    while True:
        peak = summit if lobe == 0 else math.pi - _PEAK if lobe % 2 else _PEAK
        edge = lobe * count
        start = edge + 2 * min(per_lobe - 1, int(per_lobe * peak / math.pi)) + 1
        right, at_start = nodes.walk(range(start, edge + count, 2), None, floor)
        left, _ = nodes.walk(range(start - 2, edge, -2), at_start, floor)
        total += -(left + right) if n % 2 and lobe % 4 >= 2 else left + right
        lobe += 1
        end = lobe * arb.pi()
        far = far_factor * ((s * end) ** 2 / -2).exp() / end**power  # L9.4
        if not far > tolerance:
            break
    aliasing = _aliasing(n, power, s, count - abs(beta), top)
    return weight * total + within(far) + within(aliasing)


def method(n: int, power: int, s: float, beta: float, bits: int) -> Method:
    """Aim at `bits` of relative accuracy, for about this s and β."""
    curvature = 1.5 * n + s * s
    cancellation = beta * beta / (2 * curvature)
    nats = bits * LOG2 + cancellation + _SPARE_NATS
    # Rotating a complex ball widens it, by as much again as the sum cancels.
    working = (nats + cancellation) / LOG2 + math.log2(curvature * nats)

    def gamma(width: arb, bias: arb) -> arb:
        summit = min(_PEAK, math.sqrt(n) / s)
        # The integral is about H times the width of the peak, over u^(power+1).
        log_ratio = -math.log(curvature) / 2 - (power + 1) * math.log(summit) - nats
        cut = math.factorial(power) * arb(log_ratio).exp()
        v = 1.5 * n + (1 + math.pi / 2) * s * s
        depth = max(nats / 2, power * math.log(v / (2 * nats)) / 2 - log_ratio)
        per_lobe = int((beta + math.sqrt(2 * v * depth)) / 2) + 1
        return lobe_sum(n, power, width, bias, per_lobe, cut)

    # Later lobes keep fewer nodes.
    lobes = 1 + _LATER_LOBES * math.sqrt(2 * nats) / (math.pi * s)
    work = lobes * (nats * _NODES_PER_NAT + _SETTING_OUT) * _NODE_WORK * unit_work(working)
    return work, working, gamma
