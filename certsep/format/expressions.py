"""Statements as small trees. Nothing in one is ever run as code."""

import operator
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from . import limits
from .errors import InputError, quoted

_INEXACT = ("sqrt", "log", "exp")
FUNCTIONS = (*_INEXACT, "abs")
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[A-Za-z_]\w*|[<>]=|\*\*|\S")
# A rational is kept exact up to this size.
_EXACT_BITS = 2**14


class Node(NamedTuple):
    """One of + - * / ^ on two trees, or "neg" or one of FUNCTIONS on one."""

    operation: str
    operands: tuple["Tree", ...]


# A number as it was written, an exact value that `bind` found, a name, or an operation.
Tree = Decimal | Fraction | str | Node


class Statement(NamedTuple):
    """Two expressions, and one of RELATIONS."""

    left: Tree
    relation: str
    right: Tree


class _Parser:
    """Recursive descent, with Python's precedence: -a^b is -(a^b), and a^b^c is a^(b^c)."""

    def __init__(self, text: str) -> None:
        if len(text) > limits.MAX_STATEMENT_CHARACTERS:
            raise InputError(
                f"it is past the limit of {limits.MAX_STATEMENT_CHARACTERS} characters"
            )
        if not (text.isascii() and text.isprintable()):
            raise InputError("it has a character that is not printable ASCII")
        self.ahead, self.depth = ["", *reversed(_TOKEN.findall(text))], 0
        if len(self.ahead) - 1 > limits.MAX_STATEMENT_TOKENS:
            raise InputError(f"it is past the limit of {limits.MAX_STATEMENT_TOKENS} symbols")

    def take(self, wanted: str, *choices: str) -> str:
        if self.ahead[-1] not in choices:
            found = quoted(self.ahead[-1]) if self.ahead[-1] else "the end"
            raise InputError(f"expected {wanted}, but found {found}")
        return self.ahead.pop()

    def chain(self, operand: Callable[[], Tree], *operations: str) -> Tree:
        tree = operand()
        while self.ahead[-1] in operations:
            tree = Node(self.ahead.pop(), (tree, operand()))
        return tree

    def sum(self) -> Tree:
        return self.chain(lambda: self.chain(self.power, "*", "/"), "+", "-")

    def power(self) -> Tree:
        if self.ahead[-1] in ("+", "-"):
            return self.power() if self.ahead.pop() == "+" else Node("neg", (self.power(),))
        base = self.atom()
        if self.ahead[-1] not in ("^", "**"):
            return base
        self.ahead.pop()
        return Node("^", (base, self.power()))

    def atom(self) -> Tree:
        token = self.ahead[-1]
        if token.isidentifier():
            self.ahead.pop()
            if token not in FUNCTIONS and self.ahead[-1] == "(":
                raise InputError(f"{quoted(token)} is not a function: use {', '.join(FUNCTIONS)}")
            return Node(token, (self.brackets("'('"),)) if token in FUNCTIONS else token
        if not token.lstrip(".")[:1].isdigit():
            return self.brackets("a number, a name or '('")
        exponent = self.ahead.pop().lower().partition("e")[2]
        if len(exponent) > 12 or abs(Decimal(token).adjusted()) > limits.MAX_EXPONENT:
            raise InputError(f"the exponent of {quoted(token)} is past the limit of 1e10")
        return Decimal(token)

    def brackets(self, wanted: str) -> Tree:
        self.take(wanted, "(")
        self.depth += 1
        if self.depth > limits.MAX_STATEMENT_NESTING:
            raise InputError(f"brackets nest past the limit of {limits.MAX_STATEMENT_NESTING}")
        tree = self.sum()
        self.depth -= 1
        self.take("an operator or ')'", ")")
        return tree


@lru_cache(maxsize=256)
def parse(text: str) -> Statement:
    """The trees of a statement. An InputError's message says what is wrong with "it"."""
    parser = _Parser(text)
    left, relation = parser.sum(), parser.take("an operator, <, <=, > or >=", *RELATIONS)
    statement = Statement(left, relation, parser.sum())
    parser.take("an operator or the end", "")
    return statement


def symbols(text: str) -> int:
    """How many numbers, names and signs a statement has."""
    return len(_TOKEN.findall(text))


def names(tree: Tree) -> set[str]:
    """The names in a tree."""
    if isinstance(tree, Node):
        return set().union(*map(names, tree.operands))
    return {tree} if isinstance(tree, str) else set()


def apply(operation: str, *operands: Tree) -> Tree:
    """The operation on these trees: its exact value, if that is a rational of modest size."""
    first, last = operands[0], operands[-1]
    if type(last) is Fraction and operation == "/" and not last:
        raise InputError("it divides by zero")
    if type(first) is not Fraction or type(last) is not Fraction or operation in _INEXACT:
        return Node(operation, operands)
    (a, b), (c, e) = first.as_integer_ratio(), last.as_integer_ratio()
    if operation in ("neg", "abs"):
        return -first if operation == "neg" else abs(first)
    if operation == "^":
        if e == 1 and (abs(a) | b).bit_length() * abs(c) <= _EXACT_BITS:
            return first**c if c >= 0 else apply("/", Fraction(1), first**-c)
    elif (abs(a) | b | abs(c) | e).bit_length() <= _EXACT_BITS:
        return ARITHMETIC[operation](first, last)  # type: ignore[no-any-return]
    return Node(operation, operands)


@lru_cache(maxsize=256)
def _number(written: Decimal) -> Tree:
    modest = not written or 4 * abs(written.adjusted()) <= _EXACT_BITS
    return Fraction(written) if modest else written


def bind(tree: Tree, scope: Mapping[str, Tree]) -> Tree:
    """The tree with each name replaced by its meaning, and its rational parts worked out."""
    if type(tree) is Node:
        return apply(tree.operation, *map(bind, tree.operands, (scope, scope)))
    if type(tree) is str:
        if tree not in scope:
            raise InputError(f"{quoted(tree)} is not one of the names {', '.join(scope)}")
        return scope[tree]
    return _number(tree) if type(tree) is Decimal else tree
