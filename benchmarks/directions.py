"""Random unit vectors, as trained neurons have them."""

import tempfile
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np

import certsep

from .certificates import verify
from .integrals import require_overlap
from .peers import Case, arb_integral
from .timing import best_time, duration, heading, peak_memory, process_time, ratio, row, summary

_DIMENSIONS = 4, 6, 8, 12, 16, 24, 50, 100, 200, 500
# Below this d a row is the mean over several directions, whose times differ by up to a factor of 2.
_SMALL, _SEVERAL = 20, 8


def _case(generator, d, digits):
    theta = generator.normal(size=d)
    b = Fraction(int(generator.integers(1, 150)), 100)
    return Case("parity", d, digits, b, tuple((theta / np.linalg.norm(theta)).tolist()))


def _integral(case):
    return certsep.integral(case.pair, case.d, case.theta, case.b, digits=case.digits)


def _each(function, cases):
    """The mean time of one case, and the first result."""
    time, results = best_time(lambda: list(map(function, cases)))
    return time / len(cases), results[0]


def _time_in_batch(generator, d, digits, first, ball):
    """The time for each of 200 directions in one call of `integrals`."""
    cases = [first, *(_case(generator, d, digits) for _ in range(199))]
    theta, b = np.array([case.theta for case in cases]), np.array([float(case.b) for case in cases])
    time, found = best_time(partial(certsep.integrals, "parity", theta, b, digits=digits))
    require_overlap(first.label, ball, found[0])
    return time / len(cases)


def _scans(generator):
    heading("Many directions at d = 24", "directions", "8 digits", "30 digits")
    for count in (200, 2000, 20_000):
        theta, b = generator.normal(size=(count, 24)), generator.normal(size=count)
        theta /= np.linalg.norm(theta, axis=1, keepdims=True)
        calls = (partial(certsep.integrals, "parity", theta, b, digits=n) for n in (8, 30))
        row(count, *(duration(best_time(call, least=1)[0]) for call in calls))


def _against_arb(generator, digits):
    columns = "d", "certsep", "Arb", "ratio", "verify", "verify over Arb", "200 at once"
    heading(f"Random unit vectors, {digits} digits", *columns)
    ratios, checks, shared = [], [], []
    for d in _DIMENSIONS:
        cases = [_case(generator, d, digits) for _ in range(_SEVERAL if d < _SMALL else 1)]
        time, enclosure = _each(_integral, cases)
        peer_time, ball = _each(arb_integral, cases)
        require_overlap(cases[0].label, ball, enclosure)
        checking, _ = _each(verify, [certsep.certify_integral(**case._asdict()) for case in cases])
        ratios.append(peer_time / time)
        checks.append(checking / peer_time)
        shared.append(peer_time / _time_in_batch(generator, d, digits, cases[0], ball))
        times = map(duration, (time, peer_time))
        row(d, *times, ratio(ratios[-1]), duration(checking), ratio(checks[-1]), ratio(shared[-1]))
    summary(ratios)
    summary(shared)
    summary(checks, worst=max)


def _growth(generator, file):
    heading("Growth with d", "d", "8 digits", "30 digits", "the command, 30 digits", "its memory")
    for d in (8, 100, 1000, 3000, 10**4):
        case = _case(generator, d, 30)
        calls = (partial(_integral, case._replace(digits=n)) for n in (8, 30))
        np.savetxt(file, case.theta)
        command = "integral", "parity", "--d", d, "--theta", f"@{file}", "--b", case.b
        times = *(best_time(call)[0] for call in calls), process_time(*command)
        row(d, *map(duration, times), peak_memory(*command))


def run(seed):
    """Print four tables."""
    generator = np.random.default_rng(seed)
    for digits in (30, 8):
        _against_arb(generator, digits)
    _scans(generator)
    with tempfile.TemporaryDirectory() as folder:
        _growth(generator, Path(folder) / "theta.txt")
