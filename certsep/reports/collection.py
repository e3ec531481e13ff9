"""Many certificates, sorted into series and rows, with those about the same thing merged."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from ..format import kinds
from ..format.errors import InputError
from ..format.parts import part_fields
from ..format.scope import Scope
from ..results.certificate import Certificate, Claim
from ..results.enclosure import Enclosure
from ..results.writing import to_plain
from .prose import formulas
from .prose.notation import claim_tree

Key = tuple[Any, ...]


class Row(NamedTuple):
    """All that is known at one value of the parameters."""

    scope: Scope
    parameters: dict[str, Any]
    keys: dict[str, Key]
    """For each parameter, something that sorts, and that differs whenever its value does."""
    digits: int
    quantities: dict[str, Enclosure]
    claims: dict[str, Claim]
    """A standard claim by its id, and an own claim by its text: its id holds in one file only."""

    @property
    def own(self) -> dict[str, Claim]:
        """The user's claims, by their text."""
        return {text: self.claims[text] for text in sorted(self.claims) if self.claims[text].is_own}


class Series(NamedTuple):
    """The rows of one table, in order, and what is claimed of its pair for every d."""

    example: Certificate
    rows: list[Row]
    every_d: Row | None

    @property
    def kind(self) -> kinds.Kind:
        """The record of its certificates."""
        return kinds.record(self.example.kind)

    @property
    def parameters(self) -> dict[str, Any]:
        """Those of any one of its certificates."""
        return structs.asdict(self.example.parameters)

    @property
    def theorems(self) -> list[Claim]:
        """The standard claims about every d in their kind's order, and then the user's."""
        if self.every_d is None:
            return []
        scope, claims = self.every_d.scope, self.every_d.claims
        return [*(claims[id] for id in scope.standards if id in claims), *self.every_d.own.values()]


def fingerprint(name: str, value: object) -> str:
    """A hash of a parameter that is too long to spell."""
    from hashlib import sha256

    return sha256(msgspec.json.encode(to_plain([{name: value}]))).hexdigest()


def _key(name: str, value: object) -> Key:
    if isinstance(value, int | Fraction):
        return 0, value
    if isinstance(value, str | None):
        return 1, value or ""
    return (2, value) if isinstance(value, tuple) else (3, fingerprint(name, value))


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


def _absorb(row: Row, certificate: Certificate) -> Row:
    """Both are true, so the tighter of each bound is."""
    for name, enclosure in certificate.quantities.items():
        row.quantities[name] = _intersection(enclosure, row.quantities.get(name, enclosure))
    for claim in certificate.claims:
        name = _name(claim)
        row.claims[name] = _stronger(claim, row.claims[name]) if name in row.claims else claim
    return row._replace(digits=max(row.digits, certificate.digits))


def _table_of(row: Row) -> Key:
    """Where the paper's claims apply, only d varies in a table. Elsewhere any given number may."""
    kind = row.scope.kind
    place = not kind.distances, kinds.NAMES.index(kind.name)
    if all(standard.separation for standard in row.scope.standards.values()):
        given = [value is not None for value in row.parameters.values()]
        return *place, 2, row.parameters.get("pair"), *given
    usual = all(
        row.parameters[field.name] == field.default_factory()
        for field in part_fields(kind.parameters)
        if callable(field.default_factory)
    )
    return *place, int(not usual), *(key for name, key in row.keys.items() if name != "d")


def varying(rows: list[Row]) -> list[str]:
    """The parameters that are not the same in all the rows."""
    first = rows[0].keys if rows else {}
    return [name for name, key in first.items() if any(row.keys[name] != key for row in rows)]


def collect(certificates: Iterable[Certificate]) -> list[Series]:
    """The series, in an order that does not depend on that of the certificates."""
    tables: dict[Key, tuple[Certificate, dict[Key, Row]]] = {}
    for certificate in certificates:
        parameters = structs.asdict(certificate.parameters)
        keys = {name: _key(name, value) for name, value in parameters.items()}
        row = Row(certificate.scope, parameters, keys, certificate.digits, {}, {})
        _, rows = tables.setdefault(_table_of(row), (certificate, {}))
        place = tuple(keys.values())
        rows[place] = _absorb(rows.get(place, row), certificate)
    if not tables:
        raise InputError("no certificate was given")
    collection = []
    for example, rows in map(tables.__getitem__, sorted(tables)):
        ordered = [rows[place] for place in sorted(rows)]
        every_d = ordered.pop() if ordered[-1].scope.every_d else None
        collection.append(Series(example, ordered, every_d))
    return collection
