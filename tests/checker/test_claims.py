"""Tampering with a certificate about κ or about one d."""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from certsep.format.enclosure import Enclosure
from certsep.format.parts import Claim
from tests.checker import oracle, samples
from tests.checker.oracle import real
from tests.checker.samples import moved, reclaimed, with_bounds, with_claim
from tests.checker.support import assert_accepted, assert_ok, assert_rejected, verify

OWN = ("D3 >= 1.01*D2", "D2*pi < 1e-3", "1e-3 < D2", "D3 < 0.01")
VERDICTS = {"proved", "refuted", "undecided"}
BUILDS = {
    "kappa": samples.kappa,
    "depth": lambda: reclaimed(samples.depth(12), *OWN),
    "odd": lambda: samples.depth(11),
    "leaky depth": lambda: samples.depth(5, neuron_bias="1.2", sigma="1/5", c_minus="-1/4"),
    "wide noise": lambda: samples.depth(10**9, sigma=10**9),
    "features": lambda: samples.features(12),
    "leaky features": lambda: samples.features(3, bias="1", sigma=1, ell=1, c_minus="-1/4"),
    "shallow": lambda: samples.features(3, None, "0", sigma=1, ell="1/2", c_minus="-1/4"),
}


@pytest.fixture(params=BUILDS)
def certificate(request):
    return BUILDS[request.param]()


def with_own(certificate, statement, verdict="proved", **fields):
    own = Claim("own.9", statement, verdict, (), **fields)
    return replace(certificate, claims=(*certificate.claims, own))


def undecided(certificate):
    """Its claims assert nothing, so that only its quantities can be wrong."""
    claims = (Claim(c.id, c.statement, "undecided", ()) for c in certificate.claims)
    return replace(certificate, claims=tuple(claims))


@pytest.mark.parametrize("places", [20, 50])
def test_a_bound_just_past_the_truth_is_rejected(certificate, places):
    assert_accepted(certificate)
    for name, (below, above) in samples.truth(certificate).items():
        lower, upper = moved(below or 1e-60, places, 1), moved(above, places, -1)
        stated = certificate.quantities[name]
        for end, bounds in [
            ("lower", {"lower": lower, "upper": max(lower, stated.upper)}),
            ("upper", {"upper": upper, "lower": min(upper, stated.lower)}),
        ]:
            changed = with_bounds(undecided(certificate), name, **bounds)
            assert_rejected(changed, f"quantities.{name}.{end}")


def test_false_is_told_from_unconfirmed():
    certificate = undecided(samples.depth(12))
    assert_rejected(with_bounds(certificate, "three_layer", lower=Decimal("0.01")), "cannot be")
    false = with_bounds(certificate, "three_layer", lower=Decimal(1), upper=Decimal(2))
    assert_rejected(false, "is false; the checker proves [0.00355")


def test_looser_bounds_are_accepted_but_not_ok(certificate):
    loose = {
        name: Enclosure(Decimal(-(10**40)), Decimal(10**40)) for name in certificate.quantities
    }
    outcome = assert_accepted(replace(undecided(certificate), quantities=loose))
    assert outcome.ok == all(claim.id.endswith("separation") for claim in certificate.claims)


@pytest.mark.parametrize("name", sorted(BUILDS.keys() - {"kappa"}))
def test_another_parameter_is_rejected(name):
    certificate = undecided(BUILDS[name]())
    pair = certificate.parameters
    changes = {"d": pair.d + (2 if pair.d < 100 else -2)}
    for field in ("x0", "epsilon", "sigma", "ell", "c_minus"):
        if getattr(pair, field, None) and not (field == "epsilon" and pair.sigma):
            changes[field] = getattr(pair, field) * (1 - Fraction(1, 10**25))
    for field, value in changes.items():
        assert not verify(samples.with_parameters(certificate, **{field: value})).accepted, field


@pytest.mark.parametrize("digits", [1, 100])
def test_digits_claim_nothing(digits):
    assert_ok(replace(samples.depth(12), digits=digits))


