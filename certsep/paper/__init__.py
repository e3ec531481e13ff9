"""The paper's own formulas and objects: their audit, the networks, and the distributions."""
