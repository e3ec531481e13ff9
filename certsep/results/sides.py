"""The two sides of a claim about one d, and what they decide.

The prover and the reports share this. The checker states the same rule in its own code.
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from ..format.expressions import RELATIONS
from ..format.parts import Verdict
from ..format.scope import Scope
from .certificate import Claim
from .enclosure import Enclosure

_NEGATIONS = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Inequality(NamedTuple):
    """A comparison of two exact numbers."""

    left: Decimal
    relation: str
    right: Decimal

    @property
    def holds(self) -> bool:
        """Whether the relation is true of the two numbers."""
        return bool(RELATIONS[self.relation](self.left, self.right))


class Sides(NamedTuple):
    """Enclosures of a statement's sides."""

    left: Enclosure
    relation: str
    right: Enclosure

    def _worst_case(self, relation: str) -> Inequality:
        if relation in ("<", "<="):
            return Inequality(self.left.upper, relation, self.right.lower)
        return Inequality(self.left.lower, relation, self.right.upper)

    @property
    def proof(self) -> Inequality:
        """What proves the statement, if it holds."""
        return self._worst_case(self.relation)

    @property
    def refutation(self) -> Inequality:
        """What refutes the statement, if it holds."""
        return self._worst_case(_NEGATIONS[self.relation])

    @property
    def verdict(self) -> Verdict:
        """What the enclosures show."""
        return "proved" if self.proof.holds else "refuted" if self.refutation.holds else "undecided"


def sides(claim: Claim, scope: Scope, quantities: Mapping[str, Enclosure]) -> Sides | None:
    """The file's enclosures of a claim's sides. κ's claim has none, nor has one about every d."""
    standard = scope.standards.get(claim.id)
    if scope.every_d or (standard and standard.lemma):
        return None
    statement = scope.read(claim.statement)
    left, right = (
        quantities.get(str(side)) if scope.is_quantity(side) else stated
        for side, stated in ((statement.left, claim.left), (statement.right, claim.threshold))
    )
    return None if left is None or right is None else Sides(left, statement.relation, right)
