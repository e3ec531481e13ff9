"""The parameters that an integral or a gap used, for the command line's JSON."""

from typing import Any

from ..format.kinds.integral import PairParameters
from ..format.limits import DEFAULT_DIGITS
from ..prover.arithmetic.balls import bits_for, enclose, precision
from ..prover.kinds.integral import width
from ..results.writing import to_plain


def described(pair: PairParameters) -> dict[str, Any]:
    """Each parameter as a certificate spells it. The paper's σ_d is an enclosure."""
    plain: Any = to_plain(pair)
    if pair.sigma is None:
        with precision(bits_for(DEFAULT_DIGITS) + 16):
            plain["sigma"] = enclose(width(pair), DEFAULT_DIGITS).to_strings()
    if pair.pair == "sine" and pair.ell is None:
        plain["ell"] = f"sqrt({pair.d})"
    return dict(plain)
