"""Reading a certificate from untrusted bytes, with bounded work."""

import json
import os
import re
import sys
from decimal import Decimal
from fractions import Fraction

import msgspec

from . import limits
from .certificate import Certificate
from .documents import RATIONAL_PATTERN, SHAPES, Document
from .enclosure import DECIMAL_PATTERN
from .errors import FormatError, printable, quoted
from .files import STANDARD_INPUT
from .parts import FORMAT

_DECIMAL_FIELDS = frozenset({"lower", "upper", "factor", "clip", "scaled_bias"})
_DECIMAL = re.compile(DECIMAL_PATTERN)
_RATIONAL = re.compile(RATIONAL_PATTERN)
_MESSAGE_LENGTH = 300


class _Members(list[tuple[str, object]]):
    """A JSON object before its keys are known to be distinct."""


class _Refused(str):
    """A bare JSON number that is not a modest integer, kept until its field is known."""


def _integer(text: str) -> int | _Refused:
    return int(text) if len(text) <= 18 else _Refused(text)


def _decimal(text: object, path: str, longest: int) -> Decimal:
    if isinstance(text, str) and len(text) > longest:
        raise FormatError(f"a number is past the limit of {longest} characters - at `{path}`")
    match = _DECIMAL.fullmatch(text) if type(text) is str else None
    if match is None:
        shown = quoted(text) if isinstance(text, str | int) else "another type"
        raise FormatError(f"expected a decimal number in quotes, got {shown} - at `{path}`")
    if len(match[2] or "") > 14 or abs(Decimal(match[0]).adjusted()) > limits.MAX_EXPONENT:
        raise FormatError(f"an exponent is past the limit of {limits.MAX_EXPONENT} - at `{path}`")
    return Decimal(match[0])


def _rational(_: type, text: object) -> Fraction:
    places = limits.MAX_RATIONAL_PLACES
    if isinstance(text, str) and len(text) <= 2 * places + 3:
        if not _RATIONAL.fullmatch(text):
            raise ValueError(f"expected a fraction such as '1/8', got {quoted(text)}")
        value = Fraction(text)
        if max(value.numerator, value.denominator) <= 10**places:
            return value
    raise ValueError(f"expected a fraction in quotes, with terms within the limit of 10^{places}")


def _tree(node: object, path: str, depth: int, longest: int) -> object:
    """Dictionaries, lists and Decimals, refusing what JSON parsers let through."""
    if isinstance(node, _Refused):
        raise FormatError(f"{quoted(node)} is not an integer within the limits - at `{path}`")
    if not isinstance(node, list):
        return node
    if depth >= limits.MAX_NESTING:
        raise FormatError(f"nesting is past the limit of {limits.MAX_NESTING} - at `{path}`")
    if not isinstance(node, _Members):
        return [_tree(item, f"{path}[{i}]", depth + 1, longest) for i, item in enumerate(node)]
    members: dict[str, object] = {}
    for key, item in node:
        if not key.isascii():
            raise FormatError(f"unknown field {quoted(key)} - at `{path}`")
        if key in members:
            raise FormatError(f"duplicate key {quoted(key)} - at `{path}`")
        inner = f"{path}.{key[:40]}"
        if key in _DECIMAL_FIELDS and item is not None:
            members[key] = _decimal(item, inner, longest)
        elif isinstance(item, str) and not item.isascii():
            raise FormatError(f"text must be ASCII, got {quoted(item)} - at `{inner}`")
        else:
            members[key] = _tree(item, inner, depth + 1, longest)
    return members


def _json(data: bytes) -> _Members:
    if not data.strip():
        raise FormatError("the file is empty")
    if len(data) > limits.MAX_FILE_BYTES:
        raise FormatError(f"the file is past the limit of {limits.MAX_FILE_BYTES >> 20} MiB")
    if data.count(b",") > limits.MAX_FILE_ITEMS:
        raise FormatError(f"the file is past the limit of {limits.MAX_FILE_ITEMS} commas")
    try:
        root = json.loads(
            data,
            object_pairs_hook=_Members,
            parse_int=_integer,
            parse_float=_Refused,
            parse_constant=_Refused,
        )
    except RecursionError:
        raise FormatError(f"nesting is past the limit of {limits.MAX_NESTING}") from None
    except ValueError as error:
        raise FormatError(f"not valid JSON, or cut short: {error}") from None
    if not isinstance(root, _Members):
        raise FormatError("expected a JSON object - at `$`")
    return root


def _document(data: bytes) -> Document:
    root = _json(data)
    header = dict(root)
    for field, known in (("format", [FORMAT]), ("kind", ["kappa", "depth", "features"])):
        value = header.get(field)
        if value not in known:
            found = f"unknown {field} {quoted(value)}" if isinstance(value, str) else f"no {field}"
            raise FormatError(f"{found}, expected {' or '.join(known)} - at `$.{field}`")
    kind, parameters = str(header["kind"]), header.get("parameters")
    every_d = kind != "kappa" and isinstance(parameters, _Members) and ("d", "all") in parameters
    most_digits = limits.MAX_KAPPA_DIGITS if kind == "kappa" else limits.MAX_DIGITS
    tree = _tree(root, "$", 0, most_digits + limits.SPARE_CHARACTERS)
    try:
        return msgspec.convert(tree, SHAPES[kind, every_d], dec_hook=_rational)
    except msgspec.ValidationError as error:
        raise FormatError(str(error)) from None


def parse(data: bytes, source: str = "certificate") -> Certificate:
    """The certificate in a file's bytes. An error's message starts with `source`."""
    try:
        document = _document(data)
    except FormatError as error:
        message = str(error)
        if len(message) > _MESSAGE_LENGTH:
            message = f"{message[: _MESSAGE_LENGTH // 2]}...{message[-_MESSAGE_LENGTH // 2 :]}"
        raise FormatError(printable(f"{source}: {message}")) from None
    quantities = msgspec.structs.asdict(document.quantities)
    return Certificate(
        document.kind,
        document.parameters,
        document.digits,
        quantities,
        document.claims,
        document.witness,
    )


def load(path: str | os.PathLike[str]) -> Certificate:
    """Read a certificate from a file, or from standard input for "-". This does not verify it."""
    name = os.fspath(path)
    try:
        if name == STANDARD_INPUT:
            return parse(sys.stdin.buffer.read(limits.MAX_FILE_BYTES + 1), "standard input")
        with open(name, "rb") as file:
            return parse(file.read(limits.MAX_FILE_BYTES + 1), name)
    except OSError as error:
        raise FormatError(f"{printable(name)}: {error.strerror}") from None
