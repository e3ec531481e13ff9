"""The command, the library's cache, and each way in which a run of Coq can go wrong."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import certsep
from certsep.cli import run
from certsep.reports.coq import library
from certsep.reports.coq.runner import problems
from certsep.reports.coq.theorem import Theorem

from .support import ROOT, needs_coq

KAPPA = str(ROOT / "certificates/kappa.json")
TRUE = Theorem("From Certsep Require Top.\nCheck (eq_refl : Top.two = 2).\n", ["Top"], [], {})


@pytest.fixture
def sources(tmp_path, monkeypatch):
    """A library of three small files, and an empty cache."""
    folder = tmp_path / "proofs"
    (folder / "Deep").mkdir(parents=True)
    (folder / "Deep/Base.v").write_text("Definition one := 1.\n")
    (folder / "Top.v").write_text(
        "From Certsep Require Deep.Base.\nDefinition two := S Base.one.\n"
    )
    (folder / "Spare.v").write_text("This does not compile.\n")
    monkeypatch.setattr(library, "SOURCES", folder)
    monkeypatch.setattr(library, "user_cache_path", lambda name: tmp_path / "cache")
    return folder


@pytest.fixture
def coqc(tmp_path, monkeypatch):
    """Sets shell commands to run before each compilation, whose file is $file. Returns the log."""
    log, script = tmp_path / "log", tmp_path / "coqc"
    log.touch()

    def before(commands=""):
        head = f'#!/bin/sh\nfor file; do :; done\necho "$file" >>"{log}"\n'
        script.write_text(f'{head}{commands}\nexec coqc "$@"\n')
        script.chmod(0o755)
        return log

    command = str(script), *library.COMPILE[1:]
    monkeypatch.setattr(library, "COMPILE", command)
    return before


def cached(sources):
    return sorted((sources.parent / "cache/coq").glob("*.vo"))


def test_without_coq_the_command_says_how_to_install_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert run(["verify", KAPPA, "--coq"]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert "apt-get install coq" in err
    assert run(["explain", KAPPA, "--format", "coq"]) == 0


@pytest.mark.parametrize(
    "options", [{"timeout": 5}, {"coq": True, "timeout": 0}, {"coq": True, "timeout": "1e7"}]
)
def test_a_bad_timeout_is_refused(options):
    with pytest.raises(certsep.InputError, match="timeout"):
        certsep.verify(KAPPA, **options)


@needs_coq
def test_the_command_tells_proved_from_left(capsys):
    assert run(["verify", KAPPA, "--coq"]) == 0
    out = capsys.readouterr().out
    assert "verified" in out
    assert "Coq has proved every enclosure" in out
    assert run(["verify", KAPPA, str(ROOT / "certificates/depth-1000000.json"), "--coq"]) == 1
    out = capsys.readouterr().out
    assert "depth-1000000.json: NOT PROVED" in out
    assert "Coq does not cover quantities.sigma" in out
    assert "1 of 2 verified" in out


@needs_coq
def test_coq_does_not_excuse_an_unproved_claim():
    made = certsep.certify_integral("parity", 2, claims=["value > 1"])
    result = certsep.verify(made, coq=True)
    assert result.accepted
    assert not result
    assert result.problems == ("claims[own.1].verdict is 'refuted'",)


@needs_coq
def test_a_timeout_is_not_success():
    result = certsep.verify(KAPPA, coq=True, timeout="0.001")
    assert not result
    assert result.problems == ("Coq proved nothing: it did not finish in 0.001 s",)


@needs_coq
@pytest.mark.parametrize("ending", ["exit 0", "exit 3", "kill -KILL $$", 'coqc "$@"; exit 1'])
def test_a_crash_is_not_success(sources, coqc, ending):
    coqc(f'if [ "$file" = Certificate.v ]; then {ending}; fi')
    (found,) = problems(TRUE, 60)
    assert found.startswith("Coq proved nothing: it stopped")


@needs_coq
def test_only_what_is_needed_is_built_once_and_again_when_it_changes(sources, coqc):
    log = coqc()
    assert problems(TRUE, 60) == problems(TRUE, 60) == []
    assert log.read_text().split() == ["Deep/Base.v", "Top.v", "Certificate.v", "Certificate.v"]
    (sources / "Deep/Base.v").write_text("Definition one := 0.\n")
    assert problems(TRUE, 60) != []
    assert len(cached(sources)) == 4


@needs_coq
def test_another_installation_builds_anew(sources, monkeypatch):
    assert problems(TRUE, 60) == []
    monkeypatch.setattr(library, "_installation", lambda folder: "another version")
    assert problems(TRUE, 60) == []
    assert len(cached(sources)) == 4


@needs_coq
def test_concurrent_runs_build_each_file_once(sources, coqc):
    log = coqc()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(problems, [TRUE] * 3, [60] * 3)) == [[]] * 3
    assert sorted(log.read_text().split()) == [*["Certificate.v"] * 3, "Deep/Base.v", "Top.v"]


@needs_coq
def test_an_interrupted_build_leaves_nothing_half_done(sources, coqc):
    coqc('if [ "$file" = Top.v ]; then echo half >Top.vo; kill -KILL $$; fi')
    with pytest.raises(certsep.InputError, match="cannot be built"):
        problems(TRUE, 60)
    assert len(cached(sources)) == 1
    coqc()
    assert problems(TRUE, 60) == []


@needs_coq
def test_a_damaged_cache_is_not_success(sources):
    assert problems(TRUE, 60) == []
    for file in cached(sources):
        file.write_bytes(file.read_bytes()[:-40])
    (found,) = problems(TRUE, 60)
    assert found.startswith("Coq proved nothing")


@needs_coq
@pytest.mark.parametrize(
    ("text", "cause"), [(None, "lacks"), ("From Absent Require Library.", "apt-get install")]
)
def test_a_missing_library_is_not_success(sources, text, cause):
    (sources / "Top.v").unlink()
    if text:
        (sources / "Top.v").write_text(text)
    with pytest.raises(certsep.InputError, match=cause):
        problems(TRUE, 60)


@needs_coq
def test_it_works_from_a_wheel(tmp_path):
    build = "import sys, hatchling.build; print(hatchling.build.build_wheel(sys.argv[1]))"
    name = subprocess.check_output([sys.executable, "-c", build, tmp_path], cwd=ROOT, text=True)
    shutil.unpack_archive(tmp_path / name.strip(), tmp_path / "site", "zip")
    code = (
        "import sys, certsep; assert certsep.verify(sys.argv[1], coq=True); print(certsep.__file__)"
    )
    where = subprocess.check_output(
        [sys.executable, "-c", code, KAPPA], cwd=tmp_path / "site", text=True
    )
    assert where.startswith(str(tmp_path))
