"""Nothing in plans/ is trusted, and nor is the processor's rounding mode."""

import ctypes
import inspect
import math
import platform
import signal
import sys
from contextlib import contextmanager, suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache

import gmpy2
import pytest
from msgspec.structs import replace

from certsep.checker import check, kinds
from certsep.checker.obligations import Unproved
from certsep.checker.pairs import kappa
from certsep.checker.planning import Count, Real, ask
from certsep.checker.plans import line
from certsep.format.enclosure import Enclosure
from certsep.format.errors import FormatError
from certsep.format.kinds import NAMES
from tests.checker import neuron_oracle, own_oracle, samples, test_integral, test_network
from tests.checker.neuron_oracle import LOPSIDED
from tests.checker.oracle import real

PLANS = "certsep.checker.plans"
NUMBERS = (int, float, Fraction, Decimal, type(gmpy2.mpfr(0)), type(None))


def network(neurons, pair="parity", **choices):
    return test_network.from_oracle(test_network.two_layers(pair, neurons, **choices))


def integral(*given, **choices):
    return test_integral.from_oracle(test_integral.parameters(*given, **choices))


# For each file, the quantity that the false files move, and how to build the true one.
FILES = {
    "two neurons": ("gap", lambda: network([([1, 1], 0, 1), ([1, 1], "1/2", -1)])),
    "tanh": ("gap", lambda: network([([1, -2], 1, 1)], factor=LOPSIDED, activation="tanh")),
    "atoms": ("gap", lambda: network([([9000], 1, 1)], sigma="1e-9", activation="gelu")),
    "far atoms": ("gap", lambda: network([([9000], 4497, 1)], sigma="1e-9", activation="gelu")),
    "wave": ("value", lambda: integral("sine", [1, 2], b=-1, power=2, sigma=1)),
    "lattice": ("two_layer", lambda: samples.depth(4, x0="1/50")),
    "lobes": ("two_layer", lambda: samples.depth(4, sigma=1)),
    "own": ("two_layer", lambda: own_oracle.depth(neuron_oracle.EVEN, 2, sigma=1)),
    "kappa": ("kappa", lambda: own_oracle.kappa_file(neuron_oracle.factor([0, 1, 2], [1, 1, -2]))),
    "series": ("mmd", lambda: samples.features(3, sigma=1, also=("ntk",))),
    "trough": ("two_layer", lambda: samples.features(100)),
    "asymptotic": ("mmd", lambda: samples.features(1000, trough_places=0)),
}


def is_numbers(x):
    """Numbers in tuples cannot be altered."""
    return all(map(is_numbers, x)) if isinstance(x, tuple) else isinstance(x, NUMBERS)


def plan_functions():
    """Each place in the checker that holds a function of plans/."""
    for kind in NAMES:
        kinds.module(kind)
    modules = [m for name, m in sys.modules.items() if name.startswith("certsep.checker")]
    for module in modules:
        for name, f in vars(module).items():
            if inspect.isfunction(f) and f.__module__.startswith(PLANS):
                yield module, name, f


@contextmanager
def answers(change):
    """Pass each answer that leaves plans/ through change(plan, answer)."""

    def wrapped(plan):
        def asked(*question):
            caller = sys._getframe(1)
            if caller.f_globals["__name__"].startswith(PLANS):
                return plan(*question)
            assert caller.f_code is ask.__code__
            assert is_numbers(question), plan
            return change(plan, plan(*question))

        return asked

    kappa.kappa.cache_clear()
    with pytest.MonkeyPatch.context() as patch:
        for module, name, plan in list(plan_functions()):
            patch.setattr(module, name, wrapped(plan))
        yield
    kappa.kappa.cache_clear()


SCALARS = [
    lambda x: -x,
    lambda x: -1,
    lambda x: not x if isinstance(x, bool) else x + 1,
    lambda x: x - 1,
    lambda x: 0,
    lambda x: x // 3 if isinstance(x, int) else x / 3,
    lambda x: 2 * x,
    lambda x: x + 0.5,
    lambda x: math.nan,
    lambda x: 10**30,
]
SEQUENCES = [
    lambda x: x[::-1],
    lambda x: x[1:],
    lambda x: x[:-1],
    lambda x: [*x, *x],
    lambda x: None,
]


def faults(answer):
    """Functions that each spoil an answer of this shape in one way."""
    if not isinstance(answer, tuple | list):
        return SCALARS

    def at(i, fault):
        return lambda x: [fault(entry) if j == i else entry for j, entry in enumerate(x)]

    return SEQUENCES + [at(i, f) for i, entry in enumerate(answer[:8]) for f in faults(entry)]


class TakesLong(BaseException):
    pass


