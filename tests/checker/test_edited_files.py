"""Well-formed files that the prover never writes. None may mislead the checker, or stall it."""

from decimal import Decimal
from fractions import Fraction

import pytest
from msgspec.structs import replace

import certsep
from certsep.checker.arithmetic.wide import Wide
from certsep.checker.claims import evaluation
from certsep.format import expressions
from certsep.format.enclosure import Enclosure
from certsep.format.parts import Claim
from tests.checker import samples
from tests.checker.oracle import mp, real
from tests.checker.support import assert_accepted, assert_rejected, contains, width


def test_a_lemmas_own_statement_needs_the_cases_that_its_cutoff_announces():
    text = "D3 <= sqrt(5)/d"
    assert assert_accepted(samples.own_only("depth", (text, 2, 2))).lemmas["own.1"] == (13,)
    assert_rejected(samples.own_only("depth", (text, 2, 10**9)), "no case d = 2")


def test_digits_do_not_raise_the_work_of_a_file_about_every_d(monkeypatch):
    used, decide = set(), evaluation.decide

    def recording(statement, left, right):
        used.add(left.precision.digits)
        return decide(statement, left, right)

    monkeypatch.setattr("certsep.checker.claims.every_d.decide", recording)
    for digits in (30, 1000):
        assert_accepted(replace(samples.own_only("depth", ("D3 < 9/d", 2, 2)), digits=digits))
    assert len(used) == 1


def test_a_logarithm_near_one_does_not_work_at_the_length_of_its_argument():
    wide, excess = Wide(40), mp.mpf(10) ** -3000
    value = wide(Decimal("1." + "0" * 2999 + "1")).log()
    assert contains(value, excess - excess**2 / 2)
    assert 1e-71 < width(value) < 1e-68


@pytest.mark.parametrize("name", ["sqrt", "exp", "log"])
def test_a_long_argument_is_rounded_outward(name):
    for x in map(Decimal, ("1." + "0" * 40 + "1", "0." + "9" * 41)):
        assert contains(getattr(Wide(4)(x), name)(), getattr(mp, name)(real(x)))


@pytest.mark.parametrize(
    ("base", "lower", "upper"),
    [
        ("1", "1", "1"),
        ("-1", "-1", "-1"),
        ("0", "0", "0"),
        ("0.99", "0", "1e-1000000000000000002"),
        ("-0.5", "-1e-1000000000000000002", "0"),
    ],
)
def test_a_vast_power_stops_once_it_no_longer_changes(base, lower, upper):
    wide, products = Wide(4), []

    def counting(multiply):
        return lambda x, y: products.append(x) or multiply(x, y)

    wide.down.mul, wide.up.mul = counting(wide.down.mul), counting(wide.up.mul)
    power = wide(Decimal(base)) ** (10**4000 + 1)
    assert power.enclosure() == Enclosure(Decimal(lower), Decimal(upper))
    assert len(products) < 500


def test_zero_is_exact_however_it_was_first_spelled():
    expressions._number.cache_clear()
    for text in ("0e5000 < 1", "0 < 1"):
        zero = expressions.bind(expressions.parse(text).left, {})
        assert (type(zero), zero) == (Fraction, 0)


def gap_of_the_neuron(pair):
    """∫(x − 1/2)₊ρ from the definitions, at d = σ = ℓ = 1."""

    def density(x):
        if pair == "sine":
            return 2 * mp.sin(x) * mp.npdf(x)
        return sum(mp.sign(centre) * mp.npdf(x - centre) / 2 for centre in (-1.5, -0.5, 0.5, 1.5))

    with mp.workdps(25):
        return mp.quad(lambda x: (x - 0.5) * density(x), [0.5, 3, 8, 20])


@pytest.mark.parametrize("pair", ["parity", "sine"])
def test_a_neuron_whose_bias_over_its_length_is_past_the_floats(pair):
    network = certsep.Network(theta=[[1.0], [5e-324]], b=[0.5, 1.0], w=[1.0, 1.0])
    certificate = certsep.certify_network(pair, network, sigma=1)
    gap = certificate.quantities["gap"]
    assert real(gap.lower) < gap_of_the_neuron(pair) < real(gap.upper)
    assert_accepted(certificate)
    theta = (Fraction(1),), (Fraction(1, 10**1400),)
    weights = replace(certificate.parameters.weights, theta=theta)
    assert_accepted(samples.with_parameters(certificate, weights=weights))


def kappa_with(statement, threshold):
    certificate = certsep.certify("kappa")
    bound = Enclosure(Decimal(threshold), Decimal(threshold))
    own = Claim("own.1", statement, "proved", (), threshold=bound)
    return replace(certificate, claims=(*certificate.claims, own))


def test_an_own_claim_about_kappa_is_not_compared_with_the_statement_of_l1():
    assert_rejected(kappa_with("kappa > 1", 1), "'proved' does not follow from the bounds")
    true = kappa_with("kappa < 1", 1)
    assert_accepted(true)
    assert true.scope.lemma_stating("kappa < 1") is None
    assert true.scope.lemma_stating(true.claims[0].statement) == 1
    assert "own.1" in repr(true)
