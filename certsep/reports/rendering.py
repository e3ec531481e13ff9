"""One document as plain text, as Markdown, or as a whole LaTeX file."""

import math
import re
import textwrap
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from ..format.errors import InputError, quoted
from .document import Block, Bullets, Formulas, Heading, Paragraph, Table
from .formulas import to_latex

_SPANS = re.compile(r"(\$[^$]*\$|`[^`]*`)")
_TEXT_WIDTH = 88
_GLUE = "\0"  # A space at which textwrap does not break.
_LONG_NUMBER = 40
_LINES_PER_PAGE = 45
_POINTS_PER_CHARACTER = 5.2
_A4_POINTS, _MARGIN_POINTS = 597, 64
_LATEX_ESCAPES = str.maketrans(
    {c: "\\" + c for c in "#$%&_{}"} | {c: rf"\texttt{{\char{ord(c)}{{}}}}" for c in "\\^~<>|"}
)
_PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath,amssymb,array,booktabs}
\usepackage[paperwidth=%dpt,paperheight=297mm,margin=%dpt]{geometry}
\renewcommand{\arraystretch}{1.1}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex plus 0.3ex}
\setlength{\emergencystretch}{4em}
\renewcommand{\labelitemi}{$\bullet$}
\newenvironment{formulas}{\par\nopagebreak\raggedright\leftskip=2em}{\par}
\begin{document}"""

Style = Callable[[str], str]
_remembered = lru_cache(maxsize=1024)  # Most of a proof is the same in every other.


def _inline(prose: str, words: Style, formula: Style, name: Style) -> str:
    parts = _SPANS.split(prose)
    parts[::2] = map(words, parts[::2])
    parts[1::2] = [(formula if span[0] == "$" else name)(span[1:-1]) for span in parts[1::2]]
    return "".join(parts)


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    return [max(map(len, column)) for column in zip(*rows, strict=True)]


def _aligned(rows: Sequence[Sequence[str]], gap: str) -> list[str]:
    widths = _widths(rows)
    return [gap.join(map(str.rjust, row, widths)) for row in rows]


def _plain(prose: str) -> str:
    return prose.replace("$", "")


@_remembered
def _wrapped(prose: str, first: str = "") -> str:
    glued = _inline(prose, str, lambda f: f.replace(" ", _GLUE), "`{}`".format)
    return textwrap.fill(
        glued,
        _TEXT_WIDTH,
        initial_indent=first,
        subsequent_indent=" " * len(first),
        break_long_words=False,
        break_on_hyphens=False,
    ).replace(_GLUE, " ")


def _text(block: Block) -> str:
    match block:
        case Heading(prose, level):
            return f"{_plain(prose)}\n{'=-'[level - 1] * len(_plain(prose))}"
        case Paragraph(prose, lead):
            return _wrapped(f"{lead} {prose}".lstrip())
        case Formulas(lines):
            return "\n".join(f"    {line}" for line in lines)
        case Bullets(items):
            return "\n".join(_wrapped(item, "- ") for item in items)
        case Table(header, rows):
            return "\n".join(_aligned([list(map(_plain, header)), *rows], "  "))


_math = _remembered(to_latex)


@_remembered
def _markdown_prose(prose: str) -> str:
    return _inline(
        prose,
        lambda words: re.sub(r"[][\\`*_<>|&$]", r"\\\g<0>", words),
        lambda formula: f"${_math(formula)}$",
        "`{}`".format,
    )


def _markdown(block: Block) -> str:
    match block:
        case Heading(prose, level):
            return f"{'#' * level} {_markdown_prose(prose)}"
        case Paragraph(prose, lead):
            return (f"**{_markdown_prose(lead)}** " if lead else "") + _markdown_prose(prose)
        case Formulas(lines):
            return "\n\n".join(f"$${_math(line)}$$" for line in lines)
        case Bullets(items):
            return "\n".join(f"- {_markdown_prose(item)}" for item in items)
        case Table(header, rows):
            top = list(map(_markdown_prose, header))
            lines = _aligned([top, ["--:"] * len(top), *rows], " | ")
            return "\n".join(f"| {line} |" for line in lines)


@_remembered
def _latex_math(formula: str, style: str = "") -> str:
    """Inline mathematics, in which a line may break inside a long number."""
    breakable = re.sub(
        rf"[0-9]{{{_LONG_NUMBER},}}",
        lambda digits: "\\allowbreak\n".join(re.findall(".{1,10}", digits[0])),
        _math(formula),
    )
    return f"${style}{breakable}$"


@_remembered
def _latex_prose(prose: str) -> str:
    return _inline(
        prose,
        lambda words: words.translate(_LATEX_ESCAPES),
        _latex_math,
        lambda name: rf"\texttt{{{name.translate(_LATEX_ESCAPES)}}}",
    )


def _column_points(table: Table) -> list[int]:
    """Generous widths for the columns, allowing for "× 10" and wrapping long numbers."""
    widths = _widths([list(map(_plain, table.header)), *table.rows])
    return [round(_POINTS_PER_CHARACTER * (min(width, _LONG_NUMBER + 15) + 2)) for width in widths]


def _latex_table(table: Table) -> str:
    """A tabular for each page. A longtable would misplace its header until a second run."""
    widths = _widths(table.rows)
    columns = "".join(
        rf">{{\raggedright\arraybackslash}}p{{{points}pt}}" if width > _LONG_NUMBER else "r"
        for width, points in zip(widths, _column_points(table), strict=True)
    )
    header = " & ".join(map(_latex_prose, table.header))
    rows = [" & ".join(map(_latex_math, row)) + " \\\\\n" for row in table.rows]
    step = max(1, _LINES_PER_PAGE // math.ceil(max(widths) / _LONG_NUMBER))
    return "\n\n".join(
        f"\\begin{{tabular}}{{{columns}}}\n\\toprule\n{header} \\\\\n\\midrule\n"
        f"{''.join(rows[start : start + step])}\\bottomrule\n\\end{{tabular}}"
        for start in range(0, len(rows), step)
    )


def _latex(block: Block) -> str:
    match block:
        case Heading(prose, level):
            return rf"\{'sub' * (level - 1)}section*{{\raggedright\boldmath {_latex_prose(prose)}}}"
        case Paragraph(prose, lead):
            bold = rf"\textbf{{\boldmath {_latex_prose(lead)}}} " if lead else ""
            return bold + _latex_prose(prose)
        case Formulas(lines):
            body = "\\par\n".join(_latex_math(line, r"\displaystyle ") for line in lines)
            return f"\\begin{{formulas}}\n{body}\n\\end{{formulas}}"
        case Bullets(items):
            body = "".join(f"\\item {_latex_prose(item)}\n" for item in items)
            return f"\\begin{{itemize}}\\raggedright\n{body}\\end{{itemize}}"
        case Table():
            return _latex_table(block)


_RENDERERS = {"text": _text, "markdown": _markdown, "latex": _latex}
FORMATS = tuple(_RENDERERS)


def check_format(format: str, known: Collection[str]) -> None:
    """Refuse a format that is not one of those known."""
    if format not in known:
        raise InputError(f"format must be one of {', '.join(known)}, not {quoted(format)}")


def render(blocks: Sequence[Block], format: str) -> str:
    """The whole document. A LaTeX page is A4, widened to fit its widest table."""
    parts = list(map(_RENDERERS[format], blocks))
    if format == "latex":
        tables = (_column_points(block) for block in blocks if isinstance(block, Table))
        widest = max((sum(points) + 12 * len(points) for points in tables), default=0)
        page = max(_A4_POINTS, widest + 2 * _MARGIN_POINTS)
        parts = [_PREAMBLE % (page, _MARGIN_POINTS), *parts, r"\end{document}"]
    return "\n\n".join(parts) + "\n"
