"""LaTeX from the ASCII formulas in which reports, and the statements of claims, are written.

A formula reads as it would in a program. `(a) / (b)`, with those spaces, is set as a fraction.
The LaTeX has no `*`, `|` or backslash before punctuation, which Markdown would take for its own.
"""

import re

_GREEK = "beta delta epsilon gamma kappa mu nu pi rho sigma tau theta zeta"
_NAMED = f"{_GREEK} Gamma Lambda Phi ell arctan cos exp log max min prod sin sinh sum sup"
_SYMBOLS = {name: "\\" + name for name in _NAMED.split()} | {
    "D2": "D_{2}",
    "D2b": "D_{2}^{b}",
    "D3": "D_{3}",
    "DH": "D_{H}",
    "x0": "x_{0}",
    "bstar": r"{b^{\ast}}",
    "phi": r"\varphi",
    "integral": r"\int",
    "infinity": r"\infty",
    "E[": r"\mathbb{E}[",
    "Im": r"\operatorname{Im}",
    "relu": r"\operatorname{relu}",
    "<=": r"\le",
    ">=": r"\ge",
    "+-": r"\pm",
    "*": "",
    **{f"d{x}": rf"\thinspace d{x}" for x in "rtuxy"},
}
_BRACKETS = {
    "(": ("(", ")"),
    "^(": ("^{", "}"),
    "_(": ("_{", "}"),
    "sqrt(": (r"\sqrt{", "}"),
    "abs(": (r"\lvert", r"\rvert"),
    "dot(": (r"\langle", r"\rangle"),
    "floor(": (r"\lfloor", r"\rfloor"),
    "ceil(": (r"\lceil", r"\rceil"),
}
_OVER = ") / ("
_NUMBER = re.compile(r"(-?[0-9.]+)(?:e\+?(-?[0-9]+))?")
_TOKEN = re.compile(
    "|".join(map(re.escape, [_OVER, *_BRACKETS, "E[", "<=", ">=", "+-"]))
    + r"|[0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]+)?|[A-Za-z][A-Za-z0-9]*|\S"
)


def _number(match: re.Match[str]) -> str:
    return match[1] if match[2] is None else rf"{match[1]} \times 10^{{{match[2]}}}"


def _symbol(token: str) -> str:
    if token in _SYMBOLS:
        return _SYMBOLS[token]
    if token[0].isdigit():
        return _NUMBER.sub(_number, token)
    return rf"\mathrm{{{token}}}" if len(token) > 1 else token


def to_latex(formula: str) -> str:
    """The formula as LaTeX mathematics, without delimiters."""
    if number := _NUMBER.fullmatch(formula):  # Most cells of a table.
        return _number(number)
    formula = re.sub(r"\|([^|]*)\|", r"abs(\1)", formula)
    formula = re.sub(r"([_^])([A-Za-z0-9]+)", r"\1(\2)", formula)
    # A product keeps its sign where leaving it out would mislead.
    formula = re.sub(r"\*(?=[0-9])|(?<=[0-9])\*(?=\([0-9])|(?<=\b1)\*", "·", formula)
    output: list[str] = []
    unclosed: list[tuple[int, str]] = []
    for token in _TOKEN.findall(formula):
        if token in _BRACKETS:
            opening, closing = _BRACKETS[token]
            unclosed.append((len(output), closing))
            output.append(opening)
        elif token == _OVER:
            start, _ = unclosed.pop()
            unclosed.append((start, "}"))
            output[start] = r"\frac{"
            output.append("}{")
        elif token == ")":
            output.append(unclosed.pop()[1])
        else:
            output.append(r"\cdot" if token == "·" else _symbol(token))
    return re.sub(r"(?<=[{( ]) +| +(?=[_^}),'])", "", " ".join(output))
