"""The plot as a file. matplotlib is imported only when one is asked for."""

import os
from collections.abc import Iterable
from importlib import import_module

from ..format.certificate import Certificate
from ..format.errors import InputError, printable
from ..format.files import write_whole
from .collection import collect

MAX_PANELS = 24
_SUFFIXES = (".png", ".svg", ".pdf")


def _suffix(out: str | os.PathLike[str]) -> str:
    return os.path.splitext(out)[1].lower()


def check_plot(out: str | os.PathLike[str]) -> None:
    """Refuse at once a plot that cannot be drawn, whatever the certificates."""
    if _suffix(out) not in _SUFFIXES:
        raise InputError(f"{printable(os.fspath(out))}: a plot must end in .png, .svg or .pdf")
    try:
        import_module("matplotlib")
    except ImportError:
        raise InputError(
            "a plot needs matplotlib: pip install matplotlib, "
            'or pip install ".[plot]" in a clone of certsep'
        ) from None


def plot(certificates: Iterable[Certificate], out: str | os.PathLike[str]) -> None:
    """Draw each pair's distances against d, and write the file whole."""
    check_plot(out)
    panels = [s for s in collect(certificates) if s.rows and s.example.kind != "kappa"]
    if not panels:
        raise InputError("nothing to plot: give a depth or features certificate for a single d")
    if len(panels) > MAX_PANELS:
        raise InputError(
            f"a plot is past the limit of {MAX_PANELS} panels: "
            f"these certificates need {len(panels)}, one for each pair, x0 and epsilon"
        )
    from .drawing import image

    write_whole(out, image(panels, _suffix(out)[1:]))
