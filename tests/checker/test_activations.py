"""Two layers with smooth activations and own factors, and a network's quantities on demand."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import certsep
from certsep.checker import require_affordable
from certsep.checker.kinds.network import work
from certsep.format.errors import FormatError
from certsep.format.kinds.network import NetworkWitness
from tests.checker import neuron_oracle as oracle
from tests.checker import own_oracle, samples
from tests.checker.neuron_oracle import EVEN, LOPSIDED, SIX, SMOOTH
from tests.checker.oracle import mp, real
from tests.checker.samples import around, with_bounds
from tests.checker.support import assert_accepted, assert_ok, assert_rejected, verify
from tests.checker.test_network import MIXED, ZERO, certificate, two_layers

F = Fraction
ODD = ("tanh", "sigmoid")


def assert_sharp(p, gap=None):
    """To 20 digits, with either end at the least slack; and false at the 27th."""
    gap = mp.mpf(oracle.two_layers(p)) if gap is None else gap
    for side, end in ((1, "upper"), (-1, "lower")):
        true = certificate(p, oracle.lopsided(gap, abs(gap) / 10**20, side))
        assert_ok(true)
        false = with_bounds(true, "gap", **{end: samples.moved(gap, 27, -side)})
        assert_rejected(false, f"quantities.gap.{end} is false")


@pytest.mark.parametrize("name", SMOOTH)
@pytest.mark.parametrize(
    ("pair", "neurons", "choices"),
    [
        ("parity", MIXED[:3], {"sigma": "1/10"}),
        ("parity", MIXED[:3], {"sigma": "1e-9", "factor": LOPSIDED}),
        ("parity", [([-2], -1, 3), ([1], 0, 1), ([3], 7, 2)], {"factor": LOPSIDED, "sigma": None}),
        ("parity", [([1], 4, 1), ([-1], 3, 1)], {"factor": EVEN}),
        ("sine", MIXED, {"ell": F(3, 2)}),
        ("sine", [([F(1, 10), F(1, 7)], -1, 1), ([F(-1, 5), 0], 0, 2)], {"sigma": 2}),
    ],
)
def test_a_smooth_network_is_sharp(pair, neurons, choices, name):
    assert_sharp(two_layers(pair, neurons, activation=name, **choices))


@pytest.mark.parametrize("record", oracle.FACTORS[1:])
@pytest.mark.parametrize("neurons", [MIXED, [([-2], -1, 3), ([1], 0, 1), ([3], 7, 2)]])
def test_a_leaky_network_on_an_own_factor_is_sharp(record, neurons):
    assert_sharp(two_layers("parity", neurons, "-1/10", "1/3", record))


@pytest.mark.parametrize("name", ["tanh", "sigmoid", "softplus", "silu"])
@pytest.mark.parametrize("b", [400, -400])
def test_a_far_bias_leaves_the_first_exponential(name, b):
    """Far to the left, a(y) is a multiple of exp(ty) or, for SiLU, y·exp(y)."""
    rate, side = 1 + (name == "tanh"), 1 if b > 0 else -1

    def laplace(s):
        mean = mp.fsum(real(w) * mp.exp(s * side * real(x - b)) for x, w in masses.items())
        return mean * mp.exp(5 * s * s / 2)

    masses = oracle.projected([1, -2], LOPSIDED)
    gap = mp.diff(laplace, 1) if name == "silu" else rate * laplace(mp.mpf(rate))
    p = two_layers("parity", [([1, -2], b, 1)], factor=LOPSIDED, activation=name)
    assert abs(gap) < 1e-160
    assert_sharp(p, gap * (side if name in ODD else 1))


@pytest.mark.parametrize("name", SMOOTH)
@pytest.mark.parametrize("pair", ["parity", "sine"])
def test_tiny_weights_leave_a_derivative(pair, name):
    tiny, b = F(1, 10**40), F(1, 3)
    p = two_layers(pair, [([tiny, 2 * tiny], b, 1)], activation=name)
    if pair == "sine":
        gap = mp.diff(SMOOTH[name], -real(b)) * real(tiny) * 2 * mp.sqrt(2) / mp.e
    else:
        gap = mp.diff(SMOOTH[name], -real(b), 2) * 2 * real(2 * tiny**2)
    assert_sharp(p, gap)


@pytest.mark.parametrize("name", ["gelu", "softplus", "silu"])
@pytest.mark.parametrize(("pair", "sigma"), [("parity", "1e-9"), ("parity", 10**9), ("sine", 1)])
def test_huge_weights_leave_the_relu(pair, sigma, name):
    p = two_layers(pair, [([10**20, -2 * 10**20], 10**19, 1)], sigma=sigma)
    assert_sharp(replace(p, activation=name), oracle.two_layers(p))


def test_a_fast_wave_leaves_a_tiny_gap():
    """With GELU, the gap falls like a Gaussian in ℓ. The oracle is the trapezoidal rule."""
    p = two_layers("sine", [([1], F(1, 3), 1)], sigma="1/10", ell=F(30), activation="gelu")
    with mp.workdps(320):
        step, a = mp.mpf(1) / 12, SMOOTH["gelu"]
        ys = [j * step for j in range(-4000, 4001)]
        third = mp.mpf(1) / 3
        gap = 2 * step * mp.fsum(a(y - third) * mp.sin(30 * y) * mp.npdf(y, 0, 10) for y in ys)
    assert abs(gap) < 1e-190
    assert_sharp(p, gap)


@pytest.mark.parametrize("name", SMOOTH)
@pytest.mark.parametrize(
    ("pair", "neurons", "record", "vanishes_if_odd"),
    [
        ("parity", [([1, 2], 0, 1)], None, True),
        ("parity", [([1, 2, 1], 0, 1)], SIX, False),
        ("parity", [([1, -1], 0, 1)], LOPSIDED, True),
        ("parity", [([1, 1], 10, 1)], EVEN, True),
        ("parity", [([1, 2], 1, 1), ([-2, -1], -1, 1)], LOPSIDED, True),
        ("parity", [([1, 2], 1, 1), ([-2, -1], -1, -1)], LOPSIDED, False),
        ("parity", [([1, 2], 1, 1), ([1, -2], 1, 1)], LOPSIDED, None),
        ("parity", [([1, 2], 1, 2), ([2, 4], 2, -1)], None, None),
        ("parity", [([1], 1, 1), ([-1], -1, 1)], LOPSIDED, True),
        ("parity", [([1], 1, 1), ([-1], -1, -1), ([2], 5, 1), ([-2], -5, 1)], LOPSIDED, None),
        ("sine", [([1, 1], 1, 1), ([1, -1], -1, -1)], None, True),
        ("sine", [([1, 1], 1, 1), ([1, 1], -1, 1), ([-2, 3], 0, 1)], None, False),
    ],
)
def test_exactly_the_zeros_of_symmetry_are_confirmed(pair, neurons, record, vanishes_if_odd, name):
    p = two_layers(
        pair, neurons, 0, "1/9" if pair == "parity" else 1, record or oracle.PAPER_FACTOR
    )
    p, is_zero = replace(p, activation=name), vanishes_if_odd == (name in ODD)
    assert verify(certificate(p, ZERO)).accepted == is_zero
    assert p.d == 3 or (abs(oracle.two_layers(p)) < 1e-25) == is_zero


def test_another_activation_is_rejected():
    p = two_layers("parity", MIXED[:2], activation="softplus")
    true = certificate(p, around(oracle.two_layers(p), 20))
    assert 45 in assert_accepted(true).lemmas["gap"]
    for other in {*SMOOTH, None} - {"softplus"}:
        assert_rejected(samples.with_parameters(true, activation=other), "quantities.gap")


def test_weights_beyond_any_line_are_refused():
    p = two_layers("parity", [([10**300, 1], 1, 1)], activation="tanh")
    with pytest.raises(FormatError, match="checker's limit"):
        verify(certificate(p, around(mp.mpf(1), 9)))


def with_distances(source, also):
    """A network's file, with quantities of a depth or features file."""
    of, pair = source.parameters, "parity" if source.kind == "depth" else "sine"
    record = getattr(of, "factor", oracle.PAPER_FACTOR)
    p = two_layers(pair, [([0] * of.d, 1, 1)], of.c_minus, of.sigma, record, also=also)
    made = certificate(p, ZERO)
    quantities = made.quantities | {name: source.quantities[name] for name in also}
    witness = NetworkWitness(**{source.kind: source.witness})
    return replace(made, quantities=quantities, witness=witness)


