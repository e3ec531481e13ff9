"""For a network with a smooth activation: each neuron's step, nodes and margins."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from ....format.certificate import Certificate
from ..steps import ELL, SIGMA, Argument, Array, Nat, Step
from .accuracy import log, log_error
from .midpoint import LOG_FACTOR, short_fraction
from .parity import MOST_WORK, product_time, rounding_places
from .sine import scales

_LN2 = math.log(2)
_MOST_NODES = 10**7
# A node's work in interval arithmetic, in fixed-point products.
_PRODUCTS_PER_NODE = 100


class _Law(NamedTuple):
    """A `law` of Smooth/Series.v, of which a neuron's gap is exp(log_scale) times the mean."""

    reach: float
    width: float
    log_peak: Callable[[float], float]
    log_scale: float
    tables: int  # how many are multiplied in fixed point
    spare_bits: float = 0


class _Method(NamedTuple):
    """The estimated microseconds, and a `method` of Digits/Smooth/Rule.v."""

    work: float = 0
    places: int = 1
    step: Fraction = Fraction(0)
    nodes: int = 0
    rate: Fraction = Fraction(1)
    deviations: Fraction = Fraction(1)


def _margin(name: str, width: float, nats: float, r: float) -> tuple[float, float, float]:
    """How far past the law `aliasing` is below 2 exp(−nats), with r and the deviations."""
    rate = r if name == "gelu" else 7 / 4 if name == "tanh" else 7 / 8
    nats += math.log(128) + (r + 2) ** 2 / 2 if name == "gelu" else math.log(1024)
    deviations = math.sqrt(2 * max(nats + math.log(2 * width), 1)) + 0.01
    return (nats - math.log(rate)) / rate + deviations * width, r, deviations


def _method(name: str, law: _Law, b: float, error: float) -> _Method:
    nats = max(law.log_scale - error, 0) + math.log(8)
    margin, r, deviations = min(_margin(name, law.width, nats, 2 ** (k / 2)) for k in range(24))
    chosen = short_fraction(r), Fraction(math.ceil(64 * deviations), 64)
    margin = 1.001 * margin + law.width / 64
    step = short_fraction(math.pi / (b + law.reach + margin))
    if b >= law.reach + margin:
        places = (nats + math.log1p(law.reach + law.width)) / _LN2 + law.spare_bits
        return _Method(0, math.ceil(places) + 16, Fraction(0), 0, *chosen)

    def is_enough(nodes: int) -> bool:
        w = (2 * nodes + 1) * float(step)
        x = w * w / 2 if name == "gelu" else w * math.pi / (2 if name == "tanh" else 1)
        return 2 * math.log(4 + 2 * x) - x + law.log_peak(w) - log(step) <= -nats

    nodes = bisect_left(range(_MOST_NODES), True, key=is_enough)
    places = rounding_places(law.tables, step, nodes, -nats) + math.ceil(law.spare_bits)
    products = nodes * (4 * law.tables + _PRODUCTS_PER_NODE) + 10 * places * law.tables
    return _Method(products * product_time(places), places, step, nodes, *chosen)


def _product_law(given: Any, sigma: float, theta: Sequence[Fraction]) -> _Law:
    width, runs = sigma * math.hypot(*theta), len(list(groupby(theta)))
    far = max(map(abs, given.factor.centres))
    most = 0 if given.centres else given.d * LOG_FACTOR
    tables = runs * (len(given.centres) + 2 if given.centres else 1)
    reach = float(far * sum(map(abs, theta)))
    return _Law(
        reach, width, lambda w: most - (w * width) ** 2 / 2, _LN2, tables, math.log2(given.d / runs)
    )


def _sine_law(k: float, sigma: float, theta: Sequence[Fraction]) -> _Law:
    cosine2 = theta[0] ** 2 / sum(x * x for x in theta)
    width, wave = math.hypot(*theta) / sigma, k * math.sqrt(cosine2)
    scale = _LN2 - k * k * float(1 - cosine2) / 2
    return _Law(
        0, width, lambda w: -(max(w * width - wave, 0) ** 2) / 2, scale, 1, math.log2(1 + k * k)
    )


def _reflected(given: Any, theta: Sequence[Fraction], b: Fraction) -> tuple[Fraction, Hashable]:
    """A number with the sign of a neuron's share, and a shape. Neurons of one shape merge."""
    if given.centres:
        return Fraction(all(theta)), (b, *sorted(theta))
    is_odd = given.neuron.mirror < 0
    if given.pair == "sine":
        return theta[0] * (1 if is_odd else b), (abs(b), abs(theta[0]), sum(x * x for x in theta))
    sign = math.prod((x > 0) - (x < 0) for x in theta)
    return sign * (b if (given.d + is_odd) % 2 else Fraction(1)), (abs(b), *sorted(map(abs, theta)))


def gap(certificate: Certificate, sigma: float) -> Step | None:
    """The step for the gap, unless it takes too long, or is 0 for a reason that Coq lacks."""
    given, stated = certificate.parameters, certificate.quantities["gap"]
    net, error = given.weights, log_error(stated, certificate.digits)
    k = scales(certificate, sigma).k if given.pair == "sine" else None
    merged: defaultdict[Hashable, Fraction] = defaultdict(Fraction)
    neurons: dict[Hashable, tuple[int, Sequence[Fraction], Fraction]] = {}
    shapes = []
    for w, theta, b in zip(net.w, net.theta, net.b, strict=True):
        sign, shape = _reflected(given, theta, b)
        merged[shape] += w * ((sign > 0) - (sign < 0))
        neurons.setdefault(shape, (len(neurons), theta, b))
        shapes.append(shape)
    each = error - math.log(sum(map(bool, merged.values())) + 1)
    methods = dict.fromkeys(merged, _Method())
    for shape, (_, theta, b) in neurons.items():
        if weight := abs(merged[shape]):
            law = _sine_law(k, sigma, theta) if k else _product_law(given, sigma, theta)
            methods[shape] = _method(given.activation, law, float(abs(b)), each - log(weight))
    work = sum(method.work for method in methods.values())
    if work > MOST_WORK or (work and not (stated.lower or stated.upper)):
        return None
    # The linear part can be far larger than the error.
    slope = abs(sum(w * theta[0] for w, theta in zip(net.w, net.theta, strict=True)))
    linear = 0.0
    if slope and given.neuron.slope and (k or given.d == 1):
        unit = math.log(k / sigma * (1 + k * k)) - k * k / 2 if k else 0
        linear = (log(Fraction(slope)) + unit - each) / _LN2
    bits = 64 + math.ceil(max(64, linear, *(method.places for method in methods.values())))
    plan: list[Argument] = []
    for shape in shapes:
        _, places, step, nodes, rate, deviations = methods[shape]
        plan.append((neurons[shape][0], (places, step, Nat(nodes), rate, deviations)))
    network = Nat(given.d), Array(given.activation.capitalize()), Array("rows"), plan
    if k:
        return Step("Digits.Smooth.Sine", "network", bits, (SIGMA, ELL, *network))
    if given.centres:
        return Step("Digits.Smooth.Product", "network", bits, (Array("factor"), SIGMA, *network))
    return Step("Digits.Smooth.Product", "parity_network", bits, (SIGMA, *network))
