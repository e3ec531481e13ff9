"""The table as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from typing import Any

from ...format.decimals import downward, to_text, upward
from ...results.certificate import Certificate, Claim
from ..choices import ENDS, OWN_CLAIMS, chosen, name_of, records, standards, vocabulary
from ..collection import Row, Series, collect
from .cells import described, digits_of

# What a double holds with room to spare.
_SAFE_DIGITS = 15
_AS_TEXT = "'"
_FORMULA_STARTS = ("-", "+", "=", "@")
# Programs rely on the places of these columns. All others follow them.
_FIRST = """
    kind d x0 epsilon two_layer three_layer two_layer_with_bias mmd separation theorem4.two_layer
    theorem4.three_layer proposition5 theorem2.mmd kappa maximiser statement
""".split()  # noqa: SIM905


@cache
def _parameters() -> list[str]:
    names = (name for kind in records() for name in kind.parameters.__struct_fields__)
    return list(dict.fromkeys(["kind", *names]))


@cache
def _groups() -> dict[str, list[str]]:
    """The columns that each name stands for, in the order of the header."""
    groups: dict[str, list[str]] = {name: [] for name in _FIRST}
    for name in (*_parameters(), "statement"):
        groups[name] = [name]
    groups[OWN_CLAIMS] = ["claims", "verdicts"]
    for kind in records():
        for quantity in kind.quantities:
            plain = [quantity.name] if quantity.name in _parameters() else []
            groups[quantity.name] = plain + [f"{quantity.name}_{end}" for end in ENDS]
        for standard in standards(kind):
            fields = [*(f"threshold_{end}" for end in ENDS), "verdict"]
            fields = ["verdict", "factor"] if standard.separation else fields
            groups[name_of(standard)] = [f"{name_of(standard)}_{field}" for field in fields]
    return groups


def _parameter(name: str, value: Any) -> str:
    """A spreadsheet reads 1/8 as a date, so write a decimal if it is exact, and otherwise text."""
    if not isinstance(value, Fraction):
        return str(value) if isinstance(value, int) else described(name, value)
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
    return {"kind": row.scope.kind.name} | {n: _parameter(n, value) for n, value in given.items()}


def _verdicts(claims: list[Claim]) -> dict[str, str]:
    return {"claims": _statements(claims), "verdicts": "; ".join(c.verdict for c in claims)}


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
    for name, enclosure in enclosures.items():
        cells |= {f"{name}_{end}": x for end, x in enclosure.shortened(digits).to_strings().items()}
    return cells


def _lines(series: Series, digits: int) -> Iterator[dict[str, str]]:
    for row in series.rows:
        yield _labels(row) | _results(row, digits)
    if series.every_d is not None:
        for claim in series.theorems:
            proved = _statements([claim] if claim.verdict == "proved" else [])
            yield _labels(series.every_d) | {"statement": proved} | _verdicts([claim])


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
