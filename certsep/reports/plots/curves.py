"""The right side of a claim about every d, evaluated for a picture. It proves nothing."""

import math
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from ...format.decimals import downward
from ...format.expressions import Node, Tree, names

_PI = Decimal.from_float(math.pi)
# Its exponents reach far below a float's, and what has no value comes out as NaN.
_CONTEXT = downward(17)
_METHODS = {
    "+": "add",
    "-": "subtract",
    "*": "multiply",
    "/": "divide",
    "^": "power",
    "neg": "minus",
    "log": "ln",
}


def is_curve(tree: Tree) -> bool:
    """Whether a bound tree depends on d alone."""
    return names(tree) <= {"d", "pi", "kappa"}


def value(tree: Tree, known: Mapping[str, Decimal]) -> Decimal:
    """The value of a tree, approximately. It is NaN if a name is not known."""
    if isinstance(tree, Node):
        method = getattr(_CONTEXT, _METHODS.get(tree.operation, tree.operation))
        return Decimal(method(*(value(operand, known) for operand in tree.operands)))
    if isinstance(tree, Fraction):
        return _CONTEXT.divide(tree.numerator, tree.denominator)
    if isinstance(tree, str):
        tree = _PI if tree == "pi" else known.get(tree, Decimal("NaN"))
    return _CONTEXT.plus(tree)
