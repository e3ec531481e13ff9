"""An own factor's distances and κ in mpmath, from the definitions, and files made from them."""

from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import pairwise, product

import mpmath

from certsep.format.kinds.depth import DepthParameters, DepthWitness
from certsep.format.kinds.kappa import KappaParameters
from certsep.format.parts import Case, Cases, Claim, Empty
from certsep.results.certificate import Certificate
from tests.checker import neuron_oracle, oracle, samples
from tests.checker.oracle import mp, real


def transform(record, u, context=mp):
    return context.fsum(real(w) * context.expj(u * real(c)) for c, w in zip(*record, strict=True))


@cache
def kappa(record):
    """The best of a fine grid's three highest peaks, each polished by golden sections."""
    period = 2 * mp.pi / real(record.step)
    count = 40 * int((record.centres[-1] - record.centres[0]) / record.step)
    floats = [(float(c), float(w)) for c, w in zip(*record, strict=True)]
    grid = [float(period) * j / count for j in range(count // 2 + 2)]
    sizes = [abs(sum(w * mpmath.fp.expj(u * c) for c, w in floats)) for u in grid]
    peaks = [j for j in range(1, len(grid) - 1) if sizes[j - 1] <= sizes[j] >= sizes[j + 1]]
    best = 0
    for j in sorted(peaks, key=sizes.__getitem__)[-3:]:
        left, right = mp.mpf(grid[j - 1]), mp.mpf(grid[j + 1])
        for _ in range(110):
            first, second = right - (right - left) / mp.phi, left + (right - left) / mp.phi
            is_rising = abs(transform(record, first)) < abs(transform(record, second))
            left, right = (first, right) if is_rising else (left, second)
        best = max(best, abs(transform(record, left)))
    return best


@cache
def alternating(record, n, s, beta=0):
    """The Y_n(s, β) of L7, as a sum over the centres."""
    theta, root = [(-1) ** j for j in range(n)], mp.sqrt(n)
    with mp.workdps(mp.dps + int(n * max(0, 3 * mp.log10(s)))):
        return root * abs(neuron_oracle.parity(theta, real(beta) / root, s / root, record=record))


def coupled(record):
    """Each Δ of L13, with its probability."""
    left, law = dict(zip(*record, strict=True)), []
    while pairs := [
        (b - a, a, b) for a, b in product(left, left) if a < b and left[a] * left[b] < 0
    ]:
        distance, a, b = min(pairs)
        moved = min(abs(left[a]), abs(left[b]))
        for centre in (a, b):
            left[centre] -= moved if left[centre] > 0 else -moved
        law.append((real(distance) / 2, 2 * real(moved)))
    return law


def height(record, d):
    law = coupled(record)
    mean, inverse, fourth = (mp.fsum(p * delta**j for delta, p in law) for j in (1, -2, -4))
    u = min(delta**-2 for delta, _ in law) / inverse - 1
    c = ((1 + u) ** -0.5 - 1 + u / 2) / u**2 if abs(u) > 1e-50 else 0
    return min(mean, (1 + c * (fourth / inverse**2 - 1) / d) / mp.sqrt(inverse)) / d


def crossings(record):
    return [(a + b) / 2 for (a, v), (b, w) in pairwise(zip(*record, strict=True)) if v * w < 0]


def first_layer(record, a):
    return mp.fsum(mp.hypot(1, real(t) + side * a) for t in crossings(record) for side in (1, -1))


def clipping(record, d, sigma, a):
    """L12."""
    middles, delta, k = crossings(record), 0, (d - 1) // 2
    for c, w in zip(*record, strict=True):
        sides = [t for t in middles if t < c][-1:] + [t for t in middles if t > c][:1]
        delta += (
            sigma * real(abs(w)) * sum(oracle.ramp((a - real(abs(c - t))) / sigma) for t in sides)
        )
    bias = 0 if len(middles) % 2 else 2 * (d // 2) * a
    return (a * mp.binomial(2 * k, k) / 4**k - 2 * d * delta) / (d * first_layer(record, a) + bias)


def truth(p, witness):
    """The "below" and "above" values."""
    d, record, leak = p.d, p.factor, real(1 + p.c_minus)
    sigma = real(p.sigma) if p.sigma else oracle.parity_sigma(d, p.x0, p.epsilon)
    s, unit, h = sigma * mp.sqrt(d), leak / mp.sqrt(d), height(record, d)
    values = {
        b: alternating(record, d, s, b) for b in {witness.scaled_bias, witness.neuron_bias} - {None}
    }
    above = unit * mp.sqrt(mp.fprod(alternating(record, d + j * (d % 2), s) for j in (1, -1)))
    neurons = [y / mp.sqrt(d + real(b) ** 2) for b, y in values.items()]
    three_layer = leak**2 * max(clipping(record, d, sigma, real(witness.clip)), *neurons)
    return {
        "sigma": (sigma, sigma),
        "two_layer": (unit * values[witness.scaled_bias], above),
        "three_layer": (three_layer, h + (min(h, above) if d > 2 else h)),
    } | ({"kappa": (kappa(record),) * 2} if record.has_kappa else {})


def witness(d, clip="0.3", beta="1", neuron_bias=None):
    return DepthWitness(
        clip=Decimal(clip),
        scaled_bias=Decimal(beta if d % 2 else 0),
        neuron_bias=neuron_bias and Decimal(neuron_bias),
    )


def undecided(certificate):
    standards = certificate.scope.standards.values()
    claims = (Claim(x.id, x.statement, "undecided", (), constant=x.constant) for x in standards)
    return samples.replace(certificate, claims=tuple(claims))


@cache
def depth(record, d, clip="0.3", beta="1", neuron_bias=None, **rest):
    p = DepthParameters(d, **record._asdict(), **{name: Fraction(x) for name, x in rest.items()})
    chosen = witness(d, clip, beta, neuron_bias)
    quantities = {k: samples.around(low, 33, high) for k, (low, high) in truth(p, chosen).items()}
    return undecided(Certificate("depth", p, 30, quantities, (), chosen))


def kappa_file(record):
    p, bounds = KappaParameters(**record._asdict()), {"kappa": samples.around(kappa(record), 33)}
    claim = Claim("factor.kappa", "max abs(sum(masses*exp(i*u*centres))) = kappa", "proved", ())
    return Certificate("kappa", p, 30, bounds, (claim,), Empty())


def every_d(record, *own, dimensions=()):
    """The standard claims are undecided. An own claim is a text, a first_d and a cutoff."""
    p, bounds = DepthParameters("all", **record._asdict()), kappa_file(record).quantities
    rates = [
        f"factor.{name}" for name in ("two_layer_rate", "three_layer_rate", "three_layer_upper")
    ]
    constants = tuple(Claim(name, "", "undecided", (), constant=Fraction(1)) for name in rates)
    cases = Cases(tuple(Case(d, witness(d)) for d in dimensions))
    bare = undecided(Certificate("depth", p, 30, bounds, constants, cases))
    claims = (samples.theorem(f"own.{number}", *each) for number, each in enumerate(own, 1))
    return samples.replace(bare, claims=(*bare.claims, *claims))
