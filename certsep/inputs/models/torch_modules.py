"""A PyTorch module's graph, from running it on a tensor that shows its shape but not its values.

So hooks, subclasses and patched layers are seen as what they do, and none can branch on the data.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from copy import copy, deepcopy
from itertools import chain
from typing import Any, NoReturn

import numpy as np
import torch

from ...format import limits
from ...format.errors import InputError, quoted
from ..arrays import Floats, real_array
from . import graph
from .graph import Node, Trace, Value, entrywise, unknown, unsupported

_BATCH = 3
_MOST_GUESSES_OF_D = 20
# Normalised layers hold their weights up to twice.
_MOST_PARAMETERS = 3 * limits.MAX_NETWORK_WEIGHTS

_FLOATS = (torch.float16, torch.bfloat16, torch.float32, torch.float64)
_ENTRYWISE = {name.lower(): name for name in ("Relu", "Tanh", "Sigmoid", "Erf", "Neg", "Mul")}
_COPIES = {"clone", "contiguous", "to", "_to_copy", "type_as"}
_VIEWS = {
    *("view", "view_as", "reshape", "reshape_as", "flatten", "unflatten", "ravel", "expand"),
    *("squeeze", "unsqueeze", "select", "slice", "detach", "alias", "t", "transpose", "permute"),
    *("atleast_1d", "atleast_2d"),
}
_SHAPED_LIKE = {"zeros_like", "ones_like", "full_like", "new_zeros", "new_ones", "new_full"}


def _sum(op: str, x: Any, y: Any, alpha: float) -> Value:
    if alpha != 1:
        raise unsupported("a sum with an alpha")
    return entrywise(op, x, y)


def _quotient(x: Any, y: Any, rounding: str | None = None) -> Value:
    if rounding:
        raise unsupported("a division with rounding")
    return entrywise("Div", x, y)


def _softplus(x: Value, beta: float, threshold: float) -> Value:
    y = entrywise("Mul", x, beta)
    test = entrywise("Greater", y, min(threshold, sys.float_info.max))
    return entrywise("Where", test, x, entrywise("Div", entrywise("Softplus", y), beta))


def _dropout(x: Value, share: float, training: bool) -> Value:
    if training and share:
        raise unknown("dropout")
    return x


# Each takes the arguments of its op in ATen, in their order there.
_OPS: dict[str, Callable[..., Value]] = {
    "linear": lambda x, weight, bias: graph.affine(
        x, weight if isinstance(weight, Value) else weight.T, bias
    ),
    "addmm": lambda bias, x, matrix, beta, alpha: graph.affine(x, matrix, bias, alpha, beta),
    **dict.fromkeys(("matmul", "mm", "mv"), graph.linear),
    "add": lambda *given: _sum("Add", *given),
    "sub": lambda *given: _sum("Sub", *given),
    "rsub": lambda x, y, alpha: _sum("Sub", y, x, alpha),
    "div": _quotient,
    "leaky_relu": lambda x, slope: entrywise("LeakyRelu", x, slope),
    "prelu": lambda x, slopes: entrywise("LeakyRelu", x, graph.decimal(slopes)),
    "gelu": graph.gelu,
    "silu": graph.silu,
    "softplus": _softplus,
    **dict.fromkeys(("clamp", "clamp_min", "clip", "maximum"), graph.clamp),
    **{f"{kind}dropout": _dropout for kind in ("", "alpha_", "feature_", "feature_alpha_")},
}
_KNOWN = {*_OPS, *_ENTRYWISE, *_COPIES, *_VIEWS, *_SHAPED_LIKE, "sum", "mean"}


def _epsilon(dtype: torch.dtype) -> float | None:
    return torch.finfo(dtype).eps if dtype in _FLOATS else None


class _Hidden(torch.Tensor):
    """A tensor that depends on the input. Every operation on it comes to its recorder."""

    _inner: torch.Tensor
    _recorder: "_Recorder"
    __torch_function__: Any = torch._C._disabled_torch_function_impl

    @classmethod
    def __torch_dispatch__(cls, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:  # type: ignore[override]
        given = [*args, *(kwargs or {}).values()]
        flat = chain.from_iterable(x if isinstance(x, list | tuple) else [x] for x in given)
        recorder = next(x for x in flat if isinstance(x, _Hidden))._recorder
        try:
            return recorder.apply(op, args, kwargs or {})
        except InputError as error:
            recorder.refuse(error)

    def _reveal(self, *args: Any, **kwargs: Any) -> NoReturn:
        self._recorder.refuse(unsupported("control flow on the data, or a step outside PyTorch"))

    numpy = tolist = data_ptr = untyped_storage = __array__ = __dlpack__ = _reveal
    data = property(torch.Tensor.detach, _reveal)

    def __repr__(self) -> str:  # type: ignore[override]
        return f"<a tensor of the shape {tuple(self.shape)}, as certsep reads the model>"


class _Recorder:
    """One run of a model."""

    def __init__(self) -> None:
        # By the address of its memory, so that an operation in place changes every view too.
        self._nodes: dict[int, tuple[Node, torch.Tensor]] = {}
        self.steps = 0
        self.refusal: InputError | None = None

    def refuse(self, error: InputError) -> NoReturn:
        """Raise the error, and keep it in case that the model catches it."""
        self.refusal = self.refusal or error
        raise error

    def hidden(self, inner: torch.Tensor, node: Node) -> _Hidden:
        """The tensor that the model gets for this one."""
        self._nodes[inner.data_ptr()] = node, inner
        tensor = _Hidden._make_wrapper_subclass(
            _Hidden, inner.shape, dtype=inner.dtype, device=inner.device
        )
        tensor._inner, tensor._recorder = inner, self
        return tensor

    def value(self, tensor: _Hidden) -> Value:
        """What this tensor holds by now."""
        if tensor._recorder is not self:
            raise unsupported("a value that is kept from an earlier call")
        return Value(self._nodes[tensor._inner.data_ptr()][0], tuple(tensor.shape))

    def _operand(self, given: Any) -> Any:
        if isinstance(given, _Hidden):
            return self.value(given)
        return real_array("a weight", given) if isinstance(given, torch.Tensor) else given

    def apply(self, op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        """Run an op of ATen, and extend the graph."""
        name, in_place = op.overloadpacket.__name__.removesuffix("_"), op._schema.is_mutable
        name = "maximum" if op is torch.ops.aten.max.other else name
        if name not in _KNOWN or op.namespace != "aten":
            raise unknown(name)
        if in_place and ("out" in kwargs or name in _VIEWS or not isinstance(args[0], _Hidden)):
            raise unsupported(f"{quoted(name)} into another tensor, or another shape in place")
        given = [
            args[index] if index < len(args) else kwargs.get(each.name, each.default_value)
            for index, each in enumerate(op._schema.arguments)
        ]
        result = op(*map(_shown, args), **{key: _shown(x) for key, x in kwargs.items()})
        self.steps += 1
        if name in ("add", "sub", "rsub", "mul", "div", "addmm"):
            given = [_as_used(x, result.dtype) for x in given]
        operands = [self._operand(x) for x in given]
        is_move = name in _COPIES or name in _VIEWS
        if name in _SHAPED_LIKE or (is_move and not isinstance(args[0], _Hidden)):
            return result  # Only a type or a shape was borrowed.
        if is_move:
            value, reread = operands[0], name in _VIEWS and result.dtype != args[0].dtype
            if reread or result.numel() != value.size or not result.is_contiguous():
                raise unsupported(f"{quoted(name)} that selects or reorders a layer's values")
        elif name in ("sum", "mean"):
            axes = operands[1] if isinstance(operands[1], list) else []
            value = graph.reduced(operands[0], axes, result.numel(), name == "mean")
        else:
            value = (
                _OPS[name](*operands) if name in _OPS else entrywise(_ENTRYWISE[name], *operands)
            )
        tensor = self.hidden(result, graph.cast(value, _epsilon(result.dtype)).node)
        return args[0] if in_place else tensor


def _shown(given: Any) -> Any:
    return given._inner if isinstance(given, _Hidden) else given


def _as_used(given: Any, dtype: torch.dtype) -> Any:
    """PyTorch rounds a scalar to float32 for a tensor that is no wider, and so do its exporters."""
    scalar = type(given) in (int, float) or (type(given) is torch.Tensor and not given.ndim)
    return float(np.float32(float(given))) if scalar and dtype != torch.float64 else given


def _copied(value: Any, known: dict[int, Any]) -> Any:
    """Tensors and the containers around them are copied, and all else is shared."""
    if id(value) not in known:
        known[id(value)] = value
        if isinstance(value, torch.Tensor):
            clone = value.detach().clone()
            is_parameter = isinstance(value, torch.nn.Parameter)
            known[id(value)] = torch.nn.Parameter(clone, False) if is_parameter else clone
        elif isinstance(value, list | dict):
            known[id(value)] = twin = copy(value)
            for key in list(value) if isinstance(value, dict) else range(len(value)):
                twin[key] = _copied(value[key], known)
    return known[id(value)]


@contextmanager
def _leaving_no_trace(model: torch.nn.Module, device: torch.device) -> Iterator[Any]:
    """The model with a copy of its state, since a forward pass can change that.

    A deep copy would not do: it fails on `weight_norm`, and patched layers would call the original.
    """
    if isinstance(model, torch.jit.ScriptModule):
        model = deepcopy(model)
    states = [(module, dict(vars(module))) for module in model.modules()]
    devices = [] if device.type == "cpu" else [device]
    with ExitStack() as stack:
        stack.enter_context(torch.random.fork_rng(devices, device_type=device.type))
        stack.enter_context(torch.inference_mode())
        stack.enter_context(torch.autocast(device.type, enabled=False))
        if "torch._dynamo" in sys.modules:  # Otherwise nothing is compiled.
            stack.enter_context(torch.compiler.set_stance("force_eager"))
        generator, known = torch.get_rng_state(), dict[int, Any]()
        try:
            for module, state in states:
                vars(module).update({name: _copied(x, known) for name, x in state.items()})
            yield model
        finally:
            for module, state in states:
                vars(module).clear()
                vars(module).update(state)
        if not torch.equal(generator, torch.get_rng_state()):
            raise unsupported("random numbers, as in dropout in training mode: call eval() first")


def _failure(shape: tuple[int, ...], error: Exception) -> InputError:
    cause = quoted(f"{type(error).__name__}: {error}", 200)
    return InputError(f"the model fails on points of the shape {tuple(shape)}: {cause}")


def _output(model: torch.nn.Module, x: torch.Tensor, recorder: _Recorder) -> Node:
    start = graph.source(tuple(x.shape), len(x), torch.finfo(x.dtype).eps)
    with _leaving_no_trace(model, x.device) as running:
        try:
            result = running(recorder.hidden(x.clone(), start.node))
        except Exception as error:
            raise recorder.refusal or _failure(x.shape, error) from error
    if recorder.refusal:
        raise recorder.refusal
    if not isinstance(result, torch.Tensor):
        raise unsupported(f"several outputs, or none, in a {type(result).__name__}")
    if not isinstance(result, _Hidden):
        raise unsupported("an output that does not come from the input")
    return recorder.value(result).node


def _tensors(model: torch.nn.Module) -> list[torch.Tensor]:
    """The parameters first, and then whatever else may serve as weights."""
    loose = (x for module in model.modules() for x in vars(module).values() if torch.is_tensor(x))
    tensors = [*model.parameters(), *model.buffers(), *loose]
    if any(torch.nn.parameter.is_lazy(x) or x.is_meta for x in tensors):
        raise unsupported("lazy or meta weights, which have no values yet")
    if sum(x.numel() for x in model.parameters()) > _MOST_PARAMETERS:
        raise InputError(f"the network is past the limit of {limits.MAX_NETWORK_WEIGHTS:,} weights")
    return [x for x in tensors if x.dtype in _FLOATS and x.ndim > 1]


def trace(model: torch.nn.Module) -> Trace:
    """The graph of the model's next call. A module does not state d, so likely sizes are tried."""
    matrices = _tensors(model)
    if not matrices:
        raise unsupported("no linear layer of floats (a quantized one is none)")
    dtype, device = matrices[0].dtype, matrices[0].device

    def run(points: Floats) -> tuple[Floats, Floats]:
        x = torch.tensor(points, device="cpu").to(device, dtype)
        with _leaving_no_trace(model, device) as running:
            try:
                values = real_array("the output", running(x.clone()))
            except Exception as error:
                raise _failure(x.shape, error) from error
        return real_array("x", x).astype(np.float64), values.astype(np.float64)

    sizes = dict.fromkeys(x.shape[axis] for axis in (-1, 0) for x in matrices if x.numel())
    failures = []
    for d in list(sizes)[:_MOST_GUESSES_OF_D]:
        recorder = _Recorder()
        try:
            x = torch.zeros(_BATCH, d, dtype=dtype, device=device)
            return Trace(_output(model, x, recorder), run)
        except InputError as error:
            failures.append((recorder.steps, error))
    raise max(failures, key=lambda failure: failure[0])[1]
