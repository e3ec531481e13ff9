"""The quantities of a product pair in one dimension."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from certsep.format.enclosure import Enclosure
from certsep.format.kinds.depth import DepthParameters, DepthWitness

from .. import plans
from ..arithmetic.exact import rationals
from ..arithmetic.interval import Precision
from ..arithmetic.wide import Wide
from ..bounds import Bound, Derived, between, by, falls_short, largest, least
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

    def below(self, values: Mapping[tuple[int, Fraction], Bound], beta: Fraction) -> Bound:
        """On D₂. For an even d it is D₂ itself."""
        y, lemmas, _ = values[self.d, beta]
        if self.d % 2:
            return by("odd", self.unit * y, lemmas, s=self.s, beta=self.wide(beta), Y=y)
        return by("even", self.unit * y, lemmas, s=self.s, Y=y)

    def above(self, values: Mapping[tuple[int, Fraction], Bound], is_sharp: bool) -> Bound:
        """On D₂. L29 is tried only if it `is_sharp`."""
        bounds = []
        if self.d % 2:
            (before, first, _), (after, second, _) = (values[point] for point in self._even)
            mean, lemmas = self.unit * (before * after).sqrt(), {*first, *second}
            bounds = [by("neighbours", mean, lemmas, s=self.s, Y_minus=before, Y_plus=after)]
            if self.is_tuned:
                p = self.wide(closed_form(self.d, self.precision))
                bounds.append(by("beta function", self.unit * p, {5}, P=p))
                if is_sharp and self.d <= tuned.MAX_L29_D:
                    bounds.append(tuned.by_dip(self.d, self.s, self.unit, self.digits))
        found = least(bounds or [self.below(values, ZERO)])
        return found._replace(lemmas={*found.lemmas, *self.lemmas})

    def ceiling(self, two_layer: Bound | None) -> Bound:
        """On D₃, given a bound on D₂. Without one it holds at any depth."""
        h = self.wide(height(self.pair.factor, self.d, self.precision))
        bounds = [by("any depth", 2 * h, {13}, H=h)]
        if two_layer and self.d >= 3:
            bounds.append(two_layer.then("three layers", h + two_layer.value, 13, H=h))
        elif two_layer and self.is_tuned and not self.c:
            bounds.append(two_layer.then("plane", two_layer.value, 44))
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
    values, leak = found.alternating.values(), (1 + given.c_minus) ** 2  # L31
    clipped, numbers = clipping.lower_bound(d, sigma, clip, nats)
    below = [by("clip", wide(clipped) * leak, {3, 12}, a=wide(witness.clip), **numbers)]
    for beta in _biases(witness).values():
        y, lemmas, _ = values[d, beta]
        neuron = y / wide(d + beta**2).sqrt() * leak
        below.append(by("neuron", neuron, {30, *lemmas}, s=found.s, beta=wide(beta), Y=y))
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
        p, z = wide(closed_form(d, precision)), given.x0 / sigma
        results |= {
            "two_layer_closed_form": by(
                "closed form", found.unit * p, found.lemmas - width | {5}, P=p
            ),
            "network_gap": between(
                by("paper's gap", gap, {3, 11}, z=z, G=gap), by("two", precision(2), {11}), *width
            ),
            "path_norm": Bound(norm, {11}),
        }
        below.append(by("paper's network", wide(gap / norm) * leak, {3, 11}, G=gap, N=norm))
    if network := witness.network:
        sums = layers.gap_bounds(network, given.factor, Fraction(0), sigma, only_fine=True)
        while falls_short(stated, "three_layer", "lower", largest(below).value) and (
            bounds := next(sums, None)
        ):
            size, norm, lemmas = abs(bounds), path_norm(network, precision), {30, *layers.LEMMAS}
            below.append(by("witness", wide(size / norm) * leak, lemmas, gap_f=size, norm_f=norm))

    alternating = found.below(values, Fraction(witness.scaled_bias))
    results["two_layer"] = between(alternating, above, *found.lemmas)
    results["three_layer"] = between(largest(below), ceiling, *found.lemmas)
    derived = {name: bound.derived() for name, bound in results.items()}
    return derived | (constants(given, digits) if "kappa" in stated else {})
