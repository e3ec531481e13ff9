"""The integral in any direction as a sum over the Gaussian centres (L27), when they are few."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from flint import arb, fmpz_mpoly_ctx

from ..arithmetic.balls import LOG2, Real, ball, precision, within
from ..arithmetic.gaussian import density, moments, tail_moment
from ..arithmetic.refinement import Plan, erfc_work

_MOST_CENTRES = 10**6
_BITS_PER_UNIT = 1000  # A mass of so many bits doubles the work of a centre, by timing.


class Lattice(NamedTuple):
    """A factor in whole numbers: the centres are step·(place − span/2), from place 0 to span."""

    masses: Mapping[int, int]
    step: Fraction

    @property
    def span(self) -> int:
        return max(self.masses)

    @property
    def total(self) -> int:
        """The masses' denominator."""
        return sum(map(abs, self.masses.values()))


def _signed_counts(lattice: Lattice, theta: Mapping[int, int]) -> list[tuple[int, int]]:
    """The places of ⟨θ,x⟩, in half steps and in increasing order, with their masses (L27)."""
    ring, span = fmpz_mpoly_ctx.get(("w",)), lattice.span
    product = ring.constant(1)
    for n, count in theta.items():
        lowest, masses = min(0, n * span), lattice.masses.items()
        product *= ring.from_dict({(n * place - lowest,): mass for place, mass in masses}) ** count
    shift = span * sum(abs(n) * count for n, count in theta.items())
    return sorted((2 * int(e) - shift, int(c)) for (e,), c in product.terms())


def centre_sum(
    lattice: Lattice, theta: Mapping[int, int], sigma: arb, b: arb, power: int, nats: float
) -> arb:
    """G(b). Centres that weigh less than e^−nats times the nearest one are only bounded."""
    counts, square = _signed_counts(lattice, theta), sum(n * n * k for n, k in theta.items())
    unit = ball(lattice.step) * arb(4 * square).rsqrt()
    split = bisect_right(counts, b.mid(), key=lambda centre: (centre[0] * unit).mid())
    above, below = counts[split:], counts[:split][::-1]

    # The centres above b, without the ReLU. Their power sums are exact, and so is a cancellation.
    total, terms = arb(0), [c for _, c in above]
    for j, moment in enumerate(reversed(moments(-b, sigma * sigma, power))):
        total += math.comb(power, j) * sum(terms) * unit**j * moment
        terms = [term * k for term, (k, _) in zip(terms, above, strict=True)]

    nearest = min(abs(float((side[0][0] * unit - b) / sigma)) for side in (above, below) if side)
    reach = math.sqrt(nearest**2 + 2 * nats)
    tails = arb(0)
    for side, outward, sign in ((above, 1, -((-1) ** power)), (below, -1, 1)):
        for index, (k, c) in enumerate(side):
            z = outward * (k * unit - b) / sigma
            if index and z > reach:
                mass = sum(abs(c) for _, c in side[index:])
                tails += within(mass * math.factorial(power) * density(z) / z ** (power + 1))  # L27
                break
            tails += sign * c * tail_moment(z, power)
    return 2 * (total + tails * sigma**power) / arb(lattice.total) ** sum(theta.values())


def plans(
    lattice: Lattice, theta: Mapping[int, int], sigma: Real, b: Real, power: int, bits: int
) -> list[Plan]:
    """Aim at `bits` of relative accuracy, for whole coordinates, if the centres are few enough."""
    if len(theta) > _MOST_CENTRES.bit_length() and abs(next(iter(theta))) > _MOST_CENTRES:
        return []  # the usual case, found quickly
    d, places, centres, steps, others = 0, 1, 1, lattice.span, len(lattice.masses) - 1
    for n, count in theta.items():
        d, places = d + count, places + steps * abs(n) * count
        centres *= min(steps * count + 1, math.comb(count + others, others))
        centres = min(centres, 2 * _MOST_CENTRES)
    centres, mass_bits = min(centres, places), d * math.log2(lattice.total)
    if centres * (1 + mass_bits // _BITS_PER_UNIT) > _MOST_CENTRES:
        return []
    with precision(64):
        rough_sigma, rough_b = float(sigma()), float(b())
    width = float(lattice.step * steps)
    lost = d * math.log2(others + 1) + d * math.log2(1 + 3 * rough_sigma / width) + 8
    # Each step of the recurrence in the power cancels z².
    z = 2 + (rough_b + width * math.sqrt(d) / 3) / rough_sigma
    working = bits + lost + (2 * power + 2) * math.log2(z) + 8
    nats = (bits + lost) * LOG2

    def run() -> arb:
        with precision(working):
            return centre_sum(lattice, theta, sigma(), b(), power, nats)

    share = min(1.0, rough_sigma / width * math.sqrt(8 * nats / d))
    building = centres * (1.2 + power * 0.3 + len(theta) * others / 100)
    building *= 1 + mass_bits / _BITS_PER_UNIT
    return [Plan(building + (2 + share * centres) * (erfc_work(working) + power), run)]
