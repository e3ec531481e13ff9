"""L30's sum for a certificate, which the checker confirms only in this form."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations_with_replacement, product
from typing import Any, NamedTuple

from flint import arb, arb_mat, fmpz_mat

from ....format.limits import MAX_CENTRE_NEURONS, MAX_CENTRE_PRODUCTS
from ...arithmetic.balls import Bounds, ball, precision, within
from ...arithmetic.gaussian import tail_and_ramp
from ..path_norms import Layers, exact_ball, path_norm, whole_numbers

_BITS = 88
# Past 13 deviations, Φ(−t), R(−t) and e(t)² are at most exp(−t²/2) < 2^−120.
_FAR, _NEGLIGIBLE = 13, arb(0, arb((1, -60)))
# Centres times neurons in one piece of work: about a fifth of a second.
_CHUNK = 10_000
_DOUBLED_COORDINATES = (-3, -1, 1, 3)
_Centre = tuple[int, ...]


class _Exact(NamedTuple):
    """A network with no zero row in theta, in numbers that can go to another process."""

    rows: list[tuple[list[int], int]]  # θ_j and then b_j, over a common denominator
    W: list[list[Any]]
    W0: list[Fraction]
    w: list[Any]


def _exact(network: Any) -> _Exact:
    """A zero row is a constant, which joins W0."""
    rows = [whole_numbers([*row, b]) for row, b in zip(network.theta, network.b, strict=True)]
    live = [j for j, (row, _) in enumerate(rows) if any(row[:-1])]
    constants = {j: Fraction(-row[-1], q) for j, (row, q) in enumerate(rows) if not any(row[:-1])}
    offsets = [
        Fraction(c)
        + sum(Fraction(weights[j]) * max(value, Fraction(0)) for j, value in constants.items())
        for weights, c in zip(network.W, network.W0, strict=True)
    ]
    kept = [[weights[j] for j in live] for weights in network.W]
    return _Exact([rows[j] for j in live], kept, offsets, list(network.w))


def _is_symmetric(network: Any) -> bool:
    """Whether a swap and a rotation of the coordinates leave each second-layer neuron as it is."""
    rows = [tuple(row) for row in network.theta]
    images = [(row[1], row[0], *row[2:]) for row in rows], [(*row[1:], row[0]) for row in rows]
    labels: dict[object, int] = {}
    original, *moved = (
        [labels.setdefault(neuron, len(labels)) for neuron in zip(each, network.b, strict=True)]
        for each in (rows, *images)
    )

    def multiset(weights: Sequence[Any], neurons: list[int]) -> Counter[tuple[Any, int]]:
        return Counter(pair for pair in zip(weights, neurons, strict=True) if pair[0])

    return all(
        multiset(row, original) == multiset(row, each) for row in network.W for each in moved
    )


def reach(network: Layers) -> tuple[bool, bool]:
    """Whether L30 is within the limits of docs/format.md, and whether symmetry helps it."""
    d, m1, m2 = len(network.theta[0]), len(network.b), len(network.w)

    def fits(centres: int) -> bool:
        small = centres * (m1 + m2) <= MAX_CENTRE_NEURONS
        return small and centres * m1 * m2 * d <= MAX_CENTRE_PRODUCTS

    symmetric = fits(math.comb(d + 3, 3)) and _is_symmetric(network)
    return symmetric or fits(4**d), symmetric


def signed_centres(d: int, symmetric: bool) -> Iterator[tuple[_Centre, int]]:
    """Each doubled centre, with its sign and, if only sorted ones are listed, its multiplicity."""
    values = _DOUBLED_COORDINATES
    for centre in (
        combinations_with_replacement(values, d) if symmetric else product(values, repeat=d)
    ):
        counts = [centre.count(value) for value in values]
        size = math.factorial(d) // math.prod(map(math.factorial, counts)) if symmetric else 1
        yield centre, -size if (counts[0] + counts[1]) % 2 else size


def _smoothed(mean: arb, deviation: arb) -> tuple[arb, arb, arb]:
    """For y normal with an exactly signed mean: E y₊, P(y > 0), and the deviation times e(z)."""
    t = abs(mean) / deviation
    if t > _FAR:
        ramp = survival = rest = _NEGLIGIBLE
    else:
        survival, ramp = tail_and_ramp(t)
        # e is even, and E(Z−t)₊² = Φ(−t) − tR(−t). Only an upper bound on e is used.
        rest = (survival - t * ramp - ramp * ramp - survival * survival).abs_upper().sqrt()
    if mean > 0:
        return mean + deviation * ramp, 1 - survival, deviation * rest
    return deviation * ramp, survival, deviation * rest


def _positive_part(m: arb, square: arb, r: arb) -> tuple[arb, arb]:
    """L30's bounds on the mean of h₊, where `square` is s²."""
    s = square.lower().max(0).sqrt().union(square.abs_upper().sqrt())
    # sR(m/s) has slopes of at most 1 in m and in s, so the midpoints will do.
    centre, deviation = m.mid(), s.mid()
    normal = centre.max(0) + within(m.rad() + s.rad())
    if deviation > 0:
        t = abs(centre) / deviation
        normal += deviation * (_NEGLIGIBLE if t > _FAR else tail_and_ramp(t)[1])
    cauchy_schwarz = (m + (m * m + square + r * r).abs_upper().sqrt()) / 2
    return m.max(0).max(normal - r / 2), cauchy_schwarz.min(normal + r / 2)


