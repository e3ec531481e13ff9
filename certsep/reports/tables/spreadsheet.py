"""The table as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from typing import Any

from ...format.decimals import downward, to_text, upward
from ...format.pairs import PAPER_FACTOR
from ...results.certificate import Certificate, Claim
from ...results.enclosure import Enclosure
from ..choices import ENDS, OWN_CLAIMS, RATIOS, chosen, name_of, records, standards, vocabulary
from ..collection import Row, Series, collect, described
from .cells import digits_of

# What a double holds with room to spare.
_SAFE_DIGITS = 15
_AS_TEXT = "'"
_FORMULA_STARTS = ("-", "+", "=", "@")


@cache
def _parameters() -> list[str]:
    names = (name for kind in records() for name in kind.parameters.__struct_fields__)
    return list(dict.fromkeys(["kind", "name", "d", *(name for name in names if name != "also")]))


@cache
def _groups() -> dict[str, list[str]]:
    """The columns that each name stands for, in the order of the header."""
    groups = {name: [name] for name in _parameters()}
    for kind in records():
        for quantity in kind.quantities:
            plain = [quantity.name] if quantity.name in _parameters() else []
            groups[quantity.name] = plain + [f"{quantity.name}_{end}" for end in ENDS]
        for standard in standards(kind):
            fields = [*(f"threshold_{end}" for end in ENDS), "verdict"]
            fields = ["verdict", "factor"] if standard.separation else fields
            groups[name_of(standard)] = [f"{name_of(standard)}_{field}" for field in fields]
    groups |= {name: [f"{name}_{end}" for end in ENDS] for name in RATIOS}
    return groups | {OWN_CLAIMS: ["claims", "verdicts"], "statement": ["statement"]}


def _parameter(value: Any) -> str:
    """A spreadsheet reads 1/8 as a date, so write a decimal if it is exact, and otherwise text."""
    if not isinstance(value, Fraction):
        return str(value)
    low, high = (
        rounding(_SAFE_DIGITS).divide(value.numerator, value.denominator)
        for rounding in (downward, upward)
    )
    return to_text(low) if low == high else f"{_AS_TEXT}{value}"


def _statements(claims: Iterable[Claim]) -> str:
    text = "; ".join(claim.statement.strip() for claim in claims)
    return _AS_TEXT + text if text.startswith(_FORMULA_STARTS) else text


def _labels(row: Row) -> dict[str, str]:
    given = {name: value for name, value in row.parameters.items() if value is not None}
    if tagged := given.pop("factor", None):
        lists = tagged.factor._asdict().items() if tagged.factor != PAPER_FACTOR else ()
        given |= {name: f"[{', '.join(map(str, entries))}]" for name, entries in lists}
    if name := row.example.name:
        given["weights"] = described(row.example.parameters.weights, row.example)
        given["name"] = name if name[0].isalpha() else _AS_TEXT + name
    return {"kind": row.scope.kind.name} | {n: _parameter(value) for n, value in given.items()}


def _verdicts(claims: list[Claim]) -> dict[str, str]:
    return {"claims": _statements(claims), "verdicts": "; ".join(c.verdict for c in claims)}


def _bounds(enclosures: dict[str, Enclosure], digits: int) -> dict[str, str]:
    ends = {name: each.shortened(digits).to_strings() for name, each in enclosures.items()}
    return {f"{name}_{end}": ends[name][end] for name in ends for end in ENDS}


def _results(row: Row, least_digits: int) -> dict[str, str]:
    digits, enclosures = digits_of(row, least_digits), dict(row.quantities)
    cells = _verdicts(list(row.own.values()))
    for standard in row.scope.standards.values():
        name, claim = name_of(standard), row.claims.get(standard.id)
        if claim is not None:
            cells[f"{name}_verdict"] = claim.verdict
            if claim.threshold is not None:
                enclosures[f"{name}_threshold"] = claim.threshold
            if claim.factor is not None:
                cells[f"{name}_factor"] = to_text(downward(digits).plus(claim.factor))
    return cells | _bounds(enclosures, digits)


def _lines(series: Series, digits: int) -> Iterator[dict[str, str]]:
    for row in series.rows:
        yield _labels(row) | _results(row, digits)
    for row in series.every_d:
        bounds = _bounds(row.quantities, digits)
        for claim in row.ordered_claims:
            proved = _statements([claim] if claim.verdict == "proved" else [])
            yield _labels(row) | bounds | {"statement": proved} | _verdicts([claim])


def to_csv(certificates: Iterable[Certificate], digits: int, columns: object) -> str:
    """The same columns for every input, unless they are chosen. A cell with no value is empty."""
    groups = _groups()
    header = [column for group in groups.values() for column in group]
    names = chosen("columns", columns, vocabulary(ENDS) | {column: column for column in header})
    lines = [line for series in collect(certificates) for line in _lines(series, digits)]
    if names is not None:
        labels = [name for name in _parameters() if any(name in line for line in lines)]
        header = [column for name in names for column in groups.get(name, [name])]
        header = list(dict.fromkeys([*labels, *header]))
        if not {"statement", OWN_CLAIMS} & set(header):
            lines = [line for line in lines if "statement" not in line]
    output = io.StringIO()
    writer = csv.DictWriter(output, header, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(lines)
    return output.getvalue()
