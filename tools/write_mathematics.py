"""Write docs/mathematics.md from the texts in certsep/lemmas/."""

from pathlib import Path

from certsep import lemmas
from certsep.reports.prose.document import Block, Heading
from certsep.reports.prose.markup import lemma_block, passage
from certsep.reports.prose.rendering import render

PAGE = Path(__file__).parents[1] / "docs" / "mathematics.md"
OPENING = """\
<!-- Written by tools/write_mathematics.py from certsep/lemmas/. Edit those files. -->

# The mathematics

These are the lemmas that certsep's code, certificates and written proofs name. L4.3 is part 3 of
L4. A letter that a lemma introduces has that meaning only there, and where it is applied.
Numbers such as (26) refer to the paper: C. Domingo-Enrich, *Depth and Feature Learning are
Provably Beneficial for Neural Network Discriminators*, arXiv 2112.13867.
[What is trusted](trust.md) says which lemmas are the paper's, and how they have been checked."""


def blocks() -> list[Block]:
    """The definitions, and every lemma with its proof."""
    stated = [lemma_block(lemmas.lemma(number)) for number in lemmas.numbers()]
    defined = passage("\n\n".join(lemmas.definitions().values()))
    return [Heading("Definitions"), *defined, Heading("Lemmas"), *stated]


def page() -> str:
    """The whole page."""
    return f"{OPENING}\n\n{render(blocks(), 'markdown')}"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
