"""The public functions that compute: they read their parameters exactly, and call the prover."""

import warnings
from typing import Literal

from ..format import limits, parameters
from ..format.certificate import Certificate
from ..format.dimensions import is_all
from ..format.directions import DirectionLike, direction
from ..format.enclosure import Enclosure
from ..format.errors import InputError, WorkLimitWarning, quoted
from ..format.limits import DEFAULT_DIGITS
from ..format.parameters import NumberLike
from ..prover.balls import enclose
from ..prover.depth import certify_depth
from ..prover.features import certify_features
from ..prover.integral import parity_integral, sine_integral
from ..prover.kappa import certify_kappa, enclose_kappa


def certify(
    kind: Literal["depth", "features", "kappa"],
    d: NumberLike | None = None,
    digits: NumberLike = DEFAULT_DIGITS,
    *,
    x0: NumberLike | None = None,
    epsilon: NumberLike | None = None,
) -> Certificate:
    """Prove Theorem 4 ("depth") or Proposition 5 ("features") in dimension d, or for d = "all".

    `x0` and `epsilon` set the parity pair's parameters, and default to 1/8. "kappa" takes no d.
    """
    if kind not in ("depth", "features", "kappa"):
        raise InputError(f"kind must be 'depth', 'features' or 'kappa', not {quoted(kind)}")
    if kind != "depth" and (x0 is not None or epsilon is not None):
        raise InputError(f"x0 and epsilon belong to depth certificates, not to {kind}")
    if kind == "kappa":
        if d is not None:
            raise InputError("kappa does not depend on d")
        return certify_kappa(parameters.integer("digits", digits, 1, limits.MAX_KAPPA_DIGITS))
    if d is None:
        raise InputError(f"a {kind} certificate needs a dimension d, or 'all'")
    places = parameters.integer("digits", digits, 1, limits.MAX_DIGITS)
    dimension = None if is_all(d) else parameters.dimension(d)
    pair = parameters.depth_parameters(dimension, x0, epsilon)
    if dimension is None:
        from ..prover.every_d import certify_depth_all, certify_features_all

        return certify_depth_all(places) if kind == "depth" else certify_features_all(places)
    if kind == "depth":
        return certify_depth(dimension, pair.x0, pair.epsilon, places)
    return certify_features(dimension, places)


def kappa(digits: NumberLike = DEFAULT_DIGITS) -> Enclosure:
    """Enclose κ, the maximum of |cos x sin 2x|. `certify("kappa")` also gives the maximiser."""
    return enclose_kappa(parameters.integer("digits", digits, 1, limits.MAX_KAPPA_DIGITS))


def integral(
    pair: Literal["parity", "sine"],
    d: NumberLike,
    theta: DirectionLike | None = None,
    b: NumberLike = 0,
    *,
    sigma: NumberLike | None = None,
    ell: NumberLike | None = None,
    power: NumberLike = 1,
    c_minus: NumberLike = 0,
    digits: NumberLike = DEFAULT_DIGITS,
) -> Enclosure:
    """Enclose the integral of (y)₊^power + c_minus·(−y)₊^power, y = ⟨θ,x⟩ − b, against μ − ν.

    θ is a direction, and is scaled to length 1 while b is not. It is "diagonal" (the default for
    parity), "e1" (for sine), whole numbers, or a unit vector to within 10⁻³. `sigma` and `ell`
    default to the paper's σ_d and √d. If the limit on work comes first, the enclosure is true but
    has fewer `digits`, and a `WorkLimitWarning` says so.
    """
    parameters.require_pair(pair, ell)
    if theta is None:
        theta = "diagonal" if pair == "parity" else "e1"
    unit = direction(theta, parameters.integer("d", d, 1, limits.MAX_D))
    bias, slope = parameters.moderate("b", b), parameters.moderate("c_minus", c_minus)
    width = None if sigma is None else parameters.positive("sigma", sigma)
    exponent = parameters.integer("power", power, 1, limits.MAX_POWER)
    places = parameters.integer("digits", digits, 1, limits.MAX_DIGITS)
    if pair == "parity":
        ball = parity_integral(unit, bias, width, exponent, slope, places)
    else:
        frequency = None if ell is None else parameters.positive("ell", ell)
        ball = sine_integral(unit, bias, width, frequency, exponent, slope, places)
    value = enclose(ball, places)
    reached = value.digits
    if reached is not None and reached < places:
        message = f"a work limit came first: the enclosure has {reached} of {places} digits"
        warnings.warn(message, WorkLimitWarning, stacklevel=2)
    return value
