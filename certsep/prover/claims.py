"""Claims about one d, and the rounding that decides them (docs/format.md)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flint import arb

from ..format.decimals import downward
from ..format.enclosure import Enclosure
from ..format.inequalities import deciding_inequality
from ..format.limits import DEFAULT_DIGITS
from ..format.parts import Claim, Verdict
from .balls import Bounds, accuracy, bits_for, enclose, enclose_quantity

Values = Mapping[str, arb | Bounds]
_FACTOR_DIGITS = 6


class Statement(NamedTuple):
    """A claim before its verdict. A separation has no threshold."""

    id: str
    text: str
    lemmas: tuple[str, ...]
    threshold: arb | None = None


def lemmas(*numbers: int) -> tuple[str, ...]:
    """The names of these lemmas of docs/mathematics.md."""
    return tuple(f"L{number}" for number in numbers)


class Accuracy(NamedTuple):
    """The slack and the precisions that docs/format.md asks for at these digits."""

    digits: int
    d: int = 1

    @property
    def working(self) -> int:
        """W of docs/format.md."""
        return max(self.digits, DEFAULT_DIGITS)

    @property
    def slack(self) -> int:
        """Bounds keep 10^−slack from the truth."""
        return self.working + 3

    @property
    def bits(self) -> int:
        """The accuracy of each quantity."""
        return bits_for(self.working + 1)

    @property
    def sigma_digits(self) -> int:
        """The accuracy of the bracket for σ_d."""
        return self.working + 2 * len(str(self.d)) + 15

    def require(self, value: arb | Bounds, digits: int | None = None) -> None:
        """Refuse to write fewer digits than were promised."""
        goal = bits_for(self.working if digits is None else digits)
        for side in value if isinstance(value, Bounds) else [value]:
            if accuracy(side) < goal:
                raise ArithmeticError(f"only {accuracy(side)} of {goal} bits were reached")

    def bracket(self, value: arb, digits: int) -> Enclosure:
        """A witness's bracket, within 10^−digits of the value and with slack digits + 3."""
        self.require(value, digits)
        return enclose(value, digits, digits + 3)


def _claim(
    statement: Statement, quantities: Mapping[str, Enclosure], digits: int, slack: int
) -> Claim:
    threshold = None if statement.threshold is None else enclose(statement.threshold, digits, slack)
    inequality = deciding_inequality(statement.id, quantities, threshold)
    # The prover never has cause to write "refuted": L11, L13 and L21 to L25 rule it out.
    verdict: Verdict = "proved" if inequality.holds else "undecided"
    factor = None
    if threshold is None and inequality.holds:
        factor = downward(_FACTOR_DIGITS).divide(inequality.left, inequality.right)
    return Claim(statement.id, statement.text, verdict, statement.lemmas, threshold, factor)


def conclude(
    values: Values, statements: Sequence[Statement], wanted: Accuracy
) -> tuple[dict[str, Enclosure], tuple[Claim, ...]]:
    """Round the values, to the fewest digits from those asked for that lose no verdict."""
    for value in values.values():
        wanted.require(value)

    def rounded(digits: int) -> tuple[dict[str, Enclosure], tuple[Claim, ...]]:
        quantities = {name: enclose_quantity(v, digits, wanted.slack) for name, v in values.items()}
        return quantities, tuple(_claim(s, quantities, digits, wanted.slack) for s in statements)

    full = rounded(wanted.working)
    for digits in range(wanted.digits, wanted.working):
        short = rounded(digits)
        if [claim.verdict for claim in short[1]] == [claim.verdict for claim in full[1]]:
            return short
    return full
