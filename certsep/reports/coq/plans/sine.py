"""For neurons on the sine pair: which of the profile's two series to sum, and how far."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ....format.certificate import Certificate
from ..steps import Argument, Nat
from .accuracy import log

MODULE = "Digits.Sine.Gaps"
Row = tuple[Fraction, Sequence[Fraction], Fraction]
_GUARD_BITS = 32
# Any farther bias leaves nothing above the smallest decimal of a file.
_FARTHEST = math.log(1e30)


class Series(NamedTuple):
    """A precision, and a `series` of Digits/Sine/Profile.v."""

    bits: int = _GUARD_BITS
    how: tuple[bool, Nat] = True, Nat(0)


def bits_for(nats: float) -> int:
    """The precision that resolves exp(−nats) of a number."""
    return _GUARD_BITS + math.ceil(max(nats, 0) / math.log(2))


def series(k: float, z: float, nats: float) -> Series:
    """The series that give the profile and its slope to within φ(z) exp(−nats)."""
    square = max(k * k + z * z, 1e-300)
    nats += 2 + math.log1p(square)
    size, terms = 0.0, 0
    while size > -nats and 2 * terms + 1 < square:
        size, terms = size + math.log((2 * terms + 1) / square), terms + 1
    if size <= -nats:
        return Series(bits_for(max(nats, 0) + math.log1p(square)), (True, Nat(terms)))
    size, terms = z * z / 2 + 1, 0
    while size > -nats:
        size, terms = size + math.log(square / (2 * terms + 1)), terms + 1
    # In rectangles, w² acts as the sum of the sizes of its two parts.
    growth = abs(z * z - k * k) / 2 + k * z
    return Series(max(bits_for(nats + growth), terms // 2 + _GUARD_BITS), (False, Nat(terms)))


class Scales(NamedTuple):
    """σ, and K = ℓ/σ."""

    sigma: float
    k: float

    def shape(self, cosine2: Fraction, bias2: Fraction, log_error: float) -> Series:
        """For `shape` of Gaps.v, from the squares of a unit neuron's first coordinate and bias."""
        log_cosine = log(cosine2) / 2
        z = self.sigma * math.exp(min(log(bias2) / 2, _FARTHEST))
        size = math.log(2 / self.sigma) - log_cosine - (self.k**2 * float(1 - cosine2) + z * z) / 2
        bits, how = series(self.k * math.exp(log_cosine), z, size - log_error)
        return Series(bits + math.ceil(math.log2(1 + self.k**2)), how)

    def linear_bits(self, weight: Fraction, log_error: float) -> int:
        """For that multiple of `half_linear`."""
        size = log(abs(weight) or Fraction(1)) + math.log(self.k / self.sigma) - self.k**2 / 2
        return bits_for(max(size - log_error if weight else 0, 0) + math.log1p(self.k**2))

    def neuron(
        self, c: Fraction, theta: Sequence[Fraction], b: Fraction, log_error: float
    ) -> Series:
        """For one neuron, whose direction is scaled to length 1."""
        cosine2 = Fraction(theta[0] ** 2, sum(x * x for x in theta))
        part = (1 + c) * ((b > 0) - (b < 0))
        error = log_error - math.log(2) - log(cosine2 or Fraction(1)) / 2
        bits, how = (
            self.shape(cosine2, b * b, error - log(abs(part))) if cosine2 * part else Series()
        )
        return Series(max(bits, self.linear_bits((1 - c - part) * bool(cosine2), error)), how)

    def network(
        self, c: Fraction, rows: Sequence[Row], log_error: float
    ) -> tuple[int, list[Argument]]:
        """The bits, and each row's `method`."""
        merged: defaultdict[tuple[Fraction, Fraction], Fraction] = defaultdict(Fraction)
        linear, shapes = Fraction(0), []
        for w, theta, b in rows:
            square, part = Fraction(sum(x * x for x in theta) or 1), (1 + c) * ((b > 0) - (b < 0))
            shapes.append((theta[0] ** 2 / square, b * b / square))
            merged[shapes[-1]] += w * theta[0] * part
            linear += w * theta[0] * (1 - c - part)
        each = log_error - math.log(len(merged) + 1)
        methods = {
            shape: (label, *(self.shape(*shape, each - log(abs(weight))) if weight else Series()))
            for label, (shape, weight) in enumerate(merged.items())
        }
        bits = max(self.linear_bits(linear, each), *(bits for _, bits, _ in methods.values()))
        return bits, [methods[shape] for shape in shapes]


def scales(certificate: Certificate, sigma: float) -> Scales:
    """Those of a certificate about the sine pair."""
    given = certificate.parameters
    return Scales(sigma, float(given.ell or math.sqrt(given.d)) / sigma)
