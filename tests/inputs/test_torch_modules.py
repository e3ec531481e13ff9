"""PyTorch modules are read exactly, or refused by name, and are left as they were."""

import copy
import subprocess
import sys
import threading
from fractions import Fraction

import numpy as np
import pytest

import certsep
from certsep import InputError, Network, as_network

from . import models
from .models import F, Own, around, assert_same, made, nn, parametrizations, stack, torch

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning")


@pytest.mark.parametrize("name", models.SUPPORTED)
def test_supported(name):
    build, (activation, leak) = models.SUPPORTED[name]
    model = made(build)
    network = as_network(model)
    expected = Network.from_layers(models.weights(model), activation=activation, c_minus=leak)
    assert_same(network, expected)
    models.assert_agrees(network, model)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float64"])
@pytest.mark.parametrize("name", ["relu", "gelu", "softplus", "deep"])
def test_other_float_types(name, dtype):
    build, (activation, leak) = models.SUPPORTED[name]
    model = made(build).to(getattr(torch, dtype))
    expected = Network.from_layers(models.weights(model), activation=activation, c_minus=leak)
    assert_same(as_network(model), expected)


def swallowing(m, x):
    try:
        scale = 1 + (x.max().item() > 1e6)
    except Exception:
        scale = 1
    return m.last(m.first(x).relu()) * scale


def accumulating(m, x):
    total = torch.zeros(len(x), 1)
    total += m.last(m.first(x).relu())
    return total


def replacing(y):
    y.data = y.data.relu()
    return y


ONLY_IN_TORCH = {
    "view": (lambda: Own(models.through_a_view), "clamp"),
    "branch": (lambda: Own(models.far_branch), "'max'"),
    "item": (lambda: around(lambda y: y.relu() if y.sum(-1).view(-1) else y), "fails|control flow"),
    "swallowed": (lambda: Own(swallowing), "'max'"),
    "numpy": (lambda: around(lambda y: torch.tensor(y.numpy().clip(0, 1e6))), "outside PyTorch"),
    "list": (lambda: around(lambda y: y.relu() * (y.tolist()[0][0] < 1e6)), "control flow"),
    "data": (lambda: around(replacing), "outside PyTorch"),
    "accumulated": (lambda: Own(accumulating), "into another tensor"),
    "always dropout": (lambda: around(lambda y: F.dropout(y.relu())), "dropout in training mode"),
    "noise": (lambda: around(lambda y: y.relu() + 1e-30 * torch.randn(5)), "random numbers"),
    "integers": (lambda: around(lambda y: y.relu().int().float()), "cast"),
    "lazy": (lambda: stack(nn.ReLU(), nn.LazyLinear(5), nn.ReLU()), "lazy"),
    "meta": (lambda: stack(nn.ReLU()).to("meta"), "meta"),
    "nothing": (nn.ReLU, "no linear layer"),
    "constant": (lambda: Own(lambda m, x: m.last.bias), "does not come from the input"),
    "error": (lambda: Own(lambda m, x: 1 / 0), "fails .*ZeroDivisionError"),
    "rows": (
        lambda: around(lambda y: y.relu() + torch.arange(len(y))[:, None]),
        "between the points",
    ),
    "nan": (lambda: around(lambda y: y.relu() * np.nan), "NaN"),
    # The graph cannot show these, and the probes do.
    "batch size": (lambda: around(lambda y: y.relu() * len(y)), "differs from the network"),
    "shy": (lambda: around(lambda y: y.tanh() if type(y) is torch.Tensor else y.relu()), "differs"),
}


@pytest.mark.parametrize("name", [*models.REFUSED, *ONLY_IN_TORCH])
def test_refused(name):
    build, cause = (models.REFUSED | ONLY_IN_TORCH)[name]
    with pytest.raises(InputError, match=cause):
        certsep.gap("parity", made(build))


def test_dropout_needs_eval_mode():
    with pytest.raises(InputError, match="dropout in training mode"):
        as_network(stack(nn.ReLU(), nn.Dropout(1e-9)))
    assert as_network(stack(nn.ReLU(), nn.Dropout(0))).widths == (5,)


def test_an_operation_in_place_reaches_every_view():
    def forward(m, x):
        y = m.first(x)
        y.view(-1).relu_()
        y.clone().tanh_()
        return m.last(y)

    model = made(lambda: Own(forward))
    assert_same(as_network(model), Network.from_layers(models.weights(model)))


def test_scales_and_shifts_are_folded_in_exactly():
    model = made(lambda: Own(lambda m, x: (1 - m.last(m.first((x - 0.5) / 4).relu())) * 0.3))
    found, plain = (
        as_network(model).to_weights(),
        Network.from_layers(models.weights(model)).to_weights(),
    )
    scale = Fraction(float(np.float32(0.3)))
    assert found.theta == tuple(tuple(x / 4 for x in row) for row in plain.theta)
    assert found.b == tuple(b + sum(row) / 8 for row, b in zip(plain.theta, plain.b, strict=True))
    assert (found.w, found.w0) == (tuple(-scale * w for w in plain.w), scale * (1 - plain.w0))
    with torch.no_grad():
        model.double().last.weight /= 3
    with pytest.raises(InputError, match="without rounding"):
        as_network(model)


NORMS = [
    nn.utils.spectral_norm,
    nn.utils.weight_norm,
    parametrizations.spectral_norm,
    parametrizations.weight_norm,
]


def normalised(norm):
    return nn.Sequential(norm(nn.Linear(4, 5)), nn.ReLU(), norm(nn.Linear(5, 1)))