def test_own_claims_have_each_verdict():
    outcome = assert_accepted(BUILDS["depth"]())
    assert [line.split(": ")[-1] for line in outcome.findings[-4:]] == [
        "proved",
        "refuted",
        "proved",
        "undecided",
    ]
    assert not outcome.ok
    assert len(outcome.problems) == 2


def test_no_other_verdict_is_accepted_but_undecided(certificate):
    for claim in certificate.claims:
        for verdict in VERDICTS - {claim.verdict}:
            factor = Decimal(1) if verdict == "proved" and "separation" in claim.id else None
            changed = with_claim(certificate, claim.id, verdict=verdict, factor=factor)
            if verdict == "undecided":
                assert_accepted(changed)
            else:
                assert_rejected(changed, f"claims[{claim.id}]: the verdict")


@given(
    st.sampled_from(["D2", "D3", "D2*d", "D3/D2", "log(D2)", "sqrt(D3) - kappa", "path_norm"]),
    st.sampled_from(list(samples.RELATIONS)),
    st.sampled_from(["0.00345", "0.003451", "1.03", "-5.67", "D2^0.999", "sqrt(5)/d", "1e5"]),
    st.sampled_from(["proved", "refuted"]),
    st.booleans(),
)
def test_no_edit_of_a_statement_gets_a_false_claim_accepted(left, relation, right, verdict, stale):
    certificate, text = samples.depth(12), f"{left} {relation} {right}"
    claim = samples.claim(certificate, "own.1", "D2*d <= 1.03" if stale else text)
    edited = replace(claim, statement=text, verdict=verdict)
    if verify(replace(certificate, claims=(*certificate.claims, edited))).accepted:
        truth = samples.truth(certificate)
        for d3 in (truth["three_layer"][0], truth["three_layer"][1] * (1 - 1e-40)):
            names = {"D2": truth["two_layer"][0], "D3": d3, "path_norm": truth["path_norm"][0]}
            sides = (oracle.value_of(side, d=12, **names) for side in (left, right))
            assert samples.RELATIONS[relation](*sides) == (verdict == "proved")
    else:
        assert stale or claim.verdict != verdict


def test_a_standard_id_has_its_own_statement(certificate):
    for claim in certificate.claims:
        for text in ("D2 > 0", claim.statement + " ", claim.statement + " for all d >= 2"):
            if not claim.is_own:
                assert_rejected(with_claim(certificate, claim.id, statement=text), "statement must")


def test_dropped_duplicated_and_unknown_claims_are_rejected(certificate):
    first, *rest = certificate.claims
    assert_rejected(replace(certificate, claims=tuple(rest)), "is missing")
    assert_rejected(replace(certificate, claims=(first, first, *rest)), "twice")
    for name in ("theorem9", "own.", "own.x", "depth.two_layer_rate"):
        assert_rejected(with_claim(certificate, first.id, id=name), "does not apply")


def test_the_papers_claims_need_the_papers_parameters():
    own, paper = BUILDS["leaky depth"](), samples.depth(5).claims[0]
    assert_rejected(replace(own, claims=(*own.claims, paper)), "does not apply")


def test_an_optional_claim_may_be_left_out():
    certificate = samples.depth(12)
    claims = tuple(c for c in certificate.claims if c.id != "theorem4.paper_network")
    assert_ok(replace(certificate, claims=claims))


@pytest.mark.parametrize("name", ["kappa", "depth"])
def test_a_claim_has_exactly_its_fields(name):
    certificate, wide = BUILDS[name](), Enclosure(Decimal(-9), Decimal(9))
    others = {"left": wide, "threshold": wide, "factor": Decimal(1), "constant": Fraction(1)}
    others |= {"first_d": 2, "cutoff": 2, "just_below": "undecided"}
    for claim in certificate.claims:
        for field, other in others.items():
            present = getattr(claim, field) is not None
            changed = with_claim(certificate, claim.id, **{field: None if present else other})
            if present and claim.verdict == "undecided":
                assert_accepted(changed)
            else:
                assert_rejected(changed, "statement" if field == "first_d" else field)


