"""The audit of the paper: its wrong values, or its repaired chains in one dimension."""

from typing import overload

from ..format.limits import DEFAULT_DIGITS
from ..inputs.parameters import NumberLike, dimension
from ..prover.arithmetic.balls import bits_for, precision
from ..system.processor import require_default_modes
from . import parity_corrections, sine_corrections
from .comparison import ChainsReport, compare
from .corrections import CorrectionsReport

# At d = 10⁹, powers and exponentials lose about 40 bits.
_BITS = bits_for(DEFAULT_DIGITS) + 64


@overload
def audit(d: None = None) -> CorrectionsReport: ...
@overload
def audit(d: NumberLike) -> ChainsReport: ...
def audit(d: NumberLike | None = None) -> CorrectionsReport | ChainsReport:
    """Refute each formula that the paper prints wrongly, by two disjoint enclosures.

    With a dimension d, enclose instead the bounds U, L and M that the paper's method gives once it
    is repaired, beside the true distances. Both reports have `ok`, `to_text()` and `to_json()`.
    """
    size = None if d is None else dimension(d)
    require_default_modes()
    with precision(_BITS):
        if size is not None:
            return compare(size)
        rows = (*parity_corrections.ROWS, *sine_corrections.ROWS)
        return CorrectionsReport(tuple(row() for row in rows))
