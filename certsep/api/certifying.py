"""Certifying many dimensions into a folder."""

import os
from collections.abc import Iterable
from functools import partial
from typing import Literal, NamedTuple

from ..format import limits, parameters
from ..format.certificate import Certificate
from ..format.dimensions import Choice, dimensions
from ..format.errors import InputError, printable
from ..format.files import write_unless_foreign
from ..format.inequalities import SEPARATIONS
from ..format.limits import DEFAULT_DIGITS, DEFAULT_EPSILON, DEFAULT_X0
from ..format.parameters import NumberLike
from ..format.parts import DepthParameters
from ..format.reading import load
from ..reports.summary import one_line, summary
from .batch import Batch
from .parallel import process_count
from .proving import certify

_Pair = Literal["depth", "features"]
_KINDS: tuple[_Pair, ...] = ("depth", "features")
_MOST_FULL_SUMMARIES = 40


class Written(NamedTuple):
    """A certificate's file, whether it proves every claim that is needed, and a summary."""

    path: str
    ok: bool
    summary: str

    def __bool__(self) -> bool:
        return self.ok

    @property
    def error(self) -> str | None:
        """Why the file was not written, if it was not."""
        return self.summary if isinstance(self, _Unwritten) else None


class _Unwritten(Written):
    """A file that was kept or could not be written. Its summary says why."""

    __slots__ = ()


def _answers(certificate: Certificate, path: str) -> bool:
    """Whether the file is a certificate for the same question."""
    try:
        return load(path).file_name == certificate.file_name
    except InputError:
        return False


def _write(
    out: str, digits: int, pair: DepthParameters, brief: bool, job: tuple[_Pair, Choice]
) -> Written:
    kind, d = job
    options = {"x0": pair.x0, "epsilon": pair.epsilon} if kind == "depth" else {}
    certificate = certify(kind, d, digits, **options)
    path = os.path.join(out, certificate.file_name)
    try:
        write_unless_foreign(path, certificate.to_json().encode(), partial(_answers, certificate))
    except InputError as error:
        return _Unwritten(path, False, str(error))
    needed = (claim for claim in certificate.claims if claim.id not in SEPARATIONS)
    ok = all(claim.verdict == "proved" and claim.first_d in (None, 2) for claim in needed)
    return Written(path, ok, f"{printable(path)}: {(one_line if brief else summary)(certificate)}")


def certify_files(
    dims: NumberLike | Iterable[NumberLike],
    out: str | os.PathLike[str] = "certificates",
    *,
    only: _Pair | None = None,
    digits: NumberLike = DEFAULT_DIGITS,
    x0: NumberLike = DEFAULT_X0,
    epsilon: NumberLike = DEFAULT_EPSILON,
    jobs: NumberLike | None = 1,
) -> Batch[Written]:
    """Write certificates as `certsep certify` does, when the result is iterated or tested.

    Every parameter is checked first. `jobs=None` uses all cores.
    """
    chosen = dimensions(dims)
    places = parameters.integer("digits", digits, 1, limits.MAX_DIGITS)
    pair = parameters.depth_parameters(None if "all" in chosen else 2, x0, epsilon)
    kinds = [kind for kind in _KINDS if only in (None, kind)]
    if not kinds:
        raise InputError("only must be 'depth', 'features' or None")
    if only == "features" and (pair.x0, pair.epsilon) != (DEFAULT_X0, DEFAULT_EPSILON):
        raise InputError("x0 and epsilon belong to depth certificates, not to features")
    processes = process_count(jobs)
    if not isinstance(out, str | os.PathLike):
        raise InputError(f"out must be a folder's path, not {type(out).__name__}")
    os.makedirs(out, exist_ok=True)
    work = [(kind, d) for d in chosen for kind in kinds]
    write = partial(_write, os.fspath(out), places, pair, len(work) > _MOST_FULL_SUMMARIES)
    return Batch(write, work, processes)
