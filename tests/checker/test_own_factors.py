"""Files about an own factor's κ and distances: the least slack is accepted, and nothing false."""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import certsep
from certsep.checker import check, require_affordable, require_in_reach, work
from certsep.checker.claims import rates
from certsep.checker.kinds import depth
from certsep.checker.objects import factor_of
from certsep.checker.obligations import Unproved
from certsep.checker.pairs import kappa
from certsep.checker.rules import line
from certsep.checker.rules.three_layers import Clipping, height
from certsep.format.enclosure import Enclosure
from certsep.format.errors import FormatError
from certsep.format.kinds.depth import DepthParameters
from certsep.format.pairs import PAPER_FACTOR
from certsep.format.parts import Claim
from tests.checker import oracle, samples
from tests.checker import own_oracle as own
from tests.checker.neuron_oracle import EVEN, LOPSIDED, RAGGED, SIX, factor
from tests.checker.oracle import mp, real
from tests.checker.samples import moved, with_bounds, with_witness
from tests.checker.support import (
    P,
    assert_accepted,
    assert_ok,
    assert_rejected,
    close,
    contains,
    ends,
    width,
)
from tests.checker.test_depth import network

F = Fraction
OWN = [LOPSIDED, SIX, EVEN, RAGGED]
SHIFTED = factor([0, 1, 2, 3], [-1, -1, 1, 1])  # The paper's, moved by 3/2.
SPREAD = factor([0, 1, 2, 50], [-1, 9, -9, 1])
TANGLED = factor([0, 1, 51, 101], [1, -2, 52, -51])  # Its H comes from the mean of Δ at a small d.
IRREGULAR = factor([0, 1, "2.718281828"], [1, -3, 2])  # It has no κ.
FLAT = factor([0, 2, 3, 4, 6], [1, -9, 16, -9, 1])  # A maximum of the fourth order, at π.


@st.composite
def drawn(draw):
    masses = draw(st.lists(st.integers(-9, 9).filter(bool), min_size=1, max_size=5).filter(sum))
    count = len(masses) + 1
    centres = draw(st.lists(st.integers(-9, 9), min_size=count, max_size=count, unique=True))
    return factor(sorted(centres), [*masses, -sum(masses)])


def assert_sharp(certificate, values):
    """The file is accepted, and no bound may be moved past its value."""
    assert_accepted(certificate)
    for name, (below, above) in values.items():
        for end, past in (("lower", moved(below, 36, 1)), ("upper", moved(above, 36, -1))):
            assert_rejected(with_bounds(certificate, name, **{end: past}), f"{name}.{end}")


@pytest.mark.parametrize("record", [*OWN, SHIFTED, SPREAD, FLAT, factor([0, 1], [1, -1])])
def test_kappa_is_sharp(record):
    assert_ok(own.kappa_file(record))
    assert_sharp(own.kappa_file(record), {"kappa": (own.kappa(record),) * 2})


