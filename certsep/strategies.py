"""Hypothesis strategies for certsep's parameters. docs/testing.md shows how to use them."""

from fractions import Fraction
from numbers import Real
from random import Random
from typing import Literal

from hypothesis import strategies as st

from . import Certificate, InputError, certify

__all__ = ["biases", "certificates", "dimensions", "directions", "parity_parameters"]

# Hypothesis gives up on an example of a few thousand choices, and shrinks a long one slowly.
_MOST_DRAWN_ENTRIES = 200


def _whole(name: str, value: float, least: int, most: float = float("inf")) -> int:
    if isinstance(value, bool) or not isinstance(value, Real) or value % 1 or value < least:
        raise InputError(f"{name} must be a whole number from {least}, not {value!r}")
    if value > most:
        raise InputError(f"{name} is past the limit of {most:,}")
    return int(value)


def dimensions(min_value: int = 2, max_value: int = 10**9) -> st.SearchStrategy[int]:
    """Dimensions of every order of magnitude. They shrink toward `min_value`."""
    min_value = _whole("min_value", min_value, 1)
    max_value = _whole("max_value", max_value, min_value)
    bits = st.integers(0, (max_value - min_value).bit_length())
    return bits.flatmap(lambda n: st.integers(min_value, min(max_value, min_value + 2**n)))


def directions(d: int, max_entry: int = 9, *, zeros: bool = False) -> st.SearchStrategy[list[int]]:
    """Integer vectors for `theta`, which shrink toward the diagonal.

    A zero coordinate makes the parity pair's integral vanish, so there is none unless asked for.
    """
    d, max_entry = _whole("d", d, 1, 10**4), _whole("max_entry", max_entry, 1)
    entries = st.integers(1, max_entry).flatmap(lambda n: st.sampled_from([n, -n]))
    if zeros:
        entries |= st.just(0)
    drawn = min(d, _MOST_DRAWN_ENTRIES)
    first = st.lists(entries, min_size=drawn, max_size=drawn).filter(any)

    def extended(head: list[int], seed: int) -> list[int]:
        """The other entries repeat the first ones, in a random order."""
        return head + Random(seed).choices(head, k=d - drawn)

    return first if d == drawn else st.builds(extended, first, st.integers(0, 2**32))


def biases(bound: int | Fraction = 4, max_denominator: int = 1000) -> st.SearchStrategy[Fraction]:
    """Exact biases in [−bound, bound], which shrink toward 0."""
    return st.fractions(-bound, bound, max_denominator=max_denominator)


def parity_parameters() -> st.SearchStrategy[Fraction]:
    """Values for `x0` or `epsilon`, strictly between 0 and 1/4. They shrink toward 1/8."""
    ordinary = st.integers(1, 249).map(lambda n: Fraction(n, 1000))
    tiny = st.integers(3, 40).map(lambda n: Fraction(1, 10**n))
    return st.just(Fraction(1, 8)) | ordinary | tiny


@st.composite
def _certificates(
    draw: st.DrawFn,
    kind: str | None,
    d: st.SearchStrategy[int],
    digits: st.SearchStrategy[int],
    vary_parameters: bool,
) -> Certificate:
    dimension, places = draw(d), draw(digits)
    if kind == "features" or (kind is None and draw(st.booleans())):
        return certify("features", dimension, places)
    if not vary_parameters:
        return certify("depth", dimension, places)
    x0, epsilon = draw(parity_parameters()), draw(parity_parameters())
    return certify("depth", dimension, places, x0=x0, epsilon=epsilon)


def certificates(
    kind: Literal["depth", "features"] | None = None,
    d: st.SearchStrategy[int] | None = None,
    digits: st.SearchStrategy[int] | None = None,
    *,
    vary_parameters: bool = False,
) -> st.SearchStrategy[Certificate]:
    """Fresh certificates of one kind or both, at 30 digits and x₀ = ε = 1/8 unless told."""
    if kind not in ("depth", "features", None):
        raise InputError(f"kind must be 'depth', 'features' or None, not {kind!r}")
    for name, given in (("d", d), ("digits", digits)):
        if not isinstance(given, st.SearchStrategy | None):
            raise InputError(f"{name} must be a strategy, such as st.just(12)")
    d, digits = dimensions() if d is None else d, st.just(30) if digits is None else digits
    return _certificates(kind, d, digits, vary_parameters)
