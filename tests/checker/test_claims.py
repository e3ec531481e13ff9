"""Tampering with the bounds, parameters and claims of a certificate about κ or one d."""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from certsep.checker import claims
from certsep.checker.obligations import Unproved
from certsep.format.decimals import downward, upward
from certsep.format.enclosure import Enclosure
from certsep.format.parts import Claim
from tests.checker import oracle, samples
from tests.checker.oracle import real
from tests.checker.samples import moved, with_bounds, with_claim
from tests.checker.support import P, assert_ok, assert_rejected, verify

BUILDERS = {"kappa": samples.kappa, "depth": samples.depth, "features": samples.features}
SAMPLES = [("kappa", 30), ("depth", 2), ("depth", 11), ("depth", 12), ("depth", 10**9 - 1)]
SAMPLES += [("features", 2), ("features", 100), ("features", 10**9)]
some_sample = st.sampled_from(SAMPLES).map(lambda pair: BUILDERS[pair[0]](pair[1]))


@pytest.fixture(params=SAMPLES, ids=str)
def certificate(request):
    kind, size = request.param
    return BUILDERS[kind](size)


def just_past(value, places, sign):
    """The nearest decimal of this length on one side of the value, and not equal to it."""
    return (upward if sign > 0 else downward)(places).plus(moved(value, 48, sign))


def assert_each_bound_fails_past_the_truth(certificate, places):
    for name, (below, above) in samples.truth(certificate).items():
        stated = certificate.quantities[name]
        lower, upper = just_past(below, places, 1), just_past(above, places, -1)
        changed = with_bounds(certificate, name, lower=lower, upper=max(lower, stated.upper))
        assert not verify(changed).accepted, name
        changed = with_bounds(certificate, name, lower=min(upper, stated.lower), upper=upper)
        assert not verify(changed).accepted, name


@pytest.mark.parametrize("places", [33, 47])
def test_a_bound_that_is_false_in_its_last_digit_is_rejected(certificate, places):
    assert_each_bound_fails_past_the_truth(certificate, places)


@given(some_sample, st.integers(1, 47))
def test_a_bound_just_past_the_truth_is_rejected(certificate, places):
    assert_each_bound_fails_past_the_truth(certificate, places)


def test_false_is_told_from_unconfirmed():
    tight = with_bounds(samples.kappa(), "kappa", lower=moved(oracle.kappa(), 100, -1))
    false = with_bounds(samples.kappa(), "kappa", lower=Decimal(1), upper=Decimal(1))
    assert_rejected(tight, "quantities.kappa.lower cannot be confirmed")
    assert_rejected(false, "quantities.kappa.lower is false; the checker proves [0.7698003589")


@given(some_sample, st.integers(4, 33))
def test_looser_bounds_pass(certificate, places):
    quantities = {name: q.shortened(places) for name, q in certificate.quantities.items()}
    looser = tuple(
        replace(
            claim,
            threshold=claim.threshold and claim.threshold.shortened(places),
            factor=claim.factor and downward(places).plus(claim.factor),
        )
        for claim in reversed(certificate.claims)
    )
    assert_ok(replace(certificate, quantities=quantities, claims=looser))


def test_bounds_too_loose_for_a_claim_are_accepted_but_not_ok():
    loose = with_bounds(samples.depth(12), "network_gap", lower=Decimal("-1e999999999"))
    assert_rejected(loose, "claims[theorem4.three_layer].verdict must be 'undecided'")
    outcome = verify(with_claim(loose, "theorem4.three_layer", verdict="undecided"))
    assert (outcome.accepted, outcome.ok, bool(outcome)) == (True, False, False)
    assert outcome.problems == ("claims[theorem4.three_layer].verdict is 'undecided'",)


@pytest.mark.parametrize("build", [samples.depth, samples.features])
@pytest.mark.parametrize(("d", "other"), [(2, 3), (12, 11), (12, 10**9), (10**9, 10**9 - 1)])
def test_another_dimension_is_rejected(build, d, other):
    changed = replace(build(d), parameters=replace(build(d).parameters, d=other))
    assert_rejected(changed, "threshold")
    for claim in changed.claims[:2]:
        threshold = samples.around(oracle.threshold(claim.id, other), 33)
        changed = with_claim(changed, claim.id, threshold=threshold)
    assert not verify(changed).accepted


@pytest.mark.parametrize("name", ["x0", "epsilon"])
@pytest.mark.parametrize("change", [Fraction(1, 100), Fraction(-1, 10**38)])
def test_another_parameter_is_rejected(name, change):
    certificate = samples.depth(12, Fraction(1, 5), Fraction(1, 10))
    value = getattr(certificate.parameters, name) + change
    changed = replace(certificate, parameters=replace(certificate.parameters, **{name: value}))
    assert not verify(changed).accepted


@pytest.mark.parametrize("digits", [1, 31, 1000])
def test_digits_claim_nothing(certificate, digits):
    assert_ok(replace(certificate, digits=digits))


