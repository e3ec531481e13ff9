"""What a report is made from: certificates that have just been verified."""

from collections.abc import Iterable, Iterator
from contextlib import closing

from ..checker import Verification
from ..format.errors import FormatError, RejectedError
from ..inputs.parameters import NumberLike
from ..results.certificate import Certificate
from .verify import Source, verify_files


def accepted_files(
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


def verified(sources: Source | Iterable[Source], jobs: NumberLike | None) -> Iterator[Certificate]:
    """The work starts at the first `next`, so that a report can refuse its options at once."""
    yield from (certificate for certificate, _ in accepted_files(sources, jobs))
