"""The integral on the diagonal, by whichever of L8 and L9 is cheaper."""

from ..arithmetic.balls import Real
from ..arithmetic.refinement import Plan
from . import lattice, lobes

# Beyond so many deviations of the noise past the last centre, or so many of the whole sum, the
# line through the saddle is quicker, by timing.
_PAST_THE_CENTRES, _DEVIATIONS = 3, 20
# Below this s and this β the lattice always wins, and planning the lobes would show in the time.
_NARROW, _NEAR = 0.5, 100


def plans(n: int, power: int, s: Real, beta: Real, bits: int) -> list[Plan]:
    """The ways to γ of L9, for β ≥ 0. There are none if β is far out, where both would cancel."""
    rough_s, rough_beta = float(s()), float(beta())
    gaussian_range = max(_DEVIATIONS * (n + rough_s**2) ** 0.5, n / 4)
    if n <= power or rough_beta > min(1.5 * n - 1 + _PAST_THE_CENTRES * rough_s, gaussian_range):
        return []
    found = []
    if power == 1:
        found.append(lattice.plan(n, s, beta, rough_s, rough_beta, bits))
    if not found or rough_s > _NARROW or rough_beta > _NEAR:
        found.append(lobes.plan(n, power, s, beta, rough_s, rough_beta, bits))
    return found
