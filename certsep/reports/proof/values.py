"""The exact numbers that a proof starts from: the parameters, and the witness."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct, structs

from ...format.pairs import PAPER_FACTOR
from ...format.parts import Cases
from ...format.weights import Matrix, Weights
from ...results.certificate import Certificate
from ..prose.document import Block, Code, Emphasis, Formula, Formulas, Paragraph, Prose, led, listed
from ..prose.formulas import chain, number, symbol
from ..prose.markup import passage, prose
from ..prose.notation import exact, pair_name, settings, vector
from .steps import shown
from .wording import LEAK, LETTERS, SETTINGS, SUBJECTS

_MOST_WEIGHTS = 1000  # About ten pages of a float's exact values.


def _equation(
    name: str, value: Formula, index: Formula | int | None = None, layer: int = 0
) -> Formula:
    latex, text = symbol(name)
    if layer:
        latex, text = f"{latex}^{{({layer + 1})}}", f"{text}({layer + 1})"
    if index is not None:
        below = number(index) if isinstance(index, int) else index
        latex, text = f"{latex}_{{{below.latex}}}", f"{text}_{below.text}"
    return chain(Formula(latex, text), "=", value)


def _rows(name: str, matrix: Matrix, layer: int = 0) -> Iterator[Formula]:
    """Rows that only rotate the one before them are given in words."""
    start = 0
    while start < len(matrix):
        stop = start + 1
        while stop < len(matrix) and matrix[stop] == (
            *matrix[stop - 1][-1:],
            *matrix[stop - 1][:-1],
        ):
            stop += 1
        yield _equation(name, vector(matrix[start]), start + 1, layer)
        if stop - start > 2:
            words = "the row before, rotated to the right"
            span = Formula(rf"{start + 2} \dots {stop}", f"{start + 2}..{stop}")
            yield _equation(name, Formula(rf"\textup{{{words}}}", words), span, layer)
            start = stop - 1
        start += 1


def network_blocks(weights: Weights, subject: str) -> list[Block]:
    """Every weight, unless they are too many."""
    count = sum(
        len(row) for rows in (weights.theta, *(w for w, _ in weights.layers)) for row in rows
    )
    words: Prose = [prose(subject), f" has {weights}"]
    if count > _MOST_WEIGHTS:
        rest = f". Its {count} matrix entries are in the certificate, and too many to repeat here."
        return [Paragraph([words, rest])]
    lines = [*_rows("theta", weights.theta), _equation("b", vector(weights.b))]
    for layer, (matrix, offsets) in enumerate(weights.layers):
        lines += [*_rows("W", matrix, layer), _equation("W", vector(offsets), 0, layer)]
    last = _equation("V", vector(weights.w)), _equation("V", exact(weights.w0), 0)
    lines.append(
        Formula(r", \quad ".join(x.latex for x in last), ", ".join(str(x.text) for x in last))
    )
    return [Paragraph([words, ", with these rows and biases:"]), Formulas(lines)]


def witness_networks(part: Struct) -> Iterator[Weights]:
    """The networks in the witness for one d."""
    for value in structs.astuple(part):
        if isinstance(value, Struct):
            yield from [value] if isinstance(value, Weights) else witness_networks(value)


def _numbers(part: Struct) -> Iterator[Prose]:
    """A bracket for σ is left out: the checker finds σ itself."""
    for name, value in structs.asdict(part).items():
        if isinstance(value, Decimal):
            yield [Code(name), " is ", _equation(LETTERS[name], number(value))]
        elif name == "trough" and value:
            ends = _equation("b_1", number(value.lower)), _equation("b_2", number(value.upper))
            yield [Code(name), " is ", listed(ends)]
        elif name in ("depth", "features") and value:
            yield from _numbers(value)


def _witness(part: Struct) -> list[Block]:
    numbers = [*_numbers(part)]
    blocks: list[Block] = [Paragraph([listed(numbers, ", and "), "."])] if numbers else []
    for network in witness_networks(part):
        blocks += network_blocks(network, "The witness's network $f$")
    return blocks


def _pair(certificate: Certificate) -> list[Prose]:
    """The pair, its factor and its scales."""
    given, is_sine = certificate.parameters, "ell" in certificate.scope.names
    factor, words = getattr(given, "factor", PAPER_FACTOR), list[Prose]()
    if certificate.d or factor != PAPER_FACTOR:
        words.append(f"The pair is {'the sine pair' if is_sine else pair_name([factor])}. ")
    if is_sine and given.ell is None:
        words.append([prose(r"The frequency is $\ell = \sqrt{d}$."), " "])
    if certificate.d and given.sigma is None:
        words += [prose(rf"The width is $\sigma = \sigma_d$ of L2.{1 + is_sine}")]
        if sigma := certificate.quantities.get("sigma"):
            words += [", so ", chain(symbol("sigma"), *shown(sigma))]
        words.append(". ")
    return words


def setting_section(certificate: Certificate) -> list[Block]:
    """What the certificate is about, with every parameter."""
    given, words = structs.asdict(certificate.parameters), _pair(certificate)
    lines = [_equation("d", exact(given["d"]))] if isinstance(given.get("d"), int) else []
    lines += settings(certificate)
    words += ["Here ", listed(lines), ". "] if lines else []
    notes = [SETTINGS[name, x] for name, x in given.items() if type(x) is str and name != "pair"]
    if certificate.kind != "integral" and given.get("c_minus"):
        notes.append(LEAK)
    elif certificate.kind == "network" and not given["activation"]:
        notes.append("The activation is the ReLU.")
    if given.get("activation") and given["also"]:
        notes.append("The distances are those of the ReLU.")
    words += [[prose(note), " "] for note in notes]
    blocks: list[Block] = [Paragraph(words)] if words else []
    lists = (name for name in ("centres", "masses", "theta") if isinstance(given.get(name), tuple))
    if vectors := [_equation(name, vector(given[name])) for name in lists]:
        blocks.append(Formulas(vectors))
    blocks += passage(SUBJECTS.get(certificate.kind, ""))
    return blocks + (network_blocks(given["weights"], "The network") if "weights" in given else [])


def witness_section(certificate: Certificate) -> list[Block]:
    """The numbers that a search found, for one d or for each case. Empty if there are none."""
    witness, blocks = certificate.witness, list[Block]()
    if isinstance(witness, Cases):
        for case in sorted(witness.cases, key=lambda case: case.d):
            lead = Emphasis(["The case ", _equation("d", exact(case.d)), "."])
            blocks += led(lead, _witness(case.witness))
    else:
        blocks = _witness(witness)
    opening = (
        "A search found these exact numbers. How it found them is no part of the proof: the "
        "checker confirmed that they satisfy the hypotheses of the lemmas that use them."
    )
    return [Paragraph(opening), *blocks] if blocks else []
