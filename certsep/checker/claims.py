"""The claims about κ and about one d: what they must say, and which verdict follows."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from certsep.format.decimals import EXACT, downward, to_text
from certsep.format.enclosure import Enclosure
from certsep.format.errors import quoted
from certsep.format.parts import Claim

from .constants import kappa
from .interval import Interval, Precision
from .obligations import SHOWN_DIGITS, confirm, require

Quantities = Mapping[str, Enclosure]
EIGHTH = Fraction(1, 8)
# The larger and the smaller quantity of each separation.
SEPARATIONS = {
    "depth.separation": ("three_layer", "two_layer"),
    "features.separation": ("two_layer", "mmd"),
}


class Expected(NamedTuple):
    """A claim as the format states it, and the value of its right side if it has a threshold."""

    statement: str
    lemmas: Iterable[int]
    threshold: Interval | None = None


def kappa_claims() -> dict[str, Expected]:
    statement = "max abs(cos(x)*sin(2*x)) = kappa, attained at x = maximiser"
    return {"kappa.maximum": Expected(statement, [1])}


def depth_claims(
    d: int, x0: Fraction, epsilon: Fraction, precision: Precision
) -> dict[str, Expected]:
    statement = "D3 >= (2 - 8*epsilon)/((64/x0 + 1)*d^2 + 64*d/x0 + 1)"
    if x0 == epsilon == EIGHTH:
        statement = "D3 >= 1/(513*d^2 + 512*d + 1)"
    least = precision((2 - 8 * epsilon) / ((64 / x0 + 1) * d * d + 64 * d / x0 + 1))
    most = kappa(precision) ** d * d * d
    return {
        "theorem4.two_layer": Expected("D2 <= kappa^d*d^2", [1, 4, 5], most),
        "theorem4.three_layer": Expected(statement, [2, 3, 10, 11], least),
        "depth.separation": Expected("D3 > D2", range(1, 13)),
    }


def features_claims(d: int, precision: Precision) -> dict[str, Expected]:
    least = 1 / (2 * d * precision(d).log())
    most = d * (-((precision(d).sqrt() - 1) ** 2) / 16).exp()
    statement = "DH <= d*exp(-(sqrt(d) - 1)^2/16)"
    return {
        "proposition5": Expected("D2b >= 1/(2*d*log(d))", [2, 14, 15, 16, 17], least),
        "theorem2.mmd": Expected(statement, [2, 4, 16, 18, 19, 20], most),
        "features.separation": Expected("D2 > DH", [2, 4, *range(14, 21)]),
    }


def by_id(claims: Iterable[Claim], ids: Collection[str]) -> dict[str, Claim]:
    """The file's claims in the order of `ids`, which it must hold once each, with no other."""
    found: dict[str, Claim] = {}
    for claim in claims:
        require(claim.id in ids, f"claims: {quoted(claim.id)} is not a claim of this kind")
        require(claim.id not in found, f"claims: {quoted(claim.id)} appears twice")
        found[claim.id] = claim
    for name in ids:
        require(name in found, f"claims: {name} is missing")
    return {name: found[name] for name in ids}


def confirm_wording(claim: Claim, statement: str, lemmas: Iterable[int], fields: set[str]) -> None:
    """The claim must have this statement, these lemmas, and just these optional fields."""
    where, names = f"claims[{claim.id}]", tuple(f"L{number}" for number in lemmas)
    require(claim.statement == statement, f"{where}.statement must be '{statement}'")
    require(claim.lemmas == names, f"{where}.lemmas must be {', '.join(names)}")
    for field in ("threshold", "factor", "constant", "first_d", "cutoff"):
        present = getattr(claim, field) is not None
        require(present or field not in fields, f"{where}.{field} is missing")
        require(not present or field in fields, f"{where}.{field} does not belong to this claim")


def _verdict(claim: Claim, q: Quantities) -> str:
    """The format's table of verdicts. Decimals compare exactly."""
    match claim.id, claim.threshold:
        case "kappa.maximum", None:
            proved, refuted = True, False
        case "theorem4.two_layer", Enclosure() as t:
            proved = q["two_layer_closed_form"].upper <= t.lower
            refuted = q["two_layer"].lower > t.upper
        case "theorem4.three_layer", Enclosure() as t:
            proved = q["network_gap"].lower >= EXACT.multiply(t.upper, q["path_norm"].upper)
            refuted = q["three_layer"].upper < t.lower
        case "proposition5", Enclosure() as t:
            proved = q["two_layer_with_bias"].lower >= t.upper
            refuted = q["two_layer_with_bias"].upper < t.lower
        case "theorem2.mmd", Enclosure() as t:
            proved, refuted = q["mmd"].upper <= t.lower, q["mmd"].lower > t.upper
        case _:
            large, small = (q[name] for name in SEPARATIONS[claim.id])
            proved, refuted = large.lower > small.upper, large.upper <= small.lower
    return "proved" if proved else "refuted" if refuted else "undecided"


def confirm_claim(claim: Claim, expected: Expected, stated: Quantities) -> None:
    """All of a claim but its factor, supposing that the file's quantities are right."""
    where = f"claims[{claim.id}]"
    fields = set() if expected.threshold is None else {"threshold"}
    if claim.id in SEPARATIONS and claim.verdict == "proved":
        fields = {"factor"}
    confirm_wording(claim, expected.statement, expected.lemmas, fields)
    if claim.threshold is not None and expected.threshold is not None:
        confirm(f"{where}.threshold", claim.threshold, expected.threshold.enclosure())
    verdict = _verdict(claim, stated)
    require(claim.verdict == verdict, f"{where}.verdict must be '{verdict}', by the file's bounds")


def confirm_factor(claim: Claim, derived: Quantities) -> str:
    """The factor, if there is one. Returns the words for it."""
    if claim.factor is None:
        return ""
    where, (large, small) = f"claims[{claim.id}].factor", SEPARATIONS[claim.id]
    product = EXACT.multiply(claim.factor, derived[small].upper)
    require(claim.factor >= 1, f"{where} must be at least 1")
    require(product <= derived[large].lower, f"{where} is larger than the checker can confirm")
    return f", by a factor of at least {to_text(downward(SHOWN_DIGITS).plus(claim.factor))}"
