"""The steps for a `depth` file of the paper's factor."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from ....format.certificate import Certificate
from ....format.decimals import upward
from ....format.kinds.depth import DepthParameters, DepthWitness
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
# Floats tell two bounds apart if their logs differ by this much.
TIE = 1e-8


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


def _log_closed_form(n: int) -> float:
    """The log of L5's P_n."""
    beta = math.lgamma((n - 1) / 2) + math.lgamma(n + 0.5) - math.lgamma(1.5 * n)
    return n * math.log(2) + beta - math.log(2 * math.pi)


class Diagonal(NamedTuple):
    """The integrals on the diagonal that bound D₂, to a number of digits."""

    d: int
    sigma: float
    digits: int

    @property
    def nats(self) -> float:
        """The relative accuracy to aim at."""
        return math.log(10) * (self.digits + _SPARE_DIGITS)

    @property
    def bits(self) -> int:
        """The precision that this needs."""
        return int(self.nats / math.log(2)) + _GUARD_BITS

    @property
    def is_affordable(self) -> bool:
        """Whether the rule has few enough nodes."""
        return math.sqrt(self.d) <= self.sigma * _MAX_ROOT_D_OVER_SIGMA

    def _rule(self, n: int, width: float, beta: float = 0) -> Argument:
        return midpoint([(1, n)], beta, width, _log_diagonal(n, width) - self.nats)

    def neuron(self, beta: Decimal) -> tuple[Fraction, Argument]:
        """The scaled bias, and the plan for its neuron's gap."""
        return Fraction(beta), self._rule(self.d, self.sigma, float(beta))

    @property
    def _sides(self) -> list[tuple[int, float]]:
        return [(n, self.sigma * math.sqrt(self.d / n)) for n in (self.d - 1, self.d + 1)]

    @property
    def _log_by_neighbours(self) -> float:
        return sum(_log_diagonal(*side) for side in self._sides) / 2

    @property
    def _log_by_sines(self) -> float:
        """Up to the last d of L29, its dip is among the first points."""
        d, n = self.d, self.d - 1
        if d > _MAX_D_OF_L29:
            return math.inf
        before, value, dip = 1.0, (n + 2) / (3 * n), 0.0
        for x in range(1, min(24, 3 * n // 2)):
            after = (2 * (n + 2) * value - (3 * n - 2 * x) * before) / (3 * n + 2 * x)
            before, value, dip = value, after, max(dip, -after)
        damped = _log_diagonal(d + 1, self.sigma * math.sqrt(2 * d / (d + 1)))
        return (math.log((1 + dip) / 2) + _log_closed_form(n) + damped) / 2

    @property
    def log_above(self) -> float:
        """About the log of the upper bound on ReLU's D₂."""
        d = self.d
        if d % 2 == 0:
            return _log_diagonal(d, self.sigma) - math.log(d) / 2
        least = min(self._log_by_neighbours, self._log_by_sines, _log_closed_form(d))
        return least - math.log(d) / 2

    def above(self) -> tuple[list[Argument], list[Argument]]:
        """For odd d, the plans for L7's bound or those for L29's, whichever is less."""
        d = self.d
        if d % 2 == 0:
            return [], []
        gain = self._log_by_neighbours - self._log_by_sines
        neighbours: list[Argument] = []
        sines: list[Argument] = []
        if gain < TIE:
            neighbours.append(tuple(self._rule(*side) for side in self._sides))
        if gain > -TIE:
            rule = self._rule(d + 1, self.sigma * math.sqrt(2 * d / (d + 1)))
            sines.append((rule, self.bits + d // 4))
        return neighbours, sines


def normal_cut(bits: int) -> int:
    """The z past which the normal density is below 2^-bits."""
    return math.ceil(math.sqrt(2 * bits * math.log(2)))


def distances(
    certificate: Certificate, pair: DepthParameters, witness: DepthWitness, sigma: float
) -> dict[str, Step]:
    """D₂ and, if the certificate states it, D₃."""
    d, leak = int(pair.d), pair.c_minus
    diagonal = Diagonal(d, sigma, certificate.digits)
    if not diagonal.is_affordable:
        return {}
    two = leak, *diagonal.neuron(witness.scaled_bias), *diagonal.above()
    steps = {"two_layer": Step(_TWO, "D2", diagonal.bits, (SIGMA, Nat(d), *two))}
    if "three_layer" in certificate.quantities:
        # One neuron is a costly bound at odd d, and cannot reach past D₂.
        stated = certificate.quantities["three_layer"].lower
        neurons: list[Argument] = []
        if (
            d % 2
            and stated > 0
            and float(upward(20).ln(stated)) <= 2 * math.log(1 + leak) + diagonal.log_above
        ):
            beta = witness.scaled_bias if witness.neuron_bias is None else witness.neuron_bias
            neurons.append(diagonal.neuron(beta))
        below = Fraction(witness.clip), normal_cut(diagonal.bits), neurons, _tilted(witness.network)
        arguments = SIGMA, Nat(d), Earlier("two_layer"), leak, pair.x0, *below
        steps["three_layer"] = Step(_THREE, "D3", diagonal.bits, arguments)
    return steps


def plan(certificate: Certificate, sigma: float) -> dict[str, Step]:
    """A step for every quantity."""
    pair, d = certificate.parameters, Nat(certificate.parameters.d)
    bits = Diagonal(d.value, sigma, certificate.digits).bits
    return {
        "two_layer_closed_form": Step(_TWO, "closed_form", bits, (d, pair.c_minus)),
        "network_gap": Step(_PAPER, "paper_gap", bits, (SIGMA, d, pair.x0, normal_cut(bits))),
        "path_norm": Step(_PAPER, "paper_norm", bits, (d, pair.x0)),
    } | distances(certificate, pair, certificate.witness, sigma)
