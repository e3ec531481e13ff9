"""NumPy arrays from whatever users pass for them. No number changes on the way."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..format.errors import InputError
from ..system.processor import require_default_modes

Floats = NDArray[np.float64]

_MOST_AXES = 8


def _inexact(name: str) -> InputError:
    return InputError(f"{name} holds a number that is no 64-bit float: round it first")


def _from_tensor(name: str, tensor: Any) -> Any:
    """A PyTorch tensor's values, from any device."""
    faults = {
        "a meta tensor, which has no values: load them first": tensor.is_meta,
        "a quantized tensor: pass its dequantize()": tensor.is_quantized,
        "a sparse tensor: pass its to_dense()": str(tensor.layout) != "torch.strided",
    }
    for fault in filter(faults.get, faults):
        raise InputError(f"{name} is {fault}")
    try:
        tensor = tensor.detach().cpu()
        # NumPy does the rest of the widening, since torch's own threads may flush subnormals.
        narrow = tensor.is_floating_point() and tensor.element_size() < 4
        return (tensor.float() if narrow else tensor).numpy(force=True)
    except (RuntimeError, TypeError, ValueError):
        kind = f"{type(tensor).__name__} of {tensor.dtype}"
        raise InputError(f"{name} must be a plain tensor of numbers, not this {kind}") from None


def _from_list(name: str, items: Sequence[Any], axes: int) -> Floats:
    """NumPy itself would round the large integers among floats, and drop the masks of rows."""
    if all(type(x) is float or (type(x) is int and abs(x) <= 2**53) for x in items):
        return np.array(items, dtype=np.float64)
    if axes == _MOST_AXES:
        raise InputError(f"{name} is nested too deeply")
    rows = [_widened(name, real_array(name, item, axes + 1)) for item in items]
    if len({row.shape for row in rows}) > 1:
        raise InputError(f"{name} must be an array whose rows have one length")
    return np.array(rows)


def require_real(name: str, dtype: np.dtype[Any]) -> None:
    """Refuse a type that is no float or integer. Those of ml_dtypes pass."""
    if dtype.kind != "f" and not np.can_cast(dtype, np.float64):
        raise InputError(f"{name} must hold floats or integers, not {dtype.name}")


def real_array(name: str, value: Any, axes: int = 0) -> NDArray[Any]:
    """An array of floats or integers. It may share its memory with `value`."""
    if isinstance(value, int):
        if value.bit_length() > 1023 or float(value) != value:
            raise _inexact(name)
        value = float(value)
    elif hasattr(value, "is_quantized"):
        value = _from_tensor(name, value)
    elif hasattr(value, "toarray"):
        raise InputError(f"{name} is a sparse matrix: pass its toarray()")
    elif isinstance(value, Sequence) and not isinstance(value, str | bytes | memoryview):
        return _from_list(name, value, axes)
    if isinstance(value, np.ndarray) and np.any(getattr(value, "mask", False)):
        raise InputError(f"{name} has masked entries: fill them first")
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be an array, not {type(value).__name__}") from None
    require_real(name, array.dtype)
    return array


def _widened(name: str, array: NDArray[Any]) -> Floats:
    with np.errstate(all="ignore"):
        wide = array.astype(np.float64, copy=False)
        if wide is not array and array.dtype.itemsize >= 8:
            changed = (wide.astype(array.dtype) != array) & (array == array)
            if array.dtype.kind in "iu":  # Some processors turn 2⁶³ back into 2⁶³ − 1.
                changed |= wide == float(np.iinfo(array.dtype).max)
            if changed.any():
                raise _inexact(name)
    return wide


def doubles(name: str, value: Any) -> Floats:
    """A copy in finite 64-bit floats, which cannot be made writable."""
    require_default_modes()
    wide = _widened(name, real_array(name, value))
    if not np.isfinite(wide).all():
        raise InputError(f"{name} holds NaN or an infinity")
    return np.frombuffer(wide.tobytes()).reshape(wide.shape)
