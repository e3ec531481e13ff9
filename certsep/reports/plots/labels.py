"""Prose for matplotlib. Only certsep's own short formulas go through its parser of LaTeX."""

import math
import textwrap

from matplotlib.font_manager import FontProperties, findfont, get_font

from ..prose.document import Formula, Prose
from ..prose.formulas import BREAK
from ..writers.text import inline

MOST_LINES = 3
_DIALECT = {BREAK: "", r"\le ": r"\leq ", r"\ge ": r"\geq "}
_COMPACT = 0.75  # A formula's width, beside that of its text.
_LONGEST_FORMULA = 64  # characters of text
# While lines are broken, a formula is one word of this character and its padding.
_FORMULA, _PADDING = "\0", "\1"


def _words(prose: Prose, width: int, formulas: list[str]) -> str:
    """The text, with a stand-in for each formula that is added to `formulas`."""
    if isinstance(prose, list):
        return "".join(_words(part, width, formulas) for part in prose)
    text = inline(prose)
    if not text.isascii():  # What the font lacks is shown by its code point, not as a box.
        font = get_font(findfont(FontProperties()))
        text = "".join(c if font.get_char_index(ord(c)) else f"[U+{ord(c):04X}]" for c in text)
    room = math.ceil(_COMPACT * len(text))
    if not isinstance(prose, Formula) or room > width or len(text) > _LONGEST_FORMULA:
        return text
    latex = prose.latex
    if r"\textup" in latex:
        return text
    for ours, theirs in _DIALECT.items():
        latex = latex.replace(ours, theirs)
    formulas.append(f"${latex}$")
    return _FORMULA.ljust(room, _PADDING)


def length(prose: Prose, width: int) -> int:
    """About how many characters wide the label would be on one line."""
    return len(_words(prose, width, []))


def label(prose: Prose, width: int = _LONGEST_FORMULA) -> str:
    """A few lines of about `width` characters, which end in dots if there is more."""
    formulas: list[str] = []
    words = _words(prose, width, formulas)
    lines = textwrap.wrap(words, width, max_lines=MOST_LINES, placeholder=" ...")
    first, *rest = "\n".join(lines).replace(_PADDING, "").replace("$", r"\$").split(_FORMULA)
    return first + "".join(formula + text for formula, text in zip(formulas, rest, strict=False))
