import shlex
from pathlib import Path
from shutil import copy
from typing import NamedTuple

import pytest

from certsep.cli import run

COMMITTED = Path(__file__).parents[2] / "certificates"


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """An empty working folder, but for good/ with two certificates."""
    monkeypatch.chdir(tmp_path)
    Path("good").mkdir()
    for name in ("depth-12.json", "features-12.json"):
        copy(COMMITTED / name, "good")


@pytest.fixture
def cli(capsys):
    return lambda line: Result(run(shlex.split(line)), *capsys.readouterr())
