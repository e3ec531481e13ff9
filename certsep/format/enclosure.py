"""An interval with exact decimal ends. What only a user's own code needs is imported late."""

from decimal import Decimal

from msgspec import Struct
from msgspec.structs import force_setattr

from .decimals import downward, to_text, upward
from .errors import InputError, UndecidedError
from .numbers import Number

_REPR_DIGITS = 40


def _plain(name: str, end: object) -> Decimal:
    if isinstance(end, Decimal):
        return Decimal(end)
    from ..inputs.reals import as_decimal

    return as_decimal(name, end)


class Enclosure(Struct, frozen=True, forbid_unknown_fields=True):
    """A real number is known to lie in [lower, upper]."""

    lower: Number
    upper: Number

    # NumPy then leaves a comparison to this class, and does not convert its own number first.
    __array_ufunc__ = None

    def __post_init__(self) -> None:
        if type(self.lower) is not Decimal or type(self.upper) is not Decimal:
            for name in ("lower", "upper"):
                force_setattr(self, name, _plain(name, getattr(self, name)))
        if not (self.lower.is_finite() and self.upper.is_finite()):
            raise InputError("lower and upper must be finite")
        if self.lower > self.upper:
            raise InputError("lower is greater than upper")

    def _signs(self, other: object) -> tuple[int, int] | None:
        """The least and the greatest sign of x − y, for x here and y in `other`. None for NaN."""
        from ..inputs.reals import compare, value_of

        if isinstance(other, Enclosure):
            return compare(self.lower, other.upper), compare(self.upper, other.lower)
        value = value_of("what an enclosure is compared with", other)
        if isinstance(value, Decimal) and value.is_nan():
            return None
        return compare(self.lower, value), compare(self.upper, value)

    def __contains__(self, value: object) -> bool:
        if isinstance(value, Enclosure):
            return self.lower <= value.lower and value.upper <= self.upper
        if type(value) is Decimal and value.is_finite():
            return self.lower <= value <= self.upper
        signs = self._signs(value)
        return signs is not None and signs[0] <= 0 <= signs[1]

    def _decide(self, other: object, relation: str, *true_signs: int) -> bool:
        answers = {sign in true_signs for sign in self._signs(other) or ()}
        if len(answers) != 1:
            raise UndecidedError(f"{self!r} cannot decide '{relation}' for all of its points")
        return answers.pop()

    def __lt__(self, other: object) -> bool:
        return self._decide(other, "<", -1)

    def __le__(self, other: object) -> bool:
        return self._decide(other, "<=", -1, 0)

    def __gt__(self, other: object) -> bool:
        return self._decide(other, ">", 1)

    def __ge__(self, other: object) -> bool:
        return self._decide(other, ">=", 0, 1)

    def __float__(self) -> float:
        from ..results.display import midpoint

        return midpoint(self.lower, self.upper, self.digits)

    def __format__(self, specification: str) -> str:
        from ..results.display import formatted

        return formatted(self.lower, self.upper, str(self), specification)

    def overlaps(self, other: "Enclosure") -> bool:
        """Whether the two enclosures share a point."""
        if not isinstance(other, Enclosure):
            raise InputError(f"expected an Enclosure, not {type(other).__name__}: use 'in'")
        return self.lower <= other.upper and other.lower <= self.upper

    @property
    def digits(self) -> int | None:
        """The largest N ≥ 0 with upper − lower ≤ 10^−N·|value|; None if the value is exact."""
        if self.lower == self.upper:
            return None
        if self.lower <= 0 <= self.upper:
            return 0
        size = min(self.lower.copy_abs(), self.upper.copy_abs())
        width = upward(20).subtract(self.upper, self.lower)
        return max(0, downward(20).divide(size, width).adjusted())

    def shortened(self, digits: int) -> "Enclosure":
        """The ends rounded outward to at most `digits` significant digits."""
        if digits < 1:
            raise InputError(f"digits must be at least 1, not {digits}")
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
