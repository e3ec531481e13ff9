"""Certificates of a network's gap: the oracle's, the prover's, and false ones."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import certsep
from certsep.checker import work
from certsep.checker.kinds import network
from certsep.checker.rules import line
from certsep.format import limits
from certsep.format.enclosure import Enclosure
from certsep.format.errors import FormatError
from certsep.format.kinds.network import NetworkParameters, NetworkWitness
from certsep.format.weights import Weights
from certsep.results.certificate import Certificate
from tests.checker import layer_oracle
from tests.checker import neuron_oracle as oracle
from tests.checker import oracle as closed
from tests.checker import test_layers as deep
from tests.checker.oracle import mp, real
from tests.checker.samples import around
from tests.checker.support import assert_ok, assert_rejected, deep_only, verify

F = Fraction
ZERO = Enclosure(Decimal(0), Decimal(0))
fewer = settings(max_examples=settings().max_examples // 3)


def require_affordable(p, digits, stated):
    network.work(p, NetworkWitness(), digits, stated)


def vector(numbers):
    return tuple(map(F, numbers))


def two_layers(pair, neurons, c_minus=0, sigma=1, factor=oracle.PAPER_FACTOR, ell=None, **rest):
    """Each neuron is (theta, b, w)."""
    theta, b, w = zip(*neurons, strict=True)
    weights = Weights(tuple(map(vector, theta)), vector(b), vector(w), F(-1, 2))
    return NetworkParameters(
        pair,
        weights.d,
        sigma and F(sigma),
        ell,
        F(c_minus),
        weights=weights,
        **oracle.own(factor),
        **rest,
    )


def three_layers(sigma):
    theta, second = (vector([1, 2]), vector([-3, 1])), (vector([1, "-1/2"]), vector([2, 1]))
    weights = Weights(
        theta, vector(["1/2", -1]), vector([1, "-1/4"]), F(2), second, vector([1, -3])
    )
    return NetworkParameters("parity", 2, F(sigma), weights=weights)


def certificate(p, gap):
    values = {
        "sigma": oracle.width(p.pair, p.d, p.sigma),
        "path_norm": oracle.path_norm(p.weights),
        "path_norm_without_bias": oracle.path_norm(p.weights, bias=False),
    }
    quantities = {name: around(value, 33) for name, value in values.items()}
    return Certificate("network", p, 10, quantities | {"gap": gap}, (), NetworkWitness())


def from_oracle(p, side=1):
    return certificate(p, oracle.lopsided(mp.mpf(oracle.two_layers(p)), mp.mpf(10) ** -20, side))


def any_depth(p):
    two_layer = abs(closed.gamma(2, real(p.sigma) * mp.sqrt(2), 0)) / mp.sqrt(2)
    return closed.ceiling(2, two_layer, True) * oracle.path_norm(p.weights, bias=False)


def from_the_lemmas(p):
    """L46's bounds with the format's slack, cut to L13's."""
    below, above = layer_oracle.bounds(p.weights, p.factor, p.c_minus, p.sigma)
    slack = (1 + real(p.sigma)) * oracle.path_norm(p.weights) / 10**15
    limit = any_depth(p) * (1 + mp.mpf(10) ** -33)
    ends = max(below - slack, -limit), min(above + slack, limit)
    return certificate(p, Enclosure(*map(oracle.decimal, ends)))


@st.composite
def drawn(draw):
    number, d = st.fractions(-2, 2, max_denominator=3), draw(st.integers(1, 3))
    neuron = st.tuples(st.lists(number, min_size=d, max_size=d), number, number)
    pair, leak = draw(st.sampled_from(["parity", "sine"])), draw(st.sampled_from([0, F(-1, 10)]))
    return two_layers(pair, draw(st.lists(neuron, min_size=1, max_size=3)), leak)


MIXED = [([1, -2], "-1/2", 3), ([-3, 1], 2, "1/2"), ([2, 2], 0, -1), ([0, 0], 1, 5), ([0, 1], 1, 1)]
CASES = [two_layers(pair, MIXED, "-1/10") for pair in ("parity", "sine")]


@fewer
@given(drawn(), st.sampled_from([1, -1]))
@example(CASES[0], 1)
@example(CASES[1], -1)
@example(two_layers("parity", [([-2], -1, 3), ([1], 0, 1), ([3], 1, 2)], "-1/3", None), 1)
@example(two_layers("parity", [([1, 2, -3], -1, 3), ([1, 1, 1], 0, 1), ([3, 2, 1], 1, 2)]), 1)
@example(two_layers("parity", [([0, 0], 1, 1)]), 1)
def test_the_definitions_gap_is_accepted_at_the_least_slack(p, side):
    assert_ok(from_oracle(p, side))


