"""Many neurons' integrals, which share their work."""

import warnings
from collections.abc import Iterable
from typing import Literal

from ..format import limits
from ..format.errors import WorkLimitWarning
from ..format.limits import DEFAULT_DIGITS
from ..inputs import parameters
from ..inputs.directions import DirectionLike
from ..inputs.factors import EntriesLike
from ..inputs.neurons import Neurons
from ..inputs.parameters import NumberLike
from ..prover.arithmetic.balls import accuracy, bits_for, enclose
from ..prover.rules.neuron import integrals as many_integrals
from ..prover.rules.scans import first_integrals
from ..results.enclosure import Enclosure
from ..system.processor import require_default_modes
from .integral import read_activation, read_pair
from .shortfall import is_short

_ENTRIES_AT_ONCE = 100_000  # of θ, whose exact values take about 100 bytes each


def integrals(
    pair: Literal["parity", "sine"],
    theta: DirectionLike | Iterable[DirectionLike],
    b: NumberLike | Iterable[NumberLike] = 0,
    *,
    d: NumberLike | None = None,
    sigma: NumberLike | None = None,
    ell: NumberLike | None = None,
    power: NumberLike = 1,
    c_minus: NumberLike = 0,
    centres: EntriesLike | None = None,
    masses: EntriesLike | None = None,
    digits: NumberLike = DEFAULT_DIGITS,
) -> list[Enclosure]:
    """`integral` for each row of an (n, d) array and each of n biases, but sharing the work.

    A single direction or bias serves for all. Only a named direction needs `d`.
    """
    neurons = Neurons(theta, b, d)
    setting = read_pair(pair, neurons.d, sigma, ell, centres, masses)
    activation = read_activation(power, c_minus)
    places = parameters.integer("digits", digits, 1, limits.MAX_DIGITS)
    found, short, goal = list[Enclosure](), list[int](), bits_for(places)
    size = 1 + _ENTRIES_AT_ONCE // min(neurons.d + 20, limits.MAX_THETA_ENTRIES)
    for start in range(0, neurons.count, size):
        require_default_modes()
        chunk = range(start, min(start + size, neurons.count))
        plain, rows, biases = neurons.doubles(chunk)
        first = zip(plain, first_integrals(setting, rows, biases, activation, places), strict=True)
        balls = {index: ball for index, ball in first if accuracy(ball) >= goal}
        left = [index for index in chunk if index not in balls]
        exact = many_integrals(setting, neurons.exact(left), activation, places)
        balls.update(zip(left, exact, strict=True))
        found += [enclose(balls[index], places) for index in chunk]
        short += [index for index in left if is_short(balls[index], found[index], places)]
    if short:
        which = f"{len(short)} of {len(found)} enclosures, first that of row {short[0]},"
        message = f"a work limit came first: {which} have fewer than {places} digits"
        warnings.warn(message, WorkLimitWarning, stacklevel=2)
    return found
