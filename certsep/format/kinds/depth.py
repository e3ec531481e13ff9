"""The parity pair: two layers against three."""

from fractions import Fraction
from typing import Annotated, Literal

from ..errors import InputError
from ..limits import DEFAULT_EPSILON, DEFAULT_X0, MAX_RATIONAL_PLACES
from ..numbers import Leak, Number, Positive, default, is_modest, rule
from ..pairs import ProductPair, WithFactor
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
_MODEST = rule("within the limit of 50 on its exponent", is_modest)


class DepthParameters(WithFactor, frozen=True):
    """A product pair in dimension d. With no sigma or centres, they are the paper's."""

    d: Dimension | Literal["all"]
    x0: BelowQuarter = default(DEFAULT_X0)
    epsilon: BelowQuarter = default(DEFAULT_EPSILON)
    sigma: Positive = None
    c_minus: Leak = default(0)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sigma is not None and self.epsilon != DEFAULT_EPSILON:
            raise InputError("epsilon only chooses the paper's sigma: give one of them, not both")

    @property
    def law(self) -> ProductPair:
        """The pair, if d is a number."""
        return ProductPair(int(self.d), self.sigma, self.factor, self.x0, self.epsilon)


class DepthWitness(Limited, frozen=True, kw_only=True):
    """A bracket for σ_d, and the neurons and networks that bound the distances from below."""

    sigma: Bracket | None = None
    clip: Annotated[Number, _MODEST]
    scaled_bias: Annotated[Number, _MODEST]
    neuron_bias: Annotated[Number | None, _MODEST] = None
    network: Weights | None = None


def _papers(pair: DepthParameters) -> bool:
    return pair.centres is None


def _own(pair: DepthParameters) -> bool:
    return pair.centres is not None


def _has_ceiling(pair: DepthParameters) -> bool:
    return _papers(pair) and (pair.d != 2 or not pair.c_minus)


def _has_tie(pair: DepthParameters) -> bool:
    return _papers(pair) and pair.d == 2 and not pair.c_minus


_PAPER_BOUND = "1/(513*d^2 + 512*d + 1)"
_GENERAL_BOUND = "(2 - 8*epsilon)/((64/x0 + 1)*d^2 + 64*d/x0 + 1)"
_TWO_LAYER = Standard("theorem4.two_layer", "D2 <= kappa^d*d^2")
_SEPARATION = Standard("depth.separation", "D3 > D2", separation=True)
_ABOVE, _BELOW = Fraction(179, 100), Fraction(1, 8)
_CEILING = "D3 <= 0.671*(1 + 0.84/d)/d + D2"


def _three_layer(bound: str) -> Standard:
    return Standard("theorem4.three_layer", f"D3 >= {bound}")


def _standards(pair: DepthParameters) -> tuple[Standard, ...]:
    if pair.sigma is not None or pair.c_minus or _own(pair):
        return (_SEPARATION,)
    plain = pair.x0 == DEFAULT_X0 and pair.epsilon == DEFAULT_EPSILON
    bound = _PAPER_BOUND if plain else _GENERAL_BOUND
    network = Standard("theorem4.paper_network", f"network_gap/path_norm >= {bound}", optional=True)
    return _TWO_LAYER, _three_layer(bound), network, _SEPARATION


_PAPER_THEOREMS = (
    Standard("depth.two_layer_rate", f"D2 <= ({_ABOVE})*kappa^d/d", constant=_ABOVE),
    _TWO_LAYER,
    Standard("depth.three_layer_rate", f"D3 >= ({_BELOW})/d^(3/2)", constant=_BELOW),
    _three_layer(_PAPER_BOUND)._replace(tail="D3 >= 1/(513*d^2)"),
    Standard("depth.three_layer_upper", "D3 <= sqrt(5)/d", optional=True, lemma=13),
)

KIND = Kind(
    "depth",
    "the parity pair",
    DepthParameters,
    (
        Quantity("sigma", "the width of the noise"),
        Quantity(
            "kappa",
            "the maximum of abs(m_w)",
            when=lambda pair: _own(pair) and pair.factor.has_kappa,
            constant=True,
        ),
        Quantity("two_layer", "the two-layer distance", "D2"),
        Quantity(
            "two_layer_closed_form",
            "a closed form that is at least the two-layer distance",
            when=_papers,
        ),
        Quantity("three_layer", "the three-layer distance", "D3"),
        Quantity("network_gap", "the gap of the paper's ReLU network", when=_papers),
        Quantity("path_norm", "the path norm of the paper's network, with bias", when=_papers),
    ),
    DepthWitness,
    _standards,
    (
        *(theorem._replace(when=_papers) for theorem in _PAPER_THEOREMS),
        Standard("depth.ceiling", _CEILING, optional=True, lemma=56, when=_has_ceiling),
        Standard("factor.two_layer_rate", "D2 <= ({})*kappa^d/sqrt(d)", when=_own),
        Standard("factor.three_layer_rate", "D3 >= ({})/d^(3/2)", when=_own),
        Standard("factor.three_layer_upper", "D3 <= ({})/d", when=_own),
        _SEPARATION,
    ),
    tuple(Standard("tie", tie, lemma=44, when=_has_tie) for tie in ("D3 <= D2", "D3 >= D2")),
)
