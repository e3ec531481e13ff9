"""A document as plain text, which is ASCII but for the user's names."""

import textwrap
import unicodedata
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

_WIDTH = 88
_GLUE = "\0"  # A space at which textwrap does not break.
_LONGEST_UNBROKEN = _WIDTH // 2  # Characters of a formula within a paragraph.
_INDENT = "    "


def _formula(formula: Formula) -> str:
    if formula.text is not None:
        return formula.text
    from .ascii_math import to_ascii  # pylatexenc is slow to load, and tables do not need it.

    return to_ascii(formula.latex)


def inline(prose: Prose, space: str = " ") -> str:
    """Prose on one line. `space` stands for the spaces in a short formula."""
    match prose:
        case str():
            letters = unicodedata.normalize("NFKD", prose)
            return printable("".join(c for c in letters if not unicodedata.combining(c)))
        case Formula():
            text = _formula(prose)
            return (
                text.replace(" ", space)
                if len(text) <= _LONGEST_UNBROKEN
                else _glued(text).replace(_GLUE, space)
            )
        case Code(text):
            return f"`{printable(text)}`"
        case Name(text):
            return printable(text)
        case Emphasis(inner):
            return inline(inner, space)
        case Reference():
            return prose.name
        case list():
            return "".join(inline(span, space) for span in prose)


def _wrapped(text: str, width: int, first: str = "", rest: str = "") -> str:
    return textwrap.fill(
        text,
        width,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    ).replace(_GLUE, " ")


def _glued(line: str) -> str:
    """The line, with no break inside a short pair of brackets."""
    characters, opened = list(line), []
    for index, character in enumerate(line):
        if character in "([":
            opened.append(index)
        elif character in ")]" and opened and index - (start := opened.pop()) <= _LONGEST_UNBROKEN:
            characters[start:index] = line[start:index].replace(" ", _GLUE)
    return "".join(characters)


def _displayed(formulas: Sequence[Formula], width: int) -> str:
    lines = [line for formula in formulas for line in _formula(formula).split("\n")]
    return "\n".join(_wrapped(_glued(line), width, _INDENT, 2 * _INDENT) for line in lines)


def _item(marker: str, blocks: Sequence[Block], width: int) -> str:
    body = textwrap.indent(write(blocks, width - len(marker)), " " * len(marker))
    return marker + body[len(marker) :]


def _result(title: Prose, result: Lemma | Theorem, width: int) -> str:
    heading = _wrapped(inline(title), width)
    parts = [f"{heading}\n{'~' * min(len(heading), width)}", write(result.statement, width)]
    if result.proof:
        parts.append(write(led("Proof.", result.proof), width) + "\nQED")
    return "\n\n".join(parts)


def _block(block: Block, width: int) -> str:
    match block:
        case Heading(prose, level):
            title = _wrapped(inline(prose), width)
            return f"{title}\n{'=-'[level - 1] * min(len(title), width)}"
        case Paragraph(prose) | Caption(prose):
            return _wrapped(inline(prose, _GLUE), width)
        case Display(formula):
            return _displayed([formula], width)
        case Formulas(lines):
            return _displayed(lines, width)
        case Items(items, numbered):
            markers = (f"{n}. " if numbered else "- " for n in range(1, len(items) + 1))
            gap = "\n\n" if any(len(item) > 1 for item in items) else "\n"
            return gap.join(_item(m, item, width) for m, item in zip(markers, items, strict=True))
        case Lemma(number, title):
            return _result([f"L{number}. ", title], block, width)
        case Theorem(_, title):
            return _result(["Theorem. ", title], block, width)
        case Table(header, rows):
            return "\n".join(aligned([[*map(inline, row)] for row in (header, *rows)], "  "))


def write(blocks: Sequence[Block], width: int = _WIDTH) -> str:
    """The blocks, with a blank line between them. A long number is never broken."""
    return "\n\n".join(_block(block, width) for block in blocks)
