"""What a reader of a proof still takes on trust. docs/trust.md says the same at more length."""

from collections.abc import Collection

from ...format.machine_checked import coq_theorem
from ...results.certificate import Certificate
from ..prose.document import Block, Code, Paragraph, Prose, bullets
from ..prose.notation import ordered_claims
from .citing import cited

_FROM_THE_PAPER = {1, 2, 4, 11}
_CLASSICAL = {3, 16, 17}
_TRUSTED = [
    "The lemmas above. The checker confirms their hypotheses and evaluates their formulas, in "
    "interval arithmetic. It does not check their proofs.",
    "The checker's code, the code that reads the certificate and its claims, and the code that "
    "rounds and writes this report.",
    "The arithmetic beneath them: MPFR, MPC and GMP through gmpy2, Python with its decimal "
    "module, NumPy's whole numbers for a network of three or more layers, and the machine.",
]
_UNTRUSTED = (
    "The search, the prover and its library Arb are not trusted: the checker derives every bound "
    "again. Both sides share the lemmas, so an error in a lemma could fool both."
)
_CHECKED = (
    "The proofs of the lemmas are prose, written and reread by language models. They have not been "
    "peer reviewed, and no proof assistant has checked their steps as they stand here. certsep's "
    "tests compare the lemmas' formulas with the definitions, on samples."
)
_IN_COQ = (
    "The claims below also have a proof in Coq. It starts from its own definitions, and rests on "
    "neither the lemmas' prose nor the checker. It does not cover the enclosures, a separation's "
    "factor, or any other claim."
)
_REDUCTION = (
    " That the classes of networks and the kernel give the distances defined above is the paper's "
    "Appendix A, which is not proved here."
)


def _sources(numbers: set[int]) -> Prose:
    groups = {
        "From the paper, corrected or sharpened": numbers & _FROM_THE_PAPER,
        "Classical": numbers & _CLASSICAL,
        "Not in the paper, but certsep's own": numbers - _FROM_THE_PAPER - _CLASSICAL,
    }
    return [[f" {words}: ", cited(group), "."] for words, group in groups.items() if group]


def _in_coq(certificate: Certificate) -> list[Block]:
    theorems = ((c.id, coq_theorem(certificate, c)) for c in ordered_claims(certificate))
    found: list[Prose] = [[Code(claim), ", as ", Code(name)] for claim, name in theorems if name]
    if not found:
        return [Paragraph("No claim here also has a proof in Coq.")]
    return [Paragraph(_IN_COQ), bullets(found)]


def trust_section(certificate: Certificate, lemmas: Collection[int]) -> list[Block]:
    """The trusted parts, and how these lemmas have and have not been checked."""
    reduction = _REDUCTION if certificate.scope.kind.distances else ""
    return [
        bullets(_TRUSTED),
        Paragraph(_UNTRUSTED),
        Paragraph([_CHECKED, reduction, _sources(set(lemmas))]),
        *_in_coq(certificate),
    ]
