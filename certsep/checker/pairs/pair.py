"""What the rules need of a pair: the signed law of a neuron's affine function."""

from abc import ABC, abstractmethod
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ..activations import Activation
from ..arithmetic.exact import Mpq
from ..arithmetic.interval import Interval, Precision
from ..bounds import Derived
from ..neuron import Neuron, Runs
from ..work import Precisions
from .integrand import Integrand


class Atoms(NamedTuple):
    """Without noise, ⟨θ,x⟩ has the signed mass masses[k]·unit at origin + k·spacing (L27)."""

    masses: dict[int, int]
    unit: Mpq
    origin: Mpq
    spacing: Mpq


class Pair(ABC):
    """A pair in dimension d. With no sigma, its width is the paper's."""

    mean: Mpq = 0  # Each coordinate of x is taken from this point.
    lemmas: tuple[int, ...] = ()

    def __init__(self, d: int, sigma: Fraction | None) -> None:
        self.d, self.precisions = d, Precisions()
        self.sigma = cache(self._paper_sigma if sigma is None else lambda at: at(sigma))
        self.sigma_lemmas = {2} if sigma is None else set()

    def with_slack(self, digits: int) -> Precision:
        """Enough for a bound with the usual slack, digits + 3, on a sum of 10⁶ terms."""
        return self.precisions(digits + 12)

    def derived_sigma(self, digits: int) -> Derived:
        return Derived(self.sigma(self.with_slack(digits)).enclosure(), self.sigma_lemmas)

    @abstractmethod
    def _paper_sigma(self, precision: Precision) -> Interval: ...

    @abstractmethod
    def direction(self, theta: Runs) -> tuple[int, Runs]:
        """θ's normal form under L26's symmetries, and the sign that they give its integrals.

        The sign is 0 if they vanish.
        """

    @abstractmethod
    def ignores(self, degree: int) -> bool:
        """Whether L26 gives every polynomial of this degree the gap 0."""

    @abstractmethod
    def deviation(self, neuron: Neuron, precision: Precision) -> Interval:
        """That of the Gaussian part of the neuron's law."""

    @abstractmethod
    def moments(
        self, neuron: Neuron, degree: int, precision: Precision
    ) -> tuple[dict[int, Interval], Interval]:
        """The μ_j of L36.5 up to the degree, and the logarithm of a factor that they leave out."""

    @abstractmethod
    def integrand(self, neuron: Neuron, activation: Activation, log_factor: Interval) -> Integrand:
        """The one whose J is the neuron's gap times exp(log_factor)."""

    def atoms(self, neuron: Neuron, degree: int, effort: int) -> Atoms | None:
        """The law without its Gaussian part, if that is atoms that `effort` can list."""
        return None
