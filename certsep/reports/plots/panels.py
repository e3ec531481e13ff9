"""What a plot shows, apart from how it looks: the bounds and claims of each panel."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from ...format.expressions import Statement, Tree
from ...format.scope import FROM_D, Scope
from ...results.certificate import Claim
from ...results.enclosure import Enclosure
from ..choices import OWN_CLAIMS, RATIOS, name_of, results, standards
from ..collection import Key, Row, Series, Tagged, paper_kappa, varying
from ..prose import formulas
from ..prose.document import Formula, Name, Prose, listed
from ..prose.notation import claim_prose, subject
from ..prose.rounding import log10
from ..tables.cells import fixed_setting, setting, spelled_out
from ..tables.columns import usual_names
from ..writers.text import inline
from . import curves

RATES = "rates"
_CURVE_POINTS = 60  # from each of three grids
_USUAL_LAST_D = 100  # of a panel that has only claims about every d
_KAPPA_DIGITS = 17
_WIDEST_THRESHOLD = 0.1  # in decades: a looser one does not say where to draw the claim


class Band(NamedTuple):
    """A quantity's enclosure at each x."""

    name: str
    label: Prose
    points: dict[float, Enclosure]
    look: int  # chooses its colour and its marker


class Line(NamedTuple):
    """A claim: its level at each x if it bounds a quantity, and any verdicts to mark."""

    label: Prose
    role: str  # "claim", "rate" or "own"; or "key", for words in the legend alone
    quantity: str | None
    levels: dict[float, Decimal]
    verdicts: dict[float, str]
    start: float | None = None  # of a claim that has no level
    look: int | None = None  # that of the band which it belongs to


class Panel(NamedTuple):
    """One pair of axes. With no parameter for an `axis`, x counts the rows, which have `names`."""

    title: list[Prose]
    axis: str | None
    places: list[float]
    names: list[Prose]
    bands: list[Band]
    lines: list[Line]
    signed: bool  # Otherwise its bands are distances, or are compared with them.
    has_reference: bool = True  # Its other bands may be shown as ratios to the first.


def _along(rows: list[Row], axis: str) -> list[list[Row]]:
    """Rows that differ only along the axis, or in their factor, share a panel."""
    groups: dict[Key, list[Row]] = {}
    for row in rows:
        others = tuple(key for name, key in row.keys.items() if name not in (axis, "factor"))
        groups.setdefault(others, []).append(row)
    return list(groups.values())


def _arranged(series: Series) -> tuple[str | None, list[list[Row]]]:
    """The number that needs the fewest panels; or none, if most rows would be alone in theirs."""
    rows, parameters = series.rows, series.first.parameters
    if series.every_d or (len(rows) == 1 and "weights" not in parameters):
        return "d" if "d" in parameters else None, [rows]
    numbers = [n for n in varying(rows) if isinstance(parameters[n], int | Fraction)]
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


def _theorem_line(claim: Claim, every_d: Row, rows: list[Row], panel: Panel, role: str) -> Line:
    """A side that needs a quantity, as the ceiling needs D₂, is drawn where the rows have it."""
    prose = inline(claim_prose(claim)) if claim.is_own else claim_prose(claim)
    if claim.first_d is None:
        return Line(["undecided for large d: ", prose], role, None, {}, {})
    scope = every_d.scope
    quantity, side, _ = _bounded(scope.read(claim.statement.partition(FROM_D)[0]), scope)
    if quantity is None or (claim.is_own and not curves.is_curve(side)):
        return Line(prose, role, None, {}, {}, claim.first_d)
    # A file with an own factor has its own κ, and only the paper's factor has none.
    kappa = {"kappa": every_d.quantities.get("kappa") or paper_kappa(_KAPPA_DIGITS)}
    known = dict.fromkeys(_grid(panel.places, claim.first_d), kappa)
    known |= {d: kappa | r.quantities for r in rows if (d := r.parameters["d"]) >= claim.first_d}
    values = {
        float(d): curves.value(side, {"d": Decimal(d)} | {n: q.upper for n, q in known[d].items()})
        for d in sorted(known)
    }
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
    for every_d in series.every_d:
        scope, about_one_d = every_d.scope, [each.id for each in standards(series.kind)]
        for claim in every_d.ordered_claims:
            if claim.is_own:
                own.append(_theorem_line(claim, every_d, series.rows, panel, "own"))
                continue
            standard = scope.standards[claim.id]
            role = "claim" if claim.id in about_one_d else "rate"
            wanted = name_of(standard) in names or (role == "rate" and RATES in names)
            lasts = standard.separation and claim.verdict == "proved"
            if wanted and (lasts or claim.id not in lines):
                lines[claim.id] = _theorem_line(claim, every_d, series.rows, panel, role)
    # A rate whose right side needs a quantity that no row has cannot be drawn.
    lines = {
        id: ln for id, ln in lines.items() if ln.role != "rate" or ln.levels or not ln.quantity
    }
    if OWN_CLAIMS not in names:
        return [*lines.values()]
    texts = sorted({text for row in rows.values() for text in row.own})
    return [*lines.values(), *own, *(_claim_line(stated[t][1], stated[t][0]) for t in texts)]


def _usual(series: Series) -> list[str]:
    """The distances, with their claims or a network's ratios; or else the first result."""
    if not series.kind.distances:
        held = {name for row in series.rows for name in row.quantities}
        beside = [n for name, r in RATIOS.items() if r.best in held for n in (r.best, name)]
        return [*(beside or [results(series.kind)[0].name]), OWN_CLAIMS]
    names = [name for name in usual_names(series) if name != "kappa"] if series.rows else []
    theorems = [t for t in series.kind.theorems if t.separation or not series.factors[1:]]
    return [*names, OWN_CLAIMS, RATES, *map(name_of, theorems)]


