"""For the kappa of an own factor: how often to halve the cells."""

import math

import numpy as np

from ....format.certificate import Certificate
from ....format.pairs import Factor
from ..steps import Array, Nat, Step

MODULE = "Digits.Product.Kappa"
# Each halving takes a sine and a cosine for every centre, and gains only two bits.
MAX_DIGITS = 100
_MOST_TERMS = 400_000


def _terms(factor: Factor, halvings: int) -> float:
    """About how many terms Coq rotates. At a peak with no curvature, the cells keep multiplying."""
    middle, step = factor.middle, factor.step
    centres = np.array([float((centre - middle) / step) for centre in factor.centres])
    masses = np.array([float(mass) for mass in factor.masses])
    bend = abs(masses) @ np.subtract.outer(centres, centres) ** 2 @ abs(masses)
    cells, radius, counts = np.array([math.pi / 2]), math.pi / 2, [1]
    while len(counts) <= halvings and (slack := bend * radius**2) > 1e-12:
        if len(cells) * len(masses) > _MOST_TERMS:
            break
        heights = abs(np.exp(1j * np.outer(cells, centres)) @ masses) ** 2
        kept, radius = cells[heights + slack >= heights.max()], radius / 2
        cells = np.concatenate([kept - radius, kept + radius])
        counts.append(len(cells))
    # Floats see no further. A flat peak gains a factor of at least 8 in six halvings.
    growth = math.sqrt(2) if counts[-1] > 4 * counts[-7:][0] else 1.0
    later = sum(counts[-1] * growth**n for n in range(1, halvings + 2 - len(counts)))
    return (sum(counts) + later) * len(masses)


def plan(certificate: Certificate) -> dict[str, Step]:
    """The step for `kappa`, if the factor has one and Coq can reach its digits."""
    factor = certificate.parameters.factor
    if not factor.has_kappa or certificate.digits > MAX_DIGITS:
        return {}
    span = int((factor.centres[-1] - factor.centres[0]) / factor.step)
    halvings = span.bit_length() + math.ceil(1.67 * (certificate.digits + 10))
    if _terms(factor, halvings) > _MOST_TERMS:
        return {}
    bits = 40 + 5 * halvings // 2  # Each rotation of a range loses up to half a bit.
    arguments = Array("factor"), factor.middle, factor.step, Nat(halvings)
    return {"kappa": Step(MODULE, "kappa", bits, arguments)}
