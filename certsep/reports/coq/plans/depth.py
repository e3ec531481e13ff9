"""The steps for a `depth` file of the paper's factor."""

import math
from decimal import Decimal
from fractions import Fraction

from ....format.certificate import Certificate
from ....format.weights import Weights
from ..steps import SIGMA, Argument, Earlier, Nat, Step
from .midpoint import midpoint

_PAPER, _TWO, _THREE = (f"Digits.Depth.{name}" for name in ("Paper", "TwoLayers", "ThreeLayers"))
# A written bound may have as little slack as 10^-(digits+3). The nodes lose about twice their bits.
_SPARE_DIGITS, _GUARD_BITS = 6, 44
# L30's bound has a slack of 10^-15 of the path norm, and 62 bits still fit in a machine word.
_NETWORK_BITS = 62
# The rule has about 3√d/σ nodes, of a millisecond each.
_MAX_ROOT_D_OVER_SIGMA = 10**5
_MAX_D_OF_L29 = 1001


def _log(x: Decimal) -> float:
    return float(x.ln()) if x > 0 else -math.inf


def _log_diagonal(n: int, sigma: float) -> float:
    """About log(∫|m(u)|ⁿ exp(−nσ²u²/2) du/u² · 2/π), which for even n is log|γ_n(σ√n, 0)|."""
    s = sigma * math.sqrt(n)
    step = 0.25 / math.sqrt(1.5 * n + s * s)
    nodes = ((k + 0.5) * step for k in range(math.ceil((math.sqrt(n) + 9) / (s * step))))
    logs = [
        n * math.log(abs(math.sin(u) * math.cos(u / 2))) - (s * u) ** 2 / 2 - 2 * math.log(u)
        for u in nodes
    ]
    top = max(logs)
    return top + math.log(2 / math.pi * step * math.fsum(math.exp(x - top) for x in logs))


def _tilted(network: Weights | None) -> list[Argument]:
    """The six numbers of Depth/Tilted.v. Coq builds the network from them, so none is trusted."""
    if network is None or network.W is None or len(network.b) != network.d + 2:
        return []
    (knee, *_, b1, b2), (*_, w1, w2) = network.b, network.W[0]
    shape = (-network.theta[0][-1], knee, -w1, b1, -w2, b2)
    return [(_NETWORK_BITS, tuple(map(Fraction, shape)))]


def plan(certificate: Certificate, sigma: float) -> dict[str, Step]:
    """Of the costly bounds, each step has only those that the file may rest on."""
    pair, witness, stated = certificate.parameters, certificate.witness, certificate.quantities
    d, leak = int(pair.d), pair.c_minus
    nats = math.log(10) * (max(certificate.digits, 30) + _SPARE_DIGITS)
    bits = int(nats / math.log(2)) + _GUARD_BITS
    cut = math.ceil(math.sqrt(2 * bits * math.log(2)))
    formulas = {
        "two_layer_closed_form": Step(_TWO, "closed_form", bits, (Nat(d), leak)),
        "network_gap": Step(_PAPER, "paper_gap", bits, (SIGMA, Nat(d), pair.x0, cut)),
        "path_norm": Step(_PAPER, "paper_norm", bits, (Nat(d), pair.x0)),
    }
    if math.sqrt(d) > sigma * _MAX_ROOT_D_OVER_SIGMA:
        return formulas

    def rule(n: int, width: float, beta: Decimal = Decimal(0)) -> Argument:
        return midpoint([(1, n)], float(beta), width, _log_diagonal(n, width) - nats)

    def neighbour(n: int, total: int) -> float:
        return sigma * math.sqrt(total / n)

    def log_plain(name: str, end: str, layers: int) -> float:
        """The log of a stated bound, without the leak's factor."""
        return _log(getattr(stated[name], end)) - layers * math.log(1 + leak)

    neighbours: list[Argument] = []
    sines: list[Argument] = []
    neurons: list[Argument] = []
    if d % 2:
        sides = [(n, neighbour(n, d)) for n in (d - 1, d + 1)]
        by_neighbours = (sum(_log_diagonal(*side) for side in sides) - math.log(d)) / 2
        if by_neighbours <= log_plain("two_layer", "upper", 1) + 1e-9:
            neighbours.append(tuple(rule(*side) for side in sides))
        elif d <= _MAX_D_OF_L29:
            sines.append((rule(d + 1, neighbour(d + 1, 2 * d)), bits + d // 4))
        # No neuron reaches past D₂.
        if log_plain("three_layer", "lower", 2) <= log_plain("two_layer", "upper", 1) + 1e-9:
            beta = witness.scaled_bias if witness.neuron_bias is None else witness.neuron_bias
            neurons.append((Fraction(beta), rule(d, sigma, beta)))

    scaled_bias, clip = Fraction(witness.scaled_bias), Fraction(witness.clip)
    two = (leak, scaled_bias, rule(d, sigma, witness.scaled_bias), neighbours, sines)
    three = (Earlier("two_layer"), leak, pair.x0, clip, cut, neurons, _tilted(witness.network))
    return formulas | {
        "two_layer": Step(_TWO, "D2", bits, (SIGMA, Nat(d), *two)),
        "three_layer": Step(_THREE, "D3", bits, (SIGMA, Nat(d), *three)),
    }
