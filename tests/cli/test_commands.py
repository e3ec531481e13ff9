"""Each command's output and exit code."""

import json
import re
import sys
from decimal import Decimal
from pathlib import Path

import msgspec
import pytest

import certsep
from certsep.cli import certsep as program
from certsep.format import kinds
from certsep.format.kinds import depth
from certsep.prover.arithmetic import refinement


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_certify_prints_both_sides_of_each_inequality(cli):
    code, out, err = cli("certify 2,100")
    assert (code, err) == (0, "")
    assert names("certificates") == [
        f"{k}-{d}.json" for k in ("depth", "features") for d in (100, 2)
    ]
    assert "3.35202e-14 <= 4.34321e-8: proved" in out
    assert "1.35542e-4 > 3.35202e-14: proved, factor 4.04361e+9" in out
    assert "it contradicts L44: refuted" in out
    assert (
        Path("certificates/depth-100.json").read_text() == certsep.certify("depth", 100).to_json()
    )


def test_a_summary_shows_enough_digits_to_decide():
    certificate = certsep.certify("depth", 12)
    upper = certificate.quantities["two_layer"].upper
    certificate.quantities["three_layer"] = certsep.Enclosure(upper + Decimal("1e-12"), Decimal(1))
    assert "0.0034507314976 > 0.0034507314967" in certsep.summary(certificate)


def test_other_parameters_overwrite_nothing(cli):
    for options in ("", "--digits 5", "--x0 0.1", "--epsilon 1e-1", "--x0 1/10 --epsilon 1/10"):
        assert cli(f"certify 3 --only depth --out a/b {options}").code == 0
    assert names("a/b") == [
        "depth-3-digits5.json",
        "depth-3-epsilon_1over10.json",
        "depth-3-x0_1over10-epsilon_1over10.json",
        "depth-3-x0_1over10.json",
        "depth-3.json",
    ]
    assert cli("verify a/b").code == 0


def test_certify_all(cli):
    assert "D3 > D2 for all d >= 3" in cli("certify all").out
    assert names("certificates") == ["depth-all.json", "features-all.json"]
    assert cli("verify certificates").code == 0


def test_a_theorem_that_starts_late_exits_1_from_both_commands(cli, monkeypatch, request):
    # This constant holds from d = 3 only.
    rate, *others = depth.KIND.theorems
    late = rate._replace(statement="D2 <= (3/2)*kappa^d/d", constant=None)
    monkeypatch.setattr(depth, "KIND", depth.KIND._replace(theorems=(late, *others)))
    kinds.record.cache_clear()
    request.addfinalizer(kinds.record.cache_clear)
    code, out, _ = cli("certify all --only depth")
    assert "D2 <= (3/2)*kappa^d/d for all d >= 3" in out
    assert code == 1
    code, out, _ = cli("verify certificates")
    assert "NOT PROVED" in out
    assert code == 1


def test_kappa(cli):
    code, out, _ = cli("kappa --digits 40 --out k")
    assert code == 0
    assert "[0.76980035891950101934553170733594327419" in out
    assert "[0.61547970867038734106746458912399368785" in out
    assert certsep.verify("k/kappa-digits40.json")


def test_integral(cli):
    code, out, _ = cli("integral parity --d 3 --theta -1,2,-2 --b -0.5 --c-minus -1/8 --json")
    value = certsep.integral("parity", 3, [1, 2, 2], "-1/2", c_minus="-1/8")
    record = json.loads(out)
    used = record.pop("parameters")
    assert (code, record) == (
        0,
        value.to_strings() | {"digits": value.digits, "exact": False, "ok": True},
    )
    sigma = certsep.Enclosure(**used.pop("sigma"))
    assert sigma.digits >= 30
    assert sigma.overlaps(certsep.certify("depth", 3).quantities["sigma"])
    neuron = {"theta": ["-1", "2", "-2"], "b": "-1/2", "power": 1, "c_minus": "-1/8"}
    assert used == {"pair": "parity", "d": 3, **neuron}
    assert cli("integral sine --d 2 --theta 0,1") == (0, "[0, 0] (exact)\n", "")


