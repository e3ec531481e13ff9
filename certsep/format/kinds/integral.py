"""One neuron's integral against a pair."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from ..activations import Power
from ..errors import InputError
from ..limits import MAX_D, MAX_POWER, MAX_THETA_ENTRIES
from ..numbers import Moderate, Positive, default
from ..pairs import Law, ProductPair, SinePair, WithFactor
from ..parts import Pair
from . import Kind, Quantity


class PairParameters(WithFactor, frozen=True):
    """Either pair in dimension d. With no sigma, ell or centres, they are the paper's."""

    pair: Pair
    d: Annotated[int, Meta(ge=1, le=MAX_D)]
    sigma: Positive = None
    ell: Positive = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.pair == "parity" and self.ell is not None:
            raise InputError("ell belongs to the sine pair, not to the parity pair")
        if self.pair == "sine" and self.centres is not None:
            raise InputError("centres and masses belong to the parity pair, not to the sine pair")

    @property
    def law(self) -> Law:
        """The pair."""
        if self.pair == "sine":
            return SinePair(self.d, self.sigma, self.ell)
        return ProductPair(self.d, self.sigma, self.factor)


class IntegralParameters(PairParameters, frozen=True, kw_only=True):
    """The neuron y₊^power + c_minus·(−y)₊^power, where y = ⟨θ,x⟩ − b and θ is theta at length 1."""

    theta: (
        Literal["diagonal", "e1"]
        | Annotated[tuple[Fraction, ...], Meta(max_length=MAX_THETA_ENTRIES)]
    )
    b: Moderate = default(0)
    power: Annotated[int, Meta(ge=1, le=MAX_POWER)] = 1
    c_minus: Moderate = default(0)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.theta, str) and (len(self.theta) != self.d or not any(self.theta)):
            raise InputError("theta must have d entries, which are not all 0")

    @property
    def neuron(self) -> Power:
        """The activation."""
        return Power(self.power, self.c_minus)


KIND = Kind(
    "integral",
    "one neuron's integral",
    IntegralParameters,
    (
        Quantity("sigma", "the pair's sigma"),
        Quantity("value", "the neuron's integral against the difference of the distributions"),
        Quantity("principal_value", "the principal value, or at an even power its imaginary part"),
    ),
)
