"""An interval with exact decimal ends."""

from decimal import Decimal
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import force_setattr

from .decimals import downward, to_text, upward
from .errors import InputError
from .numbers import Number


class Enclosure(Struct, frozen=True, forbid_unknown_fields=True):
    """A real number is known to lie in [lower, upper]. Users get the subclass in `results`."""

    lower: Number
    upper: Number

    @staticmethod
    def _as_end(name: str, number: Any) -> Decimal:
        return Decimal(number)

    def __post_init__(self) -> None:
        if type(self.lower) is not Decimal or type(self.upper) is not Decimal:
            force_setattr(self, "lower", self._as_end("lower", self.lower))
            force_setattr(self, "upper", self._as_end("upper", self.upper))
        if not (self.lower.is_finite() and self.upper.is_finite()):
            raise InputError("lower and upper must be finite")
        if self.lower > self.upper:
            raise InputError("lower is greater than upper")

    def __contains__(self, value: Decimal) -> bool:
        return self.lower <= value <= self.upper

    def overlaps(self, other: "Enclosure") -> bool:
        """Whether the two enclosures share a point."""
        if not isinstance(other, Enclosure):
            raise InputError(f"expected an Enclosure, not {type(other).__name__}: use 'in'")
        return self.lower <= other.upper and other.lower <= self.upper

    def shortened(self, digits: int) -> Self:
        """The ends rounded outward to at most `digits` significant digits."""
        if digits < 1:
            raise InputError(f"digits must be at least 1, not {digits}")
        return type(self)(downward(digits).plus(self.lower), upward(digits).plus(self.upper))

    def __str__(self) -> str:
        return f"[{to_text(self.lower)}, {to_text(self.upper)}]"
