"""A neuron's gap as a sum over the pair's atoms (L27), for a σ too small for the line."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from ..activations import Activation
from ..arithmetic.exact import rationals
from ..arithmetic.interval import Interval, Precision
from ..neuron import Neuron
from ..pairs.integrand import Integrand
from ..pairs.pair import Atoms, Pair
from ..planning import Real, ask
from ..plans import centres as plans
from ..work import Job
from . import line
from .polynomial import formula_job, smoothed

LEMMAS = (27, *line.LEMMAS)


def _floor(x: Interval) -> int:
    return int(rationals([x.lo])[0] // 1)


class Centres:
    """L27 for one neuron, over 10^unit. X holds the points above `middle`; any X would do."""

    def __init__(
        self, pair: Pair, neuron: Neuron, activation: Activation, atoms: Atoms, unit: int
    ) -> None:
        self.pair, self.activation, self.unit = pair, activation, unit
        self.atoms = atoms._replace(masses={})  # A job outlives its plan, and they can be vast.
        self.neuron = neuron._replace(offset=neuron.offset - atoms.origin)
        rough, span = pair.precisions.rough, max(map(abs, atoms.masses))
        fine = pair.precisions(rough.digits + span.bit_length() // 3)
        self.middle = _floor(self.neuron.threshold(fine) / self._spacing(fine))

    def _spacing(self, precision: Precision) -> Interval:
        return precision(self.atoms.spacing) / self.neuron.scale(precision)

    def _term(self, k: int, mass: int) -> Callable[[int | None], Job]:
        """|mass|·R(b − x), or within X, |mass|·R(x − b)."""
        moved = self.neuron._replace(offset=self.neuron.offset - k * self.atoms.spacing)

        def build(precision: Precision) -> Integrand:
            size = precision(abs(mass)) * precision(self.atoms.unit)
            log_factor = size.log() - self.unit * precision.log_ten
            distance = moved.threshold(precision) * (-1 if k > self.middle else 1)
            sigma = self.pair.deviation(moved, precision)
            return Integrand(log_factor, sigma, distance, self.activation)

        return line.line_jobs(build, self.pair.precisions)

    def _polynomial(self, masses: Mapping[int, int]) -> list[Job]:
        """The sum of c_x·E(x − b + σZ)^degree over X, or nothing if it vanishes for every b."""
        above = {k: mass for k, mass in masses.items() if k > self.middle}
        terms, sums, degree = list(above.values()), [], self.activation.degree
        for _ in range(degree + 1):
            sums.append(self.activation.coefficient * sum(terms))
            terms = [term * k for term, k in zip(terms, above, strict=True)]

        def formula(precision: Precision) -> tuple[Interval, Interval]:
            spacing = self._spacing(precision)
            moments = {j: precision(total) * spacing**j for j, total in enumerate(sums)}
            sigma, b = self.pair.deviation(self.neuron, precision), self.neuron.threshold(precision)
            return smoothed(moments, sigma, b, degree), precision(self.atoms.unit).log()

        precisions = self.pair.precisions
        return [formula_job(formula, precisions, self.unit, 0, degree)] if any(sums) else []

    def reach(self) -> int:
        """A number of points beyond which all terms together should be negligible."""
        rough = self.pair.precisions.rough
        sigma = self.pair.deviation(self.neuron, rough).estimate()
        distance = ask(Real, plans.reach, self.activation.outline, sigma, self.unit)
        return _floor(rough(Fraction(distance)) / self._spacing(rough)) + 2

    def job(self, masses: Mapping[int, int], reach: int) -> Job:
        """The gap. Points further than `reach` from the middle are only bounded."""
        polynomial, bounds, cost = self._polynomial(masses), [], 0
        near = {k: mass for k, mass in masses.items() if abs(k - self.middle) <= reach}
        for is_above, nearest in ((True, min), (False, max)):
            side = [k for k in masses if (k > self.middle) == is_above]
            if far := [k for k in side if k not in near]:
                # On a line right of 0, B falls with the distance: the nearest point bounds all.
                bounds.append(self._term(nearest(far), sum(abs(masses[k]) for k in far))(None))
            if summed := [k for k in side if k in near]:
                heaviest = max(abs(near[k]) for k in summed) * len(near)
                cost += len(summed) * self._term(nearest(summed), heaviest)(0).cost

        def run() -> Interval:
            parts, reflected = [job.run() for job in polynomial], -((-1) ** self.activation.degree)
            for k, mass in near.items():
                sign = (1 if mass > 0 else -1) * (reflected if k > self.middle else 1)
                parts.append(self._term(k, mass * len(near))(0).run() / (sign * len(near)))
            zero = self.pair.precisions.finest(parts)(0)
            return sum(parts, zero).plus_minus(sum((job.run() for job in bounds), zero))

        return Job(sum((job.cost for job in polynomial + bounds), cost), LEMMAS, run)


def centres_job(
    pair: Pair, neuron: Neuron, activation: Activation, unit: int, effort: int
) -> Job | None:
    """The gap over 10^unit, if the pair has atoms that `effort` can list."""
    if atoms := pair.atoms(neuron, activation.degree, effort):
        centres = Centres(pair, neuron, activation, atoms, unit)
        return centres.job(atoms.masses, centres.reach())
    return None
