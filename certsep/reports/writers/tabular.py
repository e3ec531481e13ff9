"""A table in LaTeX, within the page: in smaller type, or else in parts that repeat its keys."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from .widths import width

PACKAGES = "array,booktabs,longtable"
# All lengths are in points. A4 with 1-inch margins leaves 452, and letter paper 469.
_PAGE = 452
_PADDING, _WIDE_PADDING = 4, 7  # on each side of a cell: at least, and where there is room
# Sizes of type, and how wide each is beside 10 points. They do not follow the document's size.
_SIZES = {10: 1.0, 9: 0.93, 8: 0.87}
_WRAPPED = 250  # A wider cell breaks into lines, which hold the longest unbroken formula.
_WIDEST_KEYS = _PAGE - _WRAPPED - 4 * _PADDING
_MOST_LINES = 30  # of a table that stays on one page


class _Column(NamedTuple):
    """The source of the header and of each cell, and the widest of them."""

    cells: Sequence[str]
    widest: str

    def natural(self, size: int) -> float:
        return width(self.widest) * _SIZES[size]

    def room(self, size: int) -> float:
        return min(self.natural(size), _WRAPPED) + 2 * _PADDING


def _room(columns: Sequence[_Column], size: int) -> float:
    return sum(column.room(size) for column in columns) - 2 * _PADDING


def _split(keys: list[_Column], rest: list[_Column], size: int, most: float) -> list[list[_Column]]:
    parts = [[*keys, rest[0]]]
    for column in rest[1:]:
        if _room([*parts[-1], column], size) > most:
            parts.append([*keys])
        parts[-1].append(column)
    return parts


def _layout(keys: list[_Column], rest: list[_Column]) -> tuple[int, list[list[_Column]]]:
    """The fewest parts, then the largest type, then parts as nearly equal as can be."""
    size = min(_SIZES, key=lambda size: len(_split(keys, rest, size, _PAGE)))
    count = len(_split(keys, rest, size, _PAGE))
    most = bisect_left(range(_PAGE), True, key=lambda w: len(_split(keys, rest, size, w)) <= count)
    return size, _split(keys, rest, size, most)


def _line(cells: Sequence[str], end: str = r"\\") -> str:
    # A line that starts with a bracket or a star would belong to the command before it.
    start = "{}" if cells[0].startswith(("[", "*")) else ""
    return f"{start}{' & '.join(cells)} {end}"


def _part(columns: list[_Column], size: int) -> str:
    wrapped = [column.natural(size) > _WRAPPED for column in columns]
    measure = int(_WRAPPED + max(_PAGE - _room(columns, size), 0) / max(sum(wrapped), 1))
    paragraph = rf">{{\raggedright\arraybackslash}}p{{{measure}pt}}"
    layout = "{@{}" + "".join(paragraph if wraps else "r" for wraps in wrapped) + "@{}}"
    header, *rows = map(_line, zip(*(column.cells for column in columns), strict=True))
    head = [r"\toprule", header, r"\midrule"]
    depth = max(math.ceil(column.natural(size) / measure) for column in columns)
    if len(rows) * depth <= _MOST_LINES:
        opening, closing = r"\begin{center}\begin{tabular}", r"\end{tabular}\end{center}"
        return "\n".join([opening + layout, *head, *rows, r"\bottomrule", closing])
    # The unseen line of the widest cells aligns the header in the first run.
    sample = _line([column.widest for column in columns], r"\kill")
    opening, frame = r"\begin{longtable}", [r"\endhead", r"\bottomrule", r"\endfoot"]
    return "\n".join([opening + layout, sample, *head, *frame, *rows, r"\end{longtable}"])


def _column(cells: Sequence[str]) -> _Column:
    return _Column(cells, max(cells, key=width))


def tabular(lines: Sequence[Sequence[str]], keys: int) -> str:
    """The header and the rows, from their cells' source. The first `keys` columns name a row."""
    columns = list(map(_column, zip(*lines, strict=True)))
    keys = min(keys, len(columns) - 1)
    if _room(columns, min(_SIZES)) > _PAGE and _room(columns[:keys], max(_SIZES)) > _WIDEST_KEYS:
        columns, keys = [_column(["row", *map(str, range(1, len(lines)))]), *columns], 1
    size, parts = _layout(columns[:keys], columns[keys:])
    spare = min((_PAGE - _room(part, size)) / (2 * len(part)) for part in parts)
    wraps = any(column.natural(size) > _WRAPPED for column in columns)
    padding = _PADDING if wraps else min(_PADDING + int(max(spare, 0)), _WIDE_PADDING)
    style = (
        rf"\fontsize{{{size}}}{{{size + 2}}}\selectfont"
        rf"\setlength{{\tabcolsep}}{{{padding}pt}}\renewcommand{{\arraystretch}}{{1.2}}"
    )
    return "\n".join([r"\begingroup" + style, *(_part(p, size) for p in parts), r"\endgroup"])
