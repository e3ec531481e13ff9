"""The prover's object for a pair."""

from ...format.pairs import PAPER_FACTOR, Law, ProductPair
from ..rules.interface import Pair
from ..tuned.pair import Paper
from .product.pair import Product
from .sine.integrals import Sine


def product_of(law: ProductPair) -> Product:
    """With the tuned methods, if the factor is the paper's."""
    return Paper(law) if law.factor == PAPER_FACTOR else Product(law)


def pair_of(law: Law) -> Pair:
    """Either kind of pair."""
    return product_of(law) if isinstance(law, ProductPair) else Sine(law)
