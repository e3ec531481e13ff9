"""Hypothesis strategies for certsep's parameters. docs/testing.md shows how to use them."""

from fractions import Fraction
from typing import Literal

from hypothesis import strategies as st

from . import Certificate, certify

__all__ = ["biases", "certificates", "dimensions", "directions", "parity_parameters"]


def dimensions(min_value: int = 2, max_value: int = 10**9) -> st.SearchStrategy[int]:
    """Dimensions of every order of magnitude. They shrink toward `min_value`."""
    bits = st.integers(0, (max_value - min_value).bit_length())
    return bits.flatmap(lambda n: st.integers(min_value, min(max_value, min_value + 2**n)))


def directions(d: int, max_entry: int = 9, *, zeros: bool = False) -> st.SearchStrategy[list[int]]:
    """Integer vectors for `theta`, which shrink toward the diagonal.

    A zero coordinate makes the parity pair's integral vanish, so there is none unless asked for.
    """
    entries = st.integers(1, max_entry).flatmap(lambda n: st.sampled_from([n, -n]))
    if zeros:
        entries |= st.just(0)
    return st.lists(entries, min_size=d, max_size=d).filter(any)


def biases(bound: int | Fraction = 4, max_denominator: int = 1000) -> st.SearchStrategy[Fraction]:
    """Exact biases in [−bound, bound], which shrink toward 0."""
    return st.fractions(-bound, bound, max_denominator=max_denominator)


def parity_parameters() -> st.SearchStrategy[Fraction]:
    """Values for `x0` or `epsilon`, strictly between 0 and 1/4. They shrink toward 1/8."""
    ordinary = st.integers(1, 249).map(lambda n: Fraction(n, 1000))
    tiny = st.integers(3, 40).map(lambda n: Fraction(1, 10**n))
    return st.just(Fraction(1, 8)) | ordinary | tiny


@st.composite
def certificates(
    draw: st.DrawFn,
    kind: Literal["depth", "features"] | None = None,
    d: st.SearchStrategy[int] | None = None,
    digits: st.SearchStrategy[int] | None = None,
    *,
    vary_parameters: bool = False,
) -> Certificate:
    """Fresh certificates of one kind or both, at 30 digits and x₀ = ε = 1/8 unless told."""
    dimension = draw(dimensions() if d is None else d)
    places = 30 if digits is None else draw(digits)
    if kind == "features" or (kind is None and draw(st.booleans())):
        return certify("features", dimension, places)
    if not vary_parameters:
        return certify("depth", dimension, places)
    x0, epsilon = draw(parity_parameters()), draw(parity_parameters())
    return certify("depth", dimension, places, x0=x0, epsilon=epsilon)
