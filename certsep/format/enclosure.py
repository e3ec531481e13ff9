"""An interval with exact decimal ends."""

from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from .decimals import downward, to_text, upward

DECIMAL_PATTERN = r"^-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?$"
Number = Annotated[Decimal, Meta(extra_json_schema={"pattern": DECIMAL_PATTERN})]
_REPR_DIGITS = 40


class Enclosure(Struct, frozen=True, forbid_unknown_fields=True):
    """A real number is known to lie in [lower, upper]."""

    lower: Number
    upper: Number

    def __post_init__(self) -> None:
        if not self.lower <= self.upper:
            raise ValueError("lower is greater than upper")

    def __contains__(self, value: Decimal | Fraction | int) -> bool:
        return self.lower <= value <= self.upper

    def overlaps(self, other: "Enclosure") -> bool:
        """Whether the two enclosures share a point."""
        return self.lower <= other.upper and other.lower <= self.upper

    @property
    def digits(self) -> int | None:
        """The largest N ≥ 0 with upper − lower ≤ 10^−N·|value|; None if the value is exact."""
        if self.lower == self.upper:
            return None
        if 0 in self:
            return 0
        size = min(self.lower.copy_abs(), self.upper.copy_abs())
        width = upward(20).subtract(self.upper, self.lower)
        return max(0, downward(20).divide(size, width).adjusted())

    def shortened(self, digits: int) -> "Enclosure":
        """The ends rounded outward to at most `digits` significant digits."""
        return Enclosure(downward(digits).plus(self.lower), upward(digits).plus(self.upper))

    def to_strings(self) -> dict[str, str]:
        """The ends as a certificate spells them."""
        return {"lower": to_text(self.lower), "upper": to_text(self.upper)}

    def __str__(self) -> str:
        return f"[{to_text(self.lower)}, {to_text(self.upper)}]"

    def __repr__(self) -> str:
        short = self.shortened(_REPR_DIGITS)
        return f"Enclosure{short}" if short == self else f"Enclosure{short} (shortened)"

    def _repr_html_(self) -> str:
        return f"<code>{self.shortened(_REPR_DIGITS)}</code>"
