"""The first nodes of the sum W of L37 in Python's integers, for when they are few (L39.5)."""

from functools import lru_cache
from operator import floordiv

from flint import arb

from ...arithmetic.seeds import fixed_point


def spare_bits(d: int, count: int) -> int:
    """The error of `first_nodes_sum` is below 2 to this power, in units of its last bit."""
    return (8 * (d + 2) * count * count << d).bit_length()


@lru_cache(maxsize=64)
def _odd_powers(count: int, order: int) -> list[int]:
    return [k**order for k in range(1, 2 * count, 2)]


def first_nodes_sum(turns: list[arb], decay: arb, power: int, count: int, bits: int) -> arb:
    """Their share of W, where `turns` is η and the ξ's, and `decay` is λ. Each has `bits` bits."""
    d, full, rate = len(turns) - 1, 2 * arb.pi(), -decay * arb.const_log2()
    if bits < spare_bits(d, count) + 8:
        return arb.nan()
    wave, *angles = (turn * full for turn in turns)
    sin, cos = wave.sin_cos()
    odd = (d - power) % 2 == 0
    seeds = [rate.exp(), (8 * rate).exp(), sin if odd else cos, 2 - 4 * sin * sin]
    for angle in angles:
        sin = angle.sin()
        square = 4 * sin * sin
        tripled = sin * (3 - square)
        seeds += sin, 2 - square, tripled, 2 - 4 * tripled * tripled
    gaussian, growth, a, step, *others = fixed_point(seeds, bits)

    terms, ratio, previous = [], growth, -a if odd else a
    for _ in range(count):
        terms.append(gaussian * a >> bits)
        gaussian, ratio = gaussian * ratio >> bits, ratio * growth >> bits
        previous, a = a, (step * a >> bits) - previous
    parts = iter(others)
    for a, step, third, third_step in zip(parts, parts, parts, parts, strict=True):
        previous, third_previous, so_far, terms = -a, -third, terms, []
        for term in so_far:
            terms.append(term * (a + third) >> bits)
            previous, a = a, (step * a >> bits) - previous
            third_previous, third = third, (third_step * third >> bits) - third_previous
    total = sum(map(floordiv, terms, _odd_powers(count, power + 1)))
    return arb((total, -bits), (1, spare_bits(d, count) - bits))