def test_each_other_verdict_is_rejected(certificate):
    for claim in certificate.claims:
        for verdict in {"proved", "refuted", "undecided"} - {claim.verdict}:
            factor = Decimal(1) if verdict == "proved" and "separation" in claim.id else None
            changed = with_claim(certificate, claim.id, verdict=verdict, factor=factor)
            assert_rejected(changed, f"claims[{claim.id}].verdict")


def test_edited_statements_and_lemmas_are_rejected(certificate):
    for claim in certificate.claims:
        for statement in ("", claim.statement + "0", claim.statement[1:], "\x1b[2J"):
            assert_rejected(with_claim(certificate, claim.id, statement=statement), ".statement")
        for lemmas in ((), claim.lemmas[1:], (*claim.lemmas, "L26"), claim.lemmas * 2):
            assert_rejected(with_claim(certificate, claim.id, lemmas=lemmas), ".lemmas")


def test_dropped_duplicated_and_unknown_claims_are_rejected(certificate):
    assert_rejected(replace(certificate, claims=()), "is missing")
    for claim in certificate.claims:
        others = tuple(c for c in certificate.claims if c is not claim)
        assert_rejected(replace(certificate, claims=others), f"{claim.id} is missing")
        assert_rejected(replace(certificate, claims=(*others, claim, claim)), "twice")
        stranger = replace(claim, id="P = NP\n\x1b")
        assert_rejected(replace(certificate, claims=(*others, claim, stranger)), r"'P = NP\n\x1b'")


def test_a_claim_has_exactly_its_fields(certificate):
    one = Decimal(1)
    extras = {"threshold": Enclosure(one, one), "factor": one, "constant": Fraction(1)}
    for claim in certificate.claims:
        for field, value in (extras | {"first_d": 2, "cutoff": 2}).items():
            value = value if getattr(claim, field) is None else None
            assert_rejected(with_claim(certificate, claim.id, **{field: value}), f"].{field} ")


@pytest.mark.parametrize("places", [3, 33, 47])
def test_a_threshold_just_past_the_truth_is_rejected(places):
    for certificate in (samples.depth(12), samples.features(12), samples.features(10**9)):
        for claim in certificate.claims[:2]:
            value = oracle.threshold(claim.id, certificate.d)
            for sign, end in ((1, "lower"), (-1, "upper")):
                bound = just_past(value, places, sign)
                changed = with_claim(certificate, claim.id, threshold=Enclosure(bound, bound))
                assert_rejected(changed, f"claims[{claim.id}].threshold.{end}")


@pytest.mark.parametrize(
    ("build", "d", "large", "small"),
    [
        (samples.depth, 12, "three_layer", "two_layer"),
        (samples.depth, 101, "three_layer", "two_layer"),
        (samples.features, 10**9, "two_layer", "mmd"),
    ],
)
def test_the_factor_is_between_1_and_the_quotient(build, d, large, small):
    certificate, truth = build(d), samples.truth(build(d))
    claim, quotient = certificate.claims[-1], truth[large][0] / truth[small][1]
    assert real(claim.factor) < quotient
    assert_ok(with_claim(certificate, claim.id, factor=Decimal(1)))
    for factor in (just_past(quotient, 47, 1), Decimal("9e999999999"), Decimal("0.9"), Decimal(-5)):
        assert_rejected(with_claim(certificate, claim.id, factor=factor), ".factor")


def pair(text):
    return Enclosure(*map(Decimal, text.split()))


# No true certificate refutes a theorem, so these rows give the verdicts made-up bounds.
@pytest.mark.parametrize(
    ("claim_id", "name", "verdicts"),
    [
        ("theorem4.two_layer", "two_layer", "ppuuuur"),
        ("theorem2.mmd", "mmd", "ppuuuur"),
        ("theorem4.three_layer", "three_layer", "ruuuupp"),
        ("proposition5", "two_layer_with_bias", "ruuuupp"),
        ("depth.separation", "three_layer", "rruuuup"),
        ("features.separation", "two_layer", "rruuuup"),
    ],
)
def test_the_table_of_verdicts(claim_id, name, verdicts):
    spans = ["1 2", "2 3", "2 4", "2 7", "4 7", "6 7", "7 8"]
    other = pair("3 6")
    for span, letter in zip(map(pair, spans), verdicts, strict=True):
        q = {"two_layer": other, "mmd": other, name: span, "two_layer_closed_form": span}
        q |= {"network_gap": Enclosure(2 * span.lower, 2 * span.upper), "path_norm": pair("1 2")}
        verdict = {"p": "proved", "r": "refuted", "u": "undecided"}[letter]
        if "separation" in claim_id:
            claim = Claim(claim_id, "", verdict, (), factor=Decimal(1) if letter == "p" else None)
            expected = claims.Expected("", [])
        else:
            claim, expected = Claim(claim_id, "", verdict, (), other), claims.Expected("", [], P(4))
        claims.confirm_claim(claim, expected, q)
        wrong = replace(claim, verdict="undecided" if letter != "u" else "refuted", factor=None)
        with pytest.raises(Unproved, match=f"verdict must be '{verdict}'"):
            claims.confirm_claim(wrong, expected, q)
