"""Claims about every d: Coq alone proves the true ones, and none that is false at some d."""

import re
from decimal import Decimal
from functools import cache

import pytest
from flint import arb
from msgspec import structs

import certsep
from certsep.prover.arithmetic.balls import enclose, precision
from certsep.prover.claims.rates import _rates

from .support import needs_coq, unconfirmed, verdict, written

PAIRS = {
    "parity": ("depth", {}),
    "sine": ("features", {"also": "DNTK"}),
    "own": ("depth", {"centres": "-2,-1,1,2"}),
    "two crossings": ("depth", {"centres": "-3,0,1,2", "masses": "1,-2,-1,2"}),
}
CLAIMS = {
    "parity": [
        "D3 >= 1000*D2",
        "D2 < 0.001",
        "D3 >= D2",  # a tie at d = 2
        "D2/D3 < 1",
        "two_layer^2*d <= x0*sqrt(abs(D3))*exp(-(d - 1)/3)/log(d)",
        "D3 >= 3*1/(513*d^2 + 512*d + 1)",
        "D2*2^d <= 2*(4/2)^d*kappa^d/d",
        "D2 <= D2",
        "d^2 <= 2^d",
        "D2 >= 0.5^d",  # undecided
    ],
    "sine": [
        "DH <= 2^(-d/2)",
        "D2b >= 100*DNTK",
        "DNTK >= DH",
        "mmd <= kappa^d/ell",
        "DH <= 0.02*d*exp(-(sqrt(d) - 1)^2/16)",
    ],
    "own": ["D2^2 <= D3/1000"],
}


@cache
def made(pair):
    kind, options = PAIRS[pair]
    return certsep.certify(kind, "all", claims=CLAIMS.get(pair, []), **options)


def claiming(pair, *claims):
    """With these (inequality, first d, cut-off, and perhaps just below), true or not."""
    forged = (
        certsep.Claim(
            f"own.{n}",
            f"{text} for all d >= {first}",
            "proved",
            (),
            first_d=first,
            cutoff=cutoff,
            just_below=below[0] if below else None,
        )
        for n, (text, first, cutoff, *below) in enumerate(claims, 1)
    )
    return structs.replace(made(pair), claims=tuple(forged))


def said(certificate):
    text = written(certificate).text
    return " ".join(text[text.index("R_scope.") + 8 : text.index("(* Coq checks the")].split())


def test_the_statement_reads_as_its_file():
    assert said(claiming("parity", ("two_layer < x0*kappa^d", 7, 9, "refuted"))) == (
        "Definition at_dimension (d : nat) (claim : R -> R -> R -> Prop) : Prop := "
        r"exists sigma D2 D3, parity_width d sigma /\ is_D2 (Q2R 0) d (parity d sigma) D2 "
        r"/\ is_D3 (Q2R 0) d (parity d sigma) D3 /\ claim sigma D2 D3. "
        r"Definition statement : Prop := exists kappa : R, is_kappa kappa /\ (* claims[own.1] *) "
        "(forall d, (7 <= d)%nat -> "
        r"at_dimension d (fun sigma D2 D3 => D2 < (Q2R (1 # 8)) * kappa ** (INR d))) /\ "
        "(forall d, d = 6%nat -> "
        "at_dimension d (fun sigma D2 D3 => ~ (D2 < (Q2R (1 # 8)) * kappa ** (INR d))))."
    )
    sine = said(claiming("sine", ("ntk <= 1/ell", 3, 4, "undecided")))
    assert r"/\ is_DNTK d (sine d sigma) DNTK /\ claim sigma D2 D2b DH DNTK." in sine
    assert sine.endswith("(fun sigma D2 D2b DH DNTK => DNTK <= 1 / (sqrt (INR d)))).")
    own, kappa = said(made("own")), made("own").quantities["kappa"]
    assert "([(-2 # 1, -1 # 4); (-1 # 1, -1 # 4); (1 # 1, 1 # 4); (2 # 1, 1 # 4)])%Q" in own
    assert f"{kappa.lower} <= kappa <= {kappa.upper}" in own
    assert own.count("factor) sigma) D") == 2


def test_a_cutoff_past_the_limit_is_named():
    far = claiming("parity", ("D2 <= 1e-2000", 20_000, 20_000), ("D2 <= 1", 2, 2))
    assert written(far).left == ["claims[own.1]"]


@pytest.mark.parametrize("change", [{"sigma": 1}, {"c_minus": -1 / 2}, {"x0": 1 / 16}])
def test_other_parameters_are_not_taken_for_the_papers(change):
    given = structs.replace(made("parity").parameters)
    for name, value in change.items():
        structs.force_setattr(given, name, value)
    other = structs.replace(made("parity"))
    structs.force_setattr(other, "parameters", given)
    assert written(other).left == ["these claims about every d"]


@needs_coq
@pytest.mark.parametrize("pair", PAIRS)
def test_a_file_is_proved(pair):
    assert verdict(made(pair)) == []


