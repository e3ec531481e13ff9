"""A certificate's title, parameters and claims, as prose."""

import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from msgspec import structs

from ...format.decimals import downward
from ...format.errors import InputError
from ...format.expressions import Statement, parse
from ...format.kinds import Kind, Quantity
from ...format.pairs import PAPER_FACTOR, Factor
from ...format.scope import FROM_D
from ...results.certificate import Certificate, Claim
from . import formulas
from .document import Formula, Prose

# Runs of equal entries in a vector: a shorter one is spelled out, and later ones are left out.
_SHORTEST_RUN = 4
MOST_RUNS = 500
# What the kinds' records spell in ASCII, outside the syntax of claims.
_SPELLED = {
    "max abs(cos(x)*sin(2*x)) = kappa": r"\max_x \lvert \cos x \sin 2x \rvert = \kappa",
    "max abs(sum(masses*exp(i*u*centres))) = kappa": r"\max_u \lvert m_w(u) \rvert = \kappa",
    "abs(m_w)": r"\lvert m_w \rvert",
    "x = maximiser": r"x = \textup{maximiser}",
    **{name: "\\" + name for name in ("mu", "nu", "sigma")},
    "x": "x",
}


def _typeset(words: str) -> Prose:
    parts = re.split(rf"(?<!\w)({'|'.join(map(re.escape, _SPELLED))})(?!\w)", words)
    return [Formula(_SPELLED[part], part) if part in _SPELLED else part for part in parts]


def meaning(quantity: Quantity) -> Prose:
    """What a quantity is."""
    return _typeset(quantity.meaning)


def subject(kind: Kind, factors: Collection[Factor] = ()) -> str:
    """What certificates are about, as in "Depth: the parity pair". That is the paper's factor."""
    words = kind.subject
    if kind.name == "depth":
        words = pair_name(factors)
    return words.capitalize() if kind.name in words else f"{kind.name.capitalize()}: {words}"


def pair_name(factors: Collection[Factor]) -> str:
    """The name of the product pairs of these distinct factors."""
    if len(factors) > 1:
        return "product pairs"
    return "the parity pair" if PAPER_FACTOR in factors else "a product pair"


def exact(value: Decimal | Fraction | int) -> Formula:
    """A parameter or a weight: as a fraction, or as a decimal if that is exact and no longer."""
    fraction = formulas.number(value)
    if isinstance(value, Fraction) and value.denominator > 1:
        places = downward(len(str(fraction.text)))
        decimal = places.divide(Decimal(value.numerator), Decimal(value.denominator))
        spelled = formulas.number(decimal)
        if decimal == value and len(str(spelled.text)) <= len(str(fraction.text)):
            return spelled
    return fraction


def _runs(entries: tuple[Fraction, ...]) -> Iterator[Formula]:
    for index, (value, run) in enumerate(groupby(entries)):
        if index == MOST_RUNS:
            words = f"{len(entries)} entries in all"
            yield Formula(rf"\dots\ \textup{{{words}}}", f"... {words}")
            return
        entry, count = exact(value), len(list(run))
        if count < _SHORTEST_RUN:
            yield from [entry] * count
        else:
            words = f"[{count} times]"
            yield Formula(rf"{entry.latex}\ \textup{{{words}}}", f"{entry.text} {words}")


def vector(entries: tuple[Fraction, ...]) -> Formula:
    """The entries, with each run of equal ones counted. A very long vector says where it stops."""
    return formulas.row(_runs(entries))


def settings(certificate: Certificate) -> list[Formula]:
    """An equation for each parameter that is one number, other than d and a leak of 0."""
    return [
        formulas.chain(formulas.symbol(name), "=", exact(value))
        for name, value in structs.asdict(certificate.parameters).items()
        if isinstance(value, int | Fraction) and name != "d" and (value or name != "c_minus")
    ]


def claim_tree(claim: Claim) -> Statement | None:
    """An accepted claim's tree, without its range of d. None if it is a lemma, in words."""
    try:
        return parse(claim.statement.partition(FROM_D)[0])
    except InputError:
        return None


def claim_prose(claim: Claim) -> Prose:
    """What an accepted claim states, with its range of d. It is printed from the checked tree."""
    tree = claim_tree(claim)
    if tree is None:
        return _typeset(claim.statement)
    if claim.first_d is None:
        return formulas.statement(tree)
    start = formulas.chain(formulas.symbol("d"), ">=", formulas.number(claim.first_d))
    return [formulas.statement(tree), " for all ", start]


def ordered_claims(certificate: Certificate) -> list[Claim]:
    """The standard claims in their kind's order, and then the user's, whatever the file's order."""
    standards = list(certificate.scope.standards)
    return sorted(
        certificate.claims,
        key=lambda c: (
            standards.index(c.id) if c.id in standards else len(standards),
            len(c.id),
            c.id,
        ),
    )
