"""Values that were computed elsewhere."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

import certsep
from certsep.format.decimals import downward, upward

from .oracles import has_digits

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())


def agrees(enclosure, text):
    value = Decimal(text)
    places = len(value.as_tuple().digits)
    widened = certsep.Enclosure(downward(places).next_minus(value), upward(places).next_plus(value))
    return enclosure.overlaps(widened) and has_digits(enclosure, 30)


def test_kappa():
    assert agrees(certsep.kappa(), REFERENCE["kappa"])
    assert agrees(certsep.certify("kappa").quantities["maximiser"], REFERENCE["maximiser"])


@pytest.mark.parametrize(
    ("kind", "row"), [(kind, row) for kind in ("depth", "features") for row in REFERENCE[kind]]
)
def test_certificates(kind, row):
    quantities = certsep.certify(kind, row["d"]).quantities
    for name in row.keys() - {"d"}:
        assert agrees(quantities[name], row[name]), name


@pytest.mark.parametrize(
    ("pair", "row"),
    [(pair, row) for pair in ("parity", "sine") for row in REFERENCE[f"{pair}_integrals"]],
)
def test_integrals(pair, row):
    options = {name: value for name, value in row.items() if name != "value"}
    assert agrees(certsep.integral(pair, len(row["theta"]), **options), row["value"])
