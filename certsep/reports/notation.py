"""What the reports call each pair, quantity and claim."""

import re

from ..format.certificate import Certificate
from ..format.errors import InputError, quoted
from ..format.parts import Claim, DepthParameters

TITLES = {
    "kappa": "The constant $kappa$",
    "depth": "Depth: the parity pair",
    "features": "Feature learning: the sine pair",
}
SYMBOLS = {
    "kappa": "kappa",
    "maximiser": "maximiser",
    "sigma": "sigma",
    "two_layer": "D2",
    "two_layer_closed_form": "P_d/sqrt(d)",
    "network_gap": "gap(F)",
    "path_norm": "norm(F)",
    "three_layer": "D3",
    "best_bias": "-bstar",
    "two_layer_with_bias": "D2b",
    "mmd": "DH",
}
# Each pair's distances, and their classes of discriminators.
DISTANCES = {
    "depth": {"two_layer": "two layers", "three_layer": "three layers"},
    "features": {
        "two_layer": "two layers",
        "two_layer_with_bias": "two layers, bias in the norm",
        "mmd": "the kernel",
    },
}
# The paper's claim about a distance: its id, and the relation of the distance to the threshold.
PAPER_CLAIMS = {
    ("depth", "two_layer"): ("theorem4.two_layer", "<="),
    ("depth", "three_layer"): ("theorem4.three_layer", ">="),
    ("features", "two_layer_with_bias"): ("proposition5", ">="),
    ("features", "mmd"): ("theorem2.mmd", "<="),
}
# Every claim, in the order of a proof.
CLAIM_NAMES = {
    "kappa.maximum": "The maximum",
    "depth.two_layer_rate": "The rate for two layers",
    "depth.three_layer_rate": "The rate for three layers",
    "theorem4.two_layer": "Theorem 4, (29)",
    "theorem4.three_layer": "Theorem 4, (30)",
    "depth.separation": "Depth separates",
    "proposition5": "Proposition 5",
    "theorem2.mmd": "Theorem 2, (35)",
    "features.separation": "Feature learning separates",
}


def ordered_claims(certificate: Certificate) -> list[Claim]:
    """The claims in the order of a proof, whatever their order in the file."""
    return sorted(certificate.claims, key=lambda claim: list(CLAIM_NAMES).index(claim.id))


def statement(claim: Claim) -> str:
    """The claim's statement. No other text of a file reaches a report, and it holds no markup."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9 ()*+,/<=>^-]*", claim.statement):
        raise InputError(f"the statement {quoted(claim.statement)} is not one of the format's")
    return claim.statement


def statement_prose(claim: Claim) -> str:
    """The statement as prose: its formulas, and the words between them."""
    return "$" + re.sub(" for all |, attained at ", r"$\g<0>$", statement(claim)) + "$"


def sides(claim: Claim) -> list[str]:
    """The two sides of the inequality that a claim states."""
    return re.split(" [<>]=? ", statement(claim).partition(" for all ")[0])


def settings(certificate: Certificate) -> list[str]:
    """The pair's parameters other than d, as prose."""
    parameters = certificate.parameters
    if isinstance(parameters, DepthParameters):
        return [f"$x0 = {parameters.x0}$", f"$epsilon = {parameters.epsilon}$"]
    return []


def pair_title(certificate: Certificate) -> str:
    """The pair and its parameters other than d."""
    return ", ".join([TITLES[certificate.kind], *settings(certificate)])
