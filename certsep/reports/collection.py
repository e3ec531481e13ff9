"""Many certificates, sorted into series and rows, with those about the same thing merged."""

import re
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import structs

from ..format import kinds
from ..format.decimals import downward, upward
from ..format.errors import InputError
from ..format.pairs import PAPER_FACTOR, Factor
from ..format.parts import part_fields
from ..format.scope import Scope
from ..format.weights import Weights
from ..results.certificate import Certificate, Claim
from ..results.enclosure import Enclosure
from ..results.writing import to_json
from .choices import RATIOS
from .prose import formulas
from .prose.document import Name
from .prose.notation import claim_tree, exact

Key = tuple[Any, ...]
_LONGEST_VECTOR = 40  # characters; a longer one is named by its hash
_SPARE_DIGITS = 3


class Tagged(NamedTuple):
    """A factor, and its short name among the others."""

    tag: str
    factor: Factor


class Row(NamedTuple):
    """All that is known at one value of the parameters."""

    scope: Scope
    parameters: dict[str, Any]
    """Each as it is shown: a number, a word, a `Name`, or a `Tagged` factor."""
    keys: dict[str, Key]
    """For each parameter, something that sorts, and that differs whenever its value does."""
    digits: int
    quantities: dict[str, Enclosure]
    claims: dict[str, Claim]
    """A standard claim by its id, and an own claim by its text: its id holds in one file only."""
    example: Certificate

    @property
    def own(self) -> dict[str, Claim]:
        """The user's claims, by their text."""
        return {text: self.claims[text] for text in sorted(self.claims) if self.claims[text].is_own}

    @property
    def ordered_claims(self) -> list[Claim]:
        """The standard claims in their kind's order, and then the user's."""
        standard = (self.claims[id] for id in self.scope.standards if id in self.claims)
        return [*standard, *self.own.values()]


class Series(NamedTuple):
    """The rows of one table, in order, and for each factor what is claimed for every d."""

    rows: list[Row]
    every_d: list[Row]

    @property
    def first(self) -> Row:
        """Any one row."""
        return [*self.rows, *self.every_d][0]

    @property
    def kind(self) -> kinds.Kind:
        """The record of its certificates."""
        return self.first.scope.kind

    @property
    def factors(self) -> list[Tagged]:
        """Its factors, in order. The sine pair has none."""
        rows = sorted([*self.rows, *self.every_d], key=lambda row: row.keys.get("factor", ()))
        return list(dict.fromkeys(filter(None, (row.parameters.get("factor") for row in rows))))


def _given(certificate: Certificate) -> dict[str, Any]:
    """The parameters that tell rows apart. Quantities on demand only add to a row."""
    given = structs.asdict(certificate.parameters)
    if "centres" in given and given.get("pair") != "sine":
        given["factor"] = certificate.parameters.factor
    if "activation" in given:
        given["activation"] = given["activation"] or "relu"
    return {name: x for name, x in given.items() if name not in ("centres", "masses", "also")}


def _key(value: object, name: str | None = None) -> Key:
    if isinstance(value, int | Fraction):
        return 0, value
    if isinstance(value, str | None):
        return 1, value or ""
    if isinstance(value, Factor):
        return 2, value != PAPER_FACTOR, len(value.centres), value
    if isinstance(value, tuple):
        return 2, value
    # So that net-2 comes before net-10.
    natural = re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name or "")
    return 3, natural, name or "", to_json(value)


def described(value: Weights | tuple[Fraction, ...], certificate: Certificate) -> str:
    """A short vector, or else a size and the hash in the name of the certificate's file."""
    if isinstance(value, tuple):
        spelled = f"[{', '.join(str(exact(entry).text) for entry in value[:_LONGEST_VECTOR])}]"
        if len(spelled) <= _LONGEST_VECTOR:
            return spelled
    size = f"{len(value)} entries" if isinstance(value, tuple) else value
    return f"{size} ({_hash(certificate)})"


def _hash(certificate: Certificate) -> str:
    return certificate.file_name.removesuffix(".json").rpartition("-")[2]


def _name(claim: Claim) -> str:
    tree = claim_tree(claim) if claim.is_own else None
    return claim.id if tree is None else str(formulas.statement(tree).text)


def _intersection(a: Enclosure, b: Enclosure) -> Enclosure:
    return Enclosure(max(a.lower, b.lower), min(a.upper, b.upper))


def _strength(claim: Claim) -> Key:
    return claim.verdict != "undecided", claim.factor or 0, -(claim.first_d or 0), claim.statement


def _stronger(a: Claim, b: Claim) -> Claim:
    tightest = {}
    for side in ("left", "threshold"):
        first, second = getattr(a, side), getattr(b, side)
        tightest[side] = _intersection(first, second) if first and second else first or second
    return structs.replace(max(a, b, key=_strength), **tightest)


def _tighten(row: Row, quantities: dict[str, Enclosure]) -> None:
    """Both are true, so the tighter of each bound is."""
    for name, enclosure in quantities.items():
        row.quantities[name] = _intersection(enclosure, row.quantities.get(name, enclosure))


