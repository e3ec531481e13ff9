"""The sine pair, as the rules see it."""

from fractions import Fraction

from ...activations import Activation
from ...arithmetic.interval import Interval, Precision
from ...neuron import Neuron, Runs
from ..constants import sine_sigma
from ..integrand import Integrand, Wave
from ..pair import Pair


class SinePair(Pair):
    """With no ell, it is √d."""

    lemmas = (14,)

    def __init__(self, d: int, sigma: Fraction | None, ell: Fraction | None) -> None:
        super().__init__(d, sigma)
        self._ell = ell

    def _paper_sigma(self, precision: Precision) -> Interval:
        return sine_sigma(self.d, precision)

    def ell(self, precision: Precision) -> Interval:
        return precision(self.d).sqrt() if self._ell is None else precision(self._ell)

    def direction(self, theta: Runs) -> tuple[int, Runs]:
        first = theta[0][0]
        return (first > 0) - (first < 0), ((abs(first), 1),)

    def ignores(self, degree: int) -> bool:
        return degree == 0

    def deviation(self, neuron: Neuron, precision: Precision) -> Interval:
        return neuron.length(precision) / self.sigma(precision)

    def moments(
        self, neuron: Neuron, degree: int, precision: Precision
    ) -> tuple[dict[int, Interval], Interval]:
        sigma, ell = self.sigma(precision), self.ell(precision)
        a = ell * neuron.coordinates(precision)[0][0] / sigma**2
        moments = {j: 2 * (-1) ** (j // 2) * a**j for j in range(1, degree + 1, 2)}
        return moments, -((ell / sigma) ** 2) / 2

    def integrand(self, neuron: Neuron, activation: Activation, log_factor: Interval) -> Integrand:
        precision, [(first, _)] = log_factor.precision, neuron.runs
        ell, b, zero = self.ell(precision), neuron.threshold(precision), precision(0)
        across = precision(1 - first**2 / neuron.length_squared)
        log_factor += precision(2).log() - (ell / self.sigma(precision)) ** 2 * across / 2
        deviation, quarter = self.deviation(neuron, precision), precision.pi / 2
        frequency = ell * precision(first / neuron.length_squared) * neuron.scale(precision)
        # Both forms are right (L36). The nodes that count lie near 0 in the one that is taken.
        if deviation < 1 and not activation.is_homogeneous:
            wave = Wave(-frequency, zero, -quarter)
        else:
            wave = Wave(zero, frequency, frequency * b - quarter)
        return Integrand(log_factor, deviation, b, activation, wave=wave)
