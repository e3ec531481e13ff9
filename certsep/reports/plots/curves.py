"""The right side of a claim about every d, evaluated for a picture. It proves nothing."""

import math
from decimal import Decimal
from fractions import Fraction

from ...format.decimals import downward
from ...format.expressions import Node, Tree, names

KAPPA = 4 / math.sqrt(27)  # L1
_CONSTANTS = {"pi": Decimal.from_float(math.pi), "kappa": Decimal.from_float(KAPPA)}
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
    return names(tree) <= {"d", *_CONSTANTS}


def value(tree: Tree, d: int) -> Decimal:
    """The value of a curve, approximately."""
    if isinstance(tree, Node):
        method = getattr(_CONTEXT, _METHODS.get(tree.operation, tree.operation))
        return Decimal(method(*(value(operand, d) for operand in tree.operands)))
    if isinstance(tree, Fraction):
        return _CONTEXT.divide(tree.numerator, tree.denominator)
    if isinstance(tree, str):
        return Decimal(d) if tree == "d" else _CONTEXT.plus(_CONSTANTS[tree])
    return _CONTEXT.plus(tree)
