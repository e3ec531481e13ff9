"""Networks as users bring them: layers in PyTorch's convention, and what numpy.savez writes."""

import copy
import pickle
from collections import deque
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep import InputError, Network
from tests.optional import optional


@given(
    st.lists(st.integers(1, 4), min_size=2, max_size=6),
    st.sampled_from([np.float16, np.float32, np.float64, np.int8]),
    st.booleans(),
    st.integers(0, 2**32),
)
def test_layers_keep_their_values_through_files(tmp_path_factory, sizes, dtype, biased, seed):
    rng, layers = np.random.default_rng(seed), []
    x = hidden = rng.normal(size=(20, sizes[0]))
    for m, n in zip(sizes, [*sizes[1:], 1], strict=True):
        weight, bias = ((3 * rng.normal(size=shape)).astype(dtype) for shape in ((n, m), n))
        layers.append((weight, bias if biased else None))
        y = hidden @ weight.T + bias * biased
        hidden = np.where(y > 0, y, 0.01 * y)
    network = Network.from_layers(layers)
    assert np.array_equal(network.theta, layers[0][0])
    for weight, _ in layers:
        weight *= 0  # Training goes on.
    path = tmp_path_factory.mktemp("saved") / "network.npz"
    network.save(path)
    for same in (network, Network.load(path), Network.from_weights(network.to_weights())):
        assert same(x, c_minus=-0.01) == pytest.approx(y[:, 0])
        assert same.widths == tuple(sizes[1:])


def test_a_weight_is_its_binary_value():
    network = Network([[np.float32(0.1)]], [0], w=[0.1])
    found = certsep.certify_network("sine", network, digits=40).quantities["path_norm"]
    assert found.digits >= 40
    top, bottom = zip(np.float32(0.1).as_integer_ratio(), (0.1).as_integer_ratio(), strict=True)
    assert f"{top[0] * top[1]}/{bottom[0] * bottom[1]}" in found


LAYER = np.ones((2, 2)), np.ones(2)
LAST = np.ones((1, 2)), np.ones(1)


@pytest.mark.parametrize(
    ("layers", "cause"),
    [
        ([LAST], "not 1"),
        ([LAYER, LAYER], "one output, not 2"),
        ([(np.ones((3, 2)), np.ones(3)), LAST], "shape"),
        ([(np.ones((2, 2)), np.ones(3)), LAST], "shape"),
        ([(np.ones((2, 2, 2)), np.ones(2)), LAST], "matrices"),
        ([(np.ones((2, 2)), [np.nan, 1]), LAST], "layer 1 holds NaN"),
        ([np.ones((3, 2)), np.ones(3)], "pairs"),
        (7, "pairs"),
    ],
)
def test_bad_layers(layers, cause):
    with pytest.raises(InputError, match=cause):
        Network.from_layers(layers)


DEFINITIONS = {
    "gelu": lambda y: y * mpmath.ncdf(y),
    "tanh": mpmath.tanh,
    "sigmoid": lambda y: 1 / (1 + mpmath.exp(-y)),
    "softplus": lambda y: mpmath.log1p(mpmath.exp(y)),
    "silu": lambda y: y / (1 + mpmath.exp(-y)),
}


@pytest.mark.parametrize("name", DEFINITIONS)
def test_smooth_values(name):
    x = [-800, -20, -1, 0, 0.3, 20, 800]
    values = Network([[1]], [0], w=[1], activation=name)(np.array(x)[:, None])
    assert values == pytest.approx([float(DEFINITIONS[name](y)) for y in x], rel=1e-12, abs=0)


def test_the_path_norms_of_four_layers():
    network = Network([[3, 0]], [4], [[-2]], [1], [-1, 2], 7, deeper=[([[1], [-3]], [-2, 0])])
    assert (network.path_norm(), network.path_norm(bias=False)) == (13 + 2 * 33 + 7, 6 + 2 * 18)


def saved(network, path):
    network.save(path)
    return Network.load(path)


@pytest.mark.parametrize("options", [{}, {"activation": "silu"}, {"c_minus": "-1/3"}])
def test_a_network_and_its_copies_cannot_be_changed(tmp_path, options):
    x = np.ones((2, 2))
    network = Network(x, x[0], x, x[0], x[0], deeper=[(x, x[0])], **options)
    exact = network.to_weights()
    x *= 2
    copies = copy.copy(network), copy.deepcopy(network), pickle.loads(pickle.dumps(network))
    for same in (network, *copies, saved(network, tmp_path / "a.npz")):
        assert same.to_weights() == exact
        assert (same.activation, same.c_minus) == (network.activation, network.c_minus)
        for array in (same.theta, same.b, same.w, *same.layers[0], *same.layers[1]):
            with pytest.raises(ValueError, match="WRITEABLE"):
                array.flags.writeable = True
        with pytest.raises(AttributeError, match="cannot be changed"):
            del same.w


