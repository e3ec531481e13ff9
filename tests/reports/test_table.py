"""Tables: every cell is read back and compared with the certificate."""

import csv
import decimal
import io
import re
from decimal import Decimal

import pytest

import certsep
from certsep import InputError
from certsep.format.decimals import EXACT
from certsep.reports.table import table

from .samples import COMMITTED, EVERY, ONE_D, UNUSUAL, certify

FORMATS = ["text", "csv", "markdown", "latex"]
QUANTITIES = {"D2": "two_layer", "D2b": "two_layer_with_bias", "D3": "three_layer", "DH": "mmd"}


def text_row(certificate, digits=6):
    header, row = table([certificate], "text", digits).split("\n\n")[1].splitlines()
    return dict(zip(re.split(" {2,}", header.strip()), row.split(), strict=True))


def csv_rows(certificates, digits=6):
    return list(csv.DictReader(io.StringIO(table(certificates, "csv", digits))))


def assert_outward(cell, exact, upward, digits):
    shown = Decimal(cell)
    assert shown >= exact if upward else shown <= exact
    error = EXACT.subtract(shown, exact).copy_abs()
    assert error <= EXACT.scaleb(exact.copy_abs(), 1 - digits)


@pytest.mark.parametrize("digits", [1, 6, 40])
@pytest.mark.parametrize("name", ONE_D)
def test_text_cells_are_true_and_tight(name, digits):
    certificate = ONE_D[name]
    row = text_row(certificate, digits)
    assert row.pop("d") == str(certificate.d)
    for claim in certificate.claims:
        left, relation, right = claim.statement.split(" ", 2)
        cell = row.pop(f"{left}/{right} >=" if relation == ">" else f"claim: {left} {relation}")
        if claim.verdict != "proved":
            assert cell == claim.verdict
        elif relation == ">":
            assert_outward(cell, claim.factor, False, digits)
            assert Decimal(cell) > 1
            assert Decimal(row[f"{left} >="]) > Decimal(row[f"{right} <="])
        else:
            end = claim.threshold.upper if relation == "<=" else claim.threshold.lower
            assert_outward(cell, end, relation == "<=", digits)
    assert len(row) >= 4
    for header, cell in row.items():
        symbol, relation = header.split()
        q = certificate.quantities[QUANTITIES[symbol]]
        assert_outward(cell, q.upper if relation == "<=" else q.lower, relation == "<=", digits)


@pytest.mark.parametrize("digits", [1, 6, 40])
@pytest.mark.parametrize("name", [*ONE_D, "kappa"])
def test_csv_cells_are_plain_true_numbers(name, digits):
    certificate = EVERY[name]
    (row,) = csv_rows([certificate], digits)
    known = certificate.quantities | {f"{c.id}_threshold": c.threshold for c in certificate.claims}
    bounds = {key: cell for key, cell in row.items() if cell and key.endswith(("lower", "upper"))}
    assert len(bounds) == {"kappa": 4, "depth": 8, "features": 10}[certificate.kind]
    for key, cell in bounds.items():
        quantity, _, end = key.rpartition("_")
        assert_outward(cell, getattr(known[quantity], end), end == "upper", digits)


def test_csv_is_rectangular_and_holds_every_kind():
    rows = list(csv.reader(io.StringIO(table(EVERY.values(), "csv"))))
    assert len({len(row) for row in rows}) == 1
    assert {row[0] for row in rows} == {"kind", "depth", "features", "kappa"}
    statements = {c.statement for n in ("depth-all", "features-all") for c in EVERY[n].claims}
    assert {row[-1] for row in rows if row[1] == "all"} == statements


def test_a_fraction_is_not_left_to_be_read_as_a_date():
    (row,) = csv_rows([UNUSUAL["settings"]])
    assert (row["x0"], row["epsilon"]) == ("'1/7", "0.01")


def test_only_the_row_that_needs_more_digits_gets_them():
    close, other = csv_rows([UNUSUAL["close"], COMMITTED["depth-38"]])
    assert close["three_layer_lower"] == "0.003511111111111111111111112"
    assert other["three_layer_lower"] == "5.91119e-4"


def test_markdown_and_latex_hold_the_cells_of_the_text():
    certificate = COMMITTED["features-1000000000"]
    cells = list(text_row(certificate).values())
    assert "8.43895e-656971225" in cells
    last = [line for line in table([certificate], "markdown").splitlines() if "|" in line][-1]
    assert last.replace("|", " ").split() == cells
    latex = [re.sub(r"e\+?(.*)", r" \\times 10^{\1}", cell) for cell in cells]
    assert " & ".join(f"${cell}$" for cell in latex) in table([certificate], "latex")


@pytest.mark.parametrize("format", FORMATS)
def test_order_duplicates_and_the_decimal_context_change_nothing(format):
    certificates = list(EVERY.values())
    expected = table(certificates, format)
    assert expected.isascii()
    with decimal.localcontext(prec=1, Emin=-1, Emax=1, traps=list(decimal.getcontext().traps)):
        assert table(certificates[::-1] * 2, format) == expected


def test_rows_are_sorted_and_keep_the_tighter_bounds():
    tight = [COMMITTED["depth-2"], COMMITTED["depth-11"], COMMITTED["depth-100"]]
    assert table([UNUSUAL["zero"], *tight[::-1], UNUSUAL["tiny"]]) == table(tight)
    assert [row["d"] for row in csv_rows(tight[::-1])] == ["2", "11", "100"]


def test_other_settings_have_their_own_table():
    text = table([UNUSUAL["settings"], certify("depth", 20)])
    assert re.findall(r"x0 = .*", text) == ["x0 = 1/8, epsilon = 1/8", "x0 = 1/7, epsilon = 1/100"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([], "text"), "no certificate"),
        ((COMMITTED.values(), "html"), "format must be one of"),
        ((COMMITTED.values(), "text", 0), "digits must be at least 1"),
        ((COMMITTED.values(), "text", 1001), "limit of 1,000"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        certsep.table(*arguments)
