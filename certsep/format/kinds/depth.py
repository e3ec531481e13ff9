"""The parity pair: two layers against three."""

from fractions import Fraction
from typing import Annotated, Literal

from ..errors import InputError
from ..limits import DEFAULT_EPSILON, DEFAULT_X0, MAX_RATIONAL_PLACES
from ..numbers import BIAS, Leak, Number, Positive, default, is_modest, rule
from ..parts import Bracket, Dimension, Limited
from ..weights import Weights
from . import Kind, Quantity, Standard

BelowQuarter = Annotated[
    Fraction,
    rule("strictly between 0 and 1/4", lambda q: 0 < 4 * q.numerator < q.denominator),
    rule(
        "a fraction within the limit of 10^40", lambda q: q.denominator <= 10**MAX_RATIONAL_PLACES
    ),
]


class DepthParameters(Limited, frozen=True):
    """The parity pair in dimension d. With no sigma, its width is the paper's."""

    d: Dimension | Literal["all"]
    x0: BelowQuarter = default(DEFAULT_X0)
    epsilon: BelowQuarter = default(DEFAULT_EPSILON)
    sigma: Positive = None
    c_minus: Leak = default(0)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sigma is not None and self.epsilon != DEFAULT_EPSILON:
            raise InputError("epsilon only chooses the paper's sigma: give one of them, not both")


class DepthWitness(Limited, frozen=True, kw_only=True):
    """A bracket for σ_d, and the neurons and networks that bound the distances from below."""

    sigma: Bracket | None = None
    clip: Annotated[Number, rule("within the limit of 50 on its exponent", is_modest)]
    scaled_bias: Annotated[Number, BIAS]
    neuron_bias: Annotated[Number | None, BIAS] = None
    network: Weights | None = None


_PAPER_BOUND = "1/(513*d^2 + 512*d + 1)"
_GENERAL_BOUND = "(2 - 8*epsilon)/((64/x0 + 1)*d^2 + 64*d/x0 + 1)"
_TWO_LAYER = Standard("theorem4.two_layer", "D2 <= kappa^d*d^2")
_SEPARATION = Standard("depth.separation", "D3 > D2", separation=True)
_ABOVE, _BELOW = Fraction(179, 100), Fraction(1, 8)


def _three_layer(bound: str) -> Standard:
    return Standard("theorem4.three_layer", f"D3 >= {bound}")


def _standards(pair: DepthParameters) -> tuple[Standard, ...]:
    if pair.sigma is not None or pair.c_minus:
        return (_SEPARATION,)
    plain = pair.x0 == DEFAULT_X0 and pair.epsilon == DEFAULT_EPSILON
    bound = _PAPER_BOUND if plain else _GENERAL_BOUND
    network = Standard("theorem4.paper_network", f"network_gap/path_norm >= {bound}", optional=True)
    return _TWO_LAYER, _three_layer(bound), network, _SEPARATION


KIND = Kind(
    "depth",
    "the parity pair",
    DepthParameters,
    (
        Quantity("sigma", "the width of the noise"),
        Quantity("two_layer", "the two-layer distance", "D2"),
        Quantity("two_layer_closed_form", "a closed form that is at least the two-layer distance"),
        Quantity("three_layer", "the three-layer distance", "D3"),
        Quantity("network_gap", "the gap of the paper's ReLU network"),
        Quantity("path_norm", "the path norm of the paper's network, with bias"),
    ),
    DepthWitness,
    _standards,
    (
        Standard("depth.two_layer_rate", f"D2 <= ({_ABOVE})*kappa^d/d", constant=_ABOVE),
        _TWO_LAYER,
        Standard("depth.three_layer_rate", f"D3 >= ({_BELOW})/d^(3/2)", constant=_BELOW),
        _three_layer(_PAPER_BOUND)._replace(tail="D3 >= 1/(513*d^2)"),
        Standard("depth.three_layer_upper", "D3 <= sqrt(5)/d", optional=True, lemma=13),
        _SEPARATION,
    ),
)
