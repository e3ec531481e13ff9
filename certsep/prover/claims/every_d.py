"""The certificates about every d: a tail from a cut-off on, and cases below it."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec.structs import replace

from ...format.errors import InputError
from ...format.kinds import Kind, Standard
from ...format.limits import DEFAULT_DIGITS, MAX_CASES, MAX_D
from ...format.parts import Case, Cases, Verdict
from ...format.scope import FROM_D, Scope
from ...results.certificate import Certificate, Claim
from ...results.enclosure import Enclosure
from .. import kinds
from ..kinds import Request, Values
from ..kinds.kappa import enclose_kappa
from . import open_rates
from .evaluation import Evaluator
from .one_d import by_fact, lemma_names, lemmas_behind, naming, questions, rounded
from .rates import Tail

_WANTED = Request(DEFAULT_DIGITS)

# Given the parameters of one more case, whether there is work left for it.
Affords = Callable[[Any], bool]


def _least_cutoff(tail: Tail) -> int | None:
    """Once the quotient stops increasing, a tail that holds from n also holds from later on."""

    def holds(n: int) -> bool:
        # A value may be past the limit on size at a large n, and within it at a small one.
        with suppress(InputError):
            return bool(tail.lemmas_from(n))
        return False

    low = high = 2
    while not holds(high):
        if high == MAX_D:
            return None
        low, high = high + 1, min(2 * high, MAX_D)
    return bisect_left(range(high), True, low, key=holds)


def _constants(parameters: Any) -> dict[str, Enclosure]:
    """The quantities of the file itself: an own factor's κ."""
    if not getattr(parameters, "centres", None):
        return {}
    open_rates.require_rates(parameters.factor)
    return {"kappa": enclose_kappa(parameters.factor, DEFAULT_DIGITS)}


class _Prover:
    """Proves claims one by one, and keeps the cases that they need."""

    def __init__(self, kind: Kind, parameters: Any, affords: Affords) -> None:
        self._affords = cache(lambda d: affords(replace(parameters, d=d)))
        self._kind, self._parameters, self.constants = kind, parameters, _constants(parameters)
        self._known: dict[int, tuple[Scope, Values, dict[str, Enclosure]]] = {}
        self.cases: dict[int, Any] = {}
        chosen = self.constants and open_rates.constants(
            parameters.factor, lambda d: self._at(d)[2]
        )
        self.scope = Scope(kind, parameters, chosen or None)

    def _at(self, d: int) -> tuple[Scope, Values, dict[str, Enclosure]]:
        if d not in self._known:
            parameters = replace(self._parameters, d=d)
            values = kinds.values(self._kind.name, parameters, _WANTED)
            quantities = rounded(values, DEFAULT_DIGITS, _WANTED) | self.constants
            self._known[d] = Scope(self._kind, parameters), values, quantities
        return self._known[d]

    def _case(self, text: str, d: int, lemmas: list[int]) -> Verdict:
        """The verdict at d. If there is one, the case joins the witness."""
        if d not in self.cases and not (len(self.cases) < MAX_CASES and self._affords(d)):
            return "undecided"
        scope, values, quantities = self._at(d)
        statement = scope.read(text)
        verdict = Evaluator(scope, quantities, DEFAULT_DIGITS).decide(statement, DEFAULT_DIGITS)[0]
        used = lemmas_behind(statement, values)
        if verdict == "undecided":
            verdict, used = by_fact(scope, text)
        if verdict != "undecided":
            self.cases[d] = values.witness
            lemmas += used
        return verdict

    def prove(self, question: Standard) -> Claim:
        """Find the least cut-off, then go down from it while the cases hold."""
        text = question.statement
        claim = Claim(question.id, text, "undecided", (), constant=question.constant)
        if lemma := self.scope.lemma_stating(text):
            cutoff, lemmas = 2, [lemma]
        else:
            tail = Tail(self.scope, self.constants, text)
            cutoff = _least_cutoff(tail) or 0
            lemmas = tail.lemmas_from(cutoff) if cutoff else []
        if not cutoff:
            return claim
        first, below = cutoff, None
        while first > 2 and (below := self._case(text, first - 1, lemmas)) == "proved":
            first, below = first - 1, None
        return replace(
            claim,
            statement=f"{text}{FROM_D}{first}",
            verdict="proved",
            lemmas=lemma_names(lemmas),
            first_d=first,
            cutoff=cutoff,
            just_below=below,
        )


def require_forms(kind: Kind, parameters: Any, own: Sequence[str]) -> None:
    """Refuse a factor with no rates, and a claim that L23 could not apply to."""
    constants = _constants(parameters)
    for text in own:
        with naming(text):
            Tail(Scope(kind, parameters), constants, text)


def certify(
    kind: Kind, parameters: Any, own: Sequence[str], digits: int, affords: Affords = lambda _: True
) -> Certificate:
    """The kind's theorems and the user's claims, each from the least d that can be proved."""
    require_forms(kind, parameters, own)
    prover, claims = _Prover(kind, parameters, affords), []
    for question in questions(prover.scope, own):
        with naming(question.statement):
            claims.append(prover.prove(question))
    witness = Cases(tuple(Case(d, each) for d, each in sorted(prover.cases.items())))
    return Certificate(kind.name, parameters, digits, prover.constants, tuple(claims), witness)
