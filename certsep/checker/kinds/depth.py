"""The quantities of a product pair in one dimension."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from certsep.format.enclosure import Enclosure
from certsep.format.kinds.depth import DepthParameters, DepthWitness

from .. import plans
from ..arithmetic.exact import rationals
from ..arithmetic.interval import Interval, Precision
from ..arithmetic.wide import Wide
from ..bounds import Bound, Derived, falls_short, largest, least
from ..objects import factor_of, product_of
from ..obligations import confirm, require
from ..pairs import kappa
from ..planning import Real, ask
from ..plans.parity import tail_nats
from ..rules import layers
from ..rules.alternating import Alternating
from ..rules.path_norms import path_norm
from ..rules.three_layers import Clipping, height
from ..tuned import depth as tuned
from ..tuned.closed_form import closed_form
from ..tuned.diagonal import Diagonal

ZERO = Fraction(0)
Stated = Mapping[str, Enclosure]


class Distances:
    """D₂, and the ceiling on D₃. `biases` are the β at which Y_d is wanted too."""

    def __init__(
        self, given: DepthParameters, digits: int, biases: Iterable[Fraction] = ()
    ) -> None:
        self.pair, self.digits, self.c = product_of(given.law), digits, given.c_minus
        self.d, self.is_tuned = self.pair.d, self.pair.factor.is_tuned
        self.precision = precision = Precision(ask(int, plans.working_digits, self.d, digits))
        self.sigma, self.wide = self.pair.sigma(precision), Wide(precision.digits)
        self.s = s = self.sigma * precision(self.d).sqrt()
        self.unit = (1 + self.c) / self.wide(self.d).sqrt()  # D₂ over Y (L7, L31)
        self.lemmas = self.pair.sigma_lemmas | ({31} if self.c else set())
        self._even = [(self.d + j * (self.d % 2), ZERO) for j in (-1, 1)]
        points = [*self._even, *((self.d, beta) for beta in biases)]
        self.alternating = (
            Diagonal(s, points, digits)
            if self.is_tuned
            else Alternating(self.pair, s, points, digits)
        )

    def above(self, values: Mapping[tuple[int, Fraction], Bound], is_sharp: bool) -> Bound:
        """On D₂. L29 is tried only if it `is_sharp`."""
        before, after = (values[point] for point in self._even)
        bounds = [before]
        if self.d % 2:
            bounds = [Bound((before.value * after.value).sqrt(), {*before.lemmas, *after.lemmas})]
            if self.is_tuned:
                bounds.append(Bound(self.wide(closed_form(self.d, self.precision)), {5}))
                if is_sharp and self.d <= tuned.MAX_L29_D:
                    bounds.append(tuned.by_dip(self.d, self.s, self.digits))
        value, lemmas = least(bounds)
        return Bound(self.unit * value, {*lemmas, *self.lemmas})

    def ceiling(self, two_layer: Bound | None) -> Bound:
        """On D₃, given a bound on D₂. Without one it holds at any depth."""
        h = self.wide(height(self.pair.factor, self.d, self.precision))
        bounds = [Bound(2 * h, {13})]
        if two_layer and self.d >= 3:
            bounds.append(Bound(h + two_layer.value, {13, *two_layer.lemmas}))
        elif two_layer and self.is_tuned and not self.c:
            bounds.append(Bound(two_layer.value, {44, *two_layer.lemmas}))
        return least(bounds)


def _biases(witness: DepthWitness) -> dict[str, Fraction]:
    given = {"scaled_bias": witness.scaled_bias, "neuron_bias": witness.neuron_bias}
    return {name: Fraction(bias) for name, bias in given.items() if bias is not None}


def _confirmed(given: DepthParameters, witness: DepthWitness, digits: int) -> Distances:
    """The distances, once the witness is in its ranges."""
    found = Distances(given, digits, _biases(witness).values())
    if witness.sigma is not None:
        confirm("witness.sigma", witness.sigma, found.sigma.enclosure())
    for name, bias in _biases(witness).items():
        require(found.d % 2 == 1 or bias == 0, f"witness.{name} must be 0 when d is even")
        if found.is_tuned:
            problem = "must be at most 4*(1 + sigma*sqrt(d)), and at least 0"
            require(bias >= 0 and 4 * (1 + found.s) >= bias, f"witness.{name} {problem}")
        else:
            most = 4 * found.s + found.d * max(map(abs, given.factor.centres))
            require(most >= abs(bias), f"witness.{name} is too large in size")
    if witness.network is not None:
        require(found.is_tuned, "witness.network needs the paper's factor")
        tuned.require_fitting(witness.network, found.d)
    return found


def work(given: DepthParameters, witness: DepthWitness | None, digits: int, stated: Stated) -> int:
    """Without a witness, twice the work of the bound on D₂ from above if d is odd."""
    if witness is None:
        return Distances(given, digits).alternating.work() * (1 + int(given.d) % 2)
    found = _confirmed(given, witness, digits)
    network = layers.work(witness.network, given.factor, only_fine=True) if witness.network else 0
    return found.alternating.work() + network


def constants(given: DepthParameters, digits: int) -> dict[str, Derived]:
    """The quantities that do not depend on d."""
    if not (given.centres and given.factor.has_kappa):
        return {}
    value = kappa.kappa(factor_of(given.factor), digits)
    return {"kappa": Derived(value.enclosure(), kappa.LEMMAS)}


def derive(
    given: DepthParameters, witness: DepthWitness, digits: int, stated: Stated
) -> dict[str, Derived]:
    found = _confirmed(given, witness, digits)
    d, sigma, precision, wide = found.d, found.sigma, found.precision, found.wide
    [clip], clipping, width = (
        rationals([witness.clip]),
        Clipping(found.pair.factor),
        found.pair.sigma_lemmas,
    )
    nats = ask(Real, tail_nats, d, ask(Real, plans.target, digits), sigma.log_size(), witness.clip)
    # The bounds on D₃ from below are for ReLU until the end.
    below = [Bound(wide(clipping.lower_bound(d, sigma, clip, nats)), {3, 12})]
    values, leak = found.alternating.values(), (1 + given.c_minus) ** 2
    for beta in _biases(witness).values():
        value, lemmas = values[d, beta]
        below.append(Bound(value / wide(d + beta**2).sqrt(), {30, *lemmas}))
    above = found.above(values, is_sharp=False)
    if falls_short(stated, "two_layer", "upper", above.value) or falls_short(
        stated, "three_layer", "upper", found.ceiling(above).value
    ):
        above = found.above(values, is_sharp=True)

    ceiling = found.ceiling(None)
    if falls_short(stated, "three_layer", "upper", ceiling.value):
        ceiling = found.ceiling(above)

    results = {"sigma": Bound(sigma, width)}
    if found.is_tuned:
        gap, norm = (
            tuned.network_gap(d, given.x0, sigma, nats),
            tuned.network_norm(d, given.x0, precision),
        )
        closed = found.unit * wide(closed_form(d, precision))
        results |= {
            "two_layer_closed_form": Bound(closed, found.lemmas - width | {5}),
            "network_gap": Bound(gap.up_to(precision(2)), width | {3, 11}),
            "path_norm": Bound(norm, {11}),
        }
        below.append(Bound(wide(gap / norm), {3, 11}))
    if network := witness.network:
        sums = layers.gap_bounds(network, given.factor, Fraction(0), sigma, only_fine=True)
        while falls_short(stated, "three_layer", "lower", largest(below).value * leak) and (
            bounds := next(sums, None)
        ):
            ratio = abs(bounds) / path_norm(network, precision)  # L30.4
            below.append(Bound(wide(ratio), {30, *layers.LEMMAS}))

    def between(lower: Bound, scale: Interval | Fraction, upper: Bound) -> Bound:
        lemmas = {*found.lemmas, *lower.lemmas, *upper.lemmas}
        return Bound((lower.value * scale).up_to(upper.value), lemmas)

    results["two_layer"] = between(values[d, Fraction(witness.scaled_bias)], found.unit, above)
    results["three_layer"] = between(largest(below), leak, ceiling)
    derived = {name: bound.derived() for name, bound in results.items()}
    return derived | (constants(given, digits) if "kappa" in stated else {})
