"""Cells padded into columns, for the formats that are read in a fixed-width font."""

import unicodedata
from collections.abc import Sequence


def _width(text: str) -> int:
    spacing = (c for c in text if not unicodedata.combining(c))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in spacing)


def aligned(rows: Sequence[Sequence[str]], gap: str) -> list[str]:
    """A line for each row, with each cell at the right of its column."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [
        gap.join(" " * (width - _width(c)) + c for c, width in zip(row, widths, strict=True))
        for row in rows
    ]
