"""The value of a statement's bound tree, in wide intervals."""

from collections.abc import Mapping
from fractions import Fraction

from certsep.format.enclosure import Enclosure
from certsep.format.expressions import ARITHMETIC, RELATIONS, Node, Statement, Tree, names
from certsep.format.scope import Scope

from ..arithmetic.interval import Interval, Precision
from ..arithmetic.wide import Wide
from ..obligations import require
from ..pairs.constants import kappa

_NEGATIONS = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def constants(scope: Scope, wide: Wide) -> dict[str, Enclosure]:
    """π, and the paper's κ unless the file has its own factor."""
    precision = Precision(wide.digits)
    known = {"pi": precision.pi.enclosure()}
    if not getattr(scope.parameters, "centres", None):
        known["kappa"] = kappa(precision).enclosure()
    return known


def evaluate(tree: Tree, values: Mapping[str, Enclosure], wide: Wide) -> Interval:
    """An interval that holds the tree's value, wherever each name is in its enclosure."""
    if isinstance(tree, str):
        require(tree in values, f"the file has no value for {tree}")
        return wide(values[tree])
    if not isinstance(tree, Node):
        return wide(tree)
    x, *rest = (evaluate(operand, values, wide) for operand in tree.operands)
    match tree:
        case Node("^", (_, Fraction(numerator=n, denominator=1))):
            return x**n if n >= 0 else (1 / x) ** -n
        case Node("^"):
            return (rest[0] * x.log()).exp()
        case Node(operation) if operation in ARITHMETIC:
            return ARITHMETIC[operation](x, *rest)  # type: ignore[no-any-return]
    methods = {"neg": x.__neg__, "abs": x.__abs__, "sqrt": x.sqrt, "log": x.log, "exp": x.exp}
    return methods[tree.operation]()


def decide(statement: Statement, left: Interval, right: Interval) -> str:
    """The verdict, given an interval for each side. Two rationals are compared exactly."""
    exact = isinstance(statement.left, Fraction) and isinstance(statement.right, Fraction)
    sides = (statement.left, statement.right) if exact else (left, right)
    if RELATIONS[statement.relation](*sides):
        return "proved"
    return "refuted" if RELATIONS[_NEGATIONS[statement.relation]](*sides) else "undecided"


def named(statement: Statement) -> set[str]:
    """The names on both sides."""
    return names(statement.left) | names(statement.right)
