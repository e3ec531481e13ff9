"""Coq proves true files, and fails false ones by itself: no test here asks the checker first."""

import ast
import operator
import random
from decimal import Decimal
from fractions import Fraction

import pytest
from msgspec import structs

import certsep
from certsep.format.decimals import upward

from .support import ROOT, needs_coq, sample, unconfirmed, verdict, with_claims, written

pytestmark = needs_coq
SUMS = upward(200)
QUANTITIES = {
    "kappa": "kappa maximiser",
    "depth": "sigma two_layer two_layer_closed_form three_layer network_gap path_norm",
    "features": "sigma two_layer two_layer_with_bias best_bias mmd ntk",
    "parity neuron": "value principal_value",
    "far neuron": "value principal_value",
    "sine neuron": "value principal_value",
    "parity network": "gap path_norm path_norm_without_bias",
    "sine network": "gap",
    "own neuron": "value principal_value",
    "own network": "gap",
    "parity gelu": "gap",
    "own tanh": "gap",
    "sine silu": "gap",
}


@pytest.mark.parametrize(
    "path", sorted((ROOT / "certificates").glob("*.json")), ids=lambda p: p.stem
)
def test_every_shipped_certificate_up_to_d_1000(path):
    certificate = certsep.load(path)
    if certificate.d != "all" and (certificate.d or 0) > 1000:
        assert written(certificate).left
    else:
        assert verdict(certificate) == []


@pytest.mark.parametrize("name", QUANTITIES)
def test_a_sample_is_proved(name):
    assert set(sample(name).quantities) - set(QUANTITIES[name].split()) <= {
        "sigma",
        "path_norm",
        "path_norm_without_bias",
    }
    assert verdict(sample(name)) == []


@pytest.mark.parametrize("side", ["lower", "upper"])
@pytest.mark.parametrize(
    ("name", "quantity"), [(name, each) for name in QUANTITIES for each in QUANTITIES[name].split()]
)
def test_an_end_past_the_truth_fails(name, quantity, side):
    true = sample(name).quantities[quantity]
    width = SUMS.subtract(true.upper, true.lower)
    nudge = SUMS.divide(width, 100)
    ends = SUMS.add(true.upper, nudge), SUMS.add(true.upper, width)
    if side == "upper":
        ends = SUMS.subtract(true.lower, width), SUMS.subtract(true.lower, nudge)
    moved = {**sample(name).quantities, quantity: certsep.Enclosure(*ends)}
    false = structs.replace(sample(name), quantities=moved)
    assert verdict(false) == unconfirmed(f"quantities.{quantity}")


def test_own_claims_as_the_prover_decides_them():
    claims = [
        *("1/3 + 1/6 <= 0.5", "1/3 + 1/6 < 0.5", "sigma*10 >= 1", "sigma > 0.1", "b^-2 <= 100/9"),
        *("(-2)^d < -7", "2^(1/2) > sqrt(2) - 1e-20", "abs(value) >= 1e-100000", "power >= 1"),
        *("log(exp(pi)) < 3.2", "kappa^d < 0.4", "value + 1/3 - 1/3 < 1", "1e-1000 >= 10^-1000"),
        *("value < value", "abs(c_minus - 1) <= 1", "principal_value < 1e9999999"),
        *("value + 1e-9999999999 > -2.50e999999", "-1e-100000 <= -10e-100001"),
    ]
    made = certsep.certify_integral("parity", 3, [1, -2, 2], "0.3", sigma="0.1", claims=claims)
    assert {claim.verdict for claim in made.claims} == {"proved", "refuted", "undecided"}
    assert verdict(made) == []


@pytest.mark.parametrize(
    "claim",
    [
        ("1/3 + 1/6 < 0.5", "proved"),
        ("1/3 + 1/6 <= 0.5", "refuted"),
        ("path_norm >= 1e3", "proved"),
        ("path_norm > 1", "refuted"),
        ("1.0000001e-100000 <= 1e-100000", "proved"),
        # In Coq's real numbers these have the value 0 or 1, but they mean nothing in a claim.
        ("1/(d - 2) <= 1", "proved"),
        ("0^-1 <= 1", "proved"),
        ("sqrt(-d) <= 1", "proved"),
        ("log(-d) <= 1", "proved"),
        ("(-d)^0.5 <= 2", "proved"),
    ],
)
def test_a_false_or_meaningless_claim_fails(claim):
    assert verdict(with_claims(sample("parity network"), claim)) == unconfirmed("claims[own.1]")