@needs_coq
def test_the_readmes_eight_centres_are_proved():
    eight = {"centres": "-7/2,-5/2,-3/2,-1/2,1/2,3/2,5/2,7/2", "masses": "-1,-1,-1,1,1,-1,1,1"}
    certificate = certsep.certify("depth", "all", claims="D2 <= 0.51^d", **eight)
    assert all(claim.first_d <= 8 for claim in certificate.claims)
    assert verdict(certificate) == []


def _decimal(value, side):
    """Just past a ball, on that side."""
    return enclose(value * (1 + side * arb(10) ** -15), 20).upper


@needs_coq
@pytest.mark.parametrize("pair", PAIRS)
def test_each_rate_is_as_sharp_as_the_provers(pair):
    claims = []
    with precision(160):
        for (name, side), rates in _rates(made(pair).scope).items():
            sign, relation = (1, "<=") if side == "above" else (-1, ">=")
            for rate, n in ((rate, n) for rate in rates for n in (2, 3, 4, 5, 40, 1001)):
                if n >= rate.least and (value := rate.value(n)) > 0:
                    q = _decimal(rate.decay(n), 1) if rate.decay else 1
                    shape = re.sub(r"\bq\b", str(q), rate.shape)
                    bound = f"{_decimal(value, sign)}*({shape})/({shape.replace('d', str(n))})"
                    claims.append((f"{name} {relation} {bound}", n, n))
    assert len(claims) >= 14
    assert verdict(structs.replace(claiming(pair, *claims), witness=cases(pair, ()))) == []


def cases(pair, dimensions):
    witness = made(pair).witness
    return structs.replace(witness, cases=tuple(c for c in witness.cases if c.d in dimensions))


@needs_coq
@pytest.mark.parametrize(
    ("pair", "claim"),
    [
        # True at the cut-off, and false later on.
        ("parity", ("D3 >= 0.0001", 10, 10)),
        ("parity", ("D2 <= 100*0.7^d", 10, 10)),
        ("parity", ("D3 <= 100/(d*log(d)^0.5*1.001^d)", 10, 10)),
        ("parity", ("log(d) <= 10", 2, 2)),
        ("parity", ("D3 <= 1000*D2", 10, 10)),
        ("sine", ("D2 >= 0.01/sqrt(d)", 10, 10)),
        ("sine", ("D2 <= 1e9*DNTK", 10, 10)),
        ("own", ("D2 <= 100*0.8^d", 10, 10)),
        # False at the cut-off.
        ("parity", ("d^2 < 2^d", 4, 4)),
        ("parity", ("-1*D2 >= -0.5*D2", 4, 4)),
        ("parity", ("D3 >= 1000*1/(513*d^2 + 512*d + 1)", 2, 2)),
        ("sine", ("DH <= 0.02*d*exp(-(sqrt(d) - 1)^2/16)", 2, 2)),
        ("sine", ("DNTK <= DH", 4, 4)),
        # False in a case.
        ("parity", ("D3 > D2", 2, 13)),
        ("sine", ("DH <= 2^(-d/2)", 3, 5, "refuted")),
        ("own", ("D3 >= 1/d^(3/2)", 2, 2)),
    ],
)
def test_a_false_claim_fails(pair, claim):
    assert verdict(claiming(pair, claim)) == unconfirmed("claims[own.1]")


@needs_coq
@pytest.mark.parametrize("pair", ["parity", "sine", "own"])
def test_a_first_d_one_too_low_or_a_missing_case_fails(pair):
    true = next(c for c in made(pair).claims if c.is_own and c.just_below)
    text, first, cutoff = true.statement.partition(" for")[0], true.first_d, true.cutoff
    assert verdict(claiming(pair, (text, first - 1, cutoff))) == unconfirmed("claims[own.1]")
    gapped = cases(pair, range(first + 1, cutoff))
    assert verdict(structs.replace(claiming(pair, (text, first, cutoff)), witness=gapped)) == (
        unconfirmed("claims[own.1]")
    )


@needs_coq
def test_a_case_near_a_tie_is_worked_out_again():
    true = certsep.certify("depth", 20).quantities["two_layer"]
    above, below = (Decimal(f"{true.lower:.25e}") * (1 + x * Decimal("1e-24")) for x in (1, -1))
    close = certsep.certify("depth", "all", claims=[f"D2 <= {above}", f"D2 <= {below}"])
    assert [claim.first_d for claim in close.claims[-2:]] == [20, 21]
    assert verdict(close) == []


@needs_coq
@pytest.mark.parametrize("ends", [("0.8", "0.88"), ("0.8801", "0.9")])
def test_an_own_kappa_past_the_truth_fails(ends):
    wrong = {"kappa": certsep.Enclosure(*map(Decimal, ends))}
    moved = structs.replace(made("own"), quantities=wrong)
    assert verdict(moved) == unconfirmed("quantities.kappa")