@pytest.mark.parametrize("training", [False, True])
@pytest.mark.parametrize("norm", NORMS)
def test_normalised_weights_are_those_of_the_next_call(norm, training, monkeypatch):
    trained, model = made(lambda: normalised(norm)), normalised(norm).train(training)
    model.load_state_dict(trained.state_dict())
    state, attributes = copy.deepcopy(model.state_dict()), dict(vars(model[0]))
    network = as_network(model)
    assert all(torch.equal(state[name], x) for name, x in model.state_dict().items())
    assert all(attributes[name] is x for name, x in vars(model[0]).items())
    used, linear = [], F.linear
    monkeypatch.setattr(F, "linear", lambda x, *layer: used.append(layer) or linear(x, *layer))
    model(torch.ones(1, 4))
    assert_same(network, Network.from_layers(used))


def test_the_model_is_left_as_it_was():
    def forward(m, x):
        m.calls += 1
        m.seen.append(x)
        m.first.weight.data.clamp_(-0.1, 0.1)
        return m.last(m.first(x).relu())

    model = Own(forward)
    model.calls, model.seen, model.lock = 0, [], threading.Lock()
    before, generator = model.first.weight.clone(), torch.get_rng_state()
    pending = model.last(model.first(torch.ones(1, 4, requires_grad=True))).sum()
    with torch.autocast("cpu"):
        network = as_network(model)
    assert np.array_equal(network.theta, before.detach().clamp(-0.1, 0.1))
    assert (model.calls, model.seen, model.training, model.first.weight.grad) == (0, [], True, None)
    assert torch.equal(model.first.weight, before)
    assert torch.equal(generator, torch.get_rng_state())
    pending.backward()


@pytest.mark.parametrize("layer", [nn.BatchNorm1d(5), nn.RReLU()])
def test_a_refused_model_is_left_as_it_was(layer):
    model = stack(layer, nn.ReLU())
    state, generator = copy.deepcopy(model.state_dict()), torch.get_rng_state()
    with pytest.raises(InputError, match=r"batch normalisation|rrelu"):
        as_network(model)
    assert all(torch.equal(state[name], x) for name, x in model.state_dict().items())
    assert torch.equal(generator, torch.get_rng_state())


@pytest.mark.parametrize("wrap", [torch.jit.script, torch.compile, nn.DataParallel])
def test_wrapped_models(wrap):
    model = made(lambda: stack(nn.GELU()))
    assert_same(as_network(wrap(model)), as_network(model))


@pytest.mark.parametrize("name", ["gelu", "tanh", "sigmoid", "softplus", "silu", "deep"])
def test_the_certified_gap_is_the_models_own(name):
    model = made(models.SUPPORTED[name][0]).double()
    certificate = certsep.certify_network("parity", model, sigma=1e-6)
    assert certsep.verify(certificate)
    assert_same(certsep.witness_network(certificate), as_network(model))
    centres = torch.cartesian_prod(*[torch.tensor([-1.5, -0.5, 0.5, 1.5]).double()] * 4)
    gap = 2 * (centres.prod(1).sign() * model(centres).ravel()).mean().item()
    assert float(certificate.quantities["gap"].lower) == pytest.approx(gap, rel=1e-5)


def test_the_gap_is_that_of_the_models_own_leak():
    model = made(lambda: stack(nn.LeakyReLU()))
    plain = Network.from_layers(models.weights(model))
    certificate = certsep.certify_network("parity", model)
    assert certificate == certsep.certify_network("parity", plain, c_minus=-0.01)
    assert certsep.gap("sine", model, c_minus="-1/100") == certsep.gap("sine", plain, c_minus=-0.01)
    with pytest.raises(InputError, match="c_minus is -1/100 in the network"):
        certsep.gap("parity", model, c_minus=0)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda x: x.to_sparse(), "sparse"),
        (lambda x: x.to_sparse_csr(), "sparse"),
        (lambda x: x.to("meta"), "meta"),
        (lambda x: torch.quantize_per_tensor(x, 0.1, 0, torch.qint8), "quantized"),
        (lambda x: torch.nested.nested_tensor(list(x)), "plain tensor"),
        (lambda x: x.to(torch.complex64), "floats or integers"),
        (lambda x: x.long() + 2**53, "no 64-bit float"),
    ],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_tensors_without_plain_values(make, cause):
    with pytest.raises(InputError, match=cause):
        Network(make(torch.ones(1, 2)), [0], w=[1])


@pytest.mark.parametrize("dtype", ["bfloat16", "float8_e5m2", "float32", "float64"])
def test_tensors_are_copied_exactly(dtype):
    theta = torch.tensor([[1.5, -0.25]]).to(getattr(torch, dtype)).requires_grad_()
    networks = [Network(rows, [0], w=[1]) for rows in (theta, list(theta))]
    theta.data.zero_()
    assert [network.theta.tolist() for network in networks] == [[[1.5, -0.25]]] * 2


@pytest.mark.parametrize("zipped", [True, False])
def test_a_checkpoint_is_named(tmp_path, zipped):
    torch.save(
        stack(nn.ReLU()).state_dict(), tmp_path / "a.pt", _use_new_zipfile_serialization=zipped
    )
    with pytest.raises(InputError, match=r"never unpickled\. Load it into its model"):
        certsep.gap("parity", tmp_path / "a.pt")


def test_torch_is_imported_only_by_its_user():
    code = "import sys, certsep; certsep.gap('sine', certsep.Network([[1]], [0], w=[1]))\n"
    code += "certsep.population_gap('sine', [[1]], [0], [1])\n"
    code += "assert not {'torch', 'onnx'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
