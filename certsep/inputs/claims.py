"""Claims as people type and paste them."""

import re
from collections.abc import Iterable
from contextlib import suppress

from ..format import limits
from ..format.errors import InputError, quoted
from ..format.expressions import names, parse
from ..format.kinds import record
from .spellings import PLAIN

ClaimsLike = str | Iterable[str]

_SIGNS = {"≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "×": "*", "·": "*", "⋅": "*"}
_LETTERS = {"κ": "kappa", "π": "pi", "σ": "sigma", "ℓ": "ell", "ε": "epsilon", "ϵ": "epsilon"}
_TYPOGRAPHY = str.maketrans(_SIGNS | _LETTERS)
_NAMES = {"D₂ᵇ": "D2b", "D₂": "D2", "D₃": "D3", "x₀": "x0", "c₋": "c_minus"}
_RAISED, _TIMES, _POWER = "[⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹ᵈ]", "[×·⋅]", r"(?:\^|\*\*)"
# What could be read in two ways, or would be once it is rewritten, and what to write instead.
_AMBIGUOUS = {
    rf"(?<!\w)[0-9][\w.]*(?<=[0-9]) ?[·⋅] ?(?!10 ?(?:{_POWER}|{_RAISED}))[0-9]": (
        "a raised dot between digits may be a decimal point or a product: write 0.5 or 2*5"
    ),
    rf"\*{_TIMES}|{_TIMES}[*×·⋅]": "two signs of a product are not a power: write * or ^",
    rf"/ ?(?![ (])(?:[\w.^√ ⁻⁺]|(?<=[\^eE])[-−–+]|\([^()]*\))*{_TIMES}": (
        "a product after a slash may or may not be in the denominator: write 1/(2*d) or (1/2)*d"
    ),
    rf"√ ?[0-9.]+ ?{_TIMES} ?10(?![0-9.])": (
        "the root may or may not cover the power of ten: write sqrt(2e-3) or sqrt(2)*1e-3"
    ),
    rf"{_RAISED} ?{_POWER}|{_RAISED} {_RAISED}|(?:{_POWER} ?|[0-9][eE])[-−–+]?[\w.]+?(?<!{_RAISED})"
    rf" ?{_RAISED}": "a power of a power needs brackets: write (d^2)^3 or d^(2^3)",
    rf"(?<![\w.^])10[−–][0-9]|{_TIMES} ?10 ?[-−–] ?[0-9]|[0-9] ?× ?10[1-9](?![\w.])": (
        "a power of ten may have lost its raised exponent in pasting: write 2*10^-3 or 2*10 - 3"
    ),
}


def _require_one_reading(text: str) -> None:
    # The parser refuses a longer claim, as rewriting never halves one.
    start = text[: 2 * limits.MAX_STATEMENT_CHARACTERS + 2]
    for pattern, advice in _AMBIGUOUS.items():
        if not text.isascii() and re.search(pattern, start):
            raise InputError(f"the claim {quoted(text, 60)} is ambiguous, since {advice}")


def _exponent(raised: re.Match[str]) -> str:
    """A run of raised signs is one exponent: κᵈ⁻¹ is not κ^d^-1."""
    plain, joined = raised[1].translate(PLAIN).replace("ᵈ", "d"), raised[2]
    alone = re.fullmatch("[-+]?([0-9]+|d)", plain) and not joined
    return f"^{plain}" if alone else f"^({plain}){joined}"


def plain_statement(text: str) -> str:
    """A claim in ASCII, from the signs that the docs and papers print, as in D₂ ≤ 2×10⁻³/√d."""
    text = " ".join(text.split())
    _require_one_reading(text)
    text = re.sub("|".join(_NAMES), lambda name: _NAMES[name[0]], text).translate(_TYPOGRAPHY)
    text = re.sub(rf"({_RAISED}+)([\w.]?)", _exponent, text)
    text = re.sub(r"\bD_([23H]|NTK)(?:\^(b))?\b", r"D\1\2", text.translate(PLAIN))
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


def demanded(kind: str, also: ClaimsLike | None, own: Iterable[str]) -> tuple[str, ...] | None:
    """The parameter `also`: the quantities on demand that are listed, or that a claim names."""
    offered = {q.symbol: q.name for q in record(kind).quantities if q.on_demand}
    stored, found = offered | {name: name for name in offered.values()}, set[str]()
    listed = (
        []
        if also is None
        else also
        if isinstance(also, Iterable) and not isinstance(also, str)
        else [also]
    )
    for item in listed:
        for name in filter(None, map(plain_statement, str(item).split(","))):
            if not offered:
                raise InputError(f"{quoted(name)} is not on demand in a {kind} certificate")
            if name not in stored:
                choices = " or ".join(map(str, offered))
                raise InputError(
                    f"a {kind} certificate can also have {choices}, not {quoted(name)}"
                )
            found.add(name)
    for text in own:
        with suppress(InputError):  # The prover says which claim it is.
            left, _, right = parse(text)
            found |= names(left) | names(right)
    return tuple(sorted({stored[name] for name in found if name in stored})) or None
