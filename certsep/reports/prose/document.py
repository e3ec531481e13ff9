"""A report's content, free of any output format. A plain string is always text, never markup."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias


class Formula(NamedTuple):
    """Mathematics, as trusted LaTeX. Without `text`, its ASCII form is derived from that."""

    latex: str
    text: str | None = None


class Code(NamedTuple):
    """A name or a command, as it is typed."""

    text: str


class Name(NamedTuple):
    """A user's label, in any printable Unicode."""

    text: str


class Emphasis(NamedTuple):
    """Prose in italics, or in bold if it is `strong`."""

    prose: "Prose"
    strong: bool = False


class Reference(NamedTuple):
    """A mention of a lemma that the same document states, or of one of its numbered parts.

    The part "0" is what comes before the numbered ones.
    """

    number: int
    part: str = ""

    @property
    def name(self) -> str:
        """As in L4 or L4.3."""
        return f"L{self.number}.{self.part}".removesuffix(".0").rstrip(".")


Prose: TypeAlias = "str | Formula | Code | Name | Emphasis | Reference | list[Prose]"


class Heading(NamedTuple):
    """The title (level 1) or the start of a section."""

    prose: Prose
    level: int = 2


class Paragraph(NamedTuple):
    """Running prose."""

    prose: Prose


class Display(NamedTuple):
    """A centred formula, whose author has broken it into lines that fit a page."""

    formula: Formula


class Formulas(NamedTuple):
    """Indented formulas of any length, each starting a line."""

    lines: Sequence[Formula]


class Items(NamedTuple):
    """A list, with bullets unless it is `numbered`."""

    items: Sequence[Sequence["Block"]]
    numbered: bool = False


class Lemma(NamedTuple):
    """A lemma that a `Reference` can name. Its proof may be empty."""

    number: int
    title: Prose
    statement: Sequence["Block"]
    proof: Sequence["Block"]


class Theorem(NamedTuple):
    """A result and its proof. `label` is a name of letters, digits, dots and underscores."""

    label: str
    title: Prose
    statement: Sequence["Block"]
    proof: Sequence["Block"]


class Caption(NamedTuple):
    """What a bare table's caption should say. LaTeX keeps it in a macro."""

    prose: Prose


class Table(NamedTuple):
    """A header, and rows of cells. The first `keys` columns say which row is which."""

    header: Sequence[Prose]
    rows: Sequence[Sequence[Prose]]
    keys: int = 1


Block: TypeAlias = (
    Heading | Paragraph | Caption | Display | Formulas | Items | Lemma | Theorem | Table
)


def bullets(items: Sequence[Prose]) -> Items:
    """A list with a paragraph to each item."""
    return Items([[Paragraph(item)] for item in items])


def listed(items: Sequence[Prose], last: str = " and ") -> Prose:
    """The items as in "a, b and c"."""
    prose: list[Prose] = []
    for index, item in enumerate(items):
        prose += ["" if index == 0 else last if index == len(items) - 1 else ", ", item]
    return prose


def led(lead: Prose, blocks: Sequence[Block]) -> list[Block]:
    """The blocks, with `lead` at the start of their first paragraph."""
    if blocks and isinstance(first := blocks[0], Paragraph):
        return [Paragraph([lead, " ", first.prose]), *blocks[1:]]
    return [Paragraph(lead), *blocks]
