"""A formula of the paper that is wrong as printed, its counterexample, and the report of them."""

from typing import Literal

from flint import acb, arb
from msgspec import Struct

from ..format.limits import DEFAULT_DIGITS
from ..prover.arithmetic.balls import enclose
from ..results.enclosure import Enclosure
from .report import Report, paragraph

Relation = Literal["=", "<=", ">="]
ComplexPart = Literal["real", "imaginary"]
Side = arb | acb | Enclosure

PAPER = (
    'C. Domingo-Enrich, "Depth and Feature Learning are Provably Beneficial for Neural Network '
    'Discriminators", arXiv 2112.13867'
)
NOTES = (
    "The theorems survive: `certsep certify all` proves them for every d >= 2.",
    "The published version was not compared.",
    "A slip may come from the extraction of the text, and not from the author.",
)
_NOTATION = (
    "Notation: g(theta, b) is the integral of max(<theta,x> - b, 0) against mu - nu, D2 is the "
    "supremum of |g|, and E(a) = exp(-a^2/(2*sigma^2)). The proofs, and the lesser slips, are in "
    "docs/corrections.md."
)
_SHOWN_DIGITS = 18


class Counterexample(Struct, frozen=True):
    """The paper asserts `true relation printed` of this quantity, in this setting."""

    setting: str
    quantity: str
    part: ComplexPart | None  # which part is enclosed, if the sides are complex
    true: Enclosure
    relation: Relation
    printed: Enclosure
    disjoint: bool  # and, for an inequality, in the order that refutes it


def _enclosed(side: Side, part: ComplexPart | None) -> Enclosure:
    if isinstance(side, Enclosure):
        return side
    if isinstance(side, acb):
        side = side.imag if part == "imaginary" else side.real
    return enclose(side, DEFAULT_DIGITS)


def counterexample(
    setting: str,
    quantity: str,
    true: Side,
    relation: Relation,
    printed: Side,
    part: ComplexPart | None = None,
) -> Counterexample:
    """Round both sides outward, and decide from the rounded bounds whether the relation fails."""
    left, right = _enclosed(true, part), _enclosed(printed, part)
    above, below = left.lower > right.upper, left.upper < right.lower
    disjoint = {"=": above or below, "<=": above, ">=": below}[relation]
    return Counterexample(setting, quantity, part, left, relation, right, disjoint)


class Correction(Struct, frozen=True):
    """One item of the paper, as printed and as it should be."""

    item: str
    printed: str
    corrected: str
    counterexample: Counterexample

    def to_text(self) -> str:
        """The item, then one labelled line for each fact."""
        case = self.counterexample
        part = "" if case.part is None else f"the {case.part} part of "
        label, failure = {
            "=": ("printed value", "the printed value is wrong"),
            "<=": ("printed bound", "the true value exceeds the printed upper bound"),
            ">=": ("printed bound", "the printed lower bound exceeds the true value"),
        }[case.relation]
        rows = {
            "printed": self.printed,
            "corrected": self.corrected,
            "counterexample": case.setting,
            "quantity": part + case.quantity,
            "true value": str(case.true.shortened(_SHOWN_DIGITS)),
            label: str(case.printed.shortened(_SHOWN_DIGITS)),
            "verdict": f"disjoint: {failure}" if case.disjoint else "NOT REFUTED",
        }
        return "\n".join([self.item, *(paragraph(text, name) for name, text in rows.items())])


class CorrectionsReport(Report, frozen=True):
    """The paper's wrong values, each with a counterexample."""

    corrections: tuple[Correction, ...]
    paper: str = PAPER
    notes: tuple[str, ...] = NOTES

    @property
    def ok(self) -> bool:
        """Whether every counterexample refutes its printed form."""
        return all(row.counterexample.disjoint for row in self.corrections)

    def to_text(self) -> str:
        """The report in ASCII, in lines of fewer than 100 columns."""
        refuted = sum(row.counterexample.disjoint for row in self.corrections)
        blocks = [
            paragraph(f"Corrections to {self.paper}"),
            "\n".join(map(paragraph, self.notes)),
            paragraph(_NOTATION),
            *(row.to_text() for row in self.corrections),
            f"{refuted} of {len(self.corrections)} printed forms are refuted in ball arithmetic.",
        ]
        return "\n\n".join(blocks) + "\n"
