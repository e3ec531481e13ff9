"""What a statement means in one certificate: its names, its standard claims and its lemmas."""

from fractions import Fraction
from typing import Any

from msgspec import structs

from .expressions import Node, Statement, Tree, bind, parse
from .kinds import Kind, Standard

FROM_D = " for all d >= "


class Scope:
    """A kind at its parameters."""

    def __init__(self, kind: Kind, parameters: Any) -> None:
        self.kind, given = kind, structs.asdict(parameters)
        self.every_d = given.get("d") == "all"
        standards = kind.theorems if self.every_d else kind.standards(parameters)
        self.standards: dict[str, Standard] = {standard.id: standard for standard in standards}
        self.names: dict[str, Tree] = {"d": "d", "pi": "pi", "kappa": "kappa"}
        self._quantities = {quantity.name for quantity in kind.quantities}
        for quantity in kind.quantities:
            self.names[quantity.symbol or quantity.name] = self.names[quantity.name] = quantity.name
        self.names |= {name: Fraction(x) for name, x in given.items() if type(x) in (int, Fraction)}
        if given.get("ell", 0) is None and given.get("pair") != "parity":
            self.names["ell"] = Node("sqrt", (self.names["d"],))

    def read(self, text: str) -> Statement:
        """A statement, bound: its only names are pi, kappa, quantities, and d if that is "all"."""
        left, relation, right = parse(text)
        return Statement(bind(left, self.names), relation, bind(right, self.names))

    def is_quantity(self, side: Tree) -> bool:
        """Whether a bound side is simply one of the kind's quantities."""
        return isinstance(side, str) and side in self._quantities

    def tail(self, text: str) -> str:
        """What L23.2 must show for a statement about every d: itself, or by L23.3 a product."""
        for standard in self.kind.theorems:
            if standard.tail:
                name, relation, bound = standard.statement.split(" ", 2)
                multiple = text.startswith(f"{name} {relation} ") and text.endswith(f"*{bound}")
                if multiple or text == standard.statement:
                    return text.removesuffix(bound) + standard.tail.split(" ", 2)[2]
        return text

    def lemma_stating(self, text: str) -> int | None:
        """The lemma that is this very statement, if there is one."""
        for standard in (*self.standards.values(), *self.kind.theorems):
            meaning = self.read if standard in self.kind.theorems else str  # L1's is not parsed.
            if standard.lemma and meaning(text) == meaning(standard.statement):
                return standard.lemma
        return None
