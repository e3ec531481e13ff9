"""Written proofs: every printed number is read back and compared with the certificate."""

import decimal
import math
import re
from decimal import Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path

import mpmath
import numpy as np
import pytest
from msgspec.structs import replace

import certsep
from certsep import Enclosure, InputError, RejectedError, lemmas
from certsep.cli import run
from certsep.format import kinds, machine_checked
from certsep.format.expressions import RELATIONS, parse
from certsep.reports.proof import selection, wording
from certsep.reports.proof.bounds import Accepted
from certsep.reports.proof.citing import mentioned
from certsep.reports.proof.explain import explain
from certsep.reports.prose.markup import prose

from .latex import NARROW_ARTICLE, TWO_COLUMNS, compile_cleanly, needs_latex
from .own_samples import FACTORS, network

ROOT = Path(__file__).parents[2]
NUMBER = r"-?[0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]+)?"
LONG_SUM = " + ".join(f"{k}.{'1234567' * 2}*two_layer_closed_form" for k in range(1, 7))
OWN = [
    "D2 <= 1e-10",
    "D3 > 0.1",
    "1/3 + 1/3 <= 2/3",
    "D3 <= sqrt(5)/d",
    f"sqrt({LONG_SUM})^(1/({LONG_SUM})) > -{'9' * 300}/7",
    f"{'abs(log(' * 14}path_norm{'))' * 14} >= 0",
    f"{'-' * 14}D2{'/d' * 14} > 0",
]
WEIGHTS = np.random.default_rng(1).normal(size=(6, 3))


def committed(name):
    return lambda: certsep.load(ROOT / "certificates" / f"{name}.json")


def loosened():
    """Every bound is so wide that no claim is decided."""
    certificate, wide = made("depth"), Enclosure(Decimal(0), Decimal("1e999999999"))
    claims = tuple(
        replace(claim, verdict="undecided", factor=None, left=None, threshold=None)
        for claim in certificate.claims
    )
    return replace(
        certificate, quantities=dict.fromkeys(certificate.quantities, wide), claims=claims
    )


def barely_separated():
    """D₃'s lower bound exceeds D₂'s upper bound only in the 25th digit."""
    certificate = made("depth")
    two, three = certificate.quantities["two_layer"], certificate.quantities["three_layer"]
    close = {
        "two_layer": Enclosure(two.lower, Decimal("1.111111111111111111111111e-8")),
        "three_layer": Enclosure(Decimal("1.111111111111111111111112e-8"), three.upper),
    }
    claims = tuple(
        replace(c, factor=Decimal(1)) if c.factor else replace(c, verdict="undecided")
        for c in certificate.claims
    )
    return replace(certificate, quantities=certificate.quantities | close, claims=claims)


def out_of_reach():
    wide = certsep.Network(np.arange(28).reshape(2, 14), [0, 1], W=[[1, -2]], W0=[1], w=[1])
    with pytest.warns(certsep.OutOfReachWarning):
        return certsep.certify_network("parity", wide, claims="abs(gap) < 100")


