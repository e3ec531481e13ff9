"""What every claim must look like, and the proof of a claim about κ or about one d."""

from collections.abc import Collection, Mapping, Sequence

from certsep.format.decimals import EXACT, downward, to_text
from certsep.format.enclosure import Enclosure
from certsep.format.errors import quoted
from certsep.format.parts import Claim
from certsep.format.scope import FROM_D, Scope

from ..arithmetic.wide import Wide
from ..bounds import Derived
from ..obligations import SHOWN_DIGITS, confirm, require
from .evaluation import decide, evaluate, named

_FIELDS = ("left", "threshold", "factor", "first_d", "cutoff", "just_below")


def confirm_ids(claims: Sequence[Claim], scope: Scope) -> None:
    """Each claim is a user's own, or a standard one in its own words. None is missing."""
    ids = [claim.id for claim in claims]
    for claim in claims:
        standard, where = scope.standards.get(claim.id), f"claims[{claim.id}]"
        require(bool(standard or claim.is_own), f"claims: {quoted(claim.id)} does not apply here")
        require(ids.count(claim.id) == 1, f"claims: {claim.id} appears twice")
        start = "" if claim.first_d is None else f"{FROM_D}{claim.first_d}"
        text = (standard.statement if standard else claim.statement.removesuffix(start)) + start
        require(claim.statement == text, f"{where}.statement must be {quoted(text, 100)}")
        constant = standard.constant if standard else None
        require(claim.constant == constant, f"{where}.constant must be {constant or 'absent'}")
    for name, standard in scope.standards.items():
        require(standard.optional or name in ids, f"claims: {name} is missing")


def confirm_fields(claim: Claim, needed: Collection[str], allowed: Collection[str] = ()) -> None:
    for field in _FIELDS:
        if getattr(claim, field) is None:
            require(field not in needed, f"{field} is missing")
        else:
            require(field in needed or field in allowed, f"{field} does not belong to this claim")


def prove(
    claim: Claim, scope: Scope, known: Mapping[str, Enclosure], wide: Wide
) -> tuple[set[str], list[int]]:
    """All of a claim but its factor, if `known` is true. Return the names and lemmas it uses."""
    standard, decided = scope.standards.get(claim.id), claim.verdict != "undecided"
    if standard and standard.lemma:
        confirm_fields(claim, ())
        require(claim.verdict != "refuted", f"the verdict is 'refuted', against L{standard.lemma}")
        return set(), [standard.lemma]
    statement = scope.read(claim.statement)
    sides = {"left": statement.left, "threshold": statement.right}
    fields = [field for field, side in sides.items() if not scope.is_quantity(side)]
    factor = ["factor"] if standard and standard.separation and claim.verdict == "proved" else []
    confirm_fields(claim, [*fields, *factor] if decided else (), fields)
    values = []
    for field, side in sides.items():
        bounds = getattr(claim, field)
        if decided or bounds is not None:
            values.append(evaluate(side, known, wide))
        if bounds is not None:
            confirm(field, bounds, values[-1].enclosure())
            values[-1] = wide(bounds)
    if not decided:
        return set(), []
    if decide(statement, *values) == claim.verdict:
        uses_l1 = "kappa" in named(statement) and not scope.is_quantity("kappa")
        return named(statement), [1] if uses_l1 else []
    lemma = scope.lemma_stating(claim.statement, claim.verdict)
    require(lemma is not None, f"the verdict '{claim.verdict}' does not follow from the bounds")
    return set(), [lemma or 0]


def confirm_factor(claim: Claim, scope: Scope, derived: Mapping[str, Derived]) -> str:
    """The factor of a separation "large > small", if it has one. Return the words for it."""
    if claim.factor is None:
        return ""
    large, _, small = scope.read(claim.statement)
    product = EXACT.multiply(claim.factor, derived[str(small)].enclosure.upper)
    require(claim.factor >= 1, "factor must be at least 1")
    require(product <= derived[str(large)].enclosure.lower, "factor cannot be confirmed")
    return f", by a factor of at least {to_text(downward(SHOWN_DIGITS).plus(claim.factor))}"
