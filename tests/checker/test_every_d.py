"""The claims about every d: their wording, their cases and their tails."""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from certsep.checker import check, require_affordable, work
from certsep.checker.arithmetic.wide import Wide
from certsep.checker.claims.every_d import EveryD, costs
from certsep.checker.kinds import module
from certsep.checker.obligations import Unproved
from certsep.format import limits
from certsep.format.errors import FormatError
from certsep.format.parts import Case, Cases
from certsep.format.weights import Weights
from tests.checker import oracle, samples
from tests.checker.oracle import mp
from tests.checker.samples import every_d, own_only, with_claim
from tests.checker.support import assert_accepted, assert_ok, assert_rejected, verify

KINDS = ["depth", "features"]


def restated(certificate, claim_id, first_d, **fields):
    text = certificate.claim(claim_id).statement.rpartition(" ")[0]
    return with_claim(
        certificate, claim_id, statement=f"{text} {first_d}", first_d=first_d, **fields
    )


@pytest.mark.parametrize("kind", KINDS)
def test_the_theorems_are_accepted(kind):
    assert_ok(every_d(kind))


def test_the_findings_and_the_lemmas():
    outcome = verify(with_claim(every_d("depth"), "depth.separation", just_below="undecided"))
    assert "d >= 12: proved (cases below d = 16, then a lemma)" in outcome.findings[-1]
    assert "d >= 2: proved (by a lemma)" in outcome.findings[1]
    assert outcome.lemmas["depth.separation"] == (2, 3, 7, 8, 12, 13, 21, 22, 23, 29)
    assert outcome.lemmas["depth.two_layer_rate"] == (21, 23)
    assert outcome.lemmas["depth.three_layer_upper"] == (13,)
    undecided = verify(own_only("depth"))
    assert undecided.findings[-1] == "depth.separation: D3 > D2: undecided"
    assert (undecided.accepted, undecided.ok) == (True, False)


def test_a_theorem_that_starts_late_is_true_but_not_ok():
    late = restated(every_d("depth"), "theorem4.two_layer", 3, cutoff=3)
    assert assert_accepted(late).problems == (
        "claims[theorem4.two_layer] starts at d = 3, not at 2",
    )


@pytest.mark.parametrize(
    ("first_d", "fields", "problem"),
    [
        (11, {}, "not proved at d = 11"),
        (12, {"cutoff": 12}, "the rates fail at d = 12"),
        (12, {"cutoff": 11}, "at most the cutoff"),
        (12, {"cutoff": 10**9}, "no case d = 17"),
        (12, {"cutoff": None}, "cutoff is missing"),
        (12, {"just_below": "refuted"}, "not refuted at d = 11"),
        (12, {"verdict": "refuted"}, "verdict"),
        (12, {"verdict": "undecided"}, "first_d does not belong"),
        (12, {"factor": Decimal(1)}, "factor does not belong"),
        (12, {"constant": Fraction(1)}, "constant must be absent"),
    ],
)
def test_an_edited_theorem_is_rejected(first_d, fields, problem):
    assert_rejected(restated(every_d("depth"), "depth.separation", first_d, **fields), problem)


def test_the_wording_is_that_of_the_fields():
    certificate = every_d("depth", ("D2 < 1", 2, 2))
    for claim in certificate.claims:
        assert_rejected(with_claim(certificate, claim.id, first_d=17, cutoff=17), "statement must")
        assert_rejected(with_claim(certificate, claim.id, constant=Fraction(2)), "constant must")
        if not claim.is_own:
            text = f"D2 > 0 for all d >= {claim.first_d}"
            assert_rejected(with_claim(certificate, claim.id, statement=text), "statement must")


def test_an_undecided_claim_must_be_well_formed():
    bare = {"verdict": "undecided", "first_d": None, "cutoff": None}
    certificate = own_only("depth", ("D2 < 1", 2, 2))
    assert_accepted(with_claim(certificate, "own.1", statement="D2 > 1", **bare))
    assert_rejected(with_claim(certificate, "own.1", statement="D2 > q", **bare), "'q'")


