"""The figure: a panel for each pair. Heights are exponents of ten, so nothing underflows."""

import io
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator

from ..format.enclosure import Enclosure
from .collection import Series
from .formulas import to_latex
from .notation import DISTANCES, PAPER_CLAIMS, SYMBOLS, pair_title, statement
from .rounding import log10
from .style import own_style

_COLOURS = {
    "two_layer": "#0072b2",
    "three_layer": "#d55e00",
    "two_layer_with_bias": "#cc79a7",
    "mmd": "#009e73",
}
_CLAIM_COLOURS = _COLOURS | {"two_layer_with_bias": "#7b2d5e"}  # It runs close to its band.
# No date in the file.
_METADATA = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_NOTE = "Dots and bars are certified. The lines and shading between them only guide the eye."
_PANEL_INCHES = (5.4, 4.9)
_LONGEST_TITLE = 70
_MOST_BARS = 100  # More would merge into the shading.
_MOST_DECADES = 60  # on a plain logarithmic axis
_WIDEST_LINEAR_RANGE = 100  # of d
_HIGHEST = 2  # No distance or claim comes near 10².
_WIDEST_THRESHOLD = 0.1  # in decades: a looser one does not say where to draw the claim


class _Band(NamedTuple):
    """The exponents of the ends of an enclosure, at each d."""

    lower: list[float]
    upper: list[float]


def _band(enclosures: Sequence[Enclosure]) -> _Band:
    return _Band([log10(e.lower) for e in enclosures], [log10(e.upper) for e in enclosures])


class _Scale:
    """Heights for exponents: in proportion, or compressed when they span too many decades."""

    def __init__(self, bands: Iterable[_Band]) -> None:
        ends = []
        for band in bands:
            for lower, upper in zip(*band, strict=True):
                # A loose bound runs off the panel, and does not flatten the rest.
                upper = min(upper, _HIGHEST)
                ends += [upper, lower] if lower >= 2 * min(upper, 0) - 15 else [upper]
        low, high = math.floor(min(ends)), math.ceil(max(ends))
        self.compressed = high - low > _MOST_DECADES
        bottom, top = self.height(low), self.height(high)
        margin = 0.04 * max(top - bottom, 1)
        self.limits = (bottom - margin, top + margin)
        ticks = MaxNLocator(8, steps=[1, 2, 5, 10], integer=True).tick_values(
            low, max(high, low + 1)
        )
        self.ticks = [round(tick) for tick in ticks]
        if self.compressed:
            steps = (1, 3) if low > -(10**4) else (1,)
            self.ticks = [0, *(-step * 10**k for k in range(10) for step in steps if step + k > 1)]

    def height(self, exponent: float) -> float:
        return math.asinh(exponent / 3) if self.compressed else exponent

    def heights(self, exponents: Iterable[float]) -> list[float]:
        """What lies outside the panel is drawn a little way outside it."""
        bottom, top = self.limits
        beyond = 0.1 * (top - bottom)
        return [min(max(self.height(e), bottom - beyond), top + beyond) for e in exponents]


def _mathtext(prose: str) -> str:
    """Prose in matplotlib's dialect of LaTeX, which lacks two names and a space."""
    parts = prose.split("$")
    parts[1::2] = map(to_latex, parts[1::2])
    text = re.sub(r"\\[lg]e\b", r"\g<0>q", "$".join(parts))
    return re.sub(r" (?=\\exp|\\log)", r"\\,", text)


