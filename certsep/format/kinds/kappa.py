"""The constant κ."""

from ..limits import MAX_KAPPA_DIGITS
from ..parts import Empty
from . import Kind, Quantity, Standard

_STATEMENT = "max abs(cos(x)*sin(2*x)) = kappa, attained at x = maximiser"

KIND = Kind(
    "kappa",
    "the constant kappa",
    Empty,
    (
        Quantity("kappa", "the maximum of abs(cos(x)*sin(2*x))"),
        Quantity("maximiser", "the least positive x that attains it"),
    ),
    standards=lambda _: (Standard("kappa.maximum", _STATEMENT, lemma=1),),
    max_digits=MAX_KAPPA_DIGITS,
)