def test_an_integral_out_of_work_says_so(cli, monkeypatch):
    monkeypatch.setattr(refinement, "WORK_LIMIT", 500)
    code, out, err = cli("integral parity --d 100 --digits 1000")
    assert code == 1
    assert out.startswith("[-3.35201043612")
    assert "work limit" in err
    assert "of 1000 digits" in err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("certify 1", "Lemma 12"),
        ("certify 5 10,000", "comma"),
        ("certify", "DIMS"),
        ("certify 5 --digits 1001", "1,000"),
        ("certify 5 --digits 0", "at least 1"),
        ("certify 5 --x0 1/4", "between 0 and 1/4"),
        ("certify 5 --epsilon -0.1", "between 0 and 1/4"),
        ("certify 5 --x0 1e-41", "10^40"),
        ("certify 5 all --x0 0.1", "paper's parameters only"),
        ("certify 5 --only features --x0 0.1", "x0 does not belong to features"),
        ("certify 5 --only features --epsilon 1/8", "epsilon does not belong to features"),
        ("certify 5 --only depth --ell 1", "ell does not belong to depth"),
        ("certify 5 --sigma 0.1", "--only"),
        ("certify 5 --only depth --sigma 0", "sigma must be positive"),
        ("certify 5 --only depth --sigma 0.1 --epsilon 0.1", "not both"),
        ("certify 5 --only features --ell 1e10", "1e9"),
        ("certify 5 --c-minus -1", "above -1"),
        ("certify 5 --c-minus 0.01", "the slope 0.01 is -0.01"),
        ("certify all --c-minus -0.01", "paper's parameters only"),
        ("certify all --only features --sigma 1", "paper's parameters only"),
        ("certify 5 --only width", "--only"),
        ("certify 5 --jobs 0", "jobs"),
        ("certify 5 --out good/depth-12.json", "good/depth-12.json: File exists"),
        ("certify 5 --out good/depth-12.json/x", "Not a directory"),
        ("kappa --digits 1000001", "1,000,000"),
        ("integral parity", "--d"),
        ("integral cosine --d 2", "cosine"),
        ("integral parity --d 0", "at least 1"),
        ("integral parity --d 2 --sigma 0", "positive"),
        ("integral parity --d 2 --sigma 1e-10", "1e-9"),
        ("integral parity --d 2 --b 1e10", "1e9"),
        ("integral parity --d 2 --b \x1b[2J", "'\\x1b[2J'"),
        ("integral parity --d 2 --ell 1", "sine pair"),
        ("integral parity --d 2 --power 101", "100"),
        ("integral sine --d 2 --theta 1,2,3", "3 entries"),
        ("audit --d 1", "at least 2"),
        ("verify missing.json", "missing.json: No such file"),
        ("verify .", "no certificate"),
        ("explain good", "not a folder"),
        ("explain missing.json", "No such file"),
        ("table . --format csv", "no certificate"),
        ("plot good --out picture.gif", "png"),
        ("plot good --out missing/picture.png", "missing/picture.png: No such file"),
        ("prove", "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(cli, line, cause):
    code, out, err = cli(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert names(".") == ["good"]


@pytest.fixture
def false_file():
    text = Path("good/depth-12.json").read_text()
    Path("false.json").write_text(text.replace('"d": 12', '"d": 14'))


@pytest.mark.usefixtures("false_file")
def test_one_bad_file_hides_no_other(cli):
    Path("cut.json").write_text("{")
    assert cli("verify good").code == 0
    assert cli("verify false.json good").code == 1
    code, out, err = cli("verify cut.json false.json good")
    assert code == 2
    assert err.startswith("certsep: cut.json: ")
    assert "false.json: REJECTED" in out
    assert out.count(": verified") == 2
    assert out.endswith("2 of 4 verified\n")
    code, out, _ = cli("verify cut.json false.json good --json")
    report = json.loads(out)
    assert (code, report["ok"]) == (2, False)
    assert [(r["ok"], bool(r["problems"])) for r in report["results"]] == [(False, True)] * 2 + [
        (True, False)
    ] * 2


def test_an_honest_file_that_proves_too_little_exits_1(cli):
    document = json.loads(Path("good/features-12.json").read_text())
    document["quantities"]["two_layer_with_bias"]["lower"] = "0"
    document["claims"][0]["verdict"] = "undecided"
    Path("weak.json").write_bytes(msgspec.json.encode(document))
    code, out, _ = cli("verify weak.json")
    assert code == 1
    assert "weak.json: NOT PROVED" in out


@pytest.mark.usefixtures("false_file")
@pytest.mark.parametrize(
    "line", ["explain false.json", "table good false.json", "plot false.json --out p.svg"]
)
def test_reports_refuse_what_does_not_verify(cli, line):
    code, out, err = cli(line)
    assert (code, out) == (1, "")
    assert "false.json does not verify" in err
    assert not Path("p.svg").exists()


def test_plot_without_matplotlib_gives_the_install_command(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    code, _, err = cli("plot good --out p.png")
    assert code == 2
    assert "pip install matplotlib" in err


def test_audit_and_schema_print_json(cli):
    assert json.loads(cli("schema").out) == certsep.schema()
    assert cli("audit --json") == (0, certsep.audit().to_json(), "")
    assert cli("audit --d 1e2 --json") == (0, certsep.audit(100).to_json(), "")


@pytest.mark.parametrize("command", program.commands)
def test_help_has_examples_that_work(cli, command):
    code, out, _ = cli(f"{command} --help")
    assert code == 0
    assert out.isascii()
    examples = out.partition("Example:")[2].split("certsep ")[1:]
    assert examples
    cli("certify 100")
    certsep.Network([[1, 2]], [0.5], w=[1]).save("network.npz")
    for example in examples:
        assert cli(re.sub(r" > [\w.]+\s*$", "", example)).code == 0
