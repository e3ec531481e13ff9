"""Why each claim holds or fails: a chain of inequalities for one d, or cases and a tail."""

from decimal import Decimal
from fractions import Fraction

from ...format.decimals import downward, upward
from ...format.expressions import Node, Statement
from ...format.scope import FROM_D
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
    Theorem,
)
from ..prose.formulas import chain, expression, number
from ..prose.markup import prose
from ..prose.notation import claim_prose, claim_tree, ordered_claims
from ..prose.rounding import digits_to_show, rounded
from .bounds import Accepted, derivation
from .citing import cited
from .every_d import case_steps, cases_section, every_d_proof
from .steps import DIGITS, Ends, deciding_ends, fact

_PAPER_KAPPA = r"By L1, $\kappa = 4/\sqrt{27} \approx 0.7698004$."


def _factor(claim: Claim) -> Formula | None:
    """The quantitative form of a proved separation."""
    tree = claim_tree(claim)
    if tree is None or claim.factor is None:
        return None
    quotient = expression(Node("/", (tree.left, tree.right)))
    return chain(quotient, ">=", number(downward(DIGITS).plus(claim.factor)))


def _chain(tree: Statement, deciding: Inequality) -> Formula:
    """From one side to the other, through the two numbers that decide it."""
    left, relation, right = rounded(deciding, digits_to_show(deciding, DIGITS))
    weak = f"{relation[0]}="
    # A side that is a number needs no rounded stand-in.
    start: list[Formula | str] = [] if isinstance(tree.left, Decimal) else [weak, number(left)]
    end: list[Formula | str] = [] if isinstance(tree.right, Decimal) else [number(right), weak]
    return chain(expression(tree.left), *start, relation, *end, expression(tree.right))


def _ranges(tree: Statement, found: Sides) -> Formulas:
    down, up = downward(DIGITS).plus, upward(DIGITS).plus
    pairs = ((tree.left, found.left), (tree.right, found.right))
    return Formulas(
        [
            chain(number(down(ends.lower)), "<=", expression(side), "<=", number(up(ends.upper)))
            for side, ends in pairs
            if not isinstance(side, Decimal)
        ]
    )


def _ends(claim: Claim, certificate: Certificate) -> Ends:
    """The ends of the file's quantities on which the verdict rests. A fact rests on none."""
    if claim_tree(claim) is None:
        return {(name, end) for name in certificate.quantities for end in ("lower", "upper")}
    tree = certificate.scope.read(claim.statement.partition(FROM_D)[0])
    found = sides(claim, certificate.scope, certificate.quantities)
    is_fact = found is not None and found.verdict != claim.verdict != "undecided"
    ends = set() if is_fact else deciding_ends(tree, claim.verdict)
    if certificate.scope.every_d and "two_layer" in dict(ends):  # Its rate needs an own κ.
        ends |= {(name, "upper") for name in certificate.quantities}
    return ends


def lemmas_for(claim: Claim, accepted: Accepted) -> set[int]:
    """Those behind the numbers in the proof of this claim alone."""
    steps = [step for _, case in case_steps([claim], accepted) for step in case]
    steps += accepted.working.steps.get(claim.id, ())
    found = accepted.lemmas_for(_ends(claim, accepted.certificate))
    return found.union(*(step.lemmas for step in steps))


def _deciding(claim: Claim, certificate: Certificate) -> Inequality | None:
    found = sides(claim, certificate.scope, certificate.quantities)
    if found is None or found.verdict != claim.verdict or claim.verdict == "undecided":
        return None
    return found.proof if claim.verdict == "proved" else found.refutation


def _one_d(claim: Claim, tree: Statement, certificate: Certificate) -> list[Block]:
    if (deciding := _deciding(claim, certificate)) is None:
        left, _, right = certificate.scope.read(claim.statement)
        if isinstance(left, Fraction) and isinstance(right, Fraction):
            words = "The sides are rational numbers, which the checker compared exactly: "
            return [Paragraph([words, number(left), " and ", number(right), "."])]
        lemma = certificate.scope.lemma_stating(claim.statement, claim.verdict) or 0
        return [
            Paragraph(["Whatever the bounds, ", fact(lemma, claim.verdict, tree, certificate.d)])
        ]
    factor = _factor(claim)
    words = "So the certificate's bounds hold, and they give"
    lead: Prose = [words, [" ", factor, " before rounding, and"] if factor else ""]
    return [Paragraph(lead), Formulas([_chain(tree, deciding)])]


def _undecided(claim: Claim, certificate: Certificate, numbers: list[Block]) -> list[Block]:
    words: list[Prose] = [
        Emphasis([Code(claim.id), " is undecided."], strong=True),
        " This proof asserts nothing of ",
    ]
    blocks: list[Block] = [Paragraph([*words, claim_prose(claim), "."])]
    tree, found = claim_tree(claim), sides(claim, certificate.scope, certificate.quantities)
    if tree is not None and found is not None and (ranges := _ranges(tree, found)).lines:
        blocks += [*numbers, Paragraph("The bounds give only"), ranges]
    return blocks


def _outcome(claim: Claim) -> Prose:
    """What a decided claim establishes."""
    if claim.verdict == "refuted":
        return ["It is false that ", claim_prose(claim), "."]
    factor = _factor(claim)
    return [claim_prose(claim), [", with ", factor] if factor else "", "."]


def claim_blocks(claim: Claim, accepted: Accepted, *, alone: bool = False) -> list[Block]:
    """A theorem, or a remark if it is undecided. If it is `alone`, it derives its own bounds."""
    certificate, tree, proof = accepted.certificate, claim_tree(claim), list[Block]()
    ends, deciding = _ends(claim, certificate), _deciding(claim, certificate)
    if "kappa" in dict(ends).keys() - certificate.quantities.keys():
        proof.append(Paragraph(prose(_PAPER_KAPPA)))
    if alone:
        digits = DIGITS if deciding is None else digits_to_show(deciding, DIGITS)
        proof += [*derivation(ends, accepted, digits), *cases_section([claim], accepted)]
    if claim.verdict == "undecided":
        return _undecided(claim, certificate, proof)
    if tree is None:
        proof.append(Paragraph(["This is ", cited(accepted.lemmas[claim.id]), "."]))
    elif certificate.scope.every_d:
        proof += every_d_proof(claim, accepted)
    else:
        proof += _one_d(claim, tree, certificate)
    title: Prose = [Code(claim.id), f", {claim.verdict}"]
    return [Theorem(claim.id, title, [Paragraph(_outcome(claim))], proof)]


def conclusions(certificate: Certificate) -> list[Prose]:
    """A line for each claim. An undecided one is only named."""
    return [
        ["The claim ", Code(claim.id), " is not proved here: it is undecided."]
        if claim.verdict == "undecided"
        else _outcome(claim)
        for claim in ordered_claims(certificate)
    ]
