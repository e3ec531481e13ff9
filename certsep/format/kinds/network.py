"""A network's gap on a pair."""

from ..errors import InputError
from ..limits import DEFAULT_GAP_DIGITS
from ..numbers import Leak, default
from ..weights import Weights
from . import Kind, Quantity
from .integral import PairParameters


class NetworkSetting(PairParameters, frozen=True):
    """A pair, and the activation y₊ + c_minus·(−y)₊."""

    c_minus: Leak = default(0)

    def require_three_layers(self) -> None:
        """Refuse what L30 does not cover."""
        if self.pair != "parity" or self.c_minus or self.d < 2:
            raise InputError("three layers need the parity pair, ReLU without a leak, and d >= 2")


class NetworkParameters(NetworkSetting, frozen=True, kw_only=True):
    """A network, and what it is measured on."""

    weights: Weights

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.weights.d != self.d:
            raise InputError(f"the rows of theta have {self.weights.d} entries, but d = {self.d}")
        if self.weights.W is not None:
            self.require_three_layers()


KIND = Kind(
    "network",
    "a network's gap",
    NetworkParameters,
    (
        Quantity("sigma", "the pair's sigma"),
        Quantity("gap", "the network's mean under mu, less its mean under nu"),
        Quantity("path_norm", "its path norm, with bias"),
        Quantity("path_norm_without_bias", "its path norm without bias"),
    ),
    default_digits=DEFAULT_GAP_DIGITS,
)
