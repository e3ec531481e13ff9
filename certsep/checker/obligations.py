"""How a check fails. Every obligation is a call of `require` or of `confirm`."""

from collections.abc import Iterator
from contextlib import contextmanager

from certsep.format.enclosure import Enclosure
from certsep.format.errors import FormatError, InputError

SHOWN_DIGITS = 15


class Unproved(Exception):
    """An obligation is false, or the working precision cannot decide it."""


def require(holds: bool, problem: str) -> None:
    """Stop the whole check unless `holds`."""
    if not holds:
        raise Unproved(problem)


def confirm(field: str, stated: Enclosure, derived: Enclosure) -> None:
    """Stop unless the file's bounds follow from those that the checker derived."""
    problem = "cannot be confirmed" if stated.overlaps(derived) else "is false"
    problem += f"; the checker proves {derived.shortened(SHOWN_DIGITS)!s}"
    require(stated.lower <= derived.lower, f"{field}.lower {problem}")
    require(stated.upper >= derived.upper, f"{field}.upper {problem}")


@contextmanager
def within(field: str) -> Iterator[None]:
    """Name the field in any failure. Only a refusal of too much work stays a `FormatError`."""
    try:
        yield
    except FormatError:
        raise
    except (Unproved, InputError) as error:
        raise Unproved(f"{field}: {error}") from None
    except ArithmeticError:
        raise Unproved(f"{field}: a number is undefined, or too large to compute with") from None
