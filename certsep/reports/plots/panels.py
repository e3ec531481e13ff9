"""What a plot shows, apart from how it looks: the bounds and claims of each panel."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from ...format.expressions import Statement, Tree
from ...format.kinds import Kind
from ...format.scope import FROM_D, Scope
from ...results.certificate import Claim
from ...results.enclosure import Enclosure
from ..choices import OWN_CLAIMS, name_of, results, standards
from ..collection import Key, Row, Series, varying
from ..prose import formulas
from ..prose.document import Prose, listed
from ..prose.notation import claim_prose, subject
from ..prose.rounding import log10
from ..tables.cells import given, setting
from ..tables.columns import usual_names
from ..writers.text import inline
from . import curves

RATES = "rates"
_CURVE_POINTS = 60  # from each of three grids
_USUAL_LAST_D = 100  # of a panel that has only claims about every d
_WIDEST_THRESHOLD = 0.1  # in decades: a looser one does not say where to draw the claim


class Band(NamedTuple):
    """A quantity's enclosure at each x."""

    name: str
    label: Prose
    points: dict[float, Enclosure]


class Line(NamedTuple):
    """A claim: its level at each x if it bounds a quantity, and any verdicts to mark."""

    label: Prose
    role: str  # "claim", "rate" or "own"
    quantity: str | None
    levels: dict[float, Decimal]
    verdicts: dict[float, str]
    start: float | None = None  # of a claim that has no level


class Panel(NamedTuple):
    """One pair of axes. With no parameter for an `axis`, x counts the rows, which have `names`."""

    kind: Kind
    title: list[Prose]
    axis: str | None
    places: list[float]
    names: list[Prose]
    bands: list[Band]
    lines: list[Line]


def _along(rows: list[Row], axis: str) -> list[list[Row]]:
    groups: dict[Key, list[Row]] = {}
    for row in rows:
        groups.setdefault(tuple(k for name, k in row.keys.items() if name != axis), []).append(row)
    return list(groups.values())


def _arranged(series: Series) -> tuple[str | None, list[list[Row]]]:
    """The number that needs the fewest panels; or none, if most rows would be alone in theirs."""
    rows = series.rows
    if len(rows) <= 1:
        return "d" if "d" in series.parameters else None, [rows]
    numbers = [n for n in varying(rows) if isinstance(rows[0].parameters[n], int | Fraction)]
    options = [(axis, _along(rows, axis)) for axis in numbers]
    useful = [option for option in options if 2 * len(option[1]) <= len(rows)]
    return min(useful, key=lambda option: len(option[1])) if useful else (None, [rows])


def _bounded(statement: Statement, scope: Scope) -> tuple[str | None, Tree, str]:
    """The quantity that is one side, if there is just one; the other side, and its field."""
    left, _, right = statement
    if scope.is_quantity(left) == scope.is_quantity(right):
        return None, right, "threshold"
    return (
        (str(left), right, "threshold") if scope.is_quantity(left) else (str(right), left, "left")
    )


def _level(side: Enclosure | None) -> Decimal | None:
    if side is None or side.lower == side.upper:
        return None if side is None else side.upper
    sizes = log10(side.lower.copy_abs()), log10(side.upper.copy_abs())
    is_tight = 0 not in side and abs(sizes[0] - sizes[1]) <= _WIDEST_THRESHOLD
    return side.upper if is_tight else None


def _claim_line(claims: dict[float, Claim], scope: Scope) -> Line:
    """One claim, from each row that has it. A user's statement is plain text."""
    example = next(iter(claims.values()))
    quantity, _, field = _bounded(scope.read(example.statement), scope)
    found = {x: _level(getattr(claim, field)) for x, claim in claims.items() if quantity}
    levels = {x: level for x, level in found.items() if level is not None}
    verdicts: dict[float, str] = {x: claim.verdict for x, claim in claims.items()}
    counts = sorted(Counter(verdicts.values()).items())
    outcome = ", ".join(f"{verdict} ({n})" if len(counts) > 1 else verdict for verdict, n in counts)
    if example.is_own:
        return Line(
            [f"{outcome}: ", inline(claim_prose(example))], "own", quantity, levels, verdicts
        )
    if outcome == "proved":
        return Line(["claim: ", claim_prose(example)], "claim", quantity, levels, {})
    return Line([f"{outcome}: ", claim_prose(example)], "claim", quantity, levels, verdicts)


