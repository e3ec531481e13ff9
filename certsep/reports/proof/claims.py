"""Why each claim holds: a chain of inequalities for one d, or cases and a tail for every d."""

from ...format.certificate import Certificate
from ...format.decimals import downward, to_text
from ...format.inequalities import deciding_inequality
from ...format.parts import Claim
from ..document import Block, Formulas, Paragraph
from ..notation import CLAIM_NAMES, ordered_claims, sides, statement_prose
from ..rounding import digits_to_show, rounded

_DIGITS = 6
# Where a claim is decided by a bound on its left side: that bound, and the lemma for it.
_THROUGH = {
    "theorem4.two_layer": ("P_d/sqrt(d)", "L5"),
    "theorem4.three_layer": ("gap(F)/norm(F)", "L11"),
}
# For every d: the lemmas that bound a case, the tail lemma, and its hypotheses at N = n.
_EVERY_D = {
    "depth.two_layer_rate": (
        "L5",
        "L21",
        "$r_{n} <= {c}$, that $r_{next} <= {c}$, and that $Q({n} + y)$ has no negative coefficient",
    ),
    "depth.three_layer_rate": (
        "L11 and L12",
        "L22",
        "${c} <= (sqrt(2/pi) - 3*e_{n})/(2*sqrt(10))$",
    ),
    "theorem4.two_layer": ("L5", "L23 (a) and the first rate", "${c2} <= {n}^3$"),
    "theorem4.three_layer": (
        "L11 and L12",
        "L23 (b) and the second rate",
        "$513*({c3})*sqrt({n}) >= 1$",
    ),
    "depth.separation": (
        "L5, L7, L11 and L12",
        "L23 (c) and both rates",
        "$({c2})*kappa^{n}*sqrt({n}) < {c3}$",
    ),
    "proposition5": ("L15", "L24", "$tau < 1$ and ${c} <= C_{n}$"),
    "theorem2.mmd": ("L19 or L20", "L25", "$T_{n} <= ({c})^2*{n}^2$"),
}


def _factor(claim: Claim) -> str:
    """The quantitative form of a proved separation, as a formula; empty for any other claim."""
    if claim.factor is None:
        return ""
    large, small = sides(claim)
    factor = downward(_DIGITS).plus(claim.factor)
    return f"{large}/{small} >= {to_text(factor)}"


def _one_d(claim: Claim, certificate: Certificate) -> list[Block]:
    exact = deciding_inequality(claim.id, certificate.quantities, claim.threshold)
    left, relation, right = rounded(exact, digits_to_show(exact, _DIGITS))
    weak = "<=" if relation == "<=" else ">="
    distance, target = sides(claim)
    bounded, lemma = _THROUGH.get(claim.id, (distance, ""))
    start = f"{distance} {weak} {bounded}" if lemma else distance
    first, last = f"{start} {weak} {to_text(left)}", f"{to_text(right)} {weak} {target}"
    if claim.verdict != "proved":
        return [
            Paragraph("The certificate's bounds give only"),
            Formulas([first, last]),
            Paragraph(f"These do not join into a proof, and the claim is {claim.verdict}."),
        ]
    grounds = [f"{lemma}, "] if lemma else []
    grounds += ["the bounds above"]
    grounds += [] if claim.threshold is None else [" and the checker's enclosure of the right side"]
    blocks: list[Block] = [
        Paragraph(f"It follows from {''.join(grounds)}:"),
        Formulas([f"{first} {relation} {last}"]),
    ]
    if factor := _factor(claim):
        blocks.append(Paragraph(f"From its own bounds the checker also confirmed ${factor}$."))
    return blocks


def _every_d(claim: Claim, certificate: Certificate) -> list[Block]:
    case_lemmas, tail, hypotheses = _EVERY_D[claim.id]
    first, n = claim.first_d, claim.cutoff or 0
    constants = {other.id: other.constant for other in certificate.claims}
    hypotheses = hypotheses.format(
        n=n,
        next=n + 1,
        c=claim.constant,
        c2=constants.get("depth.two_layer_rate"),
        c3=constants.get("depth.three_layer_rate"),
    )
    cases = f"At $d = {n}$" if first == n else f"At each $d$ from {first} to {n}"
    return [
        Paragraph(
            f"{cases}, the checker confirmed the inequality from the witness, by {case_lemmas}. "
            f"For $d >= {n}$ it follows from {tail}, with $N = {n}$, since the checker confirmed "
            f"that {hypotheses}."
        )
    ]


def claims_section(certificate: Certificate) -> list[Block]:
    """Each claim, and what decides it."""
    blocks: list[Block] = []
    for claim in ordered_claims(certificate):
        lead = f"{CLAIM_NAMES[claim.id]} (`{claim.id}`): {claim.verdict}."
        blocks.append(Paragraph(f"The claim is {statement_prose(claim)}.", lead))
        if certificate.kind == "kappa":
            blocks.append(Paragraph("This is L1, whose identity the checker expanded exactly."))
        else:
            blocks += (_every_d if certificate.d == "all" else _one_d)(claim, certificate)
    return blocks


def conclusions(certificate: Certificate) -> list[str]:
    """A line for each claim. Only a proved one is stated."""
    lines = []
    for claim in ordered_claims(certificate):
        if claim.verdict == "proved":
            factor = _factor(claim)
            lines.append(f"{statement_prose(claim)}{f', with ${factor}$' if factor else ''}.")
        else:
            lines.append(f"The claim `{claim.id}` is not proved here: it is {claim.verdict}.")
    return lines
