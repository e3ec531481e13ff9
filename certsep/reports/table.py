"""The distances, the claims' bounds and the separation factors, by d."""

from collections.abc import Iterable
from typing import NamedTuple

from ..format.certificate import Certificate
from .cells import cells
from .collection import Series, collect
from .document import Block, Bullets, Formulas, Heading, Paragraph, Table
from .notation import DISTANCES, PAPER_CLAIMS, SYMBOLS, pair_title, sides, statement_prose
from .rendering import FORMATS, check_format, render
from .spreadsheet import to_csv

_ENDS = {">=": "lower", "<=": "upper"}


class _Column(NamedTuple):
    """A header and a cell's name. If `verdict` names a cell, its claim must be proved."""

    header: str
    cell: str
    verdict: str = ""

    def show(self, row: dict[str, str]) -> str:
        verdict = row.get(self.verdict, "proved")
        return row[self.cell] if verdict == "proved" else verdict


def _by_d(rows: list[Certificate], digits: int) -> list[Block]:
    example = rows[0]
    kind, columns, claims = example.kind, [_Column("$d$", "d")], []
    for name in DISTANCES[kind]:
        symbol = SYMBOLS[name]
        columns += [_Column(f"${symbol} {sign}$", f"{name}_{end}") for sign, end in _ENDS.items()]
        if (kind, name) in PAPER_CLAIMS:
            claim_id, sign = PAPER_CLAIMS[kind, name]
            cell = f"{claim_id}_threshold_{_ENDS[sign]}"
            columns.append(_Column(f"claim: ${symbol} {sign}$", cell, f"{claim_id}_verdict"))
            claims.append(statement_prose(example.claim(claim_id)))
    quotient = "/".join(sides(example.claim(f"{kind}.separation")))
    columns.append(_Column(f"${quotient} >=$", "separation_factor", "separation_verdict"))
    named = (cells(row, digits) for row in rows)
    return [
        Table([c.header for c in columns], [[c.show(row) for c in columns] for row in named]),
        Paragraph(
            f"Every number is rounded outward. The claims are {' and '.join(claims)}; their "
            "columns give the right side wherever the claim is proved."
        ),
    ]


def _constants(row: Certificate, digits: int) -> list[Block]:
    named = cells(row, digits)
    lines = [
        f"{named[f'{n}_lower']} <= {SYMBOLS[n]} <= {named[f'{n}_upper']}" for n in row.quantities
    ]
    return [Formulas(lines)]


def _section(series: Series, digits: int) -> list[Block]:
    example, rows, theorems = series
    blocks: list[Block] = [Heading(pair_title(example))]
    if rows:
        blocks += _constants(rows[0], digits) if example.kind == "kappa" else _by_d(rows, digits)
    if theorems:
        blocks += [Paragraph("Also proved:" if rows else "Proved:")]
        blocks += [Bullets([f"{statement_prose(claim)}." for claim in theorems])]
    return blocks


def table(certificates: Iterable[Certificate], format: str = "text", digits: int = 6) -> str:
    """A table for each pair, or one for all in CSV. A row has more `digits` if it needs them."""
    check_format(format, (*FORMATS, "csv"))
    collection = collect(certificates)
    if format == "csv":
        return to_csv(collection, digits)
    return render([block for series in collection for block in _section(series, digits)], format)
