"""The constant κ."""

from ..errors import InputError
from ..limits import MAX_KAPPA_DIGITS, MAX_KAPPA_STEPS
from ..pairs import WithFactor
from . import Kind, Quantity, Standard

NO_KAPPA = f"kappa needs centres that span at most {MAX_KAPPA_STEPS:,} times their common step"


class KappaParameters(WithFactor, frozen=True):
    """A factor, by default the paper's."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.factor.has_kappa:
            raise InputError(NO_KAPPA)


MAXIMUM = Standard(
    "kappa.maximum", "max abs(cos(x)*sin(2*x)) = kappa, attained at x = maximiser", lemma=1
)
OWN_MAXIMUM = Standard("factor.kappa", "max abs(sum(masses*exp(i*u*centres))) = kappa", lemma=42)

KIND = Kind(
    "kappa",
    "the constant kappa",
    KappaParameters,
    (
        Quantity("kappa", "the maximum of abs(m_w)"),
        Quantity("maximiser", "the least positive x that attains it", when=lambda f: not f.centres),
    ),
    standards=lambda given: (OWN_MAXIMUM if given.centres else MAXIMUM,),
    max_digits=MAX_KAPPA_DIGITS,
)
