"""The kinds of certificate. Each is one record, from which the rest of the format derives."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from ..errors import InputError
from ..limits import DEFAULT_DIGITS, MAX_DIGITS
from ..parts import Empty, Part

NAMES = ("kappa", "depth", "features", "integral", "network")


def _always(_: Any) -> bool:
    return True


class Quantity(NamedTuple):
    """A number that a certificate encloses. A distance has a short `symbol` for statements."""

    name: str
    meaning: str
    symbol: str | None = None
    optional: bool = False
    when: Callable[[Any], bool] = _always  # The parameters at which a file has it.
    constant: bool = False  # It does not depend on d, so a file about every d has it too.
    on_demand: bool = False


class Standard(NamedTuple):
    """A claim with a fixed id. A file that it applies to holds it, unless it is `optional`."""

    id: str
    statement: str
    optional: bool = False
    separation: bool = False  # It has a factor, and a file is ok without its proof.
    lemma: int | None = None  # The statement is this lemma, and needs no numbers.
    constant: Fraction | None = None  # About every d: the constant of a rate.
    tail: str | None = None  # About every d: a product of powers that implies it, by L23.
    when: Callable[[Any], bool] = _always  # The parameters at which a theorem or a fact applies.

    @property
    def is_open(self) -> bool:
        """Whether each file chooses the constant, whose place in the statement is `{}`."""
        return "{}" in self.statement

    def with_constant(self, constant: Fraction) -> "Standard":
        """An open rate, with this constant."""
        return self._replace(statement=self.statement.format(constant), constant=constant)


class Kind(NamedTuple):
    """All that tells one kind of certificate from another."""

    name: str
    subject: str
    parameters: type[Part]
    quantities: tuple[Quantity, ...]
    witness: type[Part] = Empty
    standards: Callable[[Any], tuple[Standard, ...]] = lambda _: ()  # at these parameters
    theorems: tuple[Standard, ...] = ()  # about every d; with none, d cannot be "all"
    facts: tuple[Standard, ...] = ()  # that lemmas state, and that no file need hold
    max_digits: int = MAX_DIGITS
    default_digits: int = DEFAULT_DIGITS

    @property
    def distances(self) -> list[str]:
        """The names of the distances, in a kind that is about them."""
        return [quantity.name for quantity in self.quantities if quantity.symbol and self.theorems]

    def quantities_at(self, parameters: Any) -> list[Quantity]:
        """The quantities that have a meaning at these parameters."""
        return [quantity for quantity in self.quantities if quantity.when(parameters)]


def on_demand(name: str, meaning: str, symbol: str) -> Quantity:
    """A quantity that a file has only if its parameter `also` lists it."""
    return Quantity(
        name, meaning, symbol, when=lambda given: name in (given.also or ()), on_demand=True
    )


def require_also(also: tuple[str, ...] | None) -> None:
    """Refuse a second spelling of one question."""
    if also is not None and (not also or list(also) != sorted(set(also))):
        raise InputError("also must list distinct names, in alphabetical order, or be left out")


def suits_every_d(parameters: Any) -> bool:
    """Whether the scales and the activation are the paper's, as the rates need."""
    free = {name: getattr(parameters, name, None) for name in ("d", "centres", "masses", "also")}
    return bool(parameters == type(parameters)(**{name: x for name, x in free.items() if x}))


@cache
def record(name: str) -> Kind:
    """The kind with one of NAMES. Only its own module is loaded."""
    kind: Kind = import_module(f".{name}", __name__).KIND
    return kind
