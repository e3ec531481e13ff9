"""The strategies for own parameters, integrals and networks draw what certsep can prove."""

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

import certsep
from certsep import strategies


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize("kind", ["depth", "features", "integral", "network"])
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data())
def test_drawn_certificates_verify(kind, own, data):
    certificate = data.draw(strategies.certificates(kind, own_parameters=own))
    assert certificate.kind == kind
    assert (certificate.parameters.sigma is not None) == own
    assert certsep.verify(certificate).ok


@pytest.mark.parametrize("kind", [None, "integral", "network"])
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data(), own=st.booleans())
def test_drawn_certificates_of_own_factors_verify(kind, data, own):
    certificate = data.draw(strategies.certificates(kind, own_parameters=own, own_factors=True))
    assert certificate.parameters.centres
    assert certsep.verify(certificate).ok


@given(strategies.scales(9), strategies.leaks())
def test_scales_and_leaks_are_within_the_limits(scale, leak):
    assert 1 <= scale * 10**9 <= 10**18
    assert -1 < leak <= 0


def test_networks_shrink_to_one_neuron():
    network = find(strategies.networks(3, layers=3), lambda _: True)
    assert (network.d, network.widths, network.path_norm()) == (3, (1, 1), 0)
