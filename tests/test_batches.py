"""A batch reads as a success only if it is one, and its workers never hang."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import certsep
from certsep.api.batch import Batch
from certsep.system import parallel

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")


@pytest.fixture
def forged(tmp_path):
    assert certsep.certify_files(12, tmp_path)
    text = (tmp_path / "depth-12.json").read_text()
    (tmp_path / "depth-14.json").write_text(text.replace('"d": 12', '"d": 14'))
    return tmp_path


def test_every_use_gives_the_same_answer(forged):
    batch = certsep.verify_files(forged)
    assert [all(batch), all(batch), bool(batch), batch.ok, all(batch)] == [False] * 5
    assert [checked.ok for checked in batch] == [True, False, True]
    assert (len(batch), repr(batch)) == (3, "<Batch: 2 ok, 1 not ok, 0 unread>")
    assert not certsep.verify_files(forged)
    assert certsep.verify_files(forged / "depth-12.json")


def test_a_kept_file_is_a_failure_that_hides_no_other(tmp_path):
    (tmp_path / "depth-2.json").write_text("mine")
    batch = certsep.certify_files("2..3", tmp_path, only="depth")
    assert not batch
    assert certsep.verify(tmp_path / "depth-3.json")
    kept, written = batch
    assert (bool(kept), kept.ok, bool(written), written.error) == (False, False, True, None)
    assert "depth-2.json was kept" in kept.error
    assert (tmp_path / "depth-2.json").read_text() == "mine"


def fail(batch):
    with pytest.raises(ZeroDivisionError):
        list(batch)


@pytest.mark.parametrize("stop", [Batch.close, fail, lambda batch: next(batch.stream())])
@pytest.mark.parametrize("use", [bool, all, list])
def test_an_unfinished_batch_raises(stop, use):
    batch = Batch(lambda n: 1 / n, [1, 0, 1], 1)
    stop(batch)
    for _ in range(2):
        with pytest.raises(RuntimeError, match="this batch was"):
            use(batch)


def test_an_unread_batch_warns(tmp_path):
    with pytest.warns(RuntimeWarning, match="did nothing"):
        certsep.certify_files(2, tmp_path)


def with_process(item):
    return item, os.getpid()


@posix
def test_an_ordered_map_reports_its_progress(monkeypatch):
    monkeypatch.setattr(parallel, "_TRIAL_SECONDS", -1)
    monkeypatch.setattr(parallel, "_WORTH_PROCESSES_SECONDS", -1)
    steps = []
    results = parallel.ordered_map(with_process, range(50), 2, lambda *step: steps.append(step))
    assert [item for item, _ in results] == list(range(50))
    assert results[-1][1] != os.getpid()
    assert steps == [(done, 50) for done in range(1, 51)]


PRELUDE = """
import multiprocessing, os, signal, sys, threading, time
from certsep.system import parallel
from certsep.prover.arithmetic.balls import precision
parallel._TRIAL_SECONDS = parallel._WORTH_PROCESSES_SECONDS = -1
parent, ready = os.getpid(), threading.Event()
"""


def finish(script, folder):
    """The output, once the script and all of its workers have ended."""
    command = [sys.executable, "-W", "ignore", "-c", PRELUDE + script]
    return subprocess.run(command, capture_output=True, text=True, cwd=folder, timeout=60).stdout


@posix
def test_workers_inherit_no_lock_of_another_thread(tmp_path):
    Path(tmp_path, "slow.py").write_text(
        "import __main__ as m\nif hasattr(m, 'ready'): m.ready.set(); m.time.sleep(100)\nx = 1"
    )
    script = """
def hold():
    with precision(64):
        import slow
def work(n):
    if n:
        with precision(64):
            from slow import x
    return n
threading.Thread(target=hold, daemon=True).start()
ready.wait()
print(parallel.ordered_map(work, range(4), 2))
"""
    assert finish(script, tmp_path) == "[0, 1, 2, 3]\n"


@posix
@pytest.mark.parametrize(("victim", "output"), [("os.getpid()", "ended\n"), ("parent", "")])
def test_busy_workers_end_on_a_signal_and_with_their_parent(tmp_path, victim, output):
    script = f"""
def work(n):
    if n == 1:
        os.kill({victim}, signal.SIGTERM)
    time.sleep(100 * n)
try:
    parallel.ordered_map(work, range(4), 2)
except ChildProcessError:
    print("ended")
"""
    assert finish(script, tmp_path) == output


def test_a_script_needs_no_guard(tmp_path):
    script = Path(tmp_path, "script.py")
    script.write_text(PRELUDE + "print(parallel.ordered_map(abs, [-1, -2, -3], 2))")
    assert (
        subprocess.check_output([sys.executable, script], timeout=60).split()
        == b"[1, 2, 3]".split()
    )


@posix
def test_a_worker_of_the_users_own_pool_does_the_work_itself(tmp_path):
    script = "print(multiprocessing.Pool(1).apply(parallel.ordered_map, (abs, [-1, -2, -3], 2)))"
    assert finish(script, tmp_path) == "[1, 2, 3]\n"
