"""The integral of one neuron against μ − ν, for any activation of the paper's Lemma 2."""

from fractions import Fraction
from typing import Protocol

from flint import arb

from ...inputs.directions import Direction
from ...inputs.parameters import Exact, magnitude
from ..arithmetic.balls import accuracy, ball, bits_for, precision
from ..arithmetic.refinement import Budget, refine, unit_work
from ..pairs.scales import given, parity_width, sine_scales
from ..pairs.sine.integrals import SineIntegrals
from ..tuned.pair import ParityIntegrals


class Integrals(Protocol):
    """G and P of L26 for one pair, at one bias b."""

    odd: bool  # whether ρ(−x) = −ρ(x)
    has_polynomial: bool  # false if P = 0
    varies: (
        bool  # whether the ball for G may depend on NumPy: on its build, and on its being loaded
    )

    def tail(self, bits: int, budget: Budget) -> arb: ...
    def crude_tail(self) -> arb: ...
    def polynomial(self, bits: int) -> arb: ...


def _weights(odd: bool, b: Exact, power: int, c_minus: Exact) -> tuple[Exact, Exact]:
    """The exact weights of G(|b|) and P(b) in the integral, by L26."""
    mirrored = -c_minus if power % 2 else c_minus
    symmetry = -1 if (power + odd) % 2 else 1
    tail = 1 - mirrored
    if b.numerator < 0:
        return -symmetry * tail, 1
    if b:
        return tail, mirrored
    # At b = 0, either G(0) = P(0)/2 or P(0) = 0.
    return (0, Fraction(1 + mirrored, 2)) if symmetry == 1 else (tail, 0)


def _evaluate(pair: Integrals, sign: int, b: Exact, power: int, c_minus: Exact, digits: int) -> arb:
    of_tail, of_polynomial = _weights(pair.odd, b, power, c_minus)
    if not pair.has_polynomial:
        of_polynomial = 0
    if not sign or not (of_tail or of_polynomial):
        return arb(0)

    def combined(tail: arb, bits: int) -> arb:
        value = tail * ball(sign * of_tail)
        if of_polynomial:
            value += pair.polynomial(bits) * ball(sign * of_polynomial)
        return value

    def attempt(bits: int, budget: Budget) -> arb:
        budget.spend(unit_work(bits) * (power * power if of_polynomial else 1))
        with precision(bits + 16):
            return combined(pair.tail(bits + 2, budget) if of_tail else arb(0), bits)

    goal = bits_for(digits)
    value = refine(attempt, goal, settled=pair.varies)
    if accuracy(value) < 1:
        with precision(goal + 16):
            crude = combined(pair.crude_tail(), goal)
        value = value if value.is_finite() and value.rad() < crude.rad() else crude
    return value


def parity_integral(
    theta: Direction, b: Exact, sigma: Exact | None, power: int, c_minus: Exact, digits: int
) -> arb:
    """The parity pair's integral. It has fewer digits than asked if the work runs out."""
    pair = ParityIntegrals(theta, parity_width(theta.d, sigma), given(b), power)
    return _evaluate(pair, theta.sign, b, power, c_minus, digits)


def sine_integral(
    theta: Direction,
    b: Exact,
    sigma: Exact | None,
    ell: Exact | None,
    power: int,
    c_minus: Exact,
    digits: int,
) -> arb:
    """The sine pair's integral. It has fewer digits than asked if the work runs out."""
    first = magnitude(theta.first)

    def slant() -> arb:
        others = (ball(size) ** 2 * (count - (size == first)) for size, count in theta.sizes)
        return sum(others, arb(0)) / ball(first) ** 2

    pair = SineIntegrals(slant, *sine_scales(theta.d, sigma, ell), given(b), power)
    return _evaluate(pair, (theta.first > 0) - (theta.first < 0), b, power, c_minus, digits)