MAKERS = {
    "kappa": committed("kappa"),
    "depth": committed("depth-100"),
    "witness": committed("depth-12"),
    "odd": committed("depth-11"),
    "plane": committed("depth-2"),
    "far": committed("features-1000000000"),
    "depth-all": committed("depth-all"),
    "features-all": committed("features-all"),
    "released": lambda: certsep.load(ROOT / "tests/released/certsep-1/depth-all.json"),
    "loose": loosened,
    "close": barely_separated,
    "own": lambda: certsep.certify("depth", 11, claims=OWN),
    "own-all": lambda: certsep.certify("depth", "all", claims=["D3 >= 1000*D2", "D2 >= 1"]),
    "digits": lambda: certsep.certify("features", 13, 1000),
    "leaky": lambda: certsep.certify("features", 4, sigma="10", ell="1/7", c_minus="-0.01"),
    "settings": lambda: certsep.certify("depth", 20, x0="1/7", epsilon="0.01"),
    "leaky-odd": lambda: certsep.certify("depth", 1003, c_minus="-1/5"),
    "leaky-plane": lambda: certsep.certify("depth", 2, c_minus="-1/2"),
    "factor": lambda: certsep.certify("depth", 21, **FACTORS[0], claims="D2 <= kappa^d"),
    "factor-kappa": lambda: certsep.certify("kappa", **FACTORS[1]),
    "factor-all": lambda: certsep.certify("depth", "all", **FACTORS[1]),
    "smooth": lambda: certsep.certify_network(
        "parity", certsep.Network([[1, 2]], [1], w=[1], activation="gelu"), also="D2", **FACTORS[0]
    ),
    "deep": lambda: certsep.certify_network("parity", network(1, 3, layers=4), claims="gap < 9"),
    "noisy": lambda: certsep.certify("depth", 31, sigma=3),
    "tangent": lambda: certsep.certify(
        "features", 9, claims=["D2 > DNTK", "DNTK >= DH"], c_minus=0
    ),
    "tangent-far": lambda: certsep.certify("features", 10**6, also="DNTK"),
    "shallow": lambda: certsep.certify("features", 3, sigma=9, ell="1/7", c_minus="-0.5"),
    "integral": lambda: certsep.certify_integral(
        "sine", 600, [(-7) ** (k % 60) for k in range(600)], "0.5", sigma=9, claims="value < 1"
    ),
    "power": lambda: certsep.certify_integral("parity", 3, b="1/3", power=2, c_minus=2),
    "two-layer": lambda: certsep.certify_network(
        "sine", certsep.Network.from_layers([(WEIGHTS, WEIGHTS[:, 0]), (WEIGHTS.T[1:2], [0.0])])
    ),
    "three-layer": lambda: certsep.certify_network(
        "parity", certsep.paper_network(2), also="D2,D3", name="é $x$ 模"
    ),
    "out-of-reach": out_of_reach,
}
EVERY_D = ["depth-all", "features-all", "released", "own-all", "factor-all"]
ONE_D = [name for name in MAKERS if name not in EVERY_D]


@cache
def made(name):
    return MAKERS[name]()


@cache
def accepted(name):
    verification = certsep.verify(made(name))
    assert verification.accepted, verification.problems
    return Accepted(made(name), verification.lemmas, verification.working)


@cache
def proof(name, format="text", **options):
    return explain(accepted(name), format, **options)


def section(name, heading):
    parts = re.split(r"^(.+)\n-+\n", proof(name), flags=re.M)
    return parts[parts.index(heading) + 1] if heading in parts else ""


def flat(text):
    return " ".join(text.split())


def displayed(text):
    return [flat(line) for line in re.findall(r"^    \S.*(?:\n {8}.*)*", text, re.M)]


def quantity(certificate, name):
    names = {each.symbol: each.name for each in certificate.scope.kind.quantities}
    return certificate.quantities[names.get(name, name)]


def test_the_samples_hold_every_kind():
    assert {made(name).kind for name in MAKERS} == set(kinds.NAMES)


@pytest.mark.parametrize("name", ONE_D)
def test_bounds_are_the_files(name):
    found = [line.split() for line in displayed(section(name, "The bounds").partition("Proof.")[0])]
    assert len(found) == 2 * len(made(name).quantities)
    for symbol, relation, number in found:
        bounds = quantity(made(name), symbol)
        assert Decimal(number) == {">=": bounds.lower, "<=": bounds.upper}[relation]


