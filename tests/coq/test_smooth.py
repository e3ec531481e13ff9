"""Coq alone on two-layer networks with a smooth activation."""

from decimal import Decimal
from functools import cache

import pytest
from msgspec import structs

import certsep
from certsep.format.activations import SMOOTH

from .support import NETWORK, SKEW, needs_coq, unconfirmed, verdict, with_parameters, written

PAIRS = {"parity": ("parity", {}), "own": ("parity", SKEW), "sine": ("sine", {})}
ZERO = certsep.Enclosure(Decimal(0), Decimal(0))


def made(pair, activation, network=NETWORK, **options):
    name, own = PAIRS[pair]
    return certsep.certify_network(name, network, activation=activation, **own, **options)


sample = cache(made)


def with_gap(certificate, gap):
    return structs.replace(certificate, quantities={**certificate.quantities, "gap": gap})


@pytest.mark.parametrize("activation", SMOOTH)
def test_the_statement_names_the_files_activation(activation):
    text = written(sample("parity", activation)).text
    assert f"(smooth2 {activation.capitalize()} (network2 rows (-2 # 1))) network_gap" in text
    assert "leaky" not in text


@needs_coq
@pytest.mark.parametrize("activation", SMOOTH)
@pytest.mark.parametrize("pair", PAIRS)
def test_each_activation_on_each_pair(pair, activation):
    assert verdict(sample(pair, activation)) == []


@needs_coq
def test_another_activation_fails():
    false = with_parameters(sample("sine", "gelu"), activation="silu")
    assert verdict(false) == unconfirmed("quantities.gap")


@needs_coq
@pytest.mark.parametrize(
    ("pair", "activation", "theta", "b", "w"),
    [
        ("parity", "gelu", [[2], [-1], [0]], [0.5, -9, 1], [1, 3, 2]),
        ("own", "softplus", [[2], [-1], [1]], [1e6, -1e6, 1], [1, 3, 2]),
        ("sine", "silu", [[1, 2], [2, 1], [0, 3]], [-1e6, 0, 1], [1, 3, 2]),
        ("parity", "gelu", [[1, 2, 1]], [20], [1]),
        ("parity", "tanh", [[1e-3, 2e-3, 1e-3]], [1], [1]),
        ("parity", "sigmoid", [[1e6, 2e6, -1e6]], [1e5], [1]),
    ],
    ids=["d = 1", "far biases", "the linear part", "a small gap", "a short row", "a long row"],
)
def test_a_network(pair, activation, theta, b, w):
    assert verdict(made(pair, activation, certsep.Network(theta, b, w=w))) == []


@needs_coq
@pytest.mark.parametrize(
    ("pair", "activation", "theta", "b", "w"),
    [
        ("parity", "tanh", [[1, 2], [1, -3], [3, 1], [0, 1]], [0, 1, -1, 1], [1, 1, -1, 1]),
        ("own", "silu", [[1, 2], [2, 1], [0, 1]], [1, 1, 1], [1, -1, 1]),
        ("sine", "gelu", [[1, 3, 4], [-1, 5, 0], [0, 1, 1]], [1, 1, 1], [1, 1, 1]),
    ],
)
def test_a_gap_that_is_exactly_zero(pair, activation, theta, b, w):
    true = made(pair, activation, certsep.Network(theta, b, w=w))
    assert true.quantities["gap"] == ZERO
    assert verdict(true) == []


def test_a_zero_that_coq_cannot_see_is_named_as_not_covered():
    assert written(with_gap(sample("own", "tanh"), ZERO)).left == ["quantities.gap"]


@needs_coq
def test_claims_about_the_relus_distances():
    true = made("parity", "tanh", claims=["abs(gap) <= 2*D2*path_norm", "abs(gap) > D3*path_norm"])
    assert [claim.verdict for claim in true.claims] == ["proved", "refuted"]
    assert verdict(true) == []
