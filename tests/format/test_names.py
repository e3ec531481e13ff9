"""Different questions never share a file's name, and no answer replaces another's."""

import os
import shutil
from pathlib import Path

import pytest

import certsep
from tests.format.samples import SAMPLES, TWO_LAYERS, sample
from tests.format.test_released import RELEASED

LONG = "0.1234567890123456789012345678901234567"


def test_each_question_has_its_own_name():
    def network(b=0.5, w0=0, **options):
        weights = certsep.Network([[1, 2]], [b], w=[1], w0=w0)
        return certsep.certify_network("sine", weights, **options)

    def features(**options):
        return certsep.certify("features", 3, **options)

    def integral(*arguments, **options):
        return certsep.certify_integral("sine", 20, *arguments, **options)

    certificates = [
        *map(sample, SAMPLES),
        certsep.certify("kappa", digits=31),
        *(features(**{name: x}) for name in ("sigma", "ell") for x in (1, "1/2", LONG, LONG + "1")),
        *(features(claims=c) for c in ((), "D2<1", "D2<2", ["D2<1", "D2<2"], ["D2<2", "D2<1"])),
        features(c_minus="-1/2"),
        features(digits=5),
        *(integral(theta) for theta in ("e1", "diagonal", [1] * 19 + [2], [1] * 19 + [3])),
        *(integral(**{name: 2}) for name in ("b", "sigma", "ell", "power", "c_minus", "digits")),
        integral(b=-2),
        *(network(), network(0.5 + 2**-53), network(w0=1), network(ell=1), network(digits=30)),
    ]
    names = [certificate.file_name for certificate in certificates]
    assert len({name.lower() for name in names}) == len(names)
    for name in names:
        assert len(name) < 200
        assert name.removesuffix(".json").replace("-", "_").isidentifier()


def test_the_same_question_has_the_same_name():
    spellings = ("0.5", "1/2", 0.5, "5e-1")
    names = {certsep.certify("features", 3, ell=ell, c_minus=0).file_name for ell in spellings}
    assert names == {"features-3-ell_1over2.json"}
    assert sample("kappa").file_name == "kappa.json"


def test_fewer_digits_of_kappa_replace_nothing(tmp_path):
    for digits in (1000, 30):
        certsep.certify("kappa", digits=digits).save_in(tmp_path)
    assert sorted(os.listdir(tmp_path)) == ["kappa-digits1000.json", "kappa.json"]
    # A released version wrote any digits under the plain name.
    kept = shutil.copy(RELEASED / "certsep-1" / "kappa-digits500.json", tmp_path / "kappa.json")
    with pytest.raises(certsep.InputError, match=r"kappa\.json was kept"):
        sample("kappa").save_in(tmp_path)
    assert certsep.load(kept).digits == 500


@pytest.mark.parametrize(("kind", "d"), [("depth", 12), ("features", "all"), ("kappa", None)])
def test_a_released_answer_to_the_same_question_is_replaced(tmp_path, kind, d):
    certificate = certsep.certify(kind, d)
    path = Path(shutil.copy(RELEASED / "certsep-1" / certificate.file_name, tmp_path))
    path.chmod(0o640)
    mode = path.stat().st_mode
    assert certificate.save_in(tmp_path) == str(path)
    assert (path.read_text(), path.stat().st_mode) == (certificate.to_json(), mode)


@pytest.mark.parametrize(
    "other",
    [
        {"c_minus": "-0.02"},
        {"c_minus": "-0.01", "digits": 11},
        {"c_minus": "-0.01", "claims": "gap < 9"},
    ],
)
def test_the_answer_to_another_question_is_kept(tmp_path, other):
    certificate = sample("two-layers")
    path, theirs = (
        tmp_path / certificate.file_name,
        certsep.certify_network("sine", TWO_LAYERS, **other),
    )
    theirs.save(path)
    with pytest.raises(certsep.InputError, match="not a certificate for the same question"):
        certificate.save_in(tmp_path)
    assert certsep.load(path) == theirs


def test_a_name_has_only_digits_that_are_not_its_kinds_default():
    network = certsep.Network([[1, 2]], [0], w=[1])
    assert "digits" not in certsep.certify_network("sine", network).file_name
    assert "-digits30-" in certsep.certify_network("sine", network, digits=30).file_name


def test_a_name_fits_a_file_system_when_every_option_is_long(tmp_path):
    number = "123456789011/1234567890127"
    certificates = [
        certsep.certify_integral(
            "parity",
            2,
            [10**15 + 1, 10**14],
            number,
            sigma=number,
            power=2,
            c_minus="-12345678901/123456789012",
            centres=["0.12345", "1.1234"],
            masses=masses,
            digits=10,
        )
        for masses in ([1, -1], [-1, 1])
    ]
    assert len({certificate.save_in(tmp_path) for certificate in certificates}) == 2
