"""A statement about every d as one product of powers, which is the form that L23 needs."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple

from .errors import InputError
from .expressions import Node, Statement, Tree, apply, names

_ZERO, _ONE = Fraction(0), Fraction(1)
_LOG_D, _E = Node("log", ("d",)), Node("exp", (_ONE,))
FORMS = (
    "for all d, each side must be a product or quotient of positive constants, q^d, exp(c*d), and "
    "powers of d, log(d) and the distances, such as 1000*D2, sqrt(5)/d or kappa^d/(d*log(d))"
)
# The exponent of each factor: d, log d or a distance. A constant q stands for the factor q^d, so
# a constant factor is listed with the exponent 0.
Powers = dict[Tree, Tree]


class Growth(NamedTuple):
    """A positive multiple of d^p·(log d)^r·q^d, provided that each of `constants` is positive."""

    p: Tree
    r: Tree
    log_q: Tree
    constants: tuple[Tree, ...]


def _is_constant(tree: Tree) -> bool:
    return names(tree) <= {"pi", "kappa"}


def _slope(tree: Tree) -> Tree:
    """The a of an expression a·d + b."""
    match tree:
        case _ if _is_constant(tree):
            return _ZERO
        case "d":
            return _ONE
        case Node("+" | "-" | "neg" as operation, operands):
            return apply(operation, *map(_slope, operands))
        case Node("*" | "/" as operation, (line, scale)) if _is_constant(scale):
            return apply(operation, _slope(line), scale)
        case Node("*", (scale, line)) if _is_constant(scale):
            return apply("*", _slope(line), scale)
    raise InputError(FORMS)


def _times(product: Powers, factor: Powers, exponent: Tree) -> Powers:
    """product·factor^exponent."""
    return product | {
        base: apply("+", product.get(base, _ZERO), apply("*", power, exponent) if power else _ZERO)
        for base, power in factor.items()
    }


def _powers(tree: Tree, distances: Collection[str]) -> Powers:
    if _is_constant(tree):
        return {tree: _ZERO}
    if tree in ("d", _LOG_D, *distances):
        return {tree: _ONE}
    match tree:
        case Node("*" | "/" as operation, (first, second)):
            sign = _ONE if operation == "*" else -_ONE
            return _times(_powers(first, distances), _powers(second, distances), sign)
        case Node("sqrt" | "abs" as operation, (inner,)):
            return _times({}, _powers(inner, distances), _ONE / 2 if operation == "sqrt" else _ONE)
        case Node("^", (base, exponent)) if _is_constant(exponent):
            return _times({}, _powers(base, distances), exponent)
        case Node("^", (base, exponent)) if _is_constant(base):
            return {base: _slope(exponent)}
        case Node("exp", (exponent,)):
            return {_E: _slope(exponent)}
    raise InputError(FORMS)


class Quotient:
    """The side of a bound statement that is said to be smaller, over the other side."""

    def __init__(self, statement: Statement, distances: Collection[str]) -> None:
        left, right = _powers(statement.left, distances), _powers(statement.right, distances)
        smaller, larger = (left, right) if statement.relation in ("<", "<=") else (right, left)
        self._powers = _times(smaller, larger, -_ONE)
        # A distance with a positive exponent needs a rate above it, and a negative one below.
        self.exponents: dict[str, Fraction] = {}
        for name in distances:
            exponent = self._powers.pop(name, _ZERO)
            if not isinstance(exponent, Fraction):
                raise InputError("for all d, the power of a distance must be rational")
            if exponent:
                self.exponents[name] = exponent

    def growth(self, rates: Mapping[str, Tree]) -> Growth:
        """The quotient, with a multiple of each rate in place of its distance."""
        powers = dict(self._powers)
        for name, rate in rates.items():
            powers = _times(powers, _powers(rate, ()), self.exponents[name])
        p, r = powers.pop("d", _ZERO), powers.pop(_LOG_D, _ZERO)
        log_q: Tree = _ZERO
        for q, power in powers.items():
            if power:
                log_q = apply("+", log_q, apply("*", power, Node("log", (q,))))
        return Growth(p, r, log_q, tuple(powers))
