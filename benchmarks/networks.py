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
    ):
        network = _network(generator, d, *neurons)
        network.save(file)
        time = best_time(partial(certsep.gap, pair, network, digits=digits, jobs=1))[0]
        command = "gap", pair, file, "--digits", digits
        times = map(duration, (time, process_time(*command)))
        row(pair, d, " + ".join(map(str, neurons)), digits, *times, peak_memory(*command))


def _forward_pass(network, points):
    """In batches that stay in the cache, which is quicker than all at once."""
    for batch in np.split(points, max(1, len(points) // 1024)):
        values = np.maximum(batch @ network.theta.T - network.b, 0)
        for W, W0 in network.layers:
            values = np.maximum(values @ W.T + W0, 0)
        values @ network.w


def _against_a_forward_pass(generator, file):
    columns = "d", "neurons", "gap", "a forward pass", "ratio", "the command", "its memory"
    heading("Three layers, against NumPy on the centres, one core", *columns)
    for d, *neurons in ((6, 64, 64), (8, 32, 8), (8, 64, 64), (10, 64, 64)):
        network = _network(generator, d, *neurons)
        network.save(file)
        points = np.indices([4] * d).reshape(d, -1).T.copy() - 1.5
        time = best_time(partial(certsep.gap, "parity", network, jobs=1))[0]
        peer_time = best_time(partial(_forward_pass, network, points))[0]
        command = "gap", "parity", file
        times = duration(time), duration(peer_time), ratio(time / peer_time)
        whole = duration(process_time(*command)), peak_memory(*command)
        row(d, " + ".join(map(str, neurons)), *times, *whole)


def run(seed):
    """Print three tables."""
    generator = np.random.default_rng(seed)
    _against_arb(generator)
    with tempfile.TemporaryDirectory() as folder:
        _growth(generator, Path(folder) / "network.npz")
        _against_a_forward_pass(generator, Path(folder) / "network.npz")
