"""What a statement means in one certificate: its names, its standard claims and its lemmas."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from msgspec import structs

from .expressions import Node, Statement, Tree, bind, parse
from .kinds import Kind, Standard

FROM_D = " for all d >= "
_NEGATIONS = {"<": "<=", "<=": "<"}  # with the sides exchanged


def _rising(statement: Statement) -> Statement:
    """The same statement, with its smaller side first."""
    left, relation, right = statement
    return statement if relation[0] == "<" else Statement(right, relation.replace(">", "<"), left)


class Scope:
    """A kind at its parameters. `constants` are those that a file chose for its open rates."""

    def __init__(
        self, kind: Kind, parameters: Any, constants: Mapping[str, Fraction | None] | None = None
    ) -> None:
        self.kind, self.parameters, given = kind, parameters, structs.asdict(parameters)
        self.every_d = given.get("d") == "all"
        self.standards: dict[str, Standard] = {}
        for each in self._applying(kind.theorems) if self.every_d else kind.standards(parameters):
            chosen = constants and each.is_open and constants.get(each.id)
            self.standards[each.id] = each.with_constant(chosen) if chosen else each
        self.quantities = kind.quantities_at(parameters)
        self._quantities = {quantity.name for quantity in self.quantities}
        self.names: dict[str, Tree] = {"d": "d", "pi": "pi"}
        # With own centres, κ is the file's quantity or nothing, and never the paper's constant.
        if not given.get("centres"):
            self.names["kappa"] = "kappa"
        for quantity in self.quantities:
            self.names[quantity.symbol or quantity.name] = self.names[quantity.name] = quantity.name
        self.names |= {name: Fraction(x) for name, x in given.items() if type(x) in (int, Fraction)}
        if given.get("ell", 0) is None and given.get("pair") != "parity":
            self.names["ell"] = Node("sqrt", (self.names["d"],))
        self._bound: dict[Tree, Tree] = {}  # Claims share sides, and are read more than once.

    def _applying(self, standards: Iterable[Standard]) -> list[Standard]:
        return [standard for standard in standards if standard.when(self.parameters)]

    def read(self, text: str) -> Statement:
        """A statement, bound: its only names are pi, kappa, quantities, and d if that is "all"."""
        left, relation, right = parse(text)
        return Statement(self._bind(left), relation, self._bind(right))

    def _bind(self, side: Tree) -> Tree:
        if (bound := self._bound.get(side)) is None:
            bound = self._bound[side] = bind(side, self.names)
        return bound

    def is_quantity(self, side: Tree) -> bool:
        """Whether a bound side is simply one of the kind's quantities."""
        return isinstance(side, str) and side in self._quantities

    def tail(self, text: str) -> str:
        """What L23.2 must show for a statement about every d: itself, or by L23.3 a product."""
        for standard in self._applying(self.kind.theorems):
            if standard.tail:
                name, relation, bound = standard.statement.split(" ", 2)
                multiple = text.startswith(f"{name} {relation} ") and text.endswith(f"*{bound}")
                if multiple or text == standard.statement:
                    return text.removesuffix(bound) + standard.tail.split(" ", 2)[2]
        return text

    def lemma_stating(self, text: str, verdict: str = "proved") -> int | None:
        """The lemma that is this very statement or, for the verdict "refuted", its negation."""
        for standard in () if self.every_d else self.standards.values():
            if standard.lemma:  # κ's claim is not parsed.
                return standard.lemma if (text, verdict) == (standard.statement, "proved") else None
        left, relation, right = _rising(self.read(text))
        denied = Statement(right, _NEGATIONS[relation], left)
        wanted = {"proved": Statement(left, relation, right), "refuted": denied}.get(verdict)
        for fact in self._applying((*self.kind.theorems, *self.kind.facts)):
            if fact.lemma and _rising(self.read(fact.statement)) == wanted:
                return fact.lemma
        return None
