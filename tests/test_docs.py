"""The examples in the README and the docs run, and print what they show."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from certsep.cli import run
from tests.optional import optional

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, *languages):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [(language, text) for language, text in found if language in languages]


def certsep(line, capsys):
    capsys.readouterr()
    words = shlex.split(re.sub(r" > [\w./-]+\s*(#.*)?$", "", line), comments=True)
    assert run(words[1:]) == 0, line
    return capsys.readouterr().out


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "python", "sh", "console")],
    ids=lambda p: p.name,
)
def test_examples(page, tmp_path, monkeypatch, capsys):
    if "import torch" in page.read_text("utf-8").splitlines():
        optional("torch"), optional("onnxscript")
    shutil.copytree(ROOT / "certificates", tmp_path / "certificates")
    (tmp_path / "docs").mkdir()
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "example"}
    for index, (language, text) in enumerate(blocks(page, "python", "sh", "console")):
        if language == "python":
            # Hypothesis reads the source of what it tests.
            script = tmp_path / f"example_{index}.py"
            script.write_text(text, "utf-8")
            exec(compile(text, script, "exec"), namespace)
        elif language == "sh":
            for line in re.findall(r"^(?:python3? run\.py )?(certsep .*)", text, re.MULTILINE):
                certsep(line, capsys)
        else:
            for line, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE):
                assert certsep(line, capsys) == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_lemmas_exist(page):
    text = page.read_text("utf-8")
    for target in re.findall(r"\]\((?!https?:)([\w./-]+\.[a-z]+)(?:#[\w-]*)?\)", text):
        assert (page.parent / target).exists(), target
    lemmas = re.findall(
        r"^### (L\d+)\.", (ROOT / "docs/mathematics.md").read_text("utf-8"), re.MULTILINE
    )
    assert set(re.findall(r"\bL\d+\b", text)) <= set(lemmas)
