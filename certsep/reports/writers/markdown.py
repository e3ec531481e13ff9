"""A document as Markdown, with its mathematics between dollar signs."""

import re
import textwrap
from collections.abc import Sequence

from ...format.errors import printable
from ..prose.document import (
    Block,
    Caption,
    Code,
    Display,
    Emphasis,
    Formula,
    Formulas,
    Heading,
    Items,
    Lemma,
    Name,
    Paragraph,
    Prose,
    Reference,
    Table,
    Theorem,
    led,
)
from .columns import aligned

_ESCAPES = str.maketrans({c: "\\" + c for c in "[]\\`*_<>|&$#~"})
# Some viewers read Markdown inside a formula. These spellings hold nothing that it would take.
_SAFE = {
    r"\allowbreak ": "",
    r"\\": r"\cr ",
    r"\,": r"\thinspace ",
    r"\;": r"\thickspace ",
    r"\!": r"\negthinspace ",
    r"\{": r"\lbrace ",
    r"\}": r"\rbrace ",
    r"\|": r"\Vert ",
    "|": r"\vert ",
    "*": r"\ast ",
    "<": " < ",
    "_": " _ ",
}
# An underscore after a letter or a digit cannot open an emphasis.
_UNSAFE = re.compile("|".join(re.escape(key) for key in _SAFE if key != "_") + r"|(?<![^\W_])_")
_END_OF_PROOF = Formula(r"\square")


def _math(formula: Formula) -> str:
    return " ".join(_UNSAFE.sub(lambda found: _SAFE[found[0]], formula.latex).split())


def inline(prose: Prose) -> str:
    """Prose on one line."""
    match prose:
        case str():
            escaped = printable(prose).translate(_ESCAPES)
            return escaped.encode("ascii", "xmlcharrefreplace").decode()
        case Formula():
            return f"${_math(prose)}$"
        case Code(text) | Name(text):
            if "`" in text or "|" in text:
                return "".join(c if c.isalnum() else f"&#{ord(c)};" for c in printable(text))
            return f"`{printable(text)}`"
        case Emphasis(inner, strong):
            return "{0}{1}{0}".format("**" if strong else "*", inline(inner))
        case Reference():
            return prose.name
        case list():
            return "".join(map(inline, prose))


def _item(marker: str, blocks: Sequence[Block]) -> str:
    return marker + textwrap.indent(write(blocks), " " * len(marker))[len(marker) :]


def _result(title: Prose, result: Lemma | Theorem) -> str:
    blocks = [Heading(title, 3), *result.statement]
    if result.proof:
        blocks += led(Emphasis("Proof."), result.proof)
        if isinstance(last := blocks[-1], Paragraph):
            blocks[-1] = Paragraph([last.prose, " ", _END_OF_PROOF])
        else:
            blocks.append(Paragraph(_END_OF_PROOF))
    return write(blocks)


def _block(block: Block) -> str:
    match block:
        case Heading(prose, level):
            return f"{'#' * level} {inline(prose)}"
        case Paragraph(prose) | Caption(prose):
            return inline(prose)
        case Display(formula):
            return f"$$\n{_math(formula)}\n$$"
        case Formulas(lines):
            return "\n\n".join(f"$${_math(line)}$$" for line in lines)
        case Items(items, numbered):
            markers = (f"{n}. " if numbered else "- " for n in range(1, len(items) + 1))
            gap = "\n\n" if any(len(item) > 1 for item in items) else "\n"
            return gap.join(map(_item, markers, items))
        case Lemma(number, title):
            return _result([f"L{number}. ", title], block)
        case Theorem(_, title):
            return _result(["Theorem. ", title], block)
        case Table(header, rows):
            top, *cells = ([*map(inline, row)] for row in (header, *rows))
            padded = aligned([top, ["--:"] * len(top), *cells], " | ")
            return "\n".join(f"| {line} |" for line in padded)


def write(blocks: Sequence[Block]) -> str:
    """The blocks, with a blank line between them."""
    return "\n\n".join(map(_block, blocks))
