"""The public functions that certify κ and the distances, and what all kinds share."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from ..format import limits
from ..format.certificate import Certificate
from ..format.enclosure import Enclosure
from ..format.errors import InputError, quoted
from ..format.kinds import record
from ..format.limits import DEFAULT_DIGITS
from ..format.parts import Empty
from ..inputs import parameters
from ..inputs.dimensions import is_all
from ..inputs.parameters import NumberLike
from ..inputs.spellings import plain_statement
from ..prover.claims import one_d
from ..prover.kinds import Request, Spread

ClaimsLike = str | Iterable[str]


def statements(claims: ClaimsLike | None) -> list[str]:
    """One claim or several, as a file spells them."""
    given = [claims] if isinstance(claims, str) else () if claims is None else claims
    found = []
    for text in given if isinstance(given, Iterable) else [given]:
        if not isinstance(text, str):
            raise InputError(f"a claim must be text, not {type(text).__name__}")
        found.append(plain_statement(text))
        if len(found) > limits.MAX_OWN_CLAIMS:
            raise InputError(f"claims are past the limit of {limits.MAX_OWN_CLAIMS}")
    return found


def prove(
    kind: str, exact: Any, own: Sequence[str], digits: int, spread: Spread = map
) -> Certificate:
    """The certificate of any kind, from parameters that have been read."""
    if getattr(exact, "d", None) != "all":
        return one_d.certify(record(kind), exact, own, Request(digits, spread))
    from ..prover.claims import every_d

    return every_d.certify(record(kind), exact, own, digits)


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
) -> Certificate:
    """Prove Theorem 4 ("depth") or Proposition 5 ("features") in dimension d, or for d = "all".

    `claims` are statements of your own, such as "D2 <= 1e-10". The other options replace the
    paper's parameters. "kappa" takes only `digits`.
    """
    if kind not in ("depth", "features", "kappa"):
        raise InputError(f"kind must be 'depth', 'features' or 'kappa', not {quoted(kind)}")
    options = {"x0": x0, "epsilon": epsilon, "sigma": sigma, "ell": ell, "c_minus": c_minus}
    places, own = (
        parameters.integer("digits", digits, 1, record(kind).max_digits),
        statements(claims),
    )
    if kind == "kappa":
        for name, value in {"d": d, "claims": own or None, **options}.items():
            if value is not None:
                raise InputError(f"kappa does not depend on {name}")
        return prove(kind, Empty(), own, places)
    if d is None:
        raise InputError(f"a {kind} certificate needs a dimension d, or 'all'")
    dimension = "all" if is_all(d) else parameters.dimension(d)
    return prove(kind, parameters.of_kind(kind, dimension, **options), own, places)


def kappa(digits: NumberLike = DEFAULT_DIGITS) -> Enclosure:
    """Enclose κ, the maximum of |cos x sin 2x|. `certify("kappa")` also gives the maximiser."""
    from ..prover.kinds.kappa import enclose_kappa

    return enclose_kappa(parameters.integer("digits", digits, 1, limits.MAX_KAPPA_DIGITS))
