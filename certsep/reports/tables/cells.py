"""What a table's cell shows: a parameter exactly, and an enclosure rounded outward."""

from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ...format.decimals import EXACT, to_text
from ...format.pairs import PAPER_FACTOR
from ...results.enclosure import Enclosure
from ...results.sides import Inequality, sides
from ..collection import Row, Tagged
from ..prose import formulas
from ..prose.document import Formula, Name, Prose
from ..prose.notation import exact, pair_name, vector
from ..prose.rounding import digits_to_show

_USUAL = {"c_minus": 0, "activation": "relu", "factor": Tagged("paper", PAPER_FACTOR)}


def digits_of(row: Row, least: int) -> int:
    """Enough that the row still shows why each standard claim is proved, and a factor above 1."""
    digits = least
    for claim in row.claims.values():
        if claim.verdict == "proved" and not claim.is_own:
            if both := sides(claim, row.scope, row.quantities):
                digits = digits_to_show(both.proof, digits)
            if claim.factor is not None:
                digits = digits_to_show(Inequality(claim.factor, ">", Decimal(1)), digits)
    return digits


def _padded(ends: Enclosure) -> tuple[str, str]:
    """The ends as text, with as many places as each other if they are of one size."""
    lower, upper = ends.lower, ends.upper
    if lower and upper and lower.adjusted() == upper.adjusted():
        finer = min(lower, upper, key=lambda end: int(end.as_tuple().exponent))
        lower, upper = EXACT.quantize(lower, finer), EXACT.quantize(upper, finer)
    return to_text(lower), to_text(upper)


def _bracketed(lower: str, upper: str) -> Formula:
    ends = formulas.numeral(lower).latex, formulas.numeral(upper).latex
    return Formula(f"[{ends[0]},{formulas.BREAK}{ends[1]}]", f"[{lower},{upper}]")


def interval(enclosure: Enclosure, digits: int) -> Formula:
    """Both ends in one cell. Plain text writes the digits that they share once: 0.7698[0,1]."""
    lower, upper = _padded(enclosure.shortened(digits))
    if lower == upper:
        return formulas.numeral(lower)
    (low, _, exponent), (high, _, other) = lower.partition("e"), upper.partition("e")
    if exponent != other or len(low) != len(high):
        return _bracketed(lower, upper)
    latex, text = _bracketed(low, high)
    start = next(index for index in range(len(low)) if low[index] != high[index])
    if low[:start].strip("-0.") and (low[start:] + high[start:]).isdigit():
        text = f"{low[:start]}[{low[start:]},{high[start:]}]"
    if not exponent:
        return Formula(latex, text)
    return Formula(rf"{latex} \times 10^{{{int(exponent)}}}", f"{text}e{exponent}")


def parameter(value: Any) -> Prose:
    """A parameter's value. Different values look different."""
    if isinstance(value, Tagged):
        return value.tag
    return value if isinstance(value, str | Name) else exact(value)


def given(parameters: dict[str, Any], but: Collection[str]) -> list[str]:
    """The parameters to name: not these, nor one that is left to the paper."""
    return [n for n, x in parameters.items() if n not in but and x not in (None, _USUAL.get(n))]


def spelled_out(tagged: Tagged) -> list[Prose]:
    """A factor's centres and masses."""
    return ["centres ", vector(tagged.factor.centres), ", masses ", vector(tagged.factor.masses)]


def setting(parameters: dict[str, Any], names: list[str], *, short: bool = False) -> list[Prose]:
    """A phrase for each of the named parameters. If `short`, a factor has only its tag."""
    phrases: list[Prose] = []
    for name, value in ((name, parameters[name]) for name in names):
        if isinstance(value, int | Fraction):
            phrases.append(formulas.chain(formulas.symbol(name), "=", exact(value)))
        elif isinstance(value, Tagged):
            phrases.append(value.tag if short else spelled_out(value))
        elif value == "parity" and name == "pair":
            phrases.append(pair_name([parameters["factor"].factor]))
        elif name == "pair":
            phrases.append(f"the {value} pair")
        elif not (name == "activation" and value == _USUAL[name]):
            phrases.append([formulas.symbol(name), " = ", value] if name == "theta" else value)
    return phrases


def fixed_setting(parameters: dict[str, Any], but: Collection[str]) -> list[Prose]:
    """The phrases for what the rows share. Several factors have no one pair."""
    if parameters.get("pair") == "parity" and "factor" in but:
        return ["product pairs", *setting(parameters, given(parameters, [*but, "pair"]))]
    return setting(parameters, given(parameters, but))
