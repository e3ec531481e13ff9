"""The midpoint rule on a horizontal line, for any direction (L4, L28).

The line is cut into leaves of equal length. Only those that a bound cannot dismiss get nodes.
"""

import heapq
import math

from flint import arb, ctx

from ...arithmetic.balls import LOG2, log_size, precision, within
from ...arithmetic.refinement import Budget
from ...search.optimisers import rough_minimiser
from .integrand import SIDE, Integrand, Line

NODES_PER_LEAF = 16
_BOUND_BITS = 96  # A bound needs the guard bits, or so many, but not the digits.


class _Leaves:
    """The half line as blocks of leaves, split in order of the bound on what they add to ∫|F|."""

    def __init__(self, line: Line, length: float, bits: float, budget: Budget, work: float):
        self._line, self._length, self._bits = line, arb(length), bits
        self._budget, self._work = budget, work
        self._blocks: list[tuple[arb, int, int]] = []  # (−bound, first leaf, end or 0 for none)
        self._add(0, 1)
        self._add(1, 0)

    def _add(self, first: int, end: int) -> None:
        self._budget.spend(self._work)
        start = first * self._length
        with precision(self._bits):
            if end:
                bound = self._line.block(start, end * self._length) * self._length * (end - first)
            else:
                bound = self._line.beyond(start)
        # Heap keys are exact, so they compare. NaN would not.
        most = bound.abs_upper() if bound.is_finite() else arb.pos_inf()
        heapq.heappush(self._blocks, (-most, first, end))

    def take(self, floor: arb) -> int | None:
        """Remove the leaf with the largest bound, unless every block is below `floor`."""
        while -self._blocks[0][0] > floor:
            _, first, end = heapq.heappop(self._blocks)
            if end == first + 1:
                return first
            middle = (first + end) // 2 if end else 2 * first
            self._add(first, middle)
            self._add(middle, end)
        return None

    def rest(self) -> arb:
        """A bound on Δ·Σ|F| over every leaf that was not taken."""
        return -sum((bound for bound, _, _ in self._blocks), arb(0))


def _alias_line(
    integrand: Integrand, y: float, first: float, tolerance: arb
) -> tuple[float, float]:
    """The period that one side needs, and the line, near y + first, that shows it."""

    def period(step: float) -> float:
        excess = log_size(Line(integrand, y + step).whole() / tolerance)
        return max(excess, 1) / abs(step) if math.isfinite(excess) else math.inf

    step, needed = rough_minimiser(period, first)
    return needed, y + step


def leaf_sum(
    integrand: Integrand,
    y: float,
    length: float,
    nats: float,
    budget: Budget,
    work: float,
) -> arb:
    """G(b), from the line Im t = −y in leaves of this length, to about e^−nats of F's peak."""
    line, rough_bits = Line(integrand, y), max(ctx.prec - nats / LOG2, _BOUND_BITS)
    leaves = _Leaves(line, length, rough_bits, budget, 3 * work)
    weight = math.factorial(integrand.kernel.power) / arb.pi()
    size = arb(length)
    chosen: list[int] = []
    # The first leaf's bound is loose, so the peak is looked for in one more.
    while not any(chosen):
        leaf = leaves.take(arb(0))
        if leaf is None:
            return arb.nan()
        chosen.append(leaf)
    budget.spend(20 * work)
    samples = [size * part for part in (0.11, 0.37, 0.62, 0.87)]
    values = integrand.real_parts([size * leaf for leaf in chosen], samples, y)
    floor = (max(abs(value).mid() for value in values) * arb(-nats).exp()).mid()
    floor *= length / NODES_PER_LEAF
    if not floor > 0:
        return arb.nan()
    while (leaf := leaves.take(floor)) is not None:
        chosen.append(leaf)

    step = nats * length / (math.pi * NODES_PER_LEAF)
    strip = integrand.kernel.strip
    room = strip - y, -y if integrand.has_pole else -y - strip
    firsts = min(step, 0.9 * room[0]), max(-step, 0.9 * room[1])
    with precision(rough_bits):
        sides = [_alias_line(integrand, y, first, weight * floor) for first in firsts]
    nodes = max(needed for needed, _ in sides) * length / (2 * math.pi)
    budget.spend((nodes + 1) * len(chosen) * work)
    # A grid that is nearly square takes the fewest sines.
    rows_per_leaf = math.ceil(nodes / min(SIDE, 1.4 * math.sqrt(nodes * len(chosen))))
    columns = math.ceil(nodes / rows_per_leaf)
    count = rows_per_leaf * columns
    spacing = size / count

    # The first leaf may hold the pole at 0, but its nodes keep away from it.
    rest, opening = leaves.rest(), line.block(spacing / 2, size) * size
    if 0 in chosen and opening < floor:
        chosen.remove(0)
        rest += opening
    rows = [leaf * count + row * columns for leaf in chosen for row in range(rows_per_leaf)]
    value = integrand.node_sum(y, rows, columns, spacing) + weight * within(rest)
    period = 2 * arb.pi() / spacing
    for (_, other), sign in zip(sides, (1, -1), strict=True):
        distance = sign * (arb(other) - y)
        if not distance > 0:
            return arb.nan()
        value += within(Line(integrand, other).whole() / (distance * period).expm1())  # L28.3
    return value
