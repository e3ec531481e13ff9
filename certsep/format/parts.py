"""The parts that the kinds of certificate share."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct, structs

from . import limits
from .enclosure import Enclosure
from .errors import InputError, quoted
from .numbers import Number, is_modest

Verdict = Literal["proved", "refuted", "undecided"]
Pair = Literal["parity", "sine"]
Dimension = Annotated[int, Meta(ge=2, le=limits.MAX_D)]
Text = Annotated[str, Meta(max_length=200)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.MAX_NAME_CHARACTERS)]
CaseWitness = TypeVar("CaseWitness")


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable JSON object with exactly the declared fields."""


part_fields: Callable[[type[Struct]], tuple[structs.FieldInfo, ...]] = cache(structs.fields)


@cache
def _rules(part: type[Struct]) -> list[tuple[str, Meta]]:
    notes = ((f.name, getattr(f.type, "__metadata__", ())) for f in part_fields(part))
    return [(name, meta) for name, metas in notes for meta in metas if meta.extra]


class Limited(Part, frozen=True):
    """A part whose numbers keep to the ranges in their types, in a file or in memory."""

    def __post_init__(self) -> None:
        for name, meta in _rules(type(self)):
            value = getattr(self, name)
            if value is not None and meta.extra and not meta.extra["holds"](value):
                raise InputError(f"{name} must be {meta.description}, not {quoted(value)}")


class Empty(Part, frozen=True):
    """An object with no fields."""


class Bracket(Enclosure, frozen=True):
    """An enclosure in a witness."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (is_modest(self.lower) and is_modest(self.upper)):
            raise ValueError(f"an exponent is past the limit of {limits.MAX_WITNESS_EXPONENT}")


class Claim(Part, frozen=True):
    """A statement and its verdict. `lemmas` is the prover's note, and no evidence."""

    id: Text
    statement: Annotated[str, Meta(max_length=limits.MAX_STATEMENT_CHARACTERS + 30)]
    verdict: Verdict
    lemmas: Annotated[tuple[Text, ...], Meta(max_length=60)]
    # One d: each side that is not simply a quantity, and the factor of a proved separation.
    left: Enclosure | None = None
    threshold: Enclosure | None = None
    factor: Number | None = None
    # Every d: cases cover first_d ≤ d ≤ cutoff, and L23 covers d ≥ cutoff.
    constant: Fraction | None = None
    first_d: Dimension | None = None
    cutoff: Dimension | None = None
    just_below: Literal["refuted", "undecided"] | None = None

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    @property
    def is_own(self) -> bool:
        """Whether a user stated it."""
        return self.id.startswith("own.") and self.id[4:].isdecimal()

    @property
    def dimensions(self) -> range:
        """Those whose cases a claim about every d uses."""
        return range((self.first_d or 0) - (self.just_below == "refuted"), self.cutoff or 0)


class Case(Part, Generic[CaseWitness], frozen=True):
    """The witness for one dimension of a finite range."""

    d: Dimension
    witness: CaseWitness


class Cases(Part, Generic[CaseWitness], frozen=True):
    """The witness of the claims about every d."""

    cases: Annotated[tuple[Case[CaseWitness], ...], Meta(max_length=limits.MAX_CASES)]
