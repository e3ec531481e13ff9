"""Numbers for a reader: shortened on the safe side, whatever their exponent."""

import math
from bisect import bisect_left
from decimal import Decimal

from ...format.decimals import EXACT, downward, upward
from ...results.sides import Inequality


def rounded(inequality: Inequality, digits: int) -> Inequality:
    """Each side moved toward the other, so that a chain of bounds through both stays true."""
    left, relation, right = inequality
    down, up = downward(digits).plus, upward(digits).plus
    if relation in ("<", "<="):
        return Inequality(up(left), relation, down(right))
    return Inequality(down(left), relation, up(right))


def digits_to_show(inequality: Inequality, least: int) -> int:
    """The fewest digits, from `least` on, at which a true inequality survives rounding."""
    if not inequality.holds or rounded(inequality, least).holds:
        return least
    most = max(len(side.as_tuple().digits) for side in (inequality.left, inequality.right))
    return bisect_left(range(most), True, least, key=lambda n: rounded(inequality, n).holds)


def log10(number: Decimal) -> float:
    """An approximate logarithm, or −∞ if there is none. Only the leading digits become a float."""
    if number <= 0:
        return -math.inf
    exponent = number.adjusted()
    return exponent + math.log10(EXACT.scaleb(number, -exponent))
