"""Certificates as tables: a row for each value of the parameters."""

from collections.abc import Iterable
from typing import NamedTuple

from ...format import limits
from ...format.errors import InputError
from ...inputs import parameters
from ...inputs.parameters import NumberLike
from ...results.certificate import Certificate
from ..choices import ENDS, OWN_CLAIMS, RATIOS, chosen, records, vocabulary
from ..collection import Row, Series, collect, varying
from ..prose import formulas
from ..prose.document import (
    Block,
    Caption,
    Formula,
    Heading,
    Paragraph,
    Prose,
    Table,
    bullets,
    listed,
)
from ..prose.notation import claim_prose, subject, vector
from ..prose.rendering import FORMATS, check_format, render
from ..writers.text import inline
from . import spreadsheet
from .cells import digits_of, fixed_setting, interval, parameter, setting
from .columns import Column, columns, shared_claims, usual_names

_LONGEST_SETTING = 44  # characters in a heading
_SHARED_DIGITS = " 1.23[4,5] stands for a number between 1.234 and 1.235."
_NORMS: dict[str, list[Prose]] = {
    "ratio_without_bias": [" ", formulas.symbol("N"), " is the path norm without bias."],
    "ratio": [" ", Formula("N_b", "Nb"), " is the path norm with bias."],
}


class _Section(NamedTuple):
    """What is shown of one series: its tables, and lists of claims under their leads."""

    title: str
    fixed: list[Prose]
    tables: list[Table]
    note: list[Prose]
    lists: list[tuple[Prose, list[Prose]]]

    def blocks(self) -> list[Block]:
        """Under a heading."""
        blocks: list[Block] = [Heading(listed([self.title, *self.fixed], ", "))]
        if len(inline(self.fixed)) > _LONGEST_SETTING:
            blocks = [Heading(self.title), Paragraph(["For ", listed(self.fixed), "."])]
        blocks += [*self.tables, Paragraph(self.note)] if self.tables else []
        for lead, items in self.lists:
            blocks += [Paragraph([lead, ":"]), bullets([[item, "."] for item in items])]
        return blocks


def _bare(sections: list[_Section]) -> list[Block]:
    """Nothing but tables, to go inside a float. All else is kept for its caption."""
    blocks: list[Block] = []
    caption: list[Prose] = []
    for title, fixed, tables, note, lists in sections:
        blocks += [*tables, *(Table([lead], [[item] for item in items]) for lead, items in lists)]
        caption += [" Then: " if caption else "", listed([title, *fixed], ", "), ". ", note]
    return [Caption(caption), *blocks]


def _note(rows: list[Row], shown: list[Column], is_text: bool) -> list[Prose]:
    note: list[Prose] = ["Every bound is rounded outward."]
    if is_text and any(column.is_interval for column in shown):
        note.append(_SHARED_DIGITS)
    quantities = {column.quantity for column in shown}
    note += [word for name in RATIOS if name in quantities for word in _NORMS[name]]
    is_smooth = any(row.parameters.get("activation", "relu") != "relu" for row in rows)
    if is_smooth and quantities & {ratio.best for ratio in RATIOS.values()}:
        note.append(" With a smooth activation, the distances are those of ReLU.")
    if claims := [column.claim for column in shown if column.claim]:
        note += [" A claim column is the right side of ", listed(claims, " or ")]
        note += [", wherever that is proved."]
    return note


def _table(rows: list[Row], keys: list[str], shown: list[Column], digits: int) -> Table:
    body = []
    for row in rows:
        places, labels = digits_of(row, digits), [parameter(row.parameters[n]) for n in keys]
        body.append([*labels, *(column.cell(row, places) for column in shown)])
    return Table([*map(formulas.symbol, keys), *(c.header for c in shown)], body, len(keys))


def _other_claims(rows: list[Row], keys: list[str]) -> list[Prose]:
    """The own claims that have no column."""
    shared, items = shared_claims(rows), list[Prose]()
    for row in rows:
        claims = [claim for text, claim in row.own.items() if text not in shared]
        where = [" for ", listed(setting(row.parameters, keys, short=True))] if keys else []
        items += [[c.verdict.capitalize(), *where, ": ", claim_prose(c)] for c in claims]
    return items


def _section(series: Series, names: list[str] | None, digits: int, is_text: bool) -> _Section:
    rows, factors = series.rows, series.factors
    differing = ["d", "weights", *varying(rows), *(["factor"] if factors[1:] else [])]
    keys = [name for name in series.first.parameters if name in differing]
    keys.sort(key=lambda name: name != "weights")
    names = names or (usual_names(series) if rows else [])
    shown = columns(series, [name for name in names if name not in keys], digits) if rows else []
    tables = [_table(rows, keys, shown, digits)] if shown else []
    lists: list[tuple[Prose, list[Prose]]] = []
    if rows and OWN_CLAIMS in names:
        lists.append(("Own claims", _other_claims(rows, keys)))
    for row in series.every_d:
        whose: list[Prose] = (
            [", for factor ", parameter(row.parameters["factor"])] if factors[1:] else []
        )
        if kappa := row.quantities.get("kappa"):
            whose += [", with ", formulas.symbol("kappa"), " in ", interval(kappa, digits)]
        for verdict, lead in (("proved", "Proved"), ("undecided", "Undecided for large d")):
            claims = [claim_prose(c) for c in row.ordered_claims if c.verdict == verdict]
            lists.append(([lead, whose], claims))
    lists = [(lead, items) for lead, items in lists if items]
    if factors[1:] and (tables or lists):
        legend: list[list[Prose]] = [[tag, *map(vector, factor)] for tag, factor in factors]
        tables.insert(0, Table(["factor", "centres", "masses"], legend))
    title = subject(series.kind, [each.factor for each in factors])
    fixed = fixed_setting(series.first.parameters, keys)
    return _Section(title, fixed, tables, _note(rows, shown, is_text), lists)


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
    found = (_section(each, names, places, format == "text") for each in collect(certificates))
    sections = [section for section in found if section.tables or section.lists]
    if not sections:
        raise InputError(f"these certificates have no results under {', '.join(names or ())}")
    blocks = _bare(sections) if fragment else [b for each in sections for b in each.blocks()]
    return render(blocks, format, fragment=fragment)
