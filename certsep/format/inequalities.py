"""The two sides that decide each claim about one d, from a certificate's rounded bounds.

The prover and the reports share this. The checker states the same rules in its own code.
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal, NamedTuple

from .decimals import downward
from .enclosure import Enclosure
from .limits import MAX_DIGITS, SPARE_CHARACTERS

SEPARATIONS = ("depth.separation", "features.separation")
Relation = Literal["<=", ">=", ">"]


class Inequality(NamedTuple):
    """A claim is proved when `left relation right` holds."""

    left: Decimal
    relation: Relation
    right: Decimal

    @property
    def holds(self) -> bool:
        """Whether the relation is true of the two numbers."""
        if self.relation == ">":
            return self.left > self.right
        return self.left <= self.right if self.relation == "<=" else self.left >= self.right


def deciding_inequality(
    claim_id: str, quantities: Mapping[str, Enclosure], threshold: Enclosure | None
) -> Inequality:
    """The comparison of docs/format.md, "Claims about one d", that proves this claim."""
    if claim_id == "depth.separation":
        return Inequality(quantities["three_layer"].lower, ">", quantities["two_layer"].upper)
    if claim_id == "features.separation":
        return Inequality(quantities["two_layer"].lower, ">", quantities["mmd"].upper)
    if threshold is None:
        raise ValueError(f"the claim {claim_id} has no threshold")
    if claim_id == "theorem4.two_layer":
        return Inequality(quantities["two_layer_closed_form"].upper, "<=", threshold.lower)
    if claim_id == "theorem2.mmd":
        return Inequality(quantities["mmd"].upper, "<=", threshold.lower)
    if claim_id == "proposition5":
        return Inequality(quantities["two_layer_with_bias"].lower, ">=", threshold.upper)
    # As many digits as any threshold has, so that rounding cannot change the comparison.
    ratio = downward(MAX_DIGITS + SPARE_CHARACTERS).divide(
        quantities["network_gap"].lower, quantities["path_norm"].upper
    )
    return Inequality(ratio, ">=", threshold.upper)