@pytest.mark.parametrize("name", [name for name in ONE_D if "kappa" not in name])
def test_every_chain_follows_from_the_file_and_decides_its_claim(name):
    certificate = made(name)
    theorems = re.split(r"^Theorem\. `(.*)`, (.*)", section(name, "The claims"), flags=re.M)[1:]
    decided = {c.id: c.verdict for c in certificate.claims if c.verdict != "undecided"}
    assert dict(zip(theorems[::3], theorems[1::3], strict=True)) == decided
    for claim_id, text in zip(theorems[::3], theorems[2::3], strict=True):
        claim, chains = certificate.claim(claim_id), displayed(text.partition("QED")[0])
        if not chains:
            lemma = certificate.scope.lemma_stating(claim.statement, claim.verdict)
            assert (f"follows from L{lemma}" if lemma else "exactly: 2/3 and 2/3") in flat(text)
            continue
        (chain,), tree = chains, parse(claim.statement)
        terms = re.split(r" ([<>]=?) ", chain)
        ends = parse(f"{terms[0]} < {terms[-1]}")
        assert (ends.left, ends.right) == (tree.left, tree.right)
        points = [Enclosure(t, t) if re.fullmatch(NUMBER, t) else None for t in terms[::2]]
        for index, stated in ((0, claim.left), (-1, claim.threshold)):
            if points[index] is None:
                points[index] = quantity(certificate, terms[index]) if stated is None else stated
        for left, relation, right in zip(points, terms[1::2], points[1:], strict=False):
            worst = (left.upper, right.lower) if relation[0] == "<" else (left.lower, right.upper)
            assert RELATIONS[relation](*worst), chain
        overall = min(terms[1::2], key=len)
        assert {relation[0] for relation in terms[1::2]} == {overall[0]}
        negation = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}[tree.relation]
        assert overall == (tree.relation if claim.verdict == "proved" else negation)


@pytest.mark.parametrize("name", [name for name in MAKERS if "kappa" not in name])
def test_the_conclusion_states_only_what_is_proved(name):
    certificate, stated = made(name), {"proved": [], "refuted": [], "undecided": []}
    for line in map(flat, section(name, "Conclusion").split("\n- ")[1:]):
        if line.endswith("it is undecided."):
            stated["undecided"].append(line.split("`")[1])
            continue
        verdict = "refuted" if line.startswith("It is false that ") else "proved"
        text, _, factor = line.removeprefix("It is false that ")[:-1].partition(", with ")
        text, _, first = text.partition(" for all d >= ")
        stated[verdict].append((parse(text), first, factor and Decimal(factor.split()[-1])))
    for claim in certificate.claims:
        text, _, first = claim.statement.partition(" for all d >= ")
        entry = (
            claim.id if claim.verdict == "undecided" else (parse(text), first, claim.factor or "")
        )
        stated[claim.verdict].remove(entry)
    assert not any(stated.values())


@pytest.mark.parametrize("name", ["depth", "far", "features-all"])
def test_the_witness_is_exact(name):
    witness, expected = made(name).witness, []
    for w in [case.witness for case in witness.cases] if "all" in name else [witness]:
        rest = [w.clip, w.scaled_bias, w.neuron_bias] if name == "depth" else []
        rest = rest or [w.trough.lower, w.trough.upper, w.bias]
        expected += [number for number in rest if number is not None]
    found = re.findall(rf"\b(?:a|beta|b|b_1|b_2) = ({NUMBER})", flat(section(name, "The witness")))
    assert list(map(Decimal, found)) == expected != []


def test_a_networks_weights_are_exact():
    lines = dict(line.split(" = ", 1) for line in displayed(section("two-layer", "The setting")))
    rows = [[Fraction(x) for x in lines[f"theta_{j}"][1:-1].split(", ")] for j in range(1, 7)]
    assert rows == [list(map(Fraction, row)) for row in WEIGHTS]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("settings", "d = 20, x0 = 1/7 and epsilon = 0.01"),
        ("settings", "sigma = sigma_d of L2"),
        ("leaky", "sigma = 10, ell = 1/7 and c_minus = -0.01"),
        ("far", "ell = sqrt(d)"),
        ("power", "The pair is the parity pair."),
        ("power", "b = 1/3, power = 2 and c_minus = 2"),
        ("integral", "... 600 entries in all)"),
    ],
)
def test_the_setting_is_shown(name, words):
    assert words in flat(section(name, "The setting"))


