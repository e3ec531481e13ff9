"""Tables: every cell is read back and compared with the certificate."""

import csv
import decimal
import io
import re
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

import certsep
from certsep import Enclosure, InputError
from certsep.cli import run
from certsep.format.decimals import EXACT
from certsep.reports.tables.cells import interval
from certsep.reports.tables.table import table

from .latex import TWO_COLUMNS, compile_cleanly, needs_latex
from .own_samples import FACTORS, LONG_CLAIM, NAMES, network, own
from .samples import COMMITTED, EVERY, ONE_D, ROOT, UNUSUAL, certify

FORMATS = ["text", "csv", "markdown", "latex"]
QUANTITIES = {"D2": "two_layer", "D2b": "two_layer_with_bias", "D3": "three_layer", "DH": "mmd"}
PAIRS = {name: c for name, c in ONE_D.items() if c.kind in ("depth", "features")}


def everything():
    return [*EVERY.values(), *(c for group in own().values() for c in group)]


def text_rows(certificates, digits=6, **options):
    blocks = table(certificates, "text", digits, **options).split("\n\n")
    lines = next(block for block in blocks if "  " in block).splitlines()
    header, *rows = (re.split(" {2,}", line.strip()) for line in lines)
    return [dict(zip(header, row, strict=True)) for row in rows]


def csv_rows(certificates, digits=6, **options):
    return list(csv.DictReader(io.StringIO(table(certificates, "csv", digits, **options))))


def ends(cell):
    """The two numbers that a cell such as 1.2[3,4]e-5 stands for."""
    found = re.fullmatch(r"(.*)\[(.*),(.*)\](.*)", cell)
    return [found[1] + found[n] + found[4] for n in (2, 3)] if found else [cell, cell]


def assert_outward(cell, exact, upward, digits):
    shown = Decimal(cell)
    assert shown >= exact if upward else shown <= exact
    error = EXACT.subtract(shown, exact).copy_abs()
    assert error <= EXACT.scaleb(exact.copy_abs(), 1 - digits)


def assert_quantities(row, quantities, digits):
    for header, cell in row.items():
        symbol, _, relation = header.partition(" ")
        q = quantities[QUANTITIES.get(symbol, symbol)]
        lower, upper = ends(cell)
        if relation != "<=":
            assert_outward(lower, q.lower, False, digits)
        if relation != ">=":
            assert_outward(upper, q.upper, True, digits)


@pytest.mark.parametrize("digits", [1, 6, 40])
@pytest.mark.parametrize("name", PAIRS)
def test_text_cells_are_true_and_tight(name, digits):
    certificate = PAIRS[name]
    (row,) = text_rows([replace(certificate, claims=standard(certificate))], digits)
    assert row.pop("d") == str(certificate.d)
    for claim in standard(certificate):
        left, relation, right = claim.statement.split(" ", 2)
        if left not in QUANTITIES:
            continue
        cell = row.pop(f"{left}/{right} >=" if relation == ">" else f"claim: {left} {relation}")
        if claim.verdict != "proved":
            assert cell == claim.verdict
        elif relation == ">":
            assert_outward(cell, claim.factor, False, digits)
            larger = ends(row.get(left) or row[f"{left} >="])[0]
            smaller = ends(row.get(right) or row[f"{right} <="])[1]
            assert Decimal(larger) > Decimal(smaller)
            assert Decimal(cell) > 1 or claim.factor == 1
        else:
            end = claim.threshold.upper if relation == "<=" else claim.threshold.lower
            assert_outward(cell, end, relation == "<=", digits)
    assert len(row) >= 2
    assert_quantities(row, certificate.quantities, digits)


def standard(certificate):
    return tuple(claim for claim in certificate.claims if not claim.is_own)


@pytest.mark.parametrize("group", ["biases", "decay", "networks"])
def test_integrals_and_networks_have_their_quantities(group):
    for certificate in own()[group]:
        (row,) = text_rows([replace(certificate, claims=())])
        row = {header: cell for header, cell in row.items() if header[0] != "|"}
        del row["d"]
        row.pop("network", None)
        assert {header.split()[0] for header in row} == certificate.quantities.keys() - {"sigma"}
        assert_quantities(row, certificate.quantities, 6)


