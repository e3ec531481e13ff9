"""docs/trust.md lists the trusted folders, and counts their lines."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import certsep
from certsep.format.kinds import NAMES

PACKAGE = Path(certsep.__file__).parent
PAGE = (PACKAGE.parent / "docs/trust.md").read_text("utf-8")


@pytest.mark.parametrize("folder", ["format", "checker", "reports/coq"])
def test_a_folder_has_no_more_lines_than_stated(folder):
    files = (path for path in (PACKAGE / folder).rglob("*.py") if path.parent.name != "plans")
    lines = sum(len(path.read_text("utf-8").splitlines()) for path in files)
    stated = re.search(rf"^\| `{folder}/`.* ([0-9,]+) \|$", PAGE, re.MULTILINE)[1]
    assert 0 < lines <= int(stated.replace(",", ""))


def test_the_checker_loads_only_those_folders():
    code = "import sys; from certsep.checker.kinds import module; "
    code += f"list(map(module, {NAMES})); print(*sys.modules)"
    names = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=PACKAGE.parent)
    others = {name for name in names.split() if re.match(r"certsep\.(?!format|checker)", name)}
    assert not others
