"""The arrays in what `numpy.savez` wrote. Nothing is unpickled, or unpacked past the limits."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from tokenize import TokenError
from typing import IO, Any

from numpy.lib import format as npy

from ..format import limits
from ..format.errors import InputError, printable, quoted
from .arrays import require_real
from .shapes import Shape, hidden_names, require_shapes, require_within_limits

_BAD_ARRAY = (ValueError, TypeError, SyntaxError, TokenError, MemoryError, OverflowError)
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError)
_OPTIONS = ("activation", "c_minus")
_HIDDEN = hidden_names(limits.MAX_NETWORK_LAYERS - 1)
_KNOWN = {"w", "w0", *_OPTIONS}.union(*_HIDDEN)
_WANTED = "a network has theta, b, w and perhaps w0, with W and W0 for three layers"
_HEADER_BYTES = 4096

_LOAD_IT = "Load it into its model, and pass the torch.nn.Module or its export to ONNX"
_EXPORT_IT = "Export the model to ONNX, or pass its layers to Network.from_layers"
_PYTORCH = f"a PyTorch file, which is never unpickled. {_LOAD_IT}"
# Other files that people bring, by their first bytes and by the names inside an archive.
_BY_START = {
    rb"(?s).{4}\0{4}\{[\s\"}]": f"a safetensors file, which has weights but no layers. {_LOAD_IT}",
    rb"\x80[\x02-\x05]": f"a pickle, which is never unpickled. {_LOAD_IT}",
    rb"\x93NUMPY": "one array from numpy.save. Write all of a network's with numpy.savez",
    rb"\x89HDF": f"an HDF5 file, as of Keras. {_EXPORT_IT}",
    rb"(?s).{4}TFL3": f"a TensorFlow Lite file. {_EXPORT_IT}",
    rb"GGUF": f"a GGUF file. {_EXPORT_IT}",
    rb"MATLAB": "a MATLAB file. Read it with scipy.io.loadmat, and write it with numpy.savez",
    rb"version https://git-lfs": "a Git LFS pointer. Fetch the file itself with git lfs pull",
    rb"\s*\{": "JSON. If it is a certificate, witness_network gives its network",
    rb"\x1f\x8b|BZh|\xfd7zXZ|\x28\xb5\x2f\xfd": "compressed. Unpack it first",
}
_BY_MEMBER = {
    r".*/(data\.pkl|archive_format)": _PYTORCH,
    r"model\.weights\.h5": f"a Keras file. {_EXPORT_IT}",
}


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    """A network's file. A refusal names the path, and says so if the file is of another kind."""
    try:
        with open(path, "rb") as file:
            if file.seek(0, 2) > limits.MAX_NETWORK_FILE_BYTES:
                raise InputError(
                    f"it is past the limit of {limits.MAX_NETWORK_FILE_BYTES >> 20} MiB"
                )
            file.seek(0)
            start = file.read(32)
            for pattern, kind in _BY_START.items():
                if re.match(pattern, start):
                    raise InputError(f"it is {kind}")
            file.seek(0)
            yield file
    except OSError as error:
        raise InputError(printable(f"{path}: {error.strerror or error}")) from None
    except InputError as error:
        raise InputError(printable(f"{path}: {error}")) from None


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    for pattern, kind in _BY_MEMBER.items():
        if any(re.fullmatch(pattern, name) for name in archive.namelist()):
            raise InputError(f"it is {kind}")
    members = {member.filename.removesuffix(".npy"): member for member in archive.infolist()}
    if "theta" not in members and any(name.endswith("weight") for name in members):
        raise InputError(f"it is a state_dict, which has weights but no layers. {_LOAD_IT}")
    for name in ("theta", "b", "w"):
        if name not in members:
            raise InputError(f"the array {name} is missing: {_WANTED}")
    if len(members) < len(archive.infolist()):
        raise InputError("it holds an array twice")
    for name, member in members.items():
        if name not in _KNOWN:
            most = f"at most {limits.MAX_NETWORK_LAYERS} layers"
            raise InputError(f"unknown array {quoted(name)}: {_WANTED}, and {most}")
        # zipfile unpacks the other methods past their stated size.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{name} is packed by a method that NumPy never uses: save it again")
    return members


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except _BAD_ARRAY as error:
        raise InputError(f"{name} is not a whole array of numbers: {error}") from None


def _shape(name: str, start: BytesIO) -> Shape:
    """The shape in an array's header, if its type is right."""
    with _reading(name):
        early = npy.read_magic(start) == (1, 0)
        shape, _, dtype = (npy.read_array_header_1_0 if early else npy.read_array_header_2_0)(start)
        if min(shape, default=0) < 0 or dtype.hasobject:
            raise ValueError("it is pickled, or has a negative size")
    if dtype.kind == "V":
        raise InputError(f"{name} lost its type in numpy.savez, as bfloat16 does: widen it first")
    if name not in _OPTIONS:
        require_real(name, dtype)
    elif shape or dtype.itemsize > 16 * limits.MAX_PARAMETER_PLACES:
        raise InputError(f"{name} must be one short string or number")
    return shape


def _arrays(archive: zipfile.ZipFile) -> dict[str, Any]:
    members, shapes, arrays = _members(archive), {}, {}
    for name, member in members.items():
        with archive.open(member) as file:
            shapes[name] = _shape(name, BytesIO(file.read(_HEADER_BYTES)))
    require_shapes({name: shape for name, shape in shapes.items() if name not in _OPTIONS})
    require_within_limits([shapes[name] for name, _ in _HIDDEN if name in shapes])
    for name, member in members.items():
        with archive.open(member) as file, _reading(name):
            arrays[name] = npy.read_array(file, allow_pickle=False)[()]
            if file.read(1):  # which also makes zipfile test the checksum
                raise ValueError("it is longer than its header says")
    return arrays


def unpacked(file: IO[bytes]) -> dict[str, Any]:
    """A network's arrays and options, by name."""
    try:
        with zipfile.ZipFile(file) as archive:
            return _arrays(archive)
    except _BAD_ARCHIVE as error:
        raise InputError(
            f"not a whole .npz file as numpy.savez writes it ({error}), and not named .onnx"
        ) from None
