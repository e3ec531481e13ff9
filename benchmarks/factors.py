"""Own factors and smooth activations."""

import tempfile
from fractions import Fraction
from functools import partial

import numpy as np

import certsep

from .certificates import verify
from .integrals import require_overlap
from .peers import arb_neuron
from .timing import best_time, duration, heading, peak_memory, process_time, ratio, row, summary

_MASSES = {"symmetric": (-1, -1, 1, -1, 1, 1), "asymmetric": (1, -3, 2, 1, -2, 1)}
_PAPER = -1, -1, 1, 1
_TIMED_NEURONS = 20  # Arb takes a minute for all 400.


def _options(masses):
    centres = [k - Fraction(len(masses) - 1, 2) for k in range(len(masses))]
    return {"centres": centres, "masses": masses}


def _rows(generator, count, d):
    theta = generator.normal(size=(count, d))
    return theta / np.linalg.norm(theta, axis=1, keepdims=True)


def _integrals(generator, name, digits):
    columns = "d", "certsep", "Arb", "ratio", "verify over Arb"
    heading(f"One integral on six {name} centres, {digits} digits", *columns)
    ratios, checks, options = [], [], _options(_MASSES[name]) | {"digits": digits}
    for d in (4, 6, 8, 12, 16, 24, 50, 120):
        theta, b = _rows(generator, 1, d)[0].tolist(), int(generator.integers(1, 96)) / 64
        arguments = "parity", d, list(map(Fraction, theta)), b
        time, enclosure = best_time(partial(certsep.integral, *arguments, **options))
        peer_time, ball = best_time(partial(arb_neuron, theta, b, digits, _MASSES[name]), least=1)
        # The peer takes θ as it is, and its length is 1 only to a rounding.
        require_overlap(d, ball, enclosure.shortened(min(digits, 12)))
        checking, _ = best_time(partial(verify, certsep.certify_integral(*arguments, **options)))
        ratios.append(peer_time / time)
        checks.append(checking / peer_time)
        row(d, duration(time), duration(peer_time), ratio(ratios[-1]), ratio(checks[-1]))
    summary(ratios)
    summary(checks, worst=max)


def _networks(generator):
    columns = "factor", "activation", "gap", "Arb", "ratio", "verify over Arb"
    heading("400 neurons at d = 24, 8 digits", *columns)
    theta, (b, w) = _rows(generator, 400, 24), generator.normal(size=(2, 400)) * [[0.5], [1]]
    cases = [(name, masses, "relu") for name, masses in _MASSES.items()]
    for name, masses, activation in [*cases, ("the paper's", _PAPER, "gelu")]:
        options = _options(masses) | {"digits": 8, "activation": activation}
        network, some = (certsep.Network(theta[:n], b[:n], w=w[:n]) for n in (400, _TIMED_NEURONS))

        def peer(some=some, masses=masses, gelu=activation == "gelu"):
            neurons = zip(some.theta.tolist(), some.b.tolist(), some.w.tolist(), strict=True)
            return sum(x * arb_neuron(t, bias, 8, masses, gelu) for t, bias, x in neurons)

        time, _ = best_time(partial(certsep.gap, "parity", network, **options))
        peer_time, ball = best_time(peer, least=1)
        require_overlap(name, ball, certsep.gap("parity", some, **options))
        certificate = certsep.certify_network("parity", network, **options)
        checking, whole = (
            best_time(partial(verify, certificate), least=1)[0],
            peer_time * 400 / _TIMED_NEURONS,
        )
        row(
            name,
            activation,
            *map(duration, (time, whole)),
            *map(ratio, (whole / time, checking / whole)),
        )


def _smooth_growth(generator):
    heading("Smooth activations at d = 24, 8 digits", "pair", "neurons", "gelu", "tanh", "silu")
    for pair, count in (("parity", 400), ("parity", 4000), ("sine", 400), ("sine", 4000)):
        arrays = _rows(generator, count, 24), generator.normal(size=count) / 2
        network = certsep.Network(*arrays, w=generator.normal(size=count))
        gaps = (
            partial(certsep.gap, pair, network, digits=8, activation=a)
            for a in ("gelu", "tanh", "silu")
        )
        row(pair, count, *(duration(best_time(gap, least=1)[0]) for gap in gaps))


def _distances():
    heading("Six asymmetric centres", "d", "certify", "verify", "the command", "its memory")
    options = _options(_MASSES["asymmetric"])
    spelled = [f"--{name}={','.join(map(str, numbers))}" for name, numbers in options.items()]
    with tempfile.TemporaryDirectory() as folder:
        for d in (12, 1001, 10**4, 10**5 + 1, 10**6, "all"):
            time, certificate = best_time(partial(certsep.certify, "depth", d, **options))
            command = "certify", d, *spelled, "--out", folder
            times = time, best_time(partial(verify, certificate))[0], process_time(*command)
            row(d, *map(duration, times), peak_memory(*command))


def run(seed):
    """Print seven tables."""
    generator = np.random.default_rng(seed)
    for name in _MASSES:
        for digits in (8, 30):
            _integrals(generator, name, digits)
    _networks(generator)
    _smooth_growth(generator)
    _distances()
