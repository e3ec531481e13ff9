"""Claims of one's own, from the command line."""

import os
from pathlib import Path

import pytest

import certsep
from tests.prover import oracles
from tests.prover.oracles import mp


def written():
    (path,) = Path("certificates").iterdir()
    return certsep.load(path)


@pytest.mark.parametrize(
    ("claim", "verdict", "code"),
    [
        ("D2 <= 1e-10", "proved", 0),
        ("D2  ≤ 10**−10", "proved", 0),
        ("D2 <= 1e-12", "refuted", 1),
        ("D3 >= 1e-3", "undecided", 1),
    ],
)
def test_each_verdict_gets_a_valid_certificate(cli, claim, verdict, code):
    assert cli(f'certify 80 --claim "{claim}" --only depth').code == code
    assert written().claim("own.1").verdict == verdict
    assert certsep.verify(written()).accepted
    assert cli("verify certificates").code == code


@pytest.mark.parametrize(("units", "verdict"), [(1, "proved"), (0, "refuted")])
def test_a_threshold_that_agrees_to_50_digits_is_decided(cli, units, verdict):
    d2 = abs(oracles.parity([1] * 80, 0, oracles.parity_sigma(80)))
    threshold = int(mp.floor(d2 * 10**62)) + units
    assert len(str(threshold)) == 51
    result = cli(f'certify 80 --only depth --claim "D2 <= {threshold}e-62"')
    assert (result.code, written().claim("own.1").verdict) == (1 - units, verdict)
    assert 50 < written().digits <= 120
    assert certsep.verify(written()).accepted


def test_from_which_d_three_layers_win_by_1000(cli):
    code, out, _ = cli('certify all --claim "D3 >= 1000*D2"')
    assert code == 0
    assert "D3 >= 1000*D2 for all d >= 41" in out
    assert "undecided at d = 40" in out
    assert cli("verify certificates").code == 0
    factors = [certsep.certify("depth", d).claim("depth.separation").factor for d in (40, 41)]
    assert factors[0] < 1000 < factors[1]


def test_a_claim_that_no_tail_proves_exits_1(cli):
    assert cli('certify all --claim "D3 < D2"').code == 1
    assert written().claim("own.1").verdict == "undecided"
    assert certsep.verify(written()).accepted


def test_each_claim_goes_to_its_kind(cli):
    assert cli('certify 14 --claim "DH < D2/2" --claim "D3 < 1" --claim "D2b < 1"').code == 0
    certificates = map(certsep.load, Path("certificates").iterdir())
    own = {c.kind: [claim.statement for claim in c.claims if claim.is_own] for c in certificates}
    assert own == {"depth": ["D3 < 1"], "features": ["DH < D2/2", "D2b < 1"]}


BAD = [
    ("", "found the end"),
    ("1 <", "found the end"),
    ("1 == 1", "found '='"),
    ("0 < 1 < 2", "found '<'"),
    ("1 < 2d", "found 'd'"),
    ("(1 < 2", "')'"),
    ("1 < 1,000", "found ','"),
    ("1 < sin(1)", "'sin' is not a function"),
    ("1 < D4", "'D4' is not one of the names"),
    ("1 < \x1b[2J", "not printable ASCII"),
    ("1 < 1/0", "divides by zero"),
    ("1 < 0^-1", "divides by zero"),
    ("1 < d/(2 - 2)", "divides by zero"),
    ("1 < log(0)", "not positive"),
    ("1 < sqrt(-1)", "negative"),
    ("1 < 9^9^9^9", "past the limit"),
    ("1 < exp(exp(exp(10)))", "past the limit"),
    ("1 < 1e99999999999", "past the limit"),
    ("1 < " + "(" * 900 + "2" + ")" * 900, "200 symbols"),
    ("1 < " + "(" * 31 + "2" + ")" * 31, "limit of 30"),
    ("1 < " + "9" * 2000, "2000 characters"),
]
COMMANDS = ["certify 80 --only depth", "certify 3 all --only features", "integral sine --d 2"]


