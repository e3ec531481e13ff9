"""What a table's cell shows: a parameter exactly, and an enclosure rounded outward."""

from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ...format.decimals import EXACT, to_text
from ...results.enclosure import Enclosure
from ...results.sides import Inequality, sides
from ..collection import Row, fingerprint
from ..prose import formulas
from ..prose.document import Formula, Prose
from ..prose.notation import exact
from ..prose.rounding import digits_to_show

_HASH_DIGITS = 12
_LONGEST_VECTOR = 40  # characters; a longer one is named by its hash
_LONGEST_TAIL = 12  # digits in a subscript, which cannot break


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
    """Both ends in one cell. The digits that they share are written once, as in 0.7698[0,1]."""
    lower, upper = _padded(enclosure.shortened(digits))
    if lower == upper:
        return formulas.numeral(lower)
    (low, _, exponent), (high, _, other) = lower.partition("e"), upper.partition("e")
    if exponent != other or len(low) != len(high):
        return _bracketed(lower, upper)
    start = next(index for index in range(len(low)) if low[index] != high[index])
    shared, tails = low[:start], (low[start:], high[start:])
    if shared.strip("-0.") and "".join(tails).isdigit() and len(tails[0]) <= _LONGEST_TAIL:
        latex = f"{formulas.numeral(shared).latex}_{{{tails[0]}}}^{{{tails[1]}}}"
        cell = Formula(latex, f"{shared}[{tails[0]},{tails[1]}]")
    else:
        cell = _bracketed(low, high)
    if not exponent:
        return cell
    return Formula(rf"{cell.latex} \times 10^{{{int(exponent)}}}", f"{cell.text}e{exponent}")


def described(name: str, value: Any) -> str:
    """A parameter that is no number: a word, a short vector, or else a size and a hash."""
    if isinstance(value, str):
        return value
    if not isinstance(value, tuple):
        return f"{value} ({fingerprint(name, value)[:_HASH_DIGITS]})"
    spelled = f"[{', '.join(str(exact(entry).text) for entry in value[:_LONGEST_VECTOR])}]"
    if len(spelled) <= _LONGEST_VECTOR:
        return spelled
    return f"{len(value)} entries ({fingerprint(name, value)[:_HASH_DIGITS]})"


def parameter(name: str, value: Any) -> Prose:
    """A parameter's value. Different values look different."""
    return exact(value) if isinstance(value, int | Fraction) else described(name, value)


def given(parameters: dict[str, Any], but: Collection[str]) -> list[str]:
    """The parameters to name: not these, nor one that is left to the paper, nor a leak of 0."""
    return [
        name
        for name, value in parameters.items()
        if name not in but and value is not None and (value or name != "c_minus")
    ]


def setting(parameters: dict[str, Any], names: list[str]) -> list[Prose]:
    """A phrase for each of the named parameters."""
    phrases: list[Prose] = []
    for name, value in ((name, parameters[name]) for name in names):
        if isinstance(value, int | Fraction):
            phrases.append(formulas.chain(formulas.symbol(name), "=", exact(value)))
        elif name == "pair":
            phrases.append(f"the {value} pair")
        elif isinstance(value, str | tuple):
            phrases.append([formulas.symbol(name), " = ", described(name, value)])
        else:
            phrases.append(described(name, value))
    return phrases
