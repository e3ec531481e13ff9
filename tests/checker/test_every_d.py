"""Tampering with the certificates about every d."""

from decimal import Decimal
from fractions import Fraction

import pytest
from msgspec.structs import replace

from certsep.checker import every_d as checker
from certsep.format.enclosure import Enclosure
from tests.checker import oracle, samples
from tests.checker.oracle import EIGHTH, mp, real
from tests.checker.samples import every_d, with_claim, with_witness
from tests.checker.support import assert_ok, assert_rejected, contains, verify

KINDS = ["depth", "features"]
UPPER, LOWER = "depth.two_layer_rate", "depth.three_layer_rate"


def near(value, sign):
    return Fraction(samples.moved(value, 20, sign))


@pytest.mark.parametrize("kind", KINDS)
def test_the_theorems_are_accepted(kind):
    certificate = every_d(kind)
    assert_ok(certificate)
    for claim, finding in zip(certificate.claims, verify(certificate).findings[1:], strict=True):
        assert finding.startswith(f"{claim.id}: {claim.statement}: proved")


def test_a_theorem_that_starts_late_is_true_but_not_ok():
    outcome = verify(every_d("features", {"proposition5": {"first_d": 3}}))
    assert (outcome.accepted, outcome.ok) == (True, False)
    assert outcome.problems == ("claims[proposition5] starts at d = 3, not at 2",)
    assert_ok(every_d("depth", {"depth.separation": {"first_d": 14}}))


def test_the_best_upper_constant():
    best = oracle.closed_form(2) * mp.sqrt(2) / oracle.kappa() ** 2
    assert_ok(every_d("depth", {UPPER: {"constant": near(best, 1), "cutoff": 9}}))
    assert_rejected(
        every_d("depth", {UPPER: {"constant": near(best, -1), "cutoff": 9}}), "at d = 2"
    )


def test_the_best_lower_constant_of_the_cases():
    values = {d: samples.truth(samples.depth(d))["three_layer"][0] * d * mp.sqrt(d) for d in (2, 3)}
    change = {"constant": near(values[2], 1), "cutoff": 3}
    assert_rejected(every_d("depth", {LOWER: change}), "statement cannot be confirmed at d = 2")
    change = {"constant": near(values[3], 1), "cutoff": 3}
    assert_rejected(every_d("depth", {LOWER: change}), "statement cannot be confirmed at d = 3")
    change = {"constant": near(values[3], -1), "cutoff": 3}
    assert_rejected(every_d("depth", {LOWER: change}), "tail lemma")


def test_the_best_constant_of_proposition_5():
    best = oracle.features(4)["two_layer_with_bias"][0] * 4 * mp.log(4)
    assert_ok(every_d("features", {"proposition5": {"constant": near(best, -1), "cutoff": 20}}))
    changed = every_d("features", {"proposition5": {"constant": near(best, 1), "cutoff": 20}})
    assert_rejected(changed, "at d = 4")


def test_the_best_constant_of_the_mmd():
    best = oracle.features(2)["mmd"][1] / oracle.threshold("theorem2.mmd", 2)
    assert_ok(every_d("features", {"theorem2.mmd": {"constant": near(best, 1), "cutoff": 9}}))
    changed = every_d("features", {"theorem2.mmd": {"constant": near(best, -1), "cutoff": 9}})
    assert_rejected(changed, "at d = 2")


