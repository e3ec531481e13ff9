"""An ONNX file's graph, from running it node by node on ONNX's reference implementation.

The file is not trusted. Only listed ops run, each after its result's size is known and paid for.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import NodeProto, helper, numpy_helper
from onnx.reference import ReferenceEvaluator

from ...format import limits
from ...format.errors import InputError, quoted
from ..arrays import Floats
from . import graph
from .graph import Trace, Value, entrywise, unknown, unsupported
from .onnx_tensors import EPSILONS, SMALLER_BATCH, array_of, entries

Array = NDArray[Any]

_BATCH, _LARGE_BATCH = 3, 64
_OLDEST_OPSET = 7
# Work is counted in entries that are read or written. These ratios are of measured times.
_WORK_PER_NODE, _WORK_PER_ERF, _PRODUCTS_PER_WORK = 50_000, 25, 4
_LONGEST_INDEX = 64  # tensor whose values can decide a shape

_MOVES = {"Identity", "Reshape", "Flatten", "Squeeze", "Unsqueeze"}
_MOVES |= {"Gather", "Slice", "Transpose", "Expand", "Concat"}
_SEE_THE_BATCH = {"Shape", "Size", "Reshape", "Gather", "Slice", "Expand", "Transpose"}
_ENTRYWISE = {"Add", "Sub", "Mul", "Div", "Neg", "Max", "Greater", "Where"}
_ENTRYWISE |= {"Relu", "Tanh", "Sigmoid", "Softplus", "Erf"}
_RUNNABLE = {
    *_MOVES,
    *_ENTRYWISE,
    *("MatMul", "Gemm", "LeakyRelu", "PRelu", "Gelu", "Swish", "Clip", "Dropout"),
    *("Cast", "CastLike", "ReduceSum", "ReduceMean", "Shape", "Size"),
    # These only in constant subgraphs.
    *("Constant", "ConstantOfShape", "ReduceL2", "ReduceMax", "Min", "Equal", "Less", "Not"),
    *("Abs", "Sqrt", "Pow", "Reciprocal", "Exp", "Log"),
}


def _type(array: Array) -> int:
    return helper.np_dtype_to_tensor_dtype(array.dtype)


def _special(op: str, x: Value, rest: list[Any], notes: dict[str, Any], result: Array) -> Value:
    """An op whose other inputs and attributes say what it does to x."""
    first, second, *_ = *rest, None, None
    match op:
        case "MatMul":
            return graph.linear(x, first)
        case "Gemm" if not notes.get("transA") and not isinstance(first, Value):
            matrix = first.T if notes.get("transB") else first
            return graph.affine(x, matrix, second, notes.get("alpha", 1), notes.get("beta", 1))
        case "LeakyRelu":
            return entrywise(op, x, graph.decimal(np.float32(notes.get("alpha", 0.01))))
        case "PRelu" if not isinstance(first, Value):
            return entrywise("LeakyRelu", x, graph.decimal(first))
        case "Gelu":
            return graph.gelu(x, notes.get("approximate", b"none").decode())
        case "Swish" if notes.get("alpha", 1) == 1:
            return graph.silu(x)
        case "Clip":
            return graph.clamp(x, notes.get("min", first), notes.get("max", second))
        case "Cast" | "CastLike" | "Dropout":
            return graph.cast(x, EPSILONS.get(_type(result)))
        case "ReduceSum" | "ReduceMean":
            axes = notes.get("axes", [] if first is None else first.tolist())
            return graph.reduced(x, axes, result.size, op == "ReduceMean")
    raise unknown(op)


class _Model:
    """The nodes that lead to the output, and the tensors that they read."""

    def __init__(self, model: onnx.ModelProto, folder: Path) -> None:
        body, self._folder, self._work = model.graph, folder, 0
        versions = [each.version for each in model.opset_import if each.domain in ("", "ai.onnx")]
        if not body.node or len(versions) != 1:
            raise InputError("not a whole ONNX file: it has no graph, or not one opset")
        self._opset, newest = versions[0], onnx.defs.onnx_opset_version()
        if not _OLDEST_OPSET <= self._opset <= newest:
            raise InputError(f"its opset {self._opset} is not from {_OLDEST_OPSET} to {newest}")
        if max(len(body.node), len(body.initializer)) > limits.MAX_ONNX_NODES:
            raise InputError(f"it is past the limit of {limits.MAX_ONNX_NODES:,} nodes or tensors")
        if body.sparse_initializer:
            raise unsupported("a sparse tensor")
        self._tensors = {tensor.name: tensor for tensor in body.initializer}
        inputs = [each for each in body.input if each.name not in self._tensors]
        if (len(inputs), len(body.output)) != (1, 1):
            raise unsupported(f"several outputs ({len(body.output)}) or inputs ({len(inputs)})")
        self._input, self._output = inputs[0], body.output[0].name
        names = [each.name for each in (*body.initializer, self._input)]
        names += [name for node in body.node for name in node.output if name]
        if len(set(names)) < len(names):
            raise InputError("not a whole ONNX file: it defines a name twice")
        # Each node, and the names that no later one reads.
        self._steps: list[tuple[NodeProto, set[str]]] = []
        needed = {self._output}
        for node in reversed(body.node):
            if needed.intersection(node.output):
                self._steps.insert(0, (node, set(node.input) - needed - {""}))
                needed.update(filter(None, node.input))

    def _batch(self, wanted: int) -> tuple[tuple[int, ...], int]:
        """The input's shape, and its number of points: as fixed, or else as wanted."""
        dims = [each.dim_value for each in self._input.type.tensor_type.shape.dim]
        if not dims or min(dims[1:] or dims) < 1:
            raise unsupported("an input whose size is not fixed, but for the batch")
        # A large batch need not be run in full if no op can know of it.
        is_free = dims[1:] and dims[0] > _LARGE_BATCH
        is_free = is_free and not any(node.op_type in _SEE_THE_BATCH for node, _ in self._steps)
        shape = (wanted if dims[0] < 1 or is_free else dims[0], *dims[1:])
        entries(shape)
        return shape, shape[0] if dims[1:] else 1

    def _pay(self, work: int, held: int) -> None:
        self._work += work
        if self._work > limits.MAX_ONNX_WORK or held > limits.MAX_ONNX_ENTRIES:
            raise InputError(f"running it is past the limit on work or memory. {SMALLER_BATCH}")

    def _evaluate(self, node: NodeProto, arrays: dict[str, Array], held: int) -> Array:
        """The node's first output, while so many entries are held in memory."""
        op, given = node.op_type, {name: arrays[name] for name in node.input if name}
        types = {
            name: helper.make_tensor_type_proto(_type(x), x.shape) for name, x in given.items()
        }
        short = {name: x for name, x in given.items() if x.size <= _LONGEST_INDEX}
        found = onnx.shape_inference.infer_node_outputs(
            onnx.defs.get_schema(op, self._opset),
            node,
            types,
            {name: numpy_helper.from_array(x) for name, x in short.items()},
            opset_imports=[helper.make_opsetid("", self._opset)],
        )[node.output[0]].tensor_type
        if not (found.HasField("shape") and all(x.HasField("dim_value") for x in found.shape.dim)):
            raise unsupported(f"{quoted(op)} with a result of unknown size")
        size = entries(tuple(each.dim_value for each in found.shape.dim))
        work = _WORK_PER_NODE + sum(max(size, arrays[name].size) for name in node.input if name)
        if op in ("MatMul", "Gemm"):
            left = arrays[node.input[0]].shape
            turned = any(each.name == "transA" and each.i for each in node.attribute)
            work += size * left[0 if turned else -1] // _PRODUCTS_PER_WORK
        # The reference finds erf through one Python object for each entry.
        slow = op in ("Erf", "Gelu")
        self._pay(work + size * (_WORK_PER_ERF if slow else 1), held + size * (8 if slow else 1))
        # Given a bare node, the reference would ignore the opset.
        evaluator = ReferenceEvaluator(helper.make_graph([node], "", [], []), {"": self._opset})
        result: Any = evaluator.run([node.output[0]], given)
        return np.asarray(result[0], helper.tensor_dtype_to_np_dtype(found.elem_type))

    def _runnable(self, node: NodeProto, arrays: dict[str, Array]) -> NodeProto:
        """The node with nothing in it that would make the reference read a file."""
        if node.domain not in ("", "ai.onnx") or node.op_type not in _RUNNABLE:
            raise unknown(f"{node.domain}.{node.op_type}" if node.domain else node.op_type)
        if node.op_type == "Dropout" and any(arrays[name] for name in node.input[2:] if name):
            raise unknown("Dropout")
        plain = helper.make_node(node.op_type, node.input, node.output)
        plain.attribute.extend(node.attribute)
        for note in plain.attribute:
            if note.HasField("sparse_tensor"):
                raise unsupported("a sparse tensor")
            if note.HasField("t"):
                note.t.CopyFrom(numpy_helper.from_array(array_of(note.t, self._folder)))
        return plain

    def _value(
        self, node: NodeProto, arrays: dict[str, Array], values: dict[str, Value], result: Array
    ) -> Value:
        """What a node makes of inputs, some of which depend on the model's input."""
        op, name = node.op_type, node.input[0]
        operands: list[Any] = [values.get(each, arrays.get(each)) for each in node.input]
        if op in _ENTRYWISE:
            return entrywise(op, *operands)
        if name not in values:
            raise unsupported(f"{quoted(op)} whose first input is a constant")
        if op not in _MOVES:
            notes = {each.name: helper.get_attribute_value(each) for each in node.attribute}
            return _special(op, operands[0], operands[1:], notes, result)
        if op == "Concat" or values.keys() & node.input[1:]:
            raise unknown(op)
        places = np.arange(arrays[name].size)
        moved = self._evaluate(node, arrays | {name: places.reshape(arrays[name].shape)}, 0)
        if not np.array_equal(moved.ravel(), places):
            raise unsupported(f"{quoted(op)} that selects or reorders a layer's values")
        return operands[0]  # type: ignore[no-any-return]

    def _run(self, x: Array, values: dict[str, Value]) -> Array:
        """The output. If `values` has the input, it gains all that depends on it."""
        arrays, self._work, kept = {self._input.name: x}, 0, 0
        for node, last_read in self._steps:
            held = kept + sum(array.size for array in arrays.values())
            for name in (set(node.input) & self._tensors.keys()) - arrays.keys():
                held += entries(tuple(self._tensors[name].dims))
                self._pay(0, held)
                arrays[name] = array_of(self._tensors[name], self._folder)
            result = self._evaluate(self._runnable(node, arrays), arrays, held)
            read = {"Shape": 0, "Size": 0, "CastLike": 1}.get(node.op_type)
            if values.keys() & node.input[:read]:
                found = self._value(node, arrays, values, result).node
                values[node.output[0]] = Value(found, result.shape)
                # The graph keeps its own copy of each constant.
                kept += sum(arrays[name].size for name in node.input if name and name not in values)
            arrays[node.output[0]] = result
            for name in last_read:
                del arrays[name]
        return arrays[self._output]

    def trace(self) -> Trace:
        """The graph, for the file's batch or a small one."""
        kind, (shape, count) = self._input.type.tensor_type.elem_type, self._batch(_BATCH)
        if kind not in EPSILONS:
            raise unsupported("an input that is no float of 16 bits or more")
        values = {self._input.name: graph.source(shape, count, EPSILONS[kind])}
        self._run(np.zeros(shape, helper.tensor_dtype_to_np_dtype(kind)), values)
        if self._output not in values:
            raise unsupported("an output that does not come from the input")
        return Trace(values[self._output].node, self._probe)

    def _probe(self, points: Floats) -> tuple[Floats, Floats]:
        dtype = helper.tensor_dtype_to_np_dtype(self._input.type.tensor_type.elem_type)
        # All runs together take about a tenth of the limit on work, unless one alone takes more.
        affordable = max(1, limits.MAX_ONNX_WORK // (10 * max(1, self._work)))
        with _running():
            shape, count = self._batch(min(len(points), _BATCH * affordable + 1))
            runs = min(affordable, math.ceil(len(points) / count))
            x = np.resize(points, (runs * count, points.shape[1])).astype(dtype)
            values = [self._run(batch.reshape(shape), {}).ravel() for batch in np.split(x, runs)]
        if any(batch.size != count for batch in values):
            raise InputError("the model does not give one value for each point of a batch")
        both = x[: len(points)], np.concatenate(values)[: len(points)]
        return both[0].astype(np.float64), both[1].astype(np.float64)


@contextmanager
def _running() -> Iterator[None]:
    """ONNX, protobuf and NumPy answer a malformed file with errors of every type."""
    try:
        with np.errstate(all="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        cause = quoted(f"{type(error).__name__}: {error}", 200)
        raise InputError(f"not a whole ONNX file ({cause})") from None


def trace(data: bytes, folder: Path) -> Trace:
    """The graph of the file with these bytes, which lies in this folder."""
    with _running():
        return _Model(onnx.load_model_from_string(data), folder).trace()
