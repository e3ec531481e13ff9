"""Proving and verifying in one process, in units of Arb's time for one integral."""

import random
from functools import partial

import certsep

from .peers import Case, arb_integral
from .timing import best_time, duration, heading, row


def _both(d, digits):
    return [certsep.certify(kind, d, digits) for kind in ("depth", "features")]


def verify(*certificates):
    """Verify these, or stop."""
    if not all(map(certsep.verify, certificates)):
        raise SystemExit(f"{certificates} was rejected")


def run(seed):
    """Print one table. T is Arb's time at d = 100, at the row's digits."""
    generator = random.Random(seed)
    drawn = [int(2 * 10 ** generator.uniform(0, 6)) for _ in range(3)]
    heading("Both certificates, in process", "d", "digits", "T", "certify", "verify")
    fixed = [2, 3, 5, 11, 13, 14, 20, 38, 55, 100, 101, 501, 1001, 10**6 - 1, 10**6, 10**9, "all"]
    for digits, dimensions in ((30, fixed + drawn), (1000, [100, 1001, 4001, 10**9])):
        unit = best_time(partial(arb_integral, Case("parity", 100, digits)))[0]
        for d in dimensions:
            proving, certificates = best_time(partial(_both, d, digits))
            checking = best_time(partial(verify, *certificates), least=2)[0]
            row(d, digits, duration(unit), f"{proving / unit:.2f} T", f"{checking / unit:.2f} T")
