"""Bounds on D₂ and D₃ that only the paper's factor has. They are for ReLU."""

from fractions import Fraction

from certsep.format.limits import MAX_WITNESS_NETWORK_D
from certsep.format.weights import Weights

from ..arithmetic.exact import rationals
from ..arithmetic.gaussian import ramp
from ..arithmetic.interval import Interval, Precision
from ..arithmetic.wide import Wide
from ..bounds import Bound, by
from ..obligations import require
from .closed_form import HALF, closed_form
from .diagonal import Diagonal
from .lattice import deepest_dip

MAX_L29_D, MAX_WITNESS_NEURONS = 1001, 32


def network_norm(d: int, x0: Fraction, precision: Precision) -> Interval:
    """The path norm of L11."""
    half, step = rationals([HALF, x0])
    # The biases come in pairs of opposite signs.
    biases = [beta * half + j * step for beta in (1, 3) for j in (-2, -1, 1, 2)]
    first_layer = 2 * sum((precision(1 + bias**2).sqrt() for bias in biases), precision(0))
    return first_layer * (4 * d * ((d + 1) // 2) / x0) + d * d + 1


def network_gap(d: int, x0: Fraction, sigma: Interval, nats: float) -> Interval:
    """The lower bound of L11, or 0."""
    z = x0 / sigma
    return (2 - 4 * d * ramp(z, nats) / z).max(0)


def by_dip(d: int, s: Interval, unit: Interval, digits: int) -> Bound:
    """L29's bound on √d·D₂ for an odd d, times `unit`."""
    precision = s.precision
    [smoothed] = Diagonal(s * precision(2).sqrt(), [(d + 1, Fraction(0))], digits).values().values()
    p, q, y = closed_form(d - 1, precision), precision(deepest_dip(d - 1)), smoothed.value
    bound = unit * (Wide(precision.digits)(p * (1 + q)) * y / 2).sqrt()
    return by("dip", bound, {29, *smoothed.lemmas}, s=s, q=q, P=p, Y_plus=y)


def require_fitting(network: Weights, d: int) -> None:
    require(len(network.layers) == 1 and network.d == d, "witness.network has the wrong shape")
    require(d <= MAX_WITNESS_NETWORK_D, "witness.network is past the limit on d")
    neurons = len(network.b) + len(network.w)
    require(neurons <= MAX_WITNESS_NEURONS, "witness.network is past the limit on neurons")