def _first_layer(network: _Exact, sigma: arb, centres: list[_Centre]) -> list[arb_mat]:
    """The three parts of `_smoothed`, each with a row for a centre and a column for a neuron."""
    doubled = fmpz_mat([[*centre, -2] for centre in centres])
    inputs = (doubled * fmpz_mat([row for row, _ in network.rows]).transpose()).entries()
    scales = [(q, sum(x * x for x in row[:-1])) for row, q in network.rows]
    # Neurons of one scale share their values.
    shared: dict[tuple[int, int], tuple[arb, int, dict[Any, Any]]] = {
        scale: (sigma * arb(scale[1]).sqrt() / scale[0], 2 * scale[0], {}) for scale in scales
    }
    columns = [shared[scale] for scale in scales]
    parts = []
    for value, (deviation, denominator, known) in zip(inputs, columns * len(centres), strict=True):
        part = known.get(value)
        if part is None:
            part = known[value] = _smoothed(arb(value) / denominator, deviation)
        parts.append(part)
    return [arb_mat(len(centres), len(columns), part) for part in zip(*parts, strict=True)]


def _dyadic(point: arb) -> tuple[int, int]:
    mantissa, exponent = point.man_exp()
    return int(mantissa), int(exponent)


def _partial_sums(
    network: _Exact, width: tuple[tuple[int, int], ...], chunk: list[tuple[_Centre, int]]
) -> list[tuple[int, int]]:
    """Bounds on the signed sum over some centres, as mantissas and exponents."""
    with precision(_BITS):
        sigma, d = arb(width[0]).union(arb(width[1])), len(chunk[0][0])
        means, slopes, rests = _first_layer(network, sigma, [centre for centre, _ in chunk])
        rows = [[sigma * x / q for x in row[:-1]] for row, q in network.rows]
        below = above = arb(0)
        for inner, offset, outer in zip(network.W, network.W0, network.w, strict=True):
            weights, constant = [exact_ball(x) for x in inner], ball(offset)
            m = (means * arb_mat([[x] for x in weights])).entries()
            r = (rests * arb_mat([[abs(x)] for x in weights])).entries()
            pulls = arb_mat([[x * t for t in row] for x, row in zip(weights, rows, strict=True)])
            squares = [x * x for x in (slopes * pulls).entries()]
            least = most = arb(0)
            for i, (_, count) in enumerate(chunk):
                square = sum(squares[i * d + 1 : (i + 1) * d], squares[i * d])
                low, high = _positive_part(m[i] + constant, square, r[i])
                least += count * (low if count > 0 else high)
                most += count * (high if count > 0 else low)
            below += exact_ball(outer) * (least if outer > 0 else most)
            above += exact_ball(outer) * (most if outer > 0 else least)
        return [_dyadic(below.lower()), _dyadic(above.upper())]


def gap_bounds(
    network: Layers, sigma: arb, spread: Callable[[Any, Any], Iterable[Any]] = map
) -> Bounds | None:
    """L30's bounds on ∫fρ, with the format's slack. None if it is out of reach."""
    within_reach, symmetric = reach(network)
    if not within_reach:
        return None
    d, exact = len(network.theta[0]), _exact(network)
    centres = list(signed_centres(d, symmetric))
    # Each piece sets up the weights again, so it has enough centres to pay for that.
    size = max(16 * d, _CHUNK // (len(exact.rows) + len(exact.w)))
    chunks = [centres[start : start + size] for start in range(0, len(centres), size)]
    with precision(_BITS):
        width = _dyadic(sigma.lower()), _dyadic(sigma.upper())
    sums = list(spread(partial(_partial_sums, exact, width), chunks))
    with precision(_BITS):
        below, above = (sum(map(arb, side), arb(0)) * 2 / 4**d for side in zip(*sums, strict=True))
        slack = (1 + sigma) * path_norm(network) / 10**15
        return Bounds((below - slack).lower(), (above + slack).upper())
