"""The columns that a series' table can have, from its kind's record."""

from collections.abc import Callable
from typing import NamedTuple

from ...format.decimals import downward
from ...format.expressions import Node, parse
from ...format.kinds import Standard
from ...results.enclosure import Enclosure
from ..choices import ENDS, OWN_CLAIMS, RATIOS, name_of, results
from ..collection import Row, Series
from ..prose import formulas
from ..prose.document import Formula, Prose
from ..prose.notation import claim_prose
from .cells import interval

ABSENT = "-"
_SIGNS = {"lower": ">=", "upper": "<="}
_LONGEST_HEADER = 30  # characters of an own claim
_EXACT_SHARE = 1 / 3  # of the rows. The parity pair's D₂ is exact at every other d.


class Column(NamedTuple):
    """A header, the cell of a row at some digits, and what a note must say of them."""

    header: Prose
    cell: Callable[[Row, int], Prose]
    is_interval: bool = False
    claim: Formula | None = None
    quantity: str | None = None


def _end(enclosure: Enclosure, end: str, digits: int) -> Formula:
    return formulas.number(getattr(enclosure.shortened(digits), end))


def _bound(name: str, end: str) -> Column:
    def cell(row: Row, digits: int) -> Prose:
        return _end(row.quantities[name], end, digits) if name in row.quantities else ABSENT

    return Column(formulas.chain(formulas.symbol(name), _SIGNS[end]), cell, quantity=name)


def _is_exact(enclosure: Enclosure, digits: int) -> bool:
    return enclosure.digits is None or enclosure.digits >= digits


def _quantity(name: str, rows: list[Row], digits: int) -> list[Column]:
    """One column if enough rows have the value exactly, and otherwise one for each bound."""
    known = [row for row in rows if name in row.quantities]
    exact = sum(_is_exact(row.quantities[name], min(digits, row.digits)) for row in known)
    if exact < _EXACT_SHARE * len(known):
        return [_bound(name, end) for end in ENDS]

    def cell(row: Row, digits: int) -> Prose:
        return interval(row.quantities[name], digits) if name in row.quantities else ABSENT

    return [Column(formulas.symbol(name), cell, is_interval=True, quantity=name)]


def _standard(standard: Standard) -> Column:
    """Where it is proved: a separation's factor, or the right side, rounded so that it holds."""
    statement = parse(standard.statement)
    end = "lower" if statement.relation.startswith(">") else "upper"

    def cell(row: Row, digits: int) -> Prose:
        claim = row.claims.get(standard.id)
        if claim is None:
            return ABSENT
        if claim.factor is not None:
            return formulas.number(downward(digits).plus(claim.factor))
        if claim.verdict == "proved" and claim.threshold is not None:
            return _end(claim.threshold, end, digits)
        return claim.verdict

    if standard.separation:
        quotient = formulas.expression(Node("/", (statement.left, statement.right)))
        return Column(formulas.chain(quotient, ">="), cell)
    header = formulas.chain(formulas.expression(statement.left), _SIGNS[end])
    return Column(["claim: ", header], cell, claim=formulas.statement(statement))


def shared_claims(rows: list[Row]) -> list[str]:
    """The own claims that suit a column: each is short, and every row has it."""
    short = (text for text in rows[0].own if len(text) <= _LONGEST_HEADER)
    return [text for text in short if all(text in row.claims for row in rows)]


def _own(text: str, example: Row) -> Column:
    return Column(claim_prose(example.claims[text]), lambda row, _: row.claims[text].verdict)


def usual_names(series: Series) -> list[str]:
    """The results, the separation, the standard claims that bound a quantity, and the user's."""
    scope, held = series.first.scope, {name for row in series.rows for name in row.quantities}
    names = [q.name for q in results(series.kind)]
    if "gap" in held:
        beside = [n for name, r in RATIOS.items() if r.best in held for n in (name, r.best)]
        return ["gap", *(beside or ["path_norm", "path_norm_without_bias", *RATIOS]), OWN_CLAIMS]
    bounds = [
        standard
        for standard in scope.standards.values()
        if not standard.lemma and scope.is_quantity(scope.read(standard.statement).left)
        if standard.separation or len(series.factors) < 2
    ]
    bounds.sort(key=lambda standard: not standard.separation)
    return list(dict.fromkeys(["kappa", *names, *map(name_of, bounds), OWN_CLAIMS]))


def columns(series: Series, names: list[str], digits: int) -> list[Column]:
    """The named columns, in that order, but for those that the series does not have."""
    rows, found = series.rows, []
    quantities = {name for row in rows for name in row.quantities}
    standards = {name_of(s): s for row in rows for s in row.scope.standards.values() if not s.lemma}
    for name in names:
        quantity, _, end = name.rpartition("_")
        if name in quantities:
            found += _quantity(name, rows, digits)
        elif quantity in quantities and end in ENDS:
            found.append(_bound(quantity, end))
        elif name in standards:
            found.append(_standard(standards[name]))
        elif name == OWN_CLAIMS:
            found += [_own(text, rows[0]) for text in shared_claims(rows)]
    return found
