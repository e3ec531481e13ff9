"""κ and its maximiser."""

import pytest

from certsep.checker.kinds import kappa
from tests.checker import samples
from tests.checker.support import assert_ok, assert_rejected


@pytest.mark.parametrize("digits", [1, 30, 100])
def test_kappa_is_accepted(digits):
    assert_ok(samples.kappa(digits))


def test_kappa_rests_on_the_identity(monkeypatch):
    expand = kappa.expand
    monkeypatch.setattr(kappa, "expand", lambda scale, factors: expand(scale + 1, factors))
    assert_rejected(samples.kappa(), "identity")


def test_expand():
    assert kappa.expand(2, [(1, 1), (3, -1)]) == [6, 4, -2]
