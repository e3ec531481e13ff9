"""How the checker found its bounds. Written proofs print this, and no check rests on it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from .enclosure import Enclosure


class Step(NamedTuple):
    """A formula, by name; the numbers that went into it; and the bound that came out."""

    rule: str
    values: Mapping[str, Enclosure]
    lemmas: Collection[int]
    result: Enclosure
    end: str | None = None  # "lower" or "upper", if only that end of the quantity rests on it


Steps = Mapping[str, tuple[Step, ...]]


class Working(NamedTuple):
    """The steps for each quantity, and for each claim about every d; and those of each case."""

    steps: Steps
    cases: Mapping[int, Steps]
