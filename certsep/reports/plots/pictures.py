"""A picture's options and its file. matplotlib is imported only when one is asked for."""

import os
import re
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING

from ...format.errors import InputError, printable, quoted
from ...inputs import parameters
from ...system.files import write_whole

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Out = str | os.PathLike[str] | None
_FORMATS = ("png", "svg", "pdf")
_LEAST_INCHES, _MOST_INCHES = 1, 100


def _inches(size: object) -> tuple[float, float]:
    sides = re.split("[xX×,]", size) if isinstance(size, str) else size
    sides = list(sides) if isinstance(sides, Iterable) else []
    if len(sides) != 2:
        raise InputError(
            f"size must be a width and a height in inches, as 6.5x4, not {quoted(size)}"
        )
    width, height = (parameters.exact("size", side) for side in sides)
    if min(width, height) < _LEAST_INCHES or max(width, height) > _MOST_INCHES:
        raise InputError(
            f"size must be within the limits of {_LEAST_INCHES} and {_MOST_INCHES} inches"
        )
    return float(width), float(height)


class Picture:
    """Where a picture goes, and its size. Making one refuses at once what cannot be drawn."""

    def __init__(self, out: Out, size: object) -> None:
        if not isinstance(out, str | os.PathLike | None):
            raise InputError(f"out must be a path, not {type(out).__name__}")
        self.out, self.format = out, os.path.splitext(out or "")[1][1:].lower()
        if out is not None and self.format not in _FORMATS:
            raise InputError(f"{printable(os.fspath(out))}: a plot must end in .png, .svg or .pdf")
        self.inches = None if size is None else _inches(size)
        try:
            import_module("matplotlib")
        except ImportError:
            raise InputError(
                "a plot needs matplotlib: pip install matplotlib, "
                'or pip install ".[plot]" in a clone of certsep'
            ) from None

    def made_by(self, draw: Callable[[tuple[float, float] | None], "Figure"]) -> "Figure":
        """What `draw` makes at this size, in certsep's style. The file is written whole."""
        from .style import image, own_style  # loads matplotlib

        with own_style():
            figure = draw(self.inches)
        if self.out is not None:
            write_whole(self.out, image(figure, self.format))
        return figure
