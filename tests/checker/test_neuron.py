"""L26's reflection, against the definitions."""

from fractions import Fraction

import pytest

from certsep.checker.neuron import Pair
from tests.checker import neuron_oracle as oracle

F = Fraction


@pytest.mark.parametrize("b", [F(-1, 3), F(0), F(1, 3)], ids=str)
@pytest.mark.parametrize("power", [1, 2, 3])
@pytest.mark.parametrize("theta", [[1], [1, 2], [1, 2, 2]], ids=str)
def test_a_reflection_keeps_the_value_and_drops_what_vanishes(theta, power, b):
    def parts(bias):
        """G and P."""
        return [oracle.parity(theta, bias, 1, power, c) for c in (0, (-1) ** power)]

    weights = Pair("parity", len(theta), F(1), None).reflect(power, b, F(3), F(5))
    terms = [oracle.real(F(w)) * part for w, part in zip(weights, parts(abs(b)), strict=True)]
    assert abs(sum(terms) - oracle.mp.fdot([3, 5], parts(b))) < 1e-100
    assert all(abs(term) > 1e-9 for w, term in zip(weights, terms, strict=True) if w)
