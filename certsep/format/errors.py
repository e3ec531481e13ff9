"""Errors and warnings, and how outside text appears in them."""

import os
import unicodedata


class InputError(ValueError):
    """A parameter or a file that certsep cannot take. The message is one line naming the cause."""


class FormatError(InputError):
    """A file that cannot be read as a certificate."""


class RejectedError(Exception):
    """A report was asked for on a certificate that does not verify."""


class UndecidedError(ValueError):
    """An enclosure cannot decide a comparison, or cannot stand as one float."""


class WorkLimitWarning(UserWarning):
    """An enclosure is true, but has fewer digits than were asked for."""


class OutOfReachWarning(WorkLimitWarning):
    """A three-layer network is too large for L30, so its enclosure is L13's."""


def printable(text: str) -> str:
    """Escape whatever a terminal would act on, so that outside text stays text on one line."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def is_label(text: str) -> bool:
    """Printable, with any script's spaces and joiners, and signs newer than Python's tables."""
    return all(
        char.isprintable()
        or char in "\u200c\u200d"
        or (unicodedata.category(char) in ("Zs", "Cn") and ord(char) & 0xFFFF < 0xFFFE)
        for char in text
    )


def quoted(value: object, length: int = 40) -> str:
    """A short, printable excerpt of outside input, for a message."""
    if isinstance(value, int) and value.bit_length() > 4 * length:
        return f"an integer of {value.bit_length()} bits"
    text = str(value)
    return f"'{printable(text[:length])}{'...' if len(text) > length else ''}'"


def as_path(given: object, name: str = "path") -> str:
    """The text of a file's or a folder's path."""
    if not isinstance(given, str | bytes | os.PathLike):
        raise InputError(f"{name} must be a path, not {type(given).__name__}")
    path = os.fsdecode(given)
    if "\0" in path:
        raise InputError(f"{name} cannot hold a null character: {quoted(path)}")
    return path
