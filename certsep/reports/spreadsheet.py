"""The table as CSV."""

import csv
import io
from collections.abc import Iterable
from fractions import Fraction

from ..format.decimals import downward, to_text, upward
from ..format.parts import DepthParameters
from .cells import cells
from .collection import Series
from .notation import DISTANCES, PAPER_CLAIMS, statement

# What a double holds with room to spare.
_SAFE_DIGITS = 15
_AS_TEXT = "'"
_ENDS = ("lower", "upper")
_QUANTITIES = dict.fromkeys(name for names in DISTANCES.values() for name in names)
_HEADER = [
    *("kind", "d", "x0", "epsilon"),
    *(f"{name}_{end}" for name in _QUANTITIES for end in _ENDS),
    *("separation_verdict", "separation_factor"),
    *(
        f"{claim_id}_{field}"
        for claim_id, _ in PAPER_CLAIMS.values()
        for field in ("threshold_lower", "threshold_upper", "verdict")
    ),
    *(f"{name}_{end}" for name in ("kappa", "maximiser") for end in _ENDS),
    "statement",
]


def _fraction(value: Fraction) -> str:
    """A spreadsheet reads 1/8 as a date, so write a decimal if it is exact, and otherwise text."""
    low, high = (
        rounding(_SAFE_DIGITS).divide(value.numerator, value.denominator)
        for rounding in (downward, upward)
    )
    return to_text(low) if low == high else f"{_AS_TEXT}{value}"


def to_csv(collection: Iterable[Series], digits: int) -> str:
    """The same columns for every input. A cell that does not apply to its row is empty."""
    output = io.StringIO()
    writer = csv.DictWriter(output, _HEADER, lineterminator="\n")
    writer.writeheader()
    for example, rows, theorems in collection:
        pair: dict[str, str] = {"kind": example.kind}
        if isinstance(parameters := example.parameters, DepthParameters):
            pair |= {"x0": _fraction(parameters.x0), "epsilon": _fraction(parameters.epsilon)}
        for row in rows:
            writer.writerow(pair | cells(row, digits))
        writer.writerows(pair | {"d": "all", "statement": statement(claim)} for claim in theorems)
    return output.getvalue()
