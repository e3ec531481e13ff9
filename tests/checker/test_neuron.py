"""L26's symmetries, against the definitions."""

from fractions import Fraction

import pytest

from certsep.checker.activations import Power
from certsep.checker.arithmetic.exact import rationals
from certsep.checker.neuron import Neuron
from certsep.checker.objects import factor_of, product_of
from certsep.checker.rules.neurons import normal_form
from certsep.format.pairs import ProductPair
from tests.checker import neuron_oracle as oracle
from tests.checker.oracle import mp, real
from tests.checker.support import P, contains, ends, width

F = Fraction


@pytest.mark.parametrize("record", oracle.FACTORS)
@pytest.mark.parametrize("b", [F(-1, 3), F(0), F(1, 3)], ids=str)
@pytest.mark.parametrize("power", [1, 2, 3])
@pytest.mark.parametrize("theta", [[-1], [1, 2], [2, -2], [1, -2, 1]], ids=str)
def test_the_normal_form_keeps_the_value_and_drops_what_vanishes(theta, power, b, record):
    def gap(theta, bias, is_polynomial):
        return oracle.parity(theta, bias, 1, power, is_polynomial * (-1) ** power, record)

    pair, runs = (
        product_of(ProductPair(len(theta), F(1), record)),
        [(x, 1) for x in rationals(theta)],
    )
    _, parts = normal_form(pair, Power(power), runs, *rationals([0, b, 3, 5]))
    terms = []
    for (neuron, is_polynomial), weight in parts.items():
        own = [F(x) for x, count in neuron.runs for _ in range(count)]
        bias = ends(neuron.threshold(P))[0]
        assert bias >= 0
        bias += real(F(pair.mean) * sum(own)) / oracle.norm(own)
        terms.append(real(F(weight)) * gap(own, bias, is_polynomial))
    assert abs(sum(terms) - 3 * gap(theta, b, False) - 5 * gap(theta, b, True)) < 1e-50
    assert all(abs(term) > 1e-40 for term in terms)


@pytest.mark.parametrize(
    ("record", "symmetry", "order"),
    list(zip(oracle.FACTORS, (-1, 0, -1, 1, 0), (1, 1, 1, 2, 1), strict=True)),
)
def test_a_factor_has_only_its_own_symmetry(record, symmetry, order):
    factor = factor_of(record)
    assert (factor.symmetry, factor.order) == (symmetry, order)


def test_centres_that_are_symmetric_under_masses_that_are_not():
    assert factor_of(oracle.factor([-2, -1, 1, 2], [1, -3, -1, 3])).symmetry == 0


@pytest.mark.parametrize("sign", [1, -1])
def test_a_threshold_does_not_cancel(sign):
    bias = F(14142135623730950488016887242096980785696718753769, 10**49)
    threshold = Neuron((), 2, *rationals([2, 2 * sign, -sign * bias])).threshold(P)
    assert contains(threshold, sign * (mp.sqrt(2) - real(bias)))
    assert width(threshold) < 1e-105
