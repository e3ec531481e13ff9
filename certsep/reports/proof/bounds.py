"""The enclosures of a certificate, as one theorem."""

from ...format.kinds import Quantity, record
from ...format.limits import MAX_DIGITS, SPARE_CHARACTERS
from ...results.certificate import Certificate
from ..prose.document import Block, Code, Formula, Formulas, Items, Paragraph, Prose, Theorem
from ..prose.formulas import chain, number, symbol
from ..prose.markup import prose
from ..prose.notation import meaning
from .citing import Used, cited, mentioned
from .wording import STEPS

# Only a certificate of κ can have more.
_MOST_DIGITS = MAX_DIGITS + SPARE_CHARACTERS


def _reason(kind: str, quantity: Quantity, used: set[int]) -> Prose:
    steps = (prose(step) for step in STEPS.get(kind, {}).get(quantity.name, ()))
    applied = [step for step in steps if mentioned(step) <= used]
    words: list[Prose] = [Code(quantity.name)]
    words += [", or ", symbol(quantity.name), ","] if quantity.symbol else []
    words += [" is ", meaning(quantity), ".", *([" ", step] for step in applied)]
    if others := used - mentioned(applied):
        words += [" Its bounds ", "also " * bool(mentioned(applied)), "use ", cited(others), "."]
    return words


def bounds_section(certificate: Certificate, used: Used) -> list[Block]:
    """Each quantity's bounds, and the lemmas that give them. Empty if there are none."""
    lines, reasons, note = list[Formula](), list[list[Block]](), ""
    for quantity in record(certificate.kind).quantities:
        if (stated := certificate.quantities.get(quantity.name)) is not None:
            name, shown = symbol(quantity.name), stated.shortened(_MOST_DIGITS)
            lines += [
                chain(name, ">=", number(shown.lower)),
                chain(name, "<=", number(shown.upper)),
            ]
            numbers = set(used.get(quantity.name, ()))
            reasons.append([Paragraph(_reason(certificate.kind, quantity, numbers))])
            if shown != stated:
                note = f", rounded outward here to {_MOST_DIGITS} digits"
    method = (
        "The checker evaluated the formulas below, with their remainders, in interval arithmetic. "
        "Each interval that it found lies within the stated bounds."
    )
    statement: list[Block] = [Paragraph(f"These bounds hold{note}:"), Formulas(lines)]
    proof: list[Block] = [Paragraph(method), Items(reasons)]
    return [Theorem("bounds", "Enclosures", statement, proof)] if lines else []
