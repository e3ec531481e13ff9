"""Statements about one d and about every d, against mpmath."""

from decimal import Decimal
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import certsep
from certsep.format.expressions import RELATIONS
from certsep.format.kinds import record
from certsep.format.scope import Scope
from certsep.inputs import parameters
from certsep.prover.claims.evaluation import Evaluator
from certsep.prover.claims.rates import Tail
from tests.format.statements import expressions, value
from tests.profiles import costly
from tests.prover.oracles import has_digits, mp, real

relations = st.sampled_from(list(RELATIONS))
NAMES = {"D2": "two_layer", "D3": "three_layer", "D2b": "two_layer_with_bias", "DH": "mmd"}
SCOPE = Scope(record("depth"), parameters.of_kind("depth", 7))
ends = st.sampled_from(["-3", "-1", "-0.5", "0", "1e-9", "0.3", "1", "2", "40"]).map(Decimal)
ranges = st.lists(ends, min_size=2, max_size=2).map(sorted).map(lambda e: certsep.Enclosure(*e))


def enclosure(text, digits=40, **quantities):
    evaluator = Evaluator(SCOPE, {NAMES[name]: q for name, q in quantities.items()}, 40)
    return evaluator.enclosure(SCOPE.read(f"{text} < 0").left, digits)


def points(quantity):
    lower, upper = real(quantity.lower), real(quantity.upper)
    return [lower, upper, (2 * lower + upper) / 3] + [mp.zero] * (lower < 0 < upper)


def encloses(found, truth):
    noise = mp.mpf(10) ** -100 * (1 + abs(truth))
    return real(found.lower) - noise <= truth <= real(found.upper) + noise


@given(expressions("d", "D2", "D3"), ranges, ranges, st.integers(1, 40))
@example("D2^2 + abs(D3)*D2^3", certsep.Enclosure(-3, 1), certsep.Enclosure(-1, 2), 40)
@example("D2*D3 - D3^-2", certsep.Enclosure(-3, 1), certsep.Enclosure(-2, -1), 40)
@example("D2^D3", certsep.Enclosure("0.5", 2), certsep.Enclosure(-1, 2), 40)
@example("1/D2", certsep.Enclosure(-3, 1), certsep.Enclosure(-1, 2), 40)
def test_an_enclosure_holds_every_value_of_the_quantities(text, d2, d3, digits):
    truths = [value(text, d=mp.mpf(7), D2=x, D3=y) for x in points(d2) for y in points(d3)]
    try:
        found = enclosure(text, digits, D2=d2, D3=d3)
    except certsep.InputError as error:
        # Only a whole power is defined for every base.
        assert set(truths) == {None} or "fractional power" in str(error)  # noqa: PT017
        return
    if found is not None:
        assert all(encloses(found, truth) for truth in truths if truth is not None)
        assert None not in truths or "^" in text or "**" in text or "exp" in text


positives = st.recursive(
    st.sampled_from(["d", "pi", "kappa", "0.1", "3", "x0"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                "({}+{})",
                "({}*{})",
                "({}/{})",
                "sqrt({})",
                "log(2+{})",
                "exp(-1/(1+{}))",
                "({})^-1.5",
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=8,
)


@given(positives, st.integers(1, 40))
@example("sqrt(4)", 40)
def test_a_value_that_does_not_cancel_has_its_digits_and_its_slack(text, digits):
    found, truth = enclosure(text, digits), value(text, d=mp.mpf(7), x0=mp.mpf(1) / 8)
    assert has_digits(found, digits)
    # A fraction that the digits spell exactly needs none.
    exact = Fraction(found.lower) == Fraction(found.upper) == SCOPE.read(f"{text} < 0").left
    slack = truth * (-(mp.mpf(10) ** -140) if exact else mp.mpf(10) ** -56)
    assert real(found.lower) <= truth - slack
    assert truth + slack <= real(found.upper)


@cache
def distances(kind, d):
    quantities = certsep.certify(kind, d).quantities
    return {symbol: quantities[name] for symbol, name in NAMES.items() if name in quantities}


@given(expressions("d", "D2", "D3"), relations, expressions("d", "D2"))
@example("0.1 + 0.2", "<=", "0.3")
@example("0.1 + 0.2", "<", "0.3")
@example("sqrt(2)^2", ">", "2")
def test_a_verdict_is_true_and_verifies(left, relation, right):
    try:
        certificate = certsep.certify("depth", 14, claims=f"{left} {relation} {right}")
    except certsep.InputError:
        return
    verdict, found = certificate.claim("own.1").verdict, distances("depth", 14)
    assert certsep.verify(certificate).accepted
    assert bool(certificate) == (verdict == "proved")
    fine = certsep.certify("depth", 14, 120).quantities["two_layer"]
    for d3 in points(found["D3"]):
        names = {"d": mp.mpf(14), "D2": real(fine.lower), "D3": d3 * (1 + mp.mpf(10) ** -40)}
        sides = value(left, **names), value(right, **names)
        if None in sides or abs(sides[0] - sides[1]) <= (1 + abs(sides[0])) / 10**25:
            continue
        if "D3" not in left:
            assert verdict != "undecided" or "^" in left + right or "**" in left + right
        assert verdict != ("refuted" if RELATIONS[relation](*sides) else "proved")


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("0.1 + 0.2 <= 0.3", "proved"),
        ("0.1 + 0.2 < 0.3", "refuted"),
        ("d^2 >= 196", "proved"),
        ("1/3 < 1/3 + 1e-2000", "proved"),
        ("D3 <= sqrt(5)/d", "proved"),
        ("D3 < sqrt(5)/d", "proved"),
        ("D3 > 0.671*(1 + 0.84/d)/d + D2", "refuted"),
        ("D3 > 0.04", "undecided"),
        ("sqrt(2)^2 > 2", "undecided"),
        ("1/(D2 - D2) > 0", "undecided"),
        ("D2 < 9^9^9", "proved"),
    ],
)
def test_ties_and_doubts(text, verdict):
    certificate = certsep.certify("depth", 14, claims=text)
    assert certificate.claim("own.1").verdict == verdict
    assert certsep.verify(certificate).accepted


