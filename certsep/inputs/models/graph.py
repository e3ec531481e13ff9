"""The graph into which a PyTorch module and an ONNX file are both turned. Its ops are ONNX's."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...format import limits
from ...format.errors import InputError, quoted
from ..arrays import Floats, doubles
from ..shapes import Shape
from . import exact

_SPELLED_OUT = {
    "batch normalisation": ("batchnorm",),
    "layer normalisation": ("layernorm",),
    "dropout in training mode: call eval() first": ("dropout", "bernoulli"),
    "control flow on the data": ("if", "loop", "scan", "item", "isnonzero", "localscalardense"),
    "a clamp, such as ReLU6": ("clip", "clampmax", "hardtanh", "relu6", "min", "minimum"),
    "a convolution": ("conv", "conv1d", "conv2d", "convolution"),
    "a skip connection or a concatenation": ("cat", "concat", "stack"),
    "a power, as in GELU's tanh approximation": ("pow",),
}


def unsupported(what: str) -> InputError:
    """The refusal of a model for this part of it."""
    return InputError(f"the model has what certsep does not support: {what}")


def unknown(op: str) -> InputError:
    """The refusal of an operation, by its name in PyTorch or in ONNX."""
    plain = op.lower().replace("_", "")
    for words, names in _SPELLED_OUT.items():
        if any(plain == name or (len(name) > 6 and name in plain) for name in names):
            return unsupported(f"{words} ({quoted(op)})")
    return unsupported(f"the operation {quoted(op)}")


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """A value that depends on the input. In row-major order it has `width` numbers for each point.

    So a reshape needs no node. A constant operand is one such row, or MatMul's matrix.
    """

    op: str
    operands: "tuple[Node | Floats, ...]"
    width: int
    epsilon: float  # of the coarsest float type on the way here


class Trace(NamedTuple):
    """A model's graph, and a way to run the model itself."""

    output: Node
    # From (n, d) points to those that were run, rounded to the model's type, and their values.
    run: Callable[[Floats], tuple[Floats, Floats]]


class Value(NamedTuple):
    """A node, in the shape that the model has given it."""

    node: Node
    shape: Shape

    @property
    def size(self) -> int:
        """The number of entries, for all points."""
        return math.prod(self.shape)


Operand = Value | NDArray[Any] | float


def _extended(op: str, operands: Sequence[Node | Floats], width: int) -> Node:
    coarsest = max(each.epsilon for each in operands if isinstance(each, Node))
    return Node(op, tuple(operands), width, coarsest)


def entrywise(op: str, *operands: Operand) -> Value:
    """An operation on each entry, with broadcasting."""
    values = [each for each in operands if isinstance(each, Value)]
    shape = np.broadcast_shapes(*(getattr(each, "shape", ()) for each in operands))
    width = values[0].node.width
    if any(value.size != math.prod(shape) or value.node.width != width for value in values):
        raise unsupported(f"{op} that repeats a layer's values, or joins layers of two widths")

    def row(constant: NDArray[Any] | float) -> Floats:
        numbers = doubles("a constant of the model", constant)
        if numbers.size == 1:
            return np.broadcast_to(numbers.item(), width)
        rows = np.broadcast_to(numbers, shape).reshape(-1, width)
        if (rows != rows[0]).any():
            raise unsupported("a constant that differs between the points of a batch")
        return np.array(rows[0])

    inputs = [each.node if isinstance(each, Value) else row(each) for each in operands]
    return Value(_extended(op, inputs, width), shape)


def linear(value: Operand, matrix: Operand) -> Value:
    """value @ matrix."""
    if not isinstance(value, Value) or isinstance(matrix, Value):
        raise unsupported("a matrix product that is not x @ constant")
    weights = doubles("a weight of the model", matrix)
    columns = weights.shape[1:]
    if value.shape[-1:] != (value.node.width,) or weights.ndim > 2 or not weights.size:
        raise unsupported("a linear layer that does not take all of a point's values at once")
    node = _extended("MatMul", (value.node, weights.reshape(len(weights), -1)), math.prod(columns))
    return Value(node, value.shape[:-1] + columns)


def affine(
    value: Operand, matrix: Operand, bias: Operand | None, alpha: float = 1, beta: float = 1
) -> Value:
    """alpha·value @ matrix + beta·bias."""
    product = entrywise("Mul", linear(value, matrix), alpha)
    if bias is None:
        return product
    if isinstance(bias, Value):
        raise unsupported("a skip connection")
    terms = np.atleast_1d(doubles("a bias of the model", bias))
    return entrywise("Add", product, exact.product(terms, np.array(beta, dtype=np.float64)))


def reduced(value: Value, axes: Sequence[int], size: int, mean: bool) -> Value:
    """A sum or a mean, which leaves `size` entries."""
    if size == value.size:
        return value
    if [axis % len(value.shape) for axis in axes] != [len(value.shape) - 1]:
        raise unsupported("a sum or a mean over the batch")
    total = linear(value, np.ones(value.shape[-1]))
    return entrywise("Div", total, value.shape[-1]) if mean else total


def cast(value: Value, epsilon: float | None) -> Value:
    """A change to a float type of 16 bits or more, which has this epsilon. It only rounds."""
    if epsilon is None:
        raise unsupported("a cast to a type that is no float of 16 bits or more")
    node = Node("Cast", (value.node,), value.node.width, max(epsilon, value.node.epsilon))
    return Value(node, value.shape) if epsilon > value.node.epsilon else value


def source(shape: Shape, points: int, epsilon: float) -> Value:
    """The input, for a batch of so many points."""
    width = math.prod(shape) // points
    if width > limits.MAX_THETA_ENTRIES:
        raise InputError(f"the network is past the limit of {limits.MAX_THETA_ENTRIES:,} inputs")
    return Value(Node("Input", (), width, epsilon), shape)


def gelu(value: Value, approximation: str) -> Value:
    """y·Φ(y)."""
    if approximation != "none":
        raise unsupported("GELU's tanh approximation")
    return entrywise("Gelu", value)


def silu(value: Value) -> Value:
    """y·sigmoid(y)."""
    return entrywise("Mul", value, entrywise("Sigmoid", value))


def clamp(value: Operand, least: Operand | None, most: Operand | None = None) -> Value:
    """A clamp from below only, which may be ReLU."""
    if least is None or most is not None:
        raise unknown("Clip")
    return entrywise("Max", value, least)


def decimal(slopes: Any) -> float:
    """The double that prints as the shortest decimal of this one slope, in float32 or float64."""
    array = np.asarray(slopes)
    array = array if array.dtype == np.float64 else array.astype(np.float32)
    if (array != array.flat[0]).any():
        raise unsupported("a different slope for each channel")
    return float(np.format_float_scientific(array.flat[0], unique=True))