@pytest.mark.parametrize(
    ("command", "claim", "cause"),
    [(command, *case) for command in COMMANDS for case in BAD]
    + [
        ("certify 80", "D2 < 1", "--only"),
        ("certify 80", "D3 < DH", "is not one of the names"),
        ("certify 80", "D3 < 1/(d - 80)", "divides by zero"),
        ("certify 80", "log(-D3) < 1", "not positive"),
        ("certify all", "D3 > D2 + 1/d", "product or quotient"),
        ("certify all", "D3 > exp(-d^2)", "product or quotient"),
        ("certify all", "DH <= -1*d*exp(-(sqrt(d) - 1)^2/16)", "product or quotient"),
        ("certify all", "DH <= 1 - 2*d*exp(-(sqrt(d) - 1)^2/16)", "product or quotient"),
        ("certify all", "DH >= 2*d*exp(-(sqrt(d) - 1)^2/16)", "product or quotient"),
        ("certify all", "D3 > -1", "product or quotient"),
        ("certify all", "D3 > sigma", "product or quotient"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_statement_gets_one_line(cli, command, claim, cause):
    code, out, err = cli(f'{command} --out . --claim "{claim}"')
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert err.rstrip().isprintable()
    assert len(err) < 500
    assert os.listdir() == ["good"]


def test_too_many_claims(cli):
    code, _, err = cli("certify 14" + " --claim D3<1" * 51)
    assert (code, err) == (2, "certsep: claims are past the limit of 50\n")
    assert cli("certify 14" + " --claim D3<1" * 50).code == 0
    assert cli("verify certificates").code == 0


@pytest.mark.parametrize(
    ("kind", "printed", "plain"),
    [
        ("depth", "D₂ ≤ 2×10⁻¹", "D2 <= 2*10^-1"),
        ("depth", "D₂ ⩽ κᵈ·d²", "D2 <= kappa^d*d^2"),
        ("depth", "D_3 ≤ √5/d + √(σ·ε) + √d", "D3 <= sqrt(5)/d + sqrt(sigma*epsilon) + sqrt(d)"),
        ("depth", "D₃ ≥ x₀¹⁰ − c₋", "D3 >= x0^10 - c_minus"),
        ("features", "D₂ᵇ < 1_000·ℓ·D_H", "D2b < 1000*ell*DH"),
        ("depth", "D₂·2 ≤ 2·10⁻¹ + 3 · 10^2 + d²·5", "D2*2 <= 2*10^-1 + 3 * 10^2 + d^2*5"),
        ("depth", "D2·2 ≤ 1/(2·d)·3 + 1/d − √2·d^10−1", "D2*2 <= 1/(2*d)*3 + 1/d - sqrt(2)*d^10-1"),
        ("features", "D_2^b < π", "D2b < pi"),
    ],
)
def test_a_claim_may_be_pasted_as_it_is_printed(kind, printed, plain):
    assert certsep.certify(kind, 4, claims=printed) == certsep.certify(kind, 4, claims=plain)


@pytest.mark.parametrize("claim", ["D₂ < √2d", "D₂ < √2π", "D₂ < 10₂", "D₂ < κd", "D₂ < √log(d)"])
def test_a_printed_claim_with_two_readings_is_refused(claim):
    with pytest.raises(certsep.InputError):
        certsep.certify("depth", 4, claims=claim)


@pytest.mark.parametrize(
    "pasted",
    [
        *("0·5", "0⋅5", "0 · 5", "1·10", "1·5·10⁻³", "d^1·5", "1e3·5", "2*·3", "2××3", "2·*3"),
        *("1/2·d", "1/2×10³", "κᵈ/d · log(d)", "1/log(d)·d", "1/10⁻³·2", "1/1e-3×2", "√2×10⁻³"),
        *("d²^3", "d²**3", "d² ³", "d^2³", "κ^d²", "1e-3²", "2×10−3", "2·10-3", "10–3", "2×103"),
    ],
)
def test_a_spelling_with_two_readings_is_called_ambiguous(pasted):
    with pytest.raises(certsep.InputError, match="is ambiguous, since"):
        certsep.certify("depth", 4, claims=f"D3 >= {pasted}")


@pytest.mark.parametrize(
    ("pasted", "value"), [("2ᵈ⁻¹", 8), ("2ᵈ⁺¹", 32), ("2⁻ᵈ", 0.0625), ("d²⁺¹", 64), ("2ᵈ·d²", 256)]
)
def test_raised_signs_are_one_exponent(pasted, value):
    certificate = certsep.certify("depth", 4, claims=[f"{pasted} ≤ {value}", f"{pasted} ≥ {value}"])
    assert [certificate.claim(f"own.{n}").verdict for n in (1, 2)] == ["proved", "proved"]


@pytest.mark.parametrize("pasted", ["κ²ᵈ", "κᵈ²", "10⁻³5", "10²e3", "d².5"])
def test_a_raised_product_needs_its_sign(pasted):
    with pytest.raises(certsep.InputError):
        certsep.certify("depth", 4, claims=f"D2 ≤ {pasted}")