def _places(series: Series, axis: str | None) -> list[float]:
    rows = enumerate(series.rows, 1)
    starts = [2 * c.first_d for row in series.every_d for c in row.claims.values() if c.first_d]
    places = sorted({float(row.parameters[axis] if axis else n) for n, row in rows})
    return places or [2.0, float(max([_USUAL_LAST_D, *starts]))]


def _title(series: Series, but: list[str]) -> list[Prose]:
    factors = [each.factor for each in series.factors]
    fixed = fixed_setting(series.first.parameters, [*but, "factor"] if factors[1:] else but)
    return [subject(series.kind, factors), *([listed(fixed, ", ")] if fixed else [])]


def _row_name(row: Row, differing: list[str]) -> Prose:
    """As plain text, since it may hold a user's name."""
    names = sorted(differing, key=lambda name: name != "weights")
    phrases = setting(row.parameters, names, short=True)
    texts = (p.text if isinstance(p, Name) else inline(p).replace(" = ", "=") for p in phrases)
    return Name(", ".join(texts))


def _panel(series: Series, axis: str | None, names: list[str], places: list[float]) -> Panel:
    kind, differing = series.kind, varying(series.rows)
    if not axis and "weights" in series.first.parameters.keys() - differing:
        differing.append("weights")
    numbered = enumerate(series.rows, 1)
    rows = {float(row.parameters[axis] if axis else n): row for n, row in numbered}
    meanings = {each.name: each.meaning for each in (*results(kind), *kind.quantities)}
    ratios = "gap" in meanings and any(name in RATIOS for name in names)
    if ratios:  # The distances come first, and so keep their usual looks.
        first = {ratio.best: "" for ratio in RATIOS.values()}
        meanings = first | {name: ratio.meaning for name, ratio in RATIOS.items()} | meanings
    looks, bands = {name: look for look, name in enumerate(meanings)}, []
    for name in names:
        if points := {x: row.quantities[name] for x, row in rows.items() if name in row.quantities}:
            words: Prose = [formulas.symbol(name), f", {meanings[name]}"]
            bands.append(Band(name, words, points, looks[name]))
    sizes = {*RATIOS, *(quantity.name for quantity in kind.quantities if quantity.symbol)}
    signed = any(band.name not in sizes for band in bands)
    labels = [] if axis else [_row_name(row, differing) for row in series.rows]
    panel = Panel(_title(series, [axis or "", *differing]), axis, places, labels, bands, [], signed)
    lines = [
        # A level belongs on the scale of its quantity, and not on that of a network's ratios.
        line._replace(look=looks.get(line.quantity or ""), levels={} if ratios else line.levels)
        for line in _lines(series, rows, panel, names)
    ]
    if (bands or lines) and "factor" in differing and not axis:
        lines += [Line(_legend(each, series), "key", None, {}, {}) for each in series.factors]
    return panel._replace(lines=lines, has_reference=not ratios)


def _only(series: Series, factor: Tagged) -> Series:
    return Series(*([row for row in rows if row.parameters["factor"] == factor] for rows in series))


def _legend(factor: Tagged, series: Series) -> Prose:
    words: list[Prose] = [factor.tag, ": "]
    if kappa := _only(series, factor).first.quantities.get("kappa"):
        words += [Formula(rf"\kappa \approx {kappa.upper:.4f}", f"kappa ~ {kappa.upper:.4f}"), ", "]
    return [words, inline(spelled_out(factor))]


def _compared(series: Series, axis: str, names: list[str]) -> list[Panel]:
    """A panel for each quantity, in which each factor has a look. The last has the other claims."""
    places, factors = _places(series, axis), series.factors
    each = [_panel(_only(series, factor), axis, names, places) for factor in factors]
    shown = [band.name for panel in each for band in panel.bands]
    shown += [line.quantity for panel in each for line in panel.lines if line.quantity]
    found, quantities = [], list(dict.fromkeys(shown)) or [""]
    for name in quantities:
        bands, lines, is_last = list[Band](), list[Line](), name == quantities[-1]
        for look, (factor, panel) in enumerate(zip(factors, each, strict=True)):
            words = _legend(factor, series)
            bands += [b._replace(label=words, look=look) for b in panel.bands if b.name == name]
            if not any(band.look == look for band in bands):
                lines.append(Line(words, "key", None, {}, {}))
            lines += [
                line._replace(label=[factor.tag, ": ", line.label], look=look)
                for line in panel.lines
                if line.quantity == name or (is_last and line.quantity is None)
            ]
        first, *rest = _title(series, [axis])
        title: list[Prose] = [[first, [", ", formulas.symbol(name)] if name else ""], *rest]
        signed = any(panel.signed for panel in each)
        found.append(Panel(title, axis, places, [], bands, lines, signed, has_reference=False))
    return found


def panels(collection: list[Series], names: list[str] | None) -> list[Panel]:
    """The panels that have something to show of the named series, or else of the usual ones."""
    found = []
    for series in collection:
        (axis, groups), wanted = _arranged(series), names or _usual(series)
        for part in (series._replace(rows=rows) for rows in groups):
            if axis and part.factors[1:]:
                found += _compared(part, axis, wanted)
            else:
                found.append(_panel(part, axis, wanted, _places(part, axis)))
    return [p for p in found if p.bands or any(ln.role != "key" for ln in p.lines)]
