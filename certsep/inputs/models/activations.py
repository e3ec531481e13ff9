"""The spellings of each activation in a model's graph."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from .graph import Node, unknown, unsupported

# PyTorch's default. From there on, softplus is within 3·10⁻⁹ of the identity.
_LEAST_THRESHOLD = 20
FLOAT32_EPSILON = float(np.finfo(np.float32).eps)
_LONGEST_CHAIN = 8


class Activation(NamedTuple):
    """A node that is factor·a(argument)."""

    name: str
    argument: Node
    slope: Fraction = Fraction(0)
    factor: Fraction = Fraction(1)


def _number(operand: Node | Floats) -> Fraction | None:
    """The operand, if it is one constant for all channels."""
    if isinstance(operand, Node) or (operand != operand[0]).any():
        return None
    return Fraction(operand[0])


def _with_number(node: Node, *ops: str) -> tuple[Node, Fraction] | None:
    """The two operands of such an op, if they are a node and a number."""
    if node.op in ops:
        for inner, other in [node.operands, node.operands[::-1]][: 1 + (node.op != "Div")]:
            if isinstance(inner, Node) and (number := _number(other)) is not None:
                return inner, number
    return None


def _multiples(node: Node) -> dict[Node, Fraction]:
    """The nodes of which this one is a multiple, from itself inwards, with the factors."""
    found, factor = {node: Fraction(1)}, Fraction(1)
    while len(found) < _LONGEST_CHAIN and (both := _with_number(node, "Mul", "Div")) and both[1]:
        factor *= both[1] if node.op == "Mul" else 1 / both[1]
        node = both[0]
        found[node] = factor
    return found


def _inner(node: Node) -> Node:
    assert isinstance(node.operands[0], Node)
    return node.operands[0]


def _gated(value: Node, gate: Node) -> Activation | None:
    """y·sigmoid(y) or y·(1 + erf(y/√2)), with numbers multiplied in anywhere."""
    sizes, (gate, outer) = _multiples(value), _multiples(gate).popitem()
    if gate.op == "Sigmoid":
        if _inner(gate) in sizes:
            return Activation("silu", _inner(gate), factor=outer * sizes[_inner(gate)])
        if _multiples(_inner(gate)).keys() & sizes.keys():
            raise unsupported("x*sigmoid(k*x), which is not SiLU")
    if shifted := _with_number(gate, "Add"):
        curve, height = _multiples(shifted[0]).popitem()
        if curve.op == "Tanh":
            raise unsupported("GELU's tanh approximation")
        if curve.op == "Erf" and height == shifted[1]:
            # √2 may be rounded to the model's type, and exporters round it to float32.
            tolerance = 1.5 * max(curve.epsilon, FLOAT32_EPSILON)
            for y, scale in _multiples(_inner(curve)).items():
                if y in sizes and scale > 0 and abs(2 * scale**2 - 1) <= tolerance:
                    return Activation("gelu", y, factor=2 * outer * height * sizes[y])
            raise unsupported("x*(1 + erf(k*x)) with a k other than 1/sqrt(2), which is not GELU")
    return None


def _product(node: Node) -> Activation:
    left, right = node.operands
    assert isinstance(left, Node)
    assert isinstance(right, Node)
    found = _gated(left, right) or _gated(right, left)
    if found is None:
        raise unsupported("a product of two values that is neither GELU nor SiLU")
    return found


def _thresholded(node: Node) -> Activation:
    """Where(y > threshold, y, softplus(y)), as PyTorch defines softplus."""
    test, above, below = node.operands
    if isinstance(test, Node) and isinstance(above, Node) and isinstance(below, Node):
        curve, height = _multiples(below).popitem()
        if test.op == "Greater" and curve.op == "Softplus" and isinstance(test.operands[0], Node):
            slopes = [_multiples(_inner(each)).get(above) for each in (curve, test)]
            threshold = _number(test.operands[1])
            if height != 1 or slopes[0] != 1:
                raise unsupported("softplus with a beta other than 1")
            if slopes[1] == 1 and threshold is not None:
                if threshold < _LEAST_THRESHOLD:
                    raise unsupported(f"softplus with a threshold below {_LEAST_THRESHOLD}")
                return Activation("softplus", above)
    raise unknown("Where")


def _leaky(node: Node) -> Activation:
    slope = _number(node.operands[1])
    if slope is None or not 0 <= slope < 1:
        raise unsupported("a leaky ReLU whose slope is not at least 0 and below 1")
    return Activation("relu", _inner(node), Fraction(np.format_float_scientific(float(slope))))


def _floored(node: Node) -> Activation:
    both = _with_number(node, "Max")
    if both is None or both[1]:
        raise unsupported("a clamp or a maximum that is not ReLU")
    return Activation("relu", both[0])


def _named(node: Node) -> Activation:
    return Activation(node.op.lower(), _inner(node))


_READERS: dict[str, Callable[[Node], Activation]] = {
    **dict.fromkeys(("Relu", "Gelu", "Tanh", "Sigmoid", "Softplus"), _named),
    "LeakyRelu": _leaky,
    "Max": _floored,
    "Where": _thresholded,
}


def activation_at(node: Node) -> Activation | None:
    """The activation that ends at this node, if one does."""
    if node.op == "Mul" and all(isinstance(each, Node) for each in node.operands):
        return _product(node)
    curve, height = _multiples(node).popitem()
    if curve.op == "Softplus" and height != 1 and _multiples(_inner(curve)).popitem()[1] != 1:
        raise unsupported("softplus with a beta other than 1")
    return _READERS[node.op](node) if node.op in _READERS else None
