"""Certificates as tables: a row for each value of the parameters."""

from collections.abc import Iterable
from decimal import Decimal

from ...format import limits
from ...format.errors import InputError
from ...inputs import parameters
from ...inputs.parameters import NumberLike
from ...results.certificate import Certificate
from ...results.enclosure import Enclosure
from ..choices import ENDS, OWN_CLAIMS, chosen, records, vocabulary
from ..collection import Row, Series, collect, varying
from ..prose import formulas
from ..prose.document import Block, Heading, Paragraph, Prose, Table, bullets, listed
from ..prose.notation import claim_prose, subject
from ..prose.rendering import FORMATS, check_format, render
from ..writers.text import inline
from . import spreadsheet
from .cells import digits_of, given, interval, parameter, setting
from .columns import Column, columns, shared_claims, usual_names

_LONGEST_SETTING = 44  # characters in a heading
_EXAMPLE = Enclosure(Decimal("1.234"), Decimal("1.235"))


def _note(shown: list[Column]) -> Paragraph:
    note: list[Prose] = ["Every bound is rounded outward."]
    if any(column.is_interval for column in shown):
        ends = listed([formulas.number(_EXAMPLE.lower), formulas.number(_EXAMPLE.upper)])
        note += [" ", interval(_EXAMPLE, 4), " stands for a number between ", ends, "."]
    if claims := [column.claim for column in shown if column.claim]:
        note += [" A claim column is the right side of ", listed(claims, " or ")]
        note += [", wherever that is proved."]
    return Paragraph(note)


def _table(series: Series, keys: list[str], names: list[str], digits: int) -> list[Block]:
    """The series' table and its note, unless it has none of the named columns."""
    shown = columns(series, [name for name in names if name not in keys], digits)
    body = []
    for row in series.rows if shown else ():
        places = digits_of(row, digits)
        labels = [parameter(name, row.parameters[name]) for name in keys]
        body.append([*labels, *(column.cell(row, places) for column in shown)])
    header = [*map(formulas.symbol, keys), *(column.header for column in shown)]
    return [Table(header, body, len(keys)), _note(shown)] if shown else []


def _other_claims(rows: list[Row], keys: list[str]) -> list[Block]:
    """The own claims that have no column."""
    shared, items = shared_claims(rows), list[Prose]()
    for row in rows:
        claims = [claim for text, claim in row.own.items() if text not in shared]
        where = [" for ", listed(setting(row.parameters, keys))] if keys and claims else []
        items += [[c.verdict.capitalize(), *where, ": ", claim_prose(c), "."] for c in claims]
    return [Paragraph("Own claims:"), bullets(items)] if items else []


def _theorems(series: Series) -> list[Block]:
    blocks: list[Block] = []
    for verdict, lead in (("proved", "Proved:"), ("undecided", "Undecided for large d:")):
        if found := [claim for claim in series.theorems if claim.verdict == verdict]:
            blocks += [Paragraph(lead), bullets([[claim_prose(claim), "."] for claim in found])]
    return blocks


def _section(series: Series, names: list[str] | None, digits: int) -> list[Block]:
    differing = varying(series.rows)
    keys = [name for name in series.parameters if name == "d" or name in differing]
    blocks: list[Block] = []
    if series.rows:
        names = names or usual_names(series)
        blocks += _table(series, keys, names, digits)
        blocks += _other_claims(series.rows, keys) if OWN_CLAIMS in names else []
    blocks += _theorems(series)
    if not blocks:
        return []
    title, fixed = (
        subject(series.example),
        setting(series.parameters, given(series.parameters, keys)),
    )
    if len(inline(fixed)) <= _LONGEST_SETTING:
        return [Heading(listed([title, *fixed], ", ")), *blocks]
    return [Heading(title), Paragraph(["For ", listed(fixed), "."]), *blocks]


def table(
    certificates: Iterable[Certificate],
    format: str = "text",
    digits: NumberLike = 6,
    *,
    columns: str | Iterable[str] | None = None,
    fragment: bool = False,
) -> str:
    """A table for each series, or one for all in CSV. The options are checked first."""
    check_format(format, (*FORMATS, "csv"), fragment=fragment)
    places = parameters.integer("digits", digits, 1, limits.MAX_DIGITS)
    if format == "csv":
        return spreadsheet.to_csv(certificates, places, columns)
    known = {name: name for kind in records() for name in kind.parameters.__struct_fields__}
    names = chosen("columns", columns, vocabulary(ENDS) | known)
    blocks = [block for each in collect(certificates) for block in _section(each, names, places)]
    if not blocks:
        raise InputError(f"these certificates have no results under {', '.join(names or ())}")
    return render(blocks, format, fragment=fragment)