def test_neurons_may_cancel_to_any_depth():
    tiny = F(1, 10**70)
    p = two_layers("parity", [([1, 2], F(1, 3), 10**40), ([1, 2 + tiny], F(1, 3), -(10**40))])
    gap = oracle.two_layers(p)
    assert 1e-35 < abs(gap) < 1e-29
    assert_ok(certificate(p, oracle.lopsided(gap, abs(gap) / 10**30, 1)))
    assert_rejected(certificate(p, ZERO), "quantities.gap")


@pytest.mark.parametrize(
    ("pair", "neurons", "c_minus"),
    [
        ("parity", [([1, 2, 3], 1, 2), ([-6, 2, 4], 2, 1)], 0),
        ("parity", [([1, 2], 1, 1), ([2, 1], -1, -1)], "-1/2"),
        ("parity", [([1, 2, 2], 1, 1), ([1, 2, 2], -1, 1), ([5, 1, 1], 0, 7)], 0),
        ("parity", [([1, 0], 1, 1), ([1, 1], 1, 0)], 0),
        ("parity", [([1], 1, 1), ([1], -1, 1), ([2], 0, -1)], "-1/2"),
        ("sine", [([1, 3, 4], 1, 2), ([-2, 0, 10], 2, 1), ([0, 1, 1], 3, 1)], "-1/2"),
        ("sine", [([1, 1], 1, 1), ([1, 1], -1, 1), ([-2, 7], 0, 1)], 0),
    ],
)
def test_neurons_that_merge_to_nothing_give_exactly_zero(pair, neurons, c_minus):
    p = two_layers(pair, neurons, c_minus)
    assert abs(oracle.two_layers(p)) < 1e-28
    assert_ok(certificate(p, ZERO))
    extra = two_layers(pair, [*neurons, ([1] * p.d, 1, F(1, 10**99))], c_minus)
    assert_rejected(certificate(extra, ZERO), "quantities.gap")


def changed_weights(weights, nudge):
    """The weights with each entry moved in turn."""

    def changes(value):
        if isinstance(value, Fraction):
            yield value + nudge
        for i, entry in enumerate(value if isinstance(value, tuple) else ()):
            yield from ((*value[:i], new, *value[i + 1 :]) for new in changes(entry))

    for name in weights.__struct_fields__:
        yield from (replace(weights, **{name: new}) for new in changes(getattr(weights, name)))


@pytest.mark.parametrize("pair", ["parity", "sine", "three layers"])
def test_each_changed_weight_is_rejected_by_the_gap_alone(pair):
    if pair == "three layers":
        true = from_the_lemmas(three_layers("1/4"))
    else:
        true = from_oracle(two_layers(pair, MIXED[:2], "-1/10"))
    p, gap = true.parameters, true.quantities["gap"]
    for weights in changed_weights(p.weights, F(1, 1000)):
        changed = replace(p, weights=weights)
        assert not verify(replace(true, parameters=changed)).accepted
        if weights.w0 == p.weights.w0:
            assert_rejected(certificate(changed, gap), "quantities.gap")
    others = [{"sigma": p.sigma + F(1, 1000)}] + [{"c_minus": F(0)}] * bool(p.c_minus)
    for change in others + [{"ell": F(1)}] * (pair == "sine"):
        assert_rejected(certificate(replace(p, **change), gap), "quantities.gap")


@pytest.mark.parametrize("p", [CASES[0], three_layers("1/4"), three_layers(100)])
def test_a_bound_just_past_what_holds_is_rejected(p):
    if p.weights.W is None:
        true, gap = from_oracle(p), [oracle.two_layers(p)] * 2
    else:
        true, (below, above) = (
            from_the_lemmas(p),
            layer_oracle.bounds(p.weights, p.factor, p.c_minus, p.sigma),
        )
        gap = max(below, -any_depth(p)), min(above, any_depth(p))
    assert_ok(true)
    norms = {"path_norm": True, "path_norm_without_bias": False}
    values = {name: [oracle.path_norm(p.weights, bias)] * 2 for name, bias in norms.items()}
    for name, (below, above) in (values | {"gap": gap}).items():
        inside = {"lower": around(below, 45).upper, "upper": around(above, 45).lower}
        for end, past in inside.items():
            false = true.quantities | {name: replace(true.quantities[name], **{end: past})}
            assert_rejected(replace(true, quantities=false), f"quantities.{name}.{end}")


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("sigma", "outside"), [("1", 0), ("3/2", 1), ("2", 2)])
def test_each_end_takes_the_tighter_lemma(sigma, outside, sign):
    """So many ends of L46 are outside L13's bounds."""
    p = three_layers(sigma)
    p = replace(p, weights=replace(p.weights, w=tuple(sign * w for w in p.weights.w)))
    bounds = layer_oracle.bounds(p.weights, p.factor, p.c_minus, p.sigma)
    assert sum(abs(end) > any_depth(p) for end in bounds) == outside
    assert_ok(from_the_lemmas(p))


