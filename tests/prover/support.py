"""The prover's objects, from plain numbers."""

from fractions import Fraction

from certsep.format.pairs import PAPER_FACTOR, ProductPair
from certsep.inputs.directions import direction
from certsep.inputs.factors import read_factor
from certsep.prover.pairs.choice import product_of

# With each mirror sign, with none, with a zero of high order at 0, and off any short lattice.
FACTORS = {
    "six": ("-5/2,-3/2,-1/2,1/2,3/2,5/2", "-1,-1,1,-1,1,1"),
    "even": ("-1,0,1", "1,-2,1"),
    "moved": ("0,1", "-1,1"),
    "lopsided": ("0,1,3", "1,-3,2"),
    "flat": ("-1,0,1,2", "-1,3,-3,1"),
    "irregular": ("-1/3,2/7,9/5,2", "5,-1,-7,3"),
}


def options(name):
    return dict(zip(("centres", "masses"), FACTORS[name], strict=True))


def factor(name):
    return PAPER_FACTOR if name == "paper" else read_factor(*FACTORS[name])


def pair(d, sigma, own=PAPER_FACTOR):
    return product_of(ProductPair(d, Fraction(sigma), own))


def law(theta, sigma, own=PAPER_FACTOR, d=None):
    d = d or len(theta)
    return pair(d, sigma, own).along(direction(theta, d))
