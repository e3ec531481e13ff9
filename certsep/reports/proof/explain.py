"""The proof that an accepted certificate stands for, written out."""

from ...format.errors import InputError, quoted
from ...format.pairs import PAPER_FACTOR
from ...results.certificate import Certificate, Claim
from ..prose.document import Block, Heading, Lemma, Name, Paragraph, Prose, bullets, listed
from ..prose.formulas import number
from ..prose.markup import passage
from ..prose.notation import ordered_claims, subject
from ..prose.rendering import render
from . import selection
from .bounds import Accepted, bounds_section
from .citing import cited, mentioned
from .claims import claim_blocks, conclusions, lemmas_for
from .every_d import cases_section
from .sample_size import sample_size_section
from .trust import short_trust, trust_section
from .values import setting_section, witness_section

_OPENING = (
    "certsep's checker has accepted the certificate behind this proof. Numbers such as (8) are "
    "those of C. Domingo-Enrich, arXiv 2112.13867. A letter means what it does in the lemma that "
    "is being applied."
)
_Sections = dict[str, list[Block]]


def _title(certificate: Certificate) -> Prose:
    factor = getattr(certificate.parameters, "factor", PAPER_FACTOR)
    words: list[Prose] = [subject(certificate.scope.kind, [factor])]
    words += [", for ", Name(certificate.name)] if certificate.name else []
    if isinstance(certificate.d, int):
        return [words, ", in dimension ", number(certificate.d)]
    return [words, ", in every dimension" if certificate.d else ""]


def _chosen(certificate: Certificate, id: object) -> Claim:
    claims = {claim.id: claim for claim in ordered_claims(certificate)}
    if not (isinstance(id, str) and id in claims):
        held = f"its claims are {', '.join(claims)}" if claims else "it has none"
        raise InputError(f"the certificate has no claim {quoted(id)}: {held}")
    return claims[id]


def _everything(accepted: Accepted) -> _Sections:
    certificate = accepted.certificate
    claims, lines = ordered_claims(certificate), conclusions(certificate)
    return {
        "The setting": setting_section(certificate),
        "The witness": witness_section(certificate),
        "The bounds": bounds_section(accepted),
        "The cases": cases_section(claims, accepted),
        "The claims": [block for claim in claims for block in claim_blocks(claim, accepted)],
        "Conclusion": [Paragraph("In the setting above:"), bullets(lines)] if lines else [],
    }


def _evaluation(unmentioned: set[int], stated: list[Lemma]) -> Prose:
    """The lemmas by which the checker evaluates a formula, which no step names."""
    words = "The checker enclosed these numbers, with every remainder, by "
    if unmentioned <= {lemma.number for lemma in stated}:
        return [words, cited(unmentioned), ". "] if unmentioned else ""
    names = listed([f"L{number}" for number in sorted(unmentioned)])
    return [words, "certsep's ", names, ", which the full proof states. "]


def explain(
    accepted: Accepted,
    format: str = "text",
    *,
    claim: str | None = None,
    brief: bool = False,
    fragment: bool = False,
) -> str:
    """The proof of one claim, or of all that the file states, with the lemmas that it needs."""
    certificate = accepted.certificate
    if claim is None:
        claims, results = ordered_claims(certificate), _everything(accepted)
        used = set[int]().union(*accepted.lemmas.values())
    else:
        claims = [_chosen(certificate, claim)]
        blocks = [*setting_section(certificate), *claim_blocks(claims[0], accepted, alone=True)]
        results, used = {"The claim": blocks}, lemmas_for(claims[0], accepted)
    is_sine = "ell" in certificate.scope.names
    content = [block for section in results.values() for block in section]
    stated = (
        selection.statements(content, is_sine)
        if brief
        else selection.proofs(content, used, is_sine)
    )
    named = mentioned(content) | {lemma.number for lemma in stated if brief}
    evaluation, is_short = _evaluation(used - named, stated), brief and claim is not None
    trust: list[Block] = [Paragraph([evaluation, short_trust(certificate, claims)])]
    if not is_short:
        trust = [Paragraph(evaluation)] if evaluation else []
        trust += trust_section(certificate, claims, used | {lemma.number for lemma in stated})
    sections: _Sections = {
        "Definitions": selection.definitions([*stated, *content]),
        "Lemmas, without their proofs" if brief else "Lemmas": [*stated],
        **results,
        "What stays trusted": trust,
        "Sample sizes": [] if claim else sample_size_section(certificate),
    }
    document: list[Block] = [Heading(_title(certificate), 1), *passage(_OPENING)]
    for heading, section in sections.items():
        document += [Heading(heading), *section] if section and not is_short else section
    return render(document, format, fragment=fragment)
