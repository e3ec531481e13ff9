"""The proof that an accepted certificate stands for, written out."""

from functools import cache

from ..format.certificate import Certificate
from .document import Block, Bullets, Heading, Paragraph, passage
from .notation import TITLES, settings
from .proof.bounds import bounds_section
from .proof.claims import claims_section, conclusions
from .proof.definitions import DEFINITIONS
from .proof.lemmas import LEMMAS
from .proof.sample_size import sample_size_section
from .proof.witness import witness_section
from .rendering import FORMATS, check_format, render

_OPENING = (
    "This is the proof behind a certificate that certsep's checker has accepted. The paper is "
    "C. Domingo-Enrich, Depth and Feature Learning are Provably Beneficial for Neural Network "
    "Discriminators, arXiv 2112.13867. Numbers such as (29), and theorems and propositions, are "
    "the paper's; where it writes only an order of growth, a claim here fixes the constant. "
    "Shortened numbers are rounded so that each inequality stays true."
)
_TRUSTED = [
    "The lemmas above. The checker confirms their hypotheses and evaluates their formulas; it does "
    "not check their proofs.",
    "The checker's code, the code that reads the file, and the code that rounds and writes this "
    "report.",
    "The arithmetic beneath them: MPFR and GMP through gmpy2, Python with its decimal module, and "
    "the machine.",
]
_UNTRUSTED = (
    "The search, the prover and its library Arb are not trusted: the checker derives every bound "
    "again. See `docs/trust.md`."
)


@cache
def _lemmas_section(kind: str, every_d: bool) -> list[Block]:
    """L13 bounds a quantity and no claim, and the lemmas past L20 are about every d."""
    blocks: list[Block] = [
        Paragraph("Full statements and proofs are in `docs/mathematics.md`, by the same numbers.")
    ]
    for name, text in LEMMAS[kind].items():
        if (name != "L13") if every_d else int(name[1:]) <= 20:
            title, _, source = text.partition("\n")
            blocks += passage(source, f"{name}. {title}")
    return blocks


def explain(certificate: Certificate, format: str = "text") -> str:
    """The proof as ASCII text, as Markdown, or as a whole LaTeX document."""
    check_format(format, FORMATS)
    kind, d = certificate.kind, certificate.d
    title, scope = TITLES[kind], "By L1:"
    if d is not None:
        title += ", in every dimension" if d == "all" else f", in dimension {d}"
        fixed = ([] if d == "all" else [f"$d = {d}$"]) + settings(certificate)
        scope = f"For this pair{', with ' if fixed else ''}{', '.join(fixed)}:"

    sections: dict[str, list[Block]] = {
        "Definitions": passage(DEFINITIONS[kind]),
        "Lemmas": _lemmas_section(kind, d == "all"),
        "The witness": witness_section(certificate),
        "The bounds": [] if d == "all" else bounds_section(certificate),
        "The claims": claims_section(certificate),
        "Conclusion": [Paragraph(scope), Bullets(conclusions(certificate))],
        "What stays trusted": [Bullets(_TRUSTED), Paragraph(_UNTRUSTED)],
        "Sample sizes": [] if d is None else sample_size_section(certificate),
    }
    if given := settings(certificate):
        sections["Definitions"].append(Paragraph(f"In this proof, {' and '.join(given)}."))
    blocks: list[Block] = [Heading(title, 1), Paragraph(_OPENING)]
    for heading, section in sections.items():
        blocks += [Heading(heading), *section] if section else []
    return render(blocks, format)
