"""The enclosure that users hold: it compares with any number, and prints itself."""

from decimal import Decimal

from ..format import enclosure, parts
from ..format.decimals import downward, to_text, upward
from ..format.errors import UndecidedError
from ..inputs.reals import as_decimal, compare, value_of
from .display import formatted, midpoint

_REPR_DIGITS = 40


class Enclosure(enclosure.Enclosure, frozen=True):
    """A real number is known to lie in [lower, upper]."""

    # NumPy then leaves a comparison to this class, and does not convert its own number first.
    __array_ufunc__ = None

    _as_end = staticmethod(as_decimal)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, enclosure.Enclosure):
            return NotImplemented
        return self.lower == other.lower and self.upper == other.upper

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.lower, self.upper))

    def _signs(self, other: object) -> tuple[int, int] | None:
        """The least and the greatest sign of x − y, for x here and y in `other`. None for NaN."""
        if isinstance(other, enclosure.Enclosure):
            return compare(self.lower, other.upper), compare(self.upper, other.lower)
        value = value_of("what an enclosure is compared with", other)
        if isinstance(value, Decimal) and value.is_nan():
            return None
        return compare(self.lower, value), compare(self.upper, value)

    def __contains__(self, value: object) -> bool:
        if isinstance(value, enclosure.Enclosure):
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
        return midpoint(self.lower, self.upper, self.digits)

    def __format__(self, specification: str) -> str:
        return formatted(self.lower, self.upper, str(self), specification)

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

    def to_strings(self) -> dict[str, str]:
        """The ends as a certificate spells them."""
        return {"lower": to_text(self.lower), "upper": to_text(self.upper)}

    def __repr__(self) -> str:
        short = self.shortened(_REPR_DIGITS)
        return f"Enclosure{short}" if short == self else f"Enclosure{short} (shortened)"

    def _repr_html_(self) -> str:
        return f"<code>{self.shortened(_REPR_DIGITS)}</code>"


class Bracket(Enclosure, parts.Bracket, frozen=True):
    """An enclosure in a witness."""
