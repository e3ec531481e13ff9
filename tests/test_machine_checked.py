"""The claims that `verify` says are proved in Coq are those that proofs/Statements.v states."""

import re
from fractions import Fraction
from pathlib import Path

import mpmath
import pytest

import certsep
from certsep.format.kinds import record
from certsep.format.limits import DEFAULT_EPSILON, DEFAULT_X0
from certsep.format.machine_checked import THEOREMS, coq_theorem
from certsep.format.scope import Scope
from certsep.inputs.parameters import of_kind

PROOFS = Path(__file__).parents[1] / "proofs"
RESULTS = dict(re.findall(r"Theorem (\w+) : (.*)\.", (PROOFS / "Theorems.v").read_text("utf-8")))
DEFINITIONS = {
    name: " ".join(body.split())
    for name, body in re.findall(
        r"Definition (\w+)(.*?)\.\n", (PROOFS / "Statements.v").read_text("utf-8"), re.DOTALL
    )
}
PAIRS = {"depth": "parity", "features": "sine"}
STANDARDS = [
    (kind, each)
    for kind in PAIRS
    for each in record(kind).theorems
    if each.id in THEOREMS.keys() - {"depth.ceiling"}
]


def ours(coq):
    """An expression of Statements.v, in the language of claims."""
    text = coq.replace("INR d", "d").replace("PI", "pi").replace("ln", "log")
    return re.sub(r"sqrt (\w+)", r"sqrt(\1)", text)


def value(coq, **names):
    text = re.sub(r"[0-9.]+", lambda number: f"mpf('{number[0]}')", ours(coq).replace("^", "**"))
    return eval(text, vars(mpmath) | names)


def bounds(definition, pair):
    """The statements that a definition joins. Lower bounds on D2 count the bias, so are on D2b."""
    found = re.findall(rf"(D\w)_at_(\w+) d \({pair} d s\) \((.*?)\)(?: /\\|\)$)", definition)
    for name, side, bound in found:
        name += "b" * (name == "D2" and side == "least")
        yield f"{name} {'<=' if side == 'most' else '>='} {ours(bound)}"


@pytest.mark.parametrize(("kind", "standard"), STANDARDS, ids=[each.id for _, each in STANDARDS])
def test_each_claim_is_what_coq_states(kind, standard):
    theorem, pair = THEOREMS[standard.id], PAIRS[kind]
    name, *first = RESULTS[theorem.name].split()
    definition = DEFINITIONS[name]
    if standard.separation:
        assert first == [str(theorem.first_d)]
        assert f"from first {pair}_width" in definition
        large, small = standard.statement.split(" > ")
        shape = rf"(\w+) < (\w+) /\\ {small}_at_most d \({pair} d s\) \1 /\\ {large}_at_least d \({pair} d s\) \2\)$"  # noqa: E501
        assert re.search(shape, definition)
        return
    assert f"from {theorem.first_d} {pair}_width" in definition
    scope = Scope(record(kind), of_kind(kind, "all"))
    with mpmath.workdps(50):

        def meaning(text):
            left, relation, right = re.split(" ([<>]=) ", text)
            at = [value(right, d=d, kappa=4 / mpmath.sqrt(27)) for d in map(mpmath.mpf, (2, 7, 90))]
            return scope.names[left], relation, [mpmath.nstr(x, 40) for x in at]

        assert meaning(standard.statement) in [meaning(text) for text in bounds(definition, pair)]


def test_the_ceiling_is_coqs():
    above, plane = (DEFINITIONS[RESULTS[x]] for x in THEOREMS["depth.ceiling"].name.split(" and "))
    shape = (
        r"from 3 .*D2_at_most d \(parity d s\) c -> D3_at_most d \(parity d s\) \((.*) \+ c\)\)$"
    )
    (standard,) = (each for each in record("depth").theorems if each.id == "depth.ceiling")
    stated = f"D3 <= {ours(re.search(shape, above)[1])} + D2"
    assert stated.replace(" ", "") == standard.statement.replace(" ", "")
    assert "D2_at_least 2 (parity 2 s) v /\\ D3_at_most 2 (parity 2 s) v" in plane


def test_kappa_is_coqs():
    assert RESULTS[THEOREMS["kappa.maximum"].name.split()[0]] == "kappa_maximum"
    assert "Rabs (cos x * sin (2 * x)) <= kappa" in DEFINITIONS["kappa_maximum"]
    with mpmath.workdps(60):
        assert value(DEFINITIONS["kappa"].partition(":=")[2].strip()) in certsep.kappa()


@pytest.mark.parametrize("kind", PAIRS)
@pytest.mark.parametrize("d", [2, 30])
def test_the_widths_are_coqs(kind, d):
    assert Fraction(1, 8) == DEFAULT_X0 == DEFAULT_EPSILON
    left, right = DEFINITIONS[f"{PAIRS[kind]}_width"].partition("/\\ ")[2].split(" = ")
    with mpmath.workdps(60):
        ends = certsep.to_mpmath(certsep.certify(kind, d).quantities["sigma"])
        below, above = (value(f"({left}) - ({right})", d=mpmath.mpf(d), sigma=s) for s in ends)
    assert below > 0 > above


def test_every_listed_claim_is_tested():
    assert set(THEOREMS) == {"kappa.maximum", "depth.ceiling", *(each.id for _, each in STANDARDS)}


def test_verify_and_explain_name_the_theorem():
    certificate = certsep.certify("depth", 3)
    assert sum("Coq" in line for line in certsep.verify(certificate).findings) == 3
    assert "depth_separation_holds" in certsep.explain(certificate)


@pytest.mark.parametrize(
    ("d", "options"),
    [
        (2, {}),
        (20, {"x0": "1/9"}),
        (20, {"sigma": "0.01"}),
        (20, {"c_minus": -0.1}),
        (20, {"centres": "-3,-1,1,3"}),
    ],
)
def test_other_parameters_have_no_theorem(d, options):
    certificate = certsep.certify("depth", d, claims="D3 > D2", **options)
    for name in ("depth.separation", "own.1"):
        assert coq_theorem(certificate, certificate.claim(name)) is None
