"""The names by which a user chooses a table's columns or a plot's series."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..format import kinds
from ..format.errors import InputError, quoted
from ..format.kinds import Kind, Quantity, Standard

ENDS = ("lower", "upper")
SEPARATION, OWN_CLAIMS = "separation", "claims"


class Ratio(NamedTuple):
    """The size of a network's gap over one of its norms, and the distance that is its supremum."""

    norm: str
    best: str
    meaning: str


RATIOS = {
    "ratio_without_bias": Ratio(
        "path_norm_without_bias", "two_layer", "over the path norm without bias"
    ),
    "ratio": Ratio("path_norm", "three_layer", "over the path norm with bias"),
}


def records() -> list[Kind]:
    """Every kind."""
    return [kinds.record(name) for name in kinds.NAMES]


def standards(kind: Kind) -> tuple[Standard, ...]:
    """The claims about one d that a pair has at the paper's parameters."""
    return kind.standards(kind.parameters(d=2)) if kind.theorems else ()


def name_of(standard: Standard) -> str:
    """A standard claim's id, but one name for the separations."""
    return SEPARATION if standard.separation else standard.id


def results(kind: Kind) -> list[Quantity]:
    """What a kind is for: its distances if it has any, or else all but its parameters."""
    distances = [q for q in kind.quantities if q.name in kind.distances]
    distances.sort(key=lambda q: str(q.symbol))
    parameters = kind.parameters.__struct_fields__
    return distances or [q for q in kind.quantities if q.name not in parameters]


def vocabulary(suffixes: Iterable[str] = ()) -> dict[str, str]:
    """Each spelling of a quantity or a standard claim, and its one name."""
    names = {OWN_CLAIMS: OWN_CLAIMS}
    for kind in records():
        for suffix in ("", *(f"_{end}" for end in suffixes)):
            names |= {name + suffix: name + suffix for name in RATIOS}
            for q in kind.quantities:
                names[q.name + suffix] = names[(q.symbol or q.name) + suffix] = q.name + suffix
        for standard in standards(kind):
            names[standard.id] = names[name_of(standard)] = name_of(standard)
    return names


def chosen(option: str, given: object, known: Mapping[str, str]) -> list[str] | None:
    """The distinct names in a list, or in text with commas. None chooses the default."""
    if given is None:
        return None
    names: dict[str, None] = {}
    for text in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        if not isinstance(text, str):
            raise InputError(f"{option} must be names, not {type(text).__name__}")
        for word in text.replace(",", " ").split():
            if word not in known:
                short = (name for name in known if not name.endswith(ENDS))
                raise InputError(f"{option}: {quoted(word)} is not one of {', '.join(short)}")
            names[known[word]] = None
    if not names:
        raise InputError(f"{option} is empty: give a name, such as D2")
    return list(names)