NUMBERS = st.builds(
    lambda whole, exponent: EXACT.scaleb(Decimal(whole), exponent),
    st.integers(-(10**9), 10**9) | st.sampled_from([999999, 10**6, -999999]),
    st.integers(-12, 4),
)


@given(NUMBERS, NUMBERS.map(Decimal.copy_abs), st.integers(0, 9), st.integers(1, 12))
def test_one_cell_holds_both_ends(lower, width, shift, digits):
    upper = EXACT.add(lower, EXACT.scaleb(width, -shift))
    for enclosure in (Enclosure(lower, upper), Enclosure(lower, lower)):
        cell = interval(enclosure, digits)
        assert Enclosure(*ends(cell.text)) == enclosure.shortened(digits)
        assert not re.search(r"_|(?<!10)\^", cell.latex), "only ten has a power"
        spelled = cell.latex
        spelled = re.sub(r"(?<![\d\]])10\^", r"1 \\times 10^", spelled.replace(r" \times 10^", "e"))
        spelled = re.sub(r"[{} ]|\\allowbreak", "", spelled.replace(r" \times 10^", "e"))
        assert Enclosure(*ends(spelled)) == enclosure.shortened(digits)


def test_an_exact_value_takes_one_column():
    (sine,) = text_rows([COMMITTED["features-10"]])
    assert [*sine][:5] == ["d", "D2", "D2b >=", "D2b <=", "DH"]
    assert sine["DH"] == "6.3462[1,2]e-6"
    even, odd = ([*text_rows([COMMITTED[f"depth-{d}"]])[0]][1:3] for d in (10, 11))
    assert (even, odd) == (["D2", "D3 >="], ["D2 >=", "D2 <="])


@pytest.mark.parametrize("digits", [1, 6, 40])
def test_csv_cells_are_plain_true_numbers(digits):
    for certificate in (c for c in everything() if c.d != "all"):
        (row,) = csv_rows([certificate], digits)
        sides = {f"{c.id}_threshold": c.threshold for c in standard(certificate) if c.threshold}
        for name, enclosure in (certificate.quantities | sides).items():
            assert_outward(row.pop(f"{name}_lower"), enclosure.lower, False, digits)
            assert_outward(row.pop(f"{name}_upper"), enclosure.upper, True, digits)
        rest = (key for key, cell in row.items() if cell and key.endswith(("lower", "upper")))
        assert all(key.startswith("ratio") and certificate.kind == "network" for key in rest)


def test_csv_has_the_same_columns_for_every_input():
    text = table(everything(), "csv")
    assert text.partition("\n")[0] == table([COMMITTED["kappa"]], "csv").partition("\n")[0]
    header, *rows = csv.reader(io.StringIO(text))
    assert {len(row) for row in rows} == {len(set(header))}
    every_d = own()["every-d"]
    proved = {c.statement for each in every_d for c in each.claims if c.verdict == "proved"}
    rows = csv_rows(every_d)
    assert {row["statement"] for row in rows} == proved | {""}
    (undecided,) = (row for row in rows if not row["statement"])
    assert (undecided["claims"], undecided["verdicts"]) == ("D2 >= 1/d", "undecided")


def test_a_spreadsheet_finds_no_formula_and_no_date():
    (row,) = csv_rows([UNUSUAL["settings"]])
    assert (row["x0"], row["epsilon"]) == ("'1/7", "0.01")
    cells = [cell for row in csv_rows(everything()) for cell in row.values()]
    assert {"'-1/7", "[-3, 4]", "'+D3 > 0"} <= set(cells)
    assert any(cell.startswith("'" + LONG_CLAIM) for cell in cells)
    for cell in cells:
        assert not cell.startswith(tuple("-+=@")) or Decimal(cell) < 0


