"""How wide TeX sets a table's cell in Computer Modern at 10 points. It errs on the wide side."""

import re
from functools import lru_cache

# In points, from the fonts' metrics, with the space that TeX puts around an operator.
_WIDTHS = {
    **dict.fromkeys(["$", "{", "}", r"\allowbreak", r"\textup", r"\operatorname"], 0.0),
    **dict.fromkeys([".", r"\,", r"\lvert", r"\rvert"], 2.8),
    **dict.fromkeys([" ", *":[]()ilt"], 3.9),
    **dict.fromkeys("0/", 5.0),
    **dict.fromkeys([r"\times", r"\cdot", "+", "-"], 12.3),
    **dict.fromkeys([r"\le", r"\ge", *"<>="], 13.4),
    **dict.fromkeys("mw", 8.8),
    ",": 4.5,
}
_LETTER, _OTHER, _SIGN = 5.6, 9.2, 7.8
_SCRIPT = 0.82  # of the size of the text
_SAME_WIDTH = str.maketrans("123456789", "0" * 9)
# A subscript lies under the superscript that follows it. A minus that opens a group is a sign.
_TOKEN = re.compile(r"_\{0+\}(?=\^)|[_^](\{[^{}]*\}|.)|(?<=[$\[{])(-)|(\\[a-zA-Z]+|\\?.)")


def _tokens(latex: str) -> float:
    total = 0.0
    for script, sign, token in _TOKEN.findall(latex):
        if script:
            total += _SCRIPT * _tokens(script) + 0.5
        elif sign or token:
            total += _SIGN if sign else _WIDTHS.get(token, _LETTER if token.isalpha() else _OTHER)
            total += 2.5 * token.isupper() * (len(token) == 1)
    return total


@lru_cache(maxsize=4096)
def _shape(latex: str) -> float:
    parts = latex.split("$")
    # In a formula a space only ends a command's name.
    parts[1::2] = (f"${part}$".replace(" ", "{}") for part in parts[1::2])
    return sum(map(_tokens, parts))


def width(latex: str) -> float:
    """The width of one line of source, in points."""
    return _shape(latex.translate(_SAME_WIDTH))
