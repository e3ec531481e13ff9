"""A table in LaTeX, which TeX itself fits to the line that it is put in."""

from collections.abc import Sequence

PACKAGES = "array,booktabs,graphicx"
FIT = r"""% \certsepfit{keys}{columns}{table} fits a table to the line. It shrinks one that is
% a little too wide, and splits any other into parts that repeat the first `keys` columns.
\def\certsepfit#1#2#3{\par\begingroup\small\def\arraystretch{1.15}\gdef\certsepcolumn{0}%
  \def\cell{\setbox0\hbox\bgroup}\def\widest{\ifnum#2>1 .6\fi\linewidth}%
  \def\endcell{\unskip\egroup
    \xdef\certsepcolumn{\the\numexpr\ifnum\certsepcolumn<#2 \certsepcolumn+\fi1\relax}%
    \ifnum\ifnum\certsepcolumn>#1 \certsepcolumn\else\first\fi<\first\space\else
    \ifnum\certsepcolumn>\last\space\else\ifnum\certsepcolumn>1 \quad\fi
    \ifdim\wd0>\widest\parbox[t]{\widest}{\ifnum#2>1 \raggedleft\else\raggedright\fi
      \leavevmode\unhbox0\strut}\else\box0 \fi\fi\fi}%
  \def\upto##1{\edef\last{\the\numexpr##1\relax}\sbox2{#3}}%
  \def\ship{\medskip\noindent\makebox[\linewidth]{\ifdim\wd2>\linewidth
    \resizebox{\linewidth}{!}{\usebox2}\else\usebox2\fi}\par\medskip}%
  \edef\first{\the\numexpr#1+1\relax}\let\last\first
  \loop\ifnum\last<#2 \upto{\last+1}%
    \ifdim\wd2>1.25\linewidth\upto{\last-1}\ship
      \edef\first{\the\numexpr\last+1\relax}\let\last\first\fi
  \repeat\upto{#2}\ship\endgroup}"""
# A page cannot break inside a table, so a long one comes in pieces of about this many lines.
_MOST_LINES = 36
_CHARACTERS_TO_A_LINE = 70  # of a cell's source, in a narrow column


def _line(cells: Sequence[str]) -> str:
    # A line that starts with a bracket or a star would belong to the command before it.
    start = "{}" if cells[0].startswith(("[", "*")) else ""
    return rf"{start}{' & '.join(cells)} \\"


def tabular(header: Sequence[str], rows: Sequence[Sequence[str]], keys: int) -> str:
    """The table, from its cells' source. The first `keys` columns name a row."""
    count, depth = len(header), max(len(cell) for row in rows for cell in row)
    pieces = min(len(rows), 1 + len(rows) * (1 + depth // _CHARACTERS_TO_A_LINE) // _MOST_LINES)
    layout = rf"@{{}}*{{{count}}}{{>{{\cell}}{'r' if count > 1 else 'l'}<{{\endcell}}@{{}}}}"
    opening = rf"\certsepfit{{{min(keys, count - 1)}}}{{{count}}}{{\begin{{tabular}}{{{layout}}}"
    lines = []
    for piece in range(pieces):
        body = rows[piece * len(rows) // pieces : (piece + 1) * len(rows) // pieces]
        lines += [opening, r"\toprule", _line(header), r"\midrule", *map(_line, body)]
        lines += [r"\bottomrule", r"\end{tabular}}"]
    return "\n".join(lines)
