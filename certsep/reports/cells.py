"""The cells of a table's row, by name, rounded outward."""

from decimal import Decimal

from ..format.certificate import Certificate
from ..format.decimals import downward, to_text, upward
from ..format.inequalities import Inequality, deciding_inequality
from .notation import DISTANCES
from .rounding import digits_to_show


def _digits(row: Certificate, least: int) -> int:
    """Enough that the row still shows why each claim is proved, and a factor above 1 as such."""
    digits = least
    for claim in row.claims:
        if claim.verdict == "proved" and row.kind != "kappa":
            inequality = deciding_inequality(claim.id, row.quantities, claim.threshold)
            digits = digits_to_show(inequality, digits)
        if claim.factor is not None:
            digits = digits_to_show(Inequality(claim.factor, ">", Decimal(1)), digits)
    return digits


def cells(row: Certificate, least_digits: int) -> dict[str, str]:
    """The bounds, thresholds, verdicts and factor of a certificate about κ or about one d."""
    digits = _digits(row, least_digits)
    down, up = downward(digits).plus, upward(digits).plus
    enclosures = {name: row.quantities[name] for name in DISTANCES.get(row.kind, row.quantities)}
    found = {} if row.d is None else {"d": str(row.d)}
    for claim in row.claims:
        if claim.threshold is not None:
            enclosures[f"{claim.id}_threshold"] = claim.threshold
            found[f"{claim.id}_verdict"] = claim.verdict
        elif row.kind != "kappa":
            found["separation_verdict"] = claim.verdict
        if claim.factor is not None:
            found["separation_factor"] = to_text(down(claim.factor))
    for name, enclosure in enclosures.items():
        found[f"{name}_lower"] = to_text(down(enclosure.lower))
        found[f"{name}_upper"] = to_text(up(enclosure.upper))
    return found
