"""Own centres and masses: how they are read, and that every command takes them."""

import json
from fractions import Fraction as F
from pathlib import Path

import mpmath
import numpy as np
import pytest
from hypothesis import find, given

import certsep
from certsep import strategies
from certsep.inputs.factors import read_factor
from tests.paper.test_own_factors import SKEWED, grid

PAPERS = ["--centres=-3/2,-1/2,1/2,3/2", '--centres "1.5 0 -.5 0.5 -1.5" --masses=2,0,-2,2,-2']


@pytest.mark.parametrize(
    ("centres", "masses"),
    [
        ("0,1,3", "1,-3,2"),
        ("[3, 1.0, 0, 7]", "(1/3; -1/2; 1/6; 0)"),
        (np.array([1, 0, 3]), np.array([-0.3, 0.1, 0.2])),
        (iter([0, F(1), "3"]), "1e9 −3×10⁹ 2e9"),
    ],
)
def test_a_factor_is_sorted_and_its_masses_are_scaled(centres, masses):
    assert read_factor(centres, masses) == ((0, 1, 3), (F(1, 6), F(-1, 2), F(1, 3)))


@pytest.mark.parametrize("factor", PAPERS)
def test_the_papers_factor_gives_the_same_files_as_no_option(cli, factor):
    certsep.Network([[1, 2]], [0.5], w=[1]).save("n.npz")
    for line in (
        "certify 4 all --only depth",
        "kappa",
        "integral parity --d 2",
        "gap parity n.npz",
    ):
        assert cli(f"{line} --out usual").code == 0
        assert cli(f"{line.removesuffix(' --only depth')} {factor} --out own").code == 0
    usual, own = ({p.name: p.read_bytes() for p in Path(x).iterdir()} for x in ("usual", "own"))
    assert usual == own
    assert len(own) == 5


@pytest.mark.parametrize(
    "command", ["certify 4", "kappa", "integral parity --d 2", "gap parity n.npz"]
)
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--centres=0,1,3 --masses=1,-3,1", "add up to exactly 0, not -1"),
        ("--centres=-1,1,2", "the centres' signs, which add up to 1"),
        ("--centres=-1,1,1.0,-2", "the centre 1 is repeated"),
        ("--centres=0,1,3 --masses=1,-1", "different lengths, 3 and 2"),
        ("--centres=-1,0,1", "the centre 0 has no sign"),
        ("--centres=1,2 --masses=0,0", "all 0"),
        ("--centres=1 --masses=0", "at least 2 centres"),
        ("--masses=-1,1", "masses need centres"),
        ("--centres=-1,one", "each entry of centres must be a number"),
        ("--centres=-1,1 --masses=nan,1", "each entry of masses must be a number"),
        ("--centres=-1,1e10", "past the limit of 1e9"),
        ("--centres=-1e-12,1e-12", "nearer than the limit"),
        ("--centres=1,2,3 --masses=1e-200,-1e-200,0e0,0", "different lengths"),
        ("--centres=" + ",".join(map(str, range(65))), "past the limit of 64"),
        ("--centres=@none.txt", "--centres @none.txt: No such file"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(cli, command, options, words):
    certsep.Network([[1, 2]], [0.5], w=[1]).save("n.npz")
    code, out, err = cli(f"{command} {options}")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert not Path("certificates").exists()


@pytest.mark.parametrize("command", ["certify 4 --only features", "integral sine --d 2"])
def test_the_sine_pair_has_no_centres(cli, command):
    assert "belong to the parity pair" in cli(f"{command} {PAPERS[0]}").err


def test_a_set_has_no_order_to_match_the_masses():
    with pytest.raises(certsep.InputError, match="centres must be a sequence, in order"):
        certsep.certify("depth", 2, centres={1, 2}, masses=[1, -1])


@given(strategies.factors(64))
def test_a_drawn_factor_is_read_whole(factor):
    assert list(read_factor(**factor).centres) == factor["centres"]


def test_factors_shrink_to_two_centres():
    assert len(find(strategies.factors(), lambda _: True)["centres"]) == 2


def test_every_command_takes_an_own_factor(cli):
    Path("masses.csv").write_text("\ufeff2\r\n1\r\n-3\r\n", "utf-8")
    own = "--centres 3,0,1 --masses @masses.csv --out own"
    certsep.Network([[2, -1, 2]], [0.75], w=[1]).save("n.npz")
    points, masses = grid(SKEWED, 3)
    z = (points @ [2, -1, 2] / 3 - 0.25) * 10
    truth = mpmath.fdot((t * mpmath.ncdf(t) + mpmath.npdf(t) for t in z), map(float, masses)) / 10
    for line, scale in (
        ("integral parity --d 3 --theta 2,-1,2 --b 1/4", 1),
        ("gap parity n.npz", 3),
    ):
        for options in (own, own.removesuffix(" --out own")):
            found = json.loads(cli(f"{line} --sigma 0.1 --json {options}").out)
            assert float(found["lower"]) == pytest.approx(scale * truth, 1e-9)
            assert found["parameters"]["masses"] == ["1/6", "-1/2", "1/3"]
    assert (
        cli(f"certify 6 --sigma 0.1 {own} --claim 'abs(D2 - 0.0413198769182182) < 1e-16'").code == 0
    )
    assert "maximiser" not in cli(f"kappa {own}").out
    assert cli("verify own").out.endswith("4 of 4 verified\n")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--centres=-1,1", "kappa"),
        ("--centres=-1,0.001,1 --masses=1,-2,1", "1,000 times their common step"),
        ("--centres=-0.3,-0.1,0.1,0.3", "apart"),
    ],
)
def test_all_says_what_is_missing_before_it_writes(cli, options, words):
    code, out, err = cli(f"certify 4 all {options}")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_an_own_kappa_has_fewer_digits_than_the_papers(cli):
    assert "past the limit of 1,000" in cli("kappa --centres=-1,1 --digits 1001").err
    assert certsep.kappa(1001, centres="-1.5,-.5,.5,1.5").digits >= 1001


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--centres=-1e9,0,1e-9,1e9 --masses=1,-5,5,-1", "limit of 400,000,000 units of work"),
        ('--only depth --claim "D2 < 1/(d-100)^2"', "the claim 'D2 < 1/(d-100)^2'"),
    ],
)
def test_one_refused_file_leaves_the_others_to_be_written(cli, options, cause):
    result = cli(f"certify 2 100 4 {options} --out proofs --jobs 1")
    assert result.code == 2
    assert "depth-100-" in result.err
    assert cause in result.err
    assert sorted(certsep.load(path).d for path in Path("proofs").iterdir()) == [2, 4]


