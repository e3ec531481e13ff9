"""Weighted sums of neurons' integrals, each to the error that its stated enclosure leaves room for.

A value is carried as an interval times a power of ten, which may lie beyond MPFR's range.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from certsep.format.decimals import EXACT
from certsep.format.enclosure import Enclosure
from certsep.format.errors import FormatError

from ..arithmetic.interval import Interval, Precision
from ..neuron import Neuron, Pair
from ..obligations import Derived
from ..plans import work
from ..plans.work import Job
from .centres import centres_job
from .integrand import Integrand
from .line import line_jobs
from .polynomial import polynomial_job

_SINE_LEMMA = 14


class Part(NamedTuple):
    """A neuron's G of L26, or its P."""

    neuron: Neuron
    is_polynomial: bool


# The weight of each part in a sum. None is 0.
Sum = Mapping[Part, Callable[[Precision], Interval]]


def integrand(pair: Pair, neuron: Neuron, power: int, unit: int, precision: Precision) -> Integrand:
    """The integrand of L36 whose J is G/10^unit."""
    sigma, b = pair.sigma(precision), neuron.bias(precision)
    log_factor = precision(2).log() - unit * precision(10).log()
    coordinates = neuron.coordinates(precision)
    if pair.is_parity:
        return Integrand(log_factor, sigma, b, power, coordinates)
    [(size, _)], [(theta, _)], frequency = neuron.sizes, coordinates, pair.frequency(precision)
    across = precision(1 - size**2 / neuron.length_squared)
    log_factor -= power * sigma.log() + frequency**2 * across / 2
    k, z = frequency * theta, sigma * b
    return Integrand(log_factor, precision(1), z, power, wave=(k, k * z - precision.pi / 2))


def part_job(pair: Pair, part: Part, power: int, unit: int, effort: int) -> Job:
    """The part over 10^unit, to within about 1, by the cheaper method."""
    neuron = part.neuron
    if part.is_polynomial:
        return polynomial_job(pair, neuron, power, unit)
    line = line_jobs(partial(integrand, pair, neuron, power, unit), pair.precisions)
    if pair.is_parity:
        return work.cheapest(line, partial(centres_job, pair, neuron, power, unit), effort)
    job = line(0)
    return job._replace(lemmas=(_SINE_LEMMA, *job.lemmas))


class Sums:
    """Named sums over one pair and one power. A part that is in several is computed once."""

    def __init__(self, pair: Pair, power: int, sums: Mapping[str, Sum]) -> None:
        self.pair, self.power, self.sums = pair, power, sums

    def _plan(self, targets: Mapping[str, int]) -> dict[Part, tuple[int, Job]]:
        """For each part, its unit and its job. This refuses work past the limit."""
        parts = list(dict.fromkeys(part for terms in self.sums.values() for part in terms))
        units, effort = [], work.planning_share(len(parts))

        def jobs() -> Iterator[Job]:
            for part in parts:
                units.append(work.unit_of(part, self.sums, targets, self.pair.precisions.rough))
                yield part_job(self.pair, part, self.power, units[-1], effort)

        planned = work.affordable(jobs())
        return dict(zip(parts, zip(units, planned, strict=True), strict=True))

    def require_affordable(self, stated: Mapping[str, Enclosure], digits: int) -> None:
        self._plan({name: work.target(stated[name], digits) for name in self.sums})

    def _total(
        self, terms: Sum, values: Mapping[Part, tuple[int, Interval]], unit: int
    ) -> Enclosure:
        precision = work.finest((values[part][1] for part in terms), self.pair.precisions.rough)
        total, log_ten = precision(0), precision(10).log()
        for part, weight in terms.items():
            own_unit, value = values[part]
            total += weight(precision) * value * ((own_unit - unit) * log_ten).exp()
        ends = total.enclosure()
        return Enclosure(EXACT.scaleb(ends.lower, unit), EXACT.scaleb(ends.upper, unit))

    def enclose(self, targets: Mapping[str, int], lemmas: Sequence[int]) -> dict[str, Derived]:
        """Each sum, with an error near 10 to the power of its target."""
        plan = self._plan(targets)
        values = {part: (unit, job.run()) for part, (unit, job) in plan.items()}
        return {
            name: Derived(
                self._total(terms, values, targets[name]),
                {*lemmas, *(lemma for part in terms for lemma in plan[part][1].lemmas)},
            )
            for name, terms in self.sums.items()
        }

    def derive(
        self, stated: Mapping[str, Enclosure], digits: int, lemmas: Sequence[int]
    ) -> dict[str, Derived]:
        """Each sum, tightly enough to confirm a stated enclosure that has the format's slack."""
        targets = {name: work.target(stated[name], digits) for name in self.sums}
        derived = self.enclose(targets, lemmas)
        if finer := work.finer_targets(stated, derived, targets):
            with suppress(FormatError):
                return self.enclose(finer, lemmas)
        return derived
