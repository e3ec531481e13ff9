"""Bounds with the lemmas that gave them, and the choice among several."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from certsep.format.enclosure import Enclosure

from .arithmetic.interval import Interval


class Derived(NamedTuple):
    """What the checker proved of a quantity, and the numbers of the lemmas that it used."""

    enclosure: Enclosure
    lemmas: Collection[int]


class Bound(NamedTuple):
    """The same, while it is being worked out."""

    value: Interval
    lemmas: Collection[int]

    def derived(self) -> Derived:
        return Derived(self.value.enclosure(), self.lemmas)


def largest(lower_bounds: Iterable[Bound]) -> Bound:
    return max(lower_bounds, key=lambda bound: bound.value.lo)


def least(upper_bounds: Iterable[Bound]) -> Bound:
    return min(upper_bounds, key=lambda bound: bound.value.hi)


def falls_short(stated: Mapping[str, Enclosure], name: str, end: str, bound: Interval) -> bool:
    """Whether to try a sharper lemma for an end of a quantity. A case states none, so it does."""
    if name not in stated:
        return True
    return bool(bound.lo < stated[name].lower if end == "lower" else bound.hi > stated[name].upper)
