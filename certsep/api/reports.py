"""The public functions that report on certificates. Each verifies what it reads first."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from ..checker import Verification
from ..format.errors import FormatError, InputError, RejectedError
from ..inputs.parameters import NumberLike
from ..reports.plots import plot as plots
from ..reports.proof import explain as proofs
from ..reports.proof.bounds import Accepted
from ..reports.prose.rendering import FORMATS, check_format
from ..reports.tables import table as tables
from ..results.certificate import Certificate
from .verify import Source, as_source, verify_files

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _accepted(
    sources: Source | Iterable[Source], jobs: NumberLike | None
) -> list[tuple[Certificate, Verification]]:
    """Each certificate, once all that it states is confirmed. Its claims may have any verdict."""
    found = []
    with closing(verify_files(sources, jobs=jobs, keep=True)) as results:
        for name, verification, error, certificate in results:
            if verification is None or certificate is None:
                raise FormatError(error)
            if not verification.accepted:
                raise RejectedError(f"{name} does not verify: {verification.problems[0]}")
            found.append((certificate, verification))
    return found


def _verified(sources: Source | Iterable[Source], jobs: NumberLike | None) -> Iterator[Certificate]:
    """The work starts at the first `next`, so that a report can refuse its options at once."""
    yield from (certificate for certificate, _ in _accepted(sources, jobs))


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
    ((accepted, verification),) = _accepted(source, 1)
    if format == "coq":
        from .coq import theorem_text

        return theorem_text(accepted)
    working = Accepted(accepted, verification.lemmas, verification.working)
    return proofs.explain(working, format, claim=claim, brief=brief, fragment=fragment)


def table(
    certificates: Source | Iterable[Source],
    format: str = "text",
    digits: NumberLike = 6,
    *,
    columns: str | Iterable[str] | None = None,
    fragment: bool = False,
    jobs: NumberLike | None = 1,
) -> str:
    """The certificates' bounds and verdicts, as "text", "csv", "markdown" or "latex".

    `columns` names quantities and claims, as in "D2,D3_lower,separation". A `fragment` is LaTeX
    with no preamble.
    """
    verified = _verified(certificates, jobs)
    return tables.table(verified, format, digits, columns=columns, fragment=fragment)


def plot(
    certificates: Source | Iterable[Source],
    out: str | os.PathLike[str] | None = None,
    *,
    size: str | Iterable[NumberLike] | None = None,
    series: str | Iterable[str] | None = None,
    jobs: NumberLike | None = 1,
) -> "Figure":
    """A matplotlib figure of the certificates' bounds, saved to `out` if that is given.

    `size` is the width and the height in inches. `series` names quantities and claims, as in
    "D2,D3,rates". `out` ends in .png, .svg or .pdf.
    """
    return plots.plot(_verified(certificates, jobs), out, size=size, series=series)
