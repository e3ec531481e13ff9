"""Searches in floating point. They choose witnesses and steps, and never decide a bound."""

import math
from collections.abc import Callable

Point = tuple[float, ...]
_GOLDEN = (3 - math.sqrt(5)) / 2


def maximiser(f: Callable[[float], float], low: float, high: float, tolerance: float) -> float:
    """Where a unimodal f is largest: golden sections, then one parabola."""
    best = low + _GOLDEN * (high - low)
    values = {best: f(best)}
    # A few floats cannot be cut any further.
    tolerance = max(tolerance, 8 * math.ulp(max(-low, high)))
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


def simplex_maximiser(
    f: Callable[[Point], float], start: Point, steps: Point, evaluations: int
) -> Point:
    """Nelder and Mead's search for a local maximum, from `start` and a step along each axis."""

    def between(a: Point, b: Point, t: float) -> tuple[float, Point]:
        nonlocal evaluations
        evaluations -= 1
        point = tuple(x + t * (y - x) for x, y in zip(a, b, strict=True))
        return f(point), point

    axes = [(*start[:i], start[i] + step, *start[i + 1 :]) for i, step in enumerate(steps)]
    corners = [(f(point), point) for point in (start, *axes)]
    while evaluations > 0:
        (low, worst), *corners = sorted(corners)
        middle = tuple(sum(x) / len(x) for x in zip(*(p for _, p in corners), strict=True))
        trial = between(middle, worst, -1)
        if trial > corners[-1]:
            trial = max(trial, between(middle, worst, -2))
        elif trial < corners[0]:
            trial = max(trial, between(middle, worst, 0.5))
        corners.insert(0, trial)
        if not trial[0] > low:
            corners = [between(corners[-1][1], point, 0.5) for _, point in corners]
    return max(corners)[1]