def test_a_claim_is_refuted_just_below():
    certificate = own_only("depth", ("D2 < 0.004", 12, 16), dimensions=range(10, 17))
    outcome = assert_accepted(with_claim(certificate, "own.1", just_below="refuted"))
    assert outcome.findings[-1].endswith("and refuted just below")
    assert_rejected(restated(certificate, "own.1", 13, just_below="refuted"), "not refuted")
    assert_rejected(restated(certificate, "own.1", 11), "not proved at d = 11")


@pytest.mark.parametrize("d", [12, 14, 15])
def test_a_gap_in_the_cases_is_rejected(d):
    dimensions = [each for each in range(12, 17) if each != d]
    assert_rejected(every_d("depth", dimensions=dimensions), f"no case d = {d}")


def test_the_cases_are_distinct_and_each_that_is_used_is_confirmed():
    assert_rejected(own_only("depth", dimensions=[4, 4]), "twice")
    moved = Cases((Case(6, samples.depth(4).witness),))
    assert_accepted(replace(own_only("depth", ("D2 < 1", 7, 7)), witness=moved))
    for version in ("certsep/2", "certsep/3"):
        used = replace(own_only("depth", ("D2 < 1", 6, 7)), witness=moved, format=version)
        assert_rejected(used, "witness.cases[d = 6]: witness.sigma")


