"""LaTeX mathematics as readable ASCII, such as `sqrt(2/(pi d)) <= b_k`."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from pylatexenc import latexwalker, macrospec

# A macro that is listed in neither table is written as its name: pi, exp, sum.
_SIGNS = {
    "le": " <= ",
    "ge": " >= ",
    "ne": " != ",
    "to": " -> ",
    "in": " in ",
    "notin": " not in ",
    "approx": " ~ ",
    "pm": "+-",
    "mp": "-+",
    "cdot": " * ",
    "times": " * ",
    "dots": "...",
    "cdots": "...",
    "ldots": "...",
    "infty": "infinity",
    "int": "integral",
    "varphi": "phi",
    "varepsilon": "epsilon",
    "langle": "<",
    "rangle": ">",
    "lfloor": "floor(",
    "rfloor": ")",
    "lceil": "ceil(",
    "rceil": ")",
    "lvert": "|",
    "rvert": "|",
    "lVert": "||",
    "rVert": "||",
    "|": "||",
    "\\": "\n",
    "qquad": "\n",
    **dict.fromkeys([",", ";", " ", "quad"], " "),
    **dict.fromkeys(["!", "left", "right", "bigl", "bigr", "Bigl", "Bigr", "allowbreak"], ""),
}
_FORMS = {
    "sqrt": "sqrt({})",
    "binom": "binomial({}, {})",
    "overline": "conj({})",
    "bar": "{}bar",
    "hat": "{}hat",
    "tilde": "{}~",
    **dict.fromkeys(["operatorname", "text", "textup", "mathrm", "mathbf"], "{}"),
}
_FRACTIONS = ("frac", "tfrac", "dfrac")
# The distances are written as claims write them.
_DISTANCES = {"D_2^b": "D2b", "D_2": "D2", "D_3": "D3", "D_H": "DH", "D_(NTK)": "DNTK"}
_DISTANCE = re.compile("|".join(map(re.escape, _DISTANCES)))
# These sit directly before what follows them.
_PREFIXES = ("langle", "lfloor", "lceil", "lvert", "lVert", "pm", "mp")

_CONTEXT = macrospec.LatexContextDb()
_CONTEXT.add_context_category(
    "certsep",
    macros=[
        *(macrospec.MacroSpec(name, "{" * form.count("{}")) for name, form in _FORMS.items()),
        *(macrospec.MacroSpec(name, "{{") for name in _FRACTIONS),
    ],
)
_CONTEXT.set_unknown_macro_spec(macrospec.MacroSpec(""))
_CONTEXT.set_unknown_environment_spec(macrospec.EnvironmentSpec(""))


class _Word(str):
    """A piece that must not run into a letter or a digit beside it."""


class _Fraction(_Word):
    """A quotient, which needs brackets if a factor follows it."""


def _operand(nodes: list[Any], scripts: str = "") -> str:
    """In brackets, unless it is a number or one symbol, with at most one of these scripts."""
    spaced = list(_pieces(nodes))
    pieces, text = [piece for piece in spaced if piece.strip()], _joined(spaced)
    single = len(pieces) == 1 or (len(pieces) == 3 and pieces[1] in scripts)
    is_quotient = any(isinstance(piece, _Fraction) for piece in pieces)
    return text if (single and not is_quotient) or text.isdigit() else f"({text})"


def _macro(node: Any) -> str:
    name = node.macroname
    arguments = node.nodeargd.argnlist if node.nodeargd else []
    inner = [getattr(argument, "nodelist", [argument]) for argument in arguments]
    if name in _FRACTIONS:
        return _Fraction("/".join(_operand(part, "^_") for part in inner))
    if name in _FORMS:
        return _Word(_FORMS[name].format(*(_joined(_pieces(part)) for part in inner)))
    return _Word(_SIGNS.get(name, name))


def _pieces(nodes: list[Any]) -> Iterator[str]:
    """A piece for each character, macro and group."""
    for node in nodes:
        if isinstance(node, latexwalker.LatexCharsNode):
            yield from node.chars.replace("&", " ")
        elif isinstance(node, latexwalker.LatexMacroNode):
            yield _macro(node)
            if node.macro_post_space and node.macroname not in _PREFIXES:
                yield " "
        elif isinstance(node, latexwalker.LatexEnvironmentNode):
            yield from _pieces(node.nodelist)
        elif node.nodelist:
            yield _Word(_operand(node.nodelist))


def _joined(parts: Iterable[str]) -> str:
    pieces = [piece for piece in parts if piece]
    text, closed = "", False
    for index, piece in enumerate(pieces):
        is_word, is_script = isinstance(piece, _Word), text.endswith(("^", "_"))
        if isinstance(piece, _Fraction):
            following = "".join(pieces[index + 1 : index + 5]).lstrip(" ")[:1]
            if following and following not in "\n+-=<>,.)]":
                piece = f"({piece})"
        after_name = is_word and text[-1:].isalnum() and piece[0].isalnum()
        after_word = closed and (text[-1].isalnum() or text[-1] in ")+") and piece[0].isalnum()
        text += f" {piece}" if after_name or after_word else piece
        closed = is_word or is_script
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return "\n".join(lines).replace(" )", ")").replace(" ,", ",")


@lru_cache(maxsize=4096)
def to_ascii(latex: str) -> str:
    """The formula, with a line for each of its rows."""
    walker = latexwalker.LatexWalker(latex, latex_context=_CONTEXT, tolerant_parsing=False)
    text = _joined(_pieces(walker.get_latex_nodes()[0]))
    return _DISTANCE.sub(lambda found: _DISTANCES[found[0]], text)