@pytest.mark.parametrize("verdict", ["proved", "undecided"])
def test_a_side_just_past_its_value_is_rejected(verdict):
    certificate = samples.depth(12)
    left, right = around_pi = samples.around(+oracle.mp.pi, 46), samples.around(oracle.kappa(), 46)
    assert_accepted(with_own(certificate, "pi > kappa", verdict, left=left, threshold=right))
    for index, (field, value) in enumerate([("left", oracle.mp.pi), ("threshold", oracle.kappa())]):
        for end, sign in (("lower", 1), ("upper", -1)):
            fields = {"left": left, "threshold": right}
            fields[field] = replace(around_pi[index], **{end: moved(value, 80, sign)})
            assert_rejected(
                with_own(certificate, "pi > kappa", verdict, **fields), f"{field}.{end}"
            )


def test_the_verdict_follows_from_the_files_own_enclosures():
    wide = Enclosure(Decimal(0), Decimal(9))
    assert_rejected(with_own(samples.depth(12), "D2 < 1", threshold=wide), "verdict")


def test_a_tie_of_rationals_is_decided():
    third = samples.around(real(Fraction(1, 3)), 40)
    sides = {"left": third, "threshold": third}
    assert_ok(with_own(samples.depth(12), "4/d >= 1/3", **sides))
    assert_rejected(with_own(samples.depth(12), "4/d > 1/3", **sides), "verdict")


def test_a_lemma_proves_its_own_statement_and_no_other():
    certificate = with_bounds(samples.depth(12), "three_layer", upper=Decimal(1))
    bound = samples.around(oracle.mp.sqrt(5) / 12, 40)
    outcome = assert_accepted(with_own(certificate, "D3 <= sqrt(5) / 12", threshold=bound))
    assert outcome.lemmas["own.9"] == (13,)
    assert_rejected(with_own(certificate, "D3 < sqrt(5)/d", threshold=bound), "verdict")
    assert_rejected(with_own(certificate, "D3 <= sqrt(5)/d", "refuted", threshold=bound), "verdict")


@pytest.mark.parametrize(
    ("statement", "verdict", "problem"),
    [
        ("D2 <", "undecided", "expected"),
        ("DH > 0", "undecided", "'DH'"),
        ("D2 > 1/(d - 12)", "undecided", "divides by zero"),
        ("D2 > 0 for all d >= 2", "undecided", "expected"),
        ("D2 < 9^9^9^9", "proved", "too large"),
        ("D2 < 1/(D3 - 0.01)", "proved", "divisor"),
    ],
)
def test_a_bad_statement_gets_one_line(statement, verdict, problem):
    fields = {"threshold": Enclosure(Decimal(1), Decimal(2))} if verdict == "proved" else {}
    changed = with_own(samples.depth(12), statement, verdict, **fields)
    assert_rejected(changed, "claims[own.9]: ")
    assert_rejected(changed, problem)


def test_a_claim_cannot_name_a_quantity_that_the_file_lacks():
    zero = Enclosure(Decimal(0), Decimal(0))
    assert_rejected(with_own(BUILDS["shallow"](), "best_bias > 0", threshold=zero), "no value")


@pytest.mark.parametrize(
    ("build", "large", "small"),
    [
        (BUILDS["depth"], "three_layer", "two_layer"),
        (lambda: samples.depth(13), "three_layer", "two_layer"),
        (lambda: samples.features(10**9), "two_layer", "mmd"),
    ],
)
def test_the_factor_is_between_1_and_the_quotient(build, large, small):
    certificate = build()
    name, truth = f"{certificate.kind}.separation", samples.truth(certificate)
    quotient = truth[large][0] / truth[small][1]
    assert_accepted(with_claim(certificate, name, factor=Decimal(1)))
    assert_accepted(with_claim(certificate, name, factor=moved(quotient, 32, -1)))
    assert_rejected(with_claim(certificate, name, factor=moved(quotient, 50, 1)), "factor cannot")
    assert_rejected(with_claim(certificate, name, factor=Decimal("0.999")), "at least 1")
