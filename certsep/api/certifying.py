"""Certifying many dimensions into a folder."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from ..format import limits
from ..format.errors import InputError, as_path, printable, quoted
from ..format.kinds import record
from ..format.limits import DEFAULT_DIGITS
from ..format.scope import Scope
from ..inputs import parameters
from ..inputs.dimensions import Choice, dimensions
from ..inputs.parameters import NumberLike
from ..prover.claims.one_d import naming
from ..reports.summary import one_line, summary
from .batch import Batch
from .parallel import process_count
from .proving import ClaimsLike, prove, statements

_KINDS = ("depth", "features")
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


def _write(
    out: str,
    digits: int,
    asked: Mapping[str, tuple[Any, list[str]]],
    brief: bool,
    job: tuple[str, Choice],
) -> Written:
    kind, d = job
    pair, own = asked[kind]
    certificate = prove(kind, replace(pair, d=d), own, digits)
    try:
        path = certificate.save_in(out)
    except InputError as error:
        return _Unwritten(os.path.join(out, certificate.file_name), False, str(error))
    account = (one_line if brief else summary)(certificate)
    return Written(path, bool(certificate), f"{printable(path)}: {account}")


def _kind_of(text: str, kinds: tuple[str, ...]) -> str:
    """The one kind whose names a claim uses."""
    fitting, errors = [], []
    for kind in kinds:
        try:
            Scope(record(kind), parameters.of_kind(kind, "all")).read(text)
            fitting.append(kind)
        except InputError as error:
            errors.append(str(error))
    if len(fitting) > 1:
        raise InputError("it fits both kinds: add --only depth or --only features")
    if not fitting:
        raise InputError("; and ".join(dict.fromkeys(errors)))
    return fitting[0]


def certify_files(
    dims: NumberLike | Iterable[NumberLike],
    out: str | os.PathLike[str] = "certificates",
    *,
    only: Literal["depth", "features"] | None = None,
    digits: NumberLike = DEFAULT_DIGITS,
    x0: NumberLike | None = None,
    epsilon: NumberLike | None = None,
    sigma: NumberLike | None = None,
    ell: NumberLike | None = None,
    c_minus: NumberLike | None = None,
    claims: ClaimsLike = (),
    jobs: NumberLike | None = 1,
) -> Batch[Written]:
    """Write certificates as `certsep certify` does, when the result is iterated or tested.

    Every parameter is checked first. `jobs=None` uses all cores.
    """
    chosen = dimensions(dims)
    places = parameters.integer("digits", digits, 1, limits.MAX_DIGITS)
    if only not in (None, *_KINDS):
        raise InputError(f"only must be 'depth', 'features' or None, not {quoted(only)}")
    kinds: tuple[str, ...] = _KINDS if only is None else (only,)
    own: dict[str, list[str]] = {}
    for text in statements(claims):
        with naming(text):
            own.setdefault(_kind_of(text, kinds), []).append(text)
    kinds = tuple(kind for kind in kinds if kind in own or not own)
    if sigma is not None and len(kinds) > 1:
        raise InputError("sigma means another thing for each pair: add --only depth or features")

    options = {"x0": x0, "epsilon": epsilon, "sigma": sigma, "ell": ell, "c_minus": c_minus}
    for name in ("x0", "epsilon"):
        # The documented defaults may be passed to either kind.
        if (x := options[name]) is not None and parameters.exact(name, x) == limits.DEFAULT_X0:
            options[name] = None
    asked, sample = {}, "all" if "all" in chosen else 2
    for kind in kinds:
        fields = record(kind).parameters.__struct_fields__
        # With both kinds, an option goes to the one that has it.
        mine = {name: x for name, x in options.items() if name in fields or len(kinds) == 1}
        asked[kind] = parameters.of_kind(kind, sample, **mine), own.get(kind, [])
        if sample == "all" and own:
            from ..prover.claims.every_d import require_forms

            require_forms(record(kind), *asked[kind])
    processes = process_count(jobs)
    out = as_path(out, "out")
    os.makedirs(out, exist_ok=True)
    work = [(kind, d) for d in chosen for kind in kinds]
    write = partial(_write, out, places, asked, len(work) > _MOST_FULL_SUMMARIES)
    return Batch(write, work, processes)
