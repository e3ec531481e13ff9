"""The sine pair's g(b) = g(e₁, b), and its least value (L14, L15, L32)."""

from typing import NamedTuple

from ...arithmetic.gaussian import density
from ...arithmetic.interval import Interval, Mpfr, increasing
from ...obligations import require
from ...planning import Count, ask
from ...plans.sine import envelope_terms, moment_terms
from .dawson import dawson


class Moments(NamedTuple):
    """The parts of A₀(z) and A₁(z) that L15 uses."""

    a0_imaginary: Interval
    a1_real: Interval
    a1_imaginary: Interval


def moments(k: Interval, dawson_k: Interval, z: Interval, terms: int) -> Moments:
    """L14.4 for z ≥ 0, with N = terms, given E(K)."""
    precision, angle, square = z.precision, k * z, z * z
    require(2 * (angle + square) <= terms + 1, "the series of L14 stops too early")

    def sums(angle: Mpfr, square: Mpfr, before: Mpfr, term: Mpfr) -> list[Mpfr]:
        by_power_of_i = [term, before, before, before]
        for j in range(1, terms + 1):
            before, term = term, (angle * term + square * before) / j
            by_power_of_i[j % 4] += term / (j + 1)
        return [before, term, *by_power_of_i]

    before, term, *by_power_of_i = increasing(sums, angle, square, precision(0), precision(1))
    rest = 2 * before.max(term)
    sum_real = (by_power_of_i[0] - by_power_of_i[2]).plus_minus(rest)
    sum_imaginary = (by_power_of_i[1] - by_power_of_i[3]).plus_minus(rest)
    peak = density(precision(0))
    real = (-k * k / 2).exp() / 2 - peak * z * sum_real
    imaginary = peak * (dawson_k - z * sum_imaginary)
    return Moments(
        imaginary,
        density(z) * angle.cos() - z * real - k * imaginary,
        density(z) * angle.sin() - z * imaginary + k * real,
    )


class Profile:
    """g for one σ and ℓ. Its series aim for an absolute error of e^−nats."""

    def __init__(self, sigma: Interval, ell: Interval, nats: float) -> None:
        self.sigma, self.ell, self.k, self.nats = sigma, ell, ell / sigma, nats
        self.dawson = dawson(self.k, nats)
        self.mean = 2 * self.k / sigma * (-self.k * self.k / 2).exp()  # Λ

    def at(self, b: Interval) -> tuple[Interval, Interval]:
        """g(b) and g′(b) for b ≥ 0, by L14.3."""
        z = self.sigma * b
        terms = ask(Count, moment_terms, self.k.estimate(), z.estimate(), self.nats)
        a = moments(self.k, self.dawson, z, terms)
        return 2 / self.sigma * a.a1_imaginary, -2 * a.a0_imaginary

    def first_trough(self, b1: Interval, b2: Interval) -> Interval:
        """g(b*), once the hypotheses of L15 are confirmed for the bracket [b₁, b₂]."""
        pi, height = self.k.precision.pi, 2 / self.sigma
        require(b1 > 0, "witness.trough.lower must be positive (L15)")
        require(b2 < pi / self.ell, "witness.trough.upper must be below pi/ell (L15)")
        (value, slope), z = self.at(b1), pi / self.k
        require(slope < 0, "witness.trough.lower: g is not shown to fall there (L15)")
        require(self.at(b2)[1] > 0, "witness.trough.upper: g is not shown to rise there (L15)")
        # The third hypothesis. Its second form needs no series, as |A₁(z)| ≤ R(−z) ≤ φ(z).
        if not (height * density(2 * z) < -value and height * density(z) < self.mean - value):
            terms = ask(Count, envelope_terms, self.k.estimate(), z.estimate())
            a = moments(self.k, self.dawson, z, terms)
            envelope = height * (a.a1_real**2 + a.a1_imaginary**2).sqrt()
            require(envelope < -value, "witness.trough.lower: g is not shown to be deepest (L15)")
        return (value + (b2 - b1) * slope).up_to(value)

    def shallow_trough(self) -> Interval:
        """D₂ − Λ with ReLU, negated, by L32.1."""
        epsilon = 2 / self.sigma * density(self.k.precision.pi / self.k)
        return -(self.k.precision(0).up_to(epsilon))