def test_a_name_that_the_factor_lacks_is_refused_before_the_batch():
    with pytest.raises(certsep.InputError, match="'network_gap' is not one of the names"):
        certsep.certify_files("2..9", "proofs", claims="network_gap > 0", **SKEWED)


def test_cases_past_the_checkers_reach_are_left_out():
    certificate = certsep.certify("depth", "all", centres=[0, 1, 999], masses=[1, -3, 2])
    claim = certificate.claim("depth.separation")
    assert claim.first_d == claim.cutoff > 10**6
    assert claim.just_below == "undecided"


def test_cases_end_with_their_share_of_the_work(monkeypatch):
    least = certsep.certify("depth", "all", **SKEWED).claim("depth.separation")
    monkeypatch.setattr("certsep.api.proving._WORK_OF_CASES", 0)
    short = certsep.certify("depth", "all", **SKEWED)
    assert least.first_d < short.claim("depth.separation").first_d == least.cutoff
    assert certsep.verify(short).accepted


def test_a_tie_stays_undecided_where_more_digits_are_past_the_limit(monkeypatch):
    monkeypatch.setattr("certsep.prover.arithmetic.refinement.MAX_BITS", 600)
    with pytest.raises(certsep.InputError, match="past the limit on work"):
        certsep.certify("depth", 4, 500, centres=[-1, 1])
    tie = certsep.certify("depth", 4, centres=[-1, 1], claims="D3 > D2")
    assert (tie.digits, tie.claim("own.1").verdict) == (30, "undecided")


def test_the_prover_reaches_past_an_integrals_work_for_an_own_factor(monkeypatch):
    usual = certsep.certify("depth", 40, **SKEWED)
    monkeypatch.setattr("certsep.prover.arithmetic.refinement.WORK_LIMIT", 10)
    assert certsep.certify("depth", 40, **SKEWED) == usual
