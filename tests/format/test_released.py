"""Files of released versions open whole and verify, and migration makes no false one true."""

import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

import certsep
from certsep.format.reading import parse
from certsep.results.certificate import with_conveniences

RELEASED = Path(__file__).parents[1] / "released"
# The only statements that are spelled otherwise today.
RESPELLED = {
    "D2b >= (1/2)/(d*log(d)) for all d >= 2": "D2b >= 1/(2*d*log(d)) for all d >= 2",
    "DH <= 1*d*exp(-(sqrt(d) - 1)^2/16) for all d >= 2": (
        "DH <= d*exp(-(sqrt(d) - 1)^2/16) for all d >= 2"
    ),
}


def assert_survives(old, new):
    if isinstance(old, dict):
        for key, value in old.items():
            assert_survives(value, new[key] if isinstance(new, dict) else getattr(new, key))
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_survives(*pair)
    elif isinstance(new, Decimal | Fraction):
        assert type(new)(old) == new
    else:
        assert RESPELLED.get(old, old) == new


@pytest.mark.parametrize(
    "path", sorted(RELEASED.glob("*/*.json")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_a_released_file_opens_whole_and_verifies(path):
    old, certificate = json.loads(path.read_text()), certsep.load(path)
    assert_survives({key: old[key] for key in old.keys() - {"format"}}, certificate)
    assert certificate.certsep_version == old.get("certsep_version", "0.1.0")
    verification = certsep.verify(path)
    assert verification.accepted
    needed = [claim for claim in old["claims"] if not claim["id"].endswith(".separation")]
    assert verification.ok == all(claim["verdict"] == "proved" for claim in needed)
    assert with_conveniences(parse(certificate.to_json().encode())) == certificate
    assert all(claim.statement in certsep.summary(certificate) for claim in certificate.claims)


def edited(name, claim_id, **fields):
    document = json.loads((RELEASED / "certsep-1" / f"{name}.json").read_text())
    (claim,) = (claim for claim in document["claims"] if claim["id"] == claim_id)
    claim |= fields
    return with_conveniences(parse(json.dumps(document).encode()))


RATES = [
    ("depth-all", "depth.two_layer_rate", "D2 <= ({})*kappa^d/d", "1/2", "19/10"),
    ("depth-all", "depth.three_layer_rate", "D3 >= ({})/d^(3/2)", "3/2", "1/9"),
    ("features-all", "proposition5", "D2b >= ({})/(d*log(d))", "3/2", "5001/10000"),
    ("features-all", "theorem2.mmd", "DH <= ({})*d*exp(-(sqrt(d) - 1)^2/16)", "1/1000", "9/10"),
]


@pytest.mark.parametrize(("name", "claim_id", "form", "false", "true"), RATES)
def test_an_old_rate_is_judged_with_its_own_constant(name, claim_id, form, false, true):
    lie, truth = (f"{form.format(c)} for all d >= 2" for c in (false, true))
    for fields in (
        {"statement": lie},
        {"constant": false},
        {"statement": lie, "constant": false},
        {"statement": lie, "constant": true},
        {"statement": truth, "constant": false},
    ):
        assert not certsep.verify(edited(name, claim_id, **fields)).accepted, fields
    valid = edited(name, claim_id, statement=truth, constant=true)
    assert certsep.verify(valid).ok
    assert [claim.statement for claim in valid.claims if claim.is_own] == [truth]


@pytest.mark.parametrize(
    ("name", "claim_id", "fields"),
    [
        ("kappa", "kappa.maximum", {"statement": "kappa > 1"}),
        ("depth-12", "theorem4.two_layer", {"statement": "D2 >= kappa^d*d^2"}),
        ("depth-12", "depth.separation", {"statement": "D3 > 1000*D2"}),
        ("depth-12", "depth.separation", {"statement": "the moon is cheese"}),
        ("depth-11", "depth.separation", {"verdict": "proved", "factor": "1"}),
        ("features-12", "proposition5", {"statement": "D2b >= (1/2)/(d*log(d))"}),
        ("depth-all", "depth.separation", {"statement": "D3 > D2 for all d >= 2"}),
        ("depth-all", "depth.separation", {"statement": "D3 > D2 for all d >= 3", "first_d": 3}),
        ("depth-all", "theorem4.two_layer", {"statement": "D2 <= 0 for all d >= 2"}),
        ("depth-all", "theorem4.two_layer", {"constant": "1", "statement": " for all d >= 2"}),
        ("features-all", "proposition5", {"statement": "D2b >= (1/2)/(d*log(d)) for all d >= 3"}),
    ],
)
def test_an_edited_statement_is_kept_and_rejected(name, claim_id, fields):
    certificate = edited(name, claim_id, **fields)
    if statement := fields.get("statement"):
        assert certificate.claim(claim_id).statement == statement
    assert not certsep.verify(certificate).accepted


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"d": 12', '"d": 12, "sigma": "1"'),
        ('"digits"', '"certsep_version": "9", "digits"'),
        ('"depth.separation"', '"own.1"'),
        ('"depth"', '"network"'),
    ],
)
def test_the_old_format_has_nothing_new(old, new):
    text = (RELEASED / "certsep-1" / "depth-12.json").read_text()
    with pytest.raises(certsep.FormatError, match="certsep/1"):
        parse(text.replace(old, new).encode())
