"""A table of certificates, once they are verified."""

from collections.abc import Iterable

from ..inputs.parameters import NumberLike
from ..reports.tables import table as tables
from .accepted import verified
from .verify import Source


def table(
    certificates: Source | Iterable[Source],
    format: str = "text",
    digits: NumberLike = 6,
    *,
    columns: str | Iterable[str] | None = None,
    fragment: bool = False,
    jobs: NumberLike | None = 1,
) -> str:
    """The certificates' bounds and verdicts, as "text", "csv", "markdown" or "latex".

    `columns` names quantities and claims, as in "D2,D3_lower,separation". A `fragment` is LaTeX
    with no preamble.
    """
    rows = verified(certificates, jobs)
    return tables.table(rows, format, digits, columns=columns, fragment=fragment)
