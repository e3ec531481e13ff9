"""The commands that write certificates of networks and integrals."""

import json
import os
import pickle
from pathlib import Path

import numpy as np
import pytest

import certsep
from certsep.system import parallel

GOOD = {"theta": [[1.0, -2.0], [0.5, 0.25]], "b": [0.5, -1.0], "w": [1.0, -3.0]}
THREE = {"W": [[1.0, -1.0]], "W0": [0.25], "w": [2.0]}


def save(**changes):
    np.savez("net.npz", **{name: x for name, x in (GOOD | changes).items() if x is not None})


def test_json_has_the_gap_the_norms_and_every_parameter(cli):
    save()
    code, out, _ = cli("gap sine net.npz --sigma 0.2 --c-minus -0.01 --json")
    record, value = json.loads(out), certsep.gap("sine", "net.npz", sigma=0.2, c_minus=-0.01)
    assert (code, record["ok"], record["digits"] >= 10) == (0, True, True)
    assert certsep.Enclosure(record["lower"], record["upper"]) == value
    used = {"pair": "sine", "d": 2, "sigma": "1/5", "ell": "sqrt(2)", "c_minus": "-1/100"}
    assert record["parameters"] == used
    for name, bias in (("path_norm", True), ("path_norm_without_bias", False)):
        expected = certsep.Network(**GOOD).path_norm(bias)
        assert float(certsep.Enclosure(**record[name])) == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("gap parity net.npz --claim abs(gap)<sqrt(5)/d*path_norm", 0),
        ("gap parity net.npz --claim gap>100", 1),
        ("integral sine --d 3 --theta 3,-4,12 --b 1 --claim abs(principal_value)<b", 0),
        ("integral parity --d 4 --claim value>0", 1),
    ],
)
def test_a_certificate_is_written_and_verifies(cli, line, code):
    save(**THREE)
    result = cli(f"{line} --out proofs --json")
    record = json.loads(result.out)
    assert (result.code, record["ok"], cli("verify proofs").code) == (code, not code, code)
    assert certsep.verify(record["path"]).accepted
    Path(record["path"]).write_text("mine")
    result = cli(f"{line} --out proofs")
    assert (result.code, Path(record["path"]).read_text()) == (2, "mine")


@pytest.mark.parametrize("changes", [{}, THREE], ids=["two", "three"])
def test_workers_change_nothing(cli, monkeypatch, changes):
    monkeypatch.setattr(parallel, "_TRIAL_SECONDS", -1)
    monkeypatch.setattr(parallel, "_WORTH_PROCESSES_SECONDS", -1)
    save(**changes, theta=np.random.default_rng(0).normal(size=(2, 6)))
    result = cli("gap parity net.npz --jobs 2")
    assert (result.code, result) == (0, cli("gap parity net.npz --jobs 1"))


def test_past_the_limit_of_three_layers_it_says_so(cli):
    save(**THREE, theta=np.arange(60.0).reshape(2, 30))
    code, _, err = cli("gap parity net.npz")
    assert (code, err.count("\n")) == (0, 1)
    assert "It would fit with d <= " in err


def assert_refused(cli, cause, options="parity"):
    code, out, err = cli(f"gap {options} net.npz --out proofs")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert err.rstrip().isprintable()
    assert not os.path.exists("proofs")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"theta": [1.0, 2.0]}, "matrices"),
        ({"theta": 1.0}, "matrices"),
        ({"theta": np.zeros((2, 0))}, "one column"),
        ({"b": [1.0]}, "b must have the shape (2,), not (1,)"),
        ({"w": [[1.0, 2.0]]}, "w must have the shape (2,), not (1, 2)"),
        ({"w0": [1.0, 2.0]}, "w0 must have the shape"),
        (THREE | {"W": [[1.0], [2.0]]}, "W must have the shape"),
        (THREE | {"W0": None}, "both W and W0"),
        ({"b": [np.nan, 0]}, "b holds NaN"),
        ({"w0": np.inf}, "w0 holds NaN or an infinity"),
        ({"w": [1j, 0]}, "complex"),
        ({"w": ["1", "2"]}, "floats or integers"),
        ({"w": [2**53 + 1, 0]}, "no 64-bit float"),
        ({"w": np.array([1, None])}, "w is not a whole array of numbers"),
        ({"theta": None}, "theta is missing"),
        ({"w": None}, "w is missing"),
        ({"bias\x1b[2J": [1.0]}, "unknown array"),
    ],
)
def test_bad_arrays(cli, monkeypatch, changes, cause):
    save(**changes)
    monkeypatch.delattr(pickle, "load")
    assert_refused(cli, cause)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("sine", "the sine pair has none"),
        ("parity --c-minus 0.01", "the slope 0.01 is -0.01"),
        ("parity --ell 1", "sine pair"),
        ("parity --claim DH<1", "'DH' is not one of the names"),
    ],
)
def test_bad_options(cli, options, cause):
    save(**THREE)
    assert_refused(cli, cause, options)


def test_what_is_no_whole_archive(cli):
    assert_refused(cli, "net.npz: No such file")
    np.savez_compressed("net.npz", **GOOD)
    data = Path("net.npz").read_bytes()
    for length in range(0, len(data), 7):
        Path("net.npz").write_bytes(data[:length])
        assert_refused(cli, "not a whole .npz file")


def test_a_changed_byte_is_refused_or_harmless():
    np.savez_compressed("net.npz", **GOOD)
    data, expected = Path("net.npz").read_bytes(), certsep.Network(**GOOD).to_weights()
    for place in range(len(data)):
        Path("net.npz").write_bytes(data[:place] + bytes([data[place] ^ 12]) + data[place + 1 :])
        try:
            network = certsep.Network.load("net.npz")
        except certsep.InputError:
            continue
        assert network.to_weights() == expected
