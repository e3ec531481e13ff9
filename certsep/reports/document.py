"""A report's content, free of any output format.

Prose is ASCII, with formulas (see formulas.py) between dollar signs and names between backticks.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Heading(NamedTuple):
    """The title (level 1) or the start of a section."""

    prose: str
    level: int = 2


class Paragraph(NamedTuple):
    """Prose, after an emphasised lead if there is one."""

    prose: str
    lead: str = ""


class Formulas(NamedTuple):
    """Displayed formulas, one to a line."""

    lines: Sequence[str]


class Bullets(NamedTuple):
    """A list, of prose."""

    items: Sequence[str]


class Table(NamedTuple):
    """A header of prose, and rows of numbers or single words."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = Heading | Paragraph | Formulas | Bullets | Table


def passage(source: str, lead: str = "") -> list[Block]:
    """Paragraphs, in which an indented line is a displayed formula. The first takes the lead."""
    blocks: list[Block] = []
    for line in source.strip("\n").split("\n"):
        last = blocks[-1] if blocks else None
        if line.startswith(" ") and isinstance(last, Formulas):
            blocks[-1] = Formulas([*last.lines, line.strip()])
        elif line.startswith(" "):
            blocks.append(Formulas([line.strip()]))
        elif line and isinstance(last, Paragraph):
            blocks[-1] = Paragraph(f"{last.prose} {line}".lstrip(), last.lead)
        else:
            blocks.append(Paragraph(line, "" if blocks else lead))
    return blocks