ENDLESS = []
ENDLESS.append(ENDLESS)
MASKED = np.ma.array([1.0, 2.0], mask=[0, 1])


@pytest.mark.parametrize(
    ("theta", "cause"),
    [
        ([[2**53 + 1, 0.5]], "no 64-bit float"),
        ([[10**400, 1]], "no 64-bit float"),
        ([[np.int64(2**53 + 1), 0.5]], "no 64-bit float"),
        ((np.array([2**63 - 1, 0]), np.ones(2)), "no 64-bit float"),
        (deque([[np.uint64(2**64 - 1), -1]]), "no 64-bit float"),
        ([[Fraction(1, 3), 1]], "floats or integers"),
        ([MASKED], "masked"),
        ([list(MASKED)], "masked"),
        ([[1, 2], [3]], "one length"),
        (ENDLESS, "nested too deeply"),
        (np.zeros((1, 2), "f8,f8"), "floats or integers"),
    ],
)
def test_no_number_is_changed_on_the_way(theta, cause):
    with pytest.raises(InputError, match=cause):
        Network(theta, np.zeros(len(theta)), w=np.ones(len(theta)))


def test_a_large_integer_may_be_a_float():
    assert Network([[2**70, 0.5, True]], [0], w=[1]).theta.tolist() == [[2**70, 0.5, 1]]


@pytest.mark.parametrize(
    "name", ["bfloat16", "float8_e4m3fn", "float8_e5m2", "float4_e2m1fn", "int4"]
)
def test_narrow_types(name):
    theta = np.array([[3, -2]], getattr(optional("ml_dtypes"), name))
    for rows in (theta, list(theta), [list(theta[0])]):
        assert Network(rows, [0], w=[1]).theta.tolist() == [[3, -2]]


@pytest.mark.parametrize(
    ("own", "given", "cause"),
    [
        ({"c_minus": -0.01}, {"c_minus": 0}, "c_minus is -1/100 in the network"),
        ({"c_minus": 0}, {"c_minus": -0.01}, "c_minus is 0 in the network"),
        ({"c_minus": -0.01}, {"activation": "gelu"}, "activation is relu in the network"),
        ({"activation": "relu"}, {"activation": "gelu"}, "activation is relu in the network"),
        ({"activation": "gelu"}, {"activation": "relu"}, "activation is gelu in the network"),
        ({"activation": "gelu"}, {"c_minus": -0.01}, "gelu has none"),
        ({}, {"activation": "gelu", "c_minus": -0.01}, "gelu has none"),
        ({}, {"activation": "ReLU6"}, "one of relu, gelu"),
        ({}, {"c_minus": 0.01}, "the slope 0.01 is -0.01"),
    ],
)
def test_an_option_cannot_contradict_the_network(tmp_path, own, given, cause):
    network = Network.from_layers([LAYER, LAST], **own)
    network.save(tmp_path / "a.npz")
    for source in (network, tmp_path / "a.npz"):
        with pytest.raises(InputError, match=cause):
            certsep.as_network(source, **given)


def test_an_option_fills_in_what_the_network_leaves_open(tmp_path):
    plain = saved(Network.from_layers([LAYER, LAST]), tmp_path / "a.npz")
    assert certsep.as_network(plain, activation="tanh").activation == "tanh"
    assert (plain.activation, plain.c_minus) == ("relu", 0)
    leaky = certsep.witness_network(certsep.certify_network("sine", plain, c_minus=-0.25))
    assert leaky([-3, 0]) == 0
    assert certsep.gap("sine", leaky) == certsep.gap("sine", plain, c_minus=-0.25)


KERNELS = [np.ones(shape) for shape in ((3, 2), 2, (2, 2), 2, (2, 1), 1)]


@pytest.mark.parametrize(
    ("make", "turned"),
    [
        (lambda: Network(*KERNELS[:2], w=np.ones(2)), "theta"),
        (lambda: Network(*KERNELS), "theta and w"),
        (lambda: Network.from_layers([KERNELS[:2], KERNELS[4:]]), "layer 1 and layer 2"),
        (lambda: Network.from_layers([(KERNELS[2], None), KERNELS[4:]]), "layer 2"),
    ],
)
def test_a_transpose_is_hinted_at(make, turned):
    with pytest.raises(InputError, match=rf"if you transpose {turned}\. .*the square ones too"):
        make()


def test_no_hint_where_no_transpose_helps():
    with pytest.raises(InputError, match=r"not \(5,\)$"):
        Network(KERNELS[0], np.ones(5), w=np.ones(5))
