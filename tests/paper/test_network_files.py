"""Networks as users bring them: layers in PyTorch's convention, and what numpy.savez writes."""

import ctypes
import platform

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep import InputError, Network


@given(
    st.lists(st.integers(1, 4), min_size=2, max_size=3),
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
        ([LAYER] * 3 + [LAST], "not 4"),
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


@pytest.mark.skipif(
    (platform.machine(), platform.libc_ver()[0]) != ("x86_64", "glibc"), reason="sets x86's flags"
)
def test_a_subnormal_weight_is_never_read_as_zero():
    tiny, plain = (Network([[x, x], [0, -0.0]], [0, 1], w=[1e300, 1]) for x in (1e-310, 1e-300))
    assert certsep.gap("parity", tiny) > 1e-11
    library, saved = ctypes.CDLL("libm.so.6"), (ctypes.c_uint32 * 8)()
    library.fegetenv(saved)
    # What torch.set_flush_denormal(True) does.
    library.fesetenv((ctypes.c_uint32 * 8)(*saved[:7], saved[7] | 0x8040))
    try:
        assert certsep.gap("parity", plain) > 0.1
        with pytest.raises(InputError, match="theta holds a subnormal number"):
            certsep.gap("parity", tiny)
    finally:
        library.fesetenv(saved)
