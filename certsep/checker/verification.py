"""The whole check: from a certificate to its obligations, and then to the outcome."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import gmpy2  # type: ignore[import-untyped]
import msgspec

from certsep.format.certificate import Certificate
from certsep.format.errors import FormatError
from certsep.format.kinds import suits_every_d
from certsep.format.kinds.depth import DepthParameters
from certsep.format.machine_checked import coq_theorem
from certsep.format.parts import Claim
from certsep.format.steps import Step, Steps, Working

from . import kinds
from .arithmetic.wide import Wide
from .bounds import Derived
from .claims import one_d
from .claims.evaluation import constants
from .claims.every_d import DIGITS, EveryD, costs
from .obligations import SHOWN_DIGITS, Unproved, confirm, require, within
from .planning import ask
from .plans import statement_digits
from .work import affordable


class Verification(msgspec.Struct, frozen=True):
    """The checker's outcome. It is true when the certificate is ok."""

    accepted: bool
    """Everything that the certificate states was confirmed."""
    ok: bool
    """It is accepted, and every claim but the separations is proved: from d = 2, if for all d."""
    findings: tuple[str, ...]
    """What was proved, a line each. Empty if the certificate is rejected."""
    problems: tuple[str, ...]
    """The first obligation that failed, or else the claims that keep it from being ok."""
    lemmas: dict[str, tuple[int, ...]] = {}
    """The lemmas that the checker applied, for each quantity's name and each claim's id."""
    name: str | None = None
    """The label of an accepted network. It claims nothing."""
    working: Working = Working({}, {})
    """The steps and the numbers that `explain` prints."""

    def __repr__(self) -> str:
        shown = (field for field in self.__struct_fields__ if field != "working")
        return f"Verification({', '.join(f'{field}={getattr(self, field)!r}' for field in shown)})"

    def __bool__(self) -> bool:
        return self.ok


class _Finding(NamedTuple):
    name: str
    words: str
    lemmas: Iterable[int]
    steps: tuple[Step, ...] = ()


def check(certificate: Certificate) -> Verification:
    """Re-prove a well-formed certificate. Raises `FormatError` if it is past a limit on work."""
    cases: dict[int, Steps] = {}
    prove = partial(_about_every_d, cases) if certificate.scope.every_d else _about_one_d
    try:
        with gmpy2.context():  # The caller's traps and flags neither matter nor change.
            one_d.confirm_ids(certificate.claims, certificate.scope)
            found = list(prove(certificate))
    except Unproved as error:
        return Verification(False, False, (), (str(error),))
    except ArithmeticError as error:
        return Verification(False, False, (), (f"witness: too coarse to compute with ({error})",))
    findings = f"about: {certificate.title}", *(finding.words for finding in found)
    lemmas = {finding.name: tuple(sorted(set(finding.lemmas))) for finding in found}
    problems = tuple(certificate.shortfalls)
    working = Working({finding.name: finding.steps for finding in found}, cases)
    return Verification(True, not problems, findings, problems, lemmas, certificate.name, working)


def require_affordable(certificate: Certificate) -> None:
    """Only count the work, and raise `FormatError` if `check` would refuse the file for it."""
    c = certificate
    try:
        with gmpy2.context():
            if c.scope.every_d:
                affordable(costs(c))
            else:
                digits, kind = max(c.digits, DIGITS), kinds.module(c.kind)
                affordable([kind.work(c.parameters, c.witness, digits, c.quantities)])
    except Unproved as error:
        raise FormatError(str(error)) from None


def require_in_reach(parameters: DepthParameters, digits: int) -> int:
    """The same for a depth file about one d with no witness or bounds yet. Returns the work."""
    with gmpy2.context():
        return affordable([kinds.module("depth").work(parameters, None, max(digits, DIGITS), {})])


def _confirmed(certificate: Certificate, derived: Mapping[str, Derived]) -> Iterator[_Finding]:
    for name, enclosure in certificate.quantities.items():
        require(name in derived, f"quantities.{name} does not follow from the witness")
        confirm(f"quantities.{name}", enclosure, derived[name].enclosure)
        words = f"{name} is in {enclosure.shortened(SHOWN_DIGITS)!s}"
        yield _Finding(name, words, derived[name].lemmas, derived[name].steps)


def _about(certificate: Certificate, claim: Claim, how: str, lemmas: Iterable[int]) -> _Finding:
    if theorem := coq_theorem(certificate, claim):
        how += f"; the statement is also proved in Coq, as {theorem}"
    return _Finding(claim.id, f"{claim.id}: {claim.statement}: {claim.verdict}{how}", lemmas)


def _about_one_d(certificate: Certificate) -> Iterator[_Finding]:
    """The cheap obligations come first: the claims, supposing that the quantities are right."""
    scope, stated, uses = certificate.scope, certificate.quantities, {}
    wide = Wide(ask(int, statement_digits, certificate.digits))
    known = {**constants(scope, wide), **stated}
    for claim in certificate.claims:
        with within(f"claims[{claim.id}]"):
            uses[claim.id] = one_d.prove(claim, scope, known, wide)
    digits, kind = max(certificate.digits, DIGITS), kinds.module(certificate.kind)
    derived = kind.derive(certificate.parameters, certificate.witness, digits, stated)
    yield from _confirmed(certificate, derived)
    for claim in certificate.claims:
        with within(f"claims[{claim.id}]"):
            factor = one_d.confirm_factor(claim, scope, derived)
        names, lemmas = uses[claim.id]
        lemmas += [lemma for name in names & derived.keys() for lemma in derived[name].lemmas]
        yield _about(certificate, claim, factor, lemmas)


def _about_every_d(used: dict[int, Steps], certificate: Certificate) -> Iterator[_Finding]:
    """It leaves the steps of the cases in `used`."""
    given, digits = certificate.parameters, max(certificate.digits, DIGITS)
    require(suits_every_d(given), "parameters: for every d, they must be the paper's")
    has_factor = certificate.kind == "depth" and given.centres
    require(not has_factor or given.factor.has_kappa, "parameters: the factor has no kappa")
    if certificate.format != "certsep/2":  # A released file is never refused for this.
        affordable(costs(certificate))
    own = kinds.module("depth").constants(given, digits) if has_factor else {}
    yield from _confirmed(certificate, own)
    cases = EveryD(certificate, own, Wide(ask(int, statement_digits, DIGITS)))
    for claim in certificate.claims:
        with within(f"claims[{claim.id}]"):
            lemmas, steps = cases.prove(claim)
        how = f" (cases below d = {claim.cutoff}, then a lemma)" if claim.cutoff else ""
        if claim.cutoff and claim.cutoff == claim.first_d:
            how = " (by a lemma)"
        if claim.just_below == "refuted":
            how += ", and refuted just below"
        yield _about(certificate, claim, how, lemmas)._replace(steps=steps)
    used |= cases.steps()
