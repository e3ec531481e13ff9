"""The sine pair: a kernel against two layers."""

from fractions import Fraction
from typing import Annotated, Literal

from ..errors import InputError
from ..numbers import BIAS, Leak, Number, Positive, default
from ..pairs import SinePair
from ..parts import Bracket, Dimension, Limited
from . import Kind, Quantity, Standard, on_demand, require_also


class FeaturesParameters(Limited, frozen=True):
    """The sine pair in dimension d. With no sigma or ell, they are the paper's."""

    d: Dimension | Literal["all"]
    sigma: Positive = None
    ell: Positive = None
    c_minus: Leak = default(0)
    also: tuple[Literal["ntk"], ...] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        require_also(self.also)
        if self.also and self.c_minus:
            raise InputError("DNTK is the tangent kernel of ReLU, and has no form with a leak")

    @property
    def law(self) -> SinePair:
        """The pair, if d is a number."""
        return SinePair(int(self.d), self.sigma, self.ell)


class FeaturesWitness(Limited, frozen=True):
    """Brackets for σ_d and for the first minimum b* of g(e₁, b), and a bias that suits D₂ᵇ."""

    sigma: Bracket | None = None
    trough: Bracket | None = None
    bias: Annotated[Number | None, BIAS] = None


_PROPOSITION = Standard("proposition5", "D2b >= 1/(2*d*log(d))")
_MMD = Standard("theorem2.mmd", "DH <= d*exp(-(sqrt(d) - 1)^2/16)")
_SEPARATION = Standard("features.separation", "D2 > DH", separation=True)
_RATE = Fraction(6, 5)
_DECAY = Standard(
    "features.mmd_decay",
    "DH <= 1.17*d^(1/4)*(sigma^2/(2*exp(1)))^((d - 2)/4)",
    optional=True,
    lemma=49,
    when=lambda pair: pair.ell is None and not pair.c_minus,
)


def _standards(pair: FeaturesParameters) -> tuple[Standard, ...]:
    own = pair.sigma is not None or pair.ell is not None or pair.c_minus
    return (_SEPARATION,) if own else (_PROPOSITION, _MMD, _SEPARATION)


KIND = Kind(
    "features",
    "the sine pair",
    FeaturesParameters,
    (
        Quantity("sigma", "the inverse width"),
        Quantity("two_layer", "the two-layer distance", "D2"),
        Quantity("mmd", "the kernel's distance", "DH"),
        Quantity("two_layer_with_bias", "the two-layer distance with the bias in the norm", "D2b"),
        Quantity("best_bias", "the bias of the best neuron", optional=True),
        on_demand("ntk", "the tangent kernel's distance", "DNTK"),
    ),
    FeaturesWitness,
    _standards,
    (
        _PROPOSITION._replace(constant=Fraction(1, 2)),
        _MMD._replace(constant=Fraction(1), tail="DH <= d*exp(-d/16)"),
        Standard("features.mmd_rate", f"DH <= ({_RATE})/2^(d/4)", optional=True, constant=_RATE),
        _DECAY,
        _SEPARATION._replace(optional=True),
    ),
    (Standard("tangent", "DNTK >= DH", lemma=50, when=lambda pair: bool(pair.also)),),
)
