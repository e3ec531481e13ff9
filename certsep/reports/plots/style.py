"""Drawing in certsep's own style, although all threads share matplotlib's settings."""

import io
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

import numpy as np
from matplotlib import rcParams, style
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ...format.errors import InputError

Size = tuple[float, float]
BLUE, ORANGE = "#0072b2", "#d55e00"  # of Okabe and Ito's palette, for all kinds of colour vision
# The defaults, whatever the user's own style, and no random id in the file.
_STYLE: list[Any] = [
    "default",
    {"svg.hashsalt": "certsep", "font.size": 9, "pdf.fonttype": 42},
    {"axes.grid": True, "grid.color": "0.92", "axes.axisbelow": True},
]
# No date in the file.
_METADATA: dict[str, Any] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_DOTS_PER_INCH = 130
_LEAST_PERCENT = 50  # of the usual size of type
_lock = RLock()


def _settings() -> dict[Any, Any]:
    # Reading the backend would choose one.
    return {key: rcParams[key] for key in rcParams if key != "backend"}


@contextmanager
def own_style() -> Iterator[None]:
    """Draw and save inside this. Threads take turns, and what others set meanwhile stays set."""
    with _lock:
        theirs = _settings()
        style.use(_STYLE)
        ours = _settings()
        try:
            yield
        finally:
            for key, value in _settings().items():
                if theirs[key] != ours[key] == value:
                    rcParams[key] = theirs[key]


def image(figure: Figure, format: str) -> bytes:
    """The bytes of a PNG, SVG or PDF file."""
    output = io.BytesIO()
    with own_style():
        figure.savefig(output, format=format, dpi=_DOTS_PER_INCH, metadata=_METADATA[format])
    return output.getvalue()


class _ShownFigure(Figure):
    """A notebook shows it, although pyplot has never heard of it."""

    def _repr_png_(self) -> bytes:
        return image(self, "png")


def new_figure(inches: Size) -> Figure:
    """An empty figure that lays itself out."""
    return _ShownFigure(inches, layout="constrained")


def zoom_to_fit(inches: Size, fits: Callable[[Size], bool]) -> float:
    """The largest zoom, up to 1, at which a drawing has room. `fits` takes an unzoomed size."""
    width, height = inches
    for zoom in (percent / 100 for percent in range(100, 0, -1)):
        if fits((width / zoom, height / zoom)):
            if zoom >= _LEAST_PERCENT / 100:
                return zoom
            break
    growth = _LEAST_PERCENT / 100 / zoom
    enough = "x".join(f"{math.ceil(10 * side * growth) / 10:g}" for side in inches)
    raise InputError(f"size is too small for legible type: in this shape it must be {enough}")


def shrink(figure: Figure, zoom: float) -> None:
    """Scale the type, lines and marks that are drawn so far. A legend must come afterwards."""
    if zoom == 1:
        return
    for axes in (each for outer in figure.axes for each in (outer, *outer.child_axes)):
        points = zoom * rcParams["font.size"]
        for axis in (axes.xaxis, axes.yaxis):
            labels = axis.get_ticklabels()
            size = zoom * float(labels[0].get_fontsize()) if labels else points
            axis.set_tick_params(labelsize=size, length=3.5 * zoom, pad=3.5 * zoom)
            axis.labelpad *= zoom
            for text in (axis.label, axis.offsetText):
                text.set_fontsize(points)
        axes.title.set_fontsize(zoom * float(axes.title.get_fontsize()))
        for artist in (*axes.lines, *axes.collections):
            if isinstance(artist, Line2D):
                artist.set_markersize(zoom * artist.get_markersize())
                artist.set_linewidth(zoom * artist.get_linewidth())
            elif isinstance(artist, LineCollection):
                artist.set_linewidth(zoom * np.asarray(artist.get_linewidth()))
