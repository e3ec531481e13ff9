"""The paper's factor on the diagonal, where Y_n = |γ_n| (L7)."""

from collections.abc import Iterable
from fractions import Fraction

from .. import plans
from ..arithmetic.interval import Interval
from ..arithmetic.wide import Wide
from ..bounds import Bound
from ..planning import Real, ask
from ..plans import lobes, parity
from .lattice import lattice_sum
from .lobes import Lobes, midpoint_sum

_WORK = 4000  # Of one γ, at 30 digits.


def gamma(n: int, s: Interval, beta: Fraction, nats: float) -> tuple[Interval, int]:
    """γ_n(s, β) as a wide interval, and its lemma. The error is near e^−nats of the largest γ_n."""
    wide = Wide(s.precision.digits)
    radius, tails = ask(tuple[Real, Real], parity.lattice, s.estimate(), nats)
    if radius:
        return wide(lattice_sum(n, s, beta, Fraction(radius), tails)), 8
    plan = Lobes(*ask(Lobes, lobes.lobes, n, s.estimate(), beta, nats))
    return wide(midpoint_sum(n, s, beta, plan)) * wide.power_of_ten(plan.scale), 9


class Diagonal:
    """As `Alternating`, at a cost that depends on neither n nor s."""

    def __init__(self, s: Interval, points: Iterable[tuple[int, Fraction]], digits: int) -> None:
        self.s, self.points, self.nats = s, set(points), ask(Real, plans.target, digits)

    def work(self) -> int:
        return _WORK * len(self.points)

    def values(self) -> dict[tuple[int, Fraction], Bound]:
        found = {(n, beta): gamma(n, self.s, beta, self.nats) for n, beta in self.points}
        return {point: Bound(abs(value), {7, lemma}) for point, (value, lemma) in found.items()}
