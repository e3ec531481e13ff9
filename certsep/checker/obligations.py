"""How a check fails. Every obligation is a call of `require` or of `confirm`."""

from certsep.format.enclosure import Enclosure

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
    problem += f"; the checker proves {derived.shortened(SHOWN_DIGITS)}"
    require(stated.lower <= derived.lower, f"{field}.lower {problem}")
    require(stated.upper >= derived.upper, f"{field}.upper {problem}")
