"""The claims about every d: each is a range of cases, and a tail from its cut-off on (L23)."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from itertools import product

from msgspec.structs import replace

from certsep.format.certificate import Certificate
from certsep.format.enclosure import Enclosure
from certsep.format.expressions import symbols
from certsep.format.pairs import PAPER_FACTOR
from certsep.format.parts import Claim
from certsep.format.scope import FROM_D, Scope
from certsep.format.steps import Step, Steps
from certsep.format.terms import Quotient

from .. import kinds
from ..arithmetic.interval import Interval, Precision
from ..arithmetic.wide import Wide
from ..bounds import Bound, Derived, by
from ..objects import factor_of
from ..obligations import Unproved, require, within
from .evaluation import constants, decide, evaluate, named
from .one_d import confirm_fields
from .rates import RATES, Rate, Start, does_not_increase

DIGITS = 30
# The work of one symbol of a statement in one case, if its numbers are as long as they may be.
SYMBOL_WORK = 200


def _text(claim: Claim) -> str:
    return claim.statement.removesuffix(f"{FROM_D}{claim.first_d}")


def costs(certificate: Certificate) -> Iterator[int]:
    """The work of each claim, and then of each case that one uses."""
    cases, kind = certificate.witness.cases, kinds.module(certificate.kind)
    spans = [claim.dimensions for claim in certificate.claims]
    for claim, span in zip(certificate.claims, spans, strict=True):
        yield SYMBOL_WORK * symbols(_text(claim)) * (1 + sum(case.d in span for case in cases))
    for case in cases:
        if any(case.d in span for span in spans):
            with within(f"witness.cases[d = {case.d}]"):
                yield kind.work(replace(certificate.parameters, d=case.d), case.witness, DIGITS, {})


class EveryD:
    """A file's cases. Each is derived, and its witness confirmed, when a claim first uses it."""

    def __init__(self, certificate: Certificate, own: Mapping[str, Derived], wide: Wide) -> None:
        self.scope, self.parameters, self.wide = certificate.scope, certificate.parameters, wide
        self.own, self.witnesses = own, {case.d: case.witness for case in certificate.witness.cases}
        require(
            len(self.witnesses) == len(certificate.witness.cases), "witness.cases has a d twice"
        )
        self.constants = constants(self.scope, wide) | {k: x.enclosure for k, x in own.items()}
        self._cases: dict[int, Mapping[str, Derived]] = {}

    def case(self, d: int) -> Mapping[str, Derived]:
        require(d in self.witnesses, f"witness.cases has no case d = {d}")
        if d not in self._cases:
            with within(f"witness.cases[d = {d}]"):
                given, kind = replace(self.parameters, d=d), kinds.module(self.scope.kind.name)
                self._cases[d] = {**kind.derive(given, self.witnesses[d], DIGITS, {}), **self.own}
        return self._cases[d]

    def steps(self) -> dict[int, Steps]:
        """Those of each case that was used."""
        return {d: {name: x.steps for name, x in case.items()} for d, case in self._cases.items()}

    def _at(self, d: int) -> Scope:
        return Scope(self.scope.kind, replace(self.parameters, d=d))

    def _verdict(
        self, text: str, d: int, values: Mapping[str, Enclosure]
    ) -> tuple[str, dict[str, Interval]]:
        """With the two sides."""
        statement, known = self._at(d).read(text), {**self.constants, **values}
        left, right = (evaluate(side, known, self.wide) for side in statement[::2])
        return decide(statement, left, right), {"left": left, "right": right}

    def _confirm_case(self, text: str, d: int, verdict: str) -> Bound:
        """Its lemmas are those of the quantities that the statement names, or else its fact."""
        case = self.case(d)
        found, sides = self._verdict(text, d, {k: x.enclosure for k, x in case.items()})
        if found == verdict:
            names = named(self.scope.read(text)) & case.keys()
            lemmas = {lemma for name in names for lemma in case[name].lemmas}
            return by("case", self.wide(d), (), **sides)._replace(lemmas=lemmas)
        fact = self._at(d).lemma_stating(text, verdict)
        require(fact is not None, f"it is not {verdict} at d = {d}")
        return by("fact", self.wide(d), {fact or 0})

    def _confirm_rates(self, text: str, n: int, rates: Mapping[str, Rate]) -> list[Bound]:
        """L23.2, with these rates."""
        scope, wide, shapes, found = self.scope, self.wide, {}, []
        # A distance that cancels may be any positive number.
        values = dict.fromkeys(scope.kind.distances, wide(1).enclosure())
        value = partial(evaluate, values=self.constants, wide=wide)
        quotient, log_ratios = Quotient(scope.read(text), scope.kind.distances), wide(0)
        for name, (lemmas, constant, shape, ratio, numbers) in rates.items():
            require(constant > 0, f"L{lemmas[0]} gives no rate from d = {n}")
            shapes[name], at_n = (each.read(f"{shape} > 0").left for each in (scope, self._at(n)))
            bound = wide(constant) * value(at_n) * wide(ratio) ** n
            values[name], exponent = bound.enclosure(), quotient.exponents[name]
            log_ratios += wide(ratio).log() * exponent
            rule = f"{name} {'<=' if exponent > 0 else '>='} C*{shape}{'*q^d' * ('q' in numbers)}"
            found.append(by(rule, bound, lemmas, **numbers, C=constant))
        *exponents, factors = quotient.growth(shapes)
        require(all(value(c) > 0 for c in factors), "a constant factor may not be positive")
        p, r, log_q = map(value, exponents)
        log_q += log_ratios
        require(does_not_increase(p, r, log_q, n), f"its tail may increase past d = {n} (L23)")
        verdict, sides = self._verdict(text, n, values)
        require(verdict == "proved", f"the rates fail at d = {n} (L23)")
        return [*found, by("tail", wide(n), {23}, p=p, r=r, log_q=log_q, **sides)]

    def _confirm_tail(self, text: str, n: int) -> list[Bound]:
        """Try each choice of rates, until one serves."""
        kind, precision, choices = self.scope.kind, Precision(self.wide.digits), {}
        for name, exponent in Quotient(self.scope.read(text), kind.distances).exponents.items():
            key = kind.name, name, "above" if exponent > 0 else "below"
            require(key in RATES, f"no rate bounds {name} from {key[2]}")
            choices[name] = RATES[key]
        kappa = self.constants["kappa"]
        factor = factor_of(getattr(self.parameters, "factor", PAPER_FACTOR))
        start = Start(n, precision, factor, precision(kappa.lower).up_to(precision(kappa.upper)))
        problems = []
        for choice in product(*choices.values()):
            try:
                rates = {name: rate(start) for name, rate in zip(choices, choice, strict=True)}
                return self._confirm_rates(text, n, rates)
            except Unproved as problem:
                problems.append(str(problem))
        raise Unproved(", and with other rates, ".join(dict.fromkeys(problems)))

    def prove(self, claim: Claim) -> tuple[Collection[int], tuple[Step, ...]]:
        """Confirm a claim whose wording is confirmed. Return its lemmas and its steps."""
        require(claim.verdict != "refuted", "the verdict must be 'proved' or 'undecided'")
        if claim.verdict == "undecided":
            confirm_fields(claim, ())
            self.scope.read(claim.statement)
            return (), ()
        confirm_fields(claim, ("first_d", "cutoff"), ("just_below",))
        first_d, cutoff, text = claim.first_d or 0, claim.cutoff or 0, _text(claim)
        require(first_d <= cutoff, "first_d must be at most the cutoff")
        lemmas = {
            n
            for name in named(self.scope.read(text)) & self.own.keys()
            for n in self.own[name].lemmas
        }
        found = [
            self._confirm_case(text, d, "proved" if d >= first_d else "refuted")
            for d in claim.dimensions
        ]
        if lemma := self.scope.lemma_stating(text):
            lemmas.add(lemma)
        else:
            found += self._confirm_tail(self.scope.tail(text), cutoff)
        steps = tuple(step for each in found for step in each.steps)
        return lemmas.union(*(each.lemmas for each in found)), steps