def test_own_claims_with_one_id_are_kept_apart():
    both = own()["mixed"][:2]
    assert [c.claims[-1].id for c in both] == ["own.1", "own.1"]
    (row,) = text_rows(both)
    assert (row["D2 <= 1e-10"], row["D2 <= 1e-12"]) == ("proved", "refuted")
    (row,) = csv_rows(both)
    assert (row["claims"], row["verdicts"]) == ("D2 <= 1e-10; D2 <= 1e-12", "proved; refuted")
    text = table(own()["mixed"])
    assert "Refuted for d = 80: D2 <= 1e-12." in text
    assert "Undecided for d = 82: D3 <= 0.005." in text


def test_a_shared_claim_has_each_rows_verdict():
    rows, certificates = text_rows(own()["claims"]), own()["claims"]
    verdicts = [row["D3 >= 1000*D2"] for row in rows]
    assert verdicts == [c.claim("own.2").verdict for c in certificates]
    assert set(verdicts) == {"proved", "refuted", "undecided"}


def test_an_undecided_claim_about_every_d_is_not_listed_as_proved():
    proved, undecided = table(own()["every-d"][:1]).split("Undecided")
    assert "D3 >= 1000*D2 for all d >= 41" in proved
    assert "D2 >= 1/d" in undecided
    assert "D2 >= 1/d" not in proved


@pytest.mark.parametrize("group", ["sigmas", "extreme", "directions", "floats", "networks"])
def test_other_parameters_never_share_a_row(group):
    certificates = own()[group]
    rows = csv_rows(certificates, columns="d")
    assert len({tuple(row.values()) for row in rows}) == len(rows) == len(certificates)
    lines = table(certificates, "markdown").splitlines()
    assert sum(line.startswith("|") for line in lines) - 2 * sum(
        "--:" in line for line in lines
    ) == len(certificates)


def test_a_hash_is_that_of_the_files_name():
    for certificate in (*own()["networks"], own()["directions"][-1]):
        for format in FORMATS:
            assert f"({certificate.file_name[-17:-5]})" in table([certificate], format)


def test_a_name_labels_its_row_and_stays_text():
    named = own()["named"]
    labels = [row["network"] for row in text_rows(named)]
    assert sorted(labels) == sorted(NAMES)
    assert labels.index("net-9") + 1 == labels.index("net-10")
    assert {row["name"].removeprefix("'") for row in csv_rows(named)} == set(NAMES)
    tokens = MarkdownIt().enable("table").parse(table(named, "markdown"))
    cells = [token.children for token in tokens if token.children and len(token.children) == 1]
    assert set(NAMES) <= {cell.content for (cell,) in cells}
    latex = table(named, "latex")
    assert latex.isascii()
    assert r"[U+6A21]" in latex
    assert r"\textrm{\'{e}} \textrm{\ss} $\alpha$" in latex


def test_networks_of_one_name_are_told_apart_by_their_files():
    both = [replace(certificate, name="model") for certificate in own()["named"][:2]]
    labels = {row["network"] for row in text_rows(both)}
    assert labels == {f"model ({certificate.file_name[-17:-5]})" for certificate in both}


def test_a_networks_gap_over_its_norm_stands_beside_the_distances():
    certificates = sorted(own()["beside"], key=lambda certificate: certificate.d)
    assert [*text_rows(certificates)[0]][3:] == ["|gap|/N", "D2", "|gap|/Nb", "D3 >=", "D3 <="]
    for row, certificate in zip(csv_rows(certificates, 9), certificates, strict=True):
        gap = certificate.quantities["gap"]
        sizes = [abs(Fraction(gap.lower)), abs(Fraction(gap.upper))]
        for name in ("", "_without_bias"):
            norm = certificate.quantities[f"path_norm{name}"]
            least = 0 if 0 in gap else min(sizes) / Fraction(norm.upper)
            most = max(sizes) / Fraction(norm.lower)
            assert least * Fraction(99, 100) <= Fraction(row[f"ratio{name}_lower"]) <= least
            assert most <= Fraction(row[f"ratio{name}_upper"]) <= most * Fraction(101, 100)


