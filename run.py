"""Run a program of this project, first installing what it needs into .venv.

python run.py certsep certify 100
python run.py pytest -n auto
"""

import compileall
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(extras):
    """Install the project with these extras, unless that was done for this pyproject.toml."""
    stamp = ENVIRONMENT / f"installed{extras}"
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing certsep{extras} into {ENVIRONMENT}", file=sys.stderr)
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [PROGRAMS / "python", "-m", "pip", "--disable-pip-version-check", "install", "--quiet"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed.")
    compileall.compile_dir(ROOT / "certsep", quiet=1)  # as pip does for any other installation
    stamp.write_bytes(wanted)


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("certsep needs Python 3.11 or later.")
    if not arguments:
        sys.exit(__doc__)
    if arguments[0] == "certsep":
        install("[plot]" if "plot" in arguments else "")
    else:
        lint = "lint," * (arguments[0] in ("lint-imports", "mypy", "ruff"))
        # PyTorch is large, so only the type checker and the tests that ask for it get it.
        models = "models," * (arguments[0] == "mypy" or "CERTSEP_TEST_MODELS" in os.environ)
        install(f"[{lint}{models}test]")
    program = shutil.which(arguments[0], path=PROGRAMS)
    if program is None:
        sys.exit(f"There is no program {arguments[0]!r} in {PROGRAMS}.")
    if os.name == "nt":
        sys.exit(subprocess.call([program, *arguments[1:]]))
    os.execv(program, [program, *arguments[1:]])


if __name__ == "__main__":
    main(sys.argv[1:])
