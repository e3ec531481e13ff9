"""The five shapes of a certificate file, and their JSON Schema."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from .enclosure import Enclosure
from .limits import MAX_DIGITS, MAX_KAPPA_DIGITS
from .parts import (
    Claim,
    DepthCases,
    DepthParameters,
    DepthWitness,
    Empty,
    FeaturesCases,
    FeaturesParameters,
    FeaturesWitness,
    Part,
)

RATIONAL_PATTERN = r"^[0-9]+(/[0-9]*[1-9][0-9]*)?$"
Digits = Annotated[int, Meta(ge=1, le=MAX_DIGITS)]


class KappaQuantities(Part, frozen=True):
    """The maximum of |cos x sin 2x|, and the least positive x that attains it."""

    kappa: Enclosure
    maximiser: Enclosure


class DepthQuantities(Part, frozen=True):
    """The parity pair's width and distances, and the paper's network."""

    sigma: Enclosure
    two_layer: Enclosure
    two_layer_closed_form: Enclosure
    three_layer: Enclosure
    network_gap: Enclosure
    path_norm: Enclosure


class FeaturesQuantities(Part, frozen=True):
    """The sine pair's inverse width and distances, and the best bias."""

    sigma: Enclosure
    two_layer: Enclosure
    mmd: Enclosure
    two_layer_with_bias: Enclosure
    best_bias: Enclosure


class _Document(Part, frozen=True):
    format: Literal["certsep/1"]
    claims: Annotated[tuple[Claim, ...], Meta(max_length=20)]


class Kappa(_Document, frozen=True):
    """The constant κ."""

    kind: Literal["kappa"]
    parameters: Empty
    digits: Annotated[int, Meta(ge=1, le=MAX_KAPPA_DIGITS)]
    quantities: KappaQuantities
    witness: Empty


class Depth(_Document, frozen=True):
    """The parity pair in one dimension."""

    kind: Literal["depth"]
    parameters: DepthParameters
    digits: Digits
    quantities: DepthQuantities
    witness: DepthWitness


class Features(_Document, frozen=True):
    """The sine pair in one dimension."""

    kind: Literal["features"]
    parameters: FeaturesParameters
    digits: Digits
    quantities: FeaturesQuantities
    witness: FeaturesWitness


class DepthAll(_Document, frozen=True):
    """The parity pair in every dimension: parameters.d is "all"."""

    kind: Literal["depth"]
    parameters: DepthParameters
    digits: Digits
    quantities: Empty
    witness: DepthCases


class FeaturesAll(_Document, frozen=True):
    """The sine pair in every dimension: parameters.d is "all"."""

    kind: Literal["features"]
    parameters: FeaturesParameters
    digits: Digits
    quantities: Empty
    witness: FeaturesCases


Document = Kappa | Depth | Features | DepthAll | FeaturesAll
# By kind, and by whether d is "all".
SHAPES: dict[tuple[str, bool], type[Document]] = {
    ("kappa", False): Kappa,
    ("depth", False): Depth,
    ("features", False): Features,
    ("depth", True): DepthAll,
    ("features", True): FeaturesAll,
}


def schema() -> dict[str, Any]:
    """The JSON Schema of a certificate file. docs/format.md has the rules that it cannot state."""
    references, definitions = msgspec.json.schema_components(
        SHAPES.values(), schema_hook=lambda _: {"type": "string", "pattern": RATIONAL_PATTERN}
    )
    shapes = []
    for (kind, every_d), reference in zip(SHAPES, references, strict=True):
        d = {"const": "all"} if every_d else {"type": "integer"}
        narrowed = {"properties": {"parameters": {"properties": {"d": d}}}}
        shapes.append(reference if kind == "kappa" else reference | narrowed)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "certsep certificate",
        "oneOf": shapes,
        "$defs": definitions,
    }
