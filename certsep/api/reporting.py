"""The public functions that report on certificates. Each verifies what it reads first."""

import os
from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING

from ..format import limits, parameters
from ..format.certificate import Certificate
from ..format.errors import FormatError, InputError, RejectedError
from ..format.parameters import NumberLike
from .verifying import Source, as_source, verify_files

if TYPE_CHECKING:
    from ..checker.verification import Verification


def _accepted(
    sources: Source | Iterable[Source], jobs: NumberLike | None
) -> list[tuple[Certificate, "Verification"]]:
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


def _verified(sources: Source | Iterable[Source], jobs: NumberLike | None) -> list[Certificate]:
    return [certificate for certificate, _ in _accepted(sources, jobs)]


def explain(
    certificate: Source, format: str = "text", *, brief: bool = False, fragment: bool = False
) -> str:
    """The proof that a certificate stands for, as "text", "markdown" or "latex".

    `brief` leaves out the proofs of the lemmas. A `fragment` is LaTeX with no preamble.
    """
    from ..reports.explain import explain
    from ..reports.rendering import check_format

    check_format(format, fragment=fragment)
    source = as_source(certificate)
    if not isinstance(source, Certificate) and os.path.isdir(source):
        raise InputError("explain takes one certificate, not a folder")
    ((accepted, verification),) = _accepted(source, 1)
    return explain(accepted, verification.lemmas, format, brief=brief, fragment=fragment)


def table(
    certificates: Source | Iterable[Source],
    format: str = "text",
    digits: NumberLike = 6,
    *,
    jobs: NumberLike | None = 1,
) -> str:
    """Distances, bounds and factors by d, as "text", "csv", "markdown" or "latex"."""
    from ..reports.table import table

    places = parameters.integer("digits", digits, 1, limits.MAX_DIGITS)
    return table(_verified(certificates, jobs), format, places)


def plot(
    certificates: Source | Iterable[Source],
    out: str | os.PathLike[str],
    *,
    jobs: NumberLike | None = 1,
) -> None:
    """Draw the distances against d into a PNG, SVG or PDF file. It needs matplotlib."""
    from ..reports.plot import check_plot, plot

    check_plot(out)
    plot(_verified(certificates, jobs), out)
