"""A document's blocks from certsep's own Markdown, which has LaTeX between dollar signs.

Never pass it text from a user or a file: its formulas reach LaTeX as they are.
"""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ... import lemmas
from .document import (
    Block,
    Code,
    Display,
    Emphasis,
    Formula,
    Items,
    Lemma,
    Paragraph,
    Prose,
    Reference,
)

_PARSER = MarkdownIt("commonmark", {"html": False}).use(dollarmath_plugin, allow_labels=False)
_REFERENCE = re.compile(r"\bL([0-9]+)(?:\.([0-9]+))?\b")


def _words(text: str) -> Prose:
    first, *rest = _REFERENCE.split(text)
    found: list[Prose] = [first]
    for number, part, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        found += [Reference(int(number), part or ""), after]
    return found


def _span(node: SyntaxTreeNode) -> Prose:
    match node.type:
        case "text":
            return _words(node.content)
        case "softbreak":
            return " "
        case "math_inline":
            return Formula(" ".join(node.content.split()))
        case "code_inline":
            return Code(node.content)
        case "em" | "strong":
            return Emphasis([*map(_span, node.children)], node.type == "strong")
        case "inline":
            return [*map(_span, node.children)]
    raise ValueError(f"reports cannot hold Markdown's {node.type}")


def _block(node: SyntaxTreeNode) -> Block:
    match node.type:
        case "paragraph":
            return Paragraph(_span(node.children[0]))
        case "math_block":
            return Display(Formula(" ".join(node.content.split())))
        case "ordered_list" | "bullet_list":
            items = [[*map(_block, item.children)] for item in node.children]
            return Items(items, numbered=node.type == "ordered_list")
    raise ValueError(f"reports cannot hold Markdown's {node.type}")


@cache
def passage(source: str) -> tuple[Block, ...]:
    """Paragraphs, displays and lists. A name such as L4 or L4.3 becomes a reference."""
    return tuple(map(_block, SyntaxTreeNode(_PARSER.parse(source)).children))


@cache
def prose(source: str) -> Prose:
    """Part of a paragraph."""
    return _span(SyntaxTreeNode(_PARSER.parseInline(source)).children[0])


def lemma_block(lemma: lemmas.Lemma, *, brief: bool = False) -> Lemma:
    """A lemma, with its proof unless `brief`."""
    proof = () if brief else passage(lemma.proof)
    return Lemma(lemma.number, prose(lemma.title), passage(lemma.statement), proof)
