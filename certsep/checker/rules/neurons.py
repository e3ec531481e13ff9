"""Weighted sums of neurons' gaps, each to the error that its stated enclosure leaves room for.

A value is carried as an interval times a power of ten, which may lie beyond MPFR's range.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from certsep.format.enclosure import Enclosure
from certsep.format.errors import FormatError

from ..activations import Activation
from ..arithmetic.exact import Mpq, exact_sum
from ..arithmetic.interval import Interval, Precision
from ..arithmetic.wide import Wide
from ..bounds import Derived
from ..neuron import Neuron, Runs
from ..pairs.integrand import Integrand
from ..pairs.pair import Pair
from ..planning import ask
from ..plans import work as plans
from ..work import Job, affordable
from .centres import centres_job
from .line import line_jobs
from .polynomial import polynomial_job


class Part(NamedTuple):
    """A neuron's G of L26, or its P."""

    neuron: Neuron
    is_polynomial: bool


# The weight of each part in a sum. None is 0.
Sum = Mapping[Part, Callable[[Precision], Interval]]


def weighted(
    weight: Mpq, factor: Callable[[Precision], Interval] | None = None
) -> Callable[[Precision], Interval]:
    return lambda precision: precision(weight) * (factor(precision) if factor else 1)


def normal_form(
    pair: Pair, activation: Activation, theta: Runs, offset: Mpq, bias: Mpq, g: Mpq, p: Mpq
) -> tuple[Mpq, dict[Part, Mpq]]:
    """g·G + p·P at (⟨θ,x⟩ − offset)/scale − bias, as parts with nonzero weights (L26).

    The scale is ‖θ‖ for a homogeneous activation, and else 1. It is the number that is returned
    first, times the parts' own scale.
    """
    sign, runs = pair.direction(theta)
    if not sign:
        return 0, {}
    size = max(abs(x) for x, _ in runs) if activation.is_homogeneous else 1
    if pair.mean:
        offset -= pair.mean * exact_sum(x * n for x, n in theta)
    runs, squared = tuple((x / size, n) for x, n in runs), exact_sum(x * x * n for x, n in theta)
    squared /= size**2
    neuron = Neuron(runs, squared, squared if activation.is_homogeneous else 1, offset / size, bias)
    turn, mirrored = pair.direction([(-x, n) for x, n in runs])
    e = turn * (-1) ** activation.degree
    own, other = (neuron.signed_square, runs), (-neuron.signed_square, mirrored)
    if own < other:
        neuron = neuron._replace(runs=mirrored, offset=-neuron.offset, bias=-bias)
        g, p = -e * g, e * (g + p)
    elif own == other:
        g, p = (0, p + g / 2) if e == 1 else (g, 0)
    weights = {False: g, True: 0 if pair.ignores(activation.degree) else p}
    return size, {Part(neuron, is_p): sign * weight for is_p, weight in weights.items() if weight}


def part_job(pair: Pair, activation: Activation, part: Part, unit: int, parts: int) -> Job:
    """One of so many parts, over 10^unit and to within about 1, by the cheapest rule found."""
    neuron = part.neuron
    if part.is_polynomial:
        return polynomial_job(pair, neuron, activation.degree, unit)

    def build(precision: Precision) -> Integrand:
        return pair.integrand(neuron, activation, -unit * precision.log_ten)

    line = line_jobs(build, pair.precisions)
    best = line(0)
    for is_listing in (True, False):
        effort = ask(int, plans.effort, parts, best.cost, is_listing)
        rival = centres_job(pair, neuron, activation, unit, effort) if is_listing else line(effort)
        if rival and rival.cost < best.cost:
            best = rival
    return best._replace(lemmas={*best.lemmas, *pair.lemmas, *activation.lemmas})


def _ends(enclosure: Enclosure) -> plans.Ends:
    return enclosure.lower, enclosure.upper


class Sums:
    """Named sums over one pair and one activation. A part that is in several is computed once.

    A target is the power of ten of the error that a sum may have.
    """

    def __init__(self, pair: Pair, activation: Activation, sums: Mapping[str, Sum]) -> None:
        self.pair, self.activation, self.sums = pair, activation, sums

    def _jobs(self, targets: Mapping[str, int]) -> Iterator[tuple[Part, int, Job]]:
        parts = dict.fromkeys(part for terms in self.sums.values() for part in terms)
        rough = self.pair.precisions.rough
        for part in parts:
            unit = min(
                ask(int, plans.unit, targets[name], terms[part](rough).log_size(), len(terms))
                for name, terms in self.sums.items()
                if part in terms
            )
            yield part, unit, part_job(self.pair, self.activation, part, unit, len(parts))

    def targets(self, stated: Mapping[str, Enclosure], digits: int) -> dict[str, int]:
        return {name: ask(int, plans.target, _ends(stated[name]), digits) for name in self.sums}

    def work(self, targets: Mapping[str, int]) -> int:
        return affordable(job.cost for *_, job in self._jobs(targets))

    def _total(
        self, terms: Sum, values: Mapping[Part, tuple[int, Interval]], unit: int
    ) -> Enclosure:
        precision = self.pair.precisions.finest(values[part][1] for part in terms)
        total = precision(0)
        for part, weight in terms.items():
            own_unit, value = values[part]
            total += weight(precision) * value * ((own_unit - unit) * precision.log_ten).exp()
        wide = Wide(precision.digits)
        return (wide(total) * wide.power_of_ten(unit)).enclosure()

    def enclose(self, targets: Mapping[str, int], lemmas: Collection[int]) -> dict[str, Derived]:
        """Each sum, with an error near its target. Work past the limit is refused first."""
        jobs: dict[Part, tuple[int, Job]] = {}
        affordable(jobs.setdefault(part, (u, job))[1].cost for part, u, job in self._jobs(targets))
        values = {part: (unit, job.run()) for part, (unit, job) in jobs.items()}
        return {
            name: Derived(
                self._total(terms, values, targets[name]),
                {*lemmas, *(lemma for part in terms for lemma in jobs[part][1].lemmas)},
            )
            for name, terms in self.sums.items()
        }

    def refined(
        self,
        targets: Mapping[str, int],
        again: Callable[[str, plans.Ends], int],
        lemmas: Collection[int],
    ) -> dict[str, Derived]:
        """Each sum. If `again` then names other targets, and they fit, the sums at those."""
        derived = self.enclose(targets, lemmas)
        finer = {name: again(name, _ends(each.enclosure)) for name, each in derived.items()}
        if finer != targets:
            with suppress(FormatError):
                return self.enclose(finer, lemmas)
        return derived

    def derive(
        self, stated: Mapping[str, Enclosure], digits: int, lemmas: Collection[int]
    ) -> dict[str, Derived]:
        """Each sum, tightly enough to confirm a stated enclosure that has the format's slack."""
        targets = self.targets(stated, digits)

        def again(name: str, found: plans.Ends) -> int:
            return ask(int, plans.finer_target, _ends(stated[name]), found, targets[name])

        return self.refined(targets, again, lemmas)
