"""The witness, exactly as the file has it, and what the checker confirmed of it."""

from ...format.certificate import Certificate
from ...format.decimals import to_text
from ...format.parts import DepthCases, DepthWitness, FeaturesCases, FeaturesWitness
from ..document import Block, Formulas, Paragraph

_CONFIRMED = {
    "depth": "$sigma_1$ and $sigma_2$ give the signs of L2, so that $sigma$ lies between them, and "
    "that $0 < a < 1/2$ for L12. Any $beta$ is valid in L7",
    "features": "$sigma_1$ and $sigma_2$ give the signs of L2, so that $sigma$ lies between them, "
    "and that $b_1$ and $b_2$ satisfy the hypotheses of L15",
}


def _values(witness: DepthWitness | FeaturesWitness) -> Formulas:
    values = {"sigma_1": witness.sigma.lower, "sigma_2": witness.sigma.upper}
    if isinstance(witness, DepthWitness):
        values |= {"a": witness.clip, "beta": witness.scaled_bias}
    else:
        values |= {"b_1": witness.trough.lower, "b_2": witness.trough.upper}
    return Formulas([f"{name} = {to_text(value)}" for name, value in values.items()])


def witness_section(certificate: Certificate) -> list[Block]:
    """The numbers that a search found, for one d or for each case."""
    witness = certificate.witness
    if isinstance(witness, DepthWitness | FeaturesWitness):
        blocks: list[Block] = [_values(witness)]
    elif isinstance(witness, DepthCases | FeaturesCases):
        cases = {case.d: case.witness for case in witness.cases}
        blocks = []
        for d in sorted(cases):
            blocks += [Paragraph(f"For $d = {d}$:"), _values(cases[d])]
    else:
        return [Paragraph("None is needed: L1 gives both numbers in closed form.")]
    found = "A search found these exact numbers. The checker confirmed that "
    return [Paragraph(f"{found}{_CONFIRMED[certificate.kind]}."), *blocks]
