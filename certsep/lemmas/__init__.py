"""The one text of each lemma, from which the docs and the written proofs are made.

`L07.md` holds L7: a line `# L7. Title`, a line `Uses: L4, L5` or `Uses: none`, the statement, a
line `## Proof`, and the proof. The text is Markdown, with LaTeX between dollar signs.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).parent


class Lemma(NamedTuple):
    """A lemma's texts, and the numbers of the lemmas on which they rest directly."""

    number: int
    title: str
    uses: tuple[int, ...]
    statement: str
    proof: str


def numbers() -> list[int]:
    """The number of every lemma, in order."""
    return sorted(int(path.stem[1:]) for path in _FOLDER.glob("L*.md"))


def definitions() -> dict[str, str]:
    """The notation that the lemmas share. Each passage starts with its name, in bold."""
    _, *passages = (_FOLDER / "definitions.md").read_text("utf-8").split("\n\n**")
    return {passage.partition("**")[0].rstrip("."): f"**{passage}" for passage in passages}


@cache
def lemma(number: int) -> Lemma:
    """The lemma L`number`."""
    heading, uses, body = (_FOLDER / f"L{number:02}.md").read_text("utf-8").split("\n", 2)
    statement, proof = body.split("\n## Proof\n")
    names = [] if uses == "Uses: none" else uses.removeprefix("Uses: ").split(", ")
    return Lemma(
        number,
        heading.removeprefix(f"# L{number}. "),
        tuple(int(name[1:]) for name in names),
        statement.strip(),
        proof.strip(),
    )


def closure(wanted: Iterable[int]) -> list[Lemma]:
    """These lemmas and all that they rest on, each after those that it uses."""
    found: dict[int, Lemma] = {}

    def visit(number: int) -> None:
        if number not in found:
            for used in lemma(number).uses:
                visit(used)
            found[number] = lemma(number)

    for number in sorted(wanted):
        visit(number)
    return list(found.values())
