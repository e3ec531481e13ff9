"""The parity pair: the least slack is accepted, and the witness is not trusted."""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from certsep.checker.kinds.depth import derive, work
from certsep.checker.objects import factor_of
from certsep.checker.rules.three_layers import Clipping
from certsep.checker.tuned import diagonal
from certsep.checker.tuned.diagonal import gamma
from certsep.format.errors import FormatError
from certsep.format.kinds.depth import DepthParameters
from certsep.format.pairs import PAPER_FACTOR
from certsep.format.weights import Weights
from tests.checker import oracle, samples
from tests.checker.oracle import EIGHTH, mp, real
from tests.checker.samples import reclaimed, with_bounds, with_witness
from tests.checker.support import P, assert_accepted, assert_ok, assert_rejected, contains

TINY, LARGEST = Fraction(1, 10**40), Fraction(10**40 // 4 - 1, 10**40)
parameters = st.sampled_from([TINY, EIGHTH, LARGEST]) | st.integers(5, 999).map(
    lambda n: Fraction(1, n)
)


def network(d, gamma="0.343", b="-0.402", w="1.051", c="-0.651"):
    """(Σ(xᵢ − γS − b)₊ − w(−S − c)₊)₊ for S = Σxᵢ. Its gap at d = 3 is negative."""
    gamma, b, w, c, one = map(Fraction, (gamma, b, w, c, 1))
    rows = [tuple((i == j) - gamma for j in range(d)) for i in range(d)]
    second = ((one,) * d + (-w,),)
    return Weights((*rows, (-one,) * d), (b,) * d + (c,), (one,), 0 * one, second, (0 * one,))


@pytest.mark.parametrize("d", [2, 3, 4, 5, 11, 12, 101, 1000, 1003, 10**6, 10**9 - 1, 10**9])
def test_the_least_slack_is_accepted(d):
    assert_ok(samples.depth(d))


@given(
    st.integers(2, 40) | st.integers(2, 300),
    parameters,
    parameters,
    st.integers(1, 60),
    st.sampled_from(["1e-50", "0.01", "0.389", "0.4999999999"]),
    st.sampled_from(["1", "1.5", "2"]),
)
def test_the_least_slack_is_accepted_for_any_choices(d, x0, epsilon, digits, clip, beta):
    assert_ok(samples.depth(d, digits, clip, beta, x0=x0, epsilon=epsilon))


@given(
    st.integers(2, 30) | st.sampled_from([10**6, 10**9 - 1]),
    st.sampled_from(["1e-9", "0.05", "0.4", "1", "7", "1e4", "1e9"]),
    st.sampled_from([0, "-1/100", TINY - 1]),
)
def test_the_least_slack_is_accepted_for_own_parameters(d, sigma, c_minus):
    if d > 30 and float(sigma) < 0.01:
        sigma = "0.01"  # The oracle's quadrature needs some noise.
    beta = f"{1.3 + 1.5 * float(sigma):.3g}"
    assert_ok(samples.depth(d, beta=beta, sigma=sigma, c_minus=c_minus))


@pytest.mark.parametrize(
    ("d", "sigma", "lemma"), [(1003, "1e-9", 5), (101, "0.04", 7), (5, "0.07", 29)]
)
def test_each_upper_bound_of_an_odd_dimension_wins_somewhere(d, sigma, lemma):
    certificate = samples.depth(d, sigma=sigma)
    bounds = oracle.odd_upper_bounds(d, real(Fraction(sigma)) * mp.sqrt(d))
    assert min(bounds, key=bounds.get) == lemma
    assert set(assert_accepted(certificate).lemmas["two_layer"]) == {7, 8, lemma}


@pytest.mark.parametrize("sign", [1, -1])
def test_the_dip_is_used_only_if_the_file_needs_it(sign):
    bounds = oracle.odd_upper_bounds(5, oracle.parity_sigma(5) * mp.sqrt(5))
    upper = samples.moved(min(bounds[5], bounds[7]) / mp.sqrt(5), 33, sign)
    loose = with_bounds(samples.depth(5), "three_layer", upper=Decimal(1))
    certificate = reclaimed(with_bounds(loose, "two_layer", upper=upper))
    assert (29 in assert_accepted(certificate).lemmas["two_layer"]) == (sign < 0)


@pytest.mark.parametrize("d", [1001, 1003])
def test_the_dip_has_a_limit_on_d(d):
    pair = DepthParameters(d, sigma=Fraction(1, 10**9))
    derived = derive(pair, samples.depth_witness(pair), 30, {})
    assert (29 in derived["two_layer"].lemmas) == (d == 1001)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("c", [0, Fraction(-1, 2)])
def test_a_network_is_used_only_if_the_file_needs_it(c, sign):
    plain = samples.depth(3, beta="0.1", c_minus=c)
    below = samples.truth(plain)["three_layer"][0]
    stated = with_bounds(plain, "three_layer", lower=samples.moved(below, 33, sign)).quantities
    better = replace(plain.witness, network=network(3))
    lower = derive(plain.parameters, better, 30, stated)["three_layer"].enclosure.lower
    assert (real(lower) > 1.01 * below) == (sign > 0)


def test_one_bias_takes_one_sum(monkeypatch):
    biases, pair = [], DepthParameters(3)
    monkeypatch.setattr(diagonal, "gamma", lambda *given: biases.append(given[2]) or gamma(*given))
    derive(pair, samples.depth_witness(pair, beta="1.5", neuron_bias="1.5"), 30, {})
    assert biases.count(1.5) == 1


@pytest.mark.parametrize(
    ("d", "choices", "lemmas"),
    [
        (40, {"clip": "1e-9"}, (2, 3, 11, 13)),
        (40, {"clip": "1e-9", "c_minus": "-1/2"}, (2, 3, 11, 13, 31)),
        (40, {"c_minus": "-1/2"}, (2, 3, 12, 13, 31)),
        (2, {"sigma": "1/20"}, (7, 8, 13, 30)),
        (3, {"beta": "3", "neuron_bias": "1.3", "sigma": 1}, (7, 9, 13, 30)),
        (3, {"beta": "0.1", "neuron_bias": "0.6", "c_minus": "-1/2"}, (2, 7, 8, 13, 30, 31)),
    ],
)
def test_each_lower_bound_on_three_layers_wins_somewhere(d, choices, lemmas):
    certificate = with_bounds(samples.depth(d, **choices), "three_layer", upper=Decimal(1))
    assert assert_accepted(certificate).lemmas["three_layer"] == lemmas
    above = samples.moved(samples.truth(certificate)["three_layer"][0], 40, 1)
    assert_rejected(reclaimed(with_bounds(certificate, "three_layer", lower=above)), "three_layer")


@pytest.mark.parametrize("c", [0, Fraction(-1, 2)])
def test_a_network_separates_at_three_dimensions(c):
    certificate = with_witness(samples.depth(3, c_minus=c), network=network(3))
    leak = Decimal(float((1 + c) ** 2))
    proved = reclaimed(with_bounds(certificate, "three_layer", lower=Decimal("0.1655") * leak))
    assert {30, 46, 48} < set(assert_accepted(proved).lemmas["three_layer"])
    assert c or proved.claim("depth.separation").verdict == "proved"
    for changed in (
        reclaimed(with_bounds(certificate, "three_layer", lower=Decimal("0.1658") * leak)),
        with_witness(proved, network=None),
        with_witness(proved, network=network(3, b="-0.3")),
    ):
        assert_rejected(changed, "quantities.three_layer.lower")


def test_a_network_must_fit():
    two_layers = replace(network(3), W=None, W0=None, w=(Fraction(1),) * 4)
    three = network(3)
    wide = replace(three, W=three.W * 29, W0=three.W0 * 29, w=three.w * 29)
    for d, weights, problem in [
        (3, network(2), "shape"),
        (3, network(4), "shape"),
        (3, two_layers, "shape"),
        (3, wide, "limit on neurons"),
        (25, network(25), "limit on d"),
    ]:
        assert_rejected(with_witness(samples.depth(d), network=weights), problem)


def test_a_network_out_of_reach_is_refused():
    lopsided = replace(network(12), b=tuple(map(Fraction, range(13))))
    certificate = with_witness(samples.depth(12), network=lopsided)
    with pytest.raises(FormatError, match="limit on work"):
        derive(certificate.parameters, certificate.witness, 30, {})


@pytest.mark.parametrize("clip", ["0", "-0.389", "0.5", "0.6", "1e50"])
def test_the_clip_is_between_0_and_a_half(clip):
    assert_rejected(with_witness(samples.depth(12), clip=Decimal(clip)), "witness.clip")


@pytest.mark.parametrize("clip", ["0.1", "0.388", "0.49"])
def test_a_worse_clip_does_not_support_the_bound(clip):
    changed = with_witness(samples.depth(12), clip=Decimal(clip))
    assert samples.truth(changed)["three_layer"][0] < real(changed.quantities["three_layer"].lower)
    assert_rejected(changed, "quantities.three_layer.lower")


@pytest.mark.parametrize("name", ["scaled_bias", "neuron_bias"])
def test_the_range_of_a_bias(name):
    assert_rejected(
        with_witness(samples.depth(12), **{name: Decimal("1e-50")}), f"{name} must be 0"
    )
    certificate = samples.depth(9, sigma=1)
    assert_rejected(with_witness(certificate, **{name: Decimal("16.1")}), f"{name} must be at most")
    derive(certificate.parameters, replace(certificate.witness, **{name: Decimal(16)}), 30, {})


@pytest.mark.parametrize("d", [11, 10**6 + 1])
@pytest.mark.parametrize("beta", ["0", "0.5", "2.5", "4"])
def test_a_worse_bias_does_not_support_the_bound(d, beta):
    changed = with_witness(samples.depth(d), scaled_bias=Decimal(beta))
    assert_rejected(changed, "quantities.two_layer.lower")


@pytest.mark.parametrize("d", [2, 3, 12, 101])
def test_one_neuron_when_the_noise_reaches_the_far_centres(d):
    a = Fraction(2, 5)
    assert contains(
        Clipping(factor_of(PAPER_FACTOR)).lower_bound(d, P(1), a, 80)[0],
        oracle.one_neuron(d, real(1), real(a)),
    )


@pytest.mark.parametrize(
    ("d", "c", "lemma"), [(2, 0, 44), (2, "-1/5", 13), (3, 0, 29), (100, "-1/5", 7), (4, 0, 13)]
)
def test_the_ceiling_is_sharp(d, c, lemma):
    certificate = samples.depth(d, c_minus=c)
    assert lemma in assert_accepted(certificate).lemmas["three_layer"]
    below = samples.moved(samples.truth(certificate)["three_layer"][1], 40, -1)
    assert_rejected(reclaimed(with_bounds(certificate, "three_layer", upper=below)), "three_layer")


@pytest.mark.parametrize(("d", "c"), [(2, 0), (2, "-1/1000000"), (3, 0)])
def test_only_the_tie_refutes_the_separation(d, c):
    loose = reclaimed(with_bounds(samples.depth(d, c_minus=c), "three_layer", upper=Decimal(1)))
    refuted = samples.with_claim(loose, "depth.separation", verdict="refuted")
    if (d, c) == (2, 0):
        assert assert_accepted(refuted).lemmas["depth.separation"] == (44,)
    else:
        assert_rejected(refuted, "the verdict 'refuted'")


def test_the_work_counts_each_sum_and_the_network():
    pair, witness = DepthParameters(3), samples.depth(3).witness
    assert work(DepthParameters(4), None, 30, {}) == 4000
    assert work(pair, None, 30, {}) == 2 * 2 * 4000
    assert work(pair, replace(witness, network=network(3)), 30, {}) > work(pair, witness, 30, {})