exponents = st.fractions(-3, 3, max_denominator=3)


def terms(*symbols):
    factors = st.one_of(
        st.sampled_from(["3", "1000", "0.01", "pi", "sqrt(5)"]),
        st.builds("{}^({})".format, st.sampled_from(["d", "log(d)", "(2*d)", *symbols]), exponents),
        st.builds("{}^({}*d + 1)".format, st.sampled_from(["kappa", "1.1", "0.9"]), exponents),
        st.builds("exp(-(2 - d)*{}/8)".format, exponents),
        st.sampled_from(["d", "sqrt(d*log(d))", "abs(log(d)/d)", *symbols]),
    )
    rest = st.lists(st.tuples(st.sampled_from("*/"), factors).map("".join), max_size=2)
    return st.builds(lambda first, rest: first + "".join(rest), factors, rest)


def statements_for_every_d(kind, *symbols):
    return st.tuples(st.just(kind), terms(*symbols), relations, terms(*symbols))


every_d = statements_for_every_d("depth", "D2", "D3") | statements_for_every_d(
    "features", "D2", "D2b", "DH"
)


def outcomes(kind, d, left, relation, right):
    """The statement's truth at d, with each distance at either certified end."""
    choices = [{}]
    for symbol, q in distances(kind, d).items():
        # The file's ends are rounded outward.
        inward = real(q.lower) * (1 + mp.mpf(10) ** -25), real(q.upper) * (1 - mp.mpf(10) ** -25)
        if symbol in left + right:
            choices = [names | {symbol: end} for names in choices for end in inward]
    pairs = [[value(side, d=mp.mpf(d), **names) for side in (left, right)] for names in choices]
    return {RELATIONS[relation](a, b) for a, b in pairs if abs(a / b - 1) > 1e-20}


@given(every_d, st.sampled_from([2, 3, 5, 20, 100, 1000]))
@example(("depth", "d^3*0.9^d", "<", "1000"), 2)
@example(("depth", "log(d)^3/d", "<", "1"), 2)
@example(("depth", "d/log(d)^3/1.1^d", "<", "1/4"), 20)
@example(("depth", "log(d)^3/d*1.001^d", "<", "1"), 1000)
@example(("depth", "1.001^d/d", "<", "1"), 100)
@example(("depth", "D3", "<", "1/d^(3/2)"), 100)
@example(("depth", "D2", ">", "kappa^d/d"), 100)
@example(("depth", "D2/D3", "<", "1"), 20)
@example(("features", "DH^2/D2b", "<", "0.9^d"), 5)
def test_a_tail_that_is_proved_holds_further_on(statement, n):
    kind, *parts = statement
    pair = parameters.of_kind(kind, "all")
    if Tail(Scope(record(kind), pair), {}, " ".join(parts)).lemmas_from(n):
        for d in (n, n + 1, 20, 30, 100, 1000, 10**5):
            assert d < n or False not in outcomes(kind, d, *parts), d


@costly
@given(every_d)
@example(("depth", "d^3*0.9^d", "<", "1000"))
@example(("features", "D2", ">", "1000*DH"))
@example(("features", "DH", "<=", "1e-3*d*exp(-(sqrt(d) - 1)^2/16)"))
@example(("depth", "D3", ">=", "300*1/(513*d^2 + 512*d + 1)"))
def test_the_first_d_is_the_least(statement):
    kind, *parts = statement
    certificate = certsep.certify(kind, "all", claims=" ".join(parts))
    claim = certificate.claim("own.1")
    assert certsep.verify(certificate).accepted
    if claim and claim.cutoff < 10**5:
        for d in (claim.first_d, (claim.first_d + claim.cutoff) // 2, claim.cutoff):
            assert False not in outcomes(kind, d, *parts)
        if claim.just_below == "refuted":
            assert True not in outcomes(kind, claim.first_d - 1, *parts)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("d^3*0.9^d < 1000", lambda d: d**3 * Fraction(9, 10) ** d < 1000),
        ("2^d >= d^10", lambda d: 2**d >= d**10),
        ("log(d)^3 < d", lambda d: mp.log(d) ** 3 < d),
        ("d >= 17", lambda d: d >= 17),
    ],
)
def test_the_first_d_of_a_plain_statement(text, holds):
    claim = certsep.certify("depth", "all", claims=text).claim("own.1")
    assert claim.first_d == 1 + max(d for d in range(2, 500) if not holds(d))
    assert claim.just_below == "refuted"
