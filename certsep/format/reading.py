"""Reading a certificate from untrusted bytes, with bounded work."""

import json
import os
import sys
from functools import cache, partial
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, defstruct

from . import kinds, limits, migration
from .certificate import Certificate
from .enclosure import Enclosure
from .errors import FormatError, as_path, is_label, printable, quoted
from .numbers import read_number
from .parts import Cases, Claim, Name, Part, Text
from .version import FORMAT

STANDARD_INPUT = "-"
_FORMATS = FORMAT, migration.SECOND, migration.FIRST
_MESSAGE_LENGTH = 300


class _Members(list[tuple[str, object]]):
    """A JSON object before its keys are known to be distinct."""


class _Refused(str):
    """A bare JSON number that is not a modest integer, kept until its place is known."""


@cache
def document_type(name: str, every_d: bool) -> Any:
    """The shape of a file of this kind."""
    kind, title = kinds.record(name), name.title() + "All" * every_d
    enclosures: list[Any] = [
        (q.name, Enclosure | None, None) for q in kind.quantities if q.constant or not every_d
    ]
    fields: dict[str, Any] = {
        "format": Literal[FORMAT, migration.SECOND],
        "kind": Literal[name],
        "parameters": kind.parameters,
        "digits": Annotated[int, Meta(ge=1, le=kind.max_digits)],
        "quantities": defstruct(f"{title}Quantities", enclosures, bases=(Part,)),
        "claims": Annotated[tuple[Claim, ...], Meta(max_length=limits.MAX_OWN_CLAIMS + 10)],
        "witness": Cases[kind.witness] if every_d else kind.witness,  # type: ignore[name-defined]
        "certsep_version": Text,
    }
    label = [("name", Name | None, None)] * (name == "network")
    return defstruct(title, [*fields.items(), *label], bases=(Part,))


def _tree(node: object, path: str, depth: int) -> Any:
    """Dictionaries and lists, refusing what JSON parsers let through."""
    if isinstance(node, _Refused):
        problem = "is not an integer within the limits, and other numbers go in quotes"
        raise FormatError(f"{quoted(node)} {problem} - at `{path}`")
    if isinstance(node, str) and path == "$.name":
        if not is_label(node):
            raise FormatError(f"a name must be printable, got {quoted(node)} - at `{path}`")
    elif isinstance(node, str) and not node.isascii():
        raise FormatError(f"text must be ASCII, got {quoted(node)} - at `{path}`")
    if not isinstance(node, list):
        return node
    if depth >= limits.MAX_NESTING:
        raise FormatError(f"nesting is past the limit of {limits.MAX_NESTING} - at `{path}`")
    if not isinstance(node, _Members):
        return [_tree(item, f"{path}[{i}]", depth + 1) for i, item in enumerate(node)]
    members: dict[str, object] = {}
    for key, item in node:
        if key in members or not key.isascii():
            problem = "duplicate key" if key in members else "unknown field"
            raise FormatError(f"{problem} {quoted(key)} - at `{path}`")
        members[key] = _tree(item, f"{path}.{key[:40]}", depth + 1)
    return members


def require_size(data: bytes) -> None:
    """Refuse a file that would take too long, or too much memory, to read."""
    if len(data) > limits.MAX_FILE_BYTES:
        raise FormatError(f"the file is past the limit of {limits.MAX_FILE_BYTES >> 20} MiB")
    if data.count(b",") > limits.MAX_FILE_ITEMS:
        raise FormatError(f"the file is past the limit of {limits.MAX_FILE_ITEMS:,} commas")
    if data.count(b"[") + data.count(b"{") > limits.MAX_FILE_BRACKETS:
        raise FormatError(
            f"nesting or lists past the limit of {limits.MAX_FILE_BRACKETS:,} brackets"
        )


def _json(data: bytes) -> dict[str, Any]:
    require_size(data)
    if not data.strip():
        raise FormatError("the file is empty")
    try:
        root = json.loads(
            data,
            object_pairs_hook=_Members,
            parse_int=lambda text: int(text) if len(text) <= 18 else _Refused(text),
            parse_float=_Refused,
            parse_constant=_Refused,
        )
    except RecursionError:
        raise FormatError(f"nesting is past the limit of {limits.MAX_NESTING}") from None
    except ValueError as error:
        raise FormatError(f"not valid JSON, or cut short: {error}") from None
    if not isinstance(root, _Members):
        raise FormatError("expected a JSON object - at `$`")
    return dict(_tree(root, "$", 0))


def _require_quantities(certificate: Certificate) -> None:
    """Refuse a file that lacks a quantity, or has one with no meaning at its parameters."""
    scope, held = certificate.scope, certificate.quantities.keys()
    wanted = [q for q in scope.quantities if q.constant or not scope.every_d]
    for name in held - {q.name for q in wanted}:
        raise FormatError(f"Object contains unknown field `{name}` - at `$.quantities`")
    for name in [q.name for q in wanted if not q.optional and q.name not in held]:
        raise FormatError(f"Object missing required field `{name}` - at `$.quantities`")


def _certificate(tree: dict[str, Any]) -> Certificate:
    for field, known in (
        ("format", _FORMATS),
        ("kind", kinds.NAMES),
    ):
        value = tree.get(field)
        if value not in known:
            found = f"unknown {field} {quoted(value)}" if isinstance(value, str) else f"no {field}"
            raise FormatError(f"{found}, expected {' or '.join(known)} - at `$.{field}`")
    kind, parameters = kinds.record(tree["kind"]), tree.get("parameters")
    every_d = bool(kind.theorems) and isinstance(parameters, dict) and parameters.get("d") == "all"
    first = tree["format"] == migration.FIRST
    if first:
        tree = migration.with_new_header(tree)
    number = partial(read_number, kind.max_digits + limits.SPARE_CHARACTERS)
    try:
        document = msgspec.convert(tree, document_type(kind.name, every_d), dec_hook=number)
    except msgspec.ValidationError as error:
        raise FormatError(str(error)) from None
    fields = msgspec.structs.asdict(document)
    enclosures = msgspec.structs.asdict(document.quantities).items()
    fields["quantities"] = {name: each for name, each in enclosures if each is not None}
    certificate = Certificate(**fields)
    _require_quantities(certificate)
    if getattr(certificate.parameters, "centres", None) and certificate.digits > limits.MAX_DIGITS:
        raise FormatError(f"digits are past the limit of {limits.MAX_DIGITS:,} for an own factor")
    if certificate.format != FORMAT:
        migration.require_nothing_new(certificate)
    return migration.with_new_claims(certificate) if first else certificate


def parse(data: bytes, source: str = "certificate") -> Certificate:
    """The certificate in a file's bytes. An error's message starts with `source`."""
    try:
        return _certificate(_json(data))
    except FormatError as error:
        message = str(error)
        if len(message) > _MESSAGE_LENGTH:
            message = f"{message[: _MESSAGE_LENGTH // 2]}...{message[-_MESSAGE_LENGTH // 2 :]}"
        raise FormatError(printable(f"{source}: {message}")) from None


def load(path: str | os.PathLike[str]) -> Certificate:
    """Read a certificate from a file, or from standard input for "-". This does not verify it."""
    name = as_path(path)
    try:
        if name == STANDARD_INPUT:
            if sys.stdin is None:
                raise FormatError("standard input is closed")
            return parse(sys.stdin.buffer.read(limits.MAX_FILE_BYTES + 1), "standard input")
        with open(name, "rb") as file:
            return parse(file.read(limits.MAX_FILE_BYTES + 1), name)
    except OSError as error:
        raise FormatError(f"{printable(name)}: {error.strerror}") from None
