"""The printed statement says what the file says, and no plan can change it. These need no Coq."""

import json
import re
from decimal import Decimal
from fractions import Fraction

import pytest
from msgspec import defstruct, structs

import certsep
from certsep.reports.coq.plans import plan
from certsep.reports.coq.steps import Array, Earlier, Nat, Plan, Step
from certsep.reports.coq.theorem import theorem

from .support import NETWORK, ROOT, SAMPLES, sample, with_claims, with_parameters, written

END = "(* Coq checks the rest"


def said(certificate):
    text = written(certificate).text
    return " ".join(text[text.index("R_scope.") + 8 : text.index(END)].split())


def test_a_network_reads_as_its_file():
    made = certsep.certify_network("parity", NETWORK, sigma="1/5", c_minus="-0.1", digits=3)
    made = with_claims(made, ("abs(gap)/d < path_norm^-2", "refuted"), ("gap > 0", "undecided"))
    ends = {
        "sigma": "0.19 0.21",
        "gap": "-3e-7 0",
        "path_norm": "1 2e9",
        "path_norm_without_bias": "3 4",
    }
    stated = {name: certsep.Enclosure(*map(Decimal, both.split())) for name, both in ends.items()}
    net = "(network2 rows (-2 # 1))"
    assert said(structs.replace(made, quantities=stated)) == (
        "Definition rows := ([(1 # 1, [1 # 1; -2 # 1], 1 # 4); (-3 # 4, [1 # 2; 3 # 1], -1 # 1); "
        "(5 # 1, [0 # 1; 0 # 1], 2 # 1)])%Q. "
        "Definition statement : Prop := let d := 2%nat in let c_minus := Q2R (-1 # 10) in "
        r"exists sigma : R, sigma = Q2R (1 # 5) /\ 0.19 <= sigma <= 0.21 /\ "
        rf"exists network_gap : R, gap d (parity d sigma) (leaky2 c_minus {net}) network_gap /\ "
        r"(-3e-7) <= network_gap <= 0 /\ "
        rf"exists path_norm : R, norm2_with_bias {net} = path_norm /\ 1 <= path_norm <= 2e+9 /\ "
        rf"exists plain_norm : R, norm2 {net} = plain_norm /\ 3 <= plain_norm <= 4 /\ "
        "(* claims[own.1] *) ~ (Rabs network_gap / (INR d) < path_norm ** (- 2))."
    )


@pytest.mark.parametrize("name", SAMPLES)
def test_the_statement_quotes_every_decimal(name):
    file, text = json.loads(sample(name).to_json()), said(sample(name))
    sides = [
        claim[side] for claim in file["claims"] for side in ("left", "threshold") if side in claim
    ]
    quoted = re.findall(r"\(?(-?[\d.]+(?:e[-+]\d+)?)\)? <= [^<>\\]+ <= \(?(-?[\d.e+-]*\d)", text)
    stated = [(each["lower"], each["upper"]) for each in [*file["quantities"].values(), *sides]]
    assert sorted(quoted) == sorted(stated)
    assert all(f">= {claim['factor']} * " in text for claim in file["claims"] if "factor" in claim)
    assert text.count("(* claims[") == len(file["claims"])
    assert written(sample(name)).left == []


@pytest.mark.parametrize(
    ("name", "field", "value", "words"),
    [
        ("depth", "d", 17, "let d := 17%nat in"),
        ("depth", "x0", Fraction(1, 9), "let x0 := Q2R (1 # 9) in"),
        ("depth", "epsilon", Fraction(1, 7), "let epsilon := Q2R (1 # 7) in"),
        ("depth", "sigma", Fraction(2, 7), "sigma = Q2R (2 # 7)"),
        ("depth", "c_minus", Fraction(-1, 3), "let c_minus := Q2R (-1 # 3) in"),
        ("features", "ell", Fraction(5, 3), "ell = Q2R (5 # 3)"),
        ("parity neuron", "pair", "sine", "(sine_at ell d sigma)"),
        ("parity neuron", "b", Fraction(-1, 7), "let b := Q2R (-1 # 7) in"),
        ("parity neuron", "theta", "diagonal", "coordinates := (repeat 1 3)%Q"),
        ("parity neuron", "theta", "e1", "coordinates := (1 :: repeat 0 2)%Q"),
    ],
)
def test_each_parameter_reaches_the_statement(name, field, value, words):
    assert words not in said(sample(name))
    assert words in said(with_parameters(sample(name), **{field: value}))


def extended(part, value):
    """The same part of a file, in a format that has one more field."""
    later = defstruct("Later", [("novel", int, 0)], bases=(type(part),), kw_only=True, frozen=True)
    return later(**structs.asdict(part), novel=value)


def test_an_unknown_field_is_named_and_never_taken_for_its_default():
    network = sample("parity network")
    given, weights = network.parameters, network.parameters.weights
    for value in (0, 1):
        for where, changed in {
            "novel": extended(network, value),
            "parameters.novel": structs.replace(network, parameters=extended(given, value)),
            "parameters.weights.novel": with_parameters(network, weights=extended(weights, value)),
        }.items():
            assert written(changed)[::2] == (("", [where]) if value else written(network)[::2])


def test_an_unknown_quantity_or_claim_is_named():
    network = with_claims(sample("parity network"), ("novel > 0", "proved"), ("gap < 9", "proved"))
    first, second = network.claims
    changed = structs.replace(
        network,
        quantities={**network.quantities, "novel": network.quantities["gap"]},
        claims=(first, extended(second, 1)),
    )
    assert written(changed).left == ["quantities.novel", "claims[own.1]", "claims[own.2]"]
    assert "NOT COVERED: quantities.novel, claims[own.1], claims[own.2]" in written(changed).text


def test_no_text_of_a_file_reaches_coq():
    text = "*) Axiom oops : False. (*"
    made = with_claims(sample("parity network"), ("gap < 9", "proved"))
    claim = structs.replace(made.claims[0], id=text, lemmas=(text,))
    made = structs.replace(made, claims=(claim,), name=text, certsep_version=text)
    assert "gap < 9" in said(made)
    assert "oops" not in written(made).text


@pytest.mark.parametrize(
    "step",
    [
        Step("Digits.Constants. Axiom oops : False", "kappa", 99),
        Step("Digits.Constants", "kappa'. Abort. Definition x := 0", 99),
        Step("Digits.Constants", "kappa", "99). Axiom oops : (False"),
        *(
            Step("Digits.Constants", "kappa", 99, (argument,))
            for argument in ("0. Abort", 0.5, [(1, "x")], Nat("1"), Earlier("a b"), Array("a. b"))
        ),
    ],
)
def test_a_plan_holds_only_numbers_and_names(step):
    with pytest.raises((ValueError, TypeError)):
        theorem(sample("kappa"), Plan({"kappa": step}, 99))


def test_what_a_plan_leaves_out_is_named():
    whole = plan(sample("kappa"))
    part = Plan({"kappa": whole.steps["kappa"]}, whole.bits)
    assert theorem(sample("kappa"), part).left == ["quantities.maximiser", "claims[kappa.maximum]"]
    assert len(theorem(sample("kappa"), Plan({}, 99)).left) == 3


def test_explain_prints_the_theorem():
    path = ROOT / "certificates/kappa.json"
    assert certsep.explain(path, "coq") == written(certsep.load(path)).text
    with pytest.raises(certsep.InputError, match=r"does not cover quantities\.sigma"):
        certsep.explain(ROOT / "certificates/depth-1000000.json", "coq")
