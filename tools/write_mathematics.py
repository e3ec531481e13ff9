"""Write docs/mathematics.md from the texts in certsep/lemmas/."""

from pathlib import Path

from certsep import lemmas

PAGE = Path(__file__).parents[1] / "docs" / "mathematics.md"
OPENING = """\
<!-- Written by tools/write_mathematics.py from certsep/lemmas/. Edit those files. -->

# The mathematics

These are the lemmas that certsep's code, certificates and written proofs name. L4.3 is part 3 of L4.
Numbers such as (26) refer to the paper: C. Domingo-Enrich, *Depth and Feature Learning are Provably
Beneficial for Neural Network Discriminators*, arXiv 2112.13867. [What is trusted](trust.md) says which
lemmas are the paper's, and how they have been checked."""


def page() -> str:
    """The whole page."""
    parts = [OPENING, "## Definitions", lemmas.definitions(), "## Lemmas"]
    for lemma in map(lemmas.lemma, lemmas.numbers()):
        parts += [f"### L{lemma.number}. {lemma.title}", lemma.statement, f"*Proof.* {lemma.proof}"]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
