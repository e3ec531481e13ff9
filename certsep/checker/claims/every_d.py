"""The claims about every d: each is a range of cases, and a tail from its cut-off on (L23)."""

from collections.abc import Collection, Mapping
from functools import partial
from itertools import product

from msgspec.structs import replace

from certsep.format.certificate import Certificate
from certsep.format.enclosure import Enclosure
from certsep.format.kinds import suits_every_d
from certsep.format.parts import Claim
from certsep.format.scope import FROM_D, Scope
from certsep.format.terms import Quotient

from ..arithmetic.interval import Precision
from ..arithmetic.wide import Wide
from ..kinds import derive
from ..obligations import Derived, Unproved, require, within
from .evaluation import decide, evaluate, named
from .one_d import confirm_fields
from .rates import RATES, Rate, does_not_increase

DIGITS = 30


class EveryD:
    """The cases of a file, each with its witness confirmed."""

    def __init__(self, certificate: Certificate, wide: Wide) -> None:
        self.scope, self.parameters, self.wide = certificate.scope, certificate.parameters, wide
        require(suits_every_d(self.parameters), "parameters: for every d, they must be the paper's")
        self.cases: dict[int, Mapping[str, Derived]] = {}
        for case in certificate.witness.cases:
            require(case.d not in self.cases, f"witness.cases holds d = {case.d} twice")
            with within(f"witness.cases[d = {case.d}]"):
                parameters = replace(self.parameters, d=case.d)
                self.cases[case.d] = derive(certificate.kind, parameters, case.witness, DIGITS, {})

    def _verdict(self, text: str, d: int, values: Mapping[str, Enclosure]) -> str:
        statement = Scope(self.scope.kind, replace(self.parameters, d=d)).read(text)
        left, right = (evaluate(side, values, self.wide) for side in statement[::2])
        return decide(statement, left, right)

    def _confirm_case(self, text: str, d: int, verdict: str) -> set[int]:
        """Return the lemmas of the quantities that the statement names."""
        require(d in self.cases, f"witness.cases has no case d = {d}")
        case, names = self.cases[d], named(self.scope.read(text))
        values = {name: each.enclosure for name, each in case.items()}
        require(self._verdict(text, d, values) == verdict, f"it is not {verdict} at d = {d}")
        return {lemma for name in names & case.keys() for lemma in case[name].lemmas}

    def _confirm_rates(self, text: str, n: int, quotient: Quotient, rates: list[Rate]) -> None:
        """L23.2, with one rate for each distance in the quotient."""
        scope, wide, shapes = self.scope, self.wide, {}
        # A distance that cancels may be any positive number.
        values = dict.fromkeys(scope.kind.distances, wide(1).enclosure())
        log_ratios, precision = wide(0), Precision(wide.digits)
        for (name, exponent), rate in zip(quotient.exponents.items(), rates, strict=True):
            c, ratio = wide(rate.constant(n, precision)), wide(rate.ratio(n, precision))
            require(c > 0, f"L{rate.lemma} gives no rate from d = {n}")
            shapes[name] = scope.read(f"{rate.shape} > 0").left
            shape = evaluate(shapes[name], {"d": wide(n).enclosure()}, wide)
            values[name] = (c * shape * ratio**n).enclosure()
            log_ratios += ratio.log() * exponent
        *exponents, constants = quotient.growth(shapes)
        value = partial(evaluate, values={}, wide=wide)
        require(all(value(c) > 0 for c in constants), "a constant factor may not be positive")
        p, r, log_q = map(value, exponents)
        holds = does_not_increase(p, r, log_q + log_ratios, n)
        require(holds, f"its tail may increase past d = {n} (L23)")
        require(self._verdict(text, n, values) == "proved", f"the rates fail at d = {n} (L23)")

    def _confirm_tail(self, text: str, n: int) -> set[int]:
        """Try each choice of rates. Return the lemmas of the first that serves."""
        quotient, choices = Quotient(self.scope.read(text), self.scope.kind.distances), []
        for name, exponent in quotient.exponents.items():
            key = self.scope.kind.name, name, "above" if exponent > 0 else "below"
            require(key in RATES, f"no rate bounds {name} from {key[2]}")
            choices.append(RATES[key])
        problems = []
        for rates in product(*choices):
            try:
                self._confirm_rates(text, n, quotient, list(rates))
                return {23, *(rate.lemma for rate in rates)}
            except Unproved as problem:
                problems.append(str(problem))
        raise Unproved(", and with other rates, ".join(dict.fromkeys(problems)))

    def prove(self, claim: Claim) -> Collection[int]:
        """Confirm a claim whose wording is confirmed. Return the lemmas that it uses."""
        require(claim.verdict != "refuted", "the verdict must be 'proved' or 'undecided'")
        if claim.verdict == "undecided":
            confirm_fields(claim, ())
            self.scope.read(claim.statement)
            return ()
        confirm_fields(claim, ("first_d", "cutoff"), ("just_below",))
        first_d, cutoff = claim.first_d or 0, claim.cutoff or 0
        text = claim.statement.removesuffix(f"{FROM_D}{first_d}")
        require(first_d <= cutoff, "first_d must be at most the cutoff")
        if claim.just_below == "refuted":
            self._confirm_case(text, first_d - 1, "refuted")
        lemmas: set[int] = set()
        for d in range(first_d, cutoff):
            lemmas |= self._confirm_case(text, d, "proved")
        if lemma := self.scope.lemma_stating(text):
            return lemmas | {lemma}
        return lemmas | self._confirm_tail(self.scope.tail(text), cutoff)
