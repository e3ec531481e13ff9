"""The prover of each kind. Its `values(parameters, wanted)` finds a witness and the quantities."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any, NamedTuple

from flint import arb

from ...format.limits import DEFAULT_DIGITS, MAX_WORK
from ...format.parts import Empty, Part
from ...results.enclosure import Bracket, Enclosure
from ..arithmetic.balls import Bounds, accuracy, bits_for, enclose
from ..arithmetic.refinement import Spread as Spread


class Request(NamedTuple):
    """The digits asked for, and the slack and the precisions that docs/format.md derives."""

    digits: int
    spread: Spread = map
    # An own factor's D₂ may take the checker's work, so that the two have one reach.
    work: int | None = MAX_WORK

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

    def sigma_digits(self, d: int) -> int:
        """The accuracy of the bracket for σ_d."""
        return self.working + 2 * len(str(d)) + 15


class Values(NamedTuple):
    """Quantities, the lemmas behind each, and a witness. An `Enclosure` is rounded already."""

    quantities: Mapping[str, arb | Bounds | Enclosure]
    lemmas: Mapping[str, Iterable[int]]
    witness: Part = Empty()


def require_digits(value: arb | Bounds, digits: int) -> None:
    """Refuse to write fewer digits than were promised."""
    for side in value if isinstance(value, Bounds) else [value]:
        if accuracy(side) < bits_for(digits):
            raise ArithmeticError(f"only {accuracy(side)} of {bits_for(digits)} bits were reached")


def bracket(value: arb, digits: int) -> Bracket:
    """A witness's bracket, within 10^−digits of the value and with slack digits + 3."""
    require_digits(value, digits)
    ends = enclose(value, digits, digits + 3)
    return Bracket(ends.lower, ends.upper)


def values(kind: str, parameters: Any, wanted: Request) -> Values:
    """Run the prover of this kind."""
    found: Values = import_module(f".{kind}", __name__).values(parameters, wanted)
    return found
