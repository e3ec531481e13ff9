"""What a reader of a proof still takes on trust. docs/trust.md says the same at more length."""

from collections.abc import Collection, Sequence

from ...format.machine_checked import coq_theorem
from ...results.certificate import Certificate, Claim
from ..prose.document import Block, Code, Paragraph, Prose, bullets, listed

_SHORT = (
    "The reader still trusts the lemmas, whose omitted proofs language models wrote and no peer "
    "has reviewed; the checker, and the code that wrote this; and MPFR, MPC, GMP and Python."
)
_FROM_THE_PAPER = {1, 2, 4, 11}
_CLASSICAL = {3, 16, 17}
_TRUSTED = [
    "The lemmas. The checker confirms their hypotheses and evaluates their formulas, in "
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
    "factor, or any other claim: for those, run certsep verify with the option --coq."
)
_NOT_IN_COQ = "No claim here is among the theorems that certsep proves in Coq."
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
    names = {
        words: listed([f"L{n}" for n in sorted(group)]) for words, group in groups.items() if group
    }
    return [[f" {words}: ", group, "."] for words, group in names.items()]


def _in_coq(certificate: Certificate, claims: Sequence[Claim]) -> list[Prose]:
    theorems = ((claim.id, coq_theorem(certificate, claim)) for claim in claims)
    return [[Code(claim), ", as ", Code(name)] for claim, name in theorems if name]


def short_trust(certificate: Certificate, claims: Sequence[Claim]) -> Prose:
    """The same in a few lines."""
    theorems = ((claim, coq_theorem(certificate, claim)) for claim in claims)
    in_coq: list[Prose] = [
        [
            " Coq also proves the claim",
            " but for its factor" * bool(c.factor),
            ", as ",
            Code(name),
            ".",
        ]
        for c, name in theorems
        if name
    ]
    return [_SHORT, *in_coq]


def trust_section(
    certificate: Certificate, claims: Sequence[Claim], lemmas: Collection[int]
) -> list[Block]:
    """The trusted parts, and how these lemmas have and have not been checked."""
    reduction = _REDUCTION if certificate.scope.kind.distances else ""
    in_coq = _in_coq(certificate, claims)
    coq = [Paragraph(_IN_COQ), bullets(in_coq)] if in_coq else [Paragraph(_NOT_IN_COQ)]
    return [
        bullets(_TRUSTED),
        Paragraph(_UNTRUSTED),
        Paragraph([_CHECKED, reduction, _sources(set(lemmas))]),
        *coq,
    ]
