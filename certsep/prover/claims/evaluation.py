"""The value of an expression in Arb, as docs/format.md, "Statements", defines it."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import reduce

from flint import arb

from ...format.decimals import downward, upward
from ...format.errors import InputError
from ...format.expressions import ARITHMETIC, RELATIONS, Node, Statement, Tree
from ...format.limits import MAX_EXPONENT
from ...format.parts import Verdict
from ...format.scope import Scope
from ...results.enclosure import Enclosure
from ...results.sides import Sides
from ..arithmetic.balls import ball, bits_for, enclose, precision
from ..pairs.constants import kappa

# One ball, or two at the ends of a range that is too wide for one. The value is in their hull.
Ends = list[arb]
_CONSTANTS: dict[str, Callable[[], arb]] = {"pi": arb.pi, "kappa": kappa}
_FUNCTIONS = {"neg": arb.__neg__, "sqrt": arb.sqrt, "log": arb.log, "exp": arb.exp}
# Powers of two a little inside the format's limit on exponents.
_LOG_LIMIT = 23 * (MAX_EXPONENT // 10)
_HUGE, _TINY = (arb((1, sign * 332 * (MAX_EXPONENT // 100))) for sign in (1, -1))
_PAST_THE_LIMIT = "a number in it is past the limit of about 10^(10^10) or 10^(-10^10) in size"


def _has_sign(ends: Ends) -> bool:
    first, last = ends[0], ends[-1]
    return (first > 0 and last > 0) or (first < 0 and last < 0)


def _moderate(ends: Ends | None) -> Ends | None:
    """The ends, if each is 0 or of a size that a file can hold."""
    odd = [end for end in ends or () if not (_TINY < end.abs_upper() < _HUGE or end.is_zero())]
    if odd and len(odd) == len(ends or ()) and _has_sign(odd):
        raise InputError(_PAST_THE_LIMIT)
    return None if odd else ends


def _divisor(ends: Ends) -> bool:
    if all(end.is_zero() for end in ends):
        raise InputError("it divides by zero")
    return _has_sign(ends)


def _size(ends: Ends) -> Ends:
    if _has_sign(ends):
        return [abs(end) for end in ends]
    return [arb(0), reduce(arb.max, map(abs, ends))]


def _function(name: str, ends: Ends) -> Ends | None:
    if name == "abs":
        return _size(ends)
    if name == "sqrt" and all(end < 0 for end in ends):
        raise InputError("it takes the square root of a negative number")
    if name == "log" and all(end <= 0 for end in ends):
        raise InputError(
            "it takes a logarithm or a fractional power of a number that is not positive"
        )
    if name == "exp" and _has_sign(ends) and all(abs(end) > _LOG_LIMIT for end in ends):
        raise InputError(_PAST_THE_LIMIT)
    # Outside its domain, each of these gives NaN.
    values = [_FUNCTIONS[name](end) for end in ends]
    return _moderate(values)


def _whole_power(ends: Ends, n: int) -> Ends | None:
    if n < 0 and not _divisor(ends):
        return None
    if n % 2 == 0:
        ends = _size(ends)
    # Arb's power of a ball around 0 is NaN. The power is monotonic, so its ends will do.
    points = [
        p for end in ends for p in ([end] if _has_sign([end]) else [end.lower(), end.upper()])
    ]
    if n.bit_length() > 64 and _has_sign(ends):
        _function("exp", [abs(point).log() * n for point in points])
    powers = [point**n for point in points]
    return powers if len(powers) == 1 else [reduce(arb.min, powers), reduce(arb.max, powers)]


class Evaluator:
    """Evaluates bound trees over these quantities, with the slack that goes with W = working."""

    def __init__(self, scope: Scope, quantities: Mapping[str, Enclosure], working: int) -> None:
        # An own factor's κ is a quantity, for which the paper's must never stand in.
        self._constants = {k: x for k, x in _CONSTANTS.items() if not scope.is_quantity(k)}
        self._quantities = quantities
        slack_bits = bits_for(working + 14)
        self._widening, self._precision = arb(1, (1, -slack_bits)), slack_bits + 16

    def _operate(self, tree: Node) -> Ends | None:
        operation, exponent = tree.operation, tree.operands[-1]
        if operation == "^" and not (type(exponent) is Fraction and exponent.denominator == 1):
            log = Node("log", tree.operands[:1])
            return self._ends(Node("exp", (Node("*", (log, exponent)),)))
        first = self._ends(tree.operands[0])
        if operation == "^" and type(exponent) is Fraction:
            return first and _moderate(_whole_power(first, exponent.numerator))
        if len(tree.operands) == 1:
            return first and _function(operation, first)
        second = self._ends(exponent)
        if second is None or (operation == "/" and not _divisor(second)) or first is None:
            return None
        ends = [ARITHMETIC[operation](a, b) for a in first for b in second]
        return ends if len(ends) <= 2 else [reduce(arb.min, ends), reduce(arb.max, ends)]

    def _ends(self, tree: Tree) -> Ends | None:
        """None if a quantity is unknown, or if the value is not shown to exist."""
        ends: Ends | None
        if isinstance(tree, Node):
            ends = self._operate(tree)
        elif not isinstance(tree, str):
            ends = [ball(tree)]
        elif tree in self._quantities:
            ends = [ball(self._quantities[tree].lower), ball(self._quantities[tree].upper)]
        else:
            ends = [self._constants[tree]()] if tree in self._constants else None
        return ends and list(map(self._widening.__mul__, ends))

    def enclosure(self, tree: Tree, digits: int) -> Enclosure | None:
        """The tree's value, rounded outward. It raises if the value surely does not exist."""
        if isinstance(tree, str) and tree in self._quantities:
            return self._quantities[tree]
        if isinstance(tree, Decimal):
            return Enclosure(tree, tree).shortened(digits + 2)
        if type(tree) is Fraction:
            ratio = Decimal(tree.numerator), Decimal(tree.denominator)
            return Enclosure(downward(digits + 2).divide(*ratio), upward(digits + 2).divide(*ratio))
        with precision(self._precision):
            ends = _moderate(self._ends(tree))
            if ends is None:
                return None
            rounded = [enclose(end, digits) for end in ends]
        first, last = rounded[0], rounded[-1]
        if first is last:
            return first
        return Enclosure(min(first.lower, last.lower), max(first.upper, last.upper))

    def decide(self, statement: Statement, digits: int) -> tuple[Verdict, Sides | None]:
        """The verdict, and the sides that show it."""
        left, right = (
            self.enclosure(statement.left, digits),
            self.enclosure(statement.right, digits),
        )
        if left is None or right is None:
            return "undecided", None
        sides = Sides(left, statement.relation, right)
        if type(statement.left) is Fraction and type(statement.right) is Fraction:
            holds = RELATIONS[statement.relation](statement.left, statement.right)
            return "proved" if holds else "refuted", sides
        return sides.verdict, sides

    def is_positive(self, tree: Tree) -> bool:
        """Whether the tree's value is shown to be positive."""
        value = self.enclosure(tree, 5)
        return value is not None and value.lower > Decimal(0)
