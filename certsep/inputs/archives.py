"""The arrays in what `numpy.savez` wrote. Nothing is unpickled."""

import os
import zipfile
import zlib
from collections.abc import Collection
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..format.errors import InputError, quoted
from ..format.limits import MAX_NETWORK_FILE_BYTES

_BAD_ARRAY = (ValueError, TypeError, SyntaxError, TokenError, MemoryError, OverflowError)
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError)


def _arrays(archive: zipfile.ZipFile, known: Collection[str]) -> dict[str, NDArray[Any]]:
    if sum(member.file_size for member in archive.infolist()) > MAX_NETWORK_FILE_BYTES:
        raise InputError(f"it unpacks past the limit of {MAX_NETWORK_FILE_BYTES >> 20} MiB")
    members = {member.removesuffix(".npy"): member for member in archive.namelist()}
    wanted = "a network has theta, b, w and perhaps w0, with W and W0 for three layers"
    for name in ("theta", "b", "w"):
        if name not in members:
            raise InputError(f"the array {name} is missing: {wanted}")
    if len(members) < len(archive.namelist()):
        raise InputError("it holds an array twice")
    arrays = {}
    for name, member in members.items():
        if name not in known:
            raise InputError(f"unknown array {quoted(name)}: {wanted}")
        with archive.open(member) as file:
            try:
                arrays[name] = np.lib.format.read_array(file, allow_pickle=False)
            except _BAD_ARRAY as error:
                raise InputError(f"{name} is not a whole array of numbers: {error}") from None
    return arrays


def unpacked(path: str | os.PathLike[str], known: Collection[str]) -> dict[str, NDArray[Any]]:
    """A network's arrays by name, each of which must be `known`."""
    try:
        with zipfile.ZipFile(path) as archive:
            return _arrays(archive, known)
    except OSError as error:
        raise InputError(error.strerror or str(error)) from None
    except _BAD_ARCHIVE as error:
        raise InputError(f"not a whole .npz file as numpy.savez writes it ({error})") from None