@pytest.mark.parametrize(
    ("kind", "changes", "problem"),
    [
        ("depth", {"depth.separation": {"first_d": 11}}, "at d = 11"),
        ("depth", {"depth.separation": {"cutoff": 15}}, "[depth.separation].cutoff: the tail"),
        ("depth", {"depth.separation": {"first_d": 17}}, "first_d must be at most"),
        ("depth", {"depth.separation": {"cutoff": 21}}, "no case d = 21"),
        ("depth", {UPPER: {"constant": Fraction(9)}}, "[theorem4.two_layer].cutoff: the tail"),
        ("depth", {LOWER: {"constant": Fraction(1, 800)}}, "[theorem4.three_layer].cutoff: the"),
        ("depth", {LOWER: {"constant": Fraction(0)}}, "must be positive"),
        ("depth", {LOWER: {"constant": Fraction(14, 100)}}, f"[{LOWER}].cutoff: the tail"),
        ("depth", {UPPER: {"first_d": 3, "cutoff": 3}}, f"first_d of {UPPER}"),
        ("depth", {LOWER: {"first_d": 3, "cutoff": 3}}, f"first_d of {LOWER}"),
        ("features", {"proposition5": {"cutoff": 17}}, "[proposition5].cutoff: the tail"),
        ("features", {"proposition5": {"constant": Fraction(49, 100)}}, "at least 1/2"),
        ("features", {"theorem2.mmd": {"constant": Fraction(101, 100)}}, "at most 1"),
        ("features", {"theorem2.mmd": {"constant": Fraction(1, 2)}}, "[theorem2.mmd].cutoff: the"),
    ],
)
def test_false_constants_and_early_thresholds_are_rejected(kind, changes, problem):
    assert_rejected(every_d(kind, changes), problem)


@pytest.mark.parametrize(
    ("rate", "theorem"), [(UPPER, "theorem4.two_layer"), (LOWER, "theorem4.three_layer")]
)
def test_the_separation_needs_both_rates_at_its_cutoff(rate, theorem):
    late = {rate: {"first_d": 17, "cutoff": 17}, theorem: {"cutoff": 17}}
    assert_rejected(
        every_d("depth", late), f"[depth.separation].cutoff is below the first_d of {rate}"
    )
    assert verify(every_d("depth", late | {"depth.separation": {"cutoff": 17}})).accepted


def test_the_tail_of_the_upper_rate_is_checked(monkeypatch):
    """It follows from the case at the cut-off, so only a stand-in can break it."""
    monkeypatch.setattr(checker.tails, "ratio_decreases", lambda n: False)
    assert_rejected(every_d("depth"), f"[{UPPER}].cutoff: the tail")


@pytest.mark.parametrize(
    ("name", "quantity", "end", "threshold"),
    [
        (UPPER, "two_layer_closed_form", "upper", 179 * oracle.kappa() ** 12 / 1200),
        ("theorem4.two_layer", "two_layer_closed_form", "upper", oracle.kappa() ** 12 * 144),
        (LOWER, "three_layer", "lower", 1 / (96 * mp.sqrt(12))),
        ("theorem4.three_layer", "three_layer", "lower", 1 / mp.mpf(80017)),
        (
            "depth.separation",
            "two_layer",
            "upper",
            samples.truth(samples.depth(12))["three_layer"][0],
        ),
        ("proposition5", "two_layer_with_bias", "lower", oracle.threshold("proposition5", 12)),
        ("theorem2.mmd", "mmd", "upper", oracle.threshold("theorem2.mmd", 12)),
    ],
)
def test_a_case_uses_the_safe_end_of_its_quantity(name, quantity, end, threshold, monkeypatch):
    """Some cases hold with room to spare, so a stand-in moves one end at d = 12."""
    kind = "depth" if name in samples.THEOREMS["depth"] else "features"
    changes = {other: {"first_d": 18, "cutoff": 18} for other in samples.THEOREMS[kind]}
    certificate = every_d(kind, changes | {name: {"first_d": 12, "cutoff": 18}}, last=18)
    derive, outward = getattr(checker, f"{kind}_quantities"), 1 if end == "upper" else -1

    def problems_with(bound):
        def stand_in(d, *rest):
            q = derive(d, *rest)
            return q | ({quantity: replace(q[quantity], **{end: bound})} if d == 12 else {})

        monkeypatch.setattr(checker, f"{kind}_quantities", stand_in)
        outcome = verify(certificate)
        return () if outcome.accepted else outcome.problems

    assert problems_with(samples.moved(threshold, 20, -outward)) == ()
    expected = f"claims[{name}].statement cannot be confirmed at d = 12"
    assert problems_with(samples.moved(threshold, 20, outward)) == (expected,)


