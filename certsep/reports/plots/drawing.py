"""The panels of a plot, drawn."""

import math
from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullLocator

from ...results.enclosure import Enclosure
from ..choices import ENDS
from ..prose import formulas
from .labels import MOST_LINES, label, length
from .panels import Band, Line, Panel
from .scales import Scale, size
from .style import BLUE, ORANGE, Size, new_figure, shrink, zoom_to_fit

_COLOURS = (BLUE, ORANGE, "#009e73", "#cc79a7", "#56b4e9", "#e69f00")
_MARKERS = "osd^vP"
_OWN_COLOURS = ("black", "#7b2d8e", "#8c6d1f", "#666666", "#b2182b", "#00707a")
# By a line's role, and for a second line of the same role and colour.
_DASHES: dict[str, list[tuple[float, ...]]] = {
    "claim": [(5, 2.5), (9, 2.5)],
    "rate": [(1, 1.5), (1, 1.5, 1, 5), (2.5, 1.5)],
    "own": [(6, 1.5, 1, 1.5), (6, 1.5, 1, 1.5, 1, 1.5)],
    "key": [(1, 1)],
}
_ZERO_DASHES = (0, (1.5, 1.5))
_BAR: dict[str, Any] = {"marker": "|", "markersize": 9, "markeredgewidth": 1.5}
_VERDICTS = {"proved": r"$\checkmark$", "refuted": "x", "undecided": "$?$"}
_NOTE = "Dots are certified values. Bars run between certified bounds. Shading only guides the eye."
_VALUE_DIGITS = 3  # An enclosure with fewer is drawn as its two bounds.
_DODGE = 0.17  # between the bands of one row, if the rows have names
# In inches.
_PANEL, _LEAST_PANEL, _STRIP, _LEGEND_LINE, _CHARACTER = (5.4, 4.0), (3.0, 2.0), 1.1, 0.19, 0.058
_TITLE_SHARE = 0.8  # of the characters in a legend's line, whose type is smaller
_RUG = 0.06  # the height of a row of verdicts, as a share of the scale's
_MOST_BARS = 100  # More would merge into the shading.
_MOST_NAMES, _NAME_WIDTH = 30, 19  # of rows: more are left out; and characters in a line of one
_MOST_CLAIMS = 14  # in one legend
_WIDEST_LINEAR_RANGE = 100  # of d
# In decades: on a scale of more than the first, what is within the second looks the same.
_CROWDED, _CLOSE = 4, 0.7


def _is_value(enclosure: Enclosure) -> bool:
    return enclosure.digits is None or enclosure.digits >= _VALUE_DIGITS


def _colour(look: int | None) -> str:
    return "0.3" if look is None else _COLOURS[look % len(_COLOURS)]