def test_a_network_takes_the_distances_of_its_own_pair_only():
    plain = certsep.certify_network("parity", network(0))
    others = [
        certsep.certify_network("parity", network(0), **o)
        for o in ({"sigma": 1}, {"c_minus": "-0.5"})
    ]
    others.append(certsep.certify_network("sine", network(0)))
    pair, *rows = csv_rows([COMMITTED["depth-2"], plain, *others])
    assert [row["two_layer_upper"] for row in rows].count("") == len(others)
    (row,) = (row for row in rows if row["two_layer_upper"])
    assert (row["two_layer_upper"], row["sigma"], row["c_minus"]) == (
        pair["two_layer_upper"],
        "",
        "0",
    )


def test_factors_share_a_table_and_each_has_its_own_kappa():
    text = table(own()["factors"], digits=4)
    legend, results = (block.splitlines() for block in text.split("\n\n")[1:3])
    assert text.startswith("Depth: product pairs")
    assert [line.split()[0] for line in legend] == ["factor", "paper", "F1", "F2"]
    assert "(-1, 0, 2)" in legend[2]
    kappas = {"paper": 4 / 27**0.5, "F1": 0.8946045, "F2": 0.5849657}
    assert len(results) == 1 + 9
    for _, tag, cell, *_ in map(str.split, results[1:]):
        assert float(ends(cell)[0]) < kappas[tag] < float(ends(cell)[1])
    paper, other = text.split("Proved, for factor ")[1:]
    assert paper.startswith("paper, with kappa in 0.769")
    assert other.startswith("F2, with kappa in 0.58")
    assert "kappa^d*d^2" not in other


def test_another_factor_is_not_called_the_parity_pair():
    integral = certsep.certify_integral("parity", 3, **FACTORS[0])
    for certificate in (own()["factors"][1], own()["factors"][-1], integral):
        text = " ".join(table([certificate]).split())
        assert "a product pair" in text
        assert "centres (" in text
        assert "parity" not in text


def test_only_the_row_that_needs_more_digits_gets_them():
    close, other = csv_rows([UNUSUAL["close"], COMMITTED["depth-38"]])
    assert close["three_layer_lower"] == "0.003511111111111111111111112"
    assert other["three_layer_lower"] == "5.91119e-4"


@pytest.mark.parametrize("format", FORMATS)
def test_order_duplicates_and_the_decimal_context_change_nothing(format):
    certificates = everything()
    expected = table(certificates, format)
    assert expected.isascii() or format != "latex"
    with decimal.localcontext(prec=1, Emin=-1, Emax=1, traps=list(decimal.getcontext().traps)):
        assert table(certificates[::-1] * 2, format) == expected


def test_rows_are_sorted_and_keep_the_tighter_bounds():
    tight = [COMMITTED["depth-2"], COMMITTED["depth-11"], COMMITTED["depth-100"]]
    assert table([UNUSUAL["zero"], *tight[::-1], UNUSUAL["tiny"]]) == table(tight)
    assert [row["d"] for row in csv_rows(tight[::-1])] == ["2", "11", "100"]


def test_other_settings_have_their_own_table():
    text = table([UNUSUAL["settings"], certify("depth", 20)])
    assert re.findall(r"x0 = .*", text) == ["x0 = 1/8, epsilon = 1/8", "x0 = 1/7, epsilon = 0.01"]


def test_columns_are_chosen_and_ordered():
    depth = [COMMITTED["depth-100"]]
    names = "separation, D3_lower,DH theorem4.paper_network,two_layer,sigma"
    (row,) = text_rows(depth, columns=names)
    assert [*row] == ["d", "D3/D2 >=", "D3 >=", "claim: network_gap/path_norm >=", "D2", "sigma"]
    (row,) = csv_rows([*depth, COMMITTED["depth-all"]], columns=["D2", "separation_factor"])
    assert [*row][-3:] == ["two_layer_lower", "two_layer_upper", "separation_factor"]
    assert row.items() <= csv_rows(depth)[0].items()
    assert "sine" not in table([*depth, COMMITTED["features-2"]], columns="D3")


