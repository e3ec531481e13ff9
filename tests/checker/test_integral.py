"""Certificates of one neuron's integral: the oracle's, the prover's, and false ones."""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import certsep
from certsep.checker import require_affordable
from certsep.checker.kinds.integral import derive
from certsep.checker.rules import line
from certsep.format.decimals import EXACT, upward
from certsep.format.enclosure import Enclosure
from certsep.format.errors import FormatError
from certsep.format.kinds.integral import IntegralParameters
from certsep.format.parts import Empty
from certsep.results.certificate import Certificate
from tests.checker import neuron_oracle as oracle
from tests.checker.oracle import mp
from tests.checker.samples import around
from tests.checker.support import assert_ok, assert_rejected, deep_only, verify

F = Fraction
ZERO = Enclosure(Decimal(0), Decimal(0))
NAMES = "value", "principal_value"


def parameters(pair, theta, d=None, factor=oracle.PAPER_FACTOR, **rest):
    if not isinstance(theta, str):
        theta, d = tuple(map(F, theta)), len(theta)
    rest = {name: x if name == "power" or x is None else F(x) for name, x in rest.items()}
    return IntegralParameters(pair, d, theta=theta, **oracle.own(factor), **rest)


def truth(p):
    theta = {"diagonal": [1] * p.d, "e1": [1] + [0] * (p.d - 1)}.get(p.theta, p.theta)
    value, signed = (
        oracle.neuron(p.pair, theta, p.b, p.sigma, p.ell, p.power, c, p.factor)
        for c in (p.c_minus, -((-1) ** p.power))
    )
    return value, (-1) ** -(-p.power // 2) * mp.pi * signed


def certificate(p, value, principal_value):
    sigma = around(oracle.width(p.pair, p.d, p.sigma), 33)
    quantities = {"sigma": sigma, "value": value, "principal_value": principal_value}
    return Certificate("integral", p, 30, quantities, (), Empty())


def from_oracle(p, side=1):
    values = truth(p)
    width = mp.mpf(10) ** -20 * max(1, *map(abs, values))
    return certificate(p, *(oracle.lopsided(value, width, side) for value in values))


def with_quantity(certificate, name, enclosure):
    return replace(certificate, quantities=certificate.quantities | {name: enclosure})


small = st.fractions(-2, 2, max_denominator=8)
widths = st.fractions(F(1, 2), 2, max_denominator=8)
vectors = st.lists(st.integers(-4, 4), min_size=1, max_size=3).filter(any)
activations = {"b": small, "power": st.integers(1, 5), "c_minus": small}
parity = st.builds(
    parameters,
    st.just("parity"),
    vectors,
    factor=st.sampled_from(oracle.FACTORS),
    sigma=st.none() | widths | st.just("1e-6"),
    **activations,
)
sine = st.builds(
    parameters,
    st.just("sine"),
    vectors,
    sigma=st.none() | widths,
    ell=st.none() | widths,
    **activations,
)


@settings(max_examples=2 * settings().max_examples)
@given(st.sampled_from([parity] * 5 + [sine]).flatmap(lambda each: each), st.sampled_from([1, -1]))
@example(parameters("parity", "diagonal", 5, b="-1/3"), 1)
@example(parameters("parity", "diagonal", 2, b="-1/3", power=7, c_minus=3), -1)
@example(parameters("parity", "e1", 1, b="1/3", power=4, c_minus="1/2"), 1)
@example(parameters("parity", [1, -2], power=4, c_minus=3), -1)
@example(parameters("parity", [1, -2], power=3, c_minus=3), -1)
@example(parameters("parity", [5, 1, -2], b=1, sigma="1e-7", power=2), 1)
@example(parameters("sine", "diagonal", 3, b="-1/2", sigma=1, power=4, c_minus="1/3"), 1)
@example(parameters("parity", "diagonal", 9, oracle.LOPSIDED, b=4), 1)
@example(parameters("parity", [3, 4], None, oracle.EVEN, b=7, power=5, c_minus=3), 1)
@example(parameters("parity", [1, -1], None, oracle.RAGGED, power=3, c_minus=3), 1)
@example(parameters("parity", [1, -1, 1, -1, 2], None, oracle.RAGGED, sigma="1e-9"), 1)
@example(parameters("parity", [-1], None, oracle.LOPSIDED, b=-1000, power=2), 1)
@example(parameters("sine", "e1", 2, b="-1/2"), -1)
@example(parameters("sine", [-3, 4], sigma=2, ell=3, power=3), -1)
def test_the_definitions_value_is_accepted_at_the_least_slack(p, side):
    assert_ok(from_oracle(p, side))


CASES = [
    parameters("parity", [1, -2, 3], b="-1/3", sigma="1/5", power=3, c_minus="1/4"),
    parameters("sine", [1, -2, 3], b="-1/3", sigma="3/4", ell=2, power=2, c_minus="1/4"),
    parameters("parity", [1, -2, 3], factor=oracle.LOPSIDED, b=1, sigma="1/5", c_minus="1/4"),
]


@pytest.mark.parametrize("p", CASES)
def test_a_bound_just_past_the_truth_is_rejected(p):
    true = from_oracle(p)
    for name, value in zip(NAMES, truth(p), strict=True):
        ends = true.quantities[name]
        above, below = (
            Decimal(mp.nstr(value * (1 + mp.sign(value) * e), 29))
            for e in (mp.mpf(1e-27), mp.mpf(-1e-27))
        )
        for end, false in (
            ("lower", replace(ends, lower=above)),
            ("upper", replace(ends, upper=below)),
        ):
            assert_rejected(with_quantity(true, name, false), f"quantities.{name}.{end} is false")
    false = around(oracle.width(p.pair, p.d, p.sigma) * (1 + mp.mpf(10) ** -32), 33)
    assert_rejected(with_quantity(true, "sigma", false), "quantities.sigma.lower")


@pytest.mark.parametrize("p", CASES)
def test_a_changed_parameter_is_rejected(p):
    true, nudge = from_oracle(p), F(1, 10**15)
    changes = [{name: getattr(p, name) + nudge} for name in ("b", "sigma", "c_minus")]
    changes += [{"theta": (*p.theta[:i], p.theta[i] + nudge, *p.theta[i + 1 :])} for i in range(3)]
    changes += [{"theta": (-p.theta[0], *p.theta[1:])}, {"theta": "diagonal"}, {"theta": "e1"}]
    changes += [{"b": -p.b}, {"power": p.power + 1}, {"sigma": None}]
    changes += [{"theta": (*p.theta, F(1)), "d": 4}]
    changes += (
        [{"ell": p.ell + nudge}, {"pair": "parity", "ell": None}]
        if p.ell
        else [{"pair": "sine", "centres": None, "masses": None}]
    )
    if p.centres:
        changes += [{"centres": None, "masses": None}, {"masses": tuple(-w for w in p.masses)}]
        changes += [{"centres": (*p.centres[:-1], p.centres[-1] + nudge)}]
        changes += [{"theta": tuple(-x for x in p.theta)}]
    for change in changes:
        assert_rejected(replace(true, parameters=replace(p, **change)), "quantities.")


@pytest.mark.parametrize("p", CASES)
def test_an_enclosure_that_is_widened_at_one_end_is_accepted(p):
    true = from_oracle(p)
    for name in NAMES:
        ends = true.quantities[name]
        assert_ok(with_quantity(true, name, replace(ends, lower=Decimal(-1000))))
        assert_ok(with_quantity(true, name, replace(ends, upper=Decimal("1e999999"))))


@pytest.mark.parametrize(
    ("p", "zeros"),
    [
        (parameters("parity", [1, 0, 2], b=1, power=5), NAMES),
        (parameters("parity", "e1", 10**9, b=1), NAMES),
        (parameters("sine", [0, 1], b=1), NAMES),
        (parameters("parity", "diagonal", 999), NAMES),
        (parameters("parity", [1, 2, 3], b=1, c_minus=-1), NAMES[:1]),
        (parameters("parity", [1, 2], power=3, c_minus=-1), NAMES[:1]),
        (parameters("sine", [1, 2], c_minus=1), NAMES),
        (parameters("sine", [1, 2]), NAMES[1:]),
        (parameters("parity", [1, 2]), ()),
        (parameters("parity", [1, 0], None, oracle.LOPSIDED, b=1), NAMES),
        (parameters("parity", [1, 2, -3], None, oracle.SIX), NAMES),
        (parameters("parity", [1, 2, -3], None, oracle.LOPSIDED), ()),
        (parameters("parity", [1, -1, 2, -2], None, oracle.LOPSIDED, power=2), NAMES),
        (parameters("parity", [1, 2, 2], None, oracle.EVEN, b="25/3", power=2), NAMES),
        (parameters("parity", [1, 2, 2], None, oracle.EVEN, power=2), ()),
    ],
)
def test_exactly_the_zeros_of_symmetry_are_confirmed(p, zeros):
    derived = derive(p, Empty(), 30, dict.fromkeys(NAMES, ZERO))
    assert tuple(name for name in NAMES if derived[name].enclosure == ZERO) == zeros
    assert verify(certificate(p, ZERO, ZERO)).accepted == (zeros == NAMES)


def test_a_tiny_value_is_not_zero():
    assert_rejected(certificate(parameters("parity", [1, 2], b=10**9), ZERO, ZERO), "value")


def test_the_lemmas_that_are_reported():
    lemmas = verify(certsep.certify_integral("sine", 2, b=1)).lemmas
    assert (lemmas["sigma"], lemmas["value"]) == ((2,), (4, 14, 26, 36, 40))
    assert set(lemmas["principal_value"]) == {*lemmas["value"], 33}
    lemmas = verify(certsep.certify_integral("parity", 2, b=1, sigma="1e-9")).lemmas
    assert lemmas["sigma"] == ()
    assert 27 in lemmas["value"]


def assert_tight_and_accepted(made):
    """The prover's file is accepted, and a file that is moved by its own width is not."""
    assert_ok(made)
    ends = made.quantities["value"]
    if ends != ZERO:
        moved = Enclosure(
            ends.upper, EXACT.add(ends.upper, upward(3).subtract(ends.upper, ends.lower))
        )
        assert_rejected(with_quantity(made, "value", moved), "quantities.value.lower is false")


def magnitudes(least, most):
    return st.builds(
        lambda m, e: F(m, 100) * F(10) ** e, st.integers(100, 999), st.integers(least, most - 1)
    )


@st.composite
def questions(draw):
    pair = draw(st.sampled_from(["parity", "sine"]))
    theta = draw(
        st.just("diagonal") | st.lists(st.integers(-999, 999), min_size=1, max_size=7).filter(any)
    )
    d = draw(st.integers(1, 300)) if theta == "diagonal" else len(theta)
    return (pair, d, theta, draw(small | magnitudes(-20, 1))), {
        "sigma": draw(st.none() | magnitudes(-2, 1)),
        "ell": draw(st.none() | magnitudes(-3, 3)) if pair == "sine" else None,
        "power": draw(st.integers(1, 9)),
        "c_minus": draw(small),
        "digits": draw(st.integers(1, 60)),
    }


@given(questions())
def test_what_the_prover_writes_is_accepted(question):
    assert_tight_and_accepted(certsep.certify_integral(*question[0], **question[1]))


@pytest.mark.parametrize(
    ("pair", "d", "options"),
    [
        ("parity", 10**9, {"b": "1/3", "sigma": "1/1000"}),
        ("parity", 10**6, {"b": 1600}),
        ("parity", 10**4, {"sigma": 10**9}),
        ("parity", 100, {"b": "1/7", "sigma": "1e-9"}),
        ("parity", 20, {"b": "-1/2", "power": 100, "c_minus": 10**9}),
        ("parity", 3, {"theta": [1, 10**200, 3], "b": "1/3", "sigma": 1}),
        ("sine", 10**9, {"b": "1e-40"}),
        ("sine", 10**6, {"theta": "diagonal", "b": -1000, "power": 30}),
        ("sine", 1, {"b": 10**9, "sigma": "1e-9", "ell": "1e-9"}),
        ("sine", 5, {"b": "1/3", "digits": 300}),
        pytest.param("parity", 10**9, {"sigma": 10}, marks=deep_only),
        pytest.param("parity", 101, {"b": "1/3", "digits": 1000}, marks=deep_only),
        pytest.param("parity", 2000, {"theta": range(1, 2001), "b": 1}, marks=deep_only),
    ],
)
def test_the_corners(pair, d, options):
    assert_tight_and_accepted(certsep.certify_integral(pair, d, **options))


@pytest.mark.parametrize(
    ("p", "width"),
    [
        (parameters("parity", "diagonal", 10), "1e-9999999999"),
        (parameters("parity", "diagonal", 1, b=1, c_minus=-1), "1e-9999999999"),
        (parameters("sine", "e1", 10, b=1), "1e-9999999999"),
        (parameters("parity", "diagonal", 10**6, sigma="1e-9"), "1e-113700"),
        (parameters("parity", range(1, 10**4), b=1), "1e-99999"),
        (parameters("sine", [F(1, 10**1400 + k) for k in range(99)]), "1"),
    ],
)
def test_work_past_the_limit_is_refused_before_any_is_done(monkeypatch, p, width):
    monkeypatch.delattr(line, "line_integral")
    hostile = certificate(p, *[Enclosure(Decimal(0), Decimal(width))] * 2)
    with pytest.raises(FormatError, match="checker's limit"):
        verify(hostile)
    with pytest.raises(FormatError, match="checker's limit"):
        require_affordable(hostile)
