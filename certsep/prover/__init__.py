"""Enclosures and witnesses, in Arb's ball arithmetic. L1, L2, … are in docs/mathematics.md."""