def test_a_case_past_the_limit_on_work_is_refused_and_not_skipped(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CENTRE_NEURONS", 1)
    certificate, one = own_only("depth", ("D2 < 1", 2, 3), dimensions=[2]), (Fraction(1),)
    network = Weights((one * 2,), one, one, Fraction(0), (one,), one)
    case = Case(2, replace(certificate.witness.cases[0].witness, network=network))
    with pytest.raises(FormatError, match="limit on work"):
        verify(replace(certificate, witness=Cases((case,))))


@pytest.mark.parametrize(
    ("kind", "name"),
    [("depth", "x0"), ("depth", "epsilon"), ("depth", "sigma"), ("features", "ell")],
)
def test_the_parameters_are_the_papers(kind, name):
    changed = samples.with_parameters(own_only(kind), **{name: Fraction(1, 9)})
    assert_rejected(changed, "parameters")


def test_there_are_no_quantities():
    changed = replace(own_only("depth"), quantities=samples.depth(2).quantities)
    assert "quantities" in check(changed).problems[0]


@pytest.mark.parametrize(
    ("kind", "text", "n", "problem"),
    [
        ("depth", "D3 >= 1000*D2", 44, None),
        ("depth", "D3 >= 1000*D2", 40, "rates fail"),
        ("depth", "D3*d <= 1.9025", 2, None),
        ("depth", "D3*d <= 1.9024", 2, "rates fail"),
        ("depth", "D3*d <= 0.6765", 100, None),
        ("depth", "D3*d <= 0.6764", 100, "rates fail"),
        ("depth", "D3 <= sqrt(5) / d", 2, None),
        ("depth", "D2/D2 < d", 2, None),
        ("depth", "D2/D2 < d/2", 2, "rates fail"),
        ("depth", "D2 >= 1e-99*kappa^d/d^9", 2, "no rate bounds two_layer from below"),
        ("depth", "D3 >= 1e-9/d", 2, "may increase"),
        ("depth", "D2 <= 1e9*0.76^d", 2, "may increase"),
        ("depth", "D2*d^3 <= 1e9", 7, "may increase"),
        ("depth", "D2*d^3 <= 1e9", 8, None),
        ("depth", "-1*D3 <= -1e-9/d", 2, "constant factor"),
        ("depth", "D3 >= (-1)^d/d^2/100", 2, "constant factor"),
        ("depth", "D3 + 1 >= D2", 2, "each side must be a product"),
        ("depth", "sigma > 1e-9", 2, "each side must be a product"),
        ("features", "D2 > DH", 8, None),
        ("features", "D2 > DH", 7, "rates fail"),
        ("features", "D2b^2 > 1e-9/d^4", 2, "L24 gives no rate"),
        ("features", "D2b >= 1e-9/d", 30, "may increase"),
        ("features", "DH*d^9 < 1e-99", 10**9, None),
    ],
)
def test_a_tail(kind, text, n, problem):
    certificate = own_only(kind, (text, n, n))
    assert_rejected(certificate, problem) if problem else assert_accepted(certificate)


FACTORS = ["d", "d^3", "sqrt(d)", "log(d)", "kappa^d", "0.9^(d/2)", "exp(d/50)", "1000", "pi"]


@st.composite
def tails(draw):
    kind = draw(st.sampled_from(KINDS))
    large, small = ("D3", "D2") if kind == "depth" else ("D2b", "DH")
    left, right = (
        draw(st.sampled_from([name, name, f"{name}^2", f"sqrt({name})", other, "1"]))
        + "".join(draw(st.lists(st.builds(str.__add__, signs, factors), max_size=2)))
        for name, other in ((large, small), (small, large))
    )
    return kind, left, draw(st.sampled_from([">", ">", ">=", "<="])), right


signs, factors = st.sampled_from("*/"), st.sampled_from(FACTORS)


@settings(max_examples=10 * settings().max_examples)
@given(tails(), st.sampled_from([2, 12, 100, 10**6]))
@example(("depth", "D3", ">=", "D3/d*d"), 2)
@example(("depth", "D3^2*d", ">", "D3/d"), 100)
def test_a_drawn_tail_is_accepted_only_if_it_is_true(tail, n):
    kind, left, relation, right = tail
    if verify(own_only(kind, (f"{left} {relation} {right}", n, n))).accepted:
        for d in (d for d in (2, 12, 100, 10**6, 10**9) if d >= n):
            # The samples' usual clip bounds D₃ far below its rate at a large d. L22 takes 1/3.
            sample = (
                samples.depth(d, clip="0.333333333") if kind == "depth" else samples.features(d)
            )
            truth = samples.truth(sample)
            for end in (0, 1):
                names = {
                    k: truth[name][end] for k, name in samples.SYMBOLS.items() if name in truth
                }
                sides = [oracle.value_of(side, d=mp.mpf(d), **names) for side in (left, right)]
                # Equal sides differ by mpmath's rounding, and hold only where equality does.
                tie = mp.almosteq(*sides, rel_eps=1000 * mp.eps, abs_eps=0)
                assert samples.RELATIONS[relation](*((1, 1) if tie else sides))


def test_a_fact_decides_a_case():
    cases = EveryD(own_only("depth", dimensions=[2]), {}, Wide(58))
    assert cases._confirm_case("D3 >= D2", 2, "proved").lemmas == {44}
    assert cases._confirm_case("D3 > D2", 2, "refuted").lemmas == {44}
    with pytest.raises(Unproved, match="not proved at d = 2"):
        cases._confirm_case("D3 > D2", 2, "proved")


def test_claims_and_cases_count_as_the_format_says():
    """One evaluation for the tail and one for each case, of 3 symbols; then each case's sums."""
    certificate = own_only("depth", ("D2 < 1", 4, 5), dimensions=[3, 4, 6])
    certificate = with_claim(certificate, "own.1", just_below="refuted")
    *_, claim, odd, even = costs(certificate)
    assert (claim, odd, even) == (200 * 3 * 3, 3 * 4000, 4000)


@pytest.mark.parametrize("kind", KINDS)
def test_only_a_released_format_may_pass_the_limit_on_claims(kind, monkeypatch):
    certificate = own_only(kind, ("D2 < 9" if kind == "depth" else "DH < 9", 2, 3), dimensions=[2])
    total = sum(costs(certificate))
    monkeypatch.setattr(work, "MAX_WORK", total)
    require_affordable(certificate)
    assert_accepted(certificate)
    monkeypatch.setattr(work, "MAX_WORK", total - 1)
    for refuse in (check, require_affordable):
        with pytest.raises(FormatError, match="checker's limit"):
            refuse(certificate)
    assert_accepted(replace(certificate, format="certsep/2"))


def test_many_long_claims_on_many_cases_are_refused_at_once(monkeypatch):
    monkeypatch.delattr(module("depth"), "derive")
    certificate = own_only("depth", *[("D2 < 1" + "*d" * 90, 2, 2002)] * 50, dimensions=[2])
    cases = Cases(tuple(Case(d, certificate.witness.cases[0].witness) for d in range(2, 2002)))
    with pytest.raises(FormatError, match="checker's limit"):
        check(replace(certificate, witness=cases))