@pytest.mark.parametrize(
    ("claim_id", "field", "false"),
    [
        ("depth.separation", "factor", lambda factor: factor * Decimal("1.01")),
        ("theorem4.two_layer", "threshold", lambda b: certsep.Enclosure(b.upper, b.upper * 2)),
        ("theorem4.paper_network", "left", lambda b: certsep.Enclosure(b.lower / 2, b.lower / 2)),
    ],
)
def test_a_false_number_in_a_claim_fails(claim_id, field, false):
    claim = sample("depth").claim(claim_id)
    claim = structs.replace(claim, **{field: false(getattr(claim, field))})
    assert verdict(structs.replace(sample("depth"), claims=(claim,))) == unconfirmed(
        f"claims[{claim_id}]"
    )


def value_in_python(tree):
    """The exact value, by Python's own reading of the text."""
    match tree:
        case ast.Constant(value):
            return Fraction(value)
        case ast.UnaryOp(_, operand):
            return -value_in_python(operand)
        case ast.Call(_, [operand]):
            return abs(value_in_python(operand))
    operation = {"Mult": "mul", "Div": "truediv"}.get(name := type(tree.op).__name__, name.lower())
    return getattr(operator, operation)(value_in_python(tree.left), value_in_python(tree.right))


def test_coq_reads_a_formula_as_python_does():
    draw = random.Random(0).choice

    def formula(depth):
        if not depth:
            return draw(["2", "3", "7", "-5", "2**-2", "-3**2", "2**3**2", "(2**3)**2", "(-2)**3"])
        text = formula(depth - 1) + draw(["+", "-", "*", "/"]) + formula(draw(range(depth)))
        return draw(["{}", "{}", "({})", "-({})", "abs({})", "({})**2"]).format(text)

    claims = []
    for text in (formula(3) for _ in range(40)):
        value = value_in_python(ast.parse(text, mode="eval").body)
        claims += [(f"{text} <= {value}", "proved"), (f"{text} < {value}", "refuted")]
    assert verdict(with_claims(sample("parity network"), *claims)) == []


@pytest.mark.parametrize(
    ("d", "theta", "b", "sigma", "leak"),
    [
        (1, [-1], "-0.2", "0.01", "-1/2"),
        (1, [1], "0", "10", "-1"),  # exactly 0
        (1, [1], "3", "0.01", "0"),  # about 1e-4893
        (3, [1, 2, 2], "-1000", "10", "3"),
        (5, "diagonal", "0", None, "0"),  # exactly 0
        (5, "e1", "0.1", None, "0"),  # exactly 0
        (24, "diagonal", "100", "0.01", "0"),  # about 1e-18600000
        (24, list(range(1, 25)), "-0.3", "10", "0"),
        (100, "diagonal", "0.1", None, "0"),
    ],
)
def test_a_neuron_on_the_parity_pair(d, theta, b, sigma, leak):
    assert verdict(certsep.certify_integral("parity", d, theta, b, sigma=sigma, c_minus=leak)) == []


@pytest.mark.parametrize("pair", ["parity", "sine"])
@pytest.mark.parametrize(
    ("theta", "b", "w"),
    [
        ([[2], [-1], [0]], [0.5, -0.25, 1], [1, 3, 2]),
        ([[1, 2, 3], [3, 6, 9], [0, 0, 0]], [1, 3, -1], [3, -1, 1]),  # They cancel.
        ([[1, 2, 3], [-1, 3, 2], [1, 1, 1], [1, 1, 1]], [1, -1, 0, 1e6], [1, 1, 1, 1]),
        ([[1e-30, 2e-30], [1e30, 3e30]], [1e-30, 1e30], [1e30, 1e-30]),
    ],
    ids=["d = 1", "cancelling", "a dead neuron", "scales"],
)
def test_a_network(pair, theta, b, w):
    assert verdict(certsep.certify_network(pair, certsep.Network(theta, b, w=w))) == []


def test_a_gap_that_nearly_cancels_is_not_zero():
    network = certsep.Network([[1, 2, 3], [3, 6, 9]], [1, 3 + 2**-40], w=[3, -1])
    true = certsep.certify_network("parity", network)
    zero = {**true.quantities, "gap": certsep.Enclosure(Decimal(0), Decimal(0))}
    assert verdict(true) == []
    assert verdict(structs.replace(true, quantities=zero)) == unconfirmed("quantities.gap")
