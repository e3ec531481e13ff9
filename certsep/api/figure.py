"""The public function that draws the paper's figures."""

import os
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from ..format.errors import InputError, quoted
from ..inputs import parameters
from ..inputs.parameters import NumberLike
from ..paper.densities import density
from ..paper.layers import first_layer, second_layer
from ..reports.plots.pictures import Picture
from ..system.processor import require_default_modes

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def paper_figure(
    number: NumberLike,
    out: str | os.PathLike[str] | None = None,
    *,
    size: str | Iterable[NumberLike] | None = None,
) -> "Figure":
    """The paper's Figure 1, 2, 3 or 4, as corrected, at the parameters of its caption.

    It is saved to `out` if that is given. `size` is the width and the height in inches.
    """
    index = parameters.exact("the figure's number", number) - 1
    if not isinstance(index, int) or not 0 <= index < 4:
        raise InputError(f"the figure's number must be 1, 2, 3 or 4, not {quoted(number)}")
    picture = Picture(out, size)
    require_default_modes()
    from ..reports.plots import illustrations  # loads matplotlib

    parity = partial(density, "parity", "difference", sigma=0.1)
    sine = partial(density, "sine", "difference", sigma=0.2, ell=1)
    zigzags: dict[int, illustrations.Function] = {d: partial(second_layer, d) for d in (4, 5)}
    figures = (
        partial(illustrations.parity_densities, parity, r"$\sigma = 0.1$"),
        partial(illustrations.layers, partial(first_layer, 0.1), "$x_0 = 0.1$", zigzags),
        partial(illustrations.sine_densities, sine, r"$\sigma = 0.2$, $\ell = 1$"),
        partial(illustrations.kappa),
    )
    return picture.made_by(figures[index])
