"""A plot of certificates, once they are verified."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..inputs.parameters import NumberLike
from ..reports.plots import plot as plots
from .accepted import verified
from .verify import Source

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot(
    certificates: Source | Iterable[Source],
    out: str | os.PathLike[str] | None = None,
    *,
    size: str | Iterable[NumberLike] | None = None,
    series: str | Iterable[str] | None = None,
    jobs: NumberLike | None = 1,
) -> "Figure":
    """A matplotlib figure of the certificates' bounds, saved to `out` if that is given.

    `size` is the width and the height in inches. `series` names quantities and claims, as in
    "D2,D3,rates". `out` ends in .png, .svg or .pdf.
    """
    return plots.plot(verified(certificates, jobs), out, size=size, series=series)
