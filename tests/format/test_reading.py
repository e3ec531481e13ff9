"""Reading certificates as users save them, and refusing malformed ones."""

import json
import os
import re
import tracemalloc
from decimal import Decimal
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep import strategies
from certsep.format.kinds import NAMES
from certsep.format.reading import parse
from certsep.format.version import VERSION
from certsep.results.certificate import with_conveniences
from tests.format.samples import SAMPLES, sample

COMMITTED = Path(__file__).parents[2] / "certificates"
MALFORMED = Path(__file__).with_name("malformed")
TEXT = (COMMITTED / "depth-12.json").read_text()
SCHEMA = jsonschema.Draft202012Validator(certsep.schema())
MESSAGES = {
    "bare-number": "'0.5' is not an integer within the limits, and other numbers go in quotes"
    " - at `$.digits`",
    "deep-nesting": "nesting is past the limit of 8 - at `$.witness[0]",
    "duplicate-key": "duplicate key 'lower' - at `$.quantities.kappa`",
    "empty": "the file is empty",
    "exponent": "an exponent is past the limit of 10000000000 - at `$.quantities.kappa.lower`",
    "fraction": "expected a fraction in quotes, got '1/0' - at `$.parameters.x0`",
    "fraction-terms": "x0 must be a fraction within the limit of 10^40",
    "lower-above-upper": "lower is greater than upper - at `$.quantities.kappa`",
    "missing-field": "missing required field `maximiser` - at `$.quantities`",
    "nan": "'NaN' is not an integer within the limits, and other numbers go in quotes"
    " - at `$.quantities.kappa.lower`",
    "no-format": "no format, expected certsep/3 or certsep/2 or certsep/1 - at `$.format`",
    "not-an-object": "expected a JSON object",
    "not-ascii": "text must be ASCII, got 'κ' - at `$.claims[0].id`",
    "out-of-range": "Expected `int` >= 2 - at `$.parameters.d`",
    "scaled-bias": "scaled_bias must be within the limit of 50 on its exponent, not '1E+51'"
    " - at `$.witness`",
    "truncated": "not valid JSON, or cut short",
    "unknown-field": "unknown field `extra`",
    "unknown-kind": "unknown kind 'width', expected kappa or depth or features or integral"
    " or network - at `$.kind`",
    "unknown-version": "unknown format 'certsep/4', expected certsep/3 or certsep/2 or certsep/1"
    " - at `$.format`",
    "witness-exponent": "clip must be within the limit of 50 on its exponent, not '1E-99'"
    " - at `$.witness`",
    "x0": "x0 must be strictly between 0 and 1/4, not '1/4' - at `$.parameters`",
}


@pytest.mark.parametrize("path", sorted(MALFORMED.iterdir()), ids=lambda path: path.stem)
def test_each_message_names_the_file_and_the_field(path):
    with pytest.raises(certsep.FormatError) as caught:
        certsep.load(path)
    assert str(caught.value).startswith(f"{path}: ")
    assert MESSAGES[path.stem] in str(caught.value)


def test_a_file_cut_anywhere_is_refused():
    for length in range(len(TEXT.rstrip())):
        with pytest.raises(certsep.FormatError):
            parse(TEXT[:length].encode())


def with_sigma(text):
    return re.sub(r'"lower": "[^"]*"', lambda _: f'"lower": {text}', TEXT, count=1).encode()


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: with_sigma('"0.' + "0" * 10**6 + '1"'), "1200 characters"),
        (lambda: with_sigma('"1e-' + "9" * 1000 + '"'), "exponent"),
        (lambda: with_sigma("1" * 10**6), "not an integer within the limits"),
        (lambda: b"[" * 10**7, "nesting"),
        (lambda: b'{"a":' * 10**6, "nesting"),
        (lambda: b"[" + b"{}," * 5_000_000 + b"{}]", "400,000 commas"),
        (lambda: TEXT.encode() + b" " * 2**24, "16 MiB"),
        (lambda: b" " * 17 * 2**20 + b"{}", "16 MiB"),
        (lambda: b"[" + b",".join([b"[" * 400 + b"]" * 400] * 19_000) + b"]", "30,000 brackets"),
    ],
)
def test_a_file_past_a_limit_is_refused_in_little_memory(make, limit):
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(certsep.FormatError, match=limit):
            parse(data)
        assert tracemalloc.get_traced_memory()[1] < 3 * len(data) + 10**6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "number",
    ['"١٢"', '"1_0"', '" 1"', '"0.01\\n"', '"Infinity"', '"-"', "0.01", "0", "null", "true", "[]"],
)
def test_only_plain_decimals_are_numbers(number):
    with pytest.raises(certsep.FormatError, match=r"quantities\.sigma\.lower"):
        parse(with_sigma(number))


