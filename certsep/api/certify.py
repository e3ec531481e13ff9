"""Certifying κ and the distances: one certificate in memory, or many into a folder."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from ..format import limits
from ..format.errors import InputError, as_path, printable, quoted
from ..format.kinds import record
from ..format.kinds.kappa import KappaParameters
from ..format.limits import DEFAULT_DIGITS
from ..format.pairs import PAPER_FACTOR, Factor
from ..format.scope import Scope
from ..inputs import parameters
from ..inputs.claims import ClaimsLike, demanded, statements
from ..inputs.dimensions import Choice, dimensions, is_all
from ..inputs.factors import EntriesLike, fields_of, read_factor
from ..inputs.parameters import NumberLike
from ..prover.claims.every_d import require_forms
from ..prover.claims.one_d import naming
from ..prover.kinds.kappa import enclose_kappa
from ..reports.summary import one_line, summary
from ..results.certificate import Certificate
from ..results.enclosure import Enclosure
from ..results.writing import file_name
from ..system.processor import require_default_modes
from .batch import Batch, process_count
from .proving import prove

_KINDS = ("depth", "features")
_MOST_FULL_SUMMARIES = 40


def _parameters(
    kind: str, d: Choice, factor: Factor, also: ClaimsLike, own: list[str], **options: Any
) -> Any:
    more = demanded(kind, also, own)
    return parameters.of_kind(
        kind, d, fields_of(factor) | ({"also": more} if more else {}), **options
    )


def certify(
    kind: Literal["depth", "features", "kappa"],
    d: NumberLike | None = None,
    digits: NumberLike = DEFAULT_DIGITS,
    *,
    claims: ClaimsLike = (),
    x0: NumberLike | None = None,
    epsilon: NumberLike | None = None,
    sigma: NumberLike | None = None,
    ell: NumberLike | None = None,
    c_minus: NumberLike | None = None,
    centres: EntriesLike | None = None,
    masses: EntriesLike | None = None,
    also: ClaimsLike = (),
) -> Certificate:
    """Prove Theorem 4 ("depth") or Proposition 5 ("features") in dimension d, or for d = "all".

    `claims` are statements of your own, such as "D2 <= 1e-10". `also` adds "DNTK" to
    "features". The other options replace the paper's parameters. "kappa" takes only `digits`,
    `centres` and `masses`.
    """
    if kind not in ("depth", "features", "kappa"):
        raise InputError(f"kind must be 'depth', 'features' or 'kappa', not {quoted(kind)}")
    options = {"x0": x0, "epsilon": epsilon, "sigma": sigma, "ell": ell, "c_minus": c_minus}
    factor = read_factor(centres, masses, "sine" if kind == "features" else "parity")
    most = record(kind).max_digits if factor == PAPER_FACTOR else limits.MAX_DIGITS
    places, own = parameters.integer("digits", digits, 1, most), statements(claims)
    if kind == "kappa":
        for name, value in {"d": d, "claims": own or None, "also": also or None, **options}.items():
            if value is not None:
                raise InputError(f"kappa does not depend on {name}")
        return prove(kind, KappaParameters(**fields_of(factor)), own, places)
    if d is None:
        raise InputError(f"a {kind} certificate needs a dimension d, or 'all'")
    dimension: Choice = "all" if is_all(d) else parameters.dimension(d)
    return prove(kind, _parameters(kind, dimension, factor, also, own, **options), own, places)


def kappa(
    digits: NumberLike = DEFAULT_DIGITS,
    *,
    centres: EntriesLike | None = None,
    masses: EntriesLike | None = None,
) -> Enclosure:
    """Enclose κ: the maximum of |cos x sin 2x|, or of |Σ masses·exp(iu·centres)|.

    For the paper's factor, `certify("kappa")` also gives the maximiser.
    """
    if centres is not None or masses is not None:
        return certify("kappa", None, digits, centres=centres, masses=masses).quantities["kappa"]
    places = parameters.integer("digits", digits, 1, limits.MAX_KAPPA_DIGITS)
    require_default_modes()
    return enclose_kappa(PAPER_FACTOR, places)


class Written(NamedTuple):
    """A certificate's file, whether it proves every claim that is needed, and a summary."""

    path: str
    ok: bool
    summary: str
    error: str | None = None  # why the file was not written

    def __bool__(self) -> bool:
        return self.ok


def _write(
    out: str,
    digits: int,
    asked: Mapping[str, tuple[Any, list[str]]],
    brief: bool,
    job: tuple[str, Choice],
) -> Written:
    kind, d = job
    pair, own = asked[kind]
    pair = replace(pair, d=d)
    try:
        certificate = prove(kind, pair, own, digits)
    except InputError as error:
        require_default_modes()  # A wrong mode is no fault of this one file.
        path = os.path.join(out, file_name(kind, pair, digits, own))
        refusal = f"{printable(path)}: {error}"
        return Written(path, False, refusal, refusal)
    try:
        path = certificate.save_in(out)
    except InputError as error:
        return Written(os.path.join(out, certificate.file_name), False, str(error), str(error))
    account = (one_line if brief else summary)(certificate)
    return Written(path, bool(certificate), f"{printable(path)}: {account}")


def _kind_of(text: str, kinds: tuple[str, ...], factor: Factor) -> str:
    """The one kind whose names a claim uses."""
    fitting, errors = [], []
    for kind in kinds:
        try:
            Scope(record(kind), _parameters(kind, "all", factor, (), [text])).read(text)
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
    centres: EntriesLike | None = None,
    masses: EntriesLike | None = None,
    also: ClaimsLike = (),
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
    factor = read_factor(centres, masses, "sine" if only == "features" else "parity")
    kinds: tuple[str, ...] = (only,) if only else _KINDS if centres is None else ("depth",)
    own: dict[str, list[str]] = {}
    for text in statements(claims):
        with naming(text):
            own.setdefault(_kind_of(text, kinds, factor), []).append(text)
    kinds = tuple(kind for kind in kinds if kind in own or not own or (also and kind == "features"))
    if sigma is not None and len(kinds) > 1:
        raise InputError("sigma means another thing for each pair: add --only depth or features")

    options = {"x0": x0, "epsilon": epsilon, "sigma": sigma, "ell": ell, "c_minus": c_minus}
    asked = {}
    sample: Choice = "all" if "all" in chosen else 2
    for kind in kinds:
        fields = record(kind).parameters.__struct_fields__
        # With both kinds, an option goes to the one that has it.
        mine = {name: x for name, x in options.items() if name in fields or len(kinds) == 1}
        more, texts = also if "also" in fields or len(kinds) == 1 else (), own.get(kind, [])
        asked[kind] = _parameters(kind, sample, factor, more, texts, **mine), texts
        if sample == "all":
            require_forms(record(kind), *asked[kind])
    processes = process_count(jobs)
    out = as_path(out, "out")
    os.makedirs(out, exist_ok=True)
    work = [(kind, d) for d in chosen for kind in kinds]
    write = partial(_write, out, places, asked, len(work) > _MOST_FULL_SUMMARIES)
    return Batch(write, work, processes)
