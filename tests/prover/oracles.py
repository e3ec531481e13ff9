"""Integrals from their definitions, in mpmath. None uses a Fourier transform."""

import math
from collections import Counter, defaultdict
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


def _resolved(terms):
    """The sum of `terms()` to 130 digits of its own size. If 1,660 digits cancel, it is 0."""
    for digits in (200, 600, 1800):
        with mp.workdps(digits):
            parts = terms()
            total = mp.fsum(parts)
            if abs(total) >= mp.fsum(parts, absolute=True) * mp.mpf(10) ** (140 - digits):
                return total
    return mp.zero


def _noisy_powers(weighted_means, sigma, power):
    """Terms that add up to Σ weight·E(mean + σZ)₊^power. Equal tails are merged first."""
    moments = [
        math.comb(power, k) * math.prod(range(1, k, 2)) * sigma**k for k in range(0, power + 1, 2)
    ]
    terms, tails = [], defaultdict(list)
    for weight, mean in weighted_means:
        if mean > 0:  # y₊^power = y^power − (−1)^power·(−y)₊^power
            terms += [weight * m * mean ** (power - 2 * k) for k, m in enumerate(moments)]
            weight *= -((-1) ** power)
        tails[abs(mean) / sigma].append(weight)
    for z, weights in tails.items():
        if weight := mp.fsum(weights):
            size = mp.npdf(z) - z * mp.ncdf(-z) if power == 1 else tail(z, power)
            terms.append(weight * sigma**power * size)
    return terms


def parity(theta, b, sigma, power=1, c_minus=0):
    """The sum over all centres, for an integer direction."""
    masses = Counter({0: 1})
    for n in theta:
        following = Counter()
        for position, mass in masses.items():
            for twice_centre in (-3, -1, 1, 3):
                following[position + twice_centre * n] += mass if twice_centre > 0 else -mass
        masses = following

    def terms():
        unit, bias, slope = 1 / mp.sqrt(4 * sum(n * n for n in theta)), real(b), real(c_minus)
        means = [(mass, position * unit - bias) for position, mass in masses.items() if mass]
        means += [(mass * slope, -mean) for mass, mean in means if slope]
        return _noisy_powers(means, real(sigma), power)

    return 2 * _resolved(terms) / 4 ** len(theta)


def sine(theta, b, sigma, ell, power=1, c_minus=0):
    """Given ⟨θ,x⟩, the coordinate x₁ is normal, which leaves one integral in closed form."""

    def terms():
        width, ratio = real(sigma), real(ell) / real(sigma)
        k, z = ratio * theta[0] / mp.sqrt(sum(n * n for n in theta)), width * real(b)
        scale = 2 * mp.exp((k * k - ratio * ratio) / 2) / width**power
        if not z:  # The two halves are conjugate.
            halves = [(1 - real(c_minus)) * tail(z, power, k)]
        else:
            halves = [tail(z, power, k), real(c_minus) * tail(-z, power, -k) if c_minus else 0]
        # An imaginary part is only as accurate as the whole number, whose size must so count.
        return [scale * part for half in halves for part in (mp.im(half), abs(half), -abs(half))]

    return _resolved(terms)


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


RELATIVE_NOISE = mp.mpf(10) ** -120


def _between(lower, value, upper):
    noise = RELATIVE_NOISE * abs(value)
    return lower - noise <= value <= upper + noise


def holds(enclosure, value):
    """Whether the enclosure contains the value, up to the oracle's own rounding."""
    return _between(real(enclosure.lower), value, real(enclosure.upper))


def ball_holds(ball, value):
    """The same for a ball, which must be finite: NaN contains everything."""
    with ctx.workprec(600):
        return ball.is_finite() and _between(mp.mpf(ball.lower()), value, mp.mpf(ball.upper()))


def has_digits(enclosure, digits):
    with mp.workdps(digits + 50):
        lower, upper = real(enclosure.lower), real(enclosure.upper)
        return upper - lower <= mp.mpf(10) ** -digits * min(abs(lower), abs(upper))


def climb(f, point):
    """A local maximum of f, by a pattern search."""
    best, step = f(point), 0.25
    while step > 1e-5:
        moves = (
            [*point[:i], point[i] + move, *point[i + 1 :]]
            for i in range(len(point))
            for move in (step, -step)
        )
        value, moved = max((f(trial), trial) for trial in moves)
        if value > best + 1e-11:
            best, point = value, moved
        else:
            step /= 2
    return best
