"""Moments of the standard normal law, and of its tails."""

from functools import lru_cache
from typing import TypeVar

from flint import acb, arb, ctx

from .balls import precision, within

Ball = TypeVar("Ball", arb, acb)


@lru_cache(maxsize=64)
def _root_half_and_peak(bits: int) -> tuple[arb, arb]:
    with precision(bits):
        return arb(2).rsqrt(), (2 * arb.pi()).rsqrt()


def density(z: arb) -> arb:
    """φ(z)."""
    return (z * z / -2).exp() * _root_half_and_peak(ctx.prec)[1]


def _raised(survival: Ball, edge: Ball, w: Ball, power: int) -> Ball:
    """A_power, from A₀ and φ(z)e^(ikz), by the recurrence of L14.2."""
    if power == 0:
        return survival
    previous, current = survival, edge - w * survival
    for n in range(1, power):
        previous, current = current, n * previous - w * current
    return current


def tail_moment(z: arb, power: int = 1) -> arb:
    """E(Z−z)₊^power, which is R(−z) at power 1."""
    root_half, peak = _root_half_and_peak(ctx.prec)
    x = z * root_half
    edge = (-x * x).exp() * peak
    # Arb's erfc loses every digit on an inexact ball past 10^5. The mean value theorem loses none.
    survival = x.mid().erfc() / 2 + within(2 * x.rad() * edge)
    return _raised(survival, edge, z, power)


def tail_and_ramp(z: arb) -> tuple[arb, arb]:
    """Φ(−z) and R(−z) for a moderate z, to 128 bits at most, from one error function."""
    root_half, peak = _root_half_and_peak(128)
    x = z * root_half
    survival = x.erfc() / 2
    return survival, (-x * x).exp() * peak - z * survival


def oscillating_tail_moment(z: arb, k: arb, power: int) -> acb:
    """A_power(z) of L14: the integral of (y−z)^power φ(y) e^(iky) over y > z."""
    w = acb(z, -k)
    survival = (w * _root_half_and_peak(ctx.prec)[0]).erfc() * ((k * k / -2).exp() / 2)
    return _raised(survival, acb(0, k * z).exp() * density(z), w, power) if power else survival


def moments(mean: Ball, variance: arb, power: int) -> list[Ball]:
    """E(mean + √variance·Z)ⁿ for n = 0, …, power."""
    values = [type(mean)(1), mean]
    for n in range(1, power):
        values.append(mean * values[n] + n * variance * values[n - 1])
    return values