class _Drawing:
    """One panel's scale and looks, and the series that crowd its first one."""

    def __init__(self, panel: Panel) -> None:
        self.panel, self.lines = panel, panel.lines[:_MOST_CLAIMS]
        enclosures = [each for band in panel.bands for each in band.points.values()]
        levels: dict[bool, list[Decimal]] = {True: [], False: []}
        for line in self.lines:
            levels[line.role == "own"] += line.levels.values()
        signed = panel.signed
        self.scale = Scale(enclosures, levels[False], levels[True], signed)
        self.negatives = signed and any(each.upper < 0 for each in enclosures)
        self.has_zeros = any(0 in each and not _is_value(each) for each in enclosures)
        own = cycle(_OWN_COLOURS)
        self.colours = [next(own) if ln.role == "own" else _colour(ln.look) for ln in self.lines]
        self.dot = 4 if len(panel.places) <= 20 else 2.5 if len(panel.places) <= _MOST_BARS else 1.2
        self.close_bands: list[Band] = []
        self.close_lines: list[int] = []
        if panel.bands and panel.has_reference and not signed and self.scale.decades > _CROWDED:
            self.close_bands = [
                band
                for band in panel.bands[1:]
                if self._is_close({x: each.lower for x, each in band.points.items()})
            ]
            self.close_lines = [n for n, ln in enumerate(self.lines) if self._is_close(ln.levels)]

    @property
    def has_strip(self) -> bool:
        return bool(self.close_bands or self.close_lines)

    def _gaps(self, levels: dict[float, Decimal]) -> dict[float, float]:
        """By how many decades each level exceeds the first band's upper bound."""
        first = self.panel.bands[0].points
        return {x: size(y) - size(first[x].upper) for x, y in levels.items() if x in first}

    def _is_close(self, levels: dict[float, Decimal]) -> bool:
        gaps = self._gaps(levels).values()
        return bool(gaps) and min(levels.values()) > 0 and all(abs(g) <= _CLOSE for g in gaps)

    def _ratios(self, levels: dict[float, Decimal]) -> dict[float, float]:
        gaps = self._gaps(levels).items()
        return {x: 10 ** min(gap, 2 * _CLOSE) if levels[x] > 0 else 0 for x, gap in gaps}

    def _band(self, axes: Axes, band: Band, lower: Sequence[float], upper: Sequence[float]) -> Any:
        """A dot for each value, and a bar with flat ends for each pair of bounds."""
        panel, enclosures = self.panel, list(band.points.values())
        shift = 0 if panel.axis else panel.bands.index(band) - (len(panel.bands) - 1) / 2
        places = np.array(list(band.points)) + shift * min(_DODGE, 0.7 / len(panel.bands))
        ends, values = np.array([lower, upper]), np.array([*map(_is_value, enclosures)])
        zeros = ~values & np.array([0 in each for each in enclosures])
        signs = self.negatives and not self.scale.linear
        hollow = np.array([signs and each.upper < 0 for each in enclosures])
        # The first result lies on top, and the others show around it.
        look: dict[str, Any] = {"color": _colour(band.look), "zorder": 3 - band.look / 100}
        marks: dict[str, Any] = look | {"linestyle": "none", "markersize": self.dot}
        if panel.axis:
            axes.fill_between(places, lower, upper, alpha=0.15, linewidth=0.8, **look)
        if len(places) <= _MOST_BARS:
            bars: dict[str, Any] = look | {"linewidth": self.dot / 4}
            axes.vlines(places[~zeros], *ends[:, ~zeros], **bars)
            axes.vlines(places[zeros], *ends[:, zeros], linestyle=_ZERO_DASHES, **bars)
            for colour, width in ((look["color"], self.dot), ("white", self.dot / 2)):
                wide = hollow & ~values
                bars.update(color=colour, linewidth=width)
                axes.vlines(places[wide], *ends[:, wide], **bars)
        caps: dict[str, Any] = marks | {"marker": "_", "markersize": 1.6 * self.dot}
        for heights in ends:
            axes.plot(places[~values], heights[~values], **caps)
        marks["marker"] = _MARKERS[band.look % len(_MARKERS)]
        (dots,) = axes.plot(places[values], ends[0, values], **marks)
        rings: dict[str, Any] = marks | {"markerfacecolor": "white", "markersize": self.dot + 1.5}
        axes.plot(places[hollow & values], ends[1, hollow & values], **rings)
        return dots if 2 * values.sum() >= len(values) else Line2D([], [], **marks | _BAR)

    def _line(self, axes: Axes, index: int, heights: dict[float, float]) -> Line2D:
        line = self.lines[index]
        look: dict[str, Any] = {"color": self.colours[index], "linewidth": 1.2, "zorder": 2.5}
        looks = [(ln.role, colour) for ln, colour in zip(self.lines, self.colours, strict=True)]
        dashes = _DASHES[line.role]
        look["linestyle"] = (0, dashes[looks[:index].count(looks[index]) % len(dashes)])
        if line.start is not None:
            look |= {"linewidth": 0.8} | ({} if line.role == "own" else {"linestyle": "-"})
            if self.panel.places[0] <= line.start <= self.panel.places[-1]:
                return axes.axvline(line.start, **look)
        if not heights or not self.panel.axis:
            look["linestyle"] = "none"
        alone = len(heights) == 1 or not self.panel.axis
        marker = "_" if heights and alone else ""
        return axes.plot(list(heights), list(heights.values()), marker=marker, ms=14, **look)[0]

    def _mark(self, axes: Axes, index: int, heights: dict[float, float], rug: float) -> None:
        """Each verdict at its claim's level, or else in a row of its own below the rest."""
        verdicts = self.lines[index].verdicts
        for verdict, marker in _VERDICTS.items():
            places = [x for x in verdicts if verdicts[x] == verdict]
            places = places[:: len(places) // (_MOST_BARS // 2) + 1]
            at = [self.scale.clipped(heights[x], -0.02) if x in heights else rug for x in places]
            look: dict[str, Any] = {"color": self.colours[index], "markeredgewidth": 0.7}
            axes.plot(places, at, linestyle="none", marker=marker, ms=self.dot + 2.5, **look)

    def draw(self, axes: Axes, width: int) -> list[Line2D]:
        """The main axes. Returns the entries of the legend."""
        scale, panel, handles = self.scale, self.panel, []
        for band in panel.bands:
            handle = self._band(
                axes, band, *zip(*map(scale.ends, band.points.values()), strict=True)
            )
            handle.set_label(label(band.label, width))
            handles.append(handle)
        bottom, top = scale.limits
        step = _RUG * (top - bottom)
        for index, line in enumerate(self.lines):
            heights = {x: scale.clipped(scale.height(y)) for x, y in line.levels.items()}
            handles.append(self._line(axes, index, heights))
            handles[-1].set_label(label(line.label, width))
            if line.verdicts.keys() - heights.keys():
                bottom -= step
                # The legend shows its colour.
                handles[-1] = Line2D([], [], linewidth=4, color=self.colours[index])
                handles[-1].set_label(label(line.label, width))
            self._mark(axes, index, heights, bottom + step / 2)
        axes.set_ylim(bottom, top)
        if scale.shows_zero:
            axes.axhline(scale.zero, color="0.4", linewidth=0.7, zorder=2)
        if not scale.linear:
            ticks = scale.ticks()
            axes.set_yticks(list(ticks), list(ticks.values()))
        axes.set_ylabel(scale.label("value" if scale.signed else "distance", self.negatives))
        title = (label(part, int(_TITLE_SHARE * width)) for part in panel.title)
        axes.set_title("\n".join(title), fontsize=9.5)
        return handles + self._keys()

    def _keys(self) -> list[Line2D]:
        """What the marks mean, and how many claims are left out."""
        used = {verdict for line in self.lines for verdict in line.verdicts.values()}
        keys: dict[str, dict[str, Any]] = {
            v: {"marker": m} for v, m in _VERDICTS.items() if v in used
        }
        if self.negatives and not self.scale.linear:
            keys["hollow: negative"] = {"marker": "o", "mfc": "white"}
        if self.has_zeros:
            keys["a broken bar: it may be 0"] = {"linestyle": _ZERO_DASHES}
        if more := len(self.panel.lines) - len(self.lines):
            keys[f"and {more} more: see the table"] = {}
        look: dict[str, Any] = {"color": "0.3", "linestyle": "none", "markeredgewidth": 0.7}
        return [Line2D([], [], label=words, **look | own) for words, own in keys.items()]

    def draw_strip(self, axes: Axes) -> None:
        """The bands and the close lines, as multiples of the first band's upper bound."""
        first, shown = self.panel.bands[0], [1.0]
        for band in self.panel.bands:
            lower, upper = (
                self._ratios({x: getattr(each, end) for x, each in band.points.items()})
                for end in ENDS
            )
            if len(lower) == len(band.points):
                self._band(axes, band, list(lower.values()), list(upper.values()))
            shown += lower.values() if band is first or band in self.close_bands else ()
        for index in self.close_lines:
            ratios = self._ratios(self.lines[index].levels)
            self._line(axes, index, ratios)
            shown += ratios.values()
        margin = 0.1 * (max(shown) - min(shown)) + 0.001
        axes.set_ylim(min(shown) - margin, max(shown) + margin)
        axes.ticklabel_format(axis="y", useOffset=False)
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
        axes.set_ylabel(label(["ratio to ", formulas.symbol(first.name)]))

    def legend_shape(self, width: int) -> tuple[int, int]:
        """The legend's columns, and about how many lines it takes."""
        entries: list[Band | Line] = [*self.panel.bands, *self.lines]
        lengths = [length(entry.label, width) for entry in entries]
        lengths += [len(str(key.get_label())) for key in self._keys()]
        lines = sum(min(math.ceil(each / width), MOST_LINES) for each in lengths)
        half = math.ceil(len(lengths) / 2)
        columns = 2 if max(lengths[:half]) + max(lengths[half:], default=width) <= width + 2 else 1
        return columns, math.ceil(lines / columns)


def _level_room(panel: Panel, width: int) -> int:
    """The characters in a line of a row's name, or 0 if the names do not fit side by side."""
    room = min(width // len(panel.names) - 1, _NAME_WIDTH) if panel.names else _NAME_WIDTH
    words = (word for name in panel.names for word in label(name, _NAME_WIDTH).split())
    fits = all(len(word) <= room for word in words)
    return room if fits and all(length(name, width) <= 2 * room for name in panel.names) else 0


def _has_upright_names(panel: Panel, width: int) -> bool:
    return len(panel.names) <= _MOST_NAMES and not _level_room(panel, width)


def _draw_x_axis(axes: Axes, panel: Panel, width: int) -> None:
    first, last = panel.places[0], panel.places[-1]
    whole = all(place.is_integer() for place in panel.places)
    if panel.axis and last > 20 * first > 0 and (not whole or last - first > _WIDEST_LINEAR_RANGE):
        margin = (last / first) ** 0.04
        axes.set_xscale("log")
        axes.set_xlim(first / margin, last * margin)
        axes.xaxis.set_minor_locator(NullLocator())
    else:
        margin = max(0.04 * (last - first), 0.5 if whole else 1e-6 * abs(last))
        axes.set_xlim(first - margin, last + margin)
        bins = 8 if max(-first, last) < 10**4 else 3
        locator = MaxNLocator(bins, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1)
        axes.xaxis.set_major_locator(locator)
        if whole:
            axes.xaxis.set_major_formatter("{x:,.0f}")
    if panel.axis:
        name = formulas.symbol(panel.axis)
        axes.set_xlabel(label(["dimension ", name] if panel.axis == "d" else name))
    elif len(panel.names) <= _MOST_NAMES:
        room = _level_room(panel, width)
        names = [label(name, room or _NAME_WIDTH) for name in panel.names]
        axes.set_xticks(panel.places, names, fontsize=7, rotation=0 if room else 90)
    else:
        axes.set_xlabel("row of the table")


def _characters(inches: float) -> int:
    return int((inches - 1) / _CHARACTER)


class _Layout(NamedTuple):
    """The grid of panels, the characters in a line of one, and the inches below its axes."""

    rows: int
    columns: int
    width: int
    below: float


def _layout(drawings: Sequence[_Drawing], inches: Size | None) -> _Layout:
    columns = min(len(drawings), 2 if len(drawings) <= 4 else 3)
    if inches:
        columns = max(1, min(columns, int(inches[0] / _LEAST_PANEL[0])))
    width = _characters(max(inches[0] / columns, _LEAST_PANEL[0]) if inches else _PANEL[0])
    below = _STRIP * max(
        each.has_strip + _has_upright_names(each.panel, width) for each in drawings
    )
    below += _LEGEND_LINE * max(drawing.legend_shape(width)[1] for drawing in drawings)
    return _Layout(math.ceil(len(drawings) / columns), columns, width, below)


def _fits(drawings: Sequence[_Drawing], inches: Size) -> bool:
    rows, _, _, below = _layout(drawings, inches)
    return inches[0] >= _LEAST_PANEL[0] and inches[1] >= rows * (_LEAST_PANEL[1] + below)


def draw(panels: Sequence[Panel], inches: Size | None) -> Figure:
    """The figure, in smaller type if the size needs it. Call this within `own_style`."""
    drawings = [_Drawing(panel) for panel in panels]
    zoom = zoom_to_fit(inches, partial(_fits, drawings)) if inches else 1
    unzoomed = (inches[0] / zoom, inches[1] / zoom) if inches else None
    rows, columns, width, below = _layout(drawings, unzoomed)
    figure = new_figure(inches or (_PANEL[0] * columns, (_PANEL[1] + below) * rows))
    grid = figure.add_gridspec(2 * rows, columns, height_ratios=[3, 1] * rows)
    cells = [(2 * (index // columns), index % columns) for index in range(len(panels))]
    # The main axes come first in `figure.axes`.
    mains = [
        figure.add_subplot(grid[top : top + (1 if drawing.has_strip else 2), column])
        for drawing, (top, column) in zip(drawings, cells, strict=True)
    ]
    legends = []
    for drawing, (top, column), axes in zip(drawings, cells, mains, strict=True):
        handles, lowest = drawing.draw(axes, width), axes
        if drawing.has_strip:
            lowest = figure.add_subplot(grid[top + 1, column], sharex=axes)
            drawing.draw_strip(lowest)
            axes.tick_params(labelbottom=False)
        _draw_x_axis(lowest, drawing.panel, width)
        legends.append((drawing, lowest, handles))
    shrink(figure, zoom)
    for drawing, lowest, handles in legends:
        lowest.legend(
            handles=handles,
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            borderaxespad=12 if _has_upright_names(drawing.panel, width) else 4.4,
            ncols=drawing.legend_shape(width)[0],
            frameon=False,
            fontsize=8 * zoom,
            columnspacing=1,
        )
    if any(panel.bands for panel in panels):
        note = label(_NOTE, _characters(figure.get_figwidth() / zoom * 1.15 + 0.7))
        figure.supxlabel(note, fontsize=7.5 * zoom, color="0.35")
    return figure
