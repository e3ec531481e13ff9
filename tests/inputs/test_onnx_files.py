"""What both of PyTorch's exporters write, what other tools may, and files that are hostile."""

import os
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

import certsep
from certsep import InputError, Network, as_network
from certsep.cli import run
from tests.optional import optional

from . import models
from .models import assert_same, made, nn, parametrizations, stack, torch

onnx = optional("onnx")
optional("onnxscript")
helper, node = onnx.helper, onnx.helper.make_node

pytestmark = pytest.mark.filterwarnings("ignore")

EXPORTERS = {
    "script": {
        "dynamo": False,
        "opset_version": 17,
        "input_names": ["x"],
        "dynamic_axes": {"x": [0]},
    },
    "script, unfolded": {"dynamo": False, "opset_version": 20, "do_constant_folding": False},
    "dynamo": {"dynamo": True, "verbose": False},
}


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    (tmp_path / "own").mkdir()
    monkeypatch.chdir(tmp_path / "own")


def exported(model, shape=(2, 4), **options):
    x = torch.ones(shape, dtype=next(model.parameters()).dtype)
    torch.onnx.export(model, (x,), "model.onnx", **options)
    return "model.onnx"


@pytest.mark.parametrize("exporter", EXPORTERS)
@pytest.mark.parametrize("name", models.SUPPORTED)
def test_supported(name, exporter):
    build, (activation, leak) = models.SUPPORTED[name]
    model = made(build)
    expected = Network.from_layers(models.weights(model), activation=activation, c_minus=leak)
    assert_same(as_network(exported(model, **EXPORTERS[exporter])), expected)


@pytest.mark.parametrize(
    ("name", "dtype", "shape", "options"),
    [
        ("gelu", "float64", (1, 4), {"dynamo": True, "opset_version": 18}),
        ("gelu", "float16", (4,), {"dynamo": False, "opset_version": 11}),
        ("softplus", "float64", (3, 1, 4), {"dynamo": True, "optimize": False}),
        ("silu", "bfloat16", (2, 4), {"dynamo": True}),
        (
            "flatten",
            "float32",
            (5000, 2, 2),
            {"dynamo": False, "keep_initializers_as_inputs": True},
        ),
        ("gelu", "float32", (2 * 10**6, 4), {"dynamo": True}),
        ("own forward", "float32", (2, 4), {**EXPORTERS["script"], "opset_version": 9}),
        ("sum", "float32", (2, 4), {"dynamo": False, "opset_version": 11}),
        ("clamp", "float32", (2, 4), {"dynamo": False, "opset_version": 9}),
        ("own forward", "float32", (2, 4), {"dynamo": True, "dynamic_shapes": [{0: "n"}]}),
    ],
)
def test_other_types_and_shapes(name, dtype, shape, options):
    model = made(models.SUPPORTED[name][0]).to(getattr(torch, dtype))
    assert_same(as_network(exported(model, shape, **options)), as_network(model))


@pytest.mark.parametrize(
    ("norm", "dynamo"),
    [
        (nn.utils.spectral_norm, False),
        (parametrizations.spectral_norm, True),
        (parametrizations.weight_norm, False),
        (parametrizations.weight_norm, True),
    ],
)
def test_normalised_weights(norm, dynamo):
    model = made(lambda: nn.Sequential(norm(nn.Linear(4, 300)), nn.ReLU(), nn.Linear(300, 1)))
    expected, network = as_network(model), as_network(exported(model, dynamo=dynamo))
    assert os.path.exists("model.onnx.data") == dynamo
    np.testing.assert_allclose(network.theta, expected.theta, rtol=1e-5)


@pytest.mark.parametrize(
    ("name", "exporter"),
    [(name, "script, unfolded") for name in models.REFUSED if name != "threshold"]
    + [(name, "dynamo") for name in ("relu6", "tanh gelu", "beta", "threshold")]
    + [("tanh gelu", "script")],
)
def test_refused(name, exporter):
    build, cause = models.REFUSED[name]
    with pytest.raises(InputError, match=rf"model\.onnx: .*({cause})"):
        as_network(exported(made(build), **EXPORTERS[exporter]))


def test_dropout_in_training_mode():
    mode = torch.onnx.TrainingMode.TRAINING
    with pytest.raises(InputError, match="dropout in training mode"):
        as_network(exported(stack(nn.ReLU(), nn.Dropout(1e-9)), dynamo=False, training=mode))


A, C, V = np.float32([[0.1, 0.2], [0.3, -0.7]]), np.float32([0.1, -0.3]), np.float32([[1], [0.6]])
TAIL = [node("Relu", ["y"], ["h"]), node("MatMul", ["h", "V"], ["out"])]
PLAIN = node("MatMul", ["x", "A"], ["y"])


def built(*nodes, shape=("n", 2), **arrays):
    tensors = [
        onnx.numpy_helper.from_array(np.asarray(x), name)
        for name, x in ({"A": A, "C": C, "V": V} | arrays).items()
    ]
    ends = [
        [helper.make_tensor_value_info(name, 1, dims)]
        for name, dims in (("x", shape), ("out", None))
    ]
    body = helper.make_graph([*nodes, *TAIL], "g", *ends, tensors)
    return helper.make_model(body, opset_imports=[helper.make_opsetid("", 20)])


def read(model):
    with open("model.onnx", "wb") as file:
        file.write(model.SerializeToString())
    return as_network("model.onnx")


