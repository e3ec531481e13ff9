"""The claims about every d: each is a range of cases, and a tail from its cut-off on."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from certsep.format.parts import Claim, DepthCase, FeaturesCase

from . import tails
from .claims import EIGHTH, Quantities, by_id, confirm_wording
from .constants import kappa
from .depth import depth_quantities
from .features import features_quantities
from .interval import Interval, Precision
from .obligations import Unproved, require

DIGITS = 30
TWO_LAYER_RATE, THREE_LAYER_RATE = "depth.two_layer_rate", "depth.three_layer_rate"


class Rule(NamedTuple):
    """A row of the format's table. `uses` lists the rates that its tail rests on (L23)."""

    statement: str
    lemmas: Iterable[int]
    uses: tuple[str, ...] = ()


DEPTH_RULES = {
    TWO_LAYER_RATE: Rule("D2 <= {c}*kappa^d/d", [1, 4, 5, 21]),
    "theorem4.two_layer": Rule("D2 <= kappa^d*d^2", [1, 4, 5, 21, 23], (TWO_LAYER_RATE,)),
    THREE_LAYER_RATE: Rule("D3 >= {c}/d^(3/2)", [2, 3, 10, 11, 12, 22]),
    "theorem4.three_layer": Rule(
        "D3 >= 1/(513*d^2 + 512*d + 1)", [2, 3, 10, 11, 12, 22, 23], (THREE_LAYER_RATE,)
    ),
    "depth.separation": Rule(
        "D3 > D2", [*range(1, 13), 21, 22, 23], (TWO_LAYER_RATE, THREE_LAYER_RATE)
    ),
}
FEATURES_RULES = {
    "proposition5": Rule("D2b >= {c}/(d*log(d))", [2, 14, 15, 16, 17, 24]),
    "theorem2.mmd": Rule("DH <= {c}*d*exp(-(sqrt(d) - 1)^2/16)", [2, 4, 16, 18, 19, 20, 25]),
}


class Theorem(NamedTuple):
    """A claim whose wording is confirmed. Its constant is 1 if the statement has none."""

    statement: str
    c: Fraction
    first_d: int
    cutoff: int


def _theorem(claim: Claim, rule: Rule) -> Theorem:
    where, c = f"claims[{claim.id}]", Fraction(1) if claim.constant is None else claim.constant
    if claim.first_d is None or claim.cutoff is None:
        raise Unproved(f"{where} needs both first_d and cutoff")
    statement = rule.statement.format(c=c if c.denominator == 1 else f"({c})")
    statement += f" for all d >= {claim.first_d}"
    fields = {"first_d", "cutoff"} | ({"constant"} if "{c}" in rule.statement else set())
    confirm_wording(claim, statement, rule.lemmas, fields)
    require(claim.verdict == "proved", f"{where}.verdict must be 'proved'")
    require(claim.first_d <= claim.cutoff, f"{where}.first_d must be at most its cutoff")
    require(c > 0, f"{where}.constant must be positive")
    require(claim.id != "proposition5" or 2 * c >= 1, f"{where}.constant must be at least 1/2")
    require(claim.id != "theorem2.mmd" or c <= 1, f"{where}.constant must be at most 1")
    return Theorem(statement, c, claim.first_d, claim.cutoff)


def _derive(case: DepthCase | FeaturesCase) -> Quantities:
    try:
        if isinstance(case, DepthCase):
            return depth_quantities(case.d, EIGHTH, EIGHTH, case.witness, DIGITS)
        return features_quantities(case.d, case.witness, DIGITS)
    except Unproved as error:
        raise Unproved(f"witness.cases[d = {case.d}]: {error}") from None


def _case_holds(name: str, c: Fraction, d: int, q: Quantities, precision: Precision) -> bool:
    root = precision(d).sqrt()
    match name:
        case "depth.two_layer_rate":
            return precision(q["two_layer_closed_form"].upper) <= kappa(precision) ** d * c / d
        case "theorem4.two_layer":
            return precision(q["two_layer_closed_form"].upper) <= kappa(precision) ** d * d * d
        case "depth.three_layer_rate":
            return precision(q["three_layer"].lower) >= c / (d * root)
        case "theorem4.three_layer":
            return precision(q["three_layer"].lower) >= Fraction(1, 513 * d * d + 512 * d + 1)
        case "depth.separation":
            return q["three_layer"].lower > q["two_layer"].upper
        case "proposition5":
            return precision(q["two_layer_with_bias"].lower) >= c / (d * precision(d).log())
        case "theorem2.mmd":
            return precision(q["mmd"].upper) <= (-((root - 1) ** 2) / 16).exp() * d * c
    return False


def _tail_holds(name: str, theorems: Mapping[str, Theorem], sigma: Interval) -> bool:
    """Whether the tail lemma applies at the claim's cut-off N, where σ_N is `sigma`."""
    n, c = theorems[name].cutoff, theorems[name].c
    match name:
        case "depth.two_layer_rate":
            return tails.two_layer_rate(n, c, sigma.precision)
        case "theorem4.two_layer":
            return tails.two_layer_theorem(n, theorems[TWO_LAYER_RATE].c)
        case "depth.three_layer_rate":
            return tails.three_layer_rate(n, c, sigma)
        case "theorem4.three_layer":
            return tails.three_layer_theorem(n, theorems[THREE_LAYER_RATE].c)
        case "depth.separation":
            return tails.separation(n, theorems[TWO_LAYER_RATE].c, theorems[THREE_LAYER_RATE].c)
        case "proposition5":
            return tails.with_bias_rate(n, c, sigma)
        case "theorem2.mmd":
            return tails.mmd_rate(n, c, sigma.precision)
    return False


def confirm_every_d(
    claims: Iterable[Claim], rules: Mapping[str, Rule], cases: Sequence[DepthCase | FeaturesCase]
) -> list[str]:
    """Prove each claim, and return a line for each."""
    theorems = {name: _theorem(claim, rules[name]) for name, claim in by_id(claims, rules).items()}
    dimensions = {case.d for case in cases}
    require(len(dimensions) == len(cases), "witness.cases holds a dimension twice")
    for name, (_, _, first_d, cutoff) in theorems.items():
        for d in range(first_d, cutoff + 1):
            require(d in dimensions, f"witness.cases has no case d = {d}, which {name} needs")
        for rate in rules[name].uses:
            problem = f"claims[{name}].cutoff is below the first_d of {rate} (L23)"
            require(theorems[rate].first_d <= cutoff, problem)

    derived, precision = {case.d: _derive(case) for case in cases}, Precision(DIGITS)
    findings = []
    for name, (statement, c, first_d, cutoff) in theorems.items():
        for d in range(first_d, cutoff + 1):
            problem = f"claims[{name}].statement cannot be confirmed at d = {d}"
            require(_case_holds(name, c, d, derived[d], precision), problem)
        bracket = derived[cutoff]["sigma"]
        sigma = precision(bracket.lower).up_to(precision(bracket.upper))
        problem = f"claims[{name}].cutoff: the tail lemma is not shown to apply at d = {cutoff}"
        require(_tail_holds(name, theorems, sigma), problem)
        findings.append(f"{name}: {statement}: proved (cases to d = {cutoff}, then a lemma)")
    return findings
