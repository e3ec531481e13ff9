"""Why a claim about every d holds: a table of its cases, and its tail."""

from collections.abc import Iterable

from ...format.expressions import parse
from ...format.scope import FROM_D
from ...format.steps import Step
from ...results.certificate import Claim, with_conveniences
from ...results.sides import Sides
from ..prose.document import Block, Formula, Paragraph, Prose, Reference, Table
from ..prose.formulas import chain, number, statement, symbol
from ..prose.markup import prose
from ..prose.rounding import digits_to_show, rounded
from .bounds import Accepted
from .steps import DIGITS, case_blocks, deciding_ends, end_of, fact, steps_for, values
from .wording import RATES


def _d(relation: str, value: int, name: str = "d") -> Formula:
    return chain(symbol(name), relation, number(value))


def _text(claim: Claim) -> str:
    return claim.statement.partition(FROM_D)[0]


def _cases(claim: Claim, accepted: Accepted, rule: str) -> dict[int, Step]:
    steps = accepted.working.steps.get(claim.id, ())
    return {int(step.result.lower): step for step in steps if step.rule == rule}


def _verdict(claim: Claim, d: int) -> str:
    return "proved" if d >= (claim.first_d or 0) else "refuted"


def case_steps(claims: Iterable[Claim], accepted: Accepted) -> list[tuple[int, list[Step]]]:
    """The steps in each case on which one of these claims rests."""
    scope, cases = accepted.certificate.scope, accepted.working.cases
    return [
        (d, steps_for(deciding_ends(scope.read(_text(claim)), _verdict(claim, d)), cases[d]))
        for claim in claims
        for d in _cases(claim, accepted, "case")
    ]


def cases_section(claims: Iterable[Claim], accepted: Accepted) -> list[Block]:
    """The bounds in the cases, in a table for each lemma. Empty if there is no case."""
    blocks = case_blocks(case_steps(claims, accepted))
    lead = "Each row below is a case, whose witness is in the certificate. Values are rounded."
    return [Paragraph(prose(lead)), *blocks] if blocks else []


def _between(step: Step, relation: str, verdict: str) -> Prose:
    """The two numbers that decide, and their relation."""
    left, right = (with_conveniences(step.values[side]) for side in ("left", "right"))
    sides = Sides(left, relation, right)
    deciding = sides.proof if verdict == "proved" else sides.refutation
    if not deciding.holds:
        return "two fractions, compared exactly"
    short = rounded(deciding, digits_to_show(deciding, DIGITS))
    return chain(number(short.left), short.relation, number(short.right))


def _case_table(claim: Claim, accepted: Accepted) -> list[Block]:
    tree, blocks = parse(_text(claim)), list[Block]()
    if cases := _cases(claim, accepted, "case"):
        rows: list[list[Prose]] = [
            [number(d), _between(step, tree.relation, _verdict(claim, d)), _verdict(claim, d)]
            for d, step in cases.items()
        ]
        lead = "In these cases the bounds on the two sides decide it:"
        blocks += [Paragraph(lead), Table([symbol("d"), "left side, right side", "verdict"], rows)]
    for d, step in _cases(claim, accepted, "fact").items():
        (lemma,) = step.lemmas
        blocks.append(
            Paragraph(["At ", _d("=", d), ", ", fact(lemma, _verdict(claim, d), tree, d)])
        )
    return blocks


def _rate(step: Step) -> list[Block]:
    first, *_ = step.lemmas
    tree = parse(step.rule.replace("C*1/", "C/"))
    end = "upper" if tree.relation == "<=" else "lower"
    words: Prose = ["By ", prose(RATES[first]), ", with ", values(step.values, step.rule), ": "]
    return [
        Paragraph(
            [
                words,
                statement(tree),
                ". At ",
                symbol("N"),
                " that is ",
                end_of(step.result, end),
                ".",
            ]
        )
    ]


def _tail(claim: Claim, accepted: Accepted) -> list[Block]:
    *rates, tail = (s for s in accepted.working.steps[claim.id] if s.rule not in ("case", "fact"))
    text = accepted.certificate.scope.tail(_text(claim))
    words: list[Prose] = ["For ", chain(symbol("d"), ">=", _d("=", claim.cutoff or 2, "N")), ", "]
    if text != _text(claim):
        words += ["by ", Reference(23, "3"), " it is enough that ", statement(parse(text))]
        words.append(". For that, ")
    blocks: list[Block] = [Paragraph([*words, "apply ", Reference(23, "2"), "."])]
    blocks += [block for rate in rates for block in _rate(rate)]
    growth = values({name: tail.values[name] for name in ("p", "r", "log_q")})
    decided = _between(tail, parse(text).relation, "proved")
    start, middle = (
        prose("In the letters of L23.0, the quotient $T$ has"),
        prose(", so by L23.1 it does not increase."),
    )
    end: Prose = [" At ", symbol("N"), " the two sides give ", decided, "."]
    return [*blocks, Paragraph([start, " ", growth, middle, end])]


def every_d_proof(claim: Claim, accepted: Accepted) -> list[Block]:
    """The cases below the cutoff, and then a fact or the tail."""
    blocks = _case_table(claim, accepted)
    if lemma := accepted.certificate.scope.lemma_stating(_text(claim)):
        reason = fact(lemma, "proved", parse(_text(claim)), claim.cutoff)
        blocks.append(Paragraph(["For ", _d(">=", claim.cutoff or 2), ", ", reason]))
    else:
        blocks += _tail(claim, accepted)
    if claim.just_below and claim.first_d:
        below = _d("=", claim.first_d - 1)
        if claim.just_below == "refuted":
            blocks.append(
                Paragraph(["As it is false at ", below, ", its range cannot be extended."])
            )
        else:
            blocks.append(Paragraph(["At ", below, " it is left undecided."]))
    return blocks
