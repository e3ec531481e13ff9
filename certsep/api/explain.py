"""The written proof of a certificate, once it is verified."""

import os

from ..format.errors import InputError
from ..reports.proof import explain as proofs
from ..reports.proof.bounds import Accepted
from ..reports.prose.rendering import FORMATS, check_format
from .accepted import accepted_files
from .verify import Source, as_source


def explain(
    certificate: Source,
    format: str = "text",
    *,
    claim: str | None = None,
    brief: bool = False,
    fragment: bool = False,
) -> str:
    """The proof that a certificate stands for, as "text", "markdown", "latex" or "coq".

    `claim` is the id of the one claim to prove. `brief` only states the lemmas. A `fragment` is
    LaTeX with no preamble.
    """
    check_format(format, (*FORMATS, "coq"), fragment=fragment)
    if format == "coq" and claim is not None:
        raise InputError("the format coq states the whole certificate, so it takes no claim")
    source = as_source(certificate)
    if isinstance(source, str | os.PathLike) and os.path.isdir(source):
        raise InputError("explain takes one certificate, not a folder")
    ((accepted, verification),) = accepted_files(source, 1)
    if format == "coq":
        from .coq import theorem_text

        return theorem_text(accepted)
    working = Accepted(accepted, verification.lemmas, verification.working)
    return proofs.explain(working, format, claim=claim, brief=brief, fragment=fragment)
