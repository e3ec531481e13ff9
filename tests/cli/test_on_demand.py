"""Quantities on demand, and a network's name and activation."""

import json
import os
from pathlib import Path

import pytest

import certsep

NETWORK = certsep.Network([[1, 1, 1, 1]], [0], w=[0.5])


def only_file(folder="proofs"):
    (path,) = Path(folder).iterdir()
    return path, certsep.load(path)


@pytest.mark.parametrize(
    ("pair", "kind", "also", "stored"),
    [
        ("parity", "depth", "D₂, D_3,two_layer", ["two_layer", "three_layer"]),
        ("parity", "depth", ["D3"], ["three_layer"]),
        ("sine", "features", "D2", ["two_layer"]),
    ],
)
def test_a_networks_distances_are_those_of_its_pair(pair, kind, also, stored):
    options = {"sigma": "1/4", "c_minus": "-1/10", "digits": 12}
    certificate = certsep.certify_network(pair, NETWORK, also=also, **options)
    distances = certsep.certify(kind, 4, **options).quantities
    assert list(certificate.quantities.items())[4:] == [(name, distances[name]) for name in stored]
    certificate.save("made.json")
    assert certsep.load("made.json") == certificate
    assert certsep.verify("made.json")


def test_a_claim_adds_the_quantity_that_it_names():
    claim = "abs(gap) >= 0.9*D2*path_norm_without_bias"
    certificate = certsep.certify_network("parity", NETWORK, claims=claim)
    assert certificate == certsep.certify_network("parity", NETWORK, claims=claim, also="D2")
    assert certificate.claim("own.1")


def test_a_run_without_also_erases_nothing(cli):
    NETWORK.save("n.npz")
    assert "two_layer in [" in cli("gap parity n.npz --also D2").out
    assert "three_layer" in json.loads(cli("gap parity n.npz --also D2 --also D3 --json").out)
    assert cli("gap parity n.npz --also D2 --out proofs").code == 0
    assert cli("gap parity n.npz --out proofs").code == 0
    assert len(os.listdir("proofs")) == 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("gap sine n.npz --also D3", "only for the parity pair"),
        ('gap sine n.npz --claim "gap < D3"', "only for the parity pair"),
        ("gap parity n.npz --also DNTK", "can also have D2 or D3, not 'DNTK'"),
        ("certify 4 --also D3", "can also have DNTK, not 'D3'"),
        ("certify 4 --only depth --also DNTK", "'DNTK' is not on demand in a depth certificate"),
        ("certify 4 --also DNTK --c-minus -0.1", "no form with a leak"),
        ("gap parity n.npz --activation swish", "activation must be one of"),
        ("gap parity n.npz --activation tanh --c-minus -0.1", "tanh has none"),
        ("gap parity n.npz --out proofs --name " + "x" * 201, "limit of 200"),
        ("gap parity n.npz --out proofs --name 'a\x1bb'", "printable"),
    ],
)
def test_bad_options_are_refused(cli, line, words):
    NETWORK.save("n.npz")
    code, out, err = cli(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_a_rerun_relabels_the_file(cli):
    NETWORK.save("critic.v1.npz")
    paths = set()
    for option, name in (("", "critic.v1"), ("--name 'größe 7'", "größe 7"), ("--name ''", None)):
        assert cli(f"gap parity critic.v1.npz --out proofs {option}").code == 0
        path, certificate = only_file()
        paths.add(path)
        assert certificate.name == name
        assert certsep.verify(path)
    assert len(paths) == 1


@pytest.mark.skipif(os.name != "posix", reason="needs a control character in a file's name")
def test_gap_and_verify_show_the_name(cli):
    NETWORK.save("model.npz")
    assert json.loads(cli("gap parity model.npz --json").out)["name"] == "model"
    cli("gap parity model.npz --name critic-7 --out proofs")
    assert "named 'critic-7'" in cli("verify proofs").out
    assert json.loads(cli("verify proofs --json").out)["results"][0]["name"] == "critic-7"


def test_any_stem_gives_a_name(cli):
    path = "\t" + "x" * 220 + ".npz"
    NETWORK.save(path)
    assert cli(f"gap sine '{path}' --out proofs").code == 0
    assert only_file()[1].name == certsep.certify_network("sine", path).name == "\\t" + "x" * 198
    assert certsep.certify_network("sine", NETWORK).name is None


def test_the_activation_is_for_a_file_that_names_none(cli):
    network = certsep.Network([[1, -2, 0.5]], [0.25], w=[1])
    network.save("open.npz")
    network.with_options("tanh").save("tanh.npz")
    line = "--sigma 1/10 --also D2 --json"
    for arguments in ("open.npz --activation tanh", "tanh.npz"):
        found = json.loads(cli(f"gap parity {arguments} {line}").out)
        assert float(found["lower"]) == pytest.approx(0.1760713831737013, 1e-10)
        assert found["two_layer"] == json.loads(cli(f"gap parity open.npz {line}").out)["two_layer"]
    assert "is tanh in the network" in cli("gap parity tanh.npz --activation gelu").err


def test_also_keeps_its_kind_beside_a_claim_about_the_other(cli):
    assert cli('certify 4 --also DNTK --claim "D3 > D2" --out proofs').code == 0
    depth, features = map(certsep.load, sorted(Path("proofs").iterdir()))
    assert depth.claim("own.1")
    assert "ntk" in features.quantities


@pytest.mark.parametrize("name", ["a\xa0b\u3000", "می\u200cرود", "👩\u200d🔬", "\U0001fae8"])
def test_a_name_may_have_any_scripts_spaces_and_joiners_and_new_signs(name):
    certsep.certify_network("sine", NETWORK, name=name).save("named.json")
    assert certsep.verify("named.json").name == name
