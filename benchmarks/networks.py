"""The gaps of networks with random weights."""

import tempfile
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np
from flint import arb

import certsep

from .certificates import verify
from .integrals import require_overlap
from .peers import Case, arb_integral
from .timing import best_time, duration, heading, peak_memory, process_time, ratio, row, summary

_DIGITS = 8


def _network(generator, d, first, second=None):
    """Its rows have length 1, so that Arb's integrals are those of its neurons."""
    theta = generator.normal(size=(first, d))
    theta /= np.linalg.norm(theta, axis=1, keepdims=True)
    middle = (
        (generator.normal(size=(second, first)), generator.normal(size=second)) if second else ()
    )
    b, w = generator.normal(size=first) / 2, generator.normal(size=second or first)
    return certsep.Network(theta, b, *middle, w=w)


def _arb_gap(network):
    total = arb(0)
    for theta, b, w in zip(network.theta.tolist(), network.b, network.w.tolist(), strict=True):
        total += w * arb_integral(Case("parity", network.d, _DIGITS, Fraction(b), tuple(theta)))
    return total


def _against_arb(generator):
    columns = "neurons", "d", "gap", "Arb", "ratio", "verify", "verify over Arb"
    heading(f"Two layers, {_DIGITS} digits, one core", *columns)
    ratios, checks = [], []
    for neurons, d in ((400, 24), (400, 8), (40, 100)):
        network, options = _network(generator, d, neurons), {"digits": _DIGITS, "jobs": 1}
        time, enclosure = best_time(partial(certsep.gap, "parity", network, **options))
        peer_time, ball = best_time(partial(_arb_gap, network))
        require_overlap(network, ball, enclosure)
        certificate = certsep.certify_network("parity", network, **options)
        checking = best_time(partial(verify, certificate), least=2)[0]
        ratios.append(peer_time / time)
        checks.append(checking / peer_time)
        times = map(duration, (time, peer_time))
        row(neurons, d, *times, ratio(ratios[-1]), duration(checking), ratio(checks[-1]))
    summary(ratios)
    summary(checks, worst=max)


def _growth(generator, file):
    columns = "pair", "d", "neurons", "digits", "one core", "the command", "its memory"
    heading("Growth with the network", *columns)
    for pair, d, neurons, digits in (
        *(("parity", 24, (neurons,), _DIGITS) for neurons in (100, 1000, 10**4)),
        ("parity", 24, (400,), 30),
        ("parity", 500, (100,), _DIGITS),
        ("sine", 24, (10**4,), _DIGITS),
        ("parity", 4, (16, 4), _DIGITS),
        ("parity", 7, (16, 4), _DIGITS),
    ):
        network = _network(generator, d, *neurons)
        network.save(file)
        time = best_time(partial(certsep.gap, pair, network, digits=digits, jobs=1))[0]
        command = "gap", pair, file, "--digits", digits
        times = map(duration, (time, process_time(*command)))
        row(pair, d, " + ".join(map(str, neurons)), digits, *times, peak_memory(*command))


def run(seed):
    """Print two tables."""
    generator = np.random.default_rng(seed)
    _against_arb(generator)
    with tempfile.TemporaryDirectory() as folder:
        _growth(generator, Path(folder) / "network.npz")
