"""Finding the certificates that a path names."""

import os
from collections.abc import Iterable

from ..format.errors import FormatError, printable


def _natural_order(name: str) -> list[tuple[int, str]]:
    return [(len(word), word) for word in name.split("-")]


def certificate_files(path: str | os.PathLike[str]) -> Iterable[str]:
    """The path itself, or a folder's visible *.json files, by kind and then by d."""
    path = os.fspath(path)
    if not os.path.isdir(path):
        return [path]
    try:
        names = [n for n in os.listdir(path) if n.lower().endswith(".json") and n[0] != "."]
    except OSError as error:
        raise FormatError(f"{printable(path)}: {error.strerror}") from None
    if not names:
        raise FormatError(f"{printable(path)}: no certificate (*.json) in this folder")
    return [os.path.join(path, name) for name in sorted(names, key=_natural_order)]
