"""The Y_n(s, β) of L7: the size of the alternating neuron's gap."""

from collections.abc import Iterable
from fractions import Fraction

from ..activations import Power
from ..arithmetic.exact import rationals
from ..arithmetic.interval import Interval
from ..arithmetic.wide import Wide
from ..bounds import Bound
from ..pairs.product import ProductPair
from ..planning import ask
from ..plans import factor as plans
from ..plans.work import Ends, relative_target
from .neurons import Sums, normal_form, weighted

# n and β.
Point = tuple[int, Fraction]


class Alternating:
    """Y at some points, by the general rules."""

    def __init__(
        self, pair: ProductPair, s: Interval, points: Iterable[Point], digits: int
    ) -> None:
        self.points, self.digits = {str(point): point for point in points}, digits
        self.wide, outline = Wide(s.precision.digits), pair.factor.outline(pair.precisions.rough)
        relu, sums, self.targets = Power(1), {}, {}
        for name, (n, beta) in self.points.items():
            one, offset, d = rationals([1, beta, pair.d])
            theta = (one, (n + 1) // 2), (-one, n // 2)
            _, parts = normal_form(pair, relu, theta, offset, 0, one, 0)
            sums[name] = {
                part._replace(neuron=part.neuron._replace(length_squared=d)): weighted(weight)
                for part, weight in parts.items()
            }
            self.targets[name] = ask(
                int, plans.alternating_target, outline, n, s.estimate(), digits
            )
        self.sums = Sums(pair, relu, sums)

    def work(self) -> int:
        return self.sums.work(self.targets)

    def values(self) -> dict[Point, Bound]:
        def again(name: str, found: Ends) -> int:
            return ask(int, relative_target, found, self.digits, self.targets[name])

        wide, found = self.wide, self.sums.refined(self.targets, again, (7, 26))
        return {
            point: Bound(
                abs(wide(found[name].enclosure)) * wide(point[0]).sqrt(), found[name].lemmas
            )
            for name, point in self.points.items()
        }