@pytest.mark.parametrize(("below", "above"), [(4, 30), (30, 4)])
def test_a_tail_must_hold_over_the_whole_bracket_of_sigma(below, above, monkeypatch):
    certificate, sigma, seen = every_d("depth"), oracle.parity_sigma(2), []
    first, *others = certificate.witness.cases
    bracket = Enclosure(samples.moved(sigma, below, -1), samples.moved(sigma, above, 1))
    first = replace(first, witness=replace(first.witness, sigma=bracket))
    monkeypatch.setattr(checker.tails, "three_layer_rate", lambda n, c, sigma: seen.append(sigma))
    assert_rejected(with_witness(certificate, cases=(first, *others)), "tail lemma")
    assert contains(seen[0], bracket.lower)
    assert contains(seen[0], bracket.upper)


@pytest.mark.parametrize(
    ("kind", "d"), [("depth", d) for d in (2, 12, 14, 16)] + [("features", d) for d in (2, 7, 18)]
)
def test_a_gap_in_the_cases_is_rejected(kind, d):
    certificate = every_d(kind)
    cases = tuple(case for case in certificate.witness.cases if case.d != d)
    assert_rejected(with_witness(certificate, cases=cases), f"no case d = {d},")


@pytest.mark.parametrize("kind", KINDS)
def test_the_cases_are_distinct_and_each_is_confirmed(kind):
    certificate = every_d(kind)
    *cases, last = certificate.witness.cases
    assert_ok(with_witness(certificate, cases=(last, *reversed(cases))))
    assert_rejected(with_witness(certificate, cases=()), "no case d = 2,")
    assert_rejected(with_witness(certificate, cases=(*cases, last, last)), "twice")
    unused = replace(last, d=200)
    assert_rejected(with_witness(certificate, cases=(*cases, unused)), "[d = 200]: witness.sigma")


def test_a_worse_clip_loses_the_separation_at_12():
    certificate = every_d("depth")
    cases = list(certificate.witness.cases)
    cases[10] = replace(cases[10], witness=samples.depth_witness(12, clip="0.3"))
    truth = oracle.depth(12, EIGHTH, EIGHTH, Decimal("0.3"), Decimal(0))
    assert real(truth["three_layer"][0]) < truth["two_layer"][0]
    assert_rejected(with_witness(certificate, cases=tuple(cases)), "at d = 12")


@pytest.mark.parametrize("names", [["x0"], ["epsilon"], ["x0", "epsilon"]])
def test_the_parameters_are_the_defaults(names):
    certificate = every_d("depth")
    parameters = replace(certificate.parameters, **dict.fromkeys(names, Fraction(1, 9)))
    assert_rejected(replace(certificate, parameters=parameters), "parameters")


@pytest.mark.parametrize("kind", KINDS)
def test_edited_claims_are_rejected(kind):
    certificate, one = every_d(kind), Decimal(1)
    for claim in certificate.claims:
        others = tuple(c for c in certificate.claims if c is not claim)
        assert_rejected(replace(certificate, claims=others), "is missing")
        assert_rejected(replace(certificate, claims=(*others, claim, claim)), "twice")
        for field, value, problem in [
            ("verdict", "undecided", ".verdict"),
            ("verdict", "refuted", ".verdict"),
            ("statement", claim.statement[:-1] + "1", ".statement"),
            ("lemmas", claim.lemmas[:-1], ".lemmas"),
            ("threshold", Enclosure(one, one), ".threshold"),
            ("factor", one, ".factor"),
            ("first_d", None, "needs both"),
            ("first_d", 5, ".statement"),
            ("cutoff", None, "needs both"),
            ("constant", Fraction(3, 4), f"[{claim.id}]."),
            ("constant", None if claim.constant else Fraction(1), f"[{claim.id}]."),
        ]:
            assert_rejected(with_claim(certificate, claim.id, **{field: value}), problem)
