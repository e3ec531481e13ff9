"""Having Coq prove a certificate, after the checker."""

from msgspec import structs

from ..checker import Verification, check
from ..format.certificate import Certificate
from ..format.errors import InputError
from ..inputs.parameters import NumberLike, positive
from ..reports.coq.library import require_coq
from ..reports.coq.plans import plan
from ..reports.coq.runner import problems
from ..reports.coq.theorem import theorem

DEFAULT_TIMEOUT, MAX_TIMEOUT = 600, 10**6
_PROVED = "Coq has proved every enclosure and every decided claim, from the definitions"


class CoqChecker:
    """`check`, for which a certificate is ok only if Coq proves all of it too."""

    def __init__(self, timeout: NumberLike | None) -> None:
        self.seconds = float(DEFAULT_TIMEOUT if timeout is None else positive("timeout", timeout))
        if self.seconds > MAX_TIMEOUT:
            raise InputError(f"timeout is past the limit of {MAX_TIMEOUT:,} seconds")
        require_coq()

    def __call__(self, certificate: Certificate) -> Verification:
        result = check(certificate)
        if not result.accepted:
            return result
        if found := problems(theorem(certificate, plan(certificate)), self.seconds):
            return structs.replace(result, ok=False, problems=(*result.problems, *found))
        return structs.replace(result, findings=(*result.findings, _PROVED))


def theorem_text(certificate: Certificate) -> str:
    """A file for Coq, with the theorem about as much of the certificate as is covered."""
    text, _, left, _ = theorem(certificate, plan(certificate))
    if not text:
        raise InputError(f"there is no theorem to print: Coq does not cover {', '.join(left)}")
    return text
