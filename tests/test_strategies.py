"""The strategies refuse what they cannot draw, and reach their limits."""

import pytest
from hypothesis import given, settings

from certsep import InputError, strategies


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: strategies.certificates("feature"), "kind must be"),
        (lambda: strategies.certificates("kappa"), "kind must be"),
        (lambda: strategies.certificates("depth", 12), "d must be a strategy"),
        (lambda: strategies.dimensions(9, 5), "max_value"),
        (lambda: strategies.directions(0), "d must be"),
        (lambda: strategies.directions(10**4 + 1), "10,000"),
        (lambda: strategies.directions(3, 0), "max_entry"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@settings(max_examples=5)
@given(strategies.directions(10**4))
def test_directions_reach_the_limit(theta):
    assert len(theta) == 10**4
    assert all(1 <= abs(entry) <= 9 for entry in theta)
