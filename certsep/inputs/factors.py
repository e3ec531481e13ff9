"""A factor's centres and masses, as people list them."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from ..format.decimals import downward, to_text
from ..format.errors import InputError
from ..format.limits import MAX_CENTRES
from ..format.pairs import PAPER_FACTOR, Factor, WithFactor
from .directions import listed_entries
from .parameters import Exact, NumberLike, exact

EntriesLike = str | Iterable[NumberLike]


def _numbers(name: str, given: EntriesLike) -> tuple[Exact, ...]:
    listed = listed_entries(given, name)
    if len(listed) > MAX_CENTRES:
        raise InputError(f"{name} is past the limit of {MAX_CENTRES} entries")
    return tuple(map(partial(exact, f"each entry of {name}"), listed))


def _shown(number: Fraction) -> str:
    return to_text(downward(12).divide(number.numerator, number.denominator))


def _signs(centres: list[Fraction]) -> list[Fraction]:
    if 0 in centres:
        raise InputError("the centre 0 has no sign to serve as its mass: give the masses")
    signs = [centre / abs(centre) for centre in centres]
    if sum(signs):
        raise InputError(
            "the masses must add up to 0, but they default to the centres' signs, which add up to "
            f"{sum(signs)}: give the masses"
        )
    return signs


def read_factor(
    centres: EntriesLike | None, masses: EntriesLike | None, pair: str = "parity"
) -> Factor:
    """The centres in rising order, without those of mass 0, and the masses scaled.

    With neither given, it is the paper's factor.
    """
    if centres is None and masses is None:
        return PAPER_FACTOR
    if pair != "parity":
        raise InputError("centres and masses belong to the parity pair, not to the sine pair")
    if centres is None:
        raise InputError("masses need centres: give one centre for each mass")
    places = _numbers("centres", centres)
    return _factor(places, None if masses is None else _numbers("masses", masses))


@lru_cache(maxsize=64)
def _factor(centres: tuple[Exact, ...], masses: tuple[Exact, ...] | None) -> Factor:
    """The last few are kept, as this takes longer than an integral."""
    places = list(map(Fraction, centres))
    if len(places) < 2:
        raise InputError(f"a factor needs at least 2 centres, not {len(places)}")
    for centre, count in Counter(places).items():
        if count > 1:
            raise InputError(f"the centre {_shown(centre)} is repeated: centres must be distinct")
    weights = _signs(places) if masses is None else list(map(Fraction, masses))
    if len(weights) != len(places):
        raise InputError(
            f"centres and masses have different lengths, {len(places)} and {len(weights)}: "
            "give one mass for each centre"
        )
    if total := sum(weights, Fraction(0)):
        raise InputError(
            f"the masses must add up to exactly 0, not {_shown(total)}. They are scaled, so whole "
            "numbers will do"
        )
    if not (size := sum(map(abs, weights))):
        raise InputError("the masses are all 0")
    kept = sorted((c, w / size) for c, w in zip(places, weights, strict=True) if w)
    factor = Factor(*zip(*kept, strict=True))
    WithFactor(**fields_of(factor))  # the format's limits
    return factor


def fields_of(factor: Factor) -> dict[str, Any]:
    """The parameters that name this factor in a certificate: none for the paper's."""
    return {} if factor == PAPER_FACTOR else factor._asdict()
