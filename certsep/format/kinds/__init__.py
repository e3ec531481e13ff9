"""The kinds of certificate. Each is one record, from which the rest of the format derives."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from ..limits import DEFAULT_DIGITS, MAX_DIGITS
from ..parts import Empty, Part

NAMES = ("kappa", "depth", "features", "integral", "network")


class Quantity(NamedTuple):
    """A number that a certificate encloses. A distance has a short `symbol` for statements."""

    name: str
    meaning: str
    symbol: str | None = None
    optional: bool = False


class Standard(NamedTuple):
    """A claim with a fixed id. A file that it applies to holds it, unless it is `optional`."""

    id: str
    statement: str
    optional: bool = False
    separation: bool = False  # It has a factor, and a file is ok without its proof.
    lemma: int | None = None  # The statement is this lemma, and needs no numbers.
    constant: Fraction | None = None  # About every d: the constant of a rate.
    tail: str | None = None  # About every d: a product of powers that implies it, by L23.


class Kind(NamedTuple):
    """All that tells one kind of certificate from another."""

    name: str
    subject: str
    parameters: type[Part]
    quantities: tuple[Quantity, ...]
    witness: type[Part] = Empty
    standards: Callable[[Any], tuple[Standard, ...]] = lambda _: ()  # at these parameters
    theorems: tuple[Standard, ...] = ()  # about every d; with none, d cannot be "all"
    max_digits: int = MAX_DIGITS
    default_digits: int = DEFAULT_DIGITS

    @property
    def distances(self) -> list[str]:
        """The names of the quantities that are distances."""
        return [quantity.name for quantity in self.quantities if quantity.symbol]


@cache
def record(name: str) -> Kind:
    """The kind with one of NAMES. Only its own module is loaded."""
    kind: Kind = import_module(f".{name}", __name__).KIND
    return kind
