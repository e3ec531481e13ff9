"""The integral on the diagonal, by whichever of L8 and L9 is cheaper."""

from flint import arb

from ..balls import Real, precision
from ..refinement import Plan, refine, run_cheapest
from . import lattice, lobes


def plans(n: int, power: int, s: Real, beta: Real, bits: int) -> list[Plan]:
    """The ways to γ of L9, for β ≥ 0. There are none if β is far out, where both would cancel."""
    with precision(64):
        rough_s, rough_beta = float(s()), float(beta())
    gaussian_range = max(20 * (n + rough_s**2) ** 0.5, n / 4)
    if n <= power or rough_beta > min(1.5 * n - 1 + 3 * rough_s, gaussian_range):
        return []
    found = [lobes.plan(n, power, s, beta, rough_s, rough_beta, bits)]
    if power == 1:
        found.append(lattice.plan(n, s, beta, rough_s, rough_beta, bits))
    return found


def gamma(n: int, s: Real, beta: Real, goal: int) -> arb:
    """γ_n(s, β) to `goal` bits, for 0 ≤ β ≤ 2."""

    return refine(lambda bits, budget: run_cheapest(plans(n, 1, s, beta, bits), budget), goal)
