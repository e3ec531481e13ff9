"""A certificate's text, and the name of its file."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

import msgspec
from msgspec import structs

from ..format.certificate import Certificate
from ..format.decimals import to_text
from ..format.kinds import record
from ..format.parts import part_fields
from ..format.scope import FROM_D

_LONGEST_WORD = 32
_HASH_DIGITS = 12
_LONGEST_STEM = 255 - len(".json") - 1 - _HASH_DIGITS  # File systems allow 255 bytes.


def to_plain(value: object) -> object:
    """Parts and exact numbers as JSON's own types."""
    if isinstance(value, Decimal):
        return to_text(value)
    if type(value) is Fraction:
        return str(value)
    if isinstance(value, Certificate):
        value = {"format": value.format, **structs.asdict(value)}
    if isinstance(value, msgspec.Struct):
        value = structs.asdict(value)
    if isinstance(value, dict):
        return {name: to_plain(item) for name, item in value.items() if item is not None}
    if isinstance(value, tuple | list):
        return [to_plain(item) for item in value]
    return value


def to_json(value: object) -> str:
    """Indented JSON, with exact numbers as strings."""
    return msgspec.json.format(msgspec.json.encode(to_plain(value)), indent=2).decode() + "\n"


def own_statements(certificate: Certificate) -> list[str]:
    """What its user asked, without the answers."""
    return [claim.statement.partition(FROM_D)[0] for claim in certificate.claims if claim.is_own]


def question(certificate: Certificate) -> tuple[str, Any, int, list[str]]:
    """What a certificate answers. One may replace another only if this is the same."""
    return certificate.kind, certificate.parameters, certificate.digits, own_statements(certificate)


def _spelled(value: object) -> str:
    if isinstance(value, tuple):
        return "_".join(map(_spelled, value[:_LONGEST_WORD]))
    return str(value).replace("/", "over").replace("-", "minus")


def file_name(kind: str, parameters: Any, digits: int, own: list[str]) -> str:
    """The question, spelled out but for defaults, with a hash for whatever is too long."""
    words, details = [kind], []
    hashed: list[object] = [*own]
    for field in part_fields(type(parameters)):
        value = getattr(parameters, field.name)
        usual = field.default_factory() if callable(field.default_factory) else field.default
        if field.required and isinstance(value, str | int):
            words.append(str(value))
        elif isinstance(value, msgspec.Struct) or len(_spelled(value)) > _LONGEST_WORD:
            hashed.append({field.name: value})
        elif value != usual:
            details.append(f"{field.name}_{_spelled(value)}")
    if digits != record(kind).default_digits:
        words.append(f"digits{digits}")
    while len("-".join(words + details)) > _LONGEST_STEM:
        hashed.append([details.pop()])
    if hashed:
        from hashlib import sha256  # loads OpenSSL

        details.append(sha256(msgspec.json.encode(to_plain(hashed))).hexdigest()[:_HASH_DIGITS])
    return "-".join(words + details) + ".json"
