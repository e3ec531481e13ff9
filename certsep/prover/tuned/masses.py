"""The transform of the paper's factor, whose bounds on a line are exact (L28.5)."""

import math
from functools import cached_property
from typing import Any

from flint import arb

from ...format.pairs import PAPER_FACTOR
from ..pairs.product.masses import Masses, Shifted
from ..rules.axis.planning import Spectrum

_LOG_KAPPA = -0.26162407  # a little above the truth
# m(u) is about u·exp(−_FALL·u²): 0.31 fits the diagonal and 0.35 a random direction. More is safe.
_FALL = 0.37
# On the diagonal G(b) falls like a Gaussian whose variance is σ² and this, from the proof of L9.2.
_SPREAD = 1.5
# Arb would convert a Python number at every use.
_HALF, _ONE, _THREE, _FOUR = map(arb, (0.5, 1, 3, 4))


class _Shifted(Shifted):
    def __init__(self, v: arb) -> None:
        sinh = (v / 2).sinh()
        self._lift = lift = sinh * sinh
        self._top, self._peak = 1 + lift, ((1 - lift) / 3).max(0)
        self.everywhere = self._at(self._peak)

    def _at(self, q: arb) -> arb:
        square = self._top - q
        return _FOUR * (q + self._lift) * square * square

    def over(self, span: arb) -> arb:
        sin = (span * _HALF).sin()
        least, most = sin.abs_lower(), sin.abs_upper()
        return self._at(self._peak.min(most * most).max(least * least))


class _PaperMasses(Masses):
    @cached_property
    def spectrum(self) -> Spectrum:
        return self._spectrum(_LOG_KAPPA, 1, 0, _FALL)

    def slope(self, v: float) -> float:
        tanh = math.tanh(v / 2)
        return 3 * tanh / (1 + tanh * tanh) if 2 * tanh * tanh < 1 else tanh + 1 / (2 * tanh)

    def curvature(self, v: float) -> float:
        return _SPREAD / math.cosh(min(v, 500))

    def _waves(self, x: Any) -> list[tuple[Any, Any]]:
        sin, cos = (x * _HALF).sin_cos()
        square = _FOUR * sin * sin
        return [(sin, cos), (sin * (_THREE - square), cos * (_ONE - square))]

    def line(self, v: arb) -> Shifted:
        return _Shifted(v)


MASSES = _PaperMasses(PAPER_FACTOR)
