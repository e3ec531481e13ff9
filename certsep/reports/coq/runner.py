"""Trusted: having Coq check a theorem. Anything but a compiled file is a failure."""

import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from ...format.errors import printable
from . import library
from .theorem import Theorem


def problems(theorem: Theorem, seconds: float) -> list[str]:
    """Why Coq has not proved the whole certificate. The time is for the theorem alone."""
    left = [f"Coq does not cover {', '.join(theorem.left)}"] if theorem.left else []
    if not theorem.text:
        return left
    with TemporaryDirectory(prefix="certsep-") as name:
        folder = Path(name)
        library.provide(folder, theorem.modules)
        (folder / "Certificate.v").write_text(theorem.text, "ascii")
        try:
            done = subprocess.run(
                [*library.COMPILE, "Certificate.v"],
                cwd=folder,
                capture_output=True,
                timeout=seconds,
            )
        except subprocess.TimeoutExpired:
            return [f"Coq proved nothing: it did not finish in {seconds:g} s", *left]
        if done.returncode == 0 and (folder / "Certificate.vo").exists():
            return left
    message = " ".join(done.stderr.decode(errors="replace").split())
    place = re.match(r'File "[^"]*", line (\d+)', message)
    if place and (subject := theorem.subjects.get(int(place[1]))):
        return [f"Coq proved nothing: it could not confirm {subject}", *left]
    reason = printable(message[:300]) or f"exit code {done.returncode}"
    return [f"Coq proved nothing: it stopped ({reason})", *left]
