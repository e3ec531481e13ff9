"""Integrals from their definitions, in mpmath. None uses a Fourier transform."""

import math
from collections import Counter, defaultdict
from decimal import Decimal
from fractions import Fraction

import mpmath
from flint import ctx

from certsep.format.pairs import PAPER_FACTOR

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


def _centres(theta, factor):
    """Each ⟨θ,centre⟩ with its mass, exactly, as whole numbers over two denominators."""
    scales = [math.lcm(*(x.denominator for x in numbers)) for numbers in factor]
    steps = [(int(c * scales[0]), int(w * scales[1])) for c, w in zip(*factor, strict=True)]
    masses = Counter({0: 2})
    for n in theta:
        following = Counter()
        for position, mass in masses.items():
            for centre, weight in steps:
                following[position + centre * n] += mass * weight
        masses = following
    return {x: mass for x, mass in masses.items() if mass}, scales[0], scales[1] ** len(theta)


def parity(theta, b, sigma, power=1, c_minus=0, factor=PAPER_FACTOR):
    """The sum over all centres, for an integer direction."""
    masses, scale, total = _centres(theta, factor)

    def terms():
        unit, bias = 1 / mp.sqrt(scale**2 * sum(n * n for n in theta)), real(b)
        means, slope = [(mass, x * unit - bias) for x, mass in masses.items()], real(c_minus)
        means += [(mass * slope, -mean) for mass, mean in means if slope]
        return _noisy_powers(means, real(sigma), power)

    return _resolved(terms) / total


ACTIVATIONS = {
    "gelu": lambda y: y * mp.ncdf(y),
    "tanh": lambda y: mp.tanh(y),
    "sigmoid": lambda y: 1 / (1 + mp.exp(-y)),
    "softplus": lambda y: mp.log1p(mp.exp(y)),
    "silu": lambda y: y / (1 + mp.exp(-y)),
}


def _normal_mean(function, step):
    """E function(Z) by the trapezoid rule, which converges fast for an analytic function."""
    count = int(12 / step)
    return step * mp.fsum(function(k * step) * mp.npdf(k * step) for k in range(-count, count + 1))


def smooth_product(name, theta, b, sigma, factor=PAPER_FACTOR):
    """The gap of a(⟨θ,x⟩ − b) to about 28 places, where θ is not scaled."""
    masses, scale, total = _centres([Fraction(x) for x in theta], factor)
    with mp.workdps(35):
        a, width = ACTIVATIONS[name], real(sigma) * mp.norm(theta)
        means = [(mass, real(Fraction(x) / scale) - real(b)) for x, mass in masses.items()]

        def at(z):
            return mp.fsum(mass * a(mean + width * z) for mass, mean in means)

        return _normal_mean(at, 1 / (2 + 8 * width)) / total


def smooth_sine(name, theta, b, sigma, ell):
    """The same for the sine pair. Given ⟨θ,x⟩, the coordinate x₁ is normal."""
    with mp.workdps(35):
        a, width, ratio = ACTIVATIONS[name], mp.norm(theta) / real(sigma), real(ell) / real(sigma)
        k = ratio * theta[0] / mp.norm(theta)
        mean = _normal_mean(
            lambda z: a(width * z - real(b)) * mp.sin(k * z), 1 / (2 + abs(k) + 8 * width)
        )
        return 2 * mp.exp((k * k - ratio * ratio) / 2) * mean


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
