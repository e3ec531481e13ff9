"""Certifying many dimensions into a folder."""

import os
from collections.abc import Iterable
from functools import partial
from typing import Literal, NamedTuple

from ..format import limits, parameters
from ..format.dimensions import Choice, dimensions
from ..format.errors import InputError, printable
from ..format.inequalities import SEPARATIONS
from ..format.limits import DEFAULT_DIGITS, DEFAULT_EPSILON, DEFAULT_X0
from ..format.parameters import NumberLike
from ..format.parts import DepthParameters
from ..reports.summary import one_line, summary
from .parallel import Batch, process_count
from .proving import certify

_Pair = Literal["depth", "features"]
_KINDS: tuple[_Pair, ...] = ("depth", "features")
_MOST_FULL_SUMMARIES = 40


class Written(NamedTuple):
    """A certificate's file, whether it proves every claim that is needed, and a summary."""

    path: str
    ok: bool
    summary: str


def _write(
    out: str, digits: int, pair: DepthParameters, brief: bool, job: tuple[_Pair, Choice]
) -> Written:
    kind, d = job
    options = {"x0": pair.x0, "epsilon": pair.epsilon} if kind == "depth" else {}
    certificate = certify(kind, d, digits, **options)
    path = os.path.join(out, certificate.file_name)
    certificate.save(path)
    needed = (claim for claim in certificate.claims if claim.id not in SEPARATIONS)
    ok = all(claim.verdict == "proved" and claim.first_d in (None, 2) for claim in needed)
    return Written(path, ok, f"{printable(path)}: {(one_line if brief else summary)(certificate)}")


def certify_files(
    dims: Iterable[NumberLike],
    out: str | os.PathLike[str] = "certificates",
    *,
    only: _Pair | None = None,
    digits: NumberLike = DEFAULT_DIGITS,
    x0: NumberLike = DEFAULT_X0,
    epsilon: NumberLike = DEFAULT_EPSILON,
    jobs: NumberLike | None = 1,
) -> Batch[Written]:
    """Write certificates as `certsep certify` does, while the result is iterated.

    Every parameter is checked first. `jobs=None` uses all cores.
    """
    chosen = dimensions([dims] if isinstance(dims, str) else dims)
    places = parameters.integer("digits", digits, 1, limits.MAX_DIGITS)
    pair = parameters.depth_parameters(None if "all" in chosen else 2, x0, epsilon)
    kinds = [kind for kind in _KINDS if only in (None, kind)]
    if not kinds:
        raise InputError("only must be 'depth', 'features' or None")
    if only == "features" and (pair.x0, pair.epsilon) != (DEFAULT_X0, DEFAULT_EPSILON):
        raise InputError("x0 and epsilon belong to depth certificates, not to features")
    processes = process_count(jobs)
    os.makedirs(out, exist_ok=True)
    work = [(kind, d) for d in chosen for kind in kinds]
    write = partial(_write, os.fspath(out), places, pair, len(work) > _MOST_FULL_SUMMARIES)
    return Batch(write, work, processes)
