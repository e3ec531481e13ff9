"""Coq alone on networks of three or more layers: both ceilings, both sums and both arithmetics."""

from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

import numpy as np
import pytest
from msgspec import structs

import certsep
from certsep.checker.arithmetic.interval import Precision
from certsep.checker.rules.layers import gap_bounds
from certsep.reports.coq.plans import plan
from certsep.reports.coq.runner import problems
from certsep.reports.coq.theorem import theorem

from .support import SKEW, needs_coq, tightened, unconfirmed, verdict, written

NO_GAP = unconfirmed("quantities.gap")


def random_network(d, *widths, scale=1):
    normal = np.random.default_rng(d).normal
    (W, W0), *deeper = ((normal(size=(m, n)), normal(size=m)) for n, m in pairwise(widths))
    theta, b = scale * normal(size=(widths[0], d)), scale * normal(size=widths[0])
    return certsep.Network(theta, b, W, scale * W0, normal(size=widths[-1]), scale, deeper=deeper)


def symmetric(d, nudge=0):
    """Its neurons have unlike scales, so no row is a permutation of another."""
    scales = 2.0 ** np.arange(d)
    theta = np.vstack([(np.eye(d) - 0.25) * scales[:, None], np.ones(d), np.zeros(d)])
    theta[0, 0] += nudge
    b, weights = [*(-0.125 * scales), 0.5, -1], [*(1 / scales), -0.75, 0.25]
    return certsep.Network(theta, b, [weights], [0.125], [1, -2], deeper=[([[1], [-1]], [0, 1])])


def sums(certificate):
    """Whether the plan sorts the centres, and its attempts."""
    return plan(certificate).steps["gap"].arguments[-2:]


def with_the_checkers_ends(certificate):
    """L46's sum as the checker finds it, widened by 10^−12. The prover's ends are wider."""
    given, slack = certificate.parameters, Decimal("1e-12")
    sigma = Precision(40)(given.sigma)
    ends = next(gap_bounds(given.weights, given.factor, given.c_minus, sigma)).enclosure()
    gap = certsep.Enclosure(ends.lower - slack, ends.upper + slack)
    return structs.replace(certificate, quantities={**certificate.quantities, "gap": gap})


def verdict_by(certificate, is_sorted, attempts):
    honest = plan(certificate)
    step = honest.steps["gap"]
    step = replace(step, arguments=(*step.arguments[:-2], is_sorted, attempts))
    return problems(theorem(certificate, replace(honest, steps=honest.steps | {"gap": step})), 600)


@needs_coq
@pytest.mark.parametrize("arithmetic", [0, 1], ids=["doubles", "big floats"])
@pytest.mark.parametrize(
    ("network", "options"),
    [
        (random_network(3, 4, 3), SKEW | {"sigma": "0.2"}),
        (random_network(2, 4, 3, 3, 2), {"c_minus": "-0.2", "sigma": "0.1"}),
    ],
)
def test_each_arithmetic_gives_the_ends_of_the_sum_and_no_better(network, options, arithmetic):
    true = with_the_checkers_ends(certsep.certify_network("parity", network, **options))
    attempt = [sums(true)[1][arithmetic]]
    assert verdict_by(true, False, attempt) == []
    for side in ("lower", "upper"):
        assert verdict_by(tightened(true, "gap", side, "1e-9"), False, attempt) == NO_GAP


@needs_coq
def test_big_floats_take_over_where_doubles_underflow():
    true = certsep.certify_network("parity", random_network(2, 3, 2, scale=1e-200))
    assert verdict_by(true, False, sums(true)[1][:1]) == NO_GAP
    assert verdict(true) == []


@needs_coq
def test_a_starved_table_widens_the_range():
    true = certsep.certify_network("parity", random_network(2, 3, 2), sigma="0.5")
    in_doubles, far, levels, degree = sums(true)[1][0]
    assert verdict_by(true, False, [(in_doubles, far, levels, degree)]) == []
    assert verdict_by(true, False, [(in_doubles, 3, levels, degree)]) == NO_GAP
    assert verdict_by(true, False, [(in_doubles, far, levels, replace(degree, value=2))]) == NO_GAP


@needs_coq
@pytest.mark.parametrize(("d", "options"), [(5, {"c_minus": "-0.125"}), (6, SKEW)])
def test_a_symmetric_network_is_summed_over_the_sorted_centres(d, options):
    true = with_the_checkers_ends(
        certsep.certify_network("parity", symmetric(d), sigma="0.1", **options)
    )
    is_sorted, attempts = sums(true)
    assert is_sorted
    assert verdict(true) == []
    for side in ("lower", "upper"):
        assert verdict_by(tightened(true, "gap", side, "1e-6"), True, attempts[:1]) == NO_GAP


@needs_coq
def test_coq_tests_the_symmetry_itself():
    true = certsep.certify_network("parity", symmetric(5, nudge=2**-40))
    is_sorted, attempts = sums(true)
    assert not is_sorted
    assert verdict(true) == []
    assert verdict_by(true, True, attempts) == NO_GAP


@needs_coq
@pytest.mark.parametrize(
    ("d", "widths", "options"),
    [(20, (2, 1), {"also": ["D3"]}), (21, (2, 1), {}), (25, (2, 1), SKEW), (25, (2, 2, 2), SKEW)],
)
def test_a_network_out_of_reach_rests_on_a_ceiling(d, widths, options):
    network = random_network(d, *widths)
    with pytest.warns(certsep.OutOfReachWarning):
        true = certsep.certify_network("parity", network, c_minus="-0.25", **options)
    assert verdict(true) == []
    for side in ("lower", "upper"):
        assert verdict(tightened(true, "gap", side, "1e-8")) == NO_GAP


@needs_coq
@pytest.mark.parametrize("name", ["path_norm", "path_norm_without_bias"])
@pytest.mark.parametrize("side", ["lower", "upper"])
def test_a_deep_norm_with_an_end_moved_past_the_truth_fails(name, side):
    with pytest.warns(certsep.OutOfReachWarning):
        true = certsep.certify_network("parity", random_network(20, 2, 3, 2))
    end = getattr(true.quantities[name], side)
    false = {**true.quantities, name: certsep.Enclosure(end, end)}
    assert verdict(structs.replace(true, quantities=false)) == unconfirmed(f"quantities.{name}")


def test_a_sum_that_would_take_too_long_is_named_as_not_covered():
    with pytest.warns(certsep.OutOfReachWarning):
        made = certsep.certify_network("parity", random_network(20, 2, 2, 2))
    narrow = {**made.quantities, "gap": certsep.Enclosure(Decimal(0), Decimal("1e-9"))}
    assert written(made).left == []
    assert written(structs.replace(made, quantities=narrow)).left == ["quantities.gap"]


def test_the_statement_has_every_layer_in_order():
    deeper = [([[7], [8]], [9, 10]), ([[11, 12]], [13])]
    network = certsep.Network([[1, 2]], [3], [[4]], [5], [14], 15, deeper=deeper)
    made = certsep.certify_network("parity", network)
    text = " ".join(written(made).text.replace(" # 1", "").split())
    assert "first_layer := ([([1; 2], 3)])%Q" in text
    assert "later_layers := ([[([4], 5)]; [([7], 9); ([8], 10)]; [([11; 12], 13)]])%Q" in text
    assert "output := (([14], 15))%Q" in text
    assert "(leaky_deep c_minus (Build_deep first_layer later_layers output))" in text
