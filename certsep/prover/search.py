"""Searches in floating point. They choose witnesses and steps, and never decide a bound."""

import math
from collections.abc import Callable

_GOLDEN = (3 - math.sqrt(5)) / 2


def maximiser(f: Callable[[float], float], low: float, high: float, tolerance: float) -> float:
    """Where a unimodal f is largest: golden sections, then one parabola."""
    best = low + _GOLDEN * (high - low)
    values = {best: f(best)}
    while high - low > tolerance:
        trial = best + _GOLDEN * ((high if high - best > best - low else low) - best)
        values[trial] = f(trial)
        if values[trial] > values[best]:
            best, trial = trial, best
        low, high = (trial, high) if trial < best else (low, trial)
    if low in values and high in values:
        left = (best - low) * (values[best] - values[high])
        right = (high - best) * (values[best] - values[low])
        if left + right > 0:
            vertex = best + ((high - best) * right - (best - low) * left) / (2 * (left + right))
            return vertex if f(vertex) > values[best] else best
    return best


def positive_root(increasing: Callable[[float], float], low: float, high: float) -> float:
    """A zero between two positive numbers that may be orders of magnitude apart."""
    while high > low * (1 + 1e-12):
        middle = math.sqrt(low * high)
        low, high = (middle, high) if increasing(middle) < 0 else (low, middle)
    return high


def rough_minimiser(f: Callable[[float], float], start: float) -> tuple[float, float]:
    """The best point that doubling or halving `start` reaches, and the value of f there."""
    point, value = start, f(start)
    for factor in (2.0, 0.5):
        for _ in range(100):
            trial = f(point * factor)
            if not trial < value:
                break
            point, value = point * factor, trial
        if point != start:
            break
    return point, value