@pytest.mark.parametrize("name", MAKERS)
def test_every_lemma_that_is_used_or_named_is_stated_and_proved(name):
    text = proof(name)
    stated = re.findall(r"^L([0-9]+)\. .*\n~+$", text, re.M)
    assert set(re.findall(r"\bL([0-9]+)", text)) == set(stated)
    assert set().union(*accepted(name).lemmas.values()) <= set(map(int, stated))
    assert section(name, "Lemmas").count("\nProof.") == len(stated)
    assert not re.search(r"\.(md|py|json|v)\b|docs/|= None", text)
    brief = proof(name, brief=True)
    lemmas_, rest = brief.partition("\nWhat stays trusted\n")[::2]
    cited = re.findall(r"^L([0-9]+)\. .*\n~+$", brief, re.M)
    assert set(re.findall(r"\bL([0-9]+)", lemmas_)) == set(cited)
    assert set().union(*accepted(name).lemmas.values()) <= {
        *map(int, cited + re.findall(r"\bL([0-9]+)", rest))
    }
    assert brief.count("\nProof.") == text.count("\nProof.") - len(stated)


def test_a_quantity_is_explained_only_by_the_lemmas_that_were_used():
    assert "L31" not in proof("depth")
    assert "by L31.2 for the leak" in flat(proof("leaky"))


def test_the_wording_names_real_lemmas_and_definitions():
    texts = [*(rule.words for rule in wording.RULES.values()), *wording.RATES.values()]
    texts += [text for each in wording.EVALUATED.values() for text in each]
    assert mentioned([*map(prose, texts)]) <= set(lemmas.numbers())
    assert selection.NEEDED_BY.keys() == lemmas.definitions().keys()


def calculated(formula, known):
    """What a calculator makes of a printed formula, from the printed numbers."""
    for name in sorted(known, key=len, reverse=True):
        formula = re.sub(
            rf"(?<![\w.]){re.escape(name)}(?!\w)", f"<{list(known).index(name)}>", formula
        )
    formula = re.sub(r"<(\d+)>", lambda found: f"values[{found[1]}]", formula).replace("^", "**")
    return eval(formula, {"sqrt": mpmath.sqrt, "log": mpmath.log, "values": [*known.values()]})


def printed_steps(text, parameters):
    """Each step's formula, the numbers before it, its relation and its result."""
    known = {"d": parameters.d, "c": mpmath.mpf(float(getattr(parameters, "c_minus", 0)))}
    before = ""
    for block in map(flat, text.replace("\nQED", "").split("\n\n")):
        found = re.fullmatch(
            rf"(\S+) (=|>=|<=) (.+) (?:in \[({NUMBER}), ({NUMBER})\]|.= ({NUMBER}))", block
        )
        if found and not re.search("[<>]", found[3]):
            name, relation, formula, _, upper, bound = found.groups()
            pairs = re.findall(
                rf"(\S+) (?:[=~] ({NUMBER})|in \[({NUMBER}), ({NUMBER})\])(?=,| and)", before
            )
            end = 2 if relation == ">=" else 3
            known |= {pair[0]: mpmath.mpf(pair[1] or pair[end]) for pair in pairs}
            result = mpmath.mpf(bound or upper)
            yield formula, dict(known), result
            known[name] = result
        before = block


def test_a_calculator_gets_each_step_from_the_printed_numbers():
    seen = set()
    for name in (name for name in ONE_D if "kappa" not in name and name != "loose"):
        text = section(name, "The bounds").partition("Proof.")[2]
        steps = {id(s): s for each in accepted(name).working.steps.values() for s in each}
        seen |= {step.rule for step in steps.values()}
        found = list(printed_steps(text, made(name).parameters))
        assert len(found) == len(re.findall(r",\s+so\n", text)) + len(
            re.findall(r":\n\n {6}\S", text)
        )
        for formula, known, result in found:
            assert mpmath.almosteq(calculated(formula, known), result, 1e-4, 0), (name, formula)
    rare = {"no bias", "beta function", "paper's network", "L41", "L20, leaky", "L41, leaky"}
    assert {rule for rule in wording.RULES if "times the norm" not in rule} - seen <= rare


