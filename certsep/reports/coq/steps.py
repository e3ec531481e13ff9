"""All that a plan can say: a function of the library, a precision, and numbers."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias


@dataclass(frozen=True)
class Nat:
    """A number of Coq's type `nat`, which is unary."""

    value: int


@dataclass(frozen=True)
class Earlier:
    """The range of `sigma`, of `ell`, or of a quantity that comes earlier in the plan."""

    name: str


@dataclass(frozen=True)
class Array:
    """A name in the statement: a list such as `rows` or `factor`, or an activation."""

    name: str


# In Coq an int is a Z and a Fraction is a Q. A tuple has at least two parts.
Argument: TypeAlias = (
    "bool | int | Fraction | Nat | Earlier | Array | Step | tuple[Argument, ...] | list[Argument]"
)
SIGMA, ELL = Earlier("sigma"), Earlier("ell")


@dataclass(frozen=True)
class Step:
    """`name'` in the library's `module` computes a range, and `name_found` proves it right.

    For claims about every d, it builds a record that carries its own proof.
    """

    module: str
    name: str
    bits: int
    arguments: tuple[Argument, ...] = ()


@dataclass(frozen=True)
class Plan:
    """A step for each quantity that is covered, in order."""

    steps: dict[str, Step]
    bits: int  # for the comparisons
    lemmas: str | None = None  # a module whose `by_lemma` proves claims that ranges cannot
    claims: tuple[str, ...] = ()  # the ids of the claims about every d that it proves
    evidence: Step | None = None  # tails and cases, for its module's `by_rates`
