"""Why each claim holds or fails: a chain of inequalities for one d, or cases and a tail."""

from decimal import Decimal

from ...format.decimals import downward, upward
from ...format.expressions import Node, Statement, names, parse
from ...format.machine_checked import coq_theorem
from ...format.scope import FROM_D
from ...format.terms import Quotient
from ...results.certificate import Certificate, Claim
from ...results.sides import Inequality, Sides, sides
from ..prose.document import (
    Block,
    Code,
    Emphasis,
    Formula,
    Formulas,
    Paragraph,
    Prose,
    Reference,
    Theorem,
    listed,
)
from ..prose.formulas import chain, expression, number, statement, symbol
from ..prose.markup import prose
from ..prose.notation import claim_prose, claim_tree, ordered_claims
from ..prose.rounding import digits_to_show, rounded
from .citing import Used, cited
from .wording import RATES

_DIGITS = 6
_TAILS, _KAPPA = 23, 1  # The lemmas.


def _d(relation: str, value: int, name: str = "d") -> Formula:
    return chain(symbol(name), relation, number(value))


def _factor(claim: Claim) -> Formula | None:
    """The quantitative form of a proved separation."""
    tree = claim_tree(claim)
    if tree is None or claim.factor is None:
        return None
    quotient = expression(Node("/", (tree.left, tree.right)))
    return chain(quotient, ">=", number(downward(_DIGITS).plus(claim.factor)))


def _chain(tree: Statement, deciding: Inequality) -> Formula:
    """From one side to the other, through the two numbers that decide it."""
    left, relation, right = rounded(deciding, digits_to_show(deciding, _DIGITS))
    weak = f"{relation[0]}="
    # A side that is a number needs no rounded stand-in.
    start: list[Formula | str] = [] if isinstance(tree.left, Decimal) else [weak, number(left)]
    end: list[Formula | str] = [] if isinstance(tree.right, Decimal) else [number(right), weak]
    return chain(expression(tree.left), *start, relation, *end, expression(tree.right))


def _ranges(tree: Statement, found: Sides) -> Formulas:
    down, up = downward(_DIGITS).plus, upward(_DIGITS).plus
    pairs = ((tree.left, found.left), (tree.right, found.right))
    return Formulas(
        [
            chain(number(down(ends.lower)), "<=", expression(side), "<=", number(up(ends.upper)))
            for side, ends in pairs
            if not isinstance(side, Decimal)
        ]
    )


def _one_d(claim: Claim, tree: Statement, certificate: Certificate) -> list[Block]:
    found = sides(claim, certificate.scope, certificate.quantities)
    if found is None or found.verdict != claim.verdict:
        if lemma := certificate.scope.lemma_stating(claim.statement):
            return [Paragraph(["This is ", Reference(lemma), "."])]
        return [Paragraph("Both sides are rational numbers, which the checker compared exactly.")]
    deciding = found.proof if claim.verdict == "proved" else found.refutation
    opening: list[Prose] = ["By the enclosures above"]
    if "kappa" in names(tree.left) | names(tree.right):
        opening += [", the value of ", symbol("kappa"), " in ", Reference(_KAPPA), ","]
    if claim.left is not None or claim.threshold is not None:
        opening.append(" and interval arithmetic")
    blocks: list[Block] = [Paragraph([opening, ","]), Formulas([_chain(tree, deciding)])]
    if factor := _factor(claim):
        blocks.append(Paragraph(["The quotient of the unrounded bounds gives ", factor, "."]))
    return blocks


def _rate(kind: str, distance: str, above: bool) -> Prose:
    lemma = RATES.get((kind, distance, above))
    source: Prose = [" from ", Reference(lemma)] if lemma else ""
    return [f"the {'upper' if above else 'lower'} bound on ", symbol(distance), source]


