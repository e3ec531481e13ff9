"""Whole processes: start-up, scaling over cores, memory, and every other command."""

import tempfile
from functools import partial
from pathlib import Path

from .timing import best_time, duration, heading, peak_memory, process_time, python, row


def _start_up(folder):
    unit = best_time(lambda: python("-c", "import flint"), seconds=1)[0]
    heading("Start-up", "process", "time", f"times `import flint` ({duration(unit)})")
    for label, arguments in (
        ("certify 100", ["certify", 100, "--out", folder]),
        ("verify, on its output", ["verify", folder]),
    ):
        time = process_time(*arguments)
        row(label, duration(time), f"{time / unit:.1f}×")


def _scaling(folder):
    def certify(jobs, fresh):
        out = tempfile.mkdtemp(dir=folder.parent) if fresh else folder
        python("-m", "certsep", "certify", "2..1000", "--out", out, "--jobs", jobs)

    def verify(jobs):
        python("-m", "certsep", "verify", folder, "--jobs", jobs)

    heading("Two cores", "process", "one core", "two cores", "gain")
    certify(2, fresh=False)
    for label, command in (
        ("certify 2..1000", partial(certify, fresh=True)),
        ("the same, over existing files", partial(certify, fresh=False)),
        ("verify, on its output", verify),
    ):
        one, two = (best_time(partial(command, jobs))[0] for jobs in (1, 2))
        row(label, duration(one), duration(two), f"{one / two:.2f}×")


def _memory(folder):
    heading("Peak memory", "process", "largest process")
    for dimensions in ("2..1000", "2..10000"):
        row(f"certify {dimensions}", peak_memory("certify", dimensions, "--out", folder))


def _other_commands(scratch, few, many):
    heading("Other commands", "process", "time")
    every, kappa, picture = scratch / "all", scratch / "kappa", scratch / "plot.png"
    own = "--out", scratch / "own"
    for label, arguments in (
        ("kappa --digits 1e6", ["kappa", "--digits", "1e6", "--out", kappa]),
        ("verify, on its output", ["verify", kappa]),
        ("certify all", ["certify", "all", "--out", every]),
        ("verify, on its output", ["verify", every]),
        ("certify 80 --claim", ["certify", 80, "--claim", "D2 <= 1e-10", "--only", "depth", *own]),
        ("certify 100 --sigma 0.2", ["certify", 100, "--sigma", 0.2, "--only", "depth", *own]),
        ("integral parity --d 1e6", ["integral", "parity", "--d", "1e6"]),
        ("the same, with --out", ["integral", "parity", "--d", "1e6", *own]),
        ("audit", ["audit"]),
        ("audit --d 1e9", ["audit", "--d", "1e9"]),
        ("explain", ["explain", few / "depth-100.json"]),
        ("table, 2 files", ["table", few]),
        ("table, 1,998 files", ["table", many]),
        ("figure 1", ["figure", 1, "--out", picture]),
        ("plot, 2 files", ["plot", few, "--out", picture]),
        ("plot, 1,998 files", ["plot", many, "--out", picture]),
    ):
        row(label, duration(process_time(*arguments)))


def run(_seed):
    """Print four tables."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        _start_up(scratch / "few")
        _scaling(scratch / "many")
        _memory(scratch / "most")
        _other_commands(scratch, scratch / "few", scratch / "many")
