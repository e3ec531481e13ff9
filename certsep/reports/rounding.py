"""Numbers for a reader: shortened on the safe side, whatever their exponent."""

import math
from decimal import Decimal

from ..format.decimals import EXACT, downward, upward
from ..format.sides import Inequality


def rounded(inequality: Inequality, digits: int) -> Inequality:
    """Each side moved toward the other, so that a chain of bounds through both stays true."""
    left, relation, right = inequality
    down, up = downward(digits).plus, upward(digits).plus
    if relation in ("<", "<="):
        return Inequality(up(left), relation, down(right))
    return Inequality(down(left), relation, up(right))


def digits_to_show(inequality: Inequality, least: int) -> int:
    """The fewest digits, from `least` on, at which a true inequality survives rounding."""
    digits = least
    while inequality.holds and not rounded(inequality, digits).holds:
        digits += 1
    return digits


def log10(number: Decimal) -> float:
    """An approximate logarithm, or −∞ if there is none. Only the leading digits become a float."""
    if number <= 0:
        return -math.inf
    exponent = number.adjusted()
    return exponent + math.log10(EXACT.scaleb(number, -exponent))
