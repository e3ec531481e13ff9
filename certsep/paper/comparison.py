"""The repaired chains beside the certified distances, in one dimension."""

from typing import Literal

from flint import arb
from msgspec import Struct

from ..format.decimals import downward, upward
from ..format.kinds import record
from ..format.limits import DEFAULT_DIGITS
from ..inputs.parameters import of_kind
from ..prover.arithmetic.balls import enclose
from ..prover.claims.one_d import certify
from ..prover.kinds import Request
from ..results.enclosure import Enclosure
from .chains import LEAST_D_FOR_L, mmd_upper, parity_upper, sine_lower
from .report import Report, paragraph

_SHOWN_DIGITS = 8


def _shown(value: Enclosure) -> str:
    return str(value.shortened(_SHOWN_DIGITS))


class Chain(Struct, frozen=True):
    """The paper's method proves `distance relation bound`."""

    quantity: str
    distance: Enclosure
    relation: Literal["<=", ">="]
    bound: Enclosure | None  # None where the chain does not apply
    factor: Enclosure | None  # the larger side over the smaller; None unless both are positive
    consistent: bool

    def to_text(self, name: str) -> str:
        """The inequality, then one labelled line for each number."""
        rows = {
            name: f"none: it needs d >= {LEAST_D_FOR_L}",
            "true distance": _shown(self.distance),
        }
        if self.bound is not None:
            rows[name] = _shown(self.bound)
            useless = "everything: the bound is not positive"
            rows["gives away"] = f"a factor in {_shown(self.factor)}" if self.factor else useless
        if not self.consistent:
            rows["CONTRADICTION"] = "the bound is on the wrong side of the certified distance"
        title = f"{self.quantity} {self.relation} {name}"
        return "\n".join([title, *(paragraph(text, label) for label, text in rows.items())])


def chain(
    quantity: str, distance: Enclosure, relation: Literal["<=", ">="], value: arb | None
) -> Chain:
    """Round a chain's value outward, and compare the rounded bounds with the distance."""
    if value is None:
        return Chain(quantity, distance, relation, None, None, True)
    bound = enclose(value, DEFAULT_DIGITS)
    small, large = (distance, bound) if relation == "<=" else (bound, distance)
    factor = None
    if small.lower > 0 and large.lower > 0:
        factor = Enclosure(
            downward(DEFAULT_DIGITS).divide(large.lower, small.upper),
            upward(DEFAULT_DIGITS).divide(large.upper, small.lower),
        )
    return Chain(quantity, distance, relation, bound, factor, small.lower <= large.upper)


class ChainsReport(Report, frozen=True):
    """U, L and M in one dimension. Each of the last three fields is true only if it is proved."""

    d: int
    U: Chain
    L: Chain
    M: Chain
    bound_30: Enclosure  # the paper's lower bound on D₃
    U_below_30: bool
    L_positive: bool
    L_above_M: bool

    @property
    def chains(self) -> dict[str, Chain]:
        """The three chains, by name."""
        return {"U": self.U, "L": self.L, "M": self.M}

    @property
    def ok(self) -> bool:
        """Whether no chain contradicts a certified distance."""
        return all(chain.consistent for chain in self.chains.values())

    def to_text(self) -> str:
        """The report in ASCII, in lines of fewer than 100 columns."""
        conclusions = (
            ("U < (30)", self.U_below_30, "that three layers beat two"),
            ("L > 0", self.L_positive, "that two layers tell the sine pair apart"),
            ("L > M", self.L_above_M, "that two layers beat the kernel"),
        )
        lines = [
            paragraph(f"yes: they prove {text}" if holds else f"no: they do not prove {text}", name)
            for name, holds, text in conclusions
        ]
        blocks = [
            f"The paper's own chains of bounds, repaired, at d = {self.d}",
            *(chain.to_text(name) for name, chain in self.chains.items()),
            "parity pair: D3 >= (30)\n" + paragraph(_shown(self.bound_30), "(30)"),
            "\n".join(["What the chains show at this d", *lines]),
            f"{'No' if self.ok else 'A'} chain contradicts a certified distance.",
        ]
        return "\n\n".join(blocks) + "\n"


def compare(d: int) -> ChainsReport:
    """Certify both pairs at the paper's parameters, and set each chain beside its distance."""
    depth, sine = (
        certify(record(kind), of_kind(kind, d), (), Request(DEFAULT_DIGITS))
        for kind in ("depth", "features")
    )
    features = sine.quantities
    upper = chain("parity pair: D2", depth.quantities["two_layer"], "<=", parity_upper(d))
    lower = chain("sine pair: D2", features["two_layer"], ">=", sine_lower(d))
    kernel = chain("sine pair: DH", features["mmd"], "<=", mmd_upper(d))
    bound_30 = depth.claim("theorem4.three_layer").threshold
    assert bound_30 is not None
    return ChainsReport(
        d,
        upper,
        lower,
        kernel,
        bound_30,
        U_below_30=_below(upper.bound, bound_30),
        L_positive=lower.bound is not None and lower.bound.lower > 0,
        L_above_M=_below(kernel.bound, lower.bound),
    )


def _below(left: Enclosure | None, right: Enclosure | None) -> bool:
    return left is not None and right is not None and left.upper < right.lower