@pytest.mark.parametrize("factor", [oracle.PAPER_FACTOR, deep.SKEWED])
@pytest.mark.parametrize(
    "weights",
    [
        deep.random_network(2, 2, 3, 2),
        # Its neurons share a hyperplane, so its full sum is not its sorted sum.
        deep.weights([[1, 0], [0, 1], [0, 1]], [0, 0, 0], [[1, 2, -1]], [-1], [1]),
    ],
    ids=["four layers", "symmetric"],
)
def test_any_depth_leak_and_factor(weights, factor):
    sigma, c = F(1, 4), F(-1, 5)
    p = NetworkParameters("parity", 2, sigma, c_minus=c, weights=weights, **oracle.own(factor))
    below, above = layer_oracle.bounds(weights, factor, c, sigma)
    slack = oracle.path_norm(weights) / 10**15
    assert_ok(certificate(p, Enclosure(*map(oracle.decimal, (below - slack, above + slack)))))
    middle = (below + above) / 2
    for ends, end in (((middle, above + slack), "lower"), ((below - slack, middle), "upper")):
        assert_rejected(certificate(p, Enclosure(*map(oracle.decimal, ends))), f"gap.{end}")


def test_out_of_reach_only_the_bound_for_any_depth_is_checked(monkeypatch):
    p = three_layers("1/4")
    wide, sharp = certificate(p, around(-any_depth(p), 33, any_depth(p))), from_the_lemmas(p)
    assert verify(sharp).lemmas["gap"] == (7, 8, 44, 46, 48)
    require_affordable(p, 10, sharp.quantities)
    monkeypatch.setattr(limits, "MAX_CENTRE_NEURONS", 1)
    monkeypatch.setattr(limits, "MAX_COARSE_NEURONS", 1)
    assert verify(wide).lemmas["gap"] == (7, 8, 44)
    require_affordable(p, 10, wide.quantities)
    for end in ("lower", "upper"):
        one_end = replace(wide.quantities["gap"], **{end: getattr(sharp.quantities["gap"], end)})
        with pytest.raises(FormatError, match="limit on work"):
            verify(certificate(p, one_end))
        with pytest.raises(FormatError, match="limit on work"):
            require_affordable(p, 10, {"gap": one_end})


def test_the_work_of_all_neurons_counts_and_repeats_are_free(monkeypatch):
    monkeypatch.setattr(work, "MAX_WORK", 20_000)
    monkeypatch.delattr(line, "line_integral")
    stated = {"gap": Enclosure(Decimal(0), Decimal("1e-20"))}
    require_affordable(two_layers("parity", [([k, 2 * k], k, 1) for k in range(1, 99)]), 10, stated)
    distinct = two_layers("parity", [([1, k], 1, 1) for k in range(1, 99)])
    with pytest.raises(FormatError, match="checker's limit"):
        require_affordable(distinct, 10, stated)
    with pytest.raises(FormatError, match="checker's limit"):
        verify(certificate(distinct, stated["gap"]))


def test_a_sum_of_unrelated_fractions_is_refused():
    p = two_layers("parity", [([1, 2], 1, F(1, 10**1400 + k)) for k in range(99)])
    with pytest.raises(FormatError, match="common denominator"):
        require_affordable(p, 10, {"gap": ZERO})


@given(st.integers(0, 2**32), st.sampled_from(["parity", "sine", "three layers"]), st.booleans())
def test_what_the_prover_writes_is_accepted(seed, kind, on_a_grid):
    """Weights on a grid have zero rows, repeated neurons and kinks on the centres."""
    rng = np.random.default_rng(seed)

    def array(*shape):
        numbers = rng.normal(size=shape)
        return np.round(2 * numbers) / 2 if on_a_grid else numbers

    d, m1, m2 = map(int, rng.integers(2, 5, 3))
    options = {"sigma": rng.choice([None, "1/100", "1/3", "1000"]), "digits": rng.choice([3, 25])}
    layers = {"theta": array(m1, d), "b": array(m1), "w": array(m1), "w0": 0.5}
    if kind == "three layers":
        layers |= {"W": array(m2, m1), "W0": array(m2), "w": array(m2)}
    else:
        options["c_minus"] = rng.choice(["0", "-1/100"])
    pair = "sine" if kind == "sine" else "parity"
    assert_ok(certsep.certify_network(pair, certsep.Network(**layers), **options))


@deep_only
@pytest.mark.parametrize("pair", ["parity", "sine"])
def test_a_network_of_400_neurons(pair):
    theta, b, w = np.split(np.random.default_rng(0).normal(size=(400, 26)), [24, 25], axis=1)
    assert_ok(
        certsep.certify_network(pair, certsep.Network(theta=theta, b=b[:, 0], w=w[:, 0], w0=0))
    )
