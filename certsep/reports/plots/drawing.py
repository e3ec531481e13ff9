"""The panels of a plot, drawn."""

import math
from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from itertools import cycle
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullLocator

from ..choices import ENDS, results
from ..prose import formulas
from .labels import MOST_LINES, label, length
from .panels import Band, Line, Panel
from .scales import Scale, size
from .style import BLUE, ORANGE, Size, new_figure, shrink, zoom_to_fit

# A quantity's place among its kind's results chooses its look.
_COLOURS = (BLUE, ORANGE, "#009e73", "#cc79a7", "#56b4e9", "#e69f00")
_MARKERS = "osd^vP"
_OWN_COLOURS = ("black", "#7b2d8e", "#8c6d1f", "#666666", "#b2182b", "#00707a")
# By a line's role, and for a second line of the same role and colour.
_DASHES: dict[str, list[tuple[float, ...]]] = {
    "claim": [(5, 2.5), (9, 2.5)],
    "rate": [(1, 1.5), (1, 1.5, 1, 5)],
    "own": [(6, 1.5, 1, 1.5), (6, 1.5, 1, 1.5, 1, 1.5)],
}
_VERDICTS = {"proved": r"$\checkmark$", "refuted": "x", "undecided": "$?$"}
_NOTE = "Dots and bars are certified. The lines and shading between them only guide the eye."
# In inches.
_PANEL, _LEAST_PANEL, _STRIP, _LEGEND_LINE, _CHARACTER = (5.4, 4.0), (3.0, 2.0), 1.1, 0.19, 0.058
_TITLE_SHARE = 0.8  # of the characters in a legend's line, whose type is smaller
_RUG = 0.06  # the height of a row of verdicts, as a share of the scale's
_MOST_BARS = 100  # More would merge into the shading.
_MOST_LEVEL_NAMES, _MOST_NAMES = 4, 16  # of rows: more stand upright, and yet more are left out
_MOST_CLAIMS = 14  # in one legend
_WIDEST_LINEAR_RANGE = 100  # of d
# In decades: on a scale of more than the first, what is within the second looks the same.
_CROWDED, _CLOSE = 4, 0.7


class _Drawing:
    """One panel's scale and looks, and the series that crowd its first one."""

    def __init__(self, panel: Panel) -> None:
        self.panel, self.lines = panel, panel.lines[:_MOST_CLAIMS]
        enclosures = [each for band in panel.bands for each in band.points.values()]
        levels: dict[bool, list[Decimal]] = {True: [], False: []}
        for line in self.lines:
            levels[line.role == "own"] += line.levels.values()
        signed = any(band.name not in panel.kind.distances for band in panel.bands)
        self.scale = Scale(enclosures, levels[False], levels[True], signed)
        self.negatives = signed and any(each.upper < 0 for each in enclosures)
        self.order = [q.name for q in (*results(panel.kind), *panel.kind.quantities)]
        own = cycle(_OWN_COLOURS)
        self.colours = [
            next(own) if line.role == "own" else self._colour(line.quantity) for line in self.lines
        ]
        self.dot = 4 if len(panel.places) <= 20 else 2.5 if len(panel.places) <= _MOST_BARS else 1.2
        self.close_bands: list[Band] = []
        self.close_lines: list[int] = []
        if panel.bands and not signed and self.scale.decades > _CROWDED:
            self.close_bands = [
                band
                for band in panel.bands[1:]
                if self._is_close({x: each.lower for x, each in band.points.items()})
            ]
            self.close_lines = [n for n, ln in enumerate(self.lines) if self._is_close(ln.levels)]

    @property
    def has_strip(self) -> bool:
        return bool(self.close_bands or self.close_lines)

    def _colour(self, quantity: str | None) -> str:
        return "0.3" if quantity is None else _COLOURS[self.order.index(quantity) % len(_COLOURS)]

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
        places, index = list(band.points), self.order.index(band.name)
        # The first result lies on top, and the others show around it.
        look: dict[str, Any] = {"color": self._colour(band.name), "zorder": 3 - index / 100}
        dots: dict[str, Any] = look | {
            "marker": _MARKERS[index % len(_MARKERS)],
            "markersize": self.dot * (1 if index else 0.9),
            "linewidth": 1 if self.panel.axis else 0,
        }
        if self.panel.axis:
            axes.fill_between(places, lower, upper, alpha=0.13, linewidth=0, **look)
        if len(places) <= _MOST_BARS:
            axes.vlines(places, lower, upper, linewidth=self.dot / 4, alpha=0.4, **look)
        (handle,) = axes.plot(places, lower, **dots)
        axes.plot(places, upper, **dots)
        if self.negatives and not self.scale.linear:
            pairs = zip(band.points.items(), upper, strict=True)
            hollow = {x: y for (x, each), y in pairs if each.upper < 0}
            dots |= {"linewidth": 0, "markerfacecolor": "white", "markersize": self.dot + 1.5}
            axes.plot(list(hollow), list(hollow.values()), **dots)
        return handle

    def _line(self, axes: Axes, index: int, heights: dict[float, float]) -> Line2D:
        line = self.lines[index]
        look: dict[str, Any] = {"color": self.colours[index], "linewidth": 1.2, "zorder": 2.5}
        looks = [(ln.role, colour) for ln, colour in zip(self.lines, self.colours, strict=True)]
        look["linestyle"] = (0, _DASHES[line.role][looks[:index].count(looks[index]) % 2])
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
        keys = {verdict: marker for verdict, marker in _VERDICTS.items() if verdict in used}
        if self.negatives and not self.scale.linear:
            keys["a negative value"] = "o"
        if more := len(self.panel.lines) - len(self.lines):
            keys[f"and {more} more claims: see the table"] = ""
        look: dict[str, Any] = {"color": "0.3", "linestyle": "none", "markeredgewidth": 0.7}
        faces = {"o": "white"}
        return [
            Line2D([], [], marker=m, mfc=faces.get(m), label=k, **look) for k, m in keys.items()
        ]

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


def _has_upright_names(panel: Panel) -> bool:
    return _MOST_LEVEL_NAMES < len(panel.names) <= _MOST_NAMES


def _draw_x_axis(axes: Axes, panel: Panel) -> None:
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
        names = [label(name, 22) for name in panel.names]
        axes.set_xticks(panel.places, names, fontsize=7, rotation=90 * _has_upright_names(panel))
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
    below = _STRIP * max(each.has_strip + _has_upright_names(each.panel) for each in drawings)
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
        _draw_x_axis(lowest, drawing.panel)
        legends.append((drawing, lowest, handles))
    shrink(figure, zoom)
    for drawing, lowest, handles in legends:
        lowest.legend(
            handles=handles,
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            borderaxespad=12 if _has_upright_names(drawing.panel) else 4.4,
            ncols=drawing.legend_shape(width)[0],
            frameon=False,
            fontsize=8 * zoom,
            columnspacing=1,
        )
    if any(panel.bands and panel.axis for panel in panels):
        note = label(_NOTE, _characters(figure.get_figwidth() / zoom * 1.15 + 0.7))
        figure.supxlabel(note, fontsize=7.5 * zoom, color="0.35")
    return figure
