"""The typed parts of a certificate: parameters, claims and witnesses."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct

from .enclosure import Enclosure, Number
from .limits import MAX_CUTOFF, MAX_D, MAX_WITNESS_EXPONENT

FORMAT = "certsep/1"
Kind = Literal["kappa", "depth", "features"]
Verdict = Literal["proved", "refuted", "undecided"]
Dimension = Annotated[int, Meta(ge=2, le=MAX_D)]
SmallDimension = Annotated[int, Meta(ge=2, le=MAX_CUTOFF)]
Text = Annotated[str, Meta(max_length=200)]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An immutable JSON object with exactly the declared fields."""


class Empty(Part, frozen=True):
    """An object with no fields."""


class DepthParameters(Part, frozen=True):
    """The parity pair in dimension d."""

    d: Dimension | Literal["all"]
    x0: Fraction
    epsilon: Fraction

    def __post_init__(self) -> None:
        for name, value in (("x0", self.x0), ("epsilon", self.epsilon)):
            if not 0 < 4 * value.numerator < value.denominator:
                raise ValueError(f"{name} must be strictly between 0 and 1/4, not {value}")


class FeaturesParameters(Part, frozen=True):
    """The sine pair in dimension d."""

    d: Dimension | Literal["all"]


class Claim(Part, frozen=True):
    """A statement, its verdict, and the lemmas of docs/mathematics.md that it rests on."""

    id: Text
    statement: Text
    verdict: Verdict
    lemmas: Annotated[tuple[Text, ...], Meta(max_length=40)]
    # One d: the right side of the statement, or the factor of a proved separation.
    threshold: Enclosure | None = None
    factor: Number | None = None
    # Every d: cases cover first_d ≤ d ≤ cutoff, and a lemma covers d ≥ cutoff.
    constant: Fraction | None = None
    first_d: SmallDimension | None = None
    cutoff: SmallDimension | None = None


def _require_moderate(name: str, *numbers: Number) -> None:
    if any(abs(number.adjusted()) > MAX_WITNESS_EXPONENT for number in numbers):
        raise ValueError(f"the exponent of {name} is past the limit of {MAX_WITNESS_EXPONENT}")


class DepthWitness(Part, frozen=True):
    """A bracket for σ_d, the neuron's clipping level a, and β = b√d for the lower bound on D₂."""

    sigma: Enclosure
    clip: Number
    scaled_bias: Number

    def __post_init__(self) -> None:
        _require_moderate("sigma", self.sigma.lower, self.sigma.upper)
        _require_moderate("clip", self.clip)
        _require_moderate("scaled_bias", self.scaled_bias)
        if not 0 <= self.scaled_bias <= 4:
            raise ValueError("scaled_bias is past its limits, 0 and 4")


class FeaturesWitness(Part, frozen=True):
    """Brackets for σ_d and for the first minimum b* of g(e₁, b)."""

    sigma: Enclosure
    trough: Enclosure

    def __post_init__(self) -> None:
        _require_moderate("sigma", self.sigma.lower, self.sigma.upper)
        _require_moderate("trough", self.trough.lower, self.trough.upper)


class DepthCase(Part, frozen=True):
    """One dimension of a finite range."""

    d: SmallDimension
    witness: DepthWitness


class FeaturesCase(Part, frozen=True):
    """One dimension of a finite range."""

    d: SmallDimension
    witness: FeaturesWitness


class DepthCases(Part, frozen=True):
    """The witness of the parity pair's statements about every d."""

    cases: Annotated[tuple[DepthCase, ...], Meta(max_length=MAX_CUTOFF)]


class FeaturesCases(Part, frozen=True):
    """The witness of the sine pair's statements about every d."""

    cases: Annotated[tuple[FeaturesCase, ...], Meta(max_length=MAX_CUTOFF)]


Parameters = Empty | DepthParameters | FeaturesParameters
Witness = Empty | DepthWitness | FeaturesWitness | DepthCases | FeaturesCases
