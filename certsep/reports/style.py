"""Drawing in certsep's own style, although all threads share matplotlib's settings."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

from matplotlib import rcParams, style
from matplotlib.figure import Figure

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
