"""No file is lost."""

import os
import stat
import subprocess
import sys

import pytest

from certsep import InputError
from certsep.system.files import write_unless_foreign, write_whole

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and descriptors")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.json"
    path.write_text("old")
    return path


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_the_mode_and_a_link_stay(old, mode):
    old.chmod(mode)
    link = old.with_name("link.json")
    link.symlink_to(old)
    write_unless_foreign(link, b"new", lambda _: True)
    assert (old.read_text(), stat.S_IMODE(old.stat().st_mode)) == ("new", mode)
    assert link.is_symlink()
    assert sorted(old.parent.iterdir()) == [link, old]


def test_a_protected_file_stays(old):
    old.chmod(0o444)
    with pytest.raises(PermissionError, match="write-protected"):
        write_whole(old, b"new")
    with pytest.raises(InputError, match=r"old\.json was kept, as it is write-protected"):
        write_unless_foreign(old, b"new", lambda _: True)
    assert old.read_text() == "old"


def test_a_foreign_file_stays(old):
    with pytest.raises(InputError, match=r"old\.json was kept"):
        write_unless_foreign(old, b"new", lambda _: False)
    assert old.read_text() == "old"


@pytest.mark.parametrize("make", ["mkdir", "mkfifo", "symlink"])
def test_what_is_not_a_file_stays(tmp_path, make):
    path = tmp_path / "depth-12.json"
    getattr(os, make)(*(["missing"] if make == "symlink" else []), path)
    with pytest.raises(InputError, match="not a regular file"):
        write_unless_foreign(path, b"new", lambda _: True)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
@pytest.mark.parametrize(("mode", "start"), [("a", "old"), ("w", "")])
def test_standard_output_is_continued(old, name, mode, start):
    old.with_name("link").symlink_to("/dev/stdout")
    script = (
        "from certsep.system.files import write_whole\n"
        f"print('a'); write_whole({name!r}, b'b'); print('c')"
    )
    with old.open(mode) as log:
        subprocess.run([sys.executable, "-c", script], stdout=log, cwd=old.parent, check=True)
    assert old.read_text() == f"{start}a\nbc\n"
