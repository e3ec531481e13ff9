"""The JSON Schema of a certificate file, derived from the kinds' records."""

from fractions import Fraction
from typing import Any

import msgspec

from ..format import kinds
from ..format.numbers import DECIMAL, FRACTION
from ..format.reading import document_type


def _number(kind: type) -> dict[str, str]:
    return {"type": "string", "pattern": (FRACTION if kind is Fraction else DECIMAL).pattern}


def schema() -> dict[str, Any]:
    """The JSON Schema of a certificate file. docs/format.md has the rules that it cannot state."""
    shapes = [(name, False) for name in kinds.NAMES]
    shapes += [(name, True) for name in kinds.NAMES if kinds.record(name).theorems]
    references, definitions = msgspec.json.schema_components(
        [document_type(*shape) for shape in shapes], schema_hook=_number
    )
    alternatives = []
    for (_, every_d), reference in zip(shapes, references, strict=True):
        d = {"const": "all"} if every_d else {"type": "integer"}
        alternatives.append(reference | {"properties": {"parameters": {"properties": {"d": d}}}})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "certsep certificate",
        "oneOf": alternatives,
        "$defs": definitions,
    }
