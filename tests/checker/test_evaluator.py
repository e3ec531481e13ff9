"""Drawn expressions against mpmath, through Python's own parser."""

from decimal import Decimal

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from certsep.checker.arithmetic.wide import Wide
from certsep.checker.claims.evaluation import constants, decide, evaluate
from certsep.checker.obligations import Unproved
from certsep.format.enclosure import Enclosure
from certsep.format.errors import InputError
from tests.checker import oracle, samples
from tests.checker.oracle import mp
from tests.checker.support import contains, ends, width

WIDE = Wide(58)
SCOPE = samples.depth(12).scope
LEAVES = ["d", "pi", "kappa", "D2", "D3", "x0", "0", "1", "2", "3", "0.1", "7e-3", "1e-5000"]
expressions = st.recursive(
    st.sampled_from(LEAVES),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*/"), inner),
        st.builds("{}{}{}".format, inner, st.sampled_from("+-*/"), inner),
        st.builds("({})^{}".format, inner, st.sampled_from(["2", "-3", "d", "0.5", "-D3", "pi"])),
        st.builds("{}({})".format, st.sampled_from(["sqrt", "log", "exp", "abs", "-"]), inner),
    ),
    max_leaves=8,
)


def value(text, **bounds):
    values = {samples.SYMBOLS[k]: Enclosure(*map(Decimal, pair)) for k, pair in bounds.items()}
    return evaluate(SCOPE.read(f"{text} > 0").left, constants(SCOPE, WIDE) | values, WIDE)


@settings(max_examples=10 * settings().max_examples)
@given(expressions, st.sampled_from(["0.25", "0.3", "0.5"]))
def test_an_interval_holds_the_value_at_each_point(text, point):
    try:
        interval = value(text, D2=("0.25", "0.5"), D3=("0.125", "0.125"))
    except (Unproved, InputError, ArithmeticError):
        assume(False)
    assume(all(not end or abs(end.adjusted()) < 10**5 for end in (interval.lo, interval.hi)))
    with mp.workdps(150 + 11_000 * ("e-5000" in text)):
        names = {"d": mp.mpf(12), "x0": mp.mpf(1) / 8, "D2": mp.mpf(point), "D3": mp.mpf(1) / 8}
        truth, (lo, hi) = oracle.value_of(text, **names), ends(interval)
        room = 1e-140 * (abs(truth) + ("0.1" in text or "7e" in text or "/" in text or "^" in text))
        assert lo - room <= truth <= hi + room


@pytest.mark.parametrize(
    "text",
    [
        "kappa^1000000000*d^2",
        "d*exp(-(sqrt(1000000000) - 1)^2/16)",
        "-pi^-3 + abs(log(kappa))",
        "(-pi)^3/(-pi)^-2 - 2^pi^0.5",
        "1e-9999999999^0.5/7^-100000",
        "sqrt(d)^0",
    ],
)
def test_an_interval_is_tight(text):
    interval, truth = value(text), oracle.value_of(text, d=12)
    assert contains(interval, truth)
    assert width(interval) <= 1e-45 * abs(truth)


@pytest.mark.parametrize(
    "text", ["1/D2", "D2^-1", "D2^0.5", "log(D2)", "sqrt(D2)", "(-pi)^(1/3)", "9^9^9^9", "D3"]
)
def test_what_may_be_undefined_fails(text):
    with pytest.raises((Unproved, ArithmeticError)):
        value(text, D2=("-0.1", "1"))


@pytest.mark.parametrize(
    ("relation", "verdicts"),
    [("<", "puuuurr"), ("<=", "ppuuuur"), (">", "rruuuup"), (">=", "ruuuupp")],
)
def test_the_verdicts_as_one_interval_passes_another(relation, verdicts):
    statement, fixed = SCOPE.read(f"D2 {relation} D3"), WIDE(2).up_to(WIDE(4))
    moving = [WIDE(k - 1).up_to(WIDE(k + 1)) for k in range(7)]
    assert "".join(decide(statement, each, fixed)[0] for each in moving) == verdicts


def test_only_two_rationals_are_compared_exactly():
    vague = WIDE(0).up_to(WIDE(9))
    texts = ["d/36 <= 1/3", "d/36 < 1/3", "1/3 < D2", "D2 < 1/3"]
    verdicts = [decide(SCOPE.read(text), vague, vague) for text in texts]
    assert verdicts == ["proved", "refuted", "undecided", "undecided"]