def _grid(places: list[float], start: int) -> list[int]:
    """Some of the rows' dimensions, and others that are evenly spaced on either kind of axis."""
    first, last = max(start, places[0]), places[-1]
    shares = [step / _CURVE_POINTS for step in range(_CURVE_POINTS + 1)]
    grid = [x for t in shares for x in (first + t * (last - first), first * (last / first) ** t)]
    grid += places[:_CURVE_POINTS] + places[:: len(places) // _CURVE_POINTS + 1]
    return sorted({round(x) for x in grid if first <= round(x) <= last})


def _theorem_line(claim: Claim, scope: Scope, places: list[float], role: str) -> Line:
    prose = inline(claim_prose(claim)) if claim.is_own else claim_prose(claim)
    if claim.first_d is None:
        return Line(["undecided for large d: ", prose], role, None, {}, {})
    quantity, side, _ = _bounded(scope.read(claim.statement.partition(FROM_D)[0]), scope)
    if quantity is None or not curves.is_curve(side):
        return Line(prose, role, None, {}, {}, claim.first_d)
    values = {float(d): curves.value(side, d) for d in _grid(places, claim.first_d)}
    return Line(prose, role, quantity, {x: y for x, y in values.items() if y.is_finite()}, {})


def _separation_line(claims: dict[float, Claim], axis: str | None) -> Line:
    """Only a claim about every d can say that a separation lasts."""
    proved = [x for x, claim in claims.items() if claim.verdict == "proved"]
    statement = claim_prose(next(iter(claims.values())))
    if axis == "d" and proved:
        label = [statement, f": first proved here at d = {proved[0]:,.0f}"]
        return Line(label, "claim", None, {}, {}, proved[0])
    return Line(statement, "claim", None, {}, {x: claim.verdict for x, claim in claims.items()})


def _lines(series: Series, rows: dict[float, Row], panel: Panel, names: list[str]) -> list[Line]:
    stated: dict[str, tuple[Scope, dict[float, Claim]]] = {}
    for x, row in rows.items():
        for key, claim in row.claims.items():
            stated.setdefault(key, (row.scope, {}))[1][x] = claim
    lines: dict[str, Line] = {}
    for standard in next(iter(rows.values())).scope.standards.values() if rows else ():
        if name_of(standard) in names and standard.id in stated and not standard.lemma:
            scope, claims = stated[standard.id]
            line = _separation_line(claims, panel.axis) if standard.separation else None
            lines[standard.id] = line or _claim_line(claims, scope)
    own: list[Line] = []
    if series.every_d is not None:
        scope, about_one_d = series.every_d.scope, [each.id for each in standards(series.kind)]
        for claim in series.theorems:
            if claim.is_own:
                own.append(_theorem_line(claim, scope, panel.places, "own"))
                continue
            standard = scope.standards[claim.id]
            role = "claim" if claim.id in about_one_d else "rate"
            wanted = name_of(standard) in names or (role == "rate" and RATES in names)
            lasts = standard.separation and claim.verdict == "proved"
            if wanted and (lasts or claim.id not in lines):
                lines[claim.id] = _theorem_line(claim, scope, panel.places, role)
    if OWN_CLAIMS not in names:
        return [*lines.values()]
    texts = sorted({text for row in rows.values() for text in row.own})
    return [*lines.values(), *own, *(_claim_line(stated[t][1], stated[t][0]) for t in texts)]


def _usual(series: Series) -> list[str]:
    """All the distances and their claims; or else the first result, and the user's claims."""
    if not series.kind.distances:
        return [results(series.kind)[0].name, OWN_CLAIMS]
    names = usual_names(series) if series.rows else [OWN_CLAIMS]
    return [*names, *map(name_of, series.kind.theorems)]


def _panel(series: Series, axis: str | None, group: list[Row], names: list[str]) -> Panel:
    differing = varying(group)
    rows = {float(row.parameters[axis] if axis else n): row for n, row in enumerate(group, 1)}
    starts = [2 * claim.first_d for claim in series.theorems if claim.first_d]
    places = list(rows) or [2.0, float(max([_USUAL_LAST_D, *starts]))]
    parameters = group[0].parameters if group else series.parameters
    fixed = setting(parameters, given(parameters, but=[axis or "", *differing]))
    title: list[Prose] = [subject(series.example), *([listed(fixed, ", ")] if fixed else [])]
    meanings = {quantity.name: quantity.meaning for quantity in series.kind.quantities}
    bands = []
    for name in names:
        if points := {x: row.quantities[name] for x, row in rows.items() if name in row.quantities}:
            bands.append(Band(name, [formulas.symbol(name), f", {meanings[name]}"], points))
    labels = [] if axis else [listed(setting(row.parameters, differing), ", ") for row in group]
    panel = Panel(series.kind, title, axis, places, labels, bands, [])
    return panel._replace(lines=_lines(series, rows, panel, names))


def panels(collection: list[Series], names: list[str] | None) -> list[Panel]:
    """The panels that have something to show of the named series, or else of the usual ones."""
    found = []
    for series in collection:
        axis, groups = _arranged(series)
        found += [_panel(series, axis, group, names or _usual(series)) for group in groups]
    return [panel for panel in found if panel.bands or panel.lines]
