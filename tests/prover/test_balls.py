"""Outward rounding, and Arb's global state."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal, localcontext
from fractions import Fraction

import gmpy2
import pytest
from flint import arb, ctx
from hypothesis import given
from hypothesis import strategies as st

import certsep
from certsep.prover.arithmetic.balls import ball, enclose, precision, within


@given(st.fractions().filter(bool), st.integers(-400, 400), st.integers(1, 40))
def test_rounding_is_outward_tight_and_keeps_its_slack(mantissa, exponent, digits):
    value = mantissa * Fraction(10) ** exponent
    with precision(200):
        enclosure = enclose(ball(value), digits, digits + 3)
    lower, upper, slack = (
        Fraction(enclosure.lower),
        Fraction(enclosure.upper),
        abs(value) / 10 ** (digits + 3),
    )
    assert lower <= value - slack
    assert value + slack <= upper
    assert upper - lower <= abs(value) / 10**digits
    assert enclosure.digits >= digits


def test_a_value_beside_a_round_number_keeps_its_slack():
    with precision(200):
        assert str(enclose(ball(Fraction(1_000_009, 10**6)), 2, 5)) == "[0.9999, 1.001]"
        assert str(enclose(ball(Fraction(1_000_011, 10**6)), 2, 5)) == "[1.000, 1.001]"


@given(st.floats(-1e6, 1e6), st.floats(0, 1e6), st.integers(1, 20))
def test_a_wide_ball_is_enclosed(middle, radius, digits):
    enclosure = enclose(arb(middle, radius), digits)
    assert Fraction(middle) - Fraction(radius) in enclosure
    assert Fraction(middle) + Fraction(radius) in enclosure


@pytest.mark.parametrize("value", [arb.nan(), arb.pos_inf(), within(arb.nan()), arb(0, "inf")])
def test_nothing_infinite_becomes_a_bound(value):
    with pytest.raises(ArithmeticError):
        enclose(value, 10)


def everything():
    certificates = [certsep.certify(kind, 11) for kind in ("depth", "features")]
    return (
        [certificate.to_json() for certificate in certificates],
        [certsep.verify(certificate).findings for certificate in certificates],
        [certsep.summary(certificate) for certificate in certificates],
        repr(certsep.integral("parity", 3, [1, 2, 2], Decimal("0.123456789"), power=4)),
        repr(certsep.kappa(50)),
        [certsep.to_mpmath(certsep.kappa()) for _ in range(50)],
    )


def test_ambient_settings_neither_matter_nor_change():
    expected = everything()
    with (
        ctx.workprec(7),
        gmpy2.context(precision=5),
        localcontext(prec=2, Emax=5, Emin=-5) as local,
    ):
        local.traps = dict.fromkeys(local.traps, True)
        assert everything() == expected
        assert (ctx.prec, ctx.cap, gmpy2.get_context().precision, local.prec) == (7, 10, 5, 2)


def test_threads_take_turns_with_the_precision():
    expected, before, interval = everything(), ctx.prec, sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(lambda _: everything(), range(8))) == [expected] * 8
    finally:
        sys.setswitchinterval(interval)
    assert ctx.prec == before


def test_no_import_waits_for_the_precision():
    """Else a thread that holds it, and imports the same module late, would wait for ever."""
    program = """
import importlib, pkgutil, threading, certsep
from certsep.prover.arithmetic.balls import precision

def load():
    for module in pkgutil.walk_packages(certsep.__path__, "certsep."):
        if module.name.split(".")[1] in ("api", "paper", "prover"):
            importlib.import_module(module.name)

thread = threading.Thread(target=load, daemon=True)
with precision(53):
    thread.start()
    thread.join(120)
    assert not thread.is_alive()
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).stderr == b""
