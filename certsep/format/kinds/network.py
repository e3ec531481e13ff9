"""A network's gap on a pair."""

from typing import Literal

from ..activations import SMOOTH, Activation, Power, SmoothName
from ..errors import InputError
from ..limits import DEFAULT_GAP_DIGITS
from ..numbers import Leak, default
from ..parts import Part
from ..weights import Weights
from . import Kind, Quantity, on_demand, require_also
from .depth import DepthParameters, DepthWitness
from .features import FeaturesParameters, FeaturesWitness
from .integral import PairParameters


class NetworkSetting(PairParameters, frozen=True):
    """A pair, and a smooth activation or else y₊ + c_minus·(−y)₊."""

    c_minus: Leak = default(0)
    activation: SmoothName | None = None
    also: tuple[Literal["three_layer", "two_layer"], ...] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        require_also(self.also)
        if self.activation and self.c_minus:
            raise InputError(f"c_minus is the leak of ReLU, and {self.activation} has none")
        if self.also and self.d < 2:
            raise InputError("the distances D2 and D3 need d >= 2")
        if self.pair == "sine" and "three_layer" in (self.also or ()):
            raise InputError("D3 is known only for the parity pair")

    @property
    def neuron(self) -> Activation:
        """The activation."""
        return SMOOTH[self.activation] if self.activation else Power(1, self.c_minus)

    @property
    def distances(self) -> tuple[str, DepthParameters | FeaturesParameters]:
        """The kind, and its parameters, from which the quantities in `also` come."""
        if self.pair == "sine":
            return "features", FeaturesParameters(self.d, self.sigma, self.ell, self.c_minus)
        return "depth", DepthParameters(
            self.d, sigma=self.sigma, c_minus=self.c_minus, centres=self.centres, masses=self.masses
        )

    def require_three_layers(self) -> None:
        """Refuse what L46 does not cover, for a network of three or more layers."""
        if self.pair != "parity":
            reason = "their gap is a sum over Gaussian centres, and the sine pair has none"
            raise InputError(f"three or more layers need the parity pair: {reason}")
        if self.activation:
            reason = f"the bound rests on their linear pieces, and {self.activation} has none"
            raise InputError(f"three or more layers need ReLU or leaky ReLU: {reason}")
        if self.d < 2:
            raise InputError("three or more layers need d >= 2")


class NetworkParameters(NetworkSetting, frozen=True, kw_only=True):
    """A network, and what it is measured on."""

    weights: Weights

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.weights.d != self.d:
            raise InputError(f"the rows of theta have {self.weights.d} entries, but d = {self.d}")
        if self.weights.layers:
            self.require_three_layers()


class NetworkWitness(Part, frozen=True):
    """The witness of the distances in `also`, under the name of their kind."""

    depth: DepthWitness | None = None
    features: FeaturesWitness | None = None


KIND = Kind(
    "network",
    "a network's gap",
    NetworkParameters,
    (
        Quantity("sigma", "the pair's sigma"),
        Quantity("gap", "the network's mean under mu, less its mean under nu"),
        Quantity("path_norm", "its path norm, with bias"),
        Quantity("path_norm_without_bias", "its path norm without bias"),
        on_demand("two_layer", "the two-layer distance", "D2"),
        on_demand("three_layer", "the three-layer distance", "D3"),
    ),
    NetworkWitness,
    default_digits=DEFAULT_GAP_DIGITS,
)
