"""The writers: text stays text, and a fragment fits into another document."""

import re

import pytest
from markdown_it import MarkdownIt

from certsep import InputError
from certsep.reports.prose.document import (
    Code,
    Heading,
    Lemma,
    Name,
    Paragraph,
    Reference,
    Table,
    bullets,
)
from certsep.reports.prose.markup import passage
from certsep.reports.prose.rendering import check_format, render

from .latex import NARROW_ARTICLE, compile_cleanly, needs_latex

AWKWARD = '50% of a_b & <i> $x$ \\input{y} #1 ~ ^ | "q" *a* [b](c) `d`'
BLOCKS = [
    Heading(AWKWARD),
    Paragraph([AWKWARD, Code(AWKWARD), " Hölder"]),
    bullets([AWKWARD, "[a]"]),
    Table(["a|b", "%"], [["&", Code("|")]]),
]


def test_text_stays_text_in_markdown():
    tokens = MarkdownIt().parse(render(BLOCKS[:1], "markdown"))
    assert [(child.type, child.content) for child in tokens[1].children] == [("text", AWKWARD)]


@pytest.mark.parametrize("format", ["text", "markdown", "latex"])
def test_output_is_printable_ascii(format):
    written = render([*BLOCKS, Paragraph(["\x1b[2J", Code("\x07")])], format)
    assert written.isascii()
    assert written.replace("\n", "").isprintable()


@needs_latex
def test_text_stays_text_in_latex(tmp_path):
    source = render(BLOCKS, "latex")
    assert r"50\% of a\_b \& \texttt{\char60{}}i" in source
    compile_cleanly(source, tmp_path)


def test_a_formula_holds_nothing_that_markdown_would_take():
    blocks = passage(r"$\|x\|\,|b_*| <y$ and $(a)_k \{x\}_j$")
    written = render(blocks, "markdown")
    assert not re.search(r"[*|`]|\\\W|\W_\S|<\S", written), written


def stated(words):
    proof = [Paragraph(["By ", Reference(4, "2"), "."])]
    return [Lemma(4, "Four", [Paragraph(words)], []), Lemma(9, "Nine", [Paragraph("So.")], proof)]


@needs_latex
def test_references_resolve_in_the_first_run_of_an_article(tmp_path):
    source = render(stated("A."), "latex")
    assert re.search(r"\\expect\{(\S+:L4)\}\{1\}.*Lemma~\\ref\{\1\}\(2\)", source, re.S)
    compile_cleanly(source, tmp_path)


@needs_latex
@pytest.mark.parametrize("own", ["", r"\newtheorem{lemma}{Lemma}\begin{lemma}Mine.\end{lemma}"])
def test_two_fragments_share_a_document(own, tmp_path):
    for name in "ab":
        fragment = render(stated(name), "latex", fragment=True)
        assert "documentclass" not in fragment
        (tmp_path / f"{name}.tex").write_text(fragment)
    packages = re.match(r"%.*\\usepackage\{(.*)\}", fragment)[1]
    compile_cleanly(NARROW_ARTICLE % (packages, own + r"\input{a}\input{b}"), tmp_path, runs=2)


def test_only_latex_has_fragments():
    with pytest.raises(InputError, match="use the format latex, not markdown"):
        check_format("markdown", fragment=True)


@needs_latex
def test_any_printable_name_compiles(tmp_path):
    signs = (chr(n) for n in (*range(0x500), *range(0x500, 0x20000, 37), *range(0x1E00, 0x2200)))
    text = "".join(sign for sign in signs if sign.isprintable())
    names = [text[start : start + 200] for start in range(0, len(text), 200)]
    source = render([Table(["name", "d"], [[Name(name), "2"]]) for name in names], "latex")
    assert source.isascii()
    assert "Missing character" not in compile_cleanly(rf"\tracinglostchars=2 {source}", tmp_path)
