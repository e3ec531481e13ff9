"""The rule on a shifted line: gaps far below the factor's peaks, and each remainder starved."""

import math
import random
from dataclasses import replace
from fractions import Fraction

import pytest

import certsep
from certsep.reports.coq.plans import plan
from certsep.reports.coq.runner import problems
from certsep.reports.coq.steps import Nat
from certsep.reports.coq.theorem import theorem

from .support import needs_coq, sample, unconfirmed, verdict

pytestmark = needs_coq


def direction(d, tiny=0):
    draw = random.Random(d).gauss
    theta = [draw(0, 1e-30 if j < tiny else 1) for j in range(d)]
    return [repr(x / math.hypot(*theta)) for x in theta]


def line_of(steps):
    (line,) = steps.steps["value"].arguments[-1][2][2]
    return line


def is_refused(true, place, spoil):
    """Whether Coq fails on the value when one part of its plan is spoilt."""
    steps = plan(true)
    line, value = list(line_of(steps)), steps.steps["value"]
    line[place] = spoil(line[place])
    choice = *value.arguments[-1][:2], ([], [], [tuple(line)], [])
    starved = {**steps.steps, "value": replace(value, arguments=(*value.arguments[:-1], choice))}
    found = problems(theorem(true, replace(steps, steps=starved)), 600)
    return found in (unconfirmed("value"), unconfirmed("quantities.value"))


@pytest.mark.parametrize(
    ("d", "theta", "b", "sigma"),
    [
        (30, direction(30), "-900", "10"),  # Every centre is near the top.
        (20, direction(20, tiny=10), "0.2", "1"),
        (1000, "diagonal", "0.1", "10"),
        (2, [3, 4], "1e3", "0.01"),
    ],
    ids=["far", "tiny coordinates", "wide", "near the least decimal"],
)
def test_a_gap_far_below_the_peaks(d, theta, b, sigma):
    made = certsep.certify_integral("parity", d, theta, b, sigma=sigma)
    assert line_of(plan(made))
    assert verdict(made) == []


def test_blocks_dismiss_most_nodes():
    made = certsep.certify_integral("parity", 1000, list(range(50, 60)) * 100, "0.1", sigma="0.1")
    _, step, nodes, _, (half, blocks, _), _ = line_of(plan(made))
    assert 3 * nodes.value * step < blocks.value * half
    assert is_refused(made, 2, lambda nodes: Nat(nodes.value * 3 // 4))
    assert verdict(made) == []


def test_a_bias_between_two_clusters_of_centres():
    theta = [10**4, *range(1, 9)]
    made = certsep.certify_integral("parity", 9, theta, "1", sigma="0.01")
    assert {reflected for reflected, _ in plan(made).steps["value"].arguments[-1][2][3]} == {
        False,
        True,
    }
    assert verdict(made) == []


def test_far_neurons_in_a_network():
    network = certsep.Network([[1, 2, 3], [2, -1, 3.5], [1, 1, 1]], [900, -990, 1e15], w=[1, 2, 3])
    assert verdict(certsep.certify_network("parity", network, sigma="3", c_minus="-0.1")) == []


@pytest.mark.parametrize(
    ("place", "spoil"),
    [
        (0, lambda line: -line),
        (1, lambda step: step * Fraction(3, 2)),
        (2, lambda nodes: Nat(nodes.value * 2 // 3)),
        (3, lambda lines: lines[::-1]),
        (5, lambda sizes: (sizes[0] - 60, *sizes[1:])),
    ],
    ids=["line", "step", "nodes", "sides", "digits"],
)
def test_a_starved_plan_proves_nothing(place, spoil):
    assert is_refused(sample("far neuron"), place, spoil)
