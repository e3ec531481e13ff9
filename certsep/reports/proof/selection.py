"""The lemmas and the definitions that a proof needs, and no others."""

import re
from collections.abc import Collection, Iterable, Sequence

from ... import lemmas
from ..prose.document import Block, Items, Lemma, Paragraph, led
from ..prose.markup import lemma_block, passage
from ..writers import latex
from .citing import references

_SINE, _PRODUCT = "sine pair", "(product|parity) pair"
# A definition is printed if the rest of the proof, as LaTeX, has all of its patterns.
NEEDED_BY = {
    "Gaps": ("gap|D_",),
    "The normal law": (r"\\varphi|\\Phi|\bZ\b|\bR[(\\_]",),
    "The rising factorial": (r"\)_[jkN]",),
    "The beta function": (r"B\((\(n|\\lceil)",),
    "Product pairs": (f"{_PRODUCT}|m_w",),
    "The parity pair": ("parity pair",),
    "The sine pair": (_SINE,),
    "Two layers": (r"D_[2H]|g\((\\theta|b)",),
    "With the bias in the norm": (r"D_2\^b",),
    "The kernel": ("D_H",),
    "Three layers": ("D_3|three-layer|path norm with bias",),
    "The path norm without bias": ("without bias",),
    "The transform": (r"\\psi",),
    "A product's transform": (r"\\psi", _PRODUCT),
    "The sine's transform": (r"\\psi", _SINE),
    "The first axis": (_SINE, r"g'?\(-?b|first axis"),
}


def _source(blocks: Iterable[Block]) -> str:
    return " ".join(latex.fragment(list(blocks)).split())


def _is_about(pair: str, block: Block) -> bool:
    start = latex.inline(block.prose) if isinstance(block, Paragraph) else ""
    return bool(re.match(f"For (a|the) {pair}", start))


def _with_parts(lemma: Lemma, wanted: Collection[str], other_pair: str | None) -> Lemma:
    """The parts that are named. "" names all but those about the other pair."""
    blocks: list[Block] = []
    for block in lemma.statement:
        if not (isinstance(block, Items) and block.numbered):
            blocks.append(block)
            continue
        kept = {
            n: part
            for n, part in enumerate(block.items, 1)
            if str(n) in wanted
            or ("" in wanted and not (other_pair and _is_about(other_pair, part[0])))
        }
        if not kept:  # The paragraph that leads up to them goes too.
            return lemma._replace(statement=blocks[:-1] if _leads_on(blocks[-1]) else blocks)
        some = [each for n, part in kept.items() for each in led(f"({n})", part)]
        blocks += [block] if len(kept) == len(block.items) else some
    return lemma._replace(statement=blocks)


def _leads_on(block: Block) -> bool:
    return isinstance(block, Paragraph) and latex.inline(block.prose).endswith(":")


def statements(results: object, is_sine: bool) -> list[Lemma]:
    """The parts of lemmas that the results cite, and those that their statements cite in turn."""
    wanted, other, found = references(results), _PRODUCT if is_sine else _SINE, list[Lemma]()
    while not references(found) <= wanted or (wanted and not found):
        wanted |= references(found)
        found = [
            _with_parts(lemma_block(lemma, brief=True), parts, other)
            for lemma in lemmas.closure(number for number, _ in wanted)
            if (parts := {part for number, part in wanted if number == lemma.number})
        ]
    return found


def proofs(results: object, used: Iterable[int], is_sine: bool) -> list[Lemma]:
    """Those lemmas and the ones `used`, with all that they rest on, and their proofs.

    What is about the other pair is left out where it can be told apart: it ends the proof.
    """
    other, cited = _PRODUCT if is_sine else _SINE, references(results)
    whole = [*map(lemma_block, lemmas.closure({*used, *(number for number, _ in cited)}))]
    cited, found = cited | references(whole), []
    for lemma in whole:
        parts = {part for number, part in cited if number == lemma.number}
        ends = (n for n, block in enumerate(lemma.proof) if not is_sine and _is_about(other, block))
        proof = lemma.proof[: next(ends, None)] or lemma.proof
        if not re.search(other, _source(proof)):
            short = _with_parts(lemma._replace(proof=proof), {"", *parts}, other)
            lemma = short if short.statement != list(lemma.statement) else lemma
        found.append(lemma)
    return found


def definitions(blocks: Sequence[Block]) -> list[Block]:
    """Those that the blocks need, and those that these need in turn."""
    passages = {name: passage(text) for name, text in lemmas.definitions().items()}
    source, found = _source(blocks), list[str]()
    while new := [
        name
        for name in passages
        if name not in found and all(re.search(pattern, source) for pattern in NEEDED_BY[name])
    ]:
        found += new
        source += _source(block for name in new for block in passages[name])
    return [block for name in passages if name in found for block in passages[name]]