@pytest.mark.parametrize("name", ["witness", "depth"])
def test_the_numbers_that_decide_the_separation_are_what_the_proof_defines(name):
    text, d = flat(proof(name, claim="depth.separation", brief=True)), made(name).d
    known = {key: float(x) for key, x in re.findall(rf"(\S+) [=~] ({NUMBER})(?=[,.] | and)", text)}
    sigma, z = known["sigma"], 1 / (8 * known["sigma"])
    assert z * z / 2 + math.log(z) == pytest.approx(math.log(8 * d / (2 * math.pi) ** 0.5), 1e-5)
    u = np.linspace(1e-9, 60, 60_001)
    waves = (np.sin(u) * np.cos(u / 2)) ** d * np.exp(-d * (sigma * u) ** 2 / 2) / u**2
    expected = {"Y": 2 / math.pi * waves.sum() * (u[1] - u[0])}
    if name == "witness":
        weights = made(name).witness.network
        theta, b, row = (np.array(x, float) for x in (weights.theta, weights.b, weights.W[0]))
        expected["norm(f)"] = abs(row) @ np.hypot(np.linalg.norm(theta, axis=1), b)
        assert "theta_2..12 = the row before, rotated to the right" in text
        assert all((np.roll(theta[0], j) == theta[j]).all() for j in range(12))
    else:
        a, ramp = known["a"], lambda z: z * mpmath.ncdf(z) + mpmath.npdf(z)
        expected |= {"p_k": math.comb(98, 49) / 4**49, "S": 2 * math.hypot(1, a)}
        expected["delta"] = sigma * float(sum(ramp((a - c) / sigma) for c in (0.5, 1.5))) / 2
    assert {key: known[key] for key in expected} == pytest.approx(expected, 1e-4)


@pytest.mark.parametrize("brief", [True, False])
@pytest.mark.parametrize("name", ["witness", "depth"])
def test_one_claim_has_only_what_it_uses(name, brief):
    text = flat(proof(name, claim="depth.separation", brief=brief))
    for unused in (
        "sine pair",
        "Lambda",
        "DH",
        "D2b",
        "network_gap",
        "path_norm",
        "L11",
        "L13",
        "`clip`",
    ):
        assert unused not in text
    assert text.count("Theorem.") == 1
    assert ("2^(-144)" in text) == (name == "witness" and not brief)
    other = flat(proof("far", claim="proposition5", brief=brief))
    assert "D3" not in other
    assert "DH" not in other or not brief


@pytest.mark.parametrize("name", ["factor", "factor-kappa", "factor-all", "smooth"])
def test_an_own_factor_borrows_nothing_from_the_paper(name):
    for claim in (None, *(claim.id for claim in made(name).claims)):
        text = flat(proof(name, claim=claim, brief=True))
        assert "The pair is a product pair." in text
        assert "centres = (" in text
        assert not re.search(r"sqrt\(27\)|also proves|_holds|: the parity pair", text)
    assert "Coq" not in "".join(certsep.verify(made(name)).findings)


def test_an_own_kappa_is_shown_wherever_a_claim_rests_on_it():
    for name, claim in (("factor", "own.1"), ("factor-all", "depth.separation")):
        (shown,) = re.findall(
            rf"kappa in \[({NUMBER}), ({NUMBER})\]", flat(proof(name, claim=claim, brief=True))
        )
        assert made(name).quantities["kappa"].shortened(15) == Enclosure(*shown)
        assert f"kappa {' ' * 17} in [{shown[0][:7]}" in certsep.summary(made(name))


