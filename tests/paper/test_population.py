"""The gap in floats agrees with the proved one, and so do its gradients with differences."""

import itertools

import mpmath
import numpy as np
import pytest

import certsep
from certsep import InputError, Network, population_gap
from tests.optional import optional

SMOOTH = {
    "gelu": (-0.03411161200644095, 0.5485577698549349),
    "tanh": (0.1760713831737013, 0.4027196568281882),
    "sigmoid": (0.05036814371467238, 0.1715179995518538),
    "softplus": (-0.01272352091796007, 0.5635341538462745),
    "silu": (-0.02732944259743825, 0.5482687667381612),
}


def weights(kind, d, m=6):
    rng = np.random.default_rng(d)
    theta, b = rng.normal(size=(m, d)), rng.normal(size=m)
    if kind == "diagonal":
        theta = np.sign(theta) + theta / 100
    elif kind == "axis":
        theta = np.eye(d)[0] + theta / 100
    elif kind == "small":
        theta, b = theta * 1e-150, b * 1e-150
    return theta, b, rng.normal(size=m)


@pytest.mark.parametrize("d", [1, 2, 3, 20, 21])
@pytest.mark.parametrize(
    ("pair", "kind", "options"),
    [
        *(("parity", kind, {}) for kind in ("random", "diagonal", "small")),
        *(("sine", kind, {}) for kind in ("random", "axis", "small")),
        *(("parity", "random", {"sigma": s, "c_minus": -0.2}) for s in (0.002, 0.5, 30)),
        *(("sine", "random", {"sigma": s, "ell": 2, "c_minus": -0.2}) for s in (0.1, 0.5, 30)),
    ],
)
def test_agrees_with_gap(pair, kind, options, d):
    theta, b, w = weights(kind, d)
    proved = float(certsep.gap(pair, Network(theta, b, w=w), digits=20, **options).lower)
    found = population_gap(pair, theta, b, w, **options)
    assert found == pytest.approx(proved, rel=1e-8, abs=1e-14 * (kind != "small" and d < 4))


@pytest.mark.parametrize("d", [1, 2, 3])
@pytest.mark.parametrize(("centres", "masses"), [([0, 1, 3], [1, -3, 2]), ([-1, 0, 1], [1, -2, 1])])
def test_own_centres_against_the_definition(centres, masses, d):
    (theta, b, w), sigma, expected = weights("random", d), 0.2, 0
    shares = np.array(masses) / np.abs(masses).sum()
    for choice in itertools.product(range(3), repeat=d):
        y, s = theta @ np.take(centres, choice) - b, sigma * np.linalg.norm(theta, axis=1)
        ramps = [t * (z * mpmath.ncdf(z) + mpmath.npdf(z)) for z, t in zip(y / s, s, strict=True)]
        expected += (
            2 * np.take(shares, choice).prod() * (w @ (0.75 * np.array(ramps, float) + y / 4))
        )
    options = {"sigma": sigma, "c_minus": -0.25, "centres": centres, "masses": masses}
    assert population_gap("parity", theta, b, w, **options) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("activation", SMOOTH)
@pytest.mark.parametrize("pair", ["parity", "sine"])
@pytest.mark.parametrize("scale", [0.1, 10])
def test_smooth_activations_agree_with_gap(activation, pair, scale):
    theta, b, w = weights("random", 20, 3)
    network = Network(theta * scale, b, w=w, activation=activation)
    found = population_gap(pair, network.theta, b, w, activation=activation)
    assert found == pytest.approx(float(certsep.gap(pair, network).lower), rel=1e-8, abs=0)


@pytest.mark.parametrize("activation", SMOOTH)
def test_smooth_activations(activation):
    neuron = [[1, -2, 0.5]], [0.25], [1]
    parity = population_gap("parity", *neuron, sigma=0.1, activation=activation)
    sine = population_gap("sine", *neuron, sigma=1, ell=1, activation=activation)
    assert (parity, sine) == pytest.approx(SMOOTH[activation], rel=1e-12)


@pytest.mark.parametrize("pair", ["parity", "sine"])
@pytest.mark.parametrize("activation", ["relu", *SMOOTH])
@pytest.mark.parametrize("d", [1, 4])
def test_gradients(pair, activation, d):
    torch = optional("torch")
    theta, b, w = weights("random", d, 4)
    theta[0], theta[1, -1], b[2] = 0, 0, 1e3
    given = [torch.tensor(x, requires_grad=True) for x in (theta, b, w)]

    def gap(*arrays):
        return population_gap(pair, *arrays, sigma=0.7, activation=activation)

    assert gap(*given).item() == pytest.approx(gap(theta, b, w), rel=1e-10)
    assert torch.autograd.gradcheck(gap, given, atol=1e-7, rtol=1e-5, fast_mode=True)
    # Where there is no derivative, and in float32, whose squares of these sizes leave its range.
    rows = torch.tensor([[0.0], [1e-25], [1e25]]).repeat(1, d).requires_grad_()
    bias = torch.zeros(3, requires_grad=True)
    value = gap(rows, bias, [1, 1, 1e-25])
    assert value.dtype == torch.float32
    assert all(x.isfinite().all() for x in torch.autograd.grad(value, (rows, bias)))


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (("cosine", [[1]], [0], [1]), {}, "pair must be"),
        (("parity", [[1, 2]], [0, 0], [1, 1]), {}, "transpose theta"),
        (("parity", np.ones((1, 0)), [0], [1]), {}, "one column"),
        (("parity", np.ones((1, 2), complex), [0], [1]), {}, "real numbers"),
        (("parity", [[1, 2]], [0], [1]), {"sigma": 1e-9}, "1,000,000 nodes"),
        (("parity", [[1, 2]], [0], [1]), {"activation": "tanh", "c_minus": -0.1}, "has none"),
    ],
)
def test_bad_arguments(arguments, options, cause):
    with pytest.raises(InputError, match=cause):
        population_gap(*arguments, **options)
