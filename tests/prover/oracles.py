"""Integrals from their definitions, in mpmath. None uses a Fourier transform."""

import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import mpmath
from flint import ctx

mp = mpmath.mp.clone()
mp.dps = 150


def real(value):
    if isinstance(value, Decimal):
        return mp.mpf(str(value))
    if isinstance(value, Fraction | str):
        return mp.mpf(Fraction(value).numerator) / Fraction(value).denominator
    return mp.mpf(value)


def _width(x0, scale):
    """The σ with x₀²/2σ² = log(scale·σ/x₀), which is how the paper defines it."""
    return x0 / mp.findroot(lambda z: z * z / 2 - mp.log(scale / z), (0.1, 30), solver="anderson")


def parity_sigma(d, x0="1/8", epsilon="1/8"):
    return _width(real(x0), d / (mp.sqrt(2 * mp.pi) * real(epsilon)))


def sine_sigma(d):
    return _width(1, mp.sqrt(2 / mp.pi) * d * d)


def tail(z, power, k=0):
    """E[(Z−z)₊^power e^(ikZ)], by the parabolic cylinder function."""
    w = z - 1j * k if k else z
    factor = mp.factorial(power) * mp.npdf(z) * mp.exp(w * w / 4)
    return factor * mp.pcfd(-power - 1, w, zeroprec=2000) * (mp.expj(k * z) if k else 1)


def _noisy_power(mean, sigma, power):
    """E(mean + σZ)₊^power."""
    z = -mean / sigma
    if power == 1:
        return sigma * (mp.npdf(z) - z * mp.ncdf(-z))
    return sigma**power * tail(z, power)


def parity(theta, b, sigma, power=1, c_minus=0):
    """The sum over all centres, for an integer direction."""
    masses = Counter({0: 1})
    for n in theta:
        following = Counter()
        for position, mass in masses.items():
            for twice_centre in (-3, -1, 1, 3):
                following[position + twice_centre * n] += mass if twice_centre > 0 else -mass
        masses = following
    unit, b, sigma = 1 / mp.sqrt(4 * sum(n * n for n in theta)), real(b), real(sigma)
    total = 0
    for position, mass in masses.items():
        if mass:
            total += mass * _noisy_power(position * unit - b, sigma, power)
        if mass and c_minus:
            total += mass * real(c_minus) * _noisy_power(b - position * unit, sigma, power)
    return 2 * total / 4 ** len(theta)


def sine(theta, b, sigma, ell, power=1, c_minus=0):
    """Given ⟨θ,x⟩, the coordinate x₁ is normal, which leaves one integral in closed form."""
    sigma, ratio = real(sigma), real(ell) / real(sigma)
    k, z = ratio * theta[0] / mp.sqrt(sum(n * n for n in theta)), sigma * real(b)
    total = tail(z, power, k) + real(c_minus) * tail(-z, power, -k)
    return 2 * mp.exp((k * k - ratio * ratio) / 2) * mp.im(total) / sigma**power


def rough_parity(theta, b, sigma):
    """g(θ, b) in floats, for any real θ and a small d."""
    norm, centres = math.hypot(*theta), [(0.0, 1)]
    for entry in theta:
        steps = [
            (centre * entry / norm, 1 if centre > 0 else -1) for centre in (-1.5, -0.5, 0.5, 1.5)
        ]
        centres = [(x + step, s * sign) for x, s in centres for step, sign in steps]
    total = 0.0
    for x, sign in centres:
        z = (x - b) / sigma
        total += sign * (z * math.erfc(-z / 2**0.5) / 2 + math.exp(-z * z / 2) / math.tau**0.5)
    return 2 * sigma * total / 4 ** len(theta)


NOISE = mp.mpf(10) ** -120


def holds(enclosure, value):
    """Whether the enclosure contains the value, up to the oracle's own rounding."""
    return real(enclosure.lower) - NOISE <= value <= real(enclosure.upper) + NOISE


def ball_holds(ball, value):
    """The same for a ball, which must be finite: NaN contains everything."""
    with ctx.workprec(600):
        return (
            ball.is_finite()
            and mp.mpf(ball.lower()) - NOISE <= value <= mp.mpf(ball.upper()) + NOISE
        )


def has_digits(enclosure, digits):
    with mp.workdps(digits + 50):
        lower, upper = real(enclosure.lower), real(enclosure.upper)
        return upper - lower <= mp.mpf(10) ** -digits * min(abs(lower), abs(upper))
