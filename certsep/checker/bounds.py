"""Bounds with the lemmas that gave them, and the choice among several."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from certsep.format.enclosure import Enclosure
from certsep.format.steps import Step

from .arithmetic.interval import Interval


class Derived(NamedTuple):
    """What the checker proved of a quantity, and the numbers of the lemmas that it used."""

    enclosure: Enclosure
    lemmas: Collection[int]
    steps: tuple[Step, ...] = ()


class Bound(NamedTuple):
    """The same, while it is being worked out."""

    value: Interval
    lemmas: Collection[int]
    steps: tuple[Step, ...] = ()

    def derived(self) -> Derived:
        return Derived(self.value.enclosure(), self.lemmas, self.steps)

    def then(self, rule: str, value: Interval, *lemmas: int, **values: Interval) -> "Bound":
        """A bound that rests on this one."""
        last = by(rule, value, lemmas, **values)
        return Bound(value, {*self.lemmas, *lemmas}, self.steps + last.steps)


def by(rule: str, value: Interval, lemmas: Collection[int], **values: Interval) -> Bound:
    """A bound, with a note of the formula that gave it and of the numbers in that formula."""
    numbers = {name: each.enclosure() for name, each in values.items()}
    return Bound(value, lemmas, (Step(rule, numbers, lemmas, value.enclosure()),))


def between(lower: Bound, upper: Bound, *lemmas: int) -> Bound:
    """A quantity, from a bound on each side."""
    ends = {"lower": lower, "upper": upper}
    steps = tuple(step._replace(end=end) for end in ends for step in ends[end].steps)
    return Bound(lower.value.up_to(upper.value), {*lower.lemmas, *upper.lemmas, *lemmas}, steps)


def largest(lower_bounds: Iterable[Bound]) -> Bound:
    return max(lower_bounds, key=lambda bound: bound.value.lo)


def least(upper_bounds: Iterable[Bound]) -> Bound:
    return min(upper_bounds, key=lambda bound: bound.value.hi)


def falls_short(stated: Mapping[str, Enclosure], name: str, end: str, bound: Interval) -> bool:
    """Whether to try a sharper lemma for an end of a quantity. A case states none, so it does."""
    if name not in stated:
        return True
    return bool(bound.lo < stated[name].lower if end == "lower" else bound.hi > stated[name].upper)