@pytest.mark.parametrize("key", ["\\u001b[2J", "\\ud800", "a\\nb", "x" * 10**5])
def test_text_from_a_file_stays_short_printable_text(key):
    with pytest.raises(certsep.FormatError) as caught:
        parse(TEXT.replace('"digits"', f'"{key}": 1, "digits"').encode())
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 400


def test_a_long_file_of_spaces_is_not_called_empty(tmp_path):
    (tmp_path / "long.json").write_bytes(b" " * 17 * 2**20 + b"{}")
    with pytest.raises(certsep.FormatError, match="16 MiB"):
        certsep.load(tmp_path / "long.json")


@pytest.mark.parametrize("field", ['"L1"', '"depth.separation"', '"D3 > D2"', '"proved"'])
def test_half_a_character_gets_past_nowhere(field):
    assert field in TEXT
    with pytest.raises(certsep.FormatError, match=r"must be ASCII, got '\\ud800' - at `\$.claims"):
        parse(TEXT.replace(field, '"\\ud800"').encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n"),
        json.dumps(json.loads(TEXT), separators=(",", ":")).replace("/", "\\/"),
        json.dumps(json.loads(TEXT), indent="\t", sort_keys=True),
    ],
    ids=["crlf", "minified", "sorted"],
)
def test_a_resaved_file_is_the_same_certificate(tmp_path, text, encoding):
    (tmp_path / "saved.json").write_bytes(text.encode(encoding))
    assert certsep.load(tmp_path / "saved.json").to_json() == TEXT
    assert certsep.verify(tmp_path / "saved.json").ok


@given(strategies.certificates(digits=st.integers(1, 60), vary_parameters=True))
def test_save_and_load(tmp_path_factory, certificate):
    folder = tmp_path_factory.mktemp("saved")
    certificate.save(folder / certificate.file_name)
    (path,) = folder.iterdir()
    loaded = certsep.load(path)
    assert loaded == certificate
    assert type(loaded.quantities["two_layer"].upper) is Decimal
    assert loaded.to_json() == path.read_text()


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.decimals().map(str),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@pytest.mark.parametrize("name", SAMPLES)
@given(st.data(), json_values)
def test_any_edit_is_refused_or_meets_the_schema(name, data, value):
    document = node = json.loads(sample(name).to_json())
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (node[key] and isinstance(node[key], dict | list)) or data.draw(st.booleans()):
            break
        node = node[key]
    node[key] = value
    try:
        parse(json.dumps(document).encode())
    except certsep.FormatError:
        return
    SCHEMA.validate(document)


@pytest.mark.parametrize("name", SAMPLES)
def test_every_kind_meets_the_schema_and_comes_back_whole(name):
    certificate = sample(name)
    document = json.loads(certificate.to_json())
    SCHEMA.validate(document)
    assert with_conveniences(parse(certificate.to_json().encode())) == certificate
    assert certsep.verify(certificate).accepted
    assert document["certsep_version"] == VERSION
    for other in set(NAMES) - {certificate.kind}:
        assert not SCHEMA.is_valid(document | {"kind": other})


def test_the_schema_takes_every_committed_file_and_no_other_shape():
    SCHEMA.check_schema(certsep.schema())
    assert all(SCHEMA.is_valid(json.loads(path.read_text())) for path in COMMITTED.iterdir())
    for old, new in [('"d": 12', '"d": "all"'), ('"depth"', '"features"'), ('"1/8"', '"0.125"')]:
        assert not SCHEMA.is_valid(json.loads(TEXT.replace(old, new)))
    assert not SCHEMA.is_valid(json.loads(with_sigma('"NaN"')))


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    path = tmp_path / "kept.json"
    path.write_text("old")
    monkeypatch.setattr("os.replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        certsep.certify("kappa").save(path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("kept.json", "old")]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    certificate, path = certsep.certify("kappa"), tmp_path / "pipe"
    os.mkfifo(path)
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        certificate.save(path)
        assert reader.read() == certificate.to_json()
