"""The paper's Section 5: a class needs of the order of 1/distance² samples."""

from collections.abc import Iterator
from decimal import Decimal

from ...format.expressions import Node, Tree
from ...results.certificate import Certificate
from ...results.enclosure import Enclosure
from ..prose.document import Block, Formula, Paragraph, Prose, bullets
from ..prose.formulas import expression
from ..prose.markup import prose
from ..prose.notation import claim_tree, ordered_claims
from ..prose.rounding import log10

_ARGUMENT = (
    r"With $n$ samples, the noise in each distance is of order $1/\sqrt{n}$. So, by Section 5 of "
    r"the paper, a class with distance $D$ needs $n$ of order at least $1/D^2$ to tell $\mu$ from "
    r"$\nu$. Each figure below is an order of magnitude, not a certified bound: the argument drops "
    "constants, which may depend on $d$."
)


def _inverse_square(tree: Tree) -> Formula:
    return expression(Node("/", (Decimal(1), Node("^", (tree, Decimal(2))))))


def _power_of_ten(distance: Decimal) -> Formula:
    """The one nearest to 1/distance², and no fewer than one sample."""
    exponent = max(0, round(-2 * log10(distance)))
    return expression(Node("^", (Decimal(10), Decimal(exponent))))


def _order(distance: Enclosure) -> Prose:
    fewest = _power_of_ten(distance.upper)
    if distance.lower <= 0:
        return [fewest, " or more"]
    most = _power_of_ten(distance.lower)
    return most if fewest == most else ["between ", fewest, " and ", most]


def _orders(certificate: Certificate) -> Iterator[tuple[Tree, Prose]]:
    """From the enclosures or, for every d, from the standard claims that are rates."""
    scope = certificate.scope
    if not scope.every_d:
        held = (name for name in scope.kind.distances if name in certificate.quantities)
        yield from ((name, _order(certificate.quantities[name])) for name in held)
        return
    for claim in ordered_claims(certificate):
        tree = claim_tree(claim)
        if claim.first_d and claim.constant and not claim.is_own and tree:
            side = "at least " if tree.relation[0] == "<" else "at most "
            yield tree.left, [side, _inverse_square(tree.right)]


def sample_size_section(certificate: Certificate) -> list[Block]:
    """The order of 1/distance² for each class of a pair. Empty for a kind with no distance."""
    items: list[Prose] = [
        [_inverse_square(name), " is of order ", order, "."] for name, order in _orders(certificate)
    ]
    return [Paragraph(prose(_ARGUMENT)), bullets(items)] if items else []
