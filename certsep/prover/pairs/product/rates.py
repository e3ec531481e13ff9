"""Bounds at d = N on an own factor's distances, which give its rates from N on (L42, L43)."""

from fractions import Fraction

from flint import arb

from ....format.limits import DEFAULT_DIGITS
from ....format.pairs import Factor
from ...arithmetic.balls import ball, bits_for
from ..constants import parity_sigma
from .ceiling import ceiling
from .kappa import kappa
from .pair import masses_of
from .three_layer import crossings

CLEARANCE = Fraction(1531, 10000)  # r of L43
_KAPPA_BITS = bits_for(DEFAULT_DIGITS + 1) + 2


def own_kappa(factor: Factor) -> arb:
    """κ, to the accuracy of a file about every d."""
    return kappa(masses_of(factor), _KAPPA_BITS)


def two_layer(factor: Factor, n: int) -> arb:
    """L42.2."""
    return ball(masses_of(factor).energy) * own_kappa(factor) ** (n - 2) / arb(n).sqrt()


def three_layer_ceiling(factor: Factor, n: int) -> arb:
    """L13. It may use D₂'s rate once d times that no longer increases."""
    falls = 2 * n * own_kappa(factor).log() < -1 - arb(10) ** -15
    return ceiling(masses_of(factor), n, two_layer(factor, n) if falls else arb.nan())


def three_layer(factor: Factor, n: int) -> arb:
    """L43. It is not positive if the factor has no room for it."""
    found = crossings(factor)
    if found.room <= CLEARANCE:
        return arb(0)
    a, z_squared, rho = (
        ball(found.room - CLEARANCE),
        (8 * parity_sigma(n)) ** -2,
        ball(8 * CLEARANCE),
    )
    noise = arb(n).sqrt() * ((1 - rho * rho) * z_squared / 2).exp() / (16 * rho * rho * z_squared)
    constant = (a * (2 / arb.pi()).sqrt() - noise) / (found.norm(a) + found.has_bias * a)
    return constant / arb(n**3).sqrt()
