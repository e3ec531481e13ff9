"""The integral in any direction as a sum over the Gaussian centres (L27), when they are few."""

import math
from bisect import bisect_right

from flint import arb, fmpz_mpoly_ctx

from ..arithmetic.balls import LOG2, Real, precision, within
from ..arithmetic.gaussian import density, moments, tail_moment
from ..arithmetic.refinement import Plan, erfc_work
from .whole import IntegerSizes

_MOST_CENTRES = 10**6


def _signed_counts(sizes: IntegerSizes) -> list[tuple[int, int]]:
    """The exponents k and the coefficients of the product in L27, in increasing order of k."""
    ring = fmpz_mpoly_ctx.get(("w",))
    product = ring.constant(1)
    for n, count in sizes:
        product *= ring.from_dict({(3 * n,): 1, (2 * n,): 1, (n,): -1, (0,): -1}) ** count
    shift = 3 * sum(n * count for n, count in sizes)
    return sorted((2 * int(e) - shift, int(c)) for (e,), c in product.terms())


def centre_sum(sizes: IntegerSizes, sigma: arb, b: arb, power: int, nats: float) -> arb:
    """G(b). Centres that weigh less than e^−nats times the nearest one are only bounded."""
    counts = _signed_counts(sizes)
    unit = arb(4 * sum(n * n * count for n, count in sizes)).rsqrt()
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
    return (total + tails * sigma**power) * arb((1, 1 - 2 * sum(count for _, count in sizes)))


def plans(sizes: IntegerSizes, sigma: Real, b: Real, power: int, bits: int) -> list[Plan]:
    """Aim at `bits` of relative accuracy, if the centres are few enough."""
    if len(sizes) > _MOST_CENTRES.bit_length() // 2 and sizes[0][0] > _MOST_CENTRES:
        return []  # the usual case, found quickly
    d, span, centres = 0, 1, 1
    for n, count in sizes:
        d, span = d + count, span + 3 * n * count
        centres = min(centres * (3 * count + 1), 2 * _MOST_CENTRES)
    centres = min(centres, span)
    if centres * (1 + d // 500) > _MOST_CENTRES:
        return []
    with precision(64):
        rough_sigma, rough_b = float(sigma()), float(b())
    lost = d * (2 + math.log2(1 + rough_sigma)) + 8
    # Each step of the recurrence in the power cancels z².
    z = 2 + (rough_b + math.sqrt(d)) / rough_sigma
    working = bits + lost + (2 * power + 2) * math.log2(z) + 8
    nats = (bits + lost) * LOG2

    def run() -> arb:
        with precision(working):
            return centre_sum(sizes, sigma(), b(), power, nats)

    share = min(1.0, rough_sigma * math.sqrt(8 * nats / (9 * d)))
    building = centres * (1.2 + power * 0.3 + len(sizes) * 0.03) * (1 + d / 500)
    return [Plan(building + (2 + share * centres) * (erfc_work(working) + power), run)]