def _tail(claim: Claim, certificate: Certificate, cutoff: int) -> list[Block]:
    scope = certificate.scope
    stated = claim.statement.partition(FROM_D)[0]
    text = scope.tail(stated)
    words: list[Prose] = ["For ", _d(">=", cutoff), ", "]
    if text != stated:
        words += ["by ", Reference(_TAILS, "3"), " it is enough that ", statement(parse(text))]
        words.append(". For that, ")
    words += ["apply ", Reference(_TAILS, "2"), " with ", _d("=", cutoff, "N")]
    exponents = Quotient(scope.read(text), scope.kind.distances).exponents
    rates = [_rate(certificate.kind, name, exponent > 0) for name, exponent in exponents.items()]
    words += (
        [". Its rates are " if len(rates) > 1 else ". Its rate is ", listed(rates)] if rates else []
    )
    confirmed = ". The checker confirmed its condition on $T(N)$, and the inequality of L23.1."
    return [Paragraph([words, prose(confirmed)])]


def _every_d(claim: Claim, certificate: Certificate, used: Used) -> list[Block]:
    first, cutoff = claim.first_d or 2, claim.cutoff or 2
    blocks: list[Block] = []
    if first < cutoff:
        cases = _d("=", first)
        if first + 1 < cutoff:
            cases = chain(number(first), "<=", _d("<=", cutoff - 1))
        how = (
            "the checker bounded both sides from the witness of that case, and the bounds prove it."
        )
        blocks.append(Paragraph(["At ", cases, ", ", how]))
    if lemma := certificate.scope.lemma_stating(claim.statement.partition(FROM_D)[0]):
        blocks.append(Paragraph(["For every ", symbol("d"), " this is ", Reference(lemma), "."]))
    else:
        blocks += _tail(claim, certificate, cutoff)
        blocks.append(Paragraph(["In all, the checker used ", cited(used[claim.id]), "."]))
    if claim.just_below == "refuted":
        below: Prose = [
            "At ",
            _d("=", first - 1),
            " the bounds refute it, so the range cannot be extended.",
        ]
        blocks.append(Paragraph(below))
    elif claim.just_below == "undecided":
        blocks.append(Paragraph(["At ", _d("=", first - 1), " it is left undecided."]))
    return blocks


def _undecided(claim: Claim, certificate: Certificate) -> list[Block]:
    words: list[Prose] = [
        Emphasis([Code(claim.id), " is undecided."], strong=True),
        " This proof asserts nothing of ",
    ]
    blocks: list[Block] = [Paragraph([*words, claim_prose(claim), "."])]
    tree, found = claim_tree(claim), sides(claim, certificate.scope, certificate.quantities)
    if tree is not None and found is not None and (ranges := _ranges(tree, found)).lines:
        blocks += [Paragraph("The bounds give only"), ranges]
    return blocks


def _outcome(claim: Claim) -> Prose:
    """What a decided claim establishes."""
    if claim.verdict == "refuted":
        return ["It is false that ", claim_prose(claim), "."]
    factor = _factor(claim)
    return [claim_prose(claim), [", with ", factor] if factor else "", "."]


def _theorem(claim: Claim, certificate: Certificate, used: Used) -> Theorem:
    tree = claim_tree(claim)
    if tree is None:
        proof: list[Block] = [Paragraph(["This is ", cited(used[claim.id]), "."])]
    elif certificate.scope.every_d:
        proof = _every_d(claim, certificate, used)
    else:
        proof = _one_d(claim, tree, certificate)
    if name := coq_theorem(certificate, claim):
        what = "The claim is" if claim.factor is None else "Without its factor, the claim is"
        proof.append(Paragraph([f"{what} also proved in Coq, as ", Code(name), "."]))
    title: Prose = [Code(claim.id), f", {claim.verdict}"]
    return Theorem(claim.id, title, [Paragraph(_outcome(claim))], proof)


def claims_section(certificate: Certificate, used: Used) -> list[Block]:
    """A theorem for each claim that is proved or refuted, and a remark on each other one."""
    blocks: list[Block] = []
    for claim in ordered_claims(certificate):
        decided = claim.verdict != "undecided"
        blocks += (
            [_theorem(claim, certificate, used)] if decided else _undecided(claim, certificate)
        )
    return blocks


def conclusions(certificate: Certificate) -> list[Prose]:
    """A line for each claim. An undecided one is only named."""
    return [
        ["The claim ", Code(claim.id), " is not proved here: it is undecided."]
        if claim.verdict == "undecided"
        else _outcome(claim)
        for claim in ordered_claims(certificate)
    ]
