"""Heights for numbers of any size. They come from decimals, so that nothing underflows."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal

from matplotlib.ticker import MaxNLocator

from ...format.decimals import EXACT
from ...results.enclosure import Enclosure
from ..prose.rounding import log10

# All in decades.
_MOST_PLAIN = 60  # on a logarithmic axis that is not compressed
_NARROW = 1.3  # A smaller range is easier to read on a linear axis.
_VISIBLE = 2.5  # A linear axis will do if three values in four are this near to the largest.
_LOOSE_ABOVE, _LOOSE_BELOW = 2, 15  # A looser bound runs off the panel, and flattens nothing.
_NEAR = 10  # A user's level that is further from the rest runs off too.
_ZERO_GAP = 0.12  # as a share of the scale


def size(number: Decimal) -> float:
    """The exponent of a number's size."""
    return log10(number.copy_abs())


def _sizes(enclosure: Enclosure, signed: bool) -> tuple[float, float]:
    if not signed or enclosure.lower > 0:
        return log10(enclosure.lower), log10(enclosure.upper)
    ends = size(enclosure.lower), size(enclosure.upper)
    return min(ends) if enclosure.upper < 0 else -math.inf, max(ends)


def _within_reach(lower: float, upper: float) -> list[float]:
    upper = min(upper, max(lower, 0) + _LOOSE_ABOVE)
    ends = [upper, lower] if lower >= 2 * min(upper, 0) - _LOOSE_BELOW else [upper]
    return [end for end in ends if end > -math.inf]


class Scale:
    """A linear axis in units of a power of ten, or a logarithmic one for the numbers' sizes."""

    def __init__(
        self,
        enclosures: Sequence[Enclosure],
        levels: Sequence[Decimal],
        own_levels: Iterable[Decimal],
        signed: bool,
    ) -> None:
        self.signed = signed
        ends = [end for each in enclosures for end in _within_reach(*_sizes(each, signed))]
        ends += [size(level) for level in levels if level]
        reach = (min(ends) - _NEAR, max(ends) + _NEAR) if ends else (-math.inf, math.inf)
        near = [level for level in own_levels if reach[0] <= size(level) <= reach[1]]
        ends = [*ends, *(size(level) for level in near if level)] or [0]
        self.decades = max(ends) - min(ends)
        values = [*levels, *near, *(end for e in enclosures for end in (e.lower, e.upper))]
        holds_zero = any(0 in each for each in enclosures)
        fits = all(size(value) <= max(ends) for value in values)
        typical = sorted(ends)[len(ends) // 4] >= max(ends) - _VISIBLE
        self.linear = fits and (typical if signed else self.decades < _NARROW)
        self.unit = 0 if -3 <= max(ends) < 4 else math.floor(max(ends))
        low, high = math.floor(min(ends)), math.ceil(max(ends))
        self.compressed = high - low > max(_MOST_PLAIN, 10 * min(abs(low), abs(high)))
        if self.linear:
            heights = [0.0, *map(self.height, values)]
            bottom, top = min(heights), max(heights) if any(heights) else 1
        else:
            bottom, top = self._raised(low), self._raised(max(high, low + 1))
        self.limits = (bottom - 0.05 * (top - bottom), top + 0.05 * (top - bottom))
        # A logarithmic axis has no 0, so what may be 0 reaches down to a level below the rest.
        self.zero = 0.0 if self.linear else bottom - _ZERO_GAP * (top - bottom)
        self.shows_zero, self._floor = holds_zero, self.limits[0]
        if holds_zero and not self.linear:
            self.limits = (self.zero - 0.05 * (top - bottom), self.limits[1])
        self._range = low, max(high, low + 1)

    def _raised(self, exponent: float) -> float:
        return math.asinh(exponent / 3) if self.compressed else exponent

    def height(self, number: Decimal) -> float:
        """Where a number lies, which may be infinitely far away."""
        if self.linear:
            return float(EXACT.scaleb(number, -self.unit))
        return self._raised(size(number) if self.signed else log10(number))

    def clipped(self, height: float, beyond: float = 1) -> float:
        """What lies outside the panel is drawn a finite way outside it."""
        bottom, top = self.limits
        return min(max(height, bottom - beyond * (top - bottom)), top + beyond * (top - bottom))

    def ends(self, enclosure: Enclosure) -> tuple[float, float]:
        """Where to draw the ends of an enclosure."""
        if self.linear:
            lower, upper = self.height(enclosure.lower), self.height(enclosure.upper)
        else:
            lower, upper = map(self._raised, _sizes(enclosure, self.signed))
            if 0 in enclosure:
                lower, upper = self.zero, max(upper, self.zero)
        return self.clipped(lower), self.clipped(upper)

    def ticks(self) -> dict[float, str]:
        """The height and the label of each power of ten to mark on a logarithmic axis."""
        locator = MaxNLocator(8, steps=[1, 2, 5, 10], integer=True)
        exponents = [round(tick) for tick in locator.tick_values(*self._range)]
        if self.compressed:
            steps = (1, 3) if self._range[0] > -(10**4) else (1,)
            sizes = [step * 10**k for k in range(12) for step in steps if step + k > 1]
            exponents = [0, *sizes, *(-n for n in sizes)]
        return ({self.zero: "$0$"} if self.shows_zero else {}) | {
            self._raised(n): f"$10^{{{n:,}}}$".replace(",", "{,}")
            for n in exponents
            if self._floor <= self._raised(n) <= self.limits[1]
        }

    def label(self, noun: str, has_negatives: bool) -> str:
        """What the axis shows."""
        if self.linear:
            return f"{noun}, in units of $10^{{{self.unit}}}$" if self.unit else noun
        noun = f"size of the {noun}" if has_negatives else noun
        return noun + ("\n(log scale, exponents compressed)" if self.compressed else " (log scale)")
