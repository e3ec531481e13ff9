"""The checker as a whole: what the prover writes, bounded work, and isolation."""

import decimal
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from unittest import mock

import gmpy2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import certsep
from certsep.checker import check, verification
from certsep.checker.interval import Interval
from certsep.format.enclosure import Enclosure
from certsep.format.reading import load
from tests.checker import samples
from tests.checker.oracle import real
from tests.checker.support import assert_ok, assert_rejected, deep_only, verify

FILES = sorted((Path(__file__).parents[2] / "certificates").glob("*.json"))
KINDS = ["depth", "features"]
TINY, LARGEST = Fraction(1, 10**40), Fraction(10**40 // 4 - 1, 10**40)
dimensions = st.integers(1, 9).flatmap(lambda places: st.integers(2, 10**places))
parameters = st.sampled_from([TINY, LARGEST]) | st.fractions(
    Fraction(1, 1000), Fraction(249, 1000), max_denominator=10**6
)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_the_committed_certificates(path):
    outcome = check(load(path))
    assert outcome.ok
    assert all(
        line.isascii() and line.isprintable() and len(line) < 120 for line in outcome.findings
    )


@given(dimensions, st.integers(1, 80), parameters, parameters)
def test_what_the_prover_writes_for_depth(d, digits, x0, epsilon):
    assert_ok(certsep.certify("depth", d, digits=digits, x0=x0, epsilon=epsilon))


@given(dimensions, st.integers(1, 80))
def test_what_the_prover_writes_for_features(d, digits):
    assert_ok(certsep.certify("features", d, digits=digits))


@pytest.mark.parametrize(("kind", "d"), [("depth", 3), ("features", 3), ("depth", 10**9)])
def test_a_thousand_digits(kind, d):
    assert_ok(certsep.certify(kind, d, digits=1000))


@pytest.mark.parametrize("kind", KINDS)
def test_every_dimension_to_1000(kind):
    for d in range(2, 1001):
        assert_ok(certsep.certify(kind, d))


@deep_only
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("d", [2, 101, 1200, 1300, 4001, 4501, 10**6 + 1, 10**9 - 1])
def test_a_thousand_digits_by_each_method(kind, d):
    assert_ok(certsep.certify(kind, d, digits=1000))


@pytest.mark.parametrize("digits", [1, 10**4, pytest.param(10**6, marks=deep_only)])
def test_kappa_to_its_last_digit(digits):
    certificate = certsep.certify("kappa", digits=digits)
    assert_ok(certificate)
    for name, bounds in certificate.quantities.items():
        assert_rejected(samples.with_bounds(certificate, name, lower=bounds.upper), name)
        assert_rejected(samples.with_bounds(certificate, name, upper=bounds.lower), name)


def test_the_findings():
    outcome = verify(samples.depth(12))
    assert outcome.findings[0] == "about: depth, d = 12, x0 = 1/8, epsilon = 1/8"
    assert outcome.findings[2] == "two_layer is in [0.00345073149669963, 0.00345073149669964]"
    assert outcome.findings[-2] == "theorem4.three_layer: D3 >= 1/(513*d^2 + 512*d + 1): proved"
    assert outcome.findings[-1].startswith(
        "depth.separation: D3 > D2: proved, by a factor of at least 1.03"
    )
    assert bool(outcome)
    assert pickle.loads(pickle.dumps(outcome)) == outcome


@given(
    st.sampled_from([samples.depth, samples.features]),
    st.sampled_from([2, 11, 100, 10**6, 10**9]),
    st.integers(1, 60),
    st.integers(1, 60),
    st.sampled_from([30, 1000]),
)
def test_a_wide_but_true_sigma_costs_little(build, d, below, above, digits):
    certificate = replace(build(d), digits=digits)
    truth = samples.truth(certificate)
    sigma = truth["sigma"][0]
    bracket = Enclosure(samples.moved(sigma, below, -1), samples.moved(sigma, above, 1))
    with mock.patch.object(
        Interval, "__init__", autospec=True, side_effect=Interval.__init__
    ) as new:
        outcome = verify(samples.with_witness(certificate, sigma=bracket))
    assert 0 < new.call_count < 50_000
    assert outcome.accepted != bool(outcome.problems)
    assert min(below, above) >= 33 or not outcome.accepted


@given(st.sampled_from([2, 11, 12]), st.data())
def test_a_corrupt_witness_is_rejected_or_harmless(d, data):
    numbers = st.builds(Decimal.scaleb, st.integers(-99, 99).map(Decimal), st.integers(-49, 49))
    brackets = st.tuples(numbers, numbers).map(lambda ends: Enclosure(*sorted(ends)))
    build, field, values = data.draw(
        st.sampled_from(
            [
                (samples.depth, "sigma", brackets),
                (samples.depth, "clip", st.decimals(-1, 1, places=3)),
                (samples.depth, "scaled_bias", st.decimals(0, 4, places=2)),
                (samples.features, "sigma", brackets),
                (samples.features, "trough", brackets),
            ]
        )
    )
    changed = samples.with_witness(build(d), **{field: data.draw(values)})
    if verify(changed).accepted:
        assert field in ("clip", "scaled_bias")
        for name, (below, above) in samples.truth(changed).items():
            assert real(changed.quantities[name].lower) <= below
            assert real(changed.quantities[name].upper) >= above


def test_a_witness_of_another_kind_is_rejected():
    for other in (samples.kappa(), samples.features(2), samples.every_d("depth")):
        outcome = check(replace(samples.depth(2), witness=other.witness))
        assert not outcome.accepted
        assert outcome.problems[0].startswith("witness")


def test_an_arithmetic_error_is_a_rejection(monkeypatch):
    monkeypatch.setattr(verification, "kappa_quantities", lambda precision: precision(-1).sqrt())
    assert_rejected(samples.kappa(), "invalid operation")


def test_the_ambient_contexts_neither_matter_nor_change():
    certificates = [samples.kappa(), samples.depth(11), samples.features(10**9)]
    certificates += [samples.depth(10**9), samples.every_d("depth"), samples.every_d("features")]
    expected = [check(certificate) for certificate in certificates]
    binary = gmpy2.context(precision=2, round=gmpy2.RoundUp, emax=9, emin=-9, trap_inexact=True)
    with binary, decimal.localcontext(prec=1, Emax=1, Emin=-1) as context:
        context.clear_flags()
        context.traps = dict.fromkeys(context.traps, True)
        before = repr(gmpy2.get_context()), repr(decimal.getcontext())
        assert [check(certificate) for certificate in certificates] == expected
        assert (repr(gmpy2.get_context()), repr(decimal.getcontext())) == before


def test_the_checker_runs_without_the_prover_and_its_libraries():
    banned = ["flint", "mpmath", "numpy", "certsep.prover", "certsep.format.inequalities"]
    script = f"""
import sys
sys.modules.update(dict.fromkeys({banned}))
from certsep.checker import check
from certsep.format.reading import load
print(sum(check(load(path)).ok for path in sys.argv[1:]))
"""
    run = subprocess.run([sys.executable, "-c", script, *FILES], capture_output=True, text=True)
    assert FILES
    assert run.stdout == f"{len(FILES)}\n", run.stderr
