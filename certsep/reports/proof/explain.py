"""The proof that an accepted certificate stands for, written out."""

from ... import lemmas
from ...format.pairs import PAPER_FACTOR
from ...results.certificate import Certificate
from ..prose.document import Block, Heading, Paragraph, Prose, bullets
from ..prose.formulas import number
from ..prose.markup import lemma_block, passage
from ..prose.notation import subject
from ..prose.rendering import render
from .bounds import bounds_section
from .citing import Used, mentioned
from .claims import claims_section, conclusions
from .sample_size import sample_size_section
from .trust import trust_section
from .values import setting_section, witness_section

_OPENING = (
    "This is the proof behind a certificate that certsep's checker has accepted. The paper is "
    "C. Domingo-Enrich, *Depth and Feature Learning are Provably Beneficial for Neural Network "
    "Discriminators*, arXiv 2112.13867. Numbers such as (29) are the paper's, and so is the result "
    "that a claim's name, such as `theorem4.two_layer`, points to. Where the paper writes only an "
    "order of growth, a claim here fixes the constant. Shortened numbers are rounded so that each "
    "inequality stays true."
)
_BRIEF = "The proofs of the lemmas are left out of this brief version."


def _title(certificate: Certificate) -> Prose:
    words = subject(
        certificate.scope.kind, [getattr(certificate.parameters, "factor", PAPER_FACTOR)]
    )
    if isinstance(certificate.d, int):
        return [words, ", in dimension ", number(certificate.d)]
    return words + (", in every dimension" if certificate.d else "")


def explain(
    certificate: Certificate,
    used: Used,
    format: str = "text",
    *,
    brief: bool = False,
    fragment: bool = False,
) -> str:
    """The proof, with the lemmas that the checker `used` and all those that they rest on."""
    lines = conclusions(certificate)
    results: dict[str, list[Block]] = {
        "The setting": setting_section(certificate),
        "The witness": witness_section(certificate),
        "The bounds": bounds_section(certificate, used),
        "The claims": claims_section(certificate, used),
        "Conclusion": [Paragraph("In the setting above:"), bullets(lines)] if lines else [],
    }
    needed = lemmas.closure(mentioned([*results.values()]).union(*used.values()))
    stated: list[Block] = [lemma_block(lemma, brief=brief) for lemma in needed]
    sections = {
        "Definitions": list(passage(lemmas.definitions())) if certificate.d else [],
        "Lemmas": [Paragraph(_BRIEF), *stated] if brief and stated else stated,
        **results,
        "What stays trusted": trust_section(certificate, [lemma.number for lemma in needed]),
        "Sample sizes": sample_size_section(certificate),
    }
    blocks: list[Block] = [Heading(_title(certificate), 1), *passage(_OPENING)]
    for heading, section in sections.items():
        blocks += [Heading(heading), *section] if section else []
    return render(blocks, format, fragment=fragment)
