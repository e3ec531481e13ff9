"""What the functions that run the prover share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from ..format.errors import FormatError, InputError
from ..format.kinds import record
from ..format.kinds.depth import DepthParameters
from ..format.kinds.integral import PairParameters
from ..format.limits import DEFAULT_DIGITS, MAX_WORK
from ..format.reading import require_size
from ..prover.arithmetic.balls import bits_for, enclose, precision
from ..prover.claims import every_d, one_d
from ..prover.kinds import Request, Spread
from ..prover.kinds.integral import width
from ..results.certificate import Certificate
from ..results.writing import to_plain
from ..system.processor import require_default_modes

_WORK_OF_CASES = MAX_WORK // 4  # The rest is for the claims.


def prove(
    kind: str, exact: Any, own: Sequence[str], digits: int, spread: Spread = map
) -> Certificate:
    """The certificate of any kind, from parameters that have been read."""
    require_default_modes()
    if getattr(exact, "d", None) == "all":
        return checkable(every_d.certify(record(kind), exact, own, digits, _case_allowance()))
    distances = exact.distances[1] if kind == "network" and exact.also else exact
    if _has_own_factor(distances):
        with _checker() as checker:
            checker.require_in_reach(distances, digits)
    certificate = one_d.certify(record(kind), exact, own, Request(digits, spread))
    return checkable(certificate) if _has_own_factor(exact) else certificate


def _has_own_factor(exact: Any) -> bool:
    """Only such a depth file can be past the checker's reach."""
    return isinstance(exact, DepthParameters) and bool(exact.centres)


def _case_allowance() -> every_d.Affords:
    """An own factor's cases end before they pass their share of the checker's work."""
    left = _WORK_OF_CASES

    def affords(case: Any) -> bool:
        nonlocal left
        if left >= 0 and _has_own_factor(case):
            try:
                with _checker() as checker:
                    left -= checker.require_in_reach(case, DEFAULT_DIGITS)
            except InputError:
                return False
        return left >= 0

    return affords


@contextmanager
def _checker() -> Iterator[Any]:
    """The checker, which loads gmpy2, for asking about its limits."""
    try:
        yield import_module("..checker", __package__)
    except FormatError as error:
        raise InputError(f"no certificate was made, as it could not be verified: {error}") from None


def checkable(certificate: Certificate) -> Certificate:
    """The certificate, unless the reader or the checker would refuse it."""
    with _checker() as checker:
        require_size(certificate.to_json().encode())
        checker.require_affordable(certificate)
    return certificate


def described(pair: PairParameters) -> dict[str, Any]:
    """Each parameter as a certificate spells it. The paper's σ_d is an enclosure."""
    require_default_modes()
    plain: Any = to_plain(pair)
    if pair.sigma is None:
        with precision(bits_for(DEFAULT_DIGITS) + 16):
            plain["sigma"] = enclose(width(pair), DEFAULT_DIGITS).to_strings()
    if pair.pair == "sine" and pair.ell is None:
        plain["ell"] = f"sqrt({pair.d})"
    return dict(plain)
