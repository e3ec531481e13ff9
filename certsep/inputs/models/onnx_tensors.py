"""The tensors in an ONNX file, which may lie in other files of its folder."""

import math
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from ...format import limits
from ...format.errors import InputError, as_path, quoted
from ..shapes import Shape
from .graph import unsupported

EPSILONS: dict[int, float] = {
    TensorProto.BFLOAT16: math.ldexp(1, -7),
    TensorProto.FLOAT16: math.ldexp(1, -10),
    TensorProto.FLOAT: math.ldexp(1, -23),
    TensorProto.DOUBLE: math.ldexp(1, -52),
}
SMALLER_BATCH = "If its batch is large, export it with a smaller one"
_INTEGERS = ("BOOL", "INT8", "INT16", "INT32", "INT64", "UINT8", "UINT16", "UINT32", "UINT64")
_TYPES = {*EPSILONS, *map(TensorProto.DataType.Value, _INTEGERS)}


def entries(shape: Shape) -> int:
    """A tensor's size, within the limit. An empty axis does not excuse the others."""
    if len(shape) > limits.MAX_ONNX_AXES or min(shape, default=0) < 0:
        raise InputError(f"a tensor has a negative size, or over {limits.MAX_ONNX_AXES} axes")
    size = math.prod(max(1, length) for length in shape)
    if size > limits.MAX_NETWORK_WEIGHTS:
        limit = f"{limits.MAX_NETWORK_WEIGHTS:,} entries"
        raise InputError(f"a tensor is past the limit of {limit}. {SMALLER_BATCH}")
    return size


def _external(tensor: TensorProto, folder: Path, length: int) -> bytes:
    notes = {entry.key: entry.value for entry in tensor.external_data}
    location = as_path(notes.get("location", ""), "the name of its external data")
    path = (folder / location).resolve()
    if Path(location).is_absolute() or not path.is_relative_to(folder.resolve()):
        raise InputError(f"its external data {quoted(location)} is outside its own folder")
    if not path.is_file():
        raise InputError(f"its external data {quoted(location)} is missing")
    with path.open("rb") as file:
        file.seek(int(notes.get("offset", 0)))
        data = file.read(length)
    if not len(data) == int(notes.get("length", length)) == length:
        raise InputError(f"its external data {quoted(location)} does not have a tensor's length")
    return data


def array_of(tensor: TensorProto, folder: Path) -> NDArray[Any]:
    """A tensor's values."""
    shape = tuple(tensor.dims)
    entries(shape)
    if tensor.data_type not in _TYPES:
        raise unsupported(f"a tensor of the type {TensorProto.DataType.Name(tensor.data_type)}")
    if tensor.data_location == TensorProto.EXTERNAL:
        itemsize = np.dtype(helper.tensor_dtype_to_np_dtype(tensor.data_type)).itemsize
        data = _external(tensor, folder, math.prod(shape) * itemsize)
        tensor = TensorProto(dims=shape, data_type=tensor.data_type, raw_data=data)
    return numpy_helper.to_array(tensor)
