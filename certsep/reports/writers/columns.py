"""Cells padded into columns, for the formats that are read in a fixed-width font."""

from collections.abc import Sequence


def aligned(rows: Sequence[Sequence[str]], gap: str) -> list[str]:
    """A line for each row, with each cell at the right of its column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [gap.join(map(str.rjust, row, widths)) for row in rows]
