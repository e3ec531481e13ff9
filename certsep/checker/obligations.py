"""How a check fails. Every obligation is a call of `require` or of `confirm`."""

from collections.abc import Collection
from typing import NamedTuple

from certsep.format.enclosure import Enclosure

SHOWN_DIGITS = 15


class Derived(NamedTuple):
    """What the checker proved of a quantity, and the numbers of the lemmas that it used."""

    enclosure: Enclosure
    lemmas: Collection[int]


class Unproved(Exception):
    """An obligation is false, or the working precision cannot decide it."""


def require(holds: bool, problem: str) -> None:
    """Stop the whole check unless `holds`."""
    if not holds:
        raise Unproved(problem)


def confirm(field: str, stated: Enclosure, derived: Enclosure) -> None:
    """Stop unless the file's bounds follow from those that the checker derived."""
    problem = "cannot be confirmed" if stated.overlaps(derived) else "is false"
    problem += f"; the checker proves {derived.shortened(SHOWN_DIGITS)}"
    require(stated.lower <= derived.lower, f"{field}.lower {problem}")
    require(stated.upper >= derived.upper, f"{field}.upper {problem}")
