"""The lemmas' files: their form, their references, and the page and the LaTeX made from them."""

import re

import pytest

from certsep import lemmas
from certsep.reports.proof.citing import mentioned
from certsep.reports.prose.markup import lemma_block, passage
from certsep.reports.prose.rendering import render
from tools import write_mathematics

from ..reports.latex import NARROW_ARTICLE, compile_cleanly, needs_latex

EVERY = {number: lemmas.lemma(number) for number in lemmas.numbers()}


def test_the_page_is_current():
    is_current = write_mathematics.PAGE.read_text("utf-8") == write_mathematics.page()
    assert is_current, "run tools/write_mathematics.py"


def test_the_closure_puts_each_lemma_after_those_that_it_uses():
    assert [lemma.number for lemma in lemmas.closure([15, 1])] == [1, 16, 17, 14, 15]
    order = [lemma.number for lemma in lemmas.closure(EVERY)]
    assert sorted(order) == list(EVERY)
    for place, number in enumerate(order):
        assert set(EVERY[number].uses) <= set(order[:place])


@pytest.mark.parametrize("number", EVERY)
def test_a_lemma_mentions_only_lemmas_and_parts_that_it_rests_on(number):
    lemma, allowed = EVERY[number], {used.number for used in lemmas.closure([number])}
    assert mentioned(lemma_block(lemma)) <= allowed
    for other, part in re.findall(r"\bL([0-9]+)\.([0-9]+)", lemma.statement + lemma.proof):
        assert re.search(rf"^{part}\. ", EVERY[int(other)].statement, re.M), (other, part)


def test_the_definitions_rest_on_no_lemma():
    assert not mentioned([passage(text) for text in lemmas.definitions().values()])


@pytest.mark.parametrize("number", EVERY)
def test_a_lemma_is_whole_and_leaves_no_markup_in_text(number):
    lemma = EVERY[number]
    assert re.fullmatch(r"[A-Z][^#]+", lemma.title)
    assert lemma.statement
    assert lemma.proof
    text = render([lemma_block(lemma)], "text")
    assert text.isascii()
    assert not re.search(r"[\\${}&]|\.md\b|\.py\b|[bB]ig[glr]|math[a-z]{2}\b|frac\b", text)


@needs_latex
def test_every_lemma_fits_a_narrow_article(tmp_path):
    (tmp_path / "all.tex").write_text(render(write_mathematics.blocks(), "latex", fragment=True))
    compile_cleanly(NARROW_ARTICLE % ("amsmath,amsthm", r"\input{all}"), tmp_path, runs=2)
