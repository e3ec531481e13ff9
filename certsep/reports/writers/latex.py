"""A document as LaTeX: a whole article with 1-inch margins, or a fragment for `\\input`."""

import re
import string
import textwrap
import unicodedata
import zlib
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
)
from . import tabular

_SOURCE_WIDTH = 100  # TeX refuses a very long line, and an author has to edit these.
# Where a label's prefix goes, once the text from which it is computed is known.
_PREFIX = "\0"
# The default font has none of these signs outside the typewriter face.
_TYPEWRITER = {c: rf"\texttt{{\char{ord(c)}{{}}}}" for c in '\\^~<>|"{}'}
_ESCAPES = str.maketrans({c: "\\" + c for c in "#$%&_"} | _TYPEWRITER)
# What else that font has, with no package: accents, a few letters and dashes, and Greek.
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
                    "`'^~=u.\"rHvc", strict=True))  # fmt: skip
_LETTERS = {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ø": "o", "Ø": "O", "ł": "l"}
_LETTERS |= {"Ł": "L", "\N{EN DASH}": "textendash", "\N{EM DASH}": "textemdash"}
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
_LONGEST_WORD = 20  # characters of a name, before a line may break
_PACKAGES = {Lemma: "amsthm", Theorem: "amsthm", Table: tabular.PACKAGES}
# An author's own environments are used, so that the numbering is theirs.
_ENVIRONMENTS = {
    Lemma: r"\ifdefined\lemma\else\newtheorem{lemma}{Lemma}\fi",
    Theorem: r"\ifdefined\theorem\else\newtheorem{theorem}{Theorem}\fi",
    Table: tabular.FIT,
    Display: r"""% A display that is wider than its line shrinks, if graphicx is loaded.
\def\certsepdisplay#1{\sbox0{$\displaystyle#1$}\ifdefined\resizebox\ifdim\wd0>\linewidth
  \sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi\usebox0}""",
}
_FIRST_RUN = r"""% The lemmas' numbers, so that the first run resolves the references too.
\newcommand{\expect}[2]{\AtBeginDocument{\ifcsname r@#1\endcsname\else
  \newlabel{#1}{{#2}{1}{}{}{}}\fi}}"""


def _character(sign: str) -> str:
    """A character that is not special, in ASCII source. One that the font lacks shows its code."""
    parts = unicodedata.normalize("NFD", sign)
    if sign.isascii():
        return sign
    if parts[0] in string.ascii_letters and parts[1:] in _ACCENTS:
        return rf"\textrm{{\{_ACCENTS[parts[1]]}{{{parts[0]}}}}}"
    if sign in _LETTERS:
        return rf"\textrm{{\{_LETTERS[sign]}}}"
    if sign in _GREEK:
        name = unicodedata.name(sign).split()[-1].replace("LAMDA", "LAMBDA")
        return f"$\\{name.capitalize() if sign.isupper() else name.lower()}$"
    return rf"\allowbreak[U+{ord(sign):04X}]"


def _words(text: str) -> str:
    escaped = unicodedata.normalize("NFC", printable(text)).translate(_ESCAPES)
    return escaped if escaped.isascii() else "".join(map(_character, escaped))


def _name(text: str) -> str:
    """No two signs may join, and a long word may break."""
    words = re.findall(rf".{{1,{_LONGEST_WORD}}}", unicodedata.normalize("NFC", text))
    return re.sub("([-`'!?])(?=[-`'])", r"\1{}", r"\allowbreak{}".join(map(_words, words)))


def inline(prose: Prose) -> str:
    """Prose on one line."""
    match prose:
        case str():
            return _words(prose)
        case Formula(latex):
            return f"${latex}$"
        case Code(text):
            return r"\texttt{" + _words(text).replace("--", "-{}-") + "}"
        case Name(text):
            return _name(text)
        case Emphasis(inner, strong):
            return (r"\textbf{\boldmath " if strong else r"\emph{") + inline(inner) + "}"
        case Reference(number, part):
            return rf"Lemma~\ref{{{_PREFIX}:L{number}}}" + (f"({part})" if part.strip("0") else "")
        case list():
            return "".join(map(inline, prose))


def _wrapped(source: str) -> str:
    return textwrap.fill(source, _SOURCE_WIDTH, break_long_words=False, break_on_hyphens=False)


def _environment(name: str, body: str, opening: str = "") -> str:
    return f"\\begin{{{name}}}{opening}\n{body}\n\\end{{{name}}}"


def _result(name: str, label: str, title: Prose, result: Lemma | Theorem) -> str:
    opening = rf"[{{{inline(title)}}}]\label{{{_PREFIX}:{label}}}"
    # The title cannot break, so the statement starts on a line of its own.
    parts = [_environment(name, _blocks(result.statement), opening + r"\hfil\break\ignorespaces")]
    if result.proof:
        proof = _blocks(result.proof)
        if isinstance(result.proof[-1], Display | Formulas | Items):
            proof = "\n\\qedhere\n".join(proof.rsplit("\n", 1))
        parts.append(_environment("proof", proof))
    return "\n\n".join(parts)


def _block(block: Block) -> str:
    match block:
        case Heading(prose, level):
            title = inline(prose)
            look = r"\raggedright\boldmath " if "$" in title else ""
            return rf"\{'sub' * (level - 1)}section*{{{look}{title}}}"
        case Paragraph(prose):
            return _wrapped(inline(prose))
        case Caption(prose):
            note = _wrapped(rf"\gdef\certsepnote{{{inline(prose)}}}%")
            return f"% For a caption: \\caption{{\\certsepnote}} after the table.\n{note}"
        case Display(formula):
            return "\n".join([r"\[", _wrapped(rf"\certsepdisplay{{{formula.latex}}}"), r"\]"])
        case Formulas(lines):
            body = "\n".join(_wrapped(rf"\item ${line.latex}$") for line in lines)
            layout = r"{}{\leftmargin=3em\itemindent=-1em\itemsep=0pt\parsep=2pt}\raggedright"
            return _environment("list", body, layout)
        case Items(items, numbered):
            body = "\n".join(f"\\item\\relax\n{_blocks(item)}" for item in items)
            return _environment("enumerate" if numbered else "itemize", body)
        case Lemma(number, title):
            return _result("lemma", f"L{number}", [f"L{number}: ", title], block)
        case Theorem(label, title):
            return _result("theorem", label, title, block)
        case Table(header, rows, keys):
            top, *cells = ([*map(inline, row)] for row in (header, *rows))
            return tabular.tabular(top, cells, keys)


def _blocks(blocks: Sequence[Block]) -> str:
    """A display or a list does not end the paragraph that it is in."""
    parts, within = [], (Display, Formulas, Items)
    for previous, block in zip([None, *blocks], blocks, strict=False):
        continues = isinstance(block, within) or isinstance(previous, within)
        runs_on = continues and isinstance(block, (Paragraph, *within))
        parts += ["" if previous is None else "\n" if runs_on else "\n\n", _block(block)]
    return "".join(parts)


def _kinds(content: object) -> set[type]:
    """The types of all that is in it, at any depth."""
    parts = content if isinstance(content, list | tuple) else ()
    return {type(content)}.union(*map(_kinds, parts))


def _body(blocks: Sequence[Block]) -> tuple[str, str]:
    """The text, and the prefix of its labels, which another document's will not share."""
    kinds = _kinds(blocks)
    parts = [line for kind, line in _ENVIRONMENTS.items() if kind in kinds]
    parts += [r"\begingroup\emergencystretch=6em\tolerance=2000", _blocks(blocks), r"\par\endgroup"]
    text = "\n\n".join(parts)
    prefix = f"certsep-{zlib.crc32(text.encode()):08x}"
    return text.replace(_PREFIX, prefix), prefix


def _use_packages(blocks: Sequence[Block]) -> str:
    extra = {_PACKAGES[kind] for kind in _kinds(blocks) & _PACKAGES.keys()}
    return rf"\usepackage{{{','.join(['amsmath', *sorted(extra)])}}}"


def fragment(blocks: Sequence[Block]) -> str:
    """The blocks, after a comment that names the packages that they need."""
    return f"% Written by certsep. It needs {_use_packages(blocks)}\n{_body(blocks)[0]}\n"


def article(blocks: Sequence[Block]) -> str:
    """A whole document, which one run of pdflatex compiles."""
    body, prefix = _body(blocks)
    lines = [
        r"\documentclass{article}",
        _use_packages(blocks),
        r"\usepackage[margin=1in]{geometry}",
    ]
    if numbers := [block.number for block in blocks if isinstance(block, Lemma)]:
        lines.append(_FIRST_RUN)
        lines += [rf"\expect{{{prefix}:L{n}}}{{{place}}}" for place, n in enumerate(numbers, 1)]
    return "\n".join([*lines, _environment("document", body)]) + "\n"
