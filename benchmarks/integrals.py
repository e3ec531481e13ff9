"""`certsep.integral` beside its peers."""

import random
from fractions import Fraction
from functools import partial

import mpmath

import certsep

from .peers import Case, arb_integral, mpmath_integral
from .timing import best_time, duration, heading, ratio, row, summary

DIAGONAL = [
    Case("parity", 2),
    Case("parity", 10),
    Case("parity", 11, b=Fraction(2, 5)),
    *(Case("parity", 10**n) for n in range(2, 7)),
    Case("parity", 100, 100),
    Case("parity", 100, 1000),
]


def _direction(generator, d, largest):
    return tuple(generator.randint(1, largest) for _ in range(d))


def _others():
    generator, third = random.Random(0), Fraction(1, 3)
    return [
        Case("parity", 8, b=third, theta=tuple(range(1, 9))),
        *(Case("parity", d, b=third, theta=_direction(generator, d, 9)) for d in (100, 1000)),
        *(
            Case("parity", d, b=third, theta=_direction(generator, d, 10**6))
            for d in (8, 100, 1000)
        ),
        *(Case("parity", d, b=third, power=n) for d, n in ((10, 2), (100, 3), (10**4, 2))),
        *(Case("sine", d, b=third) for d in (2, 100, 10**6)),
        Case("sine", 5, b=Fraction(2), theta=(9, 1, 1, 1, 4)),
        Case("sine", 100, 1000, b=third),
    ]


def _drawn(seed):
    generator = random.Random(seed)
    return [
        Case(
            "parity",
            int(2 * 10 ** generator.uniform(0, 5.5)),
            generator.choice([10, 20, 30, 50, 80, 200]),
            Fraction(generator.randint(1, 150), 100),
        )
        for _ in range(8)
    ]


def _mpmath_cells(case, enclosure):
    if case.digits > 200 or len(set(case.theta or ())) > 100:
        return "not run", ""
    time, value = best_time(partial(mpmath_integral, case), least=2)
    with mpmath.workdps(case.digits + 20):
        error = abs(value / certsep.to_mpmath(enclosure)[0] - 1)
        return duration(time), min(case.digits, max(0, int(-mpmath.log10(error))))


def require_overlap(label, ball, enclosure):
    """A ratio means nothing unless both sides found the same number."""
    if not (ball.is_finite() and ball.overlaps(certsep.to_arb(enclosure))):
        raise SystemExit(f"{label}: Arb gives {ball}, and certsep {enclosure}")


def _table(title, cases):
    heading(title, "integral", "certsep", "Arb", "ratio", "mpmath", "its digits")
    ratios = []
    for case in cases:
        time, enclosure = best_time(partial(certsep.integral, **case._asdict()))
        peer_time, ball = best_time(partial(arb_integral, case))
        require_overlap(case.label, ball, enclosure)
        ratios.append(peer_time / time)
        label = case.label + (f" ({len(set(case.theta))} values)" if case.theta else "")
        cells = duration(time), duration(peer_time), ratio(ratios[-1])
        row(label, *cells, *_mpmath_cells(case, enclosure))
    summary(ratios)


def run(seed):
    """Print three tables. The last has inputs drawn from the seed."""
    _table("The parity pair on the diagonal", DIAGONAL)
    _table("Other directions, other powers and the sine pair", _others())
    _table(f"Inputs drawn from seed {seed}", _drawn(seed))
