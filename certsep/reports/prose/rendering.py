"""One document as plain text, as Markdown, or as LaTeX."""

from collections.abc import Collection, Sequence

from ...format.errors import InputError, quoted
from ..writers import latex, markdown, text
from .document import Block

FORMATS = ("text", "markdown", "latex")


def check_format(format: str, known: Collection[str] = FORMATS, *, fragment: bool = False) -> None:
    """Refuse a format that is not one of those known, and a fragment of any but LaTeX."""
    if format not in known:
        raise InputError(f"format must be one of {', '.join(known)}, not {quoted(format)}")
    if fragment and format != "latex":
        raise InputError(
            f"a fragment is LaTeX with no preamble: use the format latex, not {format}"
        )


def render(blocks: Sequence[Block], format: str, *, fragment: bool = False) -> str:
    """The document, in ASCII. A `fragment` is LaTeX for `\\input`, with no preamble."""
    if format == "latex":
        return latex.fragment(blocks) if fragment else latex.article(blocks)
    return (text.write(blocks) if format == "text" else markdown.write(blocks)) + "\n"
