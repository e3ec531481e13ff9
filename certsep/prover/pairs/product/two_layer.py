"""D₂ of a product pair with ReLU (L7)."""

from decimal import Decimal

from flint import arb

from ...arithmetic.balls import Bounds
from .pair import Product


def neuron_gap(pair: Product, scaled_bias: Decimal, bits: int) -> arb:
    """The size of the alternating neuron's gap, at length 1 and b = β/√d."""
    return pair.alternating(pair.d, pair.scaled_width, scaled_bias, bits) / arb(pair.d).sqrt()


def upper_bound(pair: Product, bits: int) -> arb:
    """D₂ itself, if d is even."""
    d, unbiased = pair.d, Decimal(0)
    if d % 2 == 0:
        return neuron_gap(pair, unbiased, bits)
    fewer, more = (pair.alternating(n, pair.scaled_width, unbiased, bits) for n in (d - 1, d + 1))
    return pair.sharpened((fewer * more).sqrt(), bits) / arb(d).sqrt()


def distance(pair: Product, scaled_bias: Decimal, bits: int) -> Bounds:
    """D₂: the two bounds are one number for even d."""
    above = upper_bound(pair, bits)
    return Bounds(neuron_gap(pair, scaled_bias, bits) if pair.d % 2 else above, above)
