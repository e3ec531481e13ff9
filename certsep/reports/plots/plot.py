"""Certificates as a plot."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from ...format.errors import InputError
from ...results.certificate import Certificate
from ..choices import chosen, name_of, records, vocabulary
from ..collection import collect
from .panels import RATES, panels
from .pictures import Out, Picture

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_PANELS = 24


def plot(
    certificates: Iterable[Certificate],
    out: Out = None,
    *,
    size: object = None,
    series: object = None,
) -> "Figure":
    """A panel for each series. κ has no parameter to vary, so it is drawn only if it is alone."""
    picture = Picture(out, size)
    theorems = {each.id: name_of(each) for kind in records() for each in kind.theorems}
    names = chosen("series", series, vocabulary() | theorems | {RATES: RATES})
    collection = collect(certificates)
    found = panels(
        [each for each in collection if "d" in each.first.parameters] or collection, names
    )
    if not found:
        raise InputError(
            f"nothing to plot: these certificates have no {', '.join(names or ['claim'])}"
        )
    if len(found) > MAX_PANELS:
        raise InputError(
            f"a plot is past the limit of {MAX_PANELS} panels: "
            f"these certificates need {len(found)}, one for each setting of the parameters"
        )
    from .drawing import draw  # loads matplotlib

    return picture.made_by(partial(draw, found))
