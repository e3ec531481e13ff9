"""A `Network` from a PyTorch module or a file. docs/networks.md says what is read, and how."""

import os
import sys
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from ...format.errors import InputError, as_path, is_label, printable, quoted
from ...format.limits import MAX_NAME_CHARACTERS
from ...system.processor import require_default_modes
from ..archives import opened
from ..arrays import Floats
from ..network import Network
from ..parameters import NumberLike
from .activations import FLOAT32_EPSILON
from .graph import Trace
from .layers import network_of

_PROBES = 64
# Roundings that a layer may make beside those of its sum, with room to spare.
_ROUNDINGS = 8
# Below this a float16 is subnormal, and above that it may overflow.
_HALF_RANGE = 1 / 2**14, 2**15


class Module(Protocol):
    """A `torch.nn.Module`, which can be named without importing torch."""

    def named_modules(self) -> Any: ...


NetworkLike = Network | Module | str | os.PathLike[str]


def _sizes(network: Network, points: Floats) -> tuple[Floats, Floats]:
    """For each point, bounds on the output and on every hidden value, if no term cancelled."""
    size, largest = np.abs(points), np.zeros(len(points))
    floor = _HALF_RANGE[0] if network.activation == "relu" else 1
    last = network.w[None], np.array([network.w0])
    for weight, bias in [(network.theta, network.b), *network.layers, last]:
        size = size @ np.abs(weight.T) + np.abs(bias) + floor
        largest = np.maximum(largest, size.max(axis=1))
    return size[:, 0], largest


def _checked(trace: Trace) -> Network:
    """The graph's network, if the model itself gives its values up to rounding."""
    network, epsilon = network_of(trace.output), trace.output.epsilon
    lengths = np.resize([1, 0.25, 4, 32], (_PROBES, 1))
    points, values = trace.run(np.random.default_rng(0).normal(size=(_PROBES, network.d)) * lengths)
    if values.size != len(points):
        raise InputError("the model does not give one value for each point of a batch")
    roundings = sum(_ROUNDINGS + width**0.5 for width in (network.d, *network.widths))
    with np.errstate(all="ignore"):
        size, largest = _sizes(network, points)
        error = np.abs(values.ravel() - network(points))
    if network.activation in ("gelu", "softplus"):  # A model spells these only so exactly.
        epsilon = max(epsilon, FLOAT32_EPSILON)
    overflowed = ~np.isfinite(error) & (largest > _HALF_RANGE[1])
    if overflowed.all() or not (overflowed | (error <= epsilon * roundings * size)).all():
        raise InputError(
            f"the model differs from the network in its graph, by {error.max():.3g} at a probe "
            "point. Does it depend on the batch, on chance, or on earlier calls?"
        )
    return network


def _read(source: object) -> Network:
    if isinstance(source, Network):
        return source
    if isinstance(source, str | os.PathLike):
        path = as_path(source)
        if not path.lower().endswith(".onnx"):
            return Network.load(path)
        with opened(path) as file:
            try:
                from . import onnx_files
            except ImportError as error:
                raise InputError(f"ONNX files need certsep's extra [onnx]: {error}") from None
            return _checked(onnx_files.trace(file.read(), Path(path).parent))
    if "torch" in sys.modules and isinstance(source, sys.modules["torch"].nn.Module):
        from . import torch_modules

        return _checked(torch_modules.trace(source))
    raise InputError(
        "expected a Network, a torch.nn.Module, or the path of an .onnx or .npz file, "
        f"not {type(source).__name__}"
    )


def as_network(
    source: NetworkLike, *, activation: str | None = None, c_minus: NumberLike | None = None
) -> Network:
    """The network that `gap` measures. An option that contradicts the source is refused."""
    network = _read(source).with_options(activation, c_minus)
    require_default_modes()
    network.require_measurable()
    return network


def label(source: NetworkLike, name: str | None) -> str | None:
    """A network's name in its certificate: by default its file's stem, and none if it is empty."""
    if name is None and isinstance(source, str | os.PathLike):
        name = printable(Path(as_path(source)).stem)[:MAX_NAME_CHARACTERS]
    if name is not None and not (isinstance(name, str) and is_label(name)):
        raise InputError(f"name must be printable text, not {quoted(name)}")
    if name and len(name) > MAX_NAME_CHARACTERS:
        raise InputError(f"name is past the limit of {MAX_NAME_CHARACTERS} characters")
    return str(name) if name else None
