"""Written proofs: every printed number is read back and compared with the certificate."""

import decimal
import operator
import re
from decimal import Decimal

import pytest
from msgspec.structs import replace

from certsep import InputError
from certsep.format.decimals import EXACT
from certsep.reports.explain import explain

from .samples import COMMITTED, EVERY, ONE_D, ROOT, UNUSUAL, certify

FORMATS = ["text", "markdown", "latex"]
NUMBER = r"-?[0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]+)?"
RELATIONS = {"<=": operator.le, ">=": operator.ge, ">": operator.gt}
QUANTITIES = {
    "kappa": "kappa",
    "maximiser": "maximiser",
    "sigma": "sigma",
    "D2": "two_layer",
    "D2b": "two_layer_with_bias",
    "D3": "three_layer",
    "DH": "mmd",
    "P_d/sqrt(d)": "two_layer_closed_form",
    "gap(F)": "network_gap",
    "norm(F)": "path_norm",
    "-bstar": "best_bias",
}


def section(certificate, heading):
    parts = re.split(r"^(.+)\n-+\n", explain(certificate), flags=re.M)
    return parts[parts.index(heading) + 1]


def displayed(text):
    return re.findall(r"^    (.*)", text, re.M)


@pytest.mark.parametrize("name", [*ONE_D, "kappa"])
def test_bounds_are_the_files(name):
    found = {}
    for line in displayed(section(EVERY[name], "The bounds")):
        symbol, relation, number = line.split()
        found[QUANTITIES[symbol], relation] = Decimal(number)
    quantities = EVERY[name].quantities.items()
    lower = {(key, ">="): q.lower for key, q in quantities}
    assert found == lower | {(key, "<="): q.upper for key, q in quantities}


def follows(certificate, left, relation, right):
    """Whether one link of a printed chain follows from the file."""
    q = certificate.quantities
    known = {symbol: q[name] for symbol, name in QUANTITIES.items() if name in q}
    known |= {c.statement.split(" ", 2)[2]: c.threshold for c in certificate.claims if c.threshold}
    if (left, relation, right) in {("D2", "<=", "P_d/sqrt(d)"), ("D3", ">=", "gap(F)/norm(F)")}:
        return True
    if left == "gap(F)/norm(F)":
        product = EXACT.multiply(Decimal(right), q["path_norm"].upper)
        return relation == ">=" and product <= q["network_gap"].lower
    near, far = ("upper", "lower") if relation == "<=" else ("lower", "upper")
    return RELATIONS[relation](
        getattr(known[left], near) if left in known else Decimal(left),
        getattr(known[right], far) if right in known else Decimal(right),
    )


@pytest.mark.parametrize("name", ONE_D)
def test_every_link_of_every_chain_follows_from_the_file(name):
    certificate, stated = ONE_D[name], set()
    for line in displayed(section(certificate, "The claims")):
        terms = re.split(r" (<=|>=|>) ", line)
        for i in range(0, len(terms) - 2, 2):
            assert follows(certificate, *terms[i : i + 3]), line
        if not re.fullmatch(NUMBER, terms[0]) and not re.fullmatch(NUMBER, terms[-1]):
            stated.add(f"{terms[0]} {'>' if '>' in terms else terms[1]} {terms[-1]}")
    assert stated == {c.statement for c in certificate.claims if c.verdict == "proved"}


@pytest.mark.parametrize("name", ONE_D)
def test_the_conclusion_states_only_what_is_proved(name):
    text = section(ONE_D[name], "Conclusion")
    for claim in ONE_D[name].claims:
        assert (f"- {claim.statement}" in text) == (claim.verdict == "proved")
        if claim.factor is not None:
            assert Decimal(re.search(rf"D./D. >= ({NUMBER})", text)[1]) == claim.factor