@contextmanager
def failing_is_safe():
    """A wrong plan may make a check fail in any way, or take long."""

    def stop(*_):
        raise TakesLong

    handler, timer = signal.signal(signal.SIGVTALRM, stop), signal.ITIMER_VIRTUAL
    signal.setitimer(timer, 0.1, 0.1)  # It repeats, as a callback of the collector may swallow one.
    with suppress(Unproved, FormatError, ArithmeticError, ValueError, TypeError, TakesLong):
        try:
            yield
        finally:
            signal.setitimer(timer, 0)
    signal.signal(signal.SIGVTALRM, handler)


def derived(file):
    return kinds.module(file.kind).derive(file.parameters, file.witness, 30, file.quantities)


def false_files(name, true):
    """Bounds just above the true ones, just below them, and with the other sign."""
    lower, upper = (real(end) for end in samples.asdict(true.quantities[name]).values())
    size = upper - lower
    for ends in ((upper, upper + size), (lower - size, lower), (-upper, -lower)):
        bounds = Enclosure(*map(neuron_oracle.decimal, ends))
        yield own_oracle.undecided(replace(true, quantities=true.quantities | {name: bounds}))


@cache
def asked_by(label):
    """The longest answer of each plan that the file needs."""
    seen = {}

    def record(plan, answer):
        seen[plan] = max(seen.get(plan, answer), answer, key=lambda x: len(faults(x)))
        return answer

    with answers(record):
        assert check(FILES[label][1]()).accepted
    return seen


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it could not stop an endless check")
@pytest.mark.parametrize("label", FILES)
def test_no_wrong_plan_makes_a_false_file_pass(label):
    """A false file could pass only if a derived bound went past the true one."""
    name, true = FILES[label][0], FILES[label][1]()
    honest, false = derived(true), list(false_files(name, true))
    tried = [(plan, fault) for plan, answer in asked_by(label).items() for fault in faults(answer)]
    survivors = 0
    for number, (plan, fault) in enumerate(tried):
        with answers(lambda asked, x, p=plan, f=fault: f(x) if asked is p else x):
            found = outcome = None
            with failing_is_safe():
                found = derived(true)
                outcome = check(false[number % 3])
        assert outcome is None or not outcome.accepted, plan
        for quantity, result in (found or {}).items():
            lower, upper = (
                real(end) for end in samples.asdict(honest[quantity].enclosure).values()
            )
            room = upper - lower if upper - lower < 1e-15 * abs(upper) else 1e-33 * abs(upper)
            assert real(result.enclosure.lower) <= lower + room, (plan, quantity)
            assert real(result.enclosure.upper) >= upper - room, (plan, quantity)
        survivors += found is not None
    assert survivors > len(tried) / 10


def test_every_plan_that_the_checker_asks_for_is_tried():
    asked = {plan for label in FILES for plan in asked_by(label)}
    sources = "".join(
        inspect.getsource(module)
        for name, module in sys.modules.items()
        if name.startswith("certsep.checker.") and not name.startswith(PLANS)
    )
    public = {f for _, name, f in plan_functions() if name[0] != "_" and f"{name}," in sources}
    assert {plan.__name__ for plan in public - asked} <= {"cost"}


def test_a_bound_on_far_atoms_is_never_replaced_by_a_value():
    """GELU is negative on its left, so the nearest far atom's own term would bound nothing."""
    true, full = FILES["far atoms"][1](), line.line
    honest = derived(true)["gap"].enclosure
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("certsep.checker.rules.centres.Centres.reach", lambda _: -1)
        patch.setattr(line, "line", lambda outline, effort: full(outline, effort or 0))
        found = derived(true)["gap"].enclosure
    assert found.lower <= honest.lower <= honest.upper <= found.upper


@pytest.mark.parametrize(
    ("shape", "answer"),
    [
        (Count, -1),
        (Count, 2.5),
        (int, 2.0),
        (Real, math.nan),
        (Real, math.inf),
        (bool, 2),
        (int, [1]),
    ],
)
def test_an_answer_of_the_wrong_shape_is_refused(shape, answer):
    with pytest.raises(Unproved, match="malformed"):
        ask(shape, lambda: answer)


@pytest.mark.skipif(platform.system() != "Linux" or platform.machine() != "x86_64", reason="fenv.h")
@pytest.mark.parametrize("mode", [0x400, 0x800, 0xC00], ids=["down", "up", "toward zero"])
def test_the_checker_is_right_in_any_rounding_mode(mode):
    files = [(name, build()) for name, build in FILES.values()]
    files = [(true, list(false_files(name, true))) for name, true in files]
    library = ctypes.CDLL("libm.so.6")
    kappa.kappa.cache_clear()
    assert library.fesetround(mode) == 0
    try:
        outcomes = [[check(file).accepted for file in (true, *false)] for true, false in files]
    finally:
        library.fesetround(0)
    assert outcomes == [[True, False, False, False]] * len(FILES)
