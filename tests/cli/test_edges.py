"""Input as people bring it, closed streams, and files that are in the way."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

PROGRAM = [sys.executable, "-m", "certsep"]


def test_theta_from_a_file_reaches_its_limit(cli):
    np.savetxt("theta.txt", np.full(10**4, 0.01), header="θ", encoding="utf-8-sig")
    result = cli("integral sine --d 10**4 --theta @theta.txt")
    assert result == cli("integral SINE --d 1e4 --theta diagonal")
    assert result.code == 0
    code, _, err = cli("integral sine --d 2 --theta @missing")
    assert (code, err) == (2, "certsep: --theta @missing: No such file or directory\n")
    np.save("theta.npy", [3, 4])
    code, _, err = cli("integral sine --d 2 --theta @theta.npy")
    assert code == 2
    assert "not UTF-8 text" in err


def test_a_foreign_file_is_named_and_the_others_are_written(cli):
    Path("good/depth-3.json").write_bytes(Path("good/depth-12.json").read_bytes())
    code, out, err = cli("certify 3 12 --out good")
    assert (code, err.count("\n"), out.count(".json: ")) == (2, 1, 3)
    assert "depth-3.json was kept" in err


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("verify - <&-", 2, "standard input is closed"),
        ("integral sine --d 1 --theta @- <&-", 2, "standard input is closed"),
        ("verify good >&-", 2, "standard output is closed"),
        ("--help >&-", 2, "standard output is closed"),
        ("verify missing 2>&-", 2, ""),
        ("certify 2..4 <&- 2>&- >/dev/null", 0, ""),
    ],
)
def test_a_closed_stream(line, code, message):
    command = ["sh", "-c", f'"$@" {line}', "sh", *PROGRAM]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (code, "")
    assert message in result.stderr
    assert result.stderr.count("\n") == bool(message)


def test_the_shell_can_complete():
    words = {"_CERTSEP_COMPLETE": "bash_complete", "COMP_WORDS": "certsep ver", "COMP_CWORD": "1"}
    result = subprocess.run(PROGRAM, env=os.environ | words, capture_output=True, text=True)
    assert result.stdout == "plain,verify\n"