def test_a_fact_that_refutes_a_claim_is_named():
    assert "its negation follows from L44" in flat(proof("plane", claim="depth.separation"))
    assert "At d = 2, its negation follows from L44" in flat(proof("depth-all"))
    assert "it contradicts L44: refuted" in certsep.summary(made("plane"))


def test_epsilon_is_only_the_papers_parameter():
    users = {n for n in lemmas.numbers() if "epsilon" in "".join(lemmas.lemma(n)[3:])}
    assert users == {2, 22, 43}


@pytest.mark.parametrize("name", MAKERS)
def test_every_claim_has_a_proof_of_its_own(name):
    for claim in made(name).claims:
        text = proof(name, claim=claim.id, brief=True)
        assert text.count("\nTheorem.") == (claim.verdict != "undecided")
        assert f"`{claim.id}`" in text
        stated = re.findall(r"^L([0-9]+)\. .*\n~+$", text, re.M)
        named = re.findall(r"\bL([0-9]+)", flat(text).partition("The checker enclosed these")[0])
        assert set(named) == set(stated)


def test_a_claim_that_the_file_lacks_is_refused():
    with pytest.raises(InputError, match=r"no claim 'own.1': its claims are theorem4.two_layer, "):
        certsep.explain(made("depth"), claim="own.1")
    with pytest.raises(InputError, match="takes no claim"):
        certsep.explain(made("depth"), "coq", claim="depth.separation")


@needs_latex
@pytest.mark.parametrize("options", ["10pt", "11pt", "twocolumn"])
@pytest.mark.parametrize("name", ["witness", "depth"])
def test_the_separation_takes_two_pages(name, options, tmp_path):
    body = proof(name, "latex", claim="depth.separation", brief=True, fragment=True)
    body += r"\clearpage\typeout{NEXT PAGE \thepage.}"
    log = compile_cleanly(
        NARROW_ARTICLE.replace("12pt", options) % ("amsmath,amsthm", body), tmp_path, runs=2
    )
    assert re.search(r"NEXT PAGE [23]\.", log)


def test_every_d_gives_the_cases_and_the_tail():
    claim, text = made("depth-all").claim("depth.separation"), section("depth-all", "The claims")
    rows = re.findall(rf"^ *(\d+) +({NUMBER}) > ({NUMBER}) +proved$", text, re.M)
    assert [int(d) for d, _, _ in rows] == list(range(claim.first_d, claim.cutoff))
    for d, three, two in rows[-2:]:
        there = certsep.certify("depth", int(d)).quantities
        assert float(three) == pytest.approx(float(there["three_layer"].lower), 0.02)
        assert float(two) == pytest.approx(float(there["two_layer"].upper), 1e-4)
    assert f"For d >= N = {claim.cutoff}, apply L23.2." in flat(text)
    rates = re.findall(rf"C ~ ({NUMBER}): D. .= (\S+)\. At N that is ({NUMBER})", flat(text))
    assert len(rates) >= 2
    for c, formula, value in rates[-2:]:
        known = {"C": float(c), "kappa": 4 / 27**0.5, "d": claim.cutoff}
        assert calculated(formula, known) == pytest.approx(float(value), 1e-4)
    assert "by L23.3 it is enough that D3 >= 1/(513*d^2)" in flat(text)


@pytest.mark.parametrize("name", ["depth", "depth-all", "settings", "loose", "two-layer"])
def test_coq_is_claimed_exactly_where_it_applies(name):
    certificate, text = made(name), flat(section(name, "What stays trusted"))
    theorems = {c.id: machine_checked.coq_theorem(certificate, c) for c in certificate.claims}
    expected = {claim: theorem for claim, theorem in theorems.items() if theorem}
    assert dict(re.findall(r"`(\S+)`, as `(.+?)`", text)) == expected
    assert bool(expected) == name.startswith("depth")
    assert "have not been peer reviewed" in text


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("depth", "1/D2^2 is of order 10^27."),
        ("depth", "1/D3^2 is of order between 10^4 and 10^8."),
        ("far", "1/DH^2 is of order 10^1313942448."),
        ("loose", "1/D2^2 is of order 10^0 or more."),
        ("depth-all", "1/D3^2 is of order at most 1/((1/8)/d^(3/2))^2."),
    ],
)
def test_sample_sizes(name, order):
    text = flat(section(name, "Sample sizes"))
    assert order in text
    assert "an order of magnitude, not a certified bound" in text


