"""The activations, as data."""

from fractions import Fraction
from typing import Literal, NamedTuple


class Power(NamedTuple):
    """y₊^power + c_minus·(−y)₊^power. It is homogeneous, and the default is ReLU."""

    power: int = 1
    c_minus: Fraction = Fraction(0)


class Smooth(NamedTuple):
    """A row of L45: a mixture of ReLUs, by the density a″."""

    name: str
    strip: int | None  # The multiplier holds where |Re s| is below this; None for everywhere.
    slope: int  # a′(∞), which is the multiplier at 0
    mirror: int  # a″(−t) = mirror·a″(t)


Activation = Power | Smooth
SmoothName = Literal["gelu", "tanh", "sigmoid", "softplus", "silu"]
SMOOTH = {
    each.name: each
    for each in (
        Smooth("gelu", None, 1, 1),
        Smooth("tanh", 2, 0, -1),
        Smooth("sigmoid", 1, 0, -1),
        Smooth("softplus", 1, 1, 1),
        Smooth("silu", 1, 1, 1),
    )
}
