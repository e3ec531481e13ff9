"""The steps for κ, σ and ℓ."""

import math
from fractions import Fraction

import gmpy2  # type: ignore[import-untyped]

from ....format.certificate import Certificate
from ....format.limits import DEFAULT_EPSILON, DEFAULT_X0
from ..statement import is_sine
from ..steps import Nat, Step

MODULE = "Digits.Constants"


def kappa(bits: int, *names: str) -> dict[str, Step]:
    """The steps for `kappa` or its `maximiser`."""
    return {name: Step(MODULE, name, bits) for name in names}


def _x0_and_epsilon(certificate: Certificate) -> tuple[Fraction, Fraction]:
    given = certificate.parameters
    return getattr(given, "x0", DEFAULT_X0), getattr(given, "epsilon", DEFAULT_EPSILON)


def sigma(certificate: Certificate, bits: int) -> Fraction:
    """The file's σ, to about that many bits: x₀/z, where z²/2 + log z = log A (L2)."""
    given, (x0, epsilon) = certificate.parameters, _x0_and_epsilon(certificate)
    if given.sigma is not None:
        return Fraction(given.sigma)
    with gmpy2.context(precision=bits):
        scale, a = (
            gmpy2.mpfr(x0),
            given.d / (gmpy2.sqrt(2 * gmpy2.const_pi()) * gmpy2.mpfr(epsilon)),
        )
        if is_sine(certificate):
            scale, a = 1, gmpy2.sqrt(2 / gmpy2.const_pi()) * given.d**2
        z = gmpy2.sqrt(2 * gmpy2.log1p(a))
        for _ in range(8 + bits.bit_length()):
            z -= (z * z / 2 + gmpy2.log(z / a)) / (z + 1 / z)
        return Fraction(*map(int, (scale / z).as_integer_ratio()))


def scales(certificate: Certificate, bits: int) -> dict[str, Step]:
    """The steps for `sigma` and, with the sine pair, for `ell`."""
    given, sine = certificate.parameters, is_sine(certificate)
    d = Nat(given.d)
    if given.sigma is not None:
        steps = {"sigma": Step(MODULE, "given", bits, (given.sigma,))}
    else:
        centre = sigma(certificate, bits + 16)
        unit = Fraction(2) ** (math.floor(math.log2(centre)) - bits)
        bracket = d, (centre // unit - 1) * unit, (centre // unit + 2) * unit
        arguments = bracket if sine else (*_x0_and_epsilon(certificate), *bracket)
        steps = {
            "sigma": Step(MODULE, f"{'sine' if sine else 'parity'}_sigma", bits + 24, arguments)
        }
    if sine:
        name, argument = ("frequency", d) if given.ell is None else ("given", given.ell)
        return {"ell": Step(MODULE, name, bits, (argument,)), **steps}
    return steps