@settings(max_examples=settings().max_examples // 3)
@given(drawn())
def test_kappa_of_a_drawn_factor(record):
    value = kappa.kappa(factor_of(record), 30)
    assert contains(value.plus_minus(P(F(1, 10**44))), own.kappa(record))
    assert width(value) < 1e-36


def test_kappa_of_the_papers_factor_by_the_general_rule():
    value = kappa.kappa(factor_of(SHIFTED), 100)
    assert contains(value, oracle.kappa())
    assert width(value) < 1e-106


def test_a_kappa_of_one_is_exact():
    one = Enclosure(Decimal(1), Decimal(1))
    assert_ok(replace(own.kappa_file(EVEN), quantities={"kappa": one}))
    assert_rejected(replace(own.kappa_file(LOPSIDED), quantities={"kappa": one}), "is false")


def test_a_lower_peak_is_not_kappa():
    """Its first peak is a local maximum, and not the global one."""
    first = mp.findroot(lambda u: mp.diff(lambda x: abs(own.transform(SIX, x)), u), 0.7)
    local = abs(own.transform(SIX, first))
    assert 0.3 < local < own.kappa(SIX) - 1e-4
    false = {"kappa": samples.around(local, 33)}
    assert_rejected(replace(own.kappa_file(SIX), quantities=false), "kappa.upper is false")


@pytest.mark.parametrize("order", [0, 1, 4])
@pytest.mark.parametrize(
    ("left", "right"),
    [(0, 1), (F(1, 2), F(5, 8)), (F(3, 5), F(2, 3)), (F(1, 9), 1), (F(2, 5), F(9, 10))],
)
def test_the_bound_on_a_cell_is_that_of_the_lemma(order, left, right, monkeypatch):
    def p(z):
        return abs(own.transform(LOPSIDED, z / 3)) ** 2

    monkeypatch.setattr(kappa.plans, "cell", lambda *_: (order, 7))
    search, bounds = kappa.Search(factor_of(LOPSIDED), P), []
    assert search.add((F(left), F(right))) == 7
    a, b = (3 * mp.pi * real(F(end)) for end in (left, right))
    for end, sign, other in ((a, 1, b), (b, -1, a)):
        bound, h = 1 / mp.factorial(order + 1), (b - a) * (2 if p(end) > p(other) else 1) / 3
        for coefficient in mp.taylor(lambda z, end=end, sign=sign: p(end + sign * z), 0, order)[
            ::-1
        ]:
            bound = coefficient + max(0, h * bound)
        bounds.append(bound)
    top = ends(search.cells[0][2])[1]
    assert close(top, max(bounds))
    assert top >= max(map(p, mp.linspace(a, b, 30)))
    assert close(ends(search.least)[0], max(p(a), p(b)))


def test_the_third_beside_the_lower_end_counts(monkeypatch):
    """A stand-in for p rises steeply from its lower end."""
    monkeypatch.setattr(kappa.plans, "cell", lambda *_: (1, 0))
    search = kappa.Search(factor_of(LOPSIDED), P)
    search.taylor = lambda point, _: [P(1), P(0)] if point else [P(0), P(99)]
    search.add((F(0), F(1, 9)))
    assert search.cells[0][2] > 11 * P.pi


def test_a_starved_search_still_encloses_kappa(monkeypatch):
    monkeypatch.setattr(kappa, "_FIRST_DIGITS", 1)
    monkeypatch.setattr(kappa.plans, "cut", lambda _, a, b, bits: int((a + b) / 2 * 2**bits))
    value = kappa.kappa.__wrapped__(factor_of(LOPSIDED), -7)
    lower, upper = ends(value)
    assert lower + 1e-5 < own.kappa(LOPSIDED) < upper - 1e-5


def test_the_best_value_is_kept_and_a_cell_may_not_be_empty():
    search = kappa.Search(factor_of(LOPSIDED), P)
    for cell in ((F(1, 2), F(3, 5)), (F(0), F(1, 9))):
        search.add(cell)
    assert close(ends(search.least)[0], abs(own.transform(LOPSIDED, 3 * mp.pi / 5)) ** 2)
    with pytest.raises(Unproved, match="empty"):
        search.add((F(1, 2), F(1, 3)))


def test_a_search_for_kappa_has_a_limit(monkeypatch):
    monkeypatch.setattr(work, "MAX_WORK", 1000)
    with pytest.raises(FormatError, match="checker's limit"):
        kappa.kappa(factor_of(LOPSIDED), 31)


@pytest.mark.parametrize(
    ("record", "d", "choices"),
    [
        (LOPSIDED, 2, {}),
        (LOPSIDED, 3, {"beta": "-0.5", "neuron_bias": "0.25", "sigma": "1/10"}),
        (LOPSIDED, 21, {"beta": "2", "c_minus": "-1/3", "x0": "1/10"}),
        (SIX, 8, {}),
        (SIX, 15, {"sigma": "1e-9", "clip": "0.499"}),
        (EVEN, 5, {"beta": "5", "sigma": "1000"}),
        (RAGGED, 4, {"sigma": "2", "c_minus": "-1/100"}),
        (LOPSIDED, 3, {"beta": "1e9", "neuron_bias": "3", "sigma": "1e9"}),
        (SPREAD, 3, {"beta": "1.5"}),
        (IRREGULAR, 6, {"sigma": "1/1000"}),
    ],
)
def test_the_distances_are_sharp(record, d, choices):
    certificate = own.depth(record, d, **choices)
    assert_sharp(certificate, own.truth(certificate.parameters, certificate.witness))
    require_affordable(certificate)


@settings(max_examples=settings().max_examples // 3)
@given(drawn(), st.sampled_from([2, 4, 6]), st.sampled_from(["1e-9", "0.003", "0.2", "9", "1e9"]))
def test_a_drawn_factor_is_accepted_at_the_least_slack(record, d, sigma):
    assert_accepted(own.depth(record, d, sigma=sigma))


@pytest.mark.parametrize("d", [2, 7, 100, 1001, 10**6])
@pytest.mark.parametrize("sigma", [None, F(3)])
def test_the_general_rules_agree_with_the_tuned_ones(d, sigma):
    general, tuned = (
        depth.derive(DepthParameters(d, sigma=sigma, **given), own.witness(d, beta=beta), 30, {})
        for given, beta in ((SHIFTED._asdict(), "2.75"), ({}, "1.25"))
    )
    lower, upper = (real(end) for end in samples.asdict(tuned["two_layer"].enclosure).values())
    assert abs(real(general["two_layer"].enclosure.lower) / lower - 1) < 1e-34
    assert (
        -1e-34 < real(general["two_layer"].enclosure.upper) / upper - 1 < (0.3 if d % 2 else 1e-34)
    )


def test_ten_thousand_dimensions_against_quadrature():
    """Only the highest peak of |m| counts."""
    d, sigma = 10**4, F(1, 30)

    def log_size(u):
        return d * (mp.log(abs(own.transform(LOPSIDED, u))) - (real(sigma) * u) ** 2 / 2)

    found = depth.derive(
        DepthParameters(d, sigma=sigma, **LOPSIDED._asdict()), own.witness(d), 30, {}
    )
    with mp.workdps(45):
        peak = mp.findroot(lambda u: mp.diff(log_size, u), 1.86)
        nodes = [peak + mp.mpf(j) / 400 for j in range(-70, 71)]
        truth = mp.fsum(mp.exp(log_size(u)) / u**2 for u in nodes) / 400 * 2 / mp.pi / 100
    bounds = found["two_layer"].enclosure
    assert all(abs(real(end) / truth - 1) < 1e-34 for end in (bounds.lower, bounds.upper))


@pytest.mark.parametrize(
    "record", [*OWN, SPREAD, TANGLED, factor([0, 2, 3, 9], [1, -1, 1, -1]), PAPER_FACTOR]
)
@pytest.mark.parametrize("d", [2, 5, 10**4])
def test_the_height_and_the_clipping_network(record, d):
    assert close(ends(height(factor_of(record), d, P))[0], own.height(record, d))
    bound, _ = Clipping(factor_of(record)).lower_bound(d, P(F(1, 2)), F(1, 5), 80)
    assert contains(bound, own.clipping(record, d, mp.mpf(1) / 2, mp.mpf(1) / 5))


def test_the_witness_keeps_to_its_ranges():
    certificate = own.depth(LOPSIDED, 9, sigma=1)
    for name in ("scaled_bias", "neuron_bias"):
        for bias in ("39.1", "-39.1"):
            assert_rejected(with_witness(certificate, **{name: Decimal(bias)}), "too large")
    assert_accepted(with_witness(certificate, neuron_bias=Decimal(-39)))
    assert_rejected(with_witness(own.depth(RAGGED, 2), clip=Decimal("0.9")), "witness.clip")
    assert_rejected(with_witness(own.depth(SIX, 3), network=network(3)), "the paper's factor")
    assert_rejected(with_witness(samples.depth(3), scaled_bias=Decimal("-1.3")), "at least 0")


def test_the_tie_is_only_the_papers():
    claim = Claim("own.1", "D3 <= D2", "proved", ())
    assert_accepted(replace(samples.depth(2), claims=(*samples.depth(2).claims, claim)))
    certificate = own.depth(SHIFTED, 2)
    assert_rejected(replace(certificate, claims=(*certificate.claims, claim)), "does not follow")


@pytest.mark.parametrize(("text", "holds"), [("kappa > 0.89", True), ("kappa < 0.77", False)])
def test_kappa_in_a_claim_is_the_files_own(text, holds):
    certificate = own.depth(LOPSIDED, 2)
    number = Decimal(text[-4:])
    claim = Claim("own.1", text, "proved", (), threshold=Enclosure(number, number))
    outcome = check(replace(certificate, claims=(*certificate.claims, claim)))
    assert outcome.accepted == holds
    assert not holds or outcome.lemmas["own.1"] == (42, 52)
    assert check(own.every_d(LOPSIDED, (text, 2, 2))).accepted == holds


def start(record, n):
    return rates.Start(n, P, factor_of(record), kappa.kappa(factor_of(record), 40))


@pytest.mark.parametrize("record", [LOPSIDED, SIX, RAGGED])
@pytest.mark.parametrize("n", [2, 3, 4, 5, 1000])
def test_the_rates_are_those_of_the_lemmas(record, n):
    found = [choices[0](start(record, n)) for key, choices in rates.RATES.items() if "depth" in key]
    k, h, terms = own.kappa(record), own.height(record, n), list(zip(*record, strict=True))
    two_layer = -real(sum(v * w * abs(a - b) for a, v in terms for b, w in terms)) / k**2
    r, middles, sigma = real(F(1531, 10**4)), own.crossings(record), oracle.parity_sigma(n)
    a = real(min(abs(c - t) for c in record.centres for t in middles)) - r
    noise = 4 * n * sigma * mp.npdf(r / sigma) / (r / sigma) ** 2 * mp.sqrt(n)
    below = (a * mp.sqrt(2 / mp.pi) - noise) / (
        own.first_layer(record, a) + a * (len(middles) % 2 == 0)
    )
    falls = n > 2 and 2 * n * mp.log(k) <= -1
    ceiling = n * (h + (min(h, two_layer * k**n / mp.sqrt(n)) if falls else h))
    for rate, truth in zip(found, (two_layer, below, ceiling), strict=True):
        assert close(ends(rate.constant)[0], truth)
    for d in (d for d in (2, 3, 6) if d >= n and record != RAGGED):
        values = own.truth(DepthParameters(d, **record._asdict()), own.witness(d, mp.nstr(a, 9)))
        assert values["two_layer"][1] <= two_layer * k**d / mp.sqrt(d)
        assert below / d**1.5 <= values["three_layer"][0] <= values["three_layer"][1]
        assert values["three_layer"][1] <= ceiling / d * (1 + 1e-15)


def test_the_ceilings_rate_needs_a_falling_two_layer_rate():
    """At κ = 0.995, Uκ^(d−2)√d still grows until d = 100."""
    at = start(factor([0, "1/1000", 1], [-100, 101, -1]), 90)._replace(kappa=P(F(995, 1000)))
    assert rates.RATES["depth", "three_layer", "above"][0](at).lemmas == (13,)
    assert rates.RATES["depth", "three_layer", "above"][0](at._replace(n=101)).lemmas == (13, 42)


def test_centres_too_near_have_no_rate_from_below():
    with pytest.raises(Unproved, match="L43"):
        rates.RATES["depth", "three_layer", "below"][0](start(factor([0, "0.3"], [1, -1]), 9))


@pytest.mark.parametrize(
    ("text", "first_d", "cutoff", "problem"),
    [
        ("D3 > D2", 12, 22, None),
        ("D3 > D2", 12, 12, "rates fail"),
        ("D3 > D2", 6, 22, "not proved at d = 6"),
        ("D2 <= 2*kappa^d/sqrt(d)", 2, 2, None),
        ("D2 <= 1.7*kappa^d/sqrt(d)", 2, 2, "rates fail"),
        ("D2 <= 9*kappa^d/d", 2, 2, "may increase"),
        ("D2 <= 9*0.585^d", 2, 2, None),
        ("D2 <= 9*0.5849^d", 2, 2, "may increase"),
        ("D3 <= sqrt(5)/d/3", 2, 2, "rates fail"),
    ],
)
def test_a_claim_about_every_d(text, first_d, cutoff, problem):
    certificate = own.every_d(SIX, (text, first_d, cutoff), dimensions=range(first_d, cutoff))
    assert_rejected(certificate, problem) if problem else assert_accepted(certificate)


def test_a_wide_factor_has_not_the_papers_facts():
    assert_rejected(own.every_d(factor([0, 9, 27], [1, -3, 2]), ("D3 <= sqrt(5)/d", 2, 2)), "fail")


def test_kappa_is_confirmed_in_a_file_about_every_d():
    false = replace(own.every_d(SIX), quantities=own.kappa_file(LOPSIDED).quantities)
    assert_rejected(false, "quantities.kappa")
    no_kappa = samples.with_parameters(own.every_d(SIX), **IRREGULAR._asdict())
    assert "no kappa" in check(no_kappa).problems[0]


@pytest.mark.parametrize("d", [10**6, 10**6 + 1])
def test_work_past_the_limit_is_refused_before_any_is_done(d, monkeypatch):
    monkeypatch.delattr(line, "line_integral")
    require_in_reach(DepthParameters(d, **SIX._asdict()), 30)
    far = DepthParameters(d, sigma=F(1, 10**9), **SIX._asdict())
    with pytest.raises(FormatError, match="checker's limit"):
        require_in_reach(far, 30)
    for refuse in (check, require_affordable):
        with pytest.raises(FormatError, match="checker's limit"):
            refuse(replace(own.depth(SIX, 2), parameters=far, witness=own.witness(d)))


@given(
    drawn(),
    st.sampled_from([2, 3, 5, 12, 101]),
    st.sampled_from([None, "1e-9", "0.3", "1e9"]),
    st.sampled_from([0, "-1/5"]),
)
def test_what_the_prover_writes_is_accepted(record, d, sigma, c_minus):
    assert_accepted(certsep.certify("depth", d, sigma=sigma, c_minus=c_minus, **record._asdict()))


@pytest.mark.parametrize("record", [SIX, LOPSIDED])
def test_what_the_prover_writes_for_every_d_is_accepted(record):
    assert_ok(certsep.certify("depth", "all", **record._asdict()))
