"""From Arb's balls to the numbers that faster arithmetic starts from."""

import math
from operator import mul, sub

from flint import arb

SEED_BITS = 80  # enough for a number to be right to a double


def fixed_point(balls: list[arb], bits: int) -> list[int]:
    """Whole numbers within 2 of 2^bits times the numbers in the balls."""
    if not sum(balls, arb(0)).rad() <= arb((1, -bits)):
        raise ArithmeticError("a seed is not accurate enough")
    numbers = []
    for ball in balls:
        mantissa, exponent = ball.mid().man_exp()
        shift = int(exponent) + bits
        numbers.append(int(mantissa) << shift if shift >= 0 else int(mantissa) >> -shift)
    return numbers


def expansions(balls: list[arb], bits: int) -> list[list[float]]:
    """Rows of doubles. Each column adds up to within 2^−bits of the number in its ball."""
    rows = []
    for _ in range(bits // 52 + 1):
        rows.append(list(map(float, balls)))
        balls = list(map(sub, balls, rows[-1]))
    if not all(map(arb((1, -bits)).__gt__, map(abs, balls))):
        raise ArithmeticError("a seed is not accurate enough")
    return rows


def nearest_doubles(balls: list[arb]) -> list[float]:
    """L38's seeds: the nearest doubles to numbers within 2⁻⁶⁹ of these."""
    return [math.ldexp(number, -70) for number in fixed_point(balls, 70)]


def unit_doubles(vector: list[int]) -> list[float]:
    """The vector at length 1, to within a rounding. A quotient of integers is rounded correctly."""
    root = math.isqrt(sum(map(mul, vector, vector)) << 2 * SEED_BITS)
    return [(entry << SEED_BITS) / root for entry in vector]


def to_double(ball: arb) -> float:
    """A double within 2⁻⁵¹ of the size of the number in the ball, unless it underflows."""
    if not ball.rel_accuracy_bits() >= 60:
        raise ArithmeticError("a seed is not accurate enough")
    return float(ball)
