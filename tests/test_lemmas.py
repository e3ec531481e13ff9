"""The constants and inequalities inside the proofs of docs/mathematics.md."""

from fractions import Fraction

from flint import arb, ctx, fmpq
from hypothesis import example, given
from hypothesis import strategies as st

import certsep
from certsep import strategies
from certsep.prover.activations import Kernel
from certsep.prover.arithmetic.balls import ball
from certsep.prover.rules.line.integrand import Integrand, Line
from certsep.prover.tuned.lobes import height

from .prover import oracles
from .prover.oracles import mp, real
from .prover.support import law

coordinates = st.fractions(-8, 8, max_denominator=100).map(real)
widths = st.fractions(Fraction(1, 20), 2, max_denominator=20)
small_directions = strategies.dimensions(2, 5).flatmap(strategies.directions)
KAPPA = 4 / mp.sqrt(27)


def m(u):
    return mp.sin(u) * mp.cos(u / 2)


def test_the_sums_of_constants_in_l20_and_l24():
    assert arb(32).sqrt() * 8 / 3 < 16
    for sign, bound in ((-1, fmpq(139, 100)), (1, fmpq(38, 100))):
        square = 3 + sign * arb(6).sqrt()
        assert abs(square.sqrt() * (square - 3) * (-square / 2).exp()) < bound
    assert 2 * fmpq(139 + 38, 100) < fmpq(36, 10)


@given(coordinates, coordinates)
def test_kappa_bounds_h_on_and_off_the_axis(x, y):
    z = mp.mpc(x, y / 4)
    assert abs(m(2 * x)) <= KAPPA
    assert abs(m(2 * z)) <= KAPPA * mp.cosh(y / 2) ** 1.5 <= KAPPA * mp.exp(3 * z.imag**2)


@given(small_directions, strategies.biases(8).filter(bool), widths)
@example([1, 1], Fraction(-13, 2), Fraction(1, 20))
def test_decay_and_symmetry_in_the_bias(theta, b, sigma):
    d = len(theta)
    value, mirrored = (certsep.integral("parity", d, theta, c, sigma=sigma) for c in (b, -b))
    # Far below the centres the oracle's terms cancel past its digits, and it gives 0.
    reflected = (-1) ** d * oracles.parity(theta, b, sigma)
    assert reflected or abs(real(mirrored.upper)) < mp.mpf(10) ** -1600
    assert oracles.holds(mirrored, reflected or oracles.parity(theta, -b, sigma))
    size, b, sigma = abs(real(value.lower)) * (1 - 1e-15), abs(real(b)), real(sigma)
    assert size <= KAPPA**d * (1.5 + sigma**2) / b * mp.exp(-b * b / (3 + 2 * sigma**2))
    z = (b - 1.5 * sum(map(abs, theta)) / mp.sqrt(sum(n * n for n in theta))) / sigma
    if z >= 0:
        assert size <= sigma * (mp.npdf(z) - z * mp.ncdf(-z))


@given(st.integers(2, 200), widths, st.floats(0.1, 3), coordinates, coordinates)
def test_the_height_bounds_every_horizontal_line(n, s, near, x, y):
    """The inequality behind L9.2."""
    with ctx.workprec(200):
        top = mp.mpf(height(n, ball(4 * s), near).upper())
    s, u = 4 * real(s), mp.mpc(x / 3, y / 8)
    variance = 1.5 * n + (1 + mp.pi / 2) * s * s
    assert abs(m(u) ** n * mp.exp(-((s * u) ** 2) / 2)) <= top * mp.exp(variance * u.imag**2 / 2)


@given(
    small_directions,
    widths,
    st.floats(0, 4),
    st.floats(0.1, 30),
    st.floats(0.01, 5),
    st.floats(0, 1),
)
def test_the_bounds_on_a_block(theta, sigma, y, start, length, part):
    """L28.1 and L28.5."""
    norm = mp.sqrt(sum(n * n for n in theta))

    def size(tau):
        t = mp.mpc(tau, -y)
        product = mp.fprod(m(t * n / norm) for n in theta)
        return abs(2 * product * mp.exp(-((real(sigma) * t) ** 2) / 2 - 1j * t) / t**2)

    with ctx.workprec(200):
        line = Line(Integrand(law(theta, sigma), Kernel(1), arb(1)), y)
        block = line.block(arb(start), arb(start) + length)
        assert size(start + part * mp.mpf(length)) <= mp.mpf(block.upper())


@given(strategies.dimensions(2, 1000), st.fractions(0, 6, max_denominator=50), widths)
def test_the_envelope_decreases(d, z, step):
    """L15."""
    k = mp.sqrt(d) / oracles.sine_sigma(d)
    assert abs(oracles.tail(real(z + step), 1, k)) < abs(oracles.tail(real(z), 1, k))
