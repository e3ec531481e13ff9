"""The parity pair: the least slack is accepted, and the witness is not trusted."""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certsep.checker.depth import depth_quantities, one_neuron
from tests.checker import oracle, samples
from tests.checker.oracle import EIGHTH, real
from tests.checker.samples import with_witness
from tests.checker.support import P, assert_ok, assert_rejected, contains

TINY, LARGEST = Fraction(1, 10**40), Fraction(10**40 // 4 - 1, 10**40)
parameters = st.sampled_from([TINY, EIGHTH, LARGEST]) | st.integers(5, 999).map(
    lambda n: Fraction(1, n)
)


@pytest.mark.parametrize("d", [2, 3, 4, 5, 11, 12, 101, 1000, 4001, 10**6, 10**9 - 1, 10**9])
@pytest.mark.parametrize("spare", [15.01, 18])
def test_the_least_slack_is_accepted(d, spare):
    assert_ok(samples.depth(d, spare=spare))


@given(
    st.integers(2, 40) | st.integers(2, 1200),
    parameters,
    parameters,
    st.integers(1, 60),
    st.sampled_from(["1e-50", "0.01", "0.389", "0.4999999999"]),
    st.sampled_from(["1", "1.5", "2"]),
)
def test_the_least_slack_is_accepted_for_any_choices(d, x0, epsilon, digits, clip, beta):
    assert_ok(samples.depth(d, x0, epsilon, digits, clip=clip, beta=beta, spare=15.01))


@pytest.mark.parametrize("clip", ["0", "-0.389", "0.5", "0.6", "1e50"])
def test_the_clip_is_between_0_and_a_half(clip):
    assert_rejected(with_witness(samples.depth(12), clip=Decimal(clip)), "witness.clip")


@pytest.mark.parametrize("clip", ["0.1", "0.388", "0.49"])
def test_a_worse_clip_does_not_support_the_bound(clip):
    changed = with_witness(samples.depth(12), clip=Decimal(clip))
    assert samples.truth(changed)["three_layer"][0] < real(changed.quantities["three_layer"].lower)
    assert_rejected(changed, "quantities.three_layer.lower")


def test_an_even_dimension_has_no_bias():
    changed = with_witness(samples.depth(12), scaled_bias=Decimal("1e-50"))
    assert_rejected(changed, "witness.scaled_bias")


@pytest.mark.parametrize("d", [11, 10**6 + 1])
@pytest.mark.parametrize("beta", ["0", "0.5", "2.5", "4"])
def test_a_worse_bias_does_not_support_the_bound(d, beta):
    changed = with_witness(samples.depth(d), scaled_bias=Decimal(beta))
    assert_rejected(changed, "quantities.two_layer.lower")


@pytest.mark.parametrize("d", [2, 3, 12, 101])
@pytest.mark.parametrize("x0", [EIGHTH, LARGEST])
@pytest.mark.parametrize("places", [2, 8])
def test_a_coarse_sigma_gives_bounds_that_are_still_true(d, x0, places):
    certificate = samples.depth(d, x0)
    bracket = samples.around(oracle.parity_sigma(d, x0), places)
    derived = depth_quantities(d, x0, EIGHTH, with_witness(certificate, sigma=bracket).witness, 30)
    for name, (below, above) in samples.truth(certificate).items():
        assert real(derived[name].lower) <= below
        assert real(derived[name].upper) >= above


@pytest.mark.parametrize(("x0", "epsilon"), [(EIGHTH, TINY), (TINY, EIGHTH), (LARGEST, LARGEST)])
def test_the_short_statement_needs_both_defaults(x0, epsilon):
    certificate = samples.depth(12, x0, epsilon)
    assert_ok(certificate)
    claim = samples.depth(12).claims[1]
    changed = samples.with_claim(certificate, claim.id, statement=claim.statement)
    assert_rejected(changed, "statement")


@pytest.mark.parametrize("d", [2, 3, 12, 101])
def test_one_neuron_when_the_noise_reaches_the_far_centres(d):
    a = Fraction(2, 5)
    assert contains(one_neuron(d, P(1), a, 80), oracle.one_neuron(d, real(1), real(a)))
