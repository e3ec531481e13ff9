"""`integrals` reads each row as `integral` does."""

from fractions import Fraction

import numpy as np
import pytest

import certsep
from certsep.prover.arithmetic import refinement

ROWS = [[0.6, -0.8, 0.0], [2 / 3, 1 / 3, -2 / 3], [0.48, 0.6, 0.6402]]


def assert_rows(found, pair, rows, biases, digits, **options):
    assert len(found) == len(rows)
    for enclosure, row, b in zip(found, rows, biases, strict=True):
        d = options.get("d") or len(row)
        keywords = {name: x for name, x in options.items() if name != "d"}
        assert certsep.integral(pair, d, row, b, digits=digits + 10, **keywords) in enclosure
        assert enclosure.digits is None or enclosure.digits >= digits


@pytest.mark.parametrize("digits", [6, 30])
@pytest.mark.parametrize("pair", ["parity", "sine"])
@pytest.mark.parametrize(
    "options", [{}, {"c_minus": 3, "sigma": "0.2"}, {"power": 2}, {"power": 4}]
)
@pytest.mark.parametrize(
    "rows", [ROWS, np.array(ROWS), np.array(ROWS, np.float32), [[1, 2, -2]] * 3]
)
def test_each_row_is_an_integral(pair, rows, digits, options):
    biases = [0.1, -0.7, Fraction(1, 3)]
    found = certsep.integrals(pair, rows, biases, digits=digits, **options)
    assert_rows(found, pair, rows, biases, digits, **options)


def test_a_single_direction_or_bias_serves_for_all():
    biases = np.linspace(-2, 2, 9)
    for theta in (ROWS[1], np.array(ROWS[1]), [ROWS[1]], "2,1,-2"):
        found = certsep.integrals("parity", theta, biases, digits=8)
        assert_rows(found, "parity", [[2, 1, -2]] * 9, biases, 8)
    assert_rows(certsep.integrals("parity", ROWS, "1/3"), "parity", ROWS, ["1/3"] * 3, 30)
    found = certsep.integrals("parity", "diagonal", [0, 1], d=10**6)
    assert_rows(found, "parity", ["diagonal"] * 2, [0, 1], 30, d=10**6)
    assert certsep.integrals("parity", np.empty((0, 3)), []) == []


def test_rows_past_the_first_chunk_keep_their_places():
    biases = np.linspace(0.1, 1, 6000)
    found = certsep.integrals("parity", ROWS[1], biases, digits=5)
    assert_rows(found[::1499], "parity", [ROWS[1]] * 5, biases[::1499], 5)


@pytest.mark.parametrize(
    ("theta", "b", "cause"),
    [
        (ROWS, [0, 1], "3 rows and b has 2"),
        ([ROWS[0], [0.5, 0.5, 0.5]], 0, "row 1: theta has length"),
        ([ROWS[0], [0.6, 0.8]], 0, "row 1: theta has 2 entries"),
        ([ROWS[0], [0.6, 0.8, np.nan]], 0, "row 1: each entry of theta must be a number"),
        (ROWS[1], [0, 2e9], "row 1: b is past the limit"),
        (ROWS[1], [np.nan], "row 0: b must be a number"),
        (ROWS[1], np.ma.array([0.1, 0.2], mask=[0, 1]), "row 1: b must be a number"),
        (np.ma.array(ROWS[1:2], mask=[[0, 1, 0]]), 0.1, "row 0: each entry of theta"),
        (ROWS[1], {1, 2}, "in order"),
        ("diagonal", [0, 1], "needs the keyword d"),
    ],
)
def test_bad_input_names_its_row(theta, b, cause):
    with pytest.raises(certsep.InputError, match=cause):
        certsep.integrals("parity", theta, b, digits=6)


def test_one_warning_counts_the_short_rows(monkeypatch):
    monkeypatch.setattr(refinement, "WORK_LIMIT", 0)
    with pytest.warns(certsep.WorkLimitWarning, match="1 of 2 enclosures, first that of row 1"):
        certsep.integrals("sine", [[0, 1], [1, 1]], 1)
