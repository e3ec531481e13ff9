"""The network that a model's graph computes. Scales and shifts are folded in exactly."""

from fractions import Fraction

import numpy as np

from ..arrays import Floats
from ..network import Network
from ..shapes import require_within_limits
from . import exact
from .activations import Activation, activation_at
from .graph import Node, unknown, unsupported

# MatMul, Mul, Div or Add, with its constant.
Step = tuple[str, Floats]

_SCALINGS = {"Mul": exact.product, "Div": exact.quotient}
_MOST_STEPS = 12  # between two activations


def _layer(steps: list[Step]) -> tuple[Floats, Floats]:
    """The weight and the bias of steps that hold one MatMul."""
    middle = [op for op, _ in steps].index("MatMul")
    weight = steps[middle][1].T
    bias = np.zeros(len(weight))
    for op, row in reversed(steps[:middle]):
        if op == "Add":
            bias = exact.plus_rows(bias, exact.product(weight, row))
        else:
            weight = _SCALINGS[op](weight, row)
    for op, row in steps[middle + 1 :]:
        if op == "Add":
            bias = exact.plus_rows(bias, row[:, None]) if bias.any() else row
        else:
            weight, bias = _SCALINGS[op](weight, row[:, None]), _SCALINGS[op](bias, row)
    return weight, bias


def _affine(node: Node) -> tuple[Node, list[Step]]:
    """The one node that this one depends on, and the steps from there."""
    nodes = [each for each in node.operands if isinstance(each, Node)]
    constants = [each for each in node.operands if not isinstance(each, Node)]
    inner, leads = nodes[0], node.operands[0] is nodes[0]
    minus: Step = "Mul", np.broadcast_to(-1.0, node.width)
    if node.op in ("Add", "Sub") and not constants:
        raise unsupported("a skip connection, or a sum of two branches")
    if node.op in ("Cast", "Neg"):
        return inner, [minus] * (node.op == "Neg")
    if node.op == "Sub":
        return inner, [("Add", -constants[0])] if leads else [minus, ("Add", constants[0])]
    if node.op in ("MatMul", "Mul", "Add") or (node.op == "Div" and leads and constants):
        idle = node.op != "MatMul" and (constants[0] == (node.op != "Add")).all()
        return inner, [] if idle else [(node.op, constants[0])]
    raise unknown(node.op)


def _stages(node: Node) -> tuple[list[list[Step]], list[Activation]]:
    """The activations in order, and the steps before, between and after them."""
    stages: list[list[Step]] = [[]]
    activations = []
    while node.op != "Input":
        if found := activation_at(node):
            for op, number in zip(("Mul", "Div"), found.factor.as_integer_ratio(), strict=True):
                if number.bit_length() > 1023 or float(number) != number:
                    raise exact.inexact()
                stages[-1][:0] = [(op, np.broadcast_to(float(number), node.width))] * (number != 1)
            stages.append([])
            activations.append(found)
            node = found.argument
        else:
            node, steps = _affine(node)
            stages[-1][:0] = steps
        if len(stages[-1]) > _MOST_STEPS:
            raise unsupported(f"more than {_MOST_STEPS} operations in one layer")
    return stages[::-1], activations[::-1]


def _described(name: str, slope: Fraction) -> str:
    return f"leaky relu of slope {float(slope)}" if slope else name


def network_of(output: Node) -> Network:
    """The network whose value is this node, in exact arithmetic."""
    stages, activations = _stages(output)
    matrices = [[constant for op, constant in steps if op == "MatMul"] for steps in stages]
    if output.width != 1:
        raise unsupported(f"several outputs ({output.width})")
    if activations and not matrices[-1]:
        raise unsupported(f"a final {activations[-1].name}, after the last linear layer")
    if any(len(each) > 1 for each in matrices):
        raise unsupported("two linear layers in a row, whose product would have to be rounded")
    if not activations:
        raise unsupported("no hidden layer")
    if not all(matrices):
        raise unsupported("an activation with no linear layer before it")
    kinds = list(dict.fromkeys((each.name, each.slope) for each in activations))
    if len(kinds) > 1:
        raise unsupported(f"mixed activations, {_described(*kinds[0])} and {_described(*kinds[1])}")
    require_within_limits([matrix.T.shape for (matrix,) in matrices[:-1]])
    return Network.from_layers(
        [_layer(steps) for steps in stages], activation=kinds[0][0], c_minus=-kinds[0][1]
    )
