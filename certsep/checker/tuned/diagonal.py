"""The parity pair on the diagonal."""

from decimal import Decimal
from fractions import Fraction

from ..arithmetic.interval import Interval
from ..arithmetic.wide import Wide
from ..plans.lobes import lobes_plan
from ..plans.parity import lattice_plan
from .lattice import lattice_sum
from .lobes import midpoint_sum


def gamma(n: int, s: Interval, beta: Fraction, nats: float) -> tuple[Interval, int]:
    """γ_n(s, β) as a wide interval, and its lemma. The error is near e^−nats of the largest γ_n."""
    wide = Wide(s.precision.digits)
    if lattice := lattice_plan(s, nats):
        return wide(lattice_sum(n, s, beta, *lattice)), 8
    plan = lobes_plan(n, s, beta, nats)
    return wide(midpoint_sum(n, s, beta, plan)) * wide(Decimal(f"1e{plan.scale}")), 9
