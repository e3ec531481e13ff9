"""The paper's Section 5: a class needs of the order of 1/distance² samples."""

from ...format.certificate import Certificate
from ...format.enclosure import Enclosure
from ..document import Block, Bullets, Paragraph
from ..notation import DISTANCES, SYMBOLS
from ..rounding import log10

_ARGUMENT = (
    "With $n$ samples, the noise in each distance is of order $1/sqrt(n)$. So, by Section 5 of the "
    "paper, a class with distance $D$ needs $n$ of order at least $1/D^2$ to tell $mu$ from $nu$. "
    "Each figure below is an order of magnitude, not a certified bound: the argument drops "
    "constants, which may depend on $d$."
)
# From the rates of a certificate about every d.
_RATES = {
    ("depth", "two_layer"): "at least $d^2/kappa^(2*d)$",
    ("depth", "three_layer"): "at most $d^3$",
    ("features", "two_layer"): "at most $(d*log(d))^2$",
    ("features", "two_layer_with_bias"): "at most $(d*log(d))^2$",
    ("features", "mmd"): "at least $exp((sqrt(d) - 1)^2/8)/d^2$",
}


def _order(distance: Enclosure) -> str:
    """The powers of ten nearest to 1/distance², and no fewer than one sample."""
    fewest = max(0, round(-2 * log10(distance.upper)))
    if distance.lower <= 0:
        return f"$10^{fewest}$ or more"
    most = max(0, round(-2 * log10(distance.lower)))
    return f"$10^{most}$" if fewest == most else f"between $10^{fewest}$ and $10^{most}$"


def sample_size_section(certificate: Certificate) -> list[Block]:
    """The order of 1/distance² for each class of a pair."""
    kind, items = certificate.kind, []
    for name, discriminators in DISTANCES[kind].items():
        order = (
            _RATES[kind, name] if certificate.d == "all" else _order(certificate.quantities[name])
        )
        items.append(f"For {discriminators}, $1/({SYMBOLS[name]})^2$ is of order {order}.")
    return [Paragraph(_ARGUMENT), Bullets(items)]
