"""The parity pair's G as a sum over centres (L27), for a σ too small for the midpoint rule."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ..arithmetic.interval import Interval, Precision
from ..neuron import Neuron, Pair
from ..plans import centres as plans
from ..plans.work import Job, finest
from .integrand import Integrand
from .line import LEMMAS as LINE_LEMMAS
from .line import line_jobs
from .polynomial import formula_job, smoothed

LEMMAS = (27, *LINE_LEMMAS)


def _coefficients(n: int) -> Iterator[int]:
    """Those of (y+1)^2n (y−1)^n, constant term first, by L36.5."""
    before, coefficient = 0, (-1) ** n
    for k in range(3 * n + 1):
        yield coefficient
        before, coefficient = coefficient, (n * coefficient + (k - 1 - 3 * n) * before) // (k + 1)


def masses(entries: Sequence[tuple[int, int]]) -> dict[int, int]:
    """The nonzero coefficients of L27's product, from whole coordinates and their counts."""
    product = {0: 1}
    for entry, n in entries:
        grown: dict[int, int] = defaultdict(int)
        for j, coefficient in enumerate(_coefficients(n)):
            shift = entry * (2 * j - 3 * n)
            for k, mass in product.items():
                grown[k + shift] += mass * coefficient
        product = grown
    return {k: mass for k, mass in product.items() if mass}


class Centres:
    """L27 for one neuron. The point k is x = k/2‖n‖, and X holds the points above `middle`."""

    def __init__(
        self, pair: Pair, neuron: Neuron, power: int, entries: Sequence[tuple[int, int]]
    ) -> None:
        self.pair, self.neuron, self.power, self.entries = pair, neuron, power, entries
        self.spacing_squared = Fraction(1, 4 * sum(n * entry**2 for entry, n in entries))
        self.total_mass = Fraction(4**pair.d, 2)  # L27's product, over the masses.
        self.middle = plans.last_below(neuron.bias_squared, self.spacing_squared)

    def _ramp(self, k: int, mass: int, unit: int, terms: int) -> Job:
        """|mass|·σ^α R_α(−|x−b|/σ)/10^unit, times the number of terms that share the error."""

        def build(precision: Precision) -> Integrand:
            fine = self.pair.precisions(plans.offset_digits(precision))
            offset = k * fine(self.spacing_squared).sqrt() - self.neuron.bias(fine)
            size = precision(abs(mass) * terms) / self.total_mass
            log_factor = size.log() - unit * precision(10).log()
            distance = precision(1 if k > self.middle else -1) * offset
            return Integrand(log_factor, self.pair.sigma(precision), distance, self.power)

        return line_jobs(build, self.pair.precisions)(0)

    def _polynomial(self, above: dict[int, int], unit: int) -> list[Job]:
        """The sum of c_x E(x − b + σZ)^α over X, or nothing if it vanishes for every b."""
        terms, sums = list(above.values()), []
        for _ in range(self.power + 1):
            sums.append(sum(terms))
            terms = [term * k for term, k in zip(terms, above, strict=True)]

        def formula(precision: Precision) -> tuple[Interval, Interval]:
            spacing = precision(self.spacing_squared).sqrt()
            moments = {j: precision(total) * spacing**j for j, total in enumerate(sums)}
            sigma, b = self.pair.sigma(precision), self.neuron.bias(precision)
            return smoothed(moments, sigma, b, self.power) / self.total_mass, precision(0)

        return [formula_job(formula, self.pair, unit, 10 * self.power)] if any(sums) else []

    def job(self, unit: int, reach: int) -> Job:
        """G/10^unit. Points further than `reach` from the middle are only bounded."""
        all_masses = masses(self.entries)
        above = {k: mass for k, mass in all_masses.items() if k > self.middle}
        near = {k: mass for k, mass in all_masses.items() if abs(k - self.middle) <= reach}
        polynomial, bounds = self._polynomial(above, unit), []
        for is_above, nearest in ((True, min), (False, max)):
            far = [k for k in all_masses if k not in near and (k in above) == is_above]
            if far:  # R_α increases (L27), so the nearest point bounds them all.
                mass = sum(abs(all_masses[k]) for k in far)
                bounds.append(self._ramp(nearest(far), mass, unit, 1))

        def run() -> Interval:
            parts = [job.run() for job in polynomial]
            for k, mass in near.items():
                sign = (1 if mass > 0 else -1) * (-((-1) ** self.power) if k > self.middle else 1)
                parts.append(self._ramp(k, mass, unit, len(near)).run() / (sign * len(near)))
            zero = finest(parts, self.pair.precisions.rough)(0)
            return sum(parts, zero).plus_minus(sum((job.run() for job in bounds), zero))

        cost = plans.sum_cost(
            near, self.middle, lambda k, mass: self._ramp(k, mass, unit, len(near)).cost
        )
        return Job(sum((job.cost for job in polynomial + bounds), cost), LEMMAS, run)


def centres_job(pair: Pair, neuron: Neuron, power: int, unit: int, effort: int) -> Job | None:
    """G/10^unit, unless it takes more work than `effort` to list the centres."""
    if not plans.may_list(neuron.sizes, effort):
        return None
    scale = math.lcm(*(int(size.denominator) for size, _ in neuron.sizes))
    entries = [(int(size * scale), count) for size, count in neuron.sizes]
    if plans.listing_cost(entries, power) > effort:
        return None
    centres = Centres(pair, neuron, power, entries)
    sigma = pair.sigma(pair.precisions.rough)
    return centres.job(unit, plans.reach(sigma, power, unit, centres.spacing_squared))
