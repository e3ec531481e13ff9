"""Each enclosure of a certificate, with the reason for it."""

from ...format.certificate import Certificate
from ...format.decimals import to_text
from ...format.limits import MAX_DIGITS, SPARE_CHARACTERS
from ..document import Block, Formulas, Paragraph
from ..notation import SYMBOLS

# Only a certificate of κ can have more.
_MOST_DIGITS = MAX_DIGITS + SPARE_CHARACTERS
_SIGMA = "By L2 and the witness,"
_REASONS = {
    "kappa": {
        "kappa": "By L1, $kappa = 4/sqrt(27)$, so",
        "maximiser": "By L1, $maximiser = arctan(1/sqrt(2))$, so",
    },
    "depth": {
        "sigma": _SIGMA,
        "two_layer_closed_form": "By the beta function of L5,",
        "two_layer": "Since $d$ is even, L7 gives $D2$ exactly. By L8 or L9,",
        "network_gap": "By L11, with L3 for $R$,",
        "path_norm": "By the sum in L11,",
        "three_layer": "The better of the networks of L11 and L12 gives the lower bound, and L13 "
        "the upper bound:",
    },
    "features": {
        "sigma": _SIGMA,
        "best_bias": "By L15 and the witness, the best neuron has the bias $-bstar$, where",
        "two_layer": "By L15, $D2 = Lambda - g(bstar)$, which L14 and L17 evaluate:",
        "two_layer_with_bias": "By the last line of L15,",
        "mmd": "By L18, evaluated with L19 or L20,",
    },
}
_ODD_TWO_LAYER = (
    "Since $d$ is odd, L7 gives a lower bound at the witness's $beta$, and the upper bound is the "
    "smaller of those of L7 and L5. By L8 or L9,"
)


def bounds_section(certificate: Certificate) -> list[Block]:
    """The quantities of a certificate about κ or about one d."""
    reasons = _REASONS[certificate.kind]
    if certificate.kind == "depth" and isinstance(certificate.d, int) and certificate.d % 2:
        reasons = reasons | {"two_layer": _ODD_TWO_LAYER}
    opening = "The checker confirmed each bound in interval arithmetic."
    shown = {name: q.shortened(_MOST_DIGITS) for name, q in certificate.quantities.items()}
    if shown != certificate.quantities:
        opening += f" They are rounded outward here to {_MOST_DIGITS} digits; the file has more."
    blocks: list[Block] = [Paragraph(opening)]
    for name, reason in reasons.items():
        symbol, bounds = SYMBOLS[name], shown[name]
        lines = [f"{symbol} >= {to_text(bounds.lower)}", f"{symbol} <= {to_text(bounds.upper)}"]
        blocks += [Paragraph(reason, f"`{name}`."), Formulas(lines)]
    return blocks
