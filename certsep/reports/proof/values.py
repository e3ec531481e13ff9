"""The exact numbers that a proof starts from: the parameters, and the witness."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from msgspec import Struct, structs

from ...format.parts import Cases
from ...format.weights import Weights
from ...results.certificate import Certificate
from ...results.enclosure import Enclosure
from ..prose import formulas
from ..prose.document import Block, Emphasis, Formula, Formulas, Paragraph
from ..prose.markup import passage
from ..prose.notation import exact, settings, vector
from .wording import SETTINGS, SUBJECTS

_MOST_WEIGHTS = 1000  # About ten pages of a float's exact values.


def _equation(name: str, value: Formula, index: object = None) -> Formula:
    left = formulas.symbol(name)
    if index is not None:
        left = Formula(rf"{left.latex}_{{\mathrm{{{index}}}}}", f"{left.text}_{index}")
    return formulas.chain(left, "=", value)


def _weights(weights: Weights) -> list[Block]:
    matrices = {"theta": weights.theta, "W": weights.W or ()}
    vectors = {"b": weights.b, "W0": weights.W0, "w": weights.w}
    count = sum(len(row) for rows in matrices.values() for row in rows)
    if count > _MOST_WEIGHTS:
        words = f"The network has {weights}. Its matrices have {count} entries"
        return [Paragraph(f"{words}, which are in the certificate and too many to repeat here.")]
    lines = [
        _equation(name, vector(row), index)
        for name, rows in matrices.items()
        for index, row in enumerate(rows, 1)
    ]
    lines += [_equation(name, vector(row)) for name, row in vectors.items() if row]
    lines.append(_equation("w0", exact(weights.w0)))
    return [Paragraph(f"The network has {weights}, with these rows and biases:"), Formulas(lines)]


def _lines(part: Struct) -> Iterator[Formula]:
    for name, value in structs.asdict(part).items():
        if isinstance(value, Enclosure):
            lower, upper = map(formulas.number, (value.lower, value.upper))
            yield _equation(name, lower, "lower")
            yield _equation(name, upper, "upper")
        elif isinstance(value, Decimal | Fraction | int):
            yield _equation(name, exact(value))


def _witness(part: Struct) -> list[Block]:
    blocks: list[Block] = [Formulas(lines)] if (lines := list(_lines(part))) else []
    networks = (value for value in structs.astuple(part) if isinstance(value, Weights))
    return blocks + [block for network in networks for block in _weights(network)]


def setting_section(certificate: Certificate) -> list[Block]:
    """What the certificate is about, with every parameter."""
    given = structs.asdict(certificate.parameters)
    blocks = list(passage(SUBJECTS.get(certificate.kind, "")))
    lines = [_equation("d", exact(given["d"]))] if isinstance(given.get("d"), int) else []
    lines += settings(certificate)
    lines += [
        _equation(name, vector(x))
        for name, x in given.items()
        if isinstance(x, tuple) and name != "also"
    ]
    notes = [SETTINGS.get((name, x)) for name, x in given.items() if x is None or type(x) is str]
    if "ell" not in certificate.scope.names:
        notes = [note for note in notes if note != SETTINGS["ell", None]]
    blocks += passage(" ".join(filter(None, notes)))
    blocks += [Paragraph("The parameters are"), Formulas(lines)] if lines else []
    return blocks + [b for x in given.values() if isinstance(x, Weights) for b in _weights(x)]


def witness_section(certificate: Certificate) -> list[Block]:
    """The numbers that a search found, for one d or for each case. Empty if there are none."""
    witness, blocks = certificate.witness, list[Block]()
    if isinstance(witness, Cases):
        for case in sorted(witness.cases, key=lambda case: case.d):
            blocks += [Paragraph(Emphasis(["The case ", _equation("d", exact(case.d)), "."]))]
            blocks += _witness(case.witness)
    else:
        blocks = _witness(witness)
    opening = (
        "A search found these exact numbers. How it found them is no part of the proof: the "
        "checker confirmed that they satisfy the hypotheses of the lemmas that use them."
    )
    return [Paragraph(opening), *blocks] if blocks else []