@pytest.mark.parametrize(
    ("source", "also"),
    [
        (lambda: samples.depth(5, c_minus="-1/5"), ("three_layer", "two_layer")),
        (lambda: samples.depth(5), ("three_layer",)),
        (lambda: own_oracle.depth(LOPSIDED, 3, sigma="1/7"), ("three_layer", "two_layer")),
        (lambda: samples.features(3, c_minus="-1/5"), ("two_layer",)),
    ],
)
def test_the_distances_on_demand(source, also):
    true = with_distances(source(), also)
    assert_ok(true)
    require_affordable(true)
    assert work(true.parameters, true.witness, 30, true.quantities) > 1000
    for name in also:
        bounds = true.quantities[name]
        for end, step in (("lower", 1), ("upper", -1)):
            value = real(getattr(bounds, end))
            wide = {"lower": Decimal(0), "upper": Decimal(9), end: samples.moved(value, 31, step)}
            assert_rejected(with_bounds(true, name, **wide), f"quantities.{name}.{end}")


def test_the_witness_is_there_exactly_for_the_distances():
    true, other = with_distances(samples.depth(2), ("two_layer",)), samples.features(2).witness
    for wrong in (
        NetworkWitness(),
        NetworkWitness(features=other),
        replace(true.witness, features=other),
    ):
        assert_rejected(replace(true, witness=wrong), "witness must have just the field depth")
    plain = certificate(replace(true.parameters, also=None), ZERO)
    for extra in (true.witness, NetworkWitness(features=other)):
        assert_rejected(replace(plain, witness=extra), "witness must be empty")


@given(
    st.integers(0, 2**32),
    st.sampled_from(["relu", *SMOOTH]),
    st.sampled_from([{}, {"ell": 20}, {"ell": None}, LOPSIDED._asdict(), EVEN._asdict()]),
    st.sampled_from([None, "1e-9", 3, 10**9]),
)
def test_what_the_prover_writes_is_accepted(seed, name, choices, sigma):
    """Weights on a grid have zero rows, repeated neurons and exact zeros."""
    rng = np.random.default_rng(seed)
    weights = np.round(2 * rng.normal(size=(2, rng.integers(3, 7)))) / 2
    network = certsep.Network(weights[:, 2:], weights[:, 0], w=weights[:, 1], activation=name)
    pair = "sine" if "ell" in choices else "parity"
    assert_ok(certsep.certify_network(pair, network, sigma=sigma, **choices))