def _merged(same: list[Certificate], keys: dict[str, Key]) -> Row:
    example = min(same, key=lambda certificate: certificate.file_name) if same[1:] else same[0]
    widest, given = example, _given(example)
    if also := {name for each in same for name in getattr(each.parameters, "also", None) or ()}:
        parameters = structs.replace(example.parameters, also=tuple(sorted(also)))
        widest = structs.replace(example, parameters=parameters)
    row = Row(widest.scope, given, keys, max(each.digits for each in same), {}, {}, example)
    for certificate in same:
        _tighten(row, certificate.quantities)
        for claim in certificate.claims:
            name = _name(claim)
            row.claims[name] = _stronger(claim, row.claims.get(name, claim))
    return row


def _label(rows: list[Row]) -> None:
    """Give each factor, direction and network what a reader knows it by."""
    factors = sorted({row.parameters.get("factor", PAPER_FACTOR) for row in rows}, key=_key)
    own = [factor for factor in factors if factor != PAPER_FACTOR]
    tags = {PAPER_FACTOR: "paper"} | {factor: f"F{n}" for n, factor in enumerate(own, 1)}
    namesakes = defaultdict(set)
    for row in rows:
        namesakes[row.example.name, row.example.d].add(row.keys.get("weights"))
    for row in rows:
        name = row.example.name
        for parameter, value in row.parameters.items():
            if isinstance(value, Factor):
                value = Tagged(tags[value], value)
            elif isinstance(value, Weights) and name:
                is_shared = len(namesakes[name, row.example.d]) > 1
                value = Name(f"{name} ({_hash(row.example)})" if is_shared else name)
            elif isinstance(value, Weights | tuple):
                value = described(value, row.example)
            row.parameters[parameter] = value


def _pair(parameters: Any) -> object:
    """What decides a pair's distances. A pair about every d has none."""
    return parameters.d != "all" and (parameters.law, parameters.c_minus)


def _add_ratios(network: Row, pairs: dict[object, Row]) -> None:
    """The size of the gap over each norm, and the distances that its pair's own files give."""
    gap, digits = network.quantities["gap"], network.digits + _SPARE_DIGITS
    least = max(gap.lower, gap.upper.copy_negate(), Decimal(0))
    most = max(gap.upper, gap.lower.copy_negate())
    pair = pairs.get(_pair(network.scope.parameters))
    for name, ratio in RATIOS.items():
        if (norm := network.quantities[ratio.norm]).lower > 0:
            ends = (
                downward(digits).divide(least, norm.upper),
                upward(digits).divide(most, norm.lower),
            )
            network.quantities[name] = Enclosure(*ends)
        if pair and ratio.best in pair.quantities:
            _tighten(network, {ratio.best: pair.quantities[ratio.best]})


def paper_kappa(digits: int) -> Enclosure:
    """4/√27 (L1). A root of decimals is rounded to nearest, so its neighbours hold the true one."""
    down, up = downward(digits + _SPARE_DIGITS), upward(digits + _SPARE_DIGITS)
    root = down.sqrt(27)
    return Enclosure(down.divide(4, up.next_plus(root)), up.divide(4, down.next_minus(root)))


def _table_of(row: Row) -> Key:
    """At the paper's scales, only d and the factor vary in a table. Elsewhere any number may."""
    kind, given = row.scope.kind, row.parameters
    place = not kind.distances, kinds.NAMES.index(kind.name)
    if not kind.distances or any(given.get(name) for name in ("sigma", "ell", "c_minus")):
        return *place, 2, given.get("pair"), *(value is not None for value in given.values())
    usual = all(
        given[field.name] == field.default_factory()
        for field in part_fields(kind.parameters)
        if callable(field.default_factory)
    )
    fixed = (key for name, key in row.keys.items() if name not in ("d", "factor"))
    return *place, int(not usual), *fixed


def varying(rows: list[Row]) -> list[str]:
    """The parameters that are not the same in all the rows."""
    first = rows[0].keys if rows else {}
    return [name for name, key in first.items() if any(row.keys[name] != key for row in rows)]


def _series(rows: list[Row]) -> Series:
    rows.sort(key=lambda row: tuple(row.keys.values()))
    if any("kappa" in row.quantities for row in rows):
        for row in (row for row in rows if row.parameters["factor"].factor == PAPER_FACTOR):
            row.quantities.setdefault("kappa", paper_kappa(row.digits))
    return Series(*([row for row in rows if row.scope.every_d == each] for each in (False, True)))


def collect(certificates: Iterable[Certificate]) -> list[Series]:
    """The series, in an order that does not depend on that of the certificates."""
    places, tables = defaultdict(list), defaultdict(list)
    for each in certificates:
        keys = tuple((name, _key(value, each.name)) for name, value in _given(each).items())
        places[each.kind, keys].append(each)
    if not places:
        raise InputError("no certificate was given")
    rows = [_merged(same, dict(keys)) for (_, keys), same in places.items()]
    _label(rows)
    pairs = {_pair(row.scope.parameters): row for row in rows if row.scope.kind.distances}
    for row in rows:
        if "gap" in row.quantities:
            _add_ratios(row, pairs)
        tables[_table_of(row)].append(row)
    return [_series(tables[key]) for key in sorted(tables)]