def test_a_long_kappa_is_shortened_outward():
    certificate = certsep.certify("kappa", None, 5000)
    text = certsep.explain(certificate)
    lower, upper = map(Decimal, re.findall(r"^    kappa .=\s+(.*)", text, re.M))
    assert lower < certificate.quantities["kappa"].lower
    assert upper > certificate.quantities["kappa"].upper
    assert len(lower.as_tuple().digits) == 1200
    assert "rounded outward" in text


@pytest.mark.parametrize("name", MAKERS)
def test_all_formats_are_ascii_and_hold_the_same_numbers(name):
    def numbers(format):
        text = proof(name, format)
        assert text.isascii() or (made(name).name and format != "latex")
        assert text.replace("\n", "").isprintable()
        text = re.sub(r"\\allowbreak\s", "", text)
        text = re.sub(r"\s\\times\s10\^\{(-?[0-9]+)\}", r"e\1", text).replace("e+", "e")
        return re.findall(r"[0-9]+\.[0-9]{4,}(?:e-?[0-9]+)?", text)

    assert numbers("text") == numbers("markdown") == numbers("latex") != []


def test_the_order_of_claims_and_the_decimal_context_change_nothing():
    for name in ("far", "leaky"):
        reordered, expected = replace(made(name), claims=made(name).claims[::-1]), proof(name)
        with decimal.localcontext(prec=1, Emin=-1, Emax=1, traps=list(decimal.getcontext().traps)):
            assert explain(accepted(name)._replace(certificate=reordered)) == expected


@pytest.mark.parametrize("text", ["D3 > D2$\\input{x}$", "D3 > \x1b[2J", "D3 > [a](b)", "=1 > 2"])
def test_markup_in_a_statement_is_refused(text):
    certificate = made("own")
    claims = tuple(replace(c, statement=text) if c.id == "own.2" else c for c in certificate.claims)
    with pytest.raises((InputError, RejectedError)) as error:
        certsep.explain(replace(certificate, claims=claims), "latex")
    assert str(error.value).isprintable()


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="text, markdown, latex, coq, not 'csv'"):
        certsep.explain(made("kappa"), "csv")


def test_the_command_takes_a_file_that_refutes_a_claim(tmp_path, capsys):
    made("own").save(tmp_path / "own.json")
    assert (
        run(["explain", str(tmp_path / "own.json"), "--format=latex", "--brief", "--fragment"]) == 0
    )
    assert capsys.readouterr().out == proof("own", "latex", brief=True, fragment=True)


@needs_latex
@pytest.mark.parametrize("name", ["kappa", "own", "features-all"])
def test_an_article_compiles_in_one_run_and_fits_the_page(name, tmp_path):
    compile_cleanly(proof(name, "latex"), tmp_path)


@needs_latex
@pytest.mark.parametrize("article", [NARROW_ARTICLE, TWO_COLUMNS])
def test_all_the_fragments_fit_one_narrow_article(article, tmp_path):
    for name in MAKERS:
        (tmp_path / f"{name}.tex").write_text(proof(name, "latex", brief=True, fragment=True))
    body = "".join(rf"\input{{{name}}}" for name in MAKERS)
    compile_cleanly(article % ("amsmath,amsthm,array,booktabs,graphicx", body), tmp_path, runs=2)


def test_kappas_claim_is_mathematics_and_its_title_says_kappa_once():
    source = certsep.explain(certsep.certify("kappa"), "latex", fragment=True)
    assert r"\section*{The constant kappa}" in source
    assert r"\max_x" in source
    assert "cos(x)*sin" not in source
