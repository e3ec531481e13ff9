"""Formulas, escaping, and LaTeX that compiles."""

import re
import shutil
import subprocess

import pytest

from certsep.reports.document import Paragraph
from certsep.reports.explain import explain
from certsep.reports.formulas import to_latex
from certsep.reports.rendering import render
from certsep.reports.table import table

from .samples import EVERY

PROOFS = ["kappa", "depth-11", "many-digits", "negative-gap", "depth-all", "features-all"]


@pytest.mark.parametrize(
    ("formula", "latex"),
    [
        ("D2 <= kappa^d*d^2", r"D_{2} \le \kappa^{d} d^{2}"),
        ("-8.4e-656971225", r"-8.4 \times 10^{-656971225}"),
        ("D3/D2 >= 4.0e+9", r"D_{3} / D_{2} \ge 4.0 \times 10^{9}"),
        ("(|g(b)|) / (sqrt(1 + b^2))", r"\frac{\lvert g (b) \rvert}{\sqrt{1 + b^{2}}}"),
        ("16*2^N*gamma_(d-1)", r"16 \cdot 2^{N} \gamma_{d - 1}"),
        ("513*(1/8)", r"513 \cdot (1 / 8)"),
    ],
)
def test_formulas(formula, latex):
    assert to_latex(formula) == latex


@pytest.mark.parametrize("name", PROOFS)
def test_no_formula_changes_its_meaning_when_products_lose_their_sign(name):
    assert not re.search(r"[^ ]/[\w^]+(\(\w+\))?\*", explain(EVERY[name]))


@pytest.mark.parametrize("name", PROOFS)
def test_markdown_formulas_hold_nothing_that_markdown_would_take(name):
    for formula in re.findall(r"\$+([^$]+)\$+", explain(EVERY[name], "markdown")):
        assert not re.search(r"[*|`]|\\\W|\W_|<\S|^ | $", formula), formula


def test_prose_is_escaped():
    blocks = [Paragraph("50% of a_b & <i>")]
    assert render(blocks, "markdown") == "50% of a\\_b \\& \\<i\\>\n"
    assert r"50\% of a\_b \& \texttt{\char60{}}i" in render(blocks, "latex")


@pytest.mark.skipif(shutil.which("pdflatex") is None, reason="needs TeX Live")
@pytest.mark.parametrize("name", [*PROOFS, "table"])
def test_latex_compiles_in_one_run_and_fits_the_page(name, tmp_path):
    source = (
        table(EVERY.values(), "latex", 99) if name == "table" else explain(EVERY[name], "latex")
    )
    (tmp_path / "report.tex").write_text(source)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "report.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout
    assert not re.search("Overfull|Warning", run.stdout), run.stdout
