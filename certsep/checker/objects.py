"""The checker's objects for the format's records of pairs and activations."""

from functools import lru_cache

from certsep.format import activations, pairs

from .activations import SMOOTH, Activation, Power
from .arithmetic.exact import rationals
from .pairs.factor import Factor
from .pairs.pair import Pair
from .pairs.product import ProductPair
from .pairs.sine.pair import SinePair
from .tuned.factor import PaperFactor


@lru_cache(maxsize=2)
def factor_of(record: pairs.Factor) -> Factor:
    return (PaperFactor if record == pairs.PAPER_FACTOR else Factor)(*map(rationals, record))


def product_of(law: pairs.ProductPair) -> ProductPair:
    return ProductPair(factor_of(law.factor), law.d, law.sigma, law.x0, law.epsilon)


def pair_of(law: pairs.Law) -> Pair:
    return SinePair(*law) if isinstance(law, pairs.SinePair) else product_of(law)


def activation_of(record: activations.Activation) -> Activation:
    """Without a leak, which L26.1 turns into weights."""
    return Power(record.power) if isinstance(record, activations.Power) else SMOOTH[record.name]
