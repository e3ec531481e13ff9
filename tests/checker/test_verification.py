"""The checker as a whole: what the prover writes, bounded work, and isolation."""

import decimal
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import gmpy2
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep.checker import check, verification
from certsep.checker.kinds import kappa
from certsep.format.enclosure import Enclosure
from certsep.format.reading import load
from tests.checker import samples
from tests.checker.oracle import real
from tests.checker.support import (
    assert_accepted,
    assert_ok,
    assert_rejected,
    deep_only,
    verify,
)

ROOT = Path(__file__).parents[2]
FILES = sorted([*ROOT.glob("certificates/*.json"), *ROOT.glob("tests/released/*/*.json")])
KINDS = ["depth", "features"]
TINY, LARGEST = Fraction(1, 10**40), Fraction(10**40 // 4 - 1, 10**40)
dimensions = st.integers(1, 9).flatmap(lambda places: st.integers(2, 10**places))
parameters = st.sampled_from([TINY, LARGEST]) | st.fractions(
    Fraction(1, 1000), Fraction(249, 1000), max_denominator=10**6
)
scales = st.none() | st.builds("{}e{}".format, st.integers(1, 10), st.integers(-9, 8))
leaks = st.sampled_from([0, "-0.01", "-1/3", TINY - 1])


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_the_committed_certificates(path):
    outcome = check(load(path))
    assert outcome.accepted
    assert outcome.ok or all("own." in problem for problem in outcome.problems)
    assert all(line.isascii() and line.isprintable() for line in outcome.findings)
    by_a_lemma = load(path).quantities.keys() - {"sigma", "path_norm", "path_norm_without_bias"}
    assert all(outcome.lemmas[name] for name in by_a_lemma)


@given(dimensions, st.integers(1, 80), parameters, parameters)
def test_what_the_prover_writes_for_depth(d, digits, x0, epsilon):
    assert_ok(certsep.certify("depth", d, digits=digits, x0=x0, epsilon=epsilon))


@given(dimensions, st.integers(1, 80))
def test_what_the_prover_writes_for_features(d, digits):
    assert_ok(certsep.certify("features", d, digits=digits))


@given(dimensions, st.integers(1, 60), scales, leaks)
def test_what_the_prover_writes_for_own_depth(d, digits, sigma, c_minus):
    assert_ok(certsep.certify("depth", d, digits, sigma=sigma, c_minus=c_minus))


@given(dimensions, st.integers(1, 60), scales, scales, leaks)
def test_what_the_prover_writes_for_own_features(d, digits, sigma, ell, c_minus):
    assert_ok(certsep.certify("features", d, digits, sigma=sigma, ell=ell, c_minus=c_minus))


@pytest.mark.parametrize("d", [2, 3, 10**9 - 1, 10**9])
@pytest.mark.parametrize("sigma", ["1e-9", "1e9"])
def test_the_corners(d, sigma):
    assert_ok(certsep.certify("depth", d, sigma=sigma))
    for ell in ("1e-9", "1e9"):
        assert_ok(certsep.certify("features", d, sigma=sigma, ell=ell))


@pytest.mark.parametrize(
    ("kind", "d", "claims"),
    [
        ("depth", 80, ["D2 <= 1e-10", "D2 <= 1e-12", "D3 <= sqrt(5)/d", "D3 > 0.01", "d/3 > 1/7"]),
        ("features", 10**9, ["log(DH)/d < -2", "DH^(1/d) > D2^pi", "abs(best_bias)*ell < 2"]),
        ("depth", "all", ["D3 >= 1000*D2", "D2*d^3 < 1/2", "D3 > 1/d"]),
        ("features", "all", ["D2b^2 > DH/log(d)"]),
    ],
)
def test_the_provers_own_claims(kind, d, claims):
    assert_accepted(certsep.certify(kind, d, claims=claims))


@pytest.mark.parametrize(("kind", "d"), [("depth", 3), ("features", 3), ("depth", 10**9)])
def test_a_thousand_digits(kind, d):
    assert_ok(certsep.certify(kind, d, digits=1000))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "chosen", [range(2, 65), pytest.param(range(65, 1001), marks=deep_only)], ids=str
)
def test_every_dimension(kind, chosen):
    for d in chosen:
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
    assert outcome.findings[7].startswith("theorem4.two_layer: D2 <= kappa^d*d^2: proved")
    assert outcome.lemmas["theorem4.two_layer"] == (1, 2, 7, 8)
    assert outcome.lemmas["depth.separation"] == (2, 3, 7, 8, 12, 13)
    assert outcome.lemmas["network_gap"] == (2, 3, 11)
    assert outcome.findings[-1].startswith(
        "depth.separation: D3 > D2: proved, by a factor of at least 1.03"
    )
    assert bool(outcome)
    assert pickle.loads(pickle.dumps(outcome)) == outcome


def test_a_claim_that_is_proved_in_coq_says_so(monkeypatch):
    names = {"theorem4.two_layer": "two_layer_rate"}
    monkeypatch.setattr(verification, "coq_theorem", lambda _, claim: names.get(claim.id))
    lines = [line for line in verify(samples.depth(12)).findings if "Coq" in line]
    assert len(lines) == 1
    assert lines[0].startswith("theorem4.two_layer: ")
    assert lines[0].endswith(" two_layer_rate")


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
                (samples.depth, "neuron_bias", st.decimals(0, 4, places=2)),
                (samples.features, "bias", st.decimals(0, 4, places=2)),
                (samples.features, "trough", brackets),
            ]
        )
    )
    changed = samples.with_witness(build(d), **{field: data.draw(values)})
    if verify(changed).accepted:
        assert field != "trough"
        for name, (below, above) in samples.truth(changed).items():
            assert real(changed.quantities[name].lower) <= below
            assert real(changed.quantities[name].upper) >= above


def test_an_arithmetic_error_is_a_rejection(monkeypatch):
    monkeypatch.setattr(kappa, "kappa", lambda precision: precision(-1).sqrt())
    assert_rejected(samples.kappa(), "invalid operation")


def test_the_ambient_contexts_neither_matter_nor_change():
    certificates = [samples.kappa(), samples.depth(11), samples.features(10**9)]
    certificates += [samples.depth(5, sigma=9), samples.features(3, sigma=1, c_minus="-1/2")]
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
    banned = ["flint", "mpmath", "certsep.prover", "certsep.results.sides"]
    script = f"""
import sys
sys.modules.update(dict.fromkeys({banned}))
from certsep.checker import check
from certsep.format.reading import load
print(sum(check(load(path)).accepted for path in sys.argv[1:]))
"""
    run = subprocess.run([sys.executable, "-c", script, *FILES], capture_output=True, text=True)
    assert FILES
    assert run.stdout == f"{len(FILES)}\n", run.stderr
