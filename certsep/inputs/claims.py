"""Claims as people type and paste them."""

import re
from collections.abc import Iterable

from ..format import limits
from ..format.errors import InputError
from .spellings import PLAIN

ClaimsLike = str | Iterable[str]

_SIGNS = {"≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "×": "*", "·": "*", "⋅": "*"}
_LETTERS = {"κ": "kappa", "π": "pi", "σ": "sigma", "ℓ": "ell", "ε": "epsilon", "ϵ": "epsilon"}
_TYPOGRAPHY = str.maketrans(_SIGNS | _LETTERS)
_NAMES = {"D₂ᵇ": "D2b", "D₂": "D2", "D₃": "D3", "x₀": "x0", "c₋": "c_minus"}


def _exponent(raised: re.Match[str]) -> str:
    """A run of raised signs is one exponent: κᵈ⁻¹ is not κ^d^-1."""
    plain, joined = raised[1].translate(PLAIN).replace("ᵈ", "d"), raised[2]
    alone = re.fullmatch("[-+]?([0-9]+|d)", plain) and not joined
    return f"^{plain}" if alone else f"^({plain}){joined}"


def plain_statement(text: str) -> str:
    """A claim in ASCII, from the signs that the docs and papers print, as in D₂ ≤ 2×10⁻³/√d."""
    text = re.sub("|".join(_NAMES), lambda name: _NAMES[name[0]], text)
    text = " ".join(text.split()).translate(_TYPOGRAPHY)
    text = re.sub(r"([⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹ᵈ]+)([\w.^]?)", _exponent, text)
    text = re.sub(r"\bD_([23H])(?:\^(b))?\b", r"D\1\2", text.translate(PLAIN))
    text = re.sub(r"(?<=[0-9])_(?=[0-9])", "", text)
    # The root of a product, as in √2d, is left for the parser to refuse.
    text = re.sub(r"√ ?([0-9.]+(?:[eE][-+]?[0-9]+)?|\w+)", r"sqrt(\1)", text)
    return text.replace("√(", "sqrt(")


def statements(claims: ClaimsLike | None) -> list[str]:
    """One claim or several, as a file spells them."""
    given = [claims] if isinstance(claims, str) else () if claims is None else claims
    found = []
    for text in given if isinstance(given, Iterable) else [given]:
        if not isinstance(text, str):
            raise InputError(f"a claim must be text, not {type(text).__name__}")
        found.append(plain_statement(text))
        if len(found) > limits.MAX_OWN_CLAIMS:
            raise InputError(f"claims are past the limit of {limits.MAX_OWN_CLAIMS}")
    return found
