"""A certificate about one d: its quantities, rounded, and the verdicts that they give."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from ...format.decimals import downward, upward
from ...format.errors import InputError, quoted
from ...format.expressions import Statement, names
from ...format.kinds import Kind, Standard
from ...format.parts import Verdict
from ...format.scope import Scope
from ...results.certificate import Certificate, Claim
from ...results.enclosure import Enclosure
from ...results.sides import Sides
from .. import kinds
from ..arithmetic.balls import enclose_quantity, precision
from ..kinds import Request, Values, require_digits
from .evaluation import Evaluator

_FACTOR_DIGITS = 6


class Answer(NamedTuple):
    """A claim, and the sides that decide it."""

    claim: Claim
    sides: Sides | None = None


class naming:
    """A block whose errors say which claim they are about."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, InputError):
            raise InputError(f"the claim {quoted(self._text, 60)}: {error}") from None


def questions(scope: Scope, own: Sequence[str]) -> list[Standard]:
    """The kind's standard claims, and then the user's."""
    numbered = (Standard(f"own.{number}", text) for number, text in enumerate(own, 1))
    return [*scope.standards.values(), *numbered]


@cache
def _sorted_names(numbers: frozenset[int]) -> tuple[str, ...]:
    return tuple(f"L{number}" for number in sorted(numbers))


def lemma_names(numbers: Iterable[int]) -> tuple[str, ...]:
    """The list of lemmas in a claim."""
    return _sorted_names(frozenset(numbers))


def lemmas_behind(statement: Statement, values: Values) -> list[int]:
    """The lemmas behind the quantities in a bound statement."""
    used = names(statement.left) | names(statement.right)
    return [number for name in used for number in values.lemmas.get(name, ())]


def by_fact(scope: Scope, text: str) -> tuple[Verdict, list[int]]:
    """The verdict that a lemma gives with no numbers, and that lemma."""
    verdicts: tuple[Verdict, ...] = ("proved", "refuted")
    for verdict in verdicts:
        if lemma := scope.lemma_stating(text, verdict):
            return verdict, [lemma]
    return "undecided", []


def rounded(values: Values, digits: int, wanted: Request) -> dict[str, Enclosure]:
    """The quantities, rounded outward with the format's slack."""
    with precision(wanted.bits + 16):
        return {
            name: q if isinstance(q, Enclosure) else enclose_quantity(q, digits, wanted.slack)
            for name, q in values.quantities.items()
        }


def _answer(
    question: Standard, scope: Scope, values: Values, evaluator: Evaluator, digits: int
) -> Answer:
    text = question.statement
    if question.lemma:
        return Answer(Claim(question.id, text, "proved", lemma_names([question.lemma])))
    statement = scope.read(text)
    with naming(text):
        verdict, sides = evaluator.decide(statement, digits)
    facts: list[int] = []
    if verdict == "undecided":
        verdict, facts = by_fact(scope, text)
    left = right = factor = None
    if sides is not None:
        left = None if scope.is_quantity(statement.left) else sides.left
        right = None if scope.is_quantity(statement.right) else sides.right
        if question.separation and verdict == "proved":
            factor = downward(_FACTOR_DIGITS).divide(sides.proof.left, sides.proof.right)
    lemmas = lemma_names(facts or lemmas_behind(statement, values))
    return Answer(Claim(question.id, text, verdict, lemmas, left, right, factor), sides)


def _conclude(
    scope: Scope, values: Values, asked: Sequence[Standard], wanted: Request
) -> tuple[Mapping[str, Enclosure], list[Answer]]:
    """Round the values, to the fewest digits from those asked for that lose no verdict."""
    for value in values.quantities.values():
        if not isinstance(value, Enclosure):
            require_digits(value, wanted.working)

    def at(digits: int) -> tuple[Mapping[str, Enclosure], list[Answer]]:
        quantities = rounded(values, digits, wanted)
        evaluator = Evaluator(scope, quantities, wanted.working)
        return quantities, [_answer(each, scope, values, evaluator, digits) for each in asked]

    full = at(wanted.working)
    for digits in range(wanted.digits, wanted.working):
        short = at(digits)
        if [a.claim.verdict for a in short[1]] == [a.claim.verdict for a in full[1]]:
            return short
    return full


def _doubt(sides: Sides | None) -> Decimal:
    """How far an undecided claim's sides are from deciding it either way."""
    if sides is None:
        return Decimal("Infinity")
    gaps = (upward(5).subtract(x.left, x.right) for x in (sides.proof, sides.refutation))
    return min(gap.copy_abs() for gap in gaps)


def certify(kind: Kind, parameters: Any, own: Sequence[str], wanted: Request) -> Certificate:
    """Raise the digits for as long as that brings an undecided own claim nearer to a verdict."""
    scope = Scope(kind, parameters)
    for text in own:
        with naming(text):
            Evaluator(scope, {}, wanted.working).decide(scope.read(text), 1)
    asked, doubts, best = questions(scope, own), dict[str, Decimal](), None
    while True:
        try:
            values = kinds.values(kind.name, parameters, wanted)
        except InputError:
            if best is None:
                raise
            return best  # More digits are past a limit, so the claims stay undecided.
        quantities, answers = _conclude(scope, values, asked, wanted)
        claims = tuple(answer.claim for answer in answers)
        if best is None or [c.verdict for c in claims] != [c.verdict for c in best.claims]:
            best = Certificate(
                kind.name, parameters, wanted.digits, dict(quantities), claims, values.witness
            )
        before = doubts
        doubts = {c.id: _doubt(s) for c, s in answers if c.is_own and c.verdict == "undecided"}
        nearer = (
            name not in before or upward(5).multiply(doubt, 10) <= before[name]
            for name, doubt in doubts.items()
            if doubt
        )
        if wanted.digits >= kind.max_digits or not any(nearer):
            return best
        # Digits that nobody asked for get only the usual work.
        wanted = wanted._replace(digits=min(kind.max_digits, 2 * max(wanted.digits, 15)), work=None)
