"""L46 in both fixed points: against its formulas, and against the definition of the gap."""

import math
import random
import tracemalloc
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from certsep.checker.arithmetic.fixed_point import DELTA, ONE, shrunk
from certsep.checker.arithmetic.integer_arrays import Coarse, Fine, _tables
from certsep.checker.obligations import Unproved
from certsep.checker.rules import layers
from certsep.checker.rules.layers.descriptions import Description, Network
from certsep.checker.rules.layers.sums import Sum, is_symmetric, sums_within_reach
from certsep.format import limits
from certsep.format.errors import FormatError
from certsep.format.pairs import PAPER_FACTOR, Factor
from certsep.format.weights import Layer, Weights
from tests.checker import layer_oracle as oracle
from tests.checker import neuron_oracle
from tests.checker.oracle import mp, ramp, real
from tests.checker.support import P, close, ends, width

F = Fraction
SKEWED = Factor((F(-3), F(0), F(1, 3)), (F(1, 6), F(-1, 2), F(1, 3)))
both = pytest.mark.parametrize("is_fine", [True, False], ids=["fine", "coarse"])
fewer = settings(max_examples=settings().max_examples // 3)
# Halves put kinks on the centres.
modest = st.sampled_from([F(k, 2) for k in range(-4, 5)]) | st.fractions(-3, 3, max_denominator=99)
extreme = modest | st.sampled_from([F(1, 10**60), F(-(10**60))])
factors, leaks = (
    st.sampled_from([PAPER_FACTOR, SKEWED]),
    st.sampled_from([F(0), F(-1, 3), F(-99, 100)]),
)


def weights(*arrays):
    """Each hidden layer's matrix and bias, and then w."""
    *hidden, w = (
        tuple(tuple(map(F, x)) if np.ndim(x) else F(x) for x in array) for array in arrays
    )
    deeper = tuple(map(Layer, hidden[4::2], hidden[5::2])) or None
    return Weights(*hidden[:2], w, F(1, 3), *hidden[2:4], deeper)


@st.composite
def networks(draw, d, numbers):
    def vector(size):
        return draw(st.lists(numbers, min_size=size, max_size=size))

    sizes, arrays = [d, *draw(st.lists(st.integers(1, 3), min_size=2, max_size=4))], []
    for inputs, outputs in pairwise(sizes):
        arrays += [vector(inputs) for _ in range(outputs)], vector(outputs)
    return weights(*arrays, vector(sizes[-1]))


def random_network(*sizes):
    rng, arrays = np.random.default_rng(0), []
    for inputs, outputs in pairwise(sizes):
        arrays += rng.normal(size=(outputs, inputs)), rng.normal(size=outputs) / 3
    return weights(*arrays, rng.normal(size=sizes[-1]))


def symmetric(d):
    theta = [[(i == j) - F(1, 3) for i in range(d)] for j in range(d)] + [[1] * d, [-1] * d]
    second_layer = [[1] * d + [F(-1, 2), -1], [0] * d + [1, 2]]
    return weights(theta, [F(-2, 5)] * d + [1, F(-2, 3)], second_layer, [0, -1], [1, F(-1, 9)])


def gap(network, is_fine, sigma, factor=PAPER_FACTOR, c=0, is_sorted=False):
    centres = Sum(network.d, factor, is_sorted, is_fine, 0).centres()
    return Network(network, factor, c, P(sigma) if isinstance(sigma, F) else sigma, is_fine).gap(
        centres
    )


def assert_is_the_lemma(network, is_fine, sigma, factor=PAPER_FACTOR, c=0, is_sorted=False):
    """The ends are outside the lemma's, by no more than half of the format's slack."""
    lower, upper = ends(gap(network, is_fine, sigma, factor, c, is_sorted))
    below, above = oracle.bounds(network, factor, c, sigma)
    widths = [len(network.b), *(len(biases) for _, biases in network.layers)]
    size = oracle.size(network, factor, sigma)
    slack = (
        size * len(widths) ** 2 * (sum(widths) + network.d + 100) / 2**28 + (above - below) / 100
    )
    if is_fine:
        slack = neuron_oracle.path_norm(network) * (1 + real(sigma)) / 10**18
    assert 0 <= below - lower <= slack / 2
    assert 0 <= upper - above <= slack / 2


@both
@fewer
@given(
    networks(2, extreme), st.sampled_from([F(1, 10**9), F(1, 20), F(1), F(10**9)]), factors, leaks
)
def test_the_bounds_are_just_outside_those_of_the_lemma(is_fine, network, sigma, factor, c):
    assert_is_the_lemma(network, is_fine, sigma, factor, c)


@both
@pytest.mark.parametrize("c", [F(0), F(-1, 3)])
@pytest.mark.parametrize(
    "network",
    [
        random_network(2, 3, 2),
        random_network(3, 3, 2, 3, 2),
        weights([[1, 1, 2], [2, 2, -1], [0, 0, 0]], [0, 1, -1], [[1, -2, 1]], [F(1, 5)], [1]),
        weights([[1, 2], [0, 0]], [1, 0], [[1, 1], [0, 0]], [-1, 0], [1, 1]),
    ],
    ids=["three layers", "five layers", "equal columns", "zeros"],
)
def test_chosen_networks(is_fine, network, c):
    assert_is_the_lemma(network, is_fine, F(1, 4), SKEWED, c)


@both
@pytest.mark.parametrize(("d", "factor"), [(2, PAPER_FACTOR), (3, PAPER_FACTOR), (4, SKEWED)])
def test_the_sorted_sum(is_fine, d, factor):
    assert_is_the_lemma(symmetric(d), is_fine, F(1, 4), factor, is_sorted=True)


@fewer
@given(networks(2, modest))
def test_three_layers_are_at_least_as_tight_as_in_released_files(network):
    network = replace(network, deeper=None, w=(F(1),) * len(network.W0))
    lower, upper = ends(gap(network, True, F(1, 4)))
    below, above = neuron_oracle.three_layers(network, mp.mpf(1) / 4)
    slack = neuron_oracle.path_norm(network) / 10**18
    assert below - slack <= lower <= upper <= above + slack


@fewer
@given(networks(2, modest), st.sampled_from([F(1, 20), F(1, 2)]), factors, leaks)
def test_the_bounds_contain_quadrature(network, sigma, factor, c):
    noise = np.array(list(product(np.linspace(-6, 6, 121), repeat=2)))
    density = np.exp(-(noise**2).sum(axis=1) / 2)
    value = oracle.gaps_under(network, factor, c, float(sigma) * noise) @ density / density.sum()
    lower, upper = ends(gap(network, False, sigma, factor, c))
    error = 1e-3 * float(sigma) * neuron_oracle.path_norm(network)
    assert lower - error <= value <= upper + error


@both
def test_a_long_chain_neither_overflows_nor_loses_the_gap(is_fine):
    """Each pair of neurons passes |y| on, and every r reaches its cap."""
    chain = [[[1, -1], [-1, 1]], [0, 0]] * 40
    network = weights([[1, 1], [-1, -1]], [0, 0], *chain, [1, 1])
    scaled = Network(network, PAPER_FACTOR, F(0), P(100), is_fine)
    x = described(scaled, 0, [F(1, 2)], F(5, 2), F(5, 2))
    assert [int(each[0, 0]) for each in scaled.activated(x)[0][2:]] == [5 * scaled.one // 2] * 2
    assert_is_the_lemma(network, is_fine, F(1, 100))


def described(network, m, v, omega, r):
    network.repeats = np.ones(len(v), network.numbers.dtype)
    arrays = [[m]], [[[x] for x in v]], [[omega]], [[r]]
    whole = np.vectorize(lambda x: math.floor(x * network.one), [network.numbers.dtype])
    return Description(*(whole(np.array(x, object)) for x in arrays))


@both
@pytest.mark.parametrize("m", [F(0), F(1, 2**30), F(-1, 8), F(1, 8), F(-1, 2), F(1, 2)])
@pytest.mark.parametrize("v", [[F(0)], [F(3, 64), F(-1, 16)]])
@pytest.mark.parametrize(("omega", "r"), [(0, 0), (0, F(1, 16)), (F(1, 256), F(1, 64)), (1, 1)])
def test_one_neuron(is_fine, m, v, omega, r):
    """What must be a bound from above is one, and nothing is far from the formulas."""
    network = Network(symmetric(2), PAPER_FACTOR, F(-1, 4), P(1), is_fine)
    x, exact = (
        described(network, m, v, omega, r),
        (real(m), list(map(real, v)), real(omega), real(r)),
    )
    error, excess = mp.mpf(network.numbers.tolerance) / network.one, 1e-19 if is_fine else 1e-4
    found = network.summed(*network.activated(x), np.array([[network.one, 0]], x.v.dtype))
    expected = oracle.activated(-mp.mpf(1) / 4, *exact)
    found = [[mp.mpf(int(x)) / network.one for x in array.flat] for array in found]
    for value, truth in zip([*found[0], *found[1]], [expected[0], *expected[1]], strict=True):
        assert abs(value - truth) <= error
    for (value,), truth in zip(found[2:], expected[2:], strict=True):
        assert 0 <= value - truth <= excess
    for is_second in (False, True):
        lower, upper = (
            mp.mpf(int(end[0, 0])) / network.one for end in network.mean_bounds(x, is_second)
        )
        below, above = oracle.mean_bounds(-mp.mpf(1) / 4, is_second, *exact)
        assert -error <= below - lower <= excess
        assert -error <= upper - above <= excess


@both
@pytest.mark.parametrize("centres", [1, 3])
@pytest.mark.parametrize("values", [1, 2, 99])
def test_a_sum_of_vectors_is_the_same_however_many_entries_are_equal(is_fine, centres, values):
    network, draw = Network(symmetric(5), PAPER_FACTOR, F(0), P(1), is_fine), random.Random(values)
    one, bits, dtype = network.one, network.bits, network.numbers.dtype
    pool = [draw.randint(-one // 2, one // 2) for _ in range(values)]
    v = np.array(draw.choices(pool, k=centres * 5 * 4), object).reshape(centres, 5, 4)
    slope = np.array([draw.randint(0, one) for _ in range(3 * 4)], object).reshape(3, 4)
    layer = np.array([draw.randint(-one // 5, one // 5) for _ in range(10)], object).reshape(2, 5)
    x = Description(*(array.astype(dtype) for array in (slope, v, slope, slope)))
    found = network.summed(x, slope.astype(dtype), layer.astype(dtype)).v
    assert found.tolist() == ((slope[:, None] * v >> bits) @ layer[:, :-1].T >> bits).tolist()


@both
def test_bounds_are_rounded_up(is_fine):
    network = Network(
        weights([[1, 1]], [0], [[1]], [0], [1]), PAPER_FACTOR, F(-1, 4), P(1), is_fine
    )
    one, u = network.one, F(1, network.one)

    def whole(arrays):
        return [int(array[0, 0]) for array in arrays]

    halving = np.array([[-one // 2, 0]], network.numbers.dtype)
    x = described(network, 0, [0], u, 3 * u)
    assert whole(network.summed(x, x.mean, halving)[2:]) == [1, 2]
    assert whole(network.activated(described(network, 0, [u], 0, u))[0][2:]) == [1, 2]
    assert whole(network.activated(described(network, -1, [0], 0, 8 * u))[0][2:]) == [2, 8]
    assert whole(network.mean_bounds(described(network, -u, [0], 0, 0), False)) == [-1, 0]
    # (M + √(M² + r²))/2 is 1.2u, and the other upper bound is 4u.
    network.leak = 0
    assert whole(network.mean_bounds(described(network, -11 * u, [0], 0, 8 * u), True)) == [0, 2]


@both
def test_the_tables_at_both_ends_of_a_step_and_of_a_cell(is_fine):
    _tables.cache_clear()
    numbers = Fine() if is_fine else Coarse()
    one = 1 << numbers.bits
    starts = [k * one // 2048 for k in (*range(0, 21000, 509), 18431, 18432, 18433, 2**30)]
    z = [start + rest for start in starts for rest in (0, one // 4096, one // 2048 - 1)]
    functions = numbers.ramp, numbers.tail, numbers.residual, numbers.root_tail
    for whole, *found in zip(
        z, *(f(np.array(z, numbers.dtype)).tolist() for f in functions), strict=True
    ):
        for x in (mp.mpf(whole) / one, mp.mpf(whole + 1) / one):
            x = min(x, 99)
            assert abs(found[0] - ramp(-x) * one) <= numbers.tolerance
            assert abs(found[1] - mp.ncdf(-x) * one) <= numbers.tolerance
            for value, truth in zip(
                found[2:], (neuron_oracle.residual(x), mp.sqrt(mp.ncdf(-x))), strict=True
            ):
                assert truth * one <= value <= (1.003 * truth + 1e-19) * one + 1


def test_the_fine_bounds_allow_for_the_tables_error():
    far = np.array([99 * ONE], object)
    assert Fraction(Fine.tolerance, ONE) == Fraction(1, 2**135)  # The η of L48.
    assert Fine().residual(far)[0] == math.isqrt(20 * DELTA * ONE) + 1
    assert Fine().root_tail(far)[0] == math.isqrt(DELTA * ONE) + 1


def test_a_square_root_in_floats_is_only_a_guess(monkeypatch):
    squares = np.array([0, (2**30 + 5) ** 2 - 1, (2**30 + 5) ** 2])
    assert Coarse().root(squares).tolist() == [0, 2**30 + 4, 2**30 + 5]
    monkeypatch.setattr(np, "sqrt", lambda x: np.array([2.0]))
    assert Coarse().root(np.array([9])) == 3
    for wrong in (0, 16):
        with pytest.raises(Unproved, match="square root"):
            Coarse().root(np.array([wrong]))


def test_weights_are_rounded_toward_zero():
    assert [shrunk(P(F(k, 3)), 2) for k in (-2, 0, 2)] == [-2, 0, 2]


@both
@pytest.mark.parametrize("spread", [F(0), F(1, 1000)])
def test_the_allowance_for_rounding_is_that_of_the_lemma(is_fine, spread):
    """The last neuron is never active, so nothing else gives a width."""
    network = weights([[0] * 5] * 2, [-2, -1], [[-3, -1]], [-1], [[-1]], [-8], [5])
    result = gap(network, is_fine, P(2).up_to(P(2 + spread)), SKEWED)
    u, eta = (F(1, 2**144), F(1, 2**135)) if is_fine else (F(1, 2**30), F(1, 2**26))
    drift = spread / (5 + spread) + 2 * (5 + 4) * u + 3 * (3 * eta + (20 + 2 * 3) * u)
    assert close(width(result), real(2 * 2 * 80 * (drift + F(3 * 3**5, 2**144))))
    with pytest.raises(Unproved, match="drifts"):
        gap(network, is_fine, P(1).up_to(P(3)))


@pytest.mark.parametrize(
    ("theta", "b", "second_layer", "expected"),
    [
        ([[1, 0, 0], [0, 1, 0], [0, 0, 1]], [1, 1, 1], [[2, 2, 2]], True),
        ([[1, 0, 0], [0, 1, 0], [0, 0, 1]], [1, 1, 1], [[2, 2, 2], [2, 2, 1]], False),
        ([[1, 0, 0], [0, 1, 0], [0, 0, 1]], [1, 1, 2], [[2, 2, 2]], False),
        ([[1, 2, 3], [2, 3, 1], [3, 1, 2]], [1, 1, 1], [[2, 2, 2]], False),
        ([[1, 1, 2], [-1, -1, -2]], [0, 0], [[1, 1]], False),
        ([[1, 1, 2], [1, 1, 1], [0, 0, 0]], [0, 0, 1], [[0, 1, 1]], True),
        ([[1, 0], [1, 0], [0, 1]], [0, 0, 0], [[1, 1, 1]], False),
        ([[3, 0], [1, 0], [0, 2]], [3, 1, 2], [[1, -1, 1]], True),
        ([[1, 0], [0, -1]], [1, -1], [[1, 1]], False),
        ([[1, 0], [0, -1], [0, 1], [0, -1]], [1, -1, 0, 0], [[1, 1, 1, -1]], True),
        ([[1, 0], [0, -1], [0, 1], [0, -1]], [1, 1, 0, 0], [[1, 1, 1, -1]], False),
    ],
    ids=[
        "yes",
        "a weight",
        "a bias",
        "shift only",
        "swap only",
        "unused",
        "count",
        "multiples",
        "linear part",
        "mirrored",
        "other plane",
    ],
)
def test_the_symmetry_test(theta, b, second_layer, expected):
    ones = [1] * len(second_layer)
    assert is_symmetric(weights(theta, b, second_layer, ones, ones)) is expected


@pytest.mark.parametrize(
    ("kind", "limit", "work"),
    [
        ("CENTRE", "NEURONS", 5 + 2 + 3),
        ("CENTRE", "PRODUCTS", 3 * (5 * 2 + 2 * 3)),
        ("COARSE", "NEURONS", (5 + 2 + 3) * (3 + 32)),
        ("COARSE", "PRODUCTS", 3 * (5 * 2 + 2 * 3)),
    ],
)
def test_the_reach_is_that_of_the_format(monkeypatch, kind, limit, work):
    network = replace(symmetric(3), deeper=(Layer(((F(1),) * 2,) * 3, (F(0),) * 3),), w=(F(1),) * 3)
    skewed, is_fine = replace(network, b=(F(9), *network.b[1:])), kind == "CENTRE"
    if not is_fine:
        monkeypatch.setattr(limits, "MAX_CENTRE_NEURONS", 0)

    def found(network, most):
        monkeypatch.setattr(limits, f"MAX_{kind}_{limit}", most)
        return [
            (each.is_sorted, each.is_fine) for each in sums_within_reach(network, SKEWED, is_fine)
        ]

    # Two neurons with one hyperplane, and weights of both signs, make the two sums differ.
    cancelling = replace(network, b=(*network.b[:-1], F(-1)), W=(network.W[0], (0, 0, 0, 1, -2)))
    assert found(cancelling, 27 * work) == [(True, is_fine), (False, is_fine)]
    assert found(network, 27 * work) == [(True, is_fine)]
    assert found(skewed, 27 * work) == [(False, is_fine)]
    assert layers.work(cancelling, SKEWED) > layers.work(skewed, SKEWED) > 0
    assert found(cancelling, 27 * work - 1) == found(network, 10 * work) == [(True, is_fine)]
    for each, most in ((network, 10 * work - 1), (skewed, 27 * work - 1)):
        with pytest.raises(FormatError, match="limit on work"):
            found(each, most)


def test_memory_does_not_grow_with_the_centres():
    network = random_network(8, 4, 2)
    Coarse()
    tracemalloc.start()
    try:
        gap(network, False, F(1, 10))
        assert tracemalloc.get_traced_memory()[1] < 8e6
    finally:
        tracemalloc.stop()