@pytest.mark.parametrize("turned", [0, 1])
def test_gemm(turned):
    found = read(
        built(node("Gemm", ["x", "A", "C"], ["y"], alpha=0.1, beta=-0.7, transB=turned))
    ).to_weights()
    exact = np.vectorize(lambda x: Fraction(float(np.float32(x))), otypes="O")
    assert np.array_equal(found.theta, exact(A if turned else A.T) * exact(0.1))
    assert np.array_equal(found.b, exact(C) * exact(0.7))


def growing(op, *others):
    """Each node makes a larger tensor than the last."""
    return [
        node(
            op,
            [f"t{k}", *(others or [f"t{k}"])],
            [f"t{k + 1}"],
            **({"axis": 0} if op == "Concat" else {}),
        )
        for k in range(60)
    ]


def using(name):
    return [
        node("ReduceSum", [name], ["s"], keepdims=0),
        node("Mul", ["x", "s"], ["z"]),
        node("MatMul", ["z", "A"], ["y"]),
    ]


FILL = node("ConstantOfShape", ["dims"], ["t0"])
HOSTILE = {
    "fill": (lambda: built(FILL, *using("t0"), dims=[10**6, 10**6]), "tensor is past the limit"),
    "empty axis": (lambda: built(FILL, *using("t0"), dims=[0, 10**12]), "tensor is past the limit"),
    "doubling": (lambda: built(*growing("Concat"), *using("t60"), t0=C), "past the limit"),
    "products": (
        lambda: built(FILL, *growing("MatMul"), *using("t60"), dims=[2000, 2000]),
        "limit on work",
    ),
    "batch": (
        lambda: built(node("Reshape", ["x", "s"], ["y"]), shape=(10**9, 2), s=[-1, 2]),
        "smaller one",
    ),
    "inputs": (lambda: built(PLAIN, shape=(1, 10**6)), "limit of 10,000 inputs"),
    "nodes": (
        lambda: built(PLAIN, *[node("Neg", ["x"], [f"n{k}"]) for k in range(2000)]),
        "2,000 nodes",
    ),
    "loop": (lambda: built(node("Loop", ["x"], ["y"])), "control flow"),
    "random": (
        lambda: built(node("RandomNormal", [], ["t"], shape=[1]), *using("t")),
        "RandomNormal",
    ),
    "domain": (
        lambda: built(node("MatMul", ["x", "A"], ["y"], domain="own\x1b")),
        r"own\\x1b\.MatMul",
    ),
    "twice": (lambda: built(PLAIN, node("Neg", ["y"], ["y"])), "twice"),
    "cycle": (lambda: built(node("Add", ["x", "h"], ["y"])), "not a whole ONNX file"),
    "reversed": (
        lambda: built(
            node("Gather", ["x", "i"], ["z"], axis=1), node("MatMul", ["z", "A"], ["y"]), i=[1, 0]
        ),
        "reorders",
    ),
    "turned": (lambda: built(node("Gemm", ["x", "A"], ["y"], transA=1), shape=(2, 2)), "Gemm"),
    "no size": (lambda: built(PLAIN, shape=("n", "d")), "not fixed"),
    "nan": (lambda: built(PLAIN, A=A * np.nan), "NaN"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile(name):
    build, cause = HOSTILE[name]
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=cause):
            read(build())
        assert tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()


def external(location, in_attribute, **notes):
    tensor = onnx.TensorProto(name="B", dims=[2, 2], data_type=1, data_location=1)
    for key, value in ({"location": location} | notes).items():
        tensor.external_data.add(key=key, value=value)
    constant = [node("Constant", [], ["B"], value=tensor)] * in_attribute
    model = built(*constant, node("MatMul", ["x", "B"], ["y"]))
    model.graph.initializer.extend([tensor] * (not in_attribute))
    return model


@pytest.mark.parametrize("in_attribute", [False, True])
def test_external_data_comes_only_from_its_own_folder(tmp_path, in_attribute):
    for path in ("inside", "../outside"):
        A.tofile(path)
    os.symlink("../outside", "link")
    os.symlink("..", "up")
    os.mkfifo("pipe")
    assert np.array_equal(read(external("inside", in_attribute)).theta, A.T)
    for location in ("../outside", str(tmp_path / "outside"), "link", "up/outside"):
        with pytest.raises(InputError, match="outside its own folder"):
            read(external(location, in_attribute))
    for location, notes, cause in [
        ("absent", {}, "is missing"),
        ("pipe", {}, "is missing"),
        ("inside", {"offset": "4"}, "length"),
        ("inside", {"length": str(10**12)}, "length"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(external(location, in_attribute, **notes))


def test_a_damaged_file_is_refused_or_read():
    data = built(node("Gemm", ["x", "A", "C"], ["y"], transB=1)).SerializeToString()
    refused = 0
    for place in range(len(data)):
        for damaged in (data[:place], data[:place] + bytes([data[place] ^ 9]) + data[place + 1 :]):
            with open("model.onnx", "wb") as file:
                file.write(damaged)
            try:
                as_network("model.onnx")
            except InputError:
                refused += 1
    assert refused > len(data)


def test_the_command(capsys):
    model = made(lambda: stack(nn.LeakyReLU()))
    assert run(["gap", "parity", exported(model, dynamo=False), "--out", "proofs"]) == 0
    (name,) = os.listdir("proofs")
    certificate = certsep.load(f"proofs/{name}")
    assert certsep.verify(certificate)
    assert_same(certsep.witness_network(certificate), as_network(model))
    assert run(["gap", "parity", "model.onnx", "--c-minus", "-0.02"]) == 2
    assert "c_minus is -1/100 in the network" in capsys.readouterr().err
