"""What the rules ask of a pair. They know none by name."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from flint import acb, arb

from ...inputs.directions import Direction
from ..activations import Kernel
from ..arithmetic.balls import Real
from ..arithmetic.refinement import Budget, Spread

# At least |ψ(τ − iy)|, on one line, for all τ from a start ≥ 0 to an end, or on for ever.
Envelope = Callable[[arb, arb | None], arb]


class Transform(Protocol):
    """ψ(t) = i^quarter_turns·exp(−variance·t²/2)·product(t), at the current precision."""

    quarter_turns: int
    variance: arb

    def products(self, starts: Sequence[Any], offsets: Sequence[arb]) -> list[arb] | list[acb]:
        """At t = start + offset, for each start and each offset."""

    def envelope(self, y: arb) -> Envelope: ...


class Outline(Protocol):
    """A law in floats, for choosing a line. B(y) is the envelope over all of the line y."""

    variance: float  # of its Gaussian
    spread: float  # what the centres add to that
    support: float  # how far they reach

    def slope(self, y: float) -> float:
        """The derivative of log B."""

    def curvature(self, y: float) -> float:
        """About its second derivative."""

    def lost_bits(self, y: float) -> float:
        """What the rounding of `products` loses."""

    def cost(self, y: float, nats: float, nodes: float) -> tuple[float, float]:
        """The nodes' worth of work for a line with so many, and the units of work for each."""


class Projection(Protocol):
    """The signed law of ⟨θ,x⟩ for a unit θ, divided by `sign`. G and P are those of L26."""

    sign: int  # 0 if the law vanishes
    reflection: int  # The direction −θ has this multiple of the law, or else it is 0.
    order: int  # ψ vanishes at 0 to at least this order.

    def varies(self, kernel: Kernel) -> bool:
        """Whether the ball for G may depend on NumPy: on its build, and on its being loaded."""

    def tail(self, kernel: Kernel, b: Real, bits: int, budget: Budget) -> arb:
        """G(b) for b ≥ 0, aiming at `bits` of relative accuracy."""

    def polynomial(self, power: int, b: Real, bits: int) -> arb:
        """P(b)."""

    def transform(self) -> Transform: ...
    def outline(self) -> Outline: ...


class Neuron(NamedTuple):
    """A unit direction, and a bias from the pair's middle."""

    theta: Direction
    b: Real


class Peak(NamedTuple):
    """The nodes of L37 that need more than doubles: some rows of so many columns, at this step."""

    step: float
    rows: Any
    columns: int
    depth: float  # The rounding must be so many bits below the sizes of the terms.


class Pair(Protocol):
    """A pair in d dimensions, moved by −middle in each coordinate (L26.3). Arrays are NumPy's."""

    d: int
    sigma: Real
    middle: Fraction
    has_linear: bool  # false if x₁ has the gap 0

    def along(self, theta: Direction) -> Projection: ...

    def folded(self, theta: Any) -> tuple[Any, Any, Any]:
        """L34's one form for each row of an array; the sign that this costs; and a scale."""

    def shape(self, row: list[int]) -> Hashable:
        """What folded rows have in common if they merge, whatever their scale."""

    def rough_gaps(
        self, kernel: Kernel, rows: Any, biases: Any, log_weights: Any, bits: int, spread: Spread
    ) -> list[arb]:
        """A quick ball or NaN for each neuron. Their weighted sum should have `bits`, or each."""

    def tails(self, kernel: Kernel, neurons: Sequence[Neuron], bits: int) -> list[arb]:
        """G for many neurons at once, each to about `bits`, or NaN where that is no quicker."""
