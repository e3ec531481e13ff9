"""Hypothesis strategies for certsep's parameters. docs/testing.md shows how to use them."""

from fractions import Fraction
from itertools import accumulate, pairwise
from numbers import Real
from random import Random
from typing import Any, Literal

from hypothesis import strategies as st

from . import Certificate, InputError, Network, certify, certify_integral, certify_network

__all__ = [
    "biases",
    "certificates",
    "dimensions",
    "directions",
    "factors",
    "leaks",
    "networks",
    "parity_parameters",
    "scales",
]

# Hypothesis gives up on an example of a few thousand choices, and shrinks a long one slowly.
_MOST_DRAWN_ENTRIES = 200
_PAIRS = {"depth": "parity", "features": "sine"}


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


def scales(decades: int = 1) -> st.SearchStrategy[Fraction]:
    """Values for `sigma` or `ell`, within so many powers of ten of 1. They shrink toward 1."""
    decades = _whole("decades", decades, 1, 9)
    sizes = st.builds(
        lambda n, k: Fraction(n, 100) * 10**k, st.integers(100, 1000), st.integers(0, decades - 1)
    )
    return sizes | sizes.map(lambda size: 1 / size)


def leaks() -> st.SearchStrategy[Fraction]:
    """Values for a distance's or a network's `c_minus`, in (−1, 0]. They shrink toward ReLU."""
    return st.integers(0, 999).map(lambda n: Fraction(-n, 1000))


@st.composite
def _factors(draw: st.DrawFn, max_centres: int) -> dict[str, list[Fraction]]:
    sizes = st.lists(st.integers(-4, 4).filter(bool), min_size=1, max_size=max_centres - 1)
    masses = draw(sizes.filter(sum))
    steps = draw(st.lists(st.integers(2, 8), min_size=len(masses), max_size=len(masses)))
    quarters = accumulate(steps, initial=draw(st.integers(-12, 4)))
    return {
        "centres": [Fraction(n, 4) for n in quarters],
        "masses": list(map(Fraction, [*masses, -sum(masses)])),
    }


def factors(max_centres: int = 6) -> st.SearchStrategy[dict[str, list[Fraction]]]:
    """The keywords `centres` and `masses`, seldom symmetric. They shrink toward two centres."""
    return _factors(_whole("max_centres", max_centres, 2, 64))


@st.composite
def _networks(draw: st.DrawFn, d: int, layers: int, max_width: int) -> Network:
    weights = st.integers(-4000, 4000).map(lambda n: n / 1000)
    sizes = [d, *(draw(st.integers(1, max_width)) for _ in range(layers - 1)), 1]

    def vector(size: int) -> list[float]:
        return draw(st.lists(weights, min_size=size, max_size=size))

    return Network.from_layers(
        ([vector(inputs) for _ in range(outputs)], vector(outputs))
        for inputs, outputs in pairwise(sizes)
    )


def networks(d: int, layers: int = 2, max_width: int = 4) -> st.SearchStrategy[Network]:
    """Small networks of two to six layers, which shrink toward one neuron with zero weights."""
    d, layers = _whole("d", d, 1, 32), _whole("layers", layers, 2, 6)
    return _networks(d, layers, _whole("max_width", max_width, 1, 16))


@st.composite
def _certificates(
    draw: st.DrawFn,
    kind: Any,
    d: st.SearchStrategy[int],
    digits: st.SearchStrategy[int],
    vary_parameters: bool,
    own_parameters: bool,
    own_factors: bool,
) -> Certificate:
    dimension, options = draw(d), dict[str, Any](digits=draw(digits))
    kind = kind or ("features" if not own_factors and draw(st.booleans()) else "depth")
    pairs = ["parity"] if own_factors else ["parity", "sine"]
    pair: Any = _PAIRS.get(kind) or draw(st.sampled_from(pairs))
    options |= draw(factors()) if own_factors else {}
    if own_parameters:
        options |= {"sigma": draw(scales()), "c_minus": draw(leaks())}
        options |= {"ell": draw(scales())} if pair == "sine" else {}
    if kind == "integral":
        theta = draw(directions(dimension))
        return certify_integral(pair, dimension, theta, draw(biases()), **options)
    if kind == "network":
        deep = pair == "parity" and 2 <= dimension <= 4 and not options.get("c_minus")
        layers = draw(st.integers(2, 2 + deep))
        return certify_network(pair, draw(networks(dimension, layers)), **options)
    if kind == "depth" and vary_parameters:
        options["x0"] = draw(parity_parameters())
        options["epsilon"] = None if own_parameters else draw(parity_parameters())
    return certify(kind, dimension, **options)


def certificates(
    kind: Literal["depth", "features", "integral", "network"] | None = None,
    d: st.SearchStrategy[int] | None = None,
    digits: st.SearchStrategy[int] | None = None,
    *,
    vary_parameters: bool = False,
    own_parameters: bool = False,
    own_factors: bool = False,
) -> st.SearchStrategy[Certificate]:
    """Fresh certificates of one kind, or of "depth" and "features", at 30 digits unless told.

    `vary_parameters` draws x₀ and ε, `own_parameters` draws σ, ℓ and a leak, and `own_factors`
    draws centres and masses, and so leaves out the sine pair.
    """
    if kind not in (*_PAIRS, "integral", "network", None):
        kinds = "'depth', 'features', 'integral', 'network' or None"
        raise InputError(f"kind must be {kinds}, not {kind!r}")
    if own_factors and kind == "features":
        raise InputError("own_factors belongs to the parity pair, not to 'features'")
    for name, given in (("d", d), ("digits", digits)):
        if not isinstance(given, st.SearchStrategy | None):
            raise InputError(f"{name} must be a strategy, such as st.just(12)")
    if d is None:
        d = dimensions(
            max_value=8 if kind in ("integral", "network") else 10**3 if own_factors else 10**9
        )
    digits = st.just(30) if digits is None else digits
    return _certificates(kind, d, digits, vary_parameters, own_parameters, own_factors)
