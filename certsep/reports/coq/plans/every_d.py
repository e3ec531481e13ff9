"""For the claims about every d: a tail at each cut-off, and each case twice, rough and fine."""

import math
from collections import defaultdict
from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np
from msgspec.structs import replace

from ....format.certificate import Certificate
from ....format.decimals import downward, upward
from ....format.enclosure import Enclosure
from ....format.expressions import names
from ....format.limits import DEFAULT_DIGITS
from ....format.pairs import Factor
from ....format.parts import Bracket, Claim
from ....format.scope import FROM_D
from ..steps import Argument, Array, Earlier, Plan, Step
from . import constants, depth, features, own_depth

# Most cases are far from a tie. Each plan adds six digits to these.
_ROUGH_DIGITS, _FINE_DIGITS = 1, DEFAULT_DIGITS + 3
_TROUGH_DIGITS, _BITS = 6, 200
_L43_ROOM = Fraction(1531, 10**4)
# From here on, the parity pair's D₃ is above any one neuron's gap.
_FIRST_D_PAST_NEURONS = 16

Arguments = tuple[Argument, ...]


def _about(log: float) -> Enclosure:
    """A stand-in for an enclosure, from which a plan takes only a size."""
    size = upward(6).exp(Decimal.from_float(log))
    return Enclosure(size, size)


def _at(certificate: Certificate, d: int, **changes: Any) -> Certificate:
    """A stand-in for the file about one d."""
    return replace(certificate, parameters=replace(certificate.parameters, d=d), **changes)


def _choice(steps: dict[str, Step], name: str, count: int) -> list[Argument]:
    """The last arguments of a quantity's step, if it has one."""
    if name not in steps:
        return []
    arguments = steps[name].arguments[-count:]
    return [arguments if count > 1 else arguments[0]]


class _Pair:
    """How a module of Digits/Every is told about a tail and a case."""

    module: str
    lemmas: str | None = None
    head: Arguments = ()

    def __init__(self, certificate: Certificate) -> None:
        self.certificate = certificate

    def width(self, d: int, bits: int) -> tuple[int, Arguments]:
        """The bits that σ_d takes, and d with a bracket for it."""
        step = constants.scales(_at(self.certificate, d), bits)["sigma"]
        return step.bits, (d, *step.arguments[-2:])

    def tail(self, n: int) -> Step:
        """The rates from n on."""
        bits, width = self.width(n, _BITS)
        return Step(self.module, "tail", bits, (*self.head, *width, *self.for_tail(n)))

    def case(self, d: int, witness: Any, digits: int, wanted: Collection[str]) -> Step:
        """The ranges at d of the distances that are wanted."""
        one = _at(self.certificate, d, digits=digits, witness=witness)
        steps = self.steps(one, float(constants.sigma(one, 64)), wanted) if wanted else {}
        bits, width = self.width(d, max([64, *(step.bits for step in steps.values())]))
        return Step(self.module, "case", bits, (*self.head[:1], *width, *self.for_case(steps)))

    def steps(self, one: Certificate, sigma: float, wanted: Collection[str]) -> dict[str, Step]:
        """Those of the file about one d."""
        raise NotImplementedError

    def for_case(self, steps: dict[str, Step]) -> Arguments:
        """The last arguments of `case'`."""
        raise NotImplementedError

    def for_tail(self, n: int) -> Arguments:
        """The last arguments of `tail'`."""
        return ()


class _Parity(_Pair):
    module, lemmas = "Digits.Every.Parity", "Digits.Every.Depth"

    def steps(self, one: Certificate, sigma: float, wanted: Collection[str]) -> dict[str, Step]:
        least = _about(-100 if one.parameters.d < _FIRST_D_PAST_NEURONS else 0)
        one = replace(one, quantities={"three_layer": least} if "three_layer" in wanted else {})
        return depth.distances(one, one.parameters, one.witness, sigma)

    def for_case(self, steps: dict[str, Step]) -> Arguments:
        return _choice(steps, "two_layer", 4), _choice(steps, "three_layer", 4)


def _log_alternating(factor: Factor, d: int, sigma: float) -> float:
    """About the log of L6.2's bound on D₂."""
    centres = np.array([float(c - factor.middle) for c in factor.centres])
    s = sigma * math.sqrt(d)
    step = 0.5 / math.sqrt(d * centres[-1] ** 2 + s * s)
    u = np.arange(step / 2, min((math.sqrt(d) + 9) / s, 1e5 * step), step)
    sizes = abs(np.exp(1j * np.outer(u, centres)) @ np.array(factor.masses, float)) + 1e-300
    logs = d * np.log(sizes) - (s * u) ** 2 / 2 - 2 * np.log(u)
    return float(np.logaddexp.reduce(logs)) + math.log(2 / math.pi * step / math.sqrt(d))