def _draw_axes(axes: Axes, dimensions: list[int], scale: _Scale) -> None:
    first, last = dimensions[0], dimensions[-1]
    if last - first > _WIDEST_LINEAR_RANGE and last > 20 * first:
        axes.set_xscale("log")
        axes.xaxis.set_minor_locator(NullLocator())
    else:
        margin = max(0.04 * (last - first), 0.5)
        axes.set_xlim(first - margin, last + margin)
        bins = 8 if last < 10**4 else 3
        axes.xaxis.set_major_locator(
            MaxNLocator(bins, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
        )
        axes.xaxis.set_major_formatter("{x:,.0f}")
    bottom, top = scale.limits
    ticks = [tick for tick in scale.ticks if bottom <= scale.height(tick) <= top]
    axes.set_yticks(scale.heights(ticks), [f"$10^{{{t:,}}}$".replace(",", "{,}") for t in ticks])
    axes.set_ylim(bottom, top)
    axes.set_xlabel("dimension $d$")
    axes.set_ylabel(f"distance (log scale{', exponents compressed' if scale.compressed else ''})")
    axes.grid(color="0.92")
    axes.set_axisbelow(True)


def _mark_separation(axes: Axes, series: Series, dimensions: list[int]) -> None:
    """Only a claim about every d can say that the separation lasts."""
    claim_id = "depth.separation"
    proved = [
        d
        for d, row in zip(dimensions, series.rows, strict=True)
        if row.claim(claim_id).verdict == "proved"
    ]
    lasting = [claim.first_d for claim in series.theorems if claim.id == claim_id and claim.first_d]
    if lasting and dimensions[0] <= min(lasting) <= dimensions[-1]:
        d, label = min(lasting), "$D3 > D2$ for all $d >= {}$"
    elif proved:
        d, label = proved[0], "first $d$ here with $D3 > D2$ proved: {}"
    else:
        return
    axes.axvline(d, color="0.25", linestyle=":", linewidth=1.2, label=_mathtext(label.format(d)))


def _draw_panel(axes: Axes, series: Series) -> None:
    kind, rows = series.example.kind, series.rows
    dimensions = [row.d for row in rows if isinstance(row.d, int)]
    distances = {name: _band([row.quantities[name] for row in rows]) for name in DISTANCES[kind]}
    claims = {}
    for name in distances:
        if (kind, name) in PAPER_CLAIMS:
            found = [row.claim(PAPER_CLAIMS[kind, name][0]) for row in rows]
            ends = zip(dimensions, *_band([c.threshold for c in found if c.threshold]), strict=True)
            claims[name] = found[0], {d: u for d, low, u in ends if u - low <= _WIDEST_THRESHOLD}
    levels = [level for _, points in claims.values() for level in points.values()]
    scale = _Scale([*distances.values(), _Band(levels, levels)])
    _draw_axes(axes, dimensions, scale)

    dot = 4 if len(rows) <= 20 else 2.5 if len(rows) <= _MOST_BARS else 1.5
    for name, band in distances.items():
        lower, upper = scale.heights(band.lower), scale.heights(band.upper)
        # D₂ᵇ nearly equals D₂, so it lies beneath it, and is wider.
        beneath = name == "two_layer_with_bias"
        look: dict[str, Any] = {"color": _COLOURS[name], "zorder": 2 if beneath else 3}
        line: dict[str, Any] = look | {
            "marker": "o",
            "markersize": dot + 2 * beneath,
            "linewidth": 1 + 1.5 * beneath,
        }
        axes.fill_between(dimensions, lower, upper, alpha=0.13, linewidth=0, **look)
        if len(rows) <= _MOST_BARS:
            axes.vlines(dimensions, lower, upper, linewidth=dot / 4, alpha=0.4, **look)
        label = _mathtext(f"${SYMBOLS[name]}$, {DISTANCES[kind][name]}")
        axes.plot(dimensions, lower, label=label, **line)
        axes.plot(dimensions, upper, **line)
    for name, (claim, points) in claims.items():
        if points:
            axes.plot(
                list(points),
                scale.heights(points.values()),
                color=_CLAIM_COLOURS[name],
                zorder=4,
                linestyle="--",
                linewidth=1,
                marker="x" if len(rows) <= 20 else "",
                label=_mathtext(f"claim: ${statement(claim)}$"),
            )
    if kind == "depth":
        _mark_separation(axes, series, dimensions)
    title, size = pair_title(series.example), 10
    if len(title) > _LONGEST_TITLE:
        title, size = title.replace(", ", ",\n"), 6
    axes.set_title(_mathtext(title), fontsize=size)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.13), ncols=2, frameon=False, fontsize=8)


def image(panels: Sequence[Series], format: str) -> bytes:
    """The bytes of a PNG, SVG or PDF file."""
    columns = min(len(panels), 2 if len(panels) <= 4 else 3)
    lines = math.ceil(len(panels) / columns)
    width, height = _PANEL_INCHES
    output = io.BytesIO()
    with own_style():
        figure = Figure((width * columns, height * lines), layout="constrained")
        for index, series in enumerate(panels, 1):
            _draw_panel(figure.add_subplot(lines, columns, index), series)
        figure.supxlabel(_NOTE, fontsize=7.5, color="0.35")
        figure.savefig(output, format=format, dpi=130, metadata=_METADATA[format])
    return output.getvalue()
