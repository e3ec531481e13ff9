"""Running pdflatex on what the reports write."""

import re
import shutil
import subprocess

import pytest

needs_latex = pytest.mark.skipif(shutil.which("pdflatex") is None, reason="needs TeX Live")
# Of the standard sizes, this has the fewest characters to a line. It takes packages and a body.
NARROW_ARTICLE = r"\documentclass[12pt]{article}\usepackage{%s}\begin{document}%s\end{document}"
TWO_COLUMNS = NARROW_ARTICLE.replace("12pt", "twocolumn")


def compile_cleanly(source, folder, runs=1):
    """The log, which has no error, overfull box, or reference undefined or defined twice."""
    (folder / "report.tex").write_text(source)
    command = ["pdflatex", "-draftmode", "-interaction=nonstopmode", "-halt-on-error", "report.tex"]
    for _ in range(runs):
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        assert run.returncode == 0, run.stdout[-2000:]
    faults = re.findall(r"(?:Overfull|.*undefined|.*multiply).*\n.*", run.stdout)
    assert not faults, "\n".join(faults)
    return run.stdout