@pytest.mark.parametrize("name", ["depth-11", "features-3", "depth-all", "features-all"])
def test_the_witness_is_exact(name):
    witness = COMMITTED[name].witness
    expected = []
    for w in [case.witness for case in witness.cases] if "all" in name else [witness]:
        rest = [w.clip, w.scaled_bias] if "depth" in name else [w.trough.lower, w.trough.upper]
        expected += [w.sigma.lower, w.sigma.upper, *rest]
    lines = displayed(section(COMMITTED[name], "The witness"))
    assert [Decimal(line.split(" = ")[1]) for line in lines] == expected


@pytest.mark.parametrize("name", COMMITTED)
def test_every_lemma_that_is_named_is_stated_and_proved(name):
    text = explain(COMMITTED[name])
    stated = set(re.findall(r"^(L[0-9]+)\. ", text, re.M))
    assert set(re.findall(r"\bL[0-9]+", text)) == stated
    assert {lemma for claim in COMMITTED[name].claims for lemma in claim.lemmas} <= stated
    proved = re.findall(r"### (L[0-9]+)", (ROOT / "docs/mathematics.md").read_text("utf-8"))
    assert stated <= set(proved)


def test_every_d_gives_the_cases_and_the_tail():
    text = " ".join(section(COMMITTED["depth-all"], "The claims").split())
    assert "At each d from 12 to 16" in text
    assert "(179/100)*kappa^16*sqrt(16) < 1/8" in text
    assert "None" not in text + explain(COMMITTED["features-all"])


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("depth-100", "1/(D2)^2 is of order 10^27."),
        ("depth-100", "1/(D3)^2 is of order between 10^1 and 10^8."),
        ("features-1000000000", "1/(DH)^2 is of order 10^1313942448."),
        ("zero", "1/(D2)^2 is of order 10^0 or more."),
        ("depth-all", "1/(D3)^2 is of order at most d^3."),
    ],
)
def test_sample_sizes(name, order):
    text = " ".join(section(EVERY[name], "Sample sizes").split())
    assert order in text
    assert "an order of magnitude, not a certified bound" in text


def test_a_long_kappa_is_shortened_outward():
    certificate = certify("kappa", None, 5000)
    text = section(certificate, "The bounds")
    lower, upper = (Decimal(line.split()[2]) for line in displayed(text)[:2])
    assert lower < certificate.quantities["kappa"].lower
    assert upper > certificate.quantities["kappa"].upper
    assert len(lower.as_tuple().digits) == 1200
    assert "rounded outward" in text


@pytest.mark.parametrize("name", EVERY)
def test_all_formats_are_ascii_and_hold_the_same_numbers(name):
    def numbers(format):
        text = explain(EVERY[name], format)
        assert text.isascii()
        assert text.replace("\n", "").isprintable()
        text = text.replace("\\allowbreak\n", "")
        text = re.sub(r" \\times 10\^\{(-?[0-9]+)\}", r"e\1", text).replace("e+", "e")
        return re.findall(r"[0-9]+\.[0-9]{4,}(?:e-?[0-9]+)?|[0-9]e-?[0-9]+", text)

    assert numbers("text") == numbers("markdown") == numbers("latex") != []


def test_the_order_of_claims_and_the_decimal_context_change_nothing():
    certificate = COMMITTED["features-1000000000"]
    expected = explain(certificate)
    with decimal.localcontext(prec=1, Emin=-1, Emax=1, traps=list(decimal.getcontext().traps)):
        assert explain(replace(certificate, claims=certificate.claims[::-1])) == expected


def test_other_settings_are_shown():
    assert "d = 20, x0 = 1/7, epsilon = 1/100" in section(UNUSUAL["settings"], "Conclusion")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("text", ["D3 > D2$\\input{x}$", "D3 > \x1b[2J", "D3 > [a](b)", "=1 > 2"])
def test_markup_in_a_statement_is_refused(format, text):
    certificate = COMMITTED["depth-12"]
    claims = tuple(replace(claim, statement=text) for claim in certificate.claims)
    with pytest.raises(InputError, match="statement") as error:
        explain(replace(certificate, claims=claims), format)
    assert str(error.value).isprintable()


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="text, markdown, latex, not 'csv'"):
        explain(COMMITTED["kappa"], "csv")
