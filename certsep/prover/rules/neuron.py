"""The integral of a neuron against μ − ν, for any activation of the paper's Lemma 2."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from flint import arb

from ...format.activations import Power
from ...inputs.directions import Direction
from ...inputs.parameters import Exact, magnitude
from ..activations import Kernel
from ..arithmetic.balls import Real, accuracy, ball, bits_for, given, precision
from ..arithmetic.refinement import Budget, refine, unit_work
from .interface import Neuron, Pair, Projection
from .line.contour import Contour


def _sign(number: Exact) -> int:
    return ((top := number.numerator) > 0) - (top < 0)


def _from_middle(middle: Fraction, theta: Direction, b: Exact) -> tuple[int, Real]:
    """The sign and the size of b − middle·Σθ, for θ at length 1."""
    if not middle or not (shift := middle * theta.total):
        return (side := _sign(b)), given(-b if side < 0 else b)
    square = theta.square
    excess = b * b * square - shift * shift

    def size() -> arb:
        root = ball(square).sqrt()
        if b * shift > 0:  # A difference of squares does not cancel.
            return abs(ball(excess) / (root * (ball(b) * root + ball(shift))))
        return abs(ball(b) - ball(shift) / root)

    return _sign(excess * b if b * shift > 0 else b - shift), size


class _Parts(NamedTuple):
    """L26: the integral is of_tail·G(b) + of_polynomial·P(b) for this law, where b ≥ 0."""

    neuron: Neuron
    law: Projection
    of_tail: Exact
    of_polynomial: Exact


def _parts(pair: Pair, theta: Direction, bias: tuple[int, Real], activation: Power) -> _Parts:
    (power, c_minus), (side, size) = activation, bias
    odd, law = -1 if power % 2 else 1, pair.along(theta)
    mirrored = odd * c_minus if c_minus else 0
    of_tail, of_polynomial = 1 - mirrored, mirrored
    if side < 0:
        # The neuron is that of −θ and −b, with its two halves exchanged.
        of_tail, of_polynomial = -odd * of_tail, odd
        if law.reflection:
            of_tail, of_polynomial = of_tail * law.reflection, of_polynomial * law.reflection
        else:
            theta = theta.negated()
            law = pair.along(theta)
    elif not side and law.reflection:
        # Either G(0) = P(0)/2, or P(0) = 0.
        halved = odd * law.reflection == 1
        of_tail, of_polynomial = (0, Fraction(1 + mirrored, 2)) if halved else (of_tail, 0)
    of_polynomial = law.sign * of_polynomial if law.order <= power else 0
    return _Parts(Neuron(theta, size), law, law.sign * of_tail, of_polynomial)


def _evaluate(parts: _Parts, kernel: Kernel, goal: int, work: int | None = None) -> arb:
    (_, b), law, of_tail, of_polynomial = parts
    if not (of_tail or of_polynomial):
        return arb(0)

    def combined(tail: arb, bits: int) -> arb:
        value = tail * ball(of_tail)
        if of_polynomial:
            value += law.polynomial(kernel.power, b, bits) * ball(of_polynomial)
        return value

    def attempt(bits: int, budget: Budget) -> arb:
        budget.spend(unit_work(bits) * (kernel.power**2 if of_polynomial else 1))
        with precision(bits + 16):
            return combined(law.tail(kernel, b, bits + 2, budget) if of_tail else arb(0), bits)

    value = refine(attempt, goal, settle=law.varies(kernel), work=work)
    if accuracy(value) < 1:
        with precision(goal + 16):
            crude = combined(Contour(law, kernel, b).crude(), goal)
        value = value if value.is_finite() and value.rad() < crude.rad() else crude
    return value


def integral(pair: Pair, theta: Direction, b: Exact, activation: Power, digits: int) -> arb:
    """The neuron's integral. It has fewer digits than asked if the work runs out."""
    parts = _parts(pair, theta, _from_middle(pair.middle, theta, b), activation)
    return _evaluate(parts, Kernel(activation.power), bits_for(digits))


def relu_gap(pair: Pair, theta: Direction, b: Exact, bits: int, work: int | None) -> arb:
    """The gap of (⟨θ,x⟩ − b)₊, where θ keeps its length."""
    moved, square = b - pair.middle * theta.total, theta.square
    bias = _sign(moved), lambda: ball(magnitude(moved)) / ball(square).sqrt()
    return (
        _evaluate(_parts(pair, theta, bias, Power()), Kernel(1), bits, work) * ball(square).sqrt()
    )


def integrals(
    pair: Pair, neurons: Iterable[tuple[Direction, Exact]], activation: Power, digits: int
) -> Iterator[arb]:
    """`integral` for each direction and bias. Those that suit arrays share their nodes."""
    kernel, goal = Kernel(activation.power), bits_for(digits)
    every = [_parts(pair, x, _from_middle(pair.middle, x, b), activation) for x, b in neurons]
    # Arrays take a law only if its P is 0.
    shared = {j: each for j, each in enumerate(every) if each.of_tail and each.law.varies(kernel)}
    tails = pair.tails(kernel, [each.neuron for each in shared.values()], goal)
    found = [arb.nan()] * len(every)
    with precision(goal + 16):
        for (j, each), tail in zip(shared.items(), tails, strict=True):
            found[j] = tail * ball(each.of_tail * each.law.sign)  # Both have the law's sign.
    for value, each in zip(found, every, strict=True):
        yield value if accuracy(value) >= goal else _evaluate(each, kernel, goal)
