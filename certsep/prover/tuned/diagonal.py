"""The integral on the diagonal, by whichever of L8 and L9 is cheaper."""

from flint import arb

from ..arithmetic.balls import Real, precision
from ..arithmetic.refinement import Plan
from . import lattice, lobes

# Beyond so many deviations of the noise past the last centre, or so many of the whole sum, the
# line through the saddle is quicker, by timing.
_PAST_THE_CENTRES, _DEVIATIONS = 3, 20
# Below this s and this β the lattice always wins, and above this s the lobes do. Planning the
# other would show in the time.
_NARROW, _NEAR, _WIDE = 0.5, 100, 4


def plans(n: int, power: int, sigma: Real, b: Real, bits: int, square: int) -> list[Plan]:
    """The way to γ(σr, br)/r^power of L9, for r² = square and b ≥ 0, unless b is far out."""
    s, beta = float(sigma()) * square**0.5, float(b()) * square**0.5
    gaussian_range = max(_DEVIATIONS * (n + s * s) ** 0.5, n / 4)
    if n <= power or beta > min(1.5 * n - 1 + _PAST_THE_CENTRES * s, gaussian_range):
        return []
    method = lattice.method(n, s, beta, bits) if power == 1 and s < _WIDE else None
    if not method or s > _NARROW or beta > _NEAR:
        other = lobes.method(n, power, s, beta, bits)
        method = method if method and method[0] < other[0] else other
    work, working, gamma = method

    def run() -> arb:
        with precision(working):
            length = arb(square).sqrt()
            return gamma(sigma() * length, b() * length) / length**power

    return [Plan(work, run)]
