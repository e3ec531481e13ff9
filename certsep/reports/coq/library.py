"""The library of proofs, compiled on demand into the user's cache folder.

Each compiled file is stored under a digest of Coq's installation, its source and all that it
loads. It appears whole or not at all, and only one process builds it.
"""

import hashlib
import re
import shutil
import subprocess
from collections.abc import Iterable
from graphlib import TopologicalSorter
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
from tqdm import tqdm

from ...format.errors import InputError, printable
from ...system.files import write_whole

INSTALL = (
    "It needs Coq 8.16 with Coquelicot and Interval. "
    "On Debian 12: apt-get install coq libcoq-coquelicot libcoq-interval"
)
COMPILE = "coqc", "-q", "-noglob", "-w", "-all", "-Q", ".", "Certsep"
_PACKAGE = Path(__file__).parents[2]
# A wheel holds the proofs inside the package, and a checkout beside it.
SOURCES = _PACKAGE / "proofs" if (_PACKAGE / "proofs").is_dir() else _PACKAGE.parent / "proofs"


def require_coq() -> None:
    """Refuse to go on without Coq."""
    for program in ("coqc", "coqdep"):
        if shutil.which(program) is None:
            raise InputError(f"{program} was not found, so Coq cannot check anything. {INSTALL}")


def _output(folder: Path, *command: str) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        reason = printable(" ".join(done.stderr.split())[-300:]) or f"exit code {done.returncode}"
        raise InputError(f"the library of proofs cannot be built ({reason}). {INSTALL}")
    return done.stdout


def _installation(folder: Path) -> str:
    """Changes whenever Coq, or a library installed with it, does."""
    home = Path(_output(folder, "coqc", "-where").strip())
    stamps = sorted((str(file), file.stat().st_mtime) for file in home.glob("user-contrib/*/*.vo"))
    return _output(folder, "coqc", "--version") + repr(stamps)


def _keys(folder: Path, modules: Iterable[str]) -> dict[str, str]:
    """The digest of each file that the modules need, with every file after those that it loads."""
    files = [file.relative_to(folder).as_posix() for file in folder.rglob("*.v")]
    loads: dict[str, list[str]] = {}
    for rule in _output(folder, "coqdep", "-Q", ".", "Certsep", *files).splitlines():
        if found := re.findall(r"(?:^| )(?:\./)?([A-Z][\w/]*)\.vo\b", rule):
            loads[found[0]] = sorted(found[1:])
    needed, waiting = {}, [module.replace(".", "/") for module in modules]
    while waiting:
        if (name := waiting.pop()) not in loads:
            raise InputError(f"the library of proofs lacks {name}.v: install certsep again")
        if name not in needed:
            needed[name] = loads[name]
            waiting += loads[name]
    keys: dict[str, str] = {}
    installation = _installation(folder)
    for name in TopologicalSorter(needed).static_order():
        parts = installation, name, (folder / f"{name}.v").read_bytes(), *map(keys.get, loads[name])
        keys[name] = hashlib.sha256(repr(parts).encode()).hexdigest()
    return keys


def places(folder: Path, modules: Iterable[str]) -> dict[str, Path]:
    """Where the cache keeps each file that the modules need, given a folder of sources."""
    cache = user_cache_path("certsep") / "coq"
    cache.mkdir(parents=True, exist_ok=True)
    return {name: cache / f"{key}.vo" for name, key in _keys(folder, modules).items()}


def provide(folder: Path, modules: Iterable[str]) -> None:
    """Fill an empty folder with the compiled modules and all that they load."""
    for source in SOURCES.rglob("*.v"):
        (copy := folder / source.relative_to(SOURCES)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    stored = places(folder, modules)
    missing = [name for name, file in stored.items() if not file.exists()]
    for name in stored.keys() - missing:
        shutil.copyfile(stored[name], folder / f"{name}.vo")
    if not missing:
        return
    tqdm.monitor_interval = 0  # The monitor is a thread, and workers are forked.
    for name in tqdm(
        missing, "Building the Coq library, once", unit="file", leave=False, disable=None
    ):
        with FileLock(stored[name].with_suffix(".lock")):
            if stored[name].exists():
                shutil.copyfile(stored[name], folder / f"{name}.vo")
            else:
                _output(folder, *COMPILE, f"{name}.v")
                write_whole(stored[name], (folder / f"{name}.vo").read_bytes())
