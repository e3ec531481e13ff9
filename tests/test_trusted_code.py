"""docs/trust.md names every module that `verify` loads, and counts a depth file's lines."""

import re
import subprocess
import sys
from pathlib import Path

import certsep

ROOT = Path(__file__).parents[1]
PACKAGE = Path(certsep.__file__).parent
PAGE = (ROOT / "docs/trust.md").read_text("utf-8")
LISTED = set(re.findall(r"`([\w/]+\.py)`", PAGE))


def loaded(code, *arguments):
    report = "print(*(m.__file__ for n, m in sys.modules.items() if n[:7] == 'certsep'), sep='|')"
    command = [sys.executable, "-c", f"import sys, certsep\n{code}\n{report}", *map(str, arguments)]
    lines = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    return [Path(name) for name in lines.splitlines()[-1].split("|")]


def test_every_loaded_module_is_named(tmp_path):
    for pair in ("parity", "sine"):
        certsep.certify_integral(pair, 3, [1, 2, 3], 1).save_in(tmp_path)
        certsep.certify_network(pair, certsep.Network([[1, 2, 3]], [0.5], w=[1])).save_in(tmp_path)
    certsep.certify_network("parity", certsep.paper_network(2)).save_in(tmp_path)
    code = """
from certsep.cli import run
assert run(['verify', '--jobs', '1', *sys.argv[1:]]) == 0
assert certsep.verify(certsep.load(sys.argv[-1]))
"""
    old = ROOT / "tests/released/certsep-1/depth-100.json"
    modules = loaded(code, tmp_path, ROOT / "certificates", old)
    names = {path.relative_to(PACKAGE).as_posix() for path in modules if path.stem != "__init__"}
    assert len(names) > 50
    assert names <= LISTED


def test_every_named_module_exists():
    assert [name for name in LISTED if not (PACKAGE / name).exists()] == []


def test_a_depth_file_loads_no_more_lines_than_stated():
    modules = loaded("assert certsep.verify('certificates/depth-100.json')")
    lines = sum(len(path.read_text("utf-8").splitlines()) for path in modules)
    stated = int(re.search(r"under ([0-9,]+) lines", PAGE)[1].replace(",", ""))
    assert stated - 100 < lines < stated