def test_the_command_takes_a_file_that_is_not_ok(tmp_path, capsys):
    path = own()["mixed"][1].save_in(tmp_path)
    assert run(["table", path, "--columns", "D2", "--columns=claims", "--format=latex"]) == 0
    assert (
        r"$80$ & $[8.05765,\allowbreak 8.05766] \times 10^{-12}$ & refuted \\"
        in capsys.readouterr().out
    )


@needs_latex
def test_every_table_fits_a_page(tmp_path):
    sweep = [certify("features", d) for d in range(2, 70)]
    fragments = [table(everything(), "latex", n, fragment=True) for n in (6, 41, 1000)]
    fragments += [table(group, "latex", fragment=True) for group in (*own().values(), sweep)]
    fragments += [table([c], "latex", fragment=True) for c in COMMITTED.values()]
    assert not any("documentclass" in fragment for fragment in fragments)
    (packages,) = re.findall(r"\\usepackage\{.*\}", fragments[0])
    opening = (
        rf"\documentclass[12pt,a4paper]{{article}}{packages}\usepackage[margin=1in]{{geometry}}"
    )
    body = "\n".join(fragments)
    compile_cleanly(f"{opening}\n\\begin{{document}}\n{body}\\end{{document}}", tmp_path)
    compile_cleanly(table([*COMMITTED.values(), *sweep], "latex"), tmp_path)


@needs_latex
def test_a_fragment_is_bare_and_fits_a_float_in_two_columns(tmp_path):
    groups = [
        [COMMITTED[f"depth-{d}"] for d in (12, 100, 10**9)],
        own()["beside"],
        own()["named"][:3],
    ]
    body = ""
    for group in groups:
        fragment = table(group, "latex", fragment=True)
        assert "section" not in fragment
        assert re.search(r"\\gdef\\certsepnote\{[^%]*rounded\s+outward", fragment)
        body += rf"\begin{{table}}{fragment}\caption{{\certsepnote}}\end{{table}}\clearpage"
    body += table([*own()["mixed"], *own()["every-d"], *own()["named"]], "latex", fragment=True)
    compile_cleanly(TWO_COLUMNS % ("amsmath,array,booktabs,graphicx", body), tmp_path)


@needs_latex
@pytest.mark.parametrize(("inches", "parts"), [(20, 1), (3, 2), (1.2, 5)])
def test_tex_shows_each_column_once_and_splits_only_if_it_must(inches, parts, tmp_path):
    fragment = table([COMMITTED["depth-100"]], "latex", 3, fragment=True)
    count = r"\let\make\makebox\def\makebox{\typeout{PART \first-\last}\make}"
    body = rf"\hsize={inches}in\linewidth\hsize {count}{fragment}"
    log = compile_cleanly(TWO_COLUMNS % ("amsmath,array,booktabs,graphicx", body), tmp_path)
    spans = [range(int(a), int(b) + 1) for a, b in re.findall(r"PART (\d+)-(\d+)", log)]
    assert (len(spans), [n for span in spans for n in span]) == (parts, [2, 3, 4, 5, 6, 7])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format": "html"}, "format must be one of"),
        ({"digits": 0}, "digits must be at least 1"),
        ({"digits": 1001}, "limit of 1,000"),
        ({"fragment": True}, "a fragment is LaTeX"),
        ({"columns": "D2,D4"}, "'D4' is not one of"),
        ({"columns": "D4", "format": "csv"}, "'D4' is not one of"),
        ({"columns": []}, "columns is empty"),
        ({"columns": 3}, "columns must be names"),
    ],
)
def test_bad_options_are_refused_before_any_file_is_read(options, message):
    with pytest.raises(InputError, match=message):
        certsep.table("missing.json", **options)


def test_an_empty_table_is_refused():
    with pytest.raises(InputError, match="no certificate"):
        certsep.table([])
    with pytest.raises(InputError, match="no results under mmd"):
        certsep.table(ROOT / "certificates/depth-2.json", columns="DH")