class _Own(_Pair):
    module, head = "Digits.Every.Own", (Array("factor"), Earlier("kappa"))

    def __init__(self, certificate: Certificate) -> None:
        super().__init__(certificate)
        self.factor = factor = certificate.parameters.factor
        self.shape = *own_depth.crossings(factor), *own_depth.ceiling(factor)

    def steps(self, one: Certificate, sigma: float, wanted: Collection[str]) -> dict[str, Step]:
        size = _about(_log_alternating(self.factor, one.parameters.d, sigma))
        one = replace(one, quantities=dict.fromkeys({"two_layer", *wanted}, size))
        return own_depth.plan(one, sigma)

    def for_case(self, steps: dict[str, Step]) -> Arguments:
        whole: Any = _choice(steps, "three_layer", 8)
        three: Any = [(clip, far, cut, neurons) for clip, _, _, far, cut, neurons, _, _ in whole]
        return *self.shape, _choice(steps, "two_layer", 4), three

    def for_tail(self, n: int) -> Arguments:
        neighbours = pairwise(zip(*self.factor, strict=True))
        return *self.shape, min(e - c for (c, w), (e, v) in neighbours if w * v < 0) / 2 - _L43_ROOM


class _Sine(_Pair):
    module, lemmas = "Digits.Every.Sine", "Digits.Every.Features"

    def steps(self, one: Certificate, sigma: float, wanted: Collection[str]) -> dict[str, Step]:
        d, witness = one.parameters.d, one.witness
        if witness.trough and one.digits == _ROUGH_DIGITS:
            down, up = downward(_TROUGH_DIGITS), upward(_TROUGH_DIGITS)
            ends = down.next_minus(witness.trough.lower), up.next_plus(witness.trough.upper)
            witness = replace(witness, trough=Bracket(*ends))
        # D_H is less than L49's bound by a power of d.
        kernel = _about((d - 2) / 4 * math.log(sigma**2 / (2 * math.e)) - math.log(20 * d))
        sizes = dict.fromkeys(("two_layer", "two_layer_with_bias"), _about(-2 * math.log(d)))
        sizes |= {name: kernel for name in ("mmd", "ntk") if name in wanted}
        steps = features.plan(replace(one, quantities=sizes, witness=witness), sigma)
        if "two_layer_with_bias" in wanted:
            wanted = {*wanted, "two_layer"}
        # A witness with no trough gives no step that a case can take.
        return {k: step for k, step in steps.items() if k in wanted and step.name != "shallow"}

    def for_case(self, steps: dict[str, Step]) -> Arguments:
        counts = {"two_layer": 3, "two_layer_with_bias": 1, "mmd": 2, "ntk": 2}
        return tuple(_choice(steps, *each) for each in counts.items())

    def for_tail(self, n: int) -> Arguments:
        return (constants.sigma(_at(self.certificate, n), _BITS) * (1 + Fraction(1, 2**150)),)


def _evidence(pair: _Pair, claims: list[Claim]) -> Step:
    certificate, wanted = pair.certificate, defaultdict[int, set[str]](set)
    scope = certificate.scope
    for claim in claims:
        left, _, right = scope.read(claim.statement.partition(FROM_D)[0])
        named = (names(left) | names(right)).intersection(scope.kind.distances)
        for d in claim.dimensions:
            wanted[d] |= named
    cases = [case for case in certificate.witness.cases if case.d in wanted]
    tails: list[Argument] = [pair.tail(n) for n in sorted({c.cutoff or 0 for c in claims})]
    rough, fine = (
        list[Argument](pair.case(case.d, case.witness, digits, wanted[case.d]) for case in cases)
        for digits in (_ROUGH_DIGITS, _FINE_DIGITS)
    )
    return Step(pair.module, "evidence", _BITS, (*pair.head, tails, rough, fine))


def plan(certificate: Certificate, kappa: dict[str, Step], max_d: int) -> Plan:
    """The paper's standard claims are theorems. Any other needs a cut-off of at most `max_d`."""
    is_own = bool(getattr(certificate.parameters, "centres", None))
    pair = (_Own if is_own else _Parity if certificate.kind == "depth" else _Sine)(certificate)
    others = [c for c in certificate.claims if c.cutoff and (is_own or c.is_own)]
    reached = [c for c in others if (c.cutoff or 0) <= max_d and (kappa or not is_own)]
    try:
        evidence = _evidence(pair, reached) if reached else None
    except (ArithmeticError, ValueError):  # Plans work in floats, which extreme files can defeat.
        evidence, reached = None, []
    covered = tuple(c.id for c in certificate.claims if c in reached or c not in others)
    return Plan(kappa, _BITS, pair.lemmas, covered, evidence)
