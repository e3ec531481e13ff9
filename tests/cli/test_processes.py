"""certsep as a whole process: pipes, terminals, signals, workers and imports."""

import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import certsep

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")
PROGRAM = [sys.executable, "-m", "certsep"]


def after(prelude, *arguments, **options):
    script = f"import sys\n{prelude}\nfrom certsep.cli import main\nmain()"
    return subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, **options
    )


@pytest.mark.parametrize("command", ["verify", "table"])
def test_reading_needs_no_flint(command):
    # Only a deep network, such as the witness in depth-12.json, needs NumPy.
    for more, path in (("", "good"), (", numpy=None", "good/features-12.json")):
        result = after(f"sys.modules.update(flint=None, mpmath=None{more})", command, path)
        assert (result.returncode, result.stderr) == (0, b"")


def test_certify_needs_no_checker_and_no_numpy():
    result = after("sys.modules.update(gmpy2=None, mpmath=None, numpy=None)", "certify", "11")
    assert (result.returncode, result.stderr) == (0, b"")


def test_standard_input():
    data = Path("good/depth-12.json").read_text().encode("utf-16")
    assert after("", "verify", "-", input=data).returncode == 0
    assert after("", "verify", "-", input=b"").returncode == 2


def test_workers_write_and_verify_the_same_bytes():
    prelude = "from certsep.system import parallel; parallel._WORTH_PROCESSES_SECONDS = 0"
    result = after(prelude, "certify", "2..30", "--jobs", "2")
    assert (result.returncode, result.stderr, len(result.stdout.splitlines())) == (0, b"", 58)
    for d in range(2, 31):
        expected = certsep.certify("depth", d).to_json()
        assert Path(f"certificates/depth-{d}.json").read_text() == expected
    result = after(prelude, "verify", "certificates", "--jobs", "2")
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, b"58 of 58 verified")


def test_workers_run_no_code_from_the_working_folder():
    Path("loky.py").write_text("open('ran', 'w')")
    prelude = "sys.path.remove(''); from certsep.system import parallel as p\n"
    result = after(prelude + "p._WORTH_PROCESSES_SECONDS = 0", "certify", "2..30", "--jobs", "2")
    assert (result.returncode, result.stderr, os.path.exists("ran")) == (0, b"", False)


def test_an_ascii_terminal():
    os.rename("good", "größe")
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    result = after("", "verify", "größe", env=environment)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"\x1b" not in result.stdout


def start_a_long_range(jobs):
    command = [*PROGRAM, "certify", "2..100000", "--jobs", jobs]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell's background job ignores SIGINT, and so would its children.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = subprocess.Popen(command, start_new_session=True, preexec_fn=heed, **pipes)
    for _ in range(150):
        process.stdout.readline()
    return process


@posix
@pytest.mark.parametrize(("jobs", "stop"), [("1", "SIGINT"), ("2", "SIGINT"), ("2", "SIGTERM")])
def test_an_interruption_leaves_only_whole_files(jobs, stop):
    process = start_a_long_range(jobs)
    os.killpg(process.pid, getattr(signal, stop))
    _, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, b"certsep: interrupted\n")
    files = list(Path("certificates").iterdir())
    assert len(files) >= 150
    assert all(certsep.load(path).file_name == path.name for path in files)


@posix
def test_a_closed_pipe_is_quiet():
    with start_a_long_range("2") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait(timeout=60)) == (b"", 141)


@posix
def test_a_terminal_gets_a_progress_bar():
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    result = subprocess.run([*PROGRAM, "certify", "2..4"], stdout=subprocess.PIPE, stderr=theirs)
    assert b"0/6" in os.read(ours, 4096)
    assert result.returncode == 0
    assert b"\r" not in result.stdout
    os.close(ours)
    os.close(theirs)
